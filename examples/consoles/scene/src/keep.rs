//! A level of two layers with 32 sprites on it, for counting cycles.

use core::time::Duration;

use art::levels::Level;
use tiny_atlas::{Batch, Full, IntSprite, LevelView};

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/keep.png", pixels = [rgba8, rgb565_be]);

/// Room for a screen of it.
pub type Keep = Batch<[IntSprite<art::Sheet>; 512]>;

/// Fills `batch` with 320×240 of the level from a corner that is on no cell's edge, and then the sprites.
///
/// # Errors
/// If the batch is full.
pub fn fill(batch: &mut Keep) -> Result<(), Full> {
    let [left, top] = [203, 117];
    batch.clear();
    batch.set_offset(-left, -top);
    batch.push_level(LevelView::new(Level::Keep).time(Duration::from_millis(200)), 320, 240)?;
    for index in 0..32 {
        let anim = [art::Anim::Run, art::Anim::Slime, art::Anim::Attack, art::Anim::Idle]
            [index as usize % 4];
        let sprite = IntSprite::new(anim.frame(index as usize / 4)).flip_x(index % 3 == 0);
        batch.push(sprite.at(left + index * 67 % 310 + 3, top + index * 7 + 18))?;
    }
    Ok(())
}
