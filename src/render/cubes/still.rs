//! A batch of still cubes: sorted and uploaded once, and after that only the GPU looks at it.

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::Culling;
use super::clusters::{self, Member};
use super::faces::{self, ALL_FACES};
use super::kernels::Kernels;
use super::packed::Packed;
use super::page::{FIRST_CLUSTER, Page, ROWS};
use crate::render::Gpu;
use crate::scene::Batch;

/// Uploads a batch.
pub fn pages(gpu: &Gpu, kernels: &Kernels, batch: &Batch, culling: Culling) -> Vec<Page> {
    let (cubes, covered) = (batch.cubes(), faces::covered(batch.cubes()));
    // One cube that is not finite would spoil the bounds of the others.
    let finite = cubes.iter().zip(0..).filter(|(cube, _)| cube.is_finite());
    let mut members: Vec<Member> = finite.map(|(cube, number)| (cube.centre, number)).collect();
    // Buried cubes get clusters of their own, which most views dismiss.
    let is_buried = |&(_, number): &Member| covered[number as usize] == ALL_FACES;
    members.par_sort_by_key(is_buried);
    let first_buried = members.partition_point(|member| !is_buried(member));
    let (outer, buried) = members.split_at_mut(first_buried);
    rayon::join(|| clusters::sort(outer), || clusters::sort(buried));

    let page = |members: &[Member]| {
        let mut page = Page::new(&gpu.device, kernels, members.len(), culling);
        let numbers = || members.par_iter().map(|&(_, number)| number as usize);
        let mut packed = Vec::with_capacity(page.capacity());
        packed.par_extend(numbers().map(|number| Packed::bytes(&cubes[number])));
        packed.resize(page.capacity(), [0; _]);
        let marks: Vec<_> = numbers().map(|number| u32::from(covered[number])).collect();
        let clusters = clusters::of(members, cubes, members.partition_point(|member| !is_buried(member)));
        gpu.queue.write_texture(page.cubes.as_image_copy(), packed.as_flattened(), ROWS, page.cubes.size());
        gpu.queue.write_buffer(&page.marks, 0, cast_slice(&marks));
        gpu.queue.write_buffer(&page.clusters, 0, cast_slice(&[members.len() as u32]));
        gpu.queue.write_buffer(&page.clusters, FIRST_CLUSTER as u64, cast_slice(&clusters));
        page.count = members.len();
        page
    };
    members.chunks(Page::most_cubes(&gpu.device)).map(page).collect()
}
