//! Checks every frame of the ROMs that show levels.

use std::collections::BTreeSet;
use std::path::Path;

use scene::{BACKGROUND, crowd, valley, walk};
use tiny_atlas::generic::LevelKey;
use tiny_atlas::{Batch, Color, IntSprite, LevelView};

use crate::Result;
use crate::gba::{SIZE, screens};
use crate::picture::Picture;

pub fn valley(bytes: &[u8], path: &Path, ticks: u32) -> Result {
    use valley::art::PIXELS_RGBA8;
    use valley::art::levels::Layer;

    check(bytes, path, ticks, &valley::CUTS, |tick| {
        let (view, camera) = (valley::view(tick), valley::camera(tick));
        let behind = tiles(view.below(Layer::Reeds), camera)?;
        let in_front = tiles(view.only(Layer::Reeds), camera)?;
        let picture = Picture::drawn(SIZE, BACKGROUND, |canvas| {
            behind.draw(canvas, &PIXELS_RGBA8)?;
            valley::knights(tick).draw(canvas, &crowd::art::PIXELS_RGBA8)?;
            in_front.draw(canvas, &PIXELS_RGBA8)
        })?;
        Ok(faded(picture.in_15_bits(), valley::DUSK, valley::fade(tick)))
    })
}

pub fn walk(bytes: &[u8], path: &Path) -> Result {
    use walk::art::PIXELS_RGBA8;
    use walk::art::levels::Layer;

    check(bytes, path, walk::TICKS, &walk::CUTS, |tick| {
        let view = walk::view(tick);
        let level = tiles(view.below(Layer::Actors), walk::camera(tick))?;
        let actors = walk::actors(tick)?;
        let [mut panel, mut words] = [walk::caption(), walk::caption()];
        if walk::DIALOGUE.contains(&tick) {
            walk::push_panel(&mut panel)?;
            walk::push_words(&mut words, tick)?;
        }
        let picture = Picture::drawn(
            SIZE,
            view.level().background().unwrap_or(BACKGROUND.into()),
            |canvas| {
                level.draw(canvas, &PIXELS_RGBA8)?;
                actors.draw(canvas, &PIXELS_RGBA8)?;
                panel.draw(canvas, &PIXELS_RGBA8)?;
                words.draw(canvas, &PIXELS_RGBA8)
            },
        )?;
        Ok(picture.in_15_bits())
    })
}

type Tiles<S> = Batch<[IntSprite<S>; 2048]>;

fn tiles<L: LevelKey>(view: LevelView<'_, L>, [x, y]: [i32; 2]) -> Result<Tiles<L::Sheet>> {
    let mut batch = Batch::new([IntSprite::EMPTY; 2048]);
    batch.set_offset(-x as i16, -y as i16);
    batch.push_level(view, SIZE[0], SIZE[1])?;
    Ok(batch)
}

/// A fade works on five bits, and goes to the nearest of those.
fn faded(mut picture: Picture, toward: Color, amount: u8) -> Picture {
    let weight = f64::from(u16::from(amount) + u16::from(amount / 128)) / 256.0;
    for pixel in &mut picture.pixels {
        for (level, toward) in pixel.iter_mut().zip([toward.r, toward.g, toward.b]) {
            let mixed = f64::from(*level >> 3) * (1.0 - weight) + f64::from(toward >> 3) * weight;
            *level = (mixed.round() as u8) << 3;
        }
    }
    picture
}

/// Each screen has to be the `picture` of the next tick, but for a few that are late, and those of the `cuts`.
fn check(
    bytes: &[u8],
    path: &Path,
    ticks: u32,
    cuts: &[u32],
    picture: impl Fn(u32) -> Result<Picture>,
) -> Result {
    let screens = screens(bytes);
    let mut next = picture(0)?;
    let second = picture(1)?;
    let start = screens
        .iter()
        .position(|it| *it == next || *it == second)
        .unwrap_or(screens.len().min(30) - 1);
    let mut shown = picture(0)?;
    let (mut tick, mut in_cuts, mut late) = (0, 0, 0);
    let mut samples = Vec::new();
    for screen in &screens[start..] {
        // The frame of a cut may never show whole.
        if cuts.contains(&tick) && *screen != next && *screen == picture(tick + 1)? {
            tick += 1;
            next = picture(tick)?;
        }
        if *screen == next {
            if tick % (ticks / 8) == ticks / 16 {
                samples.extend_from_slice(&screen.pixels);
            }
            tick += 1;
            if tick == ticks {
                Picture { pixels: samples, width: SIZE[0] }.save(path)?;
                println!("{}: all {ticks} frames equal the canvas's", path.display());
                println!("frames in cuts: {in_cuts}\nlate frames: {late}");
                return Ok(());
            }
            shown = std::mem::replace(&mut next, picture(tick)?);
        } else if cuts.contains(&tick) && is_between(screen, &shown, &next) {
            in_cuts += 1;
        } else if *screen == shown {
            late += 1;
        } else {
            Picture { pixels: [&screen.pixels[..], &next.pixels].concat(), width: SIZE[0] }
                .save(path)?;
            return Err(format!(
                "{}: frame {tick} is not the canvas's picture of it",
                path.display()
            )
            .into());
        }
    }
    Err(format!("{}: the ROM got no further than frame {tick}", path.display()).into())
}

/// Whether each pixel is the `old` one, the `new` one, or the backdrop of either.
fn is_between(screen: &Picture, old: &Picture, new: &Picture) -> bool {
    let pixels = screen.pixels.iter().zip(old.pixels.iter().zip(&new.pixels));
    BTreeSet::from_iter(pixels.filter(|(it, (old, new))| it != old && it != new).map(|(it, _)| it))
        .len()
        <= 2
}
