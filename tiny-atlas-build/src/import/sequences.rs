//! Which names make an animation.

use std::collections::{BTreeMap, HashSet};

/// An animation's name, and the indices of its pictures.
pub(crate) type Sequence = (String, Vec<usize>);

const SEPARATORS: [char; 8] = ['_', '-', ' ', '.', '/', ':', '#', '('];

/// What comes before a name's closing number and its separator, and that number.
pub(super) fn split_number(name: &str) -> Option<(&str, u64)> {
    // Windows numbers a batch of renamed files `run (1)`, `run (2)`.
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((stem.trim_end_matches(SEPARATORS), number))
}

/// The name of the animation that a numbered name would be part of, in two pieces.
pub(super) fn animation_stem(name: &str) -> Option<(&str, &str)> {
    let (name, scale) = split_scale(name);
    Some((split_number(name)?.0, scale))
}

/// The animations that numbered names imply. Each name comes with its picture's index.
///
/// A scale may follow the number: `run_1@2x` is part of `run@2x`. Bare numbers are named `fallback`, if
/// there is one.
pub(crate) fn sequences(names: &[(usize, &str)], fallback: Option<&str>) -> Vec<Sequence> {
    let mut by_scale = BTreeMap::<_, Vec<_>>::new();
    for &(index, name) in names {
        let (name, scale) = split_scale(name);
        by_scale.entry(scale).or_default().push((index, name));
    }
    let mut found = Vec::new();
    for (scale, names) in by_scale {
        let plain = plain_sequences(names.into_iter(), fallback);
        found.extend(plain.into_iter().map(|(name, pictures)| (name + scale, pictures)));
    }
    found
}

fn plain_sequences<'a>(
    names: impl Iterator<Item = (usize, &'a str)>,
    fallback: Option<&str>,
) -> Vec<Sequence> {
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

/// A name without its closing `@2x` or `@0.5x`, and that, which may be empty.
pub(super) fn split_scale(name: &str) -> (&str, &str) {
    let is_scale = |&at: &usize| {
        let factor = name[at + 1..].strip_suffix(['x', 'X']);
        factor.is_some_and(|it| {
            it.starts_with(|c: char| c.is_ascii_digit()) && it.parse::<f32>().is_ok()
        })
    };
    name.split_at(name.rfind('@').filter(is_scale).unwrap_or(name.len()))
}

/// The animations that a descriptor's frames imply.
///
/// Adobe Animate counts a symbol's frames in four digits. They follow its name at once, even if that ends
/// in a digit, and a suffix may follow them.
pub(super) fn of_descriptor(names: &[(usize, &str)]) -> Vec<Sequence> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for &(index, name) in names {
        let end = name.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
        let (numbered, suffix) = name.split_at(end);
        if let Some((stem, _)) = split_number(numbered)
            && split_scale(name).1.is_empty()
            && suffix != ")"
        {
            families.entry((stem, suffix)).or_default().push((index, numbered));
        }
    }
    let mut found = Vec::new();
    let mut taken = HashSet::<usize>::new();
    for ((stem, suffix), members) in families {
        let Some(symbols) = symbols(&members) else { continue };
        let is_stem =
            |symbol: &str| !stem.is_empty() && symbol.trim_end_matches(SEPARATORS) == stem;
        let spellings_of_stem = symbols.keys().filter(|it| is_stem(it)).count();
        for (&symbol, pictures) in &symbols {
            let is_padded_count = symbols.len() == 1 && is_stem(symbol.trim_end_matches('0'));
            let is_ordinary = is_padded_count || spellings_of_stem == 1 && is_stem(symbol);
            if suffix.is_empty() && (is_ordinary || symbols.len() == 1 && symbol.is_empty()) {
                continue;
            }
            taken.extend(pictures);
            let name = if is_ordinary { stem } else { symbol };
            if pictures.len() > 1 && !name.is_empty() {
                found.push((format!("{name}{suffix}"), pictures.clone()));
            }
        }
    }
    let others = Vec::from_iter(names.iter().copied().filter(|(index, _)| !taken.contains(index)));
    [sequences(&others, None), found].concat()
}

/// Each symbol's frames in order, if the names are all a symbol and a count of its own.
fn symbols<'a>(members: &[(usize, &'a str)]) -> Option<BTreeMap<&'a str, Vec<usize>>> {
    let mut counted = BTreeMap::<_, Vec<_>>::new();
    for &(index, name) in members {
        let (symbol, digits) = name.split_at_checked(name.len().checked_sub(4)?)?;
        if !digits.bytes().all(|it| it.is_ascii_digit()) {
            return None;
        }
        counted.entry(symbol).or_default().push((digits.parse::<u16>().ok()?, index));
    }
    let mut symbols = BTreeMap::new();
    for (symbol, mut frames) in counted {
        frames.sort_unstable();
        // A count that starts late or runs over is the end of a longer number.
        if frames[0].0 > 1 || frames[frames.len() - 1].0 == 9999 {
            return None;
        }
        symbols.insert(symbol, frames.into_iter().map(|(_, index)| index).collect());
    }
    Some(symbols)
}
