//! Values that can be written in more than one way.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tiny_atlas_format::Direction;

use crate::error::{Error, Result};

/// Cells of a grid: `[0, 1, 0, 2]`, or `"0-3"`, or `"0-3, 7"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    /// Each one's first and last cell. Unrolled, a short file could fill the memory.
    ranges: Vec<[u16; 2]>,
}

impl Cells {
    pub(crate) fn iter(&self) -> impl Iterator<Item = u16> {
        self.ranges.iter().flat_map(|&[first, last]| {
            (0..=first.abs_diff(last))
                .map(move |step| if first <= last { first + step } else { first - step })
        })
    }
}

impl FromIterator<u16> for Cells {
    fn from_iter<I: IntoIterator<Item = u16>>(cells: I) -> Self {
        Self { ranges: cells.into_iter().map(|cell| [cell; 2]).collect() }
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected cells such as [0, 1, 2] or \"0-2\"")]
        enum Written {
            List(Vec<u16>),
            Ranges(String),
        }

        match Written::deserialize(deserializer)? {
            Written::List(cells) => Ok(Self::from_iter(cells)),
            Written::Ranges(text) => ranges(&text).ok_or_else(|| {
                de::Error::custom(format!(
                    "{text:?} is not a list of at most 65535 cells, such as \"0-3, 7\""
                ))
            }),
        }
    }
}

fn ranges(text: &str) -> Option<Cells> {
    let range = |text: &str| {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        Some([first.trim().parse::<u16>().ok()?, last.trim().parse().ok()?])
    };
    let ranges = text.split(',').map(range).collect::<Option<Vec<_>>>()?;
    let count: u64 = ranges.iter().map(|&[first, last]| u64::from(first.abs_diff(last)) + 1).sum();
    (count <= tiny_atlas_format::MAX_FRAMES as u64).then_some(Cells { ranges })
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
