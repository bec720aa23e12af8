//! Tags, and the order in which one plays the tags inside it.

use std::cmp::Reverse;

use tiny_atlas_format::Direction;

use crate::import::FileArt;
use crate::support::error::{Error, Result};

/// The most frames that repeats may add to one file's animations. Each takes a row of the sheet.
const MAX_ADDED_FRAMES: usize = 10_000;
const MAX_DEPTH: usize = 64;

/// A named range of a sprite's frames.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Tag {
    pub(in crate::import) name: String,
    pub(in crate::import) from: usize,
    pub(in crate::import) to: usize,
    pub(in crate::import) direction: Direction,
    pub(in crate::import) repeat: u16,
    pub(in crate::import) note: Option<String>,
}

impl Tag {
    pub(in crate::import) fn check(&self, frames: usize) -> Result<()> {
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

    pub(in crate::import) fn add(
        &self,
        file: &mut FileArt,
        name: &str,
        pictures: Vec<usize>,
    ) -> Result<()> {
        let clip = file.add_clip(name, pictures)?;
        clip.direction = self.direction;
        clip.repeat = self.repeat;
        clip.note.clone_from(&self.note);
        Ok(())
    }

    pub(in crate::import) fn len(&self) -> usize {
        self.to.saturating_sub(self.from) + 1
    }

    fn is_inside(&self, outer: &Self) -> bool {
        outer.from <= self.from && self.to <= outer.to && self.len() < outer.len()
    }
}

/// Unrolls the tags that repeat or turn inside another, as Aseprite plays them.
pub(in crate::import) struct Nesting<'a> {
    /// The tags that do not simply play once forward, the outer before the inner.
    unusual: Vec<&'a Tag>,
    room: usize,
}

impl<'a> Nesting<'a> {
    pub(in crate::import) fn new(tags: &'a [Tag]) -> Self {
        let is_unusual = |tag: &&Tag| {
            tag.from <= tag.to && (tag.repeat > 1 || tag.direction != Direction::Forward)
        };
        let mut unusual = Vec::from_iter(tags.iter().filter(is_unusual));
        unusual.sort_by_key(|tag| (tag.from, Reverse(tag.to)));
        Self { unusual, room: MAX_ADDED_FRAMES }
    }

    /// The frames of a checked tag, in the order that its own direction is then applied to.
    pub(in crate::import) fn frames(&mut self, tag: &Tag) -> Result<Vec<usize>> {
        let mut frames = Vec::new();
        let is_reversed = tag.direction.is_reversed();
        if self.pass(tag, is_reversed, 0, tag.len() + self.room, &mut frames).is_none() {
            let cause = format!(
                "the repeats of the tags inside tag {:?} are over the limit of {MAX_ADDED_FRAMES} frames",
                tag.name
            );
            return Err(Error::limit(cause, "repeat them less, or move them out of it"));
        }
        self.room -= frames.len().saturating_sub(tag.len());
        if is_reversed {
            frames.reverse();
        }
        Ok(frames)
    }

    /// Adds one way through `tag`. None if that makes more than `limit` frames.
    fn pass(
        &self,
        tag: &Tag,
        is_backward: bool,
        depth: usize,
        limit: usize,
        frames: &mut Vec<usize>,
    ) -> Option<()> {
        let mut steps = Vec::new();
        let mut frame = tag.from;
        while frame <= tag.to {
            let later = &self.unusual[self
                .unusual
                .partition_point(|it| (it.from, Reverse(it.to)) < (frame, Reverse(tag.to)))..];
            let inner = later.iter().take_while(|it| it.from == frame).find(|it| it.is_inside(tag));
            steps.push((frame, inner));
            frame += inner.map_or(1, |it| it.len());
        }
        if is_backward {
            steps.reverse();
        }
        for (frame, inner) in steps {
            match inner {
                Some(inner) if depth < MAX_DEPTH => {
                    self.play(inner, is_backward, depth + 1, limit, frames)?
                }
                Some(_) => return None,
                None => frames.push(frame),
            }
        }
        (frames.len() <= limit).then_some(())
    }

    /// Adds every pass of an inner tag. One that loops plays once, or there and back.
    fn play(
        &self,
        tag: &Tag,
        is_backward: bool,
        depth: usize,
        limit: usize,
        frames: &mut Vec<usize>,
    ) -> Option<()> {
        let turns = tag.direction.is_ping_pong();
        let passes =
            if tag.repeat == 0 { 1 + u16::from(turns && tag.len() > 1) } else { tag.repeat };
        for pass in 0..passes {
            let start = frames.len();
            self.pass(
                tag,
                is_backward ^ tag.direction.is_reversed() ^ (turns && pass % 2 == 1),
                depth,
                limit,
                frames,
            )?;
            // The frame on which it turns shows once.
            if turns && pass > 0 && tag.len() > 1 {
                frames.remove(start);
            }
        }
        Some(())
    }
}
