//! The four routines that play a round: the sequence, the clock, the recolouring and the click.

use serde::{Deserialize, Serialize};

use super::rules::{Click, Event, Hue, Phase, ROUND, Rgb};
use crate::sim::routine::{self, Condition, Next, Routine, done, now, until, wait};
use crate::sim::{Owner, Seconds, Ticks, fsm};

/// The clock is heard for this long before the end.
pub(super) const HURRY: Ticks = Seconds(5.0).ticks();
pub(super) const SINK: Seconds = Seconds(0.05);
pub(super) const SPRING: Seconds = Seconds(0.3);
/// The name of the sequence, which is its first step.
pub(super) const SEQUENCE: Step = Step::Ask(Hue::Red);

/// A step of one of RGB's routines. Numbers are cubes, from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// The sequence shows a target, and waits for a pick.
    Ask(Hue),
    /// The sequence judges the pick.
    Judge,
    /// The clock runs to its next whole second.
    Clock,
    /// A cube keeps its colour for a while.
    Keep(usize),
    /// A cube takes another colour.
    Recolour(usize),
    /// A click pushes a cube down.
    Sink(usize),
    /// The cube springs back.
    Spring(usize),
    /// The cube comes to rest.
    Settle(usize),
}

impl Routine for Step {
    type World = Rgb;
    type Condition = Picked;

    fn resume(self, round: &mut Rgb, _: Owner) -> Next<Self> {
        use Step::*;
        match self {
            Ask(hue) => {
                round.aim_at(hue);
                until(Picked).then(Judge)
            }
            Judge => match (round.judge_pick(), round.target) {
                (true, Hue::Red) => now(Ask(Hue::Green)),
                (true, Hue::Green) => now(Ask(Hue::Blue)),
                (true, Hue::Blue) => {
                    round.score_sequence();
                    now(Ask(Hue::Red))
                }
                (false, _) => now(Ask(Hue::Red)),
            },

            Clock => match round.time_left() {
                Ticks(0) => {
                    fsm::think::<Phase>(round, ROUND);
                    done()
                }
                left => {
                    if left <= HURRY {
                        round.events.push(Event::Hurry(left.0.div_ceil(Ticks::PER_SECOND)));
                    }
                    wait(Ticks((left.0 - 1) % Ticks::PER_SECOND + 1)).then(Clock)
                }
            },

            Keep(cube) => wait(round.random_interval()).then(Recolour(cube)),
            Recolour(cube) => {
                round.recolour(cube);
                now(Keep(cube))
            }

            Sink(cube) => {
                round.pads[cube].click = Some(Click::Sinking(round.timers.now()));
                wait(SINK).then(Spring(cube))
            }
            Spring(cube) => {
                round.pads[cube].click = Some(Click::Springing(round.timers.now()));
                wait(SPRING).then(Settle(cube))
            }
            Settle(cube) => {
                round.pads[cube].click = None;
                done()
            }
        }
    }
}

/// What the sequence waits for: a cube has been picked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picked;

impl Condition<Rgb> for Picked {
    fn holds(self, round: &Rgb, _: Owner) -> bool {
        round.pick.is_some()
    }
}

/// Starts a routine that stops when the round does.
pub(super) fn start_for_the_round(round: &mut Rgb, first: Step) {
    routine::start(round, ROUND.state(), first);
}
