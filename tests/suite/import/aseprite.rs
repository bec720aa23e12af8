//! Native Aseprite files, in the forms that the public files lack.

use tiny_atlas::Rect;
use tiny_atlas_build::{Direction, Error, Packed};
use tiny_atlas_tests::aseprite::{cel, chunk, file, layer, slice, tag, user_data};
use tiny_atlas_tests::{Folder, assert_mentions, assert_shows, picture};

fn pack(bytes: Vec<u8>) -> Result<Packed, Error> {
    Folder::default().write("hero.aseprite", bytes).pack_file("hero.aseprite")
}

fn first_frame(bytes: Vec<u8>) -> tiny_atlas_build::Image {
    pack(bytes).unwrap().sheet().frame_images().unwrap().next().unwrap()
}

fn two_frames(has_properties: bool) -> Vec<u8> {
    let first = vec![
        layer(1, 0, 0, 255),
        tag("run", 0, 1, 3, 4),
        user_data("fast", has_properties),
        slice("panel", [3, 1, 8, 8, 2, 2, 4, 4, 1, 7]),
        chunk(0x7777, b"from a later Aseprite"),
        cel(0, [0, 0], &picture(&["r"])),
    ];
    file(
        [12, 12],
        1,
        &[first, vec![cel(0, [1, 0], &picture(&["g"])), user_data("step, dust", has_properties)]],
    )
}

#[test]
fn tags_slices_and_cel_data_are_kept() {
    let packed = pack(two_frames(false)).unwrap();
    let tag = &packed.sheet().document().animations[0];
    let frame = &packed.sheet().document().frames[1];
    assert_eq!(
        (&*tag.name, tag.direction, tag.repeat, tag.note.as_deref()),
        ("run", Direction::PingPongReverse, 4, Some("fast"))
    );
    let slice = &frame.slices[0];
    assert_eq!(
        (slice.bounds, slice.center, slice.pivot),
        (Rect::new(3, 1, 8, 8), Some(Rect::new(2, 2, 4, 4)), Some([1, 7]))
    );
    assert_eq!(frame.events, ["step", "dust"]);
}

#[test]
fn user_properties_change_nothing_and_are_reported() {
    let [with, without] = [true, false].map(|it| pack(two_frames(it)).unwrap());
    assert!(with.sheet().pages()[0].png == without.sheet().pages()[0].png);
    assert_mentions(&with.warnings()[0], &["hero.aseprite", "properties"]);
}

#[test]
fn hidden_groups_and_reference_layers_do_not_show_and_cels_are_clipped() {
    let layers =
        [layer(1, 0, 0, 255), layer(0, 1, 0, 255), layer(1, 0, 1, 255), layer(65, 0, 0, 255)];
    let cels = [
        cel(0, [-1, 0], &picture(&["rgby"])),
        cel(2, [0, 0], &picture(&["w"])),
        cel(3, [1, 0], &picture(&["w"])),
    ];
    assert_shows(&first_frame(file([2, 1], 1, &[[&layers[..], &cels].concat()])), &["gb"]);
}

#[test]
fn a_groups_opacity_counts_only_where_groups_are_composed() {
    let chunks = vec![
        layer(1, 1, 0, 51),
        layer(1, 0, 1, 255),
        layer(1, 0, 1, 255),
        cel(1, [0, 0], &picture(&["r"])),
        cel(2, [0, 0], &picture(&["b"])),
    ];
    let pixel = |flags| first_frame(file([1, 1], flags, std::slice::from_ref(&chunks))).pixels()[0];
    assert_eq!((pixel(3), pixel(1)), ([0, 0, 255, 51], [0, 0, 255, 255]));
}

#[test]
fn a_file_that_is_cut_short_or_has_a_stray_tag_is_an_error() {
    let whole = two_frames(true);
    (0..whole.len()).step_by(7).for_each(|len| {
        assert_mentions(pack(whole[..len].into()).unwrap_err(), &["hero.aseprite"])
    });
    assert_mentions(
        pack(file([1, 1], 1, &[vec![tag("leap", 0, 1, 0, 0)]])).unwrap_err(),
        &["\"leap\" runs from frame 0 to 1"],
    );
}
