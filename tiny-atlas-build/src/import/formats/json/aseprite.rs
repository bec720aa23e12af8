//! What Aseprite's export has beyond frames: tags, slices and cels' user data.

use std::collections::BTreeMap;

use tiny_atlas_format::{Rect, Slice};

use super::rect;
use super::tags::{Numbering, Target};
use crate::import::Reading;
use crate::import::descriptor::{PageSpec, Region, Tree, cut_pages, whole};
use crate::import::file_art::{ArtKind, FileArt};
use crate::import::naming::without_image_extension;
use crate::import::timeline::{Nesting, SliceTrack, Tag, add_events, add_slices, prepare_slices};
use crate::settings::parse_direction;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_LISTED_FRAMES;
use crate::support::paths;

pub(super) fn read(
    reading: &mut Reading<'_>,
    meta: &Tree,
    mut pages: Vec<PageSpec>,
) -> Result<FileArt> {
    let tags = meta.list("frameTags").iter().map(tag).collect::<Result<Vec<_>>>()?;
    let mut entries = Vec::from_iter(pages.iter_mut().flat_map(|page| &mut page.frames).flatten());
    let cells = into_cells(entries.iter_mut().map(|it| &mut it.region).collect());
    let names = entries.iter().map(|it| without_image_extension(&it.name));
    let numbering = Numbering::of(names, cells, &tags);
    let mut file = cut_pages(reading, pages)?;
    file.kind = ArtKind::AsepriteExport;
    add_clips(&mut file, &numbering, &tags)?;
    add_marks(&mut file, &numbering, meta)?;
    Ok(file)
}

fn add_marks(file: &mut FileArt, numbering: &Numbering, meta: &Tree) -> Result<()> {
    let mut tracks = meta.list("slices").iter().map(slice_track).collect::<Result<Vec<_>>>()?;
    let mut notes = BTreeMap::<_, Vec<_>>::new();
    for cel in meta.list("layers").iter().flat_map(|layer| layer.list("cels")) {
        if let Some(text) = cel.text("data") {
            notes.entry(index(cel, "frame")?).or_default().push(text);
        }
    }
    let Some(frames) = numbering.sprite_frames() else {
        if !(tracks.is_empty() && notes.is_empty()) {
            file.warn("slices and events are not kept, because the export does not say which sprite they are on");
        }
        return Ok(());
    };
    prepare_slices(file, &mut tracks)?;
    add_slices(file, &tracks, &frames)?;
    let notes = frames.iter().flat_map(|&(picture, frame)| {
        notes.get(&frame).into_iter().flatten().map(move |&text| (picture, text))
    });
    add_events(file, notes)
}

fn add_clips(file: &mut FileArt, numbering: &Numbering, tags: &[Tag]) -> Result<()> {
    let mut is_tagged = vec![false; file.art.pictures.len()];
    let mut nesting = Nesting::new(tags);
    let mut absent = Vec::new();
    let mut spanned = 0;
    for (tag, targets) in tags.iter().zip(numbering.targets(tags)?) {
        if targets.is_empty() {
            absent.push(&tag.name);
        }
        for Target { name, mut entries } in targets {
            if entries.len() < tag.len() {
                file.warn(format_args!("some frames of tag {name:?} were left out of the export"));
            }
            for &entry in &entries {
                is_tagged[entry] = true;
            }
            if let Some(by_frame) = numbering.by_sprite_frame(&entries) {
                let last = by_frame.keys().last().copied().unwrap_or(0);
                let within = Tag { to: tag.to.min(last), ..tag.clone() };
                // Frames that were not exported are walked too.
                spanned += within.len();
                if spanned > MAX_LISTED_FRAMES {
                    let cause =
                        format!("its tags are over the limit of {MAX_LISTED_FRAMES} frames");
                    return Err(Error::limit(cause, "split it up"));
                }
                entries = nesting
                    .frames(&within)?
                    .iter()
                    .filter_map(|it| by_frame.get(it).copied())
                    .collect();
            }
            tag.add(file, &name, entries)?;
        }
    }
    let message = if numbering.is_of_several_sprites() {
        "no frame's name says which are a tag's, as it would with \
         `--filename-format \"{title}_{tag}_{tagframe}\"`, so these are not kept"
    } else {
        "tags with no frames in the export are not kept"
    };
    file.warn_of(message, absent);
    // A sprite without tags is one animation.
    let stem = paths::stem(&file.source.path);
    for (name, entries) in numbering.sprites() {
        if entries.len() > 1 && !entries.iter().any(|&entry| is_tagged[entry]) {
            file.add_clip(if name.is_empty() { &stem } else { name }, entries.into())?;
        }
    }
    Ok(())
}

/// With `--split-grid` an entry's canvas is one cell, but its offset is in the whole sprite. This
/// brings each into its cell, and says which that is.
fn into_cells(regions: Vec<&mut Region>) -> Option<Vec<[i64; 2]>> {
    let is_beyond = |it: &&mut Region| {
        (0..2).any(|axis| it.offset[axis] >= it.canvas[axis] && it.canvas[axis] > 0)
    };
    if !regions.iter().any(is_beyond) {
        return None;
    }
    let cell = |region: &mut Region, axis: usize| {
        let at = region.offset[axis];
        let side = region.canvas[axis].max(1);
        // A grid need not start at the sprite's corner.
        region.offset[axis] = at.rem_euclid(side).min(side - region.size[axis]).max(0);
        at.div_euclid(side)
    };
    Some(regions.into_iter().map(|region| [cell(region, 1), cell(region, 0)]).collect())
}

fn index(fields: &Tree, key: &str) -> Result<usize> {
    let number = whole(fields.number(key)?);
    number.try_into().map_err(|_| Error::new(format!("`{key}` is {number}"), "frames count from 0"))
}

fn note(fields: &Tree) -> Option<String> {
    fields.text("data").map(String::from)
}

fn tag(fields: &Tree) -> Result<Tag> {
    let name = fields.text("name").unwrap_or_default();
    let read = || {
        let repeat = fields.optional_number("repeat")?.map_or(0, whole);
        Ok(Tag {
            name: name.into(),
            from: index(fields, "from")?,
            to: index(fields, "to")?,
            direction: fields
                .text("direction")
                .map(parse_direction)
                .transpose()?
                .unwrap_or_default(),
            repeat: repeat.try_into().map_err(|_| {
                Error::new(format!("it repeats {repeat} times"), "the limit is 65535")
            })?,
            note: note(fields),
        })
    };
    read().map_err(|error: Error| error.at(format_args!("tag {name:?}")))
}

fn slice_track(fields: &Tree) -> Result<SliceTrack> {
    let name = fields.text("name").unwrap_or_default();
    // Whatever does not fit is refused before packing.
    let rect = |fields| {
        let [x, y, width, height] =
            rect(fields)?.map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()));
        Ok::<_, Error>(Rect::new(x as i32, y as i32, width.max(0) as u32, height.max(0) as u32))
    };
    let key = |key| {
        let mut slice = Slice::new(String::new(), rect(Tree::require(key, "bounds")?)?);
        slice.center = key.get("center").map(rect).transpose()?;
        slice.pivot = key
            .get("pivot")
            .map(|it| it.numbers(["x", "y"]))
            .transpose()?
            .map(|it| it.map(|at| at.round() as i16));
        Ok((index(key, "frame")?, slice))
    };
    let keys = fields.list("keys").iter().map(key).collect::<Result<_>>();
    Ok(SliceTrack {
        name: name.into(),
        note: note(fields),
        keys: keys.map_err(|error| error.at(format_args!("slice {name:?}")))?,
    })
}
