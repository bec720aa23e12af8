tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/garden.png"));
tiny_atlas::include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"));

use tiny_atlas::{Batch, LevelView, Sprite};

fn main() {
    let mut batch = Batch::new([Sprite::<hero::Sheet>::EMPTY; 8]);
    let _ = batch.push_level(LevelView::new(garden::levels::Level::Garden), 320, 180);
}
