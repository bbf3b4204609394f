//! The numbers of `assets/tuning/arena.toml`, which says what each one means.

use std::collections::BTreeMap;

use super::Mode;
use super::field::Map;
use super::kind::Kind;
use super::weapon::Weapon;
use crate::games::kit::Contradiction;
use crate::prelude::*;
use crate::problem::unknown;

/// The `[arena]` table as it is written. Every table that is not named here is a kind of monster.
#[data]
pub struct ArenaTuning {
    player: HeroStats,
    together: Together,
    waves: Waves,
    horde: Horde,
    powers: Powers,
    hero: String,
    heroes: BTreeMap<String, Class>,
    elites: Elites,
    #[serde(flatten)]
    pub(super) kinds: BTreeMap<String, Kind>,
}

/// The most that the tuning allows, which a party does not raise.
const LARGEST_HORDE: usize = 500_000;
/// The number of the grunt among the kinds.
pub(super) const GRUNT: u16 = 0;

impl ArenaTuning {
    /// The numbers for so many players in a mode.
    pub(super) fn split(self, mode: Mode, players: usize) -> (Stats, Vec<Kind>) {
        let Self { mut player, together, waves, mut horde, powers, kinds, hero, heroes, elites } = self;
        let class = &heroes[&hero.to_lowercase()];
        player.health = ((f64::from(player.health) * class.health) as u32).max(1);
        player.damage = (f64::from(player.damage) * class.damage).round() as u32;
        player.attack_interval.0 *= class.attack_interval;
        (player.speed, player.reach) = (player.speed * class.speed, player.reach * class.reach);
        let mut kinds: Vec<_> = kinds.into_iter().map(|(name, kind)| Kind { name, ..kind }).collect();
        kinds.sort_by_key(|kind| kind.name != "grunt");
        let scale = 1.0 + together.growth * (players - 1) as f32;
        for count in [&mut horde.monsters, &mut horde.peak] {
            *count = LARGEST_HORDE.min((*count as f32 * scale) as usize);
        }
        for kind in kinds.iter_mut().filter(|_| mode == Mode::Classic) {
            kind.health = (kind.health as f32 * scale) as u32;
        }
        (Stats { player, weapon: class.weapon, elites, together, scale, waves, horde, powers }, kinds)
    }

    pub(super) fn check(&self) -> Result<(), Contradiction> {
        if !self.heroes.contains_key(&self.hero.to_lowercase()) {
            let cause = unknown("hero", &self.hero, self.heroes.keys());
            return Err(Contradiction { keys: vec!["arena.hero".into()], cause });
        }
        self.kinds.iter().try_for_each(|(name, Kind { attack, attack_range, chase_range, summons, .. })| {
            let fault = |keys: [(&str, &str); 2], cause| {
                Err(Contradiction { keys: keys.map(|(kind, key)| format!("arena.{kind}.{key}")).into(), cause })
            };
            match self.kinds.get(&summons.to_lowercase()) {
                _ if attack_range > chase_range => fault(
                    [(name, "attack_range"), (name, "chase_range")],
                    format!("`arena.{name}.attack_range` ({attack_range}) is beyond its `chase_range` ({chase_range})"),
                ),
                _ if !attack.summons() => Ok(()),
                None => fault([(name, "summons"), (name, "attack")], unknown("kind", summons, self.kinds.keys())),
                Some(minion) if minion.attack.summons() => fault(
                    [(name, "summons"), (summons, "attack")],
                    format!("`{name}` summons `{summons}`, which summons too: there would be no end to them"),
                ),
                Some(_) => Ok(()),
            }
        })
    }
}

/// All the tuning but the kinds.
#[data(Copy)]
pub(super) struct Stats {
    pub player: HeroStats,
    pub weapon: Weapon,
    pub elites: Elites,
    pub together: Together,
    /// How many times as much the party faces as one player would.
    pub scale: f32,
    pub waves: Waves,
    pub horde: Horde,
    pub powers: Powers,
}

/// A hero: a weapon, and what the player's numbers are multiplied by.
#[data(Copy)]
struct Class {
    weapon: Weapon,
    health: f64,
    speed: f32,
    damage: f64,
    reach: f32,
    attack_interval: f64,
}

#[data(Copy)]
pub(super) struct Elites {
    pub chance: f32,
    pub from_seconds: Seconds,
    pub worth: u32,
}

#[data(Copy)]
pub(super) struct Together {
    pub growth: f32,
    pub revive_range: f32,
    pub revive_seconds: Seconds,
    pub leash: f32,
}

#[data(Copy)]
pub(super) struct HeroStats {
    pub health: u32,
    pub invulnerable_seconds: Seconds,
    pub speed: f32,
    pub damage: u32,
    pub reach: f32,
    pub attack_interval: Seconds,
    pub knock_back: f32,
    pub dash_speed: f32,
    pub dash_seconds: Seconds,
    pub dash_recharge_seconds: Seconds,
}

#[data(Copy)]
pub(super) struct Waves {
    pub count: u32,
    pub rest_seconds: Seconds,
    pub gap_seconds: Seconds,
    pub drop_chance: f32,
    pub picks: u32,
    pub variety: f32,
    pub toughening: f32,
}

#[data(Copy)]
pub(super) struct Horde {
    pub monsters: usize,
    pub peak: usize,
    pub toughness: f32,
    pub seconds: Seconds,
    pub scent: f32,
    pub might: u32,
    pub drop_seconds: Seconds,
    pub chest_seconds: Seconds,
    pub omen_seconds: Seconds,
    pub tribes: bool,
    pub map: Map,
}

#[data(Copy)]
pub(super) struct Powers {
    pub count: usize,
    pub nova: AreaAttack,
    pub blades: AreaAttack,
    pub meteors: AreaAttack,
    pub comet: AreaAttack,
    pub spark: AreaAttack,
    pub mines: AreaAttack,
    pub thorns: AreaAttack,
}

#[data(Copy)]
pub(super) struct AreaAttack {
    pub damage: u32,
    pub radius: f32,
    pub interval: Seconds,
}
