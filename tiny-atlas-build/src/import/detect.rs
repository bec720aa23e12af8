//! Tells a file's format from its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::image::png::{SIGNATURE, other_image_format};
use crate::support::error::{Error, Result};

/// Enough to recognise any descriptor, without reading the whole of a video left in the folder.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Png,
    Aseprite,
    Json,
    Starling,
    Cocos,
    Libgdx,
    OtherImage(&'static str),
    Unknown,
}

impl Kind {
    pub(super) fn of_file(path: &Path) -> Result<Self> {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|mut file| {
            (&mut file).take(SIGNATURE.len() as u64).read_to_end(&mut head)?;
            if head == SIGNATURE { Ok(0) } else { file.take(HEAD_BYTES).read_to_end(&mut head) }
        });
        read.map_err(|error| Error::io("read", path, error))?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        // A file that claims to be art and is not has to be reported, by that format's reader.
        Ok(match (Self::of_content(&head), extension.to_str()) {
            (Self::Unknown | Self::OtherImage(_), Some("png")) => Self::Png,
            (Self::Unknown, Some("ase" | "aseprite")) => Self::Aseprite,
            (Self::Unknown, Some("atlas")) => Self::Libgdx,
            (kind, _) => kind,
        })
    }

    fn of_content(head: &[u8]) -> Self {
        if head.starts_with(SIGNATURE) {
            return Self::Png;
        }
        if head.get(4..6) == Some(&[0xe0, 0xa5]) {
            return Self::Aseprite;
        }
        if let Some(format) = other_image_format(head) {
            return Self::OtherImage(format);
        }
        let text = crate::support::text::decode(head);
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
