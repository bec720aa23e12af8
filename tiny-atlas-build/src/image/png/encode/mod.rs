//! Pixels to a PNG. Its rows are compressed in strips, on several threads, to the same bytes on any number.

mod filter;
mod form;
mod quick;
mod strip;

use std::ops::Range;

use form::Form;
use strip::{Deflated, Strip};

use super::SIGNATURE;
use super::chunks::write_chunk;
use crate::image::Image;
use crate::support::limits::{Limits, MAX_DEFLATE_RATIO};
use crate::support::parallel;

/// About the bytes in a strip. Each costs a little size, since it cannot refer to the one before.
const STRIP_BYTES: usize = 2 << 20;
/// A zlib stream's first bytes.
const ZLIB_HEADER: [u8; 2] = [0x78, 0xda];

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A larger file, made many times faster.
    Quick,
    Smallest,
    /// The same, but RGBA if that would have more pixels to the byte than RGBA can.
    Bounded,
    /// The smallest in RGBA.
    Rgba,
}

impl Effort {
    /// For a sheet whose frames' canvases have so many pixels. A smaller file may decode to fewer.
    pub(crate) fn for_sheet(pages: &[Image], canvas_pixels: u64, quick: bool) -> Self {
        // Packing it again decodes the pages, and then cuts them up.
        let page_pixels = 2 * pages.iter().map(|it| it.pixels().len() as u64).sum::<u64>();
        let budget = Limits::ByFileSize.budget(0);
        match quick {
            true => Self::Quick,
            false if budget.for_work().spend(canvas_pixels).is_err() => Self::Rgba,
            false if budget.clone().spend(page_pixels).is_err() => Self::Bounded,
            false => Self::Smallest,
        }
    }
}

pub(crate) fn encode(image: &Image, effort: Effort) -> Vec<u8> {
    if image.pixels().is_empty() {
        return encode(&Image::new(image.size().map(|side| side.max(1))), effort);
    }
    if effort == Effort::Rgba {
        return thorough(plan(&Form::rgba(image)));
    }
    if effort == Effort::Quick {
        let form = Form::rgba(image);
        let strips = parallel::map(strip_rows(&form), |rows| quick::deflate(image, rows));
        return file(&form, &strips);
    }
    let is_allowed = |png: &Vec<u8>| {
        effort == Effort::Smallest || size_of_val(image.pixels()) <= MAX_DEFLATE_RATIO * png.len()
    };
    let forms = Form::all(image);
    let plans = Vec::from_iter(forms.iter().map(plan));
    let guess = |strips: &Vec<Strip<'_>>| {
        strips.iter().map(Strip::guess).sum::<usize>() + strips[0].form.overhead()
    };
    let least = plans.iter().map(guess).min().unwrap_or(0);
    let likely = plans.into_iter().filter(|it| strip::is_close(guess(it), least));
    let smallest = likely.map(thorough).filter(is_allowed).min_by_key(Vec::len);
    smallest.unwrap_or_else(|| image.to_png())
}

fn plan<'a>(form: &'a Form<'a>) -> Vec<Strip<'a>> {
    parallel::map(strip_rows(form), |rows| Strip::new(form, rows))
}

fn thorough(strips: Vec<Strip<'_>>) -> Vec<u8> {
    file(strips[0].form, &parallel::map(strips, |it| it.deflate()))
}

fn strip_rows(form: &Form<'_>) -> Vec<Range<usize>> {
    let height = form.height();
    let rows = height.div_ceil((height * form.row(0).len()).div_ceil(STRIP_BYTES));
    (0..height).step_by(rows).map(|top| top..height.min(top + rows)).collect()
}

fn file(form: &Form<'_>, strips: &[Deflated]) -> Vec<u8> {
    let mut png = SIGNATURE.to_vec();
    let mut stream = ZLIB_HEADER.to_vec();
    strips.iter().for_each(|it| stream.extend_from_slice(&it.bytes));
    stream.extend(strips.iter().fold(1, |before, it| it.checksum_after(before)).to_be_bytes());
    form.write_chunks(&mut png);
    write_chunk(&mut png, b"IDAT", &stream);
    write_chunk(&mut png, b"IEND", &[]);
    png
}

impl Image {
    /// Encodes it as an RGBA PNG. That cannot be empty, so a side of 0 becomes one clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        encode(self, Effort::Rgba)
    }

    /// The same, sooner and larger.
    #[doc(hidden)]
    pub fn to_quick_png(&self) -> Vec<u8> {
        encode(self, Effort::Quick)
    }
}
