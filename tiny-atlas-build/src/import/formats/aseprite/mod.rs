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

use crate::image::{Image, Pixel};
use crate::import::cache::digest;
use crate::import::color_key::clear_key;
use crate::import::descriptor::borders;
use crate::import::file_art::{ArtKind, FileArt};
use crate::import::naming::make_unique;
use crate::import::timeline::{Nesting, SliceTrack, add_events, add_slices, prepare_slices};
use crate::import::{Reading, cells};
use crate::model::Picture;
use crate::settings::{AsepriteSettings, ColorKey, Merge};
use crate::support::error::Result;
use crate::support::limits::{Budget, check_colors, check_size};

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

/// The first frame, as a level editor shows it.
pub(super) fn first_image(reading: &mut Reading<'_>) -> Result<Image> {
    let bytes = reading.bytes()?;
    let source = reading.source.clone();
    let settings = AsepriteSettings::merged(reading.context.aseprite.of(&source));
    let sprite = parse::parse(&bytes, &Selection::new(&settings), &mut reading.budget)?;
    let digest = reading.context.pictures.map_or(0, |_| digest((&bytes, format!("{settings:?}"))));
    let mut pictures = [render::Renderer::new(&sprite, digest, reading.budget.for_work())
        .picture(0, None, reading)?];
    let has_key = clear_key(color_key(&sprite, reading.take_settings_of(&source)), &mut pictures);
    reading.context.note_image(&source, has_key);
    reading.budget.spend_on(pictures[0].canvas)?;
    Ok(pictures[0].untrimmed())
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<FileArt> {
    let bytes = reading.bytes()?;
    let settings = AsepriteSettings::merged(reading.context.aseprite.of(&reading.source));
    let mut sprite = parse::parse(&bytes, &Selection::new(&settings), &mut reading.budget)?;
    let mut file = FileArt::new(&reading.source, ArtKind::Aseprite);
    for loss in &sprite.losses {
        file.warn(loss);
    }
    prepare_slices(&mut file, &mut sprite.slices)?;
    file.layers = sprite.layers.iter().map(|it| it.path.clone()).collect();
    file.slices = sprite.slices.iter().map(|it| it.name.clone()).collect();

    let is_pivot = |track: &&SliceTrack| Some(&track.name) == settings.pivot_slice.as_ref();
    let pivot = sprite.slices.iter().find(is_pivot);
    let mut cuts = Vec::new();
    if settings.split_slices == Some(true) {
        cuts.extend(sprite.slices.iter().filter(|it| !is_pivot(it)));
        if cuts.is_empty() {
            file.warn("it has no slices to be split by, so is packed whole");
        }
    }
    let splits_layers = settings.split_layers == Some(true);
    if splits_layers || !cuts.is_empty() {
        file.kind = ArtKind::SplitAseprite;
    }
    let parts = parts(&sprite, &reading.source.name, splits_layers);
    let timeline = Timeline::new(&sprite, parts.iter().filter_map(|it| it.0).collect())?;
    let digest = reading.context.pictures.map_or(0, |_| digest((&bytes, format!("{settings:?}"))));
    let mut renderer = render::Renderer::new(&sprite, digest, reading.budget.for_work());
    let key = color_key(&sprite, reading.take_settings_of(&file.source));
    let mut has_key = false;
    let mut ranges = Vec::new();
    for (top, title) in &parts {
        let mut pictures = Vec::new();
        for index in 0..sprite.frames.len() {
            let rendered = renderer.picture(index, *top, reading);
            let mut picture = rendered.map_err(|error| error.at(format_args!("frame {index}")))?;
            picture.pivot = pivot.and_then(|it| it.at(index)).map(point);
            pictures.push(picture);
        }
        has_key |= clear_key(key, &mut pictures);
        let next_range =
            |file: &FileArt| file.art.pictures.len()..file.art.pictures.len() + sprite.frames.len();
        for track in &cuts {
            let name = format!("{title}/{}", track.name);
            ranges.push((name.clone(), next_range(&file)));
            let pieces = pictures
                .iter()
                .enumerate()
                .map(|(index, it)| cut_out(it, track, index, &mut reading.budget));
            timeline.add(&mut file, &name, *top, pieces.collect::<Result<_>>()?)?;
        }
        if cuts.is_empty() {
            ranges.push((title.clone(), next_range(&file)));
            let added = timeline.add(&mut file, title, *top, pictures)?;
            add_slices(&mut file, &sprite.slices, &added)?;
        }
    }
    reading.context.note_image(&file.source, has_key);
    file.has_tags = !sprite.tags.is_empty();
    if !file.has_tags && !reading.animates {
        file.art.clips.clear();
    }
    cells::cut(reading, file, &ranges)
}

/// In an indexed sprite, the first entry's colour stands for that entry.
fn color_key(sprite: &Sprite<'_>, key: ColorKey) -> ColorKey {
    if key != ColorKey::First || sprite.depth != Depth::Indexed {
        return key;
    }
    let is_clear_already =
        sprite.clear_index == 0 && !sprite.layers.iter().any(|it| it.is_background);
    match sprite.palettes.first() {
        Some(&[[r, g, b, _], ..]) if !is_clear_already => {
            ColorKey::Color(u32::from_be_bytes([0, r, g, b]))
        }
        _ => ColorKey::None,
    }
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
    budget: &mut Budget,
) -> Result<Picture> {
    let any_key = || track.keys.iter().map(|(_, key)| key).find(|key| !key.bounds.is_empty());
    let bounds = track.at(frame).or_else(any_key).map(|key| key.bounds).unwrap_or_default();
    let size = check_size("a slice", [bounds.width, bounds.height].map(i64::from))?;
    let Some(slice) = track.at(frame) else {
        return Ok(Picture { canvas: size, ..whole.part(Rect::default()) });
    };
    budget.spend_on([0, 1].map(|axis| size[axis].min(whole.image.size()[axis])))?;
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

impl<'a> Timeline<'a> {
    fn new(sprite: &'a Sprite<'a>, tops: BTreeSet<usize>) -> Result<Self> {
        sprite.tags.iter().try_for_each(|tag| tag.check(sprite.frames.len()))?;
        let mut nesting = Nesting::new(&sprite.tags);
        let frames_of_tags =
            sprite.tags.iter().map(|tag| nesting.frames(tag)).collect::<Result<_>>()?;
        Ok(Self { sprite, frames_of_tags, tops })
    }

    /// Adds a picture for each frame, and returns each one's index with its frame.
    fn add(
        &self,
        file: &mut FileArt,
        title: &str,
        top: Option<usize>,
        pictures: Vec<Picture>,
    ) -> Result<Vec<(usize, usize)>> {
        let sprite = self.sprite;
        let first = file.art.pictures.len();
        let count = pictures.len();
        for (index, (picture, frame)) in pictures.into_iter().zip(&sprite.frames).enumerate() {
            let name = if count == 1 { title.into() } else { format!("{title}_{index}") };
            file.add_picture(Some(name), picture)?.duration_ms =
                Some(frame.duration_ms).filter(|&ms| ms > 0);
        }
        for (tag, frames) in sprite.tags.iter().zip(&self.frames_of_tags) {
            let name = if file.kind == ArtKind::SplitAseprite {
                format!("{title}/{}", tag.name)
            } else {
                tag.name.clone()
            };
            tag.add(file, &name, frames.iter().map(|frame| first + frame).collect())?;
        }
        if sprite.tags.is_empty() && count > 1 {
            file.add_clip(title, (first..first + count).collect())?;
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
        add_events(file, notes)?;
        Ok((first..).zip(0..count).collect())
    }
}
