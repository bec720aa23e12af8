//! An Aseprite file, parsed but not yet flattened.

use std::collections::{BTreeMap, BTreeSet};

use super::blend::Mode;
use super::layers::Choice;
use super::stored::Stored;
use crate::image::Pixel;
use crate::import::timeline::{SliceTrack, Tag};

#[derive(Debug, Default)]
pub(super) struct Sprite<'a> {
    pub(super) size: [u16; 2],
    pub(super) depth: Depth,
    pub(super) clear_index: u8,
    /// Whether groups are flattened by themselves and then blended.
    pub(super) composes_groups: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<SpriteFrame>,
    /// What cels show. Linked cels share one.
    pub(super) contents: Vec<Content<'a>>,
    /// The palette, and each later change of it. A pixel's byte reaches only 256 entries.
    pub(super) palettes: Vec<[Pixel; 256]>,
    /// How many entries the first frame's palette has.
    pub(super) palette_len: usize,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<SliceTrack>,
    /// What the file has and a sheet cannot keep.
    pub(super) losses: BTreeSet<&'static str>,
}

/// A colour mode, as its bytes a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Depth {
    Indexed = 1,
    Grey = 2,
    #[default]
    Rgba = 4,
}

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) parent: Option<usize>,
    /// Its name, after those of the groups round it.
    pub(super) path: String,
    /// The top-level layer or group that it is, or is in.
    pub(super) top: usize,
    /// Its place among the layers that a z-index can move a cel past.
    pub(super) order: i32,
    pub(super) choice: Choice,
    pub(super) is_background: bool,
    pub(super) tileset: Option<u32>,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
}

#[derive(Debug)]
pub(super) struct SpriteFrame {
    pub(super) duration_ms: u16,
    pub(super) palette: usize,
    /// By layer.
    pub(super) cels: BTreeMap<usize, Cel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cel {
    pub(super) position: [i16; 2],
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: usize,
}

#[derive(Debug)]
pub(super) struct Content<'a> {
    /// In pixels, or in tiles for a tilemap.
    pub(super) size: [u16; 2],
    pub(super) bytes: Stored<'a>,
    pub(super) tiles: Option<TileBits>,
    pub(super) note: Option<String>,
}

/// How a tilemap's entries are laid out.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileBits {
    pub(super) bytes: usize,
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) flip_diagonal: u32,
}

#[derive(Debug)]
pub(super) struct Tileset<'a> {
    pub(super) tile_size: [u16; 2],
    pub(super) count: usize,
    pub(super) first_is_empty: bool,
    /// One column of tiles; none if they are in another file.
    pub(super) bytes: Option<Stored<'a>>,
}
