//! Values that can be written in more than one way.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tiny_atlas_format::Direction;

use super::tables::{Merge, take_later};
use crate::image::{Cells, Grid, Selection};
use crate::support::error::{Error, Result};

/// A [`Grid`] as a table, so that the type itself needs no serde.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename = "Grid")]
struct GridTable {
    cell: Option<[u16; 2]>,
    count: Option<[u16; 2]>,
    margin: Option<u16>,
    spacing: Option<u16>,
    animations: BTreeMap<String, Selection>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { cell, count, margin, spacing, animations } = self.clone();
        GridTable { cell, count, margin, spacing, animations }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GridTable { cell, count, margin, spacing, animations } =
            GridTable::deserialize(deserializer)?;
        Ok(Self { cell, count, margin, spacing, animations })
    }
}

impl Merge for Grid {
    fn merge(&mut self, later: &Self) {
        if later.cell.is_some() || later.count.is_some() {
            self.cell = later.cell;
            self.count = later.count;
        }
        take_later(&mut self.margin, &later.margin);
        take_later(&mut self.spacing, &later.spacing);
        self.animations.extend(later.animations.clone());
    }
}

/// A slice's x, y, width and height.
pub(crate) type Bounds = (i16, i16, u16, u16);

/// Where a slice is through an animation.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected [x, y, width, height], or such by place, as in { 1 = [0, 0, 8, 8] }"
)]
pub(crate) enum SliceKeys {
    Always(Bounds),
    /// The keys are places in the animation, such as `1` or `"2-4"`.
    ByPlace(BTreeMap<String, Bounds>),
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "expected cells such as [0, 1, 2] or \"0-2\", or a line of them such as { row = 1 }"
        )]
        enum Written {
            One(u16),
            List(Vec<u16>),
            Ranges(String),
        }

        match Written::deserialize(deserializer)? {
            Written::One(cell) => Ok(Self::from_iter([cell])),
            Written::List(cells) => Ok(Self::from_iter(cells)),
            Written::Ranges(text) => ranges(&text).ok_or_else(|| {
                de::Error::custom(format!(
                    "{text:?} is not a list of at most 65535 cells, such as \"0-3, 7\""
                ))
            }),
        }
    }
}

/// A [`Selection::Block`] as a table.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct BlockTable {
    #[serde(alias = "column")]
    columns: Option<Cells>,
    #[serde(alias = "row")]
    rows: Option<Cells>,
}

impl Serialize for Selection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.clone() {
            Self::Cells(cells) => cells.serialize(serializer),
            Self::Block { columns, rows } => BlockTable { columns, rows }.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Selection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let selection = match toml::Value::deserialize(deserializer)? {
            table @ toml::Value::Table(_) => {
                table.try_into().map(|BlockTable { columns, rows }| Self::Block { columns, rows })
            }
            cells => cells.try_into().map(Self::Cells),
        };
        selection.map_err(|error| de::Error::custom(error.message()))
    }
}

pub(crate) fn ranges(text: &str) -> Option<Cells> {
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
pub(crate) struct NamedDirection(pub(crate) Direction);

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

/// Pixels given by mistake as fractions would put a sprite far from where it belongs.
pub(crate) fn check_fractions(pivot @ [x, y]: [f32; 2]) -> Result<[f32; 2]> {
    if pivot.iter().all(|at| (-2.0..=3.0).contains(at)) {
        return Ok(pivot);
    }
    Err(Error::new(
        format!("the pivot {x}, {y} is far outside the frame"),
        "`pivot` is in fractions of it, such as [0.5, 1.0]; for pixels use `pivot_pixels`",
    ))
}
