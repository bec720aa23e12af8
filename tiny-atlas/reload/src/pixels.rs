//! `PIXELS`, while its sheet reloads.

use std::sync::Arc;

use tiny_atlas::Tables;
use tiny_atlas::pixels::{Pixels, Rgba8};
use tiny_atlas::storage::Pages;

use crate::live::Live;

/// A page of the current sheet.
pub type LivePage = Rgba8<Bytes>;

/// A page's pixels, as they were compiled or as they were loaded.
#[derive(Clone, Debug)]
pub enum Bytes {
    Compiled(&'static [u8]),
    Loaded(Arc<Vec<u8>>),
}

impl AsRef<[u8]> for Bytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Compiled(bytes) => bytes,
            Self::Loaded(bytes) => bytes,
        }
    }
}

/// The pages of the current sheet.
#[derive(Debug)]
pub struct LivePixels {
    live: &'static Live,
    compiled: &'static [Rgba8],
}

impl LivePixels {
    /// Pixels that are `compiled` until `live` has reloaded.
    pub const fn new(live: &'static Live, compiled: &'static [Rgba8]) -> Self {
        Self { live, compiled }
    }
}

impl<S> Pages<S, LivePage> for LivePixels {
    fn tables(&self) -> Tables<'_> {
        self.live.tables()
    }

    fn tables_serial(&self) -> Option<usize> {
        Some(0)
    }

    fn with_page<R>(&self, index: usize, read: impl FnOnce(&LivePage) -> R) -> Option<R> {
        let (bytes, size) = match self.live.loaded() {
            Some(it) => (Bytes::Loaded(it.pixels.get(index)?.clone()), it.tables.pages[index]),
            None => self.compiled.get(index).map(|it| (Bytes::Compiled(it.bytes()), it.size()))?,
        };
        Rgba8::from_premultiplied(bytes, size).ok().map(|page| read(&page))
    }
}
