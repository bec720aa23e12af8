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
use crate::support::limits::Budget;

#[derive(Debug, Default)]
pub(crate) struct PictureCache(Mutex<HashMap<u64, Entry>>);

#[derive(Debug)]
struct Entry {
    image: Arc<Image>,
    offset: [u16; 2],
    canvas: [u16; 2],
    /// What decoding it took of the budgets for memory and for work.
    cost: [u64; 2],
    is_used: bool,
}

pub(super) fn digest(recipe: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(recipe)
}

impl PictureCache {
    /// The picture that `decode` makes of `recipe`. One that is known costs the `budgets` as much again, so
    /// that a file passes its limits with a cache only if it does without one.
    pub(super) fn get(
        cache: Option<&Self>,
        (recipe, source): (impl Hash, &Arc<Path>),
        [memory, work]: [&mut Budget; 2],
        decode: impl FnOnce(&mut Budget, &mut Budget) -> Result<Picture>,
    ) -> Result<Picture> {
        let Some(cache) = cache else { return decode(memory, work) };
        let key = digest(recipe);
        if let Some(Entry { image, offset, canvas, cost, is_used }) = cache.entries().get_mut(&key)
        {
            *is_used = true;
            memory.spend(cost[0]).and_then(|()| work.spend(cost[1]))?;
            return Ok(Picture::trimmed(image.clone(), *offset, *canvas, source.clone()));
        }
        let before = [memory.spent(), work.spent()];
        let picture @ Picture { offset, canvas, .. } = decode(memory, work)?;
        let cost = [memory.spent() - before[0], work.spent() - before[1]];
        cache.entries().insert(
            key,
            Entry { image: picture.image.clone(), offset, canvas, cost, is_used: true },
        );
        Ok(picture)
    }

    /// Forgets all that nothing has asked for since the last call.
    pub(crate) fn forget_unused(&self) {
        self.entries().retain(|_, entry| std::mem::take(&mut entry.is_used));
    }

    /// The bytes of its pixels.
    pub(crate) fn pixel_bytes(&self) -> usize {
        self.entries().values().map(|it| size_of_val(it.image.pixels())).sum()
    }

    /// Each entry's key, cost, offset, canvas and size, lowest byte first, and then its pixels.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        for (&key, Entry { image, offset, canvas, cost, .. }) in &*self.entries() {
            out.extend_from_slice([key, cost[0], cost[1]].map(u64::to_le_bytes).as_flattened());
            for number in [*offset, *canvas, image.size()].as_flattened() {
                out.extend_from_slice(&number.to_le_bytes());
            }
            out.extend_from_slice(image.pixels().as_flattened());
        }
    }

    pub(crate) fn read(mut bytes: &[u8]) -> Option<Self> {
        let mut entries = HashMap::new();
        while let Some((head, rest)) = bytes.split_first_chunk::<36>() {
            let longs = head.as_chunks().0;
            let shorts = head[24..].as_chunks().0;
            let [key, memory, work] = [0, 1, 2].map(|at| u64::from_le_bytes(longs[at]));
            let [offset, canvas, size] = [0, 2, 4]
                .map(|at| [u16::from_le_bytes(shorts[at]), u16::from_le_bytes(shorts[at + 1])]);
            let (pixels, rest) =
                rest.split_at_checked(usize::from(size[0]) * usize::from(size[1]) * 4)?;
            let image = Arc::new(Image::from_bytes(size, pixels)?);
            entries
                .insert(key, Entry { image, offset, canvas, cost: [memory, work], is_used: false });
            bytes = rest;
        }
        Some(Self(Mutex::new(entries)))
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<u64, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
