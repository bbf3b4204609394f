//! The arena: a knight against monsters that all run one state machine.
//!
//! Start with `monster.rs`, which is that machine, and [`Arena::step`](Game::step), which is the
//! order of a tick.

mod attack;
mod autopilot;
mod blows;
mod crowd;
mod event;
mod flow;
mod ground;
mod hero;
mod horde;
mod inspect;
mod monster;
mod neighbours;
mod pickups;
mod powers;
mod reach;
mod stats;
mod view;
mod waves;

pub use blows::Cause;
pub use event::Event;
pub use hero::{Hero, HeroState};
pub use inspect::Sighting;
pub use monster::{MonsterState, Why};
pub use pickups::Item;
pub use powers::Power;
pub use stats::ArenaTuning;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::event::Timer;
use self::ground::{GATE_TILE, Ground, POOL_TILE, middle};
use self::stats::{GRUNT, Kind, Stats};
use super::kit::{
    Art, Contradiction, Cue, Frame, Game, Info, Insight, Mode, Outcome, Param, Pilot, Start, Status, Subject,
    Tile, Verdict, digest, roughly,
};
use crate::scene::{Colour, Cube};
use crate::sim::fsm::State;
use crate::sim::{Button, Input, Owner, Random, Ticks, Timers, World, cell_at, routine};

/// Owns the timers of the mode itself.
const DIRECTOR: Owner = Owner::new(0);
const HERO: Owner = Owner::new(1);

/// In `waves`, each run of this many kills with no hit taken raises the multiplier.
const STREAK_STEP: u32 = 5;
const TOP_MULTIPLIER: u32 = 5;
/// The score for winning unhurt. Winning with less health gives its part of this.
const HEALTH_BONUS: u64 = 100;

const CONTROLS: [(&[Button], &str); 4] = [
    (Button::ARROWS, "Move"),
    (&[Button::Attack], "Strike"),
    (&[Button::Dash], "Dash"),
    (&[Button::One, Button::Two, Button::Three], "Upgrade"),
];

/// A run of the arena.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// The player.
    pub hero: Hero,
    rules: Rules,
    stats: Stats,
    ground: Ground,
    /// The level's `setting:`.
    setting: Option<String>,
    /// Where the hero began.
    start: Vec2,
    timers: Timers<Timer>,
    random: Random,
    outcome: Outcome,
    tally: Tally,

    /// A monster's number is its place in both of these lists.
    bodies: Vec<crowd::Body>,
    monsters: Vec<monster::Monster>,
    /// The numbers of those that have died and gone.
    vacancies: Vec<usize>,
    alive: usize,

    shots: Vec<attack::Shot>,
    pickups: Vec<pickups::Pickup>,
    blasts: Vec<blows::Blast>,
    waves: waves::Waves,
    upgrades: powers::Upgrades,
    events: Vec<Event>,
    #[serde(skip)]
    scratch: Scratch,
}

/// Which mode is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Rules {
    Classic,
    Waves,
    Horde,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    score: u32,
    kills: u32,
    hits_taken: u32,
    /// Kills since the last hit taken.
    streak: u32,
    best_streak: u32,
    ended_at: Option<Ticks>,
}

/// What each tick works out afresh from the rest, so it is neither saved nor compared.
#[derive(Clone, Debug, Default)]
struct Scratch {
    flow: flow::Flow,
    neighbours: neighbours::Neighbours,
    victims: Vec<usize>,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl World for Arena {
    type Timer = Timer;

    fn timers(&mut self) -> &mut Timers<Timer> {
        &mut self.timers
    }
}

impl Game for Arena {
    const INFO: Info = Info {
        name: "arena",
        title: "Arena",
        colour: Colour::hex(0xff6b4a),
        modes: &[
            Mode {
                name: "classic",
                goal: "Defeat every grunt in the keep. They chase only what they see.",
                controls: CONTROLS.split_at(3).0,
                level: Some(include_str!("../../../assets/levels/arena/classic/01-keep.txt")),
            },
            Mode {
                name: "waves",
                goal: "Clear eight waves and their warlords. Kills in a row, unhurt, multiply the score.",
                controls: CONTROLS.split_at(3).0,
                level: Some(include_str!("../../../assets/levels/arena/waves/01-courtyard.txt")),
            },
            Mode {
                name: "horde",
                goal: "Survive five minutes against tens of thousands. Kills earn upgrades.",
                controls: &CONTROLS,
                level: None,
            },
        ],
        tuning: include_str!("../../../assets/tuning/arena.toml"),
        tiles: &[Tile::MONSTER, GATE_TILE, POOL_TILE],
        machines: &[("monster", MonsterState::GRAPH), ("hero", HeroState::GRAPH)],
    };

    type Tuning = ArenaTuning;
    type Event = Event;

    fn new(Start { mode, seed, tuning, level }: Start<ArenaTuning>) -> Self {
        let (stats, mut random) = (Stats::from(tuning), Random::new(seed));
        let (rules, ground, start) = match &level {
            Some(level) => {
                let rules = if mode == "waves" { Rules::Waves } else { Rules::Classic };
                (rules, Ground::new(level.size(), |cell| level.at(cell)), middle(level.player()))
            }
            None => {
                let field = horde::field(&stats.horde, &mut random);
                let start = middle(field.size() / 2);
                (Rules::Horde, field, start)
            }
        };
        let mut arena = Self {
            hero: Hero::new(start, stats.player.health),
            rules,
            stats,
            ground,
            setting: level.as_ref().and_then(|level| level.setting.clone()),
            start,
            timers: Timers::default(),
            random,
            outcome: Outcome::Playing,
            tally: Tally::default(),
            bodies: Vec::new(),
            monsters: Vec::new(),
            vacancies: Vec::new(),
            alive: 0,
            shots: Vec::new(),
            pickups: Vec::new(),
            blasts: Vec::with_capacity(8),
            waves: waves::Waves::default(),
            upgrades: powers::Upgrades::default(),
            events: Vec::with_capacity(32),
            scratch: Scratch::default(),
        };
        if let Some(level) = level {
            arena.waves.gates.extend(level.find(GATE_TILE));
            for cell in level.find(Tile::MONSTER) {
                arena.spawn(GRUNT, middle(cell), MonsterState::Idle);
            }
        }
        match rules {
            Rules::Classic => {}
            Rules::Waves => routine::start(&mut arena, DIRECTOR, waves::Wave::Rest),
            Rules::Horde => arena.begin_horde(),
        }
        arena
    }

    fn step(&mut self, input: Input) {
        self.events.clear();
        self.scratch.flow.lead_to(cell_at(self.hero.position), &self.ground);
        self.scratch.neighbours.sort(&self.bodies, self.ground.size());
        self.fire_timers();

        if self.outcome.is_over() {
            self.hero.velocity = Vec2::ZERO;
        } else {
            self.play_hero(input);
            self.collect_pickups();
            if self.is_horde() {
                self.upgrade(input);
            }
        }

        self.move_monsters();
        self.fly_shots();
        self.let_monsters_think();
        if self.outcome == Outcome::Lost && self.tally.ended_at == Some(self.now()) {
            // Those who thought before the fatal blow stand down in this same tick.
            self.let_monsters_think();
        }
        self.hero.animator.update(self.timers.now());

        // A classic level with no monsters is a place to walk about in.
        if self.rules == Rules::Classic && self.alive == 0 && !self.monsters.is_empty() {
            self.end(Outcome::Won);
        }
    }

    fn status(&self) -> Status {
        let played = self.tally.ended_at.unwrap_or(self.now());
        let time_left = self.is_horde().then(|| self.stats.horde.seconds.ticks() - played);
        Status { tick: self.now(), outcome: self.outcome, score: self.tally.score, time_left }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn cue(&self, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, *event, art, cues);
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        self.summary()
    }

    fn report(&self) -> impl Serialize {
        inspect::Report::of(self)
    }

    fn fingerprint(&self) -> impl Serialize {
        // A sum, since no player can tell in what order the monsters are kept.
        let living = self.monsters().filter(|monster| monster.health > 0);
        let monsters = living.fold(0u64, |sum, monster| {
            let [x, y] = roughly(monster.position);
            sum.wrapping_add(digest([x, y, monster.health as i32].map(i32::to_le_bytes).as_flattened()))
        });
        (roughly(self.hero.position), self.hero.health, monsters)
    }

    fn check_tuning(tuning: &ArenaTuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn autopilot(&self) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::default();
        Box::new(move |arena| pilot.play(arena))
    }

    fn solve(&self, _: &mut dyn FnMut(f32)) -> Option<Verdict> {
        reach::monster_out_of_reach(self).map(Verdict::OutOfReach)
    }

    fn subjects(&self) -> Vec<Subject> {
        self.nearest_subjects()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        self.insight(subject)
    }

    fn audit(&self) -> Result<(), String> {
        self.check_invariants()
    }
}

impl Arena {
    fn fire_timers(&mut self) {
        self.timers.advance();
        while let Some((owner, timer)) = self.timers.pop() {
            match timer {
                Timer::Attack(attack) if self.hero.is_alive() => routine::resume(self, owner, attack),
                Timer::Wave(wave) => routine::resume(self, owner, wave),
                Timer::Vanish => self.remove(crowd::index_of(owner)),
                Timer::Power(power) => self.unleash(power),
                Timer::Meteor(at) => self.deal_with(Power::Meteors, Cause::Meteor, at),
                Timer::Reinforce => self.reinforce(),
                Timer::Drop => self.drop_near_hero(),
                Timer::Dawn => self.dawn(),
                Timer::Sunrise => self.sunrise(),
                _ => {}
            }
        }
    }

    fn end(&mut self, outcome: Outcome) {
        if self.outcome.is_over() {
            return;
        }
        let Hero { health, full_health, .. } = self.hero;
        self.award((HEALTH_BONUS * u64::from(health) / u64::from(full_health)) as u32);
        (self.outcome, self.tally.ended_at) = (outcome, Some(self.now()));
        self.hero.animator.set(Param::Won, outcome == Outcome::Won);
        self.timers.cancel_all(DIRECTOR);
        self.timers.cancel_all(HERO);
        self.pickups.clear();
        self.upgrades.offer.clear();
    }

    fn award(&mut self, points: u32) {
        if !self.outcome.is_over() {
            self.tally.score = self.tally.score.saturating_add(points);
        }
    }

    /// How many times its points a kill is worth.
    fn multiplier(&self) -> u32 {
        match self.rules {
            Rules::Waves => TOP_MULTIPLIER.min(1 + self.tally.streak / STREAK_STEP),
            Rules::Classic | Rules::Horde => 1,
        }
    }

    /// A random offset of at most this much each way.
    fn scatter(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.random.between(-most, most), self.random.between(-most, most))
    }

    #[inline]
    fn now(&self) -> Ticks {
        self.timers.now()
    }

    #[inline]
    fn is_horde(&self) -> bool {
        self.rules == Rules::Horde
    }

    #[inline]
    fn kind(&self, monster: usize) -> &Kind {
        &self.stats.kinds[usize::from(self.bodies[monster].kind)]
    }
}

#[cfg(test)]
mod tests;
