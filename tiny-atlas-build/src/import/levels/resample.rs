//! Stretches and turns a tile once and for all, so that every backend can draw it.

use super::keys::round;
use crate::Image;
use crate::support::error::Result;
use crate::support::limits::{Budget, check_size};

/// Where an editor draws a picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The point that it is turned about.
    pub(super) pin: [f64; 2],
    /// Its top left from there, before it is turned.
    pub(super) corner: [f64; 2],
    /// What it is stretched to.
    pub(super) size: [f64; 2],
    /// Clockwise.
    pub(super) degrees: f64,
}

impl Placement {
    /// The top left of a picture of `size`, if that is neither stretched nor turned.
    pub(super) fn plain_corner(&self, size: [u16; 2]) -> Option<[i32; 2]> {
        let is_plain = self.degrees == 0.0 && self.size == size.map(f64::from);
        is_plain.then(|| [0, 1].map(|axis| round(self.pin[axis] + self.corner[axis])))
    }

    /// Where a point lands that is so far from the pin before turning.
    pub(super) fn turned(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        [self.pin[0] + x * cosine - y * sine, self.pin[1] + x * sine + y * cosine]
    }

    /// `image` as it is drawn, and the top left of that. Each pixel takes the texel under its centre.
    pub(super) fn apply(&self, image: Image, budget: &mut Budget) -> Result<(Image, [i32; 2])> {
        if let Some(corner) = self.plain_corner(image.size()) {
            return Ok((image, corner));
        }
        let [x, y] = self.corner;
        let [width, height] = self.size;
        let corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]]
            .map(|it| self.turned(it));
        let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
            corners.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0)
        };
        let near = [0, 1].map(|axis| extreme(axis, f64::min).floor());
        let size = check_size(
            "stretched and turned, its picture",
            [0, 1].map(|axis| (extreme(axis, f64::max).ceil() - near[axis]) as i64),
        )?;
        budget.spend_on(size)?;

        let mut drawn = Image::new(size);
        let texel_under = self.texels(near, image.size());
        for row in 0..usize::from(size[1]) {
            for (column, pixel) in drawn.row_mut(row).iter_mut().enumerate() {
                let [u, v] = texel_under(column as i64, row as i64);
                if (0..image.size()[0].into()).contains(&u)
                    && (0..image.size()[1].into()).contains(&v)
                {
                    *pixel = image.row(v as usize)[u as usize];
                }
            }
        }
        Ok((drawn, near.map(|it| it as i32)))
    }

    /// From a column and a row, counted from `origin`, to the texel of an image of `size` that is there.
    fn texels(&self, origin: [f64; 2], size: [u16; 2]) -> impl Fn(i64, i64) -> [i64; 2] {
        // A centre that is exactly between two texels takes the first.
        const TIE_BREAK: f64 = 1e-6;
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let [x, y] = [0, 1].map(|axis| origin[axis] - self.pin[axis] - TIE_BREAK);
        let [across, down] = [0, 1].map(|axis| f64::from(size[axis]) / self.size[axis]);
        // For each axis of the image: the step along a row, the step down a column, and the first centre.
        let axes = [
            [across * cosine, across * sine, across * (x * cosine + y * sine - self.corner[0])],
            [-down * sine, down * cosine, down * (y * cosine - x * sine - self.corner[1])],
        ]
        .map(|[along, below, start]| [along, below, start + along * 0.5 + below * 0.5]);
        // Turning steps in 65,536ths of a texel, which also hides how systems differ in the last bit of a sine.
        let fixed = axes.map(|axis| axis.map(|it| i64::from(round(it * 65_536.0))));
        let is_turned = self.degrees != 0.0;
        move |column, row| {
            if is_turned {
                fixed.map(|[along, below, start]| (start + along * column + below * row) >> 16)
            } else {
                axes.map(|[along, below, start]| {
                    (start + along * column as f64 + below * row as f64).floor() as i64
                })
            }
        }
    }
}
