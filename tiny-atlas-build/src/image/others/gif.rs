//! A GIF's pictures, timed as browsers play them.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder};

use super::{converted, failed, limits, size};
use crate::image::{Format, Timed};
use crate::support::error::Result;
use crate::support::limits::Budget;

/// Browsers take a delay up to this one for none at all.
const LONGEST_IGNORED_MS: u32 = 10;
const USUAL_MS: u32 = 100;

/// Gives `add` each picture, and returns how many times they play, or 0 for ever.
pub(super) fn decode_animation(
    bytes: &[u8],
    budget: &mut Budget,
    add: &mut dyn FnMut(Timed) -> Result<()>,
) -> Result<u32> {
    let failed = |error| failed(Format::Gif, error);
    // Many writers leave out the closing byte, and a second one does no harm.
    let mut decoder = GifDecoder::new(Cursor::new([bytes, b";"].concat())).map_err(failed)?;
    decoder.set_limits(limits()).map_err(failed)?;
    let size = size(&decoder)?;
    let has_repeat_count = bytes.windows(14).any(|it| it == b"\x21\xff\x0bNETSCAPE2.0");
    let plays = match decoder.loop_count() {
        _ if !has_repeat_count => 1,
        LoopCount::Infinite => 0,
        // A GIF counts the plays after the first.
        LoopCount::Finite(count) => count.get().saturating_add(1),
    };
    // The first picture is allowed for before the decoder makes its canvas.
    budget.clone().spend_on(size)?;
    for frame in decoder.into_frames() {
        budget.spend_on(size)?;
        let frame = frame.map_err(failed)?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let ms =
            Some(numerator / denominator).filter(|&ms| ms > LONGEST_IGNORED_MS).unwrap_or(USUAL_MS);
        add(Timed::new(converted(frame.into_buffer()), ms, 1))?;
    }
    Ok(plays)
}
