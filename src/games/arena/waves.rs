//! `waves`: one routine calls each wave, lets its monsters in, and waits until they are dead.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::ground::middle;
use super::monster::MonsterState;
use super::pickups::Item;
use super::stats::Kind;
use super::{Arena, Event};
use crate::games::kit::Outcome;
use crate::sim::routine::{Condition, Next, Routine, done, now, until, wait};
use crate::sim::{Owner, Ticks};

/// Monsters arrive at least this many cells from the player, if the level allows.
const FAIR_DISTANCE: f32 = 5.0;
/// A level with no gates lets them in anywhere among this many cells around the player.
const SURROUNDINGS: usize = 400;
/// The score for clearing a wave is this many times its number.
const BONUS: u32 = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Waves {
    /// The present wave, counted from 1.
    pub number: u32,
    pub called_at: Ticks,
    /// The kinds of the monsters that have yet to come in.
    pub waiting: Vec<u16>,
    pub gates: Vec<IVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wave {
    Rest,
    Call,
    LetIn,
    Reward,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AllDead;

impl Condition<Arena> for AllDead {
    fn holds(self, arena: &Arena, _: Owner) -> bool {
        arena.alive == 0
    }
}

impl Routine for Wave {
    type World = Arena;
    type Condition = AllDead;

    fn resume(self, arena: &mut Arena, _: Owner) -> Next<Self> {
        let (stats, wave) = (arena.stats.waves, arena.waves.number);
        match self {
            Self::Rest => wait(stats.rest_seconds).then(Self::Call),
            Self::Call => {
                let wave = wave + 1;
                (arena.waves.number, arena.waves.called_at) = (wave, arena.now());
                for (number, kind) in (0..).zip(&arena.stats.kinds) {
                    arena.waves.waiting.extend(std::iter::repeat_n(number, kind.count_in(wave)));
                }
                arena.events.push(Event::WaveBegan { wave });
                now(Self::LetIn)
            }
            Self::LetIn if arena.waves.waiting.is_empty() => until(AllDead).then(Self::Reward),
            Self::LetIn => {
                let kind = arena.waves.waiting.swap_remove(arena.random.below(arena.waves.waiting.len()));
                let entrance = arena.entrance();
                let monster = arena.spawn(kind, entrance, MonsterState::Patrol);
                arena.events.push(Event::Arrived { monster });
                wait(stats.gap_seconds).then(Self::LetIn)
            }
            Self::Reward => {
                arena.award(BONUS * wave);
                arena.events.push(Event::WaveCleared { wave, points: BONUS * wave });
                if wave == stats.count {
                    arena.end(Outcome::Won);
                    return done();
                }
                arena.drop_item(Item::Heart, arena.start);
                now(Self::Rest)
            }
        }
    }
}

impl Kind {
    /// How many of this kind come in a wave.
    fn count_in(&self, wave: u32) -> usize {
        match wave.checked_sub(self.first_wave) {
            Some(since) if self.first_wave > 0 && since.is_multiple_of(self.every_waves) => {
                self.wave_count as usize + (self.wave_growth * (since / self.every_waves) as f32) as usize
            }
            _ => 0,
        }
    }
}

impl Arena {
    /// Where the next monster comes in: always somewhere with a way to the player.
    fn entrance(&mut self) -> Vec2 {
        let (flow, hero) = (&self.scratch.flow, self.hero.position);
        let mut places: Vec<_> =
            self.waves.gates.iter().filter(|&&gate| flow.steps(gate).is_some()).collect();
        if places.is_empty() {
            places.extend(flow.reached().iter().take(SURROUNDINGS));
        }
        let distance = |cell: &IVec2| middle(*cell).distance(hero);
        let fair = places.iter().map(|cell| distance(cell)).fold(0.0, f32::max).min(FAIR_DISTANCE);
        places.retain(|cell| distance(cell) >= fair);
        let cell = **self.random.pick(&places).expect("the player's own cell is reached");
        middle(cell) + self.scatter(0.1)
    }
}
