//! PNG files: their pixels, and the chunk that carries the atlas.

mod chunks;
mod codec;

pub(crate) use chunks::{Outline, with_atlas};
#[cfg(feature = "pack")]
pub(crate) use chunks::{SIGNATURE, other_image_format};
pub(crate) use codec::decode;
#[cfg(feature = "pack")]
pub(crate) use codec::encode;

use crate::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the PNG is damaged: {why}"), "export or copy it again")
}
