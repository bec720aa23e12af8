//! Numbers, colours and transforms, for one value or a vector of them.

mod color;
mod lanes;
#[cfg(feature = "std")]
pub(crate) mod simd;
mod transform;

pub use color::Color;
pub(crate) use color::unit_to_byte;
pub(crate) use lanes::Lanes;
pub use transform::Transform;
pub(crate) use transform::{Affine, bounding_box, edges, pixels_round};
