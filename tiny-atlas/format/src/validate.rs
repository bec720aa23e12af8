//! Checks that a text's records agree with each other and with their image.

use crate::error::{Error, Excerpt, Problem};
use crate::extension::{Entries, Entry};
use crate::reader::SINGLE_KEYS;
use crate::unique::{Held, UniqueNames};
use crate::{AnimationRecord, FrameRecord, MAX_FRAMES, Name, Reader, Record};

/// Checks one page's text, and checks it against the size of its image if that is known.
///
/// It allocates nothing, and holds 64 names at a time on the stack. `Document::parse` also
/// checks what takes memory to know: the reach of pivots, repeated slices and the pages.
///
/// # Errors
/// At the first fault, which the error locates.
pub fn validate(text: &str, image: Option<[u16; 2]>) -> Result<(), Error> {
    walk(text, image, &mut [None; 64], |_| Ok(()))
}

/// A record or an extension's entry whose indices have been checked.
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Item<'a> {
    Frame(FrameRecord<Name<'a>>),
    Animation(AnimationRecord<Name<'a>>),
    Entry(Entry<'a>),
}

/// Validates while handing each item to `visit`, so that building a document takes one pass.
pub(crate) fn walk<'a>(
    text: &'a str,
    image: Option<[u16; 2]>,
    room_for_names: &mut [Held<'a>],
    mut visit: impl FnMut(Item<'a>) -> Result<(), Problem>,
) -> Result<(), Error> {
    let mut names = UniqueNames::new(text, room_for_names);
    let mut frames = 0;
    let mut animations = 0;
    let mut seen_keys = 0_u32;
    let mut size = image;
    let mut reach = [0, 0];
    let mut reader = Reader::new(text);
    while let Some(record) = reader.next() {
        let here = |problem| Error::at(text, reader.record_offset(), problem);
        match record? {
            Record::Frame(frame) => {
                count(&mut frames, "frames").map_err(here)?;
                if let Some(name) = frame.name {
                    names.add(name, &reader)?;
                }
                let [right, bottom] = far_corner(&frame);
                reach = [right.max(reach[0]), bottom.max(reach[1])];
                visit(Item::Frame(frame)).map_err(here)?;
            }
            Record::Animation(animation) => {
                if animations == 0 {
                    names.end_section("animations")?;
                }
                count(&mut animations, "animations").map_err(here)?;
                check_range(&animation, frames).map_err(here)?;
                names.add(animation.name, &reader)?;
                visit(Item::Animation(animation)).map_err(here)?;
            }
            Record::Extension(extension) => {
                note_key(&mut seen_keys, extension.key).map_err(here)?;
                let mut entries = Entries::new(extension, frames, animations);
                while let Some(entry) = entries.read()? {
                    if let Entry::Size(written) = entry {
                        let image = *size.get_or_insert(written);
                        if image != written {
                            return Err(Problem::Stale { written, image }.into());
                        }
                    }
                    visit(Item::Entry(entry)).map_err(here)?;
                }
            }
        }
    }
    names.end_section("")?;
    // Last, because a resize is the better explanation, and the size comes after the frames.
    match size {
        Some(size) if is_outside(reach, size) => check_frames_inside(text, size),
        _ => Ok(()),
    }
}

fn count(counter: &mut usize, what: &'static str) -> Result<(), Problem> {
    *counter += 1;
    if *counter > MAX_FRAMES { Err(Problem::Limit { what, limit: MAX_FRAMES }) } else { Ok(()) }
}

fn note_key(seen: &mut u32, key: &str) -> Result<(), Problem> {
    let bit = SINGLE_KEYS.iter().position(|single| *single == key).map_or(0, |at| 1 << at);
    if *seen & bit != 0 {
        return Err(Problem::Duplicate { what: "extensions", name: Excerpt::of(key) });
    }
    *seen |= bit;
    Ok(())
}

pub(crate) fn check_range(
    animation: &AnimationRecord<impl core::fmt::Display>,
    frames: usize,
) -> Result<(), Problem> {
    let AnimationRecord { ref name, start, end, .. } = *animation;
    if start > end || usize::from(end) >= frames {
        return Err(Problem::FrameRange { name: Excerpt::of(name), start, end, frames });
    }
    Ok(())
}

/// An empty frame has no pixels to be anywhere.
fn far_corner<N>(frame: &FrameRecord<N>) -> [u32; 2] {
    let (x, y) = (frame.x as u32, frame.y as u32);
    match (frame.width as u32, frame.height as u32) {
        (0, _) | (_, 0) => [0, 0],
        (width, height) if frame.rotated => [x + height, y + width],
        (width, height) => [x + width, y + height],
    }
}

fn is_outside(corner: [u32; 2], image: [u16; 2]) -> bool {
    corner[0] > image[0].into() || corner[1] > image[1].into()
}

fn check_frames_inside(text: &str, image: [u16; 2]) -> Result<(), Error> {
    let mut reader = Reader::new(text);
    let mut index = 0;
    while let Some(Ok(Record::Frame(frame))) = reader.next() {
        let corner = far_corner(&frame);
        if is_outside(corner, image) {
            let name = frame.name.map_or(Excerpt::of(""), Excerpt::of);
            let problem = Problem::Outside { frame: index, name, corner, image };
            return Err(Error::at(text, reader.record_offset(), problem));
        }
        index += 1;
    }
    Ok(())
}
