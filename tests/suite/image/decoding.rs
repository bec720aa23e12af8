//! Image files that use the rarer parts of their formats, built byte by byte from the specifications.

use tiny_atlas_build::{Image, Packed};
use tiny_atlas_tests::png::{chunk, compressed_chunk};
use tiny_atlas_tests::{Contents, Folder, assert_shows, data, picture};

fn pack(name: &str, bytes: impl AsRef<[u8]>) -> Packed {
    Folder::default().write(name, bytes).pack_file(name).unwrap()
}

/// An image's rows in the seven passes of Adam7, unfiltered.
fn interlaced(image: &Image) -> Vec<u8> {
    let [width, height] = image.size().map(usize::from);
    let passes = [
        [0, 0, 8, 8],
        [4, 0, 8, 8],
        [0, 4, 4, 8],
        [2, 0, 4, 4],
        [0, 2, 2, 4],
        [1, 0, 2, 2],
        [0, 1, 1, 2],
    ];
    let mut bytes = Vec::new();
    for [left, top, across, down] in passes.into_iter().filter(|pass| pass[0] < width) {
        for y in (top..height).step_by(down) {
            bytes.push(0);
            bytes.extend((left..width).step_by(across).flat_map(|x| image.pixels()[y * width + x]));
        }
    }
    bytes
}

#[test]
fn an_interlaced_animated_png_may_have_a_narrower_frame() {
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_be_bytes()));
    let control =
        |fields: &[u32]| chunk(b"fcTL", &[&numbers(fields)[..], &[0, 1, 0, 10, 0, 0]].concat());
    let png = [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunk(b"IHDR", &[&numbers(&[5, 3])[..], &[8, 6, 0, 0, 1]].concat()),
        chunk(b"acTL", &numbers(&[2, 0])),
        control(&[0, 5, 3, 0, 0]),
        compressed_chunk(b"IDAT", &[], &interlaced(&picture(&["abcde", "fghij", "klmno"]))),
        control(&[1, 3, 2, 1, 1]),
        compressed_chunk(b"fdAT", &numbers(&[2]), &interlaced(&picture(&["ABC", "DEF"]))),
        chunk(b"IEND", &[]),
    ];
    assert_shows(&pack("a.png", png.concat()).image("a_1"), &["abcde", "fABCj", "kDEFo"]);
}

fn riff(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [kind, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// An animation whose parts are blended at the top left. Each may be cleared after it has shown.
fn webp(size: [u16; 2], parts: &[(Image, bool)]) -> Vec<u8> {
    let three = |numbers: &[u16]| {
        Vec::from_iter(numbers.iter().flat_map(|it| [*it as u8, (it >> 8) as u8, 0]))
    };
    let header = [&[0x12, 0, 0, 0], &three(&[size[0] - 1, size[1] - 1])[..]].concat();
    let mut body = [&b"WEBP"[..], &riff(b"VP8X", &header), &riff(b"ANIM", &[0; 6])].concat();
    for (image, is_cleared) in parts {
        let [width, height] = image.size();
        let mut still = Vec::new();
        image_webp::WebPEncoder::new(&mut still)
            .encode(
                image.pixels().as_flattened(),
                width.into(),
                height.into(),
                image_webp::ColorType::Rgba8,
            )
            .unwrap();
        let place = three(&[0, 0, width - 1, height - 1, 100]);
        body.extend(riff(b"ANMF", &[&place[..], &[u8::from(*is_cleared)], &still[12..]].concat()));
    }
    riff(b"RIFF", &body)
}

#[test]
fn a_webp_starts_clear_and_clears_only_the_part_that_it_disposes_of() {
    let parts = [
        (picture(&["rr", "rr"]), false),
        (picture(&["b"]), true),
        (picture(&["..g", "..."]), false),
    ];
    let packed = pack("a.webp", webp([3, 2], &parts));
    assert_shows(&packed.image("a_0"), &["rr.", "rr."]);
    assert_shows(&packed.image("a_1"), &["br.", "rr."]);
    assert_shows(&packed.image("a_2"), &[".rg", "rr."]);
}

#[test]
fn a_tga_has_the_bits_of_alpha_that_its_header_states() {
    let two_pixels = |bits: u8, alpha_bits: u8, pixels: &[u8]| {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, bits, 32 | alpha_bits];
        pack("a.tga", [&header, pixels].concat()).image("a")
    };
    assert_shows(&two_pixels(16, 1, &[0, 0, 0, 0xfc]), &[".r"]);
    assert_shows(&two_pixels(32, 0, &[0, 0, 255, 0, 255, 0, 0, 0]), &["rb"]);
}

/// Pictures of one pixel with these delays in hundredths of a second, and no repeat count.
fn gif(delays: &[u8]) -> Vec<u8> {
    let mut gif = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\xff".to_vec();
    for &delay in delays {
        gif.extend([0x21, 0xf9, 4, 0, delay, 0, 0, 0]);
        gif.extend([0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0]);
    }
    gif.push(0x3b);
    gif
}

#[test]
fn a_gif_is_timed_as_in_a_browser() {
    let packed = pack("a.gif", gif(&[0, 1, 2]));
    assert!(packed.rows("a").iter().map(|it| it.duration_ms).eq([100, 100, 20].map(Some)));
    assert_eq!(packed.sheet().document().animations[0].repeat, 1);
}

#[test]
fn a_gif_may_lack_its_closing_byte() {
    let whole = std::fs::read(data("images/coin.gif")).unwrap();
    assert_eq!(pack("a.gif", whole.strip_suffix(b";").unwrap()).lengths(), [("a", 3)]);
}
