//! Version 3 of the binary form: blocks that each have a type and a length.

use super::code_pages::CodePage;
use super::description::{Description, Holds, damaged};
use crate::support::error::{Error, Result};

pub(super) fn parse(bytes: &[u8]) -> Result<Description> {
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        return Err(Error::new(
            "byte 3: it is not version 3 of the binary form",
            "export it again, or as text",
        ));
    };
    let mut font = Description::default();
    let mut has_common = false;
    while let [kind, tail @ ..] = rest {
        let start = bytes.len() - rest.len();
        let split = tail
            .split_first_chunk()
            .and_then(|(len, tail)| tail.split_at_checked(u32::from_le_bytes(*len) as usize));
        let cut_short = || damaged(format!("byte {start}: block {kind} is cut short"));
        let block;
        (block, rest) = split.ok_or_else(cut_short)?;
        let records = |size: usize| {
            let places = (start + 5..).step_by(size).map(|at| format!("byte {at}"));
            block
                .len()
                .is_multiple_of(size)
                .then(|| places.zip(block.chunks(size)))
                .ok_or_else(cut_short)
        };
        match kind {
            1 => {
                // As below, the bit for Unicode is counted from either end.
                if let Some(&[_, _, flags, character_set]) = block.first_chunk()
                    && flags & 0x42 == 0
                {
                    font.code_page = CodePage::numbered(character_set);
                }
                font.lacks_outline = block.get(13) == Some(&0);
            }
            2 => {
                let common = block.get(..11).ok_or_else(cut_short)?;
                font.line_height = unsigned(common, 0, 2) as u16;
                font.baseline = signed(common, 2) as i16;
                font.page_size = [4, 6].map(|at| unsigned(common, at, 2));
                // The documentation counts bits from the other end than the program does.
                font.is_packed = common[10] & 0x81 != 0;
                font.channels =
                    [12, 13, 14, 11].map(|at| Holds::numbered((*block.get(at)?).into()));
                has_common = true;
            }
            3 => {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                (0..).zip(names).try_for_each(|(id, name)| {
                    font.add_page(id, crate::support::text::decode(name)?)
                })?;
            }
            4 => records(20)?.try_for_each(|(place, it)| {
                let [x, y, width, height] = [4, 6, 8, 10].map(|at| unsigned(it, at, 2));
                let [left, top, advance] = [12, 14, 16].map(|at| signed(it, at));
                let numbers = [
                    unsigned(it, 0, 4),
                    x,
                    y,
                    width,
                    height,
                    left,
                    top,
                    advance,
                    it[18].into(),
                    it[19].into(),
                ];
                font.add_char(place, numbers)
            })?,
            5 => records(10)?.try_for_each(|(_, it)| {
                font.add_kerning([unsigned(it, 0, 4), unsigned(it, 4, 4), signed(it, 8)])
            })?,
            _ => {}
        }
    }
    if has_common {
        Ok(font)
    } else {
        Err(damaged(format!("byte {}: it ends without block 2", bytes.len())))
    }
}

fn unsigned(bytes: &[u8], at: usize, len: usize) -> i64 {
    bytes[at..at + len].iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte))
}

fn signed(bytes: &[u8], at: usize) -> i64 {
    (unsigned(bytes, at, 2) as i16).into()
}
