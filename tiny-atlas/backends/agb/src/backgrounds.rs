//! Levels as agb's backgrounds.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use agb::display::GraphicsFrame;
use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundId, TileEffect, TileSetting,
};
use agb::external::portable_atomic::{AtomicU32, Ordering};
use tiny_atlas::__private::ViewOptions;
use tiny_atlas::__private::background_rows::TILES;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{Color, LevelView, Texture};
use tiny_atlas_gba::__private::{Entry, Layers, Line, Plane, Scene, Scroller, Source, Tile};
use tiny_atlas_gba::{Error, Overlay};

use crate::map::{
    PRIORITIES, background, clear_entry, position, set_colors, tile_set, wait_if_late,
};
use crate::overlay::OverlayLayer;
use crate::room::Room;

/// How many tiles have been let go since a level was last entered. agb may hold them until its next commit.
static RELEASED_TILES: AtomicU32 = AtomicU32::new(0);

/// Shows a level as agb's backgrounds, and an [`Overlay`] in front of it.
///
/// As ever in agb, they show only in the frames that they are given to. The palette banks that `[gba]` keeps for
/// the game are the lowest-numbered, and an overlay takes bank 0.
pub struct Backgrounds {
    scroller: Scroller,
    maps: Maps,
    overlay: Option<OverlayLayer>,
    overlay_shows: u32,
    /// Whether this frame has no level, and agb still holds the tiles of the last.
    is_between_levels: bool,
}

/// What agb holds of the level.
#[derive(Default)]
struct Maps {
    /// Each plane, with the entries that it has been given.
    planes: [Option<(RegularBackground, Box<[Entry; 1024]>)>; 4],
    tiles: Tiles,
    /// The pixels that some animated tiles get once this frame is committed.
    next_pixels: Vec<(usize, &'static Tile)>,
    /// Whether any frame has had the planes.
    has_shown: bool,
}

#[derive(Default)]
struct Tiles {
    /// By their numbers, from 1.
    animated: Vec<DynamicTile16>,
    /// For a level that streams.
    room: Option<Room>,
    /// Whether an entry was left clear for want of room.
    is_incomplete: bool,
    /// How many entries this frame has changed.
    changed: usize,
}

impl Backgrounds {
    /// One that shows nothing yet.
    pub fn new() -> Self {
        Self {
            scroller: Scroller::EMPTY,
            maps: Maps::default(),
            overlay: None,
            overlay_shows: 0,
            is_between_levels: false,
        }
    }

    /// Puts a level into `frame`, with the point `camera` at the screen's top left. Call it once for each frame.
    ///
    /// It gives the id of each hardware layer that shows, the lowest first, for blending and windows. If the
    /// level does not fit beside the one before, one frame has neither.
    ///
    /// # Errors
    /// If the view leaves out, or edits, what `[gba]` has not kept apart.
    #[inline(always)]
    pub fn show<L: LevelKey, const PAGES: usize>(
        &mut self,
        view: LevelView<'_, L>,
        camera: [i32; 2],
        pixels: &Texture<L::Sheet, GbaTiles, [GbaTiles; PAGES]>,
        frame: &mut GraphicsFrame<'_>,
    ) -> Result<[Option<RegularBackgroundId>; 4], Error> {
        self.update(Source::new(view.level(), pixels), &view.options(), camera, frame)
    }

    /// Fades the level's colours toward `color`, by an amount out of 255, from the next [`show`](Self::show) on.
    pub fn set_fade(&mut self, color: Color, amount: u8) {
        self.scroller.set_fade(color, amount);
    }

    /// Gives agb back the tiles of the level and the overlay. The next [`show`](Self::show) loads them, and their colours, again.
    pub fn hide(&mut self) {
        self.release_level();
        self.release_overlay();
        self.scroller.enter(Source::NONE);
        self.is_between_levels = false;
    }

    /// Puts what has been drawn on an `overlay` into `frame`, and gives its layer's id.
    ///
    /// # Errors
    /// If the level that shows has not kept a layer, a bank and the overlay's tiles for the game.
    pub fn show_overlay<const N: usize>(
        &mut self,
        overlay: &mut Overlay<N>,
        frame: &mut GraphicsFrame<'_>,
    ) -> Result<RegularBackgroundId, Error> {
        let scene = &self.scroller.scene;
        if !scene.leaves_room_for_overlay(overlay.tile_count()) {
            return Err(Error::TooLittleKept);
        }
        let layer = self.overlay.get_or_insert_with(|| {
            // A new layer has nothing of any overlay.
            self.overlay_shows = self.overlay_shows.wrapping_add(1);
            OverlayLayer::new()
        });
        if self.is_between_levels {
            return Ok(layer.show_unchanged(frame));
        }
        overlay.count_show(&mut self.overlay_shows);
        // The game may have other uses for what it keeps, beyond the overlay's own size.
        let room = N.min(if scene.is_empty() { N } else { scene.row.kept_tiles as usize });
        Ok(layer.show(overlay, room, frame))
    }

    #[inline(never)]
    #[cfg_attr(feature = "iwram", allow(unsafe_code), unsafe(link_section = ".iwram.tiny_atlas"))]
    fn update<L: LevelKey>(
        &mut self,
        source: Source,
        view: &ViewOptions<'_, L>,
        camera: [i32; 2],
        frame: &mut GraphicsFrame<'_>,
    ) -> Result<[Option<RegularBackgroundId>; 4], Error> {
        if self.maps.tiles.room.is_some() || !self.maps.next_pixels.is_empty() {
            self.catch_up();
        }
        let mut ids = [None; 4];
        if !self.scroller.has(source) && !self.enter(source) {
            return Ok(ids);
        }
        self.scroller.update(view, camera, &mut Writer { maps: &mut self.maps, frame })?;
        self.maps.has_shown = true;
        wait_if_late(take(&mut self.maps.tiles.changed));
        // What is shown earlier lies in front.
        for index in (0..self.scroller.planes().len()).rev() {
            if let Some((background, _)) = &self.maps.planes[index]
                && self.scroller.is_shown(index)
            {
                ids[index] = Some(background.show(frame));
            }
        }
        Ok(ids)
    }

    /// Lets go of the level. Changes to another, if that fits beside what agb frees at the next commit.
    #[cold]
    #[inline(never)]
    fn enter(&mut self, source: Source) -> bool {
        self.release_level();
        self.is_between_levels = false;
        self.scroller.enter(source);
        let scene = self.scroller.scene;
        if self.overlay.as_ref().is_some_and(|it| !scene.leaves_room_for_overlay(it.tile_count)) {
            self.release_overlay();
        }
        let held = RELEASED_TILES.swap(0, Ordering::Relaxed);
        let room = TILES - scene.row.kept_tiles;
        if held > 0 && (scene.streams() || held + scene.row.most_tiles > room) {
            self.scroller.enter(Source::NONE);
            self.is_between_levels = true;
            return false;
        }
        for (own, plane) in self.maps.planes.iter_mut().zip(self.scroller.planes()) {
            let (own, _) =
                own.get_or_insert_with(|| (background(), Box::new([Entry::CLEAR; 1024])));
            own.set_priority(PRIORITIES[usize::from(plane.priority()) % 4]);
        }
        self.maps.tiles.animated.resize_with(scene.row.animated_count as usize, DynamicTile16::new);
        self.maps.tiles.room = scene
            .streams()
            .then(|| Room::new(scene.row.tile_count, room - scene.row.animated_count));
        true
    }

    fn release_level(&mut self) {
        let scene = &self.scroller.scene;
        RELEASED_TILES
            .add(if scene.streams() { TILES } else { scene.row.most_tiles }, Ordering::Relaxed);
        self.maps.clear();
    }

    fn release_overlay(&mut self) {
        if let Some(overlay) = &mut self.overlay {
            RELEASED_TILES.add(overlay.tile_count as u32, Ordering::Relaxed);
            overlay.clear();
            self.overlay_shows = self.overlay_shows.wrapping_add(1);
        }
    }

    /// Does what had to wait for the last frame's commit.
    #[inline(never)]
    fn catch_up(&mut self) {
        let maps = &mut self.maps;
        for (number, pixels) in maps.next_pixels.drain(..) {
            maps.tiles.animated[number - 1].data_mut().copy_from_slice(pixels);
        }
        maps.tiles.room.iter_mut().for_each(Room::commit);
        if take(&mut maps.tiles.is_incomplete) {
            self.scroller.refill();
        }
    }
}

impl Drop for Backgrounds {
    fn drop(&mut self) {
        self.hide();
    }
}

impl Default for Backgrounds {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Backgrounds {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Backgrounds({} layers)", self.scroller.planes().len())
    }
}

struct Writer<'a, 'f> {
    maps: &'a mut Maps,
    frame: &'a mut GraphicsFrame<'f>,
}

impl Layers for Writer<'_, '_> {
    #[inline(always)]
    fn place(&mut self, planes: &[Plane]) {
        for ((background, _), plane) in self.maps.planes.iter_mut().flatten().zip(planes) {
            background.set_scroll_pos((plane.scroll[0], plane.scroll[1]));
        }
    }

    #[inline(never)]
    #[cfg_attr(
        feature = "iwram",
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn put(&mut self, scene: &Scene, index: usize, line: Line, entries: &[Entry]) {
        let Maps { planes, tiles, .. } = &mut *self.maps;
        let Some((background, given)) = &mut planes[index % 4] else { return };
        let given = &mut **given;
        line.for_each(
            entries,
            #[inline(always)]
            |place, entry| {
                if given[place] != entry {
                    given[place] = tiles.set(scene, background, place, given[place], entry);
                }
            },
        );
    }

    fn animate(&mut self, number: usize, tile: &'static Tile) {
        // agb has no way to change a tile at the commit, so this waits for the start of the next frame.
        if self.maps.has_shown {
            self.maps.next_pixels.push((number, tile));
        } else {
            self.maps.tiles.animated[number - 1].data_mut().copy_from_slice(tile);
        }
    }

    fn color(&mut self, first: usize, colors: &[u16]) {
        set_colors(self.frame, first, colors);
    }
}

impl Maps {
    /// Lets go of the tiles. The maps stay, since agb writes into one that is dropped, while it is still on the screen.
    fn clear(&mut self) {
        for (background, given) in self.planes.iter_mut().flatten() {
            for (place, entry) in
                given.iter_mut().enumerate().filter(|(_, it)| **it != Entry::CLEAR)
            {
                *entry = Entry::CLEAR;
                clear_entry(background, place);
            }
        }
        (self.tiles, self.has_shown) = (Tiles::default(), false);
    }
}

impl Tiles {
    /// Changes a `place` of a map from one entry to another, and gives the one that is there now.
    #[inline(never)]
    #[cfg_attr(feature = "iwram", allow(unsafe_code), unsafe(link_section = ".iwram.tiny_atlas"))]
    fn set(
        &mut self,
        scene: &Scene,
        background: &mut RegularBackground,
        place: usize,
        old: Entry,
        mut new: Entry,
    ) -> Entry {
        if let Some(room) = &mut self.room {
            // The animated tiles are always there.
            if old.number() > self.animated.len() {
                room.release(old.number());
            }
            if new.number() > self.animated.len() && !room.take(new.number()) {
                (new, self.is_incomplete) = (Entry::CLEAR, true);
            }
        }
        self.changed += 1;
        let bits = new.effect();
        let effect = TileEffect::new(bits >> 10 & 1 != 0, bits >> 11 & 1 != 0, (bits >> 12) as u8);
        let index = new.number().wrapping_sub(1);
        if let Some(tile) = self.animated.get(index) {
            background.set_tile_dynamic16(position(place), tile, effect);
        } else {
            let setting = scene
                .tiles
                .get(index)
                .map_or(TileSetting::BLANK, |&it| TileSetting::new(it, effect));
            background.set_tile(position(place), &tile_set(scene.shared_tiles), setting);
        }
        new
    }
}
