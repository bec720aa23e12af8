//! A few bits a pixel, and one palette for the whole sheet.

use std::collections::{BTreeSet, HashMap};

use quote::quote;

use super::{Pages, bytes_and_size, describe_frame, for_each_frame, opaque};
use crate::Image;
use crate::error::{Error, Result};
use crate::generate::{Context, number};

/// A colour, or none for clear.
type Entry = Option<[u8; 3]>;

pub(super) fn convert(context: &Context<'_>, images: &[Image], bits: usize) -> Result<Pages> {
    let palette = palette(context, images, 1 << bits)?;
    let indices: HashMap<Entry, u8> = palette.iter().copied().zip(0..=u8::MAX).collect();
    let pages = images.iter().map(|image| {
        let pack = |pixels: &[[u8; 4]]| {
            // A colour that is in no frame is never drawn, so any index will do for it.
            let indices = pixels.iter().map(|&pixel| indices.get(&opaque(pixel)).unwrap_or(&0));
            indices.enumerate().fold(0, |byte, (at, index)| byte | index << (at * bits))
        };
        let bytes = Vec::from_iter(image.pixels().chunks(8 / bits).map(pack));
        let arguments = bytes_and_size(&bytes, image);
        quote!(runtime::pixels::Indexed::compiled(#arguments, PALETTE))
    });
    let colors = palette.iter().map(|entry| match entry.map(|color| color.map(number)) {
        Some([r, g, b]) => quote!(runtime::Color::rgb(#r, #g, #b)),
        None => quote!(runtime::Color::CLEAR),
    });
    let bits = number(bits);
    Ok(Pages {
        page_type: quote!(runtime::pixels::Indexed<'static, #bits>),
        array: quote!({
            const PALETTE: &[runtime::Color] = &[#(#colors),*];
            [#(#pages),*]
        }),
    })
}

/// The frames' colours: clear first, then from dark to light, however the frames are packed.
fn palette(context: &Context<'_>, images: &[Image], room: usize) -> Result<Vec<Entry>> {
    let (mut all, mut culprit) = (BTreeSet::<Entry>::new(), None);
    for_each_frame(context, images, |index, image| {
        let Ok(image) = image else { return Ok(()) };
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
            describe_frame(context, index),
        );
        return Err(Error::new(cause, "use fewer colours, or a format with more bits"));
    }
    let lightness =
        |[r, g, b]: [u8; 3]| 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b);
    let mut palette = Vec::from_iter(all);
    palette.sort_by_key(|entry| entry.map(lightness));
    Ok(palette)
}
