//! An animated PNG's parts, composed into whole pictures.

use png::{BlendOp, DisposeOp, FrameControl};
use tiny_atlas_format::Rect;

use super::decode::{next_part, reader};
use super::{Outline, damaged};
use crate::image::{Image, Pixel, Timed};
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
        canvas.paste(&blended(&frame, part, &before), corner);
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

fn blended(frame: &FrameControl, mut part: Image, below: &Image) -> Image {
    if frame.blend_op == BlendOp::Over {
        part.pixels_mut()
            .iter_mut()
            .zip(below.pixels())
            .for_each(|(it, &below)| *it = over(below, *it));
    }
    part
}

/// On straight alpha, to the nearest level.
fn over(below: Pixel, above: Pixel) -> Pixel {
    let (upper, lower) = (u32::from(above[3]) * 255, u32::from(below[3]) * u32::from(!above[3]));
    let total = upper + lower;
    let mix = |at: usize| {
        let sum = u32::from(above[at]) * upper + u32::from(below[at]) * lower;
        (sum + total / 2).checked_div(total).unwrap_or(0) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}
