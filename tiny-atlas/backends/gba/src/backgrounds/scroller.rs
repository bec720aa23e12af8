//! Decides what to write for each frame, with or without agb.
//!
//! A layer's ring holds one column and one row more than the screen can touch. Those are filled ahead of
//! the camera, one on each frame, so that the layers seldom need theirs at once.

use tiny_atlas::__private::ViewOptions;
use tiny_atlas::__private::background_rows::{LAYERS, WINDOW, clamped_camera};
use tiny_atlas::Color;
use tiny_atlas::generic::LevelKey;

use super::clocks::Clocks;
use super::edits::{self, Digest, Kept};
use super::plane::{Buffer, Entry, Line, Plane};
use super::scene::{Scene, Source, Tile, list};
use crate::effects::Recolor;
use crate::{Effects, Error};

/// No level reaches this far, and sixteen times it fits in 32 bits.
const FARTHEST: i32 = 1 << 25;

/// Takes a frame's changes to the backgrounds.
pub trait Layers {
    /// Scrolls the `planes`, and turns each on or off.
    fn place(&mut self, planes: &[Plane]);

    /// Sets the entries along a `line` of the plane at `index`.
    fn put(&mut self, scene: &Scene, index: usize, line: Line, entries: &[Entry]);

    /// Gives the animated tile that has a `number` other pixels.
    fn animate(&mut self, number: usize, tile: &'static Tile);

    /// Sets some of the 256 colours.
    fn color(&mut self, first: usize, colors: &[u16]);
}

/// The level that shows, and how much of it is in video memory.
#[derive(Debug)]
pub struct Scroller {
    source: Source,
    /// The level.
    pub scene: Scene,
    planes: [Plane; LAYERS as usize],
    plane_count: usize,
    /// Whether the rings hold what their planes say.
    is_filled: bool,
    edits: Digest,
    clocks: Clocks,
    fade: Recolor,
    has_colors: bool,
    /// Whether any level has set the backdrop. Until then that is the game's.
    owns_backdrop: bool,
    /// Whether the last view had every layer and no edits.
    was_plain: bool,
    buffer: Buffer,
}

impl Scroller {
    /// One without a level.
    pub const EMPTY: Self = Self {
        source: Source::NONE,
        scene: Scene::EMPTY,
        planes: [Plane::EMPTY; LAYERS as usize],
        plane_count: 0,
        is_filled: false,
        edits: Digest::EMPTY,
        clocks: Clocks::UNSET,
        fade: Effects::NONE.recolor,
        has_colors: false,
        owns_backdrop: false,
        was_plain: false,
        buffer: Buffer::EMPTY,
    };

    /// The level's planes, the lowest first.
    #[inline(always)]
    pub fn planes(&self) -> &[Plane] {
        self.planes.get(..self.plane_count).unwrap_or_default()
    }

    /// Whether the view has the plane at `index`.
    #[inline(always)]
    pub const fn is_shown(&self, index: usize) -> bool {
        self.planes[index].is_shown
    }

    /// Whether that is its level.
    #[inline(always)]
    pub fn has(&self, source: Source) -> bool {
        self.source.is(source)
    }

    /// Changes to another level, of which nothing is in video memory.
    #[cold]
    #[inline(never)]
    pub fn enter(&mut self, source: Source) {
        let scene = Scene::new(source);
        *self = Self {
            source,
            scene,
            fade: self.fade,
            owns_backdrop: self.owns_backdrop,
            ..Self::EMPTY
        };
        for (plane, &place) in self.planes.iter_mut().zip(list(scene.words, scene.row.planes)) {
            *plane = Plane::new(scene.words, place);
            self.plane_count += 1;
        }
    }

    /// Has the next update write every entry again.
    pub const fn refill(&mut self) {
        self.is_filled = false;
    }

    /// Fades the level from the next update on.
    pub fn set_fade(&mut self, color: Color, amount: u8) {
        let fade = Effects::NONE.fade(color, amount).recolor;
        self.has_colors &= self.fade.is(&fade);
        self.fade = fade;
    }

    /// Gives `layers` what differs from the last update.
    ///
    /// # Errors
    /// If backgrounds cannot show the view.
    #[inline(always)]
    pub fn update<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
        camera: [i32; 2],
        layers: &mut impl Layers,
    ) -> Result<(), Error> {
        let is_plain = !view.has_edits() && view.shows_all();
        let mut new_edits = None;
        if !(is_plain && self.was_plain) {
            new_edits = self.apply_view(view)?;
            self.was_plain = is_plain;
        }
        if !self.has_colors {
            self.write_colors(layers);
        }
        if !self.clocks.are_still_at(view.time_ms) {
            self.clocks.set(&self.scene, view.time_ms, |number, tile| layers.animate(number, tile));
        }
        let mut must_move = self.aim(
            camera[0].saturating_sub(view.position[0]),
            camera[1].saturating_sub(view.position[1]),
        );
        if !self.is_filled {
            // The planes of a new level stay off until their maps are right.
            self.move_to_targets(view, layers);
            must_move = false;
        }
        layers.place(self.planes());
        if must_move {
            self.move_to_targets(view, layers);
        }
        if let Some(kept) = new_edits {
            self.write_edits(view, kept, layers);
        }
        Ok(())
    }

    /// Notes which planes a view shows. If its edits have changed, gives how many of them are in the maps.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn apply_view<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
    ) -> Result<Option<Kept>, Error> {
        self.was_plain = false;
        let (digest, kept) = self.edits.updated(view);
        if digest != self.edits {
            edits::check_cells(&self.scene, view, kept)?;
        }
        edits::check_objects(&self.scene, view)?;
        let shows_all = view.shows_all();
        for plane in self.planes.iter_mut().take(self.plane_count) {
            plane.is_shown = shows_all || is_shown(plane, view)?;
        }
        Ok((core::mem::replace(&mut self.edits, digest) != digest).then_some(kept))
    }

    /// Tiles that stream were counted only for cameras that see the level.
    #[inline(always)]
    #[allow(clippy::manual_clamp, reason = "`clamp` stays a call into the cartridge")]
    fn within_reach(&self, camera: i32, axis: usize) -> i32 {
        if self.scene.streams() {
            clamped_camera(camera, [self.scene.row.width, self.scene.row.height][axis], axis)
        } else {
            camera.max(-FARTHEST).min(FARTHEST)
        }
    }

    /// Gives each plane its target for a camera, and says whether any has to move.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn aim(&mut self, x: i32, y: i32) -> bool {
        let camera = [self.within_reach(x, 0), self.within_reach(y, 1)];
        let travel = [self.scene.row.travel_x, self.scene.row.travel_y];
        let mut must_move = !self.is_filled;
        let mut lagging = None;
        for plane in &mut self.planes[..self.plane_count] {
            plane.aim(camera, travel);
            must_move |= plane.must_move();
            if plane.target[0] != plane.ahead[0] || plane.target[1] != plane.ahead[1] {
                lagging = Some(plane);
            }
        }
        match lagging {
            Some(plane) if !must_move => {
                let axis = usize::from(plane.target[0] == plane.ahead[0]);
                plane.target[axis] = plane.ahead[axis];
                true
            }
            _ => must_move,
        }
    }

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn move_to_targets<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
        layers: &mut impl Layers,
    ) {
        // What leaves makes room for what comes.
        if self.scene.streams() {
            self.clear_leaving(layers);
        }
        if !self.is_filled || self.planes().iter().any(Plane::must_jump) {
            return self.fill(view, layers);
        }
        for index in 0..self.planes().len() {
            let plane = &mut self.planes[index];
            if plane.must_move() {
                let old = core::mem::replace(&mut plane.origin, plane.target);
                for_each_new_line(old, plane.target, |line, len| {
                    self.write(view, index, line, len, layers)
                });
            }
        }
    }

    #[inline(never)]
    fn clear_leaving(&self, layers: &mut impl Layers) {
        for (index, plane) in self.planes().iter().enumerate() {
            for_each_new_line(plane.target, plane.origin, |line, len| {
                layers.put(&self.scene, index, line, &[Entry::CLEAR; 32][..len]);
            });
        }
    }

    /// Goes from the top down, and so stays ahead of the display if the vertical blank ends.
    #[cold]
    #[inline(never)]
    fn fill<L: LevelKey>(&mut self, view: &ViewOptions<'_, L>, layers: &mut impl Layers) {
        for plane in &mut self.planes {
            (plane.origin, plane.ahead) = (plane.target, plane.target);
        }
        for row in 0..WINDOW[1] {
            (0..self.plane_count).for_each(|index| self.write_row(view, index, row, layers));
        }
        self.is_filled = true;
    }

    fn write_row<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
        index: usize,
        row: i32,
        layers: &mut impl Layers,
    ) {
        let [left, top] = self.planes[index].origin;
        self.write(
            view,
            index,
            Line { first: [left, top + row], is_column: false },
            WINDOW[0] as usize,
            layers,
        );
    }

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn write<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
        index: usize,
        line: Line,
        len: usize,
        layers: &mut impl Layers,
    ) {
        let plane = &self.planes[index];
        let entries = plane.read(line, len, &mut self.buffer);
        if let Some(edited) = plane.edited.as_ref().filter(|_| view.has_edits()) {
            edits::apply(view, plane, edited, line, entries);
        }
        layers.put(&self.scene, index, line, entries);
    }

    /// Writes the cells of the edits after those that are `kept`, or else all that can be edited.
    #[cold]
    #[inline(never)]
    fn write_edits<L: LevelKey>(
        &mut self,
        view: &ViewOptions<'_, L>,
        kept: Kept,
        layers: &mut impl Layers,
    ) {
        for index in 0..self.plane_count {
            let plane = self.planes[index];
            let Some(edited) = &plane.edited else { continue };
            let Kept::First(known) = kept else {
                (0..WINDOW[1]).for_each(|row| self.write_row(view, index, row, layers));
                continue;
            };
            for (_, cell, _) in
                view.edited_cells().skip(known).filter(|(layer, ..)| *layer == edited.layer)
            {
                let [left, top] = edits::corner(edited, cell);
                let first = left.max(plane.origin[0]);
                let end = left
                    .saturating_add(edited.cell_columns as i32)
                    .min(plane.origin[0] + WINDOW[0]);
                for row in top..top.saturating_add(edited.cell_rows as i32) {
                    if first < end && plane.holds([first, row]) {
                        let line = Line { first: [first, row], is_column: false };
                        self.write(view, index, line, (end - first) as usize, layers);
                    }
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn write_colors(&mut self, layers: &mut impl Layers) {
        // The first colour of a bank is clear, and that of the first bank is the backdrop.
        for (bank, colors) in self.scene.banks() {
            layers.color(16 * bank + 1, &self.fade.apply(colors)[1..]);
        }
        if let Some(color) = self.scene.backdrop().or(self.owns_backdrop.then_some(0)) {
            self.owns_backdrop = true;
            layers.color(0, &self.fade.apply(&[color; 16])[15..]);
        }
        self.has_colors = true;
    }
}

#[cold]
#[inline(never)]
fn is_shown<L: LevelKey>(plane: &Plane, view: &ViewOptions<'_, L>) -> Result<bool, Error> {
    match plane.layers.iter().filter(|&&index| view.shows(index as usize)).count() {
        count if count == plane.layers.len() => Ok(true),
        0 => Ok(false),
        _ => Err(Error::Flattened),
    }
}

/// Visits the lines of a window at `new` that one at `old` lacks, each with its length.
#[inline(always)]
fn for_each_new_line(old: [i32; 2], new: [i32; 2], mut visit: impl FnMut(Line, usize)) {
    let entering = |axis: usize| {
        if new[axis] < old[axis] {
            new[axis]..old[axis].min(new[axis] + WINDOW[axis])
        } else {
            new[axis].max(old[axis] + WINDOW[axis])..new[axis] + WINDOW[axis]
        }
    };
    for column in entering(0) {
        visit(Line { first: [column, new[1]], is_column: true }, WINDOW[1] as usize);
    }
    for row in entering(1) {
        visit(Line { first: [new[0], row], is_column: false }, WINDOW[0] as usize);
    }
}
