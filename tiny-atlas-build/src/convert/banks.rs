//! Palettes of 16 entries, shared between frames that each fit one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Decoded, PixelFormat};
use crate::image::color::{Entry, Rgb};
use crate::support::error::{Error, Result};
use crate::support::text::first_few;

/// The colours of a bank, beside its clear entry 0.
pub(super) const COLORS_PER_BANK: usize = 15;

pub(super) type Bank<C> = [Option<C>; 16];

/// Banks of a device's colours `C`, and the one for each set of colours.
pub(super) struct Banks<C> {
    pub(super) banks: Vec<Bank<C>>,
    pub(super) chosen: Vec<usize>,
}

/// Each picture's opaque colours, as a device has them.
pub(super) fn device_colors<C: Ord>(
    sheet: &Decoded<'_>,
    convert: impl Fn(Rgb) -> C,
) -> Result<Vec<BTreeSet<C>>> {
    Ok(sheet
        .colors()?
        .into_iter()
        .map(|it| it.into_iter().flatten().map(&convert).collect())
        .collect())
}

impl<C: Copy + Ord> Banks<C> {
    /// A bank for each picture that `is_wanted`. `holder` names what has too few colours for one.
    pub(super) fn of(
        sheet: &Decoded<'_>,
        convert: impl Fn(Rgb) -> C,
        holder: &str,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let mut sets = device_colors(sheet, &convert)?;
        sets.iter_mut()
            .enumerate()
            .filter(|(at, _)| !is_wanted(*at))
            .for_each(|(_, set)| set.clear());
        let too_rich =
            Vec::from_iter((0..sets.len()).filter(|&at| sets[at].len() > COLORS_PER_BANK));
        if let [first, others @ ..] = &too_rich[..] {
            let (frame, count) = (sheet.describe(*first), sets[*first].len());
            let mut cause =
                format!("{frame} has {count} colours, and {holder} holds {COLORS_PER_BANK}");
            if !others.is_empty() {
                let others = Vec::from_iter(others.iter().map(|&at| sheet.describe(at)));
                cause += &format!("; there are too many in {} too", first_few(&others));
            }
            let help = "use fewer colours, or reduce a frame with `colors = 15` in its table of `[frames]`, which is `[frames.\"*\"]` for all";
            return Err(Error::new(cause, help));
        }
        Ok(Self::new(&Vec::from_iter(&sets), &sheet.document.palette, convert))
    }

    /// The rows of 16 of a `fixed` palette come first, and a set that is within one keeps its indices.
    /// The other sets share as few further banks as they can.
    pub(super) fn new(sets: &[&BTreeSet<C>], fixed: &[Entry], convert: impl Fn(Rgb) -> C) -> Self {
        let mut banks = Vec::from_iter(rows_of(fixed).map(|row| {
            let mut bank: Bank<C> =
                std::array::from_fn(|at| row.get(at).copied().flatten().map(&convert));
            // Entry 0 has to be clear, so a colour there moves to the first free entry.
            let free = bank.iter().position(Option::is_none).unwrap_or(0);
            bank.swap(0, free);
            bank[0] = None;
            bank
        }));
        let row_of = |set: &BTreeSet<C>| {
            banks.iter().position(|bank| set.iter().all(|&it| bank.contains(&Some(it))))
        };
        let rows = Vec::from_iter(sets.iter().map(|set| row_of(set)));
        let mut order = Vec::from_iter((0..sets.len()).filter(|&at| rows[at].is_none()));
        order.sort_by_key(|&at| Reverse(sets[at].len()));

        let mut shared = Vec::<BTreeSet<C>>::new();
        let mut chosen = Vec::from_iter(rows.iter().map(|it| it.unwrap_or(0)));
        for at in order {
            // Hardware shows 16 at once, so looking much further back would only cost time.
            let recent = shared.iter().enumerate().rev().take(64);
            let growths = recent.map(|(index, bank)| (sets[at].difference(bank).count(), index));
            let fitting =
                growths.filter(|&(growth, index)| shared[index].len() + growth <= COLORS_PER_BANK);
            let index = fitting.min().map_or(shared.len(), |(_, index)| index);
            if index == shared.len() {
                shared.push(BTreeSet::new());
            }
            shared[index].extend(sets[at]);
            chosen[at] = banks.len() + index;
        }
        banks.extend(shared.into_iter().map(|colors| {
            let mut entries = [None].into_iter().chain(colors.into_iter().map(Some));
            [(); 16].map(|()| entries.next().flatten())
        }));
        Self { banks, chosen }
    }
}

/// A palette of whole rows stays cut as its file was, though a clear entry was added to it. Sheets
/// of version 0.1 have that entry first.
fn rows_of(fixed: &[Entry]) -> std::slice::Chunks<'_, Entry> {
    match fixed {
        [None, rows @ ..] if rows.len() > 16 && rows.len() % 16 == 0 => rows.chunks(16),
        [rows @ .., None] if rows.len() % 16 == 0 => rows.chunks(16),
        _ => fixed.chunks(16),
    }
}

/// Says which frames would fit a bank, but are in no one row of the fixed palette.
pub(crate) fn describe_renumbered(
    sheet: &Decoded<'_>,
    formats: &[PixelFormat],
) -> Result<Option<String>> {
    let fixed = &sheet.document.palette;
    let in_banks = [PixelFormat::Gba, PixelFormat::Banked4, PixelFormat::Runs];
    let Some(format) = formats.iter().find(|it| in_banks.contains(it) && !fixed.is_empty()) else {
        return Ok(None);
    };
    let sets = device_colors(sheet, |color| color)?;
    let narrow = sets.iter().enumerate().filter(|(_, it)| it.len() <= COLORS_PER_BANK);
    let (pictures, sets): (Vec<_>, Vec<_>) = narrow.unzip();
    let banks = pictures.into_iter().zip(Banks::new(&sets, fixed, |color| color).chosen);
    let outside = banks.filter(|&(_, bank)| bank >= rows_of(fixed).len());
    let frames = Vec::from_iter(outside.map(|(picture, _)| sheet.describe(picture)));
    Ok((!frames.is_empty()).then(|| {
        format!(
            "`{format}` cannot keep the palette's indices for {}, whose colours are in no one row of 16 \
             entries, less its first; put them in one row",
            first_few(&frames)
        )
    }))
}

/// The first entry that is `color`, or else 0.
pub(super) fn index_in<C: PartialEq>(entries: &[Option<C>], color: Option<C>) -> u8 {
    entries.iter().position(|it| *it == color).unwrap_or(0) as u8
}
