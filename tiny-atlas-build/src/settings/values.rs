//! Values that can be written in more than one way.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tiny_atlas_format::Direction;

use crate::error::{Error, Result};

/// Cells of a grid: `[0, 1, 0, 2]`, or `"0-3"`, or `"0-3, 7"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Cells(pub(crate) Vec<u16>);

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected cells such as [0, 1, 2] or \"0-2\"")]
        enum Written {
            List(Vec<u16>),
            Ranges(String),
        }

        match Written::deserialize(deserializer)? {
            Written::List(cells) => Ok(Self(cells)),
            Written::Ranges(text) => ranges(&text).map(Self).ok_or_else(|| {
                de::Error::custom(format!(
                    "{text:?} is not a list of at most 65535 cells, such as \"0-3, 7\""
                ))
            }),
        }
    }
}

fn ranges(text: &str) -> Option<Vec<u16>> {
    let mut cells = Vec::new();
    for range in text.split(',') {
        let (first, last) = range.split_once(['-', '–']).unwrap_or((range, range));
        let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        if first <= last {
            cells.extend(first..=last)
        } else {
            cells.extend((last..=first).rev())
        }
        if cells.len() > tiny_atlas_format::MAX_FRAMES {
            return None;
        }
    }
    Some(cells)
}

/// A direction in any letter case, with or without breaks between its words.
pub(crate) fn parse_direction(text: &str) -> Result<Direction> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    Direction::ALL
        .iter()
        .copied()
        .find(|direction| plain(direction.name()) == plain(text))
        .ok_or_else(|| {
            Error::new(
                format!("{text:?} is not a direction"),
                "use forward, reverse, pingpong or pingpong_reverse",
            )
        })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NamedDirection(pub(super) Direction);

impl<'de> Deserialize<'de> for NamedDirection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_direction(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl Serialize for NamedDirection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}
