//! What can happen in a tick, and what can be waited for.

use super::{Cause, Item, Omen, Power};
use crate::prelude::*;

/// What can happen in the arena. A `monster` is a number for [`Arena::monster`](super::Arena::monster).
#[data(Copy)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Event {
    /// The player began a dash.
    Dashed,
    /// A strike, an area attack or a slam covered a circle.
    Blast { cause: Cause, at: Vec2, radius: f32 },
    /// The player knocked a shot out of the air.
    Parried { at: Vec2 },
    /// The player lost health.
    PlayerHurt { damage: u32 },
    /// A friend got the player back on their feet.
    Revived,
    /// The player took a pick-up.
    PickedUp { item: Item },
    /// A monster of a wave came in, or one was summoned.
    Arrived { monster: usize },
    /// A monster saw the player. The horde is too many to tell of.
    Noticed { monster: usize },
    /// A monster gave warning of an attack.
    WoundUp { monster: usize },
    /// A monster attacked, whether or not it hurt the player.
    Struck { monster: usize },
    /// A monster lost health, and lives.
    Hit { monster: usize, damage: u32 },
    /// A monster got health back.
    Healed { monster: usize },
    /// A monster died.
    Killed { monster: usize, points: u32 },
    /// A wave was called.
    WaveBegan { wave: u32 },
    /// The last monster of a wave died.
    WaveCleared { wave: u32, points: u32 },
    /// Something has come over the horde.
    Befell { omen: Omen },
    /// The last guard has fallen, and the way out is open.
    ExitOpened,
    /// There are upgrades to choose from.
    Offered,
    /// The player chose one.
    Upgraded { power: Power, rank: u8 },
}

/// What the arena's timers carry. Most do nothing when they fire: rules ask whether one is pending.
#[data(Copy)]
pub enum Timer {
    /// The length of a state.
    Wait,
    AttackInterval,
    FlinchCooldown,
    Vanish,

    WantsStrike,
    WantsDash,
    Combo,
    DashRecharge,
    Invulnerable,
    Fury,
    Power(Power),
    Meteor(Vec2),
    Mine(Vec2),
    Fireball {
        at: Vec2,
        radius: f32,
        damage: u32,
    },

    Reinforce,
    Drop,
    Spoil,
    Dawn,
}
