//! RGB565 drawing beside tinybmp, and start-up beside loading JSON and a PNG.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hint::black_box;

use benchmarks::{HARD, discs, race, report, time};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tiny_atlas::{Anchor, Batch, Canvas, IntSprite};
use tiny_atlas_embedded_graphics::Screen;

tiny_atlas::include_atlas!("../../tiny-atlas/assets/hero.png", pixels = rgb565);

const COUNT: usize = 1000;

fn main() {
    drawing();
    loading();
}

/// A frame buffer that takes whole rows quickly, as a good driver does.
struct Buffer(Vec<u16>);

impl OriginDimensions for Buffer {
    fn size(&self) -> Size {
        Size::new(320, 240)
    }
}

impl DrawTarget for Buffer {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            self.0[(at.y * 320 + at.x) as usize] = color.into_storage();
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let mut colors = colors.into_iter();
        for y in area.rows() {
            let row =
                &mut self.0[(y * 320 + area.top_left.x) as usize..][..area.size.width as usize];
            row.iter_mut()
                .zip(&mut colors)
                .for_each(|(pixel, color)| *pixel = color.into_storage());
        }
        Ok(())
    }
}

/// The hard disc as a 16-bit BMP, top row first. tinybmp has no transparency, so fills its corners.
fn bitmap() -> Vec<u8> {
    let header = [
        70 + 2048,
        0,
        70,
        56,
        32,
        -32,
        16 << 16 | 1,
        3,
        2048,
        0,
        0,
        0,
        0,
        0xf800,
        0x07e0,
        0x001f,
        0,
    ];
    let rows =
        discs::PIXELS_RGB565.pages()[0].bytes().chunks(128).flat_map(|row| &row[64..]).copied();
    b"BM".iter().copied().chain(header.into_iter().flat_map(i32::to_le_bytes)).chain(rows).collect()
}

fn drawing() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut batch = Batch::new([IntSprite::EMPTY; COUNT]);
    while batch
        .push(
            IntSprite::new(HARD).anchor(Anchor::TopLeft).at(random.i16(0..288), random.i16(0..208)),
        )
        .is_ok()
    {}
    let file = bitmap();
    let bitmap = tinybmp::Bmp::<Rgb565>::from_slice(&file).unwrap();
    let [mut canvas, mut target, mut peer] = [(); 3].map(|()| Buffer(vec![0; 320 * 240]));
    let [canvas_time, backend_time, peer_time] = race([
        &mut || {
            time(|| {
                batch.draw(
                    &mut Canvas::rgb565(&mut canvas.0, 320, 240).unwrap(),
                    &discs::PIXELS_RGB565,
                )
            })
        },
        &mut || time(|| batch.draw(&mut Screen::new(&mut target), &discs::PIXELS_RGB565)),
        &mut || {
            let place = |it: &IntSprite<_>| {
                embedded_graphics::image::Image::new(&bitmap, Point::new(it.x.into(), it.y.into()))
            };
            time(|| batch.iter().try_for_each(|sprite| place(sprite).draw(&mut peer)))
        },
    ]);
    let last = batch.sprites()[COUNT - 1];
    let middle = (last.y as usize + 10) * 320 + last.x as usize + 16;
    assert!(canvas.0 == target.0);
    assert_eq!(canvas.0[middle], peer.0[middle]);
    report("RGB565, the canvas", COUNT, canvas_time, "our embedded-graphics backend", backend_time);
    report("RGB565, the embedded-graphics backend", COUNT, backend_time, "tinybmp", peer_time);
}

#[derive(serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    rotated: bool,
    sprite_source_size: Area,
    duration: u16,
}

#[derive(serde::Deserialize, serde::Serialize)]
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

fn loading() {
    let frames = HashMap::<_, _>::from_iter(hero::Frame::ALL.map(|frame| {
        let it = frame.id().row();
        let [frame_area, sprite_source_size] = [[it.x, it.y], [it.local_x, it.local_y]]
            .map(|[x, y]| Area { x, y, w: it.width, h: it.height });
        (
            frame.name(),
            Frame {
                frame: frame_area,
                rotated: it.rotated,
                sprite_source_size,
                duration: it.duration_ms,
            },
        )
    }));
    let json = serde_json::to_string(&frames).unwrap();
    let load = || {
        let frames: HashMap<String, Frame> = serde_json::from_str(black_box(&json)).unwrap();
        (frames, black_box(&hero::PAGES[0]).decode().unwrap())
    };
    let [seconds] = race([&mut || time(load)]);
    let memory = allocation_counter::measure(|| drop(black_box(load())));
    println!(
        "loading the hero's {} frames from JSON and PNG takes {:.0} µs, {} allocations and {} bytes at the peak",
        frames.len(),
        seconds * 1e6,
        memory.count_total,
        memory.bytes_max
    );
}
