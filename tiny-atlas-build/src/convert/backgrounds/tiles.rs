//! The different tiles of 8×8 pixels in a level, and their palette banks.

use std::collections::{BTreeSet, HashMap};

use tiny_atlas_format::background_rows::{BANKS, MAX_CLOCKS};
use tiny_atlas_format::color::{OPAQUE_FROM, to_rgb555, unpremultiply};

use super::painter::{Block, over};
use crate::convert::banks::{Bank, Banks, COLORS_PER_BANK, index_in};
use crate::image::color::Entry;
use crate::level::Level;
use crate::support::error::{Error, Result};

/// Stands for a clear pixel among 15-bit colours.
const CLEAR: u16 = 1 << 15;
/// A pixel of this alpha is as good as opaque, and one of as little less than full as good as clear.
const NEARLY_OPAQUE: u8 = 224;

/// A tile's pixels as palette indices, a row to a word.
pub(super) type Indices = [u32; 8];

/// A tile at each step of its `clock`. A still one has one step and no clock.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Colored {
    clock: Vec<u32>,
    steps: Vec<[u16; 64]>,
}

/// The tiles that have been painted, each with the first place where it is.
#[derive(Default)]
pub(super) struct Painted {
    tiles: Vec<(Colored, BTreeSet<u16>, [i32; 2])>,
    known: HashMap<Colored, usize>,
}

/// A tile as it is stored: once for all its flips and all its banks.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Stored {
    pub(super) clock: Vec<u32>,
    pub(super) steps: Vec<Indices>,
}

/// A level's tiles by their numbers, which count from 1.
pub(super) struct Tileset {
    /// The animated ones first, by their clocks.
    pub(super) tiles: Vec<Stored>,
    pub(super) banks: Vec<[u16; 16]>,
    /// For each painted tile: its number, and the flips and the bank of its entries.
    pub(super) entries: Vec<(u32, u16)>,
}

impl Painted {
    /// The index of the tile at `corner` of a block at each step of its `clock`, unless that is clear.
    /// What is partly clear is blended with any `backdrop`.
    pub(super) fn add(
        &mut self,
        steps: &[Block],
        clock: &[u32],
        corner: [usize; 2],
        backdrop: Option<[u8; 4]>,
        place: [i32; 2],
    ) -> Result<Option<usize>> {
        let mut steps = steps
            .iter()
            .map(|block| colors(block, corner, backdrop))
            .collect::<Result<Vec<_>>>()?;
        let is_still = steps.iter().all(|it| *it == steps[0]);
        if is_still {
            steps.truncate(1);
        }
        let tile = Colored { clock: if is_still { Vec::new() } else { clock.into() }, steps };
        if let Some(&index) = self.known.get(&tile) {
            return Ok(Some(index));
        }
        let colors = BTreeSet::from_iter(
            tile.steps
                .as_flattened()
                .chunk_by(|a, b| a == b)
                .map(|run| run[0])
                .filter(|&it| it != CLEAR),
        );
        if colors.len() > COLORS_PER_BANK {
            let cause = format!(
                "a tile of 8×8 has {} colours, and a palette bank holds {COLORS_PER_BANK}",
                colors.len()
            );
            let help = "use fewer colours there, or set `colors = 15` in its image's table of `[images]`; where layers lie over each other, keep them apart with `edited` of `[gba]`, or give each fewer colours";
            return Err(Error::new(cause, help));
        }
        if colors.is_empty() {
            return Ok(None);
        }
        self.known.insert(tile.clone(), self.tiles.len());
        self.tiles.push((tile, colors, place));
        Ok(Some(self.tiles.len() - 1))
    }

    /// Gives each a bank, and merges those that then have the same indices.
    pub(super) fn into_tileset(self, level: &Level, fixed: &[Entry]) -> Result<Tileset> {
        let sets = Vec::from_iter(self.tiles.iter().map(|(_, colors, _)| colors));
        let Banks { banks, chosen } = Banks::new(&sets, fixed, to_rgb555);
        let used = Vec::from_iter(BTreeSet::from_iter(chosen.iter().copied()));
        let room = BANKS.saturating_sub(level.kept.banks.into()) as usize;
        if let Some(first_over) = used.get(room) {
            let [x, y] =
                chosen.iter().position(|it| it == first_over).map_or([0; 2], |at| self.tiles[at].2);
            let cause = format!(
                "it needs {} of the palette banks, and has {room}; the tile at {x},{y} is the first without one",
                used.len()
            );
            return Err(Error::new(
                cause,
                "let its tiles share their colours, reduce the sheet with a setting such as `colors = 64`, or lower `keep_banks` of `[gba]`",
            ));
        }

        let oriented = Vec::from_iter(
            self.tiles.iter().zip(&chosen).map(|((tile, ..), &bank)| oriented(tile, &banks[bank])),
        );
        let mut tiles = Vec::from_iter(oriented.iter().map(|(tile, _)| tile.clone()));
        let order = |a: &Stored, b: &Stored| (a.clock.is_empty(), a).cmp(&(b.clock.is_empty(), b));
        tiles.sort_by(order);
        tiles.dedup();
        let clocks =
            BTreeSet::from_iter(tiles.iter().map(|it| &it.clock).filter(|it| !it.is_empty()));
        if clocks.len() > MAX_CLOCKS {
            return Err(Error::limit(
                format!("its animated tiles are over the limit of {MAX_CLOCKS} different timings"),
                "give more of them the same durations",
            ));
        }
        let entry = |((tile, flips), bank): (&(Stored, u16), &usize)| {
            let number = 1 + tiles.partition_point(|it| order(it, tile).is_lt()) as u32;
            let bank = level.kept.banks + used.partition_point(|it| it < bank) as u16;
            (number, flips << 10 | bank << 12)
        };
        let entries = oriented.iter().zip(&chosen).map(entry).collect();
        Ok(Tileset {
            tiles,
            banks: used.iter().map(|&at| banks[at].map(Option::unwrap_or_default)).collect(),
            entries,
        })
    }
}

fn colors(block: &Block, [left, top]: [usize; 2], backdrop: Option<[u8; 4]>) -> Result<[u16; 64]> {
    let mut colors = [CLEAR; 64];
    let mut translucent = 0;
    let mut is_veiled = false;
    for (at, color) in colors.iter_mut().enumerate() {
        let place = (top + at / 8) * 16 + left + at % 8;
        let [r, g, b, alpha] = match (block.pixels[place], backdrop) {
            ([.., 0], _) => continue,
            (pixel @ [.., 255], _) => pixel,
            (pixel, Some([r, g, b, _])) => over(pixel, [r, g, b, 255]),
            (pixel, None) => unpremultiply(pixel),
        };
        translucent += usize::from((!NEARLY_OPAQUE..NEARLY_OPAQUE).contains(&alpha));
        is_veiled |= alpha != 255 && block.is_veiled[place];
        if alpha >= OPAQUE_FROM {
            *color = to_rgb555([r, g, b]);
        }
    }
    // Soft edges are hardened, as a sprite's are.
    if is_veiled || translucent > colors.len() / 2 {
        let help = "make it opaque, or put it straight over an opaque layer of the same parallax, with which it is then flattened";
        return Err(Error::new(
            "what is there is partly clear, which a hardware layer cannot be",
            help,
        ));
    }
    Ok(colors)
}

/// The least of a tile's four flips, and the flips that turn that back into it.
fn oriented(tile: &Colored, bank: &Bank<u16>) -> (Stored, u16) {
    let row = |colors: &[u16]| {
        colors.iter().rfold(0, |row, &color| {
            row << 4 | u32::from(index_in(bank, Some(color).filter(|&it| it != CLEAR)))
        })
    };
    let upright = Vec::from_iter(
        tile.steps
            .iter()
            .map(|colors| -> Indices { std::array::from_fn(|y| row(&colors[8 * y..][..8])) }),
    );
    let mirrored =
        |row: u32| (row.swap_bytes() & 0x0f0f_0f0f) << 4 | row.swap_bytes() >> 4 & 0x0f0f_0f0f;
    let flipped = |flips: u16| {
        let flip = |rows: &Indices| {
            let rows = if flips & 1 != 0 { rows.map(mirrored) } else { *rows };
            std::array::from_fn(|y| rows[if flips & 2 != 0 { 7 - y } else { y }])
        };
        (Vec::from_iter(upright.iter().map(flip)), flips)
    };
    let (steps, flips) = (0..4).map(flipped).min().unwrap_or_default();
    (Stored { clock: tile.clock.clone(), steps }, flips)
}
