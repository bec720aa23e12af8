//! What a backend is, and what it is given.

mod blit;
mod blits;
mod bounds;
mod fill;
mod list;
mod quad;
mod settings;
mod texels;
mod vertices;
mod zoom;

pub use blit::Blit;
pub(crate) use blit::{Span, TexelMap, extents};
pub use fill::Fill;
pub use list::{DrawList, FramesKey};
pub use quad::Quad;
pub(crate) use quad::Ruler;
pub(crate) use settings::Settings;
pub use settings::{Blend, Filter};
pub use vertices::{Vertex, write_indices};
pub(crate) use zoom::Screen565;

use crate::{Float, Kind};

/// Puts sprites of kind `K` on a target, from textures of type `T`.
///
/// Implement it for every `K: Kind` to draw both [`Sprite`](crate::Sprite)s and
/// [`IntSprite`](crate::IntSprite)s.
///
/// # Implementing
///
/// Take the [`DrawList`] in whichever form suits the target, and keep the contract of
/// [`draw`](Self::draw). The crate `tiny-atlas-conformance` checks the result.
///
/// ```
/// use tiny_atlas::{Backend, DrawList};
///
/// /// Collects each sprite's corners, with any texture.
/// struct Outlines(Vec<[[f32; 2]; 4]>);
///
/// impl<T> Backend<T> for Outlines {
///     type Error = core::convert::Infallible;
///
///     fn draw(&mut self, _: &T, list: DrawList<'_>) -> Result<(), Self::Error> {
///         self.0.extend(list.quads().map(|quad| quad.corners()));
///         Ok(())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot draw `{K}` sprites from a texture of `{T}`",
    note = "the canvas draws from a sheet's `PIXELS`, and any other backend from a texture of its own",
    note = "a backend for a small device may take only `IntSprite`s"
)]
pub trait Backend<T, K: Kind = Float> {
    /// Why a list could not be drawn; `Infallible` if it always can.
    type Error;

    /// Draws `list` from `texture`. Units are pixels, from the top left, with y down.
    ///
    /// The caller guarantees that the list is not empty, and that every frame in it that has
    /// pixels lies on the page that `texture` stands for.
    ///
    /// The backend must paint in the list's order, over what it painted before. It must honour the
    /// list's [`blend`](DrawList::blend), [`filter`](DrawList::filter), [`clip`](DrawList::clip) and
    /// [`zoom`](DrawList::zoom) or return an error, and drop whatever leaves the target. Colours
    /// are premultiplied, and flips reverse a quad's winding, so nothing may be culled.
    ///
    /// # Errors
    /// If the backend cannot draw the list as it is. Part of the batch may already be visible, and
    /// the rest is not drawn.
    fn draw(&mut self, texture: &T, list: DrawList<'_, K>) -> Result<(), Self::Error>;
}
