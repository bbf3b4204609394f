//! What snake tells the inspector, `cubecade sim` and random play.

use serde_json::json;

use super::board::{Board, Ground};
use super::{Serpent, Snake, Tuning, autopilot, view};
use crate::games::kit::Contradiction;
use crate::prelude::*;
use crate::problem::Problem;

impl Tools for Snake {
    fn retune(&mut self, tuning: Tuning) -> bool {
        let board =
            |it: Tuning| (it.edge, it.apples_at_once, it.cube.edge, it.start_length, it.versus.rounds);
        let fits = board(tuning) == board(self.tuning);
        self.tuning = if fits { tuning } else { self.tuning };
        fits
    }

    fn report(&self) -> impl Serialize {
        let first = &self.snakes[Player::ONE];
        let mut report = json!({
            "body": self.body(),
            "food": self.food,
            "heading": first.heading,
            "turns": first.turns,
            "star": self.star,
            "apples": self.apples,
        });
        if !self.more_food.is_empty() {
            report["more_food"] = json!(self.more_food);
        }
        if let Some(round) = self.round {
            let snake = |it: &Serpent| json!({ "body": Vec::from_iter(it.cells()), "heading": it.heading, "ending": it.ending() });
            report["round"] = round.number.into();
            report["snakes"] = self.snakes.iter().map(snake).collect();
        }
        report
    }

    fn fingerprint(&self) -> impl Serialize {
        let sum = |part: fn(&Serpent) -> IVec2| self.snakes.iter().map(part).sum::<IVec2>();
        let length: usize = self.snakes.iter().map(|snake| snake.body.len()).sum();
        (sum(Serpent::head), sum(|snake| snake.tail().place.cell), length, self.food, self.star)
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

    fn bot(&self, bot: Bot) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::bot(self, bot);
        Box::new(move |snake| pilot.steer(snake))
    }

    fn subjects(&self) -> Vec<Subject> {
        let subject = |player| Subject {
            owner: Serpent::owner(player),
            position: view::above(&self.board, self.snakes[player].head()),
        };
        self.players().map(subject).collect()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        let player = Serpent::player(subject);
        let snake = &self.snakes[player];
        let route =
            autopilot::way_to_food(self, snake).into_iter().map(|cell| view::above(&self.board, cell));
        let arrow = |heading: &super::Heading| ["↑", "←", "↓", "→"][*heading as usize];
        let insight = Insight::of("snake")
            .of_player(player, self.snakes.len())
            .fact("head", snake.head())
            .fact("heading", arrow(&snake.heading))
            .fact("turns", String::from_iter(snake.turns.iter().map(arrow)))
            .fact("length", snake.body.len())
            .fact("ticks a move", self.pace().0)
            .machine(&snake.machine)
            .timers(&self.core.timers, Owner::GAME);
        match view::has_copies(self) {
            true => insight,
            false => insight.guide("way to the apple", Colour::hex(0xffe066), Guide::Line(route.collect())),
        }
    }

    fn audit(&self) -> Result<(), String> {
        let is_floor = |cell| self.board.contains(cell) && self.board.ground(cell) == Ground::Floor;
        let on_board = || self.snakes.iter().filter(|snake| snake.is_alive() || self.round.is_none());
        let cells = || on_board().flat_map(Serpent::cells);
        let timers = if self.is_over() { 0..=0 } else { 1..=2 + usize::from(self.round.is_some()) };
        if let Some(cell) = cells().find(|&cell| !is_floor(cell) || !self.covers(cell)) {
            Err(format!("a snake is out of place at {cell}"))
        } else if let Some(cell) =
            self.all_food().chain(self.star).find(|&cell| !is_floor(cell) || self.covers(cell))
        {
            Err(format!("food lies at {cell}, which is not free"))
        } else if let Some(snake) =
            on_board().find(|snake| cells().filter(|&cell| cell == snake.head()).count() > 1)
        {
            Err(format!("a head is inside a body at {}", snake.head()))
        } else if !timers.contains(&self.core.timers.len()) {
            Err(format!("{} timers are pending", self.core.timers.len()))
        } else {
            Ok(())
        }
    }
}
