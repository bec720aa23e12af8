//! A sheet as JSON, for `inspect --json` and the preview page.

use std::cell::Cell;
use std::ffi::OsStr;
use std::io;

use serde::ser::{SerializeMap, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};
use tiny_atlas_build::__private::RustNames;
use tiny_atlas_build::{Animation, Cast, FontInfo, Frame, GridInfo, Rect, Sheet};
use tiny_atlas_format::rows::{AnimRow, FrameRow};

/// An object with `more` fields after its own. It is written a row at a time, since the whole as a
/// `Value` would take many times its size. `file_name` spells the names of its pages.
pub(crate) fn describe<const N: usize>(
    sheet: &Sheet,
    file_name: fn(&OsStr) -> String,
    more: [(&str, Value); N],
) -> String {
    let document = sheet.document();
    let tables = sheet.document().tables(None);
    let names = RustNames::of(document);
    let files = sheet.pages().iter().map(|it| file_name(it.path.file_name().unwrap_or_default()));
    let mut text = Vec::new();
    let is_table = &Cell::new(false);
    let mut serializer =
        serde_json::Serializer::with_formatter(&mut text, Lines { depth: 0, is_table });
    let written = serializer.serialize_map(None).and_then(|mut object| {
        object.serialize_entry("pages", &Value::from_iter(files))?;
        object.serialize_entry("page_sizes", &tables.pages)?;
        is_table.set(true);
        object.serialize_entry(
            "frames",
            &Rows(
                document
                    .frames
                    .iter()
                    .zip(&tables.frames)
                    .zip(names.variant_of_each_frame())
                    .map(frame),
            ),
        )?;
        let animations =
            document.animations.iter().zip(&tables.animations).zip(&names.animations.variants);
        object.serialize_entry("animations", &Rows(animations.map(animation)))?;
        is_table.set(false);
        object.serialize_entry("slice_user_data", &document.slice_notes)?;
        if !document.casts.is_empty() {
            object.serialize_entry("casts", &Rows(document.casts.iter().map(cast)))?;
        }
        if !document.grids.is_empty() {
            object.serialize_entry("grids", &Rows(document.grids.iter().map(grid)))?;
        }
        if !document.fonts.is_empty() {
            object.serialize_entry("fonts", &Rows(document.fonts.iter().map(font)))?;
        }
        if !sheet.levels().is_empty() {
            object.serialize_entry("levels", &Rows(crate::levels::described(sheet).into_iter()))?;
        }
        if !document.palette.is_empty() {
            let hex = |[r, g, b]: [u8; 3]| format!("#{r:02x}{g:02x}{b:02x}");
            object.serialize_entry(
                "palette",
                &Rows(document.palette.iter().map(|it| json!(it.map(hex)))),
            )?;
        }
        document.scale.iter().try_for_each(|scale| object.serialize_entry("scale", scale))?;
        more.iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
        object.end()
    });
    written.expect("the keys are strings, and a Vec takes any bytes");
    String::from_utf8(text).expect("JSON is UTF-8") + "\n"
}

struct Rows<I>(I);

impl<I: Iterator<Item = Value> + Clone> serde::Serialize for Rows<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Gives a line to each field of the outermost object, and to each row of a table, to suit `grep`.
struct Lines<'a> {
    depth: usize,
    is_table: &'a Cell<bool>,
}

impl Lines<'_> {
    /// What comes before an item of the innermost object or list.
    fn indent(&self) -> &'static str {
        match self.depth {
            1 => "\n  ",
            2 if self.is_table.get() => "\n    ",
            _ => "",
        }
    }

    fn open(&mut self, out: &mut (impl io::Write + ?Sized), bracket: char) -> io::Result<()> {
        self.depth += 1;
        write!(out, "{bracket}")
    }

    fn close(&mut self, out: &mut (impl io::Write + ?Sized), bracket: char) -> io::Result<()> {
        let indent = self.indent().strip_suffix("  ").unwrap_or_default();
        self.depth -= 1;
        write!(out, "{indent}{bracket}")
    }
}

impl Formatter for Lines<'_> {
    fn begin_object<W: io::Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '{')
    }

    fn end_object<W: io::Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, '}')
    }

    fn begin_array<W: io::Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '[')
    }

    fn end_array<W: io::Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, ']')
    }

    fn begin_array_value<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        write!(out, "{}{}", if is_first { "" } else { "," }, self.indent())
    }

    fn begin_object_key<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: io::Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.depth == 1 { b": " } else { b":" })
    }
}

pub(crate) fn rect(it: Rect) -> Value {
    json!({ "x": it.x, "y": it.y, "width": it.width, "height": it.height })
}

fn frame(((frame, row), variant): ((&Frame, &FrameRow), Option<&str>)) -> Value {
    let slices = frame.slices.iter().map(|it| {
        json!({ "name": it.name, "bounds": rect(it.bounds), "center": it.center.map(rect), "pivot": it.pivot })
    });
    json!({
        "name": frame.name,
        "variant": variant,
        "page": row.page,
        "x": row.x,
        "y": row.y,
        "width": row.width,
        "height": row.height,
        "local_x": row.local_x,
        "local_y": row.local_y,
        "rotated": row.rotated,
        "canvas_width": row.canvas_width,
        "canvas_height": row.canvas_height,
        "duration_ms": row.duration_ms,
        "pivot": frame.pivot.unwrap_or(frame.canvas.map(|side| f32::from(side) / 2.0)),
        "border": frame.border,
        "slices": Vec::from_iter(slices),
        "events": frame.events,
    })
}

fn animation(((animation, row), variant): ((&Animation, &AnimRow), &String)) -> Value {
    json!({
        "name": animation.name,
        "variant": variant,
        "width": row.width,
        "height": row.height,
        "start": row.start,
        "end": row.end,
        "direction": animation.direction.name(),
        "repeat": animation.repeat,
        "fps": animation.fps,
        "user_data": animation.note,
    })
}

pub(crate) fn cast(cast: &Cast) -> Value {
    json!({
        "name": cast.name,
        "pattern": cast.pattern,
        "actors": cast.actors,
        "states": cast.states,
        "facings": cast.facings,
        "mirror": cast.mirrors,
        "art": cast.art_names,
        "unfaced": cast.unfaced,
        "fallback": cast.fallbacks,
    })
}

fn grid(grid: &GridInfo) -> Value {
    json!({ "name": grid.name, "columns": grid.columns, "cells": grid.cells })
}

fn font(font: &FontInfo) -> Value {
    let glyphs = font.glyphs.iter().map(|(character, glyph)| {
        json!({ "character": character, "frame": glyph.frame, "advance": glyph.advance, "icon": glyph.is_icon })
    });
    let kerning =
        font.kerning.iter().map(|([first, second], amount)| json!([first, second, amount]));
    json!({
        "name": font.name,
        "line_height": font.line_height,
        "baseline": font.baseline,
        "fallback": font.fallback,
        "glyphs": Value::from_iter(glyphs),
        "kerning": Value::from_iter(kerning),
    })
}
