//! The patterns of `exclude`, and which of them have matched.

use std::collections::HashSet;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::support::error::{Error, Result};
use crate::support::pattern::Pattern;

pub(super) struct Exclusions {
    patterns: Vec<Pattern>,
    globs: GlobSet,
    /// For each glob, the index of the pattern that it came from.
    owners: Vec<usize>,
    has_matched: Vec<bool>,
    /// The paths that were excluded, in which nothing more is looked at.
    excluded: HashSet<String>,
}

impl Exclusions {
    /// Each pattern is read both as a glob and as plain text in which only `*` is special, so that
    /// `boss [wip].png` leaves out the file of that name.
    pub(super) fn new(texts: &[String]) -> Result<Self> {
        let patterns = Vec::from_iter(texts.iter().map(|it| Pattern::of_path(it)));
        let mut globs = GlobSetBuilder::new();
        let mut owners = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let mut readings = Vec::new();
            for spelling in pattern.spellings() {
                readings.extend([spelling.clone(), with_only_stars(spelling)]);
            }
            readings.dedup();
            for glob in
                readings.iter().flat_map(|it| GlobBuilder::new(it).empty_alternates(true).build())
            {
                globs.add(glob);
                owners.push(index);
            }
        }
        let globs = globs.build().map_err(|error| {
            Error::limit(
                format!("`exclude` is over the limit: {}", error.kind()),
                "use fewer patterns",
            )
        })?;
        let has_matched = vec![false; patterns.len()];
        Ok(Self { patterns, globs, owners, has_matched, excluded: HashSet::new() })
    }

    /// Whether the file or folder at this path below an input is left out.
    pub(super) fn excludes(&mut self, path: &str) -> bool {
        let matches = self.globs.matches(path);
        for &glob in &matches {
            self.has_matched[self.owners[glob]] = true;
            self.excluded.insert(path.into());
        }
        !matches.is_empty()
    }

    /// The indices of those that matched nothing, and are not inside an excluded folder.
    pub(super) fn unmatched(&self) -> impl Iterator<Item = usize> {
        let is_inside =
            |text: &str| text.match_indices('/').any(|(at, _)| self.excluded.contains(&text[..at]));
        (0..self.patterns.len())
            .filter(move |&at| !self.has_matched[at] && !is_inside(self.patterns[at].text()))
    }
}

/// The glob that means `text`, with each run of stars standing for anything.
fn with_only_stars(text: &str) -> String {
    let mut glob = String::new();
    for (index, part) in text.split('*').enumerate() {
        if index > 0 && !glob.ends_with('*') {
            glob.push('*');
        }
        glob += &globset::escape(part);
    }
    glob
}
