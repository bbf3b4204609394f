//! Snake: on a walled board, in mazes, round a cube, and against each other.

mod autopilot;
mod board;
mod hazards;
mod quest;
mod rules;
mod search;
mod serpent;
mod tools;
mod tour;
mod tuning;
mod versus;
mod view;

pub use board::Heading;
pub use rules::{Event, Mode, Snake, Timer};
pub use serpent::{Ending, Serpent};
pub use tuning::Tuning;

use self::board::PORTALS;
use self::hazards::{BEES, SPIKES};
use self::quest::{APPLE, Quest, SEEDBED};
use self::serpent::Phase;
use super::kit::{ASSETS, ModeOption};
use crate::prelude::*;

const CONTROLS: &[(&[Button], &str)] = &[(Button::ARROWS, "control-turn")];

const OPTIONS: &[ModeOption] = &[
    ModeOption {
        name: "speed",
        choices: &[
            ("normal", &[]),
            ("fast", &["snake.step_seconds=0.1"]),
            ("frantic", &["snake.step_seconds=0.067"]),
            ("slow", &["snake.step_seconds=0.22"]),
        ],
    },
    ModeOption {
        name: "size",
        choices: &[("medium", &[]), ("large", &["snake.edge=11"]), ("small", &["snake.edge=4"])],
    },
    ModeOption {
        name: "apples",
        choices: &[
            ("one", &[]),
            ("three", &["snake.apples_at_once=3"]),
            ("five", &["snake.apples_at_once=5"]),
        ],
    },
];

impl Game for Snake {
    const INFO: Info = Info {
        name: "snake",
        title: "snake",
        colour: Colour::hex(0x6fdc5a),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "snake-classic-goal",
                options: OPTIONS,
                controls: CONTROLS,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Maze.name(),
                goal: "snake-maze-goal",
                controls: CONTROLS,
                has_levels: true,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Cube.name(),
                goal: "snake-cube-goal",
                has_levels: true,
                edition: 2,
                controls: CONTROLS,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Versus.name(),
                goal: "snake-versus-goal",
                controls: CONTROLS,
                has_levels: true,
                borrows_levels: Some(Mode::Maze.name()),
                multiplayer: Multiplayer::Competitive,
                party: Some(&["snake.versus.rounds=3", "snake.versus.growth_from_seconds=10"]),
                ..ModeInfo::CLASSIC
            },
        ],
        level_rules: &[board::CUBE, board::PLANET, board::DARK, quest::SURVIVE, quest::HUNGER],
        assets: ASSETS,
        tiles: &[
            PORTALS[0],
            PORTALS[1],
            PORTALS[2],
            PORTALS[3],
            APPLE,
            SEEDBED,
            quest::BURROW,
            SPIKES,
            BEES[0],
            BEES[1],
        ],
        waits_for_a_press: true,
        machines: &[("snake", Phase::GRAPH)],
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn site(&self, cell: Vec2, _depth: f32) -> Vec3 {
        on_ground(cell + self.board.min.as_vec2(), 0.0)
    }

    fn cue_for(&self, player: Player, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, player, *event, art, cues);
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        vec![("length", self.snakes[Player::ONE].body.len() as u32), ("stars", self.stars)]
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        if self.round.is_some() {
            return Vec::new();
        }
        let ending = self
            .ending()
            .map(|ending| ("snake-end", format!("snake-end-{}", ending.name().replace('_', "-"))));
        let mut lines = Vec::from_iter(ending);
        lines.push(("snake-length", self.body().len().to_string()));
        lines.extend(self.quota().map(|quota| ("snake-apples", format!("{} / {quota}", self.apples))));
        if self.quest != Quest::Endless {
            lines.push(("snake-stars", self.stars.to_string()));
        }
        lines
    }
}

#[cfg(test)]
mod tests;
