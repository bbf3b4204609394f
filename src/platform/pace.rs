//! When the next frame is due. Vsync alone is not enough: some systems have none, and a hidden
//! window can lose it.

use std::time::{Duration, Instant};

/// How often a loop with nothing to draw wakes up, to ask the gamepads.
const RESTING_PERIOD: Duration = Duration::from_millis(50);
/// Frames are due a little faster than the screen refreshes, so that vsync leads where there is any.
const HEADROOM: f32 = 0.98;

/// A screen's refresh rate, asked for again and again. Wayland tells which screen a window is on only
/// after its first frame, and no event says when that changes.
#[derive(Default)]
pub(super) struct RefreshRate {
    millihertz: Option<u32>,
    asked: Option<Instant>,
}

impl RefreshRate {
    const USUAL: u32 = 60_000;
    /// A screen that claims less than this does not know its rate.
    const LEAST: u32 = 20_000;
    const FRESH_FOR: Duration = Duration::from_millis(250);

    pub fn period(&mut self, now: Instant, ask: impl FnOnce() -> Option<u32>) -> Duration {
        if self.asked.is_none_or(|then| now - then > Self::FRESH_FOR) {
            *self = Self { millihertz: ask().filter(|&rate| rate >= Self::LEAST), asked: Some(now) };
        }
        Duration::from_secs(1000) / self.millihertz.unwrap_or(Self::USUAL)
    }
}

pub(super) struct FramePacer {
    last_frame: Instant,
    next_frame: Instant,
}

impl FramePacer {
    pub fn new(now: Instant) -> Self {
        Self { last_frame: now, next_frame: now }
    }

    /// Starts a frame on a screen that refreshes every `period`, and gives the time since the last.
    pub fn begin_frame(&mut self, now: Instant, period: Duration) -> Duration {
        self.next_frame = (self.next_frame.min(now) + period.mul_f32(HEADROOM)).max(now);
        now - std::mem::replace(&mut self.last_frame, now)
    }

    /// Lets time pass that the game will not have to make up for.
    pub fn rest(&mut self, now: Instant) {
        *self = Self::new(now);
    }

    pub fn is_due(&self, now: Instant) -> bool {
        now >= self.next_frame
    }

    /// When to wake up, if nothing else happens first.
    pub fn wake_at(&self, now: Instant) -> Instant {
        if self.is_due(now) { now + RESTING_PERIOD } else { self.next_frame }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(10);

    #[test]
    fn with_no_vsync_frames_keep_to_the_screens_rate_even_if_waking_is_late() {
        let start = Instant::now();
        let (mut pace, mut now, mut frames) = (FramePacer::new(start), start, 0);
        while now < start + Duration::from_secs(1) {
            pace.begin_frame(now, PERIOD);
            (now, frames) = (pace.wake_at(now) + Duration::from_millis(1), frames + 1);
        }
        assert_eq!(frames, 102);
    }

    #[test]
    fn a_rate_that_is_told_late_or_changes_is_learnt_with_no_event() {
        let (start, mut rate) = (Instant::now(), RefreshRate::default());
        let told = [(0, None), (1, Some(144_000)), (2, Some(50_000))];
        let periods = told.map(|(second, told)| rate.period(start + Duration::from_secs(second), || told));
        assert_eq!(periods.map(|period| period.as_micros()), [16_666, 6_944, 20_000]);
    }

    #[test]
    fn time_spent_resting_is_not_played() {
        let start = Instant::now();
        let mut pace = FramePacer::new(start);
        pace.rest(start + 20 * PERIOD);
        assert_eq!(pace.begin_frame(start + 21 * PERIOD, PERIOD), PERIOD);
    }
}
