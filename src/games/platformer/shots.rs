//! What turrets and bosses throw. A shot flies straight until it meets a wall.

use super::course::SOLID;
use super::{Event, Platformer};
use crate::prelude::*;

/// How many cells a shot flies at most.
const RANGE: f32 = 24.0;

#[data(Copy)]
pub(super) struct Shot {
    pub position: Vec2,
    /// In cells a second.
    pub velocity: Vec2,
    range: f32,
}

impl Shot {
    pub const SIZE: Vec2 = Vec2::splat(0.4);

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.position, Self::SIZE)
    }
}

impl Platformer {
    pub(super) fn fire(&mut self, from: Vec2, velocity: Vec2) {
        self.shots.push(Shot { position: from, velocity, range: RANGE });
        self.emit(Event::Fired { from });
    }

    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let slide = self.slide(shot.bounds(), shot.velocity * Ticks::DELTA, SOLID);
            (shot.position, shot.range) = (slide.centre, shot.range - shot.velocity.length() * Ticks::DELTA);
            shot.range > 0.0 && !slide.blocked.any()
        });
        self.shots = shots;
    }
}
