//! The arena from outside: for tests, `cubecade sim`, the results, the inspector and random play.

use glam::{Vec2, Vec3};
use serde::Serialize;

use super::crowd::{Gait, index_of, owner_of};
use super::flow::Flow;
use super::ground::footprint;
use super::monster::GIVE_UP_MARGIN;
use super::{Arena, DIRECTOR, Event, HERO, HeroState, MonsterState, Power, Rules, Timer, hero};
use crate::games::kit::{Guide, Insight, Subject, on_ground};
use crate::scene::Colour;
use crate::sim::{Owner, Ticks, cell_at};

/// The inspector offers this many monsters, the nearest to the player.
const MOST_SUBJECTS: usize = 200;
/// A path is drawn with this many half cells at most.
const LONGEST_PATH: usize = 200;
const RED: Colour = Colour::hex(0xff5a4f);
const YELLOW: Colour = Colour::hex(0xffd23f);
const GREEN: Colour = Colour::hex(0x6cf08a);
const BLUE: Colour = Colour::hex(0x5cc8ff);
const GREY: Colour = Colour::hex(0xaab0c4);

/// A monster, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sighting<'a> {
    /// Its number, by which events know it.
    pub number: usize,
    /// The name of its table in the tuning.
    pub kind: &'a str,
    /// In cells from the level's bottom left corner.
    pub position: Vec2,
    /// What it has left.
    pub health: u32,
    /// What it is doing.
    pub state: MonsterState,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    player: PlayerReport,
    alive: usize,
    kills: u32,
    hits_taken: u32,
    wave: u32,
    offer: &'a [Power],
    monsters: Vec<Sighting<'a>>,
}

#[derive(Serialize)]
struct PlayerReport {
    position: Vec2,
    health: u32,
    state: HeroState,
}

impl<'a> Report<'a> {
    pub fn of(arena: &'a Arena) -> Self {
        let hero = &arena.hero;
        Self {
            player: PlayerReport { position: hero.position, health: hero.health, state: hero.state() },
            alive: arena.alive,
            kills: arena.tally.kills,
            hits_taken: arena.tally.hits_taken,
            wave: arena.waves.number,
            offer: &arena.upgrades.offer,
            monsters: arena.monsters().collect(),
        }
    }
}

impl Arena {
    /// The monster with this number. A level's own are numbered from 0 in reading order.
    ///
    /// # Panics
    /// If there has never been such a monster.
    pub fn monster(&self, number: usize) -> Sighting<'_> {
        let (monster, position) = (&self.monsters[number], self.bodies[number].position);
        let (health, state) = (monster.health, monster.machine.state());
        Sighting { number, kind: &self.kind(number).name, position, health, state }
    }

    /// Every monster. In `classic` the dead stay; in the other modes they soon go.
    pub fn monsters(&self) -> impl Iterator<Item = Sighting<'_>> {
        (0..self.bodies.len())
            .filter(|&number| self.bodies[number].gait != Gait::Gone)
            .map(|number| self.monster(number))
    }

    pub(super) fn summary(&self) -> Vec<(&'static str, String)> {
        let tally = &self.tally;
        let progress = match self.rules {
            Rules::Classic => ("Health left", self.hero.health.to_string()),
            Rules::Waves => ("Wave", format!("{} of {}", self.waves.number, self.stats.waves.count)),
            Rules::Horde => ("Upgrades", self.upgrades.taken.to_string()),
        };
        vec![
            progress,
            ("Kills", tally.kills.to_string()),
            ("Best streak", tally.best_streak.to_string()),
            ("Hits taken", tally.hits_taken.to_string()),
        ]
    }

    pub(super) fn nearest_subjects(&self) -> Vec<Subject> {
        let mut numbers: Vec<_> =
            (0..self.bodies.len()).filter(|&at| self.bodies[at].gait != Gait::Gone).collect();
        if numbers.len() > MOST_SUBJECTS {
            let distance =
                |&number: &usize| self.bodies[number].position.distance_squared(self.hero.position);
            numbers.select_nth_unstable_by(MOST_SUBJECTS, |a, b| distance(a).total_cmp(&distance(b)));
            numbers.truncate(MOST_SUBJECTS);
            numbers.sort_unstable();
        }
        let monsters = numbers.into_iter().map(|number| (owner_of(number), self.bodies[number].position));
        let all = std::iter::once((HERO, self.hero.position)).chain(monsters);
        all.map(|(owner, position)| Subject { owner, position: on_ground(position, 0.5) }).collect()
    }

    pub(super) fn insight(&self, subject: Owner) -> Insight {
        match subject {
            HERO | DIRECTOR => Insight::of("player")
                .fact("health", self.hero.health)
                .fact("position", format_args!("{:.1}", self.hero.position))
                .machine(&self.hero.machine)
                .animator(&self.hero.animator)
                .timers(&self.timers, HERO)
                .timers(&self.timers, DIRECTOR)
                .guide("reach", BLUE, Guide::Circle(on_ground(self.hero.position, 0.0), self.reach()))
                .guide("box", GREEN, collision_box(self.hero.position, hero::RADIUS)),
            monster if index_of(monster) < self.bodies.len() => self.monster_insight(index_of(monster)),
            _ => Insight::of("not here yet"),
        }
    }

    fn monster_insight(&self, number: usize) -> Insight {
        let (monster, body, kind) = (&self.monsters[number], &self.bodies[number], self.kind(number));
        let (hero, feet, chase_range) =
            (self.hero.position, on_ground(body.position, 0.0), self.chase_range(kind));
        let sight = [body.position, self.ground.sight_ends(body.position, hero)].map(|at| on_ground(at, 0.5));
        let sees = self.ground.sees(body.position, hero);
        let insight = Insight::of(format_args!("{} {number}", kind.name))
            .fact("health", monster.health)
            .fact("distance", format_args!("{:.1}", body.position.distance(hero)))
            .fact("sight", if sees { "clear" } else { "blocked" })
            .machine(&monster.machine)
            .animator(&monster.animator)
            .timers(&self.timers, owner_of(number))
            .guide("attack range", RED, Guide::Circle(feet, kind.attack_range))
            .guide("chase range", YELLOW, Guide::Circle(feet, chase_range))
            .guide("give-up range", GREY, Guide::Circle(feet, chase_range + GIVE_UP_MARGIN))
            .guide("sight", Colour::WHITE, Guide::Line(sight.into()))
            .guide("box", GREEN, collision_box(body.position, body.radius));
        if body.gait == Gait::Hunt {
            insight.guide("path", BLUE, self.path_from(body.position))
        } else {
            insight
        }
    }

    fn path_from(&self, start: Vec2) -> Guide {
        let (hero, mut flow) = (self.hero.position, Flow::default());
        flow.lead_to(cell_at(hero), &self.ground);
        let onward = |&at: &Vec2| {
            let step = flow.heading(at, hero, &self.ground) / 2.0;
            (at.distance(hero) > 0.5).then(|| self.ground.slide(at, hero::RADIUS, step))
        };
        let points = std::iter::successors(Some(start), onward).take(LONGEST_PATH);
        Guide::Line(points.map(|at| on_ground(at, 0.1)).collect())
    }

    pub(super) fn check_invariants(&self) -> Result<(), String> {
        if !self.ground.has_room(self.hero.position, hero::RADIUS) {
            return Err(format!("the player is in a wall at {}", self.hero.position));
        }
        let mut timers = self.timers.of(DIRECTOR).count() + self.timers.of(HERO).count();
        if self.outcome.is_over() && timers > usize::from(self.timers.has(DIRECTOR, Timer::Sunrise)) {
            return Err("the player or the mode still has a timer after the end".into());
        }
        let spoiling = self.pickups.iter().filter(|pickup| self.timers.get(pickup.timer).is_some()).count();
        if self.timers.of(DIRECTOR).filter(|timer| timer.value == Timer::Spoil).count() != spoiling
            || self.has_a_timer_twice(DIRECTOR)
            || self.has_a_timer_twice(HERO)
        {
            return Err("the player or the mode has leaked a timer".into());
        }
        for number in 0..self.bodies.len() {
            self.check_monster(number).map_err(|fault| format!("monster {number} {fault}"))?;
            timers += self.timers.of(owner_of(number)).count();
        }
        for event in &self.events {
            // One that struck early in the tick may have been killed later in it.
            if let &Event::Struck { monster } = event
                && !self.bodies[monster].is_alive()
                && self.monsters[monster].machine.since() < self.now()
            {
                return Err(format!("monster {monster} struck while dead"));
            }
        }
        if self.alive != self.bodies.iter().filter(|body| body.is_alive()).count() {
            return Err(format!("{} monsters are wrongly counted as alive", self.alive));
        }
        if timers == self.timers.len() { Ok(()) } else { Err("a timer has no owner".into()) }
    }

    fn check_monster(&self, number: usize) -> Result<(), &'static str> {
        let (monster, body) = (&self.monsters[number], &self.bodies[number]);
        let is_dead = monster.machine.state() == MonsterState::Dead;
        let mut attacks = monster.machine.history().filter(|&(_, to)| to == MonsterState::Combat);
        let gap = attacks.next().zip(attacks.next()).map(|((last, _), (before, _))| last.tick - before.tick);
        if !self.ground.has_room(body.position, body.radius) || !body.facing.is_finite() {
            Err("is in a wall")
        } else if is_dead != (monster.health == 0) || is_dead == body.is_alive() {
            Err("is neither dead nor alive")
        } else if gap.is_some_and(|gap| gap < self.kind(number).attack_interval.ticks().max(Ticks(1))) {
            Err("attacked faster than its interval")
        } else if is_dead && self.timers.of(owner_of(number)).any(|timer| timer.value != Timer::Vanish) {
            Err("is dead and still has a timer")
        } else if self.has_a_timer_twice(owner_of(number)) {
            Err("has leaked a timer")
        } else {
            Ok(())
        }
    }

    /// Only meteors and pick-ups come several at a time. A second attack interval is an early strike.
    fn has_a_timer_twice(&self, owner: Owner) -> bool {
        let timers = || self.timers.of(owner).map(|timer| timer.value);
        timers().enumerate().any(|(index, timer)| {
            !matches!(timer, Timer::Meteor(_) | Timer::Spoil) && timers().take(index).any(|it| it == timer)
        })
    }
}

fn collision_box(position: Vec2, radius: f32) -> Guide {
    let width = footprint(position, radius).half.x * 2.0;
    Guide::Box(on_ground(position, 0.5), Vec3::new(width, 1.0, width))
}
