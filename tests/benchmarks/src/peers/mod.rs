//! Other CPU renderers. Blending treats red and blue alike, so each gets the order that it is best at.

pub mod pixman;
pub mod sdl;
pub mod skia;

/// A renderer that has been given a scene's art, and draws that scene on a screen.
pub struct Peer<'a> {
    pub name: String,
    pub draw: Draw<'a>,
}

pub type Draw<'a> = Box<dyn FnMut(&mut [u32]) + 'a>;
