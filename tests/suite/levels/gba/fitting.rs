//! What is stored, and the proof that it fits.

use tiny_atlas_build::{Builder, GbaSettings, Generator, Image, PixelFormat};
use tiny_atlas_tests::{Folder, Levels, assert_mentions, noise};

use super::{Console, cells, tiles, with_map};

fn refusal(folder: &Folder, settings: &str) -> String {
    Console::of(folder, settings).err().expect("it does not fit").to_string()
}

fn bytes_of(levels: &Levels, part: &str) -> usize {
    let parts = Generator::new().pixels(PixelFormat::Gba).bytes(&levels.sheet).unwrap();
    parts.iter().find(|it| it.0 == part).map_or(0, |it| it.1)
}

#[test]
fn only_used_tiles_are_stored_and_once_for_all_their_flips() {
    let layer = cells("a", "", [4, 2], |column, row| (1 + row) | column << 30);
    let console = Console::of(&with_map(&tiles([8, 8], 1, 1), 8, [4, 2], "", &layer), "").unwrap();
    assert_eq!(bytes_of(&console.levels, "gba tiles of backgrounds"), 2 * 32);
    assert_eq!(bytes_of(&console.levels, "gba tiles of sprites"), 0);
}

#[test]
fn one_place_with_too_many_tiles_fails_the_build() {
    // From column 200 there are 35×25 different tiles, and elsewhere 300 others.
    let size = [260, 25];
    let layer = cells("a", "", size, |column, row| match column {
        200..235 => 1 + row * 35 + column - 200,
        ..120 => 876 + column / 10 * 25 + row,
        _ => 0,
    });
    let folder = with_map(&tiles([47, 25], 1, 2), 8, size, "", &layer);
    assert!(Console::of(&folder, "keep_tiles = 147").is_ok());
    let error = refusal(&folder, "keep_tiles = 148");
    assert_mentions(
        error,
        &["level \"cave\"", "camera at 1616,16", "875 tiles", "room for 874", "keep_tiles"],
    );
}

#[test]
fn too_many_banks_or_layers_fail_the_build() {
    // Two palettes of seven share a bank.
    let row = cells("a", "", [8, 1], |column, _| 1 + column);
    let folder = with_map(&tiles([8, 1], 8, 3), 8, [8, 1], "", &row);
    assert!(Console::of(&folder, "keep_banks = 12").is_ok());
    assert_mentions(
        refusal(&folder, "keep_banks = 13"),
        &["level \"cave\"", "4 of the palette banks, and has 3", "the tile at"],
    );

    let layer = |index: u32| {
        cells(
            &format!("l{index}"),
            &format!(r#"parallaxx="0.{}""#, 1 + index / 2),
            [1, 1],
            |_, _| 1,
        )
    };
    let folder =
        with_map(&tiles([1, 1], 1, 4), 8, [1, 1], "", &String::from_iter((0..8).map(layer)));
    assert!(Console::of(&folder, "").is_ok(), "pairs are flattened");
    let parts = [
        "level \"cave\"",
        "5 hardware layers, and has 4",
        "\"l1\" is over sprites",
        "\"l2\" has another parallax",
    ];
    assert_mentions(refusal(&folder, r#"sprites = "l0""#), &parts);
    assert_mentions(refusal(&folder, r#"edited = "l9""#), &["\"l9\"", "no level has"]);
}

#[test]
fn what_a_hardware_layer_cannot_be_fails_the_build() {
    let one = |attributes| cells("a", attributes, [2, 1], |column, _| column);
    for opacity in [r#"opacity="0.1""#, r#"opacity="0.5""#, r#"opacity="0.9""#] {
        let faint = with_map(&tiles([1, 1], 1, 5), 8, [2, 1], "", &one(opacity));
        assert_mentions(refusal(&faint, ""), &["layer \"a\"", "at 8,0", "partly clear"]);
    }
    let narrow = with_map(&tiles([3, 3], 1, 5), 12, [2, 1], "", &one(""));
    assert_mentions(refusal(&narrow, r#"edited = "a""#), &["layer \"a\"", "multiple of 8"]);
}

fn opaque_noise(size: [u16; 2]) -> Image {
    let mut image = noise(size, 1);
    image.pixels_mut().iter_mut().for_each(|it| it[3] = 255);
    image
}

#[test]
fn the_colours_of_named_tiles_or_frames_are_reduced_and_no_others() {
    let folder = with_map(
        &opaque_noise([16, 8]),
        8,
        [2, 1],
        "",
        &cells("a", "", [2, 1], |column, _| 1 + column),
    );
    assert_mentions(
        refusal(&folder, ""),
        &["at 0,0", "a palette bank holds 15", "`colors = 15`", "[images]"],
    );
    let mut console = Console::of(&folder, "[images.tiles]\ncolors = 15").unwrap();
    assert_eq!(console.wrong_pixels(console.levels.view(), [0, 0]), 0);

    let folder = Folder::default();
    let plain = tiles([2, 2], 2, 6);
    folder.png("art/boss.png", &opaque_noise([16, 16])).png("art/plain.png", &plain);
    let generate = || {
        let packed =
            Builder::new("").input(folder.path("art")).pack(folder.path("sheet.png")).unwrap();
        Generator::new().pixels(PixelFormat::Gba).generate(packed.sheet()).map(|_| packed)
    };
    assert_mentions(generate().unwrap_err(), &["`[frames]`", "boss", "colors = 15"]);
    folder.write("art/tiny-atlas.toml", "[frames.boss]\ncolors = 15");
    let packed = generate().unwrap();
    let page = Image::from_png(&packed.sheet().pages()[0].png).unwrap();
    assert!(plain.pixels().iter().all(|it| it[3] == 0 || page.pixels().contains(it)));
}

#[test]
fn a_picture_is_a_level_and_stays_one_when_the_sheet_is_packed_again() {
    let folder = Folder::default();
    let title = tiles([30, 20], 4, 7);
    folder.png("art/title.png", &title);
    let settings = GbaSettings::new().picture("title").keep_banks(2);
    let first = Builder::new("")
        .input(folder.path("art"))
        .gba(settings)
        .pack(folder.path("first.png"))
        .unwrap();
    first.write().unwrap();
    let again =
        Builder::new("").input(folder.path("first.png")).pack(folder.path("again.png")).unwrap();
    let mut console = Console::new(Levels::written(&again)).unwrap();
    console.show(console.levels.view(), [0, 0]).unwrap();
    let expected = title
        .pixels()
        .iter()
        .map(|&[r, g, b, alpha]| (alpha != 0).then_some([r >> 3, g >> 3, b >> 3]));
    assert!(expected.eq(console.model.screen()));
    assert_eq!(console.model.colors[..32], [super::model::UNTOUCHED; 32]);
}

#[test]
fn sprites_at_more_depths_than_there_are_priorities_fail_the_build() {
    let layers =
        String::from_iter(["a", "b", "c", "d"].map(|name| cells(name, "", [1, 1], |_, _| 1)));
    let folder = with_map(
        &tiles([1, 1], 1, 8),
        8,
        [1, 1],
        "",
        &format!(r#"<objectgroup name="low"/>{layers}"#),
    );
    assert!(Console::of(&folder, r#"sprites = ["a", "b", "c"]"#).is_ok());
    assert_mentions(
        refusal(&folder, r#"sprites = ["low", "a", "b", "c"]"#),
        &["\"d\"", "more depths"],
    );
}

#[test]
fn neighbours_keep_their_own_timings() {
    let animated = |id, step| {
        format!(
            r#"<tile id="{id}"><animation><frame tileid="0" duration="{step}"/><frame tileid="1" duration="{step}"/></animation></tile>"#
        )
    };
    let folder = with_map(
        &tiles([2, 1], 1, 9),
        8,
        [2, 1],
        &(animated(0, 101) + &animated(1, 173)),
        &cells("a", "", [2, 1], |column, _| 1 + column),
    );
    let mut console = Console::of(&folder, "").unwrap();
    for time in [0, 101, 173, 202, 999] {
        assert_eq!(
            console.wrong_pixels(
                console.levels.view().time(std::time::Duration::from_millis(time)),
                [0, 0]
            ),
            0
        );
    }
}

#[test]
fn a_picture_that_an_animation_has_is_still_a_sprite() {
    let folder = Folder::default();
    folder.png("art/logo_0.png", &tiles([1, 1], 1, 1)).png("art/logo_1.png", &tiles([1, 1], 1, 2));
    let packed = folder.pack(|it| it.gba(GbaSettings::new().picture("logo_0"))).unwrap();
    assert_eq!(bytes_of(&Levels::written(&packed), "gba tiles of sprites"), 2 * 32);
}

#[test]
fn an_ldtk_levels_background_image_is_its_lowest_layer() {
    let folder = Folder::default();
    let image = tiles([1, 1], 1, 3);
    let level = r#"{"identifier":"a","iid":"a","uid":0,"worldX":0,"worldY":0,"pxWid":16,"pxHei":16,"bgRelPath":"sky.png","bgPos":"Cover",
"__bgPos":{"topLeftPx":[0,0],"scale":[2,2],"cropRect":[0,0,8,8]},"layerInstances":[],"fieldInstances":[]}"#;
    let project = format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[],"entities":[],"tilesets":[],"enums":[]}},"levels":[{level}]}}"#
    );
    folder.png("maps/sky.png", &image).write("maps/world.ldtk", project);
    let mut console = Console::of(&folder, "").unwrap();
    console.show(console.levels.view(), [0, 0]).unwrap();
    let screen = console.model.screen();
    for at in 0..256 {
        let [r, g, b, alpha] = image.pixels()[at / 32 * 8 + at % 16 / 2];
        assert_eq!(
            screen[at / 16 * 240 + at % 16],
            (alpha != 0).then_some([r >> 3, g >> 3, b >> 3])
        );
    }
}
