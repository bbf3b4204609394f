//! Moving platforms. Where one is follows from the tick alone.

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

use super::course::tile;
use super::tuning;
use crate::games::kit::{Level, Tile};
use crate::sim::{Bounds, Seconds, Ticks};

/// A row of `L`, which shuttles along the `-` beside it or the `|` above and below it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    /// The middle of its top, at the left or lower end of its track and at the other.
    pub ends: [Vec2; 2],
    pub width: f32,
    /// From one end to the other.
    trip: u32,
    rest: u32,
    /// How far into its round it starts, so that it starts where it is drawn.
    head_start: u32,
}

impl Lift {
    pub fn all_in(level: &Level, tuning: &tuning::Lift) -> Vec<Self> {
        let left_ends = level.find(tile::LIFT).filter(|&cell| level.at(cell - IVec2::X) != tile::LIFT.0);
        left_ends.map(|cell| Self::new(level, cell, tuning)).collect()
    }

    fn new(level: &Level, left: IVec2, tuning: &tuning::Lift) -> Self {
        let run = |from: IVec2, step: IVec2, tile: Tile| {
            (1..).take_while(|&count| level.at(from + step * count) == tile.0).count() as i32
        };
        let width = 1 + run(left, IVec2::X, tile::LIFT);
        let shaft = |step| (0..width).map(|x| run(left + ivec2(x, 0), step, tile::SHAFT)).max().unwrap_or(0);
        let rails =
            [run(left, IVec2::NEG_X, tile::RAIL), run(left + ivec2(width - 1, 0), IVec2::X, tile::RAIL)];
        let (axis, [back, ahead]) = match rails {
            [0, 0] => (Vec2::Y, [shaft(IVec2::NEG_Y), shaft(IVec2::Y)]),
            _ => (Vec2::X, rails),
        };
        let top = left.as_vec2() + vec2(width as f32 / 2.0, 1.0);
        let time = |cells: i32| Seconds(f64::from(cells as f32 / tuning.speed)).ticks().0;
        let (trip, rest) = (time(back + ahead).max(1), tuning.rest_seconds.ticks().0);
        let ends = [top - axis * back as f32, top + axis * ahead as f32];
        Self {
            ends,
            width: width as f32,
            trip,
            rest,
            head_start: if back == 0 { 0 } else { rest + time(back) },
        }
    }

    /// How far it is through its round of rest, trip, rest and trip back.
    pub fn phase(&self, tick: Ticks) -> u32 {
        tick.0.wrapping_add(self.head_start) % (2 * (self.rest + self.trip))
    }

    /// The middle of its top.
    pub fn top(&self, tick: Ticks) -> Vec2 {
        let (phase, leg) = (self.phase(tick), self.rest + self.trip);
        let part = (phase % leg).saturating_sub(self.rest) as f32 / self.trip as f32;
        let eased = part * part * (3.0 - 2.0 * part);
        self.ends[0] + (self.ends[1] - self.ends[0]) * if phase < leg { eased } else { 1.0 - eased }
    }

    /// Whether any part of its track comes within `margin` of a point.
    pub fn passes_near(&self, point: Vec2, margin: f32) -> bool {
        let [from, to] = self.ends;
        Bounds::new(from.midpoint(to), to - from + Vec2::X * self.width)
            .overlaps(&Bounds { centre: point, half: Vec2::splat(margin) })
    }
}
