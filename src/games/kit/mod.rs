//! What a game is, and what every game is made from.

mod art;
mod cabinet;
mod challenges;
mod cue;
mod frame;
mod game;
mod info;
mod insight;
mod language;
mod level;
mod par;
mod pilots;
mod pose;
mod prop;
mod scenario;
mod scenery;
mod seat;
mod setup;
mod tools;
mod tuning;

pub use art::{Art, Palette};
pub use cabinet::{AnyGame, Cabinet, digest};
pub use challenges::{Challenge, Challenges, Twist};
pub use cubecade_macros::{Sounds, embed};
pub use cue::{Cue, Sound};
pub use frame::{Frame, ViewState, on_ground};
pub(crate) use frame::{key_cap, key_cap_width};
pub use game::{Game, Rules, Start, Status};
pub use info::{Info, ModeInfo, ModeOption, Multiplayer};
pub use insight::{Guide, Insight, PastChange, Subject};
pub(crate) use language::capitalised;
pub use language::{Language, Message};
pub use level::{Level, Tile};
pub use par::{Medal, Par};
pub use pose::{Param, Pose};
pub use prop::Prop;
pub(crate) use scenario::json_digest;
pub use scenario::{Given, Scenario};
pub use scenery::Scenery;
pub use seat::{Seat, SeatColour, Skill};
pub use setup::Setup;
pub use tools::{Bot, Pilot, Tools, Verdict, roughly};
pub use tuning::{Contradiction, Tuning};

pub use crate::sim::Outcome;
use crate::source::Embedded;

/// The assets of the four games, which every game may use.
pub const ASSETS: Embedded = embed!("assets");
