//! Aseprite's tags, slices and marks, which its own files and its JSON export both have.

use tiny_atlas_format::{Direction, Slice};

use super::file::Import;
use super::naming::make_unique;
use crate::support::error::{Error, Result};
use crate::support::limits::{check_marks, check_name};

/// A named range of a sprite's frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) direction: Direction,
    pub(super) repeat: u16,
    pub(super) note: Option<String>,
}

/// A slice over time: each key holds from its frame until the next key's.
#[derive(Debug, Default)]
pub(super) struct SliceTrack {
    pub(super) name: String,
    pub(super) note: Option<String>,
    pub(super) keys: Vec<(usize, Slice)>,
}

impl Tag {
    pub(super) fn check(&self, frames: usize) -> Result<()> {
        if self.from <= self.to && self.to < frames {
            return Ok(());
        }
        let Self { name, from, to, .. } = self;
        let cause =
            format!("tag {name:?} runs from frame {from} to {to}, but the frame count is {frames}");
        Err(Error::new(
            cause,
            "frames count from 0; export again with all the frames, or mend the tag",
        ))
    }

    pub(super) fn add(
        &self,
        import: &mut Import<'_>,
        name: &str,
        pictures: Vec<usize>,
    ) -> Result<()> {
        let clip = import.add_clip(name, pictures)?;
        (clip.direction, clip.repeat) = (self.direction, self.repeat);
        clip.note.clone_from(&self.note);
        Ok(())
    }
}

/// Puts the slices on `pictures`, each given as its index and its frame of the sprite.
pub(super) fn add_slices(
    import: &mut Import<'_>,
    mut tracks: Vec<SliceTrack>,
    pictures: &[(usize, usize)],
) -> Result<()> {
    check_marks(tracks.len() * pictures.len())?;
    for track in &mut tracks {
        if track.name.is_empty() {
            track.name = "unnamed".into();
        }
        check_name(&track.name)?;
    }
    for (old, new) in make_unique(tracks.iter_mut().map(|track| &mut track.name)) {
        import
            .warn(format_args!("more than one slice is named {old:?}, so one is kept as {new:?}"));
    }
    for SliceTrack { name, note, mut keys } in tracks {
        keys.sort_by_key(|&(frame, _)| frame);
        for &(index, frame) in pictures {
            let key = keys[..keys.partition_point(|&(from, _)| from <= frame)].last();
            // A key without a size hides the slice.
            if let Some((_, key)) = key.filter(|(_, key)| !key.bounds.is_empty()) {
                let mut slice = key.clone();
                slice.name.clone_from(&name);
                import.art.pictures[index].slices.push(slice);
            }
        }
        import.art.slice_notes.extend(note.map(|note| (name, note)));
    }
    Ok(())
}

/// Turns cels' user data into events on pictures, with commas between several.
pub(super) fn add_events<'a>(
    import: &mut Import<'_>,
    marks: impl Iterator<Item = (usize, &'a str)>,
) -> Result<()> {
    let events = marks
        .flat_map(|(index, text)| text.split([',', '\n']).map(move |event| (index, event.trim())));
    let mut seen = std::collections::HashSet::new();
    for (count, (index, event)) in events.enumerate() {
        check_marks(count)?;
        if !event.is_empty() && seen.insert((index, event)) {
            check_name(event)?;
            import.art.pictures[index].events.push(event.into());
        }
    }
    Ok(())
}
