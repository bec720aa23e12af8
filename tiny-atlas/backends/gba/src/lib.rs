//! Shows tiny-atlas's sprites as the Game Boy Advance's hardware objects, and its levels as backgrounds.
//!
//! `pixels = gba` makes tiles and palettes at compile time. Draw any number of batches into
//! [`Objects`], then [`commit`](Objects::commit) them in the vertical blank. Tiles and palettes go
//! to video memory when a frame first needs them, and stay until their room is wanted. [`Effects`]
//! turns, scales and recolours them. [`Backgrounds`] shows a level, and an [`Overlay`] of text and panels.
//!
//! A game on agb needs `tiny-atlas-agb` instead, since agb takes all of video memory for its own.
//!
//! ```no_run
//! use tiny_atlas::{Batch, IntSprite};
//! use tiny_atlas_gba::{Hardware, Objects, Ranges};
//!
//! tiny_atlas::include_atlas!("../../assets/hero.png", pixels = gba);
//!
//! # fn wait_for_vblank() {}
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! // The rest of each range is left to other code.
//! let ranges = Ranges::ALL.objects(64..128).tiles(512..1024).palettes(8..16).matrices(16..32);
//! let mut objects = Objects::new(ranges);
//! // SAFETY: this runs on a Game Boy Advance, and nothing else writes to those ranges.
//! let mut hardware = unsafe { Hardware::new() };
//! let mut batch = Batch::new([IntSprite::EMPTY; 64]);
//! batch.push(IntSprite::new(hero::Anim::Run.frame(0)).at(120, 80))?;
//! loop {
//!     batch.draw(&mut objects, &hero::PIXELS)?;
//!     wait_for_vblank();
//!     objects.commit(&mut hardware);
//! }
//! # }
//! ```
//!
//! The display must have objects on, with one-dimensional tile mapping: bits 12 and 6 of `DISPCNT`.

#![no_std]

mod backgrounds;
mod blocks;
mod effects;
mod error;
mod lines;
mod memory;
mod objects;
mod palettes;
mod piece;
mod place;
mod ranges;
mod tiles;
mod turn;

pub use backgrounds::Backgrounds;
pub use backgrounds::overlay::Overlay;
pub use backgrounds::scene::sprite_priority;
pub use effects::Effects;
pub use error::Error;
pub use memory::{BackgroundMemory, Hardware, VideoMemory};
pub use objects::Objects;
pub use ranges::Ranges;

/// What `tiny-atlas-agb` shares with this crate. It is not part of the stable API.
#[doc(hidden)]
pub mod __private {
    pub use crate::backgrounds::plane::{Entry, Line, Plane};
    pub use crate::backgrounds::scene::{Scene, Source, Tile};
    pub use crate::backgrounds::scroller::{Layers, Scroller};
    pub use crate::effects::Recolor;
    pub use crate::lines::Lines;
    pub use crate::piece::{Piece, Stage, TileImage, Turn};
    pub use crate::place::{place_floats, place_ints};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
