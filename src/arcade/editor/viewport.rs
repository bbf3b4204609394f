//! The editor's camera, and where a level's cells lie in the scene.

use glam::{IVec2, Vec2, Vec3, vec2};

use super::panel;
use crate::games::kit::{AnyGame, Info, on_ground};
use crate::scene::{Camera, Scene};

/// The fewest and the most cells from the bottom of the screen to its top.
const SPANS: (f32, f32) = (8.0, 56.0);

/// The plane that a level lies in.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    is_upright: bool,
    /// Where the corner of cell (0, 0) is.
    origin: Vec3,
}

impl Plane {
    /// An upright one is at the front of the cubes.
    pub fn new(game: &Info) -> Self {
        Self { is_upright: game.is_seen_from_side, origin: Vec3::Z * f32::from(game.is_seen_from_side) / 2.0 }
    }

    /// That of a game which has been started on the part of a level from the cell `least`.
    pub fn of(info: &Info, game: &dyn AnyGame, least: IVec2) -> Self {
        let (plane, site) = (Self::new(info), game.site(-least.as_vec2(), 0.0));
        let corner = if plane.is_upright {
            site.with_z(0.0) - Vec3::X / 2.0
        } else {
            site - on_ground(Vec2::splat(0.5), 0.0)
        };
        Self { origin: plane.origin + corner, ..plane }
    }

    pub fn place(self, point: Vec2) -> Vec3 {
        self.origin + if self.is_upright { point.extend(0.0) } else { on_ground(point, 0.0) }
    }

    /// The point that a place in the scene is over.
    pub fn point(self, place: Vec3) -> Vec2 {
        let offset = place - self.origin;
        if self.is_upright { offset.truncate() } else { vec2(offset.x, -offset.z) }
    }
}

/// What part of a level is in sight.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The point in the middle of the room beside the panel.
    pub focus: Vec2,
    span: f32,
}

impl Viewport {
    /// It shows all of a small level, and of a large one the part round a cell.
    pub fn on(cell: IVec2, size: IVec2) -> Self {
        let span = (size.y as f32 * 1.45).max(size.x.min(23) as f32 * 0.9).clamp(16.0, 28.0);
        let (half, size) = (vec2(0.62, 0.36) * span, size.as_vec2());
        Self {
            focus: cell.as_vec2().clamp(half.min(size / 2.0), (size - half).max(size / 2.0))
                - Vec2::Y * span * 0.03,
            span,
        }
    }

    pub fn camera(self, plane: Plane, screen: &Scene) -> Camera {
        let distance = self.span / 2.0 / Camera::default().slope(1.0).y;
        let aside = panel::WIDTH / 2.0 / screen.overlay.size().y * self.span;
        Camera::orbiting(
            plane.place(self.focus - Vec2::X * aside),
            0.0,
            if plane.is_upright { 6.0 } else { 72.0 },
            distance,
        )
    }

    /// The point under a place on the screen, from (0, 0) at its top left to (1, 1).
    pub fn point_under(self, place: Vec2, plane: Plane, screen: &Scene) -> Vec2 {
        let camera = self.camera(plane, screen);
        let ray = camera.rotation
            * ((place * 2.0 - 1.0) * vec2(1.0, -1.0) * camera.slope(screen.aspect())).extend(-1.0);
        let normal = if plane.is_upright { Vec3::Z } else { Vec3::Y };
        plane.point(camera.eye() + ray * (plane.origin - camera.eye()).dot(normal) / ray.dot(normal))
    }

    /// Goes nearer by some steps, and keeps a point where it is on the screen.
    pub fn zoom(&mut self, steps: i32, about: Vec2) {
        let span = (self.span / 1.2f32.powi(steps)).clamp(SPANS.0, SPANS.1);
        (self.focus, self.span) = (about + (self.focus - about) * span / self.span, span);
    }

    pub fn is_furthest(self) -> bool {
        self.span == SPANS.1
    }

    /// Moves no more than brings a point well into sight.
    pub fn show(&mut self, point: Vec2) {
        let room = vec2(0.36, 0.26) * self.span;
        self.focus = self.focus.clamp(point - room, point + room);
    }

    /// On its way to another, after so many half-lives.
    pub fn eased(self, goal: Self, half_lives: f32) -> Self {
        let left = 0.5f32.powf(half_lives);
        Self { focus: goal.focus.lerp(self.focus, left), span: goal.span + (self.span - goal.span) * left }
    }
}
