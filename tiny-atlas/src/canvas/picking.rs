//! Whether sprites paint a pixel. They are drawn to find out, so the answer is the canvas's own.

use super::layout::{RgbaBytes, Surface};
use super::scalar;
use crate::batch::{CropStorage, Storage};
use crate::pixels::Pixels;
use crate::sheet::{Pages, row};
use crate::sprite::Slot;
use crate::{Backend, Batch, Blend, DrawList, IntSprite, Kind, Rect, SizeError, Sprite, Texture};

/// How many pixels are compared at a time, across and down.
const TILE: [u32; 2] = [16, 8];
const TILE_PIXELS: usize = (TILE[0] * TILE[1]) as usize;
/// The most tiles that are compared along a side, which bounds the time for enormous sprites.
const MOST_TILES: u32 = 512;

macro_rules! overlaps {
    () => {
        /// Whether the two paint some pixel in common, with no camera and nearest filtering. The
        /// other may be of another sheet, or of the other kind.
        ///
        /// Where their bounds share more than 8,192 by 4,096 pixels, only samples are compared.
        pub fn overlaps<Other: Slot, T: Pixels, U: Pixels>(
            &self,
            pixels: &Texture<S, T, impl Pages<S, T>>,
            other: &Other,
            other_pixels: &Texture<Other::Sheet, U, impl Pages<Other::Sheet, U>>,
        ) -> bool {
            let shared = bounds(self, pixels).intersection(bounds(other, other_pixels));
            shared.into_iter().flat_map(tiles).any(|tile| {
                let own = painted::<_, _, TILE_PIXELS>(*self, pixels, tile);
                let others = || painted::<_, _, TILE_PIXELS>(*other, other_pixels, tile);
                own != 0 && own & others() != 0
            })
        }
    };
}

impl<S: 'static> Sprite<S> {
    /// Whether it paints the pixel that `x`, `y` lies in, with no camera and nearest filtering.
    /// [`Batch::pick`] takes those of a batch into account.
    ///
    /// ```
    /// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
    /// # fn main() {
    /// let knight = tiny_atlas::Sprite::new(hero::Anim::Idle.frame(0)).at(100.0, 100.0);
    /// assert!(knight.covers(&hero::PIXELS, 100.0, 100.0));
    /// assert!(!knight.covers(&hero::PIXELS, 75.0, 85.0));
    /// # }
    /// ```
    pub fn covers<T: Pixels>(
        &self,
        pixels: &Texture<S, T, impl Pages<S, T>>,
        x: f32,
        y: f32,
    ) -> bool {
        let floor = |at: f32| (at as i32).saturating_sub((at < at as i32 as f32).into());
        let pixel = Rect::new(floor(x), floor(y), 1, 1);
        !(x + y).is_nan() && painted::<_, _, 1>(*self, pixels, pixel) != 0
    }

    overlaps!();
}

impl<S: 'static> IntSprite<S> {
    /// Whether it paints the pixel at `x`, `y`, with no camera.
    pub fn covers<T: Pixels>(
        &self,
        pixels: &Texture<S, T, impl Pages<S, T>>,
        x: i16,
        y: i16,
    ) -> bool {
        painted::<_, _, 1>(*self, pixels, Rect::new(x.into(), y.into(), 1, 1)) != 0
    }

    overlaps!();
}

impl<St: Storage<Item: Slot>, Tg: Storage, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// The index of the last sprite that paints the target's pixel at `x`, `y`: the one under the
    /// mouse. The camera, the clip, the filter and crops all count.
    pub fn pick<T: Pixels, P: Pages<<St::Item as Slot>::Sheet, T>>(
        &self,
        pixels: &Texture<<St::Item as Slot>::Sheet, T, P>,
        x: i32,
        y: i32,
    ) -> Option<usize> {
        let mut probe = Probe::<1>::new(Rect::new(x, y, 1, 1));
        (0..self.len()).rfind(|&at| {
            self.draw_range(at..=at, &mut probe, pixels).is_ok() && probe.painted() != 0
        })
    }
}

fn bounds<Sp: Slot, T>(
    sprite: &Sp,
    pixels: &Texture<Sp::Sheet, T, impl Pages<Sp::Sheet, T>>,
) -> Rect {
    sprite.pixel_bounds(row(pixels.pages().tables().frames, sprite.frame_index()))
}

fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    let starts = |start: i32, size: u32, tile: u32| {
        let step = tile.max(size / MOST_TILES) as usize;
        (0..size).step_by(step).map(move |offset| start.wrapping_add_unsigned(offset))
    };
    starts(area.y, area.height, TILE[1]).flat_map(move |y| {
        starts(area.x, area.width, TILE[0]).map(move |x| Rect::new(x, y, TILE[0], TILE[1]))
    })
}

/// A bit for each of the `N` pixels of `area` that `sprite` paints.
fn painted<Sp: Slot, T: Pixels, const N: usize>(
    sprite: Sp,
    pixels: &Texture<Sp::Sheet, T, impl Pages<Sp::Sheet, T>>,
    area: Rect,
) -> u128 {
    let mut batch = Batch::new([sprite]);
    let mut probe = Probe::<N>::new(area);
    let is_drawn = batch.push(sprite).is_ok() && batch.draw(&mut probe, pixels).is_ok();
    if is_drawn { probe.painted() } else { 0 }
}

/// A clear canvas of `N` pixels, on which every blend mode leaves a mark.
struct Probe<const N: usize> {
    pixels: [[u8; 4]; N],
    bounds: Rect,
}

impl<const N: usize> Probe<N> {
    fn new(bounds: Rect) -> Self {
        Self { pixels: [[0; 4]; N], bounds }
    }

    fn painted(&self) -> u128 {
        self.pixels.iter().fold(0, |bits, pixel| bits << 1 | u128::from(pixel[3] != 0))
    }
}

impl<P: Pixels, K: Kind, const N: usize> Backend<P, K> for Probe<N> {
    type Error = SizeError;

    fn draw(&mut self, page: &P, list: DrawList<'_, K>) -> Result<(), SizeError> {
        list.check_size(page.size())?;
        let mut settings = *list.settings();
        settings.blend = Blend::Normal;
        let mut surface = Surface::<RgbaBytes> { pixels: &mut self.pixels, bounds: self.bounds };
        scalar::draw(page, list.with_settings(&settings), &mut surface);
        Ok(())
    }
}
