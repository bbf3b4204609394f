//! The one place where input is routed. An event has several meanings, which are offered to the highest
//! screen in turn until it takes one. The arcade obeys the commands that no screen wants.

use glam::{Vec2, vec2};

use super::commands::{Command, Step, command, menu_step, spare_command};
use super::control::{Control, Side};
use super::editor::Editor;
use super::input::InputState;
use super::plan::Trial;
use super::roster::{Controller, Port};
use super::screen::{Intent, Time, Transition, User};
use super::shared::Shared;
use super::stack::Stack;
use super::view::{Spot, View};
use super::{Event, Key, PadEvent, Request};
use crate::games::kit::{Info, Message, Sound};
use crate::sim::{Button, Owner, Seconds, Timers};

const CLICK: Key = Key::named("MouseLeft");
/// The pointer steers at full tilt from this far off the hero, in the overlay's units.
const FULL_TILT: f32 = 50.0;
/// The first rewind of a run voids its score, so it needs the key held for this long.
const REWIND_HOLD: Seconds = Seconds(0.35);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Timer {
    Rewind,
    Repeat(Step),
}

#[derive(Default)]
pub(super) struct Router {
    pub input: InputState,
    timers: Timers<Timer>,
}

/// Where input goes.
pub(super) struct Receivers<'a> {
    pub screens: &'a mut Stack,
    pub shared: &'a mut Shared,
    pub view: &'a mut View,
}

impl Router {
    pub fn route(&mut self, event: Event, to: &mut Receivers) {
        match event {
            Event::Press(key) => self.go_down(Port::Keyboard, key, to),
            Event::Release(key) => self.release(Port::Keyboard, &key, to),
            Event::Text(text) => _ = self.offer(Intent::Text(text), to),
            Event::Pad(pad, PadEvent::Press(key)) => match to.shared.roster.plug_in(pad) {
                Some(_) => to.shared.sound(Sound::Select),
                None => self.go_down(Port::Pad(pad), key, to),
            },
            Event::Pad(pad, PadEvent::Release(key)) => self.release(Port::Pad(pad), &key, to),
            Event::Pad(pad, PadEvent::Stick(tilt)) => self.steer(Port::Pad(pad), tilt, to),
            Event::Pad(pad, PadEvent::Lost) => {
                self.let_go(Port::Pad(pad), to);
                to.shared.roster.unplug(pad);
                // Among several, the run itself waits for a player who has lost theirs.
                if to.shared.players().persons().count() == 1 {
                    self.offer(Intent::FocusLost, to);
                }
            }
            Event::Pointer(at) => self.point(at, to),
            Event::Wheel(notches) => _ = self.offer(Intent::Wheel(notches), to),

            Event::FullScreen(is_so) => to.shared.change_settings(|settings| settings.full_screen = is_so),
            Event::FocusLost => {
                self.input.sources().into_iter().for_each(|source| self.let_go(source, to));
                self.offer(Intent::FocusLost, to);
            }
        }
    }

    /// Repeats what is held, and then lets the screens' time pass.
    pub fn update(&mut self, time: Time, to: &mut Receivers) {
        for _ in 0..time.ticks {
            self.timers.advance();
            while let Some((_, timer)) = self.timers.pop() {
                match timer {
                    Timer::Rewind => _ = self.offer(Intent::Command(Command::Rewind), to),
                    Timer::Repeat(step) => _ = self.offer(Intent::Step(step), to),
                }
            }
        }
        self.lead_hero(to);
        let transition =
            to.screens.update(time, User { input: &self.input, picture: to.view.picture() }, to.shared);
        self.apply(transition, to);
    }

    /// Whether a held key is about to do something.
    pub fn is_waiting(&self) -> bool {
        !self.timers.is_empty()
    }

    /// Offers an intent to the highest screen, and says whether it was taken.
    pub fn offer(&mut self, intent: Intent, to: &mut Receivers) -> bool {
        let user = User { input: &self.input, picture: to.view.picture() };
        let taken = to.screens.handle(&intent, user, to.shared);
        taken.map(|transition| self.apply(transition, to)).is_some()
    }

    pub fn apply(&mut self, transition: Transition, to: &mut Receivers) {
        let is_reset = matches!(transition, Transition::Reset(_));
        if is_reset {
            self.timers.cancel_kind(Owner::GAME, Timer::Rewind);
        }
        if to.screens.apply(transition) {
            if is_reset && to.shared.session.plan.trial.is_none() && to.screens.find::<Editor>().is_none() {
                to.shared.settle_draft();
                to.shared.document = None;
            }
            self.stop_repeating();
            to.shared.show_keys();
            self.offer(Intent::Shown, to);
        }
    }

    fn go_down(&mut self, source: Port, key: Key, to: &mut Receivers) {
        if self.input.held.contains(&(source, key.clone())) {
            return;
        }
        to.shared.device = key.device();
        self.input.held.push((source, key.clone()));
        let joiner = joiner(source, &key, to.shared);
        to.shared.last_joiner = joiner.or(to.shared.last_joiner);
        if !joiner.is_some_and(|controller| self.offer(Intent::Join(controller), to)) {
            self.press(source, &key, to);
        }
    }

    fn let_go(&mut self, source: Port, to: &mut Receivers) {
        let held = self.input.held.clone();
        held.iter().filter(|(own, _)| *own == source).for_each(|(_, key)| self.release(source, key, to));
        self.steer(source, Vec2::ZERO, to);
    }

    fn press(&mut self, source: Port, key: &Key, to: &mut Receivers) {
        // macOS keeps F11 for itself.
        let holds = |modifier| self.input.held.iter().any(|(_, held)| held.0.starts_with(modifier));
        if key.0.ends_with("Enter") && holds("Alt") {
            return self.obey(Command::FullScreen, to);
        } else if key.0 == "KeyV" && (holds("Control") || holds("Super")) && takes_codes(to) {
            return self.obey(Command::Paste, to);
        }
        if self.offer(Intent::Key(key.clone()), to)
            || *key == CLICK && self.click(to)
            || menu_step(key).is_some_and(|step| self.step(step, to))
        {
            return;
        }
        let bound = |control| to.shared.saved.settings.keys.presses(key, control, to.shared.game());
        match command(key)
            .or((bound(Control::Retry) && to.shared.has_quick_retry()).then_some(Command::Retry))
        {
            Some(command) => self.obey(command, to),
            None if bound(Control::Rewind) => match to.shared.session.rewind_needs_hold() {
                Some(true) => _ = self.timers.restart(Owner::GAME, REWIND_HOLD, Timer::Rewind),
                Some(false) => self.obey(Command::Rewind, to),
                None => {}
            },
            None if let Some(command) = spare_command(key)
                && to.shared.buttons(source, key).is_empty() =>
            {
                self.obey(command, to)
            }
            None => {
                for (player, button) in to.shared.buttons(source, key) {
                    self.offer(Intent::Press(player, button), to);
                }
            }
        }
    }

    fn release(&mut self, source: Port, key: &Key, to: &mut Receivers) {
        self.input.held.retain(|(own, held)| (*own, held) != (source, key));
        self.offer(Intent::KeyUp(key.clone()), to);
        if let Some(Spot::Slider(index)) = self.input.dragging.take_if(|_| *key == CLICK) {
            to.shared.keep_slider(index);
        }
        self.timers.cancel_where(Owner::GAME, |timer| Some(timer) == menu_step(key).map(Timer::Repeat));
        if to.shared.saved.settings.keys.presses(key, Control::Rewind, to.shared.game()) {
            if self.timers.has(Owner::GAME, Timer::Rewind) {
                self.timers.cancel_kind(Owner::GAME, Timer::Rewind);
                to.shared.notify(Message::new("notice-hold-to-rewind"));
            }
            self.obey(Command::StopRewinding, to);
        }
        for (player, button) in to.shared.buttons(source, key) {
            if !self.input.is_held(player, button, to.shared) {
                self.offer(Intent::Release(player, button), to);
            }
        }
    }

    fn obey(&mut self, command: Command, to: &mut Receivers) {
        match command {
            _ if self.offer(Intent::Command(command), to) => {}
            Command::NextLook => {
                to.shared.cycle_look(1);
                to.shared.notify_only(
                    Message::new("notice-look")
                        .with("look", to.shared.language().term(&to.shared.looks.present)),
                );
            }
            Command::FullScreen => to.shared.change_settings(|settings| settings.full_screen ^= true),
            Command::Statistics => to.view.shows_statistics ^= true,
            Command::Sliders => to.view.shows_sliders ^= true,
            Command::Screenshot => to.shared.requests.push_back(Request::Screenshot),
            Command::Clip => match to.shared.session.clip() {
                Some(request) => to.shared.requests.push_back(request),
                None => to.shared.notify(Message::new("notice-no-clip")),
            },
            Command::Edit if to.screens.find::<Editor>().is_some() => {
                self.apply(Editor::try_out(Trial::FromTheCursor, to.shared), to)
            }
            Command::Edit => self.apply(Editor::open_present(to.shared), to),
            Command::CopyCode => to.shared.copy_code(),
            Command::Paste => _ = takes_codes(to).then(|| to.shared.requests.push_back(Request::Paste)),
            Command::Pause | Command::Retry | Command::Rewind | Command::StopRewinding | Command::Inspect => {
            }
        }
    }

    /// Offers a step. In a menu, more follow for as long as an arrow is held.
    fn step(&mut self, step: Step, to: &mut Receivers) -> bool {
        self.stop_repeating();
        if !matches!(step, Step::Choose | Step::Back) && to.screens.top(to.shared).takes_steps() {
            self.timers.repeat(Owner::GAME, Seconds(0.4), Seconds(0.12), Timer::Repeat(step));
        }
        self.offer(Intent::Step(step), to)
    }

    fn stop_repeating(&mut self) {
        self.timers.cancel_kind(Owner::GAME, Timer::Repeat(Step::Up));
    }

    /// While the mouse is held, the keyboard's stick leans from the hero toward the pointer.
    fn lead_hero(&mut self, to: &mut Receivers) {
        let (picture, top) = (to.view.picture(), to.screens.top(to.shared));
        let is_led = top.follows_pointer && self.input.holds(&CLICK) && self.input.dragging.is_none();
        let hero = to.shared.session.presenter.view_state.hero.filter(|_| is_led);
        let offset = hero.and_then(|hero| Some(picture.pointer_in_overlay() - picture.project(hero)?));
        self.steer(Port::Keyboard, offset.unwrap_or_default() * vec2(1.0, -1.0) / FULL_TILT, to);
    }

    /// A stick presses the arrow that it leans on.
    fn steer(&mut self, source: Port, tilt: Vec2, to: &mut Receivers) {
        let ([before, after], player) = (self.input.steer(source, tilt), to.shared.steers(source));
        if before == after {
            return;
        }
        self.stop_repeating();
        if let Some((player, (left, _))) = player.zip(before)
            && !self.input.is_held(player, left, to.shared)
        {
            self.offer(Intent::Release(player, left), to);
        }
        match (after, player) {
            (Some((_, step)), _) if to.screens.top(to.shared).takes_steps() => _ = self.step(step, to),
            (Some((arrow, _)), Some(player)) => _ = self.offer(Intent::Press(player, arrow), to),
            _ => {}
        }
    }

    fn point(&mut self, at: Vec2, to: &mut Receivers) {
        let moved = to.view.move_pointer(at);
        if let Some(spot) = self.input.dragging {
            self.slide(spot, to);
        } else if to.screens.top(to.shared).is_menu {
            to.view.lay_out(to.screens, to.shared).spot().map(|spot| self.offer(Intent::Hover(spot), to));
        } else if self.input.holds(&CLICK) || to.screens.top(to.shared).has_cursor {
            self.offer(Intent::Drag(moved), to);
        }
    }

    /// Says whether the click was used up, or should press the buttons that it is bound to.
    fn click(&mut self, to: &mut Receivers) -> bool {
        self.input.dragging = to.view.lay_out(to.screens, to.shared).spot();
        match self.input.dragging {
            Some(Spot::Key(name)) => self.press(Port::Keyboard, &Key::named(name), to),
            Some(Spot::Step(step)) => _ = self.offer(Intent::Step(step), to),
            Some(spot @ (Spot::Slider(_) | Spot::Timeline)) => self.slide(spot, to),
            spot => return self.offer(Intent::Click(spot), to),
        }
        true
    }

    fn slide(&mut self, spot: Spot, to: &mut Receivers) {
        match (spot, to.view.lay_out(to.screens, to.shared).part_along(spot)) {
            (Spot::Slider(index), Some(part)) => to.shared.looks.slide_to(index, part),
            (_, Some(part)) => _ = self.offer(Intent::Slide(spot, part), to),
            (_, None) => {}
        }
    }
}

/// Whether a code may be pasted now: not in the middle of play, of a party, or of typing.
fn takes_codes(to: &Receivers) -> bool {
    let top = to.screens.top(to.shared);
    top.takes_steps() && !top.wants_text && to.shared.party.is_none()
}

/// The controller that joins by this key: each does by its key for jumping.
fn joiner(source: Port, key: &Key, shared: &Shared) -> Option<Controller> {
    let jumps =
        |side| shared.saved.settings.keys.presses(key, Control::Half(side, Button::Jump), &Info::DEFAULT);
    match source {
        Port::Keyboard => {
            [Side::Left, Side::Right].into_iter().find(|&side| jumps(side)).map(Controller::Keyboard)
        }
        Port::Pad(pad) => (menu_step(key) == Some(Step::Choose)).then_some(Controller::Pad(Some(pad))),
    }
}
