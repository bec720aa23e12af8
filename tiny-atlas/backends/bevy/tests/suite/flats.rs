//! Art for the tests: tiles of one colour each, and a level of them. The build script uses this too.

use std::fs;
use std::path::Path;

use tiny_atlas_build::{Builder, Image};

pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Packs the sheet `name`. Its level is `side` cells of the colour `floor` each way, with a post and a coin on it.
pub(crate) fn pack(out: &Path, name: &str, floor: [u8; 4], side: usize, coin_x: u32) {
    let [art, levels] = ["art", "levels"].map(|it| out.join(name).join(it));
    [&art, &levels].into_iter().for_each(|it| fs::create_dir_all(it).unwrap());
    for (file, color) in [
        ("above.png", BLUE),
        ("floor.png", floor),
        ("slab.png", floor),
        ("under.png", [0, 255, 0, 255]),
    ] {
        let mut image = Image::new([8, 8]);
        image.pixels_mut().fill(color);
        fs::write(art.join(file), image.to_png()).unwrap();
    }
    let cells = vec!["1"; side * side].join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="../art/floor.png" width="8" height="8"/>
 </tileset>
 <layer id="1" name="Floor" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="Things">
  <object id="1" type="Post" x="4" y="4"><point/></object>
  <object id="2" type="Coin" x="{coin_x}" y="12"><point/></object>
 </objectgroup>
</map>"#
    );
    fs::write(levels.join("yard.tmx"), map).unwrap();
    let packed = Builder::new(name).input(art).levels(levels).pack(out.join(format!("{name}.png")));
    packed.unwrap().write().unwrap();
}
