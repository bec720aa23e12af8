//! What an image shows along one axis, about each way to cut it into equal bands.

use crate::image::{Image, Pixel};
use crate::init::pixels::{difference, is_painted, likeness, mean};

/// The lines of pixels that are compared to find how alike two bands are.
const SAMPLED_LINES: usize = 48;

/// What is measured of one way to cut an axis. All are 0 where they do not apply.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cuts {
    pub(super) count: usize,
    /// The share of the cuts that go through no paint.
    pub(super) clean: f32,
    /// How unlikely it is that so many cuts are clean by chance, from 0 to 1.
    pub(super) surprise: f32,
    /// The paint that the average cut goes through, beside a cut elsewhere in its two bands, from 0 to 1.
    pub(super) crossing: f32,
    /// How much more sharply the colours change at the average cut through paint than beside it.
    pub(super) seam: f32,
    /// How much more alike neighbouring bands are than if they were a little narrower or wider.
    pub(super) repetition: f32,
}

/// An image as lines of pixels that run along the axis.
pub(super) struct Axis {
    len: usize,
    /// For each place, the pixels there that are painted.
    painted: Vec<f32>,
    /// For each place, the painted pixels there that touch one at the place before.
    crossing: Vec<f32>,
    /// For each place, how much its pixels differ from those at the place before.
    change: Vec<f32>,
    sampled_lines: Vec<Vec<Pixel>>,
}

impl Axis {
    /// Along x for an `axis` of 0, and along y for 1.
    pub(super) fn new(image: &Image, axis: usize) -> Self {
        let size = image.size().map(usize::from);
        let len = size[axis];
        let [step, stride] = if axis == 0 { [1, size[0]] } else { [size[0], 1] };
        let line = |index: usize| image.pixels()[index * stride..].iter().step_by(step).take(len);
        let mut own = Self {
            len,
            painted: vec![0.0; len],
            crossing: vec![0.0; len],
            change: vec![0.0; len],
            sampled_lines: Vec::new(),
        };
        let mut painted_lines = Vec::new();
        for index in 0..size[1 - axis] {
            let mut before = [0; 4];
            let mut is_any_painted = false;
            for (at, &pixel) in line(index).enumerate() {
                if is_painted(pixel) {
                    is_any_painted = true;
                    own.painted[at] += 1.0;
                    own.crossing[at] += f32::from(is_painted(before));
                }
                if pixel != before {
                    own.change[at] += difference(before, pixel);
                }
                before = pixel;
            }
            painted_lines.extend(is_any_painted.then_some(index));
        }
        let sampled =
            painted_lines.iter().step_by(painted_lines.len().div_ceil(SAMPLED_LINES).max(1));
        own.sampled_lines = sampled.map(|&index| line(index).copied().collect()).collect();
        own
    }

    /// Measures the cuts into `count` bands, which divides its length.
    pub(super) fn cuts(&self, count: usize) -> Cuts {
        let band = self.len / count;
        let mut cuts = Cuts { count, ..Cuts::default() };
        let is_painted = |&at: &usize| self.painted[at] > 0.0;
        let (Some(first), Some(last)) =
            ((0..self.len).find(is_painted), (0..self.len).rfind(is_painted))
        else {
            return cuts;
        };
        // A cut beside all the paint says nothing.
        let places = Vec::from_iter(
            (1..count).map(|index| index * band).filter(|&at| first < at && at <= last),
        );
        if places.is_empty() {
            return cuts;
        }

        let clean = places.iter().filter(|&&at| self.crossing[at] == 0.0).count();
        cuts.clean = clean as f32 / places.len() as f32;
        if clean == places.len() {
            let chance =
                mean(self.crossing[first + 1..=last].iter().map(|&it| f32::from(it == 0.0)));
            cuts.surprise = (-chance.max(0.01).ln() * clean as f32).min(8.0) / 8.0;
        }
        cuts.crossing = mean(places.iter().map(|&at| {
            let beside = &self.crossing[at - band + 1..at + band];
            let usual = mean(beside.iter().copied().filter(|&it| it > 0.0));
            (self.crossing[at] / usual.max(1.0)).min(1.0).sqrt()
        }));
        cuts.seam = mean(
            places.iter().map(|&at| if self.crossing[at] > 0.0 { self.seam(at) } else { 0.0 }),
        );
        let nudge = (band / 6).max(1);
        cuts.repetition =
            self.likeness(band) - self.likeness(band - nudge).max(self.likeness(band + nudge));
        cuts
    }

    /// From -1 for a smooth place to 1 for an edge that its neighbours lack.
    fn seam(&self, at: usize) -> f32 {
        let beside =
            [at.saturating_sub(2), at - 1, at + 1, at + 2].map(|it| it.clamp(1, self.len - 1));
        let usual = mean(beside.into_iter().map(|it| self.change[it]));
        (self.change[at] - usual) / (self.change[at] + usual + 0.05 * self.painted[at])
    }

    /// How alike the image is to itself, once moved by `shift`.
    fn likeness(&self, shift: usize) -> f32 {
        likeness(
            self.sampled_lines
                .iter()
                .flat_map(|line| line.iter().zip(&line[shift.min(self.len)..])),
        )
    }
}
