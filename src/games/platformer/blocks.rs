//! Cells that are solid only at times: crumbling blocks, switched blocks and doors.
//!
//! They change after every hero has moved, so no seat sees a change sooner than another. A block
//! that comes back around a hero lets them out, since a slide ignores what it overlaps already.

use super::course::{Course, tile};
use super::{BossState, Event, Hero, Platformer};
use crate::prelude::*;
use crate::sim::{Layers, Slide};

#[data]
pub(super) struct Blocks {
    /// Whether the `2`s stand, and not the `1`s.
    pub is_flipped: bool,
    /// Whether a hero is at a switch. They have to leave it before it works again.
    pub is_pressed: bool,
    pub keys_left: usize,
    /// Since when the doors have been open.
    pub opened_at: Option<Ticks>,
    /// The crumbling blocks that have been stood on and have not grown back, and since when.
    pub cracked: Vec<(IVec2, Ticks)>,
}

impl Blocks {
    pub fn new(course: &Course) -> Self {
        let is_locked = course.keys > 0 || course.level.find(tile::BOSS).next().is_some();
        let opened_at = (!is_locked).then_some(Ticks(0));
        Self { is_flipped: false, is_pressed: false, keys_left: course.keys, opened_at, cracked: Vec::new() }
    }

    pub fn cracked_at(&self, cell: IVec2) -> Option<Ticks> {
        self.cracked.iter().find(|&&(own, _)| own == cell).map(|&(_, since)| since)
    }
}

impl Platformer {
    /// Whether a block stands in a cell now.
    pub(super) fn has_block(&self, cell: IVec2) -> bool {
        let holds = |since| self.now() - since < self.tuning.blocks.crumble_seconds.ticks();
        match self.course.block_at(cell) {
            Some(tile::CRUMBLE) => self.blocks.cracked_at(cell).is_none_or(holds),
            Some(tile::BLOCK_ON) => !self.blocks.is_flipped,
            Some(tile::BLOCK_OFF) => self.blocks.is_flipped,
            Some(_) => self.blocks.opened_at.is_none(),
            None => false,
        }
    }

    /// Moves a box among the cells of `mask` and the blocks that stand.
    pub(super) fn slide(&self, bounds: Bounds, motion: Vec2, mask: Layers) -> Slide {
        let grid = &self.course.grid;
        grid.slide_among(bounds, motion, |cell| grid.is(cell, mask) || self.has_block(cell))
    }

    /// How far through its beat a level is that has one.
    pub(super) fn beat(&self) -> Option<Ticks> {
        self.course.has_beat.then(|| Ticks(self.now().0 % self.tuning.blocks.beat_seconds.ticks().0))
    }

    pub(super) fn step_blocks(&mut self) {
        let is_at_switch =
            |hero: &Hero| hero.bounds().cells().any(|cell| self.course.has(cell, tile::SWITCH));
        let is_pressed = self.heroes.iter().any(is_at_switch);
        if is_pressed && !self.blocks.is_pressed || self.beat() == Some(Ticks(0)) {
            self.blocks.is_flipped ^= true;
            self.emit(Event::Flipped);
        }
        self.blocks.is_pressed = is_pressed;

        let is_guarded = self.boss.as_ref().is_some_and(|boss| boss.state() != BossState::Beaten);
        if self.blocks.opened_at.is_none() && self.blocks.keys_left == 0 && !is_guarded {
            self.blocks.opened_at = Some(self.now());
            self.emit(Event::Opened);
        }
        self.crumble();
    }

    fn crumble(&mut self) {
        let Self { blocks, heroes, course, core, tuning, .. } = self;
        let now = core.now();
        for hero in heroes.iter().filter(|hero| hero.grounded && hero.is_in_play()) {
            for cell in Bounds::new(hero.position - Vec2::Y * 0.1, Hero::SIZE).cells() {
                if course.has(cell, tile::CRUMBLE) && blocks.cracked_at(cell).is_none() {
                    blocks.cracked.push((cell, now));
                }
            }
        }
        let (holds, regrows) = (tuning.blocks.crumble_seconds.ticks(), tuning.blocks.regrow_seconds.ticks());
        let falling = blocks.cracked.iter().filter(|&&(_, since)| now - since == holds);
        falling.for_each(|&(cell, _)| core.emit(Event::Crumbled { cell }));
        blocks.cracked.retain(|&(_, since)| now - since < holds + regrows);
    }
}
