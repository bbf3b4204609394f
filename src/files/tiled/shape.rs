//! The cells that a polygon or a line takes. Points are measured in cells, with y downward.

use glam::{IVec2, Vec2};

use crate::sim::cells_between;

/// Those from `first` up to `end` whose middles lie inside a polygon.
pub(super) fn inside(points: &[Vec2], first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    let edges = move || points.iter().zip(points.iter().cycle().skip(1));
    cells_between(first, end).filter(move |cell| {
        // A little low, so that a slope through the middles gives steps that can be stood on.
        let at = cell.as_vec2() + Vec2::new(0.5, 0.51);
        let crosses = |(a, b): &(&Vec2, &Vec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        edges().filter(crosses).count() % 2 == 1
    })
}

/// Those right under a line, which is the top of something to stand on.
pub(super) fn under(points: &[Vec2]) -> impl Iterator<Item = IVec2> {
    points.array_windows().flat_map(|&[a, b]| {
        let steps = (b - a).abs().max_element().round().max(1.0);
        (0..steps as u32)
            .map(move |step| (a.lerp(b, (step as f32 + 0.5) / steps) + Vec2::Y * 0.49).floor().as_ivec2())
    })
}
