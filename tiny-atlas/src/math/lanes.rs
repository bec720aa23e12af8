//! Arithmetic written once for an `f32` and for a vector of them, so that both give the same bits.

use core::f32::consts::{FRAC_PI_2, TAU};
use core::ops::{Add, BitAnd, Mul, Neg, Sub};

/// One `f32`, or several side by side.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask>;

    /// `value` in every lane. It takes `self` because a vector carries its proof of support.
    fn splat(self, value: f32) -> Self;
    fn abs(self) -> Self;
    fn less_than(self, other: Self) -> Self::Mask;
    fn less_or_equal(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn all_true(mask: Self::Mask) -> bool;
    fn any_true(mask: Self::Mask) -> bool;

    /// The nearest whole number, with ties to even, and never -0.
    fn nearest(self) -> Self;

    /// The nearest whole number, with ties upward, so that it is the same on both sides of 0.
    #[inline(always)]
    fn snapped(self) -> Self {
        let nearest = self.nearest();
        Self::select((self - nearest).equals(self.splat(0.5)), nearest + self.splat(1.0), nearest)
    }

    #[inline(always)]
    fn is_whole(self) -> Self::Mask {
        self.nearest().equals(self)
    }

    /// `a·x + b·x² + c·x³`.
    #[inline(always)]
    fn series(self, [a, b, c]: [f32; 3]) -> Self {
        self * (self.splat(a) + self * (self.splat(b) + self * self.splat(c)))
    }

    /// Within 2 × 10⁻⁶ over a few turns, and exact at quarter turns, where pixel art needs it.
    #[inline(always)]
    fn sine_and_cosine(self) -> (Self, Self) {
        if Self::all_true(self.equals(self.splat(0.0))) {
            return (self.splat(0.0), self.splat(1.0));
        }
        let turns = self * self.splat(1.0 / TAU);
        let quarters = (turns - turns.nearest()) * self.splat(4.0);
        let quadrant = quarters.nearest();
        let rest = quarters - quadrant;
        let rest = Self::select(rest.abs().less_than(self.splat(1e-6)), self.splat(0.0), rest);

        let x = rest * self.splat(FRAC_PI_2);
        let squared = x * x;
        let one = self.splat(1.0);
        let sine = x + x * squared.series([-0.166_666_55, 0.008_332_161, -0.000_195_153]);
        let cosine = one + squared.series([-0.499_998_94, 0.041_656_29, -0.001_359_78]);

        // The quadrant runs from -2 to 2, over which these are its own sine and cosine.
        let turn_sine = quadrant * (self.splat(2.0) - quadrant.abs());
        let turn_cosine = one - quadrant.abs();
        (sine * turn_cosine + cosine * turn_sine, cosine * turn_cosine - sine * turn_sine)
    }
}

impl Lanes for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn less_or_equal(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn all_true(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn any_true(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn nearest(self) -> Self {
        nearest_by_adding(self)
    }
}

/// Adding 2²³ pushes the fraction out of the mantissa. `core` has no rounding of its own.
#[inline(always)]
pub(super) fn nearest_by_adding<L: Lanes>(value: L) -> L {
    let limit = value.splat(8_388_608.0);
    let magic = L::select(value.less_than(value.splat(0.0)), -limit, limit);
    L::select(value.abs().less_than(limit), value + magic - magic, value)
}
