//! The numbers of `assets/tuning/arena.toml`, which says what each one means.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::games::kit::Contradiction;
use crate::sim::Seconds;

/// The `[arena]` table as it is written. Every table that is not named here is a kind of monster.
#[derive(Clone, Debug, Deserialize)]
pub struct ArenaTuning {
    player: Player,
    waves: Waves,
    horde: Horde,
    powers: Powers,
    #[serde(flatten)]
    kinds: BTreeMap<String, Kind>,
}

impl ArenaTuning {
    pub(super) fn check(&self) -> Result<(), Contradiction> {
        match self.kinds.iter().find(|(_, kind)| kind.attack_range > kind.chase_range) {
            None => Ok(()),
            Some((name, Kind { attack_range, chase_range, .. })) => Err(Contradiction {
                keys: vec![format!("arena.{name}.attack_range"), format!("arena.{name}.chase_range")],
                cause: format!(
                    "`arena.{name}.attack_range` ({attack_range}) is beyond its `chase_range` ({chase_range})"
                ),
            }),
        }
    }
}

/// The tuning as a run keeps it, with the kinds numbered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stats {
    pub player: Player,
    pub waves: Waves,
    pub horde: Horde,
    pub powers: Powers,
    pub kinds: Vec<Kind>,
}

/// The number of the kind that `M` stands for.
pub(super) const GRUNT: u16 = 0;

impl From<ArenaTuning> for Stats {
    fn from(ArenaTuning { player, waves, horde, powers, kinds }: ArenaTuning) -> Self {
        let mut kinds: Vec<_> = kinds.into_iter().map(|(name, kind)| Kind { name, ..kind }).collect();
        kinds.sort_by_key(|kind| kind.name != "grunt");
        Self { player, waves, horde, powers, kinds }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Waves {
    pub count: u32,
    pub rest_seconds: Seconds,
    pub gap_seconds: Seconds,
    pub drop_chance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Horde {
    pub monsters: usize,
    pub peak: usize,
    pub toughness: f32,
    pub seconds: Seconds,
    pub scent: f32,
    pub might: u32,
    pub drop_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Powers {
    pub nova: Weapon,
    pub blades: Weapon,
    pub meteors: Weapon,
    pub comet: Weapon,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Weapon {
    pub damage: u32,
    pub radius: f32,
    pub interval: Seconds,
}

/// A kind of monster. All kinds run the same state machine, and differ only in these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Kind {
    /// The name of its table.
    #[serde(default)]
    pub name: String,
    pub figure: String,
    pub size: f32,
    pub health: u32,
    pub speed: f32,
    pub damage: u32,
    pub attack: Style,
    pub wind_up_seconds: Seconds,
    pub attack_interval: Seconds,
    pub attack_range: f32,
    pub chase_range: f32,
    pub idle_seconds: Seconds,
    pub flinch_seconds: Seconds,
    pub flinch_cooldown_seconds: Seconds,
    pub points: u32,
    pub first_wave: u32,
    pub every_waves: u32,
    pub wave_count: u32,
    pub wave_growth: f32,
    pub horde_share: f32,
    pub horde_from_seconds: Seconds,
}

impl Kind {
    /// How much room it takes up.
    pub fn radius(&self) -> f32 {
        0.34 * self.size
    }

    pub fn is_boss(&self) -> bool {
        self.attack == Style::Patterns
    }
}

/// How a kind attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Style {
    /// A blow at a player within its attack range.
    Strike,
    /// A blow at the ground where the player stood.
    Slam,
    /// A shot toward where the player stood.
    Shot,
    /// A boss's volleys and slams, in turn.
    Patterns,
}
