//! Sight cones and trigger areas.

use glam::Vec2;

use super::steering::bearing;
use super::{Bounds, NavGrid, Owner, data};

/// What someone can see: as far as `range`, within `degrees` from side to side, and through no wall.
#[data(Copy)]
pub struct SightCone {
    /// Where they look from.
    pub eye: Vec2,
    /// The way that they look, one long.
    pub facing: Vec2,
    /// In cells.
    pub range: f32,
    /// The whole width of the cone.
    pub degrees: f32,
}

impl SightCone {
    /// Whether a point is seen.
    pub fn sees(&self, point: Vec2, ground: &NavGrid) -> bool {
        let (offset, edge) = (point - self.eye, bearing(self.degrees / 720.0));
        offset.length() < self.range
            && offset.normalize_or(self.facing).dot(self.facing) >= edge.x
            && ground.sees(self.eye, point)
    }

    /// The ends of this many sight lines, spread over the cone and cut short by walls, for drawing it.
    pub fn rim(&self, lines: u32, ground: &NavGrid) -> impl Iterator<Item = Vec2> {
        let Self { eye, facing, range, degrees } = *self;
        (0..lines).map(move |line| {
            let turns = degrees / 360.0 * ((line as f32 + 0.5) / lines as f32 - 0.5);
            ground.sight_ends(eye, eye + bearing(turns).rotate(facing) * range)
        })
    }
}

/// An area that tells when someone comes into it or leaves: a collider with `isTrigger`.
#[data]
pub struct Trigger {
    /// Its middle.
    pub centre: Vec2,
    /// Its width and height.
    pub size: Vec2,
    inside: Vec<Owner>,
}

/// What [`Trigger::update`] saw.
#[data(Copy, Eq)]
pub enum Crossing {
    /// `OnTriggerEnter`
    Enter,
    /// `OnTriggerExit`
    Exit,
}

impl Trigger {
    /// An area with nobody in it.
    pub fn new(centre: Vec2, size: Vec2) -> Self {
        Self { centre, size, inside: Vec::new() }
    }

    /// Takes someone's new position, and says whether they have just crossed its edge.
    pub fn update(&mut self, who: Owner, position: Vec2) -> Option<Crossing> {
        let is_inside = Bounds::new(self.centre, self.size).overlaps(&Bounds::new(position, Vec2::ZERO));
        match (self.holds(who), is_inside) {
            (false, true) => {
                self.inside.push(who);
                Some(Crossing::Enter)
            }
            (true, false) => {
                self.forget(who);
                Some(Crossing::Exit)
            }
            _ => None,
        }
    }

    /// `OnTriggerStay`: whether someone was inside at their last update.
    pub fn holds(&self, who: Owner) -> bool {
        self.inside.contains(&who)
    }

    /// Takes no more notice of someone, who may have been destroyed inside it.
    pub fn forget(&mut self, who: Owner) {
        self.inside.retain(|&other| other != who);
    }
}

#[cfg(test)]
mod tests {
    use glam::{ivec2, vec2};

    use super::*;
    use crate::sim::Terrain;

    #[test]
    fn a_cone_sees_what_is_near_ahead_and_not_behind_a_wall_but_across_water() {
        let terrain = |cell| match cell {
            _ if cell == ivec2(3, 5) => Terrain::Wall,
            _ if cell == ivec2(2, 4) => Terrain::Water,
            _ => Terrain::Open,
        };
        let ground = NavGrid::new(ivec2(9, 9), terrain);
        let cone = SightCone { eye: vec2(0.5, 4.5), facing: Vec2::X, range: 5.0, degrees: 70.0 };
        let points = [vec2(5.4, 4.5), vec2(3.5, 2.5), vec2(5.6, 4.5), vec2(3.5, 2.3), vec2(4.5, 5.9)];
        assert_eq!(points.map(|point| cone.sees(point, &ground)), [true, true, false, false, false]);
    }

    #[test]
    fn a_trigger_tells_of_each_visitors_coming_and_going_once() {
        let mut trigger = Trigger::new(Vec2::ZERO, Vec2::splat(2.0));
        let steps = [(0, 2.0), (0, 0.5), (0, 0.0), (1, 0.0), (0, -1.5), (0, -2.0)];
        let seen = steps.map(|(who, x)| trigger.update(Owner::new(who), vec2(x, 0.0)));
        assert_eq!(
            seen,
            [None, Some(Crossing::Enter), None, Some(Crossing::Enter), Some(Crossing::Exit), None]
        );
    }
}
