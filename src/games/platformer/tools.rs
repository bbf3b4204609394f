//! What the game tells of itself: to `cubecade sim`, to the inspector and to random play.

use std::sync::Arc;

use super::course::{Course, SOLID};
use super::monster::index_of;
use super::tuning::Behaviour;
use super::{
    Boss, BossState, Event, Facing, Hero, HeroState, Monster, MonsterState, Platformer, PlatformerTuning,
    Timer, autopilot,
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
        let all = self
            .players()
            .map(|who| (Hero::owner(who), self.heroes[who].position))
            .chain(monsters)
            .chain(self.boss.as_ref().map(|boss| (self.boss_owner(), boss.position)));
        all.map(|(owner, position)| Subject { owner, position: position.extend(0.0) }).collect()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        let insight = match Player::ALL.get(subject.index()) {
            Some(&who) => of_hero(&self.heroes[who]).of_player(who, self.heroes.len()),
            None if let Some(boss) = self.boss.as_ref().filter(|_| subject == self.boss_owner()) => {
                of_boss(boss)
            }
            None => of_monster(self, index_of(subject)),
        };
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

    fn bot(&self, bot: Bot) -> Pilot<Self> {
        autopilot::racer(self, bot)
    }

    fn report(&self) -> impl Serialize {
        report(self)
    }

    fn fingerprint(&self) -> impl Serialize {
        let living = self.monsters.iter().filter(|monster| monster.is_alive());
        let monsters = Vec::from_iter(living.map(|monster| roughly(monster.position)));
        let hearts: u32 = self.heroes.iter().map(|hero| hero.hearts).sum();
        (roughly(self.heroes.iter().map(|hero| hero.position).sum()), hearts, monsters)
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

    fn out_of_reach(&self, progress: &mut dyn FnMut(f32)) -> Vec<IVec2> {
        autopilot::gems_out_of_reach(self, progress)
    }

    fn audit(&self) -> Result<(), String> {
        audit(self)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    player: PlayerReport,
    /// Left out in a game for one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<PlayerReport>,
    monsters: Vec<MonsterReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boss: Option<BossReport>,
    lifts: Vec<Vec2>,
    coins: u32,
    gems: u32,
}

#[derive(Serialize)]
struct BossReport {
    position: Vec2,
    health: u32,
    state: BossState,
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
    let player = |hero @ &Hero { position, velocity, facing, grounded, hearts, .. }: &Hero| PlayerReport {
        position,
        velocity,
        facing,
        grounded,
        state: hero.state().name().to_lowercase(),
        hearts,
    };
    let monster = |(index, monster): (usize, &Monster)| {
        let (Monster { position, speed, facing, grounded, .. }, kind) =
            (monster.clone(), &game.kind(monster).name);
        let next_think = game.core.timers.left(Monster::owner(index), Timer::Think).map(|left| left.0);
        MonsterReport { kind, position, speed, facing, grounded, state: monster.state(), next_think }
    };
    Report {
        player: player(&game.heroes[Player::ONE]),
        players: game.heroes.iter().filter(|_| game.race.is_some()).map(player).collect(),
        monsters: game.monsters.iter().enumerate().map(monster).collect(),
        boss: game.boss.as_ref().map(|boss| BossReport {
            position: boss.position,
            health: boss.health,
            state: boss.state(),
        }),
        lifts: game.course.lifts.iter().map(|lift| lift.top(game.core.timers.now())).collect(),
        coins: game.coins,
        gems: game.gems,
    }
}

fn of_hero(hero: &Hero) -> Insight {
    Insight::of("hero")
        .fact("position", format_args!("{:.2}", hero.position))
        .fact("velocity", format_args!("{:.1}", hero.velocity))
        .fact("hearts", hero.hearts)
        .machine(&hero.machine)
        .animator(&hero.animator)
        .guide("box", BOX, outline(hero.bounds()))
}

fn of_boss(boss: &Boss) -> Insight {
    Insight::of(boss.kind.name())
        .fact("health", boss.health)
        .machine(&boss.machine)
        .animator(&boss.animator)
        .guide("box", BOX, outline(boss.bounds()))
}

fn of_monster(game: &Platformer, index: usize) -> Insight {
    let monster = &game.monsters[index];
    let line = |ends: [Vec2; 2]| Guide::Line(ends.map(|end| end.extend(0.0)).to_vec());
    let colour = |is_alarming| if is_alarming { ALARM } else { CLEAR };
    let insight = Insight::of(&game.kind(monster).name)
        .numbered(index + 1)
        .fact("position", format_args!("{:.2}", monster.position))
        .fact("speed", monster.speed)
        .fact("facing", if monster.facing == Facing::Left { "←" } else { "→" })
        .machine(&monster.machine)
        .animator(&monster.animator)
        .guide("box", BOX, outline(monster.bounds()))
        .guide("ledge ray", colour(game.obstacle(monster).is_some()), line(game.ledge_ray(monster)));
    use MonsterState::{Charge, Dazed, Fire, Fly, Hop, WindUp};
    let behaviour = game.kind(monster).behaviour;
    let own: &[_] = match behaviour {
        Behaviour::None => &[],
        Behaviour::Hop { .. } => &[WindUp, Hop],
        Behaviour::Charge { .. } => &[WindUp, Charge, Dazed],
        Behaviour::Shoot { .. } => &[WindUp, Fire],
        Behaviour::Fly { .. } => &[Fly],
    };
    let others = [WindUp, Hop, Charge, Dazed, Fire, Fly].into_iter().filter(|state| !own.contains(state));
    let insight = others.fold(insight, Insight::without_state);
    let Behaviour::Charge { sight, .. } = behaviour else { return insight };
    let furthest = monster.position + Vec2::X * monster.facing.sign() * sight;
    let end = game.course.grid.raycast(monster.position, furthest, SOLID).map_or(furthest, |hit| hit.point);
    insight.guide("sight", colour(game.sighting(monster).is_some()), line([monster.position, end]))
}

fn outline(bounds: Bounds) -> Guide {
    Guide::Box(bounds.centre.extend(0.0), Vec3::from((bounds.half * 2.0, bounds.half.x * 2.0)))
}

fn audit(game: &Platformer) -> Result<(), String> {
    let Platformer { core: Core { timers, .. }, course, .. } = game;
    let scored =
        |event: &Event| matches!(event, Event::Coin { .. } | Event::Gem { .. } | Event::Stomped { .. });
    let was_over = game.core.elapsed() < timers.now();
    for (who, hero) in game.players().zip(&game.heroes) {
        let faults = [
            (!(hero.position + hero.velocity).is_finite(), "is nowhere"),
            (course.grid.overlaps(hero.bounds(), SOLID), "is inside a wall"),
            (
                (hero.hearts == 0) != (hero.state() == HeroState::Dead),
                "lives without a heart, or is dead with one",
            ),
            (timers.of(Hero::owner(who)).count() > 3, "has leaked a timer"),
            (was_over && game.events().iter().any(scored), "scored after the end"),
        ];
        first_of(faults).map_err(|fault| format!("hero {} {fault}", who.number()))?;
    }
    game.monsters.iter().enumerate().try_for_each(|(index, monster)| {
        let timers = || timers.of(Monster::owner(index));
        let thinks = timers().filter(|timer| timer.value == Timer::Think).count();
        let may_fly = matches!(
            monster.state(),
            MonsterState::Fall | MonsterState::Fly | MonsterState::Hop | MonsterState::Squashed
        );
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
