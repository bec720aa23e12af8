//! Typed animations, casts, levels and text from tiny-atlas, as Bevy's own sprites and UI images.
//!
//! Add a [`SheetPlugin`] for each sheet, and spawn an [`AtlasSprite`]. The sheet is in the program, so
//! it shows on the first frame.
//!
//! ```
//! use bevy::prelude::*;
//! use tiny_atlas_bevy::{AnimationFinished, AtlasSprite, SheetPlugin};
//!
//! tiny_atlas::include_atlas!("../../assets/hero.png");
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn(AtlasSprite::animation(hero::Anim::Attack)).observe(
//!         |end: On<AnimationFinished<hero::Sheet>>, mut commands: Commands| {
//!             commands.entity(end.entity).despawn();
//!         },
//!     );
//! }
//!
//! # fn main() {
//! App::new()
//!     .add_plugins((MinimalPlugins, SheetPlugin::<hero::Sheet>::new()))
//!     .add_systems(Startup, spawn)
//!     .update();
//! # }
//! ```

mod bitmap;
mod clock;
mod component;
mod doll;
mod driver;
mod events;
mod flash;
mod follow;
mod images;
mod level;
mod material;
#[cfg(feature = "ui")]
mod node;
mod placement;
mod plugin;
mod saving;
mod slices;
mod sprite;
mod status;
mod subject;
mod text;

pub use clock::Clock;
pub use doll::DollLayer;
pub use events::{AnimationEvent, AnimationFinished, AnimationLooped};
pub use flash::Flash;
pub use follow::FollowSlice;
pub use level::{AtlasLevel, LevelLayer, LevelObject, SheetLevel};
pub use material::{AtlasImage, FrameImage};
#[cfg(feature = "ui")]
pub use node::AtlasNode;
pub use plugin::{AtlasSystems, SheetPlugin};
pub use slices::{Slices, WorldSlice};
pub use sprite::AtlasSprite;
pub use subject::Subject;
pub use text::AtlasText;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
