//! Which objects' tiles are in video memory.
//!
//! Tiles stay where they are for as long as they show, so a commit copies only what is new. While a
//! frame is drawn, it is not known which of the last frame's tiles it will use. So if new tiles need
//! their room, they wait for the commit.

use core::ops::Range;

use crate::VideoMemory;
use crate::blocks::Blocks;
use crate::piece::TileImage;

/// Room for every object of a frame, and for some of the last frame's.
const MAX_RESIDENTS: usize = 160;
/// Ends a chain of residents.
const END: u8 = u8::MAX;
/// The start of tiles that have no place yet.
const WAITING: u16 = u16::MAX;

/// The tiles of one object, or a free slot if they are empty.
#[derive(Clone, Copy, Debug)]
struct Resident {
    bytes: &'static [u8],
    width: u8,
    side: u8,
    /// Its first tile within the range.
    start: u16,
    last_used: u16,
    is_written: bool,
    /// The next one in its bucket, or the next free slot.
    next: u8,
}

impl Resident {
    #[inline(always)]
    fn image(&self) -> TileImage {
        TileImage { bytes: self.bytes, width: self.width, side: self.side }
    }

    /// As `Piece::key`.
    #[inline(always)]
    fn key(&self) -> usize {
        self.bytes.as_ptr().addr() + usize::from(self.side / 8)
    }
}

#[derive(Debug)]
pub(crate) struct Tiles {
    first_tile: u16,
    blocks: Blocks,
    residents: [Resident; MAX_RESIDENTS],
    /// The first resident for each hash of a key.
    buckets: [u8; 256],
    first_free: u8,
    frame: u16,
    /// The residents that this frame uses, and their tiles in all.
    used: [u8; 128],
    used_len: usize,
    used_tiles: usize,
    /// Whether those that neither this frame nor the last uses are gone.
    is_swept: bool,
    has_waiting: bool,
    has_unwritten: bool,
}

#[inline(always)]
fn bucket(key: usize) -> usize {
    (key ^ key >> 5 ^ key >> 13) & 255
}

impl Tiles {
    pub(crate) const fn new(range: Range<u16>) -> Self {
        let free = Resident {
            bytes: &[],
            width: 0,
            side: 0,
            start: WAITING,
            last_used: 0,
            is_written: false,
            next: END,
        };
        let mut residents = [free; MAX_RESIDENTS];
        let mut index = 1;
        while index < MAX_RESIDENTS {
            residents[index - 1].next = index as u8;
            index += 1;
        }
        Self {
            first_tile: range.start,
            blocks: Blocks::new((range.end - range.start) as usize),
            residents,
            buckets: [END; 256],
            first_free: 0,
            frame: 2,
            used: [0; 128],
            used_len: 0,
            used_tiles: 0,
            is_swept: false,
            has_waiting: false,
            has_unwritten: false,
        }
    }

    /// The resident of `key` and its first tile if this frame has used it already, or else any resident
    /// that an earlier one did.
    #[inline(always)]
    pub(crate) fn find(&self, key: usize) -> Result<(u8, u16), u8> {
        let mut index = self.buckets[bucket(key)];
        while let Some(resident) = self.residents.get(usize::from(index)) {
            if resident.key() == key {
                let tile = self.first_tile.wrapping_add(resident.start);
                return if resident.last_used == self.frame {
                    Ok((index, tile))
                } else {
                    Err(index)
                };
            }
            index = resident.next;
        }
        Err(END)
    }

    /// The resident for tiles that this frame has not used yet, if they fit. `found` is what `find` gave.
    #[inline(always)]
    pub(crate) fn admit(&mut self, found: u8, image: TileImage) -> Option<u8> {
        let count = image.count();
        if self.used_tiles + count > self.blocks.len() || !count.is_power_of_two() || count > 64 {
            return None;
        }
        let index = if found == END { self.insert(image)? } else { found };
        *self.used.get_mut(self.used_len)? = index;
        self.used_len += 1;
        self.used_tiles += count;
        let resident = &mut self.residents[usize::from(index)];
        resident.last_used = self.frame;
        self.has_waiting |= resident.start == WAITING;
        self.has_unwritten |= !resident.is_written;
        Some(index)
    }

    #[inline(never)]
    fn insert(&mut self, image @ TileImage { bytes, width, side }: TileImage) -> Option<u8> {
        let mut start = self.blocks.take(image.count());
        if (start.is_none() || self.first_free == END)
            && !core::mem::replace(&mut self.is_swept, true)
        {
            self.remove_older_than(self.frame - 1);
            start = start.or_else(|| self.blocks.take(image.count()));
        }
        if self.first_free == END {
            self.remove_older_than(self.frame);
        }
        let index = self.first_free;
        let start = start.map_or(WAITING, |it| it as u16);
        let resident = self.residents.get_mut(usize::from(index))?;
        self.first_free = resident.next;
        *resident = Resident {
            bytes,
            width,
            side,
            start,
            last_used: self.frame,
            is_written: false,
            next: END,
        };
        resident.next = core::mem::replace(&mut self.buckets[bucket(resident.key())], index);
        Some(index)
    }

    /// Frees those that were last used before `frame`, and chains the rest afresh.
    fn remove_older_than(&mut self, frame: u16) {
        self.buckets = [END; 256];
        let residents = self.residents.iter_mut().enumerate();
        for (index, resident) in residents.filter(|(_, it)| !it.bytes.is_empty()) {
            if resident.last_used >= frame {
                resident.next =
                    core::mem::replace(&mut self.buckets[bucket(resident.key())], index as u8);
                continue;
            }
            if resident.start != WAITING {
                self.blocks.give_back(resident.start.into(), resident.image().count());
            }
            resident.bytes = &[];
            resident.start = WAITING;
            resident.last_used = 0;
            resident.next = core::mem::replace(&mut self.first_free, index as u8);
        }
    }

    #[inline(always)]
    pub(crate) const fn has_waiting(&self) -> bool {
        self.has_waiting
    }

    /// Gives a place to all that this frame uses, the largest first. Where scattered smaller ones are
    /// in the way, the fewest of them move.
    pub(crate) fn place_waiting(&mut self) {
        self.remove_older_than(self.frame);
        for size in [64, 32, 16, 8, 4, 2, 1] {
            for at in 0..self.used_len {
                let index = usize::from(self.used[at]);
                if self.residents[index].start == WAITING
                    && self.residents[index].image().count() == size
                {
                    let start = self.blocks.take(size).or_else(|| self.make_room(size));
                    self.residents[index].start = start.map_or(WAITING, |it| it as u16);
                }
            }
        }
    }

    fn make_room(&mut self, size: usize) -> Option<usize> {
        let start = self.blocks.emptiest(size)?;
        for &index in &self.used[..self.used_len] {
            let resident = &mut self.residents[usize::from(index)];
            if (start..start + size).contains(&resident.start.into()) {
                self.blocks.give_back(resident.start.into(), resident.image().count());
                resident.start = WAITING;
                resident.is_written = false;
            }
        }
        self.blocks.take(size)
    }

    /// The hardware's number for the first tile of a resident that has a place.
    #[inline(always)]
    pub(crate) fn first_tile(&self, resident: u8) -> u16 {
        self.residents
            .get(usize::from(resident))
            .map_or(0, |it| self.first_tile.wrapping_add(it.start))
    }

    #[inline(never)]
    pub(crate) fn write_new(&mut self, memory: &mut impl VideoMemory) {
        if !core::mem::take(&mut self.has_unwritten) {
            return;
        }
        for &index in &self.used[..self.used_len] {
            let resident = &mut self.residents[usize::from(index)];
            if !core::mem::replace(&mut resident.is_written, true) {
                let first = usize::from(self.first_tile) + usize::from(resident.start);
                resident.image().write(|at, tiles| memory.write_tiles(first + at, tiles));
            }
        }
    }

    pub(crate) fn end_frame(&mut self) {
        if self.frame == u16::MAX {
            self.residents
                .iter_mut()
                .for_each(|it| it.last_used = (it.last_used == u16::MAX).into());
            self.frame = 1;
        }
        self.frame += 1;
        self.used_len = 0;
        self.used_tiles = 0;
        self.is_swept = false;
        self.has_waiting = false;
    }
}
