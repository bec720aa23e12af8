//! Which colours reduced art keeps.

use std::collections::{BTreeMap, BTreeSet};

use super::nearest::{Nearest, distance};
use crate::image::color::Rgb;
use crate::support::error::Result;

/// At most `count` colours for art with this `histogram`, all from `fixed` if there is that.
pub(super) fn colors(
    histogram: &BTreeMap<Rgb, u64>,
    fixed: Option<Vec<Rgb>>,
    count: Option<u16>,
) -> Result<Vec<Rgb>> {
    let count = count.map_or(usize::MAX, usize::from);
    let Some(fixed) = fixed else { return fewer(histogram, count) };
    let Some(nearest) = Nearest::new(fixed.clone()).filter(|_| fixed.len() > count) else {
        return Ok(fixed);
    };
    let mut used = BTreeMap::new();
    for (color, pixels) in histogram {
        *used.entry(nearest.to(color.map(i32::from))).or_default() += pixels;
    }
    let snapped = fewer(&used, count)?.into_iter().map(|it| nearest.to(it.map(i32::from)));
    Ok(topped_up(BTreeSet::from_iter(snapped), &used, count))
}

fn fewer(histogram: &BTreeMap<Rgb, u64>, count: usize) -> Result<Vec<Rgb>> {
    match histogram.len() <= count {
        true => Ok(histogram.keys().copied().collect()),
        false => Ok(topped_up(quantize(histogram, count)?, histogram, count)),
    }
}

/// Adds the colours that are served worst until there are `count`. Quantizing cannot tell very near
/// colours apart, so may give fewer.
fn topped_up(mut colors: BTreeSet<Rgb>, histogram: &BTreeMap<Rgb, u64>, count: usize) -> Vec<Rgb> {
    if let Some(nearest) =
        Nearest::new(Vec::from_iter(colors.clone())).filter(|_| colors.len() < count)
    {
        let error = |color: &Rgb, chosen: Rgb| distance(chosen, color.map(i32::from)) as u64;
        let mut errors = Vec::from_iter(
            histogram
                .iter()
                .map(|(it, &pixels)| (it, pixels, error(it, nearest.to(it.map(i32::from))))),
        );
        for _ in colors.len()..count {
            let Some(&(&worst, ..)) = errors.iter().max_by_key(|(_, pixels, error)| pixels * error)
            else {
                break;
            };
            colors.insert(worst);
            errors
                .iter_mut()
                .for_each(|(color, _, least)| *least = error(color, worst).min(*least));
        }
    }
    colors.into_iter().collect()
}

/// By Wu's method, which has no randomness.
#[cfg(feature = "reduce")]
fn quantize(histogram: &BTreeMap<Rgb, u64>, count: usize) -> Result<BTreeSet<Rgb>> {
    use quantette::PaletteSize;
    use quantette::deps::palette::Srgb;
    use quantette::wu::{BinnerU8x3, WuU8x3};

    const SAMPLES: u64 = 1 << 20;
    let pixels_per_sample = histogram.values().sum::<u64>().div_ceil(SAMPLES);
    let samples = histogram.iter().flat_map(|(&color, pixels)| {
        std::iter::repeat_n(Srgb::<u8>::from(color), pixels.div_ceil(pixels_per_sample) as usize)
    });
    let cubes = WuU8x3::run_slice(&Vec::from_iter(samples), BinnerU8x3::<32, 32, 32>::new());
    let cubes = cubes.expect("there are colours, and no more samples than colours can be");
    Ok(cubes.palette(PaletteSize::from_usize_clamped(count)).into_iter().map(Rgb::from).collect())
}

#[cfg(not(feature = "reduce"))]
fn quantize(_: &BTreeMap<Rgb, u64>, _: usize) -> Result<BTreeSet<Rgb>> {
    Err(crate::Error::not_compiled_in("the choosing of `colors`", "reduce"))
}
