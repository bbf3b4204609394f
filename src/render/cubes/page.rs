//! The GPU's side: buffers of cubes and of the faces to draw, and the draw calls.

use bytemuck::cast_slice;
use wgpu::util::{BufferInitDescriptor, DeviceExt, StagingBelt};
use wgpu::{BufferUsages, WriteOnly};

use super::Cubes;
use super::job::Job;
use super::packed::Packed;
use crate::scene::Cube;

/// Faces are drawn as instances of a long run of quads, since very short instances draw slowly.
const FACES_PER_INSTANCE: u32 = 1024;
/// The corners of a face, and of half of one.
const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];
const TRIANGLE: [u16; 3] = [0, 1, 2];
const FIRST_TRIANGLE: u32 = FACES_PER_INSTANCE * QUAD.len() as u32;
/// Instances from this one on draw the opposites of the listed faces.
const OPPOSITE_FACES: u32 = 0x10_0000;
/// A cube turns at most this many faces to the eye.
const FACES_PER_CUBE: usize = 3;
/// No page is larger, whatever the adapter allows.
const MOST_PAGE_BYTES: u64 = 128 << 20;
/// Small uploads share staging buffers of this size.
const STAGING_BYTES: u64 = 256 << 10;

/// What all pages share.
pub struct Pages {
    device: wgpu::Device,
    pub layout: wgpu::BindGroupLayout,
    /// A run of quads, and then a run of triangles.
    indices: wgpu::Buffer,
    /// Memory that the CPU writes and the GPU copies from, used again when the GPU is done.
    belt: StagingBelt,
    /// The most cubes in a page.
    pub most_cubes: usize,
    /// The bytes that have gone through the belt.
    pub uploaded: u64,
}

/// As many cubes as one buffer may hold, or fewer, and the list of their faces to draw.
pub struct Page {
    cubes: wgpu::Buffer,
    faces: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// How many faces are listed whole, and how many after them by one triangle.
    quads: u32,
    triangles: u32,
    /// How many cubes those faces belong to.
    pub drawn: usize,
}

impl Page {
    /// How many cubes fit.
    pub fn capacity(&self) -> usize {
        self.cubes.size() as usize / size_of::<Packed>()
    }

    /// The GPU memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.cubes.size() + self.faces.size()
    }
}

impl Pages {
    pub fn new(device: &wgpu::Device) -> Self {
        let storage = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("cubes"),
            entries: &[storage(0), storage(1)],
        });
        let run = |corners: &'static [u16]| {
            (0..FACES_PER_INSTANCE as u16)
                .flat_map(move |face| corners.iter().map(move |corner| face * 4 + corner))
        };
        let indices: Vec<u16> = run(&QUAD).chain(run(&TRIANGLE)).collect();
        let indices = device.create_buffer_init(&BufferInitDescriptor {
            label: Some("runs of faces"),
            contents: cast_slice(&indices),
            usage: BufferUsages::INDEX,
        });
        let limits = device.limits();
        let most_bytes =
            MOST_PAGE_BYTES.min(limits.max_buffer_size).min(limits.max_storage_buffer_binding_size);
        Self {
            device: device.clone(),
            layout,
            indices,
            uploaded: 0,
            belt: StagingBelt::new(device.clone(), STAGING_BYTES.min(most_bytes)),
            most_cubes: most_bytes as usize / size_of::<Packed>(),
        }
    }

    /// A page with room for `capacity` cubes.
    pub fn empty_page(&self, capacity: usize) -> Page {
        self.page(self.buffer("moving cubes", capacity * size_of::<Packed>(), false))
    }

    /// A page that holds `cubes` for good.
    pub fn page_of(&self, cubes: &[Cube]) -> Page {
        let buffer = self.buffer("still cubes", cubes.len() * size_of::<Packed>(), true);
        if let Ok(mut bytes) = buffer.get_mapped_range_mut(..) {
            bytes.slice(..).into_chunks().0.write_iter(cubes.iter().map(Packed::bytes));
        }
        buffer.unmap();
        self.page(buffer)
    }

    fn buffer(&self, label: &str, size: usize, mapped_at_creation: bool) -> wgpu::Buffer {
        let (label, usage) = (Some(label), BufferUsages::STORAGE | BufferUsages::COPY_DST);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: size as u64,
            usage,
            mapped_at_creation,
        })
    }

    fn page(&self, cubes: wgpu::Buffer) -> Page {
        let capacity = cubes.size() as usize / size_of::<Packed>();
        let faces = self.buffer("faces", capacity * FACES_PER_CUBE * size_of::<u32>(), false);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("cubes"),
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: cubes.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: faces.as_entire_binding() },
            ],
        });
        Page { cubes, faces, bindings, quads: 0, triangles: 0, drawn: 0 }
    }

    /// Has `write` fill a page from its start, straight in staging memory, and say how many cubes it wrote.
    pub fn upload_cubes(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        page: &Page,
        write: impl FnOnce(WriteOnly<[[u8; size_of::<Packed>()]]>) -> usize,
    ) {
        let write = |bytes: WriteOnly<[u8]>| write(bytes.into_chunks().0) * size_of::<Packed>();
        self.upload(encoder, &page.cubes, page.cubes.size(), write);
    }

    /// Makes the faces that `jobs` have listed the ones that a page draws.
    pub fn upload_faces(&mut self, encoder: &mut wgpu::CommandEncoder, page: &mut Page, jobs: &[Job]) {
        let lists = |shape: usize| jobs.iter().map(move |job| &job.lists[shape][..]);
        [page.quads, page.triangles] = [0, 1].map(|shape| lists(shape).map(|list| list.len() as u32).sum());
        page.drawn = jobs.iter().map(|job| job.kept().len()).sum();
        let length = (page.quads + page.triangles) as usize * size_of::<u32>();
        // Asking for few different sizes lets the belt reuse its buffers.
        let room = (length.next_power_of_two() as u64).min(page.faces.size());
        if length > 0 {
            self.upload(encoder, &page.faces, room, |mut bytes| {
                for list in lists(0).chain(lists(1)).map(cast_slice::<u32, u8>) {
                    bytes
                        .split_off(..list.len())
                        .expect("a cube lists at most three faces")
                        .copy_from_slice(list);
                }
                length
            });
        }
    }

    fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        room: u64,
        write: impl FnOnce(WriteOnly<[u8]>) -> usize,
    ) {
        let room = wgpu::BufferSize::new(room).expect("nothing empty is uploaded");
        let staging = self.belt.allocate(room, wgpu::BufferSize::MIN);
        // Only a lost device has no memory to map, and it draws nothing anyway.
        if let Ok(mut bytes) = staging.get_mapped_range_mut() {
            let written = write(bytes.slice(..)) as u64;
            self.uploaded += written;
            encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), target, 0, written);
        }
    }

    /// Hands the uploads over to `encoder`.
    pub fn finish_uploads(&mut self, encoder: &wgpu::CommandEncoder) {
        self.belt.discard_free_chunks();
        self.belt.finish_and_recall_on_submit(encoder);
    }

    /// Draws the listed faces of `pages`, or their opposites.
    pub fn draw<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        pages: impl Iterator<Item = &'a Page>,
        opposites: bool,
    ) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let first_instance = if opposites { OPPOSITE_FACES } else { 0 };
        for page in pages.filter(|page| page.quads + page.triangles > 0) {
            pass.set_bind_group(Cubes::GROUP, &page.bindings, &[]);
            let quads = (0..page.quads, QUAD.len() as u32, 0);
            let triangles = (page.quads..page.quads + page.triangles, TRIANGLE.len() as u32, FIRST_TRIANGLE);
            for (mut faces, indices_each, first_index) in [quads, triangles] {
                // At most three calls: the end of one instance, whole ones, and the start of another.
                while !faces.is_empty() {
                    let (instance, skipped) =
                        (faces.start / FACES_PER_INSTANCE, faces.start % FACES_PER_INSTANCE);
                    let each = (FACES_PER_INSTANCE - skipped).min(faces.len() as u32);
                    let count = if skipped == 0 { faces.len() as u32 / each } else { 1 };
                    let (index, instance) = (first_index + skipped * indices_each, first_instance + instance);
                    pass.draw_indexed(index..index + each * indices_each, 0, instance..instance + count);
                    faces.start += each * count;
                }
            }
        }
    }
}
