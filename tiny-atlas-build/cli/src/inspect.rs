//! `inspect`: what is in a sheet.

use serde_json::{Value, json};
use tiny_atlas_build::__private::RustNames;
use tiny_atlas_build::__private::gba_backgrounds;
use tiny_atlas_build::{Error, Generator, PixelFormat, Sheet};

use crate::arguments::Inspect;
use crate::output::{self, counted};

pub(crate) fn run(arguments: &Inspect) -> Result<(), Error> {
    let sheet = arguments.sheet.open()?;
    output::print(&if !arguments.pixels.is_empty() {
        bytes(&sheet, arguments)?
    } else if arguments.json {
        crate::json::describe(&sheet, |name| name.to_string_lossy().into(), [])
    } else if arguments.text {
        sheet.pages().iter().map(|page| format!("{}\n", page.text.trim())).collect()
    } else {
        format!("{}: {}\n{}", arguments.sheet.path.display(), summary(&sheet), listing(&sheet))
    })
}

/// Its frames, size, occupancy and bytes of metadata, on one line.
pub(crate) fn summary(sheet: &Sheet) -> String {
    let document = sheet.document();
    let sizes =
        Vec::from_iter(document.pages.iter().map(|it| format!("{}×{}", it.size[0], it.size[1])));
    let sizes = match sizes.len() {
        ..=3 => sizes.join(" + "),
        pages => format!("{pages} pages from {}", sizes[0]),
    };
    let scale = document.scale.map(|it| format!(" at a scale of {it}")).unwrap_or_default();
    let levels = match sheet.levels().len() {
        0 => String::new(),
        count => counted(count, "level") + ", ",
    };
    format!(
        "{levels}{}, {}, {sizes}{scale}, {:.1}% occupied, {} of metadata",
        counted(document.frames.len(), "frame"),
        counted(document.animations.len(), "animation"),
        sheet.occupancy() * 100.0,
        counted(sheet.pages().iter().map(|page| page.text.len()).sum(), "byte"),
    )
}

/// Where the module's `BYTES` go.
fn bytes(sheet: &Sheet, arguments: &Inspect) -> Result<String, Error> {
    let generator = arguments.pixels.iter().copied().fold(Generator::new(), Generator::pixels);
    let parts = generator.bytes(sheet)?;
    let total: usize = parts.iter().map(|(_, bytes)| bytes).sum();
    if arguments.json {
        return Ok(format!("{:#}\n", json!({ "bytes": total, "parts": Value::from_iter(parts) })));
    }
    let mut needs = Vec::new();
    if arguments.pixels.contains(&PixelFormat::Gba) {
        for (level, counts) in sheet.levels().iter().zip(gba_backgrounds(sheet)?.needs) {
            needs.push(
                [level.name.clone()].into_iter().chain(counts.map(|it| it.to_string())).collect(),
            );
        }
    }
    let rows = parts.into_iter().chain([("in all, as `BYTES`".into(), total)]);
    let rows = rows.map(|(what, bytes)| vec![format!("{bytes:>9}"), what]);
    Ok(format!(
        "{}: {}\n{}{}",
        arguments.sheet.path.display(),
        summary(sheet),
        table(&["    bytes", ""], rows.collect()),
        table(&["level", "layers", "tiles at once", "banks"], needs)
    ))
}

fn listing(sheet: &Sheet) -> String {
    let document = sheet.document();
    let tables = sheet.document().tables(None);
    let names = RustNames::of(document);
    let animations =
        document.animations.iter().zip(&tables.animations).zip(&names.animations.variants).map(
            |((it, row), variant)| {
                vec![
                    it.name.escape_debug().to_string(),
                    format!("Anim::{variant}"),
                    format!("{}-{}", it.start, it.end),
                    format!("{}×{}", it.size[0], it.size[1]),
                    format!("{} ms", (row.total_nanos() + 500_000) / 1_000_000),
                    it.direction.name().into(),
                    if it.repeat == 0 { "for ever".into() } else { it.repeat.to_string() },
                ]
            },
        );
    let frame_variants = names.variant_of_each_frame();
    let frames =
        document.frames.iter().zip(&tables.frames).enumerate().map(|(index, (it, row))| {
            let name = it.name.as_deref();
            let slices = it.slices.iter().map(|slice| format!("slice {:?}", slice.name));
            let events = it.events.iter().map(|event| format!("event {event:?}"));
            let others = [
                it.rotated.then(|| "rotated".into()),
                it.border.map(|it| format!("border {it:?}")),
            ];
            let pivot = it.pivot.map(|[x, y]| format!("pivot {x},{y}"));
            vec![
                index.to_string(),
                name.unwrap_or_default().escape_debug().to_string(),
                frame_variants[index]
                    .as_ref()
                    .map(|variant| format!("Frame::{variant}"))
                    .unwrap_or_default(),
                (usize::from(it.page) + 1).to_string(),
                format!("{}×{} at {},{}", row.width, row.height, row.x, row.y),
                format!("{}×{}", row.canvas_width, row.canvas_height),
                row.duration_ms.to_string(),
                Vec::from_iter(
                    others.into_iter().flatten().chain(pivot).chain(slices).chain(events),
                )
                .join(", "),
            ]
        });
    let casts = document.casts.iter().map(|it| {
        let members = [&it.actors, &it.states, &it.facings].map(|names| names.join(", "));
        let cells = [it.name.clone(), it.pattern.clone()].into_iter().chain(members);
        cells.map(|cell| cell.escape_debug().to_string()).collect()
    });
    let grids = document.grids.iter().map(|it| {
        let shape = format!("{}×{}", it.columns, it.cells.len() / usize::from(it.columns));
        vec![it.name.escape_debug().to_string(), shape]
    });
    let fonts = document.fonts.iter().map(|it| {
        let counts =
            [it.glyphs.len(), it.kerning.len(), it.line_height.into()].map(|it| it.to_string());
        [it.name.escape_debug().to_string()].into_iter().chain(counts).collect()
    });
    table(&["level", "in Rust", "size", "layers", "objects"], crate::levels::rows(sheet))
        + &table(&["kind", "in Rust", "fields"], crate::levels::type_rows(sheet))
        + &table(&["enum", "variants"], crate::levels::enum_rows(sheet))
        + &table(&["grid", "cells"], grids.collect())
        + &table(&["font", "glyphs", "kerning", "line height"], fonts.collect())
        + &table(&["cast", "animations", "actors", "states", "facings"], casts.collect())
        + &table(
            &["animation", "in Rust", "frames", "canvas", "length", "direction", "passes"],
            animations.collect(),
        )
        + &table(
            &["frame", "name", "in Rust", "page", "stored", "canvas", "ms", ""],
            frames.collect(),
        )
}

fn table(header: &[&str], mut rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, header.iter().map(ToString::to_string).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count().min(60)).max();
    let widths = Vec::from_iter((0..header.len()).filter_map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    format!("\n{}", String::from_iter(rows.iter().map(line)))
}
