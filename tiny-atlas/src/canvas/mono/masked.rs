//! Copies black, white and clear pixels eight at a time.

use super::bits::{BitLayout, Bits};
use crate::Blit;
use crate::pixels::{MonoMasked, Pixels};

/// False if the frame is stored turned or is zoomed, and nothing was drawn.
#[inline]
pub(super) fn copy<L: BitLayout>(page: MonoMasked, blit: &Blit, bits: &mut Bits<'_, L>) -> bool {
    let page_width = usize::from(page.size()[0]);
    if page_width < 2 || blit.step_x.abs() != 1 {
        return false;
    }
    let width = blit.target.width as usize;
    let first_row = blit.first / page_width;
    let first_column = blit.first - first_row * page_width;
    let source_left = if blit.step_x < 0 { first_column + 1 - width } else { first_column };
    let (left, top) = ((blit.target.x - bits.bounds.x) as usize, blit.target.y - bits.bounds.y);
    let bottom = top + blit.target.height as i32;
    for y in (top & !7..bottom).step_by(8) {
        let rows = (0xff << (top - y).max(0)) & (0xff >> (y + 8 - bottom).max(0));
        let band = Band { left, y: y as usize, rows, is_mirrored: blit.step_x < 0 };
        if blit.step_y > 0 {
            band.put(page.columns(source_left, width, first_row as i32 + (y - top)), bits);
        } else {
            let columns = page.columns(source_left, width, first_row as i32 - (y - top) - 7);
            band.put(columns.map(|it| it.map(u8::reverse_bits)), bits);
        }
    }
    true
}

/// The part of a blit's target that lies in eight rows of the buffer.
#[derive(Clone, Copy)]
struct Band {
    left: usize,
    y: usize,
    /// A bit for each of those rows that the target has.
    rows: u8,
    is_mirrored: bool,
}

impl Band {
    #[inline(always)]
    fn put<L: BitLayout>(
        self,
        columns: impl DoubleEndedIterator<Item = [u8; 2]> + ExactSizeIterator,
        bits: &mut Bits<'_, L>,
    ) {
        let count = columns.len();
        match (L::IN_PAGES, self.is_mirrored) {
            (true, false) => {
                self.put_in_page(columns, bits.run(self.y / 8, self.left, count).iter_mut())
            }
            (true, true) => {
                self.put_in_page(columns, bits.run(self.y / 8, self.left, count).iter_mut().rev())
            }
            (false, false) => self.put_in_rows(columns, bits),
            (false, true) => self.put_in_rows(columns.rev(), bits),
        }
    }

    /// Not inlined, so that its loop has the few registers of a Cortex-M0 to itself.
    #[inline(never)]
    fn put_in_page<'a>(
        self,
        columns: impl Iterator<Item = [u8; 2]>,
        bytes: impl Iterator<Item = &'a mut u8>,
    ) {
        for ([white, opaque], byte) in columns.zip(bytes) {
            merge(byte, white, opaque & self.rows);
        }
    }

    fn put_in_rows<L: BitLayout>(
        self,
        columns: impl Iterator<Item = [u8; 2]>,
        bits: &mut Bits<'_, L>,
    ) {
        let mut columns = core::iter::repeat_n([0; 2], self.left % 8).chain(columns).peekable();
        let mut start = self.y * bits.stride + self.left / 8;
        while columns.peek().is_some() {
            let mut white = [0; 8];
            let mut opaque = [0; 8];
            for (at, column) in (0..8).zip(&mut columns) {
                (white[at], opaque[at]) = (column[0], column[1] & self.rows);
            }
            let bytes = bits.bytes.iter_mut().skip(start).step_by(bits.stride);
            for (byte, (white, opaque)) in
                bytes.zip(to_rows(white).into_iter().zip(to_rows(opaque)))
            {
                merge(byte, white, opaque);
            }
            start += 1;
        }
    }
}

#[inline(always)]
fn merge(byte: &mut u8, white: u8, opaque: u8) {
    *byte ^= (*byte ^ white) & opaque;
}

/// Eight columns with their top pixels lowest, as eight rows with their left pixels highest.
fn to_rows(columns: [u8; 8]) -> [u8; 8] {
    let mut square = u64::from_be_bytes(columns);
    // Exchanges ever larger blocks across the diagonal.
    for (distance, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let difference = (square ^ square >> distance) & mask;
        square ^= difference | difference << distance;
    }
    square.to_le_bytes()
}
