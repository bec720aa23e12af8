//! Finding the colour of a palette that looks most like another.

use crate::image::color::Rgb;

/// How much the eye makes of a difference in red, green and blue.
const WEIGHTS: [i64; 3] = [3, 4, 2];

/// Some colours, in order of their green.
pub(in crate::edit) struct Nearest(Vec<Rgb>);

impl Nearest {
    /// None if there are no colours.
    pub(in crate::edit) fn new(mut colors: Vec<Rgb>) -> Option<Self> {
        colors.sort_by_key(|&[r, g, b]| [g, r, b]);
        (!colors.is_empty()).then_some(Self(colors))
    }

    /// The nearest to `wanted`, whose levels may be out of range.
    pub(in crate::edit) fn to(&self, wanted: [i32; 3]) -> Rgb {
        let (below, above) =
            self.0.split_at(self.0.partition_point(|it| i32::from(it[1]) < wanted[1]));
        let mut best = (i64::MAX, self.0[0]);
        // Each way, the search ends where green alone is further off than the best.
        let mut consider = |color: &Rgb| {
            best = best.min((distance(*color, wanted), *color));
            WEIGHTS[1] * i64::from(i32::from(color[1]) - wanted[1]).pow(2) <= best.0
        };
        let _ = above.iter().all(&mut consider);
        let _ = below.iter().rev().all(&mut consider);
        best.1
    }
}

pub(in crate::edit) fn distance([r, g, b]: Rgb, wanted: [i32; 3]) -> i64 {
    let r = r as i64 - wanted[0] as i64;
    let g = g as i64 - wanted[1] as i64;
    let b = b as i64 - wanted[2] as i64;
    WEIGHTS[0] * r * r + WEIGHTS[1] * g * g + WEIGHTS[2] * b * b
}
