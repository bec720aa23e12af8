//! Choosing, splitting and ordering the layers of an Aseprite file, and tags inside tags.

use tiny_atlas_build::{Error, Image, Packed};
use tiny_atlas_tests::aseprite::{cel, file, named_layer, slice, tag, user_data, with_z_index};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, noise, picture};

fn pack(bytes: Vec<u8>, settings: &str) -> Result<Packed, Error> {
    Folder::default()
        .write("art/knight.aseprite", bytes)
        .write("art/tiny-atlas.toml", settings)
        .pack(|it| it)
}

/// Two frames, with a pixel for each layer: a body, a group of a helmet and hidden boots, and a
/// hidden cape. The helmet and the cape have events.
fn knight(settings: &str) -> Result<Packed, Error> {
    let dot = |layer, x, letter| cel(layer, [x, 0], &picture(&[letter]));
    let cels = vec![
        dot(0, 0, "r"),
        dot(2, 1, "g"),
        user_data("clank", false),
        dot(3, 2, "b"),
        dot(4, 3, "w"),
        user_data("step", false),
    ];
    let head = vec![
        named_layer("body", 1, 0, 0),
        named_layer("armour", 1, 1, 0),
        named_layer("helmet", 1, 0, 1),
        named_layer("boots", 0, 0, 1),
        named_layer("cape", 0, 0, 0),
        tag("walk", 0, 1, 0, 0),
        slice("feet", [1, 0, 2, 1, 0, 0, 0, 0, 2, 1]),
    ];
    pack(
        file([4, 1], 1, &[[head, cels.clone()].concat(), cels]),
        &format!("[aseprite.knight]\n{settings}"),
    )
}

#[test]
fn layers_are_chosen_by_path() {
    for (settings, shown) in [
        ("", "rg.."),
        ("layers = ['body', 'cape']", "r..w"),
        ("layers = ['armour']", ".g.."),
        ("layers = ['armour/*']", ".gb."),
        ("exclude_layers = ['arm*']", "r..."),
        ("layers = ['*']\nexclude_layers = ['armour/helmet']", "r.bw"),
    ] {
        assert_shows(&knight(settings).unwrap().image("knight_1"), &[shown]);
    }
    assert_eq!(knight("layers = ['body']").unwrap().frame("knight_0").events, ["clank", "step"]);
    assert_eq!(knight("exclude_layers = ['armour']").unwrap().frame("knight_0").events, ["step"]);
}

#[test]
fn a_name_that_the_file_lacks_is_an_error() {
    assert_mentions(
        knight("layers = ['helmet']").unwrap_err(),
        &["layer \"helmet\"", "the nearest is \"armour/helmet\""],
    );
    assert_mentions(
        knight("pivot_slice = 'fete'").unwrap_err(),
        &["slice \"fete\"", "the nearest is \"feet\""],
    );
    assert_mentions(
        knight("[aseprite.kngiht]").unwrap_err(),
        &["\"kngiht\"] matches no Aseprite file"],
    );
}

#[test]
fn split_layers_share_timing_slices_and_pivot() {
    let packed =
        knight("split_layers = true\n[aseprite.'*']\npivot_slice = 'feet'\nsplit_layers = false")
            .unwrap();
    assert_eq!(packed.lengths(), [("knight/armour/walk", 2), ("knight/body/walk", 2)]);
    assert_shows(&packed.image("knight/armour_1"), &[".g.."]);
    let body = packed.frame("knight/body_0");
    let armour = packed.frame("knight/armour_0");
    assert_eq!(
        (body.pivot, armour.pivot, &*armour.slices[0].name),
        (Some([3.0, 1.0]), Some([3.0, 1.0]), "feet")
    );
    assert_eq!(
        (body.events.join(" "), armour.events.join(" ")),
        ("step".into(), "clank step".into())
    );
}

#[test]
fn slices_are_cut_out_with_their_centre_and_pivot() {
    let chunks = vec![
        named_layer("L", 1, 0, 0),
        slice("panel", [1, 0, 3, 2, 1, 0, 1, 1, 0, 2]),
        slice("edge", [3, 1, 2, 2, 0, 0, 0, 0, 0, 0]),
        cel(0, [0, 0], &picture(&["rgbw", "yrgb"])),
    ];
    let packed = pack(
        file([4, 2], 1, &[chunks]),
        "prefix_animations = true\n[aseprite.knight]\nsplit_slices = true",
    )
    .unwrap();
    assert_eq!(packed.names(), ["knight/panel", "knight/edge"]);
    assert_shows(&packed.image("knight/panel"), &["gbw", "rgb"]);
    assert_shows(&packed.image("knight/edge"), &["b.", ".."]);
    assert_eq!(
        (packed.frame("knight/panel").border, packed.frame("knight/panel").pivot),
        (Some([1, 0, 1, 1]), Some([0.0, 2.0]))
    );
}

/// The one pixel of a file with red on `red`, at a z-index, and blue on `blue`.
fn topmost(flags: u16, layers: &[(u16, u16, u16)], (red, z_index): (u16, i16), blue: u16) -> Image {
    let mut chunks = Vec::from_iter(
        layers.iter().map(|&(flags, kind, level)| named_layer("L", flags, kind, level)),
    );
    chunks.extend([
        with_z_index(cel(red, [0, 0], &picture(&["r"])), z_index),
        cel(blue, [0, 0], &picture(&["b"])),
    ]);
    pack(file([1, 1], flags, &[chunks]), "").unwrap().image("knight")
}

#[test]
fn a_z_index_counts_as_aseprites_renderer_does() {
    let plain = (1, 0, 0);
    let background = (9, 0, 0);
    let group = (1, 1, 0);
    let hidden_group = (0, 1, 0);
    let child = (1, 0, 1);
    assert_shows(&topmost(1, &[background, plain], (1, -5), 0), &["r"]);
    assert_shows(&topmost(1, &[background, plain], (0, 5), 1), &["b"]);
    // A group and each layer in it are steps, hidden or not, unless the group is composed.
    assert_shows(&topmost(1, &[plain, group, child, child, plain], (0, 2), 4), &["b"]);
    assert_shows(&topmost(1, &[plain, hidden_group, child, child, plain], (0, 2), 4), &["b"]);
    assert_shows(&topmost(3, &[plain, group, child, child, plain], (0, 2), 4), &["r"]);
    assert_shows(&topmost(3, &[plain, group, child, child, plain], (0, 1), 4), &["b"]);
    // Nothing leaves a composed group.
    assert_shows(&topmost(3, &[group, child, plain], (1, 9), 2), &["b"]);
}

/// The frames of the first of some tags over five frames, each a range, a direction and a repeat.
fn played(tags: &[(u16, u16, u8, u16)]) -> String {
    let mut frames = Vec::from_iter((0..5).map(|seed| vec![cel(0, [0, 0], &noise([1, 1], seed))]));
    let tags = tags.iter().enumerate().map(|(at, &(from, to, direction, repeat))| {
        tag(&format!("t{at}"), from, to, direction, repeat)
    });
    frames[0].splice(..0, [named_layer("L", 1, 0, 0)].into_iter().chain(tags));
    pack(file([1, 1], 1, &frames), "").unwrap().shown("t0").concat().replace("knight_", "")
}

#[test]
fn a_tag_plays_the_tags_inside_it() {
    assert_eq!(played(&[(0, 4, 0, 0), (1, 2, 0, 3)]), "012121234");
    assert_eq!(played(&[(0, 4, 0, 0), (1, 3, 1, 0)]), "03214");
    assert_eq!(played(&[(0, 4, 0, 0), (1, 3, 2, 0)]), "0123214");
    assert_eq!(played(&[(0, 4, 0, 0), (0, 2, 0, 2), (1, 1, 0, 2), (4, 4, 0, 2)]), "01120112344");
    // Played backward, as its direction says, this is 4, 3, 2, 1, 2, 3, 0.
    assert_eq!(played(&[(0, 4, 1, 0), (1, 3, 2, 2)]), "0321234");
    assert_eq!(
        played(&[(0, 2, 0, 0), (0, 2, 1, 2), (2, 4, 0, 2)]),
        "012",
        "an equal or overlapping tag is not inside"
    );
}

#[test]
fn nested_repeats_past_their_limit_are_refused() {
    use tiny_atlas_tests::aseprite::{file, layer, tag};

    let mut frames = vec![Vec::new(); 5];
    frames[0] = vec![layer(1, 0, 0, 255), tag("scene", 0, 4, 0, 0), tag("spin", 1, 3, 0, 65_535)];
    let error = Folder::default()
        .write("a.aseprite", file([1, 1], 1, &frames))
        .pack_file("a.aseprite")
        .unwrap_err();
    assert_mentions(error, &["\"scene\"", "limit of 10000"]);
}
