//! LookChoice, tuning and problems that arrive during play.

use super::*;

#[test]
fn a_saved_look_is_found_however_its_name_was_typed_and_a_lost_one_is_told() {
    let mut arcade = Arcade::with(GAMES);
    let names = || ["default", "neon", "\u{1107}\u{1161}\u{11b7}"].map(String::from).into();
    for (saved, found) in [("Neon", "neon"), ("밤", "\u{1107}\u{1161}\u{11b7}"), ("noen", "default")] {
        arcade.try_look(saved);
        arcade.set_looks(names());
        assert_eq!((arcade.look(), arcade.shared.notices.lines.is_empty()), (found, found != "default"));
    }
    arcade.notify(Message::new("e\u{301} \u{1107}\u{1161}\u{11b7}"));
    assert!(arcade.says("The nearest name is neon.") && arcade.says("é 밤"));
}

#[test]
fn one_key_cycles_the_looks_and_a_deleted_one_gives_way() {
    let mut arcade = Arcade::in_snake();
    arcade.set_looks(["default", "neon"].map(String::from).into());
    assert_eq!(arcade.keys_in_turn(&["F2"]).look(), "neon");
    arcade.set_looks(vec!["default".into()]);
    assert_eq!(arcade.look(), "default");
}

#[test]
fn a_slider_stays_put_when_its_look_is_saved_unless_its_value_was_edited() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    let glow = |value| [Parameter { name: "glow".into(), least: 0.0, most: 20.0, value }];
    arcade.set_parameters("mine", &glow(5.0));
    arcade
        .choose("Settings")
        .cursor_to("  glow")
        .keys_in_turn(&["ArrowRight"])
        .set_parameters("mine", &glow(5.0));
    assert_eq!(arcade.view(1.0).parameters, glow(6.0));
    assert_eq!(Vec::from_iter(arcade.settings().sliders.clone()), [("mine.glow".to_owned(), [6.0, 5.0])]);
    arcade.set_parameters("other", &glow(5.0));
    assert_eq!(arcade.view(1.0).parameters, glow(5.0));
    arcade.set_parameters("mine", &glow(9.0));
    assert_eq!(arcade.view(1.0).parameters, glow(9.0));
}

#[test]
fn a_problem_shows_over_the_running_game_until_it_is_mended() {
    let mut arcade = Arcade::in_snake();
    arcade
        .set_problems(Topic::Shaders, vec![Problem::at("one\nlet 한 = ;", 14, "oops").in_file("mine.wgsl")]);
    assert!(
        arcade.says("mine.wgsl:2:9")
            && arcade.says("let 한 = ;")
            && arcade.says("oops")
            && !arcade.is_resting()
    );
    arcade.set_problems(Topic::Shaders, Vec::new());
    assert!(!arcade.says("mine.wgsl"));
}

#[test]
fn changed_tuning_that_fits_the_run_is_taken_in_its_stride_and_scored_apart() {
    let mut arcade = Arcade::in_snake();
    let (mut content, tick) = (arcade.wait(0.5).shared.content.clone(), arcade.status().tick);
    content.games[0].tuning.set("snake.step_seconds=1").unwrap();
    arcade.set_content(content);
    assert_eq!(
        (arcade.screen(), arcade.status().tick, arcade.shared.session.aid),
        (At::Playing, tick, Some(Aid::Tuning))
    );
    assert!(
        !arcade.shared.session.is_outdated(&arcade.shared.content)
            && !arcade.wait(2.0).status().outcome.is_over()
    );
}

#[test]
fn other_changed_tuning_starts_the_run_again_and_other_files_leave_it_alone() {
    let mut arcade = Arcade::in_snake();
    let mut content = arcade.wait(0.5).shared.content.clone();
    arcade.set_content(content.clone());
    assert_eq!(arcade.screen(), At::Playing);
    content.games[0].tuning.set("snake.start_length=6").unwrap();
    arcade.set_content(content);
    assert_eq!(arcade.shared.session.run.game().report()["body"].as_array().unwrap().len(), 6);
}

#[test]
fn an_asset_that_a_view_lacks_is_told_over_the_game_until_new_files_come() {
    let mut arcade = Arcade::in_snake();
    arcade.view(16.0 / 9.0);
    assert!(arcade.wait(0.02).says("assets/palettes/snake.toml"));
    arcade.set_content(arcade.shared.content.clone());
    assert!(arcade.shared.notices.problems.values().all(Vec::is_empty));
}
