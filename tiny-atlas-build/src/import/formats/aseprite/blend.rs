//! Aseprite's blend modes on straight alpha, with its rounding, so that every level matches.

use crate::image::Pixel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

type Channels = [i32; 4];

impl Mode {
    pub(super) fn from_number(number: u16) -> Option<Self> {
        use Mode::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition,
            Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied()
    }

    pub(super) fn needs_color(self) -> bool {
        matches!(self, Self::Hue | Self::Saturation | Self::Color | Self::Luminosity)
    }

    pub(super) fn blend(self, below: Pixel, above: Pixel, opacity: u8) -> Pixel {
        if above[3] == 0 {
            return below;
        }
        if self == Self::Normal && above[3] & opacity == 255 {
            return above;
        }
        let below = below.map(i32::from);
        let mut above = above.map(i32::from);
        above[3] = multiply(above[3], opacity.into());
        let mut result = over(below, above);
        if self != Self::Normal && below[3] != 0 {
            let [r, g, b] = self.color(below, above);
            let blended = over(below, [r, g, b, above[3]]);
            result = mix(mix(result, blended, below[3]), blended, multiply(below[3], above[3]));
        }
        result.map(|channel| channel as u8)
    }

    fn color(self, below: Channels, above: Channels) -> [i32; 3] {
        if !self.needs_color() {
            return [0, 1, 2].map(|at| self.channel(below[at], above[at]));
        }
        let [below, above] =
            [below, above].map(|[r, g, b, _]| [r, g, b].map(|it| f64::from(it) / 255.0));
        let color = match self {
            Self::Hue => {
                with_luminosity(with_saturation(above, saturation(below)), luminosity(below))
            }
            Self::Saturation => {
                with_luminosity(with_saturation(below, saturation(above)), luminosity(below))
            }
            Self::Color => with_luminosity(above, luminosity(below)),
            _ => with_luminosity(below, luminosity(above)),
        };
        color.map(|channel| (255.0 * channel) as i32)
    }

    fn channel(self, below: i32, above: i32) -> i32 {
        match self {
            Self::Multiply => multiply(below, above),
            Self::Screen => below + above - multiply(below, above),
            Self::Overlay => Self::HardLight.channel(above, below),
            Self::Darken => below.min(above),
            Self::Lighten => below.max(above),
            Self::ColorDodge => divide(below, 255 - above),
            Self::ColorBurn => 255 - divide(255 - below, above),
            Self::HardLight if above < 128 => multiply(below, above * 2),
            Self::HardLight => Self::Screen.channel(below, above * 2 - 255),
            Self::SoftLight => soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0),
            Self::Difference => (below - above).abs(),
            Self::Exclusion => below + above - 2 * multiply(below, above),
            Self::Addition => (below + above).min(255),
            Self::Subtract => (below - above).max(0),
            Self::Divide => divide(below, above),
            _ => above,
        }
    }
}

/// Unlike the runtime's, this takes negative differences too.
fn multiply(a: i32, b: i32) -> i32 {
    let biased = a * b + 128;
    (biased + (biased >> 8)) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn over(below: Channels, above: Channels) -> Channels {
    if below[3] == 0 {
        return above;
    }
    let alpha = above[3] + below[3] - multiply(below[3], above[3]);
    let channel = |at: usize| below[at] + (above[at] - below[at]) * above[3] / alpha;
    [channel(0), channel(1), channel(2), alpha]
}

fn mix(from: Channels, to: Channels, amount: i32) -> Channels {
    std::array::from_fn(|at| from[at] + multiply(to[at] - from[at], amount))
}

fn soft_light(below: f64, above: f64) -> i32 {
    let lifted =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let result = match above <= 0.5 {
        true => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        false => below + (2.0 * above - 1.0) * (lifted - below),
    };
    (result * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn with_saturation(color: [f64; 3], saturation: f64) -> [f64; 3] {
    let (least, most) = extremes(color);
    color.map(
        |channel| if most > least { (channel - least) * saturation / (most - least) } else { 0.0 },
    )
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let light = luminosity(color);
    let (least, most) = extremes(color);
    if least < 0.0 {
        color = color.map(|channel| light + (channel - light) * light / (light - least));
    }
    if most > 1.0 {
        color = color.map(|channel| light + (channel - light) * (1.0 - light) / (most - light));
    }
    color
}
