use super::Hue::{Blue, Green, Red};
use super::*;
use crate::games::kit::{Cabinet, Scenario, Setup, Status};
use crate::sim::Button::{Four, One, Three, Two};
use crate::sim::{Seconds, routine};

/// A round whose cubes are red, green and blue, and stay so unless they are used up.
fn steady(mode: &str) -> Scenario<Rgb> {
    let mut round =
        Rgb::given().mode(mode).tuning("[rgb]\nshortest_seconds = 999\nlongest_seconds = 999\nlock_out_seconds = 0\nrush.task_sequences = 0").start();
    round.cubes[..3].copy_from_slice(&Hue::ALL);
    round
}

fn finish_a_sequence(round: &mut Scenario<Rgb>) {
    round.cubes[..3].copy_from_slice(&Hue::ALL);
    round.tap(One).tap(Two).tap(Three).tick();
}

fn intervals(round: &Scenario<Rgb>, cube: usize) -> Vec<u32> {
    let changes = round.ticks_of(|event| matches!(event, Event::Changed(changed, _) if *changed == cube));
    changes.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn three_cubes_change_colour_each_at_its_own_random_intervals() {
    let mut round = Rgb::given().start();
    for _ in 0..1800 {
        let before = round.cubes.clone();
        round.tick();
        for (cube, (&old, &new)) in before.iter().zip(&round.cubes).enumerate() {
            assert_eq!(old != new, round.events().contains(&Event::Changed(cube, new)));
        }
    }
    let all = [0, 1, 2].map(|cube| intervals(&round, cube));
    assert!(round.cubes.len() == 3 && all[0] != all[1] && all[1] != all[2]);
    assert!(all.iter().all(|own| own.len() > 10 && own.iter().all(|ticks| (54..=114).contains(ticks))));
}

#[test]
fn every_press_plays_one_click_effect_on_its_own_cube() {
    let clicking = |round: &Rgb| Vec::from_iter(round.pads.iter().map(|pad| pad.click.is_some()));
    let mut round = steady("classic");
    assert_eq!(clicking(round.tap(Two).run(Seconds(0.3))), [false, true, false]);
    assert_eq!(clicking(round.tap(Two).tap(One).run(Seconds(0.3))), [true, true, false]);
    assert_eq!(clicking(round.run(Seconds(0.1))), [false; 3]);
}

#[test]
fn the_target_runs_red_green_blue_and_finishing_scores() {
    let mut round = steady("classic");
    let after = [One, Two, Three].map(|key| (round.tap(key).tick().target, round.status().score));
    assert_eq!(after, [(Green, 0), (Blue, 0), (Red, 1)]);
}

#[test]
fn any_other_colour_returns_the_target_to_red_and_keeps_score_and_clock() {
    for mistake in [One, Three] {
        let mut round = steady("classic");
        finish_a_sequence(&mut round);
        round.tap(One).tick().tap(mistake).tick();
        assert_eq!((round.target, round.status().score, round.left()), (Red, 1, Ticks(1797)));
    }
}

#[test]
fn two_presses_in_one_tick_are_judged_one_after_the_other() {
    assert_eq!(steady("classic").tap(One).tap(Two).tick().target, Blue);
    assert_eq!(steady("classic").tap(Two).tap(One).tick().target, Green);
}

#[test]
fn a_click_picks_like_a_key_and_a_key_without_a_cube_does_nothing() {
    let mut click = Input::default();
    click.picked = Some(0);
    assert_eq!(steady("classic").play(click).tap(Four).tick().target, Green);
}

#[test]
fn a_press_is_judged_by_the_colour_that_was_showing() {
    let mut round = Rgb::given().tuning("[rgb]\nshortest_seconds = 1\nlongest_seconds = 1").start();
    round.cubes[0] = Red;
    assert_eq!(round.run(Ticks(59)).tap(One).tick().target, Green);
    assert_ne!(round.cubes[0], Red);
}

#[test]
fn after_thirty_seconds_nothing_changes_and_no_press_counts() {
    let mut round = Rgb::given().start();
    round.cubes[0] = Red;
    assert_eq!(round.tap(One).run(Ticks(1799)).status().outcome, Outcome::Playing);
    assert_eq!(round.tick().status().outcome, Outcome::Finished);
    finish_a_sequence(&mut round);
    round.tap(Two).tap(Three).run(Seconds(5.0));
    assert_eq!((round.target, round.status().score, &round.cubes[..]), (Green, 0, &Hue::ALL[..]));
    assert!(round.core.timers.is_empty());
}

#[test]
fn the_last_five_seconds_are_counted_out() {
    let mut round = Rgb::given().set("rgb.round_seconds=6.5").start();
    round.run(Seconds(9.0));
    assert_eq!(round.ticks_of(|event| matches!(event, Event::Hurry(_))), [90, 150, 210, 270, 330]);
    assert_eq!(round.ticks_of(|event| *event == Event::TimeUp), [390]);
}

#[test]
fn the_sequence_the_clock_the_recolouring_and_the_click_are_routines() {
    let mut round = Rgb::given().start();
    round.tap(Two).tick();
    let running =
        |owner| round.core.timers.routines(Owner::new(owner)).map(|routine| routine.value.to_string());
    let mut names = Vec::from_iter((0..4).flat_map(running));
    names.sort();
    names.dedup();
    assert_eq!(names, ["click", "clock", "keep_changing", "sequence: until round.pick.is_some()"]);
}

#[test]
fn in_rush_a_right_pick_uses_up_one_of_six_cubes() {
    let mut round = steady("rush");
    assert_ne!(round.tap(One).tick().cubes[0], Red);
    assert_eq!((round.cubes.len(), round.audit()), (6, Ok(())));
}

#[test]
fn in_rush_a_combo_scores_more_until_a_mistake_breaks_it() {
    let mut round = steady("rush");
    let scores = [(); 4].map(|()| {
        finish_a_sequence(&mut round);
        round.status().score
    });
    assert_eq!(scores, [1, 3, 5, 8]);
    round.cubes[0] = Blue;
    assert_eq!(round.tap(One).tick().worth(), 1);
}

#[test]
fn in_rush_sequences_win_ever_less_time_and_quicken_the_changes() {
    let mut round = Rgb::given()
        .mode("rush")
        .tuning("[rgb.rush]\ntask_sequences = 0\nlongest_absence_seconds = 0")
        .start();
    (0..200).for_each(|_| finish_a_sequence(&mut round));
    round.log.clear();
    let end = round.run_until(Rgb::is_over).status().tick;
    assert!((59.0..61.0).contains(&end.seconds()), "{end}");
    assert!(intervals(&round, 0).iter().all(|ticks| (27..=57).contains(ticks)));
}

#[test]
fn the_results_give_accuracy_and_reaction_times() {
    let mut round = steady("classic");
    assert_eq!(round.results()[1].1, "–");
    round.run(Ticks(29)).tap(One).run(Ticks(15)).tap(Two).tick().tap(One).tick();
    let values = Vec::from_iter(round.results().into_iter().map(|(_, value)| value));
    assert_eq!(values, ["66% (2 / 3)", "375 ms", "250 ms", "2"]);
}

#[test]
fn the_autopilot_plays_well_but_no_faster_than_a_person() {
    for (mode, least) in [("classic", 8), ("rush", 50)] {
        let mut round = Rgb::given().mode(mode).start();
        let Status { outcome, score, .. } = round.autopilot(Seconds(90.0)).status();
        assert!(outcome == Outcome::Finished && score >= least, "{score} in {mode}");
        assert!(round.tally.reactions >= Seconds(0.25).ticks() * round.tally.right);
    }
}

#[test]
fn intervals_that_are_the_wrong_way_round_are_refused() {
    let mut setup = Setup::new(Cabinet::of::<Rgb>());
    setup.tuning.set("rgb.longest_seconds=0.5").unwrap();
    assert!(setup.start().err().unwrap().cause.ends_with("more than `rgb.longest_seconds`, 0.5"));
}

#[test]
fn the_audit_finds_a_routine_that_has_stopped() {
    let mut round = Rgb::given().start();
    assert_eq!(round.audit(), Ok(()));
    routine::stop::<routines::clock>(&mut round.game, Owner::GAME);
    assert_eq!(round.audit(), Err("4 routines are running, and not 5".into()));
}

/// A duel of three, in the first tick in which a cube has the colour. Gives its button and another.
fn duel() -> (Scenario<Rgb>, Button, Button) {
    let mut round = Rgb::given().mode("duel").players(3).start();
    round.run_until(|round| round.cubes.contains(&round.target));
    let button = |is_right| {
        Button::NUMBERS[round.cubes.iter().position(|&hue| (hue == round.target) == is_right).unwrap()]
    };
    let (right, wrong) = (button(true), button(false));
    (round, right, wrong)
}

#[test]
fn the_first_right_pick_of_a_duel_takes_the_point_and_a_dead_heat_is_shared() {
    let (mut round, right, _) = duel();
    round.tap_as(Player::TWO, right).tap_as(Player::THREE, right).tick().tap(right).tick();
    assert_eq!((round.status().scores, round.lock_out(Player::ONE)), ([0, 1, 1, 0], None));
    assert_eq!(
        (round.run_until(|round| round.is_over()).status().outcome, round.status().winner),
        (Outcome::Finished, None)
    );
}

#[test]
fn a_wrong_pick_locks_only_that_player_out() {
    let (mut round, right, wrong) = duel();
    round.tap(wrong).tap(right).tick().tap(right).tick().tap_as(Player::TWO, right).tick();
    assert_eq!(round.run_until(|round| round.is_over()).status().scores, [0, 1, 0, 0]);
    assert_eq!(round.status().winner, Some(Player::TWO));
}

#[test]
fn mashing_loses_a_duel_even_to_an_easy_bot() {
    for seed in 0..10 {
        let mut round = Rgb::given().mode("duel").seed(seed).bot(Player::TWO, Skill::Easy).start();
        while !round.is_over() {
            let button = Button::NUMBERS[round.now().0 as usize / 6 % 3];
            round.tap(button).run(Ticks(6));
        }
        assert_eq!(round.status().winner, Some(Player::TWO), "{:?}", round.status().scores);
    }
}

#[test]
fn a_mistake_locks_the_player_out_for_a_moment() {
    let mut round = Rgb::given().tuning("[rgb]\nshortest_seconds = 999\nlongest_seconds = 999").start();
    round.cubes.copy_from_slice(&Hue::ALL);
    assert_eq!(round.tap(Two).tap(One).run(Seconds(0.7)).tap(One).tick().target, Red);
    assert_eq!(round.run(Seconds(0.1)).tap(One).tick().target, Green);
}

#[test]
fn in_rush_the_wanted_colour_is_never_long_absent() {
    for seed in 0..5 {
        let (mut round, mut absent) = (Rgb::given().mode("rush").seed(seed).start(), 0);
        for _ in 0..1500 {
            round.tick();
            absent = if round.cubes.contains(&round.target) { 0 } else { absent + 1 };
            assert!(absent <= 24, "seed {seed}");
        }
    }
}

#[test]
fn in_rush_the_tasks_take_turns_and_a_sequence_on_show_cannot_be_picked() {
    let mut round = Rgb::given().mode("rush").tuning("[rgb.rush]\ntask_sequences = 1").start();
    finish_a_sequence(&mut round);
    assert_eq!(
        (round.task, round.tap(One).tap(Two).tick().tally.wrong, round.tally.right),
        (Task::Remember, 0, 3)
    );
    round.autopilot(Seconds(15.0));
    for event in [Task::Word, Task::Swap, Task::Plain].map(Event::NewTask) {
        assert!(!round.ticks_of(|other| *other == event).is_empty(), "{event:?}");
    }
    assert!(!round.ticks_of(|event| matches!(event, Event::Swapped(..))).is_empty());
}
