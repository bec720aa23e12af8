//! Draws tiny-atlas batches into a wgpu render pass that you own.
//!
//! Sprites are uploaded as they are and drawn as instances, with one draw call for each run on a
//! page. The shader reads the frame table from a texture, so WebGL2's limits are enough.
//!
//! ```no_run
//! # tiny_atlas::include_atlas!("../../assets/hero.png");
//! # fn main() {}
//! # fn example(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat,
//! #     mut pass: wgpu::RenderPass<'_>, batch: tiny_atlas::Batch<Vec<tiny_atlas::Sprite<hero::Sheet>>>,
//! # ) -> Result<(), tiny_atlas_wgpu::Error> {
//! let mut renderer = tiny_atlas_wgpu::Renderer::new(device, queue, format);
//! let texture = renderer.load::<hero::Sheet>()?;
//!
//! // In each frame:
//! batch.draw(&mut renderer.in_pass(&mut pass, [800, 600]), &texture)?;
//! # Ok(())
//! # }
//! ```

mod arena;
mod error;
mod page;
mod pass;
mod pipeline;

pub use error::Error;
pub use page::Page;
pub use pass::Pass;
pub use pipeline::Target;
use tiny_atlas::pixels::Rgba8;
use tiny_atlas::{Sheet, Sprite, Texture};

use arena::Arena;
use pipeline::Pipelines;

/// The pipelines and buffers for one kind of render target.
#[derive(Debug)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    /// One for each pass that the GPU may not have finished.
    arenas: Vec<Arena>,
    /// Integer sprites, on their way to the GPU as ordinary ones.
    converted: Vec<Sprite>,
}

impl Renderer {
    /// A renderer for passes with one colour attachment. `target` may be just its format.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let pipelines = Pipelines::new(device, target.into());
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines,
            arenas: Vec::new(),
            converted: Vec::new(),
        }
    }

    /// Decodes and uploads every page of a sheet. Any renderer on the same device can draw them.
    ///
    /// # Errors
    /// If a page cannot be decoded, or is over the device's limit on textures.
    pub fn load<S: Sheet>(&self) -> Result<Texture<S, Page, Vec<Page>>, Error> {
        Texture::load(|page| {
            page::check_size(&self.device, [page.width, page.height])?;
            self.upload(&page.decode()?)
        })
    }

    /// Uploads one page, such as for a sheet that was parsed at run time.
    ///
    /// # Errors
    /// If the page is empty, or over the device's limit on textures.
    pub fn upload(&self, pixels: &Rgba8<impl AsRef<[u8]>>) -> Result<Page, Error> {
        Page::new(&self.device, &self.queue, pixels)
    }

    /// A backend that records into `pass`, whose attachment is `size` pixels wide and high.
    ///
    /// Any number of passes may go into one submission. It leaves the pass with its own pipeline,
    /// bind groups 0 and 1 and vertex buffers 0 and 1, and after a clip with no scissor rectangle.
    pub fn in_pass<'a, 'b>(
        &'a mut self,
        pass: &'a mut wgpu::RenderPass<'b>,
        size: [u32; 2],
    ) -> Pass<'a, 'b> {
        let arena = self.arenas.iter().position(Arena::is_free).unwrap_or(self.arenas.len());
        if arena == self.arenas.len() {
            self.arenas.push(Arena::default());
        }
        self.arenas[arena].lend_to(pass);
        Pass::new(self, pass, size, arena)
    }

    /// The bytes of its buffers, which grow to what a frame needs and are then reused.
    pub fn buffer_bytes(&self) -> u64 {
        self.arenas.iter().map(Arena::capacity).sum()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
