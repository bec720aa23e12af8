//! An animated PNG's parts, composed into whole pictures.

use png::{BlendOp, DisposeOp};
use tiny_atlas_format::Rect;

use super::decode::{next_part, reader};
use super::{Outline, damaged};
use crate::image::{Image, Timed};
use crate::support::error::Result;
use crate::support::limits::Budget;

/// Gives `add` each picture, and returns how many times they play, or 0 for ever.
pub(in crate::image) fn decode_animation(
    png: &[u8],
    budget: &mut Budget,
    add: &mut dyn FnMut(Timed) -> Result<()>,
) -> Result<u32> {
    let outline = Outline::read(png)?;
    let png = outline.closed(png);
    let mut reader = reader(&png)?;
    let control = reader.info().animation_control.ok_or_else(|| damaged("it has no frames"))?;
    let [width, height] = outline.size.map(u64::from);
    budget.spend(width * height * u64::from(control.num_frames))?;
    let mut canvas = Image::new(outline.size);
    // The still picture that plain viewers show may be no part of the animation.
    if reader.info().frame_control.is_none() {
        next_part(&mut reader, outline.size)?;
    }
    for _ in 0..control.num_frames {
        let part = next_part(&mut reader, outline.size)?;
        let frame = reader.info().frame_control.ok_or_else(|| damaged("a frame has no place"))?;
        let corner @ [x, y] = [frame.x_offset as i32, frame.y_offset as i32];
        let before = canvas.cut(Rect { x, y, ..part.bounds() });
        let part = if frame.blend_op == BlendOp::Over { part.over(&before) } else { part };
        canvas.paste(&part, corner);
        let per_second = if frame.delay_den == 0 { 100 } else { frame.delay_den };
        add(Timed::new(canvas.clone(), u32::from(frame.delay_num) * 1000, per_second.into()))?;
        match frame.dispose_op {
            DisposeOp::None => {}
            DisposeOp::Background => canvas.paste(&Image::new(before.size()), corner),
            DisposeOp::Previous => canvas.paste(&before, corner),
        }
    }
    Ok(control.num_plays)
}
