//! A rough map of how far each cell is from a goal, which tells the search where to look first, and
//! a race who leads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, ivec2};

use super::course::{Course, GOAL, PLATFORMS, SOLID, SPIKES, SPRING, TRACK, tile};
use super::{Move, Platformer};
use crate::sim::{Cache, data};

/// The cost of running one cell, by which the search measures all else.
pub const CELL: i32 = 10;
/// Climbing where no jump reaches is not ruled out, since a stomp may do it: it is only dear.
const FLYING: i32 = 20 * CELL;
const GLIDING: i32 = 2 * CELL;
const DANGER: i32 = 6 * CELL;
/// The cost of a cell from which walls shut the goal off, and the least that is more than any path's.
pub const SHUT_OFF: i32 = 1 << 29;
/// The effort of mapping a cell.
const EFFORT: u64 = 6;

/// The cells that wait to be mapped, the cheapest first.
type Frontier = BinaryHeap<Reverse<(i32, [i32; 2])>>;

/// Dijkstra's search, outward from the goal over the level and a rim of one cell around it.
#[data]
pub(super) struct DistanceMap {
    size: IVec2,
    /// A goal, or the start of a level that has none.
    goal: IVec2,
    /// How many whole cells a jump and a spring rise.
    jump: i32,
    spring: i32,
    /// Whether walls can be climbed.
    climbs: bool,
    /// Whether it leads to the level's goal, for which the doors are open.
    is_last: bool,
    costs: Vec<i32>,
    open: Cache<Frontier>,
    /// The costs of the coins that have been mapped, from the nearest to the goal.
    coins: Vec<i32>,
}

impl DistanceMap {
    pub fn new(game: &Platformer, goals: &[IVec2]) -> Self {
        let (course, jump, mut open) = (&game.course, game.tuning.jump, Cache::<BinaryHeap<_>>::default());
        open.extend(goals.iter().map(|goal| Reverse((0, goal.to_array()))));
        Self {
            jump: jump.height as i32,
            spring: jump.spring_height as i32,
            costs: vec![SHUT_OFF; (course.grid.size() + 2).element_product() as usize],
            open,
            coins: Vec::new(),
            size: course.grid.size(),
            climbs: game.has_move(Move::WallJump) || course.level.find(tile::CLAWS).next().is_some(),
            is_last: goals == course.goals,
            goal: goals.first().copied().unwrap_or(course.level.player()),
        }
    }

    /// Maps more cells for as long as `effort` lasts, and says whether the map is whole.
    pub fn spread(&mut self, course: &Course, effort: &mut u64) -> bool {
        while *effort > 0 {
            let Some(Reverse((cost, cell))) = self.open.pop() else { return true };
            let (cell, index) = (IVec2::from(cell), self.index(cell.into()));
            if self.costs[index] != SHUT_OFF {
                continue;
            }
            *effort = effort.saturating_sub(EFFORT);
            self.costs[index] = cost;
            if course.has(cell, tile::COIN) {
                self.coins.push(cost);
            }
            let (across, up) =
                if self.is_in_reach(cell, course) { (CELL, CELL / 2) } else { (GLIDING, FLYING) };
            let danger = if cell.y < 0 || course.grid.is(cell, SPIKES) { DANGER } else { 0 };
            for (step, price) in
                [(IVec2::X, across), (IVec2::NEG_X, across), (IVec2::Y, up), (IVec2::NEG_Y, 2)]
            {
                let from = cell - step;
                let is_wall = course.grid.is(from, SOLID) || !self.is_last && course.has(from, tile::DOOR);
                if !is_wall && self.costs[self.index(from)] == SHUT_OFF {
                    let cost =
                        if self.is_last && course.grid.is(from, GOAL) { 0 } else { cost + price + danger };
                    let from = self.on_map(from);
                    self.open.push(Reverse((cost, from.to_array())));
                }
            }
        }
        false
    }

    /// How far a cell is from the goal: as the crow flies, if walls shut that off.
    pub fn distance(&self, cell: IVec2) -> i32 {
        let beyond = (cell.x - self.on_map(cell).x).abs() * CELL;
        match self.costs[self.index(cell)] {
            SHUT_OFF => SHUT_OFF + (cell - self.goal).abs().element_sum() * CELL,
            cost => cost + beyond,
        }
    }

    /// How many coins lie further from the goal than `distance`.
    pub fn coins_behind(&self, distance: i32) -> i32 {
        (self.coins.len() - self.coins.partition_point(|&cost| cost <= distance + CELL)) as i32
    }

    /// Whether there is something below a cell, or beside that, from which to get up to it.
    fn is_in_reach(&self, cell: IVec2, Course { grid, .. }: &Course) -> bool {
        (-1..=1).any(|x| {
            if self.climbs && grid.is(cell + ivec2(x, 0), SOLID) {
                return true;
            }
            let mut below =
                (1..=self.spring.max(self.jump) + 1).map(|depth| (depth, cell + ivec2(x, -depth)));
            below.find(|&(_, cell)| grid.is(cell, PLATFORMS | TRACK | SPRING | SPIKES)).is_some_and(
                |(depth, cell)| grid.is(cell, SPRING) || depth <= self.jump + 1 && !grid.is(cell, SPIKES),
            )
        })
    }

    fn on_map(&self, cell: IVec2) -> IVec2 {
        cell.clamp(IVec2::NEG_ONE, self.size)
    }

    fn index(&self, cell: IVec2) -> usize {
        let IVec2 { x, y } = self.on_map(cell) + 1;
        (y * (self.size.x + 2) + x) as usize
    }
}
