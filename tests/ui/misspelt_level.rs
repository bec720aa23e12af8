tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/garden.png"));

use garden::levels::{Layer, Level};

fn main() {
    let _ = Level::Gardn;
    let _ = Level::Garden.tile(Layer::Wals, 0, 0);
    let _ = Level::Garden.tile(Layer::Walls, 0, 0).is_some_and(|tile| tile.solld);
}
