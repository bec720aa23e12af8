//! What names say: their order, and which of them make an animation.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

const IMAGE_EXTENSIONS: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "psd", "tif", "tiff", "ase", "aseprite"];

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

/// What comes before a name's closing number and its separator, and that number.
pub(super) fn split_number(name: &str) -> Option<(&str, u64)> {
    // Windows numbers a batch of renamed files `run (1)`, `run (2)`.
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((stem.trim_end_matches(['_', '-', ' ', '.', '/', ':', '#', '(']), number))
}

/// The animations that numbered names imply, as indices into `names`. Bare numbers are named
/// `fallback`, if there is one.
pub(super) fn sequences<'a>(
    names: impl Iterator<Item = (usize, &'a str)>,
    fallback: Option<&str>,
) -> Vec<(String, Vec<usize>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, name) in names {
        if let Some((stem, number)) = split_number(name) {
            let fills_a_folder = name[stem.len()..].starts_with('/');
            groups.entry(stem).or_default().push((number, index, fills_a_folder));
        }
    }
    groups.retain(|_, members| members.len() > 1 || members[0].2);
    let stems: HashSet<&str> = groups.keys().copied().collect();
    let sequences = groups.into_iter().filter_map(|(stem, mut members)| {
        let name = match stem.rsplit_once('/') {
            _ if stem.is_empty() => fallback.filter(|name| !stems.contains(name))?,
            // `run/run_1` is the animation `run`.
            Some((folder, file))
                if folder.rsplit('/').next() == Some(file) && !stems.contains(folder) =>
            {
                folder
            }
            _ => stem,
        };
        members.sort_unstable();
        Some((name.into(), members.into_iter().map(|(_, index, _)| index).collect()))
    });
    sequences.collect()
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
