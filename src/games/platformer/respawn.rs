//! Where the hero comes back after spikes or a pit. That is the checkpoint, unless a hero who was put
//! there would only fall again.

use std::collections::{HashSet, VecDeque};

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Hero;
use super::course::{Course, PLATFORMS, SOLID, SPIKES, SPRING, standing_in};
use crate::sim::{Bounds, Ticks, cell_at};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Respawn {
    /// The cell of the start, or of the last checkpoint.
    pub checkpoint: IVec2,
    /// Where the hero stood safely before that, or else first did after it.
    stand_in: Option<Footing>,
    has_stood_since: bool,
    /// Where the hero last stood safely.
    last: Option<Footing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Footing {
    Cell(IVec2),
    Lift(usize),
}

impl Respawn {
    pub fn new(start: IVec2) -> Self {
        Self { checkpoint: start, stand_in: None, has_stood_since: false, last: None }
    }

    pub fn raise(&mut self, checkpoint: IVec2) {
        *self = Self { stand_in: self.last, last: self.last, ..Self::new(checkpoint) };
    }

    /// Takes note of a hero who stands at `position`, perhaps on a lift.
    pub fn stand(&mut self, position: Vec2, lift: Option<usize>, course: &Course) {
        let cell = cell_at(position);
        if let Some(lift) = lift {
            self.last = self.last.or(Some(Footing::Lift(lift)));
            self.stand_in = self.stand_in.or(self.last);
        } else if is_firm(cell, course) {
            self.last = Some(Footing::Cell(cell));
            if !std::mem::replace(&mut self.has_stood_since, true) {
                self.stand_in = self.last;
            }
        }
    }

    /// The middle of a hero who comes back now.
    pub fn position(&self, course: &Course, now: Ticks) -> Vec2 {
        let footing = match is_safe_drop(self.checkpoint, course) {
            true => None,
            false => self.stand_in.or_else(|| nearest_firm(self.checkpoint, course).map(Footing::Cell)),
        };
        let at_checkpoint = standing_in(self.checkpoint, Hero::SIZE);
        match footing {
            None => at_checkpoint,
            Some(Footing::Cell(cell)) => standing_in(cell, Hero::SIZE),
            Some(Footing::Lift(lift)) => {
                let on_top = course.lifts[lift].top(now) + Vec2::Y * Hero::SIZE.y / 2.0;
                let has_room = !course.grid.overlaps(Bounds::new(on_top, Hero::SIZE), SOLID);
                if has_room { on_top } else { at_checkpoint }
            }
        }
    }
}

/// Whether a hero can stand in a cell for ever.
fn is_firm(cell: IVec2, Course { grid, .. }: &Course) -> bool {
    grid.is(cell - IVec2::Y, PLATFORMS) && !grid.is(cell, SOLID | SPIKES | SPRING)
}

/// Whether a hero who falls straight down from a cell meets ground or a spring, and no spikes.
fn is_safe_drop(from: IVec2, course: &Course) -> bool {
    let cells = (0..=from.y).rev().map(|y| ivec2(from.x, y));
    let mut unhurt = cells.take_while(|&cell| !course.grid.is(cell, SPIKES));
    unhurt.any(|cell| is_firm(cell, course) || course.grid.is(cell, SPRING))
}

/// A breadth-first search through the open cells, for a hero who has never stood anywhere.
fn nearest_firm(from: IVec2, course: &Course) -> Option<IVec2> {
    const MOST_CELLS: usize = 4096;
    let (mut open, mut seen) = (VecDeque::from([from]), HashSet::from([from]));
    while let Some(cell) = open.pop_front().filter(|_| seen.len() < MOST_CELLS) {
        if is_firm(cell, course) {
            return Some(cell);
        }
        let beside = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|step| cell + step);
        let is_open = |cell: IVec2| course.grid.contains(cell) && !course.grid.is(cell, SOLID | SPIKES);
        open.extend(beside.into_iter().filter(|&cell| is_open(cell) && seen.insert(cell)));
    }
    None
}
