//! Small values that the text, the tables and the runtime all use.

/// A rectangle of whole pixels, from its top-left corner with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether it covers no pixel.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether it covers the pixel at `x`, `y`.
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// The pixels that both rectangles cover, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let right = self.right().min(other.right());
        let y = self.y.max(other.y);
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    /// Whether the rectangles share a pixel.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }
}

/// The order in which an animation shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// 0, 1, 2, 0, 1, 2, …
    #[default]
    Forward,
    /// 2, 1, 0, 2, 1, 0, …
    Reverse,
    /// 0, 1, 2, 1, 0, 1, …
    PingPong,
    /// 2, 1, 0, 1, 2, 1, …
    PingPongReverse,
}

impl Direction {
    /// Every direction, at the index that stands for it in the text.
    pub const ALL: &[Self] = &[Self::Forward, Self::Reverse, Self::PingPong, Self::PingPongReverse];

    /// Its name in settings and in JSON, which is also Aseprite's.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Reverse => "reverse",
            Self::PingPong => "pingpong",
            Self::PingPongReverse => "pingpong_reverse",
        }
    }

    /// Whether it starts on the last frame.
    pub const fn is_reversed(self) -> bool {
        matches!(self, Self::Reverse | Self::PingPongReverse)
    }

    /// Whether it turns round at each end.
    pub const fn is_ping_pong(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

/// One value of an extension, with names of type `N`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<N> {
    /// A whole number.
    Integer(i64),
    /// A finite number that may have a fraction.
    Decimal(f32),
    /// A string that is not empty.
    Name(N),
}
