//! Affine transforms: cameras, and where a sprite's canvas lands.

use tiny_atlas_format::Rect;

use super::Lanes;

/// Maps a point `(x, y)` to `origin + x × x_axis + y × y_axis`.
///
/// ```
/// use tiny_atlas::Transform;
///
/// // Show the world's point 100,50 at the middle of a 320×240 screen, twice as large.
/// let camera = Transform::translation(-100.0, -50.0).scale(2.0).translate(160.0, 120.0);
/// assert_eq!(camera.apply([101.0, 50.0]), [162.0, 120.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where one step right leads.
    pub x_axis: [f32; 2],
    /// Where one step down leads.
    pub y_axis: [f32; 2],
    /// Where 0,0 lands.
    pub origin: [f32; 2],
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self::translation(0.0, 0.0);

    /// Moves every point by `x`, `y`.
    pub const fn translation(x: f32, y: f32) -> Self {
        Self { x_axis: [1.0, 0.0], y_axis: [0.0, 1.0], origin: [x, y] }
    }

    /// This transform, then a move.
    #[must_use]
    pub const fn translate(self, x: f32, y: f32) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    /// This transform, then a scaling about 0,0.
    #[must_use]
    pub fn scale(self, factor: f32) -> Self {
        self.then(Self { x_axis: [factor, 0.0], y_axis: [0.0, factor], origin: [0.0; 2] })
    }

    /// This transform, then a clockwise turn about 0,0.
    #[must_use]
    pub fn rotate(self, radians: f32) -> Self {
        let (sine, cosine) = radians.sine_and_cosine();
        self.then(Self { x_axis: [cosine, sine], y_axis: [-sine, cosine], origin: [0.0; 2] })
    }

    /// This transform, then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Affine::from(self).then(&next.into()).into()
    }

    /// Where `point` lands.
    #[inline]
    pub fn apply(self, point: [f32; 2]) -> [f32; 2] {
        Affine::from(self).apply(point)
    }

    /// Whether it neither turns nor skews.
    #[inline(always)]
    pub(crate) fn is_upright(&self) -> bool {
        self.x_axis[1] == 0.0 && self.y_axis[0] == 0.0
    }

    /// The transform that undoes this one, such as from the pointer back into the world. None if
    /// this one flattens the plane or is not finite.
    #[inline]
    pub fn inverse(self) -> Option<Self> {
        let Self { x_axis: [a, b], y_axis: [c, d], origin: [x, y] } = self;
        let area = a * d - b * c;
        let x_axis = [d / area, -b / area];
        let y_axis = [-c / area, a / area];
        let origin = Affine { x_axis, y_axis, origin: [0.0; 2] }.apply([-x, -y]);
        // Anything infinite or NaN on the way has reached the origin.
        (area.is_finite() && origin[0].is_finite() && origin[1].is_finite()).then_some(Self {
            x_axis,
            y_axis,
            origin,
        })
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A [`Transform`] for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Affine<L> {
    pub(crate) x_axis: [L; 2],
    pub(crate) y_axis: [L; 2],
    pub(crate) origin: [L; 2],
}

impl<L: Lanes> Affine<L> {
    #[inline(always)]
    pub(crate) fn turn(&self, [x, y]: [L; 2]) -> [L; 2] {
        [self.x_axis[0] * x + self.y_axis[0] * y, self.x_axis[1] * x + self.y_axis[1] * y]
    }

    #[inline(always)]
    pub(crate) fn apply(&self, point: [L; 2]) -> [L; 2] {
        let [x, y] = self.turn(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    #[inline(always)]
    pub(crate) fn then(&self, next: &Self) -> Self {
        let x_axis = next.turn(self.x_axis);
        let y_axis = next.turn(self.y_axis);
        Self { x_axis, y_axis, origin: next.apply(self.origin) }
    }

    /// Where the corners of a rectangle land, clockwise from its top left.
    #[inline(always)]
    pub(crate) fn corners(&self, [left, top, right, bottom]: [L; 4]) -> [[L; 2]; 4] {
        let top_left = self.apply([left, top]);
        let top_right = self.apply([right, top]);
        [top_left, top_right, self.apply([right, bottom]), self.apply([left, bottom])]
    }
}

impl From<Transform> for Affine<f32> {
    #[inline(always)]
    fn from(Transform { x_axis, y_axis, origin }: Transform) -> Self {
        Self { x_axis, y_axis, origin }
    }
}

impl From<Affine<f32>> for Transform {
    #[inline(always)]
    fn from(Affine { x_axis, y_axis, origin }: Affine<f32>) -> Self {
        Self { x_axis, y_axis, origin }
    }
}

/// The left, top, right and bottom of the box round some corners.
#[inline]
pub(crate) fn bounding_box(corners: [[f32; 2]; 4]) -> [f32; 4] {
    let [x, y] = corners[0];
    corners[1..].iter().fold([x, y, x, y], |[left, top, right, bottom], &[x, y]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

/// The left, top, right and bottom of a rectangle.
#[inline(always)]
pub(crate) fn edges(rect: Rect) -> [f32; 4] {
    [rect.x as f32, rect.y as f32, rect.right() as f32, rect.bottom() as f32]
}

/// The pixels that a box touches, with one to spare.
pub(crate) fn pixels_round(edges: [f32; 4]) -> Rect {
    // Half the range of `i32`, so that a size fits too. A cast rounds toward zero.
    let [left, top, right, bottom] = edges.map(|at| at.clamp(-1e9, 1e9) as i32);
    Rect::new(left - 1, top - 1, right.abs_diff(left) + 2, bottom.abs_diff(top) + 2)
}
