//! The animator controller that heroes and monsters share.

use crate::sim::animator::{Clip, When};
use crate::sim::{Named, Seconds, Ticks, data};

/// A figure's clips. Their keyframes are in `assets/clips.toml`, under these names.
#[data(Copy, Default, Eq, Named)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Pose {
    #[default]
    Idle,
    Walk,
    Chase,
    WindUp,
    Attack,
    Jump,
    Fall,
    Dash,
    Cheer,
    Flinch,
    Death,
}

/// The parameters that choose a [`Pose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Named)]
pub enum Param {
    /// An integer: the speed along the ground.
    WalkSpeed,
    /// A bool: wandering.
    Patrol,
    /// A bool: running.
    Chase,
    /// A bool: about to strike.
    WindUp,
    /// A trigger: a strike.
    Combat,
    /// A bool: on the way up.
    Rising,
    /// A bool: on the way down.
    Falling,
    /// A bool: in a dash.
    Dashing,
    /// A bool: the game is won.
    Won,
    /// A trigger: hurt.
    GotHit,
    /// A bool: dead.
    Dead,
}

impl Clip for Pose {
    type Parameter = Param;

    const TABLE: &[(When<Param>, Self)] = &[
        (When::Set(Param::Dead), Self::Death),
        (When::Triggered(Param::GotHit), Self::Flinch),
        (When::Triggered(Param::Combat), Self::Attack),
        (When::Set(Param::Won), Self::Cheer),
        (When::Set(Param::WindUp), Self::WindUp),
        (When::Set(Param::Dashing), Self::Dash),
        (When::Set(Param::Rising), Self::Jump),
        (When::Set(Param::Falling), Self::Fall),
        (When::Set(Param::Chase), Self::Chase),
        (When::Set(Param::Patrol), Self::Walk),
        (When::Set(Param::WalkSpeed), Self::Walk),
    ];

    fn exit_time(self) -> Ticks {
        match self {
            Self::Attack | Self::Flinch => const { Seconds(0.25).ticks() },
            _ => Ticks(0),
        }
    }

    fn cuts_in(self) -> bool {
        matches!(self, Self::Flinch | Self::Death)
    }
}
