//! How art is brought to another size.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::error::{Error, Result};
use crate::support::text::by_name;

/// How the pixels of scaled art are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Resample {
    /// `smooth`: by a Catmull-Rom filter, in premultiplied alpha.
    #[default]
    Smooth,
    /// `nearest`: each is a copy of one of the art's, as pixel art wants.
    Nearest,
}

const NAMES: [(&str, Resample); 2] = [("smooth", Resample::Smooth), ("nearest", Resample::Nearest)];

impl FromStr for Resample {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(&NAMES, name, "a way to resample")
    }
}

impl fmt::Display for Resample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
