//! Which objects' tiles are in video memory.
//!
//! They lie one after another. When room runs out, those that the frame does not use are dropped
//! and the rest close up, so fragments never cause an error.

use core::ops::Range;

use crate::VideoMemory;

/// Room for every object of a frame, with enough of the 256 buckets free to keep searches short.
const MAX_RESIDENTS: usize = 160;

#[derive(Clone, Copy, Debug)]
struct Resident {
    source: &'static [u8],
    first_tile: u16,
}

#[derive(Debug)]
pub(crate) struct Tiles {
    range: Range<u16>,
    residents: [Resident; MAX_RESIDENTS],
    len: usize,
    /// How many of the residents have been written.
    written: usize,
    /// By the hash of a source's address: a resident's index plus one, or 0.
    buckets: [u8; 256],
}

impl Tiles {
    pub(crate) const fn new(range: Range<u16>) -> Self {
        let residents = [Resident { source: &[], first_tile: 0 }; MAX_RESIDENTS];
        Self { range, residents, len: 0, written: 0, buckets: [0; 256] }
    }

    /// The first tile of the object whose pixels are at `source`, or else the bucket that it lacks.
    #[inline(always)]
    pub(crate) fn find(&self, source: *const u8) -> Result<u16, u8> {
        let mut bucket = ((source.addr() as u32).wrapping_mul(0x9e37_79b1) >> 24) as u8;
        loop {
            let index = usize::from(self.buckets[usize::from(bucket)]).wrapping_sub(1);
            match self.residents.get(index) {
                Some(resident) if resident.source.as_ptr() == source => {
                    return Ok(resident.first_tile);
                }
                Some(_) => bucket = bucket.wrapping_add(1),
                None => return Err(bucket),
            }
        }
    }

    /// Gives `source` tiles, if there is room.
    pub(crate) fn add(&mut self, source: &'static [u8]) -> Option<u16> {
        let bucket = match self.find(source.as_ptr()) {
            Ok(first_tile) => return Some(first_tile),
            Err(bucket) => usize::from(bucket),
        };
        let end = |first_tile: u16, source: &[u8]| first_tile + (source.len() / 32) as u16;
        let first_tile = self.residents[..self.len]
            .last()
            .map_or(self.range.start, |it| end(it.first_tile, it.source));
        if end(first_tile, source) > self.range.end {
            return None;
        }
        *self.residents.get_mut(self.len)? = Resident { source, first_tile };
        self.len += 1;
        self.buckets[bucket] = self.len as u8;
        Some(first_tile)
    }

    /// Keeps only the tiles of `objects`, and points those at their new places.
    pub(crate) fn keep_only(&mut self, objects: &mut [[u16; 4]]) {
        const TILE: u16 = 0x3ff;
        let mut is_used = [false; MAX_RESIDENTS];
        for [_, _, third, resident] in objects.iter_mut() {
            *resident = self.residents[..self.len]
                .partition_point(|it| it.first_tile < *third & TILE) as u16;
            is_used[usize::from(*resident)] = true;
        }
        let (old_len, mut new_tiles) = (core::mem::take(&mut self.len), [0; MAX_RESIDENTS]);
        self.written = is_used[..self.written].iter().take_while(|&&is_used| is_used).count();
        self.buckets = [0; 256];
        for index in (0..old_len).filter(|&index| is_used[index]) {
            new_tiles[index] = self.add(self.residents[index].source).unwrap_or_default();
        }
        for [_, _, third, resident] in objects {
            *third = *third & !TILE | new_tiles[usize::from(*resident)];
        }
    }

    pub(crate) fn write_new(&mut self, memory: &mut impl VideoMemory) {
        for resident in &self.residents[self.written..self.len] {
            memory.write_tiles(resident.first_tile.into(), resident.source);
        }
        self.written = self.len;
    }
}
