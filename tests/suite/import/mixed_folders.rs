//! Folders as projects keep them: art among other files, and sources beside their exports.

use tiny_atlas_build::{ErrorKind, Generator};
use tiny_atlas_tests::aseprite::{cel, file, layer, tag};
use tiny_atlas_tests::descriptor::json;
use tiny_atlas_tests::{Contents, Folder, assert_mentions, noise};

fn with_picture() -> Folder {
    let folder = Folder::default();
    folder.png("art/a.png", &noise([4, 4], 1));
    folder
}

/// Two frames and the tag `idle`.
fn hero() -> Vec<u8> {
    let first =
        vec![layer(1, 0, 0, 255), tag("idle", 0, 1, 0, 0), cel(0, [0, 0], &noise([4, 4], 7))];
    file([4, 4], 1, &[first, vec![cel(0, [0, 0], &noise([4, 4], 8))]])
}

#[test]
fn what_is_not_art_is_passed_over_without_a_word() {
    let folder = with_picture();
    for (name, text) in [
        ("anims.json", r#"{"anims": [{"key": "r", "frames": [{"key": "g", "frame": "a"}]}]}"#),
        ("timeline.json", r#"{"frames": [{"frame": 3}], "meta": {}}"#),
        ("a.json", r#"{"author": "me"}"#),
        ("a.xml", "<font><info face='a'/></font>"),
        ("swatches.ase", "ASEF\0\x01\0\0\0\0\0\0"),
        ("scene.ase", "*3DSMAX_ASCIIEXPORT 200"),
        ("notes.md", "# Level\nbounds: 640x480\n"),
        ("level.yaml", "spawn:\n  xy: 4, 5\n  size: 2, 2\n"),
        (
            "moves.plist",
            "<plist><dict><key>animations</key><dict><key>frames</key><array/></dict></dict></plist>",
        ),
    ] {
        folder.write(&format!("art/{name}"), text);
    }
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!((packed.names(), &*packed.warned()), (vec!["a"], ""));
}

#[test]
fn art_that_is_left_out_is_named() {
    let folder = with_picture();
    folder.write("art/logo.psd", "8BPS\0\x01").write("art/icon.svg", "<svg/>");
    for name in ["~wave.png", "a~.png", "b.png.bak", "castle.old/wall.png"] {
        folder.png(&format!("art/{name}"), &noise([1, 1], 1));
    }
    let packed = folder.pack(|it| it.exclude("art/drafts")).unwrap();
    assert_eq!(packed.names(), ["a"]);
    for name in ["logo.psd", "icon.svg", "~wave.png", "a~.png", "b.png.bak", "castle.old"] {
        assert_mentions(packed.warned(), &[&format!("{name}: left out")]);
    }
    assert_mentions(packed.warned(), &["\"art/drafts\" matches nothing"]);
}

#[test]
fn one_error_lists_every_damaged_file_and_ends_with_a_line_that_leaves_them_out() {
    let folder = with_picture();
    folder
        .write("art/cut.gif", "GIF89a")
        .write("art/lost.json", json(&["x"], r#""image": "gone.png""#));
    folder
        .page("art/s", 1)
        .write("art/s.json", "{\"frames")
        .page("art/t", 1)
        .write("art/t.xml", "");
    folder.write("art/old/b.png", "").write("art/tiny-atlas.toml", "exclude = ['old']");
    let error = folder.pack(|it| it).unwrap_err().to_string();
    assert_mentions(&error, &["4 faults", "cut.gif: ", "lost.json: ", "s.json: ", "t.xml: "]);
    let line = error.lines().last().unwrap();
    assert_eq!(
        line,
        r#"exclude = ["old", "cut.gif", "lost.json", "s.png", "s.json", "t.png", "t.xml"]"#
    );
    assert_eq!(folder.write("art/tiny-atlas.toml", line).pack(|it| it).unwrap().names(), ["a"]);
}

#[cfg(unix)]
#[test]
fn a_broken_link_that_is_named_as_art_is_an_error() {
    let folder = with_picture();
    std::os::unix::fs::symlink("nowhere", folder.path("art/link.png")).unwrap();
    assert_mentions(folder.pack(|it| it).unwrap_err(), &["link.png: cannot read it"]);
}

#[test]
fn where_all_the_art_is_left_out_the_reason_is_the_error() {
    let error = Folder::default()
        .write("art/lost.json", json(&["x"], r#""image": "gone.png""#))
        .pack(|it| it)
        .unwrap_err();
    assert_mentions(error, &["lost.json", "\"gone.png\" is missing"]);
}

#[test]
fn an_aseprite_file_wins_over_its_exports() {
    let folder = Folder::default();
    folder
        .write("art/hero.aseprite", hero())
        .png("art/hero_0.png", &noise([4, 4], 7))
        .png("art/hero_1.png", &noise([4, 4], 8));
    folder.aseprite_json(
        "art/hero",
        &["hero 0.aseprite", "hero 1.aseprite"],
        &[("idle", 0, 1)],
        "",
    );
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!((packed.names(), packed.lengths()), (vec!["hero_0", "hero_1"], vec![("idle", 2)]));
    assert_eq!(packed.image("hero_1"), noise([4, 4], 8));
    assert_mentions(packed.warned(), &["hero.json: what it exports"]);
    assert_eq!(packed.warnings().len(), 1);

    // A picture that differs may be a drawing of its own.
    let error = folder.png("art/hero_1.png", &noise([4, 4], 99)).pack(|it| it).unwrap_err();
    assert_mentions(error, &["hero_1.png: its frame \"hero_1\" has the same name"]);
}

#[test]
fn sources_beside_their_packed_sheet_are_packed_once() {
    let folder = Folder::default();
    folder
        .write("art/hero.aseprite", hero())
        .png("art/run_1.png", &noise([3, 3], 1))
        .png("art/run_2.png", &noise([3, 3], 2));
    folder.write(
        "art/tiny-atlas.toml",
        "[animations.nod]\nframes = ['run_2', 'run_1', 'run_2']\n[frames.run_1]\npivot = [0, 0]",
    );
    let first = folder.pack(|it| it).unwrap();
    std::fs::remove_file(folder.path("art/tiny-atlas.toml")).unwrap();
    let again = folder.write("art/old.png", &first.sheet().pages()[0].png).pack(|it| it).unwrap();
    assert_eq!(
        (again.names(), again.lengths(), &*again.warned()),
        (first.names(), first.lengths(), "")
    );
    assert_eq!(
        (again.sheet().document().frames.len(), again.frame("run_1").pivot),
        (7, Some([0.0, 0.0]))
    );
}

#[test]
fn real_clashes_are_listed_at_once_and_prefixes_cure_them() {
    let folder = with_picture();
    folder
        .packer_json("art/hd/city", &["tree", "run_1", "run_2", "a"])
        .packer_json("art/sd/city", &["tree", "run_1", "run_2"]);
    let error = folder.pack(|it| it).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NameClash);
    assert_mentions(
        error,
        &["4 places", "\"tree\"", "\"run_1\"", "\"run_2\"", "\"a\"", "prefix_frames"],
    );

    folder
        .png("art/hd/city/tree.png", &noise([1, 1], 1))
        .write("art/hero.ase", hero())
        .write("art/hero.aseprite", hero());
    folder
        .png("art/hero/idle_1.png", &noise([1, 1], 2))
        .png("art/hero/idle_2.png", &noise([1, 1], 3));
    let packed = folder.pack(|it| it.prefix_frames(true).prefix_animations(true)).unwrap();
    assert_eq!(
        packed.lengths(),
        [("hd/city/run", 2), ("hero/idle-ase", 2), ("hero/idle-png", 2), ("sd/city/run", 2)]
    );
    assert_eq!(
        (packed.image("hd/city/tree-json").size(), packed.image("hd/city/tree-png").size()),
        ([4, 4], [1, 1])
    );
    assert_eq!(packed.image("sd/city/tree").size(), [4, 4]);
    Generator::new().generate(packed.sheet()).unwrap();
}

#[test]
fn numbered_frames_join_across_the_pages_of_a_multi_pack() {
    let folder = Folder::default();
    folder
        .packer_json("art/s-0", &["run_1", "run_3", "hop_1", "fly_1", "fly_2"])
        .packer_json("art/s-1", &["run_2", "hop_2"]);
    folder.packer_json("art/other", &["hop_3"]);
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!(packed.lengths(), [("fly", 2), ("hop", 2), ("run", 3)]);
    assert_eq!(packed.shown("run"), ["run_1", "run_2", "run_3"]);

    let packed = folder.packer_json("art/s-2", &["run_4", "run_5"]).pack(|it| it).unwrap();
    assert_eq!(packed.lengths(), [("fly", 2), ("hop", 2), ("run", 5)]);
    assert_eq!(packed.shown("run"), ["run_1", "run_2", "run_3", "run_4", "run_5"]);
}

#[test]
fn names_that_differ_in_a_symbol_have_it_spelt_out() {
    let variants = |names: &[&str], generator: Generator| {
        let packed = Folder::default().starling("s", names).pack_file("s.xml").unwrap();
        generator.generate(packed.sheet()).map(|(code, _)| code.replace(' ', ""))
    };
    let code =
        variants(&["%0000", "+0000", "-0000", "key!", "key?", "key", "ui/ok!"], Generator::new())
            .unwrap();
    assert_mentions(
        code,
        &[
            "[Self::U25_0000,Self::U2B0000,Self::U2D0000,Self::KeyU21,Self::KeyU3F,Self::Key,Self::UiOk]",
        ],
    );
    let renamed = variants(&["key!", "key?"], Generator::new().rename("key!", "Shout")).unwrap();
    assert_mentions(renamed, &["[Self::Shout,Self::Key]"]);
    assert_mentions(
        variants(&["big tree", "big-tree"], Generator::new()).unwrap_err(),
        &["would both be `Frame::BigTree`"],
    );
}

#[test]
fn a_format_that_is_not_read_may_not_leave_a_gap_in_an_animation() {
    let folder = Folder::default();
    folder.png("art/r_1.png", &noise([2, 2], 1)).png("art/r_3.png", &noise([2, 2], 2));
    let error = folder.write("art/r_2.psd", "8BPS\0\x01").pack(|it| it).unwrap_err();
    assert_mentions(error, &["r_2.psd", "export it as PNG"]);
    assert_eq!(
        folder.png("art/r_2.png", &noise([2, 2], 3)).pack(|it| it).unwrap().lengths(),
        [("r", 3)]
    );
}

#[test]
fn a_new_file_never_takes_over_the_name_of_a_tag() {
    let folder = Folder::default();
    folder.write("art/hero.aseprite", hero());
    folder.png("art/idle_1.png", &noise([2, 2], 1)).png("art/idle_2.png", &noise([2, 2], 2));
    assert_mentions(folder.pack(|it| it).unwrap_err(), &["animation \"idle\" has the same name"]);
}

#[test]
fn tags_that_differ_only_in_case_clash_as_equal_ones_do() {
    use tiny_atlas_tests::aseprite::{file, layer, tag};

    let folder = Folder::default();
    for (path, name) in [("art/hen.aseprite", "Idle"), ("art/crab.aseprite", "IDLE")] {
        folder.write(path, file([1, 1], 1, &[vec![layer(1, 0, 0, 255), tag(name, 0, 0, 0, 0)]]));
    }
    assert_eq!(folder.pack(|it| it).unwrap().lengths(), [("crab/IDLE", 1), ("hen/Idle", 1)]);
}

#[test]
fn what_is_left_out_is_named_even_if_nothing_remains() {
    let folder = Folder::default();
    let error = folder.png("art/~hero.png", &noise([1, 1], 1)).pack(|it| it).unwrap_err();
    assert_mentions(error, &["no art", "~hero.png"]);
    folder.png("art/a/x.png", &noise([1, 1], 1)).png("art/b.png", &noise([1, 1], 1));
    let packed = folder.pack(|it| it.exclude("a").exclude("a/x.png").exclude("~*")).unwrap();
    assert_eq!((packed.names(), packed.warned()), (vec!["b"], String::new()));
}

#[test]
fn an_aseprite_file_wins_over_its_export_under_another_name() {
    let folder = Folder::default();
    let hero =
        std::fs::read(tiny_atlas_tests::data("../../tiny-atlas/assets/hero.aseprite")).unwrap();
    folder.write("art/hero.aseprite", hero);
    folder.aseprite_json(
        "art/hero-sheet",
        &["hero 0.aseprite", "hero 1.aseprite"],
        &[("idle", 0, 1)],
        "",
    );
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!(packed.lengths(), [("attack", 4), ("idle", 4), ("run", 6)]);
    assert_mentions(packed.warned(), &["hero-sheet.json", "left out"]);
}
