//! Colours with one bit of alpha, as palettes and most devices have them.

use tiny_atlas_format::color::OPAQUE_FROM;

use super::Pixel;
use crate::support::text::first_few;

pub(crate) type Rgb = [u8; 3];

/// A palette's entry: a colour, or none for clear.
pub(crate) type Entry = Option<Rgb>;

/// A pixel's colour, unless it is under half opaque.
pub(crate) fn opaque([r, g, b, alpha]: Pixel) -> Entry {
    (alpha >= OPAQUE_FROM).then_some([r, g, b])
}

pub(crate) fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// How a frame's pixels fare with one bit of alpha.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Opacity {
    pub(crate) opaque: usize,
    /// Those that showed, and become clear.
    pub(crate) lost: usize,
    pub(crate) clear: usize,
}

impl Opacity {
    pub(crate) fn of<'a>(rows: impl IntoIterator<Item = &'a [Pixel]>) -> Self {
        let mut counts = Self::default();
        for row in rows {
            for &[.., alpha] in row {
                match alpha {
                    0 => counts.clear += 1,
                    OPAQUE_FROM.. => counts.opaque += 1,
                    _ => counts.lost += 1,
                }
            }
        }
        counts
    }

    pub(crate) fn is_mostly_lost(self) -> bool {
        self.lost > self.opaque
    }
}

/// What to say of `frames`, as they are described, that are [mostly lost](Opacity::is_mostly_lost).
pub(crate) fn describe_faint(frames: &[String], because: &str) -> Option<String> {
    let names = first_few(frames);
    let help = "draw it at least half opaque, or as a pattern of opaque pixels";
    (!frames.is_empty()).then(|| {
        format!(
            "most of {names} is lost, since {because} makes a pixel under half opaque clear; {help}"
        )
    })
}
