//! Pictures of the swatches. The game draws a small level with each, and its cubes are pressed flat.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::swatch::Swatch;
use super::viewport::Plane;
use crate::arcade::run::{Driver, Run};
use crate::arcade::{GameContent, Presenter};
use crate::games::kit::{Art, Level, ModeInfo, Tile};
use crate::scene::{Colour, Cube, Rect, Scene};
use crate::sim::middle_of;

/// That level's size, and where the swatch goes: twice, since a portal needs both its ends.
const SIZE: IVec2 = ivec2(13, 8);
const CELLS: [IVec2; 2] = [ivec2(10, 3), ivec2(5, 3)];
/// Wider cubes are the sea or the hills.
const WIDEST: f32 = 4.0;

/// Rectangles from the back to the front, which fit a square of side 1 round the origin.
pub(super) type Icon = Vec<(Rect, Colour)>;

/// It is empty if the game draws nothing for the swatch.
pub(super) fn of(
    swatch: &Swatch,
    setting: Option<String>,
    loaded: &GameContent,
    mode: &'static ModeInfo,
    art: &Art,
) -> Icon {
    if let Swatch::Model(name) = swatch {
        return flattened(art.models[name].pose(&Default::default(), 0.0), 0.0);
    }
    let (info, mut level) = (loaded.cabinet.info, Level::default().part(IVec2::ZERO, SIZE));
    level.setting = setting;
    level.set(IVec2::ONE, Tile::PLAYER.0);
    swatch.paint(CELLS, &mut level, info);
    let Ok(run) = Run::new(loaded.setup(mode, Some(loaded.cabinet.mend(level).0), 1), Driver::Player) else {
        return Icon::new();
    };
    let mut scene = Scene::new(2.0);
    Presenter::default().view(&run, art, 1.0, &mut scene);

    let middle = Plane::of(info, run.game(), IVec2::ZERO).place(middle_of(CELLS[1]));
    // From the side, a flag reaches up and to the right. From above, the next cell has a floor of its own.
    let (centre, reach) = match info.is_seen_from_side {
        true => (middle + Vec3::new(0.0, 1.0, -0.5), Vec3::new(1.6, 2.2, 1.2)),
        false => (middle, Vec3::new(0.75, 4.0, 0.75)),
    };
    let is_near =
        |cube: &&Cube| (cube.centre - centre).abs().cmplt(reach).all() && cube.size.max_element() < WIDEST;
    let near =
        || scene.still.iter().flat_map(|batch| batch.cubes()).chain(&scene.moving).filter(is_near).copied();
    let stands_out = |cube: &Cube| cube.bounds()[1].y > 0.01;
    match info.is_seen_from_side {
        true => flattened(near(), 0.0),
        false if near().any(|cube| stands_out(&cube)) => flattened(near().filter(stands_out), 0.7),
        false => flattened(near(), FRAC_PI_2),
    }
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
