//! Hot reload for tiny-atlas: save the art, and the running game shows it.
//!
//! Depend on this crate, add `reload` to `include_atlas!`, and call the module's `reload()` once a
//! frame. Pixels, timing, slices, events, casts, grids, fonts and levels then follow the sheet, or for a sheet from `build.rs`
//! the art that it is packed from. `Anim`, `Frame`, `Slice` and `Event` keep their meaning however
//! the frames move. `FRAMES` and the const functions keep their compiled values.
//!
//! Where a frame's name is only its number in an Aseprite file or a grid, its row follows its
//! animation instead: `Anim::Run.frame(0)` stays the run's first frame when an earlier tag grows.
//!
//! `PIXELS` changes by itself. For another backend, load the texture again when `reload()` is true.
//!
//! A level may gain and lose cells, objects and layers of tiles. A new level, kind, field, layer of objects or value of an enum needs a rebuild,
//! and says so.
//!
//! Art that is broken, or that lacks a name that the program was compiled with, changes nothing.
//! The one exception is a frame of an animation that the program has never drawn by name, so that
//! an animation can get shorter.

mod compiled;
mod groups;
mod levels;
mod live;
mod load;
mod pixels;
mod positions;
mod program;
mod remap;

pub use tiny_atlas_build::Error;

/// The `Sheet` of an `include_atlas!` that has the `reload` option.
pub trait Reload: tiny_atlas::Sheet {
    /// Like the module's `reload()`, but returns what is wrong with the art instead of printing it.
    ///
    /// # Errors
    /// If the art cannot be packed, or has lost a name that the program was compiled with. Each error
    /// is returned once, and the last good sheet stays.
    fn try_reload() -> Result<bool, Error> {
        Self::live().poll()
    }

    #[doc(hidden)]
    fn live() -> &'static __private::Live;
}

/// What generated code calls.
#[doc(hidden)]
pub mod __private {
    pub use crate::compiled::{Compiled, CompiledCast, Origin};
    pub use crate::live::Live;
    pub use crate::pixels::{LivePage, LivePixels};
}
