//! Where a sprite's canvas lands. Every backend's geometry follows from this.

use crate::math::{Affine, Lanes};

/// A sprite's geometry, with flips turned into negative scales about the unflipped anchor.
pub(crate) struct Pose<L> {
    pub(crate) position: [L; 2],
    pub(crate) scale: [L; 2],
    pub(crate) sine_and_cosine: (L, L),
    pub(crate) anchor: [L; 2],
}

impl<L: Lanes> Pose<L> {
    /// From the untrimmed canvas to the world. So trimming never changes the drawn pixels.
    #[inline(always)]
    pub(crate) fn placement(&self) -> Affine<L> {
        let (sine, cosine) = self.sine_and_cosine;
        let [scale_x, scale_y] = self.scale;
        let place = Affine {
            x_axis: [cosine * scale_x, sine * scale_x],
            y_axis: [-sine * scale_y, cosine * scale_y],
            origin: self.position,
        };
        let [x, y] = place.turn(self.anchor);
        Affine { origin: [place.origin[0] - x, place.origin[1] - y], ..place }
    }
}

impl<L: Lanes> Affine<L> {
    /// This placement on the target, and where the corners of `edges` land there. With a `snap`, it
    /// moves by that and onto the pixel grid, along each axis on which texels cover whole pixels.
    ///
    /// Each corner goes through the camera by itself. So sprites that share an edge in the world
    /// share it on the target, to the last bit.
    #[inline(always)]
    pub(crate) fn seen(
        &self,
        camera: Option<&Self>,
        edges: [L; 4],
        snap: Option<L>,
    ) -> (Self, [[L; 2]; 4]) {
        let mut place = *self;
        let mut corners = self.corners(edges);
        let mut parts = [self.origin, [edges[0].splat(0.0); 2]];
        if let Some(camera) = camera {
            let [a, b, c, d] = corners;
            corners = [camera.apply(a), camera.apply(b), camera.apply(c), camera.apply(d)];
            place = self.then(camera);
            parts = [camera.turn(self.origin), camera.origin];
        }
        let Some(nudge) = snap else { return (place, corners) };
        for axis in 0..2 {
            let is_on_grid = place.x_axis[axis].is_whole() & place.y_axis[axis].is_whole();
            if L::any_true(is_on_grid) {
                let origin = match camera.is_none() && L::all_true(nudge.equals(nudge.splat(0.0))) {
                    true => parts[0][axis].snapped(),
                    false => snapped_sum(parts[0][axis], parts[1][axis], nudge),
                };
                place.origin[axis] = L::select(is_on_grid, origin, place.origin[axis]);
                for (corner, snapped) in corners.iter_mut().zip(place.corners(edges)) {
                    corner[axis] = L::select(is_on_grid, snapped[axis], corner[axis]);
                }
            }
        }
        (place, corners)
    }
}

/// The whole parts are added last, since a larger sum would round the fractions differently.
#[inline(always)]
fn snapped_sum<L: Lanes>(a: L, b: L, nudge: L) -> L {
    let whole_a = a.snapped();
    let whole_b = b.snapped();
    whole_a + whole_b + (a - whole_a + (b - whole_b) + nudge).snapped()
}
