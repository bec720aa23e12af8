//! A sheet's pages as Bevy's images.

use std::marker::PhantomData;

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::{Image, ImageSampler};
use bevy_math::{URect, UVec2};
use tiny_atlas::{FrameRow, Page, Sheet};

/// It counts as changed only when the sheet has been loaded, or loaded again.
#[derive(Resource)]
pub(crate) struct SheetImages<S: Sheet> {
    sampler: ImageSampler,
    /// The table that the pages belong to. Hot reload gives each one a new address.
    frames: Option<&'static [FrameRow]>,
    pages: Vec<PageImages>,
    sheet: PhantomData<fn() -> S>,
}

#[derive(Default)]
struct PageImages {
    stored: Handle<Image>,
    /// The page turned clockwise, if it has frames that are stored turned. Bevy cannot turn them back.
    turned: Handle<Image>,
    height: u32,
}

impl<S: Sheet> SheetImages<S> {
    pub(crate) const fn new(sampler: ImageSampler) -> Self {
        Self { sampler, frames: None, pages: Vec::new(), sheet: PhantomData }
    }

    /// The image in which a frame's pixels are upright, and where.
    pub(crate) fn locate(&self, row: &FrameRow) -> Option<(&Handle<Image>, URect)> {
        let page = self.pages.get(usize::from(row.page))?;
        let [x, y, width, height] = [row.x, row.y, row.width, row.height].map(u32::from);
        let (image, min) = match row.rotated && width > 0 {
            true => (&page.turned, UVec2::new(page.height.saturating_sub(y + width), x)),
            false => (&page.stored, UVec2::new(x, y)),
        };
        Some((image, URect { min, max: min + UVec2::new(width, height) }))
    }

    /// An image of sRGB colours with straight alpha, which is what Bevy's sprites blend.
    pub(crate) fn image(&self, rgba: Vec<u8>, size: UVec2) -> Image {
        let mut image =
            Image { data: Some(rgba), sampler: self.sampler.clone(), ..Image::default() };
        (image.texture_descriptor.size.width, image.texture_descriptor.size.height) = size.into();
        image
    }

    fn load(&self, page: &Page<'_>, has_turned: bool, images: &mut Assets<Image>) -> PageImages {
        let size = UVec2::new(page.width, page.height);
        let height = page.height;
        let rgba = match page.decode_straight() {
            Ok(rgba) => rgba,
            Err(error) => {
                log::error!("{}: {error}", std::any::type_name::<S>());
                return PageImages { height, ..PageImages::default() };
            }
        };
        let turned = has_turned.then(|| {
            let rgba = turned_clockwise(rgba.as_chunks().0, page.width as usize);
            images.add(self.image(rgba, UVec2::new(size.y, size.x)))
        });
        PageImages {
            stored: images.add(self.image(rgba, size)),
            turned: turned.unwrap_or_default(),
            height,
        }
    }
}

/// Loads the pages if they are new. Without `Assets<Image>`, as on a server, it decodes nothing.
pub(crate) fn load_pages<S: Sheet>(
    mut sheet: ResMut<SheetImages<S>>,
    mut images: Option<ResMut<Assets<Image>>>,
) {
    let frames = S::tables().frames();
    if sheet.frames.is_some_and(|it| std::ptr::eq(it, frames)) {
        return;
    }
    let load = |(index, page): (usize, &Page<'_>)| {
        let has_turned = frames.iter().any(|it| it.rotated && usize::from(it.page) == index);
        match &mut images {
            Some(images) => sheet.load(page, has_turned, images),
            None => PageImages { height: page.height, ..PageImages::default() },
        }
    };
    let pages = S::with_pages(|pages| pages.iter().enumerate().map(load).collect());
    sheet.pages = pages;
    sheet.frames = Some(frames);
}

fn turned_clockwise(pixels: &[[u8; 4]], width: usize) -> Vec<u8> {
    (0..width).flat_map(|x| pixels.chunks(width).rev().flat_map(move |row| row[x])).collect()
}
