//! The page's text: the files of `web`, and the data that they show.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiny_atlas_build::__private::{EnumNames, RustNames};
use tiny_atlas_build::{Cast, Document, Error};

use super::subject::Shown;
use crate::inspect;

/// Each comes after those that it imports. They become one module, so share their top-level names.
const SCRIPTS: [&str; 17] = [
    include_str!("web/dom.js"),
    include_str!("web/timeline.js"),
    include_str!("web/sheet.js"),
    include_str!("web/search.js"),
    include_str!("web/choice.js"),
    include_str!("web/paint.js"),
    include_str!("web/clock.js"),
    include_str!("web/thumbnails.js"),
    include_str!("web/cards.js"),
    include_str!("web/casts.js"),
    include_str!("web/fonts.js"),
    include_str!("web/pages.js"),
    include_str!("web/marks.js"),
    include_str!("web/facts.js"),
    include_str!("web/viewer.js"),
    include_str!("web/live.js"),
    include_str!("web/main.js"),
];

/// The sheet as JSON, as `web/sheet.js` types it.
pub(super) fn data(shown: &Shown) -> String {
    let sheet = &shown.sheet;
    let document = shown.sheet.document();
    let tables = document.tables(None);
    let images = sheet
        .pages()
        .iter()
        .map(|it| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&it.png)));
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
        ("roles", document.casts.iter().map(|it| roles(document, it)).collect()),
        ("rust", rust.into()),
        ("images", images.collect()),
    ];
    crate::json::describe(sheet, more)
}

/// Each role's animation, and whether that is mirrored.
fn roles(document: &Document, cast: &Cast) -> Value {
    let animations = document.animation_indices();
    cast.roles().map(|role| json!(cast.animation(role, |name| animations.get(name)))).collect()
}

pub(super) fn html(data: &str, error: Option<&Error>) -> String {
    let lines = SCRIPTS.iter().flat_map(|it| it.split_inclusive('\n'));
    let script = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
    let content =
        format!("{{\"error\": {}, \"sheet\": {data}}}", json!(error.map(ToString::to_string)));
    // The users' text goes in last, and without a `<` it cannot end its element.
    include_str!("web/page.html")
        .replace("/*style*/", include_str!("web/style.css"))
        .replace("/*script*/", &script)
        .replace("/*content*/", &content.replace('<', "\\u003c"))
}
