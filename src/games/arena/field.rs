//! The horde's maps: a walled square, cut into plots, with something in the way in each.

use super::horde::ring_for;
use super::stats::Horde;
use crate::prelude::*;

const LEAST_HALF_SIDE: i32 = 60;
/// How many cells a side a plot has.
const PLOT: i32 = 12;

#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub(super) enum Map {
    /// Small ruins.
    Moor,
    /// Lakes, which shots cross and feet do not.
    Tundra,
    /// Long walls and streams of lava, which make lanes.
    Ashlands,
}

impl Map {
    /// What a plot may hold: its width and depth in cells, and what it is.
    fn obstacles(self) -> [([i32; 2], Terrain); 6] {
        use Terrain::{Wall, Water};
        match self {
            Self::Moor => [[1, 1], [2, 2], [2, 2], [4, 1], [1, 4], [3, 1]].map(|size| (size, Wall)),
            Self::Tundra => [
                ([5, 4], Water),
                ([4, 5], Water),
                ([5, 3], Water),
                ([3, 3], Water),
                ([1, 1], Wall),
                ([2, 1], Wall),
            ],
            Self::Ashlands => [
                ([9, 1], Wall),
                ([1, 9], Wall),
                ([8, 1], Wall),
                ([1, 8], Wall),
                ([8, 2], Water),
                ([2, 8], Water),
            ],
        }
    }
}

/// It has room for the whole horde, and is clear in the middle.
pub(super) fn field(stats: &Horde, random: &mut Random) -> NavGrid {
    let half_side = LEAST_HALF_SIDE.max(ring_for(stats.monsters.max(stats.peak)) as i32 + 2);
    let (plots, obstacles) = (2 * (half_side + PLOT - 1).div_euclid(PLOT) + 1, stats.map.obstacles());
    let mut obstacle = || {
        let corner = IVec2::new(random.range(2..7), random.range(2..7));
        let (size, terrain) = obstacles[random.below(obstacles.len())];
        (corner.min(PLOT - 1 - IVec2::from(size)), IVec2::from(size), terrain)
    };
    let placed: Vec<_> = (0..plots * plots).map(|_| obstacle()).collect();
    let size = IVec2::splat(plots * PLOT);
    NavGrid::new(size, |cell| {
        let (plot, within) = (cell / PLOT, cell % PLOT);
        let (corner, shape, terrain) = placed[(plot.y * plots + plot.x) as usize];
        match within.cmpge(corner).all() && within.cmplt(corner + shape).all() {
            _ if cell.min_element() == 0 || cell.max_element() == size.x - 1 => Terrain::Wall,
            true if plot != IVec2::splat(plots / 2) => terrain,
            _ => Terrain::Open,
        }
    })
}
