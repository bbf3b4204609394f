//! A party: a run of short rounds, one game after another, in which each rival beaten is a point.

use super::{Content, GameContent, Plan};
use crate::games::kit::{ModeInfo, Seat};
use crate::sim::{Player, Random};

#[derive(Clone, Debug)]
pub(super) struct Party {
    pub seats: Vec<Seat>,
    pub rounds: Vec<Plan>,
    pub played: usize,
    pub points: [u32; Player::MOST],
    /// The points of the last round, and the scores that earned them.
    pub gained: [u32; Player::MOST],
    pub last_scores: [u32; Player::MOST],
}

impl Party {
    /// Whether any of the games has a mode for one.
    pub fn is_possible(content: &Content) -> bool {
        content.games.iter().any(|game| !modes(game).is_empty())
    }

    /// Draws the rounds. Each game comes once before any comes again.
    pub fn new(seats: Vec<Seat>, length: usize, content: &Content, mut random: Random) -> Self {
        let mut games =
            Vec::from_iter((0..content.games.len()).filter(|&game| !modes(&content.games[game]).is_empty()));
        random.shuffle(&mut games);
        let round = |game: usize| {
            let loaded = &content.games[game];
            let mode = *random.pick(&modes(loaded))?;
            let (levels, tuned) = (
                Vec::from_iter(loaded.levels(mode).iter().filter(|it| it.shipped && it.level.gems.is_none())),
                loaded.tuning.changes(),
            );
            // What the user has tuned stays as they want it.
            let is_free = |assignment: &&&str| {
                !tuned.lines().any(|line| line.split(" = ").next() == assignment.split('=').next())
            };
            let assignments = mode.party?.iter().filter(is_free).map(ToString::to_string).collect();
            let level = random.pick(&levels).map(|&level| level.clone());
            Some(Plan {
                assignments,
                seats: seats.clone(),
                is_party_round: true,
                ..Plan::new(game, mode, level)
            })
        };
        let rounds = games.into_iter().cycle().take(length).filter_map(round).collect();
        let none = [0; Player::MOST];
        Self { seats, rounds, played: 0, points: none, gained: none, last_scores: none }
    }

    pub fn next_round(&self) -> Option<&Plan> {
        self.rounds.get(self.played)
    }

    pub fn end_round(&mut self, scores: [u32; Player::MOST]) {
        for player in Player::all(self.seats.len()) {
            self.gained[player] =
                scores[..self.seats.len()].iter().filter(|&&other| other < scores[player]).count() as u32;
            self.points[player] += self.gained[player];
        }
        (self.played, self.last_scores) = (self.played + 1, scores);
    }

    pub fn ranking(&self) -> Vec<(usize, Player)> {
        ranking(&self.points[..self.seats.len()])
    }

    /// The one who has the most points, unless that is shared.
    pub fn leader(&self) -> Option<Player> {
        if let [(_, first), (2, _), ..] = self.ranking()[..] { Some(first) } else { None }
    }
}

/// The players from the best, each with their place from 1. Equal scores share one.
pub(super) fn ranking(scores: &[u32]) -> Vec<(usize, Player)> {
    let place = |player: Player| 1 + scores.iter().filter(|&&other| other > scores[player]).count();
    let mut ranking = Vec::from_iter(Player::all(scores.len()).map(|player| (place(player), player)));
    ranking.sort();
    ranking
}

fn modes(game: &GameContent) -> Vec<&'static ModeInfo> {
    game.cabinet.info.modes.iter().filter(|mode| mode.party.is_some() && *mode.players().end() > 1).collect()
}
