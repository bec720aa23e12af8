//! The files that systems and editors leave beside the art.

use std::path::Path;

use super::detect::{Kind, detect};
use super::naming::without_image_extension;

/// What systems, archivers and engines keep for themselves. A font's `..png` is not such a file.
pub(super) fn is_hidden(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let is_glyph = matches!(stem, "" | ".")
        && without_image_extension(&format!("a{name}")).len() == stem.len() + 1;
    name.starts_with('.') && !is_glyph
        || [".import", ".meta"].iter().any(|ending| name.ends_with(ending))
        || matches!(name.as_str(), "thumbs.db" | "desktop.ini" | "__macosx")
}

/// If `name` is like a backup's or a lock's, the name of the file that it would be one of.
pub(super) fn original_of_leftover(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if ["bak", "tmp", "swp", "orig", "old"].iter().any(|it| it.eq_ignore_ascii_case(extension)) {
        // Further backups are numbered, as in `a.png.2.bak`.
        let numbered = stem.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
        return Some(numbered.map_or(stem, |(stem, _)| stem));
    }
    let is_image_backup = stem.ends_with('~') && extension.eq_ignore_ascii_case("png");
    let autosave = || name.strip_prefix('#')?.strip_suffix('#');
    name.strip_suffix('~')
        .or_else(autosave)
        .or((name.starts_with(['.', '~']) || is_image_backup).then_some(""))
}

/// Whether a leftover is art that is not just an older copy of the `original` beside it.
pub(super) fn may_be_art(path: &Path, original: &str) -> bool {
    if path.is_dir() {
        return true;
    }
    let is_copy = !original.is_empty() && path.with_file_name(original).is_file();
    !is_copy && path.is_file() && detect(path).is_ok_and(|it| it.kind != Kind::Unknown)
}
