//! What Aseprite's export has beyond frames: tags, slices and cels' user data.

use std::collections::BTreeMap;

use tiny_atlas_format::{Rect, Slice};

use super::rect;
use super::tags::{Numbering, Target};
use crate::import::descriptor::Tree;
use crate::import::descriptor::whole;
use crate::import::file::Import;
use crate::import::timeline::{SliceTrack, Tag, add_events, add_slices};
use crate::settings::parse_direction;
use crate::support::error::{Error, Result};

pub(super) fn read(import: &mut Import<'_>, meta: &Tree) -> Result<()> {
    let tags = meta.list("frameTags").iter().map(tag).collect::<Result<Vec<_>>>()?;
    let names = import.art.pictures.iter().map(|it| it.name.as_deref().unwrap_or_default());
    let numbering = Numbering::of(names, &tags);
    let mut is_tagged = vec![false; import.art.pictures.len()];
    for (tag, targets) in tags.iter().zip(numbering.targets(&tags)?) {
        if targets.is_empty() {
            let cure = "export with `--filename-format \"{title}_{tag}_{tagframe}\"`";
            import.warn(format_args!(
                "tag {:?} is not kept, because no frame's name says whose it is: {cure}",
                tag.name
            ));
        }
        for Target { name, pictures } in targets {
            if pictures.len() <= tag.to - tag.from {
                import
                    .warn(format_args!("some frames of tag {name:?} were left out of the export"));
            }
            pictures.iter().for_each(|&index| is_tagged[index] = true);
            tag.add(import, &name, pictures)?;
        }
    }
    // A sprite without tags is one animation.
    for (name, pictures) in numbering.sprites() {
        if pictures.len() > 1 && !pictures.clone().any(|index| is_tagged[index]) {
            let stem = import.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            import.add_clip(if name.is_empty() { &stem } else { name }, pictures.collect())?;
        }
    }

    let tracks = meta.list("slices").iter().map(slice_track).collect::<Result<Vec<_>>>()?;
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
    add_slices(import, tracks, &frames)?;
    add_events(
        import,
        frames.iter().flat_map(|&(index, frame)| {
            marks.get(&frame).into_iter().flatten().map(move |&text| (index, text))
        }),
    )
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
