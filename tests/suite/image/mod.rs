//! Decoding and encoding images.

mod decoding;
mod encoding;
mod images;
