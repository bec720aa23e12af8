//! What other packers' descriptors have in common: pages, regions and numbers.

mod frame;
mod page;
mod polygon;
mod resized;
mod tree;
#[cfg(any(feature = "bmfont", feature = "cocos", feature = "starling", feature = "tiled"))]
pub(super) mod xml;

pub(super) use frame::{FrameSpec, Pivot, Region};
pub(super) use page::{PageSpec, cut_pages};
pub(super) use resized::check_not_resized;
pub(super) use tree::Tree;

use crate::support::error::{Error, Result};

/// For a file that is well-formed, but is something else.
pub(super) fn not_a_descriptor(why: &str) -> Error {
    let cause = format!("it describes no sprite sheet: {why}");
    Error::not_art(cause, "export it in a format that is read")
}

/// Rounds half up, and keeps far enough from `i64`'s ends for sums to be safe.
pub(super) fn whole(number: f64) -> i64 {
    (number + 0.5).floor().clamp(-1e12, 1e12) as i64
}

/// Nine-slice borders, which cannot be negative.
pub(super) fn borders(insets: [i64; 4]) -> [u16; 4] {
    insets.map(|inset| inset.clamp(0, u16::MAX.into()) as u16)
}

/// A number as any of the formats writes one.
pub(super) fn number(what: &str, text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| {
        Error::new(format!("`{what}` is {text:?}"), "write a number, such as 12 or 0.5")
    })
}
