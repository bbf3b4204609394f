//! How far a hero is from finishing: first each key and power-up, then the boss, and then the goal.

use super::course::{Course, tile};
use super::distance_map::{CELL, DistanceMap};
use super::{Boss, BossState, Platformer};
use crate::prelude::*;

/// What each leg that is still to come adds: more than any way along one.
const LEG: i32 = 100_000;
/// Only so many errands get a map. The search has to stumble on any others.
const MOST_ERRANDS: usize = 8;
/// What each stomp that a boss can still take adds. It is more than the ticks of any pattern.
const ROUND: i32 = 4000;

#[data]
pub(super) struct Itinerary {
    /// The place of each among the course's pickups, and the way there. The nearest to the start is first.
    errands: Vec<(usize, DistanceMap)>,
    to_boss: Option<DistanceMap>,
    pub to_goal: DistanceMap,
}

impl Itinerary {
    pub fn new(game: &Platformer) -> Self {
        let (course, start) = (&game.course, game.course.level.player());
        let is_errand =
            |&index: &usize| tile::ERRANDS.iter().any(|&tile| course.has(course.pickups[index], tile));
        let mut errands = Vec::from_iter((0..course.pickups.len()).filter(is_errand));
        errands.sort_by_key(|&index| (course.pickups[index] - start).abs().element_sum());
        let with_map = |index: usize| (index, DistanceMap::new(game, &[course.pickups[index]]));
        Self {
            errands: errands.into_iter().take(MOST_ERRANDS).map(with_map).collect(),
            to_boss: course.level.find(tile::BOSS).next().map(|cell| DistanceMap::new(game, &[cell])),
            to_goal: DistanceMap::new(game, &course.goals),
        }
    }

    /// Maps more cells for as long as `effort` lasts, and says whether every map is whole.
    pub fn spread(&mut self, course: &Course, effort: &mut u64) -> bool {
        let mut maps =
            self.errands.iter_mut().map(|(_, map)| map).chain(&mut self.to_boss).chain([&mut self.to_goal]);
        maps.all(|map| map.spread(course, effort))
    }

    /// For a hero in this cell.
    pub fn distance(&self, game: &Platformer, cell: IVec2) -> i32 {
        let mut errands = self.errands.iter().filter(|&&(index, _)| !game.taken[index]);
        let boss =
            game.boss.as_ref().filter(|boss| boss.state() != BossState::Beaten).zip(self.to_boss.as_ref());
        match (errands.next(), boss) {
            (Some((_, map)), _) => map.distance(cell) + LEG * (3 + errands.count() as i32),
            (None, Some((boss, map))) if boss.state() == BossState::Asleep => map.distance(cell) + 2 * LEG,
            (None, Some((boss, _))) => fight_left(boss, cell, game.now()) + LEG,
            (None, None) => self.to_goal.distance(cell),
        }
    }
}

/// While a boss attacks, to last is progress. Once it is dazed, to get over its head is.
fn fight_left(boss: &Boss, cell: IVec2, now: Ticks) -> i32 {
    let (age, way) = ((now - boss.machine.since()).0 as i32, boss.position + Vec2::Y * 2.0 - middle_of(cell));
    let rounds = ROUND * (boss.health as i32 - i32::from(boss.is_stomped));
    match boss.state() {
        _ if boss.is_stomped => rounds + ROUND - 1,
        BossState::Dazed => rounds + (way.abs().element_sum() * CELL as f32) as i32,
        BossState::Attacking => rounds + ROUND - 200 - 2 * age + (way.x.abs() - 4.0).abs() as i32,
        _ => rounds + ROUND - 2 - 2 * age,
    }
}
