//! What a backend is, and what it is given.

mod blit;
mod list;
mod quad;
mod vertices;
#[cfg(feature = "std")]
mod vertices_simd;

pub use blit::Blit;
pub(crate) use blit::TexelMap;
pub use list::DrawList;
pub use quad::Quad;
pub(crate) use quad::edges;
pub use vertices::{Vertex, write_indices};

use crate::batch::Slot;
use crate::sealed::Sealed;
use crate::{IntSprite, Sprite};

/// Puts sprites of kind `K` on a target, from textures of type `T`.
///
/// Implement it for every `K: Kind` to draw both [`Sprite`]s and [`IntSprite`]s.
pub trait Backend<T, K: Kind = Float> {
    /// Why a list could not be drawn; `Infallible` if it always can.
    type Error;

    /// Draws `list` from `texture`. Units are pixels, from the top left, with y down.
    ///
    /// The caller guarantees that the list is not empty, and that every frame in it that has
    /// pixels lies on the page that `texture` stands for.
    ///
    /// The backend must paint in the list's order, over what it painted before. It must honour the
    /// list's [`blend`](DrawList::blend), [`filter`](DrawList::filter) and
    /// [`clip`](DrawList::clip) or return an error, and drop whatever leaves the target. Colours
    /// are premultiplied, and flips reverse a quad's winding, so nothing may be culled.
    ///
    /// After an error, part of the batch may already be visible, and the rest is not drawn.
    fn draw(&mut self, texture: &T, list: DrawList<'_, K>) -> Result<(), Self::Error>;
}

/// The kind of sprite in a [`DrawList`]. It is a type so that an unused kind is not linked.
pub trait Kind: Sealed + Copy + core::fmt::Debug + 'static {
    /// [`Sprite`] or [`IntSprite`], without a sheet's type.
    type Sprite: Slot + Into<Sprite> + core::fmt::Debug;

    #[doc(hidden)]
    const IS_INT: bool;
}

/// The kind of [`Sprite`].
#[derive(Clone, Copy, Debug)]
pub enum Float {}

/// The kind of [`IntSprite`].
#[derive(Clone, Copy, Debug)]
pub enum Int {}

impl Sealed for Float {}
impl Sealed for Int {}

impl Kind for Float {
    type Sprite = Sprite;
    const IS_INT: bool = false;
}

impl Kind for Int {
    type Sprite = IntSprite;
    const IS_INT: bool = true;
}
