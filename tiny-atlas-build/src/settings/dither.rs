//! How a colour that the palette lacks is shown.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::error::{Error, Result};
use crate::support::text::by_name;

/// How art is drawn in fewer colours than it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dither {
    /// `none`: each pixel takes the nearest colour.
    #[default]
    None,
    /// `ordered`: colours mix in a fixed pattern on the frame's canvas, so an animation does not shimmer.
    Ordered,
    /// `diffusion`: each pixel's error goes to its neighbours. It is the smoothest, and best for stills.
    Diffusion,
}

const NAMES: [(&str, Dither); 3] =
    [("none", Dither::None), ("ordered", Dither::Ordered), ("diffusion", Dither::Diffusion)];

impl FromStr for Dither {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(&NAMES, name, "a way to dither")
    }
}

impl fmt::Display for Dither {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
