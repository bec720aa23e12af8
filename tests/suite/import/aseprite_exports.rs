//! Aseprite's JSON, in each of the ways that it can split a sprite or leave frames out.

use tiny_atlas_build::{Error, Packed};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, picture};

const TAGS: [(&str, u32, u32); 3] = [("idle", 0, 1), ("run", 2, 4), ("hit2", 5, 5)];
const STEP: &str = r#", "layers": [{"name": "L", "cels": [{"frame": 3, "data": "step"}]}]"#;

fn pack(names: &[&str], tags: &[(&str, u32, u32)], more: &str) -> Result<Packed, Error> {
    let names = Vec::from_iter(names.iter().map(|it| format!("{it}.aseprite")));
    Folder::default()
        .aseprite_json("s", &Vec::from_iter(names.iter().map(String::as_str)), tags, more)
        .pack_file("s.json")
}

#[test]
fn one_tag_is_numbered_from_zero_and_keeps_its_events() {
    let packed = pack(&["hero #run 0", "hero #run 1", "hero #run 2"], &TAGS, STEP).unwrap();
    assert_eq!(packed.lengths(), [("run", 3)]);
    assert_eq!(packed.frame("hero #run 1").events, ["step"]);
    assert_eq!(
        pack(&["hero #idle 0", "hero #idle 1"], &TAGS, "").unwrap().lengths(),
        [("idle", 2)]
    );
    assert_eq!(pack(&["hero #hit2"], &TAGS, "").unwrap().lengths(), [("hit2", 1)]);
}

#[test]
fn split_tags_may_overlap_and_have_gaps() {
    let tags = [("run", 1, 4), ("fast run", 3, 4)];
    let packed = pack(
        &["hero #run 0", "hero #run 2", "hero #run 3", "hero #fast run 0", "hero #fast run 1"],
        &tags,
        STEP,
    )
    .unwrap();
    assert_eq!(packed.shown("run"), ["hero #run 0", "hero #run 2", "hero #run 3"]);
    assert_eq!(packed.shown("fast run"), ["hero #fast run 0", "hero #fast run 1"]);
    assert_eq!(["hero #run 2", "hero #fast run 0"].map(|it| packed.frame(it).events.len()), [1, 1]);
}

#[test]
fn split_layers_may_be_sparse_or_split_by_tag_too() {
    let packed =
        pack(&["hero (body) 0", "hero (body) 1", "hero (body) 2", "hero (hat) 3"], &TAGS[..2], "")
            .unwrap();
    assert_eq!(packed.lengths(), [("body/idle", 2), ("body/run", 1), ("hat/run", 1)]);
    let packed = pack(
        &["hero (body) #idle 0", "hero (body) #idle 1", "hero (hat) #idle 0", "hero (hat) #idle 1"],
        &TAGS[..1],
        "",
    )
    .unwrap();
    assert_eq!(packed.shown("hat/idle"), ["hero (hat) #idle 0", "hero (hat) #idle 1"]);
    assert_eq!(packed.shown("body/idle"), ["hero (body) #idle 0", "hero (body) #idle 1"]);
}

#[test]
fn empty_frames_may_be_missing_at_either_end() {
    let tags = [("rise", 0, 1), ("die", 2, 4)];
    for (names, rise, die) in [
        (&["hero 0", "hero 1", "hero 2", "hero 3"][..], 0..2, 2..4),
        (&["hero 1", "hero 2", "hero 3", "hero 4"], 0..1, 1..4),
        (&["hero 1", "hero 2", "hero 3"], 0..1, 1..3),
        (&["hero 0", "hero 2"], 0..1, 1..2),
    ] {
        let packed = pack(names, &tags, "").unwrap();
        assert_eq!([packed.shown("rise"), packed.shown("die")], [&names[rise], &names[die]]);
        assert_mentions(packed.warned(), &["were left out of the export"]);
    }
    assert_mentions(
        pack(&["hero 0", "hero 1", "hero 2"], &tags, "").unwrap_err(),
        &["\"die\" runs from frame 2 to 4"],
    );
    assert_mentions(
        pack(&["hero 0", "hero 1"], &[("die", 2, 2)], "").unwrap_err(),
        &["\"die\" runs from frame 2 to 2"],
    );
}

#[test]
fn a_grid_gives_each_cell_its_own_canvas_and_animation() {
    let entry = |name, x, place| {
        format!(
            r#"{{"filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "trimmed": true,
            "spriteSourceSize": {{"x": {place}, "y": 0, "w": 1, "h": 1}}, "sourceSize": {{"w": 2, "h": 1}}}}"#
        )
    };
    let entries =
        [entry("t 0", 0, 0), entry("t 0", 1, 3), entry("t 1", 2, 1), entry("t 1", 3, 2)].join(",");
    let text = format!(r#"{{"frames": [{entries}], "meta": {{"app": "aseprite.org"}}}}"#);
    let packed = Folder::default()
        .png("s.png", &picture(&["rgbw"]))
        .write("s.json", text)
        .pack_file("s.json")
        .unwrap();
    assert_eq!(
        ["t 0", "t 0-dup2", "t 1", "t 1-dup2"].map(|it| packed.image(it)),
        ["r.", ".g", ".b", "w."].map(|it| picture(&[it]))
    );
    assert_eq!(
        [packed.shown("t/0"), packed.shown("t/1")],
        [["t 0", "t 1"], ["t 0-dup2", "t 1-dup2"]]
    );
}

#[test]
fn user_data_may_hold_raw_line_breaks_and_tabs() {
    let layers = ", \"layers\": [{\"name\": \"a\\\"\\\\\", \"cels\": [{\"frame\": 0, \"data\": \"step\r\n\tdust\"}]}]";
    assert_eq!(pack(&["a"], &[], layers).unwrap().frame("a").events, ["step", "dust"]);
}

#[test]
fn a_tag_plays_the_repeats_inside_it() {
    let folder = Folder::default();
    folder.aseprite_json("s", &["a 0", "a 1", "a 2"], &[("all", 0, 2), ("twice", 1, 1)], "");
    let text = String::from_utf8(folder.read("s.json"))
        .unwrap()
        .replace(r#""to": 1"#, r#""to": 1, "repeat": "2""#);
    assert_eq!(
        folder.write("s.json", text).pack_file("s.json").unwrap().shown("all"),
        ["a 0", "a 1", "a 1", "a 2"]
    );
}
