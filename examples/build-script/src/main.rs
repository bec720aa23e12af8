//! Prints an animation that `build.rs` packed. Add a PNG to `assets/slime` and run it again.

use tiny_atlas::{Anchor, Batch, Canvas, Sprite};

tiny_atlas::include_atlas!("$OUT_DIR/art.png", pixels = rgba8);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const FRAMES: usize = art::Anim::Slime.len();
    const WIDTH: usize = FRAMES * 20 + 4;

    let mut batch = Batch::new([Sprite::EMPTY; FRAMES]);
    for index in 0..FRAMES {
        batch.push(
            Sprite::new(art::Anim::Slime.frame(index))
                .at(index as f32 * 20.0, 0.0)
                .anchor(Anchor::TopLeft),
        )?;
    }
    let mut pixels = [0; WIDTH * 24];
    batch.draw(&mut Canvas::xrgb(&mut pixels, WIDTH as u32, 24)?, &art::PIXELS)?;

    let letter = |pixel: &u32| char::from(b" .:-=+*#%@@"[(pixel >> 8 & 255).div_ceil(26) as usize]);
    for row in pixels.chunks(WIDTH).step_by(2) {
        println!("{}", String::from_iter(row.iter().map(letter)));
    }
    Ok(())
}
