//! Turning, scaling and recolouring objects, without floating point.

use tiny_atlas::Color;

/// How the sprites of later draws are turned, scaled and coloured.
///
/// ```
/// use tiny_atlas::Color;
/// use tiny_atlas_gba::Effects;
///
/// const RED_TEAM: Effects = Effects::NONE.swap(&[(Color::hex(0x3b5dc9), Color::hex(0xb13e53))]);
/// let tumbling = RED_TEAM.rotate(Effects::QUARTER_TURN / 3).scale(384).fade(Color::BLACK, 100);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Effects {
    angle: u16,
    scale: [u16; 2],
    pub(crate) recolor: Recolor,
}

impl Effects {
    /// The art as it is.
    pub const NONE: Self =
        Self { angle: 0, scale: [256; 2], recolor: Recolor { swaps: &[], fade: Color::CLEAR } };
    /// A right angle, for [`rotate`](Self::rotate).
    pub const QUARTER_TURN: u16 = 1 << 14;

    /// Turns each sprite clockwise about the pixel corner nearest its anchor, in 65,536ths of a turn.
    pub const fn rotate(self, angle: u16) -> Self {
        Self { angle, ..self }
    }

    /// Scales each sprite about that corner, in 256ths.
    pub const fn scale(self, factor: u16) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Sets separate x and y scales, which apply before it turns.
    pub const fn scale_xy(self, x: u16, y: u16) -> Self {
        Self { scale: [x, y], ..self }
    }

    /// Shows the first colour of each pair as the second. Give them as the art has them.
    ///
    /// The pairs are kept by reference until the commit, so choose among constants at run time.
    pub const fn swap(mut self, pairs: &'static [(Color, Color)]) -> Self {
        self.recolor.swaps = pairs;
        self
    }

    /// Fades every colour toward `color`, by an amount out of 255.
    pub const fn fade(mut self, color: Color, amount: u8) -> Self {
        self.recolor.fade = if amount == 0 { Color::CLEAR } else { Color { a: amount, ..color } };
        self
    }

    /// What they do to a palette.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn recolor(&self) -> &Recolor {
        &self.recolor
    }

    #[inline(always)]
    pub(crate) const fn is_upright(&self) -> bool {
        self.angle == 0 && self.scale[0] == 256 && self.scale[1] == 256
    }

    /// None if it leaves nothing to see.
    pub(crate) fn matrix(&self) -> Option<Matrix> {
        let cosine = sine(self.angle.wrapping_add(Self::QUARTER_TURN));
        let sine = sine(self.angle);
        let [x, y] = self.scale.map(i32::from);
        let times = |turn: i32, scale: i32| (turn * scale + (1 << 9)) >> 10;
        let over = |turn: i32, scale: i32| {
            i16::try_from(((turn * 8).checked_div(scale)? + turn.signum()) / 2).ok()
        };
        Some(Matrix {
            axes: [[times(cosine, x), times(sine, x)], [times(-sine, y), times(cosine, y)]],
            inverse: [over(cosine, x)?, over(sine, x)?, over(-sine, y)?, over(cosine, y)?],
        })
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self::NONE
    }
}

/// In 16,384ths, to within 8 of those, and exact at quarter turns.
fn sine(angle: u16) -> i32 {
    let within_half = i32::from(angle & 0x7fff);
    let x = within_half.min(0x8000 - within_half);
    let squared = (x * x) >> 14;
    let size = (x * (25_736 - ((squared * (10_512 - ((squared * 1_160) >> 14))) >> 14))) >> 14;
    if angle < 0x8000 { size } else { -size }
}

/// A turn and a scale, both ways.
#[derive(Clone, Copy)]
pub(crate) struct Matrix {
    /// Where a texel to the right leads on the screen, and one down, in units of [`ONE`].
    pub(crate) axes: [[i32; 2]; 2],
    /// The hardware's `pa` to `pd`, in 256ths.
    pub(crate) inverse: [i16; 4],
}

/// A pixel, in the fixed point of a [`Matrix`]'s axes.
pub(crate) const ONE: i32 = 1 << 12;

impl Matrix {
    /// The same, for art that is mirrored first.
    pub(crate) fn flipped(mut self, flips: [bool; 2]) -> Self {
        for axis in (0..2).filter(|&axis| flips[axis]) {
            self.axes[axis] = self.axes[axis].map(i32::wrapping_neg);
            self.inverse[axis * 2..][..2].iter_mut().for_each(|it| *it = it.saturating_neg());
        }
        self
    }

    pub(crate) fn apply(&self, [x, y]: [i32; 2]) -> [i64; 2] {
        [0, 1].map(|at| {
            i64::from(self.axes[0][at]) * i64::from(x) + i64::from(self.axes[1][at]) * i64::from(y)
        })
    }
}

/// What is done to a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recolor {
    swaps: &'static [(Color, Color)],
    /// The colour to fade toward, by its alpha.
    fade: Color,
}

impl Recolor {
    /// Quicker than `==`, and false for equal swaps at two addresses.
    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        self.fade == other.fade
            && self.swaps.len() == other.swaps.len()
            && (self.swaps.is_empty() || self.swaps.as_ptr() == other.swaps.as_ptr())
    }

    /// A sprite's flash takes the place of the fade.
    pub(crate) fn flashed(self, flash: Color) -> Self {
        if flash.a == 0 { self } else { Self { fade: flash, ..self } }
    }

    /// The palette as it should show.
    pub fn apply(&self, source: &[u16; 16]) -> [u16; 16] {
        let mut colors = *source;
        for (from, to) in self.swaps.iter().map(|(from, to)| (from.to_rgb555(), to.to_rgb555())) {
            colors
                .iter_mut()
                .zip(source)
                .skip(1)
                .filter(|(_, it)| **it == from)
                .for_each(|(it, _)| *it = to);
        }
        if self.fade.a != 0 {
            let toward = self.fade.to_rgb555();
            let weight = u16::from(self.fade.a) + u16::from(self.fade.a >> 7);
            for color in &mut colors[1..] {
                let level = |shift: u16| {
                    (((*color >> shift & 31) * (256 - weight)
                        + (toward >> shift & 31) * weight
                        + 128)
                        >> 8)
                        << shift
                };
                *color = level(0) | level(5) | level(10);
            }
        }
        colors
    }
}
