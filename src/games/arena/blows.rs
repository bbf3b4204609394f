//! How the player hurts monsters. The sword and every area attack are one thing: a blow.

use super::{Event, Timer};
use crate::prelude::*;
/// A sword's arc ends where the cosine of the angle from straight ahead falls to this.
const ARC_END: f32 = -0.2;
/// An arrow hits what is this near to its line.
const ARROW_WIDTH: f32 = 0.55;
/// How long a blast is remembered, for the view to draw.
pub(super) const AFTERGLOW: Seconds = Seconds(0.45);

/// What makes a blast.
#[data(Copy)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Cause {
    /// A strike, which covers only the side that the hero faces.
    Sword,
    /// A strike that goes right round.
    Spin,
    /// An arrow, which covers only its line.
    Arrow { way: Vec2 },
    /// One leap of lightning.
    Lightning { from: Vec2 },
    /// A shock wave from the hero.
    Nova,
    /// One of the blades that circle the hero.
    Blade,
    /// The impact of a meteor, a fireball or a mine.
    Meteor,
    /// The fire that a dash leaves.
    Comet,
    /// The pick-up, or a monster that blows itself up.
    Bomb,
    /// A monster's blow at the ground.
    Slam,
    /// A monster's care for its allies.
    Heal,
}

/// Harm to every monster that can be seen within a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub cause: Cause,
    /// The player who deals it, unless a monster does.
    pub by: Option<Player>,
    pub at: Vec2,
    pub radius: f32,
    pub damage: u32,
    /// How many cells it throws a monster of size 1.
    pub throw: f32,
}

impl Blow {
    pub fn covers(&self, point: Vec2, facing: Vec2) -> bool {
        let offset = point - self.at;
        match self.cause {
            Cause::Sword => offset.normalize_or(facing).dot(facing) > ARC_END,
            Cause::Arrow { way } => offset.dot(way) >= 0.0 && offset.perp_dot(way).abs() < ARROW_WIDTH,
            _ => true,
        }
    }
}

/// A blow or a slam that has just happened.
#[data(Copy)]
pub(super) struct Blast {
    pub cause: Cause,
    pub by: Option<Player>,
    pub at: Vec2,
    pub radius: f32,
    pub tick: Ticks,
}

#[data(Default)]
pub(super) struct Blasts(pub Vec<Blast>);

impl Blasts {
    pub fn add(
        &mut self,
        cause: Cause,
        by: Option<Player>,
        at: Vec2,
        radius: f32,
        core: &mut Core<Timer, Event>,
    ) {
        let tick = core.now();
        self.0.retain(|blast| tick - blast.tick < AFTERGLOW.ticks());
        self.0.push(Blast { cause, by, at, radius, tick });
        core.emit(Event::Blast { cause, at, radius });
    }
}
