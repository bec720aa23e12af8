//! Draws tiny-atlas's sprites and levels into agb's frame, through agb's own allocators.
//!
//! Give `include_atlas!` the option `pixels = gba`. Draw any number of batches into [`Objects`], then
//! [`show`](Objects::show) them in a frame, beside any objects of agb's own. [`Backgrounds`] shows a level, and
//! an [`Overlay`] of text and panels. The repository's `examples/consoles/agb` has whole ROMs.

#![no_std]

extern crate alloc;

mod backgrounds;
mod map;
mod memory;
mod objects;
mod overlay;
mod palettes;
mod room;

use agb::display::Priority;
pub use backgrounds::Backgrounds;
pub use objects::Objects;
use tiny_atlas::Texture;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::pixels::GbaTiles;
pub use tiny_atlas_gba::{Effects, Error, Overlay};

/// The priority for sprites that go just over a `layer` of a `level`, and under those above it.
///
/// In a level that lacks the layer, that is in front of all.
///
/// # Errors
/// If it has layers above it, and `sprites` of `[gba]` does not name it.
pub fn sprite_priority<L: LevelKey, const PAGES: usize>(
    level: L,
    layer: L::Layer,
    pixels: &Texture<L::Sheet, GbaTiles, [GbaTiles; PAGES]>,
) -> Result<Priority, Error> {
    tiny_atlas_gba::sprite_priority(level, layer, pixels)
        .map(|it| map::PRIORITIES[usize::from(it) % 4])
}
