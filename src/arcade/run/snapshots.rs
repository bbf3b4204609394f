//! Saved states of a run, close together for the last moments and further apart for the past.

use std::ops::Range;

use crate::games::kit::AnyGame;
use crate::sim::Ticks;

/// The room for the snapshots of an ordinary game.
const LEAST_BUDGET: usize = 12 << 20;
/// The room for those of a horde, whose state is megabytes.
const MOST_BUDGET: usize = 192 << 20;
/// Between the two, the budget is this many snapshots.
const WANTED: usize = 32;
/// A game with more state than this takes too long to play forward within a frame.
const HEAVY: usize = 256 << 10;

/// A tick takes about as long as its state is large. This many bytes of ticks take about 10 ms.
const BYTES_A_FRAME: usize = 32 << 20;

/// States end to end in one buffer, so that taking one allocates nothing.
pub(super) struct Snapshots {
    bytes: Vec<u8>,
    /// In order of time. The first is the start of the run.
    index: Vec<(Ticks, Range<usize>)>,
}

impl Snapshots {
    pub fn new(game: &dyn AnyGame) -> Self {
        let mut snapshots =
            Self { bytes: Vec::with_capacity(LEAST_BUDGET + HEAVY), index: Vec::with_capacity(1 << 12) };
        snapshots.take(game);
        snapshots
    }

    /// Saves the game, unless it has been this far before.
    pub fn take(&mut self, game: &dyn AnyGame) {
        let now = game.status().tick;
        if self.index.last().is_some_and(|&(taken, _)| taken >= now) {
            return;
        }
        let start = self.bytes.len();
        game.save_into(&mut self.bytes);
        self.index.push((now, start..self.bytes.len()));
        let budget = ((self.bytes.len() - start) * WANTED).clamp(LEAST_BUDGET, MOST_BUDGET);
        if self.bytes.len() > budget {
            let mut fineness = 256;
            while self.bytes.len() > budget / 4 * 3 && fineness > 0 {
                fineness /= 2;
                self.thin(now, fineness);
            }
        }
    }

    /// The latest state up to `tick`, and when it was taken.
    pub fn at_or_before(&self, tick: Ticks) -> (Ticks, &[u8]) {
        let (taken, range) = &self.index[self.count_up_to(tick) - 1];
        (*taken, &self.bytes[range.clone()])
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        self.index.truncate(self.count_up_to(tick));
        self.bytes.truncate(self.last().end);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len() + size_of_val(&self.index[..])
    }

    pub fn are_heavy(&self) -> bool {
        self.last().len() > HEAVY
    }

    /// How many ticks of this game can be played in a frame, with time left to draw it.
    pub fn ticks_a_frame(&self) -> Ticks {
        Ticks((BYTES_A_FRAME / self.last().len().max(1)).max(2) as u32)
    }

    fn last(&self) -> &Range<usize> {
        &self.index.last().expect("the start is always kept").1
    }

    fn count_up_to(&self, tick: Ticks) -> usize {
        self.index.partition_point(|&(taken, _)| taken <= tick)
    }

    /// Keeps the first, the last, and those whose gap to the one before is a `fineness`th of their age.
    fn thin(&mut self, now: Ticks, fineness: u32) {
        let (mut last_kept, mut end) = (None, 0);
        self.index.retain_mut(|(taken, range)| {
            let keep = last_kept.is_none_or(|last| (*taken - last) * fineness >= now - *taken);
            if keep {
                self.bytes.copy_within(range.clone(), end);
                *range = end..end + range.len();
                (last_kept, end) = (Some(*taken), range.end);
            }
            keep
        });
        self.bytes.truncate(end);
    }
}
