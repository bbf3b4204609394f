//! The platformer: run, jump and stomp to the flag, among monsters that wander and never fall.
//!
//! Positions are the middles of boxes, in cells, with y up.

mod autopilot;
mod contact;
mod course;
mod hero;
mod inspect;
mod lift;
mod monster;
mod movement;
mod respawn;
mod senses;
mod tuning;
mod view;

pub use hero::{Blow, Hero, HeroReason, HeroState};
pub use monster::{Kind, Monster, MonsterReason, MonsterState};
pub use tuning::Tuning;

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use self::course::{Course, tile};
use super::kit::{
    Art, Contradiction, Cue, Frame, Game, Info, Insight, Mode, Outcome, Pilot, Start, Status, Subject,
    Verdict, roughly,
};
use crate::scene::{Colour, Cube};
use crate::sim::fsm::State;
use crate::sim::{Button, Input, Owner, Random, Ticks, Timers, World};

/// A run of one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platformer {
    /// The player.
    pub hero: Hero,
    /// The level's monsters in reading order, the squashed ones too.
    pub monsters: Vec<Monster>,
    /// The clock and all that waits on it.
    pub timers: Timers<Timer>,
    /// The points so far.
    pub score: u32,
    /// How many coins have been taken.
    pub coins: u32,
    /// How many gems have been taken.
    pub gems: u32,
    /// Whether each of the course's pickups has been taken.
    taken: Vec<bool>,
    /// Shared, so that the autopilot's copies of the game are small.
    course: Arc<Course>,
    tuning: Tuning,
    random: Random,
    events: Vec<Event>,
}

/// What the platformer waits for. Only a think does something when it fires: the state machines
/// ask whether the others are still pending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timer {
    /// A monster picks a speed.
    Think,
    /// A hopper may hop again.
    Rest,
    /// A state that lasts for a time is over.
    StateEnds,
    /// A press of the jump button is forgotten.
    JumpBuffer,
    /// Monsters can hurt the hero again.
    Invulnerable,
}

/// What can happen. A `monster` is a place in [`Platformer::monsters`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Event {
    Jumped,
    Landed,
    Sprung { cell: IVec2 },
    Coin { cell: IVec2 },
    Gem { cell: IVec2 },
    Checkpoint { cell: IVec2 },
    Stomped { monster: usize, points: u32 },
    Hurt { by: Blow },
    Returned,
    Died,
    Won { points: u32 },
    Thought { monster: usize, speed: i8 },
    Turned { monster: usize },
    WoundUp { monster: usize },
    Hopped { monster: usize },
    Charged { monster: usize },
    Dazed { monster: usize },
}

/// Which way someone looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    /// Toward -x.
    Left = -1,
    /// Toward +x.
    Right = 1,
}

impl Facing {
    /// The way of a speed, or this one at rest.
    fn along(self, speed: f32) -> Self {
        match speed {
            0.0 => self,
            ..0.0 => Self::Left,
            _ => Self::Right,
        }
    }

    fn sign(self) -> f32 {
        f32::from(self as i8)
    }
}

impl Platformer {
    /// The time on the run's clock, which stops at the end.
    pub fn elapsed(&self) -> Ticks {
        if self.outcome().is_over() { self.hero.machine.since() } else { self.timers.now() }
    }

    fn outcome(&self) -> Outcome {
        match self.hero.state() {
            HeroState::Won => Outcome::Won,
            HeroState::Dead => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    fn time_is_up(&self, owner: Owner) -> bool {
        !self.timers.has(owner.state(), Timer::StateEnds)
    }
}

impl World for Platformer {
    type Timer = Timer;

    fn timers(&mut self) -> &mut Timers<Timer> {
        &mut self.timers
    }
}

impl Game for Platformer {
    const INFO: Info = Info {
        name: "platformer",
        title: "Platformer",
        colour: Colour::hex(0xffb637),
        modes: &[Mode {
            name: "classic",
            goal: "Run and jump to the flag. Stomp monsters, and find the gems on the way.",
            controls: &[
                (&[Button::Left, Button::Right], "Run"),
                (&[Button::Jump], "Jump"),
                (&[Button::Down], "Drop"),
            ],
            level: Some(include_str!("../../../assets/levels/platformer/classic/01-first-steps.txt")),
        }],
        tuning: include_str!("../../../assets/tuning/platformer.toml"),
        tiles: tile::ALL,
        machines: &[("hero", HeroState::GRAPH), ("monster", MonsterState::GRAPH)],
    };

    type Tuning = Tuning;
    type Event = Event;

    fn new(Start { seed, tuning, level, .. }: Start<Tuning>) -> Self {
        let course = Course::new(level.expect("the mode is played on a level"), &tuning);
        let mut game = Self {
            hero: Hero::new(&course, &tuning),
            monsters: Vec::new(),
            timers: Timers::default(),
            score: 0,
            coins: 0,
            gems: 0,
            taken: vec![false; course.pickups.len()],
            course: Arc::new(course),
            tuning,
            random: Random::new(seed),
            events: Vec::with_capacity(16),
        };
        game.spawn_monsters();
        game
    }

    fn step(&mut self, input: Input) {
        self.events.clear();
        self.timers.advance();
        while let Some((owner, timer)) = self.timers.pop() {
            if timer == Timer::Think {
                self.think(owner);
            }
        }
        for index in 0..self.monsters.len() {
            self.step_monster(index);
        }
        self.step_hero(input);
    }

    fn status(&self) -> Status {
        Status { tick: self.timers.now(), outcome: self.outcome(), score: self.score, time_left: None }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(&self.course, art)
    }

    fn site(&self, cell: glam::Vec2, depth: f32) -> glam::Vec3 {
        view::site(cell, depth)
    }

    fn cue(&self, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, *event, art, cues);
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        let (gems, coins) = (self.course.gems, self.course.pickups.len() - self.course.gems);
        let squashed = self.monsters.iter().filter(|monster| !monster.is_alive()).count();
        vec![
            ("Time", self.elapsed().to_string()),
            ("Gems", format!("{} of {gems}", self.gems)),
            ("Coins", format!("{} of {coins}", self.coins)),
            ("Stomps", squashed.to_string()),
        ]
    }

    fn report(&self) -> impl Serialize {
        inspect::report(self)
    }

    fn fingerprint(&self) -> impl Serialize {
        let living = self.monsters.iter().filter(|monster| monster.is_alive());
        let monsters = Vec::from_iter(living.map(|monster| roughly(monster.position)));
        (roughly(self.hero.position), self.hero.hearts, monsters)
    }

    fn check_tuning(Tuning { monster, .. }: &Tuning) -> Result<(), Contradiction> {
        if monster.least_think_seconds <= monster.most_think_seconds {
            return Ok(());
        }
        let [least, most] = ["least", "most"].map(|end| format!("platformer.monster.{end}_think_seconds"));
        Err(Contradiction { cause: format!("`{least}` must not be above `{most}`"), keys: vec![least, most] })
    }

    fn autopilot(&self) -> Pilot<Self> {
        autopilot::pilot(self)
    }

    fn solve(&self, progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
        autopilot::solve(self, autopilot::budget(self), progress)
    }

    fn subjects(&self) -> Vec<Subject> {
        inspect::subjects(self)
    }

    fn inspect(&self, subject: Owner) -> Insight {
        inspect::insight(self, subject)
    }

    fn audit(&self) -> Result<(), String> {
        inspect::audit(self)
    }
}

#[cfg(test)]
mod tests;
