//! One frame as plain data: cubes, a camera, light, and text on top.
//!
//! Space is right-handed with y up, and one unit is one cell.

mod camera;
mod colour;
mod cube;
mod figure;
pub mod font;
mod light;
mod look;
pub mod model;
mod overlay;
mod setting;

pub use camera::Camera;
pub use colour::Colour;
pub use cube::{Batch, Cube, Material, Mood, Paint, Role};
pub use figure::{Figure, Motion, Stance};
pub use light::Light;
pub use look::{Parameter, Quality};
pub use overlay::{Align, Label, Overlay, Rect, Shape};
pub use setting::Setting;

use glam::{Vec2, Vec3};

/// Everything that the renderer needs for a frame. Keep one and [`clear`](Scene::clear) it, so
/// that a steady frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Where the frame is seen from.
    pub camera: Camera,
    /// Sun, sky and fog.
    pub setting: Setting,
    /// Cubes that stay as they are. The renderer uploads a batch once and keeps it while it is shown.
    pub still: Vec<Batch>,
    /// Cubes that are sent anew each frame.
    pub moving: Vec<Cube>,
    /// Lights, beside those of the cubes that glow.
    pub lights: Vec<Light>,
    /// Where each player is, for looks.
    pub players: [Option<Vec3>; 4],
    /// Whether moving cubes in the role of a player get an outline, and show through what hides them.
    pub reveals_players: bool,
    /// Text, panels and lines, drawn in order over the finished picture.
    pub overlay: Overlay,
    /// Seconds that the picture has been running, for looks that move.
    pub seconds: f32,
    /// Seconds left in the round, if it has a clock.
    pub seconds_left: Option<f32>,
    /// The pointer, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub pointer: Vec2,
    /// How many pixels high the picture will be, if that is known. [`clear`](Scene::clear) leaves it as it is.
    pub height: Option<u32>,
    /// Values for the look's parameters, matched by name. One that is missing has its starting
    /// value. [`clear`](Scene::clear) leaves them as they are.
    pub parameters: Vec<Parameter>,
}

impl Scene {
    /// The pointer, in the overlay's units.
    pub fn pointer_in_overlay(&self) -> Vec2 {
        self.pointer * self.overlay.size()
    }
    /// An empty scene for a picture whose width is `aspect` times its height.
    pub fn new(aspect: f32) -> Self {
        let mut scene = Self::default();
        scene.clear(aspect);
        scene
    }

    /// Empties the scene for the next frame.
    pub fn clear(&mut self, aspect: f32) {
        self.still.clear();
        self.moving.clear();
        self.lights.clear();
        (self.players, self.reveals_players) = ([None; 4], false);
        self.overlay.clear(aspect);
        self.seconds_left = None;
    }

    /// The picture's width over its height.
    pub fn aspect(&self) -> f32 {
        self.overlay.size().x / self.overlay.size().y
    }

    /// Adds a moving cube.
    pub fn add(&mut self, cube: Cube) {
        self.moving.push(cube);
    }

    /// Where a point of the world lies on the overlay, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.camera.clip_from_world(self.aspect()) * point.extend(1.0);
        let unit = Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5;
        (clip.w > Camera::NEAR).then(|| unit * self.overlay.size())
    }

    /// Draws a line between two points of the world, over everything in it. Set the camera first.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, colour: Colour) {
        if let (Some(from), Some(to)) = (self.project(from), self.project(to)) {
            self.overlay.line(from, to, width, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_is_right_and_up_is_up_on_the_overlay() {
        let mut scene = Scene::new(16.0 / 9.0);
        scene.camera = Camera::looking(Vec3::Z * 10.0, Vec3::ZERO);
        let centre = scene.project(Vec3::ZERO).unwrap();
        let corner = scene.project(Vec3::new(1.0, 1.0, 0.0)).unwrap();
        assert!(centre.abs_diff_eq(Vec2::new(640.0, 360.0), 0.01));
        assert!(corner.x > centre.x && corner.y < centre.y);
        assert_eq!(scene.project(Vec3::Z * 20.0), None);
    }
}
