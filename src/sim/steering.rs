//! Steering: which way someone wants to go, as a vector no longer than about 1.

use glam::Vec2;

use super::{Neighbour, Neighbours};

/// Members of a crowd like to keep this many times their radii apart.
pub const ELBOW_ROOM: f32 = 1.15;

/// The direction that is this part of a whole turn from +x, the same on every machine.
pub fn bearing(turns: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cosine, sine)
}

/// Straight toward a target.
pub fn seek(from: Vec2, target: Vec2) -> Vec2 {
    (target - from).normalize_or_zero()
}

/// Straight away from a threat.
pub fn flee(from: Vec2, threat: Vec2) -> Vec2 {
    (from - threat).normalize_or(Vec2::X)
}

/// Round a target, anticlockwise, while closing in on it.
pub fn spiral_in(from: Vec2, target: Vec2) -> Vec2 {
    let inward = seek(from, target);
    (inward * 0.4 - inward.perp()).normalize_or_zero()
}

/// Separation: bends a wish round the neighbours. Nobody pushes on against one who is in the way, so a
/// crowd of any size queues and spreads sideways, and is never crushed together in the middle.
/// `in_doorway` lets the lower number squeeze past, where two would wedge.
#[inline]
pub fn separate(wish: Vec2, me: Neighbour, crowd: &Neighbours, in_doorway: bool) -> Vec2 {
    /// One looks for neighbours this far beyond one's own radius.
    const LOOK_AROUND: f32 = 0.55;
    /// One makes way for none that are less than this part of one's own size.
    const TOO_SMALL: f32 = 0.7;
    /// One heeds this many in each row of cells, which bounds the cost of a crush.
    const MOST_IN_A_ROW: usize = 16;
    /// With this, a neighbour straight ahead stops one from about a sixth of the way into one's room.
    const BRAKE: f32 = 3.2;
    const SHOVE: f32 = 1.9;
    const SIDESTEP: f32 = 0.45;
    const SQUEEZE: f32 = 0.9;
    let reach = me.radius + LOOK_AROUND;
    let to_later = if in_doorway { SQUEEZE } else { ELBOW_ROOM };
    let (mut away, mut blocked) = (Vec2::ZERO, 0f32);
    for row in crowd.around(me.position, reach) {
        for other in row.iter().take(MOST_IN_A_ROW) {
            let offset = me.position - other.position;
            let elbows = if other.index > me.index { to_later } else { ELBOW_ROOM };
            let room = ((me.radius + other.radius) * elbows).min(reach);
            let counts = (other.index != me.index) & (other.radius > me.radius * TOO_SMALL);
            // Sums with no branch: whether a neighbour touches is too hard to predict.
            let apart = offset.length_squared().max(1e-6);
            let push = offset * ((room * room / apart - 1.0).max(0.0) * f32::from(counts));
            away += push;
            blocked += (-push.dot(wish)).max(0.0);
        }
    }
    let blocked = (blocked * BRAKE).min(1.0);
    // A slight leaning of its own decides for one who is exactly behind another.
    let leaning = if me.index.is_multiple_of(2) { 0.02 } else { -0.02 };
    let side = wish.perp() * (away.dot(wish.perp()) + leaning).signum();
    wish * (1.0 - blocked) + side * (blocked * SIDESTEP) + away * SHOVE
}
