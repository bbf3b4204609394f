//! The autopilot, which is as slow as a quick person and errs in the same way: a finger that is
//! already on its way down cannot be stopped.

use super::rules::Rgb;
use crate::games::kit::Bot;
use crate::sim::{Button, Input, Player, Random, Seconds, Ticks, World};

/// The quickest and the slowest reaction, by skill.
const REACTIONS: [[Seconds; 2]; 3] =
    [[Seconds(0.45), Seconds(1.0)], [Seconds(0.33), Seconds(0.68)], [Seconds(0.26), Seconds(0.48)]];
/// A change that comes less than this before the press is seen too late.
const COMMITTED: Ticks = Seconds(0.07).ticks();

pub(super) struct Autopilot {
    /// The cube that it is about to press, and when.
    plan: Option<(usize, Ticks)>,
    player: Player,
    reactions: [Seconds; 2],
    random: Random,
}

impl Autopilot {
    pub fn new(Bot { player, skill, random }: Bot) -> Self {
        Self { player, plan: None, reactions: skill.of(REACTIONS), random }
    }

    pub fn react(&mut self, round: &Rgb) -> Input {
        let (now, matches) = (round.core.timers.now(), |cube: usize| round.cubes[cube] == round.target);
        match self.plan {
            _ if round.is_over() || !round.is_open() || round.lock_out(self.player).is_some() => {
                self.plan = None
            }
            Some((cube, due)) if now >= due => {
                self.plan = None;
                return Input::default().press(Button::NUMBERS[cube]);
            }
            Some((cube, due)) if matches(cube) || due - now < COMMITTED => {}
            // The newest match is the one most likely to last.
            _ => {
                let choices = (0..round.cubes.len()).filter(|&cube| matches(cube));
                let newest = choices.max_by_key(|&cube| round.pads[cube].changed);
                self.plan =
                    newest.map(|cube| (cube, now + self.random.time(self.reactions[0], self.reactions[1])));
            }
        }
        Input::default()
    }
}
