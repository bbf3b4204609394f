//! Still cubes, sorted into a tree of boxes so that a view can skip thousands at a time.

use std::ops::Range;

use glam::{Mat3A, Quat, Vec3, Vec3A};
use rayon::prelude::*;

use super::faces::Faces;
use super::occlusion::Occlusion;
use super::sight::Sight;
use super::wide::Body;
use crate::scene::Cube;

/// The most cubes in a leaf.
pub const CLUSTER: usize = 64;

/// Cubes in clusters of neighbours, under a binary tree of bounding boxes.
pub struct Tree {
    /// Cluster by cluster.
    pub cubes: Vec<Cube>,
    /// The faces of each that no neighbour covers.
    pub open: Vec<Faces>,
    /// Depth first: a node, the nodes of its first half, and those of its second.
    nodes: Vec<Node>,
    found: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Node {
    min: Vec3,
    max: Vec3,
    /// The greatest [`breadth`] of its cubes.
    breadth: f32,
    /// All the faces that any of them has open.
    open: Faces,
}

impl Tree {
    /// The tree of the cubes with these `numbers`. There has to be one, and all have to be finite.
    pub fn new(numbers: &[usize], cubes: &[Cube], open: &[Faces]) -> Self {
        let mut order: Vec<(Vec3, u32)> =
            numbers.iter().map(|&number| (cubes[number].centre, number as u32)).collect();
        sort_into_clusters(&mut order);
        let mut tree = Self {
            cubes: order.par_iter().map(|&(_, number)| cubes[number as usize]).collect(),
            open: order.iter().map(|&(_, number)| open[number as usize]).collect(),
            nodes: Vec::with_capacity(node_count(order.len())),
            found: Vec::with_capacity(order.len().div_ceil(CLUSTER)),
        };
        tree.add_nodes(0..order.len());
        tree
    }

    fn add_nodes(&mut self, range: Range<usize>) -> Node {
        let (index, first) = (self.nodes.len(), Node::of(&self.cubes[range.start], self.open[range.start]));
        self.nodes.push(first);
        self.nodes[index] = match split(range.len()).map(|half| range.start + half) {
            Some(middle) => self.add_nodes(range.start..middle).join(self.add_nodes(middle..range.end)),
            None => {
                range.map(|number| Node::of(&self.cubes[number], self.open[number])).fold(first, Node::join)
            }
        };
        self.nodes[index]
    }

    /// Finds the clusters that may show, near ones first. Their large cubes go into `occlusion` on the
    /// way, to hide the clusters that come after.
    pub fn search(&mut self, sight: &Sight, occlusion: &mut Occlusion) {
        self.found.clear();
        self.visit(0, 0..self.cubes.len(), sight, occlusion);
    }

    /// What the last [`search`](Tree::search) found.
    pub fn found(&self) -> &[Range<usize>] {
        &self.found
    }

    fn visit(&mut self, index: usize, range: Range<usize>, sight: &Sight, occlusion: &mut Occlusion) {
        let node = self.nodes[index];
        if !sight.may_see(&node.body(), node.open, occlusion) {
            return;
        }
        if let Some(half) = split(range.len()) {
            let middle = range.start + half;
            let mut halves =
                [(index + 1, range.start..middle), (index + 1 + node_count(half), middle..range.end)];
            let distance = |index: usize| sight.distance(self.nodes[index].body().centre);
            if distance(halves[1].0) < distance(halves[0].0) {
                halves.reverse();
            }
            for (index, range) in halves {
                self.visit(index, range, sight, occlusion);
            }
            return;
        }
        let scale = sight.pixels_per_cell(node.body().centre);
        if sight.is_solid() && occlusion.wants(node.breadth, scale) {
            for (cube, open) in self.cubes[range.clone()].iter().zip(&self.open[range.clone()]) {
                let body = Body::from(cube);
                if occlusion.wants(breadth(cube), scale) && sight.may_see(&body, *open, occlusion) {
                    occlusion.add(&body, sight);
                }
            }
        }
        self.found.push(range);
    }
}

impl Node {
    fn of(cube: &Cube, open: Faces) -> Self {
        let body = Body::from(cube);
        let reach = Vec3::from(Mat3A::from_quat(body.rotation).abs() * body.half);
        Self { min: cube.centre - reach, max: cube.centre + reach, breadth: breadth(cube), open }
    }

    fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            breadth: self.breadth.max(other.breadth),
            open: self.open | other.open,
        }
    }

    fn body(&self) -> Body {
        let (min, max) = (Vec3A::from(self.min), Vec3A::from(self.max));
        Body { centre: min.midpoint(max), half: (max - min) / 2.0, rotation: Quat::IDENTITY }
    }
}

/// A cube's middle edge: a wall is broad, and a pole is not.
fn breadth(cube: &Cube) -> f32 {
    let size = cube.size.abs();
    size.element_sum() - size.min_element() - size.max_element()
}

/// How many of so many cubes go into a node's first half, unless they are few enough for a leaf.
fn split(cubes: usize) -> Option<usize> {
    (cubes > CLUSTER).then(|| cubes.div_ceil(CLUSTER) / 2 * CLUSTER)
}

fn node_count(cubes: usize) -> usize {
    2 * cubes.div_ceil(CLUSTER) - 1
}

/// Halves the cubes across their longest extent, again and again.
fn sort_into_clusters(centres: &mut [(Vec3, u32)]) {
    let Some(half) = split(centres.len()) else { return };
    let grow = |(min, max): (Vec3A, Vec3A), &(centre, _): &(Vec3, u32)| {
        (min.min(centre.into()), max.max(centre.into()))
    };
    let (min, max) = centres.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), grow);
    let axis = (max - min).max_position();
    centres.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (first, second) = centres.split_at_mut(half);
    rayon::join(|| sort_into_clusters(first), || sort_into_clusters(second));
}
