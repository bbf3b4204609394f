//! The numbers in `assets/tuning/snake.toml`, which says what each means.

use serde::{Deserialize, Serialize};

use crate::games::kit::Contradiction;
use crate::sim::Seconds;

/// Snake's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub(super) step_seconds: Seconds,
    pub(super) edge: i32,
    pub(super) start_length: usize,
    pub(super) apples_at_once: usize,
    pub(super) maze: Course,
    pub(super) quests: Quests,
    pub(super) cube: Cube,
    pub(super) star: Star,
    pub(super) versus: Versus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Versus {
    pub rounds: u32,
    pub start_length: usize,
    pub growth_from_seconds: Seconds,
    pub round_points: u32,
    pub apple_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quests {
    pub escape_apples: u32,
    pub sow_growth_moves: u32,
    pub survive_growth_moves: u32,
    pub survive_seconds: Seconds,
    pub hunger_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    pub apples: u32,
    pub speed_up: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cube {
    pub edge: i32,
    pub apples: u32,
    pub speed_up: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Star {
    pub every: u32,
    pub seconds: Seconds,
    pub points: u32,
}

impl Tuning {
    pub(super) fn check(&self) -> Result<(), Contradiction> {
        let (length, side) = (self.start_length, 2 * self.edge as usize + 1);
        let most = side * side - 1;
        if length <= most {
            return Ok(());
        }
        Err(Contradiction {
            keys: vec!["snake.start_length".into(), "snake.edge".into()],
            cause: format!(
                "`snake.start_length` is {length}, but a {side} by {side} board has room for {most} and an apple"
            ),
        })
    }
}
