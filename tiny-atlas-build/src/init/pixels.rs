//! How alike pixels are.

use crate::image::Pixel;

/// A fainter pixel counts as clear.
const FAINT: u8 = 24;

pub(super) fn is_painted(pixel: Pixel) -> bool {
    pixel[3] >= FAINT
}

/// From 0 for equal pixels to 1 for those that plainly differ.
pub(super) fn difference(a: Pixel, b: Pixel) -> f32 {
    match [a, b].map(is_painted) {
        [true, true] => {
            let sum: u16 = (0..4).map(|at| u16::from(a[at].abs_diff(b[at]))).sum();
            (f32::from(sum) / 192.0).min(1.0)
        }
        [one, other] => f32::from(one != other),
    }
}

/// From 0 to 1, over the pairs of which either is painted.
pub(super) fn likeness<'a>(pairs: impl Iterator<Item = (&'a Pixel, &'a Pixel)>) -> f32 {
    let painted = pairs.filter(|&(&a, &b)| is_painted(a) || is_painted(b));
    mean(painted.map(|(&a, &b)| if a == b { 1.0 } else { 1.0 - difference(a, b) }))
}

/// It is 0 if there are no values.
pub(super) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let mut sum = 0.0;
    let mut count = 0_u32;
    values.for_each(|value| {
        sum += value;
        count += 1;
    });
    sum / count.max(1) as f32
}

/// The share of some paint in each of 64 coarse colours, which moving it does not change.
pub(super) struct Colors([f32; 64]);

impl Colors {
    pub(super) fn of<'a>(pixels: impl Iterator<Item = &'a Pixel>) -> Self {
        let mut counts = [0_u32; 64];
        for &pixel @ [r, g, b, _] in pixels {
            counts[usize::from(r >> 6 << 4 | g >> 6 << 2 | b >> 6)] += u32::from(is_painted(pixel));
        }
        let total = counts.iter().sum::<u32>().max(1);
        Self(counts.map(|count| count as f32 / total as f32))
    }

    /// From 0 to 1.
    pub(super) fn overlap(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a.min(b)).sum()
    }
}
