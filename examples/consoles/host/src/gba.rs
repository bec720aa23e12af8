//! Checks every frame that a Game Boy Advance showed.

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;

use scene::show::{self, Act, FADE, STAMPEDE, SWAP, TICKS};
use scene::{BACKGROUND, crowd};
use tiny_atlas::{Batch, Canvas, IntSprite, SizeError, Sprite};

use crate::picture::Picture;

pub const SIZE: [u32; 2] = [240, 160];
/// How many frames a ROM may take to start.
const START: usize = 30;
/// How far from its place the hardware's rounding may sample an object at any angle, in pixels.
const SHIFTS: [f32; 7] = [-0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75];

pub fn crowd<const N: usize>(bytes: &[u8], path: &Path) -> Result<(), Box<dyn Error>> {
    let mut crowd = crowd::new::<N>([15, 20]);
    let pictures = (0..crowd::STEPS).map(|_| {
        crowd::step(&mut crowd, 240);
        picture(|it| crowd.draw(it, &crowd::art::PIXELS_RGBA8))
    });
    let pictures = pictures.collect::<Result<Vec<_>, SizeError>>()?;
    check(bytes, path, pictures.len(), false, |tick, screen| Ok(*screen == pictures[tick]))
}

/// The ROM ends with a crowd that is too large, of which the last 128 have to show.
pub fn limits(bytes: &[u8], path: &Path) -> Result<(), Box<dyn Error>> {
    let mut front = Batch::new([IntSprite::EMPTY; 128]);
    for &sprite in &crowd::new::<144>([15, 16]).sprites()[16..] {
        front.push(sprite)?;
    }
    let expected = picture(|it| front.draw(it, &crowd::art::PIXELS_RGBA8))?;
    check(bytes, path, 1, false, |_, screen| Ok(*screen == expected))
}

pub fn show(bytes: &[u8], path: &Path, is_agb: bool) -> Result<(), Box<dyn Error>> {
    check(bytes, path, if is_agb { STAMPEDE } else { TICKS }.into(), is_agb, |tick, screen| {
        let acts = Vec::from_iter(show::acts(tick as u16));
        let shifts: &[f32] = if acts.iter().all(is_exact) { &[0.0] } else { &SHIFTS };
        // A fade is rounded in five bits there, and in eight here.
        let tolerance = if acts.iter().any(|it| it.fade != 0) { 8 } else { 0 };
        let mut wrong = Vec::from_iter(0..screen.pixels.len());
        for shift in shifts.iter().flat_map(|&y| shifts.iter().map(move |&x| [x, y])) {
            let expected =
                picture(|canvas| acts.iter().try_for_each(|it| draw(it, shift, canvas)))?;
            wrong.retain(|&at| {
                let is_square = is_agb
                    && (tick..tick + 16).contains(&(at % 240))
                    && (70..86).contains(&(at / 240));
                let expected = if is_square { [248, 0, 0, 255] } else { expected.pixels[at] };
                (0..3).any(|level| screen.pixels[at][level].abs_diff(expected[level]) > tolerance)
            });
        }
        Ok(wrong.is_empty())
    })
}

/// Quarter turns and doubling have to be right to the pixel.
fn is_exact(act: &Act) -> bool {
    act.angle.is_multiple_of(1 << 14) && matches!(act.scale, 256 | 512)
}

fn draw(act: &Act, shift: [f32; 2], canvas: &mut Canvas<'_>) -> Result<(), SizeError> {
    let sprite = Sprite::from(act.sprite);
    let [right, down] = if is_exact(act) { [0.0; 2] } else { shift };
    let sprite = sprite
        .at(sprite.x + right, sprite.y + down)
        .rotation(f32::from(act.angle) / 65_536.0 * TAU);
    let mut batch = Batch::new([Sprite::EMPTY]);
    let _ = batch
        .push(sprite.scale(f32::from(act.scale) / 256.0).flash(FADE, f32::from(act.fade) / 255.0));
    let pixels = &show::art::PIXELS_INDEXED8;
    let (from, to) = SWAP[0];
    let palette = pixels.pages()[0]
        .palette()
        .iter()
        .map(|&it| if act.is_swapped && it == from { to } else { it });
    batch.draw(canvas, &pixels.with_palette(&Vec::from_iter(palette)))
}

pub fn screens(bytes: &[u8]) -> Vec<Picture> {
    let screen =
        |bytes: &[u8]| Picture { pixels: bytes.as_chunks().0.into(), width: SIZE[0] }.in_15_bits();
    bytes.chunks((SIZE[0] * SIZE[1] * 4) as usize).map(screen).collect()
}

fn picture(
    draw: impl FnOnce(&mut Canvas<'_>) -> Result<(), SizeError>,
) -> Result<Picture, SizeError> {
    Ok(Picture::drawn(SIZE, BACKGROUND, draw)?.in_15_bits())
}

/// From the first frame that `shows` tick 0, each has to show the next tick, and then the last one.
/// A ROM that `repeats_first` draws tick 0 twice, and the first of those may or may not show whole.
fn check(
    bytes: &[u8],
    path: &Path,
    ticks: usize,
    repeats_first: bool,
    shows: impl Fn(usize, &Picture) -> Result<bool, SizeError>,
) -> Result<(), Box<dyn Error>> {
    let screens = screens(bytes);
    let first = screens.iter().take(START).position(|it| shows(0, it) == Ok(true)).unwrap_or(START);
    let first = first + usize::from(repeats_first && screens.get(first) == screens.get(first + 1));
    let screens = screens
        .get(first..)
        .filter(|it| it.len() >= ticks)
        .ok_or("the ROM did not run for long enough")?;
    for (frame, screen) in screens.iter().enumerate() {
        if !shows(frame.min(ticks - 1), screen)? {
            screen.save(path)?;
            return Err(format!(
                "{}: frame {frame} is not the canvas's picture of it",
                path.display()
            )
            .into());
        }
    }
    let samples =
        screens.iter().step_by(ticks / 4 + 1).take(4).flat_map(|it| it.pixels.iter().copied());
    Picture { pixels: samples.collect(), width: SIZE[0] }.save(path)?;
    println!("{}: all {} frames equal the canvas's", path.display(), screens.len());
    Ok(())
}
