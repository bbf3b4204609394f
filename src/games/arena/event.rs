//! What can happen in a tick, and what can be waited for.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::waves::Wave;
use super::{Cause, Item, Power};
use crate::sim::routine::Running;

/// What can happen in the arena. A `monster` is a number for [`Arena::monster`](super::Arena::monster).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The player took a pick-up.
    PickedUp { item: Item },
    /// A monster of a wave came in.
    Arrived { monster: usize },
    /// A monster saw the player. The horde is too many to tell of.
    Noticed { monster: usize },
    /// A monster gave warning of an attack.
    WoundUp { monster: usize },
    /// A monster attacked, whether or not it hurt the player.
    Struck { monster: usize },
    /// A monster lost health, and lives.
    Hit { monster: usize, damage: u32 },
    /// A monster died.
    Killed { monster: usize, points: u32 },
    /// A wave was called.
    WaveBegan { wave: u32 },
    /// The last monster of a wave died.
    WaveCleared { wave: u32, points: u32 },
    /// There are upgrades to choose from.
    Offered,
    /// The player chose one.
    Upgraded { power: Power, rank: u8 },
}

/// What the arena's timers carry. Most do nothing when they fire: rules ask whether one is pending.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Timer {
    /// The length of a state.
    Wait,
    AttackInterval,
    FlinchCooldown,
    Attack(Running<Attack>),
    Vanish,

    WantsStrike,
    WantsDash,
    Combo,
    DashRecharge,
    Invulnerable,
    Fury,
    Power(Power),
    Meteor(Vec2),

    Wave(Running<Wave>),
    Reinforce,
    Drop,
    Spoil,
    Dawn,
    Sunrise,
}

/// Lets a variant of [`Timer`] carry the routine of the same name.
macro_rules! carries {
    ($routine:ident) => {
        impl From<Running<$routine>> for Timer {
            fn from(running: Running<$routine>) -> Self {
                Self::$routine(running)
            }
        }

        impl TryFrom<Timer> for Running<$routine> {
            type Error = ();

            fn try_from(timer: Timer) -> Result<Self, ()> {
                if let Timer::$routine(running) = timer { Ok(running) } else { Err(()) }
            }
        }
    };
}
carries!(Attack);
carries!(Wave);
