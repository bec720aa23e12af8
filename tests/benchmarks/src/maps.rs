//! Tiled maps of any size.

use std::fs;
use std::path::Path;

const TILESET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/game/levels/tiles.tsx");

/// Writes a square map with a full layer, two sparse ones, and so many `objects`, of which half are tiles.
pub fn write(path: &Path, side: usize, objects: usize) {
    let scatter = |at: usize| at.wrapping_mul(0x9e37_79b9) >> 7 & 0xff_ffff;
    let layer = |name: &str, tile: &dyn Fn(usize) -> usize| {
        let cells =
            Vec::from_iter((0..side * side).map(|at| tile(scatter(at)).to_string())).join(",");
        format!(
            "<layer name='{name}' width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer>"
        )
    };
    let object = |id: usize| {
        let [x, y] = [id, id * id].map(|it| scatter(it) % (16 * side));
        let shape = if id.is_multiple_of(2) { "gid='14'" } else { "width='16' height='16'" };
        let properties = format!(
            "<property name='health' type='int' value='{id}'/><property name='says' value='line {id}'/>"
        );
        format!(
            "<object id='{id}' type='kind{}' x='{x}' y='{y}' {shape}><properties>{properties}</properties></object>",
            id % 10
        )
    };
    let text = format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' source='{TILESET}'/>{}{}{}<objectgroup name='things'>{}</objectgroup></map>",
        layer("ground", &|random| 1 + random % 6),
        layer("walls", &|random| if random % 5 == 0 { 7 + random % 4 } else { 0 }),
        layer("fittings", &|random| if random % 7 < 2 { [12, 14][random / 7 % 2] } else { 0 }),
        String::from_iter((1..=objects).map(object)),
    );
    // Writing an unchanged input would have cargo run a build script again.
    if !fs::read_to_string(path).is_ok_and(|old| old == text) {
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text)).unwrap();
    }
}
