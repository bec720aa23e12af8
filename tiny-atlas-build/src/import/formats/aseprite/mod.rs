//! Native `.aseprite` files: `parse` reads the chunks, and `render` flattens each frame.

mod blend;
mod bytes;
mod layers;
mod model;
mod parse;
mod render;
mod stored;

use std::collections::BTreeSet;

use layers::{Choice, Selection};
use model::{Depth, Sprite};
use tiny_atlas_format::{Rect, Slice};

use crate::image::Pixel;
use crate::import::cache::digest;
use crate::import::descriptor::borders;
use crate::import::file::{Import, Role};
use crate::import::naming::make_unique;
use crate::import::timeline::{Nesting, SliceTrack, add_events, add_slices, prepare_slices};
use crate::model::Picture;
use crate::settings::{AsepriteSettings, Part};
use crate::support::error::Result;
use crate::support::limits::{Budget, check_colors, check_size};
use crate::support::pattern::Pattern;

/// The first frame's palette, in which an indexed sprite's transparent entry is clear.
pub(crate) fn palette(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Pixel>> {
    let sprite = parse::parse(bytes, &Selection::new(&AsepriteSettings::new()), budget)?;
    check_colors(sprite.palette_len)?;
    let mut colors =
        Vec::from_iter(sprite.palettes.iter().flatten().copied().take(sprite.palette_len));
    // A background layer paints that entry like any other.
    let has_clear =
        sprite.depth == Depth::Indexed && !sprite.layers.iter().any(|it| it.is_background);
    if let Some(color) = colors.get_mut(usize::from(sprite.clear_index)).filter(|_| has_clear) {
        color[3] = 0;
    }
    Ok(colors)
}

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    import.role = Role::Aseprite;
    let tables = import.context.aseprite.of(&import.path, &import.name);
    let settings = tables.iter().fold(AsepriteSettings::new(), |it, (_, table)| it.or(table));
    let mut sprite = parse::parse(bytes, &Selection::new(&settings), &mut import.budget)?;
    sprite.losses.iter().for_each(|loss| import.warn(loss));
    prepare_slices(import, &mut sprite.slices)?;
    tables.into_iter().for_each(|(key, table)| note_use(import, &sprite, key, table));
    sprite.tags.iter().try_for_each(|tag| tag.check(sprite.frames.len()))?;

    let pivot = sprite.slices.iter().find(|it| Some(&it.name) == settings.pivot_slice.as_ref());
    let is_split = settings.split_slices == Some(true);
    let cuts = Vec::from_iter(
        sprite
            .slices
            .iter()
            .filter(|it| is_split && Some(&it.name) != settings.pivot_slice.as_ref()),
    );
    if is_split && cuts.is_empty() {
        import.warn("it has no slices to be split by, so is packed whole");
    }
    let parts = parts(&sprite, &import.name, settings.split_layers == Some(true));
    import.is_prefixed = !cuts.is_empty() || settings.split_layers == Some(true);
    let mut nesting = Nesting::new(&sprite.tags);
    let frames_of_tags = Vec::from_iter(sprite.tags.iter().map(|tag| nesting.frames(tag, import)));
    let timeline = Timeline {
        sprite: &sprite,
        frames_of_tags,
        tops: parts.iter().filter_map(|it| it.0).collect(),
    };
    let digest = import.context.pictures.map_or(0, |_| digest((bytes, format!("{settings:?}"))));
    let mut renderer = render::Renderer::new(&sprite, digest, import.budget.for_work());
    for (top, title) in &parts {
        let mut pictures = Vec::new();
        for index in 0..sprite.frames.len() {
            let mut picture = renderer
                .picture(index, *top, import)
                .map_err(|error| error.at(format_args!("frame {index}")))?;
            picture.pivot = pivot.and_then(|it| it.at(index)).map(point);
            pictures.push(picture);
        }
        for track in &cuts {
            let pieces =
                pictures.iter().enumerate().map(|(index, it)| cut_out(it, track, index, import));
            let pieces = pieces.collect::<Result<_>>()?;
            timeline.add(import, &format!("{title}/{}", track.name), *top, pieces)?;
        }
        if cuts.is_empty() {
            let added = timeline.add(import, title, *top, pictures)?;
            add_slices(import, &sprite.slices, &added)?;
        }
    }
    Ok(())
}

/// Records which of the layers and slices that a table names are in the file.
fn note_use<'a>(
    import: &mut Import<'a>,
    sprite: &Sprite<'_>,
    key: &'a str,
    table: &'a AsepriteSettings,
) {
    let (layers, slices) =
        (sprite.layers.iter().map(|it| &it.path), sprite.slices.iter().map(|it| &it.name));
    let is_there = |part: &Part<'_>| match *part {
        Part::Layer(name) => {
            let pattern = Pattern::new(name);
            layers.clone().any(|path| pattern.matches(path))
        }
        Part::Slice(name) => slices.clone().any(|it| it == name),
    };
    let found = table.parts().filter(is_there).map(|part| (key, Some(part)));
    import.used_settings.extend(found.chain([(key, None)]));
    import.nameable = layers.chain(slices).cloned().collect();
}

/// What is packed by itself, and its name: the whole sprite, or each top-level layer that shows.
fn parts(sprite: &Sprite<'_>, title: &str, is_split: bool) -> Vec<(Option<usize>, String)> {
    if !is_split {
        return vec![(None, title.into())];
    }
    let shown = sprite.layers.iter().filter(|it| it.choice == Choice::Shown).map(|it| it.top);
    let part = |top: usize| (Some(top), format!("{title}/{}", sprite.layers[top].path));
    let mut parts = Vec::from_iter(BTreeSet::from_iter(shown).into_iter().map(part));
    make_unique(parts.iter_mut().map(|(_, name)| name));
    parts
}

/// A slice's pivot, or else its middle, on the canvas.
fn point(slice: &Slice) -> [f32; 2] {
    let Rect { x, y, width, height } = slice.bounds;
    let [across, down] =
        slice.pivot.map_or([width as f32 / 2.0, height as f32 / 2.0], |it| it.map(f32::from));
    [x as f32 + across, y as f32 + down]
}

/// What a slice frames of a picture. On a frame that lacks the slice, that is empty.
fn cut_out(
    whole: &Picture,
    track: &SliceTrack,
    frame: usize,
    import: &mut Import<'_>,
) -> Result<Picture> {
    let any_key = || track.keys.iter().map(|(_, key)| key).find(|key| !key.bounds.is_empty());
    let bounds = track.at(frame).or_else(any_key).map(|key| key.bounds).unwrap_or_default();
    let size = check_size("a slice", [bounds.width, bounds.height].map(i64::from))?;
    let Some(slice) = track.at(frame) else {
        return Ok(Picture { canvas: size, ..whole.part(Rect::default()) });
    };
    import.budget.spend_on([0, 1].map(|axis| size[axis].min(whole.image.size()[axis])))?;
    let mut picture = whole.part(bounds);
    let inherited = || whole.pivot.map(|[x, y]| [x - bounds.x as f32, y - bounds.y as f32]);
    picture.pivot = slice.pivot.map(|it| it.map(f32::from)).or_else(inherited);
    picture.border = slice.center.map(|center| {
        let far = |side: u16, end: i32| i64::from(side) - i64::from(end);
        borders([
            center.x.into(),
            center.y.into(),
            far(size[0], center.right()),
            far(size[1], center.bottom()),
        ])
    });
    Ok(picture)
}

/// What every part of a sprite shares: its timing, tags and events.
struct Timeline<'a> {
    sprite: &'a Sprite<'a>,
    frames_of_tags: Vec<Vec<usize>>,
    /// The top-level layers that are parts by themselves.
    tops: BTreeSet<usize>,
}

impl Timeline<'_> {
    /// Adds a picture for each frame, and returns each one's index with its frame.
    fn add(
        &self,
        import: &mut Import<'_>,
        title: &str,
        top: Option<usize>,
        pictures: Vec<Picture>,
    ) -> Result<Vec<(usize, usize)>> {
        let (sprite, first, count) = (self.sprite, import.art.pictures.len(), pictures.len());
        for (index, (picture, frame)) in pictures.into_iter().zip(&sprite.frames).enumerate() {
            let name = if count == 1 { title.into() } else { format!("{title}_{index}") };
            import.add_picture(Some(name), picture)?.duration_ms =
                Some(frame.duration_ms).filter(|&ms| ms > 0);
        }
        for (tag, frames) in sprite.tags.iter().zip(&self.frames_of_tags) {
            let name =
                if import.is_prefixed { format!("{title}/{}", tag.name) } else { tag.name.clone() };
            tag.add(import, &name, frames.iter().map(|frame| first + frame).collect())?;
        }
        if sprite.tags.is_empty() && count > 1 {
            import.add_clip(title, (first..first + count).collect())?;
        }
        // A layer that is no part, such as a hidden one, gives its events to every part.
        let keeps_events = |layer: usize| {
            let layer = &sprite.layers[layer];
            layer.choice != Choice::Excluded
                && (top == Some(layer.top) || !self.tops.contains(&layer.top))
        };
        let cels = sprite
            .frames
            .iter()
            .enumerate()
            .flat_map(|(at, frame)| frame.cels.iter().map(move |cel| (at, cel)));
        let notes =
            cels.filter(|&(_, (&layer, _))| keeps_events(layer)).filter_map(|(at, (_, cel))| {
                Some((first + at, sprite.contents[cel.content].note.as_deref()?))
            });
        add_events(import, notes)?;
        Ok((first..).zip(0..count).collect())
    }
}
