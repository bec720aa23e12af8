//! Each frame's opaque pixels and nothing else, drawn from where they are stored.
//!
//! Checked-in code fixes this layout. Numbers are little-endian.
//!
//! | part | holds |
//! |---|---|
//! | a frame | its first colour ÷ 16, in 16 bits; a byte of flags; then the indices of each row if it is opaque, or else its rows |
//! | a row | its length in a byte, or 255 and then the length in 16 bits; then its runs |
//! | a run | a byte of clear pixels to skip, and one of its own pixels; then their indices |
//! | indices | 8 bits each; or 4, lowest first, of which none is 0 but what fills the last byte |

use core::fmt;

use crate::Texture;

const HAS_WIDE_INDICES: u8 = 1;
const IS_OPAQUE: u8 = 2;

/// Runs of opaque pixels, as indices of 16-bit colours: `pixels = runs`. It stores
/// no padding, extrusion or clear pixels, and takes only [`IntSprite`](crate::IntSprite)s.
///
/// A backend draws it by [`Blit::fill_runs`](crate::Blit::fill_runs).
#[derive(Clone, Copy)]
pub struct Runs<'a> {
    /// Where each row of `FRAMES` starts in the bytes, or past them if it is empty.
    starts: &'static [[u8; 4]],
    bytes: &'static [u8],
    palette: &'a [u16],
}

impl<'a> Runs<'a> {
    #[doc(hidden)]
    pub const fn compiled(starts: &'static [u8], bytes: &'static [u8], palette: &'a [u16]) -> Self {
        Self { starts: starts.as_chunks().0, bytes, palette }
    }

    /// The colours of all frames, in banks of 16, with red in the top five bits.
    pub const fn palette(&self) -> &'a [u16] {
        self.palette
    }

    /// How many bytes it takes in all.
    pub const fn size_in_bytes(&self) -> usize {
        self.starts.len() * 4 + self.bytes.len() + self.palette.len() * 2
    }

    #[inline(always)]
    pub(crate) fn frame(&self, index: usize) -> Option<FrameRuns<'a>> {
        let record = self.bytes.get(u32::from_le_bytes(*self.starts.get(index)?) as usize..)?;
        let (&[low, high, flags], bytes) = record.split_first_chunk()?;
        Some(FrameRuns {
            palette: self.palette.get(usize::from(u16::from_le_bytes([low, high])) * 16..)?,
            has_wide_indices: flags & HAS_WIDE_INDICES != 0,
            is_opaque: flags & IS_OPAQUE != 0,
            bytes,
        })
    }
}

impl<S, const N: usize> Texture<S, Runs<'_>, [Runs<'_>; N]> {
    /// The same pixels in other colours. `palette` should be as long as their own.
    pub fn with_palette<'a>(&self, palette: &'a [u16]) -> Texture<S, Runs<'a>, [Runs<'a>; N]> {
        Texture::from_storage(self.pages().map(|Runs { starts, bytes, .. }| Runs {
            starts,
            bytes,
            palette,
        }))
    }
}

/// One frame that has pixels.
#[derive(Clone, Copy)]
pub(crate) struct FrameRuns<'a> {
    pub(crate) palette: &'a [u16],
    pub(crate) has_wide_indices: bool,
    pub(crate) is_opaque: bool,
    /// Its indices or its rows, and whatever follows them.
    pub(crate) bytes: &'static [u8],
}

impl FrameRuns<'_> {
    /// Takes the runs of the next row.
    #[inline(always)]
    pub(crate) fn next_row(&mut self) -> Option<&'static [u8]> {
        let (len, rest) = match *self.bytes {
            [len @ ..=254, ..] => (len.into(), self.bytes.get(1..)?),
            [_, low, high, ..] => (u16::from_le_bytes([low, high]), self.bytes.get(3..)?),
            _ => return None,
        };
        let row;
        (row, self.bytes) = rest.split_at_checked(len.into())?;
        Some(row)
    }
}

/// Indices of `BITS` bits, and the colours that they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Indices<'a, const BITS: usize> {
    pub(crate) bytes: &'static [u8],
    pub(crate) palette: &'a [u16],
}

impl<const BITS: usize> Indices<'_, BITS> {
    #[inline(always)]
    pub(crate) fn color(&self, at: usize) -> Option<u16> {
        let index = match BITS {
            4 => self.bytes.get(at / 2)? >> (at % 2 * 4) & 15,
            _ => *self.bytes.get(at)?,
        };
        self.palette.get(usize::from(index)).copied()
    }
}

/// The colours of some whole bytes of 4-bit indices, from the first or from the last. Since 0 is no
/// index, it needs no count, and takes a small processor half the time of [`Indices`].
#[inline(always)]
pub(crate) fn nibbles<const IS_BACKWARD: bool>(
    bytes: &[u8],
    bank: &[u16; 16],
) -> impl Iterator<Item = u16> {
    let mut bytes = bytes.iter();
    let mut waiting = 0_u32;
    if IS_BACKWARD && let Some(&last) = bytes.next_back() {
        waiting = u32::from(last) << if last < 16 { 28 } else { 24 };
    }
    core::iter::from_fn(
        #[inline(always)]
        move || {
            // The indices wait at the end of the word that they leave by.
            if waiting == 0 {
                waiting = match IS_BACKWARD {
                    true => u32::from(*bytes.next_back()?) << 24,
                    false => u32::from(*bytes.next()?),
                };
            }
            let index;
            (index, waiting) = match IS_BACKWARD {
                true => (waiting >> 28, waiting << 4),
                false => (waiting & 15, waiting >> 4),
            };
            Some(bank[index as usize])
        },
    )
}

impl fmt::Debug for Runs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Runs({} bytes)", self.size_in_bytes())
    }
}
