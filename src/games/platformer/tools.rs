//! What the game tells of itself: to `cubecade sim`, to the inspector and to random play.

use std::sync::Arc;

use super::course::{Course, SOLID};
use super::hero::HERO;
use super::tuning::Behaviour;
use super::{
    Event, Facing, HeroState, Monster, MonsterState, Platformer, PlatformerTuning, Timer, autopilot,
};
use crate::games::kit::{Contradiction, Verdict};
use crate::prelude::*;

const BOX: Colour = Colour::hex(0x6ee7ff);
const CLEAR: Colour = Colour::hex(0x7dff8a);
const ALARM: Colour = Colour::hex(0xff5f56);

impl Tools for Platformer {
    fn subjects(&self) -> Vec<Subject> {
        let living = self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive());
        let monsters = living.map(|(index, monster)| (Monster::owner(index), monster.position));
        let all = [(HERO, self.hero.position)].into_iter().chain(monsters);
        all.map(|(owner, position)| Subject { owner, position: position.extend(0.0) }).collect()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        let monster = subject.index().checked_sub(1).and_then(|index| self.monsters.get(index));
        let insight = monster.map_or_else(|| of_hero(self), |monster| of_monster(self, monster, subject));
        insight.timers(&self.core.timers, subject)
    }

    /// Hearts, lifts and what the kinds do decide how the level began, so a change to those starts it again.
    fn retune(&mut self, tuning: PlatformerTuning) -> bool {
        let (tuning, kinds) = tuning.split();
        let outline = |kind: &super::Kind| (kind.name.clone(), std::mem::discriminant(&kind.behaviour));
        let fits = (tuning.hero.hearts, tuning.lift) == (self.tuning.hero.hearts, self.tuning.lift)
            && kinds.iter().map(outline).eq(self.course.kinds.iter().map(outline));
        if fits {
            (self.tuning, self.course) =
                (tuning, Arc::new(Course::new(self.course.level.clone(), &tuning, kinds)));
        }
        fits
    }

    fn autopilot(&self) -> Pilot<Self> {
        autopilot::pilot(self)
    }

    fn report(&self) -> impl Serialize {
        report(self)
    }

    fn fingerprint(&self) -> impl Serialize {
        let living = self.monsters.iter().filter(|monster| monster.is_alive());
        let monsters = Vec::from_iter(living.map(|monster| roughly(monster.position)));
        (roughly(self.hero.position), self.hero.hearts, monsters)
    }

    fn kinds(tuning: &PlatformerTuning) -> Vec<String> {
        tuning.clone().split().1.into_iter().map(|kind| kind.name).collect()
    }

    fn check_tuning(tuning: &PlatformerTuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn solve(&self, progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
        autopilot::solve(self, autopilot::budget(self), progress)
    }

    fn audit(&self) -> Result<(), String> {
        audit(self)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    player: PlayerReport,
    monsters: Vec<MonsterReport<'a>>,
    lifts: Vec<Vec2>,
    coins: u32,
    gems: u32,
}

#[derive(Serialize)]
struct PlayerReport {
    position: Vec2,
    velocity: Vec2,
    facing: Facing,
    grounded: bool,
    state: String,
    hearts: u32,
}

#[derive(Serialize)]
struct MonsterReport<'a> {
    kind: &'a str,
    position: Vec2,
    speed: i8,
    facing: Facing,
    grounded: bool,
    state: MonsterState,
    /// In ticks.
    next_think: Option<u32>,
}

fn report(game: &Platformer) -> Report<'_> {
    let super::Hero { position, velocity, facing, grounded, hearts, .. } = game.hero;
    let state = game.hero.state().name().to_lowercase();
    let monster = |(index, monster): (usize, &Monster)| {
        let (Monster { position, speed, facing, grounded, .. }, kind) =
            (monster.clone(), &game.kind(monster).name);
        let next_think = game.core.timers.left(Monster::owner(index), Timer::Think).map(|left| left.0);
        MonsterReport { kind, position, speed, facing, grounded, state: monster.state(), next_think }
    };
    Report {
        player: PlayerReport { position, velocity, facing, grounded, state, hearts },
        monsters: game.monsters.iter().enumerate().map(monster).collect(),
        lifts: game.course.lifts.iter().map(|lift| lift.top(game.core.timers.now())).collect(),
        coins: game.coins,
        gems: game.gems,
    }
}

fn of_hero(Platformer { hero, .. }: &Platformer) -> Insight {
    Insight::of("hero")
        .fact("position", format_args!("{:.2}", hero.position))
        .fact("velocity", format_args!("{:.1}", hero.velocity))
        .fact("hearts", hero.hearts)
        .machine(&hero.machine)
        .animator(&hero.animator)
        .guide("box", BOX, outline(hero.bounds()))
}

fn of_monster(game: &Platformer, monster: &Monster, me: Owner) -> Insight {
    let line = |ends: [Vec2; 2]| Guide::Line(ends.map(|end| end.extend(0.0)).to_vec());
    let colour = |is_alarming| if is_alarming { ALARM } else { CLEAR };
    let insight = Insight::of(format_args!("{} {}", game.kind(monster).name, me.index()))
        .fact("position", format_args!("{:.2}", monster.position))
        .fact("speed", monster.speed)
        .fact("facing", format_args!("{:?}", monster.facing))
        .machine(&monster.machine)
        .animator(&monster.animator)
        .guide("box", BOX, outline(monster.bounds()))
        .guide("ledge ray", colour(game.obstacle(monster).is_some()), line(game.ledge_ray(monster)));
    use MonsterState::{Charge, Dazed, Hop, WindUp};
    let (insight, sight) = match game.kind(monster).behaviour {
        Behaviour::None => {
            return [WindUp, Hop, Charge, Dazed].into_iter().fold(insight, Insight::without_state);
        }
        Behaviour::Hop { .. } => return insight.without_state(Charge).without_state(Dazed),
        Behaviour::Charge { sight, .. } => (insight.without_state(Hop), sight),
    };
    let furthest = monster.position + Vec2::X * monster.facing.sign() * sight;
    let end = game.course.grid.raycast(monster.position, furthest, SOLID).map_or(furthest, |hit| hit.point);
    insight.guide("sight", colour(game.sighting(monster).is_some()), line([monster.position, end]))
}

fn outline(bounds: Bounds) -> Guide {
    Guide::Box(bounds.centre.extend(0.0), Vec3::from((bounds.half * 2.0, bounds.half.x * 2.0)))
}

fn audit(game: &Platformer) -> Result<(), String> {
    let Platformer { hero, core: Core { timers, .. }, course, .. } = game;
    let scored =
        |event: &Event| matches!(event, Event::Coin { .. } | Event::Gem { .. } | Event::Stomped { .. });
    let was_over = game.core.elapsed() < timers.now();
    let faults = [
        (!(hero.position + hero.velocity).is_finite(), "is nowhere"),
        (course.grid.overlaps(hero.bounds(), SOLID), "is inside a wall"),
        (
            (hero.hearts == 0) != (hero.state() == HeroState::Dead),
            "lives without a heart, or is dead with one",
        ),
        (timers.of(HERO).count() > 2, "has leaked a timer"),
        (was_over && game.events().iter().any(scored), "scored after the end"),
    ];
    first_of(faults).map_err(|fault| format!("the hero {fault}"))?;
    game.monsters.iter().enumerate().try_for_each(|(index, monster)| {
        let timers = || timers.of(Monster::owner(index));
        let thinks = timers().filter(|timer| timer.value == Timer::Think).count();
        let may_fly =
            matches!(monster.state(), MonsterState::Fall | MonsterState::Hop | MonsterState::Squashed);
        let faults = [
            (!monster.position.is_finite(), "is nowhere"),
            (course.grid.overlaps(monster.bounds(), SOLID), "is inside a wall"),
            (!may_fly && !course.supports(monster.bounds()), "is off its ledge"),
            (thinks != usize::from(monster.is_alive()), "has the wrong number of thinks pending"),
            (timers().count() > 2 * thinks, "has leaked a timer"),
            (
                monster.animator.get(Param::WalkSpeed) != i16::from(monster.speed),
                "is animated at another speed",
            ),
            (monster.facing.along(monster.speed.into()) != monster.facing, "walks backward"),
        ];
        first_of(faults).map_err(|fault| format!("monster {index} {fault}"))
    })
}

fn first_of<const N: usize>(faults: [(bool, &'static str); N]) -> Result<(), &'static str> {
    faults.into_iter().find(|&(is_so, _)| is_so).map_or(Ok(()), |(_, fault)| Err(fault))
}
