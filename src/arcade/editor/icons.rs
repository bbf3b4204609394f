//! Pictures of the swatches. The game draws a level that has one of each, and their cubes are pressed flat.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::swatch::Swatch;
use super::viewport::Plane;
use crate::arcade::run::{Driver, Run};
use crate::arcade::{Content, Presenter};
use crate::games::kit::{Level, ModeInfo, Tile};
use crate::scene::{Colour, Cube, Rect, Scene};
use crate::sim::{cells_between, middle_of};

/// From one swatch to the next in that level, in cells.
const SPACING: i32 = 6;
/// A cube is a swatch's if it is no further than this from the middle of its cell.
const REACH: f32 = 1.3;

/// Rectangles from the back to the front, which fit a square of side 1 round the origin.
pub(super) type Icon = Vec<(Rect, Colour)>;

/// An icon for each swatch, in a level's setting. It is empty for one that the game draws nothing for.
pub(super) fn of(
    swatches: &[Swatch],
    like: &Level,
    game: usize,
    mode: &'static ModeInfo,
    content: &Content,
) -> Vec<Icon> {
    let (loaded, info) = (&content.games[game], content.games[game].cabinet.info);
    let size = ivec2(swatches.len() as i32 + 1, 3) * SPACING;
    let (mut level, cell_of) =
        (Level::default().part(IVec2::ZERO, size), |index: usize| ivec2(index as i32 + 1, 1) * SPACING);
    level.setting.clone_from(&like.setting);
    level.set(IVec2::ZERO, Tile::PLAYER.0);
    cells_between(IVec2::X, size.with_y(1)).for_each(|cell| level.set(cell, Tile::SOLID.0));
    for (index, swatch) in
        swatches.iter().enumerate().filter(|(_, swatch)| !matches!(swatch, Swatch::Model(_)))
    {
        // Twice, since a portal needs both its ends.
        swatch.paint([cell_of(index) + IVec2::Y * SPACING, cell_of(index)], &mut level, info);
    }
    let Ok(run) = Run::new(loaded.setup(mode, Some(loaded.cabinet.mend(level).0), 1), Driver::Player) else {
        return Vec::new();
    };
    let (plane, mut scene, mut presenter) =
        (Plane::of(info, run.game(), IVec2::ZERO), Scene::new(1.0), Presenter::default());
    presenter.view(&run, &content.art, 1.0, &mut scene);
    let cubes = || scene.still.iter().flat_map(|batch| batch.cubes()).chain(&scene.moving);
    let icon = |(index, swatch): (usize, &Swatch)| match swatch {
        Swatch::Model(name) => flattened(content.art.models[name].pose(&Default::default(), 0.0), 0.0),
        _ if info.is_seen_from_side => {
            let middle = plane.place(middle_of(cell_of(index))) - Vec3::Z / 2.0;
            flattened(
                cubes()
                    .copied()
                    .filter(|cube| cube.centre.distance(middle) < REACH && cube.size.max_element() < 4.0),
                0.0,
            )
        }
        _ => {
            let is_its = |cube: &Cube| {
                plane.point(cube.centre).distance(middle_of(cell_of(index))) < 0.9
                    && cube.size.max_element() < 4.0
            };
            let stands_out = |cube: &Cube| cube.bounds()[1].y > 0.02;
            let has_more = cubes().filter(|it| is_its(it)).any(stands_out);
            flattened(cubes().copied().filter(|it| is_its(it) && (stands_out(it) || !has_more)), 0.7)
        }
    };
    swatches.iter().enumerate().map(icon).collect()
}

/// Looks at some cubes from the front, and from above by `pitch` radians.
fn flattened(cubes: impl Iterator<Item = Cube>, pitch: f32) -> Icon {
    const MOST_CUBES: usize = 400;
    let (sin, cos) = pitch.sin_cos();
    let mut cubes = Vec::from_iter(cubes.map(|cube| (cube.bounds(), cube.colour())));
    cubes.sort_by(|([a, b], _), ([c, d], _)| (d - c).element_product().total_cmp(&(b - a).element_product()));
    cubes.truncate(MOST_CUBES);
    cubes.sort_by(|([_, a], _), ([_, b], _)| (a.z * cos + a.y * sin).total_cmp(&(b.z * cos + b.y * sin)));
    let rect = |[least, most]: [Vec3; 2]| Rect {
        min: vec2(least.x, least.z * sin - most.y * cos),
        max: vec2(most.x, most.z * sin - least.y * cos),
    };
    let all = cubes
        .iter()
        .map(|it| rect(it.0))
        .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
        .unwrap_or_default();
    let fitted = |point: Vec2| (point - all.centre()) / all.size().max_element();
    cubes
        .into_iter()
        .map(|(bounds, colour)| {
            (Rect { min: fitted(rect(bounds).min), max: fitted(rect(bounds).max) }, colour)
        })
        .collect()
}
