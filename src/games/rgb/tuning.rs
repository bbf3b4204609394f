//! The numbers in `assets/tuning/rgb.toml`, which says what each means.

use serde::{Deserialize, Serialize};

use crate::games::kit::Contradiction;
use crate::sim::Seconds;

/// RGB's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub(super) round_seconds: Seconds,
    pub(super) shortest_seconds: Seconds,
    pub(super) longest_seconds: Seconds,
    pub(super) lock_out_seconds: Seconds,
    pub(super) rush: Rush,
    pub(super) duel: Duel,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Duel {
    pub seconds: Seconds,
    pub cubes: usize,
    pub lock_out_seconds: Seconds,
    pub rest_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rush {
    pub cubes: usize,
    pub quicken: f64,
    pub quickest: f64,
    pub combo_picks: u32,
    pub most_points: u32,
    pub bonus_seconds: Seconds,
    pub bonus_decay: f64,
    pub longest_absence_seconds: Seconds,
    pub task_sequences: u32,
    pub show_seconds: Seconds,
    pub swap_seconds: Seconds,
}

impl Tuning {
    pub(super) fn check(&self) -> Result<(), Contradiction> {
        let (Seconds(shortest), Seconds(longest)) = (self.shortest_seconds, self.longest_seconds);
        if shortest <= longest {
            return Ok(());
        }
        Err(Contradiction {
            keys: vec!["rgb.shortest_seconds".into(), "rgb.longest_seconds".into()],
            cause: format!(
                "`rgb.shortest_seconds` is {shortest}, more than `rgb.longest_seconds`, {longest}"
            ),
        })
    }
}
