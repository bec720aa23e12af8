//! Names: their extensions, their order, and keeping them apart.

use std::cmp::Ordering;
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

/// Compares runs of digits as numbers, so that `walk_9` comes before `walk_10`.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    fn keys(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
            if run[0].is_ascii_digit() {
                (b'0', digits.len(), digits)
            } else {
                (run[0], 0, &[][..])
            }
        })
    }
    keys(a).cmp(keys(b)).then_with(|| a.cmp(b))
}

/// Gives each repeated name a suffix, and returns what was renamed to what.
pub(super) fn make_unique<'a>(
    names: impl Iterator<Item = &'a mut String>,
) -> Vec<(String, String)> {
    let mut names = Vec::from_iter(names);
    let mut taken: HashSet<String> = names.iter().map(|name| (**name).clone()).collect();
    let (mut counts, mut renamed) = (BTreeMap::new(), Vec::new());
    for name in &mut names {
        let count = counts.entry(name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{name}-dup{count}")) {
                *count += 1;
            }
            let unique = format!("{name}-dup{count}");
            renamed.push((std::mem::replace(*name, unique.clone()), unique));
        }
    }
    renamed
}
