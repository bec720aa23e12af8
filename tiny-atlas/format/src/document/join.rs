//! Makes one document of a sheet's pages.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use super::counts::{check_count, check_unique};
use super::page::check_marks;
use super::{Animation, Document, Page, PageInfo};
use crate::error::{Error, Problem};
use crate::validate::check_range;

const MISMATCH: Problem = Problem::Pages { why: "the pages are not all from one packing" };

impl Document {
    /// Joins a sheet's pages, given in order. A later page by itself is a whole sheet too.
    ///
    /// # Errors
    /// If the pages are not all of one sheet, or what spans them is faulty or over a limit.
    pub fn join(mut pages: Vec<Page>) -> Result<Self, Error> {
        if pages.first().is_none_or(|first| first.files.len() + 1 != pages.len()) {
            return Err(Problem::Pages { why: "the sheet has another number of pages" }.into());
        }
        let notes = BTreeMap::from_iter(take(&mut pages[0].animation_notes));
        let mut document = match &mut pages[..] {
            [only] => take(&mut only.document),
            _ => join_several(pages)?,
        };
        document.check_mark_names()?;
        document.check_groups()?;
        for animation in &mut document.animations {
            animation.note = notes.get(&animation.name).cloned();
        }
        Ok(document)
    }

    /// Slices and events are numbered in 16 bits, like frames.
    fn check_mark_names(&self) -> Result<(), Problem> {
        let slices = self.frames.iter().flat_map(|frame| &frame.slices).map(|slice| &slice.name);
        check_count("names of slices", BTreeSet::from_iter(slices).len())?;
        let events = self.frames.iter().flat_map(|frame| &frame.events);
        check_count("names of events", BTreeSet::from_iter(events).len())
    }
}

fn join_several(mut pages: Vec<Page>) -> Result<Document, Problem> {
    let first = &mut pages[0];
    let files = take(&mut first.files);
    let order = take(&mut first.order);
    let spans = take(&mut first.spans);
    let sheet_id = first.sheet_id;
    let Document {
        slice_notes,
        casts,
        grids,
        fonts,
        palette,
        scale,
        max_size,
        padding,
        levels_checksum,
        ..
    } = &mut first.document;
    let mut sheet = Document {
        slice_notes: take(slice_notes),
        casts: take(casts),
        grids: take(grids),
        fonts: take(fonts),
        palette: take(palette),
        scale: *scale,
        max_size: *max_size,
        padding: *padding,
        levels_checksum: *levels_checksum,
        ..Document::default()
    };
    if pages.iter().enumerate().any(|(at, page)| page.index() != at || page.sheet_id != sheet_id) {
        return Err(MISMATCH);
    }
    check_marks(pages.iter().map(|page| page.marks).sum())?;

    // For each page, where its frames went in the whole sheet.
    let mut places = alloc::vec![Vec::new(); pages.len()];
    for (index, count) in order {
        let page = &mut pages.get_mut(usize::from(index)).ok_or(MISMATCH)?.document;
        let places = &mut places[usize::from(index)];
        for _ in 0..count {
            let mut frame = take(page.frames.get_mut(places.len()).ok_or(MISMATCH)?);
            frame.page = index;
            places.push(sheet.frames.len() as u16);
            sheet.frames.push(frame);
        }
        check_count("frames", sheet.frames.len())?;
    }

    let mut local = Vec::new();
    let files = [String::new()].into_iter().chain(files);
    for ((Page { document: page, .. }, places), file) in pages.into_iter().zip(places).zip(files) {
        if places.len() != page.frames.len() {
            return Err(MISMATCH);
        }
        sheet.pages.push(PageInfo::new(file, page.pages[0].size));
        local.extend(page.animations.into_iter().map(|animation| Animation {
            start: places[usize::from(animation.start)],
            end: places[usize::from(animation.end)],
            ..animation
        }));
    }
    check_count("animations", local.len() + spans.len())?;
    local.sort_by_key(|animation| animation.start);

    let mut local = local.into_iter();
    for (position, span) in spans {
        check_range(&span.record(), sheet.frames.len())?;
        let before = usize::from(position).saturating_sub(sheet.animations.len());
        sheet.animations.extend(local.by_ref().take(before));
        sheet.animations.push(span);
    }
    sheet.animations.extend(local);

    check_unique("frames", sheet.frames.iter().filter_map(|frame| frame.name.as_ref()))?;
    check_unique("animations", sheet.animations.iter().map(|animation| &animation.name))?;
    Ok(sheet)
}
