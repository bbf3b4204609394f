//! Someone who walks over a grid, round its walls: Unity's `NavMeshAgent`.

use glam::Vec2;

use super::{NavGrid, SightCone, Ticks, cell_at, data, find_path, middle_of};

/// How much of the way to its new heading a walker turns in a tick.
const TURNING: f32 = 0.25;

/// A walker. Tell it where to [`go_to`](Self::go_to), and call [`step`](Self::step) in every tick.
#[data]
pub struct Agent {
    /// Its middle, in cells.
    pub position: Vec2,
    /// The way that it looks.
    pub facing: Vec2,
    /// In cells a second.
    pub speed: f32,
    /// How much room it takes.
    pub radius: f32,
    /// Its position before the last step.
    previous: Vec2,
    destination: Option<Vec2>,
    /// The corners still to come, the next one last. It is empty until a way has been planned.
    corners: Vec<Vec2>,
}

impl Agent {
    /// One who stands still, and looks down the screen.
    pub fn new(position: Vec2, speed: f32) -> Self {
        let (facing, corners) = (Vec2::NEG_Y, Vec::new());
        Self { position, facing, speed, radius: 0.3, previous: position, destination: None, corners }
    }

    /// `SetDestination`. Where there is no way, it gets as near as it can.
    pub fn go_to(&mut self, place: Vec2) {
        match self.corners.first_mut() {
            Some(last) if cell_at(*last) == cell_at(place) => *last = place,
            _ => self.corners.clear(),
        }
        self.destination = Some(place);
    }

    /// `ResetPath`.
    pub fn stop(&mut self) {
        self.destination = None;
        self.corners.clear();
    }

    /// Whether it has nowhere left to go.
    pub fn has_arrived(&self) -> bool {
        self.destination.is_none()
    }

    /// Whether a point is less than a distance away.
    pub fn is_near(&self, point: Vec2, distance: f32) -> bool {
        self.position.distance(point) < distance
    }

    /// What it sees, if that is as far as `range` and `degrees` wide.
    pub fn sight(&self, range: f32, degrees: f32) -> SightCone {
        SightCone { eye: self.position, facing: self.facing, range, degrees }
    }

    /// Whether its last step moved it.
    pub fn is_moving(&self) -> bool {
        self.position != self.previous
    }

    /// Where to draw it, `between` its last two ticks.
    pub fn drawn_at(&self, between: f32) -> Vec2 {
        self.previous.lerp(self.position, between)
    }

    /// The way that it means to take, from where it is.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        [self.position].into_iter().chain(self.corners.iter().rev().copied())
    }

    /// Walks for one tick toward its destination. If a wall has come in the way, it plans anew.
    pub fn step(&mut self, ground: &NavGrid) {
        self.previous = self.position;
        let Some(destination) = self.destination else { return };
        if self.corners.last().is_none_or(|&next| !ground.is_clear(self.position, next, self.radius)) {
            self.plan(destination, ground);
        }
        // String pulling: a corner is left out as soon as the one after it can be walked to straight.
        while let [.., after, _] = self.corners[..]
            && ground.is_clear(self.position, after, self.radius)
        {
            self.corners.pop();
        }
        let Some(&next) = self.corners.last() else { return self.stop() };
        self.advance((next - self.position).clamp_length_max(self.speed * Ticks::DELTA), ground);
        // A place that lies in a wall's edge is as near as it gets.
        let is_stuck = self.speed > 0.0 && self.position.distance(self.previous) < 1e-4;
        if (is_stuck || self.position.distance(next) < 1e-3)
            && self.corners.pop().is_some()
            && self.corners.is_empty()
        {
            self.stop();
        }
    }

    /// Walks for one tick in a direction, as a player does, and slides along walls.
    pub fn walk(&mut self, direction: Vec2, ground: &NavGrid) {
        self.previous = self.position;
        let way = ground.round_corner(self.position, self.radius, direction);
        self.advance(way * self.speed * Ticks::DELTA, ground);
    }

    fn advance(&mut self, motion: Vec2, ground: &NavGrid) {
        self.position = ground.slide(self.position, self.radius, motion);
        if let Some(heading) = motion.try_normalize() {
            // An about-turn has to go by one side.
            let wanted = if heading.dot(self.facing) < -0.9 { self.facing.perp() } else { heading };
            self.facing = self.facing.lerp(wanted, TURNING).normalize_or(heading);
        }
    }

    fn plan(&mut self, destination: Vec2, ground: &NavGrid) {
        let (here, there) = (cell_at(self.position), cell_at(destination));
        // It goes by the middle of its own cell, unless a wall has come there.
        let cells = ground.is_open(here).then_some(here).into_iter().chain(find_path(ground, here, there));
        self.corners = cells.map(|cell| if cell == there { destination } else { middle_of(cell) }).collect();
        self.corners.reverse();
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, ivec2, vec2};

    use super::*;
    use crate::sim::{FlowField, Random, Terrain};

    fn ticks_to_arrive(agent: &mut Agent, ground: &NavGrid) -> usize {
        let has_arrived = |_: &usize| {
            agent.step(ground);
            assert!(ground.has_room(agent.position, agent.radius));
            agent.has_arrived()
        };
        (1..5000).find(has_arrived).expect("it arrives")
    }

    #[test]
    fn in_the_open_it_walks_straight_at_its_speed() {
        let (ground, mut agent) =
            (NavGrid::new(ivec2(9, 9), |_| Terrain::Open), Agent::new(vec2(1.5, 1.5), 5.0));
        agent.go_to(vec2(4.5, 5.5));
        assert_eq!(ticks_to_arrive(&mut agent, &ground), 60);
    }

    #[test]
    fn among_random_walls_it_arrives_exactly_where_there_is_a_way_and_else_stops() {
        for seed in 0..200 {
            let (mut random, size, goal) = (Random::new(seed), IVec2::splat(12), vec2(11.4, 10.6));
            let walls: Vec<_> = (0..45).map(|_| ivec2(random.range(1..12), random.range(0..12))).collect();
            let ground =
                NavGrid::new(size, |cell| if walls.contains(&cell) { Terrain::Wall } else { Terrain::Open });
            let (mut agent, mut field) = (Agent::new(vec2(0.5, 0.5), 4.0), FlowField::default());
            field.lead_to(IVec2::ZERO, &ground);
            agent.go_to(goal);
            ticks_to_arrive(&mut agent, &ground);
            assert_eq!(
                agent.position.distance(goal) < 0.01,
                field.steps(cell_at(goal)).is_some(),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn one_on_whom_a_door_shuts_walks_out_of_it() {
        for start in [2.8, 3.1, 3.5, 3.9] {
            let (mut ground, mut agent) =
                (NavGrid::new(ivec2(7, 1), |_| Terrain::Open), Agent::new(vec2(start, 0.5), 6.0));
            ground.set(ivec2(3, 0), Terrain::Wall);
            agent.go_to(vec2(0.5, 0.5));
            (0..60).for_each(|_| agent.step(&ground));
            assert!(agent.position.distance(vec2(0.5, 0.5)) < 0.01, "from {start}: {}", agent.position);
        }
    }

    #[test]
    fn a_door_that_shuts_sends_it_the_long_way_round() {
        let wall =
            |cell: IVec2| if cell.x == 3 && (1..4).contains(&cell.y) { Terrain::Wall } else { Terrain::Open };
        let (mut ground, mut agent) = (NavGrid::new(ivec2(7, 5), wall), Agent::new(vec2(0.5, 0.5), 6.0));
        agent.go_to(vec2(6.5, 0.5));
        agent.step(&ground);
        ground.set(ivec2(3, 0), Terrain::Wall);
        assert!(ticks_to_arrive(&mut agent, &ground) > 95 && agent.position.distance(vec2(6.5, 0.5)) < 0.01);
    }
}
