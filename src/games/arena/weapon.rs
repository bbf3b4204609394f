//! What a strike does with a sword, a bow or a staff, and how upgrades change that.

use super::blows::{Blow, Cause};
use super::powers::{self, METEOR_FALL};
use super::{Arena, Hero, Power, Timer};
use crate::prelude::*;

/// Strikes belong to one combo if each is made within this time of being ready.
const COMBO_GRACE: Seconds = Seconds(0.35);
/// This strike of a combo is a spin.
const SPIN: u8 = 3;
/// A sword turns toward a monster that is within this many reaches.
const AIM_REACH: f32 = 1.5;
/// In choosing which, one that the hero faces counts as this many cells nearer.
const AIM_LEAN: f32 = 0.4;
/// How far apart the arrows of a volley are, in whole turns.
const SPREAD: f32 = 0.035;
pub(super) const FIREBALL_FLIGHT: Seconds = Seconds(0.3);
const FIREBALL_RADIUS: f32 = 1.7;
/// The chance, for each rank of fortune, that a strike is lucky.
const LUCK_PER_RANK: f32 = 0.12;
const LUCKY_MULTIPLIER: u32 = 3;

#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Weapon {
    /// It cuts an arc, and knocks shots down. A spin goes right round.
    Sword,
    /// It hits all that stands in a line. A spin is a volley.
    Bow,
    /// It lobs a fireball. A spin is a larger one.
    Staff,
}

pub(super) fn strike(arena: &mut Arena, who: Player) {
    let (stats, weapon, radius, me) =
        (arena.stats.player, arena.stats.weapon, arena.reach(), Hero::owner(who));
    let (target, spins) = (aim(arena, who), swing(arena, who));
    let is_lucky = arena.upgrades.has(Power::Fortune)
        && arena.core.random.chance(LUCK_PER_RANK * f32::from(arena.upgrades.rank(Power::Fortune)));
    let force = stats.damage * arena.rules.might * if spins { 2 } else { 1 };
    let damage = (f64::from(force) * f64::from(arena.upgrades.growth(Power::Cleave))) as u32;
    let damage = damage.saturating_mul(if is_lucky { LUCKY_MULTIPLIER } else { 1 });
    let (Hero { position: at, facing, .. }, is_wide) =
        (arena.heroes[who].clone(), spins || arena.rules.always_spins);
    let blow = |cause| Blow { cause, by: Some(who), at, radius, damage, throw: stats.knock_back };
    match weapon {
        Weapon::Sword => arena.deal(blow(if is_wide { Cause::Spin } else { Cause::Sword })),
        Weapon::Bow => {
            let beside = i32::from(spins) + 2 * i32::from(arena.rules.always_spins);
            for arrow in -beside..=beside {
                arena.deal(blow(Cause::Arrow {
                    way: facing.rotate(steering::bearing(arrow as f32 * SPREAD)),
                }));
            }
        }
        Weapon::Staff => {
            let size = if spins { 1.3 } else { 1.0 } * if arena.rules.always_spins { 1.4 } else { 1.0 };
            let fireball = Timer::Fireball { at: target, radius: FIREBALL_RADIUS * size, damage };
            arena.core.timers.set(me, FIREBALL_FLIGHT, fireball);
        }
    }
    if arena.upgrades.has(Power::Storm) {
        powers::lightning(arena, who);
    }
    if arena.upgrades.has(Power::Starfall) {
        arena.core.timers.set(me, METEOR_FALL, Timer::Meteor(target));
    }
}

pub(super) fn burst(arena: &mut Arena, who: Player, at: Vec2, radius: f32, damage: u32) {
    arena.deal(Blow {
        cause: Cause::Meteor,
        by: Some(who),
        at,
        radius,
        damage,
        throw: arena.stats.player.knock_back,
    });
}

/// Turns to the monster that the player most likely means, and gives its place, or else one ahead.
fn aim(arena: &mut Arena, who: Player) -> Vec2 {
    let reach = arena.reach() * if arena.stats.weapon == Weapon::Sword { AIM_REACH } else { 1.0 };
    let Arena { heroes, crowd, ground, .. } = arena;
    let Hero { position, facing, .. } = heroes[who];
    let remoteness = |offset: &Vec2| offset.length() - AIM_LEAN * offset.normalize_or_zero().dot(facing);
    let awake = crowd.within(position, reach, ground).filter(|it| !crowd.is_asleep(it.index as usize));
    let nearest =
        awake.map(|it| it.position - position).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    heroes[who].facing = nearest.map_or(facing, |offset| offset.normalize_or(facing));
    nearest.map_or(ground.sight_ends(position, position + facing * reach / 2.0), |offset| position + offset)
}

/// Counts the strike into its combo, and says whether it is a spin.
fn swing(Arena { heroes, core: Core { timers, .. }, upgrades, stats, .. }: &mut Arena, who: Player) -> bool {
    let (hero, me) = (&mut heroes[who], Hero::owner(who));
    let interval = Seconds(stats.player.attack_interval.0 / f64::from(upgrades.haste())).ticks();
    hero.combo = if timers.has(me, Timer::Combo) { hero.combo % SPIN + 1 } else { 1 };
    timers.cancel_kind(me, Timer::WantsStrike);
    timers.set(me, interval, Timer::AttackInterval);
    timers.restart(me, interval + COMBO_GRACE.ticks(), Timer::Combo);
    hero.animator.trigger(Param::Combat);
    hero.combo == SPIN || timers.has(me, Timer::Fury) || upgrades.has(Power::Whirlwind)
}
