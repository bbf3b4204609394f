//! `waves`: one routine calls each wave, lets its monsters in, and waits until they are dead.

use super::{Arena, Event, Hero, Item, MonsterState};
use crate::prelude::*;

/// Monsters arrive at least this many cells from every hero, if the level allows.
const FAIR_DISTANCE: f32 = 5.0;
/// A level with no gates lets them in anywhere among this many cells around the player.
const SURROUNDINGS: usize = 400;
/// The score for clearing a wave is this many times its number.
const BONUS: u32 = 50;

#[routine]
pub(super) fn direct(arena: &mut Arena) {
    for wave in 1u32.. {
        wait!(arena.stats.waves.rest_seconds);
        (arena.waves.number, arena.waves.called_at) = (wave, arena.now());
        for (number, kind) in (0..).zip(&arena.crowd.kinds) {
            arena.waves.waiting.extend(std::iter::repeat_n(
                number,
                (kind.count_in(wave) as f32 * arena.stats.scale).round() as usize,
            ));
        }
        arena.emit(Event::WaveBegan { wave });

        while !arena.waves.waiting.is_empty() {
            let who = arena.anyone();
            let (kind, place) =
                arena.waves.next(&arena.crowd.flows[who], &arena.heroes, &mut arena.core.random);
            let monster = arena.spawn(kind, place, MonsterState::Patrol);
            arena.emit(Event::Arrived { monster });
            wait!(Seconds(arena.stats.waves.gap_seconds.0 / f64::from(arena.stats.scale)));
        }
        until!(arena.crowd.alive == 0);

        arena.award(None, BONUS * wave);
        arena.emit(Event::WaveCleared { wave, points: BONUS * wave });
        if wave >= arena.stats.waves.count {
            return arena.end(Outcome::Won);
        }
        arena.pickups.drop(Item::Heart, arena.start, &mut arena.core.timers);
    }
}

#[data(Default)]
pub(super) struct Waves {
    /// The present wave, counted from 1.
    pub number: u32,
    pub called_at: Ticks,
    /// The kinds of the monsters that have yet to come in.
    pub waiting: Vec<u16>,
    pub gates: Vec<IVec2>,
}

impl Waves {
    pub fn through(gates: Vec<IVec2>) -> Self {
        Self { gates, ..Self::default() }
    }

    /// The next monster's kind, and where it comes in: always somewhere with a way to the player.
    fn next(&mut self, flow: &FlowField, heroes: &[Hero], random: &mut Random) -> (u16, Vec2) {
        let kind = self.waiting.swap_remove(random.below(self.waiting.len()));
        let mut places: Vec<_> = self.gates.iter().filter(|&&gate| flow.steps(gate).is_some()).collect();
        if places.is_empty() {
            places.extend(flow.reached().iter().take(SURROUNDINGS));
        }
        let distance = |cell: &IVec2| {
            heroes.iter().map(|hero| middle_of(*cell).distance(hero.position)).fold(f32::MAX, f32::min)
        };
        let fair = places.iter().map(|cell| distance(cell)).fold(0.0, f32::max).min(FAIR_DISTANCE);
        places.retain(|cell| distance(cell) >= fair);
        let cell = **random.pick(&places).expect("the player's own cell is reached");
        (kind, middle_of(cell) + random.offset(0.1))
    }
}
