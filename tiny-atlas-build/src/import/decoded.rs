//! Pictures that earlier packings decoded, so that an edit redoes only the file that it touches.
//!
//! A picture is found by all that it was made from, never by a path or a time. So it cannot be stale.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Image;
use crate::model::Picture;
use crate::support::error::Result;

#[derive(Debug, Default)]
pub(crate) struct Decoded(Mutex<HashMap<u64, Entry>>);

#[derive(Debug)]
struct Entry {
    image: Arc<Image>,
    offset: [u16; 2],
    canvas: [u16; 2],
    is_used: bool,
}

pub(super) fn digest(recipe: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(recipe)
}

impl Decoded {
    /// The picture that `decode` makes of `recipe`, and whether it was known.
    pub(super) fn get(
        &self,
        recipe: impl Hash,
        source: &Arc<Path>,
        decode: impl FnOnce() -> Result<Picture>,
    ) -> Result<(Picture, bool)> {
        let key = digest(recipe);
        if let Some(Entry { image, offset, canvas, is_used }) = self.entries().get_mut(&key) {
            *is_used = true;
            return Ok((Picture::trimmed(image.clone(), *offset, *canvas, source.clone()), true));
        }
        let picture @ Picture { offset, canvas, .. } = decode()?;
        self.entries()
            .insert(key, Entry { image: picture.image.clone(), offset, canvas, is_used: true });
        Ok((picture, false))
    }

    /// Forgets all that nothing has asked for since the last call.
    pub(crate) fn forget_unused(&self) {
        self.entries().retain(|_, entry| std::mem::take(&mut entry.is_used));
    }

    pub(crate) fn forget_all(&self) {
        self.entries().clear();
    }

    /// Each entry's key, offset, canvas and size, lowest byte first, and then its pixels.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        for (key, Entry { image, offset, canvas, .. }) in &*self.entries() {
            out.extend_from_slice(&key.to_le_bytes());
            for number in [*offset, *canvas, image.size()].as_flattened() {
                out.extend_from_slice(&number.to_le_bytes());
            }
            out.extend_from_slice(image.pixels().as_flattened());
        }
    }

    pub(crate) fn read(mut bytes: &[u8]) -> Option<Self> {
        let mut entries = HashMap::new();
        while let Some((key, rest)) = bytes.split_first_chunk() {
            let (head, rest) = rest.split_first_chunk::<12>()?;
            let pair = |at: usize| {
                [
                    u16::from_le_bytes([head[at], head[at + 1]]),
                    u16::from_le_bytes([head[at + 2], head[at + 3]]),
                ]
            };
            let (offset, canvas, size) = (pair(0), pair(4), pair(8));
            let (pixels, rest) =
                rest.split_at_checked(usize::from(size[0]) * usize::from(size[1]) * 4)?;
            let image = Arc::new(Image::from_bytes(size, pixels)?);
            entries
                .insert(u64::from_le_bytes(*key), Entry { image, offset, canvas, is_used: false });
            bytes = rest;
        }
        Some(Self(Mutex::new(entries)))
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<u64, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
