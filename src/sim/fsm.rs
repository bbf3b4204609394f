//! State machines whose states are the variants of an enum.
//!
//! Judging is pure: [`State::next`] looks at the world and gives a [`Change`], with its reason.
//! [`change`] then runs exit and enter. [`think`] does both.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::animator::Parameters;
use super::{Data, Owner, Ticks, World};

/// An enum of states. Derive `strum::IntoStaticStr` on it to give each its name.
pub trait State: Data + Into<&'static str> {
    /// What it looks at and acts on.
    type World: World;
    /// Why a change happens. It prints for people: "distance 3.2 > attack range 1.5".
    type Reason: Data + Display;

    /// Every change that can happen. The inspector and the docs draw this, and a debug build
    /// panics on a change that it lacks.
    const GRAPH: &[Edge];

    /// Where the world keeps this owner's machine.
    fn machine(world: &mut Self::World, me: Owner) -> &mut Machine<Self>;

    /// The parameters of this owner's animator, whose triggers then end with the state that set them.
    fn animator(_world: &mut Self::World, _me: Owner) -> Option<&mut Parameters> {
        None
    }

    /// A change that can happen in any state. It is judged first.
    fn any_state(self, _world: &Self::World, _me: Owner) -> Option<Change<Self>> {
        None
    }

    /// The state that follows this one now, if any.
    fn next(self, world: &Self::World, me: Owner) -> Option<Change<Self>>;

    /// Runs on entering. Timers and routines that should end with the state belong to
    /// [`me.state()`](Owner::state).
    fn enter(self, _world: &mut Self::World, _me: Owner) {}

    /// Runs on leaving.
    fn exit(self, _world: &mut Self::World, _me: Owner) {}

    /// A change to this state, for `reason`.
    fn because(self, reason: Self::Reason) -> Option<Change<Self>> {
        Some(Change { to: self, reason })
    }

    /// The change that is called for now: from any state, or else from this one.
    fn judge(self, world: &Self::World, me: Owner) -> Option<Change<Self>> {
        self.any_state(world, me).or_else(|| self.next(world, me))
    }
}

/// An arrow in a machine's graph: the names of two states, and in a few words when it is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(pub &'static str, pub &'static str, pub &'static str);

/// Stands for every state, at the start of an [`Edge`].
pub const ANY: &str = "Any";

/// A state to go to, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change<S: State> {
    /// The next state.
    pub to: S,
    /// Why.
    pub reason: S::Reason,
}

/// A change that has happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Past<S: State> {
    /// When.
    pub tick: Ticks,
    /// The state that was left.
    pub from: S,
    /// Why.
    pub reason: S::Reason,
}

/// A present state, and the last few changes that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Machine<S: State> {
    state: S,
    past: [Option<Past<S>>; 4],
}

impl<S: State> Machine<S> {
    /// A machine in its first state. [`start`] enters that.
    pub fn new(state: S) -> Self {
        Self { state, past: [None; 4] }
    }

    /// The present state.
    pub fn state(&self) -> S {
        self.state
    }

    /// When the present state was entered, or zero for the first.
    pub fn since(&self) -> Ticks {
        self.past[0].map_or(Ticks(0), |past| past.tick)
    }

    /// The last changes, from the newest, each with the state that it led to.
    pub fn history(&self) -> impl Iterator<Item = (Past<S>, S)> {
        self.past
            .iter()
            .flatten()
            .scan(self.state, |to, &past| Some((past, std::mem::replace(to, past.from))))
    }
}

/// Enters a new machine's first state.
pub fn start<S: State>(world: &mut S::World, me: Owner) {
    S::machine(world, me).state.enter(world, me);
}

/// Judges the present state and makes the change, if one is called for. Says whether it was.
pub fn think<S: State>(world: &mut S::World, me: Owner) -> bool {
    let judged = S::machine(world, me).state.judge(world, me);
    judged.map(|next| change(world, me, next)).is_some()
}

/// Leaves the present state, ending all that it started, and enters the next, even if it is the same.
pub fn change<S: State>(world: &mut S::World, me: Owner, Change { to, reason }: Change<S>) {
    let from = S::machine(world, me).state;
    debug_assert!(is_in_graph(from, to), "the graph lacks {from:?} -> {to:?} ({reason})");
    from.exit(world, me);
    world.timers().cancel_all(me.state());
    if let Some(parameters) = S::animator(world, me) {
        parameters.drop_triggers();
    }
    let tick = world.timers().now();
    let machine = S::machine(world, me);
    machine.state = to;
    machine.past.rotate_right(1);
    machine.past[0] = Some(Past { tick, from, reason });
    to.enter(world, me);
}

fn is_in_graph<S: State>(from: S, to: S) -> bool {
    let (from, to): (&str, &str) = (from.into(), to.into());
    S::GRAPH.iter().any(|edge| edge.1 == to && (edge.0 == from || edge.0 == ANY))
}

#[cfg(test)]
mod tests;
