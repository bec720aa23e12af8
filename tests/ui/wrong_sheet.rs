use tiny_atlas::{Batch, Canvas, Sprite, include_atlas};

include_atlas!(concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"));
include_atlas!(concat!(env!("TESTS"), "/data/descriptors/page.png"), grid = (8, 8), pixels = rgba8);

fn main() {
    let mut batch = Batch::new([Sprite::EMPTY; 1]);
    batch.push(Sprite::new(hero::Frame::Hero0)).unwrap();
    batch.draw(&mut Canvas::rgba8(&mut [0; 4], 1, 1).unwrap(), &page::PIXELS).unwrap();
}
