//! A model on a turntable: `cubecade view`, and a `.vox` file dropped on the window.

mod cubes;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};

use super::commands::Step;
use super::lobby::Lobby;
use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::shared::Shared;
use super::view::{Canvas, Hint, theme};
use crate::games::kit::Message;
use crate::scene::model::Model;
use crate::scene::{Camera, Colour, Cube, Label, Role, Scene, Setting};
use cubes::ModelCubes;

/// A large model's voxels are made smaller, so that it is no more cells across than looks expect.
const MOST_CELLS_ACROSS: u32 = 32;
/// Degrees a second, by itself and by the keys.
const IDLE_SPIN: f32 = 12.0;
const KEY_SPIN: f32 = 100.0;
/// Degrees for a drag across the whole picture.
const DRAG_SPIN: Vec2 = vec2(-360.0, 200.0);
/// The zoom counts in doublings of the distance.
const ZOOM_A_NOTCH: f32 = 0.2;
const ZOOM_A_SECOND: f32 = 1.5;
/// The camera stands this much further back than it must, to leave room for the name and the keys.
const MARGIN: f32 = 1.12;
const USUAL_HEIGHT: u32 = 720;
const PLINTH: Colour = Colour::hex(0x8e97ad);

/// A model, and where it is seen from.
#[derive(Debug)]
pub struct Viewer {
    model: Arc<Model>,
    name: String,
    cubes: ModelCubes,
    /// The yaw and the pitch, in degrees.
    orbit: Vec2,
    zoom: f32,
    seconds: f32,
    is_playing: bool,
    /// It turns by itself until the user turns it.
    spins: bool,
}

impl Viewer {
    /// The yaw and the pitch that it starts with.
    const FRONT: Vec2 = vec2(30.0, 26.0);

    /// Shows a model from the front and a little to the right.
    pub fn new(name: impl std::fmt::Display, model: Model) -> Self {
        let (name, orbit) = (name.to_string(), Self::FRONT);
        Self {
            model: model.into(),
            name,
            cubes: ModelCubes::default(),
            orbit,
            zoom: 0.0,
            seconds: 0.0,
            is_playing: true,
            spins: true,
        }
    }

    /// Puts the model in an empty scene.
    pub fn view(&mut self, scene: &mut Scene) {
        let across = self.model.size().max_element().unsigned_abs();
        let edge = 1.0 / across.div_ceil(MOST_CELLS_ACROSS).next_power_of_two() as f32;
        let (frame, size) = (self.frame(), self.model.size().as_vec3() * edge);

        let rim = size.max_element() / 16.0;
        let plinth = Vec3::new(size.x + edge + 2.0 * rim, rim / 2.0, size.z + edge + 2.0 * rim);
        scene.add(Cube::new(Vec3::NEG_Y * plinth.y / 2.0, plinth, PLINTH).role(Role::Floor));
        scene.setting = Setting {
            toward_sun: Vec3::new(-0.35, 0.8, 0.6),
            fog_distance: 400.0,
            clouds: 0.15,
            ..Setting::default()
        };
        // It stands far enough back for the model to turn right round.
        let (middle, reach) = (Vec3::Y * (size.y - rim) / 2.0, plinth.with_y(size.y + rim) / 2.0);
        let needed = |yaw: u16| {
            Camera::orbiting(middle, yaw.into(), Self::FRONT.y, 1.0).framing(reach, scene.aspect())
        };
        let distance = (0..180).step_by(10).map(|yaw| needed(yaw).distance).fold(0.0, f32::max) * MARGIN;
        scene.camera = Camera::orbiting(middle, self.orbit.x, self.orbit.y, distance * self.zoom.exp2());

        // Each piece gets what it needs at its nearest, however the model is turned, so that turning rebuilds nothing.
        let camera = scene.camera;
        let focal_length = scene.height.unwrap_or(USUAL_HEIGHT) as f32 / 2.0 / camera.slope(1.0).y;
        let details = self.model.details(frame, |centre, radius| {
            let nearest = ((centre * edge).distance(middle) - camera.distance).abs() - radius * edge;
            focal_length * edge / nearest.max(Camera::NEAR)
        });
        scene.still.push(self.cubes.get(&self.model, frame, edge, details));
    }

    /// Takes a new version of the model, and keeps the camera where it is.
    pub(super) fn replace_model(&mut self, new: Self) {
        (self.model, self.name, self.cubes) = (new.model, new.name, new.cubes);
    }

    fn scroll(&mut self, notches: f32) {
        self.zoom = (self.zoom - notches * ZOOM_A_NOTCH).clamp(-4.0, 2.0);
    }

    /// Moves the camera round to the right and up, in degrees.
    pub fn turn(&mut self, degrees: Vec2) {
        self.spins &= degrees == Vec2::ZERO;
        self.orbit = vec2((self.orbit.x + degrees.x) % 360.0, (self.orbit.y + degrees.y).clamp(-85.0, 89.0));
    }

    fn frame(&self) -> usize {
        (self.seconds * Model::FRAMES_A_SECOND) as usize % self.model.frames()
    }

    /// Stops, and goes to the middle of a frame nearby.
    fn step(&mut self, by: isize) {
        let frame = (self.frame() as isize + by).rem_euclid(self.model.frames() as isize);
        (self.seconds, self.is_playing) = ((frame as f32 + 0.5) / Model::FRAMES_A_SECOND, false);
    }
}

impl Screen for Viewer {
    fn handle(&mut self, intent: &Intent, _: User, shared: &mut Shared) -> Option<Transition> {
        match *intent {
            Intent::Drag(by) => self.turn(by * DRAG_SPIN),
            Intent::Wheel(notches) => self.scroll(notches as f32),
            Intent::Step(Step::Choose) => self.is_playing ^= true,
            Intent::Key(ref key) => match key.0.as_ref() {
                "Escape" | "PadEast" | "PadStart" => return Some(Lobby::return_to([], shared)),
                "KeyP" => self.is_playing ^= true,
                "Period" => self.step(1),
                "Comma" => self.step(-1),
                _ => return None,
            },
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn update(&mut self, time: Time, user: User, shared: &mut Shared) -> Transition {
        let seconds = time.elapsed.as_secs_f32();
        self.turn(user.input.tilt() * KEY_SPIN * seconds);
        self.scroll(user.input.zoom() * ZOOM_A_SECOND / ZOOM_A_NOTCH * seconds);
        if self.is_playing {
            self.seconds += seconds;
            if self.spins && !shared.saved.settings.reduced_motion {
                self.orbit.x += IDLE_SPIN * seconds;
            }
        }
        Transition::Stay
    }

    fn draw_world(&mut self, _: &mut Shared, scene: &mut Scene) {
        self.view(scene);
    }

    /// Looks that move go on moving, so the picture never rests.
    fn activity(&self, _: &Shared) -> Activity {
        Activity { is_running: true, ..Activity::default() }
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas) {
        let (size, frames) = (canvas.scene.overlay.size(), self.model.frames());
        let label = Label::left(vec2(24.0, 32.0), theme::SMALL).outlined();
        let [x, y, z] = self.model.size().to_array();
        let caption = Message::new("viewer-caption")
            .with("name", &self.name)
            .count("voxels", self.model.voxels() as u32);
        canvas.clipped(
            label,
            size.x - 48.0,
            &shared.language().say(caption.with("size", format_args!("{x} × {y} × {z}"))),
        );
        if frames > 1 {
            let below = Label { at: label.at + vec2(0.0, 28.0), ..label };
            let frame = Message::new("viewer-frame").with("frame", self.frame() + 1).with("frames", frames);
            canvas.scene.overlay.text(below, shared.language().say(frame));
        }
        let hints = [
            Some(Hint::new([shared.text("key-drag"), "←", "→", "↓", "↑"], "hint-turn")),
            Some(Hint::new(["-", "="], "hint-zoom")),
            Some(
                Hint::new(["Space"], if self.is_playing { "hint-stop" } else { "hint-play" }).clicks("Space"),
            ),
            (frames > 1).then(|| Hint::new([",", "."], "hint-frame").clicks("Period")),
            Some(Hint::new(["F2"], "hint-look").clicks("F2")),
            Some(Hint::new(["F4"], "hint-sliders").clicks("F4")),
            Some(Hint::new(["Esc"], "hint-arcade").clicks("Escape")),
        ];
        canvas.hints(vec2(size.x / 2.0, size.y - 28.0), hints.into_iter().flatten());
    }
}
