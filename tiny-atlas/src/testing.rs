//! Seeded random scenes, for comparing the vector paths with the scalar ones.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use fastrand::Rng;
use fearless_simd::Level;

use crate::pixels::Rgba8;
use crate::{
    Anchor, Backend, Batch, Blend, Crop, DrawList, Filter, Int, IntSprite, Kind, Rect, Sprite,
    Texture, Transform,
};

const FRAMES: usize = 6;

/// The best instructions that this processor has, and the least.
pub(crate) fn levels() -> Vec<Level> {
    vec![Level::new(), Level::baseline()]
}

/// Shows `check` a list of some forty sprites of every sort, and their page.
pub(crate) fn with_random_list(seed: u64, check: impl FnMut(DrawList<'_>, &Rgba8<Vec<u8>>)) {
    let random = &mut Rng::with_seed(seed);
    let atlas = crate::parse(&atlas_text(random, 20), [40, 40]).unwrap();
    let page = page(random, seed, 40);
    let texture = Texture::with_atlas(&atlas, [page]).unwrap();

    let mut batch = Batch::with_crops(vec![Sprite::EMPTY; 43], vec![Crop::NONE; 43]);
    let mut whole = Batch::new(vec![Sprite::EMPTY; 43]);
    for _ in 0..43 {
        let frame = atlas.frame_at(random.usize(..FRAMES)).unwrap();
        let sprite = sprite(random, frame);
        let part =
            Rect::new(random.i32(-2..9), random.i32(-2..9), random.u32(..20), random.u32(..20));
        batch.push_cropped(sprite, part).unwrap();
        whole.push(sprite).unwrap();
    }
    macro_rules! draw {
        ($batch:ident) => {{
            let blends =
                [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Replace];
            $batch.set_blend(blends[random.usize(..8).saturating_sub(3)]);
            $batch.set_filter([Filter::Nearest, Filter::Linear][random.usize(..2)]);
            $batch.set_alpha([1.0, 1.0, random.f32()][random.usize(..3)]);
            $batch.set_clip((random.u8(..4) == 0).then_some(Rect::new(3, 5, 21, 30)));
            if random.u8(..3) == 0 {
                $batch.set_transform(
                    Transform::translation(3.5, -2.0).rotate(random.f32()).scale(1.3),
                );
            }
            $batch.draw(&mut Visit(check), &texture).unwrap();
        }};
    }
    if seed.is_multiple_of(4) { draw!(batch) } else { draw!(whole) }
}

/// Shows `check` a list of integer sprites on a 40×40 page.
pub(crate) fn with_random_int_list(seed: u64, mut check: impl FnMut(DrawList<'_, Int>)) {
    let random = &mut Rng::with_seed(seed);
    let atlas = crate::parse(&atlas_text(random, 20), [40, 40]).unwrap();
    let mut batch = Batch::new([IntSprite::EMPTY; 20]);
    for _ in 0..20 {
        let sprite = IntSprite::new(atlas.frame_at(random.usize(..FRAMES)).unwrap())
            .at(random.i16(-10..50), random.i16(-10..50));
        batch.push(sprite.flip_x(random.bool()).flip_y(random.bool())).unwrap();
    }
    let texture = Texture::with_atlas(&atlas, [()]).unwrap();
    batch.draw(&mut Visit(|list: DrawList<'_, Int>, _: &()| check(list)), &texture).unwrap();
}

/// A third of the pages have hard edges, and a third have them but for a few texels.
fn page(random: &mut Rng, seed: u64, side: u16) -> Rgba8<Vec<u8>> {
    let softness = [0, 2, 100][(seed + seed / 12) as usize % 3];
    let byte = |at: usize| {
        if random.u8(..200) < softness || at % 4 != 3 {
            random.u8(..)
        } else {
            [0, 255, 255][random.usize(..3)]
        }
    };
    Rgba8::from_straight((0..usize::from(side).pow(2) * 4).map(byte).collect(), [side; 2]).unwrap()
}

/// What a game draws: mostly plain sprites of up to 50 texels a side, under a zoom.
pub(crate) struct Crowd {
    seed: u64,
    zoom: u8,
    atlas: crate::Atlas,
    page: Rgba8<Vec<u8>>,
    sprites: Vec<IntSprite>,
}

impl Crowd {
    pub(crate) fn new(seed: u64, size: [u32; 2], zoom: u8, count: usize) -> Self {
        let random = &mut Rng::with_seed(seed);
        let atlas = crate::parse(&atlas_text(random, 50), [100, 100]).unwrap();
        let page = page(random, seed, 100);
        let sprite = |_| {
            let [x, y] = size.map(|side| random.i16(-10..(side / u32::from(zoom)) as i16 + 10));
            IntSprite::new(atlas.frame_at(random.usize(..FRAMES)).unwrap())
                .at(x, y)
                .flip_x(random.bool())
                .flip_y(random.bool())
        };
        Self { seed, zoom, sprites: (0..count).map(sprite).collect(), atlas, page }
    }

    pub(crate) fn with_ints(&self, check: impl FnMut(DrawList<'_, Int>, &Rgba8<Vec<u8>>)) {
        let mut batch = Batch::new(Vec::with_capacity(self.sprites.len()));
        self.sprites.iter().for_each(|it| batch.push(it.anchor(Anchor::TopLeft)).unwrap());
        batch.set_zoom(self.zoom);
        batch.set_offset(-3, 2);
        batch.set_clip(self.seed.is_multiple_of(5).then_some(Rect::new(3, 5, 411, 330)));
        batch
            .draw(
                &mut Visit(check),
                &Texture::with_atlas(&self.atlas, [self.page.clone()]).unwrap(),
            )
            .unwrap();
    }

    /// Some are off the grid, tinted, enlarged or of any sort.
    pub(crate) fn with_floats(&self, check: impl FnMut(DrawList<'_>, &Rgba8<Vec<u8>>)) {
        let random = &mut Rng::with_seed(self.seed);
        let mut batch = Batch::new(Vec::with_capacity(self.sprites.len()));
        for &whole in &self.sprites {
            let plain = Sprite::from(whole.anchor(Anchor::TopLeft));
            let sprite = match random.u8(..30) {
                0 => sprite(random, plain.frame),
                1 => plain.color(random.u32(..)).alpha(0.7),
                2 => plain.scale_xy(2.0, 1.0),
                3..6 => plain.at(plain.x + random.f32(), plain.y + 0.5),
                6..9 => whole.into(),
                _ => plain,
            };
            batch.push(sprite).unwrap();
        }
        let [x, y] = [(); 2].map(|()| random.i32(-40..40) as f32 / 4.0);
        batch.set_transform(Transform::IDENTITY.scale(self.zoom.into()).translate(x, y));
        batch.set_clip(self.seed.is_multiple_of(5).then_some(Rect::new(3, 5, 411, 330)));
        batch
            .draw(
                &mut Visit(check),
                &Texture::with_atlas(&self.atlas, [self.page.clone()]).unwrap(),
            )
            .unwrap();
    }
}

/// Frames of at most so many texels a `side`, on a page of twice that.
fn atlas_text(random: &mut Rng, side: u16) -> String {
    let mut frames = String::new();
    let mut canvases = String::new();
    let mut pivots = String::new();
    for index in 0..FRAMES {
        let [width, height] = [random.u16(..=side), random.u16(..=side)];
        let [x, y] = [[0, side, random.u16(..=side)][random.usize(..3)], random.u16(..=side)];
        let [left, top, right, bottom] = [(); 4].map(|()| random.u16(..6).saturating_sub(2));
        frames += &format!(" {x} {y} {width} {height} {left} {top} {}", random.u8(..2));
        canvases += &format!(" {index} {index} {} {}", left + width + right, top + height + bottom);
        pivots += &format!(" {index} {index} {} {}", random.f32() * 20.0, random.i32(-4..20));
    }
    format!("f{frames} v 1 canvas {0}{canvases} pivot {0}{pivots}", FRAMES * 4)
}

fn sprite(random: &mut Rng, frame: crate::FrameId) -> Sprite {
    let anchors = [Anchor::Pivot, Anchor::TopLeft, Anchor::Bottom, Anchor::Right, Anchor::Center];
    let mut sprite = Sprite::new(frame)
        .at(random.f32() * 60.0 - 10.0, random.i32(-10..50) as f32 / [1.0, 2.0][random.usize(..2)])
        .anchor(anchors[random.usize(..anchors.len())])
        .flip_x(random.bool())
        .flip_y(random.bool());
    if random.bool() {
        sprite = sprite.scale_xy(random.f32() * 6.0 - 3.0, random.i32(-4..7) as f32 / 2.0);
    }
    if random.u8(..3) == 0 {
        sprite = sprite.rotation(random.f32() * 20.0 - 10.0);
    }
    if random.bool() {
        sprite = sprite.color(random.u32(..)).alpha(random.f32() * 1.5);
    }
    if random.u8(..4) == 0 {
        sprite = sprite.flash(random.u32(..), random.f32() * 1.5);
    }
    if random.u8(..12) == 0 {
        let odd = [f32::NAN, f32::INFINITY, f32::MIN, 1e9, -1e20, 1e-30, 0.0][random.usize(..7)];
        let Sprite { x, y, scale_x, scale_y, rotation, .. } = &mut sprite;
        *[x, y, scale_x, scale_y, rotation][random.usize(..5)] = odd;
    }
    sprite
}

struct Visit<F>(F);

impl<T, K: Kind, F: FnMut(DrawList<'_, K>, &T)> Backend<T, K> for Visit<F> {
    type Error = ();

    fn draw(&mut self, texture: &T, list: DrawList<'_, K>) -> Result<(), ()> {
        self.0(list, texture);
        Ok(())
    }
}
