//! Some batches that make one picture.

use tiny_atlas::storage::Pages;
use tiny_atlas::{Backend, Batch, Canvas, Crop, Int, IntSprite, NoTags, Sprite, Texture};

use crate::sheet::{self, Sheet};
use crate::{BACKGROUND, HEIGHT, WIDTH};

/// A batch in either form, since backends take another path where there are crops.
#[derive(Debug)]
pub(crate) enum Layer<S> {
    Whole(Batch<Vec<S>>),
    Cropped(Batch<Vec<S>, NoTags, Vec<Crop>>),
}

macro_rules! with_batch {
    ($layer:expr, $batch:ident => $action:expr) => {
        match $layer {
            Layer::Whole($batch) => $action,
            Layer::Cropped($batch) => $action,
        }
    };
}

/// One picture for a backend to draw.
#[derive(Debug)]
pub struct Scene {
    pub(crate) name: String,
    pub(crate) floats: Vec<Layer<Sprite<Sheet>>>,
    pub(crate) ints: Vec<Layer<IntSprite<Sheet>>>,
    /// Whether every texel covers whole pixels.
    pub(crate) is_aligned: bool,
}

impl Scene {
    /// What it shows, such as `"blend-add"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Draws its batches, in order.
    ///
    /// # Errors
    /// The backend's first error.
    pub fn draw<T, B, E>(
        &self,
        backend: &mut B,
        texture: &Texture<Sheet, T, impl Pages<Sheet, T>>,
    ) -> Result<(), E>
    where
        B: Backend<T, Error = E> + Backend<T, Int, Error = E>,
    {
        self.draw_floats(backend, texture)?;
        self.draw_integers(backend, texture)
    }

    /// [`draw`](Self::draw), for a backend that takes only `Sprite`s.
    ///
    /// # Errors
    /// The backend's first error.
    pub fn draw_floats<T, B: Backend<T>>(
        &self,
        backend: &mut B,
        texture: &Texture<Sheet, T, impl Pages<Sheet, T>>,
    ) -> Result<(), B::Error> {
        self.floats.iter().try_for_each(|layer| with_batch!(layer, it => it.draw(backend, texture)))
    }

    /// [`draw`](Self::draw), for a backend that takes only `IntSprite`s.
    ///
    /// # Errors
    /// The backend's first error.
    pub fn draw_integers<T, B: Backend<T, Int>>(
        &self,
        backend: &mut B,
        texture: &Texture<Sheet, T, impl Pages<Sheet, T>>,
    ) -> Result<(), B::Error> {
        self.ints.iter().try_for_each(|layer| with_batch!(layer, it => it.draw(backend, texture)))
    }

    /// The canvas's picture of it, moved by a fraction of a pixel.
    pub(crate) fn reference(&mut self, [x, y]: [f32; 2]) -> Vec<u8> {
        let mut rgba = BACKGROUND.repeat((WIDTH * HEIGHT) as usize);
        let drawn = Canvas::rgba8(&mut rgba, WIDTH, HEIGHT).and_then(|mut canvas| {
            for layer in &mut self.floats {
                with_batch!(layer, it => {
                    let camera = it.transform();
                    it.set_transform(camera.translate(x, y));
                    it.draw(&mut canvas, &sheet::PIXELS)?;
                    it.set_transform(camera);
                });
            }
            self.draw_integers(&mut canvas, &sheet::PIXELS)
        });
        drawn.expect("the sizes are the sheet's own");
        rgba
    }
}
