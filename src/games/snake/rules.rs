//! The rules: moving, colliding and eating. All snakes move at once, so no seat is ahead of another.

use super::board::{Board, DARK, Ground, Heading, PLANET, Place, Shape};
use super::quest::{self, APPLE, HUNGER, Quest};
use super::serpent::{Ending, Move, Phase, Segment, Serpent};
use super::tour;
use super::tuning::{Course, Tuning};
use super::versus::{self, Round};
use crate::prelude::*;

/// What it is played on.
#[data(Copy, Named)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Mode {
    Classic,
    Maze,
    Cube,
    Versus,
}

/// A game of snake. Its cells are `[x, z]`.
#[data(World)]
pub struct Snake {
    pub(super) core: Core<Timer, Event>,
    /// Each player's snake.
    pub snakes: Vec<Serpent>,
    /// The apple, unless no cell is free.
    pub food: Option<IVec2>,
    /// Further apples, where there are several at a time.
    pub more_food: Vec<IVec2>,
    /// The star, which is worth more the sooner it is caught.
    pub star: Option<IVec2>,
    /// How many apples have been eaten.
    pub apples: u32,
    /// How many stars have been caught.
    pub stars: u32,
    /// How many moves have been made.
    pub(super) moves: u32,
    pub(super) quest: Quest,
    /// When the snake starves, on a level where it can.
    pub(super) starves_at: Option<Ticks>,
    pub(super) is_dark: bool,
    /// Only `versus` has rounds.
    pub(super) round: Option<Round>,
    /// Whether a body is on each cell of the board.
    pub(super) covered: Vec<bool>,
    pub(super) board: Board,
    /// The palette that the level asks for.
    pub(super) setting: Option<String>,
    pub(super) tuning: Tuning,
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
    /// The seedbed on this cell was sown.
    Sowed(IVec2),
    /// The burrow on this cell opened.
    BurrowOpened(IVec2),
    /// A star appeared on this cell.
    StarRose(IVec2),
    /// The star on this cell was caught, for so many points.
    StarCaught(IVec2, u32),
    /// The star on this cell ran out of time.
    StarFaded(IVec2),
    /// A snake stopped, which in a game for one is the end.
    Ended(Ending),
    /// The snakes set off in this round of `versus`.
    RoundBegan(u32),
    /// From now on they grow with every move.
    GrowthBegan,
}

/// What the timers of snake carry.
#[data(Copy)]
pub enum Timer {
    /// Move a cell.
    Move,
    /// The star's time is up.
    FadeStar,
}

/// Where a snake is about to go, unless into a wall.
#[derive(Clone, Copy)]
struct Stride {
    to: Option<Place>,
    grows: bool,
}

impl Rules for Snake {
    type Tuning = Tuning;
    type Mode = Mode;

    fn new(Start { mode, seed, players, tuning, level }: Start<Self>) -> Self {
        let board = match mode {
            Mode::Classic => Board::walled(tuning.edge),
            _ if level.has_rule(PLANET) => Board::cube(tuning.cube.edge),
            Mode::Maze | Mode::Cube | Mode::Versus => Board::maze(&level),
        };
        let quest = match mode {
            Mode::Classic | Mode::Versus => Quest::Endless,
            _ if level.has_rule(PLANET) => Quest::Apples,
            Mode::Maze | Mode::Cube => Quest::of(&level, &board),
        };
        let mut game = Self {
            core: Core::new(seed),
            snakes: Vec::new(),
            food: None,
            more_food: Vec::new(),
            moves: 0,
            quest,
            starves_at: None,
            is_dark: level.has_rule(DARK),
            star: None,
            apples: 0,
            stars: 0,
            round: None,
            covered: vec![false; board.area()],
            board,
            setting: level.setting.clone(),
            tuning,
        };
        if mode == Mode::Versus {
            routine::start(&mut game, Owner::GAME, versus::play_match(players));
        } else {
            game.line_up(&[game.board.start], tuning.start_length);
            game.lay_food(&level);
            game.starves_at = level.has_rule(HUNGER).then(|| tuning.quests.hunger_seconds.ticks() * 2);
            game.await_move();
        }
        game
    }

    fn step(&mut self) {
        for player in self.players() {
            if self.snakes[player].ending().is_none() {
                let turns = self.input_of(player).presses().filter_map(Heading::of);
                turns.for_each(|turn| self.snakes[player].ask_to_turn(turn));
            }
        }
        self.think();
    }

    fn time_left(&self) -> Option<Ticks> {
        let end = if self.quest == Quest::Survive {
            Some(self.tuning.quests.survive_seconds.ticks())
        } else {
            self.starves_at
        };
        end.map(|end| end - self.core.elapsed())
    }

    fn on_timer(&mut self, _: Owner, timer: Timer) {
        match timer {
            Timer::Move => self.slither(),
            Timer::FadeStar => self.core.events.extend(self.star.take().map(Event::StarFaded)),
        }
        self.think();
    }
}

impl Snake {
    /// The cells that the first player's snake covers, from the head.
    pub fn body(&self) -> Vec<IVec2> {
        self.snakes[Player::ONE].cells().collect()
    }

    /// The cell of its head.
    pub fn head(&self) -> IVec2 {
        self.snakes[Player::ONE].head()
    }

    /// Why it has stopped, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.snakes[Player::ONE].ending()
    }

    /// The time from one move to the next.
    pub fn pace(&self) -> Ticks {
        let speed_up = self.course().speed_up - 1.0;
        let speed =
            self.quota().map_or(1.0, |quota| 1.0 + speed_up * f64::from(self.apples) / f64::from(quota));
        Seconds(self.tuning.step_seconds.0 / speed).ticks().max(Ticks(1))
    }

    /// Clears the board, and puts a snake on each of these places and an apple somewhere.
    pub(super) fn line_up(&mut self, heads: &[Place], length: usize) {
        self.covered.fill(false);
        heads.iter().for_each(|head| self.covered[self.board.index(head.cell)] = true);
        self.snakes = heads
            .iter()
            .map(|&head| Serpent::new(self.lay_body(head, length, heads), self.board.area()))
            .collect();
        self.food = None;
        self.food = self.free_cell();
    }

    /// Adds the apples that the level has, or as many more as the tuning asks for.
    fn lay_food(&mut self, level: &Level) {
        if let Quest::Harvest(_) = self.quest {
            self.more_food = quest::reachable(level, APPLE, &self.board);
            self.more_food.retain(|&cell| !self.covered[self.board.index(cell)]);
            if self.more_food.is_empty() {
                // The snake lies on them all, so the usual apple stays.
                return self.quest = Quest::Apples;
            }
            self.quest = Quest::Harvest(self.more_food.len() as u32);
            self.food = self.more_food.pop();
            return;
        }
        for _ in 1..self.tuning.apples_at_once {
            let cell = self.free_cell();
            self.more_food.extend(cell);
        }
    }

    fn think(&mut self) {
        self.players().for_each(|player| _ = fsm::think::<Phase>(self, Serpent::owner(player)));
    }

    /// Judges every move by the board as it was, and only then makes them.
    fn slither(&mut self) {
        let strides = Player::ALL.map(|player| self.stride(player));
        let crashes = Player::ALL.map(|player| self.crash(player, &strides));
        self.moves += 1;
        for player in self.players() {
            match (strides[player], crashes[player]) {
                (_, Some(crash)) => self.wreck(player, crash),
                (Some(stride), None) => self.pull_tail(player, stride.grows),
                (None, None) => {}
            }
        }
        for player in self.players().filter(|&player| crashes[player].is_none()) {
            strides[player]
                .and_then(|stride| stride.to)
                .into_iter()
                .for_each(|to| self.push_head(player, to));
        }
        // The next apple falls only once every head is in its place.
        for player in self.players() {
            match self.snakes[player].head() {
                _ if !self.snakes[player].is_alive() => {}
                cell if self.snakes[player].body[0].fed => self.eat(player, cell),
                cell if self.star == Some(cell) => self.catch_star(cell),
                _ => {}
            }
        }
        self.sow(self.head());
        if self.alive() > usize::from(self.round.is_some()) {
            self.await_move();
        }
    }

    fn stride(&self, player: Player) -> Option<Stride> {
        let snake = self.snakes.get(player.index()).filter(|snake| snake.is_alive())?;
        let to = self.board.ahead(snake.front().turned(snake.next_turn()));
        Some(Stride { to, grows: self.is_due_to_grow() || to.is_some_and(|to| self.has_food(to.cell)) })
    }

    /// What a snake is about to run into. Heads that meet both lose, on an apple too.
    fn crash(&self, player: Player, strides: &[Option<Stride>; Player::MOST]) -> Option<Ending> {
        let Some(Place { cell, .. }) = strides[player]?.to else { return Some(Ending::HitWall) };
        let mut moving =
            self.players().filter_map(|other| Some((other, &self.snakes[other], strides[other]?)));
        let meets = |(other, snake, Stride { to, .. }): (Player, &Serpent, Stride)| {
            let swaps = |to: Place| to.cell == self.snakes[player].head() && snake.head() == cell;
            other != player && to.is_some_and(|to| to.cell == cell || swaps(to))
        };
        if moving.clone().any(meets) {
            Some(Ending::HeadOn)
        } else if self.board.hazards.strike(cell, self.moves + 1) {
            Some(Ending::Stung)
        } else if !self.covers(cell)
            || moving.any(|(_, snake, it)| !it.grows && snake.tail().place.cell == cell)
        {
            None
        } else if self.snakes[player].cells().any(|own| own == cell) {
            Some(Ending::BitItself)
        } else {
            Some(Ending::HitRival)
        }
    }

    /// Among rivals, a snake that crashes leaves the board.
    fn wreck(&mut self, player: Player, crash: Ending) {
        self.snakes[player].crash = Some(crash);
        if self.round.is_some() {
            self.snakes[player].cells().for_each(|cell| self.covered[self.board.index(cell)] = false);
        }
    }

    fn pull_tail(&mut self, player: Player, grew: bool) {
        let snake = &mut self.snakes[player];
        snake.last_move = Some(Move { tick: self.core.timers.now(), tail: snake.tail(), grew });
        self.covered[self.board.index(snake.tail().place.cell)] = grew;
    }

    fn push_head(&mut self, player: Player, to: Place) {
        let fed = self.has_food(to.cell);
        let snake = &mut self.snakes[player];
        let (from, turn) = (snake.front().turned(snake.next_turn()), snake.turns.pop_front());
        snake.body.push_front(Segment { place: to, fed });
        if snake.last_move.is_some_and(|last| !last.grew) {
            snake.body.pop_back();
        }
        self.covered[self.board.index(to.cell)] = true;
        if let Some(turn) = turn {
            snake.heading = turn;
            self.emit_for(player, Event::Turned(turn));
        }
        if self.board.is_warp(from, to) {
            self.emit_for(player, Event::Warped(to.cell));
        }
    }

    fn eat(&mut self, player: Player, cell: IVec2) {
        self.apples += 1;
        self.core.award_to(player, self.apple_points());
        self.emit_for(player, Event::Ate(cell));
        self.starves_at = self.starves_at.map(|_| self.now() + self.tuning.quests.hunger_seconds.ticks());
        if self.has_eaten_enough() {
            (self.food, self.more_food) = (None, Vec::new());
            self.core.events.extend(self.way_out().map(Event::BurrowOpened));
            return;
        }
        let new = if matches!(self.quest, Quest::Harvest(_)) { None } else { self.free_cell() };
        if self.food == Some(cell) {
            self.food = new.or_else(|| self.more_food.pop()).or_else(|| self.star.take());
        } else {
            self.more_food.retain(|&other| other != cell);
            self.more_food.extend(new);
        }
        if self.quest != Quest::Endless
            && self.apples.is_multiple_of(self.tuning.star.every)
            && self.star.is_none()
        {
            self.star = self.free_cell();
            self.core.events.extend(self.star.map(Event::StarRose));
            self.core.timers.restart(Owner::GAME, self.tuning.star.seconds, Timer::FadeStar);
        }
    }

    fn sow(&mut self, cell: IVec2) {
        let Quest::Sow { bare, sown } = &mut self.quest else { return };
        if let Some(place) = bare.iter().position(|&other| other == cell) {
            sown.push(bare.swap_remove(place));
            self.core.award(1);
            self.emit(Event::Sowed(cell));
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

    pub(super) fn await_move(&mut self) {
        self.core.timers.set(Owner::GAME, self.pace(), Timer::Move);
    }

    /// One of the cells with nothing on them, each equally likely.
    fn free_cell(&mut self) -> Option<IVec2> {
        let Self { board, covered, food, more_food, star, core, .. } = self;
        let mut free = board.cells().filter(|&cell| {
            board.ground(cell) == Ground::Floor
                && !covered[board.index(cell)]
                && ![*food, *star].contains(&Some(cell))
                && !more_food.contains(&cell)
                && !board.hazards.has_spikes(cell)
        });
        free.nth(core.random.below(free.clone().count()))
    }

    /// Lays a tail straight behind a head, and folds it where the board ends, but never in the way of
    /// any of the `heads`. On the classic board it follows the [`tour`], which has room for any length;
    /// on others it may fall short.
    fn lay_body(&mut self, head: Place, length: usize, heads: &[Place]) -> Vec<Place> {
        let mut tour =
            if self.board.shape == Shape::Walled { tour::stops(self.tuning.edge) } else { Vec::new() };
        let ways_out = Vec::from_iter(heads.iter().filter_map(|&head| Some(self.board.ahead(head)?.cell)));
        let (mut body, mut next) = (Vec::new(), Some(head));
        while let Some(place) = next.filter(|_| body.len() < length) {
            self.covered[self.board.index(place.cell)] = true;
            let stop = tour.pop();
            let fits =
                |cell| stop.map_or(!self.covers(cell) && !ways_out.contains(&cell), |stop| stop == cell);
            let link = [0, 1, -1].into_iter().find_map(|quarters| {
                let entered = place.turned(quarters);
                Some((entered, self.board.behind(entered).filter(|from| fits(from.cell))?))
            });
            // The head keeps its heading even if its neck has to bend.
            body.push(link.filter(|_| !body.is_empty()).map_or(place, |(entered, _)| entered));
            next = link.map(|(_, from)| from);
        }
        body
    }

    pub(super) fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        Player::all(self.snakes.len())
    }

    /// How many snakes have not crashed.
    pub(super) fn alive(&self) -> usize {
        self.snakes.iter().filter(|snake| snake.is_alive()).count()
    }

    pub(super) fn covers(&self, cell: IVec2) -> bool {
        self.covered[self.board.index(cell)]
    }

    /// Whether every move makes a snake longer, as it does late in a round.
    pub(super) fn is_all_growth(&self) -> bool {
        self.round.is_some_and(|round| round.growth_from.is_some())
    }

    pub(super) fn apple_points(&self) -> u32 {
        if self.round.is_some() { self.tuning.versus.apple_points } else { 1 }
    }

    /// Whether the next move makes a snake longer, even if it eats nothing.
    pub(super) fn is_due_to_grow(&self) -> bool {
        self.is_all_growth()
            || self.growth_period().is_some_and(|period| (self.moves + 1).is_multiple_of(period))
    }

    pub(super) fn all_food(&self) -> impl Iterator<Item = IVec2> {
        self.food.into_iter().chain(self.more_food.iter().copied())
    }

    pub(super) fn has_food(&self, cell: IVec2) -> bool {
        self.all_food().any(|food| food == cell)
    }

    /// The tuning of a maze or of a cube.
    pub(super) fn course(&self) -> Course {
        match self.board.shape {
            Shape::Walled | Shape::Wrapping => self.tuning.maze,
            Shape::Cube => Course { apples: self.tuning.cube.apples, speed_up: self.tuning.cube.speed_up },
        }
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
