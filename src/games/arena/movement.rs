//! How monsters move, and which of a horde have their turn in a tick.
//!
//! Moving reads only the tick's start, and judging changes nothing, so a horde does both on all cores
//! and then makes its changes in order. The result is the same on any number of threads.

use std::mem::take;

use rayon::prelude::*;

use super::crowd::{Body, Crowd, GLIDE, Gait};
use super::kind::{Kind, Movement, Target};
use super::mode::ModeRules;
use super::{Arena, Hero, MonsterState};
use crate::prelude::*;

/// In a horde, monsters within this many cells of a hero steer and think in every tick.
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

pub(super) fn move_crowd(arena: &mut Arena) {
    let mut bodies = take(&mut arena.crowd.bodies);
    let surroundings = Surroundings::of(arena);
    let advance = |(number, body): (usize, &mut Body)| surroundings.advance(number, body);
    if arena.rules.is_crowded {
        bodies.par_iter_mut().with_min_len(LEAST_FOR_A_THREAD).enumerate().for_each(advance);
    } else {
        bodies.iter_mut().enumerate().for_each(advance);
    }
    arena.crowd.bodies = bodies;
}

/// Those of a horde that are near, or whose turn it is and who want a change of state.
pub(super) fn restless(arena: &Arena) -> Vec<usize> {
    let (around, Crowd { bodies, minds, .. }) = (Surroundings::of(arena), &arena.crowd);
    let wants_change = |number| fsm::judge::<MonsterState>(arena, minds.owner_at(number)).is_some();
    (bodies.par_iter().with_min_len(LEAST_FOR_A_THREAD).enumerate())
        .filter(|&(number, body)| {
            around.is_near(body) || around.has_turn(number, body) && body.is_alive() && wants_change(number)
        })
        .map(|(number, _)| number)
        .collect()
}

/// All that moving a body may look at.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    crowd: &'a Crowd,
    ground: &'a NavGrid,
    rules: &'a ModeRules,
    heroes: &'a [Hero],
    now: Ticks,
}

impl<'a> Surroundings<'a> {
    fn of(arena: &'a Arena) -> Self {
        let Arena { crowd, ground, rules, heroes, .. } = arena;
        Self { crowd, ground, rules, heroes, now: arena.now() }
    }

    #[inline]
    fn is_within(&self, range: f32, body: &Body) -> bool {
        self.heroes.iter().any(|hero| body.position.distance_squared(hero.position) < range * range)
    }

    #[inline]
    fn is_near(&self, body: &Body) -> bool {
        !self.rules.is_crowded || self.is_within(NEAR, body)
    }

    #[inline]
    fn has_turn(&self, number: usize, body: &Body) -> bool {
        let count = number / BLOCK + self.now.0 as usize;
        let far_turns = if body.gait == Gait::Hunt { 2 * TURNS } else { 4 * TURNS };

        count.is_multiple_of(TURNS) && (count & (far_turns - 1) == 0 || self.is_within(FAR, body))
    }

    #[inline]
    fn advance(&self, number: usize, body: &mut Body) {
        let step = match body.gait {
            Gait::Stand | Gait::Lie | Gait::Gone => return body.velocity = Vec2::ZERO,
            Gait::Reel => body.velocity * GLIDE,
            _ if self.has_turn(number, body) || self.is_near(body) => self.steer(number, body),
            Gait::Stroll | Gait::Hunt | Gait::Flee => body.velocity,
        };
        let from = body.position;
        body.position = self.ground.walk(from, body.radius, step);
        body.velocity = body.position - from;
    }

    /// Turns a walking monster toward where it wants to go, and gives its next step.
    fn steer(&self, number: usize, body: &mut Body) -> Vec2 {
        let (Self { crowd, ground, heroes, .. }, me) = (*self, body.as_neighbour(number));
        let quarry = crowd.quarry(me.position, heroes);
        let (player, flow) = (heroes[quarry].position, &crowd.flows[quarry]);
        let kind = &crowd.kinds[usize::from(body.kind)];
        let (wish, pace) = match body.gait {
            Gait::Flee => (flow.heading_away(me.position, player, ground), 1.0),
            _ if kind.movement == Movement::Stand => (Vec2::ZERO, 0.0),
            Gait::Stroll if self.rules.patrols_close_in => {
                (flow.heading(me.position, player, ground), STROLL)
            }
            Gait::Stroll => (self.along_walls(body), STROLL),
            _ => (self.pursue(me, kind, player, flow), 1.0),
        };
        body.facing = (body.facing + wish * 0.5).normalize_or(wish);
        let longest = (kind.speed * pace * Ticks::DELTA).min(me.position.distance(player).max(0.05));
        let way = steering::separate(wish, me, &crowd.neighbours, ground.is_tight(cell_at(me.position)));
        body.velocity.midpoint(way.clamp_length_max(1.0) * longest).clamp_length_max(NavGrid::LONGEST_STEP)
    }

    /// The way for one that chases, until its target is within its attack range.
    #[inline]
    fn pursue(&self, me: Neighbour, kind: &Kind, player: Vec2, flow: &FlowField) -> Vec2 {
        let (Self { crowd, ground, .. }, at) = (*self, me.position);
        let target = match kind.target {
            Target::Player => player,
            Target::HurtAlly => {
                crowd.nearest_hurt_ally(me, kind.give_up_range(self.rules), ground).unwrap_or(at)
            }
        };
        let is_in_the_open = || !ground.is_tight(cell_at(at)) && ground.is_clear(at, target, me.radius);
        match kind.movement {
            _ if at.distance(target) <= kind.attack_range && ground.sees(at, target) => Vec2::ZERO,
            Movement::Spiral if is_in_the_open() => steering::spiral_in(at, target),
            _ if kind.target == Target::Player => flow.heading(at, player, ground),
            _ => steering::seek(at, target),
        }
    }

    /// A patrol goes straight on, and turns aside where it cannot.
    fn along_walls(&self, body: &Body) -> Vec2 {
        let ahead = cell_at(body.position + body.facing * (body.radius + 0.3));
        if self.ground.is_open(ahead) { body.facing } else { body.facing.perp() }
    }
}
