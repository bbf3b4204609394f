//! A kind of monster: its numbers, and the senses, movement and attack that its mind is made of.

use super::mode::ModeRules;
use crate::prelude::*;

/// A chase or a flight ends this far beyond the range at which it begins, so the border causes no flicker.
pub(super) const MARGIN: f32 = 1.0;

/// A table of `assets/tuning/arena.toml`, which says what each key means.
#[data]
pub(super) struct Kind {
    /// The name of its table.
    #[serde(default)]
    pub name: String,
    pub figure: String,
    pub size: f32,
    pub health: u32,
    pub speed: f32,
    pub damage: u32,
    pub sense: Sense,
    pub target: Target,
    pub movement: Movement,
    pub attack: Attack,
    pub flee_health: f32,
    pub flee_range: f32,
    pub summons: String,
    pub summon_count: u8,
    pub summon_limit: u8,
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

#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sense {
    Sight,
    Scent,
    Pain,
    Noise,
}

#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Target {
    Player,
    HurtAlly,
}

#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Movement {
    Approach,
    Spiral,
    Stand,
}

#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Attack {
    Strike,
    Slam,
    Shot,
    Patterns,
    Brood,
    Quake,
    Heal,
    Explode,
    Summon,
    None,
}

impl Attack {
    pub fn summons(self) -> bool {
        matches!(self, Self::Summon | Self::Brood)
    }
}

impl Kind {
    /// How much room it takes up.
    pub fn radius(&self) -> f32 {
        0.34 * self.size
    }

    /// How far its slam or its explosion reaches.
    pub fn blast_radius(&self) -> f32 {
        if self.attack == Attack::Explode { self.attack_range + 1.0 } else { 0.9 * self.size }
    }

    /// How far off it takes up the chase.
    #[inline]
    pub fn chase_range(&self, rules: &ModeRules) -> f32 {
        rules
            .scent
            .filter(|_| self.target == Target::Player)
            .map_or(self.chase_range, |scent| self.chase_range.max(scent))
    }

    #[inline]
    pub fn give_up_range(&self, rules: &ModeRules) -> f32 {
        self.chase_range(rules) + MARGIN
    }

    pub fn is_boss(&self) -> bool {
        matches!(self.attack, Attack::Patterns | Attack::Brood | Attack::Quake)
    }

    /// One that sleeps until it is disturbed need not be defeated.
    pub fn is_sleeper(&self) -> bool {
        self.sense == Sense::Noise
    }

    /// How many come in a wave.
    pub fn count_in(&self, wave: u32) -> usize {
        match wave.checked_sub(self.first_wave) {
            Some(since) if self.first_wave > 0 && since.is_multiple_of(self.every_waves) => {
                self.wave_count as usize + (self.wave_growth * (since / self.every_waves) as f32) as usize
            }
            _ => 0,
        }
    }
}
