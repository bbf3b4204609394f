//! The screen on which a game is played, inspected or watched.

mod hud;
mod phase;

pub(super) use phase::Phase;

use std::ops::RangeInclusive;

use self::phase::{Facts, Flow};
use super::commands::{Command, Step};
use super::editor::Editor;
use super::ghost::Ghost;
use super::inspector::{self, Inspector};
use super::menu::{MenuId, MenuScreen};
use super::podium::Podium;
use super::records::Aid;
use super::roster::Port;
use super::run::Replay;
use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::session::Session;
use super::shared::Shared;
use super::view::{Canvas, Spot};
use super::{Plan, Request, TestFile};
use crate::games::kit::Seat;
use crate::problem::Problem;
use crate::scene::Scene;
use crate::sim::{Button, Controls, Player, Seconds, Ticks, World};

/// How far the arrow keys seek in a replay.
const SEEK_STEP: Seconds = Seconds(5.0);
const GEARS: RangeInclusive<i32> = -3..=3;

pub(super) struct Play {
    flow: Flow,
    inspector: Option<Inspector>,
    /// The last arrow that each player pressed before play began.
    early: [Option<Button>; Player::MOST],
}

impl Play {
    /// Counts down to a new run, from `beats`.
    pub fn start(plan: Plan, beats: u8, shared: &mut Shared) -> Transition {
        if !shared.begin(plan, Session::new) {
            return Transition::Stay;
        }
        let ghost = shared.ghost_for(&shared.session.plan).map(|replay| Ghost::new(&replay, &shared.content));
        shared.session.presenter.ghost = ghost.transpose().unwrap_or_else(|problem| {
            shared.notify((&problem).into());
            None
        });
        let is_alone = matches!(shared.session.run.setup().seats[..], [Seat { bot: None, .. }]);
        let awaits_press = shared.game().waits_for_a_press && shared.session.is_players() && is_alone;
        Self::open(Phase::Countdown(beats), Facts { awaits_press, ..Facts::default() })
    }

    pub fn watch(replay: &Replay, shared: &mut Shared) -> Result<Transition, Problem> {
        shared.replace_session(Session::watching(replay, &shared.content)?);
        Ok(Self::open(Phase::Running, Facts { is_replay: true, ..Facts::default() }))
    }

    /// Plays the same again, with the shortest countdown.
    pub fn retry(shared: &mut Shared) -> Transition {
        if !shared.session.is_replay() {
            return Self::start(shared.session.plan.clone(), 1, shared);
        }
        shared.session.seek(Ticks(0));
        (shared.session.halted, shared.session.is_inspected, shared.session.rewinding) = (false, false, None);
        Self::open(Phase::Running, Facts { is_replay: true, ..Facts::default() })
    }

    fn open(first: Phase, facts: Facts) -> Transition {
        Transition::reset(Self { flow: Flow::new(first, facts), inspector: None, early: Default::default() })
    }

    pub fn phase(&self) -> Phase {
        self.flow.machine.state()
    }

    /// Whether the player's buttons reach the game.
    fn is_in_control(&self, session: &Session) -> bool {
        matches!(self.phase(), Phase::Running | Phase::Over) && session.is_players()
    }

    /// Lets the phase follow the facts, and does what a change of it calls for.
    fn settle(&mut self, ticks: u32, user: User, shared: &mut Shared) -> Transition {
        let (before, facts) = (self.phase(), &mut self.flow.facts);
        (facts.has_ended, facts.is_inspected) = (shared.session.ending.is_some(), self.inspector.is_some());
        facts.lacks_pad = shared.session.is_players() && shared.players().without_pad().is_some();
        self.flow.run(ticks);
        self.flow.core.events.drain(..).for_each(|sound| shared.sound(sound));
        if self.phase() == before {
            return Transition::Stay;
        }
        shared.session.rewinding = None;
        self.hand_over(user, shared);
        match self.phase() {
            Phase::Paused => return Transition::push(MenuScreen::new(MenuId::Paused, 0)),
            Phase::Results if let Some(party) = &mut shared.party => {
                party.end_round(shared.session.run.status().scores);
                return Podium::show(shared);
            }
            Phase::Results if shared.session.plan.trial.is_some() => return Editor::open_present(shared),
            Phase::Results => return Transition::push(MenuScreen::new(MenuId::Results, 0)),
            Phase::Rewinding => shared.session.start_rewinding(),
            Phase::Running => self.flow.facts.awaits_press = false,
            Phase::Countdown(_) | Phase::Ready | Phase::Unplugged | Phase::Over => {}
        }
        Transition::Stay
    }

    /// Lets go of the game's buttons, but for those that are held as play begins. Only arrows count as
    /// pressed then, so that the key that closed a menu makes nobody jump.
    fn hand_over(&mut self, user: User, shared: &mut Shared) {
        let mut controls: [Controls; Player::MOST] = Default::default();
        let is_in_control = self.is_in_control(&shared.session);
        for (player, controls) in Player::ALL.into_iter().zip(&mut controls).filter(|_| is_in_control) {
            let is_held = |&button: &Button| user.input.is_held(player, button, shared);
            if let Some(arrow) = self.early[player].take().filter(|arrow| !is_held(arrow)) {
                controls.press(arrow);
                controls.release(arrow);
            }
            for button in Button::all(shared.game().buttons).filter(is_held) {
                if Button::ARROWS.contains(&button) { controls.press(button) } else { controls.keep(button) }
            }
        }
        if shared.session.is_players() {
            shared.session.run.controls = controls;
        }
    }

    /// Opens the inspector, with time stopped, or closes it.
    fn toggle_inspector(&mut self, picture: &Scene, session: &mut Session) {
        let opens = self.inspector.is_none() || self.phase() == Phase::Paused;
        self.inspector = opens.then(|| Inspector::new(session.run.game(), picture));
        (session.halted, session.is_inspected, session.gear) = (opens, opens, 0);
        // Even a look is a help: time stands still, and every timer shows.
        if session.ending.is_none() {
            session.aid = session.aid.max(Some(Aid::Inspector));
        }
    }

    /// The keys of the inspector and of a replay. Gives `None` for any other.
    fn control_time(&mut self, intent: &Intent, user: User, shared: &mut Shared) -> Option<()> {
        let Shared { session, content, requests, .. } = shared;
        let (key, step) = match intent {
            Intent::Key(key) if session.is_replay() || self.inspector.is_some() => (key.0.as_ref(), None),
            &Intent::Step(step) if session.is_replay() => ("", Some(step)),
            _ => return None,
        };
        let (now, shift) = (session.seeking.unwrap_or(session.run.status().tick), |gear: i32| {
            gear.clamp(*GEARS.start(), *GEARS.end())
        });
        match (key, step, &mut self.inspector) {
            (_, Some(Step::Choose), _) if session.is_at_end_of_replay() => session.seek(Ticks(0)),
            ("KeyP", ..) | (_, Some(Step::Choose), _) => session.halted ^= true,
            ("Equal", ..) | (_, Some(Step::Up), _) => session.gear = shift(session.gear + 1),
            ("Minus", ..) | (_, Some(Step::Down), _) => session.gear = shift(session.gear - 1),
            (_, Some(Step::Left), _) => session.seek(now - SEEK_STEP.ticks()),
            (_, Some(Step::Right), _) => session.seek(now + SEEK_STEP.ticks()),
            ("Period", ..) => {
                session.tick(&content.art, |sound, pitch| requests.push_back(Request::Sound(sound, pitch)))
            }
            ("Comma", ..) => session.seek(now - Ticks(1)),
            ("Tab", _, Some(inspector)) => inspector.pick_next(session.run.game()),
            ("KeyT", _, Some(_)) => requests.push_back(Request::SaveTest(TestFile::of(&session.run))),
            ("Escape", _, Some(_)) => self.toggle_inspector(user.picture, session),
            _ => return None,
        }
        session.halted |= matches!(key, "Period" | "Comma");
        Some(())
    }
}

impl Screen for Play {
    fn handle(&mut self, intent: &Intent, user: User, shared: &mut Shared) -> Option<Transition> {
        let pointing = shared.steers(Port::Keyboard);
        let (is_in_control, session, facts) =
            (self.is_in_control(&shared.session), &mut shared.session, &mut self.flow.facts);
        if let Intent::KeyUp(_) = intent {
            return None;
        }
        // Whatever reaches this screen has closed the pause menu.
        facts.wants_pause = false;
        match *intent {
            Intent::Shown => {}
            Intent::Command(Command::Retry) => return Some(Self::retry(shared)),
            Intent::Command(Command::Pause) if session.plan.trial.is_some() => {
                return Some(Editor::open_present(shared));
            }
            Intent::Command(Command::Pause) => (facts.wants_pause, facts.wants_rewind) = (true, false),
            Intent::FocusLost if session.is_players() && !session.halted => {
                (facts.wants_pause, facts.wants_rewind) = (true, false)
            }
            Intent::Command(Command::Rewind) => facts.wants_rewind = true,
            Intent::Command(Command::StopRewinding) => facts.wants_rewind = false,
            Intent::Command(Command::Inspect) => self.toggle_inspector(user.picture, session),
            Intent::Press(player, button) if is_in_control => session.run.controls[player].press(button),
            Intent::Release(player, button) if is_in_control => session.run.controls[player].release(button),
            Intent::Press(player, button) if matches!(self.phase(), Phase::Countdown(_) | Phase::Ready) => {
                self.early[player] =
                    Button::ARROWS.contains(&button).then_some(button).or(self.early[player]);
                self.flow.facts.awaits_press &= self.early[player].is_none() && self.phase() != Phase::Ready;
            }
            Intent::Click(None) if let Some(inspector) = &mut self.inspector => {
                inspector.pick_at_pointer(session.run.game(), user.picture)
            }
            Intent::Click(None) if is_in_control => {
                session.run.controls[pointing?].pick(session.presenter.target_at(user.picture)?)
            }
            Intent::Slide(Spot::Timeline, part) => {
                session.seek(Ticks((session.run.input_log().end().0 as f32 * part) as u32))
            }
            _ => self.control_time(intent, user, shared)?,
        }
        Some(self.settle(0, user, shared))
    }

    fn update(&mut self, time: Time, user: User, shared: &mut Shared) -> Transition {
        let transition = self.settle(time.ticks, user, shared);
        let is_in_control = self.is_in_control(&shared.session);
        if self.activity(shared).is_running {
            for player in Player::ALL.into_iter().filter(|_| is_in_control) {
                shared.session.run.controls[player].stick = user.input.steering(player, shared);
            }
            let Shared { session, saved, content, requests, .. } = shared;
            let speed = if session.is_players() { saved.settings.speed() } else { 1.0 };
            session.advance(time.elapsed, speed, &content.art, |sound, pitch| {
                requests.push_back(Request::Sound(sound, pitch))
            });
        }
        let session = &shared.session;
        if session.run.status().outcome.is_over()
            && !session.is_replay()
            && session.ending.is_none()
            && session.rewinding.is_none()
        {
            shared.archive().finish();
        }
        transition
    }

    fn draw_world(&mut self, shared: &mut Shared, scene: &mut Scene) {
        let footer = hud::footer(self.inspector.is_some(), &shared.session);
        let view_state = &mut shared.session.presenter.view_state;
        (view_state.footer, view_state.held) =
            (footer, matches!(self.phase(), Phase::Paused | Phase::Unplugged | Phase::Countdown(_)));
        shared.session.view(&shared.content.art, scene);
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas) {
        match (self.phase(), self.flow.count) {
            (Phase::Countdown(_), (number, since)) => {
                hud::countdown(number, self.flow.now() - since, shared, canvas)
            }
            (Phase::Ready, _) => hud::ready(shared, canvas),
            (Phase::Unplugged, _) => hud::unplugged(shared, canvas),
            _ => hud::play(self.inspector.as_ref(), shared, canvas),
        }
    }

    fn activity(&self, shared: &Shared) -> Activity {
        let (phase, session) = (self.phase(), &shared.session);
        let caption = match phase {
            Phase::Countdown(_) => "window-get-ready",
            Phase::Paused | Phase::Unplugged => "window-paused",
            Phase::Results => "window-results",
            _ if self.inspector.is_some() => "window-inspector",
            _ if session.is_replay() => "window-replay",
            _ => "window-playing",
        };
        Activity {
            music: (!matches!(phase, Phase::Paused | Phase::Results)).then_some(session.run.game().tune()),
            caption: Some(caption),
            is_running: !matches!(
                phase,
                Phase::Countdown(_) | Phase::Ready | Phase::Unplugged | Phase::Paused
            ) && !session.is_still(),
            is_waiting: matches!(phase, Phase::Countdown(_) | Phase::Over),
            covered: if self.inspector.is_some() { -inspector::WIDTH } else { 0.0 },
            follows_pointer: self.inspector.is_none()
                && session.is_players()
                && shared.steers(Port::Keyboard) == Some(Player::ONE),
            ..Activity::default()
        }
    }
}
