//! A page's pixels on the GPU, and the frame table that goes with them.

use std::sync::{Mutex, PoisonError};

use tiny_atlas::pixels::{Pixels, Rgba8};
use tiny_atlas::{FrameRow, FramesKey};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureFormat, TextureView};

use crate::Error;

/// As in the shader. With two texels a frame, the largest table is 512 × 256.
const FRAMES_PER_ROW: usize = 256;

/// One page of a sheet, uploaded.
#[derive(Debug)]
pub struct Page {
    pub(crate) size: [u16; 2],
    pixels: TextureView,
    /// The table that it was last drawn with, which hot reload may change.
    table: Mutex<Option<Table>>,
}

#[derive(Debug)]
struct Table {
    key: Option<FramesKey>,
    frames: Vec<FrameRow>,
    group: BindGroup,
}

impl Page {
    pub(crate) fn new(
        device: &Device,
        queue: &Queue,
        pixels: &Rgba8<impl AsRef<[u8]>>,
    ) -> Result<Self, Error> {
        let size = pixels.size();
        check_size(device, size.map(u32::from))?;
        // Never sRGB: the shader works on the stored levels, as the canvas does.
        let pixels =
            upload(device, queue, size.map(u32::from), TextureFormat::Rgba8Unorm, pixels.bytes());
        Ok(Self { size, pixels, table: Mutex::new(None) })
    }

    pub(crate) fn bind_group(
        &self,
        device: &Device,
        queue: &Queue,
        layout: &BindGroupLayout,
        (frames, key): (&[FrameRow], Option<FramesKey>),
    ) -> BindGroup {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        table.take_if(|known| (key.is_none() || known.key != key) && known.frames != frames);
        let table = table.get_or_insert_with(|| {
            let rows = upload_table(device, queue, frames);
            let entry = |binding, view| wgpu::BindGroupEntry {
                binding,
                resource: wgpu::BindingResource::TextureView(view),
            };
            let entries = &[entry(0, &self.pixels), entry(1, &rows)];
            let label = Some("tiny-atlas page");
            let group =
                device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries });
            Table { key, frames: frames.to_vec(), group }
        });
        table.key = key;
        table.group.clone()
    }
}

pub(crate) fn check_size(device: &Device, size: [u32; 2]) -> Result<(), Error> {
    let limit = device.limits().max_texture_dimension_2d;
    if size.iter().all(|side| (1..=limit).contains(side)) {
        Ok(())
    } else {
        Err(Error::PageSize { size, limit })
    }
}

fn upload_table(device: &Device, queue: &Queue, frames: &[FrameRow]) -> TextureView {
    // At least one empty row follows the frames, for a sprite whose index is past them.
    let rows = frames.len() / FRAMES_PER_ROW + 1;
    let texels = frames.iter().map(|it| {
        let place = [
            it.x,
            it.y,
            it.width,
            it.height,
            it.local_x,
            it.local_y,
            it.canvas_width,
            it.canvas_height,
        ];
        [place, [it.pivot_x as u16, it.pivot_y as u16, it.rotated.into(), 0, 0, 0, 0, 0]]
    });
    let mut texels = Vec::from_iter(texels);
    texels.resize(rows * FRAMES_PER_ROW, [[0; 8]; 2]);
    let size = [2 * FRAMES_PER_ROW as u32, rows as u32];
    upload(device, queue, size, TextureFormat::Rgba32Uint, bytemuck::cast_slice(&texels))
}

fn upload(
    device: &Device,
    queue: &Queue,
    [width, height]: [u32; 2],
    format: TextureFormat,
    bytes: &[u8],
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("tiny-atlas"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), bytes)
        .create_view(&Default::default())
}
