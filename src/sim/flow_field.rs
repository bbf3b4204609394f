//! A flow field: one search outward from the goal shows every chaser its way at once.

use glam::{IVec2, Vec2};

use super::steering::{flee, seek};
use super::{NavGrid, SIDES, cell_at, middle_of};

/// A search ends after this many cells. From further off, the way is a straight line.
const MOST_CELLS: usize = 60_000;
const UNREACHED: u16 = u16::MAX;

/// How many steps each cell is from a goal. It depends on nothing but the ground and that goal.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    size: IVec2,
    steps: Vec<u16>,
    /// The search's queue: every cell that it reached, from the goal outward.
    reached: Vec<IVec2>,
}

impl FlowField {
    /// Makes the field lead to `goal`, by a breadth-first search unless it does already.
    /// After the ground has changed, begin with a new field.
    pub fn lead_to(&mut self, goal: IVec2, ground: &NavGrid) {
        if self.reached.first() == Some(&goal) {
            return;
        }
        self.size = ground.size();
        let Self { size, steps, reached } = self;
        let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
        steps.resize(size.element_product() as usize, UNREACHED);
        reached.drain(..).for_each(|cell| steps[index(cell)] = UNREACHED);
        reached.push(goal);
        steps[index(goal)] = 0;
        let mut next = 0;
        while let Some(&cell) = reached.get(next).filter(|_| reached.len() < MOST_CELLS) {
            let further = steps[index(cell)] + 1;
            for beside in SIDES.map(|side| cell + side) {
                if ground.is_open(beside) && steps[index(beside)] == UNREACHED {
                    steps[index(beside)] = further;
                    reached.push(beside);
                }
            }
            next += 1;
        }
    }

    /// The cells from which the goal can be reached, the nearest first.
    pub fn reached(&self) -> &[IVec2] {
        &self.reached
    }

    /// How many steps a cell is from the goal, if there is a way.
    #[inline]
    pub fn steps(&self, cell: IVec2) -> Option<u16> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside
            .then(|| self.steps[(cell.y * self.size.x + cell.x) as usize])
            .filter(|&steps| steps != UNREACHED)
    }

    /// Which way to go from `from` to reach `goal`, a point in or beside the field's goal.
    #[inline]
    pub fn heading(&self, from: Vec2, goal: Vec2, ground: &NavGrid) -> Vec2 {
        let (cell, straight) = (cell_at(from), seek(from, goal));
        let Some(here @ 1..) = self.steps(cell) else { return straight };
        let is_downhill = |step: IVec2| self.steps(cell + step).is_some_and(|steps| steps < here);

        // In the open, a straight line is as short as any path along the grid, and looks better.
        let toward = self.reached[0] - cell;
        let sides = [toward.signum().with_y(0), toward.signum().with_x(0)];
        if !ground.is_tight(cell) && sides.iter().all(|&side| side == IVec2::ZERO || is_downhill(side)) {
            return straight;
        }

        // Else make for the middle of a nearer cell, which keeps a body clear of corners. The
        // choice is the same all over a cell, or a body could waver between two ways for ever.
        let downhill = |axis: IVec2| {
            let first = if toward.dot(axis) < 0 { -axis } else { axis };
            [first, -first].into_iter().find(|&step| is_downhill(step))
        };
        let step = match (downhill(IVec2::X), downhill(IVec2::Y)) {
            (Some(x), Some(y)) if is_downhill(x + y) => x + y,
            (Some(x), Some(y)) if toward.dot(y) > toward.dot(x) => y,
            (x, y) => x.or(y).expect("the search came to this cell from a nearer one"),
        };
        seek(from, middle_of(cell + step))
    }

    /// Which way to go from `from` to get further from the goal. In a dead end there is none.
    pub fn heading_away(&self, from: Vec2, goal: Vec2, ground: &NavGrid) -> Vec2 {
        let (cell, straight) = (cell_at(from), flee(from, goal));
        let Some(here) = self.steps(cell).filter(|_| ground.is_tight(cell)) else { return straight };
        let sides = SIDES.into_iter();
        let uphill = sides.filter(|&side| self.steps(cell + side) > Some(here));
        let best = uphill.max_by(|a, b| a.as_vec2().dot(straight).total_cmp(&b.as_vec2().dot(straight)));
        best.map_or(Vec2::ZERO, |side| seek(from, middle_of(cell + side)))
    }
}
