//! A rate of playback in fixed point.

/// How fast a [`Player`](crate::Player) runs, in steps of 1/65,536. An `f32` converts into it.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// use tiny_atlas::{Player, Speed};
///
/// let mut player = Player::new(hero::Anim::Run); // 80 ms a frame
/// player.set_speed(Speed::ratio(3, 2)); // or 1.5
/// player.advance(core::time::Duration::from_millis(160));
/// assert_eq!(player.frame_index(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(pub(super) u32);

impl Speed {
    /// As the art says.
    pub const NORMAL: Self = Self(1 << 16);

    /// `numerator / denominator` of normal, without floating point. A denominator of 0 counts as 1.
    pub const fn ratio(numerator: u16, denominator: u16) -> Self {
        let denominator = if denominator == 0 { 1 } else { denominator as u32 };
        Self(((numerator as u32) << 16).div_ceil(denominator))
    }

    /// `factor` times normal. Negative and NaN stand still: to play backward, [reverse](crate::Player::reverse).
    pub const fn new(factor: f32) -> Self {
        // Rounded up, like a ratio, so that a frame due at an exact moment is not late.
        let scaled = factor * 65_536.0;
        let whole = scaled as u32;
        Self(whole.saturating_add(((whole as f32) < scaled) as u32))
    }

    /// As a factor of normal.
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / 65_536.0
    }

    /// Scales nanoseconds, and adds a fraction of one in 16 bits. Returns both parts again.
    pub(super) fn scale(self, nanos: u64, fraction: u16) -> (u64, u16) {
        let low = (nanos & 0xffff) * u64::from(self.0) + u64::from(fraction);
        ((nanos >> 16).saturating_mul(self.0.into()).saturating_add(low >> 16), low as u16)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl From<f32> for Speed {
    fn from(factor: f32) -> Self {
        Self::new(factor)
    }
}
