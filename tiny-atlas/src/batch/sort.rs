//! Stable sorting without memory: insertion sort, then merging by rotation.

use core::cmp::Ordering;

use super::{Batch, CropStorage, Storage};
use crate::sprite::Slot;

/// Runs this short are quicker to sort by insertion than to merge.
const SHORT_RUN: usize = 12;

impl<St: Storage<Item: Slot>, Tg: Storage, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// Puts lower layers first. Like every sort here it is stable, and tags move with sprites.
    pub fn sort_by_layer(&mut self) {
        self.sort_by(|a, b| a.layer_number().cmp(&b.layer_number()));
    }

    /// Puts sprites that are higher up first, whatever their layer.
    pub fn sort_by_y(&mut self) {
        self.sort_by(Slot::compare_y);
    }

    /// [Sorts by y](Self::sort_by_y) only the sprites from index `start` on, such as the objects of a level's
    /// layer and the characters that were pushed after them.
    pub fn sort_by_y_from(&mut self, start: usize) {
        let len = self.len;
        let is_less = |batch: &Self, a: usize, b: usize| {
            let sprites = batch.sprites.items();
            sprites[a].compare_y(&sprites[b]).is_lt()
        };
        Sorter { batch: self, is_less }.sort(start.min(len), len);
    }

    /// Puts lower layers first, and within a layer sprites that are higher up.
    pub fn sort_by_layer_and_y(&mut self) {
        self.sort_by(|a, b| a.layer_number().cmp(&b.layer_number()).then(a.compare_y(b)));
    }

    /// Sorts in an order of your own. A batch that is nearly in order costs about one pass.
    pub fn sort_by(&mut self, mut compare: impl FnMut(&St::Item, &St::Item) -> Ordering) {
        self.sort_where(|batch, a, b| {
            let sprites = batch.sprites.items();
            compare(&sprites[a], &sprites[b]).is_lt()
        });
    }

    /// Puts lower keys first. A key may be a float or a tuple, and comes from a sprite and its tag,
    /// which is `()` in a batch without tags. NaN goes last.
    ///
    /// ```
    /// # tiny_atlas::include_atlas!("assets/hero.png");
    /// # use tiny_atlas::{Batch, Sprite};
    /// # fn main() -> Result<(), tiny_atlas::Full> {
    /// # let knight = Sprite::new(hero::Anim::Idle.frame(0));
    /// let mut batch = Batch::with_tags([Sprite::EMPTY; 8], [0.0_f32; 8]);
    /// batch.push_tagged(knight.at(0.0, 20.0), 50.0)?; // in the air, over y = 50
    /// batch.push_tagged(knight.at(0.0, 40.0), 40.0)?;
    /// batch.sort_by_key(|sprite, &feet| (sprite.layer, feet));
    /// assert_eq!(batch.tags(), [40.0, 50.0]);
    /// # Ok(())
    /// # }
    /// ```
    pub fn sort_by_key<K: PartialOrd>(&mut self, mut key: impl FnMut(&St::Item, &Tg::Item) -> K) {
        self.sort_where(|batch, a, b| {
            let sprites = batch.sprites.items();
            let tags = batch.tags.items();
            let a = key(&sprites[a], &tags[a]);
            let b = key(&sprites[b], &tags[b]);
            a.partial_cmp(&b).map_or_else(|| a.partial_cmp(&a).is_some(), Ordering::is_lt)
        });
    }

    fn sort_where(&mut self, is_less: impl FnMut(&Self, usize, usize) -> bool) {
        let len = self.len;
        Sorter { batch: self, is_less }.sort(0, len);
    }
}

struct Sorter<'a, St, Tg, Cr, F> {
    batch: &'a mut Batch<St, Tg, Cr>,
    is_less: F,
}

impl<St, Tg, Cr, F> Sorter<'_, St, Tg, Cr, F>
where
    St: Storage<Item: Slot>,
    Tg: Storage,
    Cr: CropStorage,
    F: FnMut(&Batch<St, Tg, Cr>, usize, usize) -> bool,
{
    fn is_less(&mut self, a: usize, b: usize) -> bool {
        (self.is_less)(self.batch, a, b)
    }

    fn sort(&mut self, start: usize, end: usize) {
        if end - start > SHORT_RUN {
            let middle = start + (end - start) / 2;
            self.sort(start, middle);
            self.sort(middle, end);
            return self.merge(start, middle, end);
        }
        for mut at in start + 1..end {
            while at > start && self.is_less(at, at - 1) {
                self.batch.swap(at, at - 1);
                at -= 1;
            }
        }
    }

    /// Exchanges the left run's tail with as much of the right run's head as belongs before it,
    /// which leaves two smaller merges.
    fn merge(&mut self, start: usize, middle: usize, end: usize) {
        if start == middle || middle == end || !self.is_less(middle, middle - 1) {
            return;
        }
        let (left_cut, right_cut) = if middle - start >= end - middle {
            let cut = start + (middle - start) / 2;
            (cut, self.partition(middle, end, |this, at| this.is_less(at, cut)))
        } else {
            let cut = middle + (end - middle) / 2;
            (self.partition(start, middle, |this, at| !this.is_less(cut, at)), cut)
        };
        self.reverse(left_cut, middle);
        self.reverse(middle, right_cut);
        self.reverse(left_cut, right_cut);
        let seam = left_cut + (right_cut - middle);
        // An order that contradicts itself could otherwise be handed the same merge for ever.
        if start < seam && seam < end {
            self.merge(start, left_cut, seam);
            self.merge(seam, right_cut, end);
        }
    }

    fn partition(
        &mut self,
        mut low: usize,
        mut high: usize,
        is_before: impl Fn(&mut Self, usize) -> bool,
    ) -> usize {
        while low < high {
            let middle = low + (high - low) / 2;
            if is_before(self, middle) { low = middle + 1 } else { high = middle }
        }
        low
    }

    fn reverse(&mut self, start: usize, end: usize) {
        for step in 0..(end - start) / 2 {
            self.batch.swap(start + step, end - 1 - step);
        }
    }
}
