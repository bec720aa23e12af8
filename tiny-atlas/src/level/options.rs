//! What a view says, apart from its level's data.

use super::edit::{Change, Content, Edit};
use super::key::LevelKey;

/// A bit for each layer that a level may have.
pub(super) type LayerSet = [u32; 8];

#[inline(always)]
pub(super) const fn has(layers: &LayerSet, index: usize) -> bool {
    layers[index / 32 % 8] >> (index % 32) & 1 != 0
}

/// For a backend that draws levels by itself.
#[derive(Clone, Copy, Debug)]
pub struct ViewOptions<'a, L: LevelKey> {
    pub(super) level: L,
    pub(super) left_out: LayerSet,
    /// How long its tiles have played.
    pub time_ms: u32,
    /// Where the level's top left is.
    pub position: [i32; 2],
    pub(super) edits: &'a [Edit<L>],
}

impl<L: LevelKey> ViewOptions<'_, L> {
    /// Whether it shows the layer at `index`.
    #[inline(always)]
    pub const fn shows(&self, index: usize) -> bool {
        !has(&self.left_out, index)
    }

    /// Whether it shows every layer.
    #[inline(always)]
    pub fn shows_all(&self) -> bool {
        self.left_out.iter().fold(0, |any, bits| any | bits) == 0
    }

    /// Whether it has any edits.
    #[inline(always)]
    pub const fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Each edit of a cell in order, with the variant of its layer.
    #[inline(always)]
    pub fn edited_cells(&self) -> impl Iterator<Item = (u32, [i32; 2], Content)> {
        self.edits.iter().filter_map(|edit| match edit.0 {
            Change::Cell { layer, cell, content } => Some((L::layer_index(layer), cell, content)),
            _ => None,
        })
    }

    /// The numbers of the objects that edits hide.
    #[inline(always)]
    pub fn hidden_objects(&self) -> impl Iterator<Item = u32> {
        self.edits.iter().filter_map(|edit| match edit.0 {
            Change::Object(id) if id.level == self.level => Some(id.number),
            _ => None,
        })
    }
}
