//! The numbers of `assets/tuning/platformer.toml`, which says what each one means.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::games::kit::Contradiction;
use crate::prelude::*;

/// The table of the kind that `M` stands for, whose numbers every other kind wanders by.
const WANDERER: &str = "monster";

/// The `[platformer]` table as it is written. Every table that is not named here is a kind of monster.
#[derive(Clone, Debug, Deserialize)]
pub struct PlatformerTuning {
    #[serde(flatten)]
    numbers: Tuning,
    #[serde(flatten)]
    kinds: BTreeMap<String, KindTable>,
}

/// Which keys a kind has depends on the table that it is `like`.
#[derive(Clone, Debug, Deserialize)]
struct KindTable {
    figure: String,
    spiky: bool,
    turn_delays_think: bool,
    #[serde(flatten)]
    wander: Option<Wander>,
    #[serde(default)]
    wind_up_seconds: Seconds,
    rest_seconds: Option<Seconds>,
    height: Option<f32>,
    sight: Option<f32>,
    speed: Option<i8>,
    dazed_seconds: Option<Seconds>,
    range: Option<f32>,
    reload_seconds: Option<Seconds>,
}

impl PlatformerTuning {
    pub(super) fn split(self) -> (Tuning, Vec<Kind>) {
        let usual = self.kinds[WANDERER].wander.expect("the wanderer's table has every key of a wander");
        let kind = |(name, table): (String, KindTable)| {
            let behaviour = match (
                table.rest_seconds.zip(table.height),
                table.sight.zip(table.speed),
                table.dazed_seconds,
            ) {
                (Some((rest_seconds, height)), ..) => Behaviour::Hop { rest_seconds, height },
                (_, Some((sight, speed)), Some(dazed_seconds)) => {
                    Behaviour::Charge { sight, speed, dazed_seconds }
                }
                (_, Some((sight, speed)), _) if let Some(reload_seconds) = table.reload_seconds => {
                    Behaviour::Shoot { sight, speed, reload_seconds }
                }
                _ if let Some((range, speed)) = table.range.zip(table.speed) => {
                    Behaviour::Fly { range, speed }
                }
                _ => Behaviour::None,
            };
            let KindTable { figure, spiky, turn_delays_think, wander, wind_up_seconds, .. } = table;
            let (name, wander) =
                (if name == WANDERER { "wanderer".into() } else { name }, wander.unwrap_or(usual));
            Kind { name, figure, spiky, turn_delays_think, wander, wind_up_seconds, behaviour }
        };
        (self.numbers, self.kinds.into_iter().map(kind).collect())
    }

    pub(super) fn check(&self) -> Result<(), Contradiction> {
        let is_wrong = |wander: Wander| wander.least_think_seconds > wander.most_think_seconds;
        let Some((name, _)) = self.kinds.iter().find(|(_, kind)| kind.wander.is_some_and(is_wrong)) else {
            return Ok(());
        };
        let [least, most] = ["least", "most"].map(|end| format!("platformer.{name}.{end}_think_seconds"));
        Err(Contradiction { cause: format!("`{least}` must not be above `{most}`"), keys: vec![least, most] })
    }
}

/// A kind of monster.
#[data]
pub(super) struct Kind {
    pub name: String,
    pub figure: String,
    pub spiky: bool,
    pub turn_delays_think: bool,
    pub wander: Wander,
    pub wind_up_seconds: Seconds,
    pub behaviour: Behaviour,
}

/// What a kind does beside wandering, or in its place.
#[data(Copy)]
pub(super) enum Behaviour {
    Hop { rest_seconds: Seconds, height: f32 },
    Charge { sight: f32, speed: i8, dazed_seconds: Seconds },
    Shoot { sight: f32, speed: i8, reload_seconds: Seconds },
    Fly { range: f32, speed: i8 },
    None,
}

/// The numbers that are no monster's.
#[data(Copy)]
pub(super) struct Tuning {
    pub gravity: f32,
    pub hero: Hero,
    pub jump: Jump,
    pub moves: Moves,
    pub blocks: Blocks,
    pub boss: Boss,
    pub lift: Lift,
    pub points: Points,
    pub race: Race,
}

#[data(Copy)]
pub(super) struct Race {
    pub seconds: Seconds,
    pub stake: u32,
    pub flag: u32,
    pub toll: u32,
    pub leash: f32,
}

impl Tuning {
    /// The upward speed that carries a body to `height`, given that gravity acts before each move.
    pub(super) fn launch_speed(&self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt() + self.gravity * Ticks::DELTA / 2.0
    }
}

#[data(Copy)]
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

#[data(Copy)]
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

#[data(Copy)]
pub(super) struct Moves {
    pub dash_speed: f32,
    pub dash_seconds: Seconds,
    pub dash_recharge_seconds: Seconds,
    pub slide_speed: f32,
    pub kick_height: f32,
    pub kick_seconds: Seconds,
}

#[data(Copy)]
pub(super) struct Blocks {
    pub crumble_seconds: Seconds,
    pub regrow_seconds: Seconds,
    pub beat_seconds: Seconds,
}

#[data(Copy)]
pub(super) struct Boss {
    pub dazed_seconds: Seconds,
    pub points: u32,
}

#[data(Copy)]
pub(super) struct Lift {
    pub speed: f32,
    pub rest_seconds: Seconds,
}

#[data(Copy)]
pub(super) struct Wander {
    pub first_think_seconds: Seconds,
    pub least_think_seconds: Seconds,
    pub most_think_seconds: Seconds,
    pub turn_think_seconds: Seconds,
    pub top_speed: i8,
    pub look_ahead_seconds: f32,
    pub least_walk_seconds: f32,
}

#[data(Copy)]
pub(super) struct Points {
    pub coin: u32,
    pub gem: u32,
    pub stomp: u32,
    pub goal: u32,
    pub second: u32,
}
