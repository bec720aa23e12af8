//! Which facing a movement is nearest to.

use crate::sealed::Sealed;

/// A cast's `enum Facing` whose names are all directions.
#[diagnostic::on_unimplemented(
    message = "the facings of `{Self}` are not all named as directions",
    label = "a vector cannot choose among these",
    note = "name them like `up`, `down_left`, `north` or `se`, or choose one yourself with `face`"
)]
pub trait Compass: Copy + PartialEq + 'static {
    /// Each facing, and its step to the right and down, from -1 to 1.
    #[doc(hidden)]
    const POINTS: &'static [(Self, [i8; 2])];
}

/// A part of a movement vector: a signed integer or a float. Integers link no floating point.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a part of a movement",
    note = "a vector's parts are `i8`, `i16`, `i32`, `f32` or `f64`"
)]
pub trait Coordinate: Sealed + Copy {
    /// A vector of whole numbers that points the same way.
    #[doc(hidden)]
    fn whole(vector: [Self; 2]) -> [i32; 2];
}

macro_rules! coordinates {
    ($($integer:ty),*; $($float:ty),*) => {
        $(
            impl Sealed for $integer {}

            impl Coordinate for $integer {
                fn whole(vector: [Self; 2]) -> [i32; 2] {
                    vector.map(i32::from)
                }
            }
        )*
        $(
            impl Sealed for $float {}

            impl Coordinate for $float {
                fn whole(vector: [Self; 2]) -> [i32; 2] {
                    let [x, y] = vector.map(|it| it.clamp(Self::MIN, Self::MAX));
                    // No movement, like NaN, gives NaN here and so 0.
                    [x, y].map(|it| (it / x.abs().max(y.abs()) * 1_048_576.0) as i32)
                }
            }
        )*
    };
}

coordinates!(i8, i16, i32; f32, f64);

/// The facing at the smallest angle to `vector`, if any is at less than a right angle. A tie goes
/// to `current`, and otherwise to the more level one.
pub fn nearest_facing<F: Compass>(vector: [impl Coordinate; 2], current: Option<F>) -> Option<F> {
    // These stand in the ratio √2, so that all steps count as equally long.
    const STRAIGHT: i64 = 665_857;
    const DIAGONAL: i64 = 470_832;
    let [x, y] = Coordinate::whole(vector).map(i64::from);
    let rank = |&(facing, [right, down]): &(F, [i8; 2])| {
        let length = if right == 0 || down == 0 { STRAIGHT } else { DIAGONAL };
        ((x * i64::from(right) + y * i64::from(down)) * length, current == Some(facing), down == 0)
    };
    F::POINTS.iter().max_by_key(|it| rank(it)).filter(|it| rank(it).0 > 0).map(|it| it.0)
}
