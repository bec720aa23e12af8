//! Which frames or animations a table of settings names.

use std::collections::BTreeMap;

use super::work::Work;
use crate::support::error::{Error, Result};
use crate::support::pattern::Pattern;

pub(super) fn patterns_first<T>(
    items: &BTreeMap<String, T>,
) -> impl Iterator<Item = (&String, &T)> {
    let mut items = Vec::from_iter(items);
    items.sort_by_key(|(key, _)| (!key.contains('*'), key.len()));
    items.into_iter()
}

/// The indices of the names that `key` matches, of which there must be one.
pub(super) fn matching<'a>(
    what: &str,
    key: &str,
    names: impl Iterator<Item = Option<&'a str>> + Clone,
    work: &mut Work,
) -> Result<Vec<usize>> {
    work.step(names.size_hint().0)?;
    let pattern = Pattern::new(key);
    let matches = names
        .clone()
        .enumerate()
        .filter(|(_, name)| name.is_some_and(|name| pattern.matches(name)));
    let indices = Vec::from_iter(matches.map(|(index, _)| index));
    if !indices.is_empty() {
        return Ok(indices);
    }
    let shared = |name: &str| {
        name.to_lowercase()
            .chars()
            .zip(key.to_lowercase().chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let help = match names
        .flatten()
        .max_by_key(|name| (name.ends_with(key), shared(name), usize::MAX - name.len()))
    {
        Some(nearest) => format!("the nearest is {nearest:?}"),
        None => format!("the art has no {what} with a name"),
    };
    Err(Error::new(format!("there is no {what} {key:?}"), help))
}
