//! The objects of a frame, as the hardware's attributes.

use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{Backend, DrawList, Float, Int};

use crate::lines::Lines;
use crate::palettes::Palettes;
use crate::piece::{Piece, Stage, TileImage};
use crate::place::{place_floats, place_ints};
use crate::tiles::Tiles;
use crate::{Effects, Error, Ranges, VideoMemory};

const HIDDEN: [u16; 3] = [1 << 9, 0, 0];
/// The part of the third attribute that is the first tile.
const TILE_BITS: u16 = 0x3ff;

/// The backend: the objects of the next frame, and what is in video memory already. About 6 KB.
#[derive(Debug)]
pub struct Objects {
    frame: Frame,
    effects: Effects,
    /// How many objects the last commit left showing, or may have been showing before the first.
    shown: usize,
}

#[derive(Debug)]
struct Frame {
    /// How many objects have been drawn, which may be more than there is room for.
    len: usize,
    room: usize,
    priority: u16,
    /// The addresses of some palettes that this draw has used, each with the top of its third attribute.
    known_palettes: [(usize, u16); 4],
    /// From back to front, and round again, so that those in front stay.
    staged: [Staged; 128],
    lines: Lines,
    ranges: Ranges,
    matrices: [[i16; 4]; 32],
    matrix_count: usize,
    tiles: Tiles,
    palettes: Palettes,
}

/// An object's attributes, and the resident that has its tiles.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
struct Staged {
    attributes: [u16; 3],
    resident: u8,
}

// The loops over the sprites go in `.iwram`, which the `gba` crate's linker scripts put in the
// processor's own RAM. That is safe: a script that lacks it leaves them in the cartridge.
impl Objects {
    /// A backend that keeps to `ranges`.
    pub const fn new(ranges: Ranges) -> Self {
        let room = (ranges.objects.end - ranges.objects.start) as usize;
        let frame = Frame {
            len: 0,
            room,
            priority: 0,
            known_palettes: [(0, 0); 4],
            staged: [Staged { attributes: [0; 3], resident: 0 }; 128],
            lines: Lines::EMPTY,
            matrices: [[0; 4]; 32],
            matrix_count: 0,
            tiles: Tiles::new(ranges.tiles.start..ranges.tiles.end),
            palettes: Palettes::new(ranges.palettes.start..ranges.palettes.end),
            ranges,
        };
        Self { frame, effects: Effects::NONE, shown: room }
    }

    /// Sets where later batches lie among the backgrounds: from 0, in front, to 3.
    ///
    /// Among objects it comes before the order of drawing, so go from higher numbers to lower.
    pub fn set_priority(&mut self, priority: u8) {
        self.frame.priority = u16::from(priority.min(3)) << 10;
    }

    /// Sets how the sprites of later draws are turned, scaled and coloured. A [`Sprite`](tiny_atlas::Sprite)
    /// has its own turn and scale, and any flash of its own takes the place of the fade.
    pub fn set_effects(&mut self, effects: Effects) {
        self.effects = effects;
    }

    /// Shows what has been drawn, and starts the next frame. Call it at the start of the vertical blank.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    pub fn commit(&mut self, memory: &mut impl VideoMemory) {
        let frame = &mut self.frame;
        if frame.tiles.has_waiting() {
            frame.place_waiting();
        }
        let first = usize::from(frame.ranges.objects.start);
        let count = frame.len.min(frame.room);
        // The hardware puts lower entries in front.
        for index in 0..count {
            memory.write_object(
                first + index,
                frame.staged[(frame.len - 1 - index) % 128].attributes,
            );
        }
        (count..self.shown).for_each(|index| memory.write_object(first + index, HIDDEN));
        frame.write_matrices(memory);
        frame.palettes.write_new(memory);
        frame.tiles.write_new(memory);
        self.shown = count;
        self.clear();
    }

    /// Forgets what has been drawn since the last commit.
    #[inline(never)]
    pub fn clear(&mut self) {
        let frame = &mut self.frame;
        frame.len = 0;
        frame.lines = Lines::EMPTY;
        frame.matrix_count = 0;
        frame.palettes.end_frame();
        frame.tiles.end_frame();
    }
}

impl Frame {
    #[inline(always)]
    fn check(&self) -> Result<(), Error> {
        if self.len > self.room {
            return Err(Error::TooManyObjects);
        }
        self.lines.check(self.ranges.line_pixels)
    }

    #[inline(always)]
    fn forget_palettes(&mut self) {
        for at in 0..4 {
            self.known_palettes[at].0 = 0;
        }
    }

    #[cold]
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn admit(&mut self, found: u8, image: TileImage) -> Result<(u8, u16), Error> {
        let resident = self.tiles.admit(found, image).ok_or(Error::TooManyTiles)?;
        Ok((resident, self.tiles.first_tile(resident)))
    }

    /// Tiles that had to wait get a place, for which others may move.
    #[cold]
    #[inline(never)]
    fn place_waiting(&mut self) {
        self.tiles.place_waiting();
        for Staged { attributes: [.., third], resident } in self.staged.iter_mut().take(self.len) {
            *third = *third & !TILE_BITS | self.tiles.first_tile(*resident) & TILE_BITS;
        }
    }

    /// The hardware's number for a matrix, which objects that are turned alike share.
    fn matrix_number(&mut self, matrix: [i16; 4]) -> Result<u16, Error> {
        let known = self.matrices[..self.matrix_count].iter().position(|it| *it == matrix);
        let index = known.unwrap_or(self.matrix_count);
        if index >= self.ranges.matrices.len() {
            return Err(Error::TooManyMatrices);
        }
        (self.matrices[index], self.matrix_count) = (matrix, self.matrix_count.max(index + 1));
        Ok(self.ranges.matrices.start + index as u16)
    }

    #[inline(never)]
    fn write_matrices(&self, memory: &mut impl VideoMemory) {
        for (index, &matrix) in
            self.ranges.matrices.clone().zip(&self.matrices[..self.matrix_count])
        {
            memory.write_matrix(index.into(), matrix);
        }
    }
}

/// The stage of a draw whose sprites are all recoloured alike.
impl Stage for Frame {
    #[inline(always)]
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        let palette = piece.palette()?;
        let slot = usize::from(piece.object.palette) % 4;
        if self.known_palettes[slot].0 != palette.as_ptr().addr() {
            let bank =
                self.palettes.bank_of(palette, piece.recolor).ok_or(Error::TooManyPalettes)?;
            self.known_palettes[slot] = (palette.as_ptr().addr(), bank << 12 | self.priority);
        }
        let (mode, flips_or_matrix) = match piece.turn {
            None => (0, u16::from(piece.flips[0]) << 12 | u16::from(piece.flips[1]) << 13),
            Some(turn) => {
                (1 << 8 | u16::from(turn.is_double) << 9, self.matrix_number(turn.matrix)? << 9)
            }
        };
        let (resident, tile) = match self.tiles.find(piece.key()) {
            Ok(known) => known,
            Err(found) => self.admit(found, piece.image()?)?,
        };
        let [x, y] = piece.position;
        let [shape, size] = piece.shape_and_size();
        let attributes = [
            y as u16 & 0xff | mode | u16::from(shape) << 14,
            x as u16 & 0x1ff | flips_or_matrix | u16::from(size) << 14,
            self.known_palettes[slot].1 | tile & TILE_BITS,
        ];
        self.staged[self.len & 127] = Staged { attributes, resident };
        self.len += 1;
        self.lines.add(&piece);
        Ok(())
    }
}

/// The stage of a draw whose sprites may each have a flash.
struct Flashing<'a>(&'a mut Frame);

impl Stage for Flashing<'_> {
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        self.0.forget_palettes();
        self.0.add(piece)
    }
}

impl Backend<GbaTiles, Int> for Objects {
    type Error = Error;

    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Int>) -> Result<(), Error> {
        self.frame.forget_palettes();
        place_ints(art, list, &self.effects, &mut self.frame)?;
        self.frame.check()
    }
}

impl Backend<GbaTiles, Float> for Objects {
    type Error = Error;

    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Float>) -> Result<(), Error> {
        place_floats(art, list, &self.effects, &mut Flashing(&mut self.frame))?;
        self.frame.check()
    }
}
