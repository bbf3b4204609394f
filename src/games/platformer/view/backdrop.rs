//! All that lies behind and below the course, in layers that slide past at their own pace.

use std::ops::Range;

use glam::{IVec2, Vec3, vec3};

use super::Builder;
use crate::games::kit::{Frame, Palette};
use crate::scene::{Cube, Paint, Role};
use crate::sim::Random;

/// The height of the water, lava or cloud into which pits open.
const SEA_LEVEL: f32 = -0.4;
/// How far to each side of the course the widest screen sees, for each cell of depth.
const SPREAD: f32 = 0.8;
const MARGIN: f32 = 22.0;
/// Hills go on down this far, since water shows their feet.
const SUNK: f32 = 2.0;
/// Hills and mountains grow with the level up to this height, past which they would crowd it.
const MOST_RELIEF: f32 = 36.0;

impl Builder<'_> {
    pub(super) fn backdrop(&mut self, size: IVec2) {
        let (width, height) = (size.x as f32, size.y as f32);
        let span = |depth: f32| -MARGIN - depth * SPREAD..width + MARGIN + depth * SPREAD;
        let relief = height.min(MOST_RELIEF);
        self.sea(span(90.0));
        self.hills(span(13.0), 13.0, 2.0, 2.0 + relief * 0.12);
        if let Some(rock) = self.scenery.optional("vault") {
            self.vault(span(9.0), 9.0, height.max(14.0), rock);
            self.vault(span(20.0), 20.0, height.max(14.0), rock);
            self.far_wall(span(34.0), 34.0, height + 24.0, rock);
        }
        self.hills(span(28.0), 28.0, 3.5, 4.0 + relief * 0.2);
        if let Some(rock) = self.scenery.optional("mountain") {
            self.mountains(span(70.0), 70.0, 12.0 + relief * 0.6, rock);
        }
        if let Some(paint) = self.scenery.optional("cloud") {
            self.clouds(span(40.0), height, paint);
        }
    }

    /// Points along a span, from `least` to twice that apart.
    fn scatter(&mut self, span: Range<f32>, least: f32) -> Vec<f32> {
        let next = |x: &f32| Some(x + self.scenery.random.between(least, 2.0 * least));
        std::iter::successors(Some(span.start), next).take_while(|&x| x < span.end).collect()
    }

    fn sea(&mut self, span: Range<f32>) {
        const SLAB: f32 = 32.0;
        let paint = self.scenery.palette["sea"];
        for x in (span.start as i32..span.end as i32).step_by(SLAB as usize) {
            for z in [SLAB, 0.0, -SLAB, -2.0 * SLAB] {
                self.scenery.stack(vec3(x as f32, SEA_LEVEL - 1.0, z), vec3(SLAB, 1.0, SLAB), paint);
            }
        }
        for x in self.scatter(span.clone(), 0.45) {
            let foot = vec3(x, SEA_LEVEL - 0.05, self.scenery.random.between(-24.0, 8.0));
            let size = vec3(
                self.scenery.random.between(1.2, 3.5),
                self.scenery.random.between(0.1, 0.3),
                self.scenery.random.between(0.8, 2.0),
            );
            // Clear of the course, or it would look like something to land on.
            let is_clear = !(-4.0..3.5).contains(&foot.z);
            if let Some(crust) = self.scenery.optional("crust").filter(|_| is_clear) {
                self.scenery.stack(foot, size, crust);
            } else if let Some(billow) = self.scenery.optional("billow").filter(|_| is_clear) {
                self.mound(foot, size * vec3(1.6, if foot.z < 0.0 { 6.0 } else { 2.5 }, 1.6), billow);
            }
        }
        // A liquid has ripples of its own.
        for x in self.scatter(span, 0.7).into_iter().filter(|_| !paint.material.sees_behind()) {
            let foot = vec3(x, SEA_LEVEL, self.scenery.random.between(-11.0, 7.0));
            let size =
                vec3(self.scenery.random.between(0.5, 1.8), 0.04, self.scenery.random.between(0.2, 0.5));
            self.scenery.stack(foot, size, self.scenery.palette["ripple"]);
        }
    }

    /// A rolling row of columns, each `step` wide, with a tree on some.
    fn hills(&mut self, span: Range<f32>, depth: f32, step: f32, height: f32) {
        let phase = self.scenery.random.between(0.0, 100.0);
        for column in 0..((span.end - span.start) / step) as i32 {
            let along = column as f32 + phase;
            let swell = 0.5 + 0.45 * (along * 0.45).sin() + 0.25 * (along * 1.1).sin();
            let rise = (swell * height * 2.0).round() / 2.0;
            if rise <= 0.0 {
                continue;
            }
            let foot = vec3(
                span.start + column as f32 * step,
                SEA_LEVEL,
                -depth + self.scenery.random.between(-0.6, 0.6),
            );
            let paint = self.scenery.vary(self.scenery.palette["hill"], 0.05);
            let top = self.scenery.stack(foot - Vec3::Y * SUNK, vec3(step, rise + SUNK, step * 2.0), paint);
            let top = self.scenery.stack(
                top,
                vec3(step, 0.25, step * 2.0),
                paint.mix(self.scenery.palette["turf"].colour, 0.6),
            );
            if self.scenery.random.chance(0.35) {
                let scale = self.scenery.random.between(0.7, 1.1);
                self.tree(top, scale);
            }
        }
    }

    /// Stepped peaks, whose upper tiers are snow.
    fn mountains(&mut self, span: Range<f32>, depth: f32, height: f32, rock: Paint) {
        const TIERS: usize = 9;
        for x in self.scatter(span, height * 0.6) {
            let tall = height * self.scenery.random.between(0.55, 1.1);
            let mut top = vec3(x, SEA_LEVEL - 1.0, -depth + self.scenery.random.between(-10.0, 6.0));
            for tier in 0..TIERS {
                let width = tall * 1.7 * (1.0 - tier as f32 / TIERS as f32).powf(1.25);
                let paint = if tier + 3 >= TIERS { self.scenery.palette["peak"] } else { rock };
                top.x += self.scenery.random.between(-0.03, 0.03) * width;
                top = self.scenery.stack(top, vec3(width, tall / TIERS as f32, width * 0.4), paint);
            }
        }
    }

    /// Pillars and stalactites that hang from a roof above the top of the course.
    fn vault(&mut self, span: Range<f32>, depth: f32, height: f32, rock: Paint) {
        const TIERS: usize = 4;
        let roof = height + depth * 0.3;
        for x in self.scatter(span, 1.8) {
            let length = if self.scenery.random.chance(0.2) {
                roof + 1.0
            } else {
                self.scenery.random.between(0.3, 0.7) * roof
            };
            let (paint, width) = (self.scenery.vary(rock, 0.1), self.scenery.random.between(1.6, 3.0));
            let z = -depth + self.scenery.random.between(-1.5, 1.5);
            for tier in 0..TIERS {
                let girth =
                    width * if length > roof { [1.0, 0.65, 0.5, 0.8] } else { [1.0, 0.7, 0.42, 0.18] }[tier];
                let tall = length / TIERS as f32;
                self.scenery.stack(
                    vec3(x, roof - tall * (tier + 1) as f32, z),
                    vec3(girth, tall, girth),
                    paint,
                );
            }
        }
    }

    /// The back of a cave, with veins of crystal.
    fn far_wall(&mut self, span: Range<f32>, depth: f32, height: f32, rock: Paint) {
        for x in self.scatter(span, 2.0) {
            let (foot, paint) = (
                vec3(x, SEA_LEVEL, -depth + self.scenery.random.between(-2.0, 2.0)),
                self.scenery.vary(rock, 0.2),
            );
            self.scenery.stack(foot, vec3(4.1, height, 3.0), paint);
            let ledge = vec3(2.4, self.scenery.random.between(0.1, 0.6) * height, 2.0);
            let top = self.scenery.stack(foot + Vec3::Z * 2.5, ledge, paint);
            self.tree(top, 1.5);
        }
    }

    fn clouds(&mut self, span: Range<f32>, height: f32, paint: Paint) {
        for x in self.scatter(span, (200.0 / (height + 10.0)).max(2.0)) {
            let foot = vec3(
                x,
                self.scenery.random.between(13.0, height + 14.0),
                self.scenery.random.between(-48.0, -30.0),
            );
            let size =
                vec3(self.scenery.random.between(4.0, 8.0), self.scenery.random.between(1.8, 2.8), 2.0);
            self.mound(foot, size, paint);
        }
    }
}

/// Pollen, sparks or snow: a box of drifting specks that wraps around the camera.
pub fn motes(frame: &mut Frame, palette: &Palette) {
    const COUNT: usize = 70;
    const ROOM: Vec3 = vec3(44.0, 22.0, 9.0);
    let Some(&paint) = palette.paints.get("mote") else { return };
    let (mut random, time) = (Random::new(0), frame.seconds());
    let corner = frame.scene.camera.target - ROOM * vec3(0.5, 0.5, 1.1);
    for _ in 0..COUNT {
        let home = Vec3::from_array(ROOM.to_array().map(|side| random.between(0.0, side)));
        let drift =
            vec3(-0.4, -0.5, 0.0) * random.between(0.5, 1.5) * time + Vec3::X * 0.4 * (time + home.y).sin();
        let at = corner + (home + drift - corner).rem_euclid(ROOM);
        frame.add(Cube::even(at, random.between(0.04, 0.09), paint).role(Role::Effect));
    }
}
