//! Checks that a list is short enough, and that its names differ.

use alloc::collections::BTreeSet;
use alloc::string::String;

use crate::MAX_FRAMES;
use crate::error::{Excerpt, Problem};

pub(super) fn check_count(what: &'static str, count: usize) -> Result<(), Problem> {
    if count > MAX_FRAMES { Err(Problem::Limit { what, limit: MAX_FRAMES }) } else { Ok(()) }
}

pub(super) fn check_unique<'a>(
    what: &'static str,
    mut names: impl Iterator<Item = &'a String>,
) -> Result<(), Problem> {
    let mut seen = BTreeSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => Err(Problem::Duplicate { what, name: Excerpt::of(name) }),
        None => Ok(()),
    }
}
