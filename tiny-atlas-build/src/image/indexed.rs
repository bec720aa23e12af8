//! The colour tables of indexed images, which decoders apply and do not hand out.

use super::{Format, Pixel, png};
use crate::support::error::Result;

/// Where a colour table lies in a BMP, a GIF or a TGA.
struct ColorTable {
    start: usize,
    len: usize,
    entry_bytes: usize,
}

impl Format {
    /// The palette of an indexed image.
    pub(crate) fn palette(self, bytes: &[u8]) -> Result<Option<Vec<Pixel>>> {
        if self == Self::Png {
            return png::palette(bytes);
        }
        let Some(table) = self.color_tables(bytes).into_iter().next() else { return Ok(None) };
        let entries = bytes[table.start..].chunks(table.entry_bytes).take(table.len);
        let mut colors = Vec::from_iter(entries.map(|entry| self.color(entry)));
        if self == Self::Gif
            && let Some(color) = gif_blocks(bytes).clear_index.and_then(|it| colors.get_mut(it))
        {
            color[3] = 0;
        }
        Ok(Some(colors))
    }

    /// The file with another colour as entry 0, if it is indexed. The pixels that then decode
    /// differently are those of that entry, even where another entry has the same colour.
    pub(crate) fn with_first_entry_changed(self, bytes: &[u8]) -> Option<Vec<u8>> {
        if self == Self::Png {
            return png::with_first_entry_changed(bytes);
        }
        let tables = self.color_tables(bytes);
        let mut changed = (!tables.is_empty()).then(|| bytes.to_vec())?;
        for table in tables {
            changed[table.start] ^= 0x10;
        }
        Some(changed)
    }

    /// Those that lie wholly inside the file.
    fn color_tables(self, bytes: &[u8]) -> Vec<ColorTable> {
        let mut tables = match self {
            Self::Bmp => Vec::from_iter(bmp_table(bytes)),
            Self::Tga => Vec::from_iter(tga_table(bytes)),
            Self::Gif => gif_blocks(bytes).tables,
            _ => Vec::new(),
        };
        tables.retain(|it| it.len > 0 && it.start + it.len * it.entry_bytes <= bytes.len());
        tables
    }

    fn color(self, entry: &[u8]) -> Pixel {
        match (self, entry) {
            (Self::Gif, &[r, g, b]) => [r, g, b, 255],
            (_, &[b, g, r, ..]) => [r, g, b, 255],
            _ => {
                let bits = number(entry, 0, 2).unwrap_or(0);
                let [r, g, b] =
                    [10, 5, 0].map(|shift| (((bits >> shift & 31) * 255 + 15) / 31) as u8);
                [r, g, b, 255]
            }
        }
    }
}

/// The little-endian number of `len` bytes at `start`.
fn number(bytes: &[u8], start: usize, len: usize) -> Option<usize> {
    let mut word = [0; 4];
    word[..len].copy_from_slice(bytes.get(start..start + len)?);
    Some(u32::from_le_bytes(word) as usize)
}

fn bmp_table(bytes: &[u8]) -> Option<ColorTable> {
    const OS2_HEADER: usize = 12;
    let header = number(bytes, 14, 4).filter(|&len| len < 256)?;
    let (depth, used, entry_bytes) = match header {
        OS2_HEADER => (number(bytes, 24, 2)?, 0, 3),
        _ => (number(bytes, 28, 2)?, number(bytes, 46, 4)?, 4),
    };
    let most = (1..=8).contains(&depth).then(|| 1 << depth)?;
    let start = 14 + header;
    let room = number(bytes, 10, 4)?.checked_sub(start)? / entry_bytes;
    let len = if used == 0 { most } else { used.min(most) };
    Some(ColorTable { start, len: len.min(room), entry_bytes })
}

fn tga_table(bytes: &[u8]) -> Option<ColorTable> {
    // Image types 1 and 9 are indexed, and the table may leave out the first entries.
    let &[id_len, 1, 1 | 9, 0, 0, _, _, entry_bits @ 15..=32] = bytes.first_chunk()? else {
        return None;
    };
    let entry_bytes = usize::from(entry_bits).div_ceil(8);
    Some(ColorTable { start: 18 + usize::from(id_len), len: number(bytes, 5, 2)?, entry_bytes })
}

#[derive(Default)]
struct GifBlocks {
    /// The global one, and those of single pictures.
    tables: Vec<ColorTable>,
    /// The first picture's transparent entry.
    clear_index: Option<usize>,
}

fn gif_blocks(bytes: &[u8]) -> GifBlocks {
    let mut found = GifBlocks::default();
    // Notes the table that a header's flags announce, and returns where that ends.
    let mut add_table = |flags: u8, start: usize| {
        let len = if flags & 0x80 == 0 { 0 } else { 2 << (flags & 7) };
        found.tables.push(ColorTable { start, len, entry_bytes: 3 });
        start + 3 * len
    };
    let mut at = add_table(bytes.get(10).copied().unwrap_or(0), 13);
    let mut is_first_picture = true;
    loop {
        at = match bytes.get(at..).unwrap_or_default() {
            &[0x21, 0xf9, 4, flags, _, _, index, ..] if is_first_picture => {
                found.clear_index = (flags & 1 != 0).then_some(index.into());
                at + 2
            }
            [0x21, ..] => at + 2,
            &[0x2c, _, _, _, _, _, _, _, _, flags, ..] => {
                is_first_picture = false;
                add_table(flags, at + 10) + 1
            }
            _ => return found,
        };
        while let Some(&len @ 1..) = bytes.get(at) {
            at += 1 + usize::from(len);
        }
        at += 1;
    }
}
