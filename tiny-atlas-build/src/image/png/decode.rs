//! Pixels from a PNG.

use std::io::Cursor;

use png::{ColorType, Transformations};
use tiny_atlas_format::color::expand_grey;

use super::{Outline, damaged};
use crate::image::{Image, Pixel};
use crate::support::error::Result;
use crate::support::limits::{Budget, Limits};

/// Any colour type and depth, as stored: gamma and colour profiles are not applied.
pub(crate) fn decode(png: &[u8], budget: &mut Budget) -> Result<Image> {
    let outline = Outline::read(png)?;
    budget.spend_on(outline.size)?;
    let png = outline.closed(png);
    let image = next_part(&mut reader(&png)?, outline.size)?;
    if image.size() != outline.size {
        return Err(damaged("its first picture is smaller than its header says"));
    }
    Ok(image)
}

/// The palette of an indexed PNG.
pub(crate) fn palette(png: &[u8]) -> Result<Option<Vec<Pixel>>> {
    let png = Outline::read(png)?.closed(png);
    let reader = reader(&png)?;
    let info = reader.info();
    let alphas = info.trns.iter().flat_map(|it| it.iter().copied()).chain(std::iter::repeat(255));
    let colors = info.palette.as_ref().filter(|_| info.color_type == ColorType::Indexed);
    Ok(colors.map(|it| {
        it.as_chunks().0.iter().zip(alphas).map(|(&[r, g, b], a)| [r, g, b, a]).collect()
    }))
}

pub(super) type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub(super) fn reader(png: &[u8]) -> Result<Reader<'_>> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.read_info().map_err(damaged)
}

/// The next picture in the file, which in an animation may be less than its `size`.
pub(super) fn next_part(reader: &mut Reader<'_>, size: [u16; 2]) -> Result<Image> {
    let mut bytes = Image::new(size).into_bytes();
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    // The decoder spreads an interlaced part's rows as if it were as wide as the whole.
    if reader.info().interlaced {
        let stride = usize::from(size[0]) * frame.color_type.samples();
        let len = frame.width as usize * frame.color_type.samples();
        for y in 1..frame.height as usize {
            bytes.copy_within(y * stride..y * stride + len, y * len);
        }
    }
    bytes.truncate(frame.width as usize * frame.height as usize * 4);
    if frame.color_type == ColorType::GrayscaleAlpha {
        expand_grey(&mut bytes);
    }
    Ok(Image { size: [frame.width as u16, frame.height as u16], bytes })
}

impl Image {
    /// Decodes a PNG of any colour type and depth.
    ///
    /// # Errors
    /// If it is no PNG, is damaged, or is over the limit on pixels.
    pub fn from_png(png: &[u8]) -> Result<Self> {
        Self::from_png_within(png, Limits::ByFileSize)
    }

    #[doc(hidden)]
    pub fn from_png_within(png: &[u8], limits: Limits) -> Result<Self> {
        decode(png, &mut limits.budget(png.len()))
    }
}
