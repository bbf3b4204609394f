//! The four routines that play a round: the sequence, the clock, the recolouring and the click.

use super::rules::{Click, Event, Phase, Rgb, cube_of};
use super::rush::Task;
use crate::prelude::*;

/// The clock is heard for this long before the end.
pub(super) const HURRY: Ticks = Seconds(5.0).ticks();
pub(super) const SINK: Seconds = Seconds(0.05);
pub(super) const SPRING: Seconds = Seconds(0.3);

/// Asks for red, green and blue, or for what the task has in their place. A wrong pick starts it again.
#[routine]
pub(super) fn sequence(round: &mut Rgb) {
    'from_red: loop {
        round.deal();
        if round.task == Task::Remember {
            (round.is_showing, round.step) = (true, 0);
            wait!(round.tuning.rush.show_seconds);
            round.is_showing = false;
        }
        for step in 0..round.order.len() {
            round.step = step;
            round.aim_at(round.order[step]);
            until!(round.pick.is_some());
            if !round.judge_pick() {
                continue 'from_red;
            }
        }
        round.score_sequence();
    }
}

/// Runs from one whole second to the next, since bonus time may move the end.
#[routine]
pub(super) fn clock(round: &mut Rgb, me: Owner) {
    while round.left() > Ticks(0) {
        let left = round.left();
        if left <= HURRY {
            round.emit(Event::Hurry(left.0.div_ceil(Ticks::PER_SECOND)));
        }
        wait!(Ticks((left.0 - 1) % Ticks::PER_SECOND + 1));
    }
    fsm::think::<Phase>(round, me);
}

#[routine]
pub(super) fn keep_changing(round: &mut Rgb, me: Owner) {
    loop {
        wait!(round.random_interval());
        round.recolour(cube_of(me));
    }
}

/// A cube sinks, and springs back.
#[routine]
pub(super) fn click(round: &mut Rgb, me: Owner) {
    let cube = cube_of(me);
    round.pads[cube].click = Some(Click::Sinking(round.now()));
    wait!(SINK);
    round.pads[cube].click = Some(Click::Springing(round.now()));
    wait!(SPRING);
    round.pads[cube].click = None;
}
