//! The share of the hardware that the backend may use.

use core::ops::Range;

/// The objects, tiles, palettes and matrices that [`Objects`](crate::Objects) may use. It touches no others.
///
/// Each method panics on a range that the hardware lacks, which in a constant is a compile error.
///
/// ```
/// use tiny_atlas_gba::{Objects, Ranges};
///
/// const BITMAP_MODE: Ranges = Ranges::ALL.tiles(512..1024);
/// let objects = Objects::new(BITMAP_MODE);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Ranges {
    pub(crate) objects: Range<u16>,
    pub(crate) tiles: Range<u16>,
    pub(crate) palettes: Range<u16>,
    pub(crate) matrices: Range<u16>,
    pub(crate) line_pixels: u16,
}

impl Ranges {
    /// All the hardware.
    pub const ALL: Self = Self {
        objects: 0..128,
        tiles: 0..1024,
        palettes: 0..16,
        matrices: 0..32,
        line_pixels: 1210,
    };

    /// Sets the entries of OAM, within `0..128`. Lower ones show in front of higher ones.
    pub const fn objects(self, objects: Range<u16>) -> Self {
        assert!(objects.start <= objects.end && objects.end <= 128, "there are 128 objects");
        Self { objects, ..self }
    }

    /// Sets the 4-bit object tiles, within `0..1024`. The bitmap modes leave only `512..1024`.
    pub const fn tiles(self, tiles: Range<u16>) -> Self {
        assert!(tiles.start <= tiles.end && tiles.end <= 1024, "there are 1024 tiles");
        Self { tiles, ..self }
    }

    /// Sets the object palettes, within `0..16`.
    pub const fn palettes(self, palettes: Range<u16>) -> Self {
        assert!(palettes.start <= palettes.end && palettes.end <= 16, "there are 16 palettes");
        Self { palettes, ..self }
    }

    /// Sets the matrices of turned and scaled objects, within `0..32`. Only those in use are written.
    pub const fn matrices(self, matrices: Range<u16>) -> Self {
        assert!(matrices.start <= matrices.end && matrices.end <= 32, "there are 32 matrices");
        Self { matrices, ..self }
    }

    /// Sets how wide one line's objects may be together: at most 1,210 pixels, or 954 where
    /// `DISPCNT` frees the horizontal blank.
    pub const fn line_pixels(self, line_pixels: u16) -> Self {
        assert!(line_pixels <= 1210, "a line has time for 1210 pixels");
        Self { line_pixels, ..self }
    }
}
