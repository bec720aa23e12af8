//! Aseprite's tags, slices and marks, which its own files and its JSON export both have.

mod tags;

pub(super) use tags::{Nesting, Tag};
use tiny_atlas_format::Slice;

use super::FileArt;
use super::naming::make_unique;
use crate::support::error::Result;
use crate::support::limits::{check_marks, check_name};

/// A slice over time: each key holds from its frame until the next key's.
#[derive(Clone, Debug, Default)]
pub(super) struct SliceTrack {
    pub(super) name: String,
    pub(super) note: Option<String>,
    pub(super) keys: Vec<(usize, Slice)>,
}

impl SliceTrack {
    /// The slice on a frame of the sprite, once the track has been [prepared](prepare_slices).
    pub(super) fn at(&self, frame: usize) -> Option<&Slice> {
        let (_, key) = self.keys[..self.keys.partition_point(|&(from, _)| from <= frame)].last()?;
        // A key without a size hides the slice.
        Some(key).filter(|key| !key.bounds.is_empty())
    }
}

/// Gives each slice a name of its own, and puts its keys in order.
pub(super) fn prepare_slices(file: &mut FileArt, tracks: &mut [SliceTrack]) -> Result<()> {
    for track in &mut *tracks {
        if track.name.is_empty() {
            track.name = "unnamed".into();
        }
        check_name(&track.name)?;
        track.keys.sort_by_key(|&(frame, _)| frame);
    }
    let renamed = make_unique(tracks.iter_mut().map(|track| &mut track.name));
    file.warn_of_renamed("slice", &renamed);
    Ok(())
}

/// Puts prepared slices on `pictures`, each given as its index and its frame of the sprite.
pub(super) fn add_slices(
    file: &mut FileArt,
    tracks: &[SliceTrack],
    pictures: &[(usize, usize)],
) -> Result<()> {
    check_marks(tracks.len() * pictures.len())?;
    for track in tracks {
        for &(index, frame) in pictures {
            if let Some(mut slice) = track.at(frame).cloned() {
                slice.name.clone_from(&track.name);
                file.art.pictures[index].slices.push(slice);
            }
        }
        file.art.slice_notes.extend(track.note.clone().map(|note| (track.name.clone(), note)));
    }
    Ok(())
}

/// Turns cels' user data into events on pictures, with commas between several.
pub(super) fn add_events<'a>(
    file: &mut FileArt,
    marks: impl Iterator<Item = (usize, &'a str)>,
) -> Result<()> {
    let events = marks
        .flat_map(|(index, text)| text.split([',', '\n']).map(move |event| (index, event.trim())));
    let mut seen = std::collections::HashSet::new();
    for (count, (index, event)) in events.enumerate() {
        check_marks(count)?;
        if !event.is_empty() && seen.insert((index, event)) {
            check_name(event)?;
            file.art.pictures[index].events.push(event.into());
        }
    }
    Ok(())
}
