//! What happens when the hero touches something.

use glam::IVec2;

use super::course::{CHECKPOINT, GOAL, PICKUP, SPIKES, SPRING, tile};
use super::hero::Touch;
use super::movement::PIT;
use super::{Blow, BossState, Event, Hero, Move, Platformer, Timer};
use crate::sim::{Bounds, Player, World};

/// Monsters hurt with this share of their width and height, so that a near miss is a miss.
const HURTING_SHARE: f32 = 0.75;

impl Platformer {
    /// Takes what can be taken, and notes the touch that matters most for the hero's state.
    pub(super) fn touch(&mut self, who: Player) {
        if !self.heroes[who].is_in_play() || self.is_over() {
            return;
        }
        let mut touched =
            self.touch_monsters(who).or_else(|| self.touch_boss(who)).or_else(|| self.touch_shots(who));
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
        if self.course.has(cell, tile::KEY) {
            self.blocks.keys_left -= 1;
            self.emit_for(who, Event::Key { cell });
        } else if self.course.has(cell, tile::FEATHER) || self.course.has(cell, tile::CLAWS) {
            let trick = if self.course.has(cell, tile::FEATHER) { Move::Dash } else { Move::WallJump };
            self.moves[trick as usize] = true;
            self.emit_for(who, Event::Learnt { trick });
        } else if self.course.has(cell, tile::GEM) {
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

    /// A boss can be stomped only while it is dazed, and hurts only while it attacks.
    fn touch_boss(&mut self, who: Player) -> Option<Touch> {
        let (hero, boss) = (&self.heroes[who], self.boss.as_mut()?);
        let is_from_above = hero.previous.y - Hero::SIZE.y / 2.0 >= boss.position.y && hero.velocity.y < 0.0;
        match boss.state() {
            BossState::Dazed if is_from_above && boss.bounds().overlaps(&hero.bounds()) => {
                let points = self.tuning.boss.points;
                boss.is_stomped = true;
                self.core.award_to(who, points);
                self.emit_for(who, Event::BossStomped { points });
                Some(Touch::Head)
            }
            BossState::Attacking => {
                let bounds = boss.bounds();
                self.hit_by(who, bounds)
            }
            _ => None,
        }
    }

    fn touch_shots(&mut self, who: Player) -> Option<Touch> {
        (0..self.shots.len()).find_map(|index| self.hit_by(who, self.shots[index].bounds()))
    }

    /// The blow of something that hurts, if it reaches the hero. They turn to it, and so are thrown away from it.
    fn hit_by(&mut self, who: Player, bounds: Bounds) -> Option<Touch> {
        let hero = &mut self.heroes[who];
        let hits = (Bounds { half: bounds.half * HURTING_SHARE, ..bounds }).overlaps(&hero.bounds())
            && !self.core.timers.has(Hero::owner(who), Timer::Invulnerable);
        hits.then(|| {
            hero.facing = hero.facing.along(bounds.centre.x - hero.position.x);
            Touch::Blow(Blow::Monster)
        })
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
            } else {
                touched = touched.or(self.hit_by(who, bounds));
            }
        }
        touched
    }
}
