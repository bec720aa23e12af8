//! A few bits a pixel, and one palette for the whole sheet.

use std::collections::{BTreeSet, HashMap};

use tiny_atlas_format::color::lightness;

use super::Decoded;
use super::banks::COLORS_PER_BANK;
use crate::image::color::{Entry, hex, opaque};
use crate::support::error::{Error, Result};

/// The sheet's palette, and each page's indices into it.
pub(crate) fn convert(sheet: &Decoded<'_>, bits: usize) -> Result<(Vec<Entry>, Vec<Vec<u8>>)> {
    let colors = sheet.colors()?;
    let room = 1 << bits;
    let mut palette = palette(sheet, &colors);
    // A clear entry that was added after a full palette takes the place of a colour that no frame has.
    if palette.len() > room && palette.last() == Some(&None) {
        let is_used = |entry: &Entry| colors.iter().any(|own| own.contains(entry));
        if let Some(unused) = palette[..room].iter().rposition(|entry| !is_used(entry)) {
            palette.swap_remove(unused);
        }
    }
    match sheet.document.palette.is_empty() {
        true => check_count(sheet, &colors, &palette, room)?,
        false => check_entries(sheet, &colors, &palette, room)?,
    }
    palette.truncate(room);
    let indices = HashMap::<_, _>::from_iter(
        palette.iter().enumerate().rev().map(|(at, &it)| (it, at as u8)),
    );
    let pages = sheet.pages.iter().map(|image| {
        // A colour that is in no frame is never drawn, so any index will do for it.
        pack(image.pixels().iter().map(|&it| indices.get(&opaque(it)).copied().unwrap_or(0)), bits)
    });
    Ok((palette, pages.collect()))
}

/// Indices of so many bits, lowest first, up to a whole byte.
pub(super) fn pack(indices: impl Iterator<Item = u8>, bits: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (at, index) in indices.enumerate() {
        match (at * bits % 8, bytes.last_mut()) {
            (shift @ 1.., Some(last)) => *last |= index << shift,
            _ => bytes.push(index),
        }
    }
    bytes
}

/// The fixed palette, or else the pictures' `colors`: clear first, then from dark to light, however
/// the frames are packed.
pub(super) fn palette(sheet: &Decoded<'_>, colors: &[BTreeSet<Entry>]) -> Vec<Entry> {
    if !sheet.document.palette.is_empty() {
        return sheet.document.palette.clone();
    }
    let mut palette = Vec::from_iter(BTreeSet::from_iter(colors.iter().flatten().copied()));
    palette.sort_by_key(|entry| entry.map(lightness));
    palette
}

fn check_count(
    sheet: &Decoded<'_>,
    colors: &[BTreeSet<Entry>],
    palette: &[Entry],
    room: usize,
) -> Result<()> {
    let mut so_far = BTreeSet::<Entry>::new();
    let Some(culprit) = colors.iter().position(|own| {
        so_far.extend(own);
        so_far.len() > room
    }) else {
        return Ok(());
    };
    let counting = if palette.contains(&None) { " counting clear" } else { "" };
    let cause = format!(
        "the sheet has {} colours{counting}, and the format holds {room}: {}, with {} of them, is the \
         first that does not fit",
        palette.len(),
        sheet.describe(culprit),
        colors[culprit].len(),
    );
    let help = match room >= 16
        && colors.iter().all(|it| it.iter().flatten().count() <= COLORS_PER_BANK)
    {
        true => "each frame fits 15 colours, so `banked4` stores it at four bits".into(),
        false => format!("use a format with more bits, or pack with `colors = {}`", room - 1),
    };
    Err(Error::new(cause, help))
}

/// Refuses a colour that is not among the first `room` entries of a fixed palette.
pub(super) fn check_entries(
    sheet: &Decoded<'_>,
    colors: &[BTreeSet<Entry>],
    palette: &[Entry],
    room: usize,
) -> Result<()> {
    let indices =
        HashMap::<_, _>::from_iter(palette.iter().enumerate().rev().map(|(at, it)| (it, at)));
    for (picture, own) in colors.iter().enumerate() {
        let Some(color) = own.iter().find(|it| indices.get(it).is_none_or(|&at| at >= room)) else {
            continue;
        };
        let has = format!(
            "{} has {}",
            sheet.describe(picture),
            color.map_or("a clear pixel".into(), hex)
        );
        return Err(match indices.get(color) {
            Some(at) => {
                let counting = if palette[0].is_none() { ", counting clear as 0" } else { "" };
                let cause = format!(
                    "{has}, which is entry {at} of the palette{counting}, and the format holds {room}"
                );
                Error::new(cause, "use a shorter palette, a format with more bits, or `banked4`")
            }
            None => Error::new(
                format!("{has}, which the sheet's palette lacks"),
                "pack the sheet again from its art",
            ),
        });
    }
    Ok(())
}
