//! Strips and grids: those that a name states, and the animations along their rows and columns.

use tiny_atlas_build::{Error, Grid, Image, Packed};
use tiny_atlas_tests::aseprite::{cel, file, layer, named_layer, tag};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, data, noise, picture};

fn pack(images: &[(&str, [u16; 2])], settings: &str) -> Result<Packed, Error> {
    let folder = Folder::default();
    for (seed, (name, size)) in (0..).zip(images) {
        folder.png(&format!("art/{name}.png"), &noise(*size, seed));
    }
    folder.write("art/tiny-atlas.toml", settings).pack(|it| it)
}

#[test]
fn a_name_that_states_a_grid_is_obeyed_and_loses_that_part() {
    for name in [
        "run (4x3)",
        "run(4X3)",
        "run_(4 x 3)",
        "run_4x3x6",
        "run-4x3x6",
        "run_strip6",
        "run Strip6",
    ] {
        let packed = pack(&[(&format!("frog/{name}"), [24, 3])], "").unwrap();
        assert_eq!(packed.lengths(), [("frog/run", 6)], "{name}");
        assert_eq!(packed.frame("frog/run_5").canvas, [4, 3]);
        assert_eq!(packed.sheet().document().grids[0].name, "frog/run");
    }
    assert_eq!(pack(&[("run_4x4x5", [12, 8])], "").unwrap().lengths(), [("run", 5)]);
    let tiles = pack(&[("tiles (4x4)", [12, 8])], "").unwrap();
    assert_eq!((tiles.names().len(), tiles.lengths()), (6, vec![]));
}

#[test]
fn any_other_spelling_and_a_size_that_does_not_divide_are_ignored() {
    for name in [
        "a_4x3",
        "a_4_3",
        "a (5x3)",
        "a (4x2)",
        "a_strip5",
        "a_strip0",
        "a (0x0)",
        "a_4x3x7",
        "airstrip6",
        "a (+4x3)",
    ] {
        assert_eq!(pack(&[(name, [24, 3])], "").unwrap().names(), [name]);
    }
}

#[test]
fn one_cell_is_a_plain_frame() {
    assert_eq!(
        pack(&[("Jump (4x3)", [4, 3]), ("dot_strip1", [2, 2])], "").unwrap().names(),
        ["Jump", "dot"]
    );
}

#[test]
fn a_table_wins_over_a_name_and_may_use_either_form_of_it() {
    for key in ["run", "run (4x4)", "run*"] {
        let packed =
            pack(&[("run (4x4)", [24, 4])], &format!("grids.'{key}'.cell = [8, 4]")).unwrap();
        assert_eq!(packed.lengths(), [("run", 3)]);
    }
    let packed =
        pack(&[("hero (4x4)", [8, 8])], "grids.hero.animations.die = { row = 1 }").unwrap();
    assert_eq!(packed.shown("die"), ["hero_2", "hero_3"]);
}

#[test]
fn files_keep_their_full_names_where_short_ones_would_clash() {
    let strip = ("run (4x4)", [8, 4]);
    for others in [
        &[("run (2x2)", [6, 2])][..],
        &[("run", [1, 1])],
        &[("Run_strip3", [3, 1])],
        &[("run_7", [1, 1]), ("run_8", [1, 1])],
    ] {
        let packed = pack(&[&[strip], others].concat(), "").unwrap();
        assert_eq!(packed.shown("run (4x4)"), ["run (4x4)_0", "run (4x4)_1"], "{others:?}");
        assert_eq!(packed.warned(), "");
    }
    let folder = Folder::default();
    folder.write(
        "art/hero.aseprite",
        file([1, 1], 1, &[vec![layer(1, 0, 0, 255), tag("run", 0, 0, 0, 0)]]),
    );
    folder.png("art/run (4x4).png", &noise([8, 4], 1));
    assert_eq!(folder.pack(|it| it).unwrap().lengths(), [("run", 1), ("run (4x4)", 2)]);
    assert_eq!(
        folder.pack(|it| it.prefix_animations(true)).unwrap().lengths(),
        [("hero/run", 1), ("run", 2)]
    );
}

#[test]
fn an_animated_preview_is_not_cut_by_the_name_of_its_strip() {
    let gif = std::fs::read(data("images/coin.gif")).unwrap();
    let packed = Folder::default().write("art/coin_strip2.gif", gif).pack(|it| it).unwrap();
    assert_eq!(
        (packed.lengths(), packed.frame("coin_strip2_0").canvas),
        (vec![("coin_strip2", 3)], [4, 2])
    );
}

fn cut(name: &str, rows: &[&str], table: &str) -> Result<Packed, Error> {
    let folder = Folder::default();
    folder.png(&format!("art/{name}.png"), &picture(rows));
    folder.write("art/tiny-atlas.toml", table).pack(|it| it)
}

#[test]
fn a_strip_ends_at_its_last_painted_cell_unless_its_length_is_stated() {
    let length = |name, table| cut(name, &["r.g.."], table).unwrap().lengths()[0].1;
    assert_eq!(length("a", "grids.a.cell = [1, 1]"), 3);
    assert_eq!(length("a (1x1)", ""), 3);
    assert_eq!(length("a", "grids.a.count = [5, 1]"), 5);
    assert_eq!(length("a_strip5", ""), 5);
    assert_eq!(length("a_1x1x4", ""), 4);
}

#[test]
fn animations_run_along_rows_and_down_columns() {
    let shown = |cells: &str| {
        let packed = cut(
            "a",
            &["aBc", "de.", "f..", "..."],
            &format!("[grids.a]\ncell = [1, 1]\nanimations.x = {cells}"),
        )?;
        let frames = packed.sheet().document().animations[0].frames();
        let images =
            packed.sheet().frame_images().unwrap().skip(*frames.start()).take(frames.count());
        let letter = |image: Image| char::from(image.pixels()[0][0].max(b'.'));
        Ok::<_, Error>(String::from_iter(images.map(letter)))
    };
    assert_eq!(shown("{ row = 1 }").unwrap(), "de");
    assert_eq!(shown("{ column = 0 }").unwrap(), "adf");
    assert_eq!(shown("{ column = 1, rows = '0-2' }").unwrap(), "Be.");
    assert_eq!(shown("{ row = 0, columns = [2, 0] }").unwrap(), "ca");
    assert_eq!(shown("{ rows = '1-3' }").unwrap(), "de.f");
    assert_mentions(
        shown("{ row = 4 }").unwrap_err(),
        &["a.png", "animation \"x\"", "row 4", "3×4"],
    );
    assert_mentions(shown("{ row = 3 }").unwrap_err(), &["all of its cells are clear"]);
    assert_mentions(shown("{ rwo = 3 }").unwrap_err(), &["line 3", "rwo"]);

    let grid = Grid::new(1, 1).count(2, 2).row("top", 0).column("left", 0).block("last", [1], [1]);
    let packed = Folder::default()
        .png("art/a.png", &noise([3, 3], 1))
        .pack(|it| it.grid("a", grid))
        .unwrap();
    assert_eq!(
        ["top", "left", "last"].map(|it| packed.shown(it)),
        [&["a_0", "a_1"][..], &["a_0", "a_2"], &["a_3"]]
    );
}

#[test]
fn one_error_lists_every_image_that_does_not_fit_its_grid() {
    let error = pack(
        &[("a", [20, 8]), ("b", [16, 9]), ("c", [4, 4]), ("d", [8, 8])],
        "grids.'*'.cell = [8, 8]",
    )
    .unwrap_err();
    assert_mentions(error, &["3 faults", "a.png", "b.png", "c.png"]);
}

#[test]
fn a_grid_cuts_an_aseprite_file_and_each_layer_of_a_split_one() {
    let layers = [named_layer("body", 1, 0, 0), named_layer("hat", 1, 0, 0)];
    let cels = [cel(0, [0, 0], &picture(&["rg", "b."])), cel(1, [1, 1], &picture(&["y"]))];
    let folder = Folder::default();
    folder.write("art/a.aseprite", file([2, 2], 1, &[[layers, cels].concat()]));
    assert_shows(
        &folder.pack(|it| it.grid("*", Grid::new(1, 2))).unwrap().image("a_1"),
        &["g", "y"],
    );

    let settings =
        "aseprite.a.split_layers = true\n[grids.a]\ncell = [1, 1]\nanimations.walk = { row = 1 }";
    let packed = folder.write("art/tiny-atlas.toml", settings).pack(|it| it).unwrap();
    assert_eq!(packed.lengths(), [("a/body/walk", 1), ("a/hat/walk", 2)]);
    assert_shows(&packed.image("a/hat_3"), &["y"]);
    assert_eq!(
        folder.pack_file("art/a.aseprite").unwrap().lengths(),
        packed.lengths(),
        "named itself"
    );
}

#[test]
fn an_aseprite_files_tags_outlast_a_pattern_and_a_cell_of_its_own_size() {
    let frames = [
        vec![layer(1, 0, 0, 255), tag("idle", 0, 1, 0, 0), cel(0, [0, 0], &noise([2, 2], 1))],
        vec![],
    ];
    let folder = Folder::default();
    folder
        .write("art/hero.aseprite", file([2, 2], 1, &frames))
        .png("art/dots.png", &noise([2, 1], 2));
    assert_eq!(
        folder.pack(|it| it.grid("*", Grid::new(1, 1))).unwrap().lengths(),
        [("dots", 2), ("idle", 2)]
    );
    assert_eq!(
        folder.pack(|it| it.grid("hero", Grid::new(2, 2))).unwrap().lengths(),
        [("idle", 2)]
    );
    assert_mentions(
        folder.pack(|it| it.grid("hero", Grid::new(1, 1))).unwrap().warned(),
        &["tags", "not kept"],
    );
}

#[test]
fn what_is_not_to_animate_stays_apart() {
    let images = [
        ("items/gem_1", [2, 2]),
        ("items/gem_2", [2, 2]),
        ("items/keys_strip2", [4, 2]),
        ("run_1", [2, 2]),
        ("run_2", [2, 2]),
    ];
    let packed = pack(&images, "images.'items/*'.animate = false").unwrap();
    assert_eq!((packed.lengths(), packed.names().len()), (vec![("run", 2)], 6));
    assert_mentions(
        pack(&images, "images.'itmes/*'.animate = false").unwrap_err(),
        &["itmes", "matches no image"],
    );

    let folder = Folder::default();
    folder
        .packer_json("art/s", &["gem_1", "gem_2"])
        .write("art/tiny-atlas.toml", "images.s.animate = false");
    assert_eq!(folder.pack(|it| it).unwrap().lengths(), []);
}

#[test]
fn the_grid_in_the_docs_does_what_it_says() {
    let settings = include_str!("../../../docs/downloads.md")
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let packed = pack(
        &[("monsters/a", [64, 112]), ("items/gem_1", [1, 1]), ("items/gem_2", [1, 1])],
        settings,
    )
    .unwrap();
    assert_eq!(packed.lengths(), [("burst", 8), ("die", 4), ("turn", 3), ("walk_down", 4)]);
}

#[test]
fn the_whole_path_of_one_file_is_not_the_end_of_anothers() {
    let folder = Folder::default();
    folder.png("art/a.png", &noise([4, 1], 1)).png("art/old/a.png", &noise([4, 1], 2));
    folder.write("art/tiny-atlas.toml", "grids.'old/a'.cell = [2, 1]\ngrids.'a.png'.cell = [1, 1]");
    assert_eq!(folder.pack(|it| it).unwrap().lengths(), [("a", 4), ("old/a", 2)]);
}

#[test]
fn a_strip_that_is_a_column_of_squares_runs_down() {
    let folder = Folder::default();
    let packed = folder.png("art/up_strip4.png", &noise([4, 16], 1)).pack(|it| it).unwrap();
    assert_eq!(packed.frame("up_3").canvas, [4, 4]);
}
