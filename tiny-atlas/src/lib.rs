//! Sprite sheets with nothing left to parse or misspell at run time.
//!
//! `include_atlas!` turns a PNG that carries its own atlas into const tables and typed enums.
//! A [`Player`] or a [`Character`] says which frame shows, a [`Batch`] holds the [`Sprite`]s to draw, and a
//! [`Backend`] such as the CPU [`Canvas`] draws them. None of these allocates.
//!
//! ```
//! use core::time::Duration;
//! use tiny_atlas::{Batch, Canvas, Player, Sprite, include_atlas};
//!
//! include_atlas!("assets/hero.png", pixels = rgba8);
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let mut player = Player::new(hero::Anim::Run);
//!     player.advance(Duration::from_millis(250));
//!
//!     let mut batch = Batch::new([Sprite::EMPTY; 64]);
//!     batch.push(Sprite::new(player.frame()).at(40.0, 30.0).flip_x(true))?;
//!
//!     let mut bytes = vec![0; 160 * 120 * 4];
//!     batch.draw(&mut Canvas::rgba8(&mut bytes, 160, 120)?, &hero::PIXELS)?;
//!     Ok(())
//! }
//! ```
//!
//! Units are pixels, y points down, and rotation is clockwise.
//!
//! | feature | adds |
//! |---|---|
//! | `macros` (default) | `include_atlas!` |
//! | `std` (default) | SIMD for the canvas and for vertices; implies `alloc` |
//! | `alloc` | `parse`, and `Vec` as a batch's storage |
//! | `png` | `Page::decode`, for backends that upload a texture; implies `std` |
//! | `aseprite` | `include_atlas!` on an Aseprite file |
//! | `serde` | saving players, characters and, with the macro's `serde`, the enums |
#![no_std]
#![cfg_attr(
    not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_feature = "simd128"
    )),
    allow(dead_code, reason = "nothing calls the vector paths on a target without vectors")
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "png"))]
extern crate std;

mod batch;
mod canvas;
mod cast;
mod draw;
mod layout;
pub mod level;
mod math;
pub mod pixels;
mod player;
mod sheet;
mod sprite;
#[cfg(all(test, feature = "std"))]
mod testing;

pub use batch::{Batch, Damage, Full, NoCrops, NoTags, Sorted, draw_interleaved};
pub use canvas::{Canvas, MonoCanvas};
pub use cast::{Character, Role};
pub use draw::{
    Backend, Blend, Blit, DrawList, Fill, Filter, FramesKey, Quad, Vertex, write_indices,
};
pub use layout::{Align, IntText, IntTileLayer, Letter, Text, TileLayer};
pub use level::internal::LevelView;
pub use math::{Color, Transform};
#[cfg(feature = "png")]
pub use pixels::decode::DecodeError;
pub use pixels::size_error::SizeError;
pub use player::{Player, Progress, Speed};
pub use sheet::by_name::UnknownName;
#[cfg(feature = "alloc")]
pub use sheet::parsed::{Atlas, parse};
#[cfg(feature = "alloc")]
pub use sheet::parsed_keys::AnimId;
pub use sheet::{
    FrameId, Page, PageCountError, Sheet, ShownFrame, SliceArea, Tables, Texture, Untyped,
};
pub use sprite::{
    Anchor, Crop, Float, Int, IntNineSlice, IntSprite, Kind, NineSlice, Sprite, WorldSlice,
};
pub use tiny_atlas_format::rows::{AnimRow, FrameRow};
pub use tiny_atlas_format::{Direction, Error as ParseError, Rect};

/// What only the bounds of generic code name.
pub mod generic {
    pub use crate::cast::{Actor, Compass, Coordinate, NoFacing};
    pub use crate::layout::{CellNumber, TextContent, TextOf, TileLayerOf};
    pub use crate::level::internal::{Field, LevelKey};
    pub use crate::sheet::{AnimKey, FontKey, GridKey, SliceKey};
}

/// The casts, grids and fonts of an [`Atlas`].
#[cfg(feature = "alloc")]
pub mod parsed {
    pub use crate::sheet::parsed_keys::{Cast, Font, Grid};
}

/// What a [`Batch`], a [`Texture`] and a [`Canvas`] can be made of. Only generic code names these.
pub mod storage {
    pub use crate::batch::{CropStorage, Storage};
    pub use crate::canvas::{
        BitLayout, BitPages, BitRows, Layout, Rgb565Be, Rgb565Words, RgbaBytes, XrgbWords,
    };
    pub use crate::sheet::Pages;
    #[cfg(feature = "alloc")]
    pub use crate::sheet::parsed::AtlasPages;
    pub use crate::sprite::Slot;
}

/// What generated code calls.
#[doc(hidden)]
pub mod __private {
    pub use tiny_atlas_format::color::unpremultiply;
    pub use tiny_atlas_format::rows::{BorderRow, EventRow, SliceRow, decode};
    pub use tiny_atlas_format::views::{CastEntry, FontTable, GridTable};
    pub use tiny_atlas_format::{background_rows, level_rows};
    #[cfg(feature = "macros")]
    pub use tiny_atlas_macros::include_atlas;

    /// Generated code reaches everything through this name, which changes whenever what it calls does.
    /// A file from another version then has one error, and that says what to do.
    pub use crate as version_0_2_or_generate_this_file_again;
    // Version 0.1's files import this name. The compiler quotes the line in their one error.
    #[cfg(false)]
    pub use crate as runtime; // This code is from another version of tiny-atlas: generate it again.
    pub use crate::__all_variants as all_variants;
    pub use crate::__saved_by_name as saved_by_name;
    pub use crate::cast::nearest_facing;
    pub use crate::level::internal::{Change, Content, LevelData, TileData, ViewOptions, Words};
    #[cfg(feature = "serde")]
    pub use crate::sheet::by_name::{SavedByName, deserialize_name, serialize_name};
    pub use crate::sheet::keys::{KeyVisitor, Named};
    pub use crate::sheet::names::{Names, Variants, numbered_variants, variant};
    pub use crate::sheet::{animation_frame, cell, grid_frame, named_frame, unchanged};
    #[cfg(feature = "serde")]
    pub use serde;

    /// Bytes that can be copied a word at a time.
    #[derive(Debug)]
    #[repr(C, align(4))]
    pub struct Aligned<const N: usize>(pub [u8; N]);
}

#[cfg(all(doctest, feature = "macros"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../README.md")]
mod readme {}

mod sealed {
    pub trait Sealed {}
}
