//! Fills the lowest gap of a skyline, again and again, with the tallest rectangle that fits it.

use std::cmp::Reverse;

use super::{Item, Placed, Size};

/// Items made ready to fill strips of any width.
pub(super) struct Skyline {
    /// Tallest first. Those that may turn are stood upright.
    items: Vec<Item>,
    /// A binary tree over `items` that holds the least width under each node.
    narrowest: Vec<u32>,
    /// For each width, the first item of it; and for each item, the next of its width.
    first_of_width: Vec<u32>,
    next_of_width: Vec<u32>,
}

const NONE: u32 = u32::MAX;

impl Skyline {
    pub(super) fn new(items: &[Item], rotate: bool) -> Self {
        let upright = |&item: &Item| {
            let [width, height] = item.size;
            Item {
                size: if rotate { [width.min(height), width.max(height)] } else { item.size },
                ..item
            }
        };
        let mut items = Vec::from_iter(items.iter().map(upright));
        items.sort_unstable_by_key(|it| {
            Reverse(
                u64::from(it.size[1]) << 48 | u64::from(it.size[0]) << 32 | u64::from(!it.index),
            )
        });

        let leaves = items.len().next_power_of_two();
        let mut narrowest = vec![NONE; 2 * leaves];
        let mut first_of_width =
            vec![NONE; items.iter().map(|it| it.size[0] as usize + 1).max().unwrap_or(0)];
        let mut next_of_width = vec![NONE; items.len()];
        for (at, item) in items.iter().enumerate().rev() {
            narrowest[leaves + at] = item.size[0];
            next_of_width[at] =
                std::mem::replace(&mut first_of_width[item.size[0] as usize], at as u32);
        }
        for node in (1..leaves).rev() {
            narrowest[node] = narrowest[2 * node].min(narrowest[2 * node + 1]);
        }
        Self { items, narrowest, first_of_width, next_of_width }
    }

    /// Places as many items as it can in a bin.
    pub(super) fn fill(&self, [width, height]: Size) -> Vec<Placed> {
        let mut stock = Stock {
            skyline: self,
            narrowest: self.narrowest.clone(),
            first_of_width: self.first_of_width.clone(),
            first: 0,
        };
        // Each segment's level and left edge in one number, so that the least is the lowest gap.
        let segment = |level: u32, x: u32| level << 16 | x;
        let mut line = vec![segment(0, 0)];
        let mut placed = Vec::with_capacity(self.items.len());
        while placed.len() < self.items.len() {
            let lowest = line.iter().copied().min().unwrap_or_default();
            let (y, x) = (lowest >> 16, lowest & 0xffff);
            let at = line.partition_point(|&it| it & 0xffff < x);
            let end = line.get(at + 1).map_or(width, |next| next & 0xffff);
            let level_of = |at: usize| line.get(at).map_or(NONE, |it| it >> 16);
            let (left, right) = (level_of(at.wrapping_sub(1)), level_of(at + 1));
            let (level, taken) = match stock.take([end - x, height - y]) {
                Some(Item { size, index }) => {
                    placed.push(Placed { index, position: [x, y], size });
                    (y + size[1], size[0])
                }
                None if line.len() == 1 => break,
                None => (left.min(right), end - x),
            };
            line[at] = segment(level, x);
            if x + taken < end {
                line.insert(at + 1, segment(y, x + taken));
            } else if right == level {
                line.remove(at + 1);
            }
            if left == level {
                line.remove(at);
            }
        }
        placed
    }
}

/// The items that one fill has not placed yet.
struct Stock<'a> {
    skyline: &'a Skyline,
    narrowest: Vec<u32>,
    first_of_width: Vec<u32>,
    /// Every item before this one is placed, or too tall for what is left of the bin.
    first: usize,
}

impl Stock<'_> {
    /// An item that fills the gap's width exactly, or else the tallest that fits.
    fn take(&mut self, [width, height]: Size) -> Option<Item> {
        let items = &self.skyline.items;
        let leaves = self.narrowest.len() / 2;
        // Gaps only ever get higher, so what is too tall now stays so.
        while items
            .get(self.first)
            .is_some_and(|it| it.size[1] > height || self.narrowest[leaves + self.first] == NONE)
        {
            self.remove(self.first);
            self.first += 1;
        }
        if self.narrowest[1] > width {
            return None;
        }
        let at = self.exactly(width).unwrap_or_else(|| {
            let mut node = if items[self.first].size[0] <= width { leaves + self.first } else { 1 };
            while node < leaves {
                node = 2 * node + usize::from(self.narrowest[2 * node] > width);
            }
            node - leaves
        });
        self.remove(at);
        Some(items[at])
    }

    fn exactly(&mut self, width: u32) -> Option<usize> {
        let first = self.first_of_width.get_mut(width as usize)?;
        let leaves = self.narrowest.len() / 2;
        while *first != NONE && self.narrowest[leaves + *first as usize] == NONE {
            *first = self.skyline.next_of_width[*first as usize];
        }
        (*first != NONE).then_some(*first as usize)
    }

    fn remove(&mut self, at: usize) {
        let mut node = self.narrowest.len() / 2 + at;
        let mut least = NONE;
        while node > 0 && self.narrowest[node] != least {
            self.narrowest[node] = least;
            least = least.min(self.narrowest[node ^ 1]);
            node /= 2;
        }
    }
}
