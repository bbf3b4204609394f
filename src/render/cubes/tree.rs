//! Still cubes, sorted into a tree of boxes so that a view can skip thousands at a time.

use std::ops::Range;

use glam::{Mat3A, Quat, Vec3, Vec3A};

use super::faces::Faces;
use super::occlusion::Occlusion;
use super::sight::{Body, Sight};
use crate::scene::Cube;

/// The most cubes in a leaf.
pub const CLUSTER: usize = 32;

/// A cube, and those of its faces that no neighbour covers.
pub type Member = (Cube, Faces);

/// Cubes in clusters of neighbours, under a binary tree of bounding boxes.
pub struct Tree {
    /// Cluster by cluster.
    pub members: Vec<Member>,
    /// Depth first: a node, the nodes of its first half, and those of its second.
    nodes: Vec<Node>,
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
    /// There has to be a cube, and all have to be finite.
    pub fn new(cubes: &[Cube], open: &[Faces]) -> Self {
        let mut order: Vec<(Vec3, u32)> = cubes.iter().map(|cube| cube.centre).zip(0..).collect();
        sort_into_clusters(&mut order);
        let members: Vec<Member> =
            order.iter().map(|&(_, i)| (cubes[i as usize], open[i as usize])).collect();
        let mut nodes = Vec::with_capacity(node_count(members.len()));
        add_nodes(&members, &mut nodes);
        Self { members, nodes }
    }

    /// Adds the clusters that may show to `found`, near ones first. Their large cubes go into
    /// `occlusion` on the way, to hide the clusters that come after.
    pub fn search(&self, sight: &Sight, occlusion: &mut Occlusion, found: &mut Vec<Range<usize>>) {
        self.visit(0, 0..self.members.len(), sight, occlusion, found);
    }

    fn visit(
        &self,
        index: usize,
        range: Range<usize>,
        sight: &Sight,
        occlusion: &mut Occlusion,
        found: &mut Vec<Range<usize>>,
    ) {
        let node = &self.nodes[index];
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
                self.visit(index, range, sight, occlusion, found);
            }
            return;
        }
        let scale = sight.pixels_per_cell(node.body().centre);
        if sight.is_solid() && occlusion.wants(node.breadth, scale) {
            for (cube, open) in &self.members[range.clone()] {
                let body = Body::from(cube);
                if occlusion.wants(breadth(cube), scale) && sight.may_see(&body, *open, occlusion) {
                    occlusion.add(&body, sight);
                }
            }
        }
        found.push(range);
    }
}

impl Node {
    fn of((cube, open): &Member) -> Self {
        let body = Body::from(cube);
        let reach = Vec3::from(Mat3A::from_quat(body.rotation).abs() * body.half);
        Self { min: cube.centre - reach, max: cube.centre + reach, breadth: breadth(cube), open: *open }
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

fn add_nodes(members: &[Member], nodes: &mut Vec<Node>) -> Node {
    let (index, first) = (nodes.len(), Node::of(&members[0]));
    nodes.push(first);
    nodes[index] = match split(members.len()) {
        Some(half) => add_nodes(&members[..half], nodes).join(add_nodes(&members[half..], nodes)),
        None => members.iter().map(Node::of).fold(first, Node::join),
    };
    nodes[index]
}
