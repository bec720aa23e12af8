//! Each frame's opaque pixels, in the layout that the runtime's `pixels/runs.rs` describes.

use std::collections::{BTreeSet, HashMap};

use tiny_atlas_format::color::to_rgb565;

use super::Decoded;
use super::banks::{Banks, COLORS_PER_BANK, device_colors};
use super::indexed::pack;
use crate::image::Image;
use crate::image::color::opaque;
use crate::support::error::{Error, Result};

const MAX_COLORS: usize = 256;
const HAS_WIDE_INDICES: u8 = 1;
const IS_OPAQUE: u8 = 2;

/// A whole sheet, as `tiny_atlas::pixels::Runs` takes it.
pub(crate) struct Runs {
    pub(crate) starts: Vec<u8>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) palette: Vec<u16>,
}

pub(crate) fn convert(sheet: &Decoded<'_>) -> Result<Runs> {
    let sets = device_colors(sheet, to_rgb565)?;
    if let Some(at) = sets.iter().position(|it| it.len() > MAX_COLORS) {
        let cause = format!(
            "{} has {} colours, and a frame of runs holds {MAX_COLORS}",
            sheet.describe(at),
            sets[at].len()
        );
        return Err(Error::new(cause, "use `rgb565`, or pack with `colors = 256`"));
    }
    let (palette, windows) = share_colors(&sets, sheet);
    let mut bytes = Vec::new();
    let mut starts = Vec::new();
    let mut known = HashMap::new();
    for ((image, set), window) in sheet.images().zip(&sets).zip(windows) {
        let too_large = || {
            Error::limit(
                "the sheet is over the limit of a million colours or 4 GB of runs",
                "split it into several sheets",
            )
        };
        let first = u16::try_from(window.start / 16).map_err(|_| too_large())?;
        let start = u32::try_from(bytes.len()).map_err(|_| too_large())?;
        let record = [&first.to_le_bytes()[..], &encode(&image?, &palette[window])].concat();
        starts.push(match set.is_empty() {
            true => u32::MAX,
            false => *known.entry(record).or_insert_with_key(|record| {
                bytes.extend(record);
                start
            }),
        });
    }
    Ok(Runs {
        starts: sheet.picture_of_frame.iter().flat_map(|&at| starts[at].to_le_bytes()).collect(),
        bytes,
        palette: palette.into_iter().map(Option::unwrap_or_default).collect(),
    })
}

/// All the colours, and the part of them that each set's indices reach: a bank, or else more.
fn share_colors(
    sets: &[BTreeSet<u16>],
    sheet: &Decoded<'_>,
) -> (Vec<Option<u16>>, Vec<std::ops::Range<usize>>) {
    let is_narrow = |set: &&BTreeSet<u16>| set.len() <= COLORS_PER_BANK;
    let Banks { banks, chosen } = Banks::new(
        &Vec::from_iter(sets.iter().filter(is_narrow)),
        &sheet.document.palette,
        to_rgb565,
    );
    let mut palette = banks.concat();
    let mut chosen = chosen.into_iter();
    let mut wide = 0;
    let windows = Vec::from_iter(sets.iter().map(|set| {
        if let Some(bank) = is_narrow(&set).then(|| chosen.next()).flatten() {
            return bank * 16..bank * 16 + 16;
        }
        // Frames share the last 256 entries, adding to them, until those are full.
        let reached = |palette: &[Option<u16>], start: usize| {
            BTreeSet::from_iter(palette[start..].iter().take(MAX_COLORS).flatten().copied())
        };
        let missing = Vec::from_iter(set.difference(&reached(&palette, wide)).copied());
        if missing.is_empty() || palette.len() + missing.len() <= wide + MAX_COLORS {
            palette.extend(missing.into_iter().map(Some));
        } else {
            wide = palette.len().next_multiple_of(16);
            palette.resize(wide, None);
            palette.extend(set.iter().copied().map(Some));
        }
        wide..palette.len().min(wide + MAX_COLORS)
    }));
    (palette, windows)
}

/// A frame's flags, and then its indices or its rows.
fn encode(image: &Image, colors: &[Option<u16>]) -> Vec<u8> {
    let known = HashMap::<_, _>::from_iter(
        colors.iter().enumerate().rev().filter_map(|(at, it)| Some(((*it)?, at as u8))),
    );
    let indices =
        Vec::from_iter(image.pixels().iter().map(|&it| opaque(it).map(|it| known[&to_rgb565(it)])));
    let (bits, flags) =
        if colors.len() > 16 || colors[0].is_some() { (8, HAS_WIDE_INDICES) } else { (4, 0) };
    if !indices.contains(&None) {
        let rows = indices.chunks(image.size()[0].max(1).into());
        let rows = rows.flat_map(|row| pack(row.iter().flatten().copied(), bits));
        return [flags | IS_OPAQUE].into_iter().chain(rows).collect();
    }
    let mut bytes = vec![flags];
    for row in indices.chunks(image.size()[0].into()).map(|row| encode_row(row, bits)) {
        match u8::try_from(row.len()) {
            Ok(len @ ..=254) => bytes.push(len),
            _ => bytes.extend([255].into_iter().chain((row.len() as u16).to_le_bytes())),
        }
        bytes.extend(row);
    }
    bytes
}

fn encode_row(row: &[Option<u8>], bits: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut skip = 0;
    for run in row.chunk_by(|a, b| a.is_some() == b.is_some()) {
        if run[0].is_none() {
            skip = run.len();
            continue;
        }
        for part in run.chunks(255) {
            // A longer gap takes runs of no pixels.
            bytes.extend([255, 0].repeat(skip / 255));
            bytes.extend([(std::mem::take(&mut skip) % 255) as u8, part.len() as u8]);
            bytes.extend(pack(part.iter().flatten().copied(), bits));
        }
    }
    bytes
}
