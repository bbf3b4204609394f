//! Moving cubes: packed straight into the upload, on all cores.

use rayon::prelude::*;
use wgpu::util::StagingBelt;
use wgpu::{BufferSize, CommandEncoder};

use super::packed::Packed;
use super::page::{CUBES_PER_ROW, Page, ROWS};
use crate::scene::Cube;

/// How many cubes a thread takes at a time. A small scene wakes no other thread.
const CUBES_PER_THREAD: usize = 8192;

/// How many cubes to make room for, when there are so many. Few different sizes let the belt reuse its buffers.
pub fn room_for(cubes: usize) -> usize {
    cubes.next_multiple_of((cubes / 32).next_power_of_two().max(CUBES_PER_ROW))
}

/// Makes these the cubes of a page that has room for them.
pub fn upload(belt: &mut StagingBelt, encoder: &mut CommandEncoder, page: &mut Page, cubes: &[Cube]) {
    let room =
        BufferSize::new((page.capacity() * size_of::<Packed>()) as u64).expect("a page has room for a cube");
    let staging = belt
        .allocate(room, BufferSize::new(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into()).expect("it is not zero"));
    // Only a lost device has no memory to map, and it draws nothing anyway.
    let Ok(mut bytes) = staging.get_mapped_range_mut() else { return };
    let mut slots = bytes.slice(..).into_chunks().0;
    let shares = cubes
        .chunks(CUBES_PER_THREAD)
        .map(|cubes| (cubes, slots.split_off(..cubes.len()).expect("it has room")));
    Vec::from_iter(shares)
        .into_par_iter()
        .for_each(|(cubes, slots)| slots.write_iter(cubes.iter().map(Packed::bytes)));
    let layout = wgpu::TexelCopyBufferLayout { offset: staging.offset(), ..ROWS };
    let rows = wgpu::Extent3d { height: cubes.len().div_ceil(CUBES_PER_ROW) as u32, ..page.cubes.size() };
    encoder.copy_buffer_to_texture(
        wgpu::TexelCopyBufferInfo { buffer: staging.buffer(), layout },
        page.cubes.as_image_copy(),
        rows,
    );
    drop(bytes);
    if std::mem::replace(&mut page.count, cubes.len()) != cubes.len() {
        write(belt, encoder, &page.clusters, &(cubes.len() as u32));
    }
}

/// Puts a value at the start of a buffer. Unlike the queue's writes, it happens in order with the encoder's passes.
pub fn write(
    belt: &mut StagingBelt,
    encoder: &mut CommandEncoder,
    buffer: &wgpu::Buffer,
    value: &impl bytemuck::Pod,
) {
    let size = BufferSize::new(size_of_val(value) as u64).expect("a value has a size");
    belt.write_buffer(encoder, buffer, 0, size).copy_from_slice(bytemuck::bytes_of(value));
}
