//! The inputs of a run, and fingerprints to tell whether playing them again gives the same game.

use serde::{Deserialize, Serialize};

use crate::sim::{Input, Inputs, Player, Script, Ticks};

/// Every tick's input, from tick 1 to the [`end`](Self::end).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputLog {
    end: Ticks,
    /// For each player, each input that differs from the one before it, with its tick.
    changes: [Vec<(Ticks, Input)>; Player::MOST],
    /// The game's fingerprints after some ticks.
    checks: Vec<(Ticks, u64)>,
}

impl InputLog {
    /// An empty input log that has room for most runs, so that recording need not allocate.
    pub(super) fn with_room(players: usize) -> Self {
        let changes =
            std::array::from_fn(|player| Vec::with_capacity(if player < players { 1 << 15 } else { 0 }));
        Self { end: Ticks(0), changes, checks: Vec::with_capacity(1 << 12) }
    }

    /// The log of one player, with nothing to check it by.
    pub(super) fn of_one(end: Ticks, changes: Vec<(Ticks, Input)>) -> Self {
        let mut log = Self { end, ..Self::default() };
        log.changes[Player::ONE] = changes;
        log
    }

    /// The last tick.
    pub fn end(&self) -> Ticks {
        self.end
    }

    /// The inputs of a tick. Past the end nothing is pressed.
    pub fn input(&self, tick: Ticks) -> Inputs {
        Inputs(self.changes.each_ref().map(|changes| {
            let changes = &changes[..changes.partition_point(|&(from, _)| from <= tick)];
            changes.last().filter(|_| tick <= self.end).map_or(Input::default(), |&(_, input)| input)
        }))
    }

    /// The inputs up to a tick, written down.
    pub fn script(&self, last: Ticks) -> Script {
        Script::of((1..=last.0).map(|tick| self.input(Ticks(tick))))
    }

    pub(super) fn bytes(&self) -> usize {
        self.changes.iter().map(|changes| size_of_val(&changes[..])).sum::<usize>()
            + size_of_val(&self.checks[..])
    }

    /// Makes `inputs` those of `tick`, which becomes the last.
    pub(super) fn record(&mut self, tick: Ticks, inputs: Inputs) {
        self.cut(tick - Ticks(1));
        let before = self.input(self.end);
        for player in Player::ALL.into_iter().filter(|&player| inputs.0[player] != before.0[player]) {
            self.changes[player].push((tick, inputs.0[player]));
        }
        self.end = tick;
    }

    /// Forgets all after `tick`.
    pub(in crate::arcade) fn cut(&mut self, tick: Ticks) {
        if tick < self.end {
            self.end = tick;
            self.changes.iter_mut().for_each(|changes| changes.retain(|&(from, _)| from <= tick));
            self.checks.retain(|&(after, _)| after <= tick);
        }
    }

    /// Forgets all hashes but the last.
    pub(super) fn abridge(&mut self) {
        self.checks.drain(..self.checks.len().saturating_sub(1));
    }

    /// Compares a hash with the input log's for that tick. If the input log has none so late, it takes this one.
    pub(super) fn check(&mut self, tick: Ticks, hash: u64) -> bool {
        match self.checks.binary_search_by_key(&tick, |&(after, _)| after) {
            Ok(index) => return self.checks[index].1 == hash,
            Err(index) if index == self.checks.len() => self.checks.push((tick, hash)),
            Err(_) => {}
        }
        true
    }
}
