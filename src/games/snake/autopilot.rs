//! The autopilot. It forages by search, and never takes a way from which it could not get back to
//! its own tail. To fill the classic board it joins the [`tour`] once it has grown long. As a bot it
//! also minds its rivals, and now and then does not think at all.

use glam::IVec2;

use super::board::{Board, Place, Shape};
use super::quest::Quest;
use super::rules::{Snake, Timer};
use super::search::{Goal, Search};
use super::serpent::Serpent;
use super::tour;
use crate::games::kit::Bot;
use crate::sim::{Input, Owner, Player, Random, Ticks};

/// The share of the classic board that the snake covers when it joins the tour.
const LONG: f32 = 0.14;
/// From this share on it takes no short cuts, since the gaps that they leave cost more than they save.
const CROWDED: f32 = 0.55;
/// How many stops it keeps between head and tail when it has the choice, as room to grow.
const SLACK: usize = 2;

/// By skill, the chance that a bot makes a move without thinking ahead, and that it overlooks where
/// its rivals' heads can go.
const LAPSES: [f32; 3] = [0.45, 0.15, 0.01];
const BLINDNESS: [f32; 3] = [1.0, 0.5, 0.0];

pub(super) struct Autopilot {
    player: Player,
    lapses: f32,
    blindness: f32,
    tour: Option<Tour>,
    search: Search,
    /// The body as it is, from the head.
    body: Vec<Place>,
    /// The body as it would be after some moves.
    imagined: Vec<Place>,
    /// Keeps a snake that is waiting for room from circling in the same way for ever.
    random: Random,
}

impl Autopilot {
    pub fn new(snake: &Snake) -> Self {
        Self {
            player: Player::ONE,
            lapses: 0.0,
            blindness: 0.0,
            tour: (snake.board.shape == Shape::Walled).then(|| Tour::new(&snake.board, snake.tuning.edge)),
            search: Search::new(&snake.board),
            body: Vec::new(),
            imagined: Vec::new(),
            random: Random::new(0),
        }
    }

    pub fn bot(snake: &Snake, Bot { player, skill, random }: Bot) -> Self {
        Self { player, random, lapses: skill.of(LAPSES), blindness: skill.of(BLINDNESS), ..Self::new(snake) }
    }

    /// Presses an arrow in the tick of a move, if the best way is not straight on.
    pub fn steer(&mut self, snake: &Snake) -> Input {
        let (me, is_due) =
            (&snake.snakes[self.player], snake.core.timers.left(Owner::GAME, Timer::Move) == Some(Ticks(1)));
        if !is_due || !me.turns.is_empty() || !me.is_alive() {
            return Input::default();
        }
        self.body.clear();
        self.body.extend(me.body.iter().map(|segment| segment.place));
        self.watch_rivals(snake);
        let best = match self.lapses > 0.0 && self.random.chance(self.lapses) {
            true => open_moves(snake, me).next(),
            false => self.ride_tour(snake).or_else(|| self.forage(snake)).or_else(|| self.stall(snake)),
        };
        let leads_there =
            |&quarters: &i32| best.is_some() && snake.board.ahead(me.front().turned(quarters)) == best;
        let turn = [1, -1].into_iter().find(leads_there);
        turn.map_or_else(Input::default, |quarters| {
            Input::default().press(me.heading.turned(quarters).button())
        })
    }

    /// Tells the search where they are, and where their heads may be after this move.
    fn watch_rivals(&mut self, snake: &Snake) {
        self.search.obstacles.clear();
        (self.search.is_all_growth, self.search.growth_period) =
            (snake.is_all_growth(), snake.growth_period());
        for rival in snake.players().filter(|&other| other != self.player).map(|other| &snake.snakes[other]) {
            let body = rival.body.iter().rev().zip(2..).map(|(segment, moves)| (segment.place.cell, moves));
            let is_seen = !self.random.chance(self.blindness);
            let next = snake.board.moves(rival.front()).map(|to| (to.cell, rival.body.len() as u32 + 2));
            self.search.obstacles.extend(body.chain(next.filter(|_| is_seen)).filter(|_| rival.is_alive()));
        }
    }

    /// The move along the tour, if the body is in its order or can get into it from here.
    fn ride_tour(&self, snake: &Snake) -> Option<Place> {
        let tour = self.tour.as_ref().filter(|_| share(snake) >= LONG)?;
        if tour.is_in_order(&self.body, &snake.board) {
            tour.best_move(snake, share(snake) < CROWDED)
        } else if tour.is_clear(&self.body, &snake.board) {
            tour.best_move(snake, false)
        } else {
            None
        }
    }

    /// The first move of the shortest way to the star, if there is time, or else to what the quest wants.
    fn forage(&mut self, snake: &Snake) -> Option<Place> {
        self.search.wanted.clear();
        match &snake.quest {
            Quest::Sow { bare, .. } => self.search.wanted.extend(bare),
            _ => self.search.wanted.extend(snake.all_food().chain(snake.way_out())),
        }
        let in_time = (snake.star_time_left().0 / snake.pace().0) as usize;
        let star = snake.star.filter(|_| snake.starves_at.is_none()).map(Goal::Cell);
        let wanted = (!self.search.wanted.is_empty()).then_some(Goal::Wanted);
        [(star, in_time), (wanted, usize::MAX)].into_iter().find_map(|(goal, most_moves)| {
            self.search.moves_made = snake.moves;
            let route = self.search.route(&snake.board, &self.body, goal?)?;
            let first = *route.last().filter(|_| route.len() <= most_moves)?;
            imagine(&mut self.imagined, snake, route, &self.body);
            self.search.moves_made += route.len() as u32;
            self.search.route(&snake.board, &self.imagined, Goal::OwnTrail).map(|_| first)
        })
    }

    /// The move with the longest way back to the tail, which makes room; or else with the most room.
    fn stall(&mut self, snake: &Snake) -> Option<Place> {
        open_moves(snake, &snake.snakes[self.player]).max_by_key(|&to| {
            let is_safe = self.search.obstacles.iter().all(|&(cell, _)| cell != to.cell);
            match self.way_out_after(snake, to) {
                Some(moves) => (is_safe, true, moves + self.random.below(4)),
                None => (is_safe && self.search.room() > self.body.len().min(8), false, self.search.room()),
            }
        })
    }

    /// How far the snake would be from its own trail after a move, if it could get there at all.
    fn way_out_after(&mut self, snake: &Snake, to: Place) -> Option<usize> {
        imagine(&mut self.imagined, snake, &[to], &self.body);
        self.search.moves_made = snake.moves + 1;
        self.search.route(&snake.board, &self.imagined, Goal::OwnTrail).map(<[Place]>::len)
    }
}

/// The cells from the apple back to the head, for the inspector.
pub(super) fn way_to_food(snake: &Snake, me: &Serpent) -> Vec<IVec2> {
    let body: Vec<_> = me.body.iter().map(|segment| segment.place).collect();
    let mut search = Search::new(&snake.board);
    search.moves_made = snake.moves;
    let route = snake.food.and_then(|food| search.route(&snake.board, &body, Goal::Cell(food)));
    route.into_iter().flatten().chain(&body[..1]).map(|place| place.cell).collect()
}

/// Makes `imagined` the body after a route.
fn imagine(imagined: &mut Vec<Place>, snake: &Snake, route: &[Place], body: &[Place]) {
    let eaten = route.iter().filter(|place| snake.has_food(place.cell)).count();
    let grown = snake.growth_period().map_or(0, |period| route.len().div_ceil(period as usize));
    imagined.clear();
    imagined.extend(route.iter().chain(body).take(body.len() + eaten + grown));
}

/// The moves that do not kill at once.
fn open_moves(snake: &Snake, me: &Serpent) -> impl Iterator<Item = Place> {
    let is_vacated = |cell| cell == me.tail().place.cell && !snake.is_due_to_grow();
    let is_open = move |cell| {
        (!snake.covers(cell) || is_vacated(cell)) && !snake.board.hazards.strike(cell, snake.moves + 1)
    };
    snake.board.moves(me.front()).filter(move |to| is_open(to.cell))
}

/// How much of the classic board its one snake covers.
fn share(snake: &Snake) -> f32 {
    snake.snakes[Player::ONE].body.len() as f32 / snake.board.area() as f32
}

/// The [`tour`], as a number for each cell. While the body's numbers rise from tail to head within
/// one lap, every stop from the head on to the tail is free, so the snake can never be trapped.
struct Tour {
    numbers: Vec<usize>,
    length: usize,
}

impl Tour {
    fn new(board: &Board, edge: i32) -> Self {
        let (stops, mut numbers) = (tour::stops(edge), vec![0; board.area()]);
        stops.iter().enumerate().for_each(|(number, &cell)| numbers[board.index(cell)] = number);
        let (corner, twin) = tour::detour(edge);
        numbers[board.index(corner)] = numbers[board.index(twin)];
        Self { numbers, length: stops.len() }
    }

    /// How many stops on from one cell another is, from 1 to a whole lap.
    fn distance(&self, board: &Board, from: IVec2, to: IVec2) -> usize {
        (self.numbers[board.index(to)] + self.length - 1 - self.numbers[board.index(from)]) % self.length + 1
    }

    fn is_in_order(&self, body: &[Place], board: &Board) -> bool {
        body.windows(2).map(|pair| self.distance(board, pair[1].cell, pair[0].cell)).sum::<usize>()
            < self.length
    }

    /// Whether every segment will have moved on by the time that the tour brings the head there.
    fn is_clear(&self, body: &[Place], board: &Board) -> bool {
        let mut from_tail = (1..).zip(body[1..].iter().rev());
        from_tail.all(|(moves, place)| self.distance(board, body[0].cell, place.cell) >= moves + SLACK)
    }

    /// The move that skips the most stops without passing the apple or the tail.
    fn best_move(&self, snake: &Snake, may_skip: bool) -> Option<Place> {
        let me = &snake.snakes[Player::ONE];
        let distance = |cell| self.distance(&snake.board, snake.head(), cell);
        let (food, tail) = (snake.food?, distance(me.tail().place.cell));
        let reach = if may_skip { distance(food).min(tail.saturating_sub(SLACK)).max(1) } else { 1 };
        // Eating holds the tail back, so an apple that shares the tail's number must wait, unless it is the last.
        let can_eat = distance(food) < tail || me.body.len() == self.length;
        let is_allowed = |to: &Place| distance(to.cell) <= reach && (to.cell != food || can_eat);
        // Landing on the twin of the apple's cell would pass it.
        let worth = |to: &Place| (to.cell == food, distance(to.cell) != distance(food), distance(to.cell));
        open_moves(snake, me).filter(is_allowed).max_by_key(worth)
    }
}
