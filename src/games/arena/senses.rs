//! All that a monster's state machine may know.

use super::crowd::Mind;
use super::kind::{Attack, Kind, MARGIN, Sense, Target};
use super::{Arena, MonsterState, Timer};
use crate::prelude::*;

/// What being woken adds to a sleeper's ranges.
const WOKEN: f32 = 6.0;

/// What a monster can tell of itself, its target and the player, who among several is its quarry.
pub(super) struct Senses<'a> {
    pub health: u32,
    /// Whether it is so badly hurt that it only wants to get away.
    pub is_cowed: bool,
    pub player_lives: bool,
    /// Whether it stays put until it is disturbed.
    pub sleeps: bool,
    pub target: Option<Vec2>,
    /// To its target.
    pub distance: f32,
    pub to_player: f32,
    pub attack_range: f32,
    pub chase_range: f32,
    pub give_up_range: f32,
    pub flee_range: f32,
    me: Owner,
    position: Vec2,
    pub player: Vec2,
    sense: Sense,
    kind: &'a Kind,
    mind: &'a Mind,
    ground: &'a NavGrid,
    timers: &'a Timers<Timer>,
}

impl<'a> Senses<'a> {
    #[inline]
    pub fn of(Arena { crowd, heroes, ground, rules, core, .. }: &'a Arena, me: Owner) -> Self {
        let (body, mind, kind) =
            (&crowd.bodies[me.index()], &crowd.minds[me.index()], crowd.kind(me.index()));
        // A sleeper that has been woken follows a long way.
        let extra_range =
            if kind.is_sleeper() && (mind.hit_at.is_some() || mind.machine.state() != MonsterState::Idle) {
                WOKEN
            } else {
                0.0
            };
        let (position, chase_range, give_up_range) =
            (body.position, kind.chase_range(rules) + extra_range, kind.give_up_range(rules) + extra_range);
        let hero = &heroes[crowd.quarry(position, heroes)];
        let target = match kind.target {
            Target::Player => Some(hero.position),
            Target::HurtAlly => crowd.nearest_hurt_ally(body.as_neighbour(me.index()), give_up_range, ground),
        };
        let is_cowed = mind.health as f32 <= kind.flee_health * mind.full_health as f32;
        Self {
            health: mind.health,
            is_cowed,
            player_lives: hero.is_alive(),
            sleeps: kind.is_sleeper(),
            target,
            distance: target.map_or(f32::INFINITY, |target| position.distance(target)),
            to_player: position.distance(hero.position),
            attack_range: kind.attack_range,
            chase_range,
            give_up_range,
            flee_range: if is_cowed { kind.chase_range.max(kind.flee_range) } else { kind.flee_range },
            me,
            position,
            player: hero.position,
            sense: if rules.scent.is_some() { Sense::Scent } else { kind.sense },
            kind,
            mind,
            ground,
            timers: &core.timers,
        }
    }

    pub fn notices(&self) -> bool {
        self.distance <= self.chase_range && self.target.is_some_and(|target| self.perceives(target))
    }

    pub fn can_attack(&self) -> bool {
        self.distance <= self.attack_range
            && self.kind.attack != Attack::None
            && self.is_rested()
            && self.target.is_some_and(|target| self.ground.sees(self.position, target))
    }

    pub fn is_afraid(&self) -> bool {
        self.to_player < self.flee_range && self.perceives(self.player)
    }

    pub fn is_safe(&self) -> bool {
        self.to_player > self.flee_range + MARGIN
    }

    pub fn flinches(&self) -> bool {
        !self.mind.is_elite
            && self.mind.hit_at == Some(self.timers.now())
            && !self.timers.has(self.me, Timer::FlinchCooldown)
    }

    /// Whether the attack interval is over.
    pub fn is_rested(&self) -> bool {
        !self.timers.has(self.me, Timer::AttackInterval)
    }

    fn perceives(&self, point: Vec2) -> bool {
        match self.sense {
            Sense::Sight => self.ground.sees(self.position, point),
            Sense::Scent | Sense::Noise => true,
            Sense::Pain => self.mind.hit_at.is_some(),
        }
    }
}
