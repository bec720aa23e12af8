//! What PixiJS's and Phaser's JSON share. It is written as text, so that keys keep their order.

use super::atlas::Region;
use crate::Frame;

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Items between `brackets`, a line each, inside `depth` others.
pub(super) fn lines(
    items: impl IntoIterator<Item = String>,
    [open, close]: [char; 2],
    depth: usize,
) -> String {
    let indent = "  ".repeat(depth);
    match Vec::from_iter(items.into_iter().map(|item| format!("\n{indent}  {item}"))).join(",") {
        items if items.is_empty() => format!("{open}{close}"),
        items => format!("{open}{items}\n{indent}{close}"),
    }
}

/// A frame's fields as TexturePacker writes them.
pub(super) fn frame_fields(region: &Region) -> String {
    let Frame {
        position: [x, y],
        size: [w, h],
        local: [left, top],
        canvas: [width, height],
        rotated,
        ..
    } = region.frame;
    let (trimmed, [anchor_x, anchor_y]) = (region.is_trimmed(), region.anchor());
    [
        format!(r#""frame": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}, "rotated": {rotated}, "trimmed": {trimmed}"#),
        format!(r#""spriteSourceSize": {{"x": {left}, "y": {top}, "w": {w}, "h": {h}}}"#),
        format!(r#""sourceSize": {{"w": {width}, "h": {height}}}, "anchor": {{"x": {anchor_x}, "y": {anchor_y}}}"#),
    ]
    .join(", ")
}

/// These readers keep frames in a plain object, which has such a key already.
pub(super) fn object_key_fault(name: &str) -> Option<&'static str> {
    (name == "__proto__").then_some("JavaScript keeps for itself")
}
