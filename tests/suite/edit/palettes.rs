//! Fixed palettes: their files, and the indices that they keep.

use tiny_atlas_build::{Dither, Error, Generator, Packed, PixelFormat};
use tiny_atlas_tests::{Contents, Folder, aseprite, assert_mentions, picture};

const RED: Option<[u8; 3]> = Some([255, 0, 0]);
const GREEN: Option<[u8; 3]> = Some([0, 255, 0]);
const BLUE: Option<[u8; 3]> = Some([0, 0, 255]);

/// Packs a picture to the palette in a file.
fn pack(rows: &[&str], name: &str, bytes: impl AsRef<[u8]>) -> Result<Packed, Error> {
    let folder = Folder::default();
    folder.png("art/boot.png", &picture(rows)).write(name, bytes);
    folder.pack(|it| it.palette(folder.path(name)))
}

fn entries(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Option<[u8; 3]>> {
    pack(&["r"], name, bytes).unwrap().sheet().document().palette.clone()
}

fn indexed_png(colors: &[u8], alphas: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors);
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    bytes
}

#[test]
fn every_kind_of_file_gives_its_colours_in_its_order() {
    let triplets = [0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255];
    let riff = [
        &b"RIFF\x20\0\0\0PAL data\x14\0\0\0\0\x03\x04\0"[..],
        &[0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0],
    ];
    let mut colors = [4_u32, 0, 3, 0, 0].map(u32::to_le_bytes).concat();
    colors.extend(triplets.chunks(3).flat_map(|it| [0, 0, it[0], it[1], it[2], 255]));
    let gimp = "GIMP Palette\nName: Four\nColumns: 2\n# a note\n  0   0 255\tsea\n255 0 0 7\n0 255 0\n0 0 255\n";
    let files: [(&str, Vec<u8>); 8] = [
        ("a.hex", "0000ff\nff0000\n00ff00\n0000ff\n".into()),
        ("a.hex", "\u{feff}#0000FF\r\n\r\n; warm\r\n0xFF0000 // red\r\n00ff00ff\r\n0000ff".into()),
        ("a.gpl", gimp.into()),
        ("a.pal", "JASC-PAL\r\n0100\r\n4\r\n0 0 255\r\n255 0 0\r\n0 255 0\r\n0 0 255\r\n".into()),
        ("a.pal", riff.concat()),
        ("a.pal", triplets.into()),
        ("a.png", indexed_png(&triplets, &[])),
        ("a.aseprite", aseprite::file([1, 1], 1, &[vec![aseprite::chunk(0x2019, &colors)]])),
    ];
    for (at, (name, bytes)) in files.into_iter().enumerate() {
        assert_eq!(entries(name, bytes), [BLUE, RED, GREEN, BLUE], "file {at}");
    }
}

#[test]
fn a_clear_entry_keeps_its_place_and_is_added_last_only_if_the_art_needs_one() {
    let gimp = "GIMP Palette\nChannels: RGBA\n255 0 0 255 red\n9 9 9 0 nothing\n";
    assert_eq!(entries("a.gpl", gimp), [RED, None]);
    assert_eq!(entries("a.png", indexed_png(&[9, 9, 9, 255, 0, 0], &[0])), [None, RED]);
    let palette = |bytes| pack(&["r.r"], "a", bytes).unwrap().sheet().document().palette.clone();
    assert_eq!(palette(gimp), [RED, None]);
    assert_eq!(palette("00ff00\nff0000"), [GREEN, RED, None]);
}

#[test]
fn a_colour_outside_it_names_the_frame_and_the_pixel() {
    let error = pack(&["....", ".rr.", ".ry."], "warm.hex", "ff0000\nf0f000").unwrap_err();
    assert_mentions(error, &["boot.png", "2,2", "#ffff00", "warm.hex", "nearest is #f0f000"]);
}

#[test]
fn a_damaged_file_names_itself_and_the_place() {
    let too_many = String::from_iter((0..300).map(|it| format!("{it:06x}\n")));
    let cases: [(&str, &[u8], &str); 8] = [
        ("a.hex", b"ff0000\nff00\n", "line 2"),
        ("a.gpl", b"GIMP Palette\n\n255 0 256\n", "line 3"),
        ("a.pal", b"JASC-PAL\n0100\n2\n255 0 0\n", "promises 2 colours, but has 1"),
        ("a.pal", b"RIFF\0\0\0\0PAL data\0\0\0\0\0\x03\x09\0", "cut short"),
        ("a.txt", b"; paint.net Palette File\nFFFF0000\n", "alpha first"),
        ("a.png", &tiny_atlas_tests::noise([20, 20], 1).to_png(), "256"),
        ("a.hex", b"", "no colours"),
        ("a.hex", too_many.as_bytes(), "256"),
    ];
    for (name, bytes, cause) in cases {
        assert_mentions(pack(&["r"], name, bytes).unwrap_err(), &[name, cause]);
    }
}

#[test]
fn the_settings_file_names_it_and_its_swatch_is_no_frame() {
    let folder = Folder::default();
    folder
        .png("art/boot.png", &picture(&["r"]))
        .write("art/red.png", indexed_png(&[255, 0, 0, 0, 0, 9], &[]));
    folder.write("art/colors.png", indexed_png(&[0, 0, 0, 255, 0, 0], &[0]));
    let packed =
        folder.write("art/tiny-atlas.toml", "palette = 'colors.png'").pack(|it| it).unwrap();
    assert_eq!(packed.names(), ["boot", "red"]);
    assert_eq!(packed.sheet().document().palette, [None, RED]);
}

#[test]
fn a_sheet_keeps_its_palette_when_it_is_packed_again() {
    let folder = Folder::default();
    let first = pack(&["r."], "a.hex", "00ff00\nff0000").unwrap();
    let again = folder.write("art/old.png", &first.sheet().pages()[0].png).pack(|it| it).unwrap();
    assert_eq!(again.sheet().document().palette, [GREEN, RED, None]);
}

#[test]
fn an_entry_past_what_the_format_holds_is_refused() {
    let packed = pack(&["r"], "a.hex", "000000\n111111\n222222\n333333\nff0000").unwrap();
    let generate = |format| Generator::new().pixels(format).generate(packed.sheet());
    assert_mentions(generate(PixelFormat::Indexed2).unwrap_err(), &["boot", "entry 4", "holds 4"]);
    assert!(generate(PixelFormat::Indexed4).is_ok());
}

#[test]
fn a_frame_that_is_mostly_under_half_opaque_gets_a_warning() {
    let folder = Folder::default();
    let mut shadow = picture(&["rrrr"]);
    shadow.pixels_mut()[1..].iter_mut().for_each(|it| it[3] = 127);
    folder.png("art/shadow.png", &shadow).png("art/boot.png", &picture(&["r.r"]));
    let plain = folder.pack(|it| it).unwrap();
    let warned = |format| {
        let (_, warnings) = Generator::new().pixels(format).generate(plain.sheet()).unwrap();
        String::from_iter(warnings.iter().map(ToString::to_string))
    };
    assert_eq!(plain.warned() + &warned(PixelFormat::Rgba8), "");
    let fixed =
        folder.write("a.hex", "ff0000").pack(|it| it.palette(folder.path("a.hex"))).unwrap();
    for warning in [
        fixed.warned(),
        warned(PixelFormat::Rgb565),
        warned(PixelFormat::Runs),
        warned(PixelFormat::Gba),
    ] {
        assert!(warning.contains("shadow") && !warning.contains("boot"), "{warning:?}");
    }
}

#[test]
fn a_frame_outside_every_row_of_16_is_named_where_banks_renumber_it() {
    let grey = |count: u32| String::from_iter((1..=count).map(|it| format!("{it:06x}\n")));
    let warned = |palette: String| {
        let packed = pack(&["r.g"], "a.hex", palette).unwrap();
        let generator = Generator::new().pixels(PixelFormat::Gba);
        let (_, warnings) = generator.generate(packed.sheet()).unwrap();
        String::from_iter(warnings.iter().map(ToString::to_string))
    };
    assert_eq!(warned(grey(13) + "ff0000\n00ff00"), "");
    assert_eq!(warned(grey(14) + "ff0000\n00ff00"), "");
    // A full row has no place for its first colour.
    assert_mentions(
        warned("ff0000\n00ff00\n".to_owned() + &grey(14)),
        &["boot", "`gba`", "row of 16"],
    );
    // Two whole rows stay as the file has them.
    assert_eq!(warned(grey(30) + "ff0000\n00ff00"), "");
    assert_mentions(warned(grey(15) + "ff0000\n00ff00\n" + &grey(15)), &["boot"]);
}

#[test]
fn asking_for_no_dithering_takes_the_nearest_colour() {
    let folder = Folder::default();
    folder.png("art/boot.png", &picture(&["r"])).write("a.hex", "000000\nf00000");
    let packed = folder.pack(|it| it.palette(folder.path("a.hex")).dither(Dither::None)).unwrap();
    assert!(packed.sheet().images().unwrap()[0].pixels().contains(&[0xf0, 0, 0, 255]));
}

#[test]
fn wasm4_names_a_frame_whose_colour_is_past_the_fourth() {
    let packed = pack(&["r"], "a.hex", "000000\n111111\n222222\n333333\nff0000").unwrap();
    let refusal = Generator::new().pixels(PixelFormat::Wasm4).generate(packed.sheet());
    assert_mentions(refusal.unwrap_err(), &["boot", "#ff0000", "first 4"]);
}
