//! The smooth line that the body lies along, part of the way through a move.

use glam::{Quat, Vec3};

use super::footing;
use crate::games::kit::Frame;
use crate::games::snake::rules::Snake;
use crate::games::snake::serpent::{Segment, Serpent};
use crate::sim::Player;

/// How far above the floor the line runs.
pub(super) const HEIGHT: f32 = 0.34;

/// The line goes through two knots in each cell, a quarter of a cell before and after its middle,
/// and so cuts every corner. Places on it are counted in cells, back from the head's knot.
pub(super) struct Spine<'a> {
    pub game: &'a Snake,
    pub player: Player,
    pub snake: &'a Serpent,
    /// How much of the last move is done, from 0 to 1.
    pub glide: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub position: Vec3,
    /// It takes +z to the direction of travel.
    pub rotation: Quat,
    /// 1, or less where the line breaks to go on somewhere else.
    pub presence: f32,
    /// From 0 to 1: how near it is to a swallowed apple.
    pub bulge: f32,
}

impl<'a> Spine<'a> {
    pub fn new(game: &'a Snake, player: Player, frame: &Frame) -> Self {
        let snake = &game.snakes[player];
        let last = snake.last_move.filter(|_| snake.is_alive());
        let glide = last.map_or(1.0, |last| (frame.since(last.tick) / game.pace().seconds()).min(1.0));
        Self { game, player, snake, glide }
    }

    /// From head to tail, in cells. It stretches during a move in which it grows.
    pub fn length(&self) -> f32 {
        let missing = if self.snake.last_move.is_some_and(|last| last.grew) { 1.0 - self.glide } else { 0.0 };
        (self.snake.body.len() - 1) as f32 - missing
    }

    pub fn head(&self) -> Point {
        self.at(0.0)
    }

    /// The point that is so many cells behind the head.
    pub fn at(&self, behind: f32) -> Point {
        let knots = 2.0 * (behind + 1.0 - self.glide);
        let (front, back, part) = (self.knot(knots as usize), self.knot(knots as usize + 1), knots.fract());
        let bulge = front.bulge + (back.bulge - front.bulge) * part;
        if front.position.distance(back.position) < 1.0 {
            let rotation = front.rotation.slerp(back.rotation, part);
            return Point { position: front.position.lerp(back.position, part), rotation, bulge, ..front };
        }
        let (knot, past) = if part < 0.5 { (front, -part) } else { (back, 1.0 - part) };
        let position = knot.position + knot.rotation * Vec3::Z * past * 1.5;
        Point { position, presence: 1.0 - past * past * 3.6, bulge, ..knot }
    }

    /// Even knots are where a segment was entered, and odd ones where the cell before it was left.
    fn knot(&self, number: usize) -> Point {
        let (board, place) = (&self.game.board, self.segment(number / 2).place);
        let (place, along) = match number % 2 {
            0 => (place, -0.25),
            _ => (board.behind(place).unwrap_or(place), 0.25),
        };
        let (floor, rotation) = footing(board, place);
        let bulge = f32::from(self.segment(number.div_ceil(2)).fed);
        Point { position: floor + rotation * Vec3::new(0.0, HEIGHT, along), rotation, presence: 1.0, bulge }
    }

    /// Past the end of the body comes the segment that the tail is leaving.
    fn segment(&self, index: usize) -> Segment {
        let left = || self.snake.last_move.map_or(self.snake.tail(), |last| last.tail);
        self.snake.body.get(index).copied().unwrap_or_else(left)
    }
}
