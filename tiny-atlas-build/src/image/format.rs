//! Tells an image's format from its first bytes, or else from its file's extension.

use std::path::Path;

use crate::support::error::{Error, PACK_IT};

/// Where two files have one name, the earlier format here is the better copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Format {
    Png,
    Qoi,
    Tga,
    Bmp,
    WebP,
    Gif,
    Jpeg,
    /// Art in the format of this name, which is not read.
    Other(&'static str),
}

impl Format {
    pub(crate) fn of(head: &[u8], path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Self::of_content(head).or_else(|| Self::of_extension(extension.to_str()?))
    }

    pub(crate) fn of_content(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Self::Bmp,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'q', b'o', b'i', b'f', ..] => Self::Qoi,
            [b'8', b'B', b'P', b'S', ..] => Self::Other("Photoshop"),
            [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => Self::Other("TIFF"),
            [b'D', b'D', b'S', b' ', 124, ..] => Self::Other("DDS"),
            [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => Self::Other("AVIF"),
            _ => return None,
        })
    }

    /// TGA has no signature, and a file that claims a format has to be reported by that name.
    fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "png" => Self::Png,
            "jpg" | "jpeg" => Self::Jpeg,
            "gif" => Self::Gif,
            "bmp" => Self::Bmp,
            "webp" => Self::WebP,
            "qoi" => Self::Qoi,
            "tga" => Self::Tga,
            "psd" | "psb" => Self::Other("Photoshop"),
            "tif" | "tiff" => Self::Other("TIFF"),
            "svg" | "svgz" | "ai" | "eps" => Self::Other("vector"),
            "xcf" => Self::Other("GIMP"),
            "kra" | "ora" => Self::Other("Krita or OpenRaster"),
            "pxo" | "piskel" | "pyxel" | "pdn" | "clip" | "afphoto" | "afdesign" | "procreate" => {
                Self::Other("drawing program's")
            }
            "dds" | "ktx" | "ktx2" | "pvr" | "ccz" | "pkm" | "astc" | "basis" | "atf" => {
                Self::Other("GPU texture")
            }
            "avif" | "heic" | "heif" | "jxl" | "jp2" => Self::Other("AVIF, HEIF or newer JPEG"),
            "exr" | "hdr" => Self::Other("high dynamic range"),
            "ico" | "cur" | "icns" => Self::Other("icon"),
            "pcx" | "lbm" | "iff" | "pbm" | "pgm" | "ppm" | "pnm" | "xpm" | "xbm" => {
                Self::Other("legacy bitmap")
            }
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Qoi => "QOI",
            Self::Tga => "TGA",
            Self::Bmp => "BMP",
            Self::WebP => "WebP",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Other(name) => name,
        }
    }

    pub(crate) fn unsupported(self) -> Error {
        let help = match self {
            Self::Other(_) => "export it as PNG",
            _ => "enable the `images` feature of tiny-atlas-build",
        };
        Error::unsupported(format!("its format ({}) is not read", self.name()), help)
    }
}

/// Whether a file starts as Aseprite's own do.
pub(crate) fn is_aseprite(head: &[u8]) -> bool {
    head.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(crate) fn is_lfs_pointer(head: &[u8]) -> bool {
    head.starts_with(b"version https://git-lfs")
}

pub(super) fn not_a_png(bytes: &[u8]) -> Error {
    match Format::of_content(bytes) {
        Some(format) => {
            Error::unsupported(format!("it is a {} image, not a PNG", format.name()), PACK_IT)
        }
        None if is_aseprite(bytes) || matches!(bytes.first(), Some(b'{' | b'<')) => {
            Error::new("it is not a PNG, but art or a descriptor to make a sheet from", PACK_IT)
        }
        None if is_lfs_pointer(bytes) => {
            Error::new("it is a Git LFS pointer, not a PNG", "run `git lfs pull`")
        }
        None => {
            Error::new("it is not a PNG", "save it as one, or make a sheet with `tiny-atlas pack`")
        }
    }
}
