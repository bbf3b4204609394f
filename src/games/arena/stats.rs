//! The numbers of `assets/tuning/arena.toml`, which says what each one means.

use std::collections::BTreeMap;

use super::Mode;
use super::kind::{Attack, Kind};
use crate::games::kit::Contradiction;
use crate::prelude::*;
use crate::problem::unknown;

/// The `[arena]` table as it is written. Every table that is not named here is a kind of monster.
#[data]
pub struct ArenaTuning {
    player: Knight,
    together: Together,
    waves: Waves,
    horde: Horde,
    powers: Powers,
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
        let Self { player, together, waves, mut horde, powers, kinds } = self;
        let mut kinds: Vec<_> = kinds.into_iter().map(|(name, kind)| Kind { name, ..kind }).collect();
        kinds.sort_by_key(|kind| kind.name != "grunt");
        let scale = 1.0 + together.growth * (players - 1) as f32;
        for count in [&mut horde.monsters, &mut horde.peak] {
            *count = LARGEST_HORDE.min((*count as f32 * scale) as usize);
        }
        for kind in kinds.iter_mut().filter(|_| mode == Mode::Classic) {
            kind.health = (kind.health as f32 * scale) as u32;
        }
        (Stats { player, together, scale, waves, horde, powers }, kinds)
    }

    pub(super) fn check(&self) -> Result<(), Contradiction> {
        self.kinds.iter().try_for_each(|(name, Kind { attack, attack_range, chase_range, summons, .. })| {
            let fault = |keys: [(&str, &str); 2], cause| {
                Err(Contradiction { keys: keys.map(|(kind, key)| format!("arena.{kind}.{key}")).into(), cause })
            };
            match self.kinds.get(&summons.to_lowercase()) {
                _ if attack_range > chase_range => fault(
                    [(name, "attack_range"), (name, "chase_range")],
                    format!("`arena.{name}.attack_range` ({attack_range}) is beyond its `chase_range` ({chase_range})"),
                ),
                _ if *attack != Attack::Summon => Ok(()),
                None => fault([(name, "summons"), (name, "attack")], unknown("kind", summons, self.kinds.keys())),
                Some(minion) if minion.attack == Attack::Summon => fault(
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
    pub player: Knight,
    pub together: Together,
    /// How many times as much the party faces as one player would.
    pub scale: f32,
    pub waves: Waves,
    pub horde: Horde,
    pub powers: Powers,
}

#[data(Copy)]
pub(super) struct Together {
    pub growth: f32,
    pub revive_range: f32,
    pub revive_seconds: Seconds,
    pub leash: f32,
}

#[data(Copy)]
pub(super) struct Knight {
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
}

#[data(Copy)]
pub(super) struct Powers {
    pub nova: Weapon,
    pub blades: Weapon,
    pub meteors: Weapon,
    pub comet: Weapon,
}

#[data(Copy)]
pub(super) struct Weapon {
    pub damage: u32,
    pub radius: f32,
    pub interval: Seconds,
}
