//! A spatial grid: who is near a point, without asking everyone.
//!
//! A crowd is sorted by cell each tick, so those in a run of cells lie side by side in memory.

use glam::{IVec2, Vec2};

/// Someone in a crowd, as they stood when it was sorted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbour {
    /// Their middle.
    pub position: Vec2,
    /// How much room they take.
    pub radius: f32,
    /// The number by which the game knows them.
    pub index: u32,
}

/// A crowd, sorted by cell: Unity's `OverlapCircle`, for a hundred thousand.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    size: IVec2,
    /// A power of two. Rows of the ground that lie this far apart share a row of the grid, so
    /// that a few people in a huge level need only a small one.
    rows: i32,
    /// Where each cell's members begin in `sorted`.
    starts: Vec<u32>,
    sorted: Vec<Neighbour>,
}

impl Neighbours {
    /// Sorts a crowd of at most `most`, who all stand on a ground of this size: a counting sort.
    pub fn sort(&mut self, crowd: impl Iterator<Item = Neighbour> + Clone, most: usize, size: IVec2) {
        self.size = size;
        self.rows = (4 + 4 * most / size.x as usize).next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.rows.min(size.y) * size.x) as usize + 1, 0);
        for member in crowd.clone() {
            let cell = self.index(member.position.as_ivec2());
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each cell's entry now marks its end, and counts down to its start as the cell fills.
        self.sorted.resize(total as usize, Neighbour::default());
        for member in crowd {
            let cell = self.index(member.position.as_ivec2());
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = member;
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
