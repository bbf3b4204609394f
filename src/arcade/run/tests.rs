use glam::Vec2;

use super::*;
use crate::games::GAMES;
use crate::games::snake::Snake;
use crate::sim::{Button, Seconds};

fn snake(driver: Driver) -> Run {
    Run::recorded(Setup::new(Cabinet::of::<Snake>()), driver).unwrap()
}

/// Plays on, and gives the hash after each tick.
fn play(run: &mut Run, time: impl Into<Ticks>) -> Vec<u64> {
    let hash_after = |_| {
        run.tick();
        run.game().hash()
    };
    (0..time.into().0).map(hash_after).collect()
}

fn recording() -> Replay {
    let mut run = snake(Driver::Autopilot);
    play(&mut run, Ticks(500));
    run.replay()
}

fn verify(replay: &Replay) -> Result<(), String> {
    Run::of_replay(replay, GAMES).unwrap().verify().map_err(|problem| problem.cause)
}

fn retuned(assignment: &str) -> Tuning {
    let mut tuning = Setup::new(Cabinet::of::<Snake>()).tuning;
    tuning.set(assignment).unwrap();
    tuning
}

#[test]
fn tuning_taken_in_mid_run_is_sought_over_replayed_and_exported() {
    let mut run = snake(Driver::Autopilot);
    let mut hashes = play(&mut run, Ticks(120));
    assert!(run.retune(&retuned("snake.step_seconds=0.05")) && !run.retune(&retuned("snake.edge=5")));
    hashes.extend(play(&mut run, Ticks(300)));
    assert_ne!(hashes[200], play(&mut snake(Driver::Autopilot), Ticks(201))[200]);
    for tick in [119, 150, 30, 420] {
        run.seek(Ticks(tick));
        assert_eq!(run.game().hash(), hashes[tick as usize - 1], "at tick {tick}");
    }
    assert_eq!(verify(&Replay::from_bytes(&run.replay().to_bytes()).unwrap()), Ok(()));
    let test = crate::arcade::TestFile::of(&run).text;
    assert!(
        test.contains("game.run(Ticks(120)).retune(\"\\\nsnake.step_seconds = 0.05\n\").run(Ticks(300));"),
        "{test}"
    );
}

#[test]
fn playing_on_from_before_a_change_of_tuning_keeps_the_change() {
    let (mut run, quick) = (snake(Driver::Autopilot), retuned("snake.step_seconds=0.05"));
    play(&mut run, Ticks(200));
    run.retune(&quick);
    run.seek(Ticks(70));
    play(&mut run, Ticks(200));
    assert_eq!((run.replay().retunes, verify(&run.replay())), (vec![(Ticks(70), quick.to_string())], Ok(())));
}

#[test]
fn seeking_back_and_forth_gives_the_very_states_that_were_played() {
    let mut run = snake(Driver::Autopilot);
    let hashes = play(&mut run, Ticks(400));
    for tick in [399, 1, 120, 119, 400, 61] {
        run.seek(Ticks(tick));
        assert_eq!(run.game().hash(), hashes[tick as usize - 1], "at tick {tick}");
    }
}

#[test]
fn playing_on_after_a_rewind_replaces_what_had_followed() {
    let mut run = snake(Driver::Player);
    play(&mut run, Ticks(200));
    assert!(run.status().outcome.is_over());
    run.seek(Ticks(50));
    run.controls[0].press(Button::Up);
    play(&mut run, Ticks(30));
    let replay = run.replay();
    assert_eq!(
        (replay.input_log.end(), replay.outcome.is_over(), verify(&replay)),
        (Ticks(80), false, Ok(()))
    );
}

#[test]
fn a_long_run_thins_its_snapshots_and_can_still_reach_any_tick() {
    let mut setup = Setup::new(Cabinet::of::<Snake>());
    setup.mode = setup.cabinet.info.mode("maze").unwrap();
    let wide_level = format!("..P..{}", format!("\n{}", ".".repeat(300)).repeat(300));
    setup.level = Some(setup.cabinet.parse_level(&wide_level).unwrap());
    let mut run = Run::recorded(setup, Driver::Player).unwrap();
    let early = play(&mut run, Ticks(100));
    (0..Seconds(600.0).ticks().0).for_each(|_| run.tick());
    let (size, kept) = (run.game().save().len(), run.history_bytes());
    assert!(size * 600 > 24 << 20 && kept < 13 << 20, "{kept} bytes of snapshots, {size} each");
    run.seek(Ticks(100));
    assert_eq!(run.game().hash(), early[99]);
}

#[test]
fn a_replay_survives_its_file_and_plays_the_same() {
    let replay = recording();
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
    assert_eq!(verify(&replay), Ok(()));
}

#[test]
fn a_replay_under_changed_rules_names_the_first_checked_tick_that_differs() {
    let mut replay = recording();
    replay.seed += 1;
    assert!(verify(&replay).unwrap_err().starts_with("tick 60 is the first checked tick that differs"));
}

#[test]
fn a_replay_with_a_key_that_the_game_has_dropped_still_plays() {
    let mut replay = recording();
    replay.tuning += "snake.long_gone = 3\n";
    assert_eq!(verify(&replay), Ok(()));
}

#[test]
fn a_replay_with_any_byte_changed_or_missing_is_refused() {
    let bytes = recording().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(
            Replay::from_bytes(&changed).is_err() && Replay::from_bytes(&bytes[..at]).is_err(),
            "byte {at}"
        );
    }
}

#[test]
fn a_replay_from_a_newer_release_says_so() {
    let mut bytes = recording().to_bytes();
    bytes[16] = 9;
    assert!(Replay::from_bytes(&bytes).unwrap_err().cause.contains("format 9, from a newer Cubecade"));
}

#[test]
fn a_tape_written_as_a_script_gives_the_same_inputs() {
    let mut run = snake(Driver::Player);
    for tick in 0..50u8 {
        run.controls[0].stick = Vec2::from_angle(f32::from(tick / 3));
        run.controls[0].press(Button::ALL[usize::from(tick % 7)]);
        run.controls[0].release(Button::ALL[usize::from(tick % 5)]);
        run.controls[0].pick(tick);
        run.tick();
    }
    let mut again =
        snake(Driver::Script(Script::parse(&run.input_log().script(Ticks(50)).text(&[]), &[]).unwrap()));
    play(&mut again, Ticks(50));
    assert_eq!(again.input_log(), run.input_log());
}

#[test]
fn a_replay_of_the_first_format_is_judged_by_its_result_alone() {
    let as_first_format = |change: fn(&mut Replay)| {
        let mut replay = recording();
        change(&mut replay);
        let Replay { game, mode, seed, tuning, level, input_log, outcome, score, .. } = replay;
        let inputs =
            Vec::from_iter((1..=input_log.end().0).map(|tick| (tick, input_log.input(Ticks(tick)).0[0])));
        let body = (
            game,
            mode,
            seed,
            tuning,
            level,
            input_log.end(),
            inputs,
            vec![(60u32, 12345u64)],
            outcome,
            score,
        );
        let body = postcard::to_vec(&body).unwrap();
        let bytes = [Replay::MAGIC, &[1, 0], &crate::games::kit::digest(&body).to_le_bytes(), &body].concat();
        verify(&Replay::from_bytes(&bytes).unwrap())
    };
    assert_eq!(as_first_format(|_| {}), Ok(()));
    assert!(as_first_format(|replay| replay.score += 1).unwrap_err().starts_with("tick 500 "));
}

#[test]
fn a_fingerprint_tells_apart_only_what_a_player_could() {
    let after = |script: &str| {
        let mut run = snake(Driver::Script(Script::parse(script, &[]).unwrap()));
        (play(&mut run, Ticks(12))[11], run.game().fingerprint())
    };
    let [straight, about_to_turn, turned] = ["", "11 tap up", "1 tap up"].map(after);
    assert!(straight.0 != about_to_turn.0 && straight.1 == about_to_turn.1 && straight.1 != turned.1);
}

#[test]
fn a_scripted_run_that_is_rewound_holds_the_same_buttons_again() {
    let script =
        Script::parse("5 hold dash\n5 tilt 1 0\n40 release dash\n40 tilt 0 0\n45 hold jump", &[]).unwrap();
    let [mut straight, mut rewound] = [(); 2].map(|()| snake(Driver::Script(script.clone())));
    play(&mut straight, Ticks(70));
    play(&mut rewound, Ticks(50));
    rewound.seek(Ticks(20));
    play(&mut rewound, Ticks(50));
    assert_eq!(rewound.input_log(), straight.input_log());
}

#[test]
fn a_horde_that_is_saved_on_another_thread_is_sought_and_played_on_exactly() {
    let mut setup = Setup::new(Cabinet::of::<crate::games::arena::Arena>());
    setup.mode = setup.cabinet.info.mode("horde").unwrap();
    setup.tuning.set("arena.horde.monsters=8000").unwrap();
    let mut run = Run::recorded(setup, Driver::Player).unwrap();
    let hashes = play(&mut run, Ticks(180));
    assert_eq!(run.within_reach(Ticks(130)), Ticks(120), "it is heavy");
    for tick in [179, 60, 180, 130] {
        run.seek(Ticks(tick));
        assert_eq!(run.game().hash(), hashes[tick as usize - 1]);
    }
    let hashes = play(&mut run, Ticks(70));
    run.seek(Ticks(180));
    assert_eq!((run.game().hash(), run.parted()), (hashes[49], None));
}
