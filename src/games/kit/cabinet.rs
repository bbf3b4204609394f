//! Games with their types erased, so that one list can hold them all.

use glam::{IVec2, Vec2, Vec3};
use serde_json::Value;

use super::pilots::Pilots;
use super::{Art, Cue, Frame, Game, Info, Insight, Level, Setup, Status, Subject, Tile, Tuning, Verdict};
use crate::problem::{Problem, unknown};
use crate::scene::Cube;
use crate::sim::{Inputs, Owner, Player};

/// A level is [mended](Cabinet::mend) in at most so many places.
const MOST_MENDS: usize = 12;

/// A kind of game, from which runs are started.
#[derive(Clone, Copy, Debug)]
pub struct Cabinet {
    /// Its name, modes and default tuning.
    pub info: &'static Info,
    type_name: fn() -> &'static str,
    pub(super) start: fn(&Setup) -> Result<Box<dyn AnyGame>, Problem>,
    kinds: fn(&Tuning) -> Result<Vec<String>, Problem>,
    check_level: fn(&Level) -> Result<(), Problem>,
}

impl Cabinet {
    /// The cabinet for a game.
    pub const fn of<G: Game>() -> Self {
        Self {
            info: &G::INFO,
            type_name: std::any::type_name::<G>,
            start: |setup| {
                Ok(Box::new(Erased {
                    game: setup.build::<G>()?,
                    pilots: Pilots::new(&setup.seats()?, setup.seed),
                }))
            },
            kinds: |tuning| Ok(G::kinds(&tuning.read::<G>()?)),
            check_level: G::check_level,
        }
    }

    /// The cabinet with this name.
    pub fn find(cabinets: &[Self], name: &str) -> Result<Self, Problem> {
        let found = cabinets.iter().find(|cabinet| cabinet.info.name.eq_ignore_ascii_case(name));
        let names = cabinets.iter().map(|cabinet| cabinet.info.name);
        found.copied().ok_or_else(|| Problem::new(unknown("game", name, names)))
    }

    /// The full name of its game's type.
    pub fn type_name(&self) -> &'static str {
        (self.type_name)()
    }

    /// Refuses tuning that this game cannot be played with.
    pub fn check_tuning(&self, tuning: &Tuning) -> Result<(), Problem> {
        self.kinds(tuning).map(drop)
    }

    /// The kinds of monster that a level may place under this tuning.
    pub fn kinds(&self, tuning: &Tuning) -> Result<Vec<String>, Problem> {
        (self.kinds)(tuning)
    }

    /// The nearest level that this game takes: without each cell that it refuses, or else without its
    /// `rules:`. With it comes the first refusal.
    pub fn mend(&self, mut level: Level) -> (Level, Option<Problem>) {
        let first = (self.check_level)(&level).err();
        let mut refusal = first.clone();
        for _ in 0..MOST_MENDS {
            let Some(problem) = refusal else { break };
            let is_removable = |&cell: &IVec2| Tile::COMMON.iter().all(|tile| tile.0 != level.symbol(cell));
            match level.cell_of(&problem).filter(is_removable) {
                Some(cell) => level.set(cell, Tile::EMPTY.0),
                None if level.rules.is_empty() => break,
                None => level.rules.clear(),
            }
            refusal = (self.check_level)(&level).err();
        }
        (level, first)
    }

    /// Whether this game takes a level.
    pub fn takes(&self, level: &Level) -> bool {
        (self.check_level)(level).is_ok()
    }

    /// Reads a level for this game.
    pub fn parse_level(&self, text: &str) -> Result<Level, Problem> {
        let level = Level::parse(text, self.info.tiles)?;
        if let Some(rule) = level.rules.iter().find(|rule| !self.info.level_rules.contains(&rule.as_str())) {
            let line = text.lines().find(|line| line.trim_start().to_ascii_lowercase().starts_with("rules"));
            return Err(Problem::at_part(
                text,
                line.unwrap_or(text),
                unknown("rule", rule, self.info.level_rules),
            ));
        }
        (self.check_level)(&level).map_err(|problem| level.place_in(text, problem))?;
        Ok(level)
    }
}

/// A game in progress, whichever it is. Most of its methods are those of [`Game`] and its [`Tools`](super::Tools).
pub trait AnyGame: Send {
    /// See [`Game::play`].
    fn play(&mut self, inputs: Inputs);
    /// Takes new tuning in mid-run, and says whether it could.
    fn retune(&mut self, tuning: &Tuning) -> bool;
    /// See [`Game::status`].
    fn status(&self) -> Status;
    /// See [`Game::events`]. Among several players, one that is about a player is wrapped with their number.
    fn events(&self) -> Value;
    /// See [`Game::view`].
    fn view(&self, frame: &mut Frame);
    /// See [`Game::scenery`].
    fn scenery(&self, art: &Art) -> Vec<Cube>;
    /// See [`Game::site`].
    fn site(&self, cell: Vec2, depth: f32) -> Vec3;
    /// Adds the [cues](Game::cue) of all the last tick's events.
    fn cues(&self, art: &Art, cues: &mut Vec<Cue>);
    /// See [`Game::tallies`].
    fn tallies(&self) -> Vec<(&'static str, u32)>;
    /// See [`Game::tune`].
    fn tune(&self) -> &'static str;
    /// See [`Game::results`].
    fn results(&self) -> Vec<(&'static str, String)>;
    /// See [`Tools::report`](super::Tools::report).
    fn report(&self) -> Value;
    /// The [`digest`] of its status and its [`Tools::fingerprint`](super::Tools::fingerprint).
    fn fingerprint(&self) -> u64;
    /// What the [autopilot](super::Tools::autopilot), or a bot in every seat, would do in the next tick.
    fn autopilot(&mut self) -> Inputs;
    /// The persons' inputs for the next tick, with those of the [bots](super::Tools::bot) beside them.
    fn with_bots(&mut self, persons: Inputs) -> Inputs;
    /// See [`Tools::solve`](super::Tools::solve).
    fn solve(&self, progress: &mut dyn FnMut(f32)) -> Option<Verdict>;
    /// See [`Tools::out_of_reach`](super::Tools::out_of_reach).
    fn out_of_reach(&self, progress: &mut dyn FnMut(f32)) -> Vec<IVec2>;
    /// See [`Tools::subjects`](super::Tools::subjects).
    fn subjects(&self) -> Vec<Subject>;
    /// See [`Tools::inspect`](super::Tools::inspect).
    fn inspect(&self, subject: Owner) -> Insight;
    /// See [`Tools::audit`](super::Tools::audit).
    fn audit(&self) -> Result<(), String>;
    /// Whether any number in its state is NaN. This takes as long as a copy would.
    fn holds_nan(&self) -> bool;
    /// Adds its whole state to `bytes`.
    fn save_into(&self, bytes: &mut Vec<u8>);
    /// Copies its state, which is quicker than saving it, and gives the job of saving that copy.
    fn save_later(&self) -> Box<dyn FnOnce() -> Vec<u8> + Send>;
    /// Goes back to a state that [`save`](Self::save) gave in this same program.
    fn restore(&mut self, saved: &[u8]);

    /// Its whole state.
    fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.save_into(&mut bytes);
        bytes
    }

    /// The [`digest`] of its whole state.
    fn hash(&self) -> u64 {
        digest(&self.save())
    }
}

/// A short stand-in for some bytes, the same on every machine.
pub fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

struct Erased<G> {
    game: G,
    pilots: Pilots<G>,
}

impl<G: Game> AnyGame for Erased<G> {
    fn play(&mut self, inputs: Inputs) {
        self.game.play(inputs);
    }

    fn retune(&mut self, tuning: &Tuning) -> bool {
        tuning.read::<G>().is_ok_and(|tuning| self.game.retune(tuning))
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn events(&self) -> Value {
        let told = |(player, event): (Option<Player>, _)| match player.filter(|_| self.pilots.players() > 1) {
            Some(player) => serde_json::json!({ "player": player, "event": json(event) }),
            None => json(event),
        };
        self.game.core().events_by_player().map(told).collect()
    }

    fn view(&self, frame: &mut Frame) {
        self.game.view(frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        self.game.scenery(art)
    }

    fn site(&self, cell: Vec2, depth: f32) -> Vec3 {
        self.game.site(cell, depth)
    }

    fn cues(&self, art: &Art, cues: &mut Vec<Cue>) {
        for (player, event) in self.game.core().events_by_player() {
            self.game.cue_for(player.unwrap_or_default(), event, art, cues);
        }
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        self.game.results()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        self.game.tallies()
    }

    fn tune(&self) -> &'static str {
        self.game.tune()
    }

    fn report(&self) -> Value {
        report(&self.game)
    }

    fn fingerprint(&self) -> u64 {
        let Status { outcome, score, scores, time_left, .. } = self.status();
        let seen = (outcome, score, time_left, self.game.fingerprint());
        let mut bytes = smallvec::SmallVec::<u8, 1024>::new();
        postcard::to_extend(&seen, &mut bytes).expect("a game is plain data");
        bytes.extend(scores[1..self.pilots.players()].iter().flat_map(|score| score.to_le_bytes()));
        digest(&bytes)
    }

    fn autopilot(&mut self) -> Inputs {
        self.pilots.complete(&self.game, None)
    }

    fn with_bots(&mut self, persons: Inputs) -> Inputs {
        self.pilots.complete(&self.game, Some(persons))
    }

    fn solve(&self, progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
        self.game.solve(progress)
    }

    fn out_of_reach(&self, progress: &mut dyn FnMut(f32)) -> Vec<IVec2> {
        self.game.out_of_reach(progress)
    }

    fn subjects(&self) -> Vec<Subject> {
        self.game.subjects()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        self.game.inspect(subject)
    }

    fn audit(&self) -> Result<(), String> {
        self.game.audit()
    }

    fn holds_nan(&self) -> bool {
        // Only NaN differs from itself.
        self.game.ne(&self.game)
    }

    fn save_into(&self, bytes: &mut Vec<u8>) {
        postcard::to_extend(&self.game, bytes).expect("a game is plain data");
    }

    fn save_later(&self) -> Box<dyn FnOnce() -> Vec<u8> + Send> {
        let copy = Self { game: self.game.clone(), pilots: Pilots::new(&[], 0) };
        Box::new(move || copy.save())
    }

    fn restore(&mut self, saved: &[u8]) {
        self.game = postcard::from_bytes(saved).expect("a game reads what it wrote");
        self.pilots.forget();
    }
}

/// A game's report as JSON. If that is its whole state, its core is left out.
pub(super) fn report(game: &impl Game) -> Value {
    let mut report = json(game.report());
    if let Some(fields) = report.as_object_mut() {
        fields
            .retain(|_, field| !["timers", "random", "events"].iter().all(|part| field.get(part).is_some()));
    }
    report
}

/// By way of text, so that an `f32` keeps its short form and 0.1 does not become 0.10000000149.
fn json(value: impl serde::Serialize) -> Value {
    serde_json::to_vec(&value)
        .and_then(|text| serde_json::from_slice(&text))
        .expect("a game's data fits JSON")
}
