//! What levels and overlays both ask of agb's backgrounds.

use agb::display::tiled::{
    RegularBackground, RegularBackgroundSize, TileFormat, TileSet, TileSetting,
};
use agb::display::{GraphicsFrame, Priority, Rgb15};
use tiny_atlas_gba::__private::Tile;

/// By the hardware's numbers.
pub(crate) const PRIORITIES: [Priority; 4] =
    [Priority::P0, Priority::P1, Priority::P2, Priority::P3];

pub(crate) fn background() -> RegularBackground {
    RegularBackground::new(
        Priority::P0,
        RegularBackgroundSize::Background32x32,
        TileFormat::FourBpp,
    )
}

pub(crate) fn clear_entry(background: &mut RegularBackground, place: usize) {
    background.set_tile(position(place), &tile_set(&[]), TileSetting::BLANK);
}

/// The column and the row of a `place` in a map.
#[inline(always)]
pub(crate) const fn position(place: usize) -> (i32, i32) {
    ((place % 32) as i32, (place / 32) as i32)
}

#[inline(always)]
pub(crate) fn tile_set(tiles: &'static [Tile]) -> TileSet {
    #[allow(unsafe_code)]
    // SAFETY: agb asks that the bytes lie on a word's boundary, and these are words.
    unsafe {
        TileSet::new(bytemuck::cast_slice(tiles), TileFormat::FourBpp)
    }
}

/// Sets some of the 256 colours at the commit.
pub(crate) fn set_colors(frame: &mut GraphicsFrame<'_>, first: usize, colors: &[u16]) {
    for (index, &color) in (first..256).zip(colors) {
        frame.set_background_palette_colour(index / 16, index % 16, Rgb15(color));
    }
}

/// agb commits a late frame at once, which tears. So after so many `changed` entries, this waits for a vertical blank.
#[inline(always)]
pub(crate) fn wait_if_late(changed: usize) {
    /// Setting about so many takes a frame.
    const LATE_FROM: usize = 256;
    if changed >= LATE_FROM {
        agb::display::busy_wait_for_vblank();
    }
}
