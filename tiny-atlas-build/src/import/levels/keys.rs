//! The values in an editor's file. In XML every one of them is text.

use std::fmt::Display;

use crate::import::descriptor::Tree;
use crate::level::MAX_COORDINATE;
use crate::support::error::{Error, Result};
use crate::support::hint::spelt_as_in;

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::new(cause, "open it in the editor and save it again, or restore it")
}

/// Halves round up, as the editors round them.
pub(super) fn round(value: f64) -> i32 {
    (value + 0.5).floor() as i32
}

/// `#rrggbb` or `#aarrggbb`, with or without its `#`, as RGBA.
pub(super) fn color(text: &str) -> Result<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let is_color = matches!(digits.len(), 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_color);
    let [a, r, g, b] =
        number.ok_or_else(|| damaged(format!("{text:?} is not a colour")))?.to_be_bytes();
    Ok([r, g, b, if digits.len() == 6 { 255 } else { a }])
}

impl Tree {
    pub(super) fn as_number(&self) -> Option<f64> {
        match self {
            &Self::Number(number) => Some(number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
        .filter(|number| number.is_finite())
    }

    pub(super) fn as_flag(&self) -> bool {
        matches!(self, Self::Flag(true))
            || self.as_text() == Some("true")
            || self.as_number().is_some_and(|it| it != 0.0)
    }

    /// The text at `key`, which is empty if there is none.
    pub(super) fn string(&self, key: &str) -> &str {
        self.text(key).unwrap_or_default()
    }

    pub(super) fn is(&self, key: &str, default: bool) -> bool {
        self.get(key).map_or(default, Self::as_flag)
    }

    /// A length, a position or a factor.
    pub(super) fn float(&self, key: &str, default: f64) -> Result<f64> {
        let Some(value) = self.get(key) else { return Ok(default) };
        let number =
            value.as_number().ok_or_else(|| damaged(format!("`{key}` is not a number")))?;
        if number.abs() > MAX_COORDINATE.into() {
            return Err(Error::limit(
                format!("`{key}` is {number}, over the limit of {MAX_COORDINATE}"),
                "use less",
            ));
        }
        Ok(number)
    }

    pub(super) fn floats(&self, keys: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.float(keys[0], default)?, self.float(keys[1], default)?])
    }

    /// A whole number from 0, which must be there unless it has a default.
    pub(super) fn count(&self, key: &str, default: Option<u32>) -> Result<u32> {
        match self.get(key) {
            Some(value) => value
                .as_count()
                .ok_or_else(|| damaged(format!("`{key}` is not a whole number from 0"))),
            None => default.ok_or_else(|| damaged(format!("`{key}` is missing"))),
        }
    }

    pub(super) fn as_count(&self) -> Option<u32> {
        self.as_number()
            .filter(|&number| f64::from(number as u32) == number)
            .map(|number| number as u32)
    }

    /// The side of a cell or a tile.
    pub(super) fn side(&self, key: &str) -> Result<u16> {
        let side = self.count(key, None)?;
        let fitting = u16::try_from(side)
            .ok()
            .filter(|side| (1..=crate::support::limits::MAX_SIDE).contains(side));
        fitting.ok_or_else(|| damaged(format!("`{key}` is {side}")))
    }

    /// The list of two numbers at `key`.
    pub(super) fn pair(&self, key: &str) -> Result<[f64; 2]> {
        let numbers =
            self.list(key).first_chunk().and_then(|[x, y]| Some([x.as_number()?, y.as_number()?]));
        let in_reach =
            numbers.filter(|both| both.iter().all(|it| it.abs() <= MAX_COORDINATE.into()));
        in_reach.ok_or_else(|| damaged(format!("`{key}` is not two numbers")))
    }

    /// The colour at `key`, if it is there and not empty.
    pub(super) fn color(&self, key: &str) -> Result<Option<[u8; 4]>> {
        self.text(key).filter(|it| !it.is_empty()).map(color).transpose()
    }
}

/// The int that a field's value is.
pub(super) fn int(value: &Tree) -> Result<i32> {
    let number = value.as_number().filter(|&number| f64::from(number as i32) == number);
    number.map(|number| number as i32).ok_or_else(|| {
        Error::new("it is not a whole number of 32 bits", "make it a float or a text")
    })
}

/// The float that a field's value is.
pub(super) fn float(value: &Tree) -> Result<f32> {
    let number = value.as_number().map(|number| number as f32).filter(|it| it.is_finite());
    number.ok_or_else(|| {
        Error::new("it is not a number that an `f32` holds", "correct it, or make it a text")
    })
}

/// The one of an enum's `variants` that a field's value means. Both editors keep a value that has since been
/// respelt in its enum, or taken out of it, and the latter is added again.
pub(super) fn variant(value: &str, variants: &mut Vec<String>) -> String {
    if let Some(known) = spelt_as_in(value, variants.iter()) {
        return known.clone();
    }
    variants.push(value.into());
    value.into()
}
