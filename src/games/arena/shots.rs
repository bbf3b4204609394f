//! What monsters have fired.

use super::kind::Kind;
use super::{Event, Hero, Timer, hero};
use crate::prelude::*;

pub(super) const RADIUS: f32 = 0.15;
/// Cells a second.
const SPEED: f32 = 6.5;
/// How far a shot flies, in attack ranges.
const RANGE: f32 = 2.0;

#[data(Default)]
pub(super) struct Shots(pub Vec<Shot>);

#[data(Copy)]
pub(super) struct Shot {
    pub position: Vec2,
    /// Cells a tick.
    pub velocity: Vec2,
    damage: u32,
    /// How many more cells it flies.
    range: f32,
}

impl Shots {
    pub fn fire(&mut self, position: Vec2, direction: Vec2, kind: &Kind) {
        let velocity = direction * SPEED * Ticks::DELTA;
        self.0.push(Shot { position, velocity, damage: kind.damage, range: kind.attack_range * RANGE });
    }

    /// Moves them, and gives for each hero the damage of the worst that hits. A wall stops one, and so
    /// does a hero who is neither dashing nor down.
    pub fn fly(&mut self, ground: &NavGrid, heroes: &[Hero]) -> [Option<u32>; Player::MOST] {
        let mut worst_hits = [None; Player::MOST];
        self.0.retain_mut(|shot| {
            let from = shot.position;
            shot.position += shot.velocity;
            shot.range -= SPEED * Ticks::DELTA;
            let flies = shot.range > 0.0
                && ground.contains(cell_at(shot.position))
                && ground.sees(from, shot.position);
            let mut is_stopped = !flies;
            for (hero, worst) in
                heroes.iter().zip(&mut worst_hits).filter(|(hero, _)| flies && hero.is_alive())
            {
                if shot.position.distance(hero.position) < hero::RADIUS + RADIUS && !hero.is_dashing() {
                    (*worst, is_stopped) = ((*worst).max(Some(shot.damage)), true);
                }
            }
            !is_stopped
        });
        worst_hits
    }

    pub fn parry(&mut self, is_covered: impl Fn(Vec2) -> bool, core: &mut Core<Timer, Event>) {
        let parried = self.0.extract_if(.., |shot| is_covered(shot.position));
        core.events.extend(parried.map(|shot| Event::Parried { at: shot.position }));
    }
}
