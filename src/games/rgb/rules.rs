//! The state of a round, and what its [routines](super::routines) do to it.

use serde::{Deserialize, Serialize};

use super::routines::{SEQUENCE, Step, start_for_the_round};
use super::tuning::{Rush, Tuning};
use crate::games::kit::Start;
use crate::sim::fsm::{self, Change, Edge, Machine, State};
use crate::sim::routine::{self, Running};
use crate::sim::{Button, Input, Owner, Random, Seconds, Ticks, Timers, World};

pub(super) const ROUND: Owner = Owner::new(0);
const CLASSIC_CUBES: usize = 3;

/// A round of RGB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rgb {
    /// The colour to pick next.
    pub target: Hue,
    /// The colour of each cube, from the left.
    pub cubes: Vec<Hue>,
    /// How well the player has picked.
    pub tally: Tally,
    pub(super) score: u32,
    /// What else there is to know of each cube.
    pub(super) pads: Vec<Pad>,
    /// The cube that is about to be judged.
    pub(super) pick: Option<usize>,
    /// When the target was set.
    pub(super) asked: Ticks,
    /// When a sequence was last finished.
    pub(super) scored: Option<Ticks>,
    /// When a wrong cube was last picked.
    pub(super) erred: Option<Ticks>,
    pub(super) deadline: Ticks,
    /// The share of their tuned time for which colours last.
    pub(super) tempo: f64,
    /// The rules of `rush`, if that is played. Its bonus shrinks as it goes.
    pub(super) rush: Option<Rush>,
    pub(super) tuning: Tuning,
    pub(super) machine: Machine<Phase>,
    pub(super) timers: Timers<Running<Step>>,
    pub(super) events: Vec<Event>,
    random: Random,
}

/// The colour of a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Hue {
    Red,
    Green,
    Blue,
}

impl Hue {
    /// In the order of the sequence.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];
}

/// The picks of a round, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many were right.
    pub right: u32,
    /// How many were wrong.
    pub wrong: u32,
    /// How many have been right since the last wrong one.
    pub streak: u32,
    /// The longest streak.
    pub best_streak: u32,
    /// The sum of the right ones' reaction times, each from when its cube and the target matched.
    pub reactions: Ticks,
    /// The shortest of those times.
    pub quickest: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pad {
    /// When the cube took its colour.
    pub changed: Ticks,
    pub click: Option<Click>,
}

/// How far the click effect has come, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Click {
    Sinking(Ticks),
    Springing(Ticks),
}

/// What can happen in RGB. A `usize` is a cube, from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A cube was pressed.
    Clicked(usize),
    /// It had this colour, which was the target.
    Right(usize, Hue),
    /// It had another colour.
    Wrong(usize),
    /// A sequence was finished, for so many points.
    Scored(u32),
    /// A sequence is now worth so many points.
    Combo(u32),
    /// This time was added to the clock.
    BonusTime(Ticks),
    /// A cube took this colour.
    Changed(usize, Hue),
    /// Only so many seconds are left.
    Hurry(u32),
    /// The round is over.
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
pub(super) enum Phase {
    Playing,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
pub(super) enum Reason {
    #[strum(to_string = "the clock ran out at {0}")]
    TimeUp(Ticks),
}

impl State for Phase {
    type World = Rgb;
    type Reason = Reason;

    const GRAPH: &[Edge] = &[Edge("Playing", "Over", "the clock runs out")];

    fn machine(round: &mut Rgb, _: Owner) -> &mut Machine<Self> {
        &mut round.machine
    }

    fn next(self, round: &Rgb, _: Owner) -> Option<Change<Self>> {
        match self {
            Self::Playing if round.time_left() == Ticks(0) => {
                Self::Over.because(Reason::TimeUp(round.deadline))
            }
            Self::Playing | Self::Over => None,
        }
    }

    fn enter(self, round: &mut Rgb, _: Owner) {
        match self {
            Self::Playing => {
                start_for_the_round(round, SEQUENCE);
                start_for_the_round(round, Step::Clock);
                (0..round.cubes.len()).for_each(|cube| start_for_the_round(round, Step::Keep(cube)));
            }
            Self::Over => round.events.push(Event::TimeUp),
        }
    }
}

impl World for Rgb {
    type Timer = Running<Step>;

    fn timers(&mut self) -> &mut Timers<Self::Timer> {
        &mut self.timers
    }
}

impl Rgb {
    /// What a sequence is worth now: 1, or more in a combo of `rush`.
    pub fn worth(&self) -> u32 {
        self.rush.map_or(1, |rush| (1 + self.tally.streak / rush.combo_picks).min(rush.most_points))
    }

    pub(super) fn begin(Start { mode, seed, tuning, .. }: Start<Tuning>) -> Self {
        let (rush, mut random) = ((mode == "rush").then_some(tuning.rush), Random::new(seed));
        let count = rush.map_or(CLASSIC_CUBES, |rush| rush.cubes);
        let mut round = Self {
            target: Hue::Red,
            cubes: (0..count).map(|_| Hue::ALL[random.below(Hue::ALL.len())]).collect(),
            tally: Tally::default(),
            score: 0,
            pads: vec![Pad::default(); count],
            pick: None,
            asked: Ticks(0),
            scored: None,
            erred: None,
            deadline: tuning.round_seconds.ticks(),
            tempo: 1.0,
            rush,
            tuning,
            machine: Machine::new(Phase::Playing),
            timers: Timers::default(),
            events: Vec::with_capacity(16),
            random,
        };
        fsm::start::<Phase>(&mut round, ROUND);
        round
    }

    /// Presses come before the timers, so each is judged by the colours that the player saw.
    pub(super) fn play(&mut self, input: Input) {
        self.events.clear();
        self.timers.advance();
        let count = self.cubes.len();
        let picks = input.presses().filter_map(Button::slot).chain(input.picked.map(usize::from));
        picks.filter(|&cube| cube < count).for_each(|cube| self.press(cube));
        while let Some((owner, running)) = self.timers.pop() {
            routine::resume(self, owner, running);
        }
    }

    fn press(&mut self, cube: usize) {
        self.events.push(Event::Clicked(cube));
        routine::start(self, ROUND, Step::Sink(cube));
        self.pick = Some(cube);
        routine::wake(self, ROUND, SEQUENCE);
        // After the end no sequence is there to take it.
        self.pick = None;
    }

    pub(super) fn aim_at(&mut self, target: Hue) {
        (self.target, self.asked) = (target, self.timers.now());
    }

    /// Takes the pick, counts it, and says whether it was right.
    pub(super) fn judge_pick(&mut self) -> bool {
        let cube = self.pick.take().expect("the sequence waited for a pick");
        let is_right = self.cubes[cube] == self.target;
        if is_right {
            self.count_right(cube);
        } else {
            self.tally.wrong += 1;
            self.tally.streak = 0;
            self.erred = Some(self.timers.now());
            self.events.push(Event::Wrong(cube));
        }
        is_right
    }

    fn count_right(&mut self, cube: usize) {
        let (reaction, worth) = (self.timers.now() - self.asked.max(self.pads[cube].changed), self.worth());
        let tally = &mut self.tally;
        tally.right += 1;
        tally.streak += 1;
        tally.best_streak = tally.best_streak.max(tally.streak);
        tally.reactions = tally.reactions + reaction;
        tally.quickest = Some(tally.quickest.unwrap_or(reaction).min(reaction));
        self.events.push(Event::Right(cube, self.target));
        if self.worth() > worth {
            self.events.push(Event::Combo(self.worth()));
        }
        // In `rush` a pick uses its cube up, so that drumming on three good ones gets nowhere.
        if self.rush.is_some() {
            self.recolour(cube);
            start_for_the_round(self, Step::Keep(cube));
        }
    }

    pub(super) fn score_sequence(&mut self) {
        self.score += self.worth();
        self.scored = Some(self.timers.now());
        self.events.push(Event::Scored(self.worth()));
        if let Some(rush) = &mut self.rush {
            let bonus = rush.bonus_seconds.ticks();
            rush.bonus_seconds.0 *= rush.bonus_decay;
            self.tempo = (self.tempo * rush.quicken).max(rush.quickest);
            self.deadline = self.deadline + bonus;
            self.events.extend((bonus > Ticks(0)).then_some(Event::BonusTime(bonus)));
        }
    }

    /// Gives a cube one of the other two colours.
    pub(super) fn recolour(&mut self, cube: usize) {
        let hue = Hue::ALL[(self.cubes[cube] as usize + 1 + self.random.below(2)) % Hue::ALL.len()];
        (self.cubes[cube], self.pads[cube].changed) = (hue, self.timers.now());
        self.events.push(Event::Changed(cube, hue));
    }

    pub(super) fn random_interval(&mut self) -> Ticks {
        let [least, most] = [self.tuning.shortest_seconds, self.tuning.longest_seconds];
        self.random.time(Seconds(least.0 * self.tempo), Seconds(most.0 * self.tempo))
    }

    pub(super) fn time_left(&self) -> Ticks {
        self.deadline - self.timers.now()
    }

    pub(super) fn is_over(&self) -> bool {
        self.machine.state() == Phase::Over
    }
}
