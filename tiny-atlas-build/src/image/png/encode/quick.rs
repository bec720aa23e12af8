//! A deflater that is quick without optimisation, as in a build script, where libraries take seconds.
//!
//! It repeats pixels from the left or from above, in deflate's fixed codes. Its loops index by hand, since
//! each call of an iterator's is a real one there.

use std::ops::Range;

use super::strip::Deflated;
use crate::image::{Image, Pixel};

/// In pixels, of which deflate's 258 bytes hold so many.
const LONGEST_MATCH: usize = 64;
const FARTHEST_MATCH: usize = 32 << 10;
const END_OF_BLOCK: u32 = 256;

/// Bits, the first lowest, and how many.
type Code = (u64, u32);

pub(super) fn deflate(image: &Image, rows: Range<usize>) -> Deflated {
    let width = usize::from(image.size()[0]);
    let is_last = rows.end == usize::from(image.size()[1]);
    let literals: [Code; 256] = std::array::from_fn(|byte| symbol(byte as u32));
    let repeats = |distance: usize| -> [Code; LONGEST_MATCH] {
        std::array::from_fn(|at| repeat(4 * (at as u32 + 1), distance as u32))
    };
    let stride = 4 * width + 1;
    let from_left = repeats(4);
    let from_above = repeats(stride.min(FARTHEST_MATCH));
    let mut out =
        Bits { bytes: vec![0; rows.len() * stride * 9 / 8 + 32], len: 0, pending: 0, count: 0 };
    let mut checksum = simd_adler32::Adler32::new();
    out.put((0b010 | u64::from(is_last), 3));
    for y in rows.clone() {
        let row = image.row(y);
        let above = if y > 0 && stride <= FARTHEST_MATCH { image.row(y - 1) } else { &[] };
        checksum.write(&[0]);
        checksum.write(row.as_flattened());
        out.put(literals[0]);
        let mut x = 0;
        while x < width {
            let end = if x + LONGEST_MATCH < width { x + LONGEST_MATCH } else { width };
            let up = if above.is_empty() { 0 } else { same(row, above, 0, x, end) };
            let left = if x == 0 || x + up == end { 0 } else { same(row, row, 1, x, end) };
            if up > left {
                out.put(from_above[up - 1]);
                x += up;
            } else if left > 0 {
                out.put(from_left[left - 1]);
                x += left;
            } else {
                let [r, g, b, a] = row[x];
                out.put(joined(
                    joined(literals[r as usize], literals[g as usize]),
                    joined(literals[b as usize], literals[a as usize]),
                ));
                x += 1;
            }
        }
    }
    out.put(symbol(END_OF_BLOCK));
    if !is_last {
        // An empty stored block, whose lengths start on a whole byte.
        out.put((0, 3));
        out.put((0, out.count.wrapping_neg() % 8));
        out.put((0xffff_0000, 32));
    }
    out.put((0, 7));
    out.bytes.truncate(out.len);
    Deflated { bytes: out.bytes, checksum: checksum.finish(), len: rows.len() * stride }
}

/// How many of `row`'s pixels from `start` to `end` are those of `other`, `back` pixels earlier.
#[inline(always)]
fn same(row: &[Pixel], other: &[Pixel], back: usize, start: usize, end: usize) -> usize {
    let mut x = start;
    while x < end {
        let a = &row[x];
        let b = &other[x - back];
        if a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3] {
            break;
        }
        x += 1;
    }
    x - start
}

struct Bits {
    bytes: Vec<u8>,
    len: usize,
    pending: u64,
    count: u32,
}

impl Bits {
    #[inline(always)]
    fn put(&mut self, (bits, count): Code) {
        let bytes: &mut [u8] = &mut self.bytes;
        self.pending |= bits << self.count;
        self.count += count;
        while self.count >= 8 {
            bytes[self.len] = self.pending as u8;
            self.len += 1;
            self.pending >>= 8;
            self.count -= 8;
        }
    }
}

#[inline(always)]
fn joined(first: Code, second: Code) -> Code {
    (first.0 | second.0 << first.1, first.1 + second.1)
}

/// A Huffman code, which alone is written with its highest bit first.
fn reversed(code: u32, count: u32) -> Code {
    ((code.reverse_bits() >> (32 - count)).into(), count)
}

/// A literal's or a length's fixed code, from section 3.2.6 of RFC 1951.
fn symbol(value: u32) -> Code {
    match value {
        0..144 => reversed(0x30 + value, 8),
        144..256 => reversed(0x190 + value - 144, 9),
        256..280 => reversed(value - 256, 7),
        _ => reversed(0xc0 + value - 280, 8),
    }
}

/// Both numbers are a few leading bits that choose a code, and the rest as they are.
fn repeat(len: u32, distance: u32) -> Code {
    let split = |value: u32, leading: u32| {
        let extra = (value.max(1).ilog2() + 1).saturating_sub(leading);
        (
            (extra << (leading - 1)) + (value >> extra),
            (u64::from(value & ((1 << extra) - 1)), extra),
        )
    };
    let (len_code, len_rest) = split(len - 3, 3);
    let (distance_code, distance_rest) = split(distance - 1, 2);
    joined(
        joined(symbol(257 + len_code), len_rest),
        joined(reversed(distance_code, 5), distance_rest),
    )
}
