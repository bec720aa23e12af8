//! The conformance suite, and how the pixels reach the display.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::storage::Pages;
use tiny_atlas::{Anchor, Batch, IntSprite, Texture};
use tiny_atlas_conformance::sheet::{self, Sheet};
use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH};
use tiny_atlas_embedded_graphics::Screen;

/// Takes only windows of pixels, as a display on a bus does, and none that leaves the screen.
struct Lcd {
    pixels: Vec<Rgb565>,
    windows: usize,
}

impl Lcd {
    fn new(color: Rgb565) -> Self {
        Self { pixels: vec![color; (WIDTH * HEIGHT) as usize], windows: 0 }
    }
}

impl OriginDimensions for Lcd {
    fn size(&self) -> Size {
        Size::new(WIDTH, HEIGHT)
    }
}

impl DrawTarget for Lcd {
    type Color = Rgb565;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        _: I,
    ) -> Result<(), Self::Error> {
        Err("pixel by pixel")
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Self::Error> {
        assert_eq!(self.bounding_box().intersection(area), *area);
        self.windows += 1;
        area.points()
            .zip(colors)
            .for_each(|(at, color)| self.pixels[(at.y * WIDTH as i32 + at.x) as usize] = color);
        Ok(())
    }
}

fn check<P>(texture: &Texture<Sheet, P, impl Pages<Sheet, P>>)
where
    for<'a> Screen<'a, Lcd>: tiny_atlas::Backend<
            P,
            tiny_atlas::Int,
            Error = tiny_atlas_embedded_graphics::Error<&'static str>,
        >,
{
    let suite =
        Suite::new().only_integers().failures_in(env!("CARGO_TARGET_TMPDIR")).run(|scene| {
            let mut lcd = Lcd::new(Rgb888::new(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]).into());
            scene.draw_integers(&mut Screen::new(&mut lcd), texture)?;
            Ok(lcd
                .pixels
                .into_iter()
                .map(Rgb888::from)
                .flat_map(|it| [it.r(), it.g(), it.b(), 255])
                .collect())
        });
    suite.unwrap();
}

#[test]
fn passes_the_conformance_suite_in_each_format() {
    check(&sheet::PIXELS_RGBA8);
    check(&sheet::PIXELS_RGB565);
    check(&sheet::PIXELS_INDEXED4);
    check(&sheet::PIXELS_BANKED4);
    check(&sheet::PIXELS_RUNS);
}

#[test]
#[rustfmt::skip]
fn a_ring_leaves_its_centre_and_corners_green_and_goes_in_runs() {
    let ring = ["..####..",
                "########",
                "########",
                "###..###",
                "###..###",
                "########",
                "########",
                "..####.."].concat();
    let rgba = Vec::from_iter(ring.chars().flat_map(|c| if c == '#' { [255, 0, 0, 255] } else { [0; 4] }));
    let atlas = tiny_atlas::parse("f 0 0 8 8 0 0 0 v 1", [8, 8]).unwrap();
    let texture = Texture::with_atlas(&atlas, Rgba8::from_premultiplied(rgba, [8, 8])).unwrap();
    let mut batch = Batch::new([IntSprite::EMPTY]);
    let mut lcd = Lcd::new(Rgb565::GREEN);
    batch.push(IntSprite::new(atlas.frame_at(0).unwrap()).anchor(Anchor::TopLeft)).unwrap();
    batch.draw(&mut Screen::new(&mut lcd), &texture).unwrap();

    for (at, c) in ring.chars().enumerate() {
        let expected = if c == '#' { Rgb565::RED } else { Rgb565::GREEN };
        assert_eq!(lcd.pixels[at / 8 * WIDTH as usize + at % 8], expected, "pixel {at}");
    }
    assert_eq!(lcd.windows, 8, "two caps, two blocks of whole rows and four sides");
}
