//! What a designer placed in a level, and the changes that a game makes to one.
//!
//! A sheet that is packed with `levels` has a module of that name. Its `Level` has these methods:
//!
//! | method | gives |
//! |---|---|
//! | `size()` | its width and height in pixels |
//! | `objects()`, `object(id)` | its [`Object`]s, each with a `Kind` that holds its fields |
//! | `tile(layer, column, row)` | a `Tile`, with its properties as fields, and `class()`, `value()` and `shapes()` |
//! | `tiles_in(layer, rect)` | each [`Cell`] with a tile under a rectangle |
//! | `layers()`, `cell_size(layer)` | its layers from the lowest, and the size of one's cells |
//! | `fields()` | its own fields |
//! | `background()`, `backdrop()` | the colour and the [`Backdrop`] behind it |
//! | `world()`, `position()`, `depth()`, `neighbors()` | its place among an LDtk project's levels |
//!
//! A [`LevelView`](crate::LevelView) of it goes [into a batch](crate::Batch::push_level).

mod camera;
mod cells;
mod data;
mod edit;
mod key;
mod object;
mod options;
mod placed;
mod sprites;
mod view;
mod words;

pub use cells::Cell;
pub use data::{Backdrop, Neighbor, Side};
pub use edit::Edit;
pub use object::{Collider, Object, ObjectId, Shape};
pub(crate) use sprites::Sprites;
pub use words::{Iter, List};

pub(crate) mod internal {
    pub use super::data::{LevelData, TileData};
    pub use super::edit::{Change, Content};
    pub use super::key::LevelKey;
    pub use super::options::ViewOptions;
    pub use super::view::LevelView;
    pub use super::words::{Field, Words};
}
