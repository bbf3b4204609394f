//! The arena: a knight against monsters that all run one state machine.
//!
//! Start with `monster.rs`, which is that machine, and `rules.rs`, which has the order of a tick.

mod attack;
mod audit;
mod autopilot;
mod blows;
mod crowd;
mod event;
mod hero;
mod horde;
mod kind;
mod mode;
mod monster;
mod movement;
mod pickups;
mod powers;
mod reach;
mod rules;
mod senses;
mod shots;
mod stats;
mod tools;
mod view;
mod waves;

pub use blows::Cause;
pub use event::Event;
pub use hero::{Hero, HeroState};
pub use mode::Mode;
pub use monster::MonsterState;
pub use pickups::Item;
pub use powers::Power;
pub use rules::Arena;
pub use stats::ArenaTuning;
pub use tools::Sighting;

use self::event::Timer;
use super::kit::ASSETS;
use crate::prelude::*;

/// Owns the timers of the mode itself.
const DIRECTOR: Owner = Owner::GAME;
const HERO: Owner = Owner::new(1);

/// `~`: nobody walks through it, but sight and shots cross it.
const POOL: Tile = Tile('~', "pool");
/// `S`: where the monsters of a wave come from.
const GATE: Tile = Tile('S', "gate");

const CONTROLS: [(&[Button], &str); 4] = [
    (Button::ARROWS, "Move"),
    (&[Button::Attack], "Strike"),
    (&[Button::Dash], "Dash"),
    (&[Button::One, Button::Two, Button::Three], "Upgrade"),
];

impl Game for Arena {
    const INFO: Info = Info {
        name: "arena",
        title: "Arena",
        colour: Colour::hex(0xff6b4a),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "Defeat every monster. Most chase only what they see.",
                controls: CONTROLS.split_at(3).0,
                has_levels: true,
            },
            ModeInfo {
                name: Mode::Waves.name(),
                goal: "Clear eight waves and their warlords. Kills in a row, unhurt, multiply the score.",
                controls: CONTROLS.split_at(3).0,
                has_levels: true,
            },
            ModeInfo {
                name: Mode::Horde.name(),
                goal: "Survive five minutes against tens of thousands. Kills earn upgrades.",
                controls: &CONTROLS,
                has_levels: false,
            },
        ],
        assets: ASSETS,
        tiles: &[Tile::MONSTER, GATE, POOL],
        machines: &[("monster", MonsterState::GRAPH), ("hero", HeroState::GRAPH)],
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn cue(&self, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, *event, art, cues);
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        let progress = match self.mode {
            Mode::Classic => ("Health left", self.hero.health.to_string()),
            Mode::Waves => ("Wave", format!("{} of {}", self.waves.number, self.stats.waves.count)),
            Mode::Horde => ("Upgrades", self.upgrades.taken.to_string()),
        };
        vec![
            progress,
            ("Kills", self.tally.kills.to_string()),
            ("Best streak", self.tally.best_streak.to_string()),
            ("Hits taken", self.tally.hits_taken.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests;
