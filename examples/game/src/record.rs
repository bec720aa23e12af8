//! The demo as an animated GIF, or its busiest moment as a PNG.

use std::error::Error;
use std::path::Path;

use game::{HEIGHT, View, WIDTH, World, demo};

const ZOOM: usize = 2;
const SIZE: [u16; 2] = [(WIDTH * ZOOM) as u16, (HEIGHT * ZOOM) as u16];
/// A twentieth of a second, which a GIF can time exactly.
const STEPS_PER_PICTURE: usize = 3;

pub(crate) fn demo(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut world = World::default();
    let mut view = View::default();
    let mut pixels = vec![0; WIDTH * HEIGHT];
    let mut pictures = Vec::new();
    for (step, input) in demo::inputs().enumerate() {
        world.step(input);
        if step % STEPS_PER_PICTURE == 0 {
            view.draw(&mut world, &mut pixels)?;
            let rgba = pixels.iter().flat_map(|pixel| (pixel << 8 | 0xff).to_be_bytes());
            pictures.push((world.particle_count(), Vec::from_iter(rgba)));
        }
    }
    let bytes = match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gif")) {
        true => gif(&Vec::from_iter(pictures.into_iter().map(|(_, rgba)| rgba)))?,
        false => png(&pictures.into_iter().max().unwrap_or_default().1)?,
    };
    std::fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("{} hits, score {}; wrote {}", world.hits, world.score, path.display());
    Ok(())
}

fn gif(pictures: &[Vec<u8>]) -> Result<Vec<u8>, Box<dyn Error>> {
    // One palette for all keeps still parts from shimmering, and lets a picture leave them out.
    const UNCHANGED: u8 = 255;
    let palette = color_quant::NeuQuant::new(10, UNCHANGED.into(), &pictures.concat());
    let mut encoder = gif::Encoder::new(Vec::new(), SIZE[0], SIZE[1], &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; WIDTH * HEIGHT];
    for rgba in pictures {
        let indices = Vec::from_iter(rgba.chunks(4).map(|pixel| palette.index_of(pixel) as u8));
        let changes = Vec::from_iter(
            indices.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new }),
        );
        // Where the camera has moved, scattered holes would only compress worse.
        let is_still =
            changes.iter().filter(|&&index| index == UNCHANGED).count() > indices.len() * 3 / 4;
        let zoomed = zoomed(if is_still { &changes } else { &indices });
        let frame = gif::Frame::from_indexed_pixels(SIZE[0], SIZE[1], zoomed, Some(UNCHANGED));
        encoder.write_frame(&gif::Frame {
            delay: 5,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
        shown = indices;
    }
    Ok(encoder.into_inner()?)
}

fn png(rgba: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIZE[0].into(), SIZE[1].into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(zoomed(rgba.as_chunks::<4>().0).as_flattened())?;
    Ok(bytes)
}

fn zoomed<T: Copy>(pixels: &[T]) -> Vec<T> {
    let rows = pixels.chunks(WIDTH).flat_map(|row| [row; ZOOM]);
    rows.flatten().flat_map(|&pixel| [pixel; ZOOM]).collect()
}
