//! How frames are put on pages, with the default of each setting.

use super::Settings;

/// What every WebGL2 device and phone of the last ten years can load.
pub const DEFAULT_MAX_SIZE: u16 = 4096;
/// How far each frame's edge is repeated.
pub const DEFAULT_EXTRUDE: u16 = 1;
/// One of padding and extrusion has to keep neighbours out of reach of a linear filter.
pub const PADDING_WITHOUT_EXTRUSION: u16 = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    /// None for the default, which grows to hold the largest frame.
    pub(crate) max_size: Option<u16>,
    /// None for the default, which shrinks where a frame fills its page.
    pub(crate) extrude: Option<u16>,
    pub(crate) padding: u16,
    pub(crate) rotate: bool,
    pub(crate) trim: bool,
    pub(crate) bleed: bool,
    pub(crate) power_of_two: bool,
}

impl Settings {
    pub(crate) fn packing(&self) -> Packing {
        let default_padding = if self.extrude == Some(0) { PADDING_WITHOUT_EXTRUSION } else { 0 };
        Packing {
            max_size: self.max_size,
            extrude: self.extrude,
            padding: self.padding.unwrap_or(default_padding),
            rotate: self.rotate.unwrap_or(false),
            trim: self.trim.unwrap_or(true),
            bleed: self.bleed.unwrap_or(true),
            power_of_two: self.power_of_two.unwrap_or(false),
        }
    }
}
