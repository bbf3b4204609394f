//! A spatial grid: who is near a point, without asking everyone.
//!
//! The living are sorted by cell each tick, so those in a run of cells lie side by side in memory.

use glam::{IVec2, Vec2};

use super::crowd::Body;

/// A living monster, as it stood at the start of the tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbour {
    pub position: Vec2,
    pub radius: f32,
    pub index: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    size: IVec2,
    /// A power of two. Rows of the ground that lie this far apart share a row of the grid, so
    /// that a few monsters in a huge level need only a small one.
    rows: i32,
    /// Where each cell's monsters begin in `sorted`.
    starts: Vec<u32>,
    sorted: Vec<Neighbour>,
}

impl Neighbours {
    /// Sorts the living into the cells of a ground of this size: a counting sort.
    pub fn sort(&mut self, bodies: &[Body], size: IVec2) {
        self.size = size;
        self.rows = (4 + 4 * bodies.len() / size.x as usize).next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.rows.min(size.y) * size.x) as usize + 1, 0);
        let living = || (0..bodies.len() as u32).zip(bodies).filter(|(_, body)| body.is_alive());
        for (_, body) in living() {
            let cell = self.index(body.position.as_ivec2());
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each cell's entry now marks its end, and counts down to its start as the cell fills.
        self.sorted.resize(total as usize, Neighbour::default());
        for (index, &Body { position, radius, .. }) in living() {
            let cell = self.index(position.as_ivec2());
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = Neighbour { position, radius, index };
        }
    }

    /// Everyone within `reach` of a point on the ground, once each, and some who are further off.
    /// They come a row of cells at a time.
    #[inline]
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &[Neighbour]> {
        let [first, last] =
            [point - reach, point + reach].map(|at| at.as_ivec2().clamp(IVec2::ZERO, self.size - 1));
        (first.y..(last.y + 1).min(first.y + self.rows)).map(move |y| {
            let (from, to) = (self.index(first.with_y(y)), self.index(last.with_y(y)) + 1);
            &self.sorted[self.starts[from] as usize..self.starts[to] as usize]
        })
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        ((cell.y & (self.rows - 1)) * self.size.x + cell.x) as usize
    }
}
