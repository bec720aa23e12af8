//! PNG files: their pixels, and the chunk that carries the atlas.

mod animation;
mod chunks;
mod codec;

pub(super) use animation::decode_animation;
pub(crate) use chunks::{Outline, SIGNATURE, with_atlas, with_software};
pub(crate) use codec::{decode, encode, palette};

use crate::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the PNG is damaged: {why}"), "export or copy it again")
}
