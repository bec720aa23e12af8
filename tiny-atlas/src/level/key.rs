//! What ties a generated `Level` to the runtime.

use super::words::{Field, Words};

/// The `Level` of a sheet.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a level",
    note = "`levels = [\"maps\"]` in the settings makes `levels::Level`"
)]
pub trait LevelKey: Field {
    /// The sheet that has its frames.
    type Sheet: Copy + PartialEq + core::fmt::Debug + 'static;
    /// The names of the layers of all the sheet's levels.
    type Layer: Field;
    /// The kinds of their objects.
    type Kind: Field;
    /// The properties of their tiles.
    type Tile: Field;

    #[doc(hidden)]
    fn index(self) -> usize;

    #[doc(hidden)]
    fn layer_index(layer: Self::Layer) -> u32;

    #[doc(hidden)]
    fn words(self) -> Words;
}
