//! A run of sprites on one page, as a backend sees it.

use core::ops::Range;

use super::{Blend, Filter, Settings};
use crate::{Crop, Float, FrameRow, Int, Kind, Rect, SizeError, Transform};

/// Sprites on one page, with all that is needed to draw them.
///
/// Take it in the form that suits: [vertices](Self::write_vertices) for a mesh, the raw
/// [sprites](Self::sprites) as instances, [quads](Self::quads) for a 2D API, or
/// [blits](Self::blits) for a display.
///
/// ```
/// use tiny_atlas::{DrawList, Int, Rect};
///
/// /// How many pixels of a 128×64 display a list's blits go over.
/// fn area(list: DrawList<'_, Int>) -> u32 {
///     list.blits(Rect::new(0, 0, 128, 64)).map(|blit| blit.target.width * blit.target.height).sum()
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DrawList<'a, K: Kind = Float> {
    sprites: &'a [K::Sprite],
    crops: &'a [Crop],
    frames: &'a [FrameRow],
    settings: &'a Settings,
    page: u8,
    page_size: [u16; 2],
    /// Left out where there is no GPU to use it, and each byte of code counts.
    #[cfg(feature = "std")]
    serial: Option<usize>,
}

/// Stands for one table of frames. See [`DrawList::frames_key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FramesKey([usize; 3]);

impl<'a, K: Kind> DrawList<'a, K> {
    #[inline(always)]
    pub(crate) fn new(
        sprites: &'a [K::Sprite],
        crops: &'a [Crop],
        frames: &'a [FrameRow],
        settings: &'a Settings,
    ) -> Self {
        Self {
            sprites,
            crops,
            frames,
            settings,
            page: 0,
            page_size: [0; 2],
            #[cfg(feature = "std")]
            serial: None,
        }
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "std"), allow(unused_variables))]
    pub(crate) fn with_serial(self, serial: Option<usize>) -> Self {
        Self {
            #[cfg(feature = "std")]
            serial,
            ..self
        }
    }

    #[inline(always)]
    fn serial(&self) -> Option<usize> {
        #[cfg(feature = "std")]
        return self.serial;
        #[cfg(not(feature = "std"))]
        None
    }

    #[inline(always)]
    pub(crate) fn on_page(self, page: usize, page_size: [u16; 2]) -> Self {
        Self { page: page as u8, page_size, ..self }
    }

    #[inline(always)]
    pub(crate) fn range(self, range: Range<usize>) -> Self {
        let sprites = self.sprites.get(range.clone()).unwrap_or_default();
        Self { sprites, crops: self.crops.get(range).unwrap_or_default(), ..self }
    }

    #[inline(always)]
    pub(crate) fn with_sprites(self, sprites: &'a [K::Sprite], crops: &'a [Crop]) -> Self {
        Self { sprites, crops, ..self }
    }

    #[inline(always)]
    pub(crate) fn settings(&self) -> &'a Settings {
        self.settings
    }

    pub(crate) fn with_settings(self, settings: &'a Settings) -> Self {
        Self { settings, ..self }
    }

    /// The same list with its kind known, if that is `Other`. The choice is made at compile time.
    #[inline(always)]
    pub fn downcast<Other: Kind>(self) -> Option<DrawList<'a, Other>> {
        let Self { sprites, crops, frames, settings, page, page_size, .. } = self;
        (K::IS_INT == Other::IS_INT).then(|| {
            let sprites = bytemuck::cast_slice(sprites);
            DrawList {
                sprites,
                crops,
                frames,
                settings,
                page,
                page_size,
                #[cfg(feature = "std")]
                serial: self.serial,
            }
        })
    }

    /// The number of sprites.
    pub const fn len(&self) -> usize {
        self.sprites.len()
    }

    /// Whether there are no sprites, which a batch never hands over.
    pub const fn is_empty(&self) -> bool {
        self.sprites.is_empty()
    }

    /// The list in pieces of at most `max_sprites`, for a small buffer or 16-bit indices.
    pub fn chunks(self, max_sprites: usize) -> impl Iterator<Item = Self> {
        let len = self.len();
        let size = max_sprites.max(1);
        (0..len).step_by(size).map(move |start| self.range(start..start + size.min(len - start)))
    }

    /// The sprites as the batch holds them, before its transform and alpha.
    pub const fn sprites(&self) -> &'a [K::Sprite] {
        self.sprites
    }

    /// A crop for each sprite, or none at all if the batch keeps none.
    pub const fn crops(&self) -> &'a [Crop] {
        self.crops
    }

    /// The sheet's frames. A sprite whose index is past them draws nothing.
    pub const fn frames(&self) -> &'a [FrameRow] {
        self.frames
    }

    /// Lists with the same key have the same [`frames`](Self::frames), so a backend that uploads those
    /// need not compare them. There is none for storage of the user's own, or without `std`.
    pub fn frames_key(&self) -> Option<FramesKey> {
        Some(FramesKey([self.serial()?, self.frames.as_ptr().addr(), self.frames.len()]))
    }

    /// The index of the page.
    pub const fn page(&self) -> usize {
        self.page as usize
    }

    /// The page's width and height.
    pub const fn page_size(&self) -> [u16; 2] {
        self.page_size
    }

    /// Checks that a texture is as large as the page, which a reload may have changed.
    ///
    /// # Errors
    /// If `size` is not that of the page.
    #[inline(always)]
    pub const fn check_size(&self, size: [u16; 2]) -> Result<(), SizeError> {
        let page = self.page_size;
        if size[0] == page[0] && size[1] == page[1] {
            Ok(())
        } else {
            Err(SizeError::Texture { size, page })
        }
    }

    /// From the sprites' world to the target's pixels.
    #[inline]
    pub fn transform(&self) -> Transform {
        let [x, y] = self.settings.offset;
        if K::IS_INT {
            Transform::translation(x.into(), y.into()).scale(self.settings.zoom().into())
        } else {
            self.settings.transform()
        }
    }

    /// What multiplies each sprite's alpha, out of 255.
    #[inline]
    pub fn alpha(&self) -> u8 {
        self.settings.alpha()
    }

    /// How the sprites join what is under them.
    pub const fn blend(&self) -> Blend {
        self.settings.blend
    }

    /// How the page is sampled.
    pub const fn filter(&self) -> Filter {
        self.settings.filter
    }

    /// The part of the target to keep to, in its pixels.
    #[inline]
    pub fn clip(&self) -> Option<Rect> {
        self.settings.clip()
    }

    /// The part of a target's `bounds` that the clip leaves, which may be empty.
    #[inline(always)]
    pub fn window(&self, bounds: Rect) -> Rect {
        self.clip().map_or(bounds, |clip| clip.intersection(bounds).unwrap_or_default())
    }
}

impl DrawList<'_, Int> {
    /// What is added to each sprite's position, before the [`zoom`](Self::zoom).
    pub const fn offset(&self) -> [i16; 2] {
        self.settings.offset
    }

    /// How many pixels of the target a texel covers each way. Blits, quads, vertices and the
    /// [`transform`](Self::transform) have it worked in.
    #[inline]
    pub fn zoom(&self) -> u8 {
        self.settings.zoom()
    }
}
