//! What a monster can tell of the world: ledges, walls, room to walk, and the hero.

use glam::{IVec2, Vec2, vec2};

use super::course::{Course, PLATFORMS, SOLID, SPIKES, SPRING};
use super::tuning::Behaviour;
use super::{Hero, Monster, Platformer};
use crate::sim::cell_at;

/// Under a cell, so that at no speed can the ledge ray reach over a gap.
const FURTHEST_LOOK: f32 = 0.95;
/// A wall this near is touched.
const TOUCHING: f32 = 0.002;
/// A rammer sees a hero who is no more than this above or below it.
const SIGHT_HEIGHT: f32 = 1.0;

/// Why a monster cannot walk on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    /// There is no ground this far ahead.
    Ledge(f32),
    Wall,
}

impl Course {
    /// Whether a cell is one that no monster walks into.
    pub(super) fn stops_monsters(&self, cell: IVec2) -> bool {
        self.grid.is(cell, SOLID | SPIKES | SPRING) || self.block_at(cell).is_some()
    }
}

impl Platformer {
    /// Where the hero is who is nearest to a point. Of two as near, their seats do not decide.
    pub(super) fn nearest_hero(&self, point: Vec2) -> Vec2 {
        let rank = |hero: &Hero| (!hero.is_in_play(), hero.position.distance(point), hero.position.x);
        let nearest =
            self.heroes.iter().reduce(|best, hero| if rank(hero) < rank(best) { hero } else { best });
        nearest.map_or(point, |hero| hero.position)
    }

    /// The ends of the ray that feels for the ground ahead.
    pub(super) fn ledge_ray(&self, monster: &Monster) -> [Vec2; 2] {
        let ahead = monster.position.x + self.look_ahead(monster, monster.speed) * monster.facing.sign();
        // A monster that has landed on a brink hangs over it, and could else reach across a gap.
        let (middle, reach) = (self.foothold(monster).x as f32 + 0.5, 0.5 + FURTHEST_LOOK);
        let from = monster.position.with_x(ahead.clamp(middle - reach, middle + reach));
        [from, from - Vec2::Y]
    }

    /// Why a monster cannot walk on, if it cannot.
    pub(super) fn obstacle(&self, monster: &Monster) -> Option<Obstacle> {
        let ([from, to], grid) = (self.ledge_ray(monster), &self.course.grid);
        // A plank that the ray starts in is overhead, and is not ground.
        let hit = grid.raycast(from, from, SOLID).or_else(|| grid.raycast(from.midpoint(to), to, PLATFORMS));
        if hit.is_none() {
            return Some(Obstacle::Ledge(self.look_ahead(monster, monster.speed)));
        }
        let slide = grid.slide_among(monster.bounds(), vec2(TOUCHING * monster.facing.sign(), 0.0), |cell| {
            self.course.stops_monsters(cell)
        });
        slide.blocked.x.then_some(Obstacle::Wall)
    }

    /// The seconds that the walk between two turns would take at its speed, if that is too short.
    pub(super) fn cramped(&self, monster: &Monster) -> Option<f32> {
        let (pace, least) = (f32::from(monster.speed.abs()), self.kind(monster).wander.least_walk_seconds);
        let room = |side| self.room(monster, side * monster.speed, pace * least + 1.0);
        let seconds = (room(1) + room(-1)).max(0.0) / pace;
        (seconds < least).then_some(seconds)
    }

    /// How far a monster could walk at `speed` before it has to turn, looking no further than
    /// `enough`. It is negative if the monster is past that point.
    pub(super) fn room(&self, monster: &Monster, speed: i8, enough: f32) -> f32 {
        let half = Monster::SIZE.x / 2.0;
        let (mut cell, side) = (self.foothold(monster), i32::from(speed.signum()));
        loop {
            cell.x += side;
            let distance = (cell.x as f32 + 0.5 - monster.position.x) * side as f32 - 0.5;
            if !self.has_ground(cell) {
                return distance - self.look_ahead(monster, speed);
            } else if self.course.stops_monsters(cell) {
                return distance - half;
            } else if distance > enough + FURTHEST_LOOK {
                return enough;
            }
        }
    }

    /// How far off the hero is at whom a turret could fire.
    pub(super) fn target(&self, monster: &Monster) -> Option<f32> {
        let Behaviour::Shoot { sight, .. } = self.kind(monster).behaviour else { return None };
        let offset = (self.nearest_hero(monster.position) - monster.position).abs();
        (offset.x < sight && offset.y < sight / 2.0).then_some(offset.x)
    }

    /// How far off the nearest hero is who is in front of a rammer and in plain sight.
    pub(super) fn sighting(&self, monster: &Monster) -> Option<f32> {
        let Behaviour::Charge { sight, .. } = self.kind(monster).behaviour else { return None };
        let distance = |hero: &Hero| {
            let offset = hero.position - monster.position;
            let distance = offset.x * monster.facing.sign();
            let is_seen = (0.0..sight).contains(&distance)
                && offset.y.abs() < SIGHT_HEIGHT
                && hero.is_in_play()
                && self.course.grid.raycast(monster.position, hero.position, SOLID).is_none();
            is_seen.then_some(distance)
        };
        self.heroes.iter().filter_map(distance).reduce(f32::min)
    }

    /// The cell that a monster stands in: the one at its middle, unless only one at its side has ground.
    fn foothold(&self, monster: &Monster) -> IVec2 {
        let under = [0.0, -0.5, 0.5].map(|x| cell_at(monster.position + Vec2::X * x * Monster::SIZE.x));
        under.into_iter().find(|&cell| self.has_ground(cell)).unwrap_or(under[0])
    }

    fn has_ground(&self, cell: IVec2) -> bool {
        self.course.grid.is(cell - IVec2::Y, PLATFORMS) || self.course.grid.is(cell, SOLID)
    }

    fn look_ahead(&self, monster: &Monster, speed: i8) -> f32 {
        (self.kind(monster).wander.look_ahead_seconds * f32::from(speed.abs())).min(FURTHEST_LOOK)
    }
}
