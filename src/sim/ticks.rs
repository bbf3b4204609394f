//! Game time: whole ticks, sixty to the second.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A number of ticks: a length of time, or a moment counted from the start of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// How many ticks a second has.
    pub const PER_SECOND: u32 = 60;
    /// The length of one tick in seconds, for turning speeds into steps. Unity's `fixedDeltaTime`.
    pub const DELTA: f32 = 1.0 / Self::PER_SECOND as f32;

    /// This many ticks, in seconds.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / Self::PER_SECOND as f32
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Never less than zero.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Ticks {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// As a clock shows it, to the hundredth: `1:05.25`.
impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (seconds, rest) = (self.0 / Self::PER_SECOND, self.0 % Self::PER_SECOND);
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / Self::PER_SECOND)
    }
}

/// A time as tuning files give it. Whatever takes [`Ticks`] takes this too.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seconds(pub f64);

impl Seconds {
    /// The nearest whole number of ticks.
    pub const fn ticks(self) -> Ticks {
        Ticks((self.0 * Ticks::PER_SECOND as f64).round() as u32)
    }
}

impl From<Seconds> for Ticks {
    fn from(seconds: Seconds) -> Self {
        seconds.ticks()
    }
}

/// Turns the uneven lengths of frames into whole ticks, and carries the rest over.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedTimestep {
    /// In billionths of a tick.
    carried: u64,
}

impl FixedTimestep {
    const WHOLE: u64 = 1_000_000_000;
    /// A longer frame is a stall, which nobody wants to see caught up on.
    const LONGEST_FRAME: Duration = Duration::from_nanos(333_333_334);

    /// How many ticks a frame that took `elapsed` has to run.
    pub fn owed(&mut self, elapsed: Duration) -> u32 {
        self.owed_at(elapsed, 1.0)
    }

    /// The same, with time passing at `speed` times the usual.
    pub fn owed_at(&mut self, elapsed: Duration, speed: f32) -> u32 {
        if elapsed > Self::LONGEST_FRAME {
            return 1;
        }
        let rate = f64::from(Ticks::PER_SECOND) * f64::from(speed);
        let total = self.carried + (f64::from(elapsed.subsec_nanos()) * rate) as u64;
        self.carried = total % Self::WHOLE;
        (total / Self::WHOLE) as u32
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.carried as f32 / Self::WHOLE as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_round_to_the_nearest_tick() {
        let ticks = [1.0, 0.15, 0.1, 0.008, 0.009, 30.0].map(|seconds| Seconds(seconds).ticks().0);
        assert_eq!(ticks, [60, 9, 6, 0, 1, 1800]);
    }

    #[test]
    fn three_seconds_are_180_ticks_at_any_frame_rate() {
        for frames_a_second in [4, 5, 50, 125, 1000] {
            let (mut timestep, frame) = (FixedTimestep::default(), Duration::from_secs(1) / frames_a_second);
            assert_eq!((0..3 * frames_a_second).map(|_| timestep.owed(frame)).sum::<u32>(), 180);
        }
    }

    #[test]
    fn the_time_lost_in_a_stall_is_dropped() {
        let mut timestep = FixedTimestep::default();
        assert_eq!(timestep.owed(Duration::from_millis(333)), 19);
        assert_eq!(timestep.owed(Duration::from_millis(334)), 1);
        assert_eq!(timestep.owed(Duration::from_secs(60)), 1);
    }

    #[test]
    fn ticks_print_as_a_clock() {
        assert_eq!(Ticks(65 * 60 + 15).to_string(), "1:05.25");
    }
}
