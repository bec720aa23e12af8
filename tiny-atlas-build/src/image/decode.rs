//! Decodes an image file of any format that is read.

use std::path::Path;

#[cfg(feature = "images")]
use super::others;
use super::{Format, Image, Timed, png};
use crate::support::error::Result;
use crate::support::limits::Budget;

impl Format {
    /// Its picture, or the first of several, turned as the file says it is to be shown.
    pub(crate) fn decode(self, bytes: &[u8], budget: &mut Budget) -> Result<Image> {
        match self {
            Self::Png => png::decode(bytes, budget),
            #[cfg(feature = "images")]
            _ => others::decode(self, bytes, budget),
            #[cfg(not(feature = "images"))]
            _ => Err(self.unsupported()),
        }
    }

    /// Whether it may have more than one picture.
    pub(crate) fn is_animated(self, bytes: &[u8]) -> bool {
        match self {
            Self::Png => png::Outline::read(bytes).is_ok_and(|it| it.has(b"acTL")),
            Self::Gif => true,
            // The flags of the extended header.
            Self::WebP => {
                bytes.get(12..21).is_some_and(|it| it.starts_with(b"VP8X") && it[8] & 2 != 0)
            }
            _ => false,
        }
    }

    /// Gives `add` each picture, and returns how many times they play, or 0 for ever.
    pub(crate) fn decode_animation(
        self,
        bytes: &[u8],
        budget: &mut Budget,
        add: &mut dyn FnMut(Timed) -> Result<()>,
    ) -> Result<u32> {
        match self {
            Self::Png => png::decode_animation(bytes, budget, add),
            #[cfg(feature = "images")]
            _ => others::decode_animation(self, bytes, budget, add),
            #[cfg(not(feature = "images"))]
            _ => Err(self.unsupported()),
        }
    }

    /// The size that a file's header claims, if it has a readable one. `head` is its first bytes.
    #[cfg_attr(not(feature = "images"), allow(unused_variables))]
    pub(crate) fn claimed_size(self, path: &Path, head: &[u8]) -> Option<[u32; 2]> {
        match self {
            Self::Png => {
                let [b"IHDR", width, height] =
                    <&[[u8; 4]; 3]>::try_from(head.get(12..24)?.as_chunks().0).ok()?.each_ref()
                else {
                    return None;
                };
                Some([*width, *height].map(u32::from_be_bytes))
            }
            #[cfg(feature = "images")]
            _ => others::claimed_size(self, path),
            #[cfg(not(feature = "images"))]
            _ => None,
        }
    }
}
