//! How much a file may ask for. docs/limits.md lists the same numbers.

use tiny_atlas_format::{FPS_RANGE, MAX_COLORS, MAX_FRAMES, MAX_MARKS, MAX_NAME_BYTES};

use super::error::{Error, Result};

const MEGABYTE: u64 = 1 << 20;

/// The longest side of an image, a page or a canvas.
pub const MAX_SIDE: u16 = 16_384;
/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 1024 * MEGABYTE;
/// The largest atlas text, descriptor or settings file, once inflated.
pub(crate) const MAX_TEXT_BYTES: u64 = 32 * MEGABYTE;
/// The most frames that all the animations of one file, or of one export, may list.
pub(crate) const MAX_LISTED_FRAMES: usize = 4_000_000;

/// The most that deflate shrinks anything by.
pub(crate) const MAX_DEFLATE_RATIO: usize = 1032;
/// What any file may decode to, however small it is.
const FREE_BYTES: u64 = 128 * MEGABYTE;
/// Deflate shrinks by at most 1,032 to 1, so this refuses no RGBA image that is really there,
/// nor the cutting of its frames.
const BYTES_PER_FILE_BYTE: u64 = 2100;
/// The most that one file, or all the inputs of one sheet, may decode to.
pub(crate) const MAX_DECODED_BYTES: u64 = 4096 * MEGABYTE;

const ALLOW_LARGE: &str = "if the art really is that large, pass `--allow-large` to the command, \
    or `allow_large` to the macro or the `Builder`";

/// How much a file may decode to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limits {
    /// As much as its size accounts for.
    #[default]
    ByFileSize,
    /// As much as a whole sheet may.
    AllowLarge,
}

impl Limits {
    /// The limits that an `allow_large` option chooses.
    pub fn new(allow_large: bool) -> Self {
        if allow_large { Self::AllowLarge } else { Self::ByFileSize }
    }

    pub(crate) fn budget(self, file_bytes: usize) -> Budget {
        Budget { limits: self, file_bytes: file_bytes as u64, spent: 0, factor: 1 }
    }
}

/// The pixels that a file may still decode to, so that a small one cannot cost much.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    file_bytes: u64,
    spent: u64,
    factor: u64,
}

impl Budget {
    /// A fresh budget for pixels that are only passed over, never all held.
    pub(crate) fn for_work(&self) -> Self {
        Self { factor: 4, spent: 0, ..*self }
    }

    /// Allows for a further file that the first one refers to.
    pub(crate) fn add_file(&mut self, file_bytes: usize) {
        self.file_bytes += file_bytes as u64;
    }

    pub(crate) fn spend(&mut self, pixels: u64) -> Result<()> {
        let earned = match self.limits {
            Limits::ByFileSize => {
                (FREE_BYTES + self.file_bytes * BYTES_PER_FILE_BYTE).min(MAX_DECODED_BYTES)
            }
            Limits::AllowLarge => MAX_DECODED_BYTES,
        };
        let allowed = earned * self.factor;
        let total = self.spent.saturating_add(pixels.saturating_mul(4));
        if total <= allowed {
            self.spent = total;
            return Ok(());
        }
        let cause =
            format!("it decodes to more than {} MB of pixels, the limit", allowed / MEGABYTE);
        Err(match earned {
            MAX_DECODED_BYTES => Error::limit(cause, "crop or split the art"),
            _ => {
                Error::limit(format!("{cause} for {} bytes of file", self.file_bytes), ALLOW_LARGE)
            }
        })
    }

    /// The pixels so far.
    pub(crate) fn spent(&self) -> u64 {
        self.spent / 4
    }

    pub(crate) fn spend_on(&mut self, [width, height]: [u16; 2]) -> Result<()> {
        self.spend(u64::from(width) * u64::from(height))
    }
}

/// A width and height, if they are within the limit.
pub(crate) fn check_size(what: &str, [width, height]: [i64; 2]) -> Result<[u16; 2]> {
    if width < 0 || height < 0 {
        return Err(Error::new(format!("{what} is {width}×{height}"), "a size cannot be negative"));
    }
    if width.max(height) > MAX_SIDE.into() {
        let cause =
            format!("{what} is {width}×{height}, over the limit of {MAX_SIDE} pixels a side");
        return Err(Error::limit(cause, "scale it down or split it"));
    }
    Ok([width as u16, height as u16])
}

/// Padding, or a few long and thin frames, can make pages that are vast and nearly empty.
pub(crate) fn check_page_area(
    pages: &[[u32; 2]],
    frames: impl Iterator<Item = [u16; 2]>,
) -> Result<()> {
    let bytes = |[width, height]: [u32; 2]| 4 * u64::from(width) * u64::from(height);
    let allowed = FREE_BYTES + 4 * frames.map(|size| bytes(size.map(u32::from))).sum::<u64>();
    let needed = pages.iter().copied().map(bytes).sum::<u64>();
    if needed <= allowed {
        return Ok(());
    }
    let [needed, allowed] = [needed, allowed].map(|bytes| bytes / MEGABYTE);
    let cause = format!(
        "the pages would take {needed} MB, over the limit of {allowed} MB for this much art"
    );
    Err(Error::limit(cause, "use less padding and extrusion, or pack long, thin frames apart"))
}

pub(crate) fn too_large(what: &str, limit: u64) -> Error {
    Error::limit(format!("{what} is over the limit of {} MB", limit / MEGABYTE), "split it up")
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        let start = String::from_iter(name.chars().take(40));
        let cause =
            format!("the name {start:?} is empty or over the limit of {MAX_NAME_BYTES} bytes");
        return Err(Error::limit(cause, "rename it"));
    }
    Ok(())
}

pub(crate) fn check_frames(count: usize) -> Result<()> {
    let cause = || format!("over the limit of {MAX_FRAMES} frames");
    if count > MAX_FRAMES { Err(Error::limit(cause(), "split it up")) } else { Ok(()) }
}

pub(crate) fn check_pages(count: usize, limit: usize) -> Result<()> {
    let cause = || format!("over the limit of {limit} pages");
    if count > limit { Err(Error::limit(cause(), "split it up")) } else { Ok(()) }
}

pub(crate) fn check_marks(count: usize) -> Result<()> {
    let cause = || format!("over the limit of {MAX_MARKS} slices and events over all frames");
    if count > MAX_MARKS { Err(Error::limit(cause(), "split it up")) } else { Ok(()) }
}

pub(crate) fn check_colors(count: usize) -> Result<()> {
    let cause = || format!("the palette is over the limit of {MAX_COLORS} colours");
    if count > MAX_COLORS { Err(Error::limit(cause(), "remove some")) } else { Ok(()) }
}

pub(crate) fn check_fps(fps: f32) -> Result<()> {
    if FPS_RANGE.contains(&fps) {
        return Ok(());
    }
    let help = format!("use a rate from {} to {}", FPS_RANGE.start(), FPS_RANGE.end());
    Err(Error::new(format!("an animation cannot play at {fps} frames a second"), help)
        .of_option("fps"))
}
