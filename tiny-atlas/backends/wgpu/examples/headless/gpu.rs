//! A device without a window, and a target that can be read back.

use std::error::Error;

use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

impl Gpu {
    /// Asks for no more than WebGL2 has. `WGPU_BACKEND` chooses the API.
    pub(crate) fn new() -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        println!("{} through {:?}", adapter.get_info().name, adapter.get_info().backend);
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { device, queue })
    }

    pub(crate) fn target(&self, [width, height]: [u32; 2], format: TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Submits `encoder`, and returns the target's four bytes a pixel.
    pub(crate) fn read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        target: &wgpu::Texture,
    ) -> Result<Vec<u8>> {
        let stride = (target.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = (stride * target.height()).into();
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let rows = buffer.get_mapped_range(..)?;
        Ok(rows
            .chunks(stride as usize)
            .flat_map(|row| &row[..target.width() as usize * 4])
            .copied()
            .collect())
    }
}

/// A pass that clears `target` to some RGBA bytes, or else keeps what is there.
pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    clear: Option<[u8; 4]>,
) -> wgpu::RenderPass<'a> {
    let levels = clear.map(|color| color.map(|level| f64::from(level) / 255.0));
    let load = levels
        .map_or(wgpu::LoadOp::Load, |[r, g, b, a]| wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
    let view = &target.create_view(&Default::default());
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}
