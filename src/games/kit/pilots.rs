//! The autopilot and the bots of one run.

use super::{Bot, Game, Pilot, Seat, Skill};
use crate::sim::{Inputs, Player, Random};

/// Each is made when it is first needed, and takes over from there.
pub(super) struct Pilots<G> {
    seed: u64,
    bots: Vec<Option<Skill>>,
    made: [Option<Pilot<G>>; Player::MOST],
}

impl<G: Game> Pilots<G> {
    pub fn new(seats: &[Seat], seed: u64) -> Self {
        Self { seed, bots: seats.iter().map(|seat| seat.bot).collect(), made: Default::default() }
    }

    pub fn players(&self) -> usize {
        self.bots.len()
    }

    /// Has them all start afresh, as the game has gone to another moment.
    pub fn forget(&mut self) {
        self.made = Default::default();
    }

    /// The persons' inputs, with the bots' beside them. With none given, pilots play every seat.
    pub fn complete(&mut self, game: &G, persons: Option<Inputs>) -> Inputs {
        let mut inputs = persons.unwrap_or_default();
        for (player, &skill) in Player::ALL.into_iter().zip(&self.bots) {
            let make = || match (skill, self.bots.len()) {
                (None, 1) => game.autopilot(),
                _ => {
                    // Not the game's own numbers, nor those of another seat in another run.
                    let random = Random::new(!self.seed.rotate_left(2) ^ player.index() as u64);
                    game.bot(Bot { player, skill: skill.unwrap_or(Skill::Hard), random })
                }
            };
            if skill.is_some() || persons.is_none() {
                inputs.0[player] = self.made[player].get_or_insert_with(make)(game);
            }
        }
        inputs
    }
}
