//! What PixiJS's and Phaser's JSON share.

use serde::{Serialize, Serializer};

use super::atlas::Region;
use crate::support::error::{Error, Result};

pub(super) fn to_text(root: &impl Serialize) -> Result<String> {
    let text = serde_json::to_string_pretty(root)
        .map_err(|error| Error::new(error, "please report this"))?;
    Ok(text + "\n")
}

/// An object whose keys keep their order.
pub(super) struct InOrder<'a, T>(pub(super) Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for InOrder<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A number that has no decimals if it is whole.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[derive(Serialize)]
pub(super) struct Size {
    w: u16,
    h: u16,
}

impl From<[u16; 2]> for Size {
    fn from([w, h]: [u16; 2]) -> Self {
        Self { w, h }
    }
}

#[derive(Serialize)]
pub(super) struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

impl Area {
    pub(super) fn new([x, y]: [u16; 2], [w, h]: [u16; 2]) -> Self {
        Self { x, y, w, h }
    }
}

#[derive(Serialize)]
struct Point {
    x: Number,
    y: Number,
}

/// A frame's fields as TexturePacker writes them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FrameFields {
    frame: Area,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Area,
    source_size: Size,
    anchor: Point,
}

impl FrameFields {
    pub(super) fn of(region: &Region) -> Self {
        let frame = &region.frame;
        let [x, y] = region.anchor().map(Number);
        Self {
            frame: Area::new(frame.position, frame.size),
            rotated: frame.rotated,
            trimmed: region.is_trimmed(),
            sprite_source_size: Area::new(frame.local, frame.size),
            source_size: frame.canvas.into(),
            anchor: Point { x, y },
        }
    }
}

/// These readers keep frames in a plain object, which has such a key already.
pub(super) fn object_key_fault(name: &str) -> Option<&'static str> {
    (name == "__proto__").then_some("JavaScript keeps for itself")
}
