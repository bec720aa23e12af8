//! Settings for one animation or one frame.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiny_atlas_format::Direction;

use super::tables::{Merge, take_later};
use super::values::{Bounds, NamedDirection, SliceKeys};

/// How an animation plays. It overrides what the art says.
///
/// ```
/// use tiny_atlas_build::{AnimationSettings, Builder};
///
/// let attack = AnimationSettings::new().fps(12.0).repeat(1).event("swing", [2]);
/// let builder = Builder::new("art").input("art").animation("knight/attack", attack);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct AnimationSettings {
    pub(crate) frames: Option<Vec<String>>,
    pub(crate) fps: Option<f32>,
    pub(crate) durations: Option<Vec<u16>>,
    pub(crate) direction: Option<NamedDirection>,
    pub(crate) repeat: Option<u16>,
    #[serde(rename = "loop")]
    pub(crate) loops: Option<bool>,
    pub(crate) pivot: Option<[f32; 2]>,
    #[serde(alias = "pivot-pixels")]
    pub(crate) pivot_pixels: Option<[f32; 2]>,
    pub(crate) events: BTreeMap<String, Vec<u16>>,
    pub(crate) slices: BTreeMap<String, SliceKeys>,
}

impl AnimationSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the animation of these frames, in this order. They may repeat.
    #[must_use]
    pub fn frames(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.frames = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// Sets its rate in frames a second.
    #[must_use]
    pub fn fps(self, fps: f32) -> Self {
        Self { fps: Some(fps), ..self }
    }

    /// Sets how long each of its frames shows, in milliseconds.
    #[must_use]
    pub fn durations(self, ms: impl IntoIterator<Item = u16>) -> Self {
        Self { durations: Some(ms.into_iter().collect()), ..self }
    }

    /// Sets the order in which it plays.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(NamedDirection(direction)), ..self }
    }

    /// Stops it after `passes`, or loops it for 0. Each way of a ping-pong is a pass.
    #[must_use]
    pub fn repeat(self, passes: u16) -> Self {
        Self { repeat: Some(passes), ..self }
    }

    /// Sets its frames' pivot, in fractions of their canvas: 0.5, 1.0 is the middle of the bottom.
    #[must_use]
    pub fn pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Some([x, y]), ..self }
    }

    /// Sets its frames' pivot, in pixels from their canvas's top left.
    #[must_use]
    pub fn pivot_pixels(self, x: f32, y: f32) -> Self {
        Self { pivot_pixels: Some([x, y]), ..self }
    }

    /// Fires the event `name` on these of its frames, counting from 0.
    #[must_use]
    pub fn event(mut self, name: &str, frames: impl IntoIterator<Item = u16>) -> Self {
        self.events.entry(name.into()).or_default().extend(frames);
        self
    }

    /// Gives all its frames a slice, such as a hitbox.
    #[must_use]
    pub fn slice(mut self, name: &str, x: i16, y: i16, width: u16, height: u16) -> Self {
        self.slices.insert(name.into(), SliceKeys::Always((x, y, width, height)));
        self
    }

    /// Gives a slice to its frame at `place`, counting from 0. Call it again for other places.
    ///
    /// This and [`slice`](Self::slice) replace what the other has said of the same name.
    #[must_use]
    pub fn slice_at(
        mut self,
        name: &str,
        place: u16,
        x: i16,
        y: i16,
        width: u16,
        height: u16,
    ) -> Self {
        let mut keys = match self.slices.remove(name) {
            Some(SliceKeys::ByPlace(keys)) => keys,
            _ => BTreeMap::new(),
        };
        keys.insert(place.to_string(), (x, y, width, height));
        self.slices.insert(name.into(), SliceKeys::ByPlace(keys));
        self
    }
}

/// What a frame carries besides its pixels. It overrides what the art says.
///
/// ```
/// use tiny_atlas_build::{Builder, FrameSettings};
///
/// let panel = FrameSettings::new().border(4, 4, 4, 4).pivot(0.0, 0.0);
/// let builder = Builder::new("art").input("art").frame("ui/panel", panel);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct FrameSettings {
    pub(crate) duration: Option<u16>,
    pub(crate) pivot: Option<[f32; 2]>,
    #[serde(alias = "pivot-pixels")]
    pub(crate) pivot_pixels: Option<[f32; 2]>,
    pub(crate) border: Option<[u16; 4]>,
    #[serde(alias = "colours")]
    pub(crate) colors: Option<u16>,
    pub(crate) events: Vec<String>,
    pub(crate) slices: BTreeMap<String, Bounds>,
}

impl FrameSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how long it shows, in milliseconds.
    #[must_use]
    pub fn duration(self, ms: u16) -> Self {
        Self { duration: Some(ms), ..self }
    }

    /// Sets its pivot, in fractions of its canvas: 0.5, 1.0 is the middle of the bottom.
    #[must_use]
    pub fn pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Some([x, y]), ..self }
    }

    /// Sets its pivot, in pixels from its canvas's top left.
    #[must_use]
    pub fn pivot_pixels(self, x: f32, y: f32) -> Self {
        Self { pivot_pixels: Some([x, y]), ..self }
    }

    /// Reduces it by itself to so many colours, if it has more.
    #[must_use]
    pub fn colors(self, count: u16) -> Self {
        Self { colors: Some(count), ..self }
    }

    /// Makes it a nine-slice panel with these borders.
    #[must_use]
    pub fn border(self, left: u16, top: u16, right: u16, bottom: u16) -> Self {
        Self { border: Some([left, top, right, bottom]), ..self }
    }

    /// Fires the event `name` whenever it is reached.
    #[must_use]
    pub fn event(mut self, name: &str) -> Self {
        self.events.push(name.into());
        self
    }

    /// Gives it a slice, such as a hitbox.
    #[must_use]
    pub fn slice(mut self, name: &str, x: i16, y: i16, width: u16, height: u16) -> Self {
        self.slices.insert(name.into(), (x, y, width, height));
        self
    }
}

/// Events and slices are left out, since each table's are added to the frames in turn.
impl Merge for AnimationSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.frames, &later.frames);
        take_later(&mut self.direction, &later.direction);
        if later.fps.is_some() || later.durations.is_some() {
            self.fps = later.fps;
            self.durations.clone_from(&later.durations);
        }
        if later.repeat.is_some() || later.loops.is_some() {
            self.repeat = later.repeat;
            self.loops = later.loops;
        }
        if later.pivot.is_some() || later.pivot_pixels.is_some() {
            self.pivot = later.pivot;
            self.pivot_pixels = later.pivot_pixels;
        }
    }
}

impl Merge for FrameSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.duration, &later.duration);
        take_later(&mut self.border, &later.border);
        take_later(&mut self.colors, &later.colors);
        if later.pivot.is_some() || later.pivot_pixels.is_some() {
            self.pivot = later.pivot;
            self.pivot_pixels = later.pivot_pixels;
        }
        self.events.extend_from_slice(&later.events);
        self.slices.extend(later.slices.clone());
    }
}
