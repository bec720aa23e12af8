//! Which names make an animation.

use std::collections::{BTreeMap, HashSet};

/// An animation's name, and the indices of its pictures.
pub(super) type Sequence = (String, Vec<usize>);

const SEPARATORS: [char; 8] = ['_', '-', ' ', '.', '/', ':', '#', '('];

/// What comes before a name's closing number and its separator, and that number.
pub(super) fn split_number(name: &str) -> Option<(&str, u64)> {
    // Windows numbers a batch of renamed files `run (1)`, `run (2)`.
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((stem.trim_end_matches(SEPARATORS), number))
}

/// The animations that numbered names imply, as indices into `names`. Bare numbers are named
/// `fallback`, if there is one.
pub(super) fn sequences<'a>(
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

/// The animations of names that have a scale after their number: `run_1@2x` is part of `run@2x`.
pub(super) fn scaled_sequences<'a>(
    names: impl Iterator<Item = (usize, &'a str)>,
    fallback: Option<&str>,
) -> Vec<Sequence> {
    let mut by_scale = BTreeMap::<_, Vec<_>>::new();
    for (index, name) in names {
        if let (stem, scale) = split_scale(name)
            && !scale.is_empty()
        {
            by_scale.entry(scale).or_default().push((index, stem));
        }
    }
    let named = |(scale, names): (&'a str, Vec<_>)| {
        sequences(names.into_iter(), fallback)
            .into_iter()
            .map(move |(name, members)| (name + scale, members))
    };
    by_scale.into_iter().flat_map(named).collect()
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

/// The animations that a descriptor's frames imply, and further ones that may give way to others.
///
/// Adobe Animate puts four digits straight after a symbol's name, which may end in a digit itself.
pub(super) fn of_descriptor(names: &[(usize, &str)]) -> (Vec<Sequence>, Vec<Sequence>) {
    let mut by_stem = BTreeMap::<_, Vec<_>>::new();
    for &(index, name) in names {
        if let Some((stem, _)) = split_number(name) {
            by_stem.entry(stem).or_default().push((index, name));
        }
    }
    let (mut optional, mut taken) = (scaled_sequences(names.iter().copied(), None), HashSet::new());
    for (stem, members) in by_stem {
        let Some(symbols) = symbols(&members) else { continue };
        let is_plain =
            |symbol: &str| !stem.is_empty() && symbol.trim_end_matches(SEPARATORS) == stem;
        let has_one_plain = symbols.keys().filter(|it| is_plain(it)).count() == 1;
        for (&symbol, pictures) in &symbols {
            let is_padding =
                symbols.len() == 1 && !stem.is_empty() && is_plain(symbol.trim_end_matches('0'));
            if is_padding || has_one_plain && is_plain(symbol) {
                continue;
            }
            taken.extend(pictures.iter().filter(|_| symbols.len() > 1).copied());
            if pictures.len() > 1 && !symbol.is_empty() {
                optional.push((symbol.into(), pictures.clone()));
            }
        }
    }
    (sequences(names.iter().copied().filter(|(index, _)| !taken.contains(index)), None), optional)
}

/// Each symbol's frames in order, if the names are all a symbol and a count of its own.
fn symbols<'a>(members: &[(usize, &'a str)]) -> Option<BTreeMap<&'a str, Vec<usize>>> {
    let mut symbols = BTreeMap::<_, Vec<_>>::new();
    for &(index, name) in members {
        let (symbol, digits) = name.split_at_checked(name.len().checked_sub(4)?)?;
        let number: u16 =
            Some(digits).filter(|it| it.bytes().all(|it| it.is_ascii_digit()))?.parse().ok()?;
        symbols.entry(symbol).or_default().push((number, index));
    }
    let ordered = symbols.into_iter().map(|(symbol, mut frames)| {
        frames.sort_unstable();
        // A count that starts late or runs over is the end of a longer number.
        let is_own_count = frames[0].0 <= 1 && frames[frames.len() - 1].0 < 9999;
        is_own_count.then(|| (symbol, frames.into_iter().map(|(_, index)| index).collect()))
    });
    ordered.collect()
}
