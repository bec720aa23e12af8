//! The rows of a sheet's tables, as a running game holds them: small, and free of floats.
//!
//! Generated code carries each table as one byte string, which compiles several times faster
//! than a literal for each row. `Row::encode` writes those bytes and `decode` views them.

use core::mem::ManuallyDrop;

use crate::{Direction, Rect};

/// Where a frame's pixels are, and where they belong. 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
#[non_exhaustive]
pub struct FrameRow {
    /// The left edge of its pixels on the page.
    pub x: u16,
    /// The top edge of its pixels on the page.
    pub y: u16,
    /// The width of its pixels when upright.
    pub width: u16,
    /// The height of its pixels when upright.
    pub height: u16,
    /// The left edge of its pixels on the untrimmed canvas.
    pub local_x: u16,
    /// The top edge of its pixels on the untrimmed canvas.
    pub local_y: u16,
    /// The width before trimming.
    pub canvas_width: u16,
    /// The height before trimming.
    pub canvas_height: u16,
    /// How far the pivot lies right of the canvas's centre, in eighths of a pixel.
    pub pivot_x: i16,
    /// How far the pivot lies below the canvas's centre, in eighths of a pixel.
    pub pivot_y: i16,
    /// How long it shows, unless its animation has a rate of its own.
    pub duration_ms: u16,
    /// The index of its page.
    pub page: u8,
    /// Whether the page holds it turned 90° counter-clockwise, `height` wide and `width` high.
    pub rotated: bool,
}

impl FrameRow {
    /// A frame without pixels or size.
    pub const EMPTY: Self = decode::<Self, 1, 24>(&[0; 24])[0];

    /// The part of the untrimmed canvas that has pixels.
    #[inline]
    pub const fn trimmed(&self) -> Rect {
        Rect::new(self.local_x as i32, self.local_y as i32, self.width as u32, self.height as u32)
    }

    /// The part of the page that holds the pixels.
    #[inline]
    pub const fn stored(&self) -> Rect {
        let (width, height) = match self.rotated {
            true => (self.height, self.width),
            false => (self.width, self.height),
        };
        Rect::new(self.x as i32, self.y as i32, width as u32, height as u32)
    }
}

/// A run of frames, and how it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
#[non_exhaustive]
pub struct AnimRow {
    /// The index of its first frame.
    pub start: u16,
    /// The index of its last frame.
    pub end: u16,
    /// The width of its canvas.
    pub width: u16,
    /// The height of its canvas.
    pub height: u16,
    /// How many passes it makes, or 0 to loop.
    pub repeat: u16,
    pub(crate) flags: u16,
    /// One frame's length if they are all alike, else their sum; lowest word first.
    pub(crate) nanos: [u16; 4],
}

impl AnimRow {
    pub(crate) const IS_EVEN: u16 = 4;

    /// What plays in place of an animation that a sheet lacks: frame 0, a tenth of a second at a time.
    #[doc(hidden)]
    pub const FIRST_FRAME: Self = {
        let flags = Self::IS_EVEN;
        let nanos = Self::words(100_000_000);
        Self { start: 0, end: 0, width: 0, height: 0, repeat: 0, flags, nanos }
    };

    pub(crate) const fn words(nanos: u64) -> [u16; 4] {
        [nanos as u16, (nanos >> 16) as u16, (nanos >> 32) as u16, (nanos >> 48) as u16]
    }

    /// The number of frames, which is at least 1.
    #[inline]
    pub const fn frame_count(&self) -> u32 {
        self.end.saturating_sub(self.start) as u32 + 1
    }

    /// The order in which it shows them.
    #[inline]
    pub const fn direction(&self) -> Direction {
        // A match compiles to nothing, where a table would be a slow read from a cartridge.
        match self.flags & 3 {
            0 => Direction::Forward,
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            _ => Direction::PingPongReverse,
        }
    }

    /// Each frame's length in nanoseconds, where all have the same. It overrides their own.
    #[inline]
    pub const fn frame_nanos(&self) -> Option<u64> {
        if self.flags & Self::IS_EVEN != 0 { Some(self.nanos()) } else { None }
    }

    /// The sum of its frames' lengths in nanoseconds.
    pub const fn total_nanos(&self) -> u64 {
        match self.frame_nanos() {
            Some(nanos) => nanos * self.frame_count() as u64,
            None => self.nanos(),
        }
    }

    #[inline]
    const fn nanos(&self) -> u64 {
        let [a, b, c, d] = self.nanos;
        a as u64 | (b as u64) << 16 | (c as u64) << 32 | (d as u64) << 48
    }
}

/// Where a slice is on a run of frames. A table of them ascends by slice, then by frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct SliceRow {
    /// The slice's index among the sheet's, which are in order of name.
    pub slice: u16,
    /// The index of the first frame.
    pub start: u16,
    /// The index of the last frame.
    pub end: u16,
    pub(crate) flags: u16,
    pub(crate) bounds: [u16; 4],
    pub(crate) center: [u16; 4],
    pub(crate) pivot: [u16; 2],
}

impl SliceRow {
    /// Its place on the frame's untrimmed canvas.
    pub const fn bounds(&self) -> Rect {
        Self::rect(self.bounds)
    }

    /// The middle of its nine parts, from the corner of the bounds.
    pub const fn center(&self) -> Option<Rect> {
        let has_center = self.flags as i32 & crate::extension::HAS_CENTER != 0;
        if has_center { Some(Self::rect(self.center)) } else { None }
    }

    /// Its pivot, from the corner of the bounds.
    pub const fn pivot(&self) -> Option<[i32; 2]> {
        let has_pivot = self.flags as i32 & crate::extension::HAS_PIVOT != 0;
        let [x, y] = self.pivot;
        if has_pivot { Some([x as i16 as i32, y as i16 as i32]) } else { None }
    }

    const fn rect([x, y, width, height]: [u16; 4]) -> Rect {
        Rect::new(x as i16 as i32, y as i16 as i32, width as u32, height as u32)
    }
}

/// An event that fires when a frame is reached. A table of them ascends by frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct EventRow {
    /// The frame's index.
    pub frame: u16,
    /// The event's index among the sheet's, which are in order of name.
    pub event: u16,
}

/// The nine-slice borders of a whole frame. A table of them ascends by frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct BorderRow {
    /// The frame's index.
    pub frame: u16,
    /// The left, top, right and bottom borders, in from the edges of the untrimmed canvas.
    pub insets: [u16; 4],
}

mod sealed {
    /// Only for `repr(C)` structs without padding that hold 16-bit integers, and after them
    /// nothing or a `u8` and a `bool`. `decode` is sound because of this.
    pub trait Words: Copy {
        const ENDS_IN_BYTE_AND_BOOL: bool = false;
        fn words(&self) -> impl IntoIterator<Item = u16>;
    }
}

/// A row of any table.
#[doc(hidden)]
pub trait Row: sealed::Words {
    /// Its bytes as [`decode`] takes them, which are the same on every machine.
    fn encode(&self, out: &mut impl for<'a> Extend<&'a u8>) {
        // One call for the row, since each is slow in a macro.
        let mut bytes = [0; size_of::<SliceRow>()];
        let mut len = 0;
        for word in self.words() {
            (bytes[len], bytes[len + 1], len) = (word as u8, (word >> 8) as u8, len + 2);
        }
        out.extend(&bytes[..len]);
    }
}

impl<T: sealed::Words> Row for T {}

impl sealed::Words for FrameRow {
    const ENDS_IN_BYTE_AND_BOOL: bool = true;

    fn words(&self) -> impl IntoIterator<Item = u16> {
        let Self { x, y, width, height, local_x, local_y, canvas_width, canvas_height, .. } = *self;
        let pivot_x = self.pivot_x as u16;
        let pivot_y = self.pivot_y as u16;
        let last = u16::from_le_bytes([self.page, self.rotated as u8]);
        let place = [x, y, width, height, local_x, local_y, canvas_width, canvas_height];
        place.into_iter().chain([pivot_x, pivot_y, self.duration_ms, last])
    }
}

impl sealed::Words for AnimRow {
    fn words(&self) -> impl IntoIterator<Item = u16> {
        let head = [self.start, self.end, self.width, self.height, self.repeat, self.flags];
        head.into_iter().chain(self.nanos)
    }
}

impl sealed::Words for SliceRow {
    fn words(&self) -> impl IntoIterator<Item = u16> {
        let head = [self.slice, self.start, self.end, self.flags];
        head.into_iter().chain(self.bounds).chain(self.center).chain(self.pivot)
    }
}

impl sealed::Words for EventRow {
    fn words(&self) -> impl IntoIterator<Item = u16> {
        [self.frame, self.event]
    }
}

impl sealed::Words for BorderRow {
    fn words(&self) -> impl IntoIterator<Item = u16> {
        [self.frame].into_iter().chain(self.insets)
    }
}

/// The `N` rows that [`Row::encode`] wrote as `bytes`.
///
/// # Panics
/// If they are not that, which in a constant is a compile error.
#[allow(unsafe_code)]
#[doc(hidden)]
pub const fn decode<T: Row, const N: usize, const BYTES: usize>(bytes: &[u8; BYTES]) -> [T; N] {
    #[repr(C)]
    union View<T, const N: usize, const BYTES: usize> {
        bytes: [u8; BYTES],
        rows: ManuallyDrop<[T; N]>,
    }

    let size = size_of::<T>();
    assert!(BYTES == N * size, "the table's length does not match its rows");
    let mut at = size - 1;
    while T::ENDS_IN_BYTE_AND_BOOL && at < BYTES {
        assert!(bytes[at] < 2, "a row's `rotated` is neither 0 nor 1");
        at += size;
    }
    let bytes = if cfg!(target_endian = "big") { swap_words::<T, BYTES>(*bytes) } else { *bytes };
    // SAFETY: the sizes are equal, a `Row` is plain integers without padding, and its one `bool`
    // has been checked. Decoding field by field is safe, but the compiler's interpreter takes
    // far longer over it than the rest of a large sheet's build.
    ManuallyDrop::into_inner(unsafe { View { bytes }.rows })
}

const fn swap_words<T: Row, const BYTES: usize>(mut bytes: [u8; BYTES]) -> [u8; BYTES] {
    let mut at = 0;
    while at < BYTES {
        if !(T::ENDS_IN_BYTE_AND_BOOL && (at + 2) % size_of::<T>() == 0) {
            bytes.swap(at, at + 1);
        }
        at += 2;
    }
    bytes
}
