//! What every game needs, in one place: its clock, timers, random numbers, input, events and score.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::routine::{Coroutine, run};
use super::timers::Due;
use super::{Data, Input, Inputs, Owner, Player, Random, Ticks, Timers, data};

/// The part of a game's state that is the same in every game. Its timers carry a `T`, and its events
/// are `E`s.
#[data]
pub struct Core<T = (), E = ()> {
    /// The clock, and all that waits on it.
    pub timers: Timers<T>,
    /// The only chance that rules may use.
    pub random: Random,
    /// What has happened in this tick.
    pub events: Vec<E>,
    /// The places in `events` of those that are about one player.
    whose: Vec<(usize, Player)>,
    inputs: Inputs,
    scores: [u32; Player::MOST],
    winner: Option<Player>,
    ending: Option<(Outcome, Ticks)>,
    /// Routines that have finished. Their memory serves the next ones.
    #[serde(skip)]
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    pub(super) spare: Cache<Vec<Box<Coroutine>>>,
}

impl<T: Copy, E> Core<T, E> {
    /// Before the first tick.
    pub fn new(seed: u64) -> Self {
        Self {
            timers: Timers::default(),
            random: Random::new(seed),
            events: Vec::with_capacity(32),
            whose: Vec::with_capacity(32),
            inputs: Inputs::default(),
            scores: [0; Player::MOST],
            winner: None,
            ending: None,
            spare: Cache::default(),
        }
    }

    /// Begins the next tick. Its timers are then due: see [`World::next_timer`].
    pub fn advance(&mut self, inputs: impl Into<Inputs>) {
        self.events.clear();
        self.whose.clear();
        self.inputs = inputs.into();
        self.timers.advance();
    }

    /// Each event of this tick, with the player that it was [emitted for](World::emit_for), if any.
    pub fn events_by_player(&self) -> impl Iterator<Item = (Option<Player>, &E)> {
        let mut whose = self.whose.iter().peekable();
        let events = self.events.iter().enumerate();
        events.map(move |(place, event)| (whose.next_if(|it| it.0 == place).map(|it| it.1), event))
    }

    /// Adds points in a game for one, unless it is over.
    pub fn award(&mut self, points: u32) {
        self.award_to(Player::ONE, points);
    }

    /// Adds to a player's points, unless the game is over.
    pub fn award_to(&mut self, player: Player, points: u32) {
        if self.ending.is_none() {
            self.scores[player] = self.scores[player].saturating_add(points);
        }
    }

    /// Takes points from a player, as far as they have any, unless the game is over.
    pub fn penalise(&mut self, player: Player, points: u32) {
        if self.ending.is_none() {
            self.scores[player] = self.scores[player].saturating_sub(points);
        }
    }

    /// The points so far, of all players together.
    pub fn score(&self) -> u32 {
        self.scores.into_iter().fold(0, u32::saturating_add)
    }

    /// Each player's points.
    pub fn scores(&self) -> [u32; Player::MOST] {
        self.scores
    }

    /// Ends a game of players against each other. Whoever has the most points has won it. If that is
    /// not one alone, it is a draw, and its outcome is [`Finished`](Outcome::Finished).
    pub fn end_contest(&mut self) {
        let beats_all =
            |&one: &Player| Player::ALL.iter().all(|&it| it == one || self.scores[it] < self.scores[one]);
        if self.ending.is_none() {
            self.winner = Player::ALL.into_iter().find(beats_all);
            self.end(if self.winner.is_some() { Outcome::Won } else { Outcome::Finished });
        }
    }

    /// Who has won a [contest](Self::end_contest).
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Ends the game, unless it has ended already. Ticks go on, but the outcome and the score stay.
    pub fn end(&mut self, outcome: Outcome) {
        self.ending = self.ending.or(outcome.is_over().then_some((outcome, self.timers.now())));
    }

    /// Whether the game is over, and how.
    pub fn outcome(&self) -> Outcome {
        self.ending.map_or(Outcome::Playing, |(outcome, _)| outcome)
    }

    /// The time on the run's clock, which stops at the end.
    pub fn elapsed(&self) -> Ticks {
        self.ending.map_or(self.timers.now(), |(_, tick)| tick)
    }
}

/// What routines and states act on, usually the whole game. `#[derive(World)]` makes one of any struct
/// that holds a [`Core`].
pub trait World: Sized + 'static {
    /// What its timers carry.
    type Timer: Data;
    /// What can happen in it.
    type Event;

    /// Its core.
    fn core(&self) -> &Core<Self::Timer, Self::Event>;
    /// Its core, to change.
    fn core_mut(&mut self) -> &mut Core<Self::Timer, Self::Event>;

    /// How many ticks have begun.
    #[inline]
    fn now(&self) -> Ticks {
        self.core().timers.now()
    }

    /// What the player of a game for one does in this tick.
    fn input(&self) -> Input {
        self.input_of(Player::ONE)
    }

    /// What a player does in this tick.
    fn input_of(&self, player: Player) -> Input {
        self.core().inputs.0[player]
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.core().ending.is_some()
    }

    /// Tells the view, the tests and `cubecade sim` that something has happened.
    fn emit(&mut self, event: Self::Event) {
        self.core_mut().events.push(event);
    }

    /// As [`emit`](Self::emit), for something that has happened to one of several players.
    fn emit_for(&mut self, player: Player, event: Self::Event) {
        let core = self.core_mut();
        core.whose.push((core.events.len(), player));
        core.events.push(event);
    }

    /// Gives the next timer that is due. Routines that are due before it carry on first.
    fn next_timer(&mut self) -> Option<(Owner, Self::Timer)> {
        loop {
            match self.core_mut().timers.pop_due()? {
                (owner, Due::Timer(timer)) => return Some((owner, timer)),
                (owner, Due::Routine(coroutine)) => run(self, owner, coroutine),
            }
        }
    }
}

impl<T: Data, E: 'static> World for Core<T, E> {
    type Timer = T;
    type Event = E;

    fn core(&self) -> &Self {
        self
    }

    fn core_mut(&mut self) -> &mut Self {
        self
    }
}

/// Whether a game is over, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The players did what there was to do, or one has won a contest.
    Won,
    /// The player died.
    Lost,
    /// Time ran out, or a contest was drawn.
    Finished,
}

impl Outcome {
    /// Whether play has ended.
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

/// Something in a game that can be worked out afresh from the rest, such as a flow field. It is neither
/// saved nor compared.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "T: Default"))]
pub struct Cache<T> {
    #[serde(skip)]
    value: T,
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Cache<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
