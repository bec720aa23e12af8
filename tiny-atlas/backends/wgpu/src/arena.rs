//! The buffer that holds one pass's sprites.
//!
//! A queue applies all its writes before any pass of a submission runs. So no part of a buffer can
//! be used twice until the GPU is done with the pass that it was lent to.

use std::sync::Arc;

use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device};

use crate::Error;
use crate::pass::Settings;

const LEAST_BYTES: u64 = 1 << 14;

#[derive(Debug, Default)]
pub(crate) struct Arena {
    /// The buffer, and its bind group for a list's settings.
    buffer: Option<(Buffer, BindGroup)>,
    used: u64,
    /// A pass holds a clone until it has run or has been dropped.
    loan: Arc<()>,
}

impl Arena {
    pub(crate) fn is_free(&self) -> bool {
        Arc::strong_count(&self.loan) == 1
    }

    pub(crate) fn capacity(&self) -> u64 {
        self.buffer.as_ref().map_or(0, |(buffer, _)| buffer.size())
    }

    pub(crate) fn lend_to(&mut self, pass: &wgpu::RenderPass<'_>) {
        let loan = self.loan.clone();
        pass.on_submitted_work_done(move || drop(loan));
        self.used = 0;
    }

    /// Room for `bytes`, and its offset. A buffer that is outgrown lives on in the pass.
    pub(crate) fn take(
        &mut self,
        device: &Device,
        layout: &BindGroupLayout,
        bytes: u64,
    ) -> Result<(&Buffer, &BindGroup, u64), Error> {
        // The most that any device asks of a uniform's offset.
        let mut start = self.used.next_multiple_of(256);
        if start + bytes > self.capacity() {
            let limit = device.limits().max_buffer_size.min(u32::MAX.into());
            if bytes > limit {
                return Err(Error::TooManySprites);
            }
            let size = (start + bytes).next_power_of_two().max(LEAST_BYTES).min(limit);
            self.buffer = Some(create(device, layout, size));
            start = 0;
        }
        self.used = start + bytes;
        let (buffer, group) = self.buffer.as_ref().ok_or(Error::TooManySprites)?;
        Ok((buffer, group, start))
    }
}

fn create(device: &Device, layout: &BindGroupLayout, size: u64) -> (Buffer, BindGroup) {
    let usage = BufferUsages::VERTEX | BufferUsages::UNIFORM | BufferUsages::COPY_DST;
    let label = Some("tiny-atlas sprites");
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label,
        size,
        usage,
        mapped_at_creation: false,
    });
    let binding = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: Some(Settings::SIZE) };
    let entries =
        &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(binding) }];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries });
    (buffer, group)
}
