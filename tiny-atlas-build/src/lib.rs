//! Turns art into a Tiny Atlas sheet, and a sheet into Rust.
//!
//! ```no_run
//! // build.rs: writes $OUT_DIR/art.png, and $OUT_DIR/art.rs for those who prefer include!
//! fn main() -> Result<(), tiny_atlas_build::Error> {
//!     tiny_atlas_build::Builder::new("art").input("assets/sprites").build()
//! }
//! ```
//!
//! `Builder` imports and packs, [`Sheet`] is a packed sheet, and [`Generator`] writes its Rust for
//! the macro, for `build.rs` and for the command alike.
//!
//! Every feature is on by default. `pack` is `Builder`, with PNG folders, grids and our own sheets;
//! `aseprite`, `json`, `starling`, `libgdx` and `cocos` each add an importer.

#[cfg(feature = "pack")]
mod art;
#[cfg(feature = "pack")]
mod builder;
mod error;
mod files;
mod generate;
mod grid;
mod image;
#[cfg(feature = "pack")]
mod import;
mod limits;
#[cfg(feature = "pack")]
mod pack;
#[cfg(feature = "pack")]
mod parallel;
mod png;
#[cfg(feature = "pack")]
mod settings;
mod sheet;
mod text;
#[cfg(feature = "watch")]
mod watch;

#[cfg(feature = "pack")]
pub use builder::{Builder, Packed, Progress};
pub use error::{Error, Warning};
pub use generate::{Generator, PixelFormat, variant_name};
pub use grid::Grid;
pub use image::Image;
#[cfg(feature = "pack")]
pub use settings::{AnimationSettings, FrameSettings};
pub use sheet::{Sheet, SheetPage};
pub use tiny_atlas_format::{Animation, Direction, Document, Frame, PageInfo, Rect, Slice};

/// What the project's other crates share with this one. It is not part of the stable API.
#[doc(hidden)]
pub mod __private {
    pub use crate::files::{is_same_file, replace_file, write_files};
    pub use crate::generate::{Site, module_name};
    #[cfg(feature = "pack")]
    pub use crate::pack::layout::{Constraints, Layout, Placement, lay_out};
    #[cfg(feature = "watch")]
    pub use crate::watch::Watcher;
}
