//! Which layers are packed.

use crate::settings::AsepriteSettings;
use crate::support::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// It is painted, or for a group, what is visible in it.
    Shown,
    /// It is not painted, though `layers` may name something in it.
    Hidden,
    /// Neither it nor anything in it is kept, not even its events.
    Excluded,
}

pub(super) struct Selection {
    only: Option<Vec<Pattern>>,
    excluded: Vec<Pattern>,
}

impl Selection {
    pub(super) fn new(settings: &AsepriteSettings) -> Self {
        let patterns = |paths: &Vec<String>| paths.iter().map(|it| Pattern::new(it)).collect();
        Self {
            only: settings.layers.as_ref().map(patterns),
            excluded: settings.exclude_layers.as_ref().map(patterns).unwrap_or_default(),
        }
    }

    /// What becomes of a layer, given what has become of the group that it is in.
    pub(super) fn choose(&self, path: &str, is_visible: bool, group: Option<Choice>) -> Choice {
        let is_named = |patterns: &[Pattern]| patterns.iter().any(|it| it.matches(path));
        match (&self.only, group) {
            _ if group == Some(Choice::Excluded) || is_named(&self.excluded) => Choice::Excluded,
            (Some(only), _) if is_named(only) => Choice::Shown,
            (None, None) | (_, Some(Choice::Shown)) if is_visible => Choice::Shown,
            _ => Choice::Hidden,
        }
    }
}
