//! How the modes differ. Once a run is set up, the rules read this table.

use super::stats::Stats;
use crate::prelude::*;

/// A way to play the arena.
#[data(Copy, Eq, Named)]
pub enum Mode {
    /// Defeat the monsters of a level.
    Classic,
    /// Defeat those that come in through its gates.
    Waves,
    /// Survive on an open field.
    Horde,
    /// Waves, for as long as the heroes last.
    Endless,
}

#[data(Copy, Default)]
pub(super) struct ModeRules {
    /// It is won when no monster is left, and the dead stay where they fell.
    pub is_won_by_clearing: bool,
    pub time_limit: Option<Ticks>,
    /// The monsters are so many that far ones take turns to think, and none is pointed out.
    pub is_crowded: bool,
    /// Within this range monsters find the player without seeing them.
    pub scent: Option<f32>,
    /// Patrols make for the player, and do not wander.
    pub patrols_close_in: bool,
    /// The chance that a kill leaves a pick-up.
    pub drop_chance: Option<f32>,
    /// How far a streak of kills can multiply their points.
    pub top_multiplier: u32,
    /// The wave that wins it.
    pub last_wave: Option<u32>,
    /// Kills earn upgrades, in place of chests.
    pub kills_earn_upgrades: bool,
    /// Multiplies the damage of the upgrades that attack.
    pub power: f32,
    /// Every strike goes right round.
    pub always_spins: bool,
    /// Multiplies the damage of a strike.
    pub might: u32,
    /// Multiplies the damage and the reach of a bomb.
    pub bomb_scale: u32,
}

impl Mode {
    pub(super) fn rules(self, Stats { waves, horde, .. }: &Stats) -> ModeRules {
        let plain =
            ModeRules { top_multiplier: 1, might: 1, bomb_scale: 1, power: 1.0, ..ModeRules::default() };
        match self {
            Self::Classic => ModeRules { is_won_by_clearing: true, ..plain },
            Self::Waves | Self::Endless => ModeRules {
                last_wave: (self == Self::Waves).then_some(waves.count),
                power: 1.0 / horde.might as f32,
                patrols_close_in: true,
                drop_chance: Some(waves.drop_chance),
                top_multiplier: 5,
                ..plain
            },
            Self::Horde => ModeRules {
                time_limit: Some(horde.seconds.ticks()),
                is_crowded: true,
                scent: Some(horde.scent),
                kills_earn_upgrades: horde.chest_seconds.0 == 0.0,
                always_spins: true,
                might: horde.might,
                bomb_scale: 2,
                ..plain
            },
        }
    }
}
