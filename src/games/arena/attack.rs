//! What monsters do in Combat. An attack is a routine of that state, so a flinch or a death ends it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::blows::Cause;
use super::crowd::index_of;
use super::ground::bearing;
use super::stats::Style;
use super::{Arena, Event, hero};
use crate::games::kit::Param;
use crate::sim::routine::{Next, Routine, child, done, now, wait};
use crate::sim::{Owner, Seconds, Ticks, cell_at};

/// How far a slam reaches for each unit of its monster's size.
const SLAM_RADIUS: f32 = 0.9;
/// Cells a second.
const SHOT_SPEED: f32 = 6.5;
/// How far a shot flies, in attack ranges.
const SHOT_RANGE: f32 = 2.0;
pub(super) const SHOT_RADIUS: f32 = 0.15;
const RING_SHOTS: u8 = 14;
const RING_GAP: Seconds = Seconds(0.7);
const SPIRAL_GAP: Seconds = Seconds(0.12);
/// How far a spiral turns from one pair of shots to the next, in whole turns.
const SPIRAL_TURN: f32 = 0.055;

/// The steps of an attack. A number is how many more are to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Attack {
    Begin,
    WindUp(Threat),
    Strike,
    Slam,
    Shoot,
    Slams(u8),
    Rings(u8),
    Spiral(u8),
}
use Attack::*;

/// What a boss does, in turn.
const PATTERNS: [Attack; 3] = [WindUp(Threat::Spiral), WindUp(Threat::Rings), Slams(3)];

impl Routine for Attack {
    type World = Arena;
    type Condition = ();

    fn resume(self, arena: &mut Arena, me: Owner) -> Next<Self> {
        let monster = index_of(me);
        let (position, kind) = (arena.bodies[monster].position, arena.kind(monster));
        match self {
            Begin => now(match kind.attack {
                Style::Strike => WindUp(Threat::Blow),
                Style::Slam => WindUp(Threat::Circle),
                Style::Shot => WindUp(Threat::Line),
                Style::Patterns => {
                    let played = &mut arena.monsters[monster].patterns;
                    *played = (*played + 1) % PATTERNS.len() as u8;
                    PATTERNS[usize::from(*played)]
                }
            }),
            WindUp(threat) => {
                let landing = match threat {
                    Threat::Blow => Strike,
                    Threat::Circle => Slam,
                    Threat::Line => Shoot,
                    Threat::Rings => Rings(2),
                    Threat::Spiral => Spiral(20),
                };
                match kind.wind_up_seconds.ticks() {
                    Ticks(0) => now(landing),
                    warning => {
                        arena.warn(monster, threat);
                        wait(warning).then(landing)
                    }
                }
            }
            Strike => {
                let (damage, reaches) = (kind.damage, arena.reaches_hero(position, kind.attack_range));
                arena.release(monster);
                if reaches {
                    arena.hurt_hero(damage);
                }
                done()
            }
            Slam => {
                let (damage, radius) = (kind.damage, arena.slam_radius(monster));
                let at = arena.release(monster);
                arena.remember_blast(Cause::Slam, at, radius);
                if arena.reaches_hero(at, radius) && arena.ground.sees(position, arena.hero.position) {
                    arena.hurt_hero(damage);
                }
                done()
            }
            Shoot => {
                let at = arena.release(monster);
                arena.fire(monster, (at - position).normalize_or(Vec2::X));
                done()
            }
            Slams(0) => done(),
            Slams(left) => child(WindUp(Threat::Circle)).then(Slams(left - 1)),
            Rings(left) => {
                arena.release(monster);
                for shot in 0..RING_SHOTS {
                    // Each ring fills the gaps of the one before.
                    arena.fire(
                        monster,
                        bearing((f32::from(shot) + f32::from(left) / 2.0) / f32::from(RING_SHOTS)),
                    );
                }
                if left == 0 { done() } else { wait(RING_GAP).then(Rings(left - 1)) }
            }
            Spiral(left) => {
                arena.release(monster);
                let direction = bearing(f32::from(left) * SPIRAL_TURN);
                arena.fire(monster, direction);
                arena.fire(monster, -direction);
                if left == 0 { done() } else { wait(SPIRAL_GAP).then(Spiral(left - 1)) }
            }
        }
    }
}

/// What a wind-up leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Threat {
    Blow,
    Circle,
    Line,
    Rings,
    Spiral,
}

/// An attack that is about to land. Its aim is fixed, so the player can step out of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Warning {
    pub threat: Threat,
    pub aim: Vec2,
    pub since: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shot {
    pub position: Vec2,
    /// Cells a tick.
    pub velocity: Vec2,
    damage: u32,
    /// How many more cells it flies.
    range: f32,
}

impl Arena {
    pub(super) fn slam_radius(&self, monster: usize) -> f32 {
        SLAM_RADIUS * self.kind(monster).size
    }

    /// Moves the shots. A wall stops one, and so does a player who is not dashing.
    pub(super) fn fly_shots(&mut self) {
        let mut worst_hit = None;
        self.shots.retain_mut(|shot| {
            let from = shot.position;
            shot.position += shot.velocity;
            shot.range -= SHOT_SPEED * Ticks::DELTA;
            let flies = shot.range > 0.0
                && self.ground.contains(cell_at(shot.position))
                && self.ground.sees(from, shot.position);
            let touches = shot.position.distance(self.hero.position) < hero::RADIUS + SHOT_RADIUS;
            let hits = flies && touches && !self.hero.is_dashing();
            worst_hit = worst_hit.max(hits.then_some(shot.damage));
            flies && !hits
        });
        if let Some(damage) = worst_hit {
            self.hurt_hero(damage);
        }
    }

    fn reaches_hero(&self, from: Vec2, range: f32) -> bool {
        from.distance(self.hero.position) <= range && self.ground.sees(from, self.hero.position)
    }

    fn warn(&mut self, monster: usize, threat: Threat) {
        let (aim, since, body) = (self.hero.position, self.now(), &mut self.bodies[monster]);
        body.facing = (aim - body.position).normalize_or(body.facing);
        self.monsters[monster].warning = Some(Warning { threat, aim, since });
        self.monsters[monster].animator.set(Param::WindUp, true);
        self.events.push(Event::WoundUp { monster });
    }

    /// Lets an attack go, and gives the point that it was aimed at.
    fn release(&mut self, index: usize) -> Vec2 {
        let monster = &mut self.monsters[index];
        let aim = monster.warning.map_or(self.hero.position, |warning| warning.aim);
        monster.lower_guard();
        monster.animator.trigger(Param::Combat);
        self.events.push(Event::Struck { monster: index });
        aim
    }

    fn fire(&mut self, monster: usize, direction: Vec2) {
        let (position, kind) = (self.bodies[monster].position, self.kind(monster));
        let velocity = direction * SHOT_SPEED * Ticks::DELTA;
        self.shots.push(Shot {
            position,
            velocity,
            damage: kind.damage,
            range: kind.attack_range * SHOT_RANGE,
        });
    }
}
