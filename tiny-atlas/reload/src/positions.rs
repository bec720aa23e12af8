//! Telling a frame whose name is its own, as a file's is, from one that is only numbered.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use tiny_atlas_format::{Animation, Document};

use crate::compiled::Compiled;

/// The compiled rows whose names may pass to other frames when an earlier frame is added.
///
/// Numbered files make an animation that is named after them and has them all, as `run` has `run_1`
/// and `run_2`. The tags of `hero.aseprite`, and a grid's animations, share `hero_0` and the rest out.
pub(crate) fn numbered_rows(
    compiled: &Compiled,
    new: &Document,
    animations: &[&Animation],
) -> HashSet<usize> {
    let frames = (compiled.frames)();
    let old_rows = rows_by_stem(frames.iter().copied());
    let is_shown = new.first_animations();
    let shown = new.frames.iter().enumerate().filter(|&(at, _)| is_shown[at].is_some());
    let new_rows = rows_by_stem(shown.filter_map(|(at, it)| Some((it.name.as_deref()?, at))));

    let mut by_word = HashMap::<_, Vec<_>>::new();
    for (animation, old) in animations.iter().zip(compiled.tables.animations()) {
        let ranges = (usize::from(old.start)..=old.end.into(), animation.frames());
        // Files that are named `1.png` and so on have no word of their own.
        for word in [last_word(&animation.name), String::new()] {
            by_word.entry(word).or_default().push(ranges.clone());
        }
    }
    // A tag that is named after its file may hold others, which show that frames have moved.
    let old_names = HashMap::<_, _>::from_iter(frames.iter().map(|&(name, row)| (row, name)));
    let moved =
        animations.iter().zip(compiled.tables.animations()).filter_map(|(animation, old)| {
            let old = *old_names.get(&old.start.into())?;
            let new = new.frames[usize::from(animation.start)].name.as_deref()?;
            Some(stem(old)).filter(|it| {
                old != new && !it.is_empty() && last_word(it) != last_word(&animation.name)
            })
        });
    let moved = HashSet::<_>::from_iter(moved);
    let holds =
        |range: &RangeInclusive<usize>, rows: &[usize]| rows.iter().all(|it| range.contains(it));
    let is_own = |stem: &str, rows: &[usize]| {
        let mut named_after = by_word.get(&last_word(stem)).into_iter().flatten();
        !moved.contains(stem)
            && named_after.any(|(old, new)| {
                holds(old, rows) && new_rows.get(stem).is_none_or(|it| holds(new, it))
            })
    };
    old_rows
        .iter()
        .filter(|(stem, rows)| !is_own(stem, rows))
        .flat_map(|(_, rows)| rows)
        .copied()
        .collect()
}

fn rows_by_stem<'a>(names: impl Iterator<Item = (&'a str, usize)>) -> HashMap<&'a str, Vec<usize>> {
    let mut rows = HashMap::<_, Vec<_>>::new();
    for (name, row) in names {
        if stem(name) != name {
            rows.entry(stem(name)).or_default().push(row);
        }
    }
    rows
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// The letters and digits of the last part of a path that has any.
fn last_word(name: &str) -> String {
    let letters = |part: &str| part.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    name.rsplit('/').map(letters).find(|it| !it.is_empty()).unwrap_or_default()
}
