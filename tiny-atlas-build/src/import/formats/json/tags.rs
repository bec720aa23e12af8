//! Which entries of an Aseprite export a tag means.
//!
//! A tag counts frames of its own sprite. Those are the export's entries only if it holds one
//! sprite, whole. Otherwise the entries' names are all that there is to go by.

use std::collections::HashMap;
use std::ops::Range;

use crate::import::naming::split_number;
use crate::import::timeline::Tag;
use crate::support::error::{Error, Result};

/// The most tags times runs of names that are compared.
const MAX_COMPARISONS: usize = 1_000_000;

/// The entries, as runs of names that share a stem and count upward.
pub(super) struct Numbering {
    runs: Vec<Run>,
    /// The number in each entry's name, counted from 0.
    numbers: Vec<usize>,
    shape: Shape,
}

struct Run {
    stem: String,
    entries: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// An entry for each frame of one sprite.
    Whole,
    /// One sprite with frames left out.
    Gaps,
    /// One sprite, a layer at a time.
    Layers,
    /// Several sprites, or a tag at a time.
    Several,
}

/// An animation that a tag makes.
pub(super) struct Target {
    pub(super) name: String,
    pub(super) pictures: Vec<usize>,
}

impl Numbering {
    pub(super) fn of<'a>(names: impl Iterator<Item = &'a str>, tags: &[Tag]) -> Self {
        let (mut runs, mut numbers) = (Vec::<Run>::new(), Vec::new());
        for (index, name) in names.enumerate() {
            let split = split_number(name).filter(|_| !name.ends_with(')'));
            let (stem, number) =
                split.map_or((name, 0), |(stem, number)| (stem, number.min(1 << 31) as usize));
            match runs.last_mut() {
                Some(run) if run.stem == stem && numbers.last() < Some(&number) => {
                    run.entries.end += 1
                }
                _ => runs.push(Run { stem: stem.into(), entries: index..index + 1 }),
            }
            numbers.push(number);
        }
        let extent = numbers.iter().max().map_or(0, |last| last + 1);
        let tags_fit = |frames| tags.iter().all(|tag| tag.to < frames);
        let is_consecutive = numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        // Numbers that start above 0 are a choice of naming, unless the tags need them.
        let is_offset = |first: usize| {
            first > 0
                && !tags_fit(numbers.len())
                && tags_fit(extent)
                && tags.iter().all(|tag| tag.from >= first)
        };
        let counts_all_entries = tags.is_sorted_by_key(|tag| tag.from)
            && !tags_fit(extent)
            && tags.iter().any(|tag| tag.to + 1 == numbers.len());
        let shape = match runs.len() {
            _ if is_consecutive && !numbers.first().is_some_and(|&first| is_offset(first)) => {
                Shape::Whole
            }
            1 => Shape::Gaps,
            _ if runs.iter().all(|run| {
                layer(&run.stem).is_some_and(|it| Some(it.0) == layer(&runs[0].stem).map(|it| it.0))
            }) =>
            {
                Shape::Layers
            }
            _ if counts_all_entries => Shape::Whole,
            _ => Shape::Several,
        };
        if shape == Shape::Whole {
            numbers = (0..numbers.len()).collect();
        }
        Self { runs, numbers, shape }
    }

    /// Each run's stem and entries.
    pub(super) fn sprites(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.runs.iter().map(|run| (run.stem.as_str(), run.entries.clone()))
    }

    /// Each entry and its frame of the sprite, if there is only one sprite.
    pub(super) fn sprite_frames(&self) -> Option<Vec<(usize, usize)>> {
        (self.shape != Shape::Several).then(|| self.numbers.iter().copied().enumerate().collect())
    }

    /// For each tag, its animations: one for each layer, and none if it cannot be placed.
    pub(super) fn targets(&self, tags: &[Tag]) -> Result<Vec<Vec<Target>>> {
        let entries = if self.shape == Shape::Whole { 0 } else { self.numbers.len() };
        let listed: usize =
            tags.iter().map(|tag| tag.to.saturating_sub(tag.from).min(self.numbers.len())).sum();
        if listed.max(tags.len() * entries) > MAX_COMPARISONS {
            let cause =
                format!("its tags and frames are over the limit of {MAX_COMPARISONS} pairs");
            return Err(Error::limit(cause, "export each sprite by itself"));
        }
        let extent = self.numbers.iter().max().map_or(0, |last| last + 1);
        let (owners, mut uses) = (self.owners_by_order(tags), HashMap::new());
        let targets = tags.iter().enumerate().map(|(position, tag)| {
            let target = |pictures| Target { name: tag.name.clone(), pictures };
            let mut targets = match self.shape {
                Shape::Several => {
                    tag.check(usize::MAX)?;
                    let skipped =
                        uses.entry(&tag.name).and_modify(|count| *count += 1).or_insert(0);
                    let by_order = || Some(self.numbered(owners.as_ref()?[position], tag));
                    let pictures = self.by_name(tag, *skipped).or_else(by_order);
                    if pictures.is_none() {
                        tag.check(extent.max(self.numbers.len()))?;
                    }
                    Vec::from_iter(pictures.map(target))
                }
                Shape::Whole => {
                    tag.check(extent).map(|()| vec![target((tag.from..=tag.to).collect())])?
                }
                Shape::Gaps | Shape::Layers => {
                    tag.check(extent)?;
                    let name = |run: &Run| match layer(&run.stem).filter(|_| self.runs.len() > 1) {
                        Some((_, layer)) => format!("{layer}/{}", tag.name),
                        None => tag.name.clone(),
                    };
                    self.runs
                        .iter()
                        .map(|run| Target { name: name(run), pictures: self.numbered(run, tag) })
                        .collect()
                }
            };
            targets.retain(|target| !target.pictures.is_empty());
            Ok(targets)
        });
        targets.collect()
    }

    fn numbered(&self, run: &Run, tag: &Tag) -> Vec<usize> {
        run.entries
            .clone()
            .filter(|&entry| (tag.from..=tag.to).contains(&self.numbers[entry]))
            .collect()
    }

    /// The run that is named after the tag, or after the sprite that the tag is named after.
    fn by_name(&self, tag: &Tag, skipped: usize) -> Option<Vec<usize>> {
        let is_break = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
        let ends_in_tag = |run: &&Run| {
            run.stem.strip_suffix(&tag.name).is_some_and(|rest| is_break(rest.chars().last()))
        };
        let mut named = Vec::from_iter(
            self.runs
                .iter()
                .filter(ends_in_tag)
                .filter(|run| run.entries.len() <= tag.to - tag.from + 1),
        );
        named.sort_by_key(|run| run.stem != tag.name);
        if let Some(run) = named.get(skipped) {
            return Some(run.entries.clone().collect());
        }
        let starts_tag = |run: &&Run| {
            tag.name.strip_prefix(&run.stem).is_some_and(|rest| is_break(rest.chars().next()))
        };
        let sprite = self.runs.iter().filter(starts_tag).max_by_key(|run| run.stem.len())?;
        Some(self.numbered(sprite, tag))
    }

    /// Each tag's sprite, if the tags start over exactly once for each sprite, and all fit.
    fn owners_by_order(&self, tags: &[Tag]) -> Option<Vec<&Run>> {
        let groups = Vec::from_iter(tags.chunk_by(|before, after| before.from < after.from));
        let fits = |(group, run): (&&[Tag], &Run)| {
            group.iter().all(|tag| tag.to <= self.numbers[run.entries.end - 1])
        };
        (groups.len() == self.runs.len() && groups.iter().zip(&self.runs).all(fits)).then(|| {
            groups
                .iter()
                .zip(&self.runs)
                .flat_map(|(group, run)| group.iter().map(move |_| run))
                .collect()
        })
    }
}

/// The title and the layer of `title (layer)`.
fn layer(stem: &str) -> Option<(&str, &str)> {
    stem.strip_suffix(')')?.split_once(" (")
}
