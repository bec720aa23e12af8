//! How a setting names frames, animations and images.

use unicode_normalization::UnicodeNormalization;

/// A name in which `*` stands for anything.
///
/// It is kept in each way to write an accent, since a tag or an older sheet may spell a name unlike a keyboard.
pub(crate) struct Pattern(Vec<String>);

impl Pattern {
    pub(crate) fn new(text: &str) -> Self {
        let mut spellings = vec![text.nfc().collect(), text.into(), text.nfd().collect()];
        spellings.dedup();
        Self(spellings)
    }

    /// For a relative path, written on any system.
    pub(crate) fn of_path(text: &str) -> Self {
        Self::new(text.replace('\\', "/").trim_start_matches("./").trim_end_matches('/'))
    }

    /// The names that it matches, if it has no `*` and so can be looked up.
    pub(crate) fn exact_names(&self) -> Option<&[String]> {
        (!self.0[0].contains('*')).then_some(&self.0)
    }

    pub(crate) fn spellings(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn text(&self) -> &str {
        &self.0[0]
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|spelling| matches(spelling, name))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inside
        .and_then(|inside| {
            middle.split('*').try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}
