//! A level of three layers, one with parallax. The camera first only scrolls, which is what is timed.

use core::time::Duration;

use art::levels::{Layer, Level};
use tiny_atlas::level::Edit;
use tiny_atlas::{Batch, Color, IntSprite, LevelView};

use crate::crowd;

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/valley.png", pixels = [gba, rgba8]);

/// How many frames there are in which the camera only scrolls.
pub const SCROLLING: u32 = 600;
/// How many there are in all.
pub const TICKS: u32 = 800;
/// The frames that load a whole screen.
pub const CUTS: [u32; 2] = [0, JUMP];
const JUMP: u32 = 680;
/// What it fades toward.
pub const DUSK: Color = Color::hex(0x201040);

/// Three coins are taken, and a column of water is put in the sky.
const EDITS: [Edit<Level>; 5] = [
    Edit::hide(Layer::Ground, 82, 11),
    Edit::hide(Layer::Ground, 84, 13),
    Edit::copy(Layer::Ground, 90, 4, [32, 17]),
    Edit::copy(Layer::Ground, 110, 5, [32, 18]),
    Edit::hide(Layer::Ground, 86, 13),
];

/// A pixel to the right on each frame, rising and falling; then faster, and after a jump back to the left.
pub fn camera(tick: u32) -> [i32; 2] {
    let since = |start: u32| (tick - start) as i32;
    let y = (tick as i32 / 8 % 32 - 16).abs();
    match tick {
        ..SCROLLING => [since(0), y],
        SCROLLING..JUMP => [600 + 3 * since(SCROLLING), y],
        _ => [1104 - 5 * since(JUMP), y],
    }
}

/// After the scrolling its tiles play, it is edited, and for a while it has no reeds.
#[inline(always)]
pub fn view(tick: u32) -> LevelView<'static, Level> {
    let since = tick.saturating_sub(SCROLLING);
    let edits = match since {
        ..60 => &EDITS[..(since as usize / 4).min(5)],
        _ => &EDITS[2..],
    };
    let view =
        LevelView::new(Level::Valley).time(Duration::from_millis((since * 17).into())).edits(edits);
    if (700..710).contains(&tick) { view.without(Layer::Reeds) } else { view }
}

/// How far it has faded.
pub fn fade(tick: u32) -> u8 {
    (tick.saturating_sub(TICKS - 20) * 10) as u8
}

/// Knights between the ground and the reeds, once the scrolling is over.
pub fn knights(tick: u32) -> Batch<[IntSprite<crowd::art::Sheet>; 3]> {
    let mut batch = Batch::new([IntSprite::EMPTY; 3]);
    for x in [40, 120, 200].into_iter().filter(|_| (SCROLLING..TICKS - 20).contains(&tick)) {
        let _ = batch
            .push(IntSprite::new(crowd::art::Anim::Run.frame(tick as usize / 6 % 4)).at(x, 136));
    }
    batch
}
