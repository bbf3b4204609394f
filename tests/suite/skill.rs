//! Skill wins: players who never look at the screen do badly beside a bot with a person's reactions.
//!
//! `CUBECADE_MATCHES=N` plays so many seeds of each mode, and `--nocapture` prints the scores.

use cubecade::arcade::Content;
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Multiplayer, Outcome, Seat, Setup, Skill, Status};
use cubecade::sim::{Button, Input, Inputs, Random, Seconds, Ticks};
use rayon::prelude::*;

const QUICK_SEEDS: u64 = 2;
/// Runs are cut off here.
const LONGEST: Seconds = Seconds(130.0);

#[derive(Clone, Copy, Debug)]
enum Blind {
    Stand,
    Mash,
    Hop,
    Square,
}
use Blind::*;

impl Blind {
    const ALL: [Self; 4] = [Stand, Mash, Hop, Square];

    /// All of them strike, and take the first upgrade that is offered. The seed sets their rhythm.
    fn input(self, tick: u32, seed: u64) -> Input {
        let (rhythm, base) = (24 + (seed * 7 % 40) as u32, Input::default().hold(Button::Attack));
        let base = if tick.is_multiple_of(30) { base.press(Button::One) } else { base };
        let down =
            |input: Input, button, is_new| if is_new { input.press(button) } else { input.hold(button) };
        match self {
            Stand => base,
            Mash => {
                let mut random = Random::new(seed << 32 | u64::from(tick / 8));
                let some = Button::ALL.iter().take(13).filter(|_| random.chance(0.4));
                some.fold(base, |input, &button| down(input, button, tick.is_multiple_of(8)))
            }
            Hop if tick % rhythm < rhythm * 3 / 4 => {
                down(base.hold(Button::Right), Button::Jump, tick.is_multiple_of(rhythm))
            }
            Hop => base.hold(Button::Right),
            Square => down(
                base,
                Button::ARROWS[(tick / (2 * rhythm) % 4) as usize],
                tick.is_multiple_of(2 * rhythm),
            ),
        }
    }
}

fn seeds() -> u64 {
    std::env::var("CUBECADE_MATCHES").map_or(QUICK_SEEDS, |count| count.parse().expect("a whole number"))
}

fn content() -> Content {
    files::load_content(&Root::embedded(), GAMES).0
}

/// The first seat is the blind player's, if there is one. All others are bots'.
fn play(setup: Setup, blind: Option<Blind>) -> Status {
    let players = *setup.mode.players().start();
    // In a contest a normal bot dawdles on purpose.
    let skill = if players > 1 { Skill::Hard } else { Skill::Normal };
    let (seats, seed) = (Seat::row(players, players - usize::from(blind.is_some()), skill), setup.seed);
    let mut game = Setup { seats, ..setup }.start().unwrap();
    while !game.status().outcome.is_over() && game.status().tick < LONGEST.ticks() {
        let input = blind.map(|blind| blind.input(game.status().tick.0, seed)).unwrap_or_default();
        let inputs = game.with_bots(Inputs::from(input));
        game.play(inputs);
    }
    game.status()
}

#[test]
fn in_every_mode_blind_play_earns_under_half_of_what_good_play_does() {
    let (content, mut faults) = (content(), Vec::new());
    for (game, mode) in
        content.games.iter().flat_map(|it| it.cabinet.info.modes.iter().map(move |mode| (it, mode)))
    {
        // The first two levels of a long list are for learning the keys.
        let levels = game.levels(mode);
        let levels = &levels[if levels.len() > 20 { 2 } else { 0 }..];
        let level = |seed: u64| levels.get(seed as usize % levels.len().max(1)).map(|it| it.level.clone());
        let runs = |blind| -> Vec<_> {
            (0..seeds())
                .into_par_iter()
                .map(|seed| play(game.setup(mode, level(seed), seed), blind))
                .collect()
        };
        let mean = |runs: &[Status], seat: usize| {
            runs.iter().map(|run| f64::from(run.scores[seat])).sum::<f64>() / runs.len() as f64
        };
        let alone = (mode.multiplayer != Multiplayer::Competitive).then(|| mean(&runs(None), 0));
        for blind in Blind::ALL {
            let runs = runs(Some(blind));
            let (own, good) = (mean(&runs, 0), alone.unwrap_or(mean(&runs, 1)));
            let longest = runs.iter().map(|run| run.tick).max().unwrap_or(Ticks(0));
            let line = format!(
                "{} {} {blind:?}: {own:.0} against {good:.0}, for {longest} at most",
                game.cabinet.info.name, mode.name
            );
            println!("{line}");
            faults.extend(
                (2.0 * own >= good || mode.name == "horde" && longest >= Seconds(100.0).ticks())
                    .then_some(line),
            );
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn blind_hopping_clears_no_platformer_level_past_the_second() {
    let content = content();
    let game = content.games.iter().find(|game| game.cabinet.info.name == "platformer").unwrap();
    let mode = &game.cabinet.info.modes[0];
    let is_cleared = |level: &cubecade::games::kit::Level| {
        (0..10 * seeds())
            .any(|seed| play(game.setup(mode, Some(level.clone()), seed), Some(Hop)).outcome == Outcome::Won)
    };
    let cleared: Vec<_> =
        game.levels(mode).par_iter().filter(|it| is_cleared(&it.level)).map(|it| &it.level.name).collect();
    assert_eq!(cleared, ["First steps", "Stomping ground"]);
}
