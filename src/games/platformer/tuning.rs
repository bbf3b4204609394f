//! The numbers of `assets/tuning/platformer.toml`, which says what each one means.

use serde::{Deserialize, Serialize};

use crate::sim::{Seconds, Ticks};

/// The platformer's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub(super) gravity: f32,
    pub(super) hero: Hero,
    pub(super) jump: Jump,
    pub(super) lift: Lift,
    pub(super) monster: Monster,
    pub(super) hopper: Hopper,
    pub(super) rammer: Rammer,
    pub(super) points: Points,
}

impl Tuning {
    /// The upward speed that carries a body to `height`, given that gravity acts before each move.
    pub(super) fn launch_speed(&self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt() + self.gravity * Ticks::DELTA / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hero {
    pub hearts: u32,
    pub invulnerable_seconds: Seconds,
    pub stun_seconds: Seconds,
    pub return_seconds: Seconds,
    pub returns_to_safety: bool,
    pub run_speed: f32,
    pub ground_seconds: f32,
    pub air_seconds: f32,
    pub fall_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Jump {
    pub height: f32,
    pub release_gravity: f32,
    pub apex_gravity: f32,
    pub apex_speed: f32,
    pub grace_seconds: Seconds,
    pub buffer_seconds: Seconds,
    pub nudge: f32,
    pub stomp_height: f32,
    pub spring_height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lift {
    pub speed: f32,
    pub rest_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Monster {
    pub first_think_seconds: Seconds,
    pub least_think_seconds: Seconds,
    pub most_think_seconds: Seconds,
    pub turn_think_seconds: Seconds,
    pub top_speed: i8,
    pub look_ahead_seconds: f32,
    pub least_walk_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hopper {
    pub rest_seconds: Seconds,
    pub wind_up_seconds: Seconds,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rammer {
    pub sight: f32,
    pub wind_up_seconds: Seconds,
    pub speed: i8,
    pub dazed_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Points {
    pub coin: u32,
    pub gem: u32,
    pub stomp: u32,
    pub goal: u32,
    pub second: u32,
}
