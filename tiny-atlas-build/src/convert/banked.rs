//! Four bits a pixel, into the bank of each frame.

use super::Decoded;
use super::banks::{Banks, index_in};
use super::indexed::pack;
use crate::image::color::{Entry, opaque};
use crate::support::error::{Error, Result};

/// A switch has a byte for its bank, and three for its pixel.
const MAX_BANKS: usize = 1 << 8;
const MAX_PIXELS: usize = 1 << 24;

/// A page, as `tiny_atlas::pixels::Banked` describes it.
pub(crate) struct Page {
    pub(crate) indices: Vec<u8>,
    pub(crate) switches: Vec<u8>,
}

/// The banks one after another, and the pages.
pub(crate) fn convert(sheet: &Decoded<'_>) -> Result<(Vec<Entry>, Vec<Page>)> {
    let Banks { banks, chosen } = Banks::of(sheet, |color| color, "a bank", |_| true)?;
    if banks.len() > MAX_BANKS || sheet.pages.iter().any(|it| it.pixels().len() > MAX_PIXELS) {
        let cause = format!(
            "the sheet is over the limit of {MAX_BANKS} banks, or of 4096×4096 pixels a page"
        );
        return Err(Error::limit(cause, "use `runs`, or split it into several sheets"));
    }
    let chosen = Vec::from_iter(chosen.into_iter().map(|it| it as u8));
    let pages =
        sheet.spread(&chosen, "banked4")?.into_iter().zip(&sheet.pages).map(|(owners, image)| {
            let mut switches = Vec::new();
            let mut current = 0;
            let indices =
                image.pixels().iter().zip(owners).zip(0_u32..).map(|((&pixel, owner), at)| {
                    let Some(bank) = owner else { return 0 };
                    if std::mem::replace(&mut current, bank) != bank {
                        switches.extend((at << 8 | u32::from(bank)).to_le_bytes());
                    }
                    index_in(&banks[usize::from(bank)], opaque(pixel))
                });
            Page { indices: pack(indices, 4), switches }
        });
    let pages = pages.collect();
    Ok((banks.concat(), pages))
}

/// The bank of each frame, for code that has no use for the switches.
pub(crate) fn banks_of_frames(sheet: &Decoded<'_>) -> Result<Vec<usize>> {
    let Banks { chosen, .. } = Banks::of(sheet, |color| color, "a bank", |_| true)?;
    Ok(sheet.picture_of_frame.iter().map(|&at| chosen[at]).collect())
}
