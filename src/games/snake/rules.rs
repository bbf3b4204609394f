//! The rules: turning, moving, eating and the end.

use std::collections::VecDeque;

use super::board::{Board, Ground, Heading, Place, Shape};
use super::tour;
use super::tuning::{Course, Tuning};
use crate::prelude::*;

const MOST_WAITING_TURNS: usize = 2;

/// What it is played on.
#[data(Copy, Named)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Mode {
    Classic,
    Maze,
    Cube,
}

/// A game of snake. Its cells are `[x, z]`.
#[data(World)]
pub struct Snake {
    pub(super) core: Core<Timer, Event>,
    /// The apple, unless no cell is free.
    pub food: Option<IVec2>,
    /// The star, which is worth more the sooner it is caught.
    pub star: Option<IVec2>,
    /// The direction of travel, as the player sees it.
    pub heading: Heading,
    /// How many apples have been eaten.
    pub apples: u32,
    /// How many stars have been caught.
    pub stars: u32,
    /// From the head.
    pub(super) body: VecDeque<Segment>,
    /// Whether the body is on each cell of the board.
    pub(super) covered: Vec<bool>,
    pub(super) turns: VecDeque<Heading>,
    pub(super) last_move: Option<Move>,
    pub(super) board: Board,
    /// The palette that the level asks for.
    pub(super) setting: Option<String>,
    pub(super) tuning: Tuning,
    pub(super) machine: Machine<Phase>,
    /// What it has run into.
    crash: Option<Ending>,
}

#[data(Copy)]
pub(super) struct Segment {
    pub place: Place,
    /// Whether an apple was swallowed here.
    pub fed: bool,
}

/// What the view needs to glide through a move.
#[data(Copy)]
pub(super) struct Move {
    pub tick: Ticks,
    /// The end of the tail before it.
    pub tail: Segment,
}

/// What can happen in snake.
#[data(Copy)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A waiting turn was made.
    Turned(Heading),
    /// The head came out on this cell, from a portal or from over the edge of a maze.
    Warped(IVec2),
    /// The apple on this cell was eaten.
    Ate(IVec2),
    /// A star appeared on this cell.
    StarRose(IVec2),
    /// The star on this cell was caught, for so many points.
    StarCaught(IVec2, u32),
    /// The star on this cell ran out of time.
    StarFaded(IVec2),
    /// The game ended.
    Ended(Ending),
}

/// Why a game ends.
#[data(Copy, Eq, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Lost to a wall.
    #[strum(to_string = "hit a wall")]
    HitWall,
    /// Lost to its own body.
    #[strum(to_string = "bit itself")]
    BitItself,
    /// Won, with no cell free.
    #[strum(to_string = "filled the board")]
    FilledBoard,
    /// Won, with all the apples that the mode asks for.
    #[strum(to_string = "ate every apple")]
    AteEnough,
}

/// What the timers of snake carry.
#[data(Copy)]
pub enum Timer {
    /// Move a cell.
    Move,
    /// The star's time is up.
    FadeStar,
}

#[data(Copy)]
pub(super) enum Phase {
    Moving,
    Dead(Ending),
    Won(Ending),
}
use Ending::*;
use Phase::*;

#[state_machine(snake.machine)]
impl State for Phase {
    fn next(self, snake: &Snake, _: Owner, _: Progress) -> Option<Change<Self>> {
        match self {
            Moving if snake.crash == Some(HitWall) => Dead(HitWall).because("hit a wall"),
            Moving if snake.crash == Some(BitItself) => Dead(BitItself).because("bit itself"),
            Moving if snake.has_eaten_enough() => Won(AteEnough).because("ate every apple"),
            Moving if snake.food.is_none() => Won(FilledBoard).because("filled the board"),
            Moving | Dead(_) | Won(_) => None,
        }
    }

    fn enter(self, snake: &mut Snake, _: Owner, _: Why<Self>) {
        match self {
            Moving => snake.await_move(),
            Dead(_) => snake.core.end(Outcome::Lost),
            Won(_) => snake.core.end(Outcome::Won),
        }
        snake.core.events.extend(snake.ending().map(Event::Ended));
    }
}

impl Rules for Snake {
    type Tuning = Tuning;
    type Mode = Mode;

    fn new(Start { mode, seed, tuning, level }: Start<Self>) -> Self {
        let board = match mode {
            Mode::Classic => Board::walled(tuning.edge),
            Mode::Maze => Board::maze(&level),
            Mode::Cube => Board::cube(tuning.cube.edge),
        };
        let mut snake = Self {
            core: Core::new(seed),
            food: None,
            star: None,
            heading: board.start.heading,
            apples: 0,
            stars: 0,
            body: VecDeque::with_capacity(board.area()),
            covered: vec![false; board.area()],
            turns: VecDeque::with_capacity(MOST_WAITING_TURNS),
            last_move: None,
            board,
            setting: level.setting,
            tuning,
            machine: Machine::new(Moving),
            crash: None,
        };
        snake.lay_body();
        snake.food = snake.free_cell();
        fsm::start::<Phase>(&mut snake, Owner::GAME);
        snake
    }

    fn step(&mut self) {
        if !self.is_over() {
            self.input().presses().filter_map(Heading::of).for_each(|turn| self.ask_to_turn(turn));
        }
        fsm::think::<Phase>(self, Owner::GAME);
    }

    fn on_timer(&mut self, _: Owner, timer: Timer) {
        match timer {
            Timer::Move => self.slither(),
            Timer::FadeStar => self.core.events.extend(self.star.take().map(Event::StarFaded)),
        }
        fsm::think::<Phase>(self, Owner::GAME);
    }
}

impl Snake {
    /// The cells that it covers, from the head.
    pub fn body(&self) -> Vec<IVec2> {
        self.body.iter().map(|segment| segment.place.cell).collect()
    }

    /// The cell of its head.
    pub fn head(&self) -> IVec2 {
        self.front().cell
    }

    /// Why the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if let Dead(ending) | Won(ending) = self.machine.state() { Some(ending) } else { None }
    }

    /// The time from one move to the next.
    pub fn pace(&self) -> Ticks {
        let speed = self.course().map_or(1.0, |Course { apples, speed_up }| {
            1.0 + (speed_up - 1.0) * f64::from(self.apples) / f64::from(apples)
        });
        Seconds(self.tuning.step_seconds.0 / speed).ticks().max(Ticks(1))
    }

    /// A turn is judged against the one before it, so that two quick ones never add up to a reversal.
    fn ask_to_turn(&mut self, turn: Heading) {
        let before = self.turns.back().copied().unwrap_or(self.heading);
        if turn == before.reversed() {
            if let Some(waiting) = self.turns.back_mut() {
                *waiting = turn;
            }
        } else if turn != before && self.turns.len() < MOST_WAITING_TURNS {
            self.turns.push_back(turn);
        }
    }

    fn slither(&mut self) {
        let (from, tail) = (self.front().turned(self.next_turn()), self.tail());
        match self.board.ahead(from) {
            None => self.crash = Some(HitWall),
            Some(to) if self.covers(to.cell) && to.cell != tail.place.cell => self.crash = Some(BitItself),
            Some(to) => {
                if let Some(turn) = self.turns.pop_front() {
                    self.heading = turn;
                    self.emit(Event::Turned(turn));
                }
                if self.board.shape == Shape::Wrapping && to.cell != from.cell + from.heading.step() {
                    self.emit(Event::Warped(to.cell));
                }
                self.last_move = Some(Move { tick: self.core.timers.now(), tail });
                self.enter(to);
                self.await_move();
            }
        }
    }

    fn enter(&mut self, place: Place) {
        let fed = self.food == Some(place.cell);
        if !fed {
            let tail = self.board.index(self.tail().place.cell);
            self.covered[tail] = false;
            self.body.pop_back();
        }
        self.covered[self.board.index(place.cell)] = true;
        self.body.push_front(Segment { place, fed });
        if fed {
            self.eat(place.cell);
        } else if self.star == Some(place.cell) {
            self.catch_star(place.cell);
        }
    }

    fn eat(&mut self, cell: IVec2) {
        self.apples += 1;
        self.core.award(1);
        self.emit(Event::Ate(cell));
        if self.has_eaten_enough() {
            self.food = None;
            return;
        }
        self.food = self.free_cell().or_else(|| self.star.take());
        if self.course().is_some()
            && self.apples.is_multiple_of(self.tuning.star.every)
            && self.star.is_none()
        {
            self.star = self.free_cell();
            self.core.events.extend(self.star.map(Event::StarRose));
            self.core.timers.restart(Owner::GAME.state(), self.tuning.star.seconds, Timer::FadeStar);
        }
    }

    fn catch_star(&mut self, cell: IVec2) {
        let points = self.star_points();
        self.core.award(points);
        self.stars += 1;
        self.star = None;
        self.core.timers.cancel_kind(Owner::GAME, Timer::FadeStar);
        self.emit(Event::StarCaught(cell, points));
    }

    fn await_move(&mut self) {
        self.core.timers.set(Owner::GAME.state(), self.pace(), Timer::Move);
    }

    /// One of the cells with nothing on them, each equally likely.
    fn free_cell(&mut self) -> Option<IVec2> {
        let Self { board, covered, food, star, core, .. } = self;
        let mut free = board.cells().filter(|&cell| {
            board.ground(cell) == Ground::Floor
                && !covered[board.index(cell)]
                && ![*food, *star].contains(&Some(cell))
        });
        free.nth(core.random.below(free.clone().count()))
    }

    /// Lays the tail straight behind the head, and folds it where the board ends. On the classic
    /// board it follows the [`tour`], which has room for any length; on others it may fall short.
    fn lay_body(&mut self) {
        let mut tour =
            if self.board.shape == Shape::Walled { tour::stops(self.tuning.edge) } else { Vec::new() };
        let way_out = self.board.ahead(self.board.start).map(|place| place.cell);
        let mut next = Some(self.board.start);
        while let Some(place) = next.filter(|_| self.body.len() < self.tuning.start_length) {
            self.covered[self.board.index(place.cell)] = true;
            let stop = tour.pop();
            let fits = |cell| stop.map_or(!self.covers(cell) && Some(cell) != way_out, |stop| stop == cell);
            let link = [0, 1, -1].into_iter().find_map(|quarters| {
                let entered = place.turned(quarters);
                Some((entered, self.board.behind(entered).filter(|from| fits(from.cell))?))
            });
            // The head keeps its heading even if its neck has to bend.
            let place = link.filter(|_| !self.body.is_empty()).map_or(place, |(entered, _)| entered);
            self.body.push_back(Segment { place, fed: false });
            next = link.map(|(_, from)| from);
        }
    }

    /// The head's place. On the cube its heading is that on its face, and not that on the screen.
    pub(super) fn front(&self) -> Place {
        self.body[0].place
    }

    /// Which way the next move turns: 1 for left, -1 for right, or 0.
    pub(super) fn next_turn(&self) -> i32 {
        self.turns.front().map_or(0, |&turn| self.heading.quarters_to(turn))
    }

    pub(super) fn tail(&self) -> Segment {
        self.body[self.body.len() - 1]
    }

    pub(super) fn covers(&self, cell: IVec2) -> bool {
        self.covered[self.board.index(cell)]
    }

    /// What `maze` and `cube` ask for.
    pub(super) fn course(&self) -> Option<Course> {
        match self.board.shape {
            Shape::Walled => None,
            Shape::Wrapping => Some(self.tuning.maze),
            Shape::Cube => {
                Some(Course { apples: self.tuning.cube.apples, speed_up: self.tuning.cube.speed_up })
            }
        }
    }

    fn has_eaten_enough(&self) -> bool {
        self.course().is_some_and(|course| self.apples >= course.apples)
    }

    pub(super) fn star_time_left(&self) -> Ticks {
        self.core.timers.left(Owner::GAME, Timer::FadeStar).unwrap_or_default()
    }

    /// What the star is worth now.
    pub(super) fn star_points(&self) -> u32 {
        let star = &self.tuning.star;
        (star.points * self.star_time_left().0).div_ceil(star.seconds.ticks().0).max(1)
    }
}
