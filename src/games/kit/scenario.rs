//! Logic tests in five lines.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::pilots::Pilots;
use super::{Cabinet, Game, Seat, Setup, Skill, Tuning};
use crate::problem::Problem;
use crate::sim::{Button, Controls, Inputs, Player, Script, Seconds, Ticks};
use crate::source::Source;

/// The start of a [`Scenario`]. Being for tests, it panics on what it cannot read.
#[must_use]
pub struct Given<G> {
    setup: Setup,
    script: Script,
    game: PhantomData<G>,
}

impl<G: Game> Default for Given<G> {
    fn default() -> Self {
        Self { setup: Setup::new(Cabinet::of::<G>()), script: Script::default(), game: PhantomData }
    }
}

impl<G: Game> Given<G> {
    /// As `--mode`.
    #[track_caller]
    pub fn mode(mut self, name: &str) -> Self {
        self.setup.mode = sure(G::INFO.mode(name));
        self
    }

    /// As `--seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// As `--players`.
    #[track_caller]
    pub fn players(mut self, count: usize) -> Self {
        assert!((1..=Player::MOST).contains(&count), "a game has 1 to {} players", Player::MOST);
        self.setup.seats = Seat::row(count, 0, Skill::default());
        self
    }

    /// Has a bot play for one of the [`players`](Self::players).
    #[track_caller]
    pub fn bot(mut self, player: Player, skill: Skill) -> Self {
        self.setup.seats = sure(self.setup.seats());
        self.setup.seats[player].bot = Some(skill);
        self
    }

    /// As `--set`: `"snake.start_length=4"`.
    #[track_caller]
    pub fn set(mut self, assignment: &str) -> Self {
        sure(self.setup.tuning.set(assignment));
        self
    }

    /// Lays the text of a tuning file over the defaults.
    #[track_caller]
    pub fn tuning(mut self, text: &str) -> Self {
        sure(self.setup.tuning.layer(&Source::new("tuning", text)));
        self
    }

    /// As `--level`, given the text. Indentation that all its lines share is dropped.
    #[track_caller]
    pub fn level(mut self, text: &str) -> Self {
        let indents = text.lines().filter_map(|line| line.find(|symbol| symbol != ' '));
        let indent = indents.min().unwrap_or(0);
        let lines: Vec<_> = text.lines().map(|line| line.get(indent..).unwrap_or("")).collect();
        self.setup.level = Some(sure(self.setup.cabinet.parse_level(&lines.join("\n"))));
        self
    }

    /// As `--script`, given the text.
    #[track_caller]
    pub fn script(mut self, text: &str) -> Self {
        self.script = sure(Script::parse(text, G::INFO.buttons));
        self
    }

    /// Starts the game. No tick has been played yet.
    #[track_caller]
    pub fn start(self) -> Scenario<G> {
        let Self { setup, script, .. } = self;
        let pilots = Pilots::new(&sure(setup.seats()), setup.seed);
        Scenario {
            game: sure(setup.build()),
            log: Vec::new(),
            whose: Vec::new(),
            controls: Default::default(),
            script,
            pilots,
        }
    }
}

/// A game under test, with no window. It dereferences to the game.
///
/// ```
/// use cubecade::games::kit::{Game, Outcome};
/// use cubecade::games::snake::Snake;
/// use cubecade::sim::{Button, Seconds};
///
/// let mut snake = Snake::given().seed(3).set("snake.edge=4").start();
/// snake.tap(Button::Up).run(Seconds(1.0));
/// assert_eq!(snake.status().outcome, Outcome::Lost);
/// ```
pub struct Scenario<G: Game> {
    /// The game.
    pub game: G,
    /// Every event so far, with its tick.
    pub log: Vec<(Ticks, G::Event)>,
    /// The player that each was about.
    whose: Vec<Option<Player>>,
    controls: [Controls; Player::MOST],
    script: Script,
    pilots: Pilots<G>,
}

impl<G: Game> Scenario<G> {
    /// [`run_until`](Self::run_until) waits this long.
    const PATIENCE: Ticks = Seconds(600.0).ticks();

    /// Taps a button in the next tick.
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        self.tap_as(Player::ONE, button)
    }

    /// Presses a button in the next tick, and keeps it down.
    pub fn hold(&mut self, button: impl Into<Button>) -> &mut Self {
        self.hold_as(Player::ONE, button)
    }

    /// Lets a button go.
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Self {
        self.release_as(Player::ONE, button)
    }

    /// As [`tap`](Self::tap), for any player.
    pub fn tap_as(&mut self, player: Player, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.hold_as(player, button).release_as(player, button)
    }

    /// As [`hold`](Self::hold), for any player.
    pub fn hold_as(&mut self, player: Player, button: impl Into<Button>) -> &mut Self {
        self.controls[player].press(button.into());
        self
    }

    /// As [`release`](Self::release), for any player.
    pub fn release_as(&mut self, player: Player, button: impl Into<Button>) -> &mut Self {
        self.controls[player].release(button.into());
        self
    }

    /// Saves a tuning file with this text in mid-run, and panics if the game would start again instead.
    #[track_caller]
    pub fn retune(&mut self, text: &str) -> &mut Self {
        let mut tuning = Tuning::defaults(&G::INFO);
        sure(tuning.layer(&Source::new("tuning", text)));
        assert!(self.game.retune(sure(tuning.read::<G>())), "the game cannot take this tuning in mid-run");
        self
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> &mut Self {
        self.script.apply(self.game.status().tick + Ticks(1), &mut self.controls);
        let inputs = self.pilots.complete(&self.game, Some(Inputs::take(&mut self.controls)));
        self.play(inputs)
    }

    /// Plays one tick with exactly this input.
    pub fn play(&mut self, inputs: impl Into<Inputs>) -> &mut Self {
        self.game.play(inputs);
        self.whose.extend(self.game.core().events_by_player().map(|(player, _)| player));
        let tick = self.game.status().tick;
        self.log.extend(self.game.events().iter().map(|event| (tick, event.clone())));
        self
    }

    /// Plays for a time.
    pub fn run(&mut self, time: impl Into<Ticks>) -> &mut Self {
        (0..time.into().0).fold(self, |scenario, _| scenario.tick())
    }

    /// Plays until something is so, and panics if ten minutes of game time are not enough.
    #[track_caller]
    pub fn run_until(&mut self, is_so: impl Fn(&G) -> bool) -> &mut Self {
        let give_up = self.game.status().tick + Self::PATIENCE;
        while !is_so(&self.game) {
            assert!(self.game.status().tick < give_up, "the condition never came to hold");
            self.tick();
        }
        self
    }

    /// Lets the autopilot play every seat until the game is over, but for no longer than `limit`.
    pub fn autopilot(&mut self, limit: impl Into<Ticks>) -> &mut Self {
        let end = self.game.status().tick + limit.into();
        self.pilots.forget();
        while self.game.status().tick < end && !self.game.status().outcome.is_over() {
            let inputs = self.pilots.complete(&self.game, None);
            self.play(inputs);
        }
        self
    }

    /// A part of the state that `cubecade sim` prints, as JSON, by its pointer: `"/player/health"`.
    #[track_caller]
    pub fn state(&self, pointer: &str) -> String {
        let report = super::cabinet::report(&self.game);
        sure(report.pointer(pointer).ok_or_else(|| Problem::new(format!("the state has no {pointer}"))))
            .to_string()
    }

    /// A short stand-in for a part of the [`state`](Self::state) that is too long to spell out.
    #[track_caller]
    pub fn digest(&self, pointer: &str) -> String {
        json_digest(&self.state(pointer))
    }

    /// The players that the events that `wanted` picks were about, in order.
    pub fn players_of(&self, wanted: impl Fn(&G::Event) -> bool) -> Vec<Player> {
        let events = self.log.iter().zip(&self.whose);
        events.filter_map(|((_, event), player)| player.filter(|_| wanted(event))).collect()
    }

    /// The ticks on which the events that `wanted` picks happened.
    pub fn ticks_of(&self, wanted: impl Fn(&G::Event) -> bool) -> Vec<u32> {
        self.log.iter().filter(|(_, event)| wanted(event)).map(|(tick, _)| tick.0).collect()
    }
}

impl<G: Game> Deref for Scenario<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G: Game> DerefMut for Scenario<G> {
    fn deref_mut(&mut self) -> &mut G {
        &mut self.game
    }
}

pub(crate) fn json_digest(json: &str) -> String {
    format!("{:016x}", super::digest(json.as_bytes()))
}

#[track_caller]
fn sure<T>(result: Result<T, Problem>) -> T {
    match result {
        Ok(value) => value,
        Err(problem) => panic!("{problem}"),
    }
}
