//! The patterns of `exclude`, and which of them have matched.

use std::collections::{HashMap, HashSet};

use crate::support::pattern::Pattern;

pub(super) struct Exclusions {
    patterns: Vec<Pattern>,
    /// The indices of those without a `*`, by their paths.
    exact: HashMap<String, Vec<usize>>,
    with_star: Vec<usize>,
    has_matched: Vec<bool>,
    /// The paths that were excluded, in which nothing more is looked at.
    excluded: HashSet<String>,
}

impl Exclusions {
    pub(super) fn new(texts: &[&str]) -> Self {
        let patterns = Vec::from_iter(texts.iter().map(|it| Pattern::of_path(it)));
        let (mut exact, mut with_star) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, pattern) in patterns.iter().enumerate() {
            match pattern.exact_names() {
                Some(paths) => {
                    paths.iter().for_each(|it| exact.entry(it.clone()).or_default().push(at))
                }
                None => with_star.push(at),
            }
        }
        let has_matched = vec![false; patterns.len()];
        Self { patterns, exact, with_star, has_matched, excluded: HashSet::new() }
    }

    /// Whether the file or folder at this path below an input is left out.
    pub(super) fn excludes(&mut self, path: &str) -> bool {
        let starred = self.with_star.iter().filter(|&&at| self.patterns[at].matches(path));
        for &at in self.exact.get(path).into_iter().flatten().chain(starred) {
            self.has_matched[at] = true;
            self.excluded.insert(path.into());
        }
        self.excluded.contains(path)
    }

    /// The indices of those that matched nothing, and are not inside an excluded folder.
    pub(super) fn unmatched(&self) -> impl Iterator<Item = usize> {
        let is_inside =
            |text: &str| text.match_indices('/').any(|(at, _)| self.excluded.contains(&text[..at]));
        (0..self.patterns.len())
            .filter(move |&at| !self.has_matched[at] && !is_inside(self.patterns[at].text()))
    }
}
