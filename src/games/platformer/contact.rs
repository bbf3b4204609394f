//! What happens when the hero touches something.

use glam::IVec2;

use super::course::{CHECKPOINT, GOAL, PICKUP, SPIKES, SPRING, tile};
use super::hero::Touch;
use super::movement::PIT;
use super::{Blow, Event, Hero, Platformer, Timer};
use crate::sim::{Bounds, Player, World};

/// Monsters hurt with this share of their width and height, so that a near miss is a miss.
const HURTING_SHARE: f32 = 0.75;

impl Platformer {
    /// Takes what can be taken, and notes the touch that matters most for the hero's state.
    pub(super) fn touch(&mut self, who: Player) {
        if !self.heroes[who].is_in_play() || self.is_over() {
            return;
        }
        let mut touched = self.touch_monsters(who);
        for cell in self.heroes[who].bounds().cells() {
            if self.course.grid.is(cell, PICKUP | CHECKPOINT | SPIKES | SPRING | GOAL) {
                self.take_pickup(who, cell);
                self.raise_checkpoint(who, cell);
                touched = if touched == Some(Touch::Goal) {
                    touched
                } else {
                    self.touch_cell(who, cell).or(touched)
                };
            }
        }
        self.heroes[who].touched =
            touched.or((self.heroes[who].position.y < PIT).then_some(Touch::Blow(Blow::Pit)));
    }

    fn touch_cell(&self, who: Player, cell: IVec2) -> Option<Touch> {
        let is_set_off = self.course.trigger(cell).overlaps(&self.heroes[who].bounds());
        if self.course.grid.is(cell, GOAL) {
            Some(Touch::Goal)
        } else if is_set_off && self.course.grid.is(cell, SPIKES) {
            Some(Touch::Blow(Blow::Spikes))
        } else if is_set_off && self.course.grid.is(cell, SPRING) && self.heroes[who].velocity.y <= 0.0 {
            Some(Touch::Spring(cell))
        } else {
            None
        }
    }

    fn take_pickup(&mut self, who: Player, cell: IVec2) {
        let is_it = |event: &Event| matches!(*event, Event::Coin { cell: at } | Event::Gem { cell: at } if at == cell);
        let is_there = |&index: &usize| !self.taken[index] || self.is_dead_heat(who, is_it);
        let Some(index) = self.course.pickup_at(cell).filter(is_there) else { return };
        self.taken[index] = true;
        if self.course.has(cell, tile::GEM) {
            self.gems += 1;
            self.core.award_to(who, self.tuning.points.gem);
            self.emit_for(who, Event::Gem { cell });
        } else {
            self.coins += 1;
            self.core.award_to(who, self.tuning.points.coin);
            self.emit_for(who, Event::Coin { cell });
        }
    }

    /// Whether something has gone to others in this very tick, and so can go to this player too.
    fn is_dead_heat(&self, who: Player, is_it: impl Fn(&Event) -> bool) -> bool {
        let takers = || self.core.events_by_player().filter(|(_, event)| is_it(event));
        takers().next().is_some() && takers().all(|(player, _)| player != Some(who))
    }

    fn raise_checkpoint(&mut self, who: Player, cell: IVec2) {
        let Some(cell) = self.course.checkpoint_at(cell) else { return };
        // Or else a hero who touches two flags at once would raise them by turns for ever.
        if (cell - self.heroes[who].checkpoint()).abs().max_element() > 1 || !self.is_checkpoint_raised(who) {
            self.heroes[who].respawn.raise(cell);
            self.heroes[who].hearts = self.tuning.hero.hearts;
            self.emit_for(who, Event::Checkpoint { cell });
        }
    }

    fn is_checkpoint_raised(&self, who: Player) -> bool {
        self.course.has(self.heroes[who].checkpoint(), tile::CHECKPOINT)
    }

    /// Coming down on a monster from above its middle squashes it. Any other touch hurts.
    fn touch_monsters(&mut self, who: Player) -> Option<Touch> {
        let (hero, mut touched) = (self.heroes[who].bounds(), None);
        let (feet_were, rise) =
            (self.heroes[who].previous.y - Hero::SIZE.y / 2.0, hero.centre.y - self.heroes[who].previous.y);
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            let bounds = monster.bounds();
            let is_it = |event: &Event| matches!(*event, Event::Stomped { monster, .. } if monster == index);
            if !bounds.overlaps(&hero) || !monster.is_alive() && !self.is_dead_heat(who, is_it) {
                continue;
            }
            let is_from_above =
                feet_were >= monster.previous.y && rise < monster.position.y - monster.previous.y;
            if is_from_above && !self.kind(monster).spiky {
                self.heroes[who].chain += 1;
                let points = self.tuning.points.stomp.saturating_mul(self.heroes[who].chain);
                self.core.award_to(who, points);
                self.squash(index);
                self.emit_for(who, Event::Stomped { monster: index, points });
                touched = Some(Touch::Head);
            } else if (Bounds { half: bounds.half * HURTING_SHARE, ..bounds }).overlaps(&hero)
                && !self.core.timers.has(Hero::owner(who), Timer::Invulnerable)
            {
                self.heroes[who].facing = self.heroes[who].facing.along(bounds.centre.x - hero.centre.x);
                touched = touched.or(Some(Touch::Blow(Blow::Monster)));
            }
        }
        touched
    }
}
