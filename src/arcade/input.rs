//! Turns keys, the pointer and the stick into buttons, menu steps and the arcade's own commands.

use glam::{Vec2, vec2};

use super::commands::{Command, command, menu_step};
use super::flow::Screen;
use super::menu::{Action, Step};
use super::run::Driver;
use super::view::Spot;
use super::{Arcade, Device, Event, Key, MENUS, Timer};
use crate::sim::{Button, Controls, Seconds, Ticks};

const CLICK: Key = Key::named("MouseLeft");
/// The pointer steers at full tilt from this far off the hero, in the overlay's units.
const FULL_TILT: f32 = 50.0;

/// What the player is pressing.
#[derive(Debug, Default)]
pub(super) struct InputState {
    /// What they last touched, which decides the keys that the screen shows.
    pub device: Device,
    held: Vec<Key>,
    stick: Vec2,
    /// The arrow that the stick or the pointer stands in for.
    leaning: Option<Button>,
    /// The last arrow that was pressed during a countdown.
    early: Option<Button>,
    /// What the mouse went down on, while it is held.
    dragging: Option<Spot>,
}

impl InputState {
    /// Where the stick and the menus' arrows point together: right is +x and up is +y.
    pub fn tilt(&self) -> Vec2 {
        let pull = |step| f32::from(self.held.iter().any(|key| menu_step(key) == Some(step)));
        self.stick + vec2(pull(Step::Right) - pull(Step::Left), pull(Step::Up) - pull(Step::Down))
    }

    /// 1 while a key is held that zooms in, and -1 for one that zooms out.
    pub fn zoom(&self) -> f32 {
        let pull = |key: &Key| match key.0.as_ref() {
            "Equal" | "NumpadAdd" | "PadRB" => 1.0,
            "Minus" | "NumpadSubtract" | "PadLB" => -1.0,
            _ => 0.0,
        };
        self.held.iter().map(pull).sum()
    }
}

impl Arcade {
    /// Takes something that the player did.
    pub fn handle(&mut self, event: Event) {
        self.wake();
        match event {
            Event::Press(key) if !self.input.held.contains(&key) => {
                self.use_device(key.device());
                self.input.held.push(key.clone());
                self.press(&key);
            }
            Event::Press(_) => {}
            Event::Release(key) => self.release(&key),
            Event::Pointer(at) => self.point(at),
            Event::Wheel(notches) if self.has_menu() && notches != 0 => {
                self.navigate(if notches > 0 { Step::Up } else { Step::Down });
            }
            Event::Wheel(notches) => self.viewer.iter_mut().for_each(|viewer| viewer.scroll(notches as f32)),
            Event::Stick(tilt) => {
                self.input.stick = tilt;
                self.lean(tilt);
            }
            Event::FullScreen(is_so) if is_so != self.settings().full_screen => {
                self.obey(Command::FullScreen)
            }
            Event::FullScreen(_) => {}
            Event::FocusLost => {
                self.input.held.clone().iter().for_each(|key| self.release(key));
                self.handle(Event::Stick(Vec2::ZERO));
                if *self.session.run.driver() == Driver::Player && !self.session.halted {
                    self.pause();
                }
            }
        }
    }

    /// Lets go of the game's buttons as a screen changes, but for those that are held as play begins.
    /// Only arrows count as pressed then, so that the key that closed a menu makes nobody jump.
    pub(super) fn hand_over(&mut self) {
        if *self.session.run.driver() != Driver::Player {
            return;
        }
        let mut controls = Controls::default();
        if !matches!(self.screen(), Screen::Countdown(_))
            && let Some(arrow) = self.input.early.take().filter(|_| self.is_in_control())
        {
            controls.press(arrow);
            controls.release(arrow);
        }
        for button in
            Button::all(self.game().buttons).filter(|&button| self.is_in_control() && self.is_held(button))
        {
            if Button::ARROWS.contains(&button) { controls.press(button) } else { controls.keep(button) }
        }
        self.session.run.controls = controls;
    }

    /// Tilts the game's stick: as the gamepad's is, or toward the pointer while the mouse is held.
    pub(super) fn steer(&mut self) {
        if !self.is_in_control() {
            return;
        }
        let scene = &self.canvas.scene;
        let is_led =
            self.input.held.contains(&CLICK) && self.input.dragging.is_none() && self.inspector.is_none();
        let hero =
            self.session.presenter.view_state.hero.filter(|_| is_led).and_then(|hero| scene.project(hero));
        let tilt = hero
            .map_or(self.input.stick, |hero| (self.canvas.pointer() - hero) * vec2(1.0, -1.0) / FULL_TILT);
        self.session.run.controls.stick = tilt.clamp_length_max(1.0);
        self.lean(tilt);
    }

    /// Whether the player's buttons reach the game.
    fn is_in_control(&self) -> bool {
        self.screen() == Screen::Playing && *self.session.run.driver() == Driver::Player
    }

    fn buttons(&self, key: &Key) -> Vec<Button> {
        self.saved.settings.keys.buttons(key, self.game())
    }

    fn is_held(&self, button: Button) -> bool {
        let presses_it = |key| self.buttons(key).contains(&button);
        self.input.leaning == Some(button) || self.input.held.iter().any(presses_it)
    }

    fn use_device(&mut self, device: Device) {
        if std::mem::replace(&mut self.input.device, device) != device {
            self.update_view_state();
        }
    }

    fn press(&mut self, key: &Key) {
        // macOS keeps F11 for itself.
        if key.0.ends_with("Enter") && self.input.held.iter().any(|held| held.0.starts_with("Alt")) {
            return self.obey(Command::FullScreen);
        }
        if let Screen::Rebind(button, game) = self.screen() {
            return match command(key) {
                Some(Command::Pause) if key.0 != "KeyP" => self.close(),
                Some(_) => {
                    self.notify(format!("{} is one of the arcade's own keys: press another", key.label()))
                }
                None => self.perform(Action::Bind(button, game, key.clone()), 0),
            };
        }
        if *key == CLICK && self.click() {
            return;
        }
        if let Some(step) = menu_step(key).filter(|_| self.has_menu()) {
            self.start_stepping(step);
        } else if self.control_time(key) || self.control_viewer(key, menu_step(key)) {
        } else if let Some(command) = command(key) {
            self.obey(command);
        } else if self.is_in_control() {
            self.buttons(key).into_iter().for_each(|button| self.session.run.controls.press(button));
        } else if let Screen::Countdown(_) = self.screen() {
            self.input.early = self.buttons(key).into_iter().find(|button| Button::ARROWS.contains(button));
        }
    }

    fn release(&mut self, key: &Key) {
        self.input.held.retain(|held| held != key);
        self.input.dragging.take_if(|_| *key == CLICK);
        if command(key) == Some(Command::Rewind) {
            self.stop_rewinding();
        }
        if let Some(step) = menu_step(key) {
            self.timers.cancel_where(MENUS, |timer| timer == Timer::Repeat(step));
        }
        for button in self.buttons(key) {
            if self.is_in_control() && !self.is_held(button) {
                self.session.run.controls.release(button);
            }
        }
    }

    /// Takes a step in a menu, and more of them for as long as an arrow is held.
    fn start_stepping(&mut self, step: Step) {
        self.timers.cancel_kind(MENUS, Timer::Repeat(step));
        if !matches!(step, Step::Choose | Step::Back) {
            self.timers.repeat(MENUS.state(), Seconds(0.4), Seconds(0.12), Timer::Repeat(step));
        }
        self.navigate(step);
    }

    /// Presses the arrow that a tilt is nearest to, and holds it until the tilt clearly leaves it.
    fn lean(&mut self, tilt: Vec2) {
        const ARROWS: [(Button, Step, Vec2); 4] = [
            (Button::Up, Step::Up, Vec2::Y),
            (Button::Down, Step::Down, Vec2::NEG_Y),
            (Button::Left, Step::Left, Vec2::NEG_X),
            (Button::Right, Step::Right, Vec2::X),
        ];
        let (before, tilt) = (self.input.leaning, tilt.clamp_length_max(1.0));
        let pull = |&(button, _, way): &(Button, Step, Vec2)| {
            tilt.dot(way) + if before == Some(button) { 0.15 } else { 0.0 }
        };
        let arrow =
            ARROWS.into_iter().max_by(|a, b| pull(a).total_cmp(&pull(b))).filter(|arrow| pull(arrow) > 0.55);
        self.input.leaning = arrow.map(|(button, ..)| button);
        if self.input.leaning == before {
            return;
        }
        self.timers.cancel_kind(MENUS, Timer::Repeat(Step::Up));
        if let Some(left) = before.filter(|&left| self.is_in_control() && !self.is_held(left)) {
            self.session.run.controls.release(left);
        }
        match arrow {
            Some((button, ..)) if self.is_in_control() => self.session.run.controls.press(button),
            Some((_, step, _)) if self.has_menu() => self.start_stepping(step),
            _ => {}
        }
    }

    fn point(&mut self, at: Vec2) {
        let moved = at - std::mem::replace(&mut self.canvas.scene.pointer, at);
        match (self.input.dragging, self.canvas.spot()) {
            (Some(spot), _) => self.drag(spot),
            _ if let Some(viewer) = self.viewer.as_mut().filter(|_| self.input.held.contains(&CLICK)) => {
                viewer.drag(moved)
            }
            (None, Some(Spot::Item(index))) => self.hover(index),
            _ => {}
        }
    }

    /// Says whether the click was used up, or should press the buttons that it is bound to.
    fn click(&mut self) -> bool {
        self.input.dragging = self.canvas.spot();
        match self.input.dragging {
            Some(Spot::Item(index)) => {
                self.hover(index);
                self.navigate(Step::Choose);
            }
            Some(Spot::Step(step)) => self.navigate(step),
            Some(Spot::Key(name)) => self.press(&Key::named(name)),
            Some(spot) => self.drag(spot),
            None if self.inspector.is_some() => self.inspect_at_pointer(),
            None => {
                let target = self.session.presenter.target_at(self.canvas.pointer(), &self.canvas.scene);
                let Some(target) = target.filter(|_| self.is_in_control()) else { return false };
                self.session.run.controls.pick(target);
            }
        }
        true
    }

    fn drag(&mut self, spot: Spot) {
        let Some(part) = self.canvas.part_along(spot) else { return };
        match spot {
            Spot::Slider(index) => {
                if let Some((slider, _)) = self.parameters.get_mut(index) {
                    slider.value = slider.least + (slider.most - slider.least) * part;
                }
            }
            Spot::Timeline => {
                self.session.seek(Ticks((self.session.run.input_log().end().0 as f32 * part) as u32))
            }
            Spot::Item(_) | Spot::Step(_) | Spot::Key(_) => {}
        }
    }
}
