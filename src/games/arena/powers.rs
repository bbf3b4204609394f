//! The upgrades that attack by themselves. Each is a repeating timer.

use super::blows::{Blow, Cause};
use super::stats::{AreaAttack, Powers};
use super::upgrades::{GROWTH, Upgrades};
use super::{Arena, Hero, Power, Timer};
use crate::prelude::*;

/// How far from the hero the first rank's blades circle.
const ORBIT: f32 = 2.2;
/// Whole turns a second.
const ORBIT_SPEED: f32 = 0.55;
pub(super) const METEOR_FALL: Seconds = Seconds(0.5);
/// Meteors look for a monster within this many cells.
const METEOR_RANGE: f32 = 11.0;
pub(super) const MINE_FUSE: Seconds = Seconds(1.2);
/// How far lightning leaps, and how often beside once for each rank.
const LEAP: f32 = 4.5;
const LEAPS: u8 = 2;

impl Power {
    /// The numbers of one that is an area attack.
    pub(super) fn area_attack(self, powers: &Powers) -> Option<AreaAttack> {
        match self {
            Self::Nova => Some(powers.nova),
            Self::Blades => Some(powers.blades),
            Self::Meteors => Some(powers.meteors),
            Self::Comet => Some(powers.comet),
            Self::Spark => Some(powers.spark),
            Self::Mines => Some(powers.mines),
            Self::Thorns => Some(powers.thorns),
            _ => None,
        }
    }
}

impl Upgrades {
    /// Where the blades are at a moment, as seen from the hero.
    pub(super) fn blades(&self, seconds: f32) -> impl Iterator<Item = Vec2> + use<> {
        let rank = self.rank(Power::Blades);
        let (count, orbit) = (rank + u8::from(rank > 0), ORBIT * (self.growth(Power::Blades) - GROWTH));
        (0..count).map(move |blade| {
            steering::bearing(seconds * ORBIT_SPEED + f32::from(blade) / f32::from(count)) * orbit
        })
    }
}

/// Sets off an area attack whose time has come.
pub(super) fn unleash(arena: &mut Arena, who: Player, power: Power) {
    let (hero, me) = (arena.heroes[who].position, Hero::owner(who));
    let is_fresh = |hurt_at| arena.now() - hurt_at <= arena.stats.powers.thorns.interval.ticks();
    match power {
        _ if !arena.heroes[who].is_alive() => {}
        Power::Nova => land(arena, who, power, Cause::Nova, hero),
        Power::Blades => arena
            .upgrades
            .blades(arena.now().seconds())
            .for_each(|at| land(arena, who, power, Cause::Blade, hero + at)),
        Power::Meteors => {
            let targets: Vec<_> =
                arena.crowd.within(hero, METEOR_RANGE, &arena.ground).map(|it| it.position).collect();
            for meteor in 0..=u32::from(arena.upgrades.rank(power)) {
                if let Some(&at) = arena.core.random.pick(&targets) {
                    arena.core.timers.set(me, METEOR_FALL.ticks() + Ticks(5 * meteor), Timer::Meteor(at));
                }
            }
        }
        Power::Comet if arena.heroes[who].is_dashing() => land(arena, who, power, Cause::Comet, hero),
        Power::Spark => lightning(arena, who),
        Power::Mines if arena.heroes[who].velocity != Vec2::ZERO => {
            _ = arena.core.timers.set(me, MINE_FUSE, Timer::Mine(hero))
        }
        Power::Thorns if arena.heroes[who].hurt_at.is_some_and(is_fresh) => {
            land(arena, who, power, Cause::Nova, hero)
        }
        _ => {}
    }
}

/// Leaps from the hero to one monster after another, each time as far as it can.
pub(super) fn lightning(arena: &mut Arena, who: Player) {
    let mut path = vec![arena.heroes[who].position];
    for _ in 0..LEAPS + arena.upgrades.rank(Power::Spark) {
        let from = path[path.len() - 1];
        let fresh = arena
            .crowd
            .within(from, LEAP, &arena.ground)
            .map(|it| it.position)
            .filter(|at| !path.contains(at));
        let Some(to) = fresh.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))) else { return };
        land(arena, who, Power::Spark, Cause::Lightning { from }, to);
        path.push(to);
    }
}

/// Lands the blow of a power, at its present rank.
pub(super) fn land(arena: &mut Arena, who: Player, power: Power, cause: Cause, at: Vec2) {
    let growth = arena.upgrades.growth(power) - GROWTH;
    if let Some(attack) =
        power.area_attack(&arena.stats.powers).filter(|_| arena.ground.contains(cell_at(at)))
    {
        let damage = (attack.damage as f32 * growth * arena.rules.power).round() as u32;
        arena.deal(Blow { cause, by: Some(who), at, radius: attack.radius * growth, damage, throw: 1.5 });
    }
}
