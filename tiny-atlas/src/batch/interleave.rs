//! Drawing sorted batches of different sheets as one.

use core::ops::Range;

use super::{Batch, CropStorage, Storage};
use crate::sealed::Sealed;
use crate::sheet::Pages;
use crate::sprite::Slot;
use crate::{Backend, Texture};

/// A batch with its texture and the key that it is sorted by, as [`Batch::keyed_by`] gives it.
pub trait Sorted<B: ?Sized>: Sealed {
    /// What it is sorted by.
    type Key;
    /// The backend's error.
    type Error;

    #[doc(hidden)]
    fn key(&self, index: usize) -> Option<Self::Key>;

    #[doc(hidden)]
    fn draw(&self, range: Range<usize>, backend: &mut B) -> Result<(), Self::Error>;
}

/// Draws batches that are each in order of their keys, all in order of those keys. Of equal keys,
/// an earlier batch's come first. Each batch keeps its own camera and other settings.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// # tiny_atlas::include_atlas!(mod props, "assets/hero.png", pixels = rgba8);
/// # use tiny_atlas::{Batch, Canvas, IntSprite, Sprite};
/// # fn main() -> Result<(), tiny_atlas::SizeError> {
/// # let (mut people, mut trees) = (Batch::new([Sprite::EMPTY; 4]), Batch::new([Sprite::EMPTY; 4]));
/// # let mut bytes = [0; 4];
/// # let mut canvas = Canvas::rgba8(&mut bytes, 1, 1)?;
/// people.sort_by_y();
/// trees.sort_by_y();
/// tiny_atlas::draw_interleaved(&mut canvas, [
///     &people.keyed_by(&hero::PIXELS, |sprite, _| sprite.y),
///     &trees.keyed_by(&props::PIXELS, |sprite, _| sprite.y),
/// ])
/// # }
/// ```
///
/// # Errors
/// The backend's first error, after which the rest is not drawn.
pub fn draw_interleaved<B: ?Sized, K: PartialOrd, E, const N: usize>(
    backend: &mut B,
    batches: [&dyn Sorted<B, Key = K, Error = E>; N],
) -> Result<(), E> {
    let mut drawn = [0; N];
    let mut heads = batches.map(|batch| batch.key(0));
    let first = |heads: &[Option<K>; N]| {
        let waiting = heads.iter().enumerate().filter_map(|(at, key)| Some((at, key.as_ref()?)));
        waiting.reduce(|best, other| if other.1 < best.1 { other } else { best }).map(|it| it.0)
    };
    while let Some(at) = first(&heads) {
        let start = drawn[at];
        while first(&heads) == Some(at) {
            drawn[at] += 1;
            heads[at] = batches[at].key(drawn[at]);
        }
        batches[at].draw(start..drawn[at], backend)?;
    }
    Ok(())
}

impl<St: Storage<Item: Slot>, Tg: Storage, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// Pairs it with its texture and with the `key` that it is already in order of, for
    /// [`draw_interleaved`].
    pub fn keyed_by<T, P, B, K>(
        &self,
        texture: &Texture<<St::Item as Slot>::Sheet, T, P>,
        key: impl Fn(&St::Item, &Tg::Item) -> K,
    ) -> impl Sorted<B, Key = K, Error = B::Error>
    where
        P: Pages<<St::Item as Slot>::Sheet, T>,
        B: Backend<T, <St::Item as Slot>::Kind> + ?Sized,
    {
        Closures {
            key: move |index: usize| Some(key(self.sprites().get(index)?, &self.tags()[index])),
            draw: move |range: Range<usize>, backend: &mut B| {
                self.draw_range(range, backend, texture)
            },
        }
    }
}

struct Closures<F, G> {
    key: F,
    draw: G,
}

impl<F, G> Sealed for Closures<F, G> {}

impl<B: ?Sized, K, E, F, G> Sorted<B> for Closures<F, G>
where
    F: Fn(usize) -> Option<K>,
    G: Fn(Range<usize>, &mut B) -> Result<(), E>,
{
    type Key = K;
    type Error = E;

    fn key(&self, index: usize) -> Option<K> {
        (self.key)(index)
    }

    fn draw(&self, range: Range<usize>, backend: &mut B) -> Result<(), E> {
        (self.draw)(range, backend)
    }
}
