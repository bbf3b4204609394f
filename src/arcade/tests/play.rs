//! The passing of a run's time, and the buttons that reach it.

use super::*;

#[test]
fn the_countdown_plays_no_tick() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.keys_in_turn(&["Enter", "Enter"]).wait(2.0);
    assert_eq!((arcade.screen(), arcade.status().tick), (At::Countdown(3), Ticks(0)));
}

#[test]
fn the_snake_waits_for_the_first_key_and_the_autopilot_does_not() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    assert!(
        arcade.keys_in_turn(&["Enter", "Enter"]).wait(9.0).says("Press a direction") && arcade.is_resting()
    );
    assert_eq!(arcade.keys_in_turn(&["Escape", "Escape"]).wait(2.0).status().tick, Ticks(0));
    assert_eq!(arcade.keys_in_turn(&["ArrowDown"]).wait(0.2).head(), "[0,-1]");
    arcade.play(Plan { driver: Driver::Autopilot, ..arcade.shared.session.plan.clone() });
    assert!(arcade.wait(3.0).status().tick > Ticks(0));
}

#[test]
fn at_five_frames_a_second_the_snake_still_moves_twenty_cells_in_three_seconds() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    let plan = Plan { assignments: vec!["snake.edge=25".into()], ..arcade.shared.session.plan.clone() };
    arcade.play(plan);
    arcade.set_off();
    (0..15).for_each(|_| _ = arcade.update(Duration::from_millis(200)));
    assert_eq!(arcade.head(), "[20,0]");
}

#[test]
fn pausing_stops_game_time_while_the_menus_timers_go_on() {
    let mut arcade = Arcade::in_snake();
    let tick = arcade.wait(0.2).keys_in_turn(&["Escape"]).status().tick;
    arcade.notify(Message::new("a notice"));
    assert!(arcade.says("a notice") && !arcade.is_resting());
    arcade.wait(6.0);
    assert!(!arcade.says("a notice") && arcade.is_resting());
    assert_eq!(arcade.status().tick, tick);
    assert!(arcade.keys_in_turn(&["Escape"]).wait(0.9).status().tick > tick);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_every_key() {
    let mut arcade = Arcade::in_snake();
    arcade.down("ArrowUp").wait(0.1).handle(Event::FocusLost);
    assert_eq!(arcade.screen(), At::Menu("Paused"));
    let tick = arcade.choose("Resume").wait(0.9).status().tick;
    assert!(!arcade.shared.session.run.input_log().input(tick).0[0].down(Button::Up));
}

#[test]
fn a_button_stays_down_until_the_last_of_its_keys_is_up() {
    let mut arcade = Arcade::in_snake();
    let tick = arcade.down("ArrowUp").down("KeyW").up("ArrowUp").wait(0.1).status().tick;
    assert!(arcade.shared.session.run.input_log().input(tick).0[0].down(Button::Up));
}

#[test]
fn a_key_held_through_the_countdown_is_down_but_not_pressed() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Rgb>()]);
    arcade.keys_in_turn(&["Enter"]).down("Space").wait_for(At::Playing).wait(0.1);
    let first = arcade.shared.session.run.input_log().input(Ticks(1)).0[0];
    assert!(first.down(Button::Attack) && !first.pressed(Button::Jump));
}

#[test]
fn a_turn_tapped_during_the_countdown_is_the_first_move() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.keys_in_turn(&["Enter", "Enter", "ArrowUp"]).wait_for(At::Playing).wait(0.2);
    assert_eq!(arcade.head(), "[0,1]");
}

#[test]
fn a_pause_hides_the_colours_of_rgb_and_ends_with_a_countdown() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Rgb>()]);
    let colours = |arcade: &mut Arcade| {
        let cubes = arcade.view(1.0).moving.iter().filter(|cube| cube.role == crate::scene::Role::Pickup);
        cubes.count()
    };
    let seen_with = |seed| {
        let mut arcade = Arcade::new(arcade.shared.content.clone(), Saved::default(), seed).unwrap();
        let playing = colours(arcade.keys_in_turn(&["Enter", "Enter"]).wait_for(At::Playing));
        [playing, colours(arcade.keys_in_turn(&["Escape"])), colours(arcade.keys_in_turn(&["Escape"]))]
    };
    // A cube's letter is made of cubes too, so their number tells the colours.
    let seen = [1, 2, 3, 4].map(seen_with);
    assert!(seen.iter().any(|it| it[0] != seen[0][0]) && seen.iter().all(|it| it[1..] == [seen[0][1]; 2]));
    arcade.keys_in_turn(&["Enter", "Enter"]).wait_for(At::Playing).keys_in_turn(&["Escape", "Escape"]);
    assert_eq!(arcade.screen(), At::Countdown(1));
}

#[test]
fn after_the_end_one_key_plays_again() {
    for key in ["Enter", "KeyR", "PadSouth"] {
        let mut arcade = Arcade::in_snake();
        assert!(arcade.wait_for(At::Menu("Results")).says("Play again"));
        arcade.keys_in_turn(&[key]).set_off();
        assert_eq!((arcade.status().outcome, arcade.head()), (Outcome::Playing, "[0,0]".into()));
    }
}

#[test]
fn the_slow_down_assist_gives_fewer_ticks_and_the_same_ones() {
    let mut arcade = Arcade::in_snake();
    arcade.shared.saved.settings.game_speed = 50;
    let before = arcade.status().tick;
    assert_eq!(arcade.wait(1.0).status().tick - before, Ticks(30));
    let replay = arcade.shared.session.run.replay();
    assert_eq!(run::Run::of_replay(&replay, GAMES).unwrap().verify(), Ok(()));
}

#[test]
fn the_last_run_can_be_watched_and_sought() {
    let mut arcade = Arcade::in_snake();
    let head = arcade.keys_in_turn(&["ArrowDown"]).wait_for(At::Menu("Results")).head();
    arcade.choose("Watch replay").keys_in_turn(&["ArrowRight"]);
    assert_eq!((arcade.head(), arcade.shared.session.run.parted()), (head, None));
    assert_eq!(arcade.keys_in_turn(&["ArrowLeft"]).status().tick, Ticks(0));
    assert_eq!(arcade.keys_in_turn(&["ArrowUp"]).wait(0.5).status().tick, Ticks(60));
}

#[test]
fn the_inspector_stops_time_steps_it_and_tells_why_things_happened() {
    let mut arcade = Arcade::in_snake();
    let tick = arcade.wait_for(At::Menu("Results")).keys_in_turn(&["F1"]).wait(2.0).status().tick;
    assert!(arcade.says("Moving -> Dead: hit a wall"));
    assert_eq!(arcade.keys_in_turn(&["Period", "Period", "Comma"]).status().tick, tick + Ticks(1));
}

#[test]
fn a_long_seek_in_a_horde_takes_many_frames_shows_its_progress_and_arrives_true() {
    let mut arcade = Arcade::with(GAMES);
    let arena = &arcade.content().games[3];
    let mut setup = arena.setup(arena.cabinet.info.mode("horde").unwrap(), None, 1);
    setup.tuning.set("arena.horde.monsters=4000").unwrap();
    let mut run = run::Run::recorded(setup, Driver::Autopilot).unwrap();
    (0..300).for_each(|_| run.tick());
    arcade.watch(&run.replay()).unwrap();
    arcade.keys_in_turn(&["Space", "ArrowRight"]);
    assert!(arcade.status().tick < Ticks(150) && arcade.says("Seeking"), "{:?}", arcade.status().tick);
    arcade.wait(1.0);
    assert_eq!((arcade.current().0.game().hash(), arcade.says("Seeking")), (run.game().hash(), false));
}
