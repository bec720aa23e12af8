tiny_atlas::include_atlas!(mod hero, concat!(env!("TESTS"), "/../tiny-atlas/assets/hero.png"), pixels = [rgba8, gba]);

use tiny_atlas::{Batch, Canvas, Player, Sprite};

fn main() {
    let sprite = Sprite::new(hero::Frame::Hero0);
    Player::new(hero::Frame::Hero0);
    sprite.slice(hero::Event::Swing);
    sprite.covers(&hero::PIXELS_GBA, 0.0, 0.0);
    let _ = Batch::new([sprite]).draw(&mut Canvas::rgba8(&mut [], 0, 0).unwrap(), &hero::PIXELS_GBA);
    let _ = Batch::new([sprite]).draw(&mut [0_u8; 4], &hero::PIXELS);
    Batch::new([0_u8; 4]);
}
