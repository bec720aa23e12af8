//! Flattens a frame's cels as Aseprite does.

use std::collections::{BTreeSet, HashMap};

use tiny_atlas_format::Rect;
use tiny_atlas_format::color::multiply;

use super::blend::Mode;
use super::bytes::damaged;
use super::layers::Choice;
use super::model::{Cel, Depth, Layer, Sprite, SpriteFrame, TileBits, Tileset};
use super::stored::Stored;
use crate::image::{Image, Pixel};
use crate::import::{PictureCache, Reading};
use crate::model::Picture;
use crate::support::error::{Error, Result};
use crate::support::limits::Budget;

/// Only what shows decides a frame's picture: its palette, and its cels by layer.
type Shown = (usize, Vec<(usize, Cel)>);

pub(super) struct Renderer<'a> {
    sprite: &'a Sprite<'a>,
    /// Stands for the file and its settings.
    digest: u64,
    work: Budget,
    /// Frames of linked cels are flattened once.
    done: HashMap<Shown, Picture>,
}

/// Paints a sprite's cels, for as long as `work` lasts.
struct Painter<'a> {
    sprite: &'a Sprite<'a>,
    work: &'a mut Budget,
}

/// One frame being flattened, over the part of the canvas that its cels reach.
struct Pass<'a> {
    frame: &'a SpriteFrame,
    area: Rect,
    /// What each group holds, by layer; `None` is the sprite itself.
    children: HashMap<Option<usize>, BTreeSet<Place>>,
}

/// Sorts in the order of painting: the background first, then by order plus z-index, then by
/// z-index. Last comes the layer's index.
type Place = (bool, i32, i16, usize);

impl<'a> Renderer<'a> {
    pub(super) fn new(sprite: &'a Sprite<'a>, digest: u64, work: Budget) -> Self {
        Self { sprite, digest, work, done: HashMap::new() }
    }

    /// A frame of one top-level layer or group, or else of them all.
    pub(super) fn picture(
        &mut self,
        index: usize,
        top: Option<usize>,
        reading: &mut Reading<'_>,
    ) -> Result<Picture> {
        let sprite = self.sprite;
        let frame = &self.sprite.frames[index];
        let cels = frame.cels.iter().map(|(&layer, &cel)| (layer, cel));
        self.work.spend(frame.cels.len() as u64)?;
        let is_shown =
            |it: &Layer| it.choice == Choice::Shown && top.is_none_or(|top| it.top == top);
        let shown = (
            frame.palette,
            Vec::from_iter(cels.filter(|&(layer, _)| is_shown(&sprite.layers[layer]))),
        );
        if let Some(picture) = self.done.get(&shown) {
            return Ok(picture.clone());
        }
        let recipe = (self.digest, index, top);
        let path = &reading.source.path;
        let flatten = |memory: &mut Budget, work: &mut Budget| {
            let mut painter = Painter { sprite, work };
            let pass = painter.plan(frame, &shown.1)?;
            let image = painter.group(&pass, None, memory)?;
            Ok(Picture::new(image, [pass.area.x, pass.area.y], sprite.size, path.clone()))
        };
        let budgets = [&mut reading.budget, &mut self.work];
        let picture =
            PictureCache::get(reading.context.pictures, (recipe, path), budgets, flatten)?;
        Ok(self.done.entry(shown).or_insert(picture).clone())
    }
}

impl<'a> Painter<'a> {
    fn plan(&self, frame: &'a SpriteFrame, cels: &[(usize, Cel)]) -> Result<Pass<'a>> {
        let sprite = self.sprite;
        let canvas = Rect::new(0, 0, sprite.size[0].into(), sprite.size[1].into());
        let mut pass = Pass { frame, area: Rect::default(), children: HashMap::new() };
        for &(layer, cel) in cels {
            let Some(bounds) = self.bounds(&sprite.layers[layer], &cel)?.intersection(canvas)
            else {
                continue;
            };
            pass.area = if pass.area.is_empty() { bounds } else { union(pass.area, bounds) };
            let mut child = Some((layer, cel.z_index));
            while let Some((layer, z_index)) = child {
                let parent = sprite.layers[layer].parent.filter(|_| sprite.composes_groups);
                let Layer { is_background, order, .. } = sprite.layers[layer];
                let place = (!is_background, order + i32::from(z_index), z_index, layer);
                pass.children.entry(parent).or_default().insert(place);
                child = parent.map(|group| (group, 0));
            }
        }
        Ok(pass)
    }

    fn group(
        &mut self,
        pass: &Pass<'_>,
        group: Option<usize>,
        memory: &mut Budget,
    ) -> Result<Image> {
        let size = [pass.area.width as u16, pass.area.height as u16];
        memory.spend_on(size)?;
        let mut image = Image::new(size);
        for &(.., index) in pass.children.get(&group).into_iter().flatten() {
            let layer = &self.sprite.layers[index];
            if pass.children.contains_key(&Some(index)) {
                let inner = self.group(pass, Some(index), memory)?;
                self.blend(&mut image, layer, inner.bounds(), 255, |x, y| inner.row(y)[x])?;
            } else if let Some(cel) = pass.frame.cels.get(&index) {
                self.cel(&mut image, pass, layer, cel)?;
            }
        }
        Ok(image)
    }

    fn cel(&mut self, image: &mut Image, pass: &Pass<'_>, layer: &Layer, cel: &Cel) -> Result<()> {
        let sprite = self.sprite;
        let bounds = self.bounds(layer, cel)?;
        let place = Rect { x: bounds.x - pass.area.x, y: bounds.y - pass.area.y, ..bounds };
        let content = &sprite.contents[cel.content];
        let palette = &sprite.palettes[pass.frame.palette];
        let depth = sprite.depth as usize;
        let color = |bytes: &[u8], index: usize| match bytes.get(index * depth..(index + 1) * depth)
        {
            Some(&[r, g, b, a]) => [r, g, b, a],
            Some(&[grey, a]) => [grey, grey, grey, a],
            Some(&[entry]) if entry != sprite.clear_index || layer.is_background => {
                palette[usize::from(entry)]
            }
            _ => [0; 4],
        };
        let bytes = content.bytes.get()?;
        let width = usize::from(content.size[0]);
        match content.tiles {
            None => {
                self.blend(image, layer, place, cel.opacity, |x, y| color(bytes, y * width + x))
            }
            Some(bits) => {
                let (tileset, tiles) = self.tileset(layer)?;
                let tiles = tiles.get()?;
                let pixel = |x, y| {
                    tile_pixel((bytes, width), bits, tileset, x, y)
                        .map_or([0; 4], |at| color(tiles, at))
                };
                self.blend(image, layer, place, cel.opacity, pixel)
            }
        }
    }

    fn blend(
        &mut self,
        image: &mut Image,
        layer: &Layer,
        place: Rect,
        opacity: u8,
        pixel: impl Fn(usize, usize) -> Pixel,
    ) -> Result<()> {
        let Some(shared) = place.intersection(image.bounds()) else { return Ok(()) };
        let mode = if self.sprite.depth == Depth::Grey && layer.mode.needs_color() {
            Mode::Normal
        } else {
            layer.mode
        };
        let cost = if mode == Mode::Normal { 2 } else { 16 };
        self.work.spend(u64::from(shared.width) * u64::from(shared.height) * cost)?;
        let opacity = multiply(opacity, layer.opacity);
        for y in shared.y..shared.bottom() {
            let row = &mut image.row_mut(y as usize)[shared.x as usize..shared.right() as usize];
            for (x, below) in ((shared.x - place.x) as usize..).zip(row) {
                *below = mode.blend(*below, pixel(x, (y - place.y) as usize), opacity);
            }
        }
        Ok(())
    }

    fn bounds(&self, layer: &Layer, cel: &Cel) -> Result<Rect> {
        let content = &self.sprite.contents[cel.content];
        let unit = if content.tiles.is_some() { self.tileset(layer)?.0.tile_size } else { [1, 1] };
        let [width, height] =
            [0, 1].map(|axis| u32::from(content.size[axis]) * u32::from(unit[axis]));
        Ok(Rect::new(cel.position[0].into(), cel.position[1].into(), width, height))
    }

    fn tileset(&self, layer: &Layer) -> Result<(&'a Tileset<'a>, &'a Stored<'a>)> {
        let tileset = layer.tileset.and_then(|id| self.sprite.tilesets.get(&id));
        let tileset = tileset.ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let elsewhere =
            || Error::new("its tileset is in another file", "save the tiles in this one");
        Ok((tileset, tileset.bytes.as_ref().ok_or_else(elsewhere)?))
    }
}

/// The index in the tileset of a tilemap's pixel.
fn tile_pixel(
    (map, columns): (&[u8], usize),
    bits: TileBits,
    tileset: &Tileset<'_>,
    x: usize,
    y: usize,
) -> Option<usize> {
    let [width, height] = tileset.tile_size.map(usize::from);
    let entry = &map[(y / height * columns + x / width) * bits.bytes..][..bits.bytes];
    let entry = entry.iter().rfold(0, |entry, &byte| entry << 8 | u32::from(byte));
    let id = (entry & bits.id).checked_shr(bits.id.trailing_zeros())? as usize;
    let (x, y) = (x % width, y % height);
    let x = if entry & bits.flip_x != 0 { width - 1 - x } else { x };
    let y = if entry & bits.flip_y != 0 { height - 1 - y } else { y };
    let (x, y) = if entry & bits.flip_diagonal != 0 { (y, x) } else { (x, y) };
    (x < width && y < height && id < tileset.count && (id != 0 || !tileset.first_is_empty))
        .then(|| (id * height + y) * width + x)
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, a.right().max(b.right()).abs_diff(x), a.bottom().max(b.bottom()).abs_diff(y))
}
