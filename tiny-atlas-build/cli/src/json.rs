//! A sheet as JSON, for `inspect --json` and the preview page.

use serde_json::{Value, json};
use tiny_atlas_build::{Animation, Frame, Rect, Sheet, variant_name};
use tiny_atlas_format::rows::{AnimRow, FrameRow};

/// An object with `more` fields after its own. It is made a line at a time, since the whole as a
/// `Value` would take many times its size.
pub(crate) fn describe<const N: usize>(sheet: &Sheet, more: [(&str, Value); N]) -> String {
    let (document, tables) = (sheet.document(), sheet.document().tables(None));
    let files =
        sheet.pages().iter().map(|it| it.path.file_name().unwrap_or_default().to_string_lossy());
    let mut text = format!(
        "{{\n  \"pages\": {},\n  \"page_sizes\": {}",
        Value::from_iter(files),
        json!(tables.pages)
    );
    add_list(&mut text, "frames", document.frames.iter().zip(&tables.frames).map(frame));
    add_list(
        &mut text,
        "animations",
        document.animations.iter().zip(&tables.animations).map(animation),
    );
    for (key, value) in [("slice_user_data", json!(document.slice_notes))].into_iter().chain(more) {
        text += &format!(",\n  \"{key}\": {value}");
    }
    text + "\n}\n"
}

fn add_list(text: &mut String, key: &str, items: impl Iterator<Item = Value>) {
    *text += &format!(",\n  \"{key}\": [");
    for (index, item) in items.enumerate() {
        *text += &format!("{}\n    {item}", if index == 0 { "" } else { "," });
    }
    *text += "\n  ]";
}

fn frame((frame, row): (&Frame, &FrameRow)) -> Value {
    let rect = |it: Rect| json!({ "x": it.x, "y": it.y, "width": it.width, "height": it.height });
    let slices = frame.slices.iter().map(|it| {
        json!({ "name": it.name, "bounds": rect(it.bounds), "center": it.center.map(rect), "pivot": it.pivot })
    });
    json!({
        "name": frame.name,
        "variant": frame.name.as_deref().map(variant_name),
        "page": row.page,
        "x": row.x,
        "y": row.y,
        "width": row.width,
        "height": row.height,
        "local_x": row.local_x,
        "local_y": row.local_y,
        "rotated": row.rotated,
        "canvas_width": row.canvas_width,
        "canvas_height": row.canvas_height,
        "duration_ms": row.duration_ms,
        "pivot": frame.pivot.unwrap_or(frame.canvas.map(|side| f32::from(side) / 2.0)),
        "border": frame.border,
        "slices": Vec::from_iter(slices),
        "events": frame.events,
    })
}

fn animation((animation, row): (&Animation, &AnimRow)) -> Value {
    json!({
        "name": animation.name,
        "variant": variant_name(&animation.name),
        "width": row.width,
        "height": row.height,
        "start": row.start,
        "end": row.end,
        "direction": animation.direction.name(),
        "repeat": animation.repeat,
        "fps": animation.fps,
        "user_data": animation.note,
    })
}
