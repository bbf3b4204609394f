//! The arena from outside: for tests, `cubecade sim`, replays and the inspector.

use super::crowd::Gait;
use super::kind::{Attack, Kind, Target};
use super::senses::Senses;
use super::stats::Stats;
use super::{
    Arena, ArenaTuning, DIRECTOR, Hero, HeroState, MonsterState, Power, Timer, audit, autopilot, hero, reach,
};
use crate::games::kit::{Contradiction, Verdict, digest};
use crate::prelude::*;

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
struct Report<'a> {
    player: PlayerReport,
    /// Left out in a game for one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<PlayerReport>,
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

impl Arena {
    /// The monster with this number. A level's own are numbered from 0 in reading order.
    ///
    /// # Panics
    /// If there has never been such a monster.
    pub fn monster(&self, number: usize) -> Sighting<'_> {
        let mind = self.crowd.minds.get(self.crowd.minds.owner_at(number));
        let (health, state) =
            mind.map_or((0, MonsterState::Dead), |mind| (mind.health, mind.machine.state()));
        Sighting {
            number,
            kind: &self.crowd.kind(number).name,
            position: self.crowd.bodies[number].position,
            health,
            state,
        }
    }

    /// Every monster. In `classic` the dead stay; in the other modes they soon go.
    pub fn monsters(&self) -> impl Iterator<Item = Sighting<'_>> {
        self.crowd.minds.iter().map(|(monster, _)| self.monster(monster.index()))
    }
}

impl Tools for Arena {
    fn subjects(&self) -> Vec<Subject> {
        let (mut monsters, place) =
            (self.crowd.minds.owners(), |it: &Owner| self.crowd.bodies[it.index()].position);
        if monsters.len() > MOST_SUBJECTS {
            let distance = |monster: &Owner| {
                place(monster).distance_squared(self.heroes[self.quarry(place(monster))].position)
            };
            monsters.select_nth_unstable_by(MOST_SUBJECTS, |a, b| distance(a).total_cmp(&distance(b)));
            monsters.truncate(MOST_SUBJECTS);
            monsters.sort_unstable_by_key(|monster| monster.index());
        }
        let monsters = monsters.iter().map(|monster| Subject::on_ground(*monster, place(monster)));
        self.players()
            .map(|who| Subject::on_ground(Hero::owner(who), self.heroes[who].position))
            .chain(monsters)
            .collect()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        match self.players().find(|&who| Hero::owner(who) == subject) {
            Some(who) => hero_insight(self, who),
            None if self.crowd.minds.get(subject).is_some() => monster_insight(self, subject),
            None => Insight::default(),
        }
    }

    /// What the run was built from has to stay: its kinds, sizes and healths, and the horde's field and clock.
    fn retune(&mut self, tuning: ArenaTuning) -> bool {
        let basis = |Stats { player, horde, .. }: &Stats, kinds: &[Kind]| {
            let kinds = Vec::from_iter(kinds.iter().map(|kind| (kind.name.clone(), kind.size, kind.health)));
            (
                player.health,
                kinds,
                self.rules.is_crowded.then_some((
                    horde.monsters,
                    horde.peak,
                    horde.seconds,
                    horde.map,
                    [horde.chest_seconds, horde.omen_seconds].map(|it| it.0 == 0.0),
                )),
            )
        };
        let (stats, kinds) = tuning.split(self.mode, self.heroes.len());
        if basis(&stats, &kinds) != basis(&self.stats, &self.crowd.kinds) {
            return false;
        }
        let (owners, timers) = (self.players().map(Hero::owner).chain([DIRECTOR]), &mut self.core.timers);
        for timer in Vec::from_iter(owners.flat_map(|owner| timers.of(owner))) {
            let interval = match timer.value {
                Timer::Power(power) => power.area_attack(&stats.powers).map(|attack| attack.interval),
                other => (other == Timer::Drop).then_some(stats.horde.drop_seconds),
            };
            if let Some(interval) = interval {
                timers.cancel(timer.id);
                timers.repeat(timer.owner, timer.left.min(interval.ticks()), interval, timer.value);
            }
        }
        (self.rules, self.stats, self.crowd.kinds) = (self.mode.rules(&stats), stats, kinds);
        true
    }

    fn autopilot(&self) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::default();
        Box::new(move |arena| pilot.play(arena))
    }

    fn bot(&self, bot: Bot) -> Pilot<Self> {
        autopilot::bot(bot)
    }

    fn report(&self) -> impl Serialize {
        let player =
            |hero: &Hero| PlayerReport { position: hero.position, health: hero.health, state: hero.state() };
        Report {
            player: player(&self.heroes[Player::ONE]),
            players: self.heroes.iter().filter(|_| self.heroes.len() > 1).map(player).collect(),
            alive: self.crowd.alive,
            kills: self.tally.kills,
            hits_taken: self.tally.hits_taken,
            wave: self.waves.number,
            offer: &self.upgrades.offer,
            monsters: self.monsters().collect(),
        }
    }

    fn fingerprint(&self) -> impl Serialize {
        // A sum, since no player can tell in what order the monsters are kept.
        let living = self.monsters().filter(|monster| monster.health > 0);
        let monsters = living.fold(0u64, |sum, monster| {
            let [x, y] = roughly(monster.position);
            sum.wrapping_add(digest([x, y, monster.health as i32].map(i32::to_le_bytes).as_flattened()))
        });
        let health: u32 = self.heroes.iter().map(|hero| hero.health).sum();
        (roughly(self.heroes.iter().map(|hero| hero.position).sum()), health, monsters)
    }

    fn kinds(tuning: &ArenaTuning) -> Vec<String> {
        tuning.kinds.keys().cloned().collect()
    }

    fn check_tuning(tuning: &ArenaTuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn solve(&self, _: &mut dyn FnMut(f32)) -> Option<Verdict> {
        reach::monster_out_of_reach(self)
            .map(Verdict::OutOfReach)
            .or_else(|| reach::shut_in(self).map(Verdict::Unreachable))
    }

    fn audit(&self) -> Result<(), String> {
        audit::audit(self)
    }
}

fn hero_insight(arena: &Arena, who: Player) -> Insight {
    let (hero, timers) = (&arena.heroes[who], &arena.core.timers);
    let insight = Insight::of("player")
        .of_player(who, arena.heroes.len())
        .fact("health", hero.health)
        .fact("position", format_args!("{:.1}", hero.position))
        .machine(&hero.machine)
        .animator(&hero.animator)
        .timers(timers, Hero::owner(who))
        .timers(timers, DIRECTOR)
        .guide("reach", BLUE, Guide::Circle(on_ground(hero.position, 0.0), arena.reach()))
        .guide("box", GREEN, collision_box(hero.position, hero::RADIUS));
    let unreachable = [HeroState::Down, HeroState::Reviving].into_iter().filter(|_| arena.heroes.len() == 1);
    unreachable.fold(insight, Insight::without_state)
}

fn monster_insight(arena: &Arena, monster: Owner) -> Insight {
    let (Arena { crowd, ground, .. }, number, senses) = (arena, monster.index(), Senses::of(arena, monster));
    let (mind, body, kind) = (&crowd.minds[number], &crowd.bodies[number], crowd.kind(number));
    let (target, feet) = (senses.target.unwrap_or(senses.player), on_ground(body.position, 0.0));
    let sight = [body.position, ground.sight_ends(body.position, target)].map(|at| on_ground(at, 0.5));
    let mut insight = Insight::of(&kind.name)
        .numbered(number)
        .fact("health", mind.health)
        .fact("distance", format_args!("{:.1}", body.position.distance(target)))
        .fact("sight", if ground.sees(body.position, target) { "clear" } else { "blocked" })
        .machine(&mind.machine)
        .animator(&mind.animator)
        .timers(&arena.core.timers, monster)
        .guide("attack range", RED, Guide::Circle(feet, kind.attack_range))
        .guide("chase range", YELLOW, Guide::Circle(feet, senses.chase_range))
        .guide("give-up range", GREY, Guide::Circle(feet, senses.give_up_range))
        .guide("sight", Colour::WHITE, Guide::Line(sight.into()))
        .guide("box", GREEN, collision_box(body.position, body.radius));
    if kind.attack == Attack::None {
        insight = insight.without_state(MonsterState::Combat);
    }
    if kind.flee_health == 0.0 && kind.flee_range == 0.0 {
        insight = insight.without_state(MonsterState::Flee);
    } else if senses.flee_range > 0.0 {
        insight = insight.guide("flee range", Colour::hex(0xd58cff), Guide::Circle(feet, senses.flee_range));
    }
    if body.gait == Gait::Hunt && kind.target == Target::Player {
        insight = insight.guide("path", BLUE, path(body.position, target, ground));
    }
    insight
}

fn path(start: Vec2, goal: Vec2, ground: &NavGrid) -> Guide {
    let mut flow = FlowField::default();
    flow.lead_to(cell_at(goal), ground);
    let onward = |&at: &Vec2| {
        (at.distance(goal) > 0.5)
            .then(|| ground.slide(at, hero::RADIUS, flow.heading(at, goal, ground) / 2.0))
    };
    let points = std::iter::successors(Some(start), onward).take(LONGEST_PATH);
    Guide::Line(points.map(|at| on_ground(at, 0.1)).collect())
}

fn collision_box(position: Vec2, radius: f32) -> Guide {
    let width = NavGrid::footprint(position, radius).half.x * 2.0;
    Guide::Box(on_ground(position, 0.5), Vec3::new(width, 1.0, width))
}
