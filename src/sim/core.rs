//! What every game needs, in one place: its clock, timers, random numbers, input, events and score.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::routine::{Coroutine, run};
use super::timers::Due;
use super::{Data, Input, Owner, Random, Ticks, Timers, data};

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
    input: Input,
    score: u32,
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
            input: Input::default(),
            score: 0,
            ending: None,
            spare: Cache::default(),
        }
    }

    /// Begins the next tick. Its timers are then due: see [`World::next_timer`].
    pub fn advance(&mut self, input: Input) {
        self.events.clear();
        self.input = input;
        self.timers.advance();
    }

    /// Adds points, unless the game is over.
    pub fn award(&mut self, points: u32) {
        if self.ending.is_none() {
            self.score = self.score.saturating_add(points);
        }
    }

    /// The points so far.
    pub fn score(&self) -> u32 {
        self.score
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

    /// What the player does in this tick.
    fn input(&self) -> Input {
        self.core().input
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.core().ending.is_some()
    }

    /// Tells the view, the tests and `cubecade sim` that something has happened.
    fn emit(&mut self, event: Self::Event) {
        self.core_mut().events.push(event);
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
    /// The player did what there was to do.
    Won,
    /// The player died.
    Lost,
    /// Time ran out.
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
