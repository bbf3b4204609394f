//! `rush`: every few sequences the task changes, and the wanted colour is never long absent.

use super::rules::{Event, Hue, Rgb};
use crate::prelude::*;

/// What a sequence asks of the player.
#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Red, green, blue.
    Plain,
    /// Three colours are shown, and then hidden.
    Remember,
    /// Each colour is asked for by a word that is written in another.
    Word,
    /// Red, green, blue, from cubes that swap places.
    Swap,
}

impl Rgb {
    /// Chooses the task and the colours of the next sequence.
    pub(super) fn deal(&mut self) {
        let turn = self.rush().and_then(|rush| self.tally.sequences.checked_div(rush.task_sequences));
        let task = Task::ALL[turn.unwrap_or(0) as usize % Task::ALL.len()];
        if std::mem::replace(&mut self.task, task) != task {
            self.task_since = self.now();
            self.emit(Event::NewTask(task));
        }
        self.order = Hue::ALL;
        if matches!(task, Task::Remember | Task::Word) {
            let mut hue = self.target;
            self.order = [(); 3].map(|()| {
                hue = hue.other(&mut self.core.random);
                hue
            });
            self.decoys = self.order.map(|hue| hue.other(&mut self.core.random));
        }
    }

    fn lacks_target(&self) -> bool {
        !self.cubes.contains(&self.target)
    }
}

#[routine]
pub(super) fn keep_supplied(round: &mut Rgb) {
    loop {
        until!(round.lacks_target());
        wait!(round.tuning.rush.longest_absence_seconds);
        if round.lacks_target() {
            let cube = round.core.random.below(round.cubes.len());
            round.paint(cube, round.target);
            round.restart_changing(cube);
        }
    }
}

#[routine]
pub(super) fn keep_swapping(round: &mut Rgb) {
    loop {
        until!(round.task == Task::Swap);
        swap_two(round);
        wait!(round.tuning.rush.swap_seconds);
    }
}

fn swap_two(round: &mut Rgb) {
    let (count, random) = (round.cubes.len(), &mut round.core.random);
    let one = random.below(count);
    let other = (one + 1 + random.below(count - 1)) % count;
    round.cubes.swap(one, other);
    for (cube, from) in [(one, other), (other, one)] {
        (round.pads[cube].changed, round.pads[cube].came_from) = (round.now(), Some(from));
        round.restart_changing(cube);
    }
    round.emit(Event::Swapped(one, other));
}
