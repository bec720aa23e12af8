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
//! Every feature but `init` and `watch`, which are the command's, is on by default. `pack` is `Builder`, with PNG folders, grids and our own sheets;
//! `aseprite`, `images`, `json`, `starling`, `libgdx`, `cocos`, `tiled`, `ldtk`, `bmfont` and `truetype` each add an
//! importer, `reduce` adds the choosing of fewer colours, `scale` smooth scaling, and `export` the
//! `Exporter`, for other engines.
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "bmfont",
        feature = "cocos",
        feature = "export",
        feature = "images",
        feature = "init",
        feature = "json",
        feature = "ldtk",
        feature = "libgdx",
        feature = "reduce",
        feature = "scale",
        feature = "starling",
        feature = "tiled",
        feature = "truetype"
    )),
    allow(dead_code, unused_imports, reason = "what importers share is not gated item by item")
)]

// The data's way, in which each stage uses only those before it.
mod support;

mod image;

mod level;

#[cfg(feature = "pack")]
mod model;

mod sheet;

#[cfg(feature = "pack")]
mod settings;

#[cfg(feature = "pack")]
mod import;

#[cfg(feature = "pack")]
mod edit;

#[cfg(feature = "pack")]
mod pack;

mod convert;

mod generate;

#[cfg(feature = "export")]
mod export;

#[cfg(feature = "pack")]
mod builder;

#[cfg(feature = "init")]
mod init;

mod open;

#[cfg(feature = "pack")]
pub use builder::{Builder, Packed, Progress};
pub use convert::PixelFormat;
#[cfg(feature = "export")]
pub use export::{ExportFormat, Exported, Exporter};
pub use generate::{Generator, variant_name};
pub use image::{Grid, Image};
pub use open::OpenOptions;
#[cfg(feature = "pack")]
pub use settings::{
    AnimationSettings, AsepriteSettings, CastSettings, ColorKey, Dither, FontSettings,
    FrameSettings, GbaSettings, ImageSettings, Needs, ObjectSettings, RecolorSettings, Resample,
};
pub use sheet::{Sheet, SheetPage};
pub use support::error::{Error, ErrorKind, Warning};
pub use tiny_atlas_format::{
    Animation, Cast, Direction, Document, FontInfo, Frame, Glyph, GridInfo, PageInfo, Rect, Slice,
};

/// What the project's other crates share with this one. It is not part of the stable API.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "pack")]
    pub use crate::builder::Draft;
    pub use crate::convert::backgrounds::{Backgrounds, gba_backgrounds};
    pub use crate::convert::level_words;
    pub use crate::generate::{
        EnumNames, RustNames, Site, field_names, level_variants, module_name,
    };
    #[cfg(feature = "pack")]
    pub use crate::import::Cut;
    #[cfg(feature = "init")]
    pub use crate::init::{Candidate, SURE, WEIGHTS, candidates, suggest_settings};
    pub use crate::level::{Fields, Level, Piece, Schema, Shape, Type, Value};
    #[cfg(feature = "pack")]
    pub use crate::pack::layout::{Constraints, Layout, Placement, lay_out};
    #[cfg(feature = "pack")]
    pub use crate::settings::{
        DEFAULT_EXTRUDE, DEFAULT_MAX_SIZE, FILE_NAME as SETTINGS_FILE_NAME, MAX_SPACING,
        PADDING_WITHOUT_EXTRUSION,
    };
    pub use crate::sheet::compiled_levels;
    #[cfg(feature = "pack")]
    pub use crate::sheet::is_plain_png;
    pub use crate::support::error::Finding;
    #[cfg(feature = "pack")]
    pub use crate::support::identity::check_is_not_input;
    pub use crate::support::limits::{Limits, MAX_SIDE};
    #[cfg(feature = "pack")]
    pub use crate::support::output::Output;
    pub use crate::support::parallel::join;
    pub use crate::support::paths::{composed, folded};
    pub use crate::support::stamp::Stamp;
    #[cfg(feature = "watch")]
    pub use crate::support::watch::Watcher;
}
