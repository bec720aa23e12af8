//! What the tests share: pictures as text, scratch folders, and files built byte by byte.

pub mod aseprite;
pub mod descriptor;
mod folder;
mod levels;
mod packed;
mod picture;
pub mod png;
pub mod truetype;

#[cfg(doctest)]
#[doc = include_str!("../../docs/backends.md")]
#[doc = include_str!("../../docs/consoles.md")]
#[doc = include_str!("../../docs/exports.md")]
#[doc = include_str!("../../docs/gba.md")]
#[doc = include_str!("../../docs/guide.md")]
#[doc = include_str!("../../docs/guide/casts.md")]
#[doc = include_str!("../../docs/guide/events.md")]
#[doc = include_str!("../../docs/guide/hitboxes.md")]
#[doc = include_str!("../../docs/guide/hot-reload.md")]
#[doc = include_str!("../../docs/guide/panels.md")]
#[doc = include_str!("../../docs/guide/picking.md")]
#[doc = include_str!("../../docs/guide/playing.md")]
#[doc = include_str!("../../docs/guide/run-time.md")]
#[doc = include_str!("../../docs/guide/saving.md")]
#[doc = include_str!("../../docs/guide/sprites.md")]
#[doc = include_str!("../../docs/guide/tiles.md")]
#[doc = include_str!("../../docs/levels.md")]
#[doc = include_str!("../../docs/packing.md")]
#[doc = include_str!("../../docs/text.md")]
#[doc = include_str!("../../tiny-atlas/reload/README.md")]
#[doc = include_str!("../../tiny-atlas-build/README.md")]
#[doc = include_str!("../../tiny-atlas-macros/README.md")]
mod docs {}

pub use folder::Folder;
pub use levels::{AnyLevel, AnyTile, Levels};
pub use packed::Contents;
pub use picture::{Loaded, assert_shows, color, noise, picture, render};

/// A file in `tests/data`.
pub fn data(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(path)
}

/// Asserts that a message has each of `parts` in it.
#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in:\n{message}");
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::new();
    let mut encoder = flate2::read::ZlibEncoder::new(bytes, flate2::Compression::default());
    std::io::Read::read_to_end(&mut encoder, &mut deflated).unwrap();
    deflated
}
