//! Tells a file's format from its content.

use std::path::Path;

use crate::image::Format;
use crate::image::format::{is_aseprite, is_lfs_pointer};
use crate::support::error::Result;
use crate::support::limits::{MAX_SIDE, MAX_TEXT_BYTES};
use crate::support::{files, text};

/// Enough to recognise an image.
const SIGNATURE_BYTES: u64 = 32;
/// Enough to recognise text, without reading the whole of a video left in the folder.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Image(Format),
    Aseprite,
    Json,
    Starling,
    Cocos,
    Libgdx,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Detected {
    pub(super) kind: Kind,
    /// What an image's header says that it decodes to.
    pub(super) claimed_bytes: u64,
}

pub(super) fn detect(path: &Path) -> Result<Detected> {
    let mut head = files::read_head(path, SIGNATURE_BYTES)?;
    if Format::of_content(&head).is_none() {
        head = files::read_head(path, HEAD_BYTES)?;
    }
    let mut kind = Kind::of_content(&head);
    // Only the rest of a long text may show what it is.
    if kind == Kind::Unknown
        && head.len() as u64 == HEAD_BYTES
        && text::decode(&head).is_ok_and(|it| it.trim_start().starts_with(['{', '<']))
    {
        kind = Kind::of_content(&files::read_head(path, MAX_TEXT_BYTES)?);
    }
    // A file that claims to be art and is not has to be reported, by that format's reader.
    if kind == Kind::Unknown {
        let has_extension =
            |it: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it));
        kind = match Kind::of_extension(path) {
            // Adobe's swatches and some 3D scenes are `.ase` too.
            Kind::Aseprite if has_extension("ase") && head.len() >= 6 && !is_lfs_pointer(&head) => {
                Kind::Unknown
            }
            named if named.is_descriptor() && !has_extension("atlas") => Kind::Unknown,
            named => named,
        };
    }
    let size = if let Kind::Image(format) = kind { format.claimed_size(path, &head) } else { None };
    // A side that is too long gets an error of its own.
    let size = size.filter(|size| size.iter().all(|&side| side <= MAX_SIDE.into()));
    Ok(Detected {
        kind,
        claimed_bytes: size.map_or(0, |[width, height]| 4 * u64::from(width * height)),
    })
}

impl Kind {
    /// What a file's extension says that it is.
    pub(super) fn of_extension(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("aseprite" | "ase") => Self::Aseprite,
            Some("json") => Self::Json,
            Some("xml") => Self::Starling,
            Some("plist") => Self::Cocos,
            Some("atlas" | "pack") => Self::Libgdx,
            _ => Format::of(&[], path).map_or(Self::Unknown, Self::Image),
        }
    }

    pub(super) fn is_descriptor(self) -> bool {
        matches!(self, Self::Json | Self::Starling | Self::Cocos | Self::Libgdx)
    }

    fn of_content(head: &[u8]) -> Self {
        if let Some(format) = Format::of_content(head) {
            return Self::Image(format);
        }
        if is_aseprite(head) {
            return Self::Aseprite;
        }
        let text = text::decode(head).unwrap_or_default();
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let has_field = |key: &str| {
            let mut values = text.lines().filter_map(|line| line.trim_start().strip_prefix(key));
            values.any(|rest| {
                rest.trim_start()
                    .strip_prefix(':')
                    .is_some_and(|it| it.trim_start().starts_with(|c: char| c.is_ascii_digit()))
            })
        };
        match text.trim_start().chars().next() {
            _ if head.starts_with(b"bplist") => Self::Cocos,
            Some('{') if has(&["\"frames\""]) && has(&["\"frame\"", "\"meta\""]) => Self::Json,
            Some('<') if has(&["<TextureAtlas"]) => Self::Starling,
            Some('<') if has(&["<plist"]) && has(&[">frames<"]) => Self::Cocos,
            _ if has_field("xy") || has_field("bounds") => Self::Libgdx,
            _ => Self::Unknown,
        }
    }
}
