//! Seeded random numbers that are the same on every machine and in every release.

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Ticks;

/// A generator. Ranges are sampled here, so that no library's update can change a replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The generator for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A whole number from zero up to, but without, `count`; zero if that is zero.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A whole number in the range, which excludes its upper end like Unity's `Random.Range`.
    /// An empty range gives its start.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        range.start.wrapping_add(self.below(range.len()) as i32)
    }

    /// A time from `least` to `most`, both included.
    pub fn time(&mut self, least: impl Into<Ticks>, most: impl Into<Ticks>) -> Ticks {
        let least = least.into();
        least + Ticks(self.below((most.into() - least).0 as usize + 1) as u32)
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A random offset of at most this much along each axis.
    pub fn offset(&mut self, most: f32) -> glam::Vec2 {
        glam::Vec2::new(self.between(-most, most), self.between(-most, most))
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// One of the choices, each equally likely, if there are any.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// Puts things in an order of which each is equally likely: the Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        (1..things.len()).rev().for_each(|last| things.swap(last, self.below(last + 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_known_numbers() {
        let mut random = Random::new(1);
        assert_eq!([(); 5].map(|()| random.below(1000)), [491, 69, 160, 102, 51]);
    }

    #[test]
    fn a_range_gives_each_number_evenly_and_never_its_upper_end() {
        let (mut random, mut counts) = (Random::new(7), [0; 6]);
        (0..5000).for_each(|_| counts[(random.range(-2..3) + 2) as usize] += 1);
        assert!(counts[..5].iter().all(|count| (900..1100).contains(count)), "{counts:?}");
        assert_eq!(counts[5], 0);
    }

    #[test]
    fn nothing_to_choose_from_is_no_fault() {
        let mut random = Random::new(7);
        assert_eq!((random.range(4..4), random.pick::<u8>(&[])), (4, None));
    }
}
