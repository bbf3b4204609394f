//! Menus and keys, by keyboard, mouse and gamepad.

use super::*;

#[test]
fn every_mode_is_reached_from_the_menu_and_shows_its_goal_and_keys() {
    for (game, mode) in
        GAMES.iter().flat_map(|game| game.info.modes.iter().map(move |mode| (game.info, mode)))
    {
        let mut arcade = Arcade::with(GAMES);
        let language = Language::default();
        arcade.choose(language.text(game.title)).choose(&language.mode(game, mode));
        if *mode.players().start() > 1 {
            arcade.choose("Start");
        }
        let setup = arcade.shared.session.run.setup();
        assert_eq!(
            (arcade.screen(), setup.cabinet.info.name, setup.mode.name),
            (At::Countdown(3), game.name, mode.name)
        );
        assert!(
            arcade.says(&language.text(mode.goal)[..12]) && arcade.says(language.text(mode.controls[0].1))
        );
    }
}

#[test]
fn the_autopilot_plays_behind_the_menu_in_silence() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.wait(10.0);
    assert!(arcade.status().score > 0);
    assert_eq!(arcade.next_request(), None);
}

#[test]
fn alt_and_enter_switch_full_screen_and_choose_nothing() {
    let mut arcade = Arcade::with(GAMES);
    arcade.down("AltRight").keys_in_turn(&["Enter"]);
    assert_eq!((arcade.settings().full_screen, arcade.screen()), (true, At::Menu("Home")));
}

#[test]
fn a_key_can_be_rebound_but_not_to_one_of_the_arcades_own() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.choose("Settings").choose("Keys").choose("Up").choose("↑").keys_in_turn(&["F1", "KeyI"]);
    assert_eq!(arcade.labels().0, ["I", "W", "↑", "Add a key"]);
    assert!(arcade.shared.requests.iter().any(|request| matches!(request, Request::SaveSettings(_))));
    arcade.keys_in_turn(&["Escape"; 3]).choose("Snake").choose("Classic").set_off();
    assert!(arcade.keys_in_turn(&["ArrowUp"]).wait(0.3).head().ends_with(",0]"));
    assert!(arcade.keys_in_turn(&["KeyI"]).wait(0.3).head().ends_with(",2]"));
}

#[test]
fn retry_and_rewind_can_be_rebound_and_the_screen_shows_their_new_keys() {
    let mut arcade = Arcade::in_snake();
    arcade.wait(0.5).keys_in_turn(&["Escape"]).choose("Settings").choose("Keys");
    arcade.choose("Retry").choose("R").keys_in_turn(&["Delete", "Escape"]);
    arcade
        .choose("Rewind")
        .choose("Backspace")
        .keys_in_turn(&["KeyQ", "Escape", "Escape", "Escape", "Escape"]);
    assert!(arcade.wait_for(At::Playing).says("Delete") && !arcade.says("Backspace"));
    assert!(arcade.keys_in_turn(&["KeyR"]).down("Backspace").wait(0.4).status().tick > Ticks(50));
    assert_eq!(arcade.down("KeyQ").wait(2.0).up("KeyQ").status().tick, Ticks(0));
    assert_eq!(arcade.keys_in_turn(&["Delete"]).screen(), At::Countdown(1));
}

#[test]
fn results_lead_back_to_the_list_of_levels_with_the_cursor_on_the_one_played() {
    let mut arcade =
        Arcade::with_levels(&[("classic/a.txt", "One", "P\nG\n#"), ("classic/b.txt", "Two", "P\n.\nG\n#")]);
    arcade.keys_in_turn(&["Enter", "ArrowDown", "Enter"]).wait_for(At::Menu("Results")).choose("Levels");
    assert_eq!((arcade.screen(), arcade.labels().1), (At::Menu("Levels"), 1));
    assert_eq!(arcade.keys_in_turn(&["Escape"]).screen(), At::Menu("Home"));
}

#[test]
fn a_replay_has_a_pause_menu_of_its_own() {
    let mut arcade = Arcade::in_snake();
    arcade.wait_for(At::Menu("Results")).choose("Watch replay").wait(0.5).keys_in_turn(&["Escape"]);
    assert_eq!(arcade.choose("From the start").status().tick, Ticks(0));
    assert_eq!(arcade.wait(0.5).keys_in_turn(&["Escape"]).choose("Resume").screen(), At::Playing);
    assert_eq!(arcade.keys_in_turn(&["Escape"]).choose("Other replays").labels().0, ["Snake: Classic"]);
}

#[test]
fn a_click_finds_a_menu_that_has_not_been_drawn_yet() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.view(16.0 / 9.0);
    arcade.handle(Event::Pointer(vec2(0.1, 145.0 / 720.0)));
    assert_eq!(arcade.keys_in_turn(&["MouseLeft", "MouseLeft"]).screen(), At::Countdown(3));
}

#[test]
fn a_gamepads_stick_moves_through_menus_and_turns_the_snake() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    for tilt in [vec2(0.0, -1.0), vec2(0.1, -0.9), vec2(0.0, 0.0)] {
        arcade.handle(Event::Pad(Pad(0), PadEvent::Stick(tilt)));
    }
    assert_eq!((arcade.screen(), arcade.labels().1), (At::Menu("Home"), 1));
    arcade
        .keys_in_turn(&["PadUp", "PadSouth", "PadSouth"])
        .wait_for(At::Ready)
        .handle(Event::Pad(Pad(0), PadEvent::Stick(vec2(0.2, 0.9))));
    assert!(arcade.wait(0.32).says("Start"));
    assert_eq!(arcade.head(), "[0,2]");
}

#[test]
fn the_mouse_chooses_in_a_menu() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.view(16.0 / 9.0);
    arcade.handle(Event::Pointer(vec2(0.1, 285.0 / 720.0)));
    assert_eq!(arcade.keys_in_turn(&["MouseLeft"]).screen(), At::Menu("Scores"));
}

#[test]
fn no_order_of_keys_clicks_and_sizes_breaks_it() {
    const KEYS: [&str; 23] = [
        "Enter",
        "Enter",
        "Enter",
        "Escape",
        "ArrowUp",
        "ArrowDown",
        "ArrowDown",
        "ArrowLeft",
        "ArrowRight",
        "Space",
        "KeyR",
        "KeyP",
        "Backspace",
        "F1",
        "F2",
        "F3",
        "F4",
        "Tab",
        "Comma",
        "Period",
        "MouseLeft",
        "PadStart",
        "PadSouth",
    ];
    let mut seen = Vec::new();
    for seed in 0..6 {
        let (mut arcade, mut random) = (Arcade::with(GAMES), Random::new(seed));
        for _ in 0..300 {
            let key = random.pick(&KEYS).unwrap();
            arcade.handle(Event::Pointer(vec2(random.between(0.0, 0.5), random.between(0.0, 1.0))));
            arcade.down(key).update(Duration::from_millis(random.below(300) as u64));
            arcade.up(key).view(random.between(0.2, 4.0));
            seen.push(arcade.screen());
        }
    }
    for screen in
        [At::Playing, At::Menu("Paused"), At::Menu("Settings"), At::Menu("Modes"), At::Menu("Players")]
    {
        assert!(seen.contains(&screen), "{screen:?} was never reached");
    }
}
