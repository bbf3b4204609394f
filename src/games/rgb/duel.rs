//! `duel`: all see the same cubes, and the first right pick takes the point.

use super::rules::{Event, Hue, Rgb, owner_of};
use crate::prelude::*;

/// No mode has more cubes.
const MOST_CUBES: usize = 6;

#[data]
pub(super) struct Duel {
    /// When each player last took a point.
    pub took: Vec<Option<Ticks>>,
    /// Whether the colour that is asked for is still to be had.
    pub is_open: bool,
}

impl Duel {
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::all(self.took.len())
    }
}

/// Who owns the timer that locks a player out.
pub(super) fn owner_of_lock(player: Player) -> Owner {
    owner_of(MOST_CUBES + player.index())
}

/// Asks for a colour that no cube has yet, so that a guess is always wrong.
#[routine]
pub(super) fn call_colours(round: &mut Rgb) {
    loop {
        let hue = round.target.other(&mut round.core.random);
        round.aim_at(hue);
        for cube in 0..round.cubes.len() {
            if round.cubes[cube] == hue {
                round.recolour(cube);
            }
        }
        round.duel.iter_mut().for_each(|duel| duel.is_open = true);
        until!(!round.is_open());
        wait!(round.tuning.duel.rest_seconds);
    }
}

/// Judges each player's first pick of this tick. All who are right in the same tick take a point.
pub(super) fn judge(round: &mut Rgb, players: impl Iterator<Item = Player>) {
    let is_open = round.is_open() && !round.is_over();
    for player in players.filter(|_| is_open) {
        let Some(cube) = round.picks(player).next().filter(|_| round.lock_out(player).is_none()) else {
            continue;
        };
        round.click(player, cube);
        if round.cubes[cube] == round.target {
            take(round, player, cube, round.target);
        } else {
            round.punish(player, cube);
        }
    }
}

fn take(round: &mut Rgb, player: Player, cube: usize, hue: Hue) {
    let now = Some(round.now());
    round.core.award_to(player, 1);
    round.scored = now;
    if let Some(duel) = &mut round.duel {
        (duel.took[player], duel.is_open) = (now, false);
    }
    round.emit_for(player, Event::Right(cube, hue));
    round.emit_for(player, Event::Scored(1));
}
