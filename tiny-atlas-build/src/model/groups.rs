//! Grids, fonts and levels before packing, over indices into the art's pictures.

use std::collections::BTreeMap;

use tiny_atlas_format::{FontInfo, GridInfo};

use crate::level::Level;

/// The cells of one image.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tileset {
    pub(crate) name: String,
    pub(crate) columns: u16,
    pub(crate) pictures: Vec<usize>,
}

/// A font whose glyphs have pictures in place of frames.
#[derive(Clone, Debug)]
pub(crate) struct Typeface {
    pub(crate) info: FontInfo,
    pub(crate) pictures: BTreeMap<char, usize>,
}

/// The grids, fonts and levels of some art.
#[derive(Debug, Default)]
pub(crate) struct Groups {
    pub(crate) grids: Vec<Tileset>,
    pub(crate) fonts: Vec<Typeface>,
    pub(crate) levels: Vec<Level>,
}

impl Groups {
    /// Those of a packed sheet, whose frames become pictures in their order.
    pub(crate) fn of_sheet(grids: Vec<GridInfo>, fonts: Vec<FontInfo>, levels: Vec<Level>) -> Self {
        let grid = |GridInfo { name, columns, cells, .. }| Tileset {
            name,
            columns,
            pictures: cells.into_iter().map(usize::from).collect(),
        };
        let font = |info: FontInfo| {
            let drawn =
                info.glyphs.iter().filter_map(|(&it, glyph)| Some((it, glyph.frame?.into())));
            Typeface { pictures: drawn.collect(), info }
        };
        Self {
            grids: grids.into_iter().map(grid).collect(),
            fonts: fonts.into_iter().map(font).collect(),
            levels,
        }
    }

    /// Follows pictures that have moved. A grid, a font or a level that loses one is dropped.
    pub(crate) fn renumber(&mut self, new_index: impl Fn(usize) -> Option<usize>) {
        let follow = |at: &mut usize| new_index(*at).map(|new| *at = new).is_some();
        self.grids.retain_mut(|it| it.pictures.iter_mut().all(follow));
        self.fonts.retain_mut(|it| it.pictures.values_mut().all(follow));
        self.levels.retain_mut(|level| {
            let mut is_whole = true;
            level.for_each_picture(&mut |at| is_whole &= follow(at));
            is_whole
        });
    }

    /// For a sheet, once the pictures are in the order of its frames.
    pub(crate) fn into_sheet(self) -> (Vec<GridInfo>, Vec<FontInfo>) {
        let grid = |it: Tileset| {
            GridInfo::new(it.name, it.columns, it.pictures.iter().map(|&at| at as u16).collect())
        };
        let font = |Typeface { mut info, pictures }| {
            for (character, glyph) in &mut info.glyphs {
                glyph.frame = pictures.get(character).map(|&at| at as u16);
            }
            info
        };
        (self.grids.into_iter().map(grid).collect(), self.fonts.into_iter().map(font).collect())
    }
}
