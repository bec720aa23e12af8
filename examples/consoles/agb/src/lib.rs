//! What these ROMs share.

#![no_std]

use agb::display::{Graphics, GraphicsFrame, Rgb15};
use scene::BACKGROUND;
use stopwatch::{Beam, wait_for_blank};
use tiny_atlas::Color;

/// Gives the screen the scenes' colour.
pub fn set_backdrop(graphics: &mut Graphics<'_>) {
    graphics.set_background_palette_colour(0, 0, Rgb15(Color::from(BACKGROUND).to_rgb555()));
}

/// Commits a frame at the next vertical blank, and gives the cycles that this took without the wait.
///
/// By itself, agb would show a late frame at once, from part of the way down the screen.
pub fn commit(frame: GraphicsFrame<'_>, beam: &mut Beam) -> u32 {
    if beam.has_passed_blank() {
        wait_for_blank();
    }
    frame.commit();
    beam.mark()
}

/// The cycles that agb takes to commit a frame that has nothing in it.
pub fn empty_commit(graphics: &mut Graphics<'_>, beam: &mut Beam) -> u32 {
    // The first two may be late.
    (0..3).map(|_| commit(graphics.frame(), beam)).last().unwrap_or(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    stopwatch::stop()
}
