//! What a view draws with: the scene, the art and the moment.

mod hud;
mod players;

use glam::{Vec2, Vec3};

pub use hud::{key_cap, key_cap_width};

use super::{Art, Seat};
use crate::scene::{Camera, Colour, Cube, Light, Motion, Overlay, Paint, Scene, Stance};
use crate::sim::animator::{Animator, Clip};
use crate::sim::{Button, Named, OwnButton, Player, Ticks};

/// Where a point of a game that is seen from above lies in the scene: +y there is up the screen.
pub fn on_ground(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, -point.y)
}

/// What lasts from one frame of a run to the next. None of it touches the rules.
#[derive(Clone, Debug, Default)]
pub struct ViewState {
    /// The camera as it was last, and the game's time then.
    camera: Option<(Camera, f32)>,
    /// Where an editor has put the camera, wherever the game wants it.
    pub fixed_camera: Option<Camera>,
    /// What can be clicked: its number, its middle and its radius.
    pub targets: Vec<(u8, Vec3, f32)>,
    /// Where the player is, if the pointer can steer them.
    pub hero: Option<Vec3>,
    /// Who plays.
    pub seats: Vec<Seat>,
    /// For each player, the name of each button's key, by [`Button::index`]. A bot's are empty.
    pub keys: [[String; Button::MOST]; Player::MOST],
    /// The game's own buttons.
    pub buttons: &'static [OwnButton],
    /// Whether the player has asked for reduced motion.
    pub calm: bool,
    /// Whether a pause or a countdown holds the game up.
    pub held: bool,
    /// How much of the left of the overlay a panel covers, or of the right if negative.
    pub covered: f32,
    /// How much of the bottom of the overlay the arcade's keys and timeline cover.
    pub footer: f32,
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
    view_state: &'a mut ViewState,
    next_gauge: Vec2,
    /// Where each player's mark has been put.
    tags: [Option<Vec2>; Player::MOST],
}

impl<'a> Frame<'a> {
    /// A frame of a game whose last tick was `now`.
    pub fn new(
        scene: &'a mut Scene,
        art: &'a Art,
        view_state: &'a mut ViewState,
        now: Ticks,
        between: f32,
    ) -> Self {
        view_state.targets.clear();
        view_state.hero = None;
        Self {
            scene,
            art,
            between,
            now,
            view_state,
            next_gauge: Vec2::splat(hud::MARGIN),
            tags: [None; Player::MOST],
        }
    }

    /// The message with this name, in the player's language.
    pub fn text(&self, name: &'a str) -> &'a str {
        self.art.language.text(name)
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
        self.view_state.calm
    }

    /// Whether a pause or a countdown holds the game up. Hide what a player should not study at leisure.
    pub fn is_paused(&self) -> bool {
        self.view_state.held
    }

    /// A clock for motion that is only for show. It stands at zero for a player who wants calm.
    pub fn idle_seconds(&self) -> f32 {
        if self.is_calm() { 0.0 } else { self.seconds() }
    }

    /// Adds a moving cube.
    pub fn add(&mut self, cube: Cube) {
        self.scene.add(cube);
    }

    /// Eases the camera toward `wanted`, half of the way in each `half_life` seconds.
    /// This also makes room for menus, so use it for a camera that stands still too.
    pub fn follow(&mut self, wanted: Camera, half_life: f32) {
        let seconds = self.seconds();
        let mut camera = match self.view_state.camera {
            Some((last, then)) => wanted.mix(last, 0.5f32.powf((seconds - then).abs() / half_life)),
            None => wanted,
        };
        self.view_state.camera = Some((camera, seconds));
        // Stand back and aside, so that the game is seen in what a panel leaves of the screen.
        let (width, covered) = (self.scene.overlay.size().x, self.view_state.covered);
        camera.distance *= (Overlay::LEAST_SIZE.x / (width - covered.abs())).max(1.0);
        let aside = covered / width * camera.slope(self.scene.aspect()).x * camera.distance;
        camera.target -= camera.rotation * Vec3::X * aside;
        self.scene.camera = self.view_state.fixed_camera.unwrap_or(camera);
    }

    /// Adds the figure with this name, posed as its animator says.
    pub fn figure(&mut self, name: &str, stance: Stance, animator: &Animator<impl Clip>) {
        self.figure_in(name, stance, animator.clip(), animator.since());
    }

    /// Adds the figure with this name, in a clip that began at a tick.
    pub fn figure_in(&mut self, name: &str, stance: Stance, clip: impl Named, since: Ticks) {
        let (motion, seconds) = (self.art.motion(clip.name()), self.since(since));
        self.scene.moving.extend(self.art.figure(name).pose(motion, seconds).map(|cube| stance.place(cube)));
    }

    /// Adds the figure with this name, at rest.
    pub fn rigid_figure(&mut self, name: &str, stance: Stance) {
        let cubes = self.art.figure(name).pose(&Motion::default(), 0.0);
        self.scene.moving.extend(cubes.map(|cube| stance.place(cube)));
    }

    /// Makes a thing clickable: a click within `radius` of it comes back as [`Input::picked`](crate::sim::Input).
    pub fn target(&mut self, number: u8, centre: Vec3, radius: f32) {
        self.view_state.targets.push((number, centre, radius));
    }

    /// Adds a line between two points, which walls hide as they would any cube.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, paint: impl Into<Paint>) {
        self.add(Cube::line(from, to, width, paint));
    }

    /// Adds a light that carries for `reach` cells. At a `brightness` of 1 it is like the sun close by.
    pub fn light(&mut self, at: Vec3, colour: Colour, brightness: f32, reach: f32) {
        self.scene.lights.push(Light::new(at, colour, brightness, reach));
    }

    /// Says where the player is, so that holding the mouse steers toward the pointer. Cubes in the
    /// role of a player then get an outline, and show through whatever hides them.
    pub fn hero(&mut self, centre: Vec3) {
        self.place(Player::ONE, centre);
        self.scene.reveals_players = true;
        self.view_state.hero = Some(centre);
    }
}
