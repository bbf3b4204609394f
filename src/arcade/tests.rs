//! The arcade played by keys, with no window.

use glam::vec2;

use super::menu::{MenuScreen, Page};
use super::records::Aid;
use super::run::Driver;
use super::*;
use crate::games::GAMES;
use crate::games::kit::{Cabinet, Outcome, Status};
use crate::games::platformer::Platformer;
use crate::games::rgb::Rgb;
use crate::games::snake::Snake;
use crate::sim::{Button, Random, Ticks};

const FRAME: Duration = Duration::from_millis(20);

/// What the highest screen is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum At {
    Menu(&'static str),
    Countdown(u8),
    Ready,
    Playing,
}

impl Arcade {
    fn screen(&self) -> At {
        match (
            self.screens.find::<MenuScreen>().map(|menu| &menu.page),
            self.screens.find::<Play>().map(Play::phase),
        ) {
            (Some(Page::Home), _) => At::Menu("Home"),
            (Some(Page::Modes(_)), _) => At::Menu("Modes"),
            (Some(Page::Levels(_)), _) => At::Menu("Levels"),
            (Some(Page::Scores), _) => At::Menu("Scores"),
            (Some(Page::Replays), _) => At::Menu("Replays"),
            (Some(Page::Settings), _) => At::Menu("Settings"),
            (Some(Page::Paused), _) => At::Menu("Paused"),
            (Some(Page::Results), _) => At::Menu("Results"),
            (Some(_), _) => At::Menu("another"),
            (_, Some(Phase::Countdown(from))) => At::Countdown(from),
            (_, Some(Phase::Ready)) => At::Ready,
            _ => At::Playing,
        }
    }

    /// The labels of the highest menu, and the place of its cursor.
    fn labels(&self) -> (Vec<String>, usize) {
        let (menu, cursor) = self.screens.find::<MenuScreen>().unwrap().menu(&self.shared);
        (menu.items.into_iter().map(|item| item.label).collect(), cursor)
    }

    /// Sets a snake off the way that it faces.
    fn set_off(&mut self) -> &mut Self {
        self.wait_for(At::Ready).keys_in_turn(&["ArrowRight"])
    }
    fn with(cabinets: &[Cabinet]) -> Self {
        Self::new(Content::bare(cabinets), Saved::default(), 1).unwrap()
    }

    /// Classic snake, on its first tick.
    fn in_snake() -> Self {
        let mut arcade = Self::with(&[Cabinet::of::<Snake>()]);
        arcade.keys_in_turn(&["Enter", "Enter"]).set_off();
        arcade
    }

    /// The platformer, whose levels each have a file, a name and a grid. The first is shipped.
    fn with_levels(levels: &[(&str, &str, &str)]) -> Self {
        let cabinet = Cabinet::of::<Platformer>();
        let listed = |(index, &(file, name, grid)): (usize, &(&str, &str, &str))| {
            let level = cabinet.parse_level(&format!("name: {name}\n{grid}")).unwrap();
            LevelEntry { file: file.into(), level, shipped: index == 0 || !file.contains("own") }
        };
        let mut content = Content::bare(&[cabinet]);
        content.games[0].levels.insert("classic", levels.iter().enumerate().map(listed).collect());
        Self::new(content, Saved::default(), 1).unwrap()
    }

    /// On the first tick of a level that is won by a fall of about a second.
    fn in_a_drop(change: fn(&mut Plan, &mut Settings)) -> Self {
        let mut arcade =
            Self::with_levels(&[("classic/drop.txt", "Drop", &format!("P{}\nG\n#", "\n.".repeat(20)))]);
        let mut plan = arcade.shared.session.plan.clone();
        change(&mut plan, &mut arcade.shared.saved.settings);
        arcade.play(plan);
        arcade.record_first_run();
        arcade.wait_for(At::Playing);
        arcade
    }

    /// Leaves, and gives the last replay that was kept under each name, or as `recorded`.
    fn replays_kept(&mut self) -> BTreeMap<String, Replay> {
        self.leave();
        let named = |request| match request {
            Request::KeepReplay(name, replay) => Some((name, *replay)),
            Request::Record(replay) => Some(("recorded".into(), *replay)),
            _ => None,
        };
        self.shared.requests.drain(..).filter_map(named).collect()
    }

    fn down(&mut self, key: &'static str) -> &mut Self {
        self.handle(Event::Press(Key::named(key)));
        self
    }

    fn up(&mut self, key: &'static str) -> &mut Self {
        self.handle(Event::Release(Key::named(key)));
        self
    }

    fn keys_in_turn(&mut self, keys: &[&'static str]) -> &mut Self {
        keys.iter().fold(self, |arcade, key| arcade.down(key).up(key))
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / FRAME.as_secs_f32()).round() as u32).for_each(|_| _ = self.update(FRAME));
        self
    }

    fn wait_for(&mut self, screen: At) -> &mut Self {
        assert!(
            (0..5000).any(|_| self.screen() == screen || self.wait(0.02).screen() == screen),
            "no {screen:?}"
        );
        self
    }

    /// Moves the cursor to the item with this label.
    fn cursor_to(&mut self, label: &str) -> &mut Self {
        let (labels, cursor) = self.labels();
        let place = labels.iter().position(|other| other == label).unwrap();
        self.keys_in_turn(&vec!["ArrowDown"; (place + labels.len() - cursor) % labels.len()])
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        self.cursor_to(label).keys_in_turn(&["Enter"])
    }

    fn says(&mut self, text: &str) -> bool {
        self.view(16.0 / 9.0).overlay.says(text)
    }

    fn status(&self) -> Status {
        self.shared.session.run.status()
    }

    fn scores_saved(&mut self) -> Vec<Option<Aid>> {
        let aid =
            |request| if let Request::SaveScore(entry) = request { Some(entry.score.aid) } else { None };
        self.shared.requests.drain(..).filter_map(aid).collect()
    }

    fn head(&self) -> String {
        self.shared.session.run.game().report()["body"][0].to_string()
    }
}

#[test]
fn every_mode_is_reached_from_the_menu_and_shows_its_goal_and_keys() {
    for (game, mode) in
        GAMES.iter().flat_map(|game| game.info.modes.iter().map(move |mode| (game.info, mode)))
    {
        let mut arcade = Arcade::with(GAMES);
        arcade.choose(game.title);
        if game.modes.len() > 1 {
            arcade.choose(&menu::capitalised(mode.name));
        }
        let setup = arcade.shared.session.run.setup();
        assert_eq!(
            (arcade.screen(), setup.cabinet.info.name, setup.mode.name),
            (At::Countdown(3), game.name, mode.name)
        );
        assert!(arcade.says(&mode.goal[..12]) && arcade.says(mode.controls[0].1));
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
    arcade.notify("a notice");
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
    assert!(!arcade.shared.session.run.input_log().input(tick).down(Button::Up));
}

#[test]
fn a_button_stays_down_until_the_last_of_its_keys_is_up() {
    let mut arcade = Arcade::in_snake();
    let tick = arcade.down("ArrowUp").down("KeyW").up("ArrowUp").wait(0.1).status().tick;
    assert!(arcade.shared.session.run.input_log().input(tick).down(Button::Up));
}

#[test]
fn a_key_held_through_the_countdown_is_down_but_not_pressed() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Rgb>()]);
    arcade.keys_in_turn(&["Enter"]).down("Space").wait_for(At::Playing).wait(0.1);
    let first = arcade.shared.session.run.input_log().input(Ticks(1));
    assert!(first.down(Button::Attack) && !first.pressed(Button::Jump));
}

#[test]
fn a_turn_tapped_during_the_countdown_is_the_first_move() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.keys_in_turn(&["Enter", "Enter", "ArrowUp"]).wait_for(At::Playing).wait(0.2);
    assert_eq!(arcade.head(), "[0,1]");
}

#[test]
fn a_run_whose_time_the_inspector_has_held_is_scored_apart_and_says_so_at_once() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert!(arcade.keys_in_turn(&["F1", "Digit1", "F1"]).says("Scored apart: inspector"));
    assert_eq!(arcade.wait_for(At::Menu("Results")).scores_saved(), [Some(Aid::Inspector)]);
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
        Vec::from_iter(arcade.replays_kept().into_keys().map(|name| name.replace("platformer-classic-", "")));
    assert_eq!(names, ["last", "mine-d61e3a5f-best", "poor-best", "rich-best"]);

    arcade.choose("Main menu").choose("Scores");
    assert!(arcade.says("★ 2400") && arcade.says("BEST OF EACH LEVEL"));
    arcade.choose("Platformer classic").cursor_to("Poor/..");
    assert_eq!(arcade.shared.saved.records.scores("platformer/classic/Poor/..", false).len(), 1);
    assert!(arcade.says("TOP TEN") && !arcade.says("No scores yet"));
}

#[test]
fn alt_and_enter_switch_full_screen_and_choose_nothing() {
    let mut arcade = Arcade::with(GAMES);
    arcade.down("AltRight").keys_in_turn(&["Enter"]);
    assert_eq!((arcade.settings().full_screen, arcade.screen()), (true, At::Menu("Home")));
}

#[test]
fn a_saved_look_is_found_however_its_name_was_typed_and_a_lost_one_is_told() {
    let mut arcade = Arcade::with(GAMES);
    let names = || ["default", "neon", "\u{1107}\u{1161}\u{11b7}"].map(String::from).into();
    for (saved, found) in [("Neon", "neon"), ("밤", "\u{1107}\u{1161}\u{11b7}"), ("noen", "default")] {
        arcade.try_look(saved);
        arcade.set_looks(names());
        assert_eq!((arcade.look(), arcade.shared.notices.lines.is_empty()), (found, found != "default"));
    }
    arcade.notify("e\u{301} \u{1107}\u{1161}\u{11b7}");
    assert!(arcade.says("did you mean `neon`?") && arcade.says("é 밤"));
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
fn the_slow_down_assist_gives_fewer_ticks_and_the_same_ones() {
    let mut arcade = Arcade::in_snake();
    arcade.shared.saved.settings.game_speed = 50;
    let before = arcade.status().tick;
    assert_eq!(arcade.wait(1.0).status().tick - before, Ticks(30));
    let replay = arcade.shared.session.run.replay();
    assert_eq!(run::Run::of_replay(&replay, GAMES).unwrap().verify(), Ok(()));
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
    assert_eq!(arcade.keys_in_turn(&["Escape"]).choose("Other replays").labels().0, ["Snake classic"]);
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
        arcade.handle(Event::Stick(tilt));
    }
    assert_eq!((arcade.screen(), arcade.labels().1), (At::Menu("Home"), 1));
    arcade
        .keys_in_turn(&["PadUp", "PadSouth", "PadSouth"])
        .wait_for(At::Ready)
        .handle(Event::Stick(vec2(0.2, 0.9)));
    assert!(arcade.wait(0.32).says("Start"));
    assert_eq!(arcade.head(), "[0,2]");
}

#[test]
fn the_mouse_chooses_in_a_menu() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade.view(16.0 / 9.0);
    arcade.handle(Event::Pointer(vec2(0.1, 190.0 / 720.0)));
    assert_eq!(arcade.keys_in_turn(&["MouseLeft"]).screen(), At::Menu("Scores"));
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
    arcade.set_parameters(&glow(5.0));
    arcade.choose("Settings").cursor_to("  glow").keys_in_turn(&["ArrowRight"]).set_parameters(&glow(5.0));
    assert_eq!(arcade.view(1.0).parameters, glow(6.0));
    arcade.set_parameters(&glow(9.0));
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
fn no_order_of_keys_clicks_and_sizes_breaks_it() {
    const KEYS: [&str; 22] = [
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
    for screen in [At::Playing, At::Menu("Paused"), At::Menu("Settings"), At::Menu("Modes")] {
        assert!(seen.contains(&screen), "{screen:?} was never reached");
    }
}
