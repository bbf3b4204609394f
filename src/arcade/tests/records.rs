//! Which runs are scored, and which replays are kept.

use super::*;

#[test]
fn a_run_whose_time_the_inspector_has_held_is_scored_apart_and_says_so_at_once() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert!(arcade.keys_in_turn(&["F1", "Digit1", "F1"]).says("Scored apart: inspector"));
    assert_eq!(arcade.wait_for(At::Menu("Results")).scores_saved(), [Some(Aid::Inspector)]);
}

#[test]
fn a_death_with_no_points_is_no_record() {
    let mut arcade = Arcade::in_snake();
    assert_eq!(arcade.wait_for(At::Menu("Results")).status().score, 0);
    assert_eq!(arcade.shared.saved.records, Records::default());
    assert_eq!(Vec::from_iter(arcade.replays_kept().into_keys()), ["snake-classic-last"]);
}

#[test]
fn a_tap_of_the_rewind_key_costs_nothing_and_a_hold_says_at_once_what_it_costs() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert!(arcade.wait(0.2).down("Backspace").wait(0.2).up("Backspace").says("Hold the key to rewind"));
    assert_eq!(arcade.wait_for(At::Menu("Results")).scores_saved(), [None]);

    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert!(arcade.wait(0.2).down("Backspace").wait(0.4).says("this run is not scored"));
    assert!(arcade.up("Backspace").wait(0.1).says("Rewound, so not scored"));
}

#[test]
fn a_finished_run_stays_recorded_through_a_rewind_a_restart_and_a_change_of_files() {
    let afterwards: [fn(&mut Arcade); 4] = [
        |arcade| _ = arcade.down("Backspace").wait(3.0),
        |arcade| _ = arcade.down("Backspace").wait(3.0).up("Backspace").wait(0.1),
        |arcade| _ = arcade.keys_in_turn(&["KeyR"]).wait_for(At::Playing).wait(0.1),
        |arcade| {
            let mut content = arcade.shared.content.clone();
            content.games[0].tuning.set("platformer.gravity=10").unwrap();
            arcade.set_content(content);
            arcade.wait_for(At::Playing).wait(0.1);
        },
    ];
    for (case, then) in afterwards.into_iter().enumerate() {
        let mut arcade = Arcade::in_a_drop(|_, _| {});
        then(arcade.wait_for(At::Menu("Results")));
        let kept = arcade.replays_kept();
        assert_eq!(kept["recorded"].outcome, Outcome::Won, "case {case}");
        assert_eq!(kept["platformer-classic-last"] == kept["recorded"], case < 2, "case {case}");
    }
}

#[test]
fn a_run_that_is_left_while_rewinding_is_kept_whole() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert_eq!(arcade.wait(0.3).down("Backspace").wait(2.0).status().tick, Ticks(0));
    assert!(arcade.replays_kept()["recorded"].input_log.end() > Ticks(30));
}

#[test]
fn the_autopilots_run_is_recorded_and_can_be_watched_but_is_nobodys_last() {
    let mut arcade = Arcade::in_a_drop(|plan, _| plan.driver = Driver::Autopilot);
    assert!(arcade.wait_for(At::Menu("Results")).choose("Watch replay").shared.session.is_replay());
    assert_eq!(Vec::from_iter(arcade.replays_kept().into_keys()), ["recorded"]);
}

#[test]
fn each_level_has_its_own_top_ten_and_best_replay() {
    let levels = [
        ("classic/a.txt", "Rich", "P\n*\n.\n.\nG\n#"),
        ("classic/b.txt", "Poor/..", "P\nG\n#"),
        ("own/a.txt", "Mine", "P\n.\nG\n#"),
    ];
    let mut arcade = Arcade::with_levels(&levels);
    arcade.keys_in_turn(&["Enter", "Enter"]).wait_for(At::Menu("Results")).choose("Next level");
    assert!(arcade.wait_for(At::Menu("Results")).says("New record!"));
    assert_eq!(
        arcade
            .choose("Next level")
            .wait_for(At::Menu("Results"))
            .shared
            .session
            .run
            .setup()
            .level
            .as_ref()
            .unwrap()
            .name,
        "Mine"
    );
    let names =
        Vec::from_iter(arcade.replays_kept().into_keys().map(|name| name.replace("platformer-classic", "")));
    assert_eq!(names, ["-last", "@2-mine-d61e3a5f-best", "@2-poor-best", "@2-rich-best"]);

    arcade.choose("Main menu").choose("Scores");
    assert!(arcade.says("★ 2400") && arcade.says("BEST OF EACH LEVEL"));
    arcade.choose("Platformer: Classic").cursor_to("Poor/..");
    assert_eq!(arcade.shared.saved.records.scores("platformer/classic@2/Poor/..", false).len(), 1);
    assert!(arcade.says("TOP TEN") && !arcade.says("No scores yet"));
}

#[test]
fn a_run_is_scored_once_on_the_tick_that_it_ends_at_any_frame_rate() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    (0..20).for_each(|_| _ = arcade.update(Duration::from_millis(290)));
    let mut alone = run::Run::new(arcade.shared.session.run.setup().clone(), Driver::Player).unwrap();
    while !alone.status().outcome.is_over() {
        alone.tick();
    }
    assert_eq!(arcade.shared.session.ending.as_ref().unwrap().entry.score.ticks, alone.status().tick);
    assert_eq!(arcade.scores_saved(), [None]);
}

#[test]
fn runs_with_changed_tuning_a_chosen_seed_a_script_or_the_assist_are_scored_apart() {
    let aid_of = |change| Arcade::in_a_drop(change).wait_for(At::Menu("Results")).scores_saved();
    assert_eq!(aid_of(|plan, _| plan.assignments.push("platformer.gravity=60".into())), [Some(Aid::Tuning)]);
    assert_eq!(aid_of(|plan, _| plan.seed = Some(7)), [Some(Aid::Seed)]);
    assert_eq!(aid_of(|plan, _| plan.driver = Driver::Script(Default::default())), [Some(Aid::Script)]);
    assert_eq!(aid_of(|_, settings| settings.game_speed = 50), [Some(Aid::Slowed)]);
}

#[test]
fn a_rewind_undoes_a_death_and_keeps_the_run_off_the_table() {
    let mut arcade = Arcade::in_snake();
    arcade.wait_for(At::Menu("Results")).scores_saved();
    arcade.down("Backspace").wait(0.76).up("Backspace");
    assert_eq!((arcade.screen(), arcade.status().outcome), (At::Playing, Outcome::Playing));
    assert_eq!(arcade.keys_in_turn(&["ArrowUp"]).wait_for(At::Menu("Results")).scores_saved(), []);
    assert!(arcade.says("Rewound") && arcade.head().ends_with(",7]"));
}
