//! Brings a few bytes back from the GPU, without ever waiting for it.

use std::sync::{Arc, OnceLock};

pub(super) struct Readback {
    buffer: wgpu::Buffer,
    /// While a copy is under way: whether it could be mapped, once that is known.
    mapped: Option<Arc<OnceLock<bool>>>,
}

impl Readback {
    pub fn new(device: &wgpu::Device, size: u64) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, mapped: None }
    }

    /// Whether no copy is under way, or waiting to be taken.
    pub fn is_free(&self) -> bool {
        self.mapped.is_none()
    }

    /// Has the first `size` bytes of a buffer copied when the encoder's work is done.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, from: &wgpu::Buffer, size: u64) {
        let mapped = self.mapped.insert(Arc::default()).clone();
        encoder.copy_buffer_to_buffer(from, 0, &self.buffer, 0, size);
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |result| {
            mapped.get_or_init(|| result.is_ok());
        });
    }

    pub fn has_arrived(&self) -> bool {
        self.mapped.as_ref().is_some_and(|mapped| mapped.get().is_some())
    }

    /// The copy, if it has arrived.
    pub fn take<T: bytemuck::Pod>(&mut self) -> Option<T> {
        self.has_arrived().then(|| self.mapped = None)?;
        let value = bytemuck::pod_read_unaligned(&self.buffer.get_mapped_range(..).ok()?);
        self.buffer.unmap();
        Some(value)
    }
}
