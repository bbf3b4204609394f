//! Trades pixels for frames: the world's picture shrinks while frames are slow, and grows back after.

use std::time::Duration;

/// Frames that take longer than this are near to fewer than 30 a second.
const SLOW: Duration = Duration::from_millis(31);
/// How much the measured time of a frame wavers.
const JITTER: f32 = 1.03;
/// The share of its pixels that the picture keeps at each step down.
const STEP: f32 = 0.72;
const MOST_STEPS: i32 = 4;
/// It goes by the median of this many frames, so that a hitch changes nothing.
const FRAMES: usize = 15;

#[derive(Default)]
pub(super) struct DynamicResolution {
    steps_down: i32,
    frames: Vec<Duration>,
}

impl DynamicResolution {
    /// The share of its pixels that the picture should have.
    pub fn share(&self) -> f32 {
        STEP.powi(self.steps_down)
    }

    /// Takes the time of a frame, on a screen that refreshes every `period`.
    pub fn add_frame(&mut self, elapsed: Duration, period: Duration) {
        self.frames.push(elapsed);
        if self.frames.len() < FRAMES {
            return;
        }
        let median = *self.frames.select_nth_unstable(FRAMES / 2).1;
        // Under vsync a frame takes a whole number of refreshes, so the limit has to be one too.
        let limit = period.mul_f32(SLOW.div_duration_f32(period).ceil());
        // It grows only if frames would still be quick enough, were all their time spent on pixels.
        let change = i32::from(median > limit.mul_f32(JITTER)) - i32::from(median < limit.mul_f32(STEP));
        self.steps_down = (self.steps_down + change).clamp(0, MOST_STEPS);
        self.frames.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps down after each of 300 frames, whose milliseconds follow from their number and the share.
    fn steps(detail: &mut DynamicResolution, hertz: u32, ms: impl Fn(u32, f32) -> f32) -> Vec<i32> {
        let steps_after = |frame| {
            let elapsed = Duration::from_secs_f32(ms(frame, detail.share()) / 1e3);
            detail.add_frame(elapsed, Duration::from_secs(1) / hertz);
            detail.steps_down
        };
        (0..300).map(steps_after).collect()
    }

    #[test]
    fn it_settles_on_the_most_pixels_that_are_quick_enough_and_grows_back() {
        let mut detail = DynamicResolution::default();
        assert_eq!(steps(&mut detail, 60, |_, share| 50.0 * share)[100..], [2; 200]);
        assert_eq!(steps(&mut detail, 60, |_, _| 500.0)[299], MOST_STEPS);
        assert_eq!(steps(&mut detail, 60, |_, _| 16.7)[299], 0);
    }

    #[test]
    fn under_vsync_it_never_flips_between_two_steps() {
        for hertz in [50, 60, 75, 90, 120, 144, 165, 240] {
            let refresh = 1e3 / hertz as f32;
            for cost in 10..150 {
                let shown = |_, share: f32| (cost as f32 * share / refresh).ceil() * refresh;
                let steps = steps(
                    &mut DynamicResolution { steps_down: cost % 5, ..DynamicResolution::default() },
                    hertz,
                    shown,
                );
                assert_eq!(steps[150..], [steps[149]; 150], "{cost} ms at {hertz} Hz");
            }
        }
    }

    #[test]
    fn neither_hitches_nor_a_slow_screen_shrink_it() {
        let hitches = |frame, _| if frame % 5 == 0 { 900.0 } else { 16.7 };
        assert_eq!(steps(&mut DynamicResolution::default(), 60, hitches), [0; 300]);
        assert_eq!(steps(&mut DynamicResolution::default(), 30, |_, _| 33.4), [0; 300]);
    }
}
