//! Draws tiny-atlas's sprites into agb's frame, through agb's own allocators.
//!
//! Give `include_atlas!` the option `pixels = gba`. Draw any number of batches into [`Objects`], then
//! [`show`](Objects::show) them in a frame, beside any objects of agb's own. The repository's
//! `examples/consoles/agb` is a whole ROM.

#![no_std]

extern crate alloc;

mod memory;

use alloc::vec::Vec;

use agb::display::object::{AffineMatrixObject, AffineMode, Object, ObjectAffine};
use agb::display::{AffineMatrix, GraphicsFrame, Priority};
use agb::fixnum::Num;
use memory::Memory;
use tiny_atlas::pixels::GbaTiles;
use tiny_atlas::{Backend, DrawList, Float, Int};
use tiny_atlas_gba::__private::{Lines, Piece, Stage, place_floats, place_ints};
pub use tiny_atlas_gba::{Effects, Error};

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
    /// From back to front.
    staged: Vec<Staged>,
    matrices: Vec<([i16; 4], AffineMatrixObject)>,
    lines: Lines,
    priority: Priority,
    memory: Memory,
}

enum Staged {
    Upright(Object),
    Turned(ObjectAffine),
}

impl Objects {
    /// A backend with nothing drawn.
    pub fn new() -> Self {
        let frame = Frame {
            staged: Vec::new(),
            matrices: Vec::new(),
            lines: Lines::EMPTY,
            priority: Priority::P0,
            memory: Memory::default(),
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
    pub fn show(&mut self, frame: &mut GraphicsFrame<'_>) {
        for staged in self.frame.staged.iter().rev() {
            match staged {
                Staged::Upright(object) => object.show(frame),
                Staged::Turned(object) => object.show(frame),
            }
        }
        self.clear();
    }

    /// Forgets what has been drawn since the last frame was shown.
    pub fn clear(&mut self) {
        self.frame.staged.clear();
        self.frame.matrices.clear();
        self.frame.lines = Lines::EMPTY;
        self.frame.memory.end_frame();
    }
}

impl Default for Objects {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Objects {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Objects({} drawn)", self.frame.staged.len())
    }
}

impl Frame {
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
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        if self.staged.len() == MAX_OBJECTS {
            return Err(Error::TooManyObjects);
        }
        let sprite = self.memory.sprite(&piece)?;
        let [x, y] = piece.position;
        let [flip_x, flip_y] = piece.flips;
        let staged = match piece.turn {
            None => {
                let mut object = Object::new(sprite);
                object
                    .set_pos((x, y))
                    .set_hflip(flip_x)
                    .set_vflip(flip_y)
                    .set_priority(self.priority);
                Staged::Upright(object)
            }
            Some(turn) => {
                let mode =
                    if turn.is_double { AffineMode::AffineDouble } else { AffineMode::Affine };
                let mut object = ObjectAffine::new(sprite, self.matrix(turn.matrix)?, mode);
                object.set_pos((x, y)).set_priority(self.priority);
                Staged::Turned(object)
            }
        };
        self.staged.push(staged);
        self.lines.add(&piece);
        Ok(())
    }
}

impl Backend<GbaTiles, Int> for Objects {
    type Error = Error;

    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Int>) -> Result<(), Error> {
        place_ints(art, list, &self.effects, &mut self.frame)?;
        self.frame.lines.check(LINE_PIXELS)
    }
}

impl Backend<GbaTiles, Float> for Objects {
    type Error = Error;

    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Float>) -> Result<(), Error> {
        place_floats(art, list, &self.effects, &mut self.frame)?;
        self.frame.lines.check(LINE_PIXELS)
    }
}
