//! The page's text: the files of `web`, and the data that they show.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiny_atlas_build::__private::{Cut, EnumNames, RustNames, composed};
use tiny_atlas_build::{Cast, Document, Error, Generator, PixelFormat, Sheet};

use super::subject::Shown;
use crate::inspect;
use crate::json::rect;

/// Each comes after those that it imports. They become one module, so share their top-level names.
const SCRIPTS: [&str; 26] = [
    include_str!("web/dom.js"),
    include_str!("web/place.js"),
    include_str!("web/timeline.js"),
    include_str!("web/sheet.js"),
    include_str!("web/search.js"),
    include_str!("web/choice.js"),
    include_str!("web/paint.js"),
    include_str!("web/clock.js"),
    include_str!("web/thumbnails.js"),
    include_str!("web/cards.js"),
    include_str!("web/casts.js"),
    include_str!("web/typesetting.js"),
    include_str!("web/fonts.js"),
    include_str!("web/cuts.js"),
    include_str!("web/level-data.js"),
    include_str!("web/level-paint.js"),
    include_str!("web/level-facts.js"),
    include_str!("web/levels.js"),
    include_str!("web/costs.js"),
    include_str!("web/pages.js"),
    include_str!("web/marks.js"),
    include_str!("web/facts.js"),
    include_str!("web/viewer.js"),
    include_str!("web/trouble.js"),
    include_str!("web/live.js"),
    include_str!("web/main.js"),
];

/// The sheet as JSON, as `web/sheet.js` types it.
pub(super) fn data(shown: &Shown) -> String {
    let sheet = &shown.sheet;
    let document = shown.sheet.document();
    let tables = document.tables(None);
    let images = sheet.pages().iter().map(|it| data_url(&it.png));
    let casts = document.casts.iter().chain(&shown.unfinished_casts);
    let rust = shown.module.as_deref().map(|module| {
        let names = RustNames::of(document);
        let by_name =
            |of: &EnumNames<'_>| Value::from_iter(of.names.iter().copied().zip(of.paths(module)));
        json!({
            "frames": names.frame_expressions(sheet, module),
            "animations": names.animations.paths(module),
            "fonts": names.fonts.paths(module),
            "slices": by_name(&names.slices),
            "events": by_name(&names.events),
            "casts": names.character_expressions(module),
        })
    });
    let more = [
        ("title", shown.title.as_str().into()),
        ("summary", inspect::summary(sheet).into()),
        ("is_art", shown.is_art.into()),
        ("warnings", shown.warnings.clone().into()),
        // The player's own rows, so that the page has no rules of its own for rates.
        ("frame_nanos", tables.animations.iter().map(|it| it.frame_nanos()).collect()),
        ("unfinished_casts", shown.unfinished_casts.iter().map(crate::json::cast).collect()),
        ("roles", casts.map(|it| roles(document, it)).collect()),
        ("drawn_levels", super::levels::drawn(sheet, shown.module.as_deref())),
        ("rust", rust.into()),
        ("images", images.collect()),
    ];
    crate::json::describe(sheet, |name| composed(name), more)
}

/// Each role's animation, and whether that is mirrored, unless it has none.
fn roles(document: &Document, cast: &Cast) -> Value {
    let animations = document.animation_indices();
    cast.roles().map(|role| json!(cast.animation(role, |name| animations.get(name)))).collect()
}

/// What the sheet takes in each pixel format, or why it cannot have that.
pub(super) fn costs(sheet: &Sheet) -> Value {
    let cost = |format: PixelFormat| match Generator::new().pixels(format).bytes(sheet) {
        Ok(parts) => json!({ "format": format.to_string(), "parts": parts }),
        Err(error) => {
            json!({ "format": format.to_string(), "error": error.cause(), "findings": findings([&error]) })
        }
    };
    PixelFormat::all().map(cost).collect()
}

fn findings<'a>(errors: impl IntoIterator<Item = &'a Error>) -> Value {
    let findings = errors.into_iter().flat_map(Error::findings);
    findings
        .map(|it| json!({ "text": it.text, "level": it.level, "area": it.area.map(rect) }))
        .collect()
}

fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

/// What a page holds, as `web/live.js` types it.
pub(super) struct Content<'a> {
    /// From [`data`], or `null`.
    pub(super) sheet: &'a str,
    /// Whether that is from before the art was last saved.
    pub(super) is_stale: bool,
    /// The text of the `errors`, if there are any.
    pub(super) error: Option<String>,
    pub(super) errors: &'a [Error],
    pub(super) cuts: &'a [Cut],
    /// From [`costs`]. A page without them asks the server.
    pub(super) costs: Option<Value>,
}

pub(super) fn html(Content { sheet, is_stale, error, errors, cuts, costs }: Content<'_>) -> String {
    let cuts = cuts.iter().map(|it| {
        let cells = it.cells.iter().map(|it| json!([it.x, it.y, it.width, it.height]));
        json!({ "name": it.name, "image": data_url(&it.image.to_quick_png()), "size": it.image.size(), "cells": Value::from_iter(cells) })
    });
    let state = json!({ "error": error, "is_stale": is_stale, "findings": findings(errors), "cuts": Value::from_iter(cuts), "costs": costs });
    let lines = SCRIPTS.iter().flat_map(|it| it.split_inclusive('\n'));
    let script = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
    let content = format!("{{\"sheet\": {sheet}, {}", &state.to_string()[1..]);
    // The users' text goes in last, and without a `<` it cannot end its element.
    include_str!("web/page.html")
        .replace("/*style*/", include_str!("web/style.css"))
        .replace("/*script*/", &script)
        .replace("/*content*/", &content.replace('<', "\\u003c"))
}
