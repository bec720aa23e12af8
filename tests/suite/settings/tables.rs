//! What art cannot say: the TOML file, the builder and grids.

use tiny_atlas::Rect;
use tiny_atlas_build::{AnimationSettings, Builder, Direction, FrameSettings, Grid, OpenOptions};
use tiny_atlas_tests::aseprite::{cel, file, named_layer, slice};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, data, noise};

fn with_toml(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::default();
    folder
        .png("art/run_1.png", &noise([4, 4], 1))
        .png("art/run_2.png", &noise([4, 4], 2))
        .write("art/tiny-atlas.toml", text);
    folder
}

#[test]
fn the_file_and_the_builder_say_the_same_things() {
    let from_file =
        Builder::new("").settings(data("descriptors/settings.toml")).pack("unwritten.png").unwrap();
    let builder = Builder::new("")
        .input(data("descriptors/page.png"))
        .padding(1)
        .fps(12.5)
        .grid("page", Grid::new(8, 8).animation("step", 0..=1).animation("back", [3, 2, 3]))
        .animation(
            "step",
            AnimationSettings::new()
                .direction(Direction::PingPong)
                .repeat(2)
                .event("footstep", [1]),
        )
        .animation("back", AnimationSettings::new().durations([50, 120, 30]).pivot(0.25, 1.0))
        .frame("page_*", FrameSettings::new().border(1, 2, 3, 4).slice("hitbox", 1, 2, 3, 4));
    let document = from_file.sheet().document();
    assert_eq!(builder.pack("unwritten.png").unwrap().sheet().document(), document);

    let [step, back] = &document.animations[..] else { panic!("{:?}", document.animations) };
    assert_eq!((step.direction, step.repeat, step.fps), (Direction::PingPong, 2, Some(12.5)));
    assert_eq!(document.frames[step.frames()][1].events, ["footstep"]);
    let back = &document.frames[back.frames()];
    assert_eq!(Vec::from_iter(back.iter().map(|it| it.duration_ms.unwrap())), [50, 120, 30]);
    assert_eq!(
        (back[0].position, back[0].pivot, back[0].slices[0].bounds),
        (back[2].position, Some([2.0, 8.0]), Rect::new(1, 2, 3, 4))
    );
}

#[test]
fn the_builder_overrides_the_file() {
    let folder = with_toml("extrude = 3\nfps = 5");
    let packed = folder.pack(|it| it.fps(20.0)).unwrap();
    let document = packed.sheet().document();
    assert_eq!((document.frames[0].position, document.animations[0].fps), ([3, 3], Some(20.0)));
}

#[test]
fn mistakes_name_the_file_and_the_cure() {
    for (text, expected) in [
        ("fps = 12\npading = 2", &["line 2, column 1", "pading", "padding"][..]),
        ("[animations.rum]\nfps = 2", &["no animation \"rum\"", "the nearest is \"run\""]),
        ("[animations.run]\ndurations = [1]", &["2 frames, but 1 durations"]),
        ("[animations.run]\nfps = 0", &["0 frames a second"]),
        ("[animations.run]\nevents = { step = [2] }", &["frame 2, but it has 2"]),
        ("[frames.run_1]\npivot = [16, 32]", &["pivot_pixels"]),
        ("fps = 12,5", &["line 1"]),
        ("fps = 0", &["0 frames a second"]),
        ("pivot = [16, 32]", &["far outside"]),
        ("padding = 999", &["256"]),
        ("max_size = 0", &["0 px"]),
    ] {
        assert_mentions(
            with_toml(text).pack(|it| it).unwrap_err(),
            &[expected, &["tiny-atlas.toml", "help:"]].concat(),
        );
    }
}

#[test]
fn spacing_lies_between_cells_only() {
    let folder = Folder::default();
    let open = |grid| {
        OpenOptions::new()
            .grid(grid)
            .open(folder.png("tiles.png", &noise([50, 33], 1)).path("tiles.png"))
    };
    let sheet = open(Grid::new(16, 16).spacing(1)).unwrap();
    assert_eq!((sheet.document().frames.len(), sheet.document().frames[5].position), (6, [34, 17]));
    assert_mentions(
        open(Grid::new(16, 11)).unwrap_err(),
        &["tiles.png", "50 px wide", "leaves 2 px"],
    );
}

#[test]
fn the_settings_in_the_docs_do_what_they_say() {
    let text = include_str!("../../../docs/packing.md")
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = Folder::default();
    let dot = |layer| cel(layer, [0, 0], &noise([1, 1], 1));
    let layers = [("body", 0, 0), ("armour", 1, 0), ("helmet", 0, 1), ("sketch", 0, 0)];
    let chunks = layers.map(|(name, kind, level)| named_layer(name, 1, kind, level)).into_iter();
    let chunks =
        chunks.chain([dot(0), dot(2), dot(3), slice("feet", [0, 0, 1, 1, 0, 0, 0, 0, 0, 1])]);
    let packed = folder
        .png("art/walker.png", &noise([48, 48], 1))
        .write("art/knight.aseprite", file([1, 1], 1, &[chunks.collect()]))
        .write("art/tiny-atlas.toml", text)
        .pack(|it| it)
        .unwrap();
    let document = packed.sheet().document();
    let lengths = document.animations.iter().map(|it| (&*it.name, it.frames().count()));
    assert_eq!(std::collections::BTreeMap::from_iter(lengths), [("nod", 3), ("walk", 4)].into());
    assert_eq!(packed.names()[..2], ["knight/body", "knight/armour"]);
    assert_eq!(packed.frame("knight/body").pivot, Some([0.0, 1.0]));
    let last = document.frames.iter().find(|it| it.name.as_deref() == Some("walker_5")).unwrap();
    assert_eq!(
        (last.duration_ms, last.pivot, &*last.slices[0].name),
        (Some(250), Some([8.0, 20.0]), "body")
    );
}

#[test]
fn a_typed_accent_names_a_file_from_macos() {
    let folder = Folder::default();
    let text = "[grids.\"caf\u{e9}\"]\ncell = [1, 1]\n[animations.\"caf\u{e9}\"]\nfps = 7";
    let packed = folder
        .png("art/cafe\u{301}.png", &noise([2, 1], 1))
        .write("art/tiny-atlas.toml", text)
        .pack(|it| it);
    assert_eq!(packed.unwrap().sheet().document().animations[0].fps, Some(7.0));
}

#[test]
fn a_pasted_space_or_quote_is_named() {
    for (text, character) in [("fps =\u{a0}2", "U+00A0"), ("inputs = [“a”]", "U+201C")] {
        let error = Folder::default().write("art/tiny-atlas.toml", text).pack(|it| it).unwrap_err();
        assert_mentions(error, &["line 1", character]);
    }
}

#[test]
fn a_frames_own_duration_holds_in_an_animation_with_a_rate() {
    let folder = Folder::default();
    (0..3).for_each(|at| _ = folder.png(&format!("art/run_{at}.png"), &noise([1, 1], at)));
    let packed = folder
        .write("art/tiny-atlas.toml", "[animations.run]\nfps = 20\n[frames.run_1]\nduration = 500")
        .pack(|it| it)
        .unwrap();
    let tables = packed.sheet().document().tables(None);
    assert_eq!(Vec::from_iter(tables.frames.iter().map(|it| it.duration_ms)), [50, 500, 50]);
    assert_eq!(tables.animations[0].total_nanos(), 600_000_000);
}

#[test]
fn a_frames_own_pivot_wins_over_its_animations_and_that_over_a_patterns() {
    let folder = Folder::default();
    ["run_0", "run_1", "rust"]
        .iter()
        .for_each(|name| _ = folder.png(&format!("art/{name}.png"), &noise([8, 8], 1)));
    let text = "[frames.'ru*']\npivot_pixels = [1, 1]\n[animations.run]\npivot_pixels = [2, 2]\n[frames.run_1]\npivot_pixels = [3, 3]";
    let packed = folder.write("art/tiny-atlas.toml", text).pack(|it| it).unwrap();
    assert_eq!(
        Vec::from_iter(packed.sheet().document().frames.iter().map(|it| it.pivot.unwrap()[0])),
        [2.0, 3.0, 1.0]
    );
}

#[test]
fn exclude_takes_globs_and_plain_names() {
    let folder = Folder::default();
    folder.png("art/keep.png", &noise([1, 1], 1));
    for name in ["drafts/b", "c", "deep/c", "d", "e", "boss [wip]", "deep/er/f.old"] {
        folder.write(&format!("art/{name}.png"), "not read");
    }
    let settings = "exclude = ['./drafts/', '**/c.png', '{d,e}.png', 'boss [wip].png']";
    let packed =
        folder.write("art/tiny-atlas.toml", settings).pack(|it| it.exclude("*.old.png")).unwrap();
    assert_eq!((packed.names(), &*packed.warned()), (vec!["keep"], ""));
}

#[test]
fn settings_that_would_be_ignored_are_an_error() {
    for path in ["art/ui/tiny-atlas.toml", "art/tiny_atlas.toml"] {
        let error = Folder::default()
            .png("art/a.png", &noise([1, 1], 1))
            .write(path, "")
            .pack(|it| it)
            .unwrap_err();
        let below = path[4..].replace('/', std::path::MAIN_SEPARATOR_STR);
        assert_mentions(error, &[&below, "would be ignored"]);
    }
}

fn monsters(more: &str) -> Result<tiny_atlas_build::Packed, tiny_atlas_build::Error> {
    let grids =
        "prefix_animations = true\n[grids.'monsters/*']\ncell = [4, 4]\nanimations.walk = [0, 1]";
    let folder = Folder::default();
    folder
        .png("art/monsters/1.png", &noise([8, 8], 1))
        .png("art/monsters/2.png", &noise([8, 8], 2));
    folder.write("art/tiny-atlas.toml", format!("{grids}\n{more}")).pack(|it| it)
}

#[test]
fn a_name_wins_over_a_pattern_and_a_later_pattern_over_an_earlier_one() {
    let rates = |more| {
        Vec::from_iter(
            monsters(more).unwrap().sheet().document().animations.iter().map(|it| it.fps),
        )
    };
    assert_eq!(
        rates("[animations.'monsters/*/walk*']\nfps = 10\n[animations.'monsters/2/*']\nfps = 2"),
        [Some(10.0), Some(2.0)]
    );
    assert_eq!(
        rates("[animations.'monsters/1/walk']\nfps = 3\n[animations.'*']\ndurations = [5, 6]"),
        [Some(3.0), None]
    );
}

#[test]
fn a_table_adds_to_the_keys_of_a_pattern() {
    let packed = monsters("[grids.'monsters/2']\nanimations.roar = [2, 3]").unwrap();
    assert_eq!(
        packed.lengths(),
        [("monsters/1/walk", 2), ("monsters/2/roar", 2), ("monsters/2/walk", 2)]
    );
    let packed = monsters("[grids.'monsters/2']\ncount = [4, 1]").unwrap();
    assert_eq!(packed.frame("monsters/2_3").canvas, [2, 8], "`count` takes the place of `cell`");
}

#[test]
fn a_star_never_becomes_part_of_a_name() {
    let error = monsters("[animations.'monsters/*/idle']\nframes = ['monsters/*_0']").unwrap_err();
    assert_mentions(error, &["\"monsters/*/idle\"", "cannot have a `*`"]);
}

#[test]
fn an_aseprite_file_that_is_named_itself_gets_the_settings_of_its_folder() {
    use tiny_atlas_tests::aseprite::{cel, file, named_layer};
    use tiny_atlas_tests::{assert_shows, picture};

    let layers = [named_layer("body", 1, 0, 0), named_layer("sketch", 1, 0, 0)];
    let cels = [cel(0, [0, 0], &picture(&["r"])), cel(1, [1, 0], &picture(&["b"]))];
    let folder = Folder::default();
    folder.write("art/heroes/k.aseprite", file([2, 1], 1, &[[layers, cels].concat()]));
    folder.write(
        "art/tiny-atlas.toml",
        "[aseprite.'heroes/k']\nexclude_layers = ['sketch']\n[frames.other]\nduration = 50",
    );
    let sheet = tiny_atlas_build::Sheet::open(folder.path("art/heroes/k.aseprite")).unwrap();
    assert_shows(&sheet.frame_images().unwrap().next().unwrap(), &["r."]);
    assert!(
        sheet.sources().iter().any(|it| it.ends_with("tiny-atlas.toml")),
        "so an edit rebuilds"
    );
}

#[test]
fn prefixed_animations_do_not_depend_on_the_other_files() {
    let folder = Folder::default();
    let hero = std::fs::read("../tiny-atlas/assets/hero.aseprite").unwrap();
    folder
        .write("art/hero/hero.aseprite", &hero)
        .write("art/tiny-atlas.toml", "prefix_animations = true");
    let names = |folder: &Folder| {
        let packed = folder.pack(|it| it).unwrap();
        assert_eq!(packed.warnings(), []);
        Vec::from_iter(packed.sheet().document().animations.iter().map(|it| it.name.clone()))
            .join(" ")
    };
    assert_eq!(names(&folder), "hero/idle hero/run hero/attack");
    assert_eq!(
        names(folder.write("art/orc.aseprite", &hero)),
        "hero/idle hero/run hero/attack orc/idle orc/run orc/attack"
    );
}
