//! The pool of sprites that are drawn together.

mod damage;
mod draw;
mod groups;
mod interleave;
mod settings;
mod sort;
mod storage;

use core::fmt;

pub use damage::Damage;
pub use interleave::{Sorted, draw_interleaved};
pub use storage::{CropStorage, NoCrops, NoTags, Storage};

use crate::Crop;
use crate::draw::Settings;
use crate::sprite::Slot;

/// Sprites of one sheet, in the order in which they are drawn. It never allocates.
///
/// It lives in storage that you give it: an array, a borrowed slice, or a `Vec` up to its capacity.
/// Beside each sprite it can keep a [tag](Self::with_tags) of yours and a [crop](Self::with_crops).
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// use std::sync::Mutex;
/// use tiny_atlas::{Batch, Sprite};
///
/// // All zero bytes, so it takes no room in the program's file.
/// static HEROES: Mutex<Batch<[Sprite<hero::Sheet>; 64]>> =
///     Mutex::new(Batch::new([Sprite::EMPTY; 64]));
/// # fn main() {}
/// ```
#[derive(Debug)]
pub struct Batch<St, Tg = NoTags, Cr = NoCrops> {
    sprites: St,
    tags: Tg,
    crops: Cr,
    len: usize,
    settings: Settings,
}

/// A batch had no slot for another sprite, and is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Full {
    /// How many sprites it holds.
    pub capacity: usize,
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the batch is full at {} sprites: remove some or give it more slots",
            self.capacity
        )
    }
}

impl core::error::Error for Full {}

impl<St: Storage<Item: Slot>> Batch<St> {
    /// An empty batch over `slots`, whatever they hold.
    pub const fn new(slots: St) -> Self {
        Self::with_tags_and_crops(slots, NoTags([(); usize::MAX]), NoCrops)
    }
}

impl<St: Storage<Item: Slot>, Tg: Storage> Batch<St, Tg> {
    /// An empty batch that keeps a value of yours with each sprite, wherever the sprite moves.
    ///
    /// A removed sprite's tag is dropped only when its slot is used again, or with the batch.
    pub const fn with_tags(slots: St, tags: Tg) -> Self {
        Self::with_tags_and_crops(slots, tags, NoCrops)
    }
}

impl<St: Storage<Item: Slot>, Cr: Storage<Item = Crop>> Batch<St, NoTags, Cr> {
    /// An empty batch whose sprites can show part of a frame. It needs a crop for each slot.
    pub const fn with_crops(slots: St, crops: Cr) -> Self {
        Self::with_tags_and_crops(slots, NoTags([(); usize::MAX]), crops)
    }
}

impl<St: Storage<Item: Slot>, Tg: Storage, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// An empty batch with both [tags](Self::with_tags) and [crops](Self::with_crops).
    pub const fn with_tags_and_crops(slots: St, tags: Tg, crops: Cr) -> Self {
        Self { sprites: slots, tags, crops, len: 0, settings: Settings::DEFAULT }
    }

    /// How many sprites it holds.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds no sprite.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many sprites it can hold: the least of its slots, tags and crops.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        let crops = self.crops.storage().map_or(usize::MAX, Storage::room);
        self.sprites.room().min(self.tags.room()).min(crops)
    }

    /// Adds a sprite, to be drawn after the others.
    ///
    /// # Errors
    /// If the batch is full.
    #[inline(always)]
    pub fn push(&mut self, sprite: St::Item) -> Result<(), Full>
    where
        Tg::Item: Default,
    {
        self.push_tagged(sprite, Default::default())
    }

    /// Adds a sprite with its tag.
    ///
    /// # Errors
    /// If the batch is full.
    #[inline(always)]
    pub fn push_tagged(&mut self, sprite: St::Item, tag: Tg::Item) -> Result<(), Full> {
        if self.len >= self.capacity() {
            return Err(Full { capacity: self.len });
        }
        self.put(self.len, sprite, tag);
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    fn put(&mut self, index: usize, sprite: St::Item, tag: Tg::Item) {
        self.sprites.put(index, sprite);
        self.tags.put(index, tag);
        if let Some(crops) = self.crops.storage_mut() {
            crops.put(index, Crop::NONE);
        }
    }

    /// Frees every slot. The settings stay.
    pub const fn clear(&mut self) {
        self.len = 0;
    }

    /// Frees the slots from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes the sprite at `index`, if there is one, by moving the last into its slot.
    pub fn swap_remove(&mut self, index: usize) -> Option<St::Item> {
        let removed = *self.sprites().get(index)?;
        self.len -= 1;
        self.swap(index, self.len);
        Some(removed)
    }

    /// Visits each sprite once, and removes those for which `keep` is false. The order stays.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut St::Item) -> bool) {
        self.retain_tagged(|sprite, _| keep(sprite));
    }

    /// [`retain`](Self::retain), with each sprite's tag.
    pub fn retain_tagged(&mut self, mut keep: impl FnMut(&mut St::Item, &mut Tg::Item) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(&mut self.sprites.items_mut()[index], &mut self.tags.items_mut()[index]) {
                if kept != index {
                    self.swap(kept, index);
                }
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Visits each sprite once, and [swap-removes](Self::swap_remove) those for which `keep` is
    /// false. It moves less than [`retain`](Self::retain), but changes the order.
    pub fn swap_retain(&mut self, mut keep: impl FnMut(&mut St::Item) -> bool) {
        self.swap_retain_tagged(|sprite, _| keep(sprite));
    }

    /// [`swap_retain`](Self::swap_retain), with each sprite's tag.
    pub fn swap_retain_tagged(
        &mut self,
        mut keep: impl FnMut(&mut St::Item, &mut Tg::Item) -> bool,
    ) {
        let mut index = 0;
        while index < self.len {
            if keep(&mut self.sprites.items_mut()[index], &mut self.tags.items_mut()[index]) {
                index += 1;
            } else {
                self.swap_remove(index);
            }
        }
    }

    /// The sprites, in the order in which they are drawn.
    #[inline(always)]
    pub fn sprites(&self) -> &[St::Item] {
        self.sprites.items().get(..self.len).unwrap_or_default()
    }

    /// The sprites, to change.
    #[inline(always)]
    pub fn sprites_mut(&mut self) -> &mut [St::Item] {
        self.sprites.items_mut().get_mut(..self.len).unwrap_or_default()
    }

    /// The tags, in the sprites' order.
    pub fn tags(&self) -> &[Tg::Item] {
        &self.tags.items()[..self.len]
    }

    /// The tags, to change.
    pub fn tags_mut(&mut self) -> &mut [Tg::Item] {
        &mut self.tags.items_mut()[..self.len]
    }

    /// Each sprite.
    pub fn iter(&self) -> core::slice::Iter<'_, St::Item> {
        self.sprites().iter()
    }

    /// Each sprite, to change.
    pub fn iter_mut(&mut self) -> core::slice::IterMut<'_, St::Item> {
        self.sprites_mut().iter_mut()
    }

    /// Each sprite with its tag.
    pub fn iter_tagged(&self) -> impl Iterator<Item = (&St::Item, &Tg::Item)> {
        self.iter().zip(self.tags.items())
    }

    /// Each sprite with its tag, to change.
    #[inline(always)]
    pub fn iter_tagged_mut(&mut self) -> impl Iterator<Item = (&mut St::Item, &mut Tg::Item)> {
        let sprites = self.sprites.items_mut().get_mut(..self.len).unwrap_or_default();
        sprites.iter_mut().zip(self.tags.items_mut())
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.sprites.items_mut().swap(a, b);
        self.tags.items_mut().swap(a, b);
        if let Some(crops) = self.crops.storage_mut() {
            crops.items_mut().swap(a, b);
        }
    }
}

// The compiler shows the notes of `Storage` only for a bound on the method itself.
impl<St: Storage<Item: Slot>, Tg: Storage, Cr> Batch<St, Tg, Cr> {
    /// Adds a sprite that shows only part of its frame, such as a health bar.
    ///
    /// # Errors
    /// If the batch is full.
    pub fn push_cropped(&mut self, sprite: St::Item, part: impl Into<Crop>) -> Result<(), Full>
    where
        Tg::Item: Default,
        Cr: Storage<Item = Crop>,
    {
        self.push(sprite)?;
        self.crops.put(self.len - 1, part.into());
        Ok(())
    }

    /// The crops, in the sprites' order, to change.
    pub fn crops_mut(&mut self) -> &mut [Crop]
    where
        Cr: Storage<Item = Crop>,
    {
        &mut self.crops.items_mut()[..self.len]
    }
}
