//! RGB: pick red, then green, then blue from cubes that keep changing colour.

mod autopilot;
mod routines;
mod rules;
mod stage;
mod tuning;
mod view;

pub use routines::{Picked, Step};
pub use rules::{Event, Hue, Rgb, Tally};
pub use tuning::Tuning;

use serde::Serialize;
use serde_json::json;

use self::rules::{Phase, ROUND};
use super::kit::{
    Art, Contradiction, Cue, Frame, Game, Info, Insight, Mode, Outcome, Pilot, Start, Status, Subject,
};
use crate::scene::{Colour, Cube};
use crate::sim::fsm::State;
use crate::sim::{Button, Input, Owner, Ticks};

impl Game for Rgb {
    const INFO: Info = Info {
        name: "rgb",
        title: "RGB",
        colour: Colour::hex(0xff6fae),
        modes: &[
            Mode {
                name: "classic",
                goal: "Pick a red cube, then a green, then a blue, for a point. A wrong pick starts you at red.",
                controls: &[(Button::NUMBERS.split_at(3).0, "Pick a cube, or click it")],
                level: None,
            },
            Mode {
                name: "rush",
                goal: "Six cubes that change ever faster. Each red, green, blue wins time, and combos score more.",
                controls: &[(Button::NUMBERS.split_at(6).0, "Pick a cube, or click it")],
                level: None,
            },
        ],
        tuning: include_str!("../../../assets/tuning/rgb.toml"),
        tiles: &[],
        machines: &[("round", Phase::GRAPH)],
    };

    type Tuning = Tuning;
    type Event = Event;

    fn new(start: Start<Tuning>) -> Self {
        Self::begin(start)
    }

    fn step(&mut self, input: Input) {
        self.play(input);
    }

    fn status(&self) -> Status {
        let outcome = if self.is_over() { Outcome::Finished } else { Outcome::Playing };
        Status { tick: self.timers.now(), outcome, score: self.score, time_left: Some(self.time_left()) }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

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

    fn report(&self) -> impl Serialize {
        json!({
            "target": self.target,
            "cubes": self.cubes,
            "ticks_left": self.time_left(),
            "worth": self.worth(),
            "tally": self.tally,
        })
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.target, &self.cubes)
    }

    fn check_tuning(tuning: &Tuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn autopilot(&self) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::new();
        Box::new(move |round| pilot.react(round))
    }

    fn subjects(&self) -> Vec<Subject> {
        vec![Subject { owner: ROUND, position: stage::TARGET }]
    }

    fn inspect(&self, _: Owner) -> Insight {
        Insight::of("round")
            .fact("target", <&str>::from(self.target))
            .fact("streak", self.tally.streak)
            .fact("a sequence scores", self.worth())
            .fact("colours last", format_args!("× {:.2}", self.tempo))
            .machine(&self.machine)
            .timers(&self.timers, ROUND)
    }

    fn audit(&self) -> Result<(), String> {
        let clicks = self.pads.iter().filter(|pad| pad.click.is_some()).count();
        let routines =
            clicks + if self.is_over() { 0 } else { [Step::Judge, Step::Clock].len() + self.cubes.len() };
        if self.timers.len() != routines {
            Err(format!("{} routines are running, and not {routines}", self.timers.len()))
        } else if self.is_over() != (self.time_left() == Ticks(0)) {
            Err(format!("the round is {:?} with {} left", self.machine.state(), self.time_left()))
        } else if self.scored > Some(self.deadline) {
            Err("a point was scored after the end".into())
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;
