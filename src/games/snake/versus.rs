//! `versus`: a match of rounds, each of which goes to the last snake alive.

use super::board::{Board, Ground, Heading, Place, Shape};
use super::rules::{Event, Snake};
use super::serpent::Ending;
use crate::prelude::*;

/// How long the players have to find their snakes.
const READY: Seconds = Seconds(1.5);
/// How long the end of a round is left in sight.
const REST: Seconds = Seconds(2.0);
/// A snake sets off the way that is clear for longest, and this many cells are as good as any more.
const RUN_UP: usize = 6;

#[data(Copy)]
pub(super) struct Round {
    /// From 1.
    pub number: u32,
    pub lined_up: Ticks,
    /// Since when no tail has moved on.
    pub growth_from: Option<Ticks>,
    pub ended: Option<Ticks>,
}

#[routine]
pub(super) fn play_match(game: &mut Snake, players: usize) {
    for number in 1..=game.tuning.versus.rounds {
        line_up(game, number, players);
        wait!(READY);
        game.emit(Event::RoundBegan(number));
        if game.alive() > 1 {
            game.await_move();
        }
        routine::start(game, Owner::GAME, hurry());
        until!(game.alive() <= 1);
        routine::stop::<hurry>(game, Owner::GAME);
        game.round = game.round.map(|round| Round { ended: Some(game.now()), ..round });
        wait!(REST);
    }
    game.core.end_contest();
}

#[routine]
fn hurry(game: &mut Snake) {
    wait!(game.tuning.versus.growth_from_seconds);
    game.round = game.round.map(|round| Round { growth_from: Some(game.now()), ..round });
    game.emit(Event::GrowthBegan);
}

/// Who starts where is drawn anew for each round, since a maze need not be symmetrical.
fn line_up(game: &mut Snake, number: u32, players: usize) {
    let mut places = starts(&game.board, players);
    let has_room = places.len() == players;
    places.resize(players, game.board.start);
    game.core.random.shuffle(&mut places);
    game.round = Some(Round { number, lined_up: game.now(), growth_from: None, ended: None });
    game.line_up(&places, game.tuning.versus.start_length);
    if !has_room {
        game.snakes.iter_mut().for_each(|snake| snake.crash = Some(Ending::HeadOn));
    }
}

/// Places that chase each other round the board, with two opposite ones first.
fn starts(board: &Board, players: usize) -> Vec<Place> {
    let (quarter, middle) = (board.size.as_vec2() / 4.0, (2 * board.min + board.size - 1).as_vec2() / 2.0);
    let corners = [
        (-1.0, -1.0, Heading::Right),
        (1.0, 1.0, Heading::Left),
        (1.0, -1.0, Heading::Up),
        (-1.0, 1.0, Heading::Down),
    ];
    let mut places: Vec<Place> = Vec::new();
    for ((x, y, heading), face) in corners.into_iter().zip([0, 2, 1, 3]).take(players) {
        let (spot, heading) = match board.shape {
            Shape::Cube => (Vec2::X * (face * board.size.y) as f32, Heading::Right),
            Shape::Walled | Shape::Wrapping => (middle + quarter * vec2(x, y), heading),
        };
        let is_free =
            |&cell: &IVec2| board.ground(cell) == Ground::Floor && places.iter().all(|it| it.cell != cell);
        let remoteness = |cell: &IVec2| cell.as_vec2().distance_squared(spot);
        let nearest = board.cells().filter(is_free).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let clear =
            |&from: &Place| std::iter::successors(Some(from), |&at| board.ahead(at)).take(RUN_UP).count();
        // Of equal ones, the last is taken.
        let best = |cell| {
            [2, -1, 1, 0].map(|turn| Place { cell, heading }.turned(turn)).into_iter().max_by_key(clear)
        };
        places.extend(nearest.and_then(best));
    }
    places
}
