//! PNG files: their pixels, and the chunk that carries the atlas.

mod chunks;
mod codec;

pub(crate) use chunks::{Outline, SIGNATURE, other_image_format, with_atlas};
pub(crate) use codec::{decode, encode};

use crate::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the PNG is damaged: {why}"), "export or copy it again")
}
