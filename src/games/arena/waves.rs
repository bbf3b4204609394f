//! `waves`: one routine calls each wave, lets its monsters in, and waits until they are dead.

use super::kind::Kind;
use super::stats::Stats;
use super::{Arena, Event, Hero, Item, MonsterState};
use crate::prelude::*;

/// Monsters arrive at least this many cells from every hero, if the level allows.
const FAIR_DISTANCE: f32 = 5.0;
/// A level with no gates lets them in anywhere among this many cells around the player.
const SURROUNDINGS: usize = 400;
/// The next wave waits no longer than this for an upgrade to be chosen.
const CHOOSING: Seconds = Seconds(40.0);
/// The score for clearing a wave is this many times its number.
const BONUS: u32 = 50;

#[routine]
pub(super) fn direct(arena: &mut Arena) {
    for wave in 1u32.. {
        wait!(arena.stats.waves.rest_seconds);
        (arena.waves.number, arena.waves.called_at) = (wave, arena.now());
        arena.waves.waiting = draw(&arena.crowd.kinds, wave, &arena.stats, &mut arena.core.random);
        arena.emit(Event::WaveBegan { wave });

        while !arena.waves.waiting.is_empty() {
            let who = arena.anyone();
            let (kind, place) =
                arena.waves.next(&arena.crowd.flows[who], &arena.heroes, &mut arena.core.random);
            let monster = arena.spawn_hardened(
                kind,
                place,
                MonsterState::Patrol,
                (1.0 + arena.stats.waves.toughening * (wave - 1) as f32) * arena.menace(),
            );
            arena.emit(Event::Arrived { monster });
            wait!(Seconds(arena.stats.waves.gap_seconds.0 / f64::from(arena.stats.scale)));
        }
        until!(arena.crowd.alive == 0);

        arena.award(None, BONUS * wave);
        arena.emit(Event::WaveCleared { wave, points: BONUS * wave });
        if arena.rules.last_wave.is_some_and(|last| wave >= last) {
            return arena.end(Outcome::Won);
        }
        arena.pickups.drop(Item::Heart, arena.start, &mut arena.core.timers);
        arena.upgrades.earned += arena.stats.waves.picks;
        let deadline: Ticks = arena.now() + CHOOSING.ticks();
        if arena.upgrades.earned > arena.upgrades.taken {
            until!(arena.upgrades.earned == arena.upgrades.taken || arena.now() >= deadline);
        }
    }
}

/// The kind of each monster of a wave. Some kinds that are due stay away, and the rest make up their
/// worth. A boss always comes, and so does a kind that is new.
fn draw(kinds: &[Kind], wave: u32, stats: &Stats, random: &mut Random) -> Vec<u16> {
    let variety = stats.waves.variety;
    let is_sure = |kind: &Kind| variety == 0.0 || kind.is_boss() || kind.first_wave == wave && wave > 1;
    let worth = |kind: &Kind| (kind.count_in(wave) * kind.points as usize) as f32;
    let mut weight = |kind: &Kind| match is_sure(kind) {
        true => 1.0,
        false if random.chance(variety) => 0.0,
        false => random.between(0.7, 1.3),
    };
    let weights = Vec::from_iter(kinds.iter().map(&mut weight));
    let drawn = || kinds.iter().zip(&weights).filter(|(kind, _)| !is_sure(kind));
    let due: f32 = drawn().map(|(kind, _)| worth(kind)).sum();
    let coming: f32 = drawn().map(|(kind, &weight)| worth(kind) * weight.ceil().min(1.0)).sum();
    let count = |kind: &Kind, weight: f32| {
        let times = if is_sure(kind) || coming == 0.0 { 1.0 } else { weight * (due / coming).min(3.0) };
        (kind.count_in(wave) as f32 * stats.scale * times).round() as usize
    };
    let each = (0..).zip(kinds.iter().zip(weights));
    each.flat_map(|(number, (kind, weight))| std::iter::repeat_n(number, count(kind, weight))).collect()
}

impl Arena {
    /// How many times as hard monsters hit and last in `endless`, which is ever more past the waves that `waves` has.
    pub(super) fn menace(&self) -> f32 {
        let beyond = self.waves.number.saturating_sub(self.stats.waves.count) as f32;
        1.0 + self.stats.waves.toughening * beyond * beyond / 2.0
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
