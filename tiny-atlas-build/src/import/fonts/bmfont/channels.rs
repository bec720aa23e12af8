//! What the channels of a page hold, and glyphs in ordinary colours from those.

use tiny_atlas_format::Rect;

use super::description::{Description, Holds};
use crate::Image;

const RED: usize = 0;
const ALPHA: usize = 3;

/// How the pixels of a page are to be read.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// As they are.
    Colors,
    /// One channel says how much of a pixel the glyph covers, or with `is_inverted` how little.
    Coverage { channel: usize, is_inverted: bool },
    /// One channel has the outline's coverage up to 127, and the glyph's above that.
    Outlined { channel: usize },
    /// The glyph and its outline have a channel each.
    Apart { glyph: usize, outline: usize },
}

impl Encoding {
    /// That of a page which has glyphs in some `areas`. Many writers fill in what the channels hold without
    /// looking, so the pixels have to bear it out.
    pub(super) fn of_page(
        font: &Description,
        page: &Image,
        areas: impl Iterator<Item = Rect>,
    ) -> Self {
        let pixels = page.pixels();
        let is_grey = pixels.iter().all(|&[r, g, b, _]| r == g && g == b);
        let has_no_alpha =
            pixels.iter().all(|it| it[ALPHA] == 255) || pixels.iter().all(|it| it[ALPHA] == 0);
        let holding = |what| (RED..ALPHA).find(|&channel| font.channels[channel] == Some(what));
        match (holding(Holds::Glyph), holding(Holds::Outline)) {
            (Some(glyph), Some(outline)) if has_no_alpha => Self::Apart { glyph, outline },
            _ if !is_grey => Self::Colors,
            // A grey image of 8 bits has what is said of alpha.
            _ if has_no_alpha && [RED, ALPHA].iter().any(|&it| font.has_both_in(it)) => {
                Self::Outlined { channel: RED }
            }
            _ if has_no_alpha => match paper(page, areas) {
                Some(paper @ (0 | 255)) => {
                    Self::Coverage { channel: RED, is_inverted: paper == 255 }
                }
                _ => Self::Colors,
            },
            _ if font.has_both_in(ALPHA) => Self::Outlined { channel: ALPHA },
            _ if font.channels == [Some(Holds::Glyph); 4]
                && pixels.iter().all(|it| it[RED] == it[ALPHA]) =>
            {
                Self::of_channel(font, ALPHA)
            }
            _ => Self::Colors,
        }
    }

    /// That of a glyph which has one `channel` to itself.
    pub(super) fn of_channel(font: &Description, channel: usize) -> Self {
        if font.has_both_in(channel) {
            Self::Outlined { channel }
        } else {
            Self::Coverage { channel, is_inverted: false }
        }
    }

    /// A glyph is white, and its outline black.
    pub(super) fn decode(self, pixel: [u8; 4]) -> [u8; 4] {
        let widened = |level: u8| (u16::from(level & 127) * 255 / 127) as u8;
        let (level, alpha) = match self {
            Self::Colors => return pixel,
            Self::Coverage { channel, is_inverted } => {
                (255, if is_inverted { !pixel[channel] } else { pixel[channel] })
            }
            Self::Outlined { channel } if pixel[channel] < 128 => (0, widened(pixel[channel])),
            Self::Outlined { channel } => (widened(pixel[channel]), 255),
            Self::Apart { glyph, outline } => (pixel[glyph], pixel[glyph].max(pixel[outline])),
        };
        [level, level, level, alpha]
    }
}

/// The level behind the glyphs of a grey page: black or white, whichever there is more of between them. If they
/// leave no room, it is black where the page has any.
fn paper(page: &Image, areas: impl Iterator<Item = Rect>) -> Option<u8> {
    let count = |level: u8, area: Rect| {
        let rows = (area.y..area.bottom())
            .map(|y| &page.row(y as usize)[area.x as usize..area.right() as usize]);
        rows.flatten().filter(|it| it[RED] == level).count() as i64
    };
    let all = [0, 255].map(|level| count(level, page.bounds()));
    let mut between = all;
    let mut pixels_left = page.pixels().len() as i64;
    // Glyphs that share their pixels are counted once, and others hardly overlap.
    let areas = std::collections::BTreeSet::from_iter(
        areas
            .filter_map(|it| it.intersection(page.bounds()))
            .map(|it| (it.x, it.y, it.width, it.height)),
    );
    for area in areas.into_iter().map(|(x, y, width, height)| Rect::new(x, y, width, height)) {
        pixels_left -= i64::from(area.width * area.height);
        if pixels_left < 0 {
            break;
        }
        between = [between[0] - count(0, area), between[1] - count(255, area)];
    }
    let has_dark = page.pixels().iter().any(|it| it[RED] < 128);
    if between[1] > between[0].max(0) && has_dark { Some(255) } else { (all[0] > 0).then_some(0) }
}
