//! Levels, from an editor's file to the screen.

mod corpus;
mod drawing;
mod files;
mod gba;
mod ldtk;
mod objects;
mod typed;

use tiny_atlas_build::{Builder, Error, Packed};
use tiny_atlas_tests::{Folder, Levels, picture};

/// Three tiles of 2×2: one with four colours, a red one, and a blue one with a hole.
const TILES: [&str; 2] = ["rgrrbb", "byrrb."];
const TILESET: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

/// A map of so many cells of 2×2, with some `attributes` and `contents`.
fn map([columns, rows]: [u32; 2], attributes: &str, contents: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="2" tileheight="2" {attributes}>{contents}</map>"#
    )
}

/// A layer whose rows are between spaces.
fn layer(name: &str, attributes: &str, cells: &str) -> String {
    let rows = Vec::from_iter(cells.split(' '));
    let [width, height] = [rows[0].split(',').count(), rows.len()];
    let data = rows.join(",\n");
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}" {attributes}><data encoding="csv">{data}</data></layer>"#
    )
}

/// A folder with the tiles and this map in `maps`.
fn with_map(text: &str) -> Folder {
    let folder = Folder::default();
    folder.png("maps/tiles.png", &picture(&TILES)).write("maps/cave.tmx", text);
    folder
}

fn pack(folder: &Folder) -> Result<Packed, Error> {
    Builder::new("").levels(folder.path("maps")).quick(true).pack(folder.path("sheet.png"))
}

fn read(folder: &Folder) -> Levels {
    Levels::written(&pack(folder).unwrap())
}

/// The levels of a map of `size` with the usual tileset.
fn tiled(size: [u32; 2], layers: &str) -> Levels {
    read(&with_map(&map(size, "", &format!("{TILESET}{layers}"))))
}
