//! A floor of 300 tiles with 32 sprites on it, for counting cycles. Its art is a small game's,
//! kept as it was so that the counts stay comparable.

use tiny_atlas::{Anchor, Batch, IntSprite};

tiny_atlas::include_atlas!(
    pub mod art,
    "$OUT_DIR/dungeon.png",
    pixels = [rgba8, rgb565, rgb565_be, runs, banked4, mono_masked]
);

/// The tiles and then the sprites.
pub type Dungeon = Batch<[IntSprite<art::Sheet>; 332]>;

/// All of 320×240 at a `tick`, on each of which the sprites move.
pub fn new(tick: i16) -> Dungeon {
    let mut batch = Batch::new([IntSprite::EMPTY; 332]);
    for index in 0..300 {
        let tile = IntSprite::new(art::Anim::Floor.frame(index as usize * 7 % 11));
        let _ = batch.push(tile.anchor(Anchor::TopLeft).at(index % 20 * 16, index / 20 * 16));
    }
    for index in 0..32 {
        let anim = [art::Anim::Run, art::Anim::Slime, art::Anim::Attack, art::Anim::Idle]
            [index as usize % 4];
        let sprite = IntSprite::new(anim.frame(index as usize / 4)).flip_x(index % 3 == 0);
        // Only four of them walk.
        let walked = if index % 8 == 0 { tick } else { 0 };
        let _ = batch.push(sprite.at(index * 67 % 310 + 3 + walked, index * 7 + 18));
    }
    batch
}

/// Every frame of the knight, each way round, alone on a screen of 128×64.
pub fn knights() -> impl Iterator<Item = Batch<[IntSprite<art::Sheet>; 1]>> {
    let frames = [art::Anim::Idle, art::Anim::Run, art::Anim::Attack]
        .into_iter()
        .flat_map(|anim| (0..anim.len()).map(move |at| anim.frame(at)));
    frames
        .flat_map(|frame| [false, true].map(|it| IntSprite::new(frame).at(61, 43).flip_x(it)))
        .map(|sprite| {
            let mut batch = Batch::new([sprite]);
            let _ = batch.push(sprite);
            batch
        })
}
