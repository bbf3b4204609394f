//! All the monsters together: their bodies, how those move, and when each one thinks.
//!
//! What every monster needs in every tick is a small [`Body`], kept apart from its mind. Moving
//! reads only the tick's start, and judging changes nothing, so a horde does both on all cores and
//! then makes its changes in order. The result is the same on any number of threads.

use std::mem::take;

use glam::Vec2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ground::LONGEST_STEP;
use super::monster::{Monster, MonsterState};
use super::{Arena, Event, Rules, Timer};
use crate::sim::fsm::{self, Machine, State};
use crate::sim::{Owner, Seconds, Ticks, cell_at};

/// In a horde, monsters within this many cells of the player steer and think in every tick.
const NEAR: f32 = 12.0;
/// The others do so once in this many ticks, a power of two, and keep their course in between.
const TURNS: usize = 4;
/// Beyond this many cells, which is off the screen, chasers do so half as often, and the rest a quarter.
const FAR: f32 = 42.0;
/// Monsters take their turn in blocks of this many, which lie together in memory.
const BLOCK: usize = 16;
/// Fewer monsters than this are not worth handing to another thread.
const LEAST_FOR_A_THREAD: usize = 2048;

/// How much of its speed a monster patrols at.
const STROLL: f32 = 0.4;
/// How much of its speed a thrown body keeps from one tick to the next.
pub(super) const GLIDE: f32 = 0.85;
/// Monsters keep this many times their radii apart.
const ELBOW_ROOM: f32 = 1.15;
/// A monster looks for neighbours this far beyond its own radius.
const LOOK_AROUND: f32 = 0.55;
/// It makes way for none that are less than this part of its own size.
const TOO_SMALL: f32 = 0.7;
/// It heeds this many in each row of cells, which bounds the cost of a crush.
const MOST_IN_A_ROW: usize = 16;
/// How long the dead lie before they go, outside `classic`.
pub(super) const LYING: Seconds = Seconds(0.6);

/// The first owners are the arena itself and the hero.
const FIRST_OWNER: usize = 2;

pub(super) const fn owner_of(monster: usize) -> Owner {
    Owner::new(monster + FIRST_OWNER)
}

pub(super) const fn index_of(monster: Owner) -> usize {
    monster.index() - FIRST_OWNER
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Body {
    pub position: Vec2,
    /// How far it moved in the last tick.
    pub velocity: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    pub kind: u16,
    pub gait: Gait,
}

/// How a body moves. Each state of the mind sets one on entering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Gait {
    Stand,
    Stroll,
    Hunt,
    /// Thrown back by a hit.
    Reel,
    Lie,
    /// Its place in the list waits for a newcomer.
    Gone,
}

impl Body {
    #[inline]
    pub fn is_alive(&self) -> bool {
        !matches!(self.gait, Gait::Lie | Gait::Gone)
    }
}

impl Arena {
    /// Adds a monster in its first state, and gives its number.
    pub(super) fn spawn(&mut self, kind: u16, position: Vec2, state: MonsterState) -> usize {
        let stats = &self.stats.kinds[usize::from(kind)];
        let (radius, velocity, facing) = (stats.radius(), Vec2::ZERO, Vec2::NEG_Y);
        let body = Body { position, velocity, facing, radius, kind, gait: Gait::Stand };
        let monster = Monster {
            machine: Machine::new(state),
            animator: Default::default(),
            health: stats.health,
            born_at: self.now(),
            hit_at: None,
            warning: None,
            patterns: 0,
        };
        let index = self.vacancies.pop().unwrap_or(self.bodies.len());
        if index == self.bodies.len() {
            self.bodies.push(body);
            self.monsters.push(monster);
        } else {
            (self.bodies[index], self.monsters[index]) = (body, monster);
        }
        self.alive += 1;
        fsm::start::<MonsterState>(self, owner_of(index));
        index
    }

    /// Scores a monster that has just died.
    pub(super) fn count_kill(&mut self, monster: usize) {
        self.alive -= 1;
        if !self.outcome.is_over() {
            self.tally.kills += 1;
            self.tally.streak += 1;
            self.tally.best_streak = self.tally.best_streak.max(self.tally.streak);
        }
        let points = self.kind(monster).points * self.multiplier();
        self.award(points);
        self.events.push(Event::Killed { monster, points });
        if self.rules != Rules::Classic {
            self.timers.set(owner_of(monster), LYING, Timer::Vanish);
        }
        if self.rules == Rules::Waves && self.random.chance(self.stats.waves.drop_chance) {
            self.drop_something(self.bodies[monster].position);
        }
    }

    pub(super) fn remove(&mut self, monster: usize) {
        self.bodies[monster].gait = Gait::Gone;
        self.vacancies.push(monster);
    }

    pub(super) fn move_monsters(&mut self) {
        let mut bodies = take(&mut self.bodies);
        let advance = |(index, body): (usize, &mut Body)| self.advance(index, body);
        if self.is_horde() {
            bodies.par_iter_mut().with_min_len(LEAST_FOR_A_THREAD).enumerate().for_each(advance);
        } else {
            bodies.iter_mut().enumerate().for_each(advance);
        }
        self.bodies = bodies;
    }

    pub(super) fn let_monsters_think(&mut self) {
        if !self.is_horde() {
            return (0..self.bodies.len()).for_each(|monster| self.think(monster));
        }
        let wants_change =
            |index: usize| self.monsters[index].machine.state().judge(self, owner_of(index)).is_some();
        let restless: Vec<usize> = (self.bodies.par_iter().with_min_len(LEAST_FOR_A_THREAD).enumerate())
            .filter(|&(index, body)| self.is_near(body) || self.has_turn(index, body) && wants_change(index))
            .map(|(index, _)| index)
            .collect();
        restless.into_iter().for_each(|monster| self.think(monster));
    }

    pub(super) fn think(&mut self, monster: usize) {
        fsm::think::<MonsterState>(self, owner_of(monster));
        self.monsters[monster].animator.update(self.timers.now());
    }

    #[inline]
    fn is_near(&self, body: &Body) -> bool {
        !self.is_horde() || body.position.distance_squared(self.hero.position) < NEAR * NEAR
    }

    #[inline]
    fn has_turn(&self, monster: usize, body: &Body) -> bool {
        let count = monster / BLOCK + self.now().0 as usize;
        let far_turns = if body.gait == Gait::Hunt { 2 * TURNS } else { 4 * TURNS };
        let is_in_view = || body.position.distance_squared(self.hero.position) < FAR * FAR;
        count.is_multiple_of(TURNS) && (count & (far_turns - 1) == 0 || is_in_view())
    }

    #[inline]
    fn advance(&self, index: usize, body: &mut Body) {
        let step = match body.gait {
            Gait::Stand | Gait::Lie | Gait::Gone => return body.velocity = Vec2::ZERO,
            Gait::Reel => body.velocity * GLIDE,
            Gait::Stroll | Gait::Hunt if self.has_turn(index, body) || self.is_near(body) => {
                self.steer(index, body)
            }
            Gait::Stroll | Gait::Hunt => body.velocity,
        };
        let from = body.position;
        body.position = self.ground.walk(from, body.radius, step);
        body.velocity = body.position - from;
    }

    /// Turns a walking monster toward where it wants to go, and gives its next step.
    fn steer(&self, index: usize, body: &mut Body) -> Vec2 {
        let (kind, hero) = (&self.stats.kinds[usize::from(body.kind)], self.hero.position);
        let distance = body.position.distance(hero);
        let way_to_hero = || self.scratch.flow.heading(body.position, hero, &self.ground);
        let (wish, pace) = match body.gait {
            // A wave has come for the player, so its patrols close in.
            Gait::Stroll if self.rules == Rules::Waves => (way_to_hero(), STROLL),
            Gait::Stroll => (self.along_walls(body), STROLL),
            _ if distance <= kind.attack_range && self.ground.sees(body.position, hero) => (Vec2::ZERO, 1.0),
            _ => (way_to_hero(), 1.0),
        };
        body.facing = (body.facing + wish * 0.5).normalize_or(wish);
        let longest = (kind.speed * pace * Ticks::DELTA).min(distance.max(0.05));
        let wanted = self.keeping_apart(index, body, wish).clamp_length_max(1.0) * longest;
        body.velocity.midpoint(wanted).clamp_length_max(LONGEST_STEP)
    }

    /// A patrol goes straight on, and turns aside where it cannot.
    fn along_walls(&self, body: &Body) -> Vec2 {
        let ahead = cell_at(body.position + body.facing * (body.radius + 0.3));
        if self.ground.is_open(ahead) { body.facing } else { body.facing.perp() }
    }

    /// Bends a wish around the neighbours. Nobody pushes on against one who is in the way, so a
    /// crowd of any size queues and spreads sideways, and is never crushed together in the middle.
    #[inline]
    fn keeping_apart(&self, index: usize, body: &Body, wish: Vec2) -> Vec2 {
        /// With this, a neighbour straight ahead stops one from about a sixth of the way into one's room.
        const BRAKE: f32 = 3.2;
        const SHOVE: f32 = 1.9;
        const SIDESTEP: f32 = 0.45;
        /// Beside a wall the lower number squeezes past, or two would wedge in a doorway.
        const SQUEEZE: f32 = 0.9;
        let reach = body.radius + LOOK_AROUND;
        let to_later = if self.ground.is_tight(cell_at(body.position)) { SQUEEZE } else { ELBOW_ROOM };
        let (mut away, mut blocked) = (Vec2::ZERO, 0f32);
        for row in self.scratch.neighbours.around(body.position, reach) {
            for other in row.iter().take(MOST_IN_A_ROW) {
                let offset = body.position - other.position;
                let elbows = if other.index as usize > index { to_later } else { ELBOW_ROOM };
                let room = ((body.radius + other.radius) * elbows).min(reach);
                let counts = (other.index as usize != index) & (other.radius > body.radius * TOO_SMALL);
                // Sums with no branch: whether a neighbour touches is too hard to predict.
                let apart = offset.length_squared().max(1e-6);
                let push = offset * ((room * room / apart - 1.0).max(0.0) * f32::from(counts));
                away += push;
                blocked += (-push.dot(wish)).max(0.0);
            }
        }
        let blocked = (blocked * BRAKE).min(1.0);
        // A slight leaning of its own decides for one who is exactly behind another.
        let leaning = if index.is_multiple_of(2) { 0.02 } else { -0.02 };
        let side = wish.perp() * (away.dot(wish.perp()) + leaning).signum();
        wish * (1.0 - blocked) + side * (blocked * SIDESTEP) + away * SHOVE
    }
}
