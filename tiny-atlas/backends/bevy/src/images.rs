//! A sheet's frames as Bevy's images, each made when it is first shown.
//!
//! Bevy knows no trim, so every frame gets its whole canvas back. Neighbouring frames share an atlas, so that
//! their sprites are drawn together. Multisampling reads outside a sprite, the further the smaller that is drawn.
//! So a frame that fills its canvas, as a tile does, has an image to itself, whose edge goes on for ever.

use std::any::type_name;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use bevy_asset::uuid::Uuid;
use bevy_asset::{Asset, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::{Image, ImageSampler, TextureAtlas, TextureAtlasLayout};
use bevy_math::{URect, UVec2};
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{Batch, Canvas, FrameId, FrameRow, Rect, Sheet, Sprite, Texture};

use crate::bitmap::Bitmap;
use crate::placement::{Part, Placement, panel_source};

const ATLAS_SIDE: u32 = 1024;
/// How far a frame's edges are repeated in an atlas.
const GUTTER: u32 = 8;

pub(crate) type Sprites<S> = Batch<Vec<Sprite<S>>>;
type CanvasPages<S> = Texture<S, Rgba8<Vec<u8>>, Vec<Rgba8<Vec<u8>>>>;

/// It counts as changed only when the sheet has been loaded, or loaded again.
#[derive(Resource)]
pub(crate) struct SheetImages<S: Sheet> {
    sampler: ImageSampler,
    /// How often the sheet has been loaded.
    pub(crate) generation: u32,
    /// The table that the pages belong to. Hot reload gives each one a new address.
    frames: &'static [FrameRow],
    pages: Vec<Bitmap>,
    /// The same for the canvas, which draws levels and text.
    premultiplied: Option<CanvasPages<S>>,
    /// For each frame: its atlas and its index there.
    slots: Vec<Option<[u32; 2]>>,
    atlases: Vec<Atlas>,
    own: HashMap<(usize, Part), Handle<Image>>,
}

#[derive(Default)]
struct Atlas {
    frames: Vec<(usize, URect)>,
    made: Option<(Handle<Image>, Handle<TextureAtlasLayout>)>,
}

impl<S: Sheet> SheetImages<S> {
    pub(crate) fn new(sampler: ImageSampler) -> Self {
        Self {
            sampler,
            generation: 0,
            frames: &[],
            pages: Vec::new(),
            premultiplied: None,
            slots: Vec::new(),
            atlases: Vec::new(),
            own: HashMap::new(),
        }
    }

    fn page(&self, frame: usize) -> Option<(&Bitmap, &'static FrameRow)> {
        let row = self.frames.get(frame)?;
        Some((self.pages.get(usize::from(row.page))?, row))
    }

    /// Puts the frames on shelves, in their order.
    fn lay_out(&mut self) {
        let (mut pen, mut shelf_height) = (UVec2::splat(ATLAS_SIDE), 0);
        for frame in 0..self.frames.len() {
            let Some((page, row)) = self.page(frame) else { continue };
            let size = UVec2::new(row.canvas_width.into(), row.canvas_height.into());
            let [right, bottom] = size.to_array().map(|side| side as i32 - 1);
            let is_tile = [[0, 0], [right, 0], [0, bottom], [right, bottom]]
                .iter()
                .any(|&[x, y]| page.texel(row, x, y)[3] != 0);
            let room = size + 2 * GUTTER;
            if is_tile || size.min_element() == 0 || room.max_element() > ATLAS_SIDE / 2 {
                continue;
            }
            if pen.x + room.x > ATLAS_SIDE {
                (pen, shelf_height) = (UVec2::new(0, pen.y + shelf_height), 0);
            }
            if pen.y + room.y > ATLAS_SIDE {
                (pen, shelf_height) = (UVec2::ZERO, 0);
                self.atlases.push(Atlas::default());
            }
            let atlas = self.atlases.len() - 1;
            self.slots[frame] = Some([atlas as u32, self.atlases[atlas].frames.len() as u32]);
            self.atlases[atlas]
                .frames
                .push((frame, URect { min: pen + GUTTER, max: pen + GUTTER + size }));
            (pen.x, shelf_height) = (pen.x + room.x, shelf_height.max(room.y));
        }
    }

    fn image(&self, Bitmap { pixels, size }: Bitmap) -> Image {
        let mut image = Image {
            data: Some(pixels.into_flattened()),
            sampler: self.sampler.clone(),
            ..Image::default()
        };
        (image.texture_descriptor.size.width, image.texture_descriptor.size.height) = size.into();
        image
    }

    /// Adds an asset under a handle that is the same in each run, which a scene can save and costs nothing to copy.
    fn add<A: Asset>(&self, assets: &mut Assets<A>, key: impl Hash, asset: A) -> Handle<A> {
        let hash = BuildHasherDefault::<DefaultHasher>::default();
        let handle = Handle::from(Uuid::from_u64_pair(
            hash.hash_one((type_name::<S>(), self.generation)),
            hash.hash_one(key),
        ));
        assets.insert(&handle, asset).expect("only an index can be stale");
        handle
    }
}

/// Makes images of the sheet `S`. Without `Assets<Image>`, as on a server, it makes none.
#[derive(SystemParam)]
pub(crate) struct Painter<'w, S: Sheet> {
    sheet: ResMut<'w, SheetImages<S>>,
    images: Option<ResMut<'w, Assets<Image>>>,
    layouts: Option<ResMut<'w, Assets<TextureAtlasLayout>>>,
}

impl<S: Sheet> Painter<'_, S> {
    pub(crate) fn is_reloaded(&self) -> bool {
        self.sheet.is_changed()
    }

    /// Has a `sprite` show a frame. That is in an atlas where it `may_be_shared`.
    #[inline]
    pub(crate) fn show(
        &mut self,
        sprite: &mut Mut<bevy_sprite::Sprite>,
        frame: FrameId<S>,
        placement: &Placement,
        may_be_shared: bool,
    ) -> Option<()> {
        let slot = self.sheet.slots.get(frame.index()).copied().flatten();
        let shown = match slot
            .filter(|_| may_be_shared && placement.flash[3] == 0 && self.layouts.is_some())
        {
            None => (self.own_image(frame, placement)?, None),
            Some([atlas, index]) => {
                let (made, index) = (&self.sheet.atlases[atlas as usize].made, index as usize);
                // The next frame is nearly always in the same atlas, and cloning its handles would be most of the work.
                if let (Some((image, layout)), Some(old)) = (made, &sprite.texture_atlas)
                    && (image, layout) == (&sprite.image, &old.layout)
                {
                    if old.index != index {
                        sprite.texture_atlas.as_mut()?.index = index;
                    }
                    return Some(());
                }
                let (image, layout) = made.clone().or_else(|| self.make_atlas(atlas as usize))?;
                (image, Some(TextureAtlas { layout, index }))
            }
        };
        if (&sprite.image, &sprite.texture_atlas) != (&shown.0, &shown.1) {
            (sprite.image, sprite.texture_atlas) = shown;
        }
        Some(())
    }

    #[cold]
    fn make_atlas(&mut self, index: usize) -> Option<(Handle<Image>, Handle<TextureAtlasLayout>)> {
        let sheet = self.sheet.bypass_change_detection();
        let frames = &sheet.atlases[index].frames;
        let mut bitmap =
            Bitmap::new(frames.iter().fold(UVec2::ZERO, |size, it| size.max(it.1.max + GUTTER)));
        for &(frame, place) in frames {
            let (page, row) = sheet.page(frame)?;
            bitmap.paste(
                &page.cut(row, Rect::new(0, 0, place.width(), place.height())).bled(),
                place.min,
                GUTTER,
            );
        }
        let layout = TextureAtlasLayout {
            size: bitmap.size,
            textures: frames.iter().map(|it| it.1).collect(),
        };
        let image = sheet.add(self.images.as_mut()?, index, sheet.image(bitmap));
        let layout = sheet.add(self.layouts.as_mut()?, index, layout);
        Some(sheet.atlases[index].made.insert((image, layout)).clone())
    }

    /// The part of a frame that an entity shows, by itself.
    pub(crate) fn own_image(
        &mut self,
        frame: FrameId<S>,
        placement: &Placement,
    ) -> Option<Handle<Image>> {
        let sheet = self.sheet.bypass_change_detection();
        let key = (frame.index(), placement.part);
        let is_flashing = placement.flash[3] != 0;
        if let Some(known) = sheet.own.get(&key).filter(|_| !is_flashing) {
            return Some(known.clone());
        }
        let (page, row) = sheet.page(frame.index())?;
        let canvas = Rect::new(0, 0, row.canvas_width.into(), row.canvas_height.into());
        let part = match placement.part {
            Part::Canvas => canvas,
            Part::Panel => panel_source(frame).unwrap_or(canvas),
            Part::Painted => page.painted_bounds(row),
        };
        let image = sheet.image(page.cut(row, part).bled().flashed(placement.flash));
        if is_flashing {
            return Some(self.images.as_mut()?.add(image));
        }
        let handle = sheet.add(self.images.as_mut()?, key, image);
        Some(sheet.own.entry(key).or_insert(handle).clone())
    }

    /// An image of some `sprites`, as the canvas draws them. It lasts as long as its handle.
    pub(crate) fn draw(&mut self, sprites: &Sprites<S>, size: UVec2) -> Option<Handle<Image>> {
        let images = self.images.as_mut()?;
        let sheet = self.sheet.bypass_change_detection();
        if sheet.premultiplied.is_none() {
            let premultiplied = |page: &Bitmap| {
                Rgba8::from_straight(
                    page.pixels.clone().into_flattened(),
                    page.size.to_array().map(|it| it as u16),
                )
            };
            sheet.premultiplied = Some(Texture::from_storage(
                sheet.pages.iter().map(premultiplied).collect::<Result<_, _>>().ok()?,
            ));
        }
        let mut bitmap = Bitmap::new(size);
        let mut canvas =
            Canvas::rgba8(bitmap.pixels.as_flattened_mut(), bitmap.size.x, bitmap.size.y).ok()?;
        sprites.draw(&mut canvas, sheet.premultiplied.as_ref()?).ok()?;
        Some(images.add(sheet.image(bitmap.unpremultiplied().bled())))
    }
}

/// Decodes the pages if they are new.
pub(crate) fn load_pages<S: Sheet>(Painter { mut sheet, images, mut layouts }: Painter<S>) {
    let frames = S::tables().frames();
    if std::ptr::eq(sheet.frames, frames) {
        return;
    }
    let new = SheetImages {
        generation: sheet.generation + 1,
        frames,
        slots: vec![None; frames.len()],
        ..SheetImages::new(sheet.sampler.clone())
    };
    let old = std::mem::replace(&mut *sheet, new);
    let Some(mut images) = images else { return };
    old.own.values().for_each(|it| _ = images.remove(it));
    for (image, layout) in old.atlases.iter().flat_map(|it| &it.made) {
        images.remove(image);
        layouts.iter_mut().for_each(|it| _ = it.remove(layout));
    }
    let decode = |page: &tiny_atlas::Page<'_>| {
        page.decode_straight().map(|rgba| Bitmap {
            pixels: rgba.as_chunks().0.into(),
            size: UVec2::new(page.width, page.height),
        })
    };
    match S::with_pages(|pages| pages.iter().map(decode).collect()) {
        Ok(pages) => sheet.pages = pages,
        Err(error) => log::error!("{}: {error}", type_name::<S>()),
    }
    sheet.lay_out();
}

/// Says what to do if a `component` of the sheet is spawned without its plugin.
pub(crate) fn check_is_added<S: Sheet>(world: &World, component: &str) {
    if !world.contains_resource::<SheetImages<S>>() {
        bevy_utils::once!(log::error!(
            "`{component}` cannot be shown: add `SheetPlugin::<{}>::new()` to the app first",
            type_name::<S>()
        ));
    }
}
