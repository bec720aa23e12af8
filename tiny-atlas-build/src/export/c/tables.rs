//! The enums and the rows, in the order of the fields of `types.h`.

use tiny_atlas_format::rows::{AnimRow, FrameRow, SliceRow};
use tiny_atlas_format::{Document, FontInfo};

use super::header::Header;
use crate::export::losses::borders;
use crate::support::error::Result;

pub(super) fn write(document: &Document, header: &mut Header) -> Result<()> {
    fn all<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<Option<&'a str>> {
        names.into_iter().map(|it| Some(&**it)).collect()
    }
    let tables = document.tables(None);
    header.code("\n/* Pixels of the sheet per pixel of the original art. */\n");
    header.define("SCALE", format_args!("{:?}f", document.scale.unwrap_or(1.0)));
    header.table("size", "pages", tables.pages.iter().map(|it| it.map(i64::from)));
    header.code(
        "\n/* The index in its page, row by row, of a frame's upright pixel. */\n\
         static inline size_t @sheet_pixel_index(const @sheet_frame *frame, unsigned x, unsigned y) {\n    \
             size_t column = frame->x + (frame->rotated ? y : x);\n    \
             size_t row = frame->y + (frame->rotated ? frame->width - 1u - x : y);\n    \
             return row * @sheet_pages[frame->page].width + column;\n\
         }\n",
    );
    header.names("frame", &Vec::from_iter(document.frames.iter().map(|it| it.name.as_deref())))?;
    header.table("frame", "frames", tables.frames.iter().map(frame));
    header.names("anim", &all(document.animations.iter().map(|it| &it.name)))?;
    header.table("animation", "animations", tables.animations.iter().map(animation));
    header.names("slice", &all(&tables.slice_names))?;
    header.table("slice", "slices", tables.slices.iter().map(slice));
    header.names("event", &all(&tables.event_names))?;
    header.table(
        "event",
        "events",
        tables.events.iter().map(|it| [it.frame, it.event].map(i64::from)),
    );
    let panels =
        document.frames.iter().zip(0..=u16::MAX).filter_map(|(it, at)| Some((at, borders(it)?)));
    header.table(
        "border",
        "borders",
        panels
            .map(|(at, [left, top, right, bottom])| [at, left, top, right, bottom].map(i64::from)),
    );
    header.names("grid", &all(document.grids.iter().map(|it| &it.name)))?;
    grids(document, header);
    header.names("font", &all(document.fonts.iter().map(|it| &it.name)))?;
    fonts(&document.fonts, header);
    Ok(())
}

fn frame(row: &FrameRow) -> [i64; 13] {
    let pivot = |canvas: u16, eighths: i16| 8 * i64::from(canvas) + 2 * i64::from(eighths);
    let [x, y, width, height, left, top, canvas_width, canvas_height] = [
        row.x,
        row.y,
        row.width,
        row.height,
        row.local_x,
        row.local_y,
        row.canvas_width,
        row.canvas_height,
    ]
    .map(i64::from);
    let pivot_x = pivot(row.canvas_width, row.pivot_x);
    let pivot_y = pivot(row.canvas_height, row.pivot_y);
    [
        x,
        y,
        width,
        height,
        left,
        top,
        canvas_width,
        canvas_height,
        pivot_x,
        pivot_y,
        row.duration_ms.into(),
        row.page.into(),
        row.rotated.into(),
    ]
}

fn animation(row: &AnimRow) -> [i64; 5] {
    let micros = row.frame_nanos().map_or(0, |nanos| (nanos as i64 + 500) / 1000);
    [row.start.into(), row.frame_count().into(), row.direction() as i64, row.repeat.into(), micros]
}

fn slice(row: &SliceRow) -> [i64; 13] {
    let bounds = row.bounds();
    let center = row.center().unwrap_or_default();
    let [x, y] = [bounds.x, bounds.y].map(i64::from);
    let [width, height] = [bounds.width, bounds.height].map(i64::from);
    let [right, down] =
        row.pivot().map_or([8 * width, 8 * height], |it| it.map(|at| 16 * i64::from(at)));
    [
        row.slice.into(),
        row.start.into(),
        row.end.into(),
        x,
        y,
        width,
        height,
        16 * x + right,
        16 * y + down,
        center.x.into(),
        center.y.into(),
        center.width.into(),
        center.height.into(),
    ]
}

fn grids(document: &Document, header: &mut Header) {
    let mut next = 0;
    let rows = document.grids.iter().map(|it| {
        let columns = i64::from(it.columns);
        let count = it.cells.len() as i64;
        next += count;
        [columns, count / columns, next - count]
    });
    header.table("grid", "grids", rows);
    if !document.grids.is_empty() {
        header.numbers(
            "uint16_t",
            "cells",
            document.grids.iter().flat_map(|it| it.cells.iter().copied()),
        );
    }
}

fn fonts(fonts: &[FontInfo], header: &mut Header) {
    let code = |character: char| i64::from(u32::from(character));
    let mut next = [0, 0];
    let rows = fonts.iter().map(|it| {
        let [first, first_pair] = next;
        let [glyphs, pairs] = [it.glyphs.len(), it.kerning.len()].map(|it| it as i64);
        next = [first + glyphs, first_pair + pairs];
        [
            it.line_height.into(),
            it.baseline.into(),
            it.fallback.map_or(-1, code),
            first,
            glyphs,
            first_pair,
            pairs,
        ]
    });
    header.table("font", "fonts", rows);
    let glyphs = fonts.iter().flat_map(|it| &it.glyphs);
    header.table(
        "glyph",
        "glyphs",
        glyphs.map(|(&it, glyph)| {
            [code(it), glyph.frame.map_or(-1, i64::from), glyph.advance.into()]
        }),
    );
    let pairs = fonts.iter().flat_map(|it| &it.kerning);
    header.table(
        "pair",
        "kerning",
        pairs.map(|(&[first, second], &amount)| [code(first), code(second), amount.into()]),
    );
}
