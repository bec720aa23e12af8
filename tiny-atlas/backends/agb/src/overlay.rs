//! An overlay as one of agb's backgrounds.

use alloc::vec::Vec;

use agb::display::GraphicsFrame;
use agb::display::tiled::{DynamicTile16, RegularBackground, RegularBackgroundId, TileEffect};
use tiny_atlas_gba::Overlay;

use crate::map::{background, clear_entry, position, set_colors, wait_if_late};

pub(crate) struct OverlayLayer {
    background: RegularBackground,
    /// For each place of the map.
    tiles: Vec<Option<DynamicTile16>>,
    /// How many of those there are.
    pub(crate) tile_count: usize,
}

impl OverlayLayer {
    pub(crate) fn new() -> Self {
        let tiles = (0..32 * 20).map(|_| None).collect();
        Self { background: background(), tiles, tile_count: 0 }
    }

    /// Lets go of its tiles.
    pub(crate) fn clear(&mut self) {
        for (place, tile) in self.tiles.iter_mut().enumerate() {
            if tile.take().is_some() {
                clear_entry(&mut self.background, place);
            }
        }
        self.tile_count = 0;
    }

    pub(crate) fn show_unchanged(&self, frame: &mut GraphicsFrame<'_>) -> RegularBackgroundId {
        self.background.show(frame)
    }

    /// Holds at most `room` tiles at any time, which is enough for the overlay.
    pub(crate) fn show<const N: usize>(
        &mut self,
        overlay: &mut Overlay<N>,
        room: usize,
        frame: &mut GraphicsFrame<'_>,
    ) -> RegularBackgroundId {
        if let Some(colors) = overlay.take_colors() {
            set_colors(frame, 1, &colors);
        }
        let mut painted = Vec::new();
        let mut vacated = Vec::new();
        overlay.take_changes(|place, tile| match (tile, self.tiles[place].take()) {
            (Some((_, pixels)), old) => painted.push((place, *pixels, old)),
            (None, Some(old)) => {
                clear_entry(&mut self.background, place);
                vacated.push(old);
            }
            (None, None) => {}
        });
        // A new tile shows at the commit. One that is used again changes at once, so that is the last resort.
        let changed = painted.len();
        let new_count = painted.iter().filter(|(.., old)| old.is_none()).count();
        let mut spare = room.saturating_sub(self.tile_count + new_count);
        let mut lacking = (self.tile_count + new_count).saturating_sub(room);
        for (place, pixels, old) in painted {
            let reused = match old {
                Some(_) if spare > 0 => {
                    spare -= 1;
                    None
                }
                None if lacking > 0 => {
                    lacking -= 1;
                    vacated.pop()
                }
                old => old,
            };
            let mut tile = reused.unwrap_or_default();
            tile.data_mut().copy_from_slice(&pixels);
            self.background.set_tile_dynamic16(position(place), &tile, TileEffect::default());
            self.tiles[place] = Some(tile);
        }
        self.tile_count = overlay.tile_count();
        // A tile that was painted took several times as long as an entry.
        wait_if_late(4 * changed);
        self.background.show(frame)
    }
}
