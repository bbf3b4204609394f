//! How the player hurts monsters. The sword and every area attack are one thing: a blow.

use std::mem::take;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::crowd::{GLIDE, Gait};
use super::ground::LONGEST_STEP;
use super::neighbours::Neighbour;
use super::{Arena, Event};
use crate::sim::{Seconds, Ticks};

/// The radius of the largest monster that the tuning allows.
const LARGEST: f32 = 1.4;
/// A sword's arc ends where the cosine of the angle from straight ahead falls to this.
const ARC_END: f32 = -0.2;
/// How long a blast is remembered, for the view to draw.
pub(super) const AFTERGLOW: Seconds = Seconds(0.45);

/// What makes a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A strike, which covers only the side that the hero faces.
    Sword,
    /// A strike that goes right round.
    Spin,
    /// A shock wave from the hero.
    Nova,
    /// One of the blades that circle the hero.
    Blade,
    /// A meteor's impact.
    Meteor,
    /// The fire that a dash leaves.
    Comet,
    /// The pick-up.
    Bomb,
    /// A monster's blow at the ground.
    Slam,
}

/// Harm to every monster that can be seen within a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub cause: Cause,
    pub at: Vec2,
    pub radius: f32,
    pub damage: u32,
    /// How many cells it throws a monster of size 1.
    pub throw: f32,
}

impl Blow {
    fn covers(&self, point: Vec2, facing: Vec2) -> bool {
        self.cause != Cause::Sword || (point - self.at).normalize_or(facing).dot(facing) > ARC_END
    }
}

/// A blow or a slam that has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Blast {
    pub cause: Cause,
    pub at: Vec2,
    pub radius: f32,
    pub tick: Ticks,
}

impl Arena {
    /// The living monsters that touch a circle and can be seen from its middle.
    pub(super) fn within(&self, at: Vec2, radius: f32) -> impl Iterator<Item = &Neighbour> {
        self.scratch.neighbours.around(at, radius + LARGEST).flatten().filter(move |other| {
            other.position.distance(at) <= radius + other.radius
                && self.bodies[other.index as usize].is_alive()
                && self.ground.sees(at, other.position)
        })
    }

    /// Lands a blow on the monsters in it, and knocks the shots in it out of the air.
    pub(super) fn deal(&mut self, blow: Blow) {
        let (Blow { cause, at, radius, .. }, facing) = (blow, self.hero.facing);
        if cause != Cause::Blade {
            self.remember_blast(cause, at, radius);
            for shot in self.shots.extract_if(.., |shot| {
                shot.position.distance(at) <= radius && blow.covers(shot.position, facing)
            }) {
                self.events.push(Event::Parried { at: shot.position });
            }
        }
        let mut victims = take(&mut self.scratch.victims);
        let covered = self.within(at, radius).filter(|other| blow.covers(other.position, facing));
        victims.extend(covered.map(|other| other.index as usize));
        for monster in victims.drain(..) {
            let away = (self.bodies[monster].position - at).normalize_or(facing);
            self.wound(monster, blow.damage, away * blow.throw);
        }
        self.scratch.victims = victims;
    }

    /// Takes health from a monster, which flinches or dies at once. One that flinches is thrown.
    pub fn wound(&mut self, monster: usize, damage: u32, throw: Vec2) {
        if !self.bodies[monster].is_alive() {
            return;
        }
        let was = self.bodies[monster].gait;
        self.monsters[monster].health = self.monsters[monster].health.saturating_sub(damage);
        self.monsters[monster].hit_at = Some(self.now());
        if self.monsters[monster].health > 0 {
            self.events.push(Event::Hit { monster, damage });
        }
        self.think(monster);
        let (size, body) = (self.kind(monster).size, &mut self.bodies[monster]);
        if body.gait != was && matches!(body.gait, Gait::Reel | Gait::Lie) {
            body.facing = (-throw).normalize_or(body.facing);
            // Steps that shrink by `GLIDE` each tick add up to the throw.
            let first = throw / (size * size) * (1.0 - GLIDE) / GLIDE;
            body.velocity = first.clamp_length_max(LONGEST_STEP);
        }
    }

    pub(super) fn remember_blast(&mut self, cause: Cause, at: Vec2, radius: f32) {
        let tick = self.now();
        self.blasts.retain(|blast| tick - blast.tick < AFTERGLOW.ticks());
        self.blasts.push(Blast { cause, at, radius, tick });
        self.events.push(Event::Blast { cause, at, radius });
    }
}
