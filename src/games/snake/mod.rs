//! Snake: on a walled board, in mazes, and round a cube.

mod autopilot;
mod board;
mod rules;
mod search;
mod tools;
mod tour;
mod tuning;
mod view;

pub use board::Heading;
pub use rules::{Ending, Event, Mode, Snake, Timer};
pub use tuning::Tuning;

use self::rules::Phase;
use super::kit::ASSETS;
use crate::prelude::*;

const CONTROLS: &[(&[Button], &str)] = &[(Button::ARROWS, "Turn")];

impl Game for Snake {
    const INFO: Info = Info {
        name: "snake",
        title: "Snake",
        colour: Colour::hex(0x6fdc5a),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "Eat apples and grow. Keep clear of the walls and of your own tail.",
                controls: CONTROLS,
                has_levels: false,
            },
            ModeInfo {
                name: Mode::Maze.name(),
                goal: "Eat every apple, through portals and open edges, as the pace rises. Stars score extra.",
                controls: CONTROLS,
                has_levels: true,
            },
            ModeInfo {
                name: Mode::Cube.name(),
                goal: "Hunt apples over all six faces of a cube. There are no walls, only you.",
                controls: CONTROLS,
                has_levels: false,
            },
        ],
        assets: ASSETS,
        tiles: board::PORTALS,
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

    fn cue(&self, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, *event, art, cues);
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::from_iter(self.ending().map(|ending| ("The snake", ending.to_string())));
        lines.push(("Length", self.body.len().to_string()));
        if let Some(course) = self.course() {
            lines.push(("Apples", format!("{} of {}", self.apples, course.apples)));
            lines.push(("Stars", self.stars.to_string()));
        }
        lines
    }
}

#[cfg(test)]
mod tests;
