//! 8,000 falling stars, each with its own colour, scale, spin and twinkle.

use std::f32::consts::TAU;

use tiny_atlas::storage::Layout;
use tiny_atlas::{Batch, Canvas, SizeError, Sprite};

tiny_atlas::include_atlas!(mod sheet, "stars.png", pixels = rgba8);

/// The picture's width in pixels.
pub const WIDTH: u32 = 800;
/// The picture's height in pixels.
pub const HEIGHT: u32 = 600;
const COUNT: usize = 8000;
const MARGIN: f32 = 10.0;

/// What a star keeps beside its sprite. Speeds are per second.
struct Star {
    fall: f32,
    spin: f32,
    twinkle: f32,
    twinkle_speed: f32,
}

/// All the stars.
pub struct Sky(Batch<Vec<Sprite<sheet::Sheet>>, Vec<Star>>);

impl Default for Sky {
    fn default() -> Self {
        let mut random = fastrand::Rng::with_seed(8000);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let mut batch = Batch::with_tags(Vec::with_capacity(COUNT), Vec::with_capacity(COUNT));
        for frame in sheet::Frame::ALL.into_iter().cycle().take(COUNT) {
            let hue = between(0.0, TAU);
            let scale = between(0.2, 0.4);
            let color =
                [0.0, 1.0, 2.0].map(|third| (170.0 + 85.0 * (hue + third * TAU / 3.0).cos()) as u8);
            let (x, y) = (between(0.0, WIDTH as f32), between(-MARGIN, HEIGHT as f32 + MARGIN));
            let sprite =
                Sprite::new(frame).at(x, y).scale(scale).rotation(between(0.0, TAU)).color(color);
            let star = Star {
                fall: scale * between(120.0, 240.0),
                spin: between(-3.0, 3.0),
                twinkle: between(0.0, 1.0),
                twinkle_speed: between(0.2, 0.8),
            };
            batch.push_tagged(sprite, star).expect("there is a slot for each");
        }
        Self(batch)
    }
}

impl Sky {
    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        for (sprite, star) in self.0.iter_tagged_mut() {
            star.twinkle = (star.twinkle + star.twinkle_speed * seconds).fract();
            sprite.y =
                (sprite.y + MARGIN + star.fall * seconds) % (HEIGHT as f32 + 2.0 * MARGIN) - MARGIN;
            sprite.rotation = (sprite.rotation + star.spin * seconds) % TAU;
            *sprite = sprite.alpha((2.0 * star.twinkle - 1.0).powi(4));
        }
    }

    /// Draws the night and the stars.
    ///
    /// # Errors
    /// If the stars' pixels are not of their page's size.
    pub fn draw(&self, mut canvas: Canvas<'_, impl Layout>) -> Result<(), SizeError> {
        canvas.clear(0x0a0a1e);
        self.0.draw(&mut canvas, &sheet::PIXELS)
    }
}
