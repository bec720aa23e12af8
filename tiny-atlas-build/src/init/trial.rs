//! Packs the folder with the suggestions, and adds the prefixes and exclusions without which it does not pack.

use std::collections::HashSet;

use super::suggestions::Suggestions;
use super::{DAMAGED, Init};
use crate::generate::variant_names;
use crate::model::Art;
use crate::support::error::{Error, ErrorKind, Result};

const CLASHING: &str = "These have a name that other art has too. Rename them to use them.";

/// Changes the suggestions until the folder packs with it, and gives Rust.
pub(super) fn settle(init: &Init<'_>, suggestions: &mut Suggestions) -> Result<()> {
    let is_animations_open =
        init.existing.prefix_animations.is_none() && !init.existing.prefixes_animations();
    let is_frames_open = init.existing.prefix_frames.is_none();
    suggestions.prefix_animations &= is_animations_open;
    // The prefixes that are still to try against a clash, the last first.
    let mut untried = vec![[true, true], [false, true], [true, false]];
    untried.retain(|&[animations, frames]| {
        (is_animations_open || !animations)
            && (is_frames_open || !frames)
            && (animations || !suggestions.prefix_animations)
    });
    untried.retain(|&it| it != [suggestions.prefix_animations, false]);
    let needs_animation_prefix = suggestions.prefix_animations;
    let pack = |suggestions: &Suggestions| {
        let mut wants_animation_prefix = false;
        let packed = init.builder(suggestions).and_then(|builder| {
            builder.pack_if(&init.folder.join(".init.png"), |art| {
                wants_animation_prefix = art.has_prefixed_clashes && is_animations_open;
                if wants_animation_prefix {
                    return Err(clash("animations of two files have one name"));
                }
                check_rust_names(art)
            })
        });
        packed.err().map(|error| (error, wants_animation_prefix))
    };
    while let Some((error, wants_animation_prefix)) = pack(suggestions) {
        let is_clash = error.kind() == ErrorKind::NameClash;
        if wants_animation_prefix {
            suggestions.prefix_animations = true;
            untried.retain(|&[animations, frames]| animations && frames);
        } else if is_clash && let Some(prefixes) = untried.pop() {
            [suggestions.prefix_animations, suggestions.prefix_frames] = prefixes;
        } else if !init.exclude(
            suggestions,
            if is_clash { CLASHING } else { DAMAGED },
            error.culprits(),
        ) {
            return Err(error);
        }
    }

    // Where leaving files out was the cure, a prefix that was tried before may do nothing.
    if suggestions.excluded.contains_key(CLASHING) {
        if suggestions.prefix_frames {
            suggestions.prefix_frames = false;
            suggestions.prefix_frames = pack(suggestions).is_some();
        }
        if suggestions.prefix_animations && !needs_animation_prefix {
            suggestions.prefix_animations = false;
            suggestions.prefix_animations = pack(suggestions).is_some();
        }
    }
    Ok(())
}

/// Blames the later of any two frames, animations or grids that would be one variant.
fn check_rust_names(art: &Art) -> Result<()> {
    let frames = art
        .pictures
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((it.name.as_deref()?, vec![index])));
    let clips = art.clips.iter().map(|it| (it.name.as_str(), it.pictures.clone()));
    let grids = art.groups.grids.iter().map(|it| (it.name.as_str(), it.pictures.clone()));
    let mut culprits = HashSet::new();
    for named in [Vec::from_iter(frames), clips.collect(), grids.collect()] {
        let variants = variant_names(&Vec::from_iter(named.iter().map(|(name, _)| *name)));
        let mut seen = HashSet::new();
        for ((_, pictures), _) in
            named.iter().zip(variants).filter(|(_, variant)| !seen.insert(variant.clone()))
        {
            culprits.extend(pictures.iter().map(|&it| &art.pictures[it].source));
        }
    }
    if culprits.is_empty() {
        Ok(())
    } else {
        Err(clash("names would be the same in Rust").with_culprits(culprits))
    }
}

fn clash(cause: &str) -> Error {
    Error::new(cause, "rename one of each pair").of_kind(ErrorKind::NameClash)
}
