//! Draws tiny-atlas batches in macroquad, in order with its own drawing and under its camera.
//!
//! ```no_run
//! # tiny_atlas::include_atlas!("../../assets/hero.png");
//! # fn main() -> Result<(), tiny_atlas_macroquad::Error> {
//! # let batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY; 1]);
//! let texture = tiny_atlas_macroquad::load::<hero::Sheet>()?;
//! batch.draw(&mut tiny_atlas_macroquad::Macroquad, &texture)?;
//! # Ok(())
//! # }
//! ```
//!
//! A batch's transform and clip are in macroquad's world, before its camera. Drawing a batch ends
//! with the default material in use. The shaders are GLSL, so Metal is not supported.

mod material;

use std::cell::RefCell;
use std::fmt;

use macroquad::math::{Vec2, Vec3, Vec4};
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{FilterMode, Texture2D};
use tiny_atlas::pixels::{Pixels, Rgba8};
use tiny_atlas::{Backend, Blend, DecodeError, DrawList, Kind, Sheet, Sprite, Texture, Vertex};

/// Small enough to stay in the cache on its way, and eight fill a draw call of the default size.
const SPRITES_PER_MESH: usize = 104;

/// The backend. It draws both kinds of sprite.
#[derive(Clone, Copy, Debug, Default)]
pub struct Macroquad;

/// One page of a sheet, uploaded.
#[derive(Clone, Debug)]
pub struct Page {
    texture: Texture2D,
    size: [u16; 2],
}

/// Why a sheet could not be loaded or a batch drawn.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A page's PNG could not be decoded.
    Decode(DecodeError),
    /// The texture is not of the size that the sheet's tables describe.
    Size(tiny_atlas::SizeError),
    /// The graphics driver refused the shaders, for this reason.
    Shader(String),
    /// The blend mode is newer than this backend.
    Blend(Blend),
}

/// Decodes and uploads every page of a sheet.
///
/// # Errors
/// If a page cannot be decoded.
pub fn load<S: Sheet>() -> Result<Texture<S, Page, Vec<Page>>, Error> {
    Texture::load(|page| Ok(Page::new(&page.decode().map_err(Error::Decode)?)))
}

impl Page {
    /// Uploads one page, such as for a sheet that was parsed at run time.
    pub fn new(pixels: &Rgba8<impl AsRef<[u8]>>) -> Self {
        let size @ [width, height] = pixels.size();
        let texture = Texture2D::from_rgba8(width, height, pixels.bytes());
        // Whatever the game's default is. The shader picks the nearest texel by itself.
        texture.set_filter(FilterMode::Linear);
        Self { texture, size }
    }
}

thread_local! {
    static MESH: RefCell<Mesh> = const { RefCell::new(Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None }) };
}

impl<K: Kind> Backend<Page, K> for Macroquad {
    type Error = Error;

    fn draw(&mut self, page: &Page, list: DrawList<'_, K>) -> Result<(), Error> {
        list.check_size(page.size).map_err(Error::Size)?;
        material::use_for(&list)?;
        MESH.with_borrow_mut(|mesh| {
            mesh.texture = Some(page.texture.clone());
            let mut vertices = [Vertex::default(); SPRITES_PER_MESH * 4];
            for chunk in list.chunks(SPRITES_PER_MESH) {
                chunk.write_vertices(&mut vertices);
                fill(mesh, &vertices, &chunk);
                draw_mesh(mesh);
            }
            mesh.texture = None;
        });
        macroquad::material::gl_use_default_material();
        Ok(())
    }
}

fn fill(mesh: &mut Mesh, vertices: &[Vertex], list: &DrawList<'_, impl Kind>) {
    let sprites = list.sprites();
    if mesh.indices.len() != sprites.len() * 6 {
        mesh.indices.resize(sprites.len() * 6, 0);
        tiny_atlas::write_indices(&mut mesh.indices);
        let blank = macroquad::models::Vertex {
            position: Vec3::ZERO,
            uv: Vec2::ZERO,
            color: [0; 4],
            normal: Vec4::ZERO,
        };
        mesh.vertices.resize(sprites.len() * 4, blank);
    }
    let quads = mesh.vertices.as_chunks_mut::<4>().0.iter_mut().zip(vertices.as_chunks::<4>().0);
    for ((to, from), &sprite) in quads.zip(sprites) {
        let sprite: Sprite = sprite.into();
        // The vertices of a sprite whose frame is not in the list cover nothing.
        let frame = list.frames().get(sprite.frame.index());
        let normal = frame.map_or(Vec4::ZERO, |it| material::edges_and_flash(it, sprite.flash));
        for (to, from) in to.iter_mut().zip(from) {
            [to.position.x, to.position.y] = from.position;
            to.uv = from.uv.into();
            to.color = from.color;
            to.normal = normal;
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decode(error) => error.fmt(f),
            Self::Size(error) => error.fmt(f),
            Self::Shader(why) => {
                write!(f, "the driver refused the shaders, which need OpenGL ES 2: {why}")
            }
            Self::Blend(blend) => {
                write!(f, "{blend:?} blending needs a newer tiny-atlas-macroquad")
            }
        }
    }
}

impl std::error::Error for Error {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
