//! Copies of art in other colours.

use tiny_atlas_build::{Error, Packed, RecolorSettings};
use tiny_atlas_tests::aseprite::{cel, file, layer, tag, user_data};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, picture};

const LAVA: &str =
    "[recolors.lava]\nof = 'slime'\ncolors = { '#00ff00' = '#ff0000', '#ff0000' = '#00ff00' }\n";

fn pack(settings: &str) -> Result<Packed, Error> {
    let folder = Folder::default();
    folder
        .png("art/slime/walk_1.png", &picture(&["gr"]))
        .png("art/slime/walk_2.png", &picture(&[".g"]));
    folder.png("art/slime/dead.png", &picture(&["gb"])).png("art/slimeball.png", &picture(&["g"]));
    folder.write("art/tiny-atlas.toml", settings).pack(|it| it)
}

#[test]
fn a_copy_has_all_that_begins_with_the_word_and_swaps_its_colours_at_once() {
    let packed = pack(LAVA).unwrap();
    assert_eq!(packed.lengths(), [("lava/walk", 2), ("slime/walk", 2)]);
    assert_eq!(packed.names().len(), 7, "`slimeball` is another word");
    assert_shows(&packed.image("lava/walk_1"), &["rg"]);
    assert_shows(&packed.image("lava/dead"), &["rb"]);
    assert_shows(&packed.image("slime/walk_1"), &["gr"]);
}

#[test]
fn a_copy_keeps_its_originals_settings_under_its_own() {
    let settings = "
        [animations.'*']
        fps = 1
        [animations.'slime/walk']
        fps = 5
        repeat = 2
        events.step = [1]
        slices.body = [0, 0, 1, 1]
        [animations.'lava/*']
        fps = 20
        [animations.'slime/nod']
        frames = ['slime/dead', 'slime/walk_1']
        [animations.flicker]
        frames = ['lava/dead', 'slime/dead']";
    let packed = pack(&format!("{LAVA}{settings}")).unwrap();
    let lava =
        packed.sheet().document().animations.iter().find(|it| it.name == "lava/walk").unwrap();
    assert_eq!((lava.fps, lava.repeat), (Some(20.0), 2));
    let second = &packed.rows("lava/walk")[1];
    assert_eq!((&*second.events[0], &*second.slices[0].name), ("step", "body"));
    assert_eq!(packed.shown("lava/nod"), ["lava/dead", "lava/walk_1"]);
    assert_eq!(packed.shown("flicker"), ["lava/dead", "slime/dead"]);
}

#[test]
fn a_cast_can_use_a_copy() {
    let packed =
        pack(&format!("{LAVA}[casts.c]\nactors = '*'\nstates = ['walk', 'dead']")).unwrap();
    assert_eq!(packed.sheet().document().casts[0].actors, ["lava", "slime"]);
    assert_eq!(packed.shown("lava/dead"), ["lava/dead"]);
}

#[test]
fn tags_that_are_not_named_after_their_file_and_grids_are_copied_too() {
    let mut faint = picture(&["g"]);
    faint.pixels_mut()[0][3] = 99;
    let chunks = vec![
        layer(1, 0, 0, 255),
        tag("hop", 0, 1, 0, 0),
        cel(0, [0, 0], &faint),
        user_data("leap", false),
    ];
    let folder = Folder::default();
    folder
        .write("art/slime.aseprite", file([1, 1], 1, &[chunks, vec![]]))
        .png("art/slime/bits (1x1).png", &picture(&["gb", "bg"]));
    let packed = folder
        .pack(|it| it.recolor("lava", RecolorSettings::of("slime").color(0x00ff00, 0xff0000)))
        .unwrap();
    assert_eq!(packed.rows("lava/hop")[0].events, ["leap"]);
    assert_eq!(packed.image("lava_0").pixels(), [[255, 0, 0, 99]]);
    assert!(packed.sheet().document().grids.iter().any(|it| it.name == "lava/bits"));
    assert_shows(&packed.image("lava/bits_3"), &["r"]);
}

#[test]
fn a_faulty_recolor_is_named() {
    for (settings, words) in [
        (LAVA.replace("'#00ff00' =", "'#00fe00' ="), "#00fe00; the nearest is #00ff00"),
        (LAVA.replace("'slime'", "'slim'"), "no name begins with \"slim\""),
        (LAVA.replace("lava", "slime"), "there already"),
        (LAVA.replace("= '#ff0000'", "= 'red'"), "\"red\" is not a colour"),
        ("[recolors.lava]\nof = 'slime'".into(), "both `of` and `colors`"),
    ] {
        assert_mentions(pack(&settings).unwrap_err(), &["tiny-atlas.toml", words]);
    }
}

#[test]
fn a_colour_in_two_spellings_is_refused() {
    let folder = Folder::default();
    let settings =
        "[recolors.b]\nof = 'a'\ncolors = { '#ff0000' = '#000000', '#FF0000' = '#ffffff' }";
    folder.png("art/a.png", &picture(&["r"])).write("art/tiny-atlas.toml", settings);
    assert_mentions(folder.pack(|it| it).unwrap_err(), &["#ff0000 is given twice"]);
}
