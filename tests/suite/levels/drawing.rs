//! What a view of a level draws.

use std::time::Duration;

use proptest::prelude::*;
use tiny_atlas::level::{Edit, ObjectId};
use tiny_atlas::{Batch, IntSprite, Rect, Sprite, Transform};
use tiny_atlas_build::Image;
use tiny_atlas_tests::aseprite::{cel, file, layer as aseprite_layer};
use tiny_atlas_tests::{Levels, assert_shows, noise, picture, render};

use super::{TILESET, layer, map, read, tiled, with_map};

fn shows(levels: &Levels, rows: &[&str]) {
    assert_shows(&levels.picture(levels.view()), rows);
}

#[test]
fn a_tile_has_eight_orientations() {
    // The bits from the top are: across, down, and the diagonal, which comes first.
    let cells = Vec::from_iter((0..8_u32).map(|bits| (bits << 29 | 1).to_string())).join(",");
    shows(&tiled([8, 1], &layer("a", "", &cells)), &["rgrbbygygrbrybyg", "bygyrgrbybyggrbr"]);
}

#[test]
fn groups_add_up_their_offsets_tints_and_visibility() {
    let inner =
        layer("a", r#"offsetx="0.5" opacity="0.5""#, "2,0") + &layer("b", r#"visible="0""#, "1,1");
    let levels =
        tiled([2, 1], &format!(r##"<group offsetx="1" tintcolor="#80ffff">{inner}</group>"##));
    let drawn = levels.picture(levels.view());
    // An offset of 1.5 rounds up. Half of a red of 128 is 64.
    assert_eq!(drawn.pixels()[..4], [[0; 4], [0; 4], [64, 0, 0, 128], [64, 0, 0, 128]]);
    assert!(levels.view().tile(levels.layer("b"), 1, 0).is_some(), "a hidden layer has its tiles");
}

#[test]
fn a_margin_a_spacing_a_colour_key_and_an_image_that_grew() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" margin="1" spacing="2" tilecount="1" columns="1"><image source="grown.png" trans="ff0000" width="3" height="3"/></tileset>"#;
    let folder = with_map(&map([2, 1], "", &(tileset.to_owned() + &layer("a", "", "2,1"))));
    folder.png("maps/grown.png", &picture(&["wwwwwww", "wgrwwbb", "wggwwby"]));
    shows(&read(&folder), &["bbg.", "bygg"]);
}

#[test]
fn a_tall_tile_stands_in_its_cell_and_overlaps_in_the_maps_order() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="3" tileheight="3"><tile id="4"><image source="r.png"/></tile><tile id="7"><image source="b.png"/></tile></tileset>"#;
    for (order, middle) in [("right-down", "rrbb"), ("left-up", "rrrb")] {
        let folder = with_map(&map(
            [2, 2],
            &format!("renderorder={order:?}"),
            &(tileset.to_owned() + &layer("a", "", "0,0 5,8")),
        ));
        folder.png("maps/r.png", &picture(&["rrr"; 3])).png("maps/b.png", &picture(&["bbb"; 3]));
        let levels = read(&folder);
        shows(&levels, &["....", middle, middle, middle]);
        // Its cell is out of view, but it is not.
        assert_shows(&levels.screen(levels.view(), [0, 0], [2, 2]), &["..", "rr"]);
    }
}

#[test]
fn a_tileset_can_fit_its_tiles_to_the_grid_and_align_its_objects() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilerendersize="grid" objectalignment="topright"><image source="big.png"/></tileset>"#;
    let object =
        r#"<objectgroup><object id="1" gid="1" x="6" y="0" width="2" height="2"/></objectgroup>"#;
    let folder =
        with_map(&map([3, 1], "", &format!("{tileset}{}{object}", layer("a", "", "1,0,0"))));
    folder.png("maps/big.png", &picture(&["rrgg", "rrgg", "bbyy", "bbyy"]));
    shows(&read(&folder), &["rg..rg", "by..by"]);
}

#[test]
fn tile_objects_stretch_turn_and_are_drawn_by_y() {
    let objects = r#"<objectgroup>
        <object id="1" gid="1" x="0" y="3" width="4" height="2"/>
        <object id="2" gid="2" x="0" y="2"/>
        <object id="3" gid="1" x="4" y="0" rotation="90"/>
        <object id="4" gid="2" x="4" y="4" visible="0"/></objectgroup>"#;
    shows(&tiled([3, 2], objects), &["rr..br", "rrggyg", "bbyy..", "......"]);
}

#[test]
fn an_animated_tile_follows_the_clock() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
        <tile id="1"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="0"/><frame tileid="2" duration="9"/></animation></tile></tileset>"#;
    let levels = read(&with_map(&map(
        [2, 1],
        "",
        &(TILESET.replace("</tileset>", frames) + &layer("a", "", "1,2")),
    )));
    for (milliseconds, top) in
        [(0, "rrrg"), (99, "rrrg"), (100, "bbrr"), (150, "rrrr"), (3_000_100, "bbrr")]
    {
        assert_shows(
            &levels.screen(levels.view().time(Duration::from_millis(milliseconds)), [0, 0], [4, 1]),
            &[top],
        );
    }
}

#[test]
fn an_image_layer_repeats() {
    let image = r#"<imagelayer name="sky" offsetx="1" offsety="1" repeatx="1"><image source="sky.png"/></imagelayer>"#;
    let folder = with_map(&map([2, 1], "", image));
    let levels = read(folder.png("maps/sky.png", &picture(&["rgb"])));
    shows(&levels, &["....", "brgb"]);
    assert_shows(&levels.screen(levels.view(), [-301, 1], [4, 1]), &["gbrg"]);
}

#[test]
fn a_missing_png_is_taken_from_its_aseprite_file() {
    let folder = with_map(&map(
        [1, 1],
        "",
        &(TILESET.replace("tiles.png", "drawn.png") + &layer("a", "", "1")),
    ));
    let frame = vec![aseprite_layer(1, 0, 0, 255), cel(0, [0, 0], &picture(&["gy", ".b"]))];
    shows(&read(folder.write("maps/drawn.aseprite", file([2, 2], 1, &[frame]))), &["gy", ".b"]);
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles() {
    let chunks = r#"<layer name="a"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer>
        <layer name="empty" width="9" height="9"><data encoding="csv"/></layer><objectgroup><object id="1" x="-5" y="-2"/></objectgroup>"#;
    let levels = read(&with_map(&map([30, 30], r#"infinite="1""#, &format!("{TILESET}{chunks}"))));
    shows(&levels, &["rr..rg", "rr..by"]);
    assert_eq!(levels.level(0).data().objects().next().unwrap().rect, Rect::new(1, 0, 0, 0));
}

#[test]
fn parallax_counts_from_the_middle_of_the_screen() {
    let levels = tiled([20, 1], &layer("far", r#"parallaxx="0.5""#, "0,0,2"));
    // With the middle at 8, the layer has moved by 4, so its tile is at 8.
    assert_shows(&levels.screen(levels.view(), [4, 0], [8, 1]), &["....rr.."]);
    assert_shows(&levels.screen(levels.view(), [8, 0], [8, 1]), &["..rr...."]);
    assert_shows(&levels.screen(levels.view().at(-8, 0), [0, 0], [8, 1]), &["..rr...."]);
}

#[test]
fn a_slanted_ellipse_or_capsule_collides_as_its_outline() {
    for (shape, size) in [("ellipse", [63, 63]), ("capsule", [68, 68])] {
        let collider = format!(
            r#"<object id="1" x="0" y="0" width="88" height="20" rotation="45"><{shape}/></object>"#
        );
        let tile =
            format!(r#"<tile id="0"><objectgroup>{collider}</objectgroup></tile></tileset>"#);
        let contents = TILESET.replace("</tileset>", &tile) + &layer("a", "", "1");
        let levels = read(&with_map(&map([1, 1], "", &contents)));
        let collider = levels.view().tile(0, 0, 0).unwrap().0.shapes().get(0).unwrap();
        assert!(matches!(collider.shape, tiny_atlas::level::Shape::Polygon(_)));
        // An ellipse reaches √((44² + 10²) / 2) from its middle, and a capsule 34 / √2 + 10. The box would reach 38.
        assert!(
            collider.rect.width.abs_diff(size[0]) <= 1
                && collider.rect.height.abs_diff(size[1]) <= 1,
            "{collider:?}"
        );
    }
}

#[test]
fn a_view_chooses_layers() {
    let levels = tiled(
        [3, 1],
        &[layer("a", "", "2,0,0"), layer("b", "", "0,2,0"), layer("c", "", "0,0,2")].concat(),
    );
    let [view, middle] = [levels.view(); 2];
    let b = levels.layer("b");
    for (view, row) in [
        (view.below(b), "rr...."),
        (middle.only(b), "..rr.."),
        (view.above(b), "....rr"),
        (view.without(b), "rr..rr"),
        (view.without(b).without(0), "....rr"),
        (view.below(9), "rrrrrr"),
        (view.above(9), "......"),
    ] {
        assert_shows(&levels.picture(view), &[row, row]);
    }
}

#[test]
fn layers_of_one_name_are_told_apart_by_their_groups() {
    let group =
        |name: &str, cells| format!("<group name={name:?}>{}</group>", layer("tiles", "", cells));
    let levels = tiled([2, 1], &(group("back", "2,0") + &group("front", "0,2")));
    assert_shows(
        &levels.picture(levels.view().only(levels.layer("front/tiles"))),
        &["..rr", "..rr"],
    );
}

#[test]
fn edits_change_what_is_drawn_and_what_is_there() {
    let levels = tiled(
        [4, 1],
        &(layer("a", "", "1,2,0,0")
            + r#"<objectgroup><object id="5" gid="2" x="6" y="2"/></objectgroup>"#),
    );
    let object = levels.level(0).data().objects().next().unwrap();
    let edits = [
        Edit::copy(0, 0, 0, [1, 0]),
        Edit::hide(0, 0, 0),
        Edit::copy(0, 2, 0, [0, 0]),
        Edit::show(0, 1, 0, levels.loaded.frame(0)),
        Edit::hide_object(ObjectId { level: levels.level(0), number: 5 }),
        Edit::NONE,
    ];
    assert_eq!(object.id.number, 5);
    let view = levels.view().edits(&edits);
    assert_shows(&levels.picture(view), &["..rgrg..", "..byby.."]);
    let cells = Vec::from_iter(
        view.tiles_in(0, Rect::new(-9, -9, 99, 99))
            .map(|it| (it.column, it.rect, it.tile.0.value())),
    );
    assert_eq!(cells, [(2, Rect::new(4, 0, 2, 2), 0)]);
}

#[test]
fn characters_sort_among_a_layers_objects() {
    let levels = tiled(
        [1, 3],
        &(layer("a", "", "0 0 3")
            + r#"<objectgroup name="b"><object id="1" gid="2" x="0" y="2"/><object id="2" gid="2" x="0" y="6"/></objectgroup>"#),
    );
    let mut batch = Batch::new([IntSprite::EMPTY; 4]);
    batch.push_level(levels.view().below(1), 2, 6).unwrap();
    batch.push_level(levels.view().only(1), 2, 6).unwrap();
    batch.push(IntSprite::new(levels.loaded.frame(0)).at(0, 3)).unwrap();
    batch.sort_by_y_from(1);
    assert_eq!(Vec::from_iter(batch.iter().map(|it| it.y)), [4, 2, 3, 6]);
}

#[test]
fn a_batch_takes_all_of_a_view_or_none_and_allocates_nothing() {
    let levels = tiled([3, 1], &layer("a", "", "1,2,3"));
    let mut batch = Batch::new([IntSprite::EMPTY; 2]);
    let allocations = allocation_counter::measure(|| {
        assert!(batch.push_level(levels.view(), 6, 2).is_err() && batch.is_empty());
        batch.set_clip(Rect::new(1, 0, 2, 2));
        batch.push_level(levels.view(), 6, 2).unwrap();
    });
    assert_eq!((batch.len(), allocations.count_total), (2, 0));
}

#[test]
fn no_camera_panics() {
    let levels = tiled(
        [3, 1],
        &(layer("a", r#"parallaxx="-900""#, "1,2,3")
            + r#"<objectgroup><object gid="1"/></objectgroup>"#),
    );
    for far in [i32::MIN, i32::MAX] {
        for scale in [f32::NAN, f32::INFINITY, 1e-30, 0.0, -1e30] {
            let mut floats = Batch::new([Sprite::EMPTY; 9]);
            floats.set_transform(Transform::translation(far as f32, 0.0).scale(scale));
            floats.push_level(levels.view().at(far, far), u32::MAX, u32::MAX).unwrap();
        }
        let mut ints = Batch::new([IntSprite::EMPTY; 9]);
        ints.set_offset(far as i16, i16::MIN);
        ints.push_level(levels.view().at(far, far), u32::MAX, u32::MAX).unwrap();
        assert!(levels.view().tiles_in(0, Rect::new(far, far, u32::MAX, u32::MAX)).count() <= 3);
    }
}

/// A level of 700×700 px with tiles that reach out of their cells, and objects all over.
fn crowded() -> &'static (Levels, Image) {
    static CROWDED: std::sync::OnceLock<(Levels, Image)> = std::sync::OnceLock::new();
    CROWDED.get_or_init(|| {
        let mut random = fastrand::Rng::with_seed(1);
        let big = r#"<tileset firstgid="4" name="big" tilewidth="5" tileheight="7"><tileoffset x="-3" y="2"/><image source="big.png"/></tileset>"#;
        let mut row = || Vec::from_iter((0..350).map(|_| Some(random.u32(0..12)).filter(|&it| it < 6).unwrap_or(0).to_string())).join(",");
        let cells = Vec::from_iter((0..350).map(|_| row())).join(" ");
        let object = |id: usize| format!(r#"<object id="{id}" gid="{}" x="{}" y="{}" width="{}" height="30"/>"#, random.u32(4..6), random.i32(-20..700), random.i32(0..720), [5, 300][id % 40 / 39]);
        let objects = String::from_iter((1..900).map(object));
        let text = map([350, 350], "", &format!(r#"{TILESET}{big}{}<objectgroup offsety="3">{objects}</objectgroup>"#, layer("a", r#"offsetx="-1""#, &cells)));
        let levels = read(with_map(&text).png("maps/big.png", &noise([10, 7], 1)));
        let whole = levels.picture(levels.view());
        (levels, whole)
    })
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn a_screen_is_that_part_of_the_whole(left in 0..640_usize, top in 0..660_usize, width in 1..60_usize, height in 1..40_usize) {
        let (levels, whole) = crowded();
        let screen = levels.screen(levels.view(), [left as i16, top as i16], [width as u16, height as u16]);
        let part = (top..top + height).flat_map(|y| &whole.pixels()[y * 700 + left..][..width]);
        prop_assert!(screen.pixels().iter().eq(part));
    }

    #[test]
    fn tiles_meet_without_a_seam(x in -9.0..-1.0_f32, y in -9.0..-1.0_f32, zoom in 1.0..5.0_f32) {
        static FLOOR: std::sync::OnceLock<Levels> = std::sync::OnceLock::new();
        let row = ["2"; 40].join(",");
        let levels = FLOOR.get_or_init(|| tiled([40, 40], &layer("a", r#"parallaxx="0.9" offsetx="-8""#, &[&*row; 40].join(" "))));
        let mut batch = Batch::new(vec![Sprite::EMPTY; 1600]);
        batch.set_transform(Transform::translation(x, y).scale(zoom));
        batch.push_level(levels.view(), 40, 40).unwrap();
        let drawn = render([40, 40], |canvas| batch.draw(canvas, &levels.loaded.texture()).unwrap());
        prop_assert!(drawn.pixels().iter().all(|it| *it == [255, 0, 0, 255]));
    }
}
