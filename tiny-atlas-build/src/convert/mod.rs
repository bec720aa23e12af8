//! A sheet's pixels as the bytes that a device takes.

pub(crate) mod backgrounds;
pub(crate) mod banked;
mod banks;
mod decoded;
mod format;
pub(crate) mod gba;
pub(crate) mod indexed;
mod levels;
pub(crate) mod mono;
pub(crate) mod rgb565;
pub(crate) mod runs;
pub(crate) mod wasm4;
mod words;

pub(crate) use banks::describe_renumbered;
pub(crate) use decoded::Decoded;
pub use format::PixelFormat;
pub use levels::level_words;
