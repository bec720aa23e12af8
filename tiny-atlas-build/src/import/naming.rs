//! Names: their extensions, their order, and keeping them apart.

use std::collections::{BTreeMap, HashSet};

const IMAGE_EXTENSIONS: [&str; 13] = [
    "png", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "qoi", "psd", "tif", "tiff", "ase",
    "aseprite",
];

pub(super) fn without_image_extension(name: &str) -> &str {
    let is_image =
        |extension: &str| IMAGE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
    match name.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && is_image(extension) => stem,
        _ => name,
    }
}

/// Sorts runs of digits as numbers, so that `walk_9` comes before `walk_10`.
pub(super) fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * name.len() + 8);
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
            key.push(b'0');
            key.extend_from_slice(&(digits.len() as u32).to_be_bytes());
            key.extend_from_slice(digits);
        } else {
            key.push(run[0]);
        }
    }
    // Names that differ only in leading zeros go by their text.
    key.push(0);
    key.extend_from_slice(name.as_bytes());
    key
}

/// Gives a suffix to each name that repeats an earlier one, and returns the new names.
pub(super) fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>) -> Vec<String> {
    let names = Vec::from_iter(names);
    let mut taken: HashSet<String> = names.iter().map(|name| (**name).clone()).collect();
    let mut counts = BTreeMap::new();
    let mut new_names = Vec::new();
    for name in names {
        let count = counts.entry(name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{name}-dup{count}")) {
                *count += 1;
            }
            *name = format!("{name}-dup{count}");
            new_names.push(name.clone());
        }
    }
    new_names
}
