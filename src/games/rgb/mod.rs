//! RGB: pick red, then green, then blue from cubes that keep changing colour.

mod autopilot;
mod duel;
mod routines;
mod rules;
mod rush;
mod stage;
mod tools;
mod tuning;
mod view;

pub use rules::{Event, Hue, Mode, Rgb, Tally};
pub use rush::Task;
pub use tuning::Tuning;

use self::rules::Phase;
use super::kit::ASSETS;
use crate::prelude::*;

const THREE_CUBES: &[(&[Button], &str)] = &[(Button::NUMBERS.split_at(3).0, "control-pick-or-click")];

impl Game for Rgb {
    const INFO: Info = Info {
        name: "rgb",
        title: "rgb",
        colour: Colour::hex(0xff6fae),
        modes: &[
            ModeInfo {
                name: Mode::Classic.name(),
                goal: "rgb-classic-goal",
                controls: THREE_CUBES,
                edition: 2,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Rush.name(),
                goal: "rgb-rush-goal",
                controls: &[(Button::NUMBERS.split_at(6).0, "control-pick-or-click")],
                edition: 2,
                ..ModeInfo::CLASSIC
            },
            ModeInfo {
                name: Mode::Duel.name(),
                goal: "rgb-duel-goal",
                controls: &[(Button::NUMBERS.split_at(3).0, "control-pick")],
                multiplayer: Multiplayer::Competitive,
                party: Some(&["rgb.duel.seconds=30"]),
                ..ModeInfo::CLASSIC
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

    fn cue_for(&self, player: Player, event: &Event, art: &Art, cues: &mut Vec<Cue>) {
        view::cue(self, player, *event, art, cues);
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        vec![
            ("mistakes", self.tally.wrong),
            ("streak", self.tally.best_streak),
            ("sequences", self.tally.sequences),
        ]
    }

    fn results(&self) -> Vec<(&'static str, String)> {
        if self.duel.is_some() {
            return Vec::new();
        }
        let Tally { right, wrong, best_streak, reactions, quickest, .. } = self.tally;
        let mean = |total: Ticks, count: u32| format!("{:.0} ms", total.seconds() * 1000.0 / count as f32);
        let (picks, none) = (right + wrong, || "–".to_owned());
        let accuracy = (u64::from(right) * 100).checked_div(picks.into());
        vec![
            ("rgb-accuracy", accuracy.map_or_else(none, |percent| format!("{percent}% ({right} / {picks})"))),
            ("rgb-mean-reaction", quickest.map_or_else(none, |_| mean(reactions, right))),
            ("rgb-best-reaction", quickest.map_or_else(none, |time| mean(time, 1))),
            ("rgb-longest-streak", best_streak.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests;
