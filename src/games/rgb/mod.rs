//! RGB: pick red, then green, then blue from cubes that keep changing colour.

mod autopilot;
mod routines;
mod rules;
mod stage;
mod tools;
mod tuning;
mod view;

pub use rules::{Event, Hue, Mode, Rgb, Tally};
pub use tuning::Tuning;

use self::rules::Phase;
use super::kit::ASSETS;
use crate::prelude::*;

impl Game for Rgb {
    const INFO: Info = Info {
        name: "rgb",
        title: "RGB",
        colour: Colour::hex(0xff6fae),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "Pick a red cube, then a green, then a blue, for a point. A wrong pick starts you at red.",
                controls: &[(Button::NUMBERS.split_at(3).0, "Pick a cube, or click it")],
                has_levels: false,
            },
            ModeInfo {
                name: Mode::Rush.name(),
                goal: "Six cubes that change ever faster. Each red, green, blue wins time, and combos score more.",
                controls: &[(Button::NUMBERS.split_at(6).0, "Pick a cube, or click it")],
                has_levels: false,
            },
        ],
        assets: ASSETS,
        machines: &[("round", Phase::GRAPH)],
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        stage::scenery(self, art)
    }

    fn cue(&self, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, *event, art, cues);
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        let Tally { right, wrong, best_streak, reactions, quickest, .. } = self.tally;
        let mean = |total: Ticks, count: u32| format!("{:.0} ms", total.seconds() * 1000.0 / count as f32);
        let (picks, none) = (right + wrong, || "–".to_owned());
        let accuracy = (u64::from(right) * 100).checked_div(picks.into());
        vec![
            ("Accuracy", accuracy.map_or_else(none, |percent| format!("{percent}% ({right} of {picks})"))),
            ("Mean reaction", quickest.map_or_else(none, |_| mean(reactions, right))),
            ("Best reaction", quickest.map_or_else(none, |time| mean(time, 1))),
            ("Longest streak", best_streak.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests;
