//! The platformer: run, jump and stomp to the flag, among monsters that wander and never fall.
//!
//! Positions are the middles of boxes, in cells, with y up.

mod autopilot;
mod blocks;
mod boss;
mod contact;
mod course;
mod distance_map;
mod hero;
mod itinerary;
mod lift;
mod monster;
mod movement;
mod race;
mod respawn;
mod senses;
mod shots;
mod tools;
mod tuning;
mod view;

pub use boss::{Boss, BossState};
pub use hero::{Blow, Hero, HeroState, Move};
pub use monster::{Monster, MonsterState};
pub use tuning::PlatformerTuning;

use std::sync::Arc;

use self::blocks::Blocks;
use self::course::{Course, rule, tile};
use self::race::{Race, Rally};
use self::shots::Shot;
use self::tuning::{Kind, Tuning};
use super::kit::ASSETS;
use crate::prelude::*;

/// A way to play the platformer.
#[data(Copy, Eq, Named)]
pub enum Mode {
    /// Alone, with three hearts.
    Classic,
    /// Against each other, for points.
    Race,
}

/// A run of one level.
#[data(World)]
pub struct Platformer {
    /// The clock, all that waits on it, and the score.
    pub core: Core<Timer, Event>,
    /// Each player's hero.
    pub heroes: Vec<Hero>,
    /// The level's monsters in reading order, the squashed ones too.
    pub monsters: Vec<Monster>,
    /// The level's boss, if it has one.
    pub boss: Option<Boss>,
    /// How many coins have been taken.
    pub coins: u32,
    /// How many gems have been taken.
    pub gems: u32,
    /// Whether each of the course's pickups has been taken.
    taken: Vec<bool>,
    /// Whether the heroes have each [`Move`].
    moves: [bool; 2],
    /// How often a hero has been hurt or has fallen.
    mishaps: u32,
    blocks: Blocks,
    shots: Vec<Shot>,
    race: Option<Race>,
    /// In a race, where those who are off the course come back.
    rally: Option<Rally>,
    /// Shared, so that the autopilot's copies of the game are small.
    course: Arc<Course>,
    tuning: Tuning,
}

/// What the platformer waits for. Only a think does something when it fires: the state machines
/// ask whether the others are still pending.
#[data(Copy, Eq)]
pub enum Timer {
    /// A monster picks a speed.
    Think,
    /// A hopper may hop again, or a turret fire.
    Rest,
    /// A press of the jump button is forgotten.
    JumpBuffer,
    /// The hero may dash again.
    DashRecharge,
    /// Monsters can hurt the hero again.
    Invulnerable,
}

/// What can happen. A `monster` is a place in [`Platformer::monsters`].
#[data(Copy)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Event {
    Jumped,
    Landed,
    Dashed,
    Learnt { trick: Move },
    Key { cell: IVec2 },
    Opened,
    Flipped,
    Crumbled { cell: IVec2 },
    Fired { from: Vec2 },
    BossWoke,
    BossWarned,
    BossCrashed,
    BossStomped { points: u32 },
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
#[data(Copy, Eq)]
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

impl Rules for Platformer {
    type Tuning = PlatformerTuning;
    type Mode = Mode;

    fn new(Start { mode, seed, players, tuning, level }: Start<Self>) -> Self {
        let (tuning, kinds) = tuning.split();
        let mut game = Self::on(Course::new(level, &tuning, kinds), tuning, players, seed);
        if mode == Mode::Race {
            game.race = Some(Race::new(&game));
            game.players().for_each(|who| game.core.award_to(who, tuning.race.stake));
        }
        game
    }

    fn step(&mut self) {
        if let Some(boss) = &mut self.boss {
            boss.previous = boss.position;
        }
        self.fire_timers();
        for index in 0..self.monsters.len() {
            self.step_monster(index);
        }
        self.step_boss();
        self.move_shots();
        self.players().for_each(|who| self.step_hero(who));
        self.step_blocks();
        if !self.is_over() {
            race::referee(self);
        }
    }

    fn time_left(&self) -> Option<Ticks> {
        self.race.as_ref().map(|_| self.tuning.race.seconds.ticks() - self.core.elapsed())
    }

    fn on_timer(&mut self, owner: Owner, timer: Timer) {
        if timer == Timer::Think {
            self.think(owner);
        }
    }
}

impl Platformer {
    fn on(course: Course, tuning: Tuning, players: usize, seed: u64) -> Self {
        let mut game = Self {
            core: Core::new(seed),
            heroes: vec![Hero::new(&course, &tuning); players],
            race: None,
            rally: None,
            monsters: Vec::new(),
            coins: 0,
            gems: 0,
            taken: vec![false; course.pickups.len()],
            boss: Boss::of(&course),
            moves: [rule::DASH, rule::WALLS].map(|rule| course.level.has_rule(rule)),
            mishaps: 0,
            blocks: Blocks::new(&course),
            shots: Vec::new(),
            course: Arc::new(course),
            tuning,
        };
        game.spawn_monsters();
        game
    }

    fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::all(self.heroes.len())
    }

    fn stomps(&self) -> usize {
        self.monsters.iter().filter(|monster| !monster.is_alive()).count()
    }

    fn has_move(&self, trick: Move) -> bool {
        self.moves[trick as usize]
    }

    fn kind(&self, monster: &Monster) -> &Kind {
        &self.course.kinds[monster.kind]
    }
}

const CONTROLS: &[(&[Button], &str)] = &[
    (&[Button::Left, Button::Right], "control-run"),
    (&[Button::Jump], "control-jump"),
    (&[Button::Down], "control-drop"),
];

impl Game for Platformer {
    const INFO: Info = Info {
        name: "platformer",
        title: "platformer",
        colour: Colour::hex(0xffb637),
        modes: &[
            ModeInfo {
                goal: "platformer-classic-goal",
                controls: CONTROLS,
                has_levels: true,
                has_ghost: true,
                edition: 2,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Race.name(),
                goal: "platformer-race-goal",
                controls: CONTROLS,
                has_levels: true,
                borrows_levels: Some(Mode::Classic.name()),
                multiplayer: Multiplayer::Competitive,
                party: Some(&["platformer.race.seconds=60"]),
                ..ModeInfo::CLASSIC
            },
        ],
        assets: ASSETS,
        tiles: tile::ALL,
        machines: &[("hero", HeroState::GRAPH), ("monster", MonsterState::GRAPH), ("boss", BossState::GRAPH)],
        level_rules: rule::ALL,
        is_seen_from_side: true,
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(&self.course, art)
    }

    fn site(&self, cell: Vec2, depth: f32) -> Vec3 {
        view::site(cell, depth)
    }

    fn cue_for(&self, player: Player, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, player, *event, art, cues);
    }

    fn tune(&self) -> &'static str {
        let own = ["cavern", "summit", "citadel"]
            .into_iter()
            .find(|&world| self.course.level.setting.as_deref() == Some(world));
        if self.boss.as_ref().is_some_and(Boss::is_at_large) {
            "boss"
        } else {
            own.unwrap_or(Self::INFO.name)
        }
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let beaten = self.boss.iter().filter(|boss| boss.state() == BossState::Beaten).count() as u32;
        vec![
            ("gems", self.gems),
            ("stomps", self.stomps() as u32),
            ("bosses", beaten),
            ("bosses_unhurt", if self.mishaps == 0 { beaten } else { 0 }),
            ("endings", self.course.level.has_rule(rule::FINALE).into()),
        ]
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        if self.race.is_some() {
            return Vec::new();
        }
        let (gems, coins) = (self.course.gems, self.course.coins);
        vec![
            ("platformer-gems", format!("{} / {gems}", self.gems)),
            ("platformer-coins", format!("{} / {coins}", self.coins)),
            ("platformer-stomps", self.stomps().to_string()),
        ]
    }
}

#[cfg(test)]
mod tests;
