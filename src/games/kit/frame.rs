//! What a view draws with: the scene, the art, the moment, and the parts of a heads-up display.

use std::fmt::{Display, Write};

use glam::{Vec2, Vec3, vec2};

use super::{Art, Pose};
use crate::scene::{Camera, Colour, Cube, Label, Overlay, Rect, Scene, Stance, font};
use crate::sim::animator::Animator;
use crate::sim::{Button, Ticks};

const MARGIN: f32 = 20.0;
const GAUGE_HEIGHT: f32 = 62.0;
const PLATE: Colour = Colour([12, 14, 28, 170]);
const CAPTION: Colour = Colour::hex(0xb8c2e0);

/// Where a point of a game that is seen from above lies in the scene: +y there is up the screen.
pub fn on_ground(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, -point.y)
}

/// How wide [`key_cap`] draws a key's name.
pub fn key_cap_width(name: &str, size: f32) -> f32 {
    font::width(name, size).max(size) + size
}

/// Draws a key with its name in letters `size` tall, centred on `at`.
pub fn key_cap(overlay: &mut Overlay, at: Vec2, size: f32, name: &str) {
    let cap = vec2(key_cap_width(name, size), size * 1.9);
    overlay.panel(Rect::around(at + vec2(0.0, size * 0.2), cap), size * 0.4, Colour::hex(0x7d87a8));
    overlay.panel(Rect::around(at, cap), size * 0.4, Colour::hex(0xeef1fb));
    overlay.text(Label::centre(at, size).colour(Colour::hex(0x1b1e33)), name);
}

/// What lasts from one frame of a run to the next. None of it touches the rules.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// The camera as it was last, and the game's time then.
    camera: Option<(Camera, f32)>,
    /// What can be clicked: its number, its middle and its radius.
    pub targets: Vec<(u8, Vec3, f32)>,
    /// Where the player is, if the pointer can steer them.
    pub hero: Option<Vec3>,
    /// The name of each button's key, in the order of [`Button::ALL`].
    pub keys: [String; Button::ALL.len()],
    /// Whether the player has asked for reduced motion.
    pub calm: bool,
    /// How much of the left of the overlay a panel covers, or of the right if negative.
    pub covered: f32,
    /// Room to format text in.
    scratch: String,
}

/// One frame in the making.
pub struct Frame<'a> {
    /// What will be drawn.
    pub scene: &'a mut Scene,
    /// Palettes and figures.
    pub art: &'a Art,
    /// How far to draw things from where they were before the last tick to where they are, 0 to 1.
    pub between: f32,
    now: Ticks,
    stage: &'a mut Stage,
    next_gauge: Vec2,
}

impl<'a> Frame<'a> {
    /// A frame of a game whose last tick was `now`.
    pub fn new(scene: &'a mut Scene, art: &'a Art, stage: &'a mut Stage, now: Ticks, between: f32) -> Self {
        stage.targets.clear();
        stage.hero = None;
        Self { scene, art, between, now, stage, next_gauge: Vec2::splat(MARGIN) }
    }

    /// The seconds from a tick to the moment that is drawn.
    pub fn since(&self, tick: Ticks) -> f32 {
        (self.now - tick).seconds() + self.between * Ticks::DELTA
    }

    /// The seconds from the start of play to the moment that is drawn.
    pub fn seconds(&self) -> f32 {
        self.since(Ticks(0))
    }

    /// Whether to leave out motion that is only for show.
    pub fn is_calm(&self) -> bool {
        self.stage.calm
    }

    /// Adds a moving cube.
    pub fn add(&mut self, cube: Cube) {
        self.scene.add(cube);
    }

    /// Eases the camera toward `wanted`, half of the way in each `half_life` seconds.
    /// This also makes room for menus, so use it for a camera that stands still too.
    pub fn follow(&mut self, wanted: Camera, half_life: f32) {
        let seconds = self.seconds();
        let mut camera = match self.stage.camera {
            Some((last, then)) => wanted.mix(last, 0.5f32.powf((seconds - then).abs() / half_life)),
            None => wanted,
        };
        self.stage.camera = Some((camera, seconds));
        // Stand back and aside, so that the game is seen in what a panel leaves of the screen.
        let (width, covered) = (self.scene.overlay.size().x, self.stage.covered);
        camera.distance *= (Overlay::LEAST_SIZE.x / (width - covered.abs())).max(1.0);
        let aside = covered / width * camera.slope(self.scene.aspect()).x * camera.distance;
        camera.target -= camera.rotation * Vec3::X * aside;
        self.scene.camera = camera;
    }

    /// Adds the figure with this name, posed as its animator says.
    pub fn figure(&mut self, name: &str, stance: Stance, animator: &Animator<Pose>) {
        let (motion, seconds) = (self.art.motion(animator.clip().into()), self.since(animator.since()));
        self.scene.moving.extend(self.art.figure(name).pose(motion, seconds).map(|cube| stance.place(cube)));
    }

    /// Makes a thing clickable: a click within `radius` of it comes back as [`Input::picked`](crate::sim::Input).
    pub fn target(&mut self, number: u8, centre: Vec3, radius: f32) {
        self.stage.targets.push((number, centre, radius));
    }

    /// Says where the player is, so that holding the mouse steers toward the pointer.
    pub fn hero(&mut self, centre: Vec3) {
        self.stage.hero = Some(centre);
    }

    /// Writes the name of a button's key on a cap centred on `at`.
    pub fn key_cap(&mut self, at: Vec2, size: f32, button: Button) {
        key_cap(&mut self.scene.overlay, at, size, &self.stage.keys[button as usize]);
    }

    /// Adds a named value to the row at the top of the screen.
    pub fn readout(&mut self, name: &str, value: impl Display) {
        self.coloured_readout(name, value, Colour::WHITE);
    }

    /// As [`readout`](Self::readout), with the value in a colour.
    pub fn coloured_readout(&mut self, name: &str, value: impl Display, colour: Colour) {
        self.stage.scratch.clear();
        write!(self.stage.scratch, "{value}").expect("a string takes any text");
        let inside = self.gauge(name, font::width(&self.stage.scratch, 21.0));
        self.scene.overlay.text(Label::left(inside, 21.0).colour(colour), &self.stage.scratch);
    }

    /// Adds a named bar, filled from 0 to 1, to the row at the top of the screen.
    pub fn bar(&mut self, name: &str, fill: f32, colour: Colour) {
        let size = vec2(150.0, 16.0);
        let corner = self.gauge(name, size.x) - vec2(0.0, size.y / 2.0);
        self.scene.overlay.panel(Rect::new(corner, size), 4.0, Colour::WHITE.faded(0.15));
        if fill > 0.0 {
            self.scene.overlay.panel(Rect::new(corner, size * vec2(fill.clamp(0.02, 1.0), 1.0)), 4.0, colour);
        }
    }

    /// Announces something in large letters, which come and go in the two seconds after `since`.
    pub fn banner(&mut self, text: impl Display, since: Ticks) {
        let age = self.since(since);
        let opacity = (age / 0.15).min((2.0 - age) / 0.4).min(1.0);
        if opacity > 0.0 {
            let at = self.scene.overlay.size() * vec2(0.5, 0.24);
            self.scene
                .overlay
                .text(Label::centre(at, 42.0).colour(Colour::WHITE.faded(opacity)).outlined(), text);
        }
    }

    /// Shows a line of advice for the first seconds of play. `{jump}` stands for that button's key.
    pub fn hint(&mut self, text: &str) {
        let opacity = (8.0 - self.seconds()).min(1.0);
        if opacity <= 0.0 || self.stage.covered.abs() > MARGIN {
            return;
        }
        let Stage { scratch, keys, .. } = &mut *self.stage;
        scratch.clear();
        for (index, part) in text.split(['{', '}']).enumerate() {
            let button = part.parse::<Button>().ok().filter(|_| index % 2 == 1);
            scratch.push_str(button.map_or(part, |button| &keys[button as usize]));
        }
        let screen = self.scene.overlay.size();
        for (row, line) in font::wrap(scratch, 14.0, screen.x - 120.0).enumerate() {
            let at = vec2(screen.x / 2.0, 118.0 + 34.0 * row as f32);
            let plate = Rect::around(at, vec2(font::width(line, 14.0) + 32.0, 34.0));
            self.scene.overlay.panel(plate, 8.0, PLATE.faded(opacity));
            self.scene.overlay.text(Label::centre(at, 14.0).colour(Colour::WHITE.faded(opacity)), line);
        }
    }

    /// Draws the plate of the next gauge, and gives the left end of the room for its value.
    fn gauge(&mut self, name: &str, width: f32) -> Vec2 {
        const PADDING: f32 = 14.0;
        let size = vec2(width.max(font::width(name, 10.5)) + 2.0 * PADDING, GAUGE_HEIGHT);
        if self.next_gauge.x + size.x > self.scene.overlay.size().x - MARGIN {
            self.next_gauge = vec2(MARGIN, self.next_gauge.y + GAUGE_HEIGHT + 8.0);
        }
        let corner = self.next_gauge;
        self.next_gauge.x += size.x + 8.0;
        self.scene.overlay.panel(Rect::new(corner, size), 10.0, PLATE);
        self.scene.overlay.text(Label::left(corner + vec2(PADDING, 16.0), 10.5).colour(CAPTION), name);
        corner + vec2(PADDING, 41.0)
    }
}
