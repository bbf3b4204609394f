//! `horde`: an open field, and a crowd that is topped up to a number that keeps rising.

use std::f32::consts::PI;

use glam::{IVec2, Vec2};

use super::ground::{Ground, bearing, middle};
use super::monster::MonsterState;
use super::stats::{GRUNT, Horde};
use super::{Arena, DIRECTOR, Timer};
use crate::games::kit::{Outcome, Tile};
use crate::sim::{Random, Ticks, cell_at, cells_between};

/// No monster appears within this many cells of the player.
const CLEARING: f32 = 14.0;
/// Monsters appear in a ring around the clearing that has this many cells for each, and some more.
const CELLS_EACH: f32 = 1.25;
const SPARE_CELLS: f32 = 1200.0;
const LEAST_HALF_SIDE: i32 = 60;
/// The field has a ruin in each square of this many cells a side.
const PLOT: i32 = 12;
/// The most newcomers in one tick.
const MOST_AT_ONCE: usize = 64;
/// How far from the player a pick-up falls.
const DROP_DISTANCE: f32 = 5.0;
/// Cells a second.
const SUNRISE_SPEED: f32 = 22.0;

/// The outer radius of a ring that has room for this many monsters.
fn ring_for(monsters: usize) -> f32 {
    (CLEARING * CLEARING + (monsters as f32 * CELLS_EACH + SPARE_CELLS) / PI).sqrt()
}

/// A walled square with room for the whole horde, strewn with ruins, and clear in the middle.
pub(super) fn field(stats: &Horde, random: &mut Random) -> Ground {
    let half_side = LEAST_HALF_SIDE.max(ring_for(stats.monsters.max(stats.peak)) as i32 + 2);
    let plots = 2 * (half_side + PLOT - 1).div_euclid(PLOT) + 1;
    let shapes = [[1, 1], [2, 2], [2, 2], [4, 1], [1, 4], [3, 1]].map(IVec2::from);
    let mut ruin =
        || (IVec2::new(random.range(2..7), random.range(2..7)), shapes[random.below(shapes.len())]);
    let ruins: Vec<_> = (0..plots * plots).map(|_| ruin()).collect();
    let size = IVec2::splat(plots * PLOT);
    Ground::new(size, |cell| {
        let (plot, within) = (cell / PLOT, cell % PLOT);
        let (corner, shape) = ruins[(plot.y * plots + plot.x) as usize];
        let is_ruin = within.cmpge(corner).all() && within.cmplt(corner + shape).all();
        let is_rim = cell.min_element() == 0 || cell.max_element() == size.x - 1;
        if is_rim || is_ruin && plot != IVec2::splat(plots / 2) { Tile::SOLID.0 } else { Tile::EMPTY.0 }
    })
}

impl Arena {
    /// Puts the first monsters on cells of their own, and starts the clock.
    pub(super) fn begin_horde(&mut self) {
        let Horde { monsters, seconds, drop_seconds, .. } = self.stats.horde;
        let (size, ring) = (self.ground.size(), CLEARING..ring_for(monsters));
        let fits =
            |&cell: &IVec2| self.ground.is_open(cell) && ring.contains(&middle(cell).distance(self.start));
        let places: Vec<_> = cells_between(IVec2::ZERO, size).filter(fits).collect();
        for (passed, &cell) in places.iter().enumerate() {
            // Selection sampling: exactly so many are chosen, each cell as likely as any other.
            if self.random.below(places.len() - passed) < monsters - self.alive {
                let position = middle(cell) + self.scatter(0.1);
                self.spawn(GRUNT, position, MonsterState::Idle);
            }
        }
        self.timers.set(DIRECTOR, seconds, Timer::Dawn);
        self.timers.repeat(DIRECTOR, Ticks(2), Ticks(1), Timer::Reinforce);
        self.timers.repeat(DIRECTOR, drop_seconds, drop_seconds, Timer::Drop);
    }

    /// Brings the crowd up to its number. That, and a newcomer's health, rise slowly at first.
    pub(super) fn reinforce(&mut self) {
        let Horde { monsters, peak, toughness, seconds, .. } = self.stats.horde;
        let progress = (self.now().seconds() / seconds.0 as f32).min(1.0);
        let wanted =
            monsters + (peak.saturating_sub(monsters) as f32 * progress * progress * progress) as usize;
        let toughness = 1.0 + (toughness - 1.0) * progress * progress;
        let outer = ring_for(wanted);
        for _ in 0..wanted.saturating_sub(self.alive).min(MOST_AT_ONCE) {
            let distance = self.random.between(CLEARING * CLEARING, outer * outer).sqrt();
            if let (Some(position), Some(kind)) = (self.place_at(distance), self.newcomer()) {
                let number = self.spawn(kind, position, MonsterState::Idle);
                // In steps of a half, so that the first newcomers still fall to one strike.
                let health = &mut self.monsters[number].health;
                *health = *health * (toughness * 2.0) as u32 / 2;
            }
        }
    }

    /// The horde has been survived, and the light spreads out from the hero to burn it away.
    pub(super) fn dawn(&mut self) {
        self.end(Outcome::Won);
        self.timers.repeat(DIRECTOR, Ticks(1), Ticks(1), Timer::Sunrise);
    }

    pub(super) fn sunrise(&mut self) {
        if self.alive == 0 {
            self.timers.cancel_kind(DIRECTOR, Timer::Sunrise);
        }
        let lit = (self.now() - self.stats.horde.seconds.ticks()).seconds() * SUNRISE_SPEED;
        for monster in 0..self.bodies.len() {
            let offset = self.bodies[monster].position - self.hero.position;
            if offset.length_squared() < lit * lit {
                self.wound(monster, u32::MAX, offset);
            }
        }
    }

    pub(super) fn drop_near_hero(&mut self) {
        if let Some(position) = (0..8).find_map(|_| self.place_at(DROP_DISTANCE)) {
            self.drop_something(position);
        }
    }

    /// A point at a distance from the player, unless the one that is drawn is not in the open.
    fn place_at(&mut self, distance: f32) -> Option<Vec2> {
        let position = self.hero.position + bearing(self.random.between(0.0, 1.0)) * distance;
        let cell = cell_at(position);
        (self.ground.is_open(cell) && !self.ground.is_tight(cell)).then_some(position)
    }

    /// One of the kinds that have joined by now, each as likely as its share.
    fn newcomer(&mut self) -> Option<u16> {
        let seconds = f64::from(self.now().seconds());
        let joined = || (0..).zip(&self.stats.kinds).filter(|(_, kind)| kind.horde_from_seconds.0 <= seconds);
        let mut lot = self.random.between(0.0, joined().map(|(_, kind)| kind.horde_share).sum());
        joined().find_map(|(number, kind)| {
            lot -= kind.horde_share;
            (lot < 0.0).then_some(number)
        })
    }
}
