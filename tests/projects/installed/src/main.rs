//! A user's first crate, which `.ci/packages` builds outside the checkout.

use tiny_atlas::{Batch, Canvas, Player, Sprite, include_atlas};

include_atlas!("sheet.png", pixels = rgba8);
include_atlas!("$OUT_DIR/art.png", pixels = rgba8);

macro_rules! picture {
    ($sheet:ident) => {{
        let mut batch = Batch::new([Sprite::EMPTY]);
        let mut pixels = vec![0; 32 * 32];
        batch.push(Sprite::new(Player::new($sheet::Anim::Slime).frame()).at(16.0, 16.0))?;
        batch.draw(&mut Canvas::xrgb(&mut pixels, 32, 32)?, &$sheet::PIXELS)?;
        pixels
    }};
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let from_command = picture!(sheet);
    let from_build_script = picture!(art);
    assert!(from_command == from_build_script && from_command.iter().any(|&pixel| pixel != 0));
    println!("both drew the slime");
    Ok(())
}
