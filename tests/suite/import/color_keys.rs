//! Colour keys, and the palettes of indexed images and of swatches.

use tiny_atlas_build::{ColorKey, Image, ImageSettings, Packed};
use tiny_atlas_tests::aseprite::{cel, file, layer};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, picture, png};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
/// Entries 0 and 2 are one colour.
const PALETTE: [[u8; 3]; 4] = [RED, GREEN, RED, BLUE];
const INDICES: [u8; 4] = [1, 0, 2, 3];

/// One row of `INDICES` in each indexed format.
fn indexed_files() -> [(&'static str, Vec<u8>); 4] {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    let bmp_header = words(&[74, 0, 70, 40, 4, 1, 8 << 16 | 1, 0, 4, 0, 0, 4, 0]);
    let bmp =
        [b"BM", &bmp_header[..], PALETTE.map(|[r, g, b]| [b, g, r, 0]).as_flattened(), &INDICES]
            .concat();
    let tga_header = [0, 1, 1, 0, 0, 4, 0, 24, 0, 0, 0, 0, 4, 0, 1, 0, 8, 32];
    let tga = [&tga_header, PALETTE.map(|[r, g, b]| [b, g, r]).as_flattened(), &INDICES].concat();
    // With a least code size of 7, each code is a byte: clear, the indices, and the end.
    let gif_picture =
        [&[0x2c, 0, 0, 0, 0, 4, 0, 1, 0, 0, 7, 6, 0x80][..], &INDICES, &[0x81, 0, 0x3b]].concat();
    let gif = [b"GIF89a\x04\0\x01\0\x81\0\0", PALETTE.as_flattened(), &gif_picture].concat();
    [("a.png", png::indexed(&PALETTE, &INDICES)), ("a.bmp", bmp), ("a.tga", tga), ("a.gif", gif)]
}

fn keyed(folder: &Folder, key: &str) -> Packed {
    folder
        .write("art/tiny-atlas.toml", format!("images.a.color_key = '{key}'"))
        .pack(|it| it)
        .unwrap()
}

#[test]
fn first_is_entry_0_of_an_indexed_image_and_no_other_entry_of_its_colour() {
    for (name, bytes) in indexed_files() {
        let folder = Folder::default();
        folder.write(&format!("art/{name}"), bytes);
        assert_shows(&keyed(&folder, "first").image("a"), &["g.rb"]);
        assert_shows(&keyed(&folder, "#FF0000").image("a"), &["g..b"]);
    }
}

#[test]
fn first_is_the_top_left_pixel_of_any_other_and_is_cleared_before_a_grid_is_cut() {
    let folder = Folder::default();
    let packed = keyed(folder.png("art/a (2x1).png", &picture(&["rggrrr"])), "first");
    assert_shows(&packed.image("a_1"), &["g."]);
    assert_eq!(packed.lengths(), [("a", 2)]);
    assert_shows(
        &keyed(Folder::default().png("art/a.png", &picture(&[".rg"])), "first").image("a"),
        &[".rg"],
    );

    let aseprite = file([2, 1], 1, &[vec![layer(1, 0, 0, 255), cel(0, [0, 0], &picture(&["rg"]))]]);
    assert_shows(
        &keyed(Folder::default().write("art/a.aseprite", aseprite), "first").image("a"),
        &[".g"],
    );
}

#[test]
fn a_key_clears_a_descriptors_page_and_only_the_images_that_it_names() {
    let folder = Folder::default();
    folder
        .packer_json("art/ui/s", &["x"])
        .png("art/ui/s.png", &picture(&["rrrr", "rggr", "rrrr", "rrrr"]));
    folder.png("art/ui/flag.png", &picture(&["r"]));
    let key = |key| ImageSettings::new().color_key(key);
    let packed = folder
        .pack(|it| {
            it.image("ui/*", key(ColorKey::Color(0xff0000))).image("ui/flag", key(ColorKey::None))
        })
        .unwrap();
    assert_eq!((packed.frame("x").size, packed.frame("x").local), ([2, 1], [1, 1]));
    assert_shows(&packed.image("ui/flag"), &["r"]);
}

#[test]
fn a_key_that_is_misspelt_or_in_no_pixel_is_named() {
    let folder = Folder::default();
    folder.png("art/a.png", &picture(&["r"]));
    folder.write("art/tiny-atlas.toml", "images.a.color_key = '#fe0000'\ngrids.b.cell = [1, 1]");
    assert_mentions(folder.pack(|it| it).unwrap_err(), &["no pixel", "#fe0000", "the grid \"b\""]);
    let error = folder
        .write("art/tiny-atlas.toml", "images.a.color_key = 'pink'")
        .pack(|it| it)
        .unwrap_err();
    assert_mentions(error, &["line 1", "\"pink\" is no colour key"]);
}

fn palette(name: &str, bytes: Vec<u8>) -> Vec<Option<[u8; 3]>> {
    let folder = Folder::default();
    folder.png("art/dot.png", &picture(&["r"])).write(&format!("art/{name}"), bytes);
    folder
        .pack(|it| it.palette(folder.path(&format!("art/{name}"))))
        .unwrap()
        .sheet()
        .document()
        .palette
        .clone()
}

#[test]
fn any_indexed_image_is_a_palette() {
    for (name, bytes) in indexed_files() {
        assert_eq!(palette(name, bytes), PALETTE.map(Some), "{name}");
    }
}

#[test]
fn a_picture_of_swatches_is_a_palette_row_by_row() {
    let of = |image: Image| palette("p.png", image.to_png());
    let white = [255; 3];
    assert_eq!(of(picture(&["bbrr", "bbrr", "gg..", "gg.."])), [BLUE, RED, GREEN].map(Some));
    assert_eq!(
        of(picture(&["rrggrrbbww"])),
        [RED, GREEN, RED, BLUE, white].map(Some),
        "a colour keeps both its places"
    );
    assert_eq!(
        of(picture(&["ggggr", "bbrrr"])),
        [GREEN, RED, BLUE].map(Some),
        "these are no swatches"
    );
}
