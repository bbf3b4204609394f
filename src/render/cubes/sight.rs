//! What a view can see of one box: the tests that all culling is made of.
//!
//! The three lanes of a `Vec3A` often stand for a box's three axes here, so that the three faces
//! turned to the eye are tested at once.

use glam::{BVec3A, IVec2, Mat3A, Mat4, Quat, Vec2, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::faces::Faces;
use super::occlusion::Occlusion;
use super::packed::PACKING_ERROR;
use super::{Culling, View};
use crate::scene::Cube;

/// The rasteriser rounds corners to a fine grid, so an edge may be this far out, in pixels.
const ROUNDING: f32 = 1.0 / 64.0;
/// A cube that may touch more pixels than this is drawn without trying each one.
const MOST_PIXELS_TRIED: i32 = 9;

/// A box in the world: a cube, or the bounds of many.
#[derive(Clone, Copy)]
pub struct Body {
    pub centre: Vec3A,
    /// Half of each edge.
    pub half: Vec3A,
    pub rotation: Quat,
}

impl From<&Cube> for Body {
    fn from(cube: &Cube) -> Self {
        Self { centre: cube.centre.into(), half: Vec3A::from(cube.size).abs() / 2.0, rotation: cube.rotation }
    }
}

impl Body {
    /// How far it may reach from its centre once it is packed.
    pub fn radius(&self) -> f32 {
        self.half.length() * (1.0 + PACKING_ERROR)
    }
}

/// Where a box lies on the screen, in pixels whose centres are whole numbers.
pub struct Footprint {
    centre: Vec2,
    /// How far right and up each half edge reaches, ignoring perspective within the box.
    right: Vec3A,
    up: Vec3A,
    /// How far out that may be.
    error: f32,
    /// The first and last pixels that it may touch.
    pub min: IVec2,
    pub max: IVec2,
    /// No part of it has a greater depth, which is to say is nearer.
    pub nearest: f32,
}

/// A [`View`], worked into the forms that the tests need.
pub struct Sight {
    culling: Culling,
    /// Like `clip_from_world`, but x and y come out in pixels.
    pub screen_from_world: Mat4,
    /// Its rows, less their constant terms.
    rows: [Vec3A; 4],
    /// Gives a point's distances inside the four sides of the frustum.
    sides: Mat4,
    near_plane: Vec4,
    /// The eye with w = 1, or for an orthographic view the direction toward it with w = 0.
    eye: Vec4,
    last_pixel: Vec2,
    /// How far from a pixel's centre its samples may be.
    spread: f32,
}

impl Sight {
    pub fn new(view: &View) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.clip_from_world.row(row));
        let plane = |plane: Vec4| plane / plane.xyz().length();
        let half = view.size.as_vec2() / 2.0;
        let rows = [x * half.x + w * (half.x - 0.5), y * half.y + w * (half.y - 0.5), z, w];
        let eye = view.clip_from_world.inverse().z_axis;
        let perspective = w.xyz() != glam::Vec3::ZERO;
        Self {
            culling: view.culling,
            screen_from_world: Mat4::from_cols(rows[0], rows[1], z, w).transpose(),
            rows: rows.map(Vec3A::from_vec4),
            sides: Mat4::from_cols(plane(w + x), plane(w - x), plane(w + y), plane(w - y)).transpose(),
            near_plane: plane(w - z),
            eye: if perspective { eye / eye.w } else { eye.with_w(0.0) },
            last_pixel: view.size.as_vec2() - 1.0,
            spread: if view.samples > 1 { 0.5 } else { 0.0 },
        }
    }

    /// Whether cubes hide what is behind them.
    pub fn is_solid(&self) -> bool {
        self.culling == Culling::Solid
    }

    /// How far `point` lies beyond the near plane.
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.near_plane.dot(point.extend(1.0))
    }

    /// How many pixels long a cell is at `point`.
    pub fn pixels_per_cell(&self, point: Vec3A) -> f32 {
        let screen = self.screen_from_world * point.extend(1.0);
        (self.rows[1] - self.rows[3] * self.last_pixel.y / 2.0).length() / screen.w.max(f32::MIN_POSITIVE)
    }

    /// Whether a box with these `open` faces may show.
    pub fn may_see(&self, body: &Body, open: Faces, occlusion: &Occlusion) -> bool {
        self.in_frustum(body)
            && (!self.is_solid()
                || self.exposed(body, open) != Faces::NONE
                    && self
                        .footprint(body, Mat3A::from_quat(body.rotation.conjugate()))
                        .is_none_or(|at| !occlusion.hides(&at)))
    }

    /// The faces to list for a cube, of those that are `open`. There are at most three: when all six
    /// are wanted, the list is drawn a second time for their opposites.
    #[inline]
    pub fn faces(&self, body: &Body, open: Faces, occlusion: &Occlusion) -> Faces {
        let open = if self.is_solid() { self.exposed(body, open) } else { Faces::ALL };
        if open == Faces::NONE || !self.in_frustum(body) {
            return Faces::NONE;
        }
        let local_from_world = Mat3A::from_quat(body.rotation.conjugate());
        let eye = local_from_world * (Vec3A::from_vec4(self.eye) - body.centre * self.eye.w);
        let negative = eye.cmplt(Vec3A::ZERO);
        let on = |axes: BVec3A| Faces::new(axes & !negative, axes & negative) & open;
        if !self.is_solid() {
            return on(BVec3A::TRUE);
        }
        let facing = eye.abs().cmpgt(body.half * self.eye.w);
        if on(facing) == Faces::NONE {
            return Faces::NONE;
        }
        match self.footprint(body, local_from_world) {
            None => on(facing),
            Some(at) if occlusion.hides(&at) => Faces::NONE,
            Some(_) if self.spread > 0.0 => on(facing),
            Some(at) => on(facing & at.faces_on_pixels(eye.signum())),
        }
    }

    #[inline]
    fn in_frustum(&self, body: &Body) -> bool {
        let inside = self.sides * body.centre.extend(1.0);
        self.culling == Culling::Off || inside.cmpge(Vec4::splat(-body.radius())).all()
    }

    /// A face is covered only while the near plane leaves whole the neighbour that covers it.
    #[inline]
    fn exposed(&self, body: &Body, open: Faces) -> Faces {
        let cut = || self.distance(body.centre) < 3.0 * body.radius();
        if open == Faces::ALL || cut() { Faces::ALL } else { open }
    }

    /// A box that reaches behind the eye has none.
    #[inline]
    fn footprint(&self, body: &Body, local_from_world: Mat3A) -> Option<Footprint> {
        let [x, y, _, w] = self.rows;
        let along_edges = |direction: Vec3A| local_from_world * direction * body.half;
        let screen = self.screen_from_world * body.centre.extend(1.0);
        let bulge = along_edges(w).abs().element_sum() * (1.0 + PACKING_ERROR);
        if bulge >= screen.w {
            return None;
        }
        let (shrink, magnify) = (screen.w.recip(), (screen.w - bulge).recip());
        let centre = screen * shrink;
        let right = along_edges((x - w * centre.x) * shrink);
        let up = along_edges((y - w * centre.y) * shrink);
        let reach = Vec2::new(right.abs().element_sum(), up.abs().element_sum());
        let longest = reach.max_element();
        let error = longest * (bulge * magnify + PACKING_ERROR) + ROUNDING;
        let reach = reach * screen.w * magnify + (longest * PACKING_ERROR + ROUNDING + self.spread);
        // Casts round toward zero, so both ends are counted from where the numbers are positive.
        let from_end = (self.last_pixel + 1.0 - (centre.xy() - reach).max(Vec2::ZERO)).as_ivec2();
        let past = ((centre.xy() + reach).min(self.last_pixel) + 1.0).as_ivec2();
        let deeper = along_edges(self.rows[2] - w * centre.z).abs().element_sum();
        Some(Footprint {
            centre: centre.xy(),
            right,
            up,
            error,
            min: self.last_pixel.as_ivec2() + 1 - from_end,
            max: past - 1,
            nearest: centre.z + deeper * magnify,
        })
    }
}

impl Footprint {
    /// The axes whose faces, at the ends given by the signs in `side`, may cover a pixel's centre.
    #[inline]
    fn faces_on_pixels(&self, side: Vec3A) -> BVec3A {
        let Self { right, up, .. } = *self;
        if (self.max - self.min + 1).element_product() > MOST_PIXELS_TRIED {
            return BVec3A::TRUE;
        }
        // A face is a parallelogram: where two strips cross, one along each of the other two axes.
        let area = right.cross(up);
        let slack = (right.abs() + up.abs()) * self.error;
        let (first_middle, first_width) = (side * area.zxy(), area.abs() + slack.yzx());
        let (second_middle, second_width) = (-side * area.yzx(), area.abs() + slack.zxy());
        let mut hit = BVec3A::FALSE;
        for y in self.min.y..self.max.y + 1 {
            for x in self.min.x..self.max.x + 1 {
                let across = up * (x as f32 - self.centre.x) - right * (y as f32 - self.centre.y);
                hit |= (across.yzx() - first_middle).abs().cmple(first_width)
                    & (across.zxy() - second_middle).abs().cmple(second_width);
            }
        }
        hit
    }
}
