//! No seat is favoured: equal bots win as often from each, and better bots more often.
//!
//! `CUBECADE_MATCHES=N` plays so many matches of each mode, and `--nocapture` prints the shares.

use cubecade::arcade::Content;
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Seat, Setup, Skill};
use cubecade::sim::{Player, Seconds};
use rayon::prelude::*;

/// The share that `cargo test` plays.
const QUICK_MATCHES: u64 = 12;
/// Chi-squared passes these once in a thousand trials of fair seats, for two, three and four of them.
const LIMITS: [f64; 3] = [10.83, 13.82, 16.27];

/// Every mode that can be a round of a party, on each of its levels, as short as it is there.
fn contests(content: &Content) -> Vec<Vec<Setup>> {
    let modes = content.games.iter().flat_map(|it| it.cabinet.info.modes.iter().map(move |mode| (it, mode)));
    let contest =
        |(loaded, mode): (&cubecade::arcade::GameContent, &'static cubecade::games::kit::ModeInfo)| {
            let (mut setup, levels) = (loaded.setup(mode, None, 0), loaded.levels(mode));
            mode.party?.iter().for_each(|assignment| setup.tuning.set(assignment).unwrap());
            let on_level =
                |index: usize| Setup { level: levels.get(index).map(|it| it.level.clone()), ..setup.clone() };
            Some((0..levels.len().max(1)).map(on_level).collect())
        };
    modes.filter_map(contest).collect()
}

/// How many matches each seat has the best score in. A shared best is a part of one.
fn wins(levels: &[Setup], seats: &[Seat], matches: u64) -> Vec<f64> {
    let play = |seed: u64| {
        let mut game = Setup { seed, seats: seats.into(), ..levels[seed as usize % levels.len()].clone() }
            .start()
            .unwrap();
        while !game.status().outcome.is_over() && game.status().tick < Seconds(120.0).ticks() {
            let inputs = game.autopilot();
            game.play(inputs);
        }
        let scores = &game.status().scores[..seats.len()];
        let best =
            Vec::from_iter(scores.iter().map(|score| f64::from(scores.iter().all(|other| other <= score))));
        Vec::from_iter(best.iter().map(|part| part / best.iter().sum::<f64>()))
    };
    let all: Vec<_> = (0..matches).into_par_iter().map(play).collect();
    (0..seats.len()).map(|seat| all.iter().map(|shares| shares[seat]).sum()).collect()
}

fn matches() -> u64 {
    std::env::var("CUBECADE_MATCHES").map_or(QUICK_MATCHES, |count| count.parse().expect("a whole number"))
}

fn report(setup: &Setup, wins: &[f64]) -> String {
    let shares = Vec::from_iter(wins.iter().map(|wins| format!("{:.1}%", wins * 100.0 / matches() as f64)));
    format!("{} {}: {}", setup.cabinet.info.name, setup.mode.name, shares.join(" "))
}

#[test]
fn equal_bots_win_as_often_from_every_seat() {
    for levels in contests(&files::load_content(&Root::embedded(), GAMES).0) {
        for players in [2, Player::MOST] {
            let wins = wins(&levels, &Seat::row(players, players, Skill::Normal), matches());
            let due = matches() as f64 / players as f64;
            let chi_squared: f64 = wins.iter().map(|wins| (wins - due).powi(2) / due).sum();
            println!("{} (chi-squared {chi_squared:.1})", report(&levels[0], &wins));
            assert!(chi_squared < LIMITS[players - 2], "{}", report(&levels[0], &wins));
        }
    }
}

#[test]
fn a_hard_bot_wins_more_than_an_easy_one() {
    let mut seats = Seat::row(3, 3, Skill::Normal);
    (seats[0].bot, seats[2].bot) = (Some(Skill::Easy), Some(Skill::Hard));
    for levels in contests(&files::load_content(&Root::embedded(), GAMES).0) {
        let wins = wins(&levels, &seats, matches());
        println!("easy, normal and hard in {}", report(&levels[0], &wins));
        assert!(wins[0] < wins[2], "{}", report(&levels[0], &wins));
    }
}
