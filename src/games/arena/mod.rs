//! The arena: one to four heroes against monsters that all run one state machine.
//!
//! Start with `monster.rs`, which is that machine, and `rules.rs`, which has the order of a tick.

mod attack;
mod audit;
mod autopilot;
mod blows;
mod crowd;
mod event;
mod field;
mod hero;
mod horde;
mod kind;
mod mode;
mod monster;
mod movement;
mod omens;
mod pickups;
mod powers;
mod reach;
mod rules;
mod senses;
mod shots;
mod stats;
mod tools;
mod upgrades;
mod view;
mod waves;
mod weapon;

pub use blows::Cause;
pub use event::Event;
pub use hero::{Hero, HeroState};
pub use mode::Mode;
pub use monster::MonsterState;
pub use omens::Omen;
pub use pickups::Item;
pub use rules::Arena;
pub use stats::ArenaTuning;
pub use tools::Sighting;
pub use upgrades::Power;

use self::event::Timer;
use super::kit::{ASSETS, ModeOption};
use crate::prelude::*;

/// Owns the timers of the mode itself.
const DIRECTOR: Owner = Owner::GAME;

/// `~`: nobody walks through it, but sight and shots cross it.
const POOL: Tile = Tile('~', "pool");
/// `S`: where the monsters of a wave come from.
const GATE: Tile = Tile('S', "gate");

const CONTROLS: [(&[Button], &str); 4] = [
    (Button::ARROWS, "control-move"),
    (&[Button::Attack], "control-strike"),
    (&[Button::Dash], "control-dash"),
    (&[Button::One, Button::Two, Button::Three], "control-upgrade"),
];

const HERO: ModeOption = ModeOption {
    name: "hero",
    choices: &[("knight", &[]), ("ranger", &["arena.hero=ranger"]), ("witch", &["arena.hero=witch"])],
};
const MAP: ModeOption = ModeOption {
    name: "map",
    choices: &[
        ("moor", &[]),
        ("tundra", &["arena.horde.map=tundra"]),
        ("ashlands", &["arena.horde.map=ashlands"]),
    ],
};

const ON_A_LEVEL: ModeInfo = ModeInfo {
    options: &[HERO],
    edition: 2,
    controls: &CONTROLS,
    has_levels: true,
    multiplayer: Multiplayer::Cooperative,
    ..ModeInfo::CLASSIC
};

impl Game for Arena {
    const INFO: Info = Info {
        name: "arena",
        title: "arena",
        colour: Colour::hex(0xff6b4a),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "arena-classic-goal",
                controls: CONTROLS.split_at(3).0,
                ..ON_A_LEVEL
            },
            ModeInfo {
                name: Mode::Waves.name(),
                goal: "arena-waves-goal",
                party: Some(&["arena.waves.count=3", "arena.waves.rest_seconds=1", "arena.waves.picks=0"]),
                ..ON_A_LEVEL
            },
            ModeInfo {
                name: Mode::Horde.name(),
                goal: "arena-horde-goal",
                options: &[HERO, MAP],
                has_levels: false,
                party: Some(&[
                    "arena.horde.seconds=45",
                    "arena.horde.peak=1500",
                    "arena.horde.toughness=2",
                    "arena.horde.chest_seconds=4",
                ]),
                ..ON_A_LEVEL
            },
            ModeInfo {
                name: Mode::Endless.name(),
                goal: "arena-endless-goal",
                borrows_levels: Some(Mode::Waves.name()),
                edition: 1,
                ..ON_A_LEVEL
            },
        ],
        assets: ASSETS,
        tiles: &[Tile::MONSTER, Tile::GOAL, GATE, POOL],
        machines: &[("monster", MonsterState::GRAPH), ("hero", HeroState::GRAPH)],
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn cue_for(&self, player: Player, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, player, *event, art, cues);
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let combinations =
            Power::ALL.iter().filter(|power| power.parts().is_some() && self.upgrades.has(**power));
        let asleep = (0..self.crowd.bodies.len())
            .filter(|&it| self.crowd.bodies[it].is_alive() && self.crowd.is_asleep(it));
        vec![
            ("wave", self.waves.number),
            ("kills", self.tally.kills),
            ("bosses", self.tally.bosses),
            ("elites", self.tally.elites),
            ("combinations", combinations.count() as u32),
            ("left_asleep", if self.tally.woken == 0 { asleep.count() as u32 } else { 0 }),
            ("seconds", self.core.elapsed().0 / Ticks::PER_SECOND),
        ]
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        let progress = match self.mode {
            Mode::Classic => {
                ("arena-health-left", self.heroes.iter().map(|hero| hero.health).sum::<u32>().to_string())
            }
            Mode::Waves => ("arena-wave", format!("{} / {}", self.waves.number, self.stats.waves.count)),
            Mode::Endless => ("arena-wave", self.waves.number.to_string()),
            Mode::Horde => ("arena-upgrades", self.upgrades.taken.to_string()),
        };
        vec![
            progress,
            ("arena-kills", self.tally.kills.to_string()),
            ("arena-best-streak", self.tally.best_streak.to_string()),
            ("arena-hits-taken", self.tally.hits_taken.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests;
