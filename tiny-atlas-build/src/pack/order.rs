//! Orders the frames so that each animation is one run of them, as the format needs.

use std::collections::HashSet;

use tiny_atlas_format::{Animation, MAX_FRAMES};

use crate::model::{Clip, Groups, Picture};
use crate::support::error::{Error, Result};
use crate::support::limits::{check_marks, check_name};

/// Frames keep their order where they can, and move where no other animation minds. Any other
/// animation gets unnamed rows of its own, which share the pixels.
pub(super) fn in_runs(
    pictures: Vec<Picture>,
    clips: Vec<Clip>,
    groups: &mut Groups,
) -> Result<(Vec<Picture>, Vec<Animation>)> {
    for clip in &clips {
        let is_empty =
            || Error::new(format!("animation {:?} has no frames", clip.name), "list at least one");
        let checked =
            clip.pictures.first().ok_or_else(is_empty).and_then(|_| check_name(&clip.name));
        checked.map_err(|error| error.in_file(&clip.source))?;
    }
    let is_run = |places: &[usize]| places.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let mut is_claimed = vec![false; pictures.len()];
    for &index in clips.iter().filter(|clip| is_run(&clip.pictures)).flat_map(|clip| &clip.pictures)
    {
        is_claimed[index] = true;
    }
    // Each picture sorts by where its group begins, then by its place in the group.
    let mut keys = Vec::from_iter((0..pictures.len()).map(|index| (index, 0)));
    for Clip { pictures: members, .. } in &clips {
        let mut seen = HashSet::new();
        if members.iter().all(|&index| !is_claimed[index] && seen.insert(index)) {
            let first = members.iter().copied().min().unwrap_or_default();
            for (place, &index) in members.iter().enumerate() {
                (keys[index], is_claimed[index]) = ((first, place), true);
            }
        }
    }
    let mut sorted = Vec::from_iter(pictures.into_iter().enumerate());
    sorted.sort_by_key(|&(index, _)| keys[index]);
    let mut place_of = vec![0; sorted.len()];
    sorted.iter().enumerate().for_each(|(place, &(index, _))| place_of[index] = place);
    groups.renumber(|index| Some(place_of[index]));
    let mut pictures = Vec::from_iter(sorted.into_iter().map(|(_, picture)| picture));

    check_count("frames", pictures.len())?;
    check_count("animations", clips.len())?;
    let mut animations = Vec::new();
    let mut marks = pictures.iter().map(Picture::marks).sum();
    check_marks(marks)?;
    for clip in clips {
        let places = Vec::from_iter(clip.pictures.iter().map(|&index| place_of[index]));
        let start = if is_run(&places) { places[0] } else { pictures.len() };
        check_count("frames", start + places.len())?;
        if start == pictures.len() {
            marks += places.iter().map(|&place| pictures[place].marks()).sum::<usize>();
            check_marks(marks)?;
            for &place in &places {
                let mut copy = pictures[place].clone();
                copy.name = None;
                pictures.push(copy);
            }
        }
        let largest = |axis: usize| places.iter().map(|&place| pictures[place].canvas[axis]).max();
        let size = [0, 1].map(|axis| largest(axis).unwrap_or_default());
        let mut animation =
            Animation::new(clip.name, size, start as u16, (start + places.len() - 1) as u16);
        animation.direction = clip.direction;
        animation.repeat = clip.repeat;
        animation.fps = clip.fps;
        animation.note = clip.note;
        animations.push(animation);
    }
    animations.sort_by_key(|animation| animation.start);
    Ok((pictures, animations))
}

fn check_count(what: &str, count: usize) -> Result<()> {
    if count > MAX_FRAMES {
        return Err(Error::limit(
            format!("the art is over the limit of {MAX_FRAMES} {what}"),
            "pack it as several sheets",
        ));
    }
    Ok(())
}
