//! Draws the knight on a one-bit display, and prints that.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor;
use tiny_atlas::{Batch, IntSprite};
use tiny_atlas_embedded_graphics::Screen;

tiny_atlas::include_atlas!("../../assets/hero.png", pixels = indexed4);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut batch = Batch::new([IntSprite::EMPTY; 16]);
    batch.push(IntSprite::new(hero::Anim::Attack.frame(1)).at(24, 14))?;

    let mut display = MockDisplay::<BinaryColor>::new();
    batch.draw(&mut Screen::new(&mut display), &hero::PIXELS)?;
    println!("{display:?}");
    Ok(())
}
