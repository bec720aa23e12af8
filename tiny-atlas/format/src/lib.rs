//! The Tiny Atlas text format: one line that says where a sheet's frames are.
//!
//! [`Reader`], [`validate`] and [`Writer`] work on a stream and never allocate. With the `alloc`
//! feature, `Document` holds a whole sheet and turns it into the [`rows`] that games draw from.
//!
//! ```
//! use tiny_atlas_format::{Reader, Record};
//!
//! let text = r#"f 0 0 8 8 0 0 0 8 0 8 8 0 0 0 a "blink" 8 8 0 1 v 1"#;
//! for record in Reader::new(text) {
//!     if let Record::Animation(animation) = record? {
//!         assert_eq!(animation.name.to_string(), "blink");
//!     }
//! }
//! # Ok::<(), tiny_atlas_format::Error>(())
//! ```
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[doc(hidden)]
pub mod background_rows;
#[doc(hidden)]
pub mod characters;
#[doc(hidden)]
pub mod color;
#[cfg(feature = "alloc")]
mod document;
mod error;
mod extension;
#[doc(hidden)]
pub mod level_rows;
mod name;
mod reader;
pub mod rows;
mod tokens;
mod types;
mod unique;
mod validate;
#[doc(hidden)]
pub mod views;
mod writer;

#[cfg(feature = "alloc")]
pub use document::{
    Animation, Cast, Document, FontInfo, Frame, Glyph, GridInfo, Page, PageInfo, Slice, Tables,
};
pub use error::Error;
pub use name::Name;
pub use reader::{AnimationRecord, ExtensionRecord, FrameRecord, Reader, Record};
pub use types::{Direction, Rect, Value};
pub use validate::validate;
pub use writer::Writer;

/// The most frames that a sheet may hold, and the most animations.
pub const MAX_FRAMES: usize = 65_535;
/// The most pages that a sheet may have.
pub const MAX_PAGES: usize = 256;
/// The most colours in a fixed palette.
pub const MAX_COLORS: usize = 256;
/// The longest name, in bytes of UTF-8.
pub const MAX_NAME_BYTES: usize = 512;
/// The most slices and events that a sheet may have, counting each once for each frame that has
/// it and for each 64 bytes of its name.
pub const MAX_MARKS: usize = 250_000;
/// The most pairs of kerning that a sheet's fonts may have.
pub const MAX_KERNING_PAIRS: usize = 250_000;
/// How far a pivot may lie from the centre of its canvas, in pixels along each axis.
pub const MAX_PIVOT_DISTANCE: f32 = 4096.0;
/// The scales that a sheet may record.
pub const SCALE_RANGE: core::ops::RangeInclusive<f32> = 0.001..=1000.0;
/// The rates at which an animation may play, in frames a second.
pub const FPS_RANGE: core::ops::RangeInclusive<f32> = 0.1..=1000.0;
/// The rate of frames that have no duration, unless the reader is given another.
pub const DEFAULT_FPS: f32 = 10.0;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
