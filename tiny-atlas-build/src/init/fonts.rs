//! A table for each font file.

use std::collections::HashSet;

use heck::ToSnakeCase;

use super::suggestions::{Section, Suggestions, Table, quoted};
use crate::generate::variant_name;
use crate::import::Source;
use crate::settings::Settings;
use crate::support::identity::is_same_file;
use crate::support::paths;
use crate::{Builder, FontSettings};

/// The pixels to the em. Most pixel fonts are drawn for this size, or for half of it.
const SIZE: f32 = 16.0;

pub(super) fn add_tables(sources: &[Source], existing: &Settings, suggestions: &mut Suggestions) {
    let mut taken = HashSet::<_>::from_iter(existing.fonts.keys().map(|name| variant_name(name)));
    for source in sources {
        let extension =
            source.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named_already = || {
            existing.fonts.values().flat_map(|it| &it.file).any(|it| is_same_file(it, &source.path))
        };
        let Some(below) =
            source.path_in_folder.as_ref().filter(|_| matches!(&*extension, "fnt" | "ttf" | "otf"))
        else {
            continue;
        };
        if is_named_already() {
            continue;
        }
        let mut settings = FontSettings::file(&source.path);
        let mut lines = vec![format!("file = {}", quoted(below))];
        if extension != "fnt" {
            settings = settings.size(SIZE);
            lines.push(format!("size = {SIZE}"));
        }
        let stem = paths::stem(&source.path).to_snake_case();
        let keys = [stem.clone(), format!("{stem}_{extension}")]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}_{number}")));
        let mut keys = keys.filter(|key| !key.is_empty() && taken.insert(variant_name(key)));
        let key = keys.next().unwrap_or_default();
        let is_sure = Builder::new("").font(&key, settings).quick(true).pack("font.png").is_ok();
        suggestions.tables.push(Table {
            section: Section::Fonts,
            images: Vec::new(),
            key,
            lines,
            is_sure,
        });
    }
}
