//! The knight and the slime in three colours, each way round and zoomed.

use tiny_atlas::{Batch, FrameId, IntSprite, Rect};

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/retro.png", pixels = [wasm4, rgba8]);

/// All the frames, some of them over the edges of 160×160; and then a clipped one at three times the size.
pub fn batches() -> [Batch<[IntSprite<art::Sheet>; 36]>; 2] {
    let [mut all, mut large] = [(); 2].map(|()| Batch::new([IntSprite::EMPTY; 36]));
    let frames = (0..).map_while(FrameId::from_index).cycle();
    for (frame, index) in frames.zip(0..36) {
        let sprite = IntSprite::new(frame).at(index % 6 * 31 + 2, index / 6 * 30 + 9);
        let _ = all.push(sprite.flip_x(index & 1 != 0).flip_y(index % 7 > 3));
    }
    let _ = large.push(IntSprite::new(art::Anim::Run.frame(1)).at(26, 34).flip_x(true));
    large.set_zoom(3);
    large.set_clip(Rect::new(0, 50, 100, 46));
    [all, large]
}
