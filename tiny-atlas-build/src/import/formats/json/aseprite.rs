//! What Aseprite's export has beyond frames: tags, slices and cels' user data.

use std::collections::BTreeMap;

use tiny_atlas_format::{Rect, Slice};

use super::rect;
use super::tags::{Numbering, Target};
use crate::import::descriptor::{PageSpec, Region, Tree, add_pages, whole};
use crate::import::file::{Import, Role};
use crate::import::naming::without_image_extension;
use crate::import::timeline::{Nesting, SliceTrack, Tag, add_events, add_slices, prepare_slices};
use crate::model::Clip;
use crate::settings::parse_direction;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_LISTED_FRAMES;

pub(super) fn read(import: &mut Import<'_>, meta: &Tree, mut pages: Vec<PageSpec>) -> Result<()> {
    let tags = meta.list("frameTags").iter().map(tag).collect::<Result<Vec<_>>>()?;
    // Tags count entries, so here not one may be left out.
    let entries = pages
        .iter_mut()
        .flat_map(|page| &mut page.frames)
        .map(|it| it.as_mut().map_err(|error| error.clone()));
    let mut entries = entries.collect::<Result<Vec<_>>>()?;
    let cells = into_cells(Vec::from_iter(entries.iter_mut().map(|it| &mut it.region)));
    let names = entries.iter().map(|it| without_image_extension(&it.name));
    let numbering = Numbering::of(names, cells, &tags);
    if add_pages(import, pages)?.contains(&None) {
        return Err(Error::new(
            "some of its frames are outside its image",
            "export the two again, together",
        ));
    }
    import.role = Role::AsepriteExport;
    add_clips(import, &numbering, &tags)?;

    let mut tracks = meta.list("slices").iter().map(slice_track).collect::<Result<Vec<_>>>()?;
    let cels = meta.list("layers").iter().flat_map(|layer| layer.list("cels"));
    let mut marks = BTreeMap::<_, Vec<_>>::new();
    for (cel, text) in cels.filter_map(|cel| Some((cel, cel.text("data")?))) {
        marks.entry(index(cel, "frame")?).or_default().push(text);
    }
    let Some(frames) = numbering.sprite_frames() else {
        if !(tracks.is_empty() && marks.is_empty()) {
            import.warn("slices and events are not kept, because the export does not say which sprite they are on");
        }
        return Ok(());
    };
    prepare_slices(import, &mut tracks)?;
    add_slices(import, &tracks, &frames)?;
    add_events(
        import,
        frames.iter().flat_map(|&(index, frame)| {
            marks.get(&frame).into_iter().flatten().map(move |&text| (index, text))
        }),
    )
}

fn add_clips(import: &mut Import<'_>, numbering: &Numbering, tags: &[Tag]) -> Result<()> {
    let (mut is_tagged, mut nesting) = (vec![false; import.art.pictures.len()], Nesting::new(tags));
    let (mut absent, mut spanned) = (Vec::new(), 0);
    for (tag, targets) in tags.iter().zip(numbering.targets(tags)?) {
        absent.extend(targets.is_empty().then_some(&tag.name));
        for Target { name, mut entries, is_optional } in targets {
            if entries.len() < tag.len() {
                import
                    .warn(format_args!("some frames of tag {name:?} were left out of the export"));
            }
            entries.iter().for_each(|&entry| is_tagged[entry] |= !is_optional);
            if let Some(by_frame) = numbering.by_sprite_frame(&entries) {
                let within =
                    Tag { to: tag.to.min(*by_frame.keys().last().unwrap_or(&0)), ..tag.clone() };
                // Frames that were not exported are walked too.
                spanned += within.len();
                if spanned > MAX_LISTED_FRAMES {
                    let cause =
                        format!("its tags are over the limit of {MAX_LISTED_FRAMES} frames");
                    return Err(Error::limit(cause, "split it up"));
                }
                entries = nesting
                    .frames(&within, import)
                    .iter()
                    .filter_map(|it| by_frame.get(it).copied())
                    .collect();
            }
            if is_optional {
                let mut clip = Clip::new(name, entries, import.path.clone());
                tag.describe(&mut clip);
                import.optional_clips.push(clip);
            } else {
                tag.add(import, &name, entries)?;
            }
        }
    }
    let message = match numbering.is_of_several_sprites() {
        true => {
            "no frame's name says which are a tag's, as it would with `--filename-format \"{title}_{tag}_{tagframe}\"`, so these are not kept"
        }
        false => "tags with no frames in the export are not kept",
    };
    import.warn_of(message, &absent);
    // A sprite without tags is one animation.
    for (name, entries) in numbering.sprites() {
        if entries.len() > 1 && !entries.iter().any(|&entry| is_tagged[entry]) {
            let stem = import.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            import.add_clip(if name.is_empty() { &stem } else { name }, entries.into())?;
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
        let (at, side) = (region.offset[axis], region.canvas[axis].max(1));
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
