//! Sorts still cubes into clusters of neighbours, so that a view can skip 64 at a time.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use crate::scene::Cube;

/// How many cubes a cluster has. The last may have fewer.
pub const CLUSTER: usize = 64;

/// `Cluster` in `shaders/cull/kernels.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Cluster {
    centre: Vec3,
    has_bounds: u32,
    half: Vec3,
    is_buried: u32,
    order: [u32; 3],
    seen: u32,
}

/// A cube's centre, and its number in its batch.
pub type Member = (Vec3, u32);

/// Halves the cubes across their longest extent, again and again, as for a k-d tree.
pub fn sort(members: &mut [Member]) {
    if members.len() <= CLUSTER {
        return;
    }
    let grow =
        |(min, max): (Vec3A, Vec3A), &(centre, _): &Member| (min.min(centre.into()), max.max(centre.into()));
    let (min, max) = members.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), grow);
    let (axis, half) = ((max - min).max_position(), members.len().div_ceil(CLUSTER) / 2 * CLUSTER);
    members.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (first, second) = members.split_at_mut(half);
    rayon::join(|| sort(first), || sort(second));
}

/// The clusters of sorted members, of which those from `first_buried` on have no open face.
pub fn of(members: &[Member], cubes: &[Cube], first_buried: usize) -> Vec<Cluster> {
    let cluster = |(number, members): (usize, &[Member])| {
        let boxes = members.iter().map(|&(_, number)| cubes[number as usize].bounds());
        let [least, most] = boxes.fold([Vec3::MAX, Vec3::MIN], |[a, b], [c, d]| [a.min(c), b.max(d)]);
        let (centre, is_buried) = (least.midpoint(most), (number * CLUSTER >= first_buried).into());
        // Packing makes a cube a little larger.
        let half = (most - least) * 0.501;
        Cluster { centre, has_bounds: 1, half, is_buried, ..Cluster::zeroed() }
    };
    let mut clusters: Vec<_> = members.par_chunks(CLUSTER).enumerate().map(cluster).collect();
    for axis in 0..3 {
        let mut order = Vec::from_iter(0..clusters.len());
        order.sort_by(|&a, &b| clusters[a].centre[axis].total_cmp(&clusters[b].centre[axis]));
        clusters.iter_mut().zip(order).for_each(|(cluster, number)| cluster.order[axis] = number as u32);
    }
    clusters
}
