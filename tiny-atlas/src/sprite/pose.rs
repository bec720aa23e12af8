//! Where a sprite's canvas lands. Every backend's geometry follows from this.

use crate::math::Affine;
use crate::math::Lanes;

/// A sprite's geometry, with flips turned into negative scales about the unflipped anchor.
pub(crate) struct Pose<L> {
    pub(crate) position: [L; 2],
    pub(crate) scale: [L; 2],
    pub(crate) sine_and_cosine: (L, L),
    pub(crate) anchor: [L; 2],
}

impl<L: Lanes> Pose<L> {
    /// From the untrimmed canvas, through the camera. So trimming never changes the drawn pixels.
    #[inline(always)]
    pub(crate) fn placement(&self, camera: Option<&Affine<L>>) -> Affine<L> {
        let (sine, cosine) = self.sine_and_cosine;
        let [scale_x, scale_y] = self.scale;
        let mut place = Affine {
            x_axis: [cosine * scale_x, sine * scale_x],
            y_axis: [-sine * scale_y, cosine * scale_y],
            origin: self.position,
        };
        if let Some(camera) = camera {
            place = place.then(camera);
        }
        let [x, y] = place.turn(self.anchor);
        Affine { origin: [place.origin[0] - x, place.origin[1] - y], ..place }
    }
}

impl<L: Lanes> Affine<L> {
    /// Moves onto the pixel grid, along each axis on which texels cover whole pixels.
    #[inline(always)]
    pub(crate) fn snapped(self) -> Self {
        Self { origin: [self.snapped_origin(0), self.snapped_origin(1)], ..self }
    }

    #[inline(always)]
    fn snapped_origin(&self, axis: usize) -> L {
        let is_on_grid = self.x_axis[axis].is_whole() & self.y_axis[axis].is_whole();
        if !L::any_true(is_on_grid) {
            return self.origin[axis];
        }
        L::select(is_on_grid, self.origin[axis].snapped(), self.origin[axis])
    }
}
