//! Which entries of an Aseprite export a tag means.
//!
//! A tag counts frames of its own sprite. Those are the export's entries only if it holds one
//! sprite, whole. Otherwise the entries' names are all that there is to go by.

use std::collections::{BTreeMap, HashMap};

use crate::import::sequences::split_number;
use crate::import::timeline::Tag;
use crate::support::error::{Error, Result};

/// The most tags times runs of names that are compared.
const MAX_COMPARISONS: usize = 1_000_000;

/// The entries, as runs of names that share a stem and count upward.
pub(super) struct Numbering {
    runs: Vec<Run>,
    /// Each entry's frame of its sprite, as far as its name tells.
    numbers: Vec<usize>,
    shape: Shape,
}

struct Run {
    stem: String,
    entries: Vec<usize>,
}

#[derive(PartialEq)]
enum Shape {
    /// An entry for each frame of one sprite.
    Whole,
    /// One sprite with frames left out.
    Gaps,
    /// One sprite, a layer at a time.
    Layers,
    /// One sprite, with a run for each cell of its grid.
    Cells,
    /// A tag at a time, with the index of each run's.
    Tags { owners: Vec<usize>, is_one_sprite: bool },
    /// Several sprites.
    Several,
}

/// An animation that a tag makes.
pub(super) struct Target {
    pub(super) name: String,
    pub(super) entries: Vec<usize>,
}

impl Numbering {
    /// `cells` has each entry's row and column, if the sprite was split by its grid.
    pub(super) fn of<'a>(
        names: impl Iterator<Item = &'a str>,
        cells: Option<Vec<[i64; 2]>>,
        tags: &[Tag],
    ) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        tags.iter()
            .enumerate()
            .for_each(|(at, tag)| by_name.entry(&*tag.name).or_default().push(at));
        let mut runs = Vec::<Run>::new();
        let mut numbers = Vec::new();
        let mut is_default_format = true;
        for (index, name) in names.enumerate() {
            // A tag of one frame has no number after it, though its name may end in a digit.
            let is_lone_tag =
                name.rsplit_once(" #").is_some_and(|(_, tag)| by_name.contains_key(tag));
            let split = split_number(name).filter(|_| !name.ends_with(')') && !is_lone_tag);
            let (stem, number) =
                split.map_or((name, 0), |(stem, number)| (stem, number.min(1 << 31) as usize));
            is_default_format &= name[stem.len()..] == format!(" {number}");
            match runs.last_mut() {
                Some(run) if run.stem == stem && numbers.last() < Some(&number) => {
                    run.entries.push(index)
                }
                _ => runs.push(Run { stem: stem.into(), entries: vec![index] }),
            }
            numbers.push(number);
        }
        let mut this = Self { runs, numbers, shape: Shape::Cells };
        match cells {
            Some(cells) => this.group_by_cell(cells),
            None => this.shape = this.shape(tags, &by_name, is_default_format),
        }
        this.number_by_sprite_frame(tags);
        this
    }

    fn shape(
        &self,
        tags: &[Tag],
        by_name: &HashMap<&str, Vec<usize>>,
        is_default_format: bool,
    ) -> Shape {
        let runs = &self.runs;
        let count = self.numbers.len();
        let extent = self.extent();
        let tags_fit = |frames| tags.iter().all(|tag| tag.to < frames);
        let is_consecutive = self.numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        // Numbers that start above 0 are a choice of naming, unless the tags need them. Aseprite's
        // own start at 0, so there the first frames were empty.
        let is_offset = |&first: &usize| {
            let reach = extent + usize::from(is_default_format);
            first > 0
                && !tags_fit(count)
                && tags_fit(reach)
                && (is_default_format || tags.iter().all(|tag| tag.from >= first))
        };
        let counts_all_entries = tags.is_sorted_by_key(|tag| tag.from)
            && !tags_fit(extent)
            && tags.iter().any(|tag| tag.to + 1 == count);
        let title = |run: &Run| layer(&run.stem).map(|(title, _)| title.to_owned());
        let is_layered = runs.len() > 1
            && runs.iter().all(|run| title(run).is_some() && title(run) == title(&runs[0]));
        let lie_in_their_tags = |owners: &[usize]| {
            runs.iter().zip(owners).all(|(run, &at)| {
                run.entries.iter().all(|entry| (tags[at].from..=tags[at].to).contains(entry))
            })
        };
        match self.by_tag(tags, by_name) {
            _ if is_layered => Shape::Layers,
            _ if is_consecutive && tags_fit(count) => Shape::Whole,
            Some(Shape::Tags { owners, .. })
                if runs.len() > 1 && counts_all_entries && lie_in_their_tags(&owners) =>
            {
                Shape::Whole
            }
            Some(by_tag) => by_tag,
            None if is_consecutive && !self.numbers.first().is_some_and(is_offset) => Shape::Whole,
            None if runs.len() == 1 => Shape::Gaps,
            None if counts_all_entries => Shape::Whole,
            None => Shape::Several,
        }
    }

    /// The shape of an export in which every run is named after a tag that has room for it.
    fn by_tag(&self, tags: &[Tag], by_name: &HashMap<&str, Vec<usize>>) -> Option<Shape> {
        let mut owners = Vec::new();
        let mut titles = Vec::new();
        let mut uses = HashMap::new();
        for Run { stem, entries } in &self.runs {
            let breaks =
                stem.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, it)| at + it.len());
            let (start, alike) = [0]
                .into_iter()
                .chain(breaks)
                .find_map(|at| Some((at, by_name.get(&stem[at..])?)))?;
            let before = stem[..start].trim_end_matches([' ', '#', '_', '-', '/']);
            let (title, layer) = layer(before).unwrap_or((before, ""));
            // Tags of one name are listed, and exported, one after another.
            let earlier =
                uses.entry((layer, &stem[start..])).and_modify(|count| *count += 1).or_insert(0);
            owners.push(*alike.get(*earlier).filter(|&&at| entries.len() <= tags[at].len())?);
            titles.push(title);
        }
        Some(Shape::Tags {
            owners,
            is_one_sprite: titles.windows(2).all(|pair| pair[0] == pair[1]),
        })
    }

    fn group_by_cell(&mut self, cells: Vec<[i64; 2]>) {
        let mut by_cell = BTreeMap::<_, Vec<_>>::new();
        cells
            .into_iter()
            .enumerate()
            .for_each(|(entry, cell)| by_cell.entry(cell).or_default().push(entry));
        let title = self.runs.first().map(|run| run.stem.clone()).unwrap_or_default();
        let run = |(cell, entries)| Run { stem: format!("{title}/{cell}"), entries };
        self.runs = by_cell.into_values().enumerate().map(run).collect();
    }

    fn number_by_sprite_frame(&mut self, tags: &[Tag]) {
        match &self.shape {
            Shape::Whole => self.numbers = (0..self.numbers.len()).collect(),
            Shape::Tags { owners, .. } => {
                for (run, tag) in self.runs.iter().zip(owners.iter().map(|&at| &tags[at])) {
                    // Where frames were left out, the numbers say which, if they count within the tag.
                    let has_gaps = run.entries.len() < tag.len()
                        && run.entries.iter().all(|&it| self.numbers[it] < tag.len());
                    for (place, &entry) in run.entries.iter().enumerate() {
                        self.numbers[entry] =
                            tag.from + if has_gaps { self.numbers[entry] } else { place };
                    }
                }
            }
            _ => {}
        }
    }

    fn extent(&self) -> usize {
        self.numbers.iter().max().map_or(0, |last| last + 1)
    }

    pub(super) fn is_of_several_sprites(&self) -> bool {
        matches!(self.shape, Shape::Several | Shape::Tags { is_one_sprite: false, .. })
    }

    /// Each run's stem and entries.
    pub(super) fn sprites(&self) -> impl Iterator<Item = (&str, &[usize])> {
        self.runs.iter().map(|run| (run.stem.as_str(), &*run.entries))
    }

    /// Each entry and its frame of the sprite, if each is a whole frame of the one sprite.
    pub(super) fn sprite_frames(&self) -> Option<Vec<(usize, usize)>> {
        let is_known = !self.is_of_several_sprites() && self.shape != Shape::Cells;
        is_known.then(|| self.numbers.iter().copied().enumerate().collect())
    }

    /// Some entries of one run by their frames of the sprite, if there is only one sprite.
    pub(super) fn by_sprite_frame(&self, entries: &[usize]) -> Option<BTreeMap<usize, usize>> {
        let by_frame =
            BTreeMap::from_iter(entries.iter().map(|&entry| (self.numbers[entry], entry)));
        let is_in_range = by_frame.keys().all(|&frame| frame <= usize::from(u16::MAX));
        (!self.is_of_several_sprites() && by_frame.len() == entries.len() && is_in_range)
            .then_some(by_frame)
    }

    /// For each tag, its animations: one for each layer or cell, and none if it cannot be placed.
    pub(super) fn targets(&self, tags: &[Tag]) -> Result<Vec<Vec<Target>>> {
        let entries = if self.shape == Shape::Whole { 0 } else { self.numbers.len() };
        let listed: usize = tags.iter().map(|tag| (tag.len() - 1).min(self.numbers.len())).sum();
        if listed.max(tags.len() * entries) > MAX_COMPARISONS {
            let cause =
                format!("its tags and frames are over the limit of {MAX_COMPARISONS} pairs");
            return Err(Error::limit(cause, "export each sprite by itself"));
        }
        let extent = self.extent();
        let by_order = self.owners_by_order(tags);
        let mut uses = HashMap::new();
        let targets = tags.iter().enumerate().map(|(position, tag)| {
            let target = |part: Option<&str>, entries| {
                let name = part.map_or(tag.name.clone(), |part| format!("{part}/{}", tag.name));
                Target { name, entries }
            };
            tag.check(usize::MAX)?;
            let runs = self.runs.iter().enumerate();
            let mut targets = match &self.shape {
                Shape::Whole => {
                    // An empty last frame may have been ignored.
                    if tag.from >= extent || tag.to > extent {
                        tag.check(extent)?;
                    }
                    vec![target(None, (tag.from..=tag.to.min(extent - 1)).collect())]
                }
                Shape::Gaps => vec![target(None, self.numbered(&self.runs[0], tag))],
                Shape::Layers => self
                    .runs
                    .iter()
                    .map(|run| target(layer(&run.stem).map(|it| it.1), self.numbered(run, tag)))
                    .collect(),
                Shape::Cells => runs
                    .map(|(cell, run)| target(Some(&cell.to_string()), self.numbered(run, tag)))
                    .collect(),
                Shape::Tags { owners, .. } => {
                    let own = Vec::from_iter(
                        runs.filter(|&(at, _)| owners[at] == position).map(|(_, run)| run),
                    );
                    // With its layers split, a tag has a run for each.
                    let layer_of = |run: &Run| {
                        let (_, layer) = layer(&run.stem[..=run.stem.rfind(") ")?])?;
                        (own.len() > 1).then(|| layer.to_owned())
                    };
                    own.iter()
                        .map(|run| target(layer_of(run).as_deref(), run.entries.clone()))
                        .collect()
                }
                Shape::Several => {
                    let skipped =
                        uses.entry(&tag.name).and_modify(|count| *count += 1).or_insert(0);
                    let entries = self
                        .by_name(tag, *skipped)
                        .or_else(|| Some(self.numbered(by_order.as_ref()?[position], tag)));
                    if entries.is_none() {
                        tag.check(extent.max(self.numbers.len()))?;
                    }
                    Vec::from_iter(entries.map(|entries| target(None, entries)))
                }
            };
            targets.retain(|target| !target.entries.is_empty());
            Ok(targets)
        });
        targets.collect()
    }

    fn numbered(&self, run: &Run, tag: &Tag) -> Vec<usize> {
        run.entries
            .iter()
            .copied()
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
            self.runs.iter().filter(ends_in_tag).filter(|run| run.entries.len() <= tag.len()),
        );
        named.sort_by_key(|run| run.stem != tag.name);
        if let Some(run) = named.get(skipped) {
            return Some(run.entries.clone());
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
            group.iter().all(|tag| tag.to <= self.numbers[run.entries[run.entries.len() - 1]])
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
