//! PNG files: their pixels, and the chunk that carries the atlas.

mod animation;
mod chunks;
mod decode;
mod encode;

pub(super) use animation::decode_animation;
pub(crate) use chunks::{
    Outline, SIGNATURE, stamped, with_atlas, with_first_entry_changed, with_levels,
};
pub(crate) use decode::{decode, palette};
pub(crate) use encode::{Effort, encode};

use crate::Error;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the PNG is damaged: {why}"), "export or copy it again")
}
