//! A knight holds a dungeon against waves of slimes and goblins. The hall is from Tiled, and the crypt from LDtk.

pub mod demo;
mod fighter;
mod language;
mod particles;
mod room;
mod view;
mod world;

pub use language::Language;
pub use view::{HEIGHT, View, WIDTH};
pub use world::{Input, World};

tiny_atlas::include_atlas!(pub mod art, "$OUT_DIR/art.png", pixels = rgba8, reload = cfg(feature = "reload"));

/// The game advances in steps of this length, so that a replay is the same everywhere.
pub const STEP: std::time::Duration = std::time::Duration::from_nanos(16_666_667);

type Sprite = tiny_atlas::Sprite<art::Sheet>;
