//! Which tiles are taken, in blocks that each start at a multiple of their size.
//!
//! Every object's size is a power of two. So a block that is in the way of a larger one lies wholly
//! inside it, and objects that fit by their sum can always be placed.

/// A bit for each tile of a range. Those past its end are always set.
#[derive(Debug)]
pub(crate) struct Blocks {
    taken: [u32; 32],
    len: usize,
}

impl Blocks {
    pub(crate) const fn new(len: usize) -> Self {
        let mut taken = [u32::MAX; 32];
        let mut word = 0;
        while word * 32 < len {
            taken[word] = if len - word * 32 < 32 { u32::MAX << (len % 32) } else { 0 };
            word += 1;
        }
        Self { taken, len }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// Takes the first free block of `size` tiles.
    pub(crate) fn take(&mut self, size: usize) -> Option<usize> {
        let start = if size == 64 {
            self.taken.as_chunks::<2>().0.iter().position(|it| it[0] | it[1] == 0)? * 64
        } else {
            self.taken.iter().enumerate().filter(|(_, it)| **it != u32::MAX).find_map(
                |(word, &taken)| {
                    let mut free = !taken;
                    let mut len = 1;
                    // Leaves a bit at the start of each free block of twice the length.
                    for starts in [0x5555_5555, 0x1111_1111, 0x0101_0101, 0x0001_0001, 1] {
                        if len >= size {
                            break;
                        }
                        free &= free >> len & starts;
                        len *= 2;
                    }
                    (free != 0).then(|| word * 32 + free.trailing_zeros() as usize)
                },
            )?
        };
        self.toggle(start, size);
        Some(start)
    }

    pub(crate) fn give_back(&mut self, start: usize, size: usize) {
        self.toggle(start, size);
    }

    fn toggle(&mut self, start: usize, size: usize) {
        for word in &mut self.taken[start / 32..][..size.div_ceil(32)] {
            *word ^= u32::MAX >> (32 - size.min(32)) << (start % 32);
        }
    }

    /// The block of `size` with the fewest tiles taken. If one has any free, so has this one, and it
    /// holds only smaller blocks.
    pub(crate) fn emptiest(&self, size: usize) -> Option<usize> {
        let taken = |start: &usize| {
            let words = self.taken[start / 32..][..size.div_ceil(32)].iter();
            words.map(|it| (it >> (start % 32) << (32 - size.min(32))).count_ones()).sum::<u32>()
        };
        (0..self.len / size).map(|it| it * size).min_by_key(taken)
    }
}
