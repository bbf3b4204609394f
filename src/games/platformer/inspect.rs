//! What the game tells of itself: to `cubecade sim`, to the inspector and to random play.

use glam::{Vec2, Vec3};
use serde::Serialize;

use super::course::SOLID;
use super::hero::HERO;
use super::{Event, Facing, HeroState, Kind, Monster, MonsterState, Platformer, Timer};
use crate::games::kit::{Guide, Insight, Param, Subject};
use crate::scene::Colour;
use crate::sim::{Bounds, Owner};

const BOX: Colour = Colour::hex(0x6ee7ff);
const CLEAR: Colour = Colour::hex(0x7dff8a);
const ALARM: Colour = Colour::hex(0xff5f56);

#[derive(Serialize)]
pub struct Report {
    player: PlayerReport,
    monsters: Vec<MonsterReport>,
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
struct MonsterReport {
    kind: Kind,
    position: Vec2,
    speed: i8,
    facing: Facing,
    grounded: bool,
    state: MonsterState,
    /// In ticks.
    next_think: Option<u32>,
}

pub fn report(game: &Platformer) -> Report {
    let super::Hero { position, velocity, facing, grounded, hearts, .. } = game.hero;
    let state = <&str>::from(game.hero.state()).to_lowercase();
    let monster = |(index, monster): (usize, &Monster)| {
        let Monster { kind, position, speed, facing, grounded, .. } = *monster;
        let next_think = game.timers.left(Monster::owner(index), Timer::Think).map(|left| left.0);
        MonsterReport { kind, position, speed, facing, grounded, state: monster.state(), next_think }
    };
    Report {
        player: PlayerReport { position, velocity, facing, grounded, state, hearts },
        monsters: game.monsters.iter().enumerate().map(monster).collect(),
        lifts: game.course.lifts.iter().map(|lift| lift.top(game.timers.now())).collect(),
        coins: game.coins,
        gems: game.gems,
    }
}

pub fn subjects(game: &Platformer) -> Vec<Subject> {
    let living = game.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive());
    let monsters = living.map(|(index, monster)| (Monster::owner(index), monster.position));
    let all = [(HERO, game.hero.position)].into_iter().chain(monsters);
    all.map(|(owner, position)| Subject { owner, position: position.extend(0.0) }).collect()
}

pub fn insight(game: &Platformer, subject: Owner) -> Insight {
    let monster = subject.index().checked_sub(1).and_then(|index| game.monsters.get(index));
    let insight = monster.map_or_else(|| of_hero(game), |monster| of_monster(game, monster, subject));
    insight.timers(&game.timers, subject)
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
    let insight = Insight::of(format_args!("{} {}", <&str>::from(monster.kind), me.index()))
        .fact("position", format_args!("{:.2}", monster.position))
        .fact("speed", monster.speed)
        .fact("facing", format_args!("{:?}", monster.facing))
        .machine(&monster.machine)
        .animator(&monster.animator)
        .guide("box", BOX, outline(monster.bounds()))
        .guide("ledge ray", colour(game.obstacle(monster).is_some()), line(game.ledge_ray(monster)));
    if monster.kind != Kind::Rammer {
        return insight;
    }
    let furthest = monster.position + Vec2::X * monster.facing.sign() * game.tuning.rammer.sight;
    let end = game.course.grid.raycast(monster.position, furthest, SOLID).map_or(furthest, |hit| hit.point);
    insight.guide("sight", colour(game.sighting(monster).is_some()), line([monster.position, end]))
}

fn outline(bounds: Bounds) -> Guide {
    Guide::Box(bounds.centre.extend(0.0), Vec3::from((bounds.half * 2.0, bounds.half.x * 2.0)))
}

pub fn audit(game: &Platformer) -> Result<(), String> {
    let Platformer { hero, timers, course, .. } = game;
    let scored =
        |event: &Event| matches!(event, Event::Coin { .. } | Event::Gem { .. } | Event::Stomped { .. });
    let was_over = game.outcome().is_over() && game.elapsed() < timers.now();
    let faults = [
        (!(hero.position + hero.velocity).is_finite(), "is nowhere"),
        (course.grid.overlaps(hero.bounds(), SOLID), "is inside a wall"),
        (
            (hero.hearts == 0) != (hero.state() == HeroState::Dead),
            "lives without a heart, or is dead with one",
        ),
        (timers.of(HERO).count() > 3, "has leaked a timer"),
        (was_over && game.events.iter().any(scored), "scored after the end"),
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
