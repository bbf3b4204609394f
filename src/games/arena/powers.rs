//! The horde's upgrades: kills earn a choice of three, and each area attack is a repeating timer.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::blows::{Blow, Cause};
use super::ground::bearing;
use super::stats::Weapon;
use super::{Arena, Event, HERO, Timer};
use crate::sim::{Input, Seconds, Ticks, cell_at};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, strum::IntoStaticStr)]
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Upgrades {
    ranks: [u8; Power::VARIANTS.len()],
    /// How many have been taken.
    pub taken: u32,
    /// What can be chosen now. Play goes on meanwhile, and the offer waits.
    pub offer: Vec<Power>,
    pub offered_at: Ticks,
}

impl Upgrades {
    pub fn rank(&self, power: Power) -> u8 {
        self.ranks[power as usize]
    }

    /// How many kills in all earn this many upgrades.
    pub fn price(count: u32) -> u32 {
        count.saturating_pow(4) / 9 + 3 * count * count + 7 * count
    }
}

impl Arena {
    /// Takes the player's choice, and makes the next offer once it is earned.
    pub(super) fn upgrade(&mut self, input: Input) {
        let choice = input.presses().find_map(|button| button.slot()).or(input.picked.map(usize::from));
        if let Some(&power) = choice.and_then(|slot| self.upgrades.offer.get(slot)) {
            self.upgrades.offer.clear();
            self.upgrades.taken += 1;
            self.grant(power);
        } else if self.upgrades.offer.is_empty()
            && self.tally.kills >= Upgrades::price(self.upgrades.taken + 1)
        {
            let is_open = |&power: &Power| power == Power::Heart || self.upgrades.rank(power) < TOP_RANK;
            let mut open: Vec<_> = Power::VARIANTS.iter().copied().filter(is_open).collect();
            while open.len() > CHOICES {
                open.remove(self.random.below(open.len()));
            }
            (self.upgrades.offer, self.upgrades.offered_at) = (open, self.now());
            self.events.push(Event::Offered);
        }
    }

    pub(super) fn grant(&mut self, power: Power) {
        let rank = self.upgrades.rank(power).saturating_add(1);
        self.upgrades.ranks[power as usize] = rank;
        self.events.push(Event::Upgraded { power, rank });
        if let Some(weapon) = self.weapon(power).filter(|_| rank == 1) {
            self.timers.repeat(HERO, Ticks(1), weapon.interval, Timer::Power(power));
        }
        if power == Power::Heart {
            self.hero.full_health += HEART;
        }
        self.hero.heal(if power == Power::Heart { 1 } else { HEALS_ONE_IN });
    }

    /// Sets off an area attack whose time has come.
    pub(super) fn unleash(&mut self, power: Power) {
        let (hero, rank) = (self.hero.position, self.upgrades.rank(power));
        match power {
            Power::Nova => self.deal_with(power, Cause::Nova, hero),
            Power::Blades => {
                for at in self.blades(self.now().seconds()) {
                    self.deal_with(power, Cause::Blade, hero + at);
                }
            }
            Power::Meteors => {
                let targets: Vec<_> = self.within(hero, METEOR_RANGE).map(|other| other.position).collect();
                for meteor in 0..=u32::from(rank) {
                    if let Some(&at) = self.random.pick(&targets) {
                        self.timers.set(HERO, METEOR_FALL.ticks() + Ticks(5 * meteor), Timer::Meteor(at));
                    }
                }
            }
            Power::Comet if self.hero.is_dashing() => self.deal_with(power, Cause::Comet, hero),
            Power::Comet | Power::Cleave | Power::Haste | Power::Heart => {}
        }
    }

    /// Lands the blow of a power's weapon, at its present rank.
    pub(super) fn deal_with(&mut self, power: Power, cause: Cause, at: Vec2) {
        let growth = self.growth(power) - GROWTH;
        if let Some(weapon) = self.weapon(power).filter(|_| self.ground.contains(cell_at(at))) {
            let damage = (weapon.damage as f32 * growth).round() as u32;
            self.deal(Blow { cause, at, radius: weapon.radius * growth, damage, throw: 1.5 });
        }
    }

    /// Where the blades are at a moment, as seen from the hero.
    pub(super) fn blades(&self, seconds: f32) -> impl Iterator<Item = Vec2> + use<> {
        let rank = self.upgrades.rank(Power::Blades);
        let (count, orbit) = (rank + u8::from(rank > 0), ORBIT * (self.growth(Power::Blades) - GROWTH));
        (0..count)
            .map(move |blade| bearing(seconds * ORBIT_SPEED + f32::from(blade) / f32::from(count)) * orbit)
    }

    /// How many times larger a power's ranks have made things.
    pub(super) fn growth(&self, power: Power) -> f32 {
        1.0 + GROWTH * f32::from(self.upgrades.rank(power))
    }

    /// How many times faster the hero runs and strikes.
    pub(super) fn haste(&self) -> f32 {
        1.0 + HASTE * f32::from(self.upgrades.rank(Power::Haste))
    }

    fn weapon(&self, power: Power) -> Option<Weapon> {
        let powers = &self.stats.powers;
        match power {
            Power::Nova => Some(powers.nova),
            Power::Blades => Some(powers.blades),
            Power::Meteors => Some(powers.meteors),
            Power::Comet => Some(powers.comet),
            Power::Cleave | Power::Haste | Power::Heart => None,
        }
    }
}
