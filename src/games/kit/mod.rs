//! What a game is, and what every game is made from.

mod art;
mod cabinet;
mod cue;
mod frame;
mod game;
mod insight;
mod level;
mod pose;
mod prop;
mod scenario;
mod tuning;

pub use art::{Art, Palette};
pub use cabinet::{AnyGame, Cabinet, Setup, digest, roughly};
pub use cue::{Cue, Sound};
pub use frame::{Frame, Stage, key_cap, key_cap_width, on_ground};
pub use game::{Game, Info, Mode, Outcome, Pilot, Start, Status, Verdict};
pub use insight::{Guide, Insight, Subject, Transition};
pub use level::{Level, Tile};
pub use pose::{Param, Pose};
pub use prop::Prop;
pub(crate) use scenario::json_digest;
pub use scenario::{Given, Scenario};
pub use tuning::{Contradiction, Tuning};
