//! What a view can see of a box: first a quick test, and then a close one of four boxes at a time.

use glam::{BVec4A, Mat4, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::faces::Faces;
use super::footprint::Screen;
use super::occlusion::Occlusion;
use super::wide::{Bodies, Body, Four, each_axis};
use super::{Culling, View};

/// A [`View`], worked into the forms that the tests need.
pub struct Sight {
    pub screen: Screen,
    culling: Culling,
    /// Gives a point's distances inside the four sides of the frustum.
    sides: Mat4,
    near_plane: Vec4,
    /// The eye with w = 1, or for an orthographic view the direction toward it with w = 0.
    eye: Vec4,
    /// How many pixels long a cell is where w is 1.
    focal_length: f32,
}

impl Sight {
    pub fn new(view: &View) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.clip_from_world.row(row));
        let plane = |plane: Vec4| plane / plane.xyz().length();
        // The eye is the point that comes out with x, y and w all zero.
        let eye = view.clip_from_world.inverse().z_axis;
        Self {
            screen: Screen::new(view.clip_from_world, view.size, view.samples),
            culling: view.culling,
            sides: Mat4::from_cols(plane(w + x), plane(w - x), plane(w + y), plane(w - y)).transpose(),
            near_plane: plane(w - z),
            eye: if w.xyz() == Vec3::ZERO { eye.with_w(0.0) } else { eye / eye.w },
            focal_length: y.xyz().length() * view.size.y as f32 / 2.0,
        }
    }

    /// Whether cubes hide what is behind them.
    pub fn is_solid(&self) -> bool {
        self.culling == Culling::Solid
    }

    /// How far `point` lies beyond the near plane.
    #[inline]
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.near_plane.dot(point.extend(1.0))
    }

    /// How many pixels long a cell is at `point`.
    pub fn pixels_per_cell(&self, point: Vec3A) -> f32 {
        self.focal_length / self.screen.from_world.row(3).dot(point.extend(1.0)).abs()
    }

    /// The quick test: the faces that are worth a closer look, for a box whose neighbours leave these `open`.
    #[inline(always)]
    pub fn facing_faces(&self, body: &Body, open: Faces) -> Faces {
        // A face is covered only while the near plane leaves whole the neighbour that covers it.
        let covered =
            open != Faces::ALL && self.is_solid() && self.distance(body.centre) > 3.0 * body.radius();
        let inside = (self.sides * body.centre.extend(1.0)).cmpge(Vec4::splat(-body.radius())).all();
        (if covered { open } else { Faces::ALL }).only_if(inside | (self.culling == Culling::Off))
    }

    /// Whether any of a box may show.
    pub fn may_see(&self, body: &Body, open: Faces, occlusion: &Occlusion) -> bool {
        let shows = || {
            let footprints = self.screen.footprints(&Bodies::new([*body; 4]));
            footprints.on_screen().test(0) && !occlusion.hides(&footprints, 0)
        };
        self.facing_faces(body, open) != Faces::NONE && (occlusion.is_empty() || shows())
    }

    /// The close test: for each of four cubes, the faces whose first triangle may show, and those whose
    /// second may. There are at most three. When all six are wanted, their opposites are drawn too.
    #[inline(always)]
    pub fn faces(&self, bodies: &Bodies, occlusion: &Occlusion) -> [[Faces; 4]; 2] {
        let eye = bodies.local(each_axis(|axis| self.eye[axis] - bodies.centre[axis] * self.eye.w));
        let faces = |shown: [BVec4A; 3]| Faces::of_four(shown, each_axis(|axis| eye[axis].cmplt(Four::ZERO)));
        if !self.is_solid() {
            return [faces([BVec4A::TRUE; 3]); 2];
        }
        let footprints = self.screen.footprints(bodies);
        let shown = footprints.on_screen() & !occlusion.hides_four(&footprints);
        let facing = each_axis(|axis| shown & eye[axis].abs().cmpgt(bodies.half[axis] * self.eye.w));
        let tiny = shown & footprints.tiny();
        if !(tiny.any() && self.screen.samples_centres()) {
            return [faces(facing); 2];
        }
        let halves = each_axis(|axis| footprints.halves_on_pixels(axis, Four::ONE.copysign(eye[axis])));
        let half = |half: usize| faces(each_axis(|axis| facing[axis] & (halves[axis][half] | !tiny)));
        [half(0), half(1)]
    }
}
