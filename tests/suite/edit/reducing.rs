//! Art with too many colours, reduced and dithered.

use std::collections::BTreeSet;

use tiny_atlas_build::{Builder, Dither, Image, Packed};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, noise, picture};

const DITHERS: [Dither; 3] = [Dither::None, Dither::Ordered, Dither::Diffusion];

fn pack(images: &[&Image], change: impl FnOnce(Builder) -> Builder) -> Packed {
    let folder = Folder::default();
    for (image, name) in images.iter().zip('a'..) {
        folder.png(&format!("art/{name}.png"), image);
    }
    folder.pack(change).unwrap()
}

fn colors(image: &Image) -> BTreeSet<[u8; 4]> {
    image.pixels().iter().copied().collect()
}

#[test]
fn it_keeps_as_many_colours_as_were_asked_for_and_the_same_ones_each_time() {
    for (count, dither) in [1, 2, 15, 256].into_iter().zip(DITHERS.into_iter().cycle()) {
        let reduce =
            || pack(&[&noise([40, 30], 1)], |it| it.colors(count).dither(dither)).image("a");
        assert_eq!(colors(&reduce()).len(), usize::from(count));
        assert_eq!(reduce(), reduce());
    }
}

#[test]
fn art_that_has_few_enough_stays_as_it_is() {
    for dither in DITHERS {
        let rows = ["rg.", ".bw"];
        assert_shows(&pack(&[&picture(&rows)], |it| it.colors(4).dither(dither)).image("a"), &rows);
    }
}

#[test]
fn clusters_of_colours_come_out_near_their_middles() {
    let mut image = noise([32, 32], 2);
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let [r, g, b, _] = pixel.map(|it| it % 9);
        *pixel = [[r + 200, g, b, 255], [r, g + 200, b, 255], [r, g, b + 200, 255]][at % 3];
    }
    let reduced = pack(&[&image], |it| it.colors(3)).image("a");
    let levels = image.pixels().as_flattened().iter().zip(reduced.pixels().as_flattened());
    assert!(levels.map(|(a, b)| a.abs_diff(*b)).max() <= Some(5));
}

#[test]
fn dithering_mixes_a_grey_from_black_and_white_in_proportion() {
    let folder = Folder::default();
    let mut grey = Image::new([32, 32]);
    grey.pixels_mut().fill([64, 64, 64, 255]);
    folder.write("two.hex", "000000\nffffff");
    let whites = DITHERS.map(|dither| {
        let packed =
            pack(&[&grey], |it| it.palette(folder.path("two.hex")).colors(2).dither(dither));
        packed.image("a").pixels().iter().filter(|&&it| it == [255; 4]).count()
    });
    // A quarter of 1,024. Diffusion loses a little at the edges.
    assert!(matches!(whites, [0, 256, 232..=262]), "{whites:?}");
}

#[test]
fn equal_pixels_of_two_frames_stay_equal_however_they_are_trimmed() {
    let first = noise([21, 13], 3);
    let mut second = noise([21, 13], 3);
    for (at, pixel) in second.pixels_mut().iter_mut().enumerate() {
        match (at % 21, at / 21) {
            (..3, _) | (_, 0) => *pixel = [0; 4],
            (5..9, 2..6) => *pixel = [200, 10, 90, 255],
            _ => {}
        }
    }
    for dither in [Dither::None, Dither::Ordered] {
        let packed = pack(&[&first, &second], |it| it.colors(6).dither(dither));
        let a = packed.image("a");
        let b = packed.image("b");
        for at in (0..21 * 13).filter(|&at| first.pixels()[at] == second.pixels()[at]) {
            assert_eq!(a.pixels()[at], b.pixels()[at], "pixel {at} with {dither:?}");
        }
        assert_eq!(b.pixels()[0], [0; 4]);
    }
}

#[test]
fn reducing_to_a_palette_takes_only_its_colours() {
    let folder = Folder::default();
    folder.write("a.hex", "ff0000\n00ff00\n0000ff\nffffff\n000000");
    let packed = pack(&[&noise([30, 30], 4)], |it| it.palette(folder.path("a.hex")).colors(3));
    let used = colors(&packed.image("a"));
    let palette = &packed.sheet().document().palette;
    assert_eq!((used.len(), palette.len()), (3, 5));
    assert!(used.iter().all(|&[r, g, b, _]| palette.contains(&Some([r, g, b]))));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let folder = Folder::default();
    folder.png("art/a.png", &picture(&["r"]));
    for (settings, parts) in [
        ("dither = 'ordered'", &["`dither`", "`colors` or `palette`"][..]),
        ("colors = 0", &["colors", "256"]),
        ("colors = 257", &["colors", "256"]),
        ("colors = 4\ndither = 'bayer'", &["bayer", "ordered"]),
        ("palette = 'gone.gpl'", &["gone.gpl"]),
    ] {
        assert_mentions(
            folder.write("art/tiny-atlas.toml", settings).pack(|it| it).unwrap_err(),
            parts,
        );
    }
}
