//! Arithmetic on four boxes at once. A `Vec4` here is not a vector but four numbers, one for each
//! box, so that code which reads as if for one box runs on the processor's four SIMD lanes.

use glam::{Mat4, Quat, Vec3A, Vec4};

use super::packed::PACKING_ERROR;
use crate::scene::Cube;

/// A number for each of four boxes.
pub type Four = Vec4;

/// An x, a y and a z, or a number for each of a box's own axes.
pub type Triple = [Four; 3];

/// `[f(0), f(1), f(2)]`, which even a debug build unrolls.
#[inline(always)]
pub fn each_axis<T>(f: impl Fn(usize) -> T) -> [T; 3] {
    [f(0), f(1), f(2)]
}

/// A box in the world: a cube, or the bounds of many.
#[derive(Clone, Copy)]
pub struct Body {
    pub centre: Vec3A,
    /// Half of each edge.
    pub half: Vec3A,
    pub rotation: Quat,
}

impl From<&Cube> for Body {
    #[inline]
    fn from(cube: &Cube) -> Self {
        Self { centre: cube.centre.into(), half: Vec3A::from(cube.size).abs() * 0.5, rotation: cube.rotation }
    }
}

impl Body {
    /// How far it may reach from its centre once it is packed.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.half.length() * (1.0 + PACKING_ERROR)
    }
}

/// Four boxes.
pub struct Bodies {
    pub centre: Triple,
    pub half: Triple,
    /// The directions of their edges.
    axes: [Triple; 3],
}

impl Bodies {
    #[inline]
    pub fn new([a, b, c, d]: [Body; 4]) -> Self {
        let gather = |part: fn(Body) -> Vec4| Mat4::from_cols(part(a), part(b), part(c), part(d)).transpose();
        let triple = |parts: Mat4| [parts.x_axis, parts.y_axis, parts.z_axis];
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = gather(|body| body.rotation.into());
        let (x2, y2, z2) = (x + x, y + y, z + z);
        Self {
            centre: triple(gather(|body| body.centre.extend(0.0))),
            half: triple(gather(|body| body.half.extend(0.0))),
            // The matrix of a quaternion.
            axes: [
                [1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2],
                [x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2],
                [x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)],
            ],
        }
    }

    /// A direction in the world, along each box's own axes.
    #[inline]
    pub fn local(&self, direction: Triple) -> Triple {
        each_axis(|axis| dot(self.axes[axis], direction))
    }
}

#[inline]
pub fn dot(a: Triple, b: Triple) -> Four {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The farthest that any mix of plus or minus each of three lengths can reach.
#[inline]
pub fn reach([a, b, c]: Triple) -> Four {
    a.abs() + b.abs() + c.abs()
}
