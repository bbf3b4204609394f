//! The inspector: one subject's state machine, animator and timers, and its guides in the world.

mod export;
mod graph;
mod panel;

pub use export::TestFile;
pub(super) use panel::WIDTH;

use std::f32::consts::TAU;

use glam::{BVec3, Vec2, Vec3, vec2};

use super::view::{Canvas, theme};
use crate::games::kit::{AnyGame, Guide, Subject};
use crate::scene::{Colour, Label, Rect, Scene};
use crate::sim::Owner;

#[derive(Debug)]
pub(super) struct Inspector {
    /// What was picked. If that is gone, the player is shown.
    picked: Option<Owner>,
}

impl Inspector {
    /// With the player's nearest neighbour in the picture picked.
    pub fn new(game: &dyn AnyGame, picture: &Scene) -> Self {
        // The panel is about to push the picture aside by half its width.
        let open_part = Rect::around(picture.overlay.size() / 2.0, picture.overlay.size() - Vec2::X * WIDTH);
        let is_in_sight =
            |subject: &Subject| picture.project(subject.position).is_some_and(|at| open_part.contains(at));
        Self { picked: by_nearness(game).into_iter().skip(1).find(is_in_sight).map(|subject| subject.owner) }
    }

    /// Picks the subject that is next furthest from the player.
    pub fn pick_next(&mut self, game: &dyn AnyGame) {
        let subjects = by_nearness(game);
        let place = subjects.iter().position(|subject| Some(subject.owner) == self.picked);
        self.picked = subjects.get(place.unwrap_or(0) + 1).map(|subject| subject.owner);
    }

    pub fn pick_at_pointer(&mut self, game: &dyn AnyGame, picture: &Scene) {
        const REACH: f32 = 60.0;
        let distance = |it: Subject| {
            Some((picture.project(it.position)?.distance(picture.pointer_in_overlay()), it.owner))
        };
        if let Some((..REACH, owner)) =
            game.subjects().into_iter().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            self.picked = Some(owner);
        }
    }
    pub fn view(&self, game: &dyn AnyGame, canvas: &mut Canvas) {
        let subjects = game.subjects();
        let subject = subjects.iter().find(|subject| Some(subject.owner) == self.picked).or(subjects.first());
        let insight = subject.map(|subject| game.inspect(subject.owner)).unwrap_or_default();
        for (name, colour, guide) in &insight.guides {
            draw_guide(&mut canvas.scene, canvas.language.term(name), *colour, guide);
        }
        if let Some(at) = subject.and_then(|subject| canvas.scene.project(subject.position)) {
            for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                for along in Vec2::AXES {
                    let from = at + corner * 30.0;
                    canvas.scene.overlay.line(from, from - corner * along * 12.0, 3.0, theme::GOLD);
                }
            }
        }
        panel::draw(canvas, &insight, game.status().tick);
    }
}

/// The subjects, from the player outward.
fn by_nearness(game: &dyn AnyGame) -> Vec<Subject> {
    let mut subjects = game.subjects();
    let player = subjects.first().map_or(Vec3::ZERO, |player| player.position);
    subjects
        .sort_by(|a, b| a.position.distance_squared(player).total_cmp(&b.position.distance_squared(player)));
    subjects
}

fn draw_guide(scene: &mut Scene, name: &str, colour: Colour, guide: &Guide) {
    let mut path = |points: &[Vec3]| {
        // A dark edge lets any colour show on any ground.
        for (width, colour) in [(4.5, theme::INK.faded(0.6)), (2.0, colour)] {
            points.windows(2).for_each(|ends| scene.line(ends[0], ends[1], width, colour));
        }
    };
    let label_at = match *guide {
        Guide::Line(ref points) => {
            path(points);
            points
                .get(points.len() / 2)
                .zip(points.get(points.len().saturating_sub(1) / 2))
                .map(|(a, b)| a.midpoint(*b))
        }
        Guide::Circle(centre, radius) => {
            let rim = |step: u8| Vec2::from_angle(f32::from(step) / 64.0 * TAU) * radius;
            path(&(0..=64).map(|step| centre + Vec3::new(rim(step).x, 0.0, rim(step).y)).collect::<Vec<_>>());
            Some(centre + Vec3::Z * radius)
        }
        Guide::Box(centre, size) => {
            let corner = |bits: u8| {
                centre
                    + Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), size, -size) / 2.0
            };
            for (from, axis) in (0..8)
                .flat_map(|from| [1, 2, 4].map(|axis| (from, axis)))
                .filter(|(from, axis)| from & axis == 0)
            {
                path(&[corner(from), corner(from | axis)]);
            }
            None
        }
    };
    if let Some(at) = label_at.and_then(|point| scene.project(point)) {
        scene.overlay.text(Label::centre(at + vec2(0.0, 12.0), theme::TINY).colour(colour).outlined(), name);
    }
}
