//! Keeps a scaled font's glyphs on one line, and on whole pixels.

use std::collections::BTreeSet;

use crate::model::{Art, Picture};
use crate::support::limits::MAX_SIDE;

/// How many clear pixels a glyph's side may gain, to find a length that scales to a whole number.
const MAX_PADDING: i32 = 32;

/// Widens each glyph's canvas so that its pivot, which is the pen, will still be at a pixel's corner.
pub(super) fn align(art: &mut Art, factor: f32) {
    let whole_from = |least: i32| {
        let error = |&len: &i32| {
            ((len as f32 * factor - (len as f32 * factor).round()).abs() * 1024.0) as u32
        };
        (least..=least + MAX_PADDING).min_by_key(error).unwrap_or(least)
    };
    for_each_glyph(art, |glyph, pen| {
        let before = pen.map(whole_from);
        let after = [0, 1].map(|axis| whole_from(i32::from(glyph.canvas[axis]) - pen[axis]));
        let corner = [0, 1].map(|axis| i32::from(glyph.offset[axis]) + before[axis] - pen[axis]);
        place(glyph, corner, [before[0] + after[0], before[1] + after[1]], before);
    });
}

/// Gives each glyph its one clear pixel all round again, and scales the fonts' measures.
pub(super) fn finish(art: &mut Art, factor: f32) {
    for_each_glyph(art, |glyph, pen| {
        let pen = [0, 1].map(|axis| pen[axis] + 1 - i32::from(glyph.offset[axis]));
        place(glyph, [1, 1], glyph.image.size().map(|side| i32::from(side) + 2), pen);
    });
    let scaled = |pixels: i16| (f32::from(pixels) * factor).round() as i16;
    for font in art.groups.fonts.iter_mut().map(|it| &mut it.info) {
        font.line_height = (f32::from(font.line_height) * factor).round().max(1.0) as u16;
        font.baseline = scaled(font.baseline);
        for advance in font.glyphs.values_mut().map(|it| &mut it.advance) {
            *advance = if *advance > 0 { scaled(*advance).max(1) } else { scaled(*advance) };
        }
        font.kerning.retain(|_, amount| {
            *amount = scaled(*amount);
            *amount != 0
        });
    }
}

/// A frame with a name is art too, and keeps its canvas.
fn for_each_glyph(art: &mut Art, mut change: impl FnMut(&mut Picture, [i32; 2])) {
    for index in
        BTreeSet::from_iter(art.groups.fonts.iter().flat_map(|it| it.pictures.values().copied()))
    {
        let glyph = &mut art.pictures[index];
        if let (None, Some(pivot)) = (&glyph.name, glyph.pivot) {
            change(glyph, pivot.map(|at| i32::from(at.round() as i16)));
        }
    }
}

fn place(glyph: &mut Picture, corner: [i32; 2], canvas: [i32; 2], pen: [i32; 2]) {
    let side = |pixels: i32| pixels.clamp(0, i32::from(MAX_SIDE) + 1) as u16;
    glyph.offset = corner.map(side);
    glyph.canvas = canvas.map(side);
    glyph.pivot = Some(pen.map(|at| at as f32));
}
