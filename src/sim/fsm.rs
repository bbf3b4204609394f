//! State machines whose states are the variants of an enum.
//!
//! Each transition is one arm of the `match` in [`State::next`], with its reason. From those arms
//! `#[state_machine]` derives the graph that the inspector and the docs draw.
//!
//! ```
//! use cubecade::prelude::*;
//!
//! #[data(World)]
//! struct Tower { core: Core, guard: Machine<Guard>, noise: f32 }
//!
//! #[data(Copy)]
//! enum Guard { Asleep, Alert }
//! use Guard::*;
//!
//! #[state_machine(tower.guard)]
//! impl State for Guard {
//!     fn next(self, tower: &Tower, _: Owner, state: Progress) -> Option<Change<Self>> {
//!         let noise = tower.noise;
//!         match self {
//!             Asleep if noise > 0.5 => Alert.because("a noise of {noise:.1}"),
//!             Alert if state.lasted(Seconds(2.0)) => Asleep.because("all is quiet"),
//!             Asleep | Alert => None,
//!         }
//!     }
//! }
//!
//! let mut tower = Tower { core: Core::new(1), guard: Machine::new(Asleep), noise: 0.8 };
//! fsm::think::<Guard>(&mut tower, Owner::GAME);
//! assert_eq!(tower.guard.history().next().unwrap().why.to_string(), "a noise of 0.8");
//! ```

use std::fmt;

pub use cubecade_macros::state_machine;
use serde::{Deserialize, Serialize};

use super::animator::Parameters;
use super::{Data, Owner, Ticks, World};

/// An enum of states. You write `next`, and perhaps `enter` and `exit`. `#[state_machine(PLACE)]` writes
/// the rest, given where the world keeps the [`Machine`]. With `#[state_machine(PLACE, animator = PLACE)]`
/// an animator's triggers end with the state that pulled them.
pub trait State: Data {
    /// The state that follows this one now, if any. It only looks. In its `match self`, a transition is
    /// `From if guard => To.because("reason")`. A reason may name two local numbers in braces, and an
    /// arm for `_` applies in any state.
    fn next(self, world: &Self::World, me: Owner, state: Progress) -> Option<Change<Self>>;

    /// Runs on entering. Timers and routines that should end with the state belong to
    /// [`me.state()`](Owner::state).
    fn enter(self, _world: &mut Self::World, _me: Owner, _why: Why<Self>) {}

    /// Runs on leaving.
    fn exit(self, _world: &mut Self::World, _me: Owner) {}

    /// What it looks at and acts on.
    type World: World;
    /// Every transition.
    const GRAPH: &[Edge];
    /// The name of its variant.
    fn name(self) -> &'static str;

    #[doc(hidden)]
    const REASONS: &[&str];
    #[doc(hidden)]
    fn explain(number: u16, figures: [f32; 2], f: &mut fmt::Formatter) -> fmt::Result;
    #[doc(hidden)]
    fn machine(world: &Self::World, me: Owner) -> &Machine<Self>;
    #[doc(hidden)]
    fn machine_mut(world: &mut Self::World, me: Owner) -> &mut Machine<Self>;
    #[doc(hidden)]
    fn animator(_world: &mut Self::World, _me: Owner) -> Option<&mut Parameters> {
        None
    }
}

/// How far the present state has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    elapsed: Ticks,
    is_done: bool,
}

impl Progress {
    /// A timeout: whether the state has gone on for this long, and for at least a tick.
    pub fn lasted(self, time: impl Into<Ticks>) -> bool {
        self.elapsed >= time.into().max(Ticks(1))
    }

    /// Whether every routine and timer that the state started has ended.
    pub fn is_done(self) -> bool {
        self.is_done
    }
}

/// An arrow in a machine's graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The name of a state, or [`ANY`].
    pub from: &'static str,
    /// The name of a state.
    pub to: &'static str,
    /// Its reason, without the numbers.
    pub reason: &'static str,
}

/// Stands for every state, at the start of an [`Edge`].
pub const ANY: &str = "Any";

/// A state to go to, and the reason. `State.because("reason")` makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change<S> {
    /// The next state.
    pub to: S,
    reason: u16,
    figures: [f32; 2],
}

impl<S> Change<S> {
    #[doc(hidden)]
    pub fn new(to: S, reason: u16, figures: [f32; 2]) -> Self {
        Self { to, reason, figures }
    }
}

/// A number in a reason.
#[doc(hidden)]
pub fn figure(number: impl Into<f64>) -> f32 {
    number.into() as f32
}

/// Why a state was entered. It prints for people: "distance 1.0 <= attack range 1.2".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why<S> {
    /// The state that was left. The first has none before it.
    pub from: Option<S>,
    reason: u16,
    figures: [f32; 2],
}

impl<S: State> Why<S> {
    /// The reason as it is written in `next`, without its numbers.
    pub fn reason(&self) -> &'static str {
        self.from.map_or("it starts here", |_| S::REASONS[usize::from(self.reason)])
    }
}

impl<S: State> fmt::Display for Why<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.from.is_some() {
            S::explain(self.reason, self.figures, f)
        } else {
            f.write_str(self.reason())
        }
    }
}

/// A change that has happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition<S> {
    /// When.
    pub tick: Ticks,
    /// From which state, and why.
    pub why: Why<S>,
    /// To which.
    pub to: S,
}

/// A present state, and the last few changes that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine<S> {
    state: S,
    /// When and why each of the last states was entered, from the present one.
    past: [(Ticks, Why<S>); 4],
}

impl<S: State> Machine<S> {
    /// A machine in its first state. [`start`] enters that.
    pub fn new(state: S) -> Self {
        Self { state, past: [(Ticks(0), Why { from: None, reason: 0, figures: [0.0; 2] }); 4] }
    }

    /// The present state.
    #[inline]
    pub fn state(&self) -> S {
        self.state
    }

    /// When the present state was entered.
    #[inline]
    pub fn since(&self) -> Ticks {
        self.past[0].0
    }

    /// The last changes, from the newest.
    pub fn history(&self) -> impl Iterator<Item = Transition<S>> {
        let step_back = |to: &mut S, &(tick, why): &(Ticks, Why<S>)| {
            Some(Transition { tick, why, to: std::mem::replace(to, why.from?) })
        };
        self.past.iter().scan(self.state, step_back)
    }
}

/// Enters a new machine's first state.
pub fn start<S: State>(world: &mut S::World, me: Owner) {
    let now = world.now();
    let machine = S::machine_mut(world, me);
    machine.past[0].0 = now;
    let (state, why) = (machine.state, machine.past[0].1);
    state.enter(world, me, why);
}

/// The change that is called for now, if any. Nothing happens, so any number of threads may ask.
#[inline]
pub fn judge<S: State>(world: &S::World, me: Owner) -> Option<Change<S>> {
    let (machine, timers) = (S::machine(world, me), &world.core().timers);
    let progress = Progress { elapsed: timers.now() - machine.since(), is_done: !timers.has_any(me.state()) };
    machine.state.next(world, me, progress)
}

/// Judges the present state and makes the change, if one is called for. Says whether it was. A change
/// leaves the state, ends all that it started, and enters the next, even if that is the same.
pub fn think<S: State>(world: &mut S::World, me: Owner) -> bool {
    let Some(Change { to, reason, figures }) = judge::<S>(world, me) else { return false };
    let from = S::machine(world, me).state;
    from.exit(world, me);
    world.core_mut().timers.cancel_all(me.state());
    if let Some(parameters) = S::animator(world, me) {
        parameters.drop_triggers();
    }
    let (now, why) = (world.now(), Why { from: Some(from), reason, figures });
    let machine = S::machine_mut(world, me);
    machine.state = to;
    machine.past.rotate_right(1);
    machine.past[0] = (now, why);
    to.enter(world, me, why);
    true
}

#[cfg(test)]
mod tests;
