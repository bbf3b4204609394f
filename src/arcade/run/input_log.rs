//! The inputs of a run, and fingerprints to tell whether playing them again gives the same game.

use serde::{Deserialize, Serialize};

use crate::sim::{Input, Script, Ticks};

/// Every tick's input, from tick 1 to the [`end`](Self::end).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputLog {
    end: Ticks,
    /// Each input that differs from the one before it, with its tick.
    changes: Vec<(Ticks, Input)>,
    /// The game's fingerprints after some ticks.
    checks: Vec<(Ticks, u64)>,
}

impl InputLog {
    /// An empty input log that has room for most runs, so that recording need not allocate.
    pub(super) fn with_room() -> Self {
        Self { end: Ticks(0), changes: Vec::with_capacity(1 << 15), checks: Vec::with_capacity(1 << 12) }
    }

    /// The last tick.
    pub fn end(&self) -> Ticks {
        self.end
    }

    /// The input of a tick. Past the end nothing is pressed.
    pub fn input(&self, tick: Ticks) -> Input {
        let changes = &self.changes[..self.changes.partition_point(|&(from, _)| from <= tick)];
        changes.last().filter(|_| tick <= self.end).map_or(Input::default(), |&(_, input)| input)
    }

    /// The inputs up to a tick, written down.
    pub fn script(&self, last: Ticks) -> Script {
        Script::of((1..=last.0).map(|tick| self.input(Ticks(tick))))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.changes[..]) + size_of_val(&self.checks[..])
    }

    /// Makes `input` that of `tick`, which becomes the last.
    pub(super) fn record(&mut self, tick: Ticks, input: Input) {
        self.cut(tick - Ticks(1));
        if input != self.input(self.end) {
            self.changes.push((tick, input));
        }
        self.end = tick;
    }

    /// Forgets all after `tick`.
    pub(super) fn cut(&mut self, tick: Ticks) {
        if tick < self.end {
            self.end = tick;
            self.changes.retain(|&(from, _)| from <= tick);
            self.checks.retain(|&(after, _)| after <= tick);
        }
    }

    /// Leaves only the inputs.
    pub(super) fn forget_checks(&mut self) {
        self.checks.clear();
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
