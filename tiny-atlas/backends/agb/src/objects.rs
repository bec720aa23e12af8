//! The objects of a frame, as agb's.

use alloc::vec::Vec;

use agb::display::object::{AffineMatrixObject, AffineMode, ObjectAffine};
use agb::display::{AffineMatrix, GraphicsFrame, Priority};
use agb::fixnum::Num;
use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{Backend, DrawList, Float, Int};
use tiny_atlas_gba::__private::{Lines, Piece, Stage, Turn, place_floats, place_ints};
use tiny_atlas_gba::{Effects, Error};

use crate::memory::Memory;

const MAX_OBJECTS: usize = 128;
const MAX_MATRICES: usize = 32;
const LINE_PIXELS: u16 = 1210;

/// The backend: the objects of the next frame, and the video memory that they hold.
///
/// It holds tiles and palettes only while they show, so that the rest is free for agb. agb does not
/// say how many objects and matrices its own sprites take, so the [errors](Error) count only these.
pub struct Objects {
    frame: Frame,
    effects: Effects,
}

struct Frame {
    /// How many objects have been drawn, which may be more than there is room for.
    len: usize,
    /// From back to front, and round again, so that those in front stay.
    staged: [Staged; MAX_OBJECTS],
    turned: Vec<ObjectAffine>,
    matrices: Vec<([i16; 4], AffineMatrixObject)>,
    lines: Lines,
    priority: Priority,
    memory: Memory,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Staged {
    /// That of its object in the memory, or among those that are turned.
    index: u16,
    position: [i16; 2],
    /// Its flips in bits 0 and 1, and [`TURNED`].
    bits: u8,
    priority: Priority,
}

const TURNED: u8 = 1 << 2;

impl Objects {
    /// A backend with nothing drawn.
    pub fn new() -> Self {
        let frame = Frame {
            len: 0,
            staged: [Staged { index: 0, position: [0; 2], bits: 0, priority: Priority::P0 };
                MAX_OBJECTS],
            turned: Vec::new(),
            matrices: Vec::new(),
            lines: Lines::EMPTY,
            priority: Priority::P0,
            memory: Memory::new(),
        };
        Self { frame, effects: Effects::NONE }
    }

    /// Sets where later batches lie among the backgrounds.
    ///
    /// Among objects it comes before the order of drawing, so go from the back to the front.
    pub fn set_priority(&mut self, priority: Priority) {
        self.frame.priority = priority;
    }

    /// Sets how the sprites of later draws are turned, scaled and coloured. A [`Sprite`](tiny_atlas::Sprite)
    /// has its own turn and scale, and any flash of its own takes the place of the fade.
    pub fn set_effects(&mut self, effects: Effects) {
        self.effects = effects;
    }

    /// Puts what has been drawn into `frame`, and starts the next. Call it once a frame. As ever in agb,
    /// what is shown earlier lies in front.
    #[inline(never)]
    #[cfg_attr(feature = "iwram", allow(unsafe_code), unsafe(link_section = ".iwram.tiny_atlas"))]
    pub fn show(&mut self, frame: &mut GraphicsFrame<'_>) {
        let Frame { len, staged, turned, memory, .. } = &mut self.frame;
        for at in (len.saturating_sub(MAX_OBJECTS)..*len).rev() {
            let Staged { index, position: [x, y], bits, priority } = staged[at % MAX_OBJECTS];
            if bits & TURNED != 0 {
                show_turned(turned, index, frame);
            } else if let Some(object) = memory.object(index) {
                object
                    .set_pos((i32::from(x), i32::from(y)))
                    .set_hflip(bits & 1 != 0)
                    .set_vflip(bits & 2 != 0)
                    .set_priority(priority)
                    .show(frame);
            }
        }
        self.clear();
    }

    /// Forgets what has been drawn since the last frame was shown.
    #[inline(never)]
    #[cfg_attr(feature = "iwram", allow(unsafe_code), unsafe(link_section = ".iwram.tiny_atlas"))]
    pub fn clear(&mut self) {
        self.frame.len = 0;
        self.frame.turned.clear();
        self.frame.matrices.clear();
        self.frame.lines = Lines::EMPTY;
        self.frame.memory.end_frame();
    }
}

#[inline(never)]
fn show_turned(turned: &[ObjectAffine], index: u16, frame: &mut GraphicsFrame<'_>) {
    turned.get(usize::from(index)).into_iter().for_each(|it| it.show(frame));
}

impl Default for Objects {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Objects {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Objects({} drawn)", self.frame.len)
    }
}

impl Frame {
    #[inline(always)]
    fn check(&self) -> Result<(), Error> {
        if self.len > MAX_OBJECTS {
            return Err(Error::TooManyObjects);
        }
        self.lines.check(LINE_PIXELS)
    }

    /// Makes a turned object like the upright one at `index`, and gives its own index.
    #[inline(never)]
    fn turn(&mut self, index: usize, [x, y]: [i32; 2], turn: Turn) -> Result<usize, Error> {
        let mode = if turn.is_double { AffineMode::AffineDouble } else { AffineMode::Affine };
        let mut object =
            ObjectAffine::new(self.memory.sprite(index), self.matrix(turn.matrix)?, mode);
        object.set_pos((x, y)).set_priority(self.priority);
        self.turned.push(object);
        Ok(self.turned.len() - 1)
    }

    /// agb gives a matrix one place in a frame, however many objects share it.
    fn matrix(&mut self, numbers: [i16; 4]) -> Result<AffineMatrixObject, Error> {
        if let Some((_, matrix)) = self.matrices.iter().find(|it| it.0 == numbers) {
            return Ok(matrix.clone());
        }
        if self.matrices.len() == MAX_MATRICES {
            return Err(Error::TooManyMatrices);
        }
        let [a, b, c, d] = numbers.map(Num::<i16, 8>::from_raw);
        let matrix = AffineMatrixObject::new(AffineMatrix { a, b, c, d, x: 0.into(), y: 0.into() });
        self.matrices.push((numbers, matrix.clone()));
        Ok(matrix)
    }
}

impl Stage for Frame {
    #[inline(always)]
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        let mut index = self.memory.index_of(&piece)?;
        let mut bits = u8::from(piece.flips[0]) | u8::from(piece.flips[1]) << 1;
        if let Some(turn) = piece.turn {
            index = self.turn(index, piece.position, turn)?;
            bits |= TURNED;
        }
        let [x, y] = piece.position;
        self.staged[self.len % MAX_OBJECTS] = Staged {
            index: index as u16,
            position: [x as i16, y as i16],
            bits,
            priority: self.priority,
        };
        self.len += 1;
        self.lines.add(&piece);
        Ok(())
    }
}

/// The stage of a draw whose sprites may each have a flash.
struct Flashing<'a>(&'a mut Frame);

impl Stage for Flashing<'_> {
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        self.0.memory.set_recolor(piece.recolor);
        self.0.add(piece)
    }
}

impl Backend<GbaTiles, Int> for Objects {
    type Error = Error;

    #[inline(never)]
    #[cfg_attr(
        feature = "iwram",
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Int>) -> Result<(), Error> {
        self.frame.memory.set_recolor(self.effects.recolor());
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
