//! LDtk projects.

use serde_json::{Value, json};
use tiny_atlas::Rect;
use tiny_atlas::level::Side;
use tiny_atlas_tests::{Folder, assert_mentions, assert_shows, picture};

use super::{TILES, pack, read};

/// A level of 3×1 cells with one layer, which has `more` than the usual keys.
fn level(name: &str, more: Value) -> Value {
    let mut layer = json!({ "__identifier": "Ground", "__type": "Tiles", "__cWid": 3, "__cHei": 1, "__gridSize": 2, "__tilesetDefUid": 1, "layerDefUid": 2 });
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "identifier": name, "iid": name, "pxWid": 6, "pxHei": 2, "worldX": -1, "worldY": -1, "layerInstances": [layer] })
}

fn project(more: Value) -> String {
    let tileset = json!({ "uid": 1, "relPath": "tiles.png", "tileGridSize": 2 });
    let layer = json!({ "uid": 2, "intGridValues": [{ "value": 4, "identifier": "wall" }] });
    let mut project =
        json!({ "jsonVersion": "1.5.3", "defs": { "tilesets": [tileset], "layers": [layer] } });
    project.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    project.to_string()
}

fn with_project(more: Value) -> Folder {
    let folder = Folder::default();
    folder.png("maps/tiles.png", &picture(&TILES)).write("maps/game.ldtk", project(more));
    folder
}

/// Tiles, each from its x and its id.
fn tiles(placed: impl IntoIterator<Item = [i32; 2]>) -> Value {
    placed
        .into_iter()
        .map(|[x, id]| json!({ "px": [x, 0], "src": [2 * id, 0], "f": 0, "t": id }))
        .collect()
}

#[test]
fn tiles_that_overlap_keep_the_editors_order() {
    let levels = read(&with_project(
        json!({ "levels": [level("A", json!({ "gridTiles": tiles([[2, 1], [1, 0], [4, 1], [4, 2]]) }))] }),
    ));
    assert_shows(&levels.picture(levels.view()), &[".rgrbb", ".byrbr"]);
    assert_eq!(levels.view().tile(0, 2, 0).unwrap().0.value(), 2, "the highest");

    // Each is over the one to its right, in a chain too long for passes.
    let chain = tiles((0..80).rev().map(|x| [x, x % 2]));
    let levels =
        read(&with_project(json!({ "levels": [level("A", json!({ "gridTiles": chain }))] })));
    assert_shows(&levels.picture(levels.view()), &["rgrgrg", "byryry"]);
}

/// A level of one layer, which has `more` keys and that `definition`.
fn with_layer(mut definition: Value, more: Value) -> tiny_atlas_tests::Levels {
    definition["uid"] = json!(2);
    let tileset = json!({ "uid": 1, "relPath": "tiles.png", "tileGridSize": 2 });
    let defs = json!({ "tilesets": [tileset], "layers": [definition] });
    read(&with_project(json!({ "defs": defs, "levels": [level("A", more)] })))
}

#[test]
fn a_tile_that_is_larger_than_its_cell_lies_by_its_pivot_and_flips_about_the_cell() {
    let shown = |pivot: u8, list: &str, flips: u8| {
        let tile = json!([{ "px": [2, 0], "src": [0, 0], "f": flips, "t": 0 }]);
        let layer = json!({ "__gridSize": 1, "__cWid": 6, "__cHei": 2, list: tile });
        let levels = with_layer(json!({ "tilePivotX": pivot, "tilePivotY": pivot }), layer);
        levels.picture(levels.view())
    };
    assert_shows(&shown(0, "gridTiles", 0), &["..rg..", "..by.."]);
    assert_shows(&shown(0, "gridTiles", 1), &[".gr...", ".yb..."]);
    assert_shows(&shown(1, "gridTiles", 0), &[".by...", "......"]);
    assert_shows(&shown(1, "autoLayerTiles", 0), &["......", "...rg."]);
}

#[test]
fn parallax_scaling_sizes_a_layer_about_the_middle_of_the_screen() {
    // A layer that goes twice as fast is twice as large. Its pixel `p` is at 2p − c in the level, where `c` is
    // the camera's middle, and so at 2(p − c) from the middle of the screen.
    let definition =
        json!({ "parallaxFactorX": -1, "parallaxFactorY": -1, "parallaxScaling": true });
    let levels =
        with_layer(definition, json!({ "gridTiles": tiles([[2, 0]]), "__pxTotalOffsetX": 1 }));
    let screen = |camera| levels.screen(levels.view(), camera, [4, 4]);
    assert_shows(&screen([2, -1]), &["rrgg", "rrgg", "bbyy", "bbyy"]);
    assert_shows(&screen([1, 0]), &["..bb", "..bb", "....", "...."]);

    // At three quarters of their size, two red tiles are three pixels wide, with no seam.
    let definition = json!({ "parallaxFactorX": 0.25, "parallaxScaling": true });
    let levels = with_layer(definition, json!({ "gridTiles": tiles([[0, 1], [2, 1]]) }));
    assert_shows(&levels.screen(levels.view(), [-2, 0], [4, 1]), &["..rr"]);
    assert_shows(&levels.screen(levels.view(), [2, 0], [4, 1]), &["rr.."]);
}

#[test]
fn an_int_grid_has_values_under_a_rectangle() {
    let grid = json!({ "__type": "IntGrid", "intGridCsv": [4, 0, 7], "__pxTotalOffsetX": 10 });
    let levels = read(&with_project(json!({ "levels": [level("A", grid)] })));
    let under = |x, width| {
        Vec::from_iter(
            levels
                .view()
                .tiles_in(0, Rect::new(x, 1, width, 1))
                .map(|it| (it.rect.x, it.tile.0.value(), it.tile.0.class::<u32>())),
        )
    };
    assert_eq!(under(11, 4), [(10, 4, Some(0)), (14, 7, None)]);
    assert_eq!(under(12, 2), []);
    assert_eq!(levels.sheet.levels()[0].tiles[0].class, "wall");
}

#[test]
fn worlds_lay_their_levels_out_and_tell_namesakes_apart() {
    let mut first = level("A", json!({}));
    first["__neighbours"] = json!([{ "levelIid": "B", "dir": "e" }]);
    let worlds = json!([
        { "identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [first, level("B", json!({}))] },
        { "identifier": "Night", "worldLayout": "Free", "levels": [level("A", json!({}))] },
    ]);
    let folder = with_project(json!({ "worlds": worlds }));
    folder.write("maps/game/backups/game.ldtk", "an old backup");
    let levels = read(&folder);
    let places = Vec::from_iter((0..3).map(|at| {
        (
            &*levels.sheet.levels()[at].name,
            levels.level(at).data().world(),
            levels.level(at).data().position(),
        )
    }));
    assert_eq!(
        places,
        [("Day/A", "Day", [0, 0]), ("Day/B", "Day", [6, 0]), ("Night/A", "Night", [-1, -1])]
    );
    let neighbor = levels.level(0).data().neighbors().next().unwrap();
    assert_eq!((neighbor.level, neighbor.side), (levels.level(1), Side::East));
}

#[test]
fn two_projects_with_a_level_of_one_name_are_named_after_their_files() {
    let levels = json!({ "levels": [level("Level_0", json!({}))] });
    let folder = with_project(levels.clone());
    let packed = pack(folder.write("maps/bonus.ldtk", project(levels))).unwrap();
    assert_eq!(
        Vec::from_iter(packed.sheet().levels().iter().map(|it| &*it.name)),
        ["bonus/Level_0", "game/Level_0"]
    );
}

#[test]
fn the_limit_on_cells_is_for_all_levels_together() {
    let far = json!({ "gridTiles": [{ "px": [0, 0], "src": [0, 0] }, { "px": [6000, 6000], "src": [0, 0] }] });
    let folder = with_project(json!({ "levels": [level("A", far.clone()), level("B", far)] }));
    assert_mentions(pack(&folder).unwrap_err(), &["\"B\"", "3001×3001 cells", "over the limit"]);
}

#[test]
fn a_backdrop_is_the_part_that_shows_and_where() {
    let mut level = level("A", json!({}));
    level["bgRelPath"] = json!("tiles.png");
    level["__bgPos"] = json!({ "topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [2, 0, 2, 1] });
    let levels = read(&with_project(json!({ "levels": [level] })));
    let backdrop = levels.level(0).data().backdrop().unwrap();
    assert_eq!(backdrop.rect, Rect::new(1, 0, 4, 2));
    assert_shows(
        &levels.sheet.frame_images().unwrap().nth(backdrop.frame.index()).unwrap(),
        &["rr"],
    );
}

#[test]
fn each_fault_names_its_place() {
    let one = |more| json!({ "levels": [level("A", more)] });
    for (more, parts) in [
        (json!({ "jsonVersion": "0.8.1" }), &["0.8.1", "0.9 and later"][..]),
        (
            json!({ "levels": [{ "identifier": "A", "externalRelPath": "game/A.ldtkl" }] }),
            &["\"game/A.ldtkl\" is missing"],
        ),
        (
            one(json!({ "__type": "IntGrid", "intGridCsv": [1] })),
            &["\"A\"", "\"Ground\"", "3×1 values"],
        ),
        (
            one(json!({ "__tilesetDefUid": 9, "gridTiles": tiles([[0, 0]]) })),
            &["\"Ground\"", "tileset is not in the project"],
        ),
        (one(json!({ "__cWid": 100_000, "__cHei": 100_000 })), &["\"Ground\"", "over the limit"]),
    ] {
        assert_mentions(pack(&with_project(more)).unwrap_err(), &[&["game.ldtk"], parts].concat());
    }
}
