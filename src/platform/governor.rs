//! Trades detail for frames: it steps down while frames are slow, and back up once there is room.

use std::time::Duration;

use crate::scene::Quality::{self, High, Low, Medium};

/// Each step's quality, and the share of that quality's pixels that the world's picture has.
const STEPS: [(Quality, f32); 9] = [
    (High, 1.0),
    (Medium, 1.0),
    (Medium, 0.72),
    (Medium, 0.52),
    (Low, 1.0),
    (Low, 0.72),
    (Low, 0.52),
    (Low, 0.37),
    (Low, 0.27),
];
/// How much dearer a step is taken to be than the one below it, whatever was measured.
const RATIOS: (f32, f32) = (1.39, 5.0);
/// Where the screen's rate is not aimed at, frames are slow from near 30 a second.
const SLOW: Duration = Duration::from_millis(31);
/// How much the measured time of a frame wavers.
const JITTER: f32 = 1.08;
/// A step up has to leave this much of a frame's time unused.
const SPARE: f32 = 0.15;
/// It goes by the median of this many frames, so that a hitch changes nothing.
const FRAMES: usize = 15;

pub(super) struct Governor {
    is_software: bool,
    /// With none, it is *Auto*.
    chosen: Option<Quality>,
    step: usize,
    /// The seconds from each frame to the next, and those that drawing it took.
    frames: Vec<[f32; 2]>,
    /// What a frame cost just before the last step down.
    cost_above: Option<f32>,
    /// For each step, how much dearer the one above it proved. So it does not go back to one that is too slow.
    ratios: [f32; STEPS.len()],
}

impl Governor {
    pub fn new(is_software: bool, chosen: Option<Quality>) -> Self {
        let new = Self {
            is_software,
            chosen,
            step: 0,
            frames: Vec::new(),
            cost_above: None,
            ratios: [RATIOS.0; _],
        };
        // A software adapter is seldom quick enough for all of low's pixels, and its first frames would crawl.
        Self { step: new.highest() + if is_software && chosen.is_none() { 2 } else { 0 }, ..new }
    }

    /// Starts afresh if the player's choice has changed.
    pub fn choose(&mut self, chosen: Option<Quality>) {
        if chosen != self.chosen {
            *self = Self::new(self.is_software, chosen);
        }
    }

    pub fn quality(&self) -> Quality {
        STEPS[self.step].0
    }

    /// The share of its pixels that the picture should have.
    pub fn share(&self) -> f32 {
        STEPS[self.step].1
    }

    /// Whether it aims at the screen's rate. Under vsync only the GPU's own time then shows what room there is.
    pub fn wants_gpu_time(&self) -> bool {
        self.chosen.is_none() && !self.is_software
    }

    /// Takes the times of a frame, on a screen that refreshes every `period`.
    pub fn add_frame(&mut self, elapsed: Duration, gpu_time: Option<Duration>, period: Duration) {
        // Medium and high were chosen for their looks.
        if self.chosen > Some(Low) {
            return;
        }
        self.frames.push([elapsed, gpu_time.unwrap_or(elapsed)].map(|time| time.as_secs_f32()));
        if self.frames.len() < FRAMES {
            return;
        }
        let [elapsed, cost] = [0, 1]
            .map(|it| self.frames.select_nth_unstable_by(FRAMES / 2, |a, b| a[it].total_cmp(&b[it])).1[it]);
        self.frames.clear();
        if let Some(above) = self.cost_above.take() {
            self.ratios[self.step] = (above / cost).max(RATIOS.0).min(RATIOS.1);
        }
        // Under vsync a frame takes a whole number of refreshes, so the limit has to be one too.
        let refreshes = if self.wants_gpu_time() { 1.0 } else { SLOW.div_duration_f32(period).ceil() };
        let limit = period.as_secs_f32() * refreshes;
        let room = limit * (1.0 - SPARE);
        // A frame that is slow with the GPU at ease is the processor's doing, and fewer pixels would not help.
        if elapsed > limit * JITTER && cost > room && self.step + 1 < STEPS.len() {
            (self.step, self.cost_above) = (self.step + 1, Some(cost));
        } else if cost * self.ratios[self.step] < room && self.step > self.highest() {
            self.step -= 1;
        }
    }

    fn highest(&self) -> usize {
        let quality = self.chosen.unwrap_or(if self.is_software { Low } else { High });
        STEPS.iter().position(|&(it, _)| it == quality).expect("each quality has a step")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each step costs, beside the first.
    const COSTS: [f32; STEPS.len()] = [1.0, 0.35, 0.27, 0.2, 0.06, 0.045, 0.035, 0.027, 0.02];

    /// The step after each of 600 frames under vsync. `ms` gives a frame's milliseconds on the processor,
    /// and on the adapter at the first step.
    fn steps(
        governor: &mut Governor,
        hertz: u32,
        is_timed: bool,
        ms: impl Fn(u32) -> (f32, f32),
    ) -> Vec<usize> {
        let period = Duration::from_secs(1) / hertz;
        let step_after = |frame| {
            let (processor, adapter) = (ms(frame).0 / 1e3, ms(frame).1 * COSTS[governor.step] / 1e3);
            let elapsed = period.mul_f32((processor.max(adapter) / period.as_secs_f32()).ceil());
            governor.add_frame(elapsed, is_timed.then(|| Duration::from_secs_f32(adapter)), period);
            governor.step
        };
        (0..600).map(step_after).collect()
    }

    #[test]
    fn it_settles_on_the_best_step_that_holds_the_screens_rate_and_climbs_back() {
        let mut governor = Governor::new(false, None);
        assert_eq!(steps(&mut governor, 60, true, |_| (1.0, 16.0)), [0; 600]);
        assert_eq!(steps(&mut governor, 60, true, |_| (1.0, 55.0))[100..], [2; 500]);
        assert_eq!(steps(&mut governor, 144, true, |_| (1.0, 55.0))[100..], [4; 500]);
        assert_eq!(steps(&mut governor, 60, true, |_| (1.0, 8.0))[599], 0);
    }

    #[test]
    fn under_a_steady_load_it_never_flips_between_two_steps() {
        for hertz in [50, 60, 75, 90, 120, 144, 165, 240] {
            for (is_software, is_timed) in [(false, true), (false, false), (true, false)] {
                for cost in (5..2000).step_by(13) {
                    let steps =
                        steps(&mut Governor::new(is_software, None), hertz, is_timed, |_| (1.0, cost as f32));
                    assert!(steps.is_sorted() || steps.iter().rev().is_sorted(), "{cost} ms at {hertz} Hz");
                }
            }
        }
    }

    #[test]
    fn hitches_a_busy_processor_and_a_chosen_quality_take_no_step() {
        let hitches = |frame| (1.0, if frame % 5 == 0 { 900.0 } else { 5.0 });
        assert_eq!(steps(&mut Governor::new(false, None), 60, true, hitches), [0; 600]);
        assert_eq!(steps(&mut Governor::new(false, None), 60, true, |_| (40.0, 5.0)), [0; 600]);
        assert_eq!(steps(&mut Governor::new(false, Some(Medium)), 60, true, |_| (1.0, 500.0)), [1; 600]);
    }

    #[test]
    fn a_software_adapter_starts_low_and_is_content_with_thirty_frames_a_second() {
        let content = steps(&mut Governor::new(true, None), 60, false, |_| (1.0, 250.0));
        assert_eq!((content[0], &content[100..]), (6, &[4; 500][..]));
        assert_eq!(steps(&mut Governor::new(true, None), 60, false, |_| (1.0, 900.0))[599], 6);
    }
}
