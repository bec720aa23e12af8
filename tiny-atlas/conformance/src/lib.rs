//! Checks that a backend draws the same pictures as the CPU canvas.
//!
//! Load [`sheet`] into the backend, and give [`Suite::run`] a function that clears a target of
//! [`WIDTH`] × [`HEIGHT`] to [`BACKGROUND`], draws a [`Scene`] on it, and reads it back.
//!
//! ```
//! use tiny_atlas::Canvas;
//! use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH, sheet};
//!
//! Suite::new().run(|scene| {
//!     let mut rgba = BACKGROUND.repeat((WIDTH * HEIGHT) as usize);
//!     scene.draw(&mut Canvas::rgba8(&mut rgba, WIDTH, HEIGHT)?, &sheet::PIXELS)?;
//!     Ok(rgba)
//! })?;
//! # Ok::<(), tiny_atlas_conformance::Failure>(())
//! ```
//!
//! # Tolerance
//!
//! Where texels cover whole pixels, each channel must be within 1 level of the canvas's. Elsewhere
//! it must be within 2 levels of the range that the canvas gives as the scene moves by up to 1/16
//! of a pixel, which is the coarsest grid that a GPU may round corners to. No pixel is excused.

mod compare;
mod scene;
mod scenes;
mod suite;

pub use scene::Scene;
pub use suite::{Failure, Suite};

tiny_atlas::include_atlas!(pub mod sheet, "assets/sheet.png", pixels = [rgba8, rgb565, indexed4, gba, runs, banked4, mono_masked]);

/// The target's width in pixels.
pub const WIDTH: u32 = 240;
/// The target's height in pixels.
pub const HEIGHT: u32 = 160;
/// The RGBA to clear the target to. It survives 15-bit and 16-bit colour.
pub const BACKGROUND: [u8; 4] = [132, 0, 132, 255];

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
