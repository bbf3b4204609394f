//! The horde's upgrades: kills earn a choice of three, and each area attack is a repeating timer.
//! A party shares them, and takes turns to choose.

use super::blows::{Blow, Cause};
use super::stats::{Powers, Stats, Weapon};
use super::{Arena, Event, Hero, Timer};
use crate::prelude::*;

/// How many upgrades are offered at a time.
const CHOICES: usize = 3;
pub(super) const TOP_RANK: u8 = 6;
/// What each rank adds to a power's reach and damage.
const GROWTH: f32 = 1.0 / 6.0;
/// What each rank of haste adds to the speed of running and striking.
const HASTE: f32 = 0.08;
/// What each heart adds to full health.
const HEART: u32 = 20;
/// Any other upgrade gives back one part in this many of full health.
const HEALS_ONE_IN: u32 = 8;
/// How far from the hero the first rank's blades circle.
const ORBIT: f32 = 2.2;
/// Whole turns a second.
const ORBIT_SPEED: f32 = 0.55;
pub(super) const METEOR_FALL: Seconds = Seconds(0.5);
/// Meteors look for a monster within this many cells.
const METEOR_RANGE: f32 = 11.0;

/// An upgrade.
#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// The sword reaches further and hurts more.
    Cleave,
    /// A shock wave, again and again.
    Nova,
    /// Blades circle the hero.
    Blades,
    /// Meteors fall on the crowd.
    Meteors,
    /// A dash burns what it passes.
    Comet,
    /// The hero runs and strikes faster.
    Haste,
    /// More health, and all of it back.
    Heart,
}

impl Power {
    /// The numbers of one that is an area attack.
    pub(super) fn weapon(self, powers: &Powers) -> Option<Weapon> {
        match self {
            Self::Nova => Some(powers.nova),
            Self::Blades => Some(powers.blades),
            Self::Meteors => Some(powers.meteors),
            Self::Comet => Some(powers.comet),
            Self::Cleave | Self::Haste | Self::Heart => None,
        }
    }
}

#[data(Default)]
pub(super) struct Upgrades {
    ranks: [u8; Power::ALL.len()],
    /// How many have been taken.
    pub taken: u32,
    /// What can be chosen now. Play goes on meanwhile, and the offer waits.
    pub offer: Vec<Power>,
    pub offered_at: Ticks,
    pub chooser: Player,
}

impl Upgrades {
    pub fn rank(&self, power: Power) -> u8 {
        self.ranks[power as usize]
    }

    /// How many kills in all earn this many upgrades.
    pub fn price(count: u32, stats: &Stats) -> u32 {
        let alone = count.saturating_pow(4) / 9 + 3 * count * count + 7 * count;
        (f64::from(alone) * f64::from(stats.scale)) as u32
    }
    /// How many times larger a power's ranks have made things.
    pub fn growth(&self, power: Power) -> f32 {
        1.0 + GROWTH * f32::from(self.rank(power))
    }

    /// How many times faster the hero runs and strikes.
    pub fn haste(&self) -> f32 {
        1.0 + HASTE * f32::from(self.rank(Power::Haste))
    }

    /// Where the blades are at a moment, as seen from the hero.
    pub fn blades(&self, seconds: f32) -> impl Iterator<Item = Vec2> + use<> {
        let rank = self.rank(Power::Blades);
        let (count, orbit) = (rank + u8::from(rank > 0), ORBIT * (self.growth(Power::Blades) - GROWTH));
        (0..count).map(move |blade| {
            steering::bearing(seconds * ORBIT_SPEED + f32::from(blade) / f32::from(count)) * orbit
        })
    }

    fn make_offer(&mut self, core: &mut Core<Timer, Event>) {
        let is_open = |&power: &Power| power == Power::Heart || self.rank(power) < TOP_RANK;
        (self.offer, self.offered_at) = (Power::ALL.iter().copied().filter(is_open).collect(), core.now());
        while self.offer.len() > CHOICES {
            self.offer.remove(core.random.below(self.offer.len()));
        }
        core.emit(Event::Offered);
    }
}

/// Takes the player's choice, and makes the next offer once it is earned.
pub(super) fn upgrade(arena: &mut Arena) {
    let (input, upgrades) = (arena.input_of(arena.upgrades.chooser), &mut arena.upgrades);
    let choice = input.presses().find_map(|button| button.slot()).or(input.picked.map(usize::from));
    if let Some(&power) = choice.and_then(|slot| upgrades.offer.get(slot)) {
        upgrades.offer.clear();
        upgrades.taken += 1;
        grant(arena, power);
    } else if upgrades.offer.is_empty()
        && arena.tally.kills >= Upgrades::price(upgrades.taken + 1, &arena.stats)
    {
        upgrades.make_offer(&mut arena.core);
        let next = Player::ALL[(upgrades.chooser.index() + 1) % arena.heroes.len()];
        arena.upgrades.chooser = if arena.upgrades.taken == 0 { arena.anyone() } else { next };
    }
}

pub(super) fn grant(Arena { upgrades, core, heroes, stats, .. }: &mut Arena, power: Power) {
    let rank = upgrades.rank(power).saturating_add(1);
    upgrades.ranks[power as usize] = rank;
    core.emit_for(upgrades.chooser, Event::Upgraded { power, rank });
    // The order in which these timers are set is that in which they strike, so it is drawn by lot.
    let mut players = Vec::from_iter(Player::all(heroes.len()));
    core.random.shuffle(&mut players);
    for who in players {
        let hero = &mut heroes[who];
        if let Some(weapon) = power.weapon(&stats.powers).filter(|_| rank == 1) {
            core.timers.repeat(Hero::owner(who), Ticks(1), weapon.interval, Timer::Power(power));
        }
        if power == Power::Heart {
            hero.full_health += HEART;
        }
        if hero.is_alive() {
            hero.heal(if power == Power::Heart { 1 } else { HEALS_ONE_IN });
        }
    }
}

/// Sets off an area attack whose time has come.
pub(super) fn unleash(arena: &mut Arena, who: Player, power: Power) {
    let hero = arena.heroes[who].position;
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
                    arena.core.timers.set(
                        Hero::owner(who),
                        METEOR_FALL.ticks() + Ticks(5 * meteor),
                        Timer::Meteor(at),
                    );
                }
            }
        }
        Power::Comet if arena.heroes[who].is_dashing() => land(arena, who, power, Cause::Comet, hero),
        Power::Comet | Power::Cleave | Power::Haste | Power::Heart => {}
    }
}

/// Lands the blow of a power's weapon, at its present rank.
pub(super) fn land(arena: &mut Arena, who: Player, power: Power, cause: Cause, at: Vec2) {
    let growth = arena.upgrades.growth(power) - GROWTH;
    if let Some(weapon) = power.weapon(&arena.stats.powers).filter(|_| arena.ground.contains(cell_at(at))) {
        let damage = (weapon.damage as f32 * growth).round() as u32;
        arena.deal(Blow { cause, by: Some(who), at, radius: weapon.radius * growth, damage, throw: 1.5 });
    }
}
