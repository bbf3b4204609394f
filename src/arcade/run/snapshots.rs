//! Saved states of a run, close together for the last moments and further apart for the past.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::games::kit::AnyGame;
use crate::sim::Ticks;

/// The room for the snapshots of an ordinary game.
const LEAST_BUDGET: usize = 12 << 20;
/// The room for those of a horde, whose state is megabytes.
const MOST_BUDGET: usize = 192 << 20;
/// Between the two, the budget is this many snapshots.
const WANTED: usize = 32;
/// A game with more state than this takes too long to save, or to play forward, within a frame.
const HEAVY: usize = 256 << 10;
/// A tick takes about as long as its state is large. This many bytes of ticks take about 10 ms.
const BYTES_A_FRAME: usize = 32 << 20;

pub(super) struct Snapshots {
    /// Light states end to end, so that taking one allocates nothing.
    packed: Vec<u8>,
    /// In order of time. The first is the start of the run.
    index: Vec<(Ticks, Saved)>,
    /// The size of a recent state.
    size: usize,
}

enum Saved {
    Packed(Range<usize>),
    /// A heavy state, which another thread writes from a copy of the game.
    Apart(Arc<OnceLock<Vec<u8>>>),
}

impl Saved {
    /// Waits for them, if they are still being written.
    fn bytes<'a>(&'a self, packed: &'a [u8]) -> &'a [u8] {
        match self {
            Self::Packed(range) => &packed[range.clone()],
            Self::Apart(bytes) => bytes.wait(),
        }
    }
}

impl Snapshots {
    pub fn new(game: &dyn AnyGame) -> Self {
        let (mut packed, mut index) = (Vec::with_capacity(LEAST_BUDGET + HEAVY), Vec::with_capacity(1 << 12));
        game.save_into(&mut packed);
        index.push((game.status().tick, Saved::Packed(0..packed.len())));
        Self { size: packed.len(), packed, index }
    }

    /// Saves the game, unless it has been this far before.
    pub fn take(&mut self, game: &dyn AnyGame) {
        let (now, (latest, saved)) =
            (game.status().tick, self.index.last().expect("the start is always kept"));
        if *latest >= now {
            return;
        }
        self.size = saved.bytes(&self.packed).len();
        self.make_room(*latest);
        let saved = if self.are_heavy() {
            let (save, bytes) = (game.save_later(), Arc::new(OnceLock::new()));
            let saved = Saved::Apart(bytes.clone());
            thread::spawn(move || bytes.set(save()));
            saved
        } else {
            let start = self.packed.len();
            game.save_into(&mut self.packed);
            Saved::Packed(start..self.packed.len())
        };
        self.index.push((now, saved));
    }

    /// When the latest state up to `tick` was taken.
    pub fn taken_by(&self, tick: Ticks) -> Ticks {
        self.index[self.count_up_to(tick) - 1].0
    }

    /// The latest state up to `tick`.
    pub fn at_or_before(&self, tick: Ticks) -> &[u8] {
        self.index[self.count_up_to(tick) - 1].1.bytes(&self.packed)
    }

    pub fn forget_after(&mut self, tick: Ticks) {
        for (_, saved) in self.index.drain(self.count_up_to(tick)..) {
            if let Saved::Packed(range) = saved {
                self.packed.truncate(range.start);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.index.iter().map(|entry| size_of_val(entry) + entry.1.bytes(&self.packed).len()).sum()
    }

    pub fn are_heavy(&self) -> bool {
        self.size > HEAVY
    }

    /// How many ticks of this game can be played in a frame, with time left to draw it.
    pub fn ticks_a_frame(&self) -> Ticks {
        Ticks((BYTES_A_FRAME / self.size.max(1)).max(2) as u32)
    }

    fn count_up_to(&self, tick: Ticks) -> usize {
        self.index.partition_point(|&(taken, _)| taken <= tick)
    }

    fn make_room(&mut self, latest: Ticks) {
        let budget = (self.size * WANTED).clamp(LEAST_BUDGET, MOST_BUDGET);
        if self.bytes() > budget {
            let mut fineness = 256;
            while self.bytes() > budget / 4 * 3 && fineness > 0 {
                fineness /= 2;
                self.thin(latest, fineness);
            }
        }
    }

    /// Keeps the first, the last, and those whose gap to the one before is a `fineness`th of their age.
    fn thin(&mut self, latest: Ticks, fineness: u32) {
        let (mut last_kept, mut end) = (None, 0);
        self.index.retain_mut(|(taken, saved)| {
            if last_kept.is_some_and(|last| (*taken - last) * fineness < latest - *taken) {
                return false;
            }
            if let Saved::Packed(range) = saved {
                self.packed.copy_within(range.clone(), end);
                *range = end..end + range.len();
                end = range.end;
            }
            last_kept = Some(*taken);
            true
        });
        self.packed.truncate(end);
    }
}
