//! Random play: every game and mode, for every number of players, with random inputs, levels and tuning, checked on every tick.
//!
//! One seed decides a whole run. `CUBECADE_SEED=N` plays that run alone, and `CUBECADE_TICKS=N`
//! plays one seed after another for so many ticks.

mod planted;
mod setups;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cubecade::arcade::Content;
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{AnyGame, Art, Frame, Setup, Status, ViewState};
use cubecade::scene::{Cube, Scene};
use cubecade::sim::{Button, Input, Inputs, Random};
use glam::Vec2;

/// The share that `cargo test` plays.
const QUICK_TICKS: u64 = 100_000;
const LONGEST_RUN: u32 = 20_000;
/// For how many ticks at most one player keeps the controls.
const LONGEST_STRETCH: u32 = 600;
/// A game is played on for about this many ticks after its end.
const AFTERMATH: u32 = 60;
const MOST_FAULTS: usize = 20;

#[test]
fn random_play_breaks_no_invariant() {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let seed = number("CUBECADE_SEED");
    let ticks = number("CUBECADE_TICKS").unwrap_or(if seed.is_some() { 1 } else { QUICK_TICKS });
    let (content, _) = files::load_content(&Root::embedded(), GAMES);
    let (mut played, mut faults) = (0, 0);
    for seed in seed.unwrap_or(0).. {
        if played >= ticks || faults == MOST_FAULTS {
            break;
        }
        match play(&content, seed) {
            Ok(status) => played += u64::from(status.tick.0),
            Err(fault) => {
                eprintln!("{fault}");
                (played, faults) = (played + 1, faults + 1);
            }
        }
    }
    assert_eq!(faults, 0, "in {played} ticks");
    println!("{played} ticks, and no fault");
}

#[test]
fn a_game_that_ends_between_two_players_turns_leaves_no_timer() {
    play(&files::load_content(&Root::embedded(), GAMES).0, 2_700_056).unwrap();
}

/// Plays the run that a seed stands for. A fault comes with all that is needed to meet it again.
fn play(content: &Content, seed: u64) -> Result<Status, String> {
    let mut random = Random::new(seed);
    let setup = setups::draw(content, seed, &mut random);
    let mut tick = 0;
    let outcome = catch_unwind(AssertUnwindSafe(|| check_run(&setup, &content.art, &mut random, &mut tick)));
    outcome.unwrap_or_else(|_| Err("it panicked".into())).map_err(|fault| {
        let (game, mode, changes) = (setup.cabinet.info.name, setup.mode.name, setup.tuning.changes());
        let level = setup.level.as_ref().map(ToString::to_string).unwrap_or_default();
        format!(
            "CUBECADE_SEED={seed}: {game} {mode} for {}, tick {tick}: {fault}\n{changes}{level}",
            setup.seats.len()
        )
    })
}

/// Plays stretch after stretch, and counts in `tick` how far it has come.
fn check_run(setup: &Setup, art: &Art, random: &mut Random, tick: &mut u32) -> Result<Status, String> {
    let start = || setup.start().map_err(|problem| problem.to_string());
    let (mut game, mut twin, mut view_state) = (start()?, start()?, ViewState::default());
    let (mut last_tick, skill) =
        (spread(random, 100.0, LONGEST_RUN.into()) as u32, random.between(-0.5, 1.5));
    view_state.seats.clone_from(&setup.seats);
    game.audit()?;
    if random.chance(0.1) {
        all_finite(&game.scenery(art))?;
    }
    while *tick < last_tick {
        let mut players = Vec::from_iter(setup.seats.iter().map(|_| Player::draw(random, skill)));
        let is_watched = *tick == 0 || random.chance(0.2);
        if is_watched {
            twin.restore(&game.save());
        }
        for _ in 0..spread(random, 1.0, LONGEST_STRETCH.into()) as u32 {
            *tick += 1;
            let is_piloted = players.iter().any(|player| matches!(player, Player::Autopilot));
            let mut input = if is_piloted { game.autopilot() } else { Inputs::default() };
            players
                .iter_mut()
                .zip(&mut input.0)
                .for_each(|(player, input)| *input = player.input(*input, random));
            check_tick(&mut *game, input)?;
            if is_watched {
                twin.play(input);
                let mut cues = Vec::new();
                game.cues(art, &mut cues);
                has_no_nan(&cues)?;
            }
            if game.status().outcome.is_over() {
                last_tick = last_tick.min(*tick + AFTERMATH);
            }
            if *tick == last_tick {
                break;
            }
        }
        if is_watched && twin.hash() != game.hash() {
            return Err("a restored snapshot went another way".into());
        }
        if is_watched || *tick == last_tick {
            check_showing(&*game, art, &mut view_state, random)?;
        }
    }
    Ok(game.status())
}

fn check_tick(game: &mut dyn AnyGame, input: Inputs) -> Result<(), String> {
    let before = game.status();
    game.play(input);
    let after = game.status();
    if after.tick.0 != before.tick.0 + 1 {
        Err(format!("the clock went from {} to {}", before.tick.0, after.tick.0))
    } else if before.outcome.is_over()
        && (before.outcome, before.scores, before.winner) != (after.outcome, after.scores, after.winner)
    {
        Err(format!("after the end, {before:?} became {after:?}"))
    } else {
        game.audit()
    }
}

/// Asks for all that is ever shown of a game.
fn check_showing(
    game: &dyn AnyGame,
    art: &Art,
    view_state: &mut ViewState,
    random: &mut Random,
) -> Result<(), String> {
    if game.holds_nan() {
        return Err("its state holds a NaN".into());
    }
    let mut scene = Scene::new(spread(random, 0.3, 4.0) as f32);
    view_state.calm = random.chance(0.2);
    game.view(&mut Frame::new(&mut scene, art, view_state, game.status().tick, random.between(0.0, 1.0)));
    all_finite(&scene.moving)?;
    let subjects = game.subjects();
    let (subject, words) = (random.pick(&subjects), (game.results(), game.report(), game.events()));
    let insight = subject.map(|subject| game.inspect(subject.owner));
    has_no_nan(&(scene.camera, scene.setting, scene.overlay, &view_state.targets, subject, insight, words.0))
}

fn all_finite(cubes: &[Cube]) -> Result<(), String> {
    let is_finite = |cube: &&Cube| (cube.centre + cube.size).is_finite() && cube.rotation.is_finite();
    cubes.iter().find(|cube| !is_finite(cube)).map_or(Ok(()), |cube| Err(format!("it draws {cube:?}")))
}

fn has_no_nan(shown: &impl Debug) -> Result<(), String> {
    let text = format!("{shown:?}");
    let is_sound = text.split(|c: char| !c.is_alphabetic()).all(|word| word != "NaN" && word != "inf");
    if is_sound { Ok(()) } else { Err(format!("it shows a number that is not finite: {text}")) }
}

/// A number between two positive ones, with each power of ten as likely as any other.
fn spread(random: &mut Random, least: f64, most: f64) -> f64 {
    least * libm::pow(most / least, random.between(0.0, 1.0).into())
}

/// Who has the controls for a stretch.
enum Player {
    Autopilot,
    /// Keeps one input held, and has this chance in each tick of pressing and holding anew.
    Masher {
        held: Input,
        haste: f32,
    },
}

impl Player {
    fn draw(random: &mut Random, skill: f32) -> Self {
        match random.chance(skill) {
            true => Self::Autopilot,
            false => Self::Masher { held: Input::default(), haste: spread(random, 0.005, 1.0) as f32 },
        }
    }

    fn input(&mut self, piloted: Input, random: &mut Random) -> Input {
        let Self::Masher { held, haste } = self else { return piloted };
        if !random.chance(*haste) {
            return *held;
        }
        *held =
            Button::ALL.iter().copied().filter(|_| random.chance(0.3)).fold(Input::default(), Input::hold);
        if random.chance(0.3) {
            *held = held.tilt(Vec2::new(random.between(-1.2, 1.2), random.between(-1.2, 1.2)));
        }
        let presses = 0..spread(random, 1.0, Input::MOST_PRESSES as f64 + 1.0) as usize;
        let mut input =
            presses.map(|_| Button::ALL[random.below(Button::ALL.len())]).fold(*held, Input::press);
        input.picked = random.chance(0.2).then(|| (spread(random, 1.0, 257.0) - 1.0) as u8);
        input
    }
}
