//! What happens when the hero touches something.

use glam::IVec2;

use super::course::{CHECKPOINT, GOAL, PICKUP, SPIKES, SPRING, tile};
use super::hero::{HERO, Touch};
use super::movement::PIT;
use super::{Blow, Event, Hero, Platformer, Timer};
use crate::sim::{Bounds, World};

/// Monsters hurt with this share of their width and height, so that a near miss is a miss.
const HURTING_SHARE: f32 = 0.75;

impl Platformer {
    /// Takes what can be taken, and notes the touch that matters most for the hero's state.
    pub(super) fn touch(&mut self) {
        if !self.hero.is_in_play() {
            return;
        }
        let mut touched = self.touch_monsters();
        for cell in self.hero.bounds().cells() {
            if self.course.grid.is(cell, PICKUP | CHECKPOINT | SPIKES | SPRING | GOAL) {
                self.take_pickup(cell);
                self.raise_checkpoint(cell);
                touched =
                    if touched == Some(Touch::Goal) { touched } else { self.touch_cell(cell).or(touched) };
            }
        }
        self.hero.touched = touched.or((self.hero.position.y < PIT).then_some(Touch::Blow(Blow::Pit)));
    }

    fn touch_cell(&self, cell: IVec2) -> Option<Touch> {
        let is_set_off = self.course.trigger(cell).overlaps(&self.hero.bounds());
        if self.course.grid.is(cell, GOAL) {
            Some(Touch::Goal)
        } else if is_set_off && self.course.grid.is(cell, SPIKES) {
            Some(Touch::Blow(Blow::Spikes))
        } else if is_set_off && self.course.grid.is(cell, SPRING) && self.hero.velocity.y <= 0.0 {
            Some(Touch::Spring(cell))
        } else {
            None
        }
    }

    fn take_pickup(&mut self, cell: IVec2) {
        let Some(index) = self.course.pickup_at(cell).filter(|&index| !self.taken[index]) else { return };
        self.taken[index] = true;
        if self.course.has(cell, tile::GEM) {
            self.gems += 1;
            self.core.award(self.tuning.points.gem);
            self.emit(Event::Gem { cell });
        } else {
            self.coins += 1;
            self.core.award(self.tuning.points.coin);
            self.emit(Event::Coin { cell });
        }
    }

    fn raise_checkpoint(&mut self, cell: IVec2) {
        let Some(cell) = self.course.checkpoint_at(cell) else { return };
        // Or else a hero who touches two flags at once would raise them by turns for ever.
        if (cell - self.hero.checkpoint()).abs().max_element() > 1 || !self.is_checkpoint_raised() {
            self.hero.respawn.raise(cell);
            self.hero.hearts = self.tuning.hero.hearts;
            self.emit(Event::Checkpoint { cell });
        }
    }

    fn is_checkpoint_raised(&self) -> bool {
        self.course.has(self.hero.checkpoint(), tile::CHECKPOINT)
    }

    /// Coming down on a monster from above its middle squashes it. Any other touch hurts.
    fn touch_monsters(&mut self) -> Option<Touch> {
        let (hero, mut touched) = (self.hero.bounds(), None);
        let (feet_were, rise) =
            (self.hero.previous.y - Hero::SIZE.y / 2.0, hero.centre.y - self.hero.previous.y);
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            let bounds = monster.bounds();
            if !monster.is_alive() || !bounds.overlaps(&hero) {
                continue;
            }
            let is_from_above =
                feet_were >= monster.previous.y && rise < monster.position.y - monster.previous.y;
            if is_from_above && !self.kind(monster).spiky {
                self.hero.chain += 1;
                let points = self.tuning.points.stomp.saturating_mul(self.hero.chain);
                self.core.award(points);
                self.squash(index);
                self.emit(Event::Stomped { monster: index, points });
                touched = Some(Touch::Head);
            } else if (Bounds { half: bounds.half * HURTING_SHARE, ..bounds }).overlaps(&hero)
                && !self.core.timers.has(HERO, Timer::Invulnerable)
            {
                self.hero.facing = self.hero.facing.along(bounds.centre.x - hero.centre.x);
                touched = touched.or(Some(Touch::Blow(Blow::Monster)));
            }
        }
        touched
    }
}
