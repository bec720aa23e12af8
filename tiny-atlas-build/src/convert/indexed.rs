//! A few bits a pixel, and one palette for the whole sheet.

use std::collections::{BTreeSet, HashMap};

use super::{Decoded, FramePixels, opaque};
use crate::support::error::{Error, Result};

/// A colour, or none for clear.
pub(crate) type Entry = Option<[u8; 3]>;

/// The sheet's palette, and each page's indices into it.
pub(crate) fn convert(sheet: &Decoded<'_>, bits: usize) -> Result<(Vec<Entry>, Vec<Vec<u8>>)> {
    let palette = palette(sheet, 1 << bits)?;
    let indices: HashMap<Entry, u8> = palette.iter().copied().zip(0..=u8::MAX).collect();
    let pages = sheet.pages.iter().map(|image| {
        let pack = |pixels: &[[u8; 4]]| {
            // A colour that is in no frame is never drawn, so any index will do for it.
            let indices = pixels.iter().map(|&pixel| indices.get(&opaque(pixel)).unwrap_or(&0));
            indices.enumerate().fold(0, |byte, (at, index)| byte | index << (at * bits))
        };
        image.pixels().chunks(8 / bits).map(pack).collect()
    });
    Ok((palette, pages.collect()))
}

/// The frames' colours: clear first, then from dark to light, however the frames are packed.
fn palette(sheet: &Decoded<'_>, room: usize) -> Result<Vec<Entry>> {
    let (mut all, mut culprit) = (BTreeSet::<Entry>::new(), None);
    sheet.for_each_frame(|index, image| {
        let FramePixels::Own(image) = image else { return Ok(()) };
        let own =
            BTreeSet::from_iter(image.pixels().chunk_by(|a, b| a == b).map(|run| opaque(run[0])));
        all.extend(&own);
        if all.len() > room {
            culprit.get_or_insert((index, own.len()));
        }
        Ok(())
    })?;
    if let Some((index, own)) = culprit {
        let counting = if all.contains(&None) { " counting clear" } else { "" };
        let cause = format!(
            "the sheet has {} colours{counting}, and the format holds {room}: {}, with {own} of \
             them, is the first that does not fit",
            all.len(),
            sheet.describe_frame(index),
        );
        return Err(Error::new(cause, "use fewer colours, or a format with more bits"));
    }
    let lightness =
        |[r, g, b]: [u8; 3]| 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b);
    let mut palette = Vec::from_iter(all);
    palette.sort_by_key(|entry| entry.map(lightness));
    Ok(palette)
}
