//! Typed animations, casts and slices from tiny-atlas, as Bevy's own sprites and UI images.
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

mod advance;
mod component;
mod drivers;
mod events;
mod follow;
mod images;
#[cfg(feature = "ui")]
mod node;
mod placement;
mod plugin;
mod slices;
mod sprite;
mod status;
mod subject;

pub use events::{AnimationEvent, AnimationFinished, AnimationLooped};
pub use follow::FollowSlice;
#[cfg(feature = "ui")]
pub use node::AtlasNode;
pub use plugin::{AtlasSystems, SheetPlugin};
pub use slices::{Slices, WorldSlice};
pub use sprite::AtlasSprite;
pub use subject::Subject;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
