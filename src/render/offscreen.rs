//! A picture to draw into without a window.

use glam::UVec2;

use super::Gpu;
use crate::problem::Problem;

const PIXEL_BYTES: u32 = 4;

/// A render target whose pixels can be read back.
pub struct Offscreen {
    gpu: Gpu,
    view: wgpu::TextureView,
}

impl Offscreen {
    /// The format to make a renderer for. Shaders encode sRGB themselves, which is faster in software.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// A target of `size` pixels, unless the adapter cannot hold one.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, Problem> {
        Self::with_format(gpu, size, Self::FORMAT)
    }

    /// The same in a window's 8-bit RGBA or BGRA format, for a screenshot.
    pub fn with_format(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Result<Self, Problem> {
        let limits = gpu.device.limits();
        let longest = limits.max_texture_dimension_2d;
        let fits = || u64::from(padded_row_bytes(size.x)) * u64::from(size.y) <= limits.max_buffer_size;
        if size.min_element() == 0 || size.max_element() > longest || !fits() {
            return Err(Problem::new(format!(
                "this adapter cannot draw a picture of {}x{}: its limits are {longest} pixels a side and {} MiB",
                size.x,
                size.y,
                limits.max_buffer_size >> 20
            )));
        }
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            ..super::targets::flat("offscreen", format, size)
        });
        Ok(Self { gpu: gpu.clone(), view: texture.create_view(&Default::default()) })
    }

    /// What a renderer draws into.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    /// Waits for what was drawn, and returns it as sRGBA, row by row from the top.
    pub fn read(&self) -> Result<Vec<u8>, Problem> {
        let (texture, size) = (self.view.texture(), self.size());
        let padded_row = padded_row_bytes(size.x);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(padded_row) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        // If mapping fails, so does `get_mapped_range`.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.gpu.wait(self.gpu.queue.submit([encoder.finish()]))?;
        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| Problem::new(format!("cannot read the picture back: {error}")))?;
        let rows = bytes.chunks(padded_row as usize).map(|row| &row[..(size.x * PIXEL_BYTES) as usize]);
        let mut pixels = rows.collect::<Vec<_>>().concat();
        if texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm {
            pixels.as_chunks_mut().0.iter_mut().for_each(|[blue, _, red, _]| std::mem::swap(blue, red));
        }
        Ok(pixels)
    }
}

fn padded_row_bytes(width: u32) -> u32 {
    (width * PIXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
