//! Decoding and encoding images.

mod encoding;
mod images;
