//! What a game tells the inspector, with the types of its states and timers erased.

use std::fmt::{Debug, Display};

use glam::{Vec2, Vec3};

use crate::scene::Colour;
use crate::sim::animator::{Animator, Clip};
use crate::sim::fsm::{Edge, Machine, State};
use crate::sim::{Named, Owner, Player, Ticks, Timers};

/// Something that can be picked in the inspector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    /// Its number in the game.
    pub owner: Owner,
    /// Its middle, in the scene.
    pub position: Vec3,
}

impl Subject {
    /// Someone who stands at a point of a game that is seen from above.
    pub fn on_ground(owner: Owner, point: Vec2) -> Self {
        Self { owner, position: super::on_ground(point, 0.5) }
    }
}

/// All that is shown of one subject. Each method adds a part. Names and values are shown in the
/// player's language, if it has a [term](super::Language::term) for them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Insight {
    /// What it is: `grunt`.
    pub name: String,
    /// Which one of those it is, if there are several.
    pub number: Option<usize>,
    /// Figures, by name.
    pub facts: Vec<(&'static str, String)>,
    /// Its machine's graph, and the name of its present state.
    pub machine: Option<(Vec<Edge>, &'static str)>,
    /// Its machine's last changes, from the newest.
    pub transitions: Vec<PastChange>,
    /// Its animator's clip.
    pub clip: Option<&'static str>,
    /// Its animator's parameters.
    pub parameters: Vec<(&'static str, i16)>,
    /// Its timers and routines, from the soonest, with the time left. A wait for a condition has none.
    pub timers: Vec<(String, Option<Ticks>)>,
    /// What to draw in the world, each with its name and colour.
    pub guides: Vec<(&'static str, Colour, Guide)>,
}

/// A change of state, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastChange {
    /// When.
    pub tick: Ticks,
    /// The state that was left.
    pub from: &'static str,
    /// The state that was entered.
    pub to: &'static str,
    /// Why.
    pub reason: String,
}

/// A shape drawn over the world, in the scene's space.
#[derive(Clone, Debug, PartialEq)]
pub enum Guide {
    /// A ray, a sight line or a path, through these points.
    Line(Vec<Vec3>),
    /// A range on the ground: its middle and radius.
    Circle(Vec3, f32),
    /// A collision box: its middle and whole size.
    Box(Vec3, Vec3),
}

impl Insight {
    /// Begins with the subject's name.
    pub fn of(name: impl Display) -> Self {
        Self { name: name.to_string(), ..Self::default() }
    }

    /// Says which one it is, among others of its name.
    pub fn numbered(self, number: usize) -> Self {
        Self { number: Some(number), ..self }
    }

    /// Numbers it after its player, if there are several `players`.
    pub fn of_player(self, player: Player, players: usize) -> Self {
        if players > 1 { self.numbered(player.number().into()) } else { self }
    }

    /// Adds a figure.
    pub fn fact(mut self, name: &'static str, value: impl Display) -> Self {
        self.facts.push((name, value.to_string()));
        self
    }

    /// Adds its state machine.
    pub fn machine<S: State>(mut self, machine: &Machine<S>) -> Self {
        self.machine = Some((S::GRAPH.into(), machine.state().name()));
        self.transitions.extend(machine.history().map(|change| PastChange {
            tick: change.tick,
            from: change.why.from.map_or("", S::name),
            to: change.to.name(),
            reason: change.why.to_string(),
        }));
        self
    }

    /// Leaves a state out of its machine's graph, since this subject never enters it.
    pub fn without_state(mut self, state: impl State) -> Self {
        if let Some((edges, _)) = &mut self.machine {
            edges.retain(|edge| ![edge.from, edge.to].contains(&state.name()));
        }
        self
    }

    /// Adds its animator.
    pub fn animator<C: Clip>(mut self, animator: &Animator<C>) -> Self {
        self.clip = Some(animator.clip().name());
        self.parameters.extend(C::Parameter::ALL.iter().map(|&it| (it.name(), animator.get(it))));
        self
    }

    /// Adds its timers and routines.
    pub fn timers<T: Copy + Debug>(mut self, timers: &Timers<T>, owner: Owner) -> Self {
        self.timers.extend(timers.of(owner).map(|timer| (format!("{:?}", timer.value), Some(timer.left))));
        let routines = timers.routines(owner);
        self.timers.extend(
            routines.map(|it| (it.value.to_string(), (!it.value.awaits_condition()).then_some(it.left))),
        );
        self.timers.sort_by_key(|&(_, left)| left);
        self
    }

    /// Adds a shape in the world.
    pub fn guide(mut self, name: &'static str, colour: Colour, guide: Guide) -> Self {
        self.guides.push((name, colour, guide));
        self
    }
}
