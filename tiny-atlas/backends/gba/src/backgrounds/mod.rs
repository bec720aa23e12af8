//! Levels as hardware backgrounds.

mod clocks;
mod edits;
pub(crate) mod overlay;
pub(crate) mod plane;
pub(crate) mod scene;
pub(crate) mod scroller;
mod slots;

use overlay::Overlay;
use plane::{Entry, Line, Plane};
use scene::{Scene, Source, Tile};
use scroller::{Layers, Scroller};
use slots::Slots;
use tiny_atlas::__private::ViewOptions;
use tiny_atlas::__private::background_rows::TILES;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{Color, LevelView, Texture};

use crate::{BackgroundMemory, Error};

/// Layer `n` has its map in the screen block `FIRST_BLOCK + n`.
const FIRST_BLOCK: usize = 28;
const OVERLAY_LAYER: usize = 0;
/// The overlay's clear tile, which its others follow. It starts the third character block.
const OVERLAY_TILES: usize = 1024;

/// Shows a level as hardware backgrounds, and an [`Overlay`] in front of it. About 7 KB.
///
/// What `[gba]` keeps for the game is the lowest-numbered layers and palette banks, and the last of the first
/// 1,023 tiles. Layer `n` has its map in screen block `28 + n`. An overlay takes layer 0, bank 0, and the tiles
/// from 1,024 on. The display must be in mode 0.
///
/// ```no_run
/// use tiny_atlas::LevelView;
/// use tiny_atlas_gba::{Backgrounds, Hardware};
///
/// tiny_atlas::include_atlas!("../../assets/garden.png", pixels = gba);
///
/// # fn wait_for_vblank() {}
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// // SAFETY: this runs on a Game Boy Advance, and nothing else writes to its backgrounds.
/// let mut hardware = unsafe { Hardware::new() };
/// let mut backgrounds = Backgrounds::new();
/// for x in 0..100 {
///     wait_for_vblank();
///     backgrounds.show(LevelView::new(garden::levels::Level::Garden), [x, 0], &garden::PIXELS, &mut hardware)?;
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
pub struct Backgrounds {
    scroller: Scroller,
    slots: Slots,
    /// A bit for each layer that this has turned on.
    layers_on: u8,
    overlay_shows: u32,
}

impl Backgrounds {
    /// One that shows nothing yet.
    pub const fn new() -> Self {
        Self { scroller: Scroller::EMPTY, slots: Slots::EMPTY, layers_on: 0, overlay_shows: 0 }
    }

    /// Shows a level, with the point `camera` at the screen's top left. Call it in each vertical blank.
    ///
    /// # Errors
    /// If the view leaves out, or edits, what `[gba]` has not kept apart.
    #[inline(always)]
    pub fn show<L: LevelKey, const PAGES: usize>(
        &mut self,
        view: LevelView<'_, L>,
        camera: [i32; 2],
        pixels: &Texture<L::Sheet, GbaTiles, [GbaTiles; PAGES]>,
        memory: &mut impl BackgroundMemory,
    ) -> Result<(), Error> {
        self.update(Source::new(view.level(), pixels), &view.options(), camera, memory)
    }

    /// Fades the level's colours toward `color`, by an amount out of 255, from the next [`show`](Self::show) on.
    pub fn set_fade(&mut self, color: Color, amount: u8) {
        self.scroller.set_fade(color, amount);
    }

    /// Shows what has been drawn on an `overlay`, until the next call. Call it in the vertical blank.
    ///
    /// # Errors
    /// If the level that shows has not kept a layer and a bank for the game.
    pub fn show_overlay<const N: usize>(
        &mut self,
        overlay: &mut Overlay<N>,
        memory: &mut impl BackgroundMemory,
    ) -> Result<(), Error> {
        if !self.scroller.scene.leaves_room_for_overlay(0) {
            return Err(Error::TooLittleKept);
        }
        let first_entry = 1024 * (FIRST_BLOCK + OVERLAY_LAYER);
        if self.layers_on >> OVERLAY_LAYER & 1 == 0 {
            self.layers_on |= 1 << OVERLAY_LAYER;
            // What was there before is unknown.
            self.overlay_shows = self.overlay_shows.wrapping_add(1);
            memory.write_background_tile(OVERLAY_TILES, &[0; 8]);
            memory.write_scroll(OVERLAY_LAYER, [0; 2]);
            memory.write_control(OVERLAY_LAYER, Some(control(OVERLAY_LAYER, 0, OVERLAY_TILES)));
        }
        overlay.count_show(&mut self.overlay_shows);
        if let Some(colors) = overlay.take_colors() {
            memory.write_background_colors(1, &colors);
        }
        overlay.take_changes(|place, tile| {
            if let Some((index, pixels)) = tile {
                memory.write_background_tile(OVERLAY_TILES + 1 + index, pixels);
            }
            memory.write_entry(first_entry + place, tile.map_or(0, |(index, _)| 1 + index as u16));
        });
        Ok(())
    }

    /// Turns off the level and the overlay, and leaves their video memory to the game until the next `show`.
    pub fn hide(&mut self, memory: &mut impl BackgroundMemory) {
        self.turn_off(0, memory);
        self.scroller.enter(Source::NONE);
    }

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn update<L: LevelKey>(
        &mut self,
        source: Source,
        view: &ViewOptions<'_, L>,
        camera: [i32; 2],
        memory: &mut impl BackgroundMemory,
    ) -> Result<(), Error> {
        if !self.scroller.has(source) {
            self.enter(source, memory);
        }
        self.scroller.update(
            view,
            camera,
            &mut Writer { slots: &mut self.slots, layers_on: &mut self.layers_on, memory },
        )
    }

    /// Turns off its layers from `first` on.
    fn turn_off(&mut self, first: usize, memory: &mut impl BackgroundMemory) {
        for layer in (first..4).filter(|layer| self.layers_on >> layer & 1 != 0) {
            memory.write_control(layer, None);
        }
        self.layers_on &= (1 << first) - 1;
    }

    #[cold]
    #[inline(never)]
    fn enter(&mut self, source: Source, memory: &mut impl BackgroundMemory) {
        let had_room = self.scroller.scene.leaves_room_for_overlay(0);
        self.scroller.enter(source);
        let keeps_overlay = had_room && self.scroller.scene.leaves_room_for_overlay(0);
        self.turn_off(usize::from(keeps_overlay), memory);
        let scene = &self.scroller.scene;
        memory.write_background_tile(0, &[0; 8]);
        if scene.streams() {
            self.slots
                .reset(scene.row.animated_count as u16 + 1, (TILES - scene.row.kept_tiles) as u16);
            let planes = self.scroller.planes().len();
            (1024 * (32 - planes)..1024 * 32).for_each(|index| memory.write_entry(index, 0));
        } else {
            write_all_tiles(scene, memory);
        }
    }
}

impl Default for Backgrounds {
    fn default() -> Self {
        Self::new()
    }
}

/// The control register of a layer.
const fn control(layer: usize, priority: u8, first_tile: usize) -> u16 {
    priority as u16 | ((first_tile / 512) << 2 | (FIRST_BLOCK + layer) << 8) as u16
}

#[inline(never)]
#[cfg_attr(
    all(target_arch = "arm", target_os = "none", feature = "iwram"),
    allow(unsafe_code),
    unsafe(link_section = ".iwram.tiny_atlas")
)]
fn write_all_tiles(scene: &Scene, memory: &mut impl BackgroundMemory) {
    for (number, &shared) in (1..).zip(scene.tiles) {
        memory.write_background_tile(number, scene.shared_tile(shared));
    }
}

/// A tile's slot is its number, unless it streams.
struct Writer<'a, M> {
    slots: &'a mut Slots,
    layers_on: &'a mut u8,
    memory: &'a mut M,
}

impl<M: BackgroundMemory> Writer<'_, M> {
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn put_streaming(&mut self, scene: &Scene, first_entry: usize, line: Line, entries: &[Entry]) {
        let animated = scene.row.animated_count as u16;
        line.for_each(entries, |place, entry| {
            let old = self.memory.read_entry(first_entry + place) & Entry::TILE_BITS;
            if old > animated {
                self.slots.release(old);
            }
            let number = entry.number() as u16;
            let (slot, is_new) =
                if number > animated { self.slots.take(number) } else { (number, false) };
            if is_new {
                self.memory.write_background_tile(slot.into(), scene.tile(number.into()));
            }
            self.memory.write_entry(first_entry + place, slot | entry.effect());
        });
    }
}

impl<M: BackgroundMemory> Layers for Writer<'_, M> {
    #[inline(always)]
    fn place(&mut self, planes: &[Plane]) {
        for (layer, plane) in (0..4).rev().zip(planes) {
            self.memory.write_scroll(layer, [plane.scroll[0] as u16, plane.scroll[1] as u16]);
            if plane.is_shown != (*self.layers_on >> layer & 1 != 0) {
                *self.layers_on ^= 1 << layer;
                self.memory.write_control(
                    layer,
                    plane.is_shown.then(|| control(layer, plane.priority(), 0)),
                );
            }
        }
    }

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn put(&mut self, scene: &Scene, index: usize, line: Line, entries: &[Entry]) {
        let first_entry = 1024 * (31 - index % 4);
        if scene.streams() {
            return self.put_streaming(scene, first_entry, line, entries);
        }
        line.for_each(
            entries,
            #[inline(always)]
            |place, entry| {
                self.memory.write_entry(first_entry + place, entry.0 as u16);
            },
        );
    }

    #[inline(always)]
    fn animate(&mut self, number: usize, tile: &'static Tile) {
        self.memory.write_background_tile(number, tile);
    }

    fn color(&mut self, first: usize, colors: &[u16]) {
        self.memory.write_background_colors(first, colors);
    }
}
