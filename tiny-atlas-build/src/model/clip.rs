//! An animation before packing.

use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::Direction;

/// An animation whose pictures may be in any order, and may repeat.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(crate) name: String,
    /// Indices into the art's pictures.
    pub(crate) pictures: Vec<usize>,
    pub(crate) direction: Direction,
    /// How many passes it makes, or 0 to loop.
    pub(crate) repeat: u16,
    /// A rate that overrides its pictures' durations.
    pub(crate) fps: Option<f32>,
    pub(crate) note: Option<String>,
    pub(crate) source: Arc<Path>,
}

impl Clip {
    /// A clip that loops forward.
    pub(crate) fn new(name: impl Into<String>, pictures: Vec<usize>, source: Arc<Path>) -> Self {
        let name = name.into();
        let direction = Direction::Forward;
        Self { name, pictures, direction, repeat: 0, fps: None, note: None, source }
    }
}
