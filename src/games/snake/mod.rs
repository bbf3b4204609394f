//! Snake: on a walled board, in mazes, and round a cube.

mod autopilot;
mod board;
mod rules;
mod search;
mod tour;
mod tuning;
mod view;

pub use board::Heading;
pub use rules::{Ending, Event, Snake, Timer};
pub use tuning::Tuning;

use serde::Serialize;
use serde_json::json;

use self::board::{Board, Ground};
use self::rules::{ME, Phase};
use super::kit::{
    Art, Contradiction, Cue, Frame, Game, Guide, Info, Insight, Level, Mode, Outcome, Pilot, Start, Status,
    Subject,
};
use crate::problem::Problem;
use crate::scene::{Colour, Cube};
use crate::sim::fsm::State;
use crate::sim::{Button, Input, Owner};

const CONTROLS: &[(&[Button], &str)] = &[(Button::ARROWS, "Turn")];

impl Game for Snake {
    const INFO: Info = Info {
        name: "snake",
        title: "Snake",
        colour: Colour::hex(0x6fdc5a),
        modes: &[
            Mode {
                name: "classic",
                goal: "Eat apples and grow. Keep clear of the walls and of your own tail.",
                controls: CONTROLS,
                level: None,
            },
            Mode {
                name: "maze",
                goal: "Eat every apple, through portals and open edges, as the pace rises. Stars score extra.",
                controls: CONTROLS,
                level: Some(include_str!("../../../assets/levels/snake/maze/01-garden-gates.txt")),
            },
            Mode {
                name: "cube",
                goal: "Hunt apples over all six faces of a cube. There are no walls, only you.",
                controls: CONTROLS,
                level: None,
            },
        ],
        tuning: include_str!("../../../assets/tuning/snake.toml"),
        tiles: board::PORTALS,
        machines: &[("snake", Phase::GRAPH)],
    };

    type Tuning = Tuning;
    type Event = Event;

    fn new(start: Start<Tuning>) -> Self {
        Self::begin(start)
    }

    fn step(&mut self, input: Input) {
        self.play(input);
    }

    fn status(&self) -> Status {
        let outcome = match self.machine.state() {
            Phase::Moving => Outcome::Playing,
            Phase::Dead => Outcome::Lost,
            Phase::Won => Outcome::Won,
        };
        Status { tick: self.timers.now(), outcome, score: self.score, time_left: None }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn site(&self, cell: glam::Vec2, _depth: f32) -> glam::Vec3 {
        super::kit::on_ground(cell + self.board.min.as_vec2(), 0.0)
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

    fn report(&self) -> impl Serialize {
        json!({
            "body": self.body(),
            "food": self.food,
            "heading": self.heading,
            "turns": self.turns,
            "star": self.star,
            "apples": self.apples,
        })
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.head(), self.tail().place.cell, self.body.len(), self.food, self.star)
    }

    fn check_tuning(tuning: &Tuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn check_level(level: &Level) -> Result<(), Problem> {
        Board::check(level)
    }

    fn autopilot(&self) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::new(self);
        Box::new(move |snake| pilot.steer(snake))
    }

    fn subjects(&self) -> Vec<Subject> {
        vec![Subject { owner: ME, position: view::above(&self.board, self.head()) }]
    }

    fn inspect(&self, _: Owner) -> Insight {
        let route = autopilot::way_to_food(self).into_iter().map(|cell| view::above(&self.board, cell));
        Insight::of("snake")
            .fact("head", self.head())
            .fact("heading", format_args!("{:?}", self.heading))
            .fact("turns", format_args!("{:?}", self.turns))
            .fact("length", self.body.len())
            .fact("ticks a move", self.pace().0)
            .machine(&self.machine)
            .timers(&self.timers, ME)
            .guide("way to the apple", Colour::hex(0xffe066), Guide::Line(route.collect()))
    }

    fn audit(&self) -> Result<(), String> {
        let is_floor = |cell| self.board.contains(cell) && self.board.ground(cell) == Ground::Floor;
        let places = || self.body.iter().map(|segment| segment.place);
        let timers = if self.ending().is_some() { 0..=0 } else { 1..=2 };
        if let Some(place) = places().find(|place| !is_floor(place.cell) || !self.covers(place.cell)) {
            Err(format!("the snake is out of place at {}", place.cell))
        } else if let Some(cell) =
            self.food.into_iter().chain(self.star).find(|&cell| !is_floor(cell) || self.covers(cell))
        {
            Err(format!("food lies at {cell}, which is not free"))
        } else if places().skip(1).any(|place| place.cell == self.head()) {
            Err(format!("the head is inside the body at {}", self.head()))
        } else if !timers.contains(&self.timers.len()) {
            Err(format!("{} timers are pending", self.timers.len()))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;
