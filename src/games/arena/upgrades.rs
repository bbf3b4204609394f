//! Upgrades: a choice of three, earned by a wave or found in a chest. A party shares them, and takes
//! turns to choose. What they do is in `powers.rs` and `weapon.rs`.

use super::stats::Stats;
use super::{Arena, Event, Hero, Timer};
use crate::prelude::*;

/// How many upgrades are offered at a time.
const CHOICES: usize = 3;
pub(super) const TOP_RANK: u8 = 6;
/// A combination is offered once both of its parts have this rank.
const RIPE: u8 = 2;
/// What each rank adds to a power's reach and damage.
pub(super) const GROWTH: f32 = 1.0 / 6.0;
/// What each rank of haste adds to the speed of running and striking.
const HASTE: f32 = 0.08;
/// What each heart adds to full health.
const HEART: u32 = 20;
/// Any other upgrade gives back one part in this many of full health.
const HEALS_ONE_IN: u32 = 8;

/// An upgrade.
#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// The weapon reaches further and hurts more.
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
    /// Lightning leaps from monster to monster.
    Spark,
    /// A hero on the move leaves mines.
    Mines,
    /// A hit on the hero is answered with a blast.
    Thorns,
    /// Hits take less.
    Armour,
    /// Some strikes do three times the damage.
    Fortune,
    /// Pick-ups are taken from further off, and hearts heal more.
    Magnet,
    /// Cleave and blades: every strike is a spin.
    Whirlwind,
    /// Haste and spark: every strike lets lightning loose.
    Storm,
    /// Meteors and fortune: every strike calls a meteor down.
    Starfall,
}

impl Power {
    /// The two that it is a combination of, if it is one.
    pub(super) fn parts(self) -> Option<[Self; 2]> {
        match self {
            Self::Whirlwind => Some([Self::Cleave, Self::Blades]),
            Self::Storm => Some([Self::Haste, Self::Spark]),
            Self::Starfall => Some([Self::Meteors, Self::Fortune]),
            _ => None,
        }
    }
}

#[data(Default)]
pub(super) struct Upgrades {
    ranks: [u8; Power::ALL.len()],
    /// How many have been earned by waves and chests, and how many have been taken.
    pub earned: u32,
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

    pub fn has(&self, power: Power) -> bool {
        self.rank(power) > 0
    }

    /// Where kills earn them: how many in all earn this many upgrades.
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

    /// Draws from the first so many powers. A combination that is ripe is never left out.
    fn make_offer(&mut self, count: usize, core: &mut Core<Timer, Event>) {
        let is_open = |&power: &Power| match power.parts() {
            Some(parts) => !self.has(power) && parts.iter().all(|&part| self.rank(part) >= RIPE),
            None => power == Power::Heart || self.rank(power) < TOP_RANK,
        };
        (self.offer, self.offered_at) =
            (Power::ALL.iter().copied().take(count).filter(is_open).collect(), core.now());
        while self.offer.len() > CHOICES {
            let plain = self.offer.iter().filter(|power| power.parts().is_none()).count();
            self.offer.remove(core.random.below(plain));
        }
        core.emit(Event::Offered);
    }
}

/// Takes the player's choice, and makes the next offer once it is earned.
pub(super) fn upgrade(arena: &mut Arena) {
    let (input, upgrades) = (arena.input_of(arena.upgrades.chooser), &mut arena.upgrades);
    let choice = input.presses().find_map(|button| button.slot()).or(input.picked.map(usize::from));
    let is_earned = upgrades.earned > upgrades.taken
        || arena.rules.kills_earn_upgrades
            && arena.tally.kills >= Upgrades::price(upgrades.taken + 1, &arena.stats);
    if let Some(&power) = choice.and_then(|slot| upgrades.offer.get(slot)) {
        upgrades.offer.clear();
        upgrades.taken += 1;
        grant(arena, power);
    } else if upgrades.offer.is_empty() && is_earned {
        upgrades.make_offer(arena.stats.powers.count, &mut arena.core);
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
        if let Some(attack) = power.area_attack(&stats.powers).filter(|_| rank == 1) {
            core.timers.repeat(Hero::owner(who), Ticks(1), attack.interval, Timer::Power(power));
        }
        if power == Power::Heart {
            hero.full_health += HEART;
        }
        if hero.is_alive() {
            hero.heal(if power == Power::Heart { 1 } else { HEALS_ONE_IN });
        }
    }
}
