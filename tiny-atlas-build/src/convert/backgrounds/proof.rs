//! Counts the tiles that a level needs at each position of the camera.

use tiny_atlas_format::Rect;
use tiny_atlas_format::background_rows::{SCREEN, TILES, WINDOW, scroll};

use super::map::{Map, travel};
use super::tiles::Tileset;
use crate::level::Level;
use crate::support::error::{Error, Result};

/// How many tiles before the screen's first can be held: one for a window's spare, and one for a step, since
/// agb frees what has left only after it has loaded what comes.
const BEFORE: i32 = 2;
/// The columns and rows that are counted, with as much to spare after the screen.
const COUNTED: [i32; 2] = [WINDOW[0] + 3, WINDOW[1] + 3];

/// The most tiles that a level needs at once. That is all of them, if there is room for all.
pub(super) fn most_tiles(level: &Level, maps: &[Map], tileset: &Tileset) -> Result<u32> {
    let room = TILES.saturating_sub(level.kept.tiles.into());
    if tileset.tiles.len() as u32 <= room {
        return Ok(tileset.tiles.len() as u32);
    }
    // An animated tile always has its place, and an edit can copy any tile of its layer to anywhere.
    let mut always = Counts { uses: vec![0; tileset.tiles.len() + 1], different: 0 };
    (1..)
        .zip(&tileset.tiles)
        .filter(|(_, tile)| !tile.clock.is_empty())
        .for_each(|(number, _)| always.add(number));
    let edited = maps.iter().filter(|it| it.edited.is_some());
    edited.flat_map(|it| it.blocks.as_flattened()).for_each(|&(number, _)| always.add(number));

    let [across, down] = [0, 1].map(|axis| positions(level, maps, axis));
    let mut worst = (always.different, [0, 0]);
    for (y, rows) in &down {
        let mut counts = always.clone();
        // Each map's counted columns, as the camera goes to the right.
        let mut counted = vec![0..0; maps.len()];
        for (x, columns) in &across {
            for (((map, old), &first), &top) in maps.iter().zip(&mut counted).zip(columns).zip(rows)
            {
                let new = first..first + COUNTED[0];
                let tiles = |column| (top..top + COUNTED[1]).map(move |row| map.tile(column, row));
                old.clone()
                    .filter(|it| !new.contains(it))
                    .flat_map(tiles)
                    .for_each(|it| counts.remove(it));
                new.clone()
                    .filter(|it| !old.contains(it))
                    .flat_map(tiles)
                    .for_each(|it| counts.add(it));
                *old = new;
            }
            if counts.different > worst.0 {
                worst = (counts.different, [*x, *y]);
            }
        }
    }
    let (most, [x, y]) = worst;
    if most > room {
        let cause = format!(
            "with the camera at {x},{y}, the screen and its margin need {most} tiles of 8×8, and there is room for {room}"
        );
        return Err(Error::new(
            cause,
            "repeat more tiles there, line its layers up on 8 pixels, or lower `keep_tiles` of `[gba]`",
        ).in_area(Rect::new(x, y, SCREEN[0] as u32, SCREEN[1] as u32)));
    }
    Ok(most)
}

/// Each position of the camera along an `axis` at which some map reaches another tile, with each map's first
/// counted tile.
fn positions(level: &Level, maps: &[Map], axis: usize) -> Vec<(i32, Vec<i32>)> {
    let travel = travel(level)[axis];
    let firsts = |camera| {
        Vec::from_iter(maps.iter().map(|map| {
            (scroll(camera, travel, map.corner[axis] as u32, map.lag[axis]) >> 3) - BEFORE
        }))
    };
    let mut positions = Vec::<(i32, Vec<i32>)>::new();
    for camera in -SCREEN[axis]..=level.size[axis] as i32 {
        let firsts = firsts(camera);
        if positions.last().is_none_or(|(_, last)| *last != firsts) {
            positions.push((camera, firsts));
        }
    }
    positions
}

/// How often each tile is used.
#[derive(Clone)]
struct Counts {
    uses: Vec<u32>,
    /// How many are, but for the clear one.
    different: u32,
}

impl Counts {
    fn add(&mut self, number: u32) {
        self.different += u32::from(number != 0 && self.uses[number as usize] == 0);
        self.uses[number as usize] += 1;
    }

    fn remove(&mut self, number: u32) {
        self.uses[number as usize] -= 1;
        self.different -= u32::from(number != 0 && self.uses[number as usize] == 0);
    }
}
