//! What can be wrong with a text, in words that need no allocator.

use core::fmt::{self, Write};

/// Why a text is not a valid atlas. `Display` gives the place and the cause, [`help`] the cure.
///
/// [`help`]: Error::help
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    position: Option<(u32, u32)>,
    problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Problem {
    Expected { what: &'static str, found: Excerpt },
    OutOfRange { what: &'static str, found: Excerpt, min: i32, max: i32 },
    BadName { why: &'static str },
    MixedNames,
    Duplicate { what: &'static str, name: Excerpt },
    Version { found: Excerpt },
    FrameRange { name: Excerpt, start: u16, end: u16, frames: usize },
    Outside { frame: usize, name: Excerpt, corner: [u32; 2], image: [u16; 2] },
    Stale { written: [u16; 2], image: [u16; 2] },
    Limit { what: &'static str, limit: usize },
    Pages { why: &'static str },
    Group { what: &'static str, name: Excerpt, why: &'static str },
    Role { animation: Excerpt },
    Unwritable { what: &'static str, index: usize, why: &'static str },
}

impl Error {
    pub(crate) fn at(text: &str, offset: usize, problem: Problem) -> Self {
        let before = text[..offset].trim_start_matches('\u{feff}');
        let line = before.split('\n').count() as u32;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
        Self { position: Some((line, column)), problem }
    }

    /// The same fault, for a text that the user has never seen.
    #[cfg(feature = "alloc")]
    pub(crate) fn without_position(self) -> Self {
        Self { position: None, ..self }
    }

    /// The line and column of the fault, each counted from 1, where it has one place.
    pub fn position(&self) -> Option<(u32, u32)> {
        self.position
    }

    /// Whether the text is over one of the format's limits, rather than malformed.
    #[doc(hidden)]
    pub fn is_over_limit(&self) -> bool {
        matches!(self.problem, Problem::Limit { .. })
    }

    /// What to do about it.
    pub fn help(&self) -> &'static str {
        match self.problem {
            Problem::Expected { .. } => {
                "the text reads `f [name? x y width height localX localY rotated]... \
                 [a [name width height start end]...] v 1 [key count values...]...`"
            }
            Problem::OutOfRange { .. } => "correct the number, or look for a missing one before it",
            Problem::BadName { .. } => "write names as JSON strings, such as \"run-left\"",
            Problem::MixedNames => "name every frame or none, and give each seven numbers",
            Problem::Duplicate { .. } => "rename one of them",
            Problem::Version { .. } => "update tiny-atlas, or end the text with `v 1`",
            Problem::FrameRange { .. } => "frames count from 0, and `end` is the last one shown",
            Problem::Outside { .. } => {
                "use the image that this text was written for, or pack again"
            }
            Problem::Stale { .. } => "resize the art instead of the sheet, then pack it again",
            Problem::Limit { .. } => "stay within the limit, with several sheets if need be",
            Problem::Unwritable { .. } => "correct that field of the document",
            Problem::Group { .. } | Problem::Role { .. } => "correct it, or pack the sheet again",
            Problem::Pages { .. } => "pack the sheet again, and keep all its pages together",
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { position: None, problem }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        match self.problem {
            Problem::Expected { what, found } if found.len == 0 => {
                write!(f, "expected {what}, but there is nothing more")
            }
            Problem::Expected { what, found } => write!(f, "expected {what}, found `{found}`"),
            Problem::OutOfRange { what, found, min, max } => {
                write!(f, "{what} is {found}, but must be a whole number from {min} to {max}")
            }
            Problem::BadName { why } => write!(f, "this name {why}"),
            Problem::MixedNames => f.write_str("some frames have a name and some have none"),
            Problem::Duplicate { what, name } => write!(f, "two {what} are named \"{name}\""),
            Problem::Version { found } => write!(f, "version {found} is not one that this reads"),
            Problem::FrameRange { name, start, end, frames } => {
                write!(f, "\"{name}\" runs from frame {start} to {end}, but ")?;
                match start > end {
                    true => f.write_str("cannot end before it starts"),
                    false => write!(f, "the frame count is {frames}"),
                }
            }
            Problem::Outside { frame, name, corner: [x, y], image: [width, height] } => {
                write!(f, "frame {frame}")?;
                if name.len > 0 {
                    write!(f, " (\"{name}\")")?;
                }
                write!(f, " reaches to {x},{y}, outside the {width}×{height} image")
            }
            Problem::Stale { written: [old_width, old_height], image: [width, height] } => write!(
                f,
                "the atlas was written for a {old_width}×{old_height} image, \
                 but this one is {width}×{height}: it has been resized or cropped"
            ),
            Problem::Limit { what, limit } => write!(f, "over the limit of {limit} {what}"),
            Problem::Unwritable { what, index, why } => write!(f, "{what} {index} {why}"),
            Problem::Pages { why } => f.write_str(why),
            Problem::Group { what, name, why } => write!(f, "the {what} \"{name}\" {why}"),
            Problem::Role { animation } => {
                write!(f, "a cast needs the animation \"{animation}\", which is not there")
            }
        }
    }
}

impl core::error::Error for Error {}

/// The start of a piece of the text, copied so that an error borrows nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Excerpt {
    bytes: [u8; 62],
    len: u8,
    is_cut: bool,
}

impl Excerpt {
    pub(crate) fn of(text: impl fmt::Display) -> Self {
        let mut excerpt = Self { bytes: [0; 62], len: 0, is_cut: false };
        excerpt.is_cut = write!(excerpt, "{text}").is_err();
        excerpt
    }
}

impl Write for Excerpt {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }) {
            let room = self.bytes[self.len.into()..].get_mut(..c.len_utf8()).ok_or(fmt::Error)?;
            self.len += c.encode_utf8(room).len() as u8;
        }
        Ok(())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default())?;
        f.write_str(if self.is_cut { "…" } else { "" })
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
