//! Which parts of a screen have to be drawn again.

use super::{Batch, CropStorage, Full, NoTags, Storage};
use crate::sheet::Pages;
use crate::sprite::Slot;
use crate::{DrawList, Kind, Rect, Texture};

/// How many cells a screen has each way, at most.
const CELLS: usize = 32;
/// How many sprites may come or go at one place in a batch, before those after them count as changed.
const REACH: usize = 4;

/// The parts of a screen that have changed since they were last drawn. It takes 140 bytes.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = runs);
/// use tiny_atlas::{Batch, Damage, IntSprite, Rect};
///
/// # fn main() -> Result<(), tiny_atlas::Full> {
/// let (mut damage, mut shown) = (Damage::new(320, 240), Batch::new([IntSprite::EMPTY; 8]));
/// let mut batch = Batch::new([IntSprite::EMPTY; 8]);
/// batch.push(IntSprite::new(hero::Anim::Run.frame(0)).at(160, 120))?;
///
/// damage.compare(&mut shown, &batch, &hero::PIXELS)?;
/// assert!(damage.drain().eq([Rect::new(0, 0, 320, 240)]), "at first, all of it");
///
/// batch.sprites_mut()[0].x += 1;
/// damage.compare(&mut shown, &batch, &hero::PIXELS)?;
/// assert!(damage.drain().all(|area| area.width <= 64), "then only round the knight");
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Damage {
    /// A bit for each cell that has changed, with the leftmost lowest.
    rows: [u32; CELLS],
    size: [u32; 2],
    /// A cell's width and height, as powers of two. At least 8 pixels suits displays of one bit.
    shifts: [u8; 2],
}

impl Damage {
    /// A screen of which nothing has been drawn yet.
    pub const fn new(width: u32, height: u32) -> Self {
        const fn shift(side: u32) -> u8 {
            let cell = side.div_ceil(CELLS as u32).next_power_of_two();
            if cell < 8 { 3 } else { cell.ilog2() as u8 }
        }
        Self {
            rows: [u32::MAX; CELLS],
            size: [width, height],
            shifts: [shift(width), shift(height)],
        }
    }

    /// Adds an area that has changed in a way that no batch shows, such as by a palette.
    pub fn add(&mut self, area: Rect) {
        let Some(area) = area.intersection(self.screen()) else { return };
        let [left, right] = [area.x, area.right() - 1].map(|x| x >> self.shifts[0]);
        let [top, bottom] = [area.y, area.bottom() - 1].map(|y| y as usize >> self.shifts[1]);
        for row in self.rows.get_mut(top..=bottom).unwrap_or_default() {
            *row |= u32::MAX << left & u32::MAX >> (31 - right);
        }
    }

    /// Adds every place where `batch` draws otherwise than `shown` does, then makes `shown` a copy
    /// of it. Keep a `shown` for each batch that is on the screen.
    ///
    /// # Errors
    /// If `shown` has too few slots. Nothing has then changed.
    pub fn compare<Sp: Slot, Cr: CropStorage, T, P: Pages<Sp::Sheet, T>>(
        &mut self,
        shown: &mut Batch<impl Storage<Item = Sp>, NoTags, Cr>,
        batch: &Batch<impl Storage<Item = Sp>, impl Storage, Cr>,
        texture: &Texture<Sp::Sheet, T, P>,
    ) -> Result<(), Full> {
        if shown.capacity() < batch.len() {
            return Err(Full { capacity: shown.capacity() });
        }
        let frames = texture.pages().tables().frames;
        self.add_differences(shown.list(frames), batch.list(frames));
        for (index, &sprite) in batch.iter().enumerate() {
            shown.sprites.put(index, sprite);
            if let (Some(to), Some(from)) = (shown.crops.storage_mut(), batch.crops.storage()) {
                to.put(index, from.items()[index]);
            }
        }
        shown.len = batch.len;
        shown.settings = batch.settings;
        Ok(())
    }

    /// Pairs off equal sprites in their order. A pixel that no other sprite touches stays the same.
    fn add_differences<K: Kind>(&mut self, old: DrawList<'_, K>, new: DrawList<'_, K>) {
        let is_same_view = old.settings() == new.settings();
        let is_same = |a: usize, b: usize| {
            is_same_view
                && bytemuck::bytes_of(&old.sprites()[a]) == bytemuck::bytes_of(&new.sprites()[b])
                && old.crops().get(a) == new.crops().get(b)
        };
        let mut olds = 0..old.len();
        let mut news = 0..new.len();
        while !olds.is_empty() && !news.is_empty() && is_same(olds.end - 1, news.end - 1) {
            olds.end -= 1;
            news.end -= 1;
        }
        while !olds.is_empty() || !news.is_empty() {
            let [a, b] = [olds.start, news.start];
            let matches = |&[gone, come]: &[usize; 2]| {
                gone < olds.len() && come < news.len() && is_same(a + gone, b + come)
            };
            let skips = (1..=REACH).flat_map(|count| [[count, 0], [0, count]]);
            let found = Some([0, 0]).filter(matches).or_else(|| skips.into_iter().find(matches));
            let [gone, come] = found.unwrap_or([1, 1]);
            olds.by_ref().take(gone).filter_map(|at| old.bounds(at)).for_each(|it| self.add(it));
            news.by_ref().take(come).filter_map(|at| new.bounds(at)).for_each(|it| self.add(it));
            if found.is_some() {
                olds.start += 1;
                news.start += 1;
            }
        }
    }

    /// Takes out rectangles that do not overlap and between them cover what has changed, from the top.
    pub fn drain(&mut self) -> impl Iterator<Item = Rect> {
        let screen = self.screen();
        core::iter::from_fn(|| self.take_cells()).filter_map(move |it| it.intersection(screen))
    }

    /// The first run of changed cells, and as many rows below it as have changed all along it.
    fn take_cells(&mut self) -> Option<Rect> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let left = self.rows[top].trailing_zeros();
        let width = (self.rows[top] >> left).trailing_ones();
        let run = u32::MAX >> (32 - width) << left;
        let below = self.rows[top..].iter_mut().take_while(|row| **row & run == run);
        let height = below.map(|row| *row &= !run).count() as u32;
        let [across, down] = self
            .shifts
            .map(|shift| move |cells: u32| cells.saturating_mul(1 << shift).min(i32::MAX as u32));
        Some(Rect::new(across(left) as i32, down(top as u32) as i32, across(width), down(height)))
    }

    fn screen(&self) -> Rect {
        Rect::new(0, 0, self.size[0], self.size[1])
    }
}
