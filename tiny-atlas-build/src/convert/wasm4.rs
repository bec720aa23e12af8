//! Two bits a pixel, as WASM-4's `blitSub` takes them.

use std::collections::BTreeSet;

use super::Decoded;
use super::banks::index_in;
use super::indexed::{check_entries, palette};
use crate::image::color::{Entry, hex, opaque};
use crate::support::error::{Error, Result};

const COLORS: usize = 4;

/// A whole sheet, as `tiny_atlas::pixels::Wasm4` describes it.
pub(crate) struct Sprites {
    pub(crate) pages: Vec<Vec<u8>>,
    pub(crate) palette: [u32; COLORS],
    pub(crate) draw_colors: Vec<u16>,
}

pub(crate) fn convert(sheet: &Decoded<'_>) -> Result<Sprites> {
    let colors = sheet.colors()?;
    let screen = screen_colors(sheet, &colors)?;
    // A value whose colour a frame does not use stands for clear in that frame.
    let clear_value = |(picture, own): (usize, &BTreeSet<Entry>)| {
        let unused = screen
            .iter()
            .position(Option::is_none)
            .or(screen.iter().position(|it| !own.contains(it)));
        let repeated = (0..COLORS).find(|&at| screen[..at].contains(&screen[at]));
        let value = unused.or(repeated).or((!own.contains(&None)).then_some(COLORS));
        value.map(|it| it as u8).ok_or_else(|| {
            let cause = format!(
                "{} has clear pixels and all 4 colours, and two bits hold 4 values",
                sheet.describe(picture)
            );
            Error::new(cause, "use 3 colours in that frame, or draw it as two sprites")
        })
    };
    let clear_values = colors.iter().enumerate().map(clear_value).collect::<Result<Vec<_>>>()?;
    let pages = sheet.spread(&clear_values, "wasm4")?.into_iter().zip(&sheet.pages).map(
        |(clear, image)| {
            let values =
                Vec::from_iter(image.pixels().iter().zip(clear).map(
                    |(&pixel, clear)| match opaque(pixel) {
                        None => clear.unwrap_or(0),
                        color => index_in(&screen, color),
                    },
                ));
            let byte = |four: &[u8]| {
                four.iter().zip([6, 4, 2, 0]).map(|(value, shift)| value << shift).sum::<u8>()
            };
            values.chunks(4).map(byte).collect()
        },
    );
    let draw_colors = sheet
        .picture_of_frame
        .iter()
        .map(|&at| (0x4321_u32 & !(0xf << (4 * clear_values[at]))) as u16);
    Ok(Sprites {
        pages: pages.collect(),
        palette: screen.map(|entry| entry.map_or(0, |[r, g, b]| u32::from_be_bytes([0, r, g, b]))),
        draw_colors: draw_colors.collect(),
    })
}

/// The screen's palette. A clear entry keeps its place only if the colours leave room for it.
fn screen_colors(sheet: &Decoded<'_>, colors: &[BTreeSet<Entry>]) -> Result<[Entry; COLORS]> {
    let mut entries = palette(sheet, colors);
    check_entries(sheet, colors, &entries, usize::MAX)?;
    let is_used = |entry: &Entry| entry.is_some() && colors.iter().any(|it| it.contains(entry));
    let has_room =
        entries.iter().flatten().count() < COLORS && !entries.iter().skip(COLORS).any(is_used);
    if !has_room {
        entries.retain(Option::is_some);
    }
    let (screen, rest) = entries.split_at(entries.len().min(COLORS));
    if let Some(at) = rest.iter().position(|it| is_used(it) && !screen.contains(it)) {
        if let Some(color) = rest[at].filter(|_| !sheet.document.palette.is_empty()) {
            let picture = colors.iter().position(|it| it.contains(&rest[at])).unwrap_or(0);
            let frame = sheet.describe(picture);
            let color = hex(color);
            let cause =
                format!("{frame} has {color}, and WASM-4 shows only the palette's first 4 colours");
            return Err(Error::new(cause, "move it up in the palette, or repaint it"));
        }
        let cause = format!("the sheet has {} colours, and WASM-4 shows 4", entries.len());
        return Err(Error::new(
            cause,
            "use fewer, or pack with a `palette` of 4 or with `colors = 3`",
        ));
    }
    Ok(std::array::from_fn(|at| screen.get(at).copied().flatten()))
}
