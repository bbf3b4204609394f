//! What snake tells the inspector, `cubecade sim` and random play.

use serde_json::json;

use super::board::{Board, Ground};
use super::{Snake, Tuning, autopilot, view};
use crate::games::kit::Contradiction;
use crate::prelude::*;
use crate::problem::Problem;

impl Tools for Snake {
    fn retune(&mut self, tuning: Tuning) -> bool {
        let board = |it: Tuning| (it.edge, it.cube.edge, it.start_length);
        let fits = board(tuning) == board(self.tuning);
        self.tuning = if fits { tuning } else { self.tuning };
        fits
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
        vec![Subject { owner: Owner::GAME, position: view::above(&self.board, self.head()) }]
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
            .timers(&self.core.timers, Owner::GAME)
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
        } else if !timers.contains(&self.core.timers.len()) {
            Err(format!("{} timers are pending", self.core.timers.len()))
        } else {
            Ok(())
        }
    }
}
