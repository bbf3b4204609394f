//! The editor, and codes.

use super::*;
use crate::games::arena::Arena;

impl Arcade {
    /// With the cursor on the player.
    fn editing(cabinet: Cabinet, text: &str) -> Self {
        let mut arcade = Self::with(&[cabinet]);
        let mode = cabinet.info.modes.iter().find(|mode| mode.has_levels).unwrap();
        let listed =
            LevelEntry { file: "own.txt".into(), level: cabinet.parse_level(text).unwrap(), shipped: false };
        arcade.edit(Plan::new(0, mode, Some(listed)));
        arcade
    }

    /// Presses keys in turn. `+KEY` holds one, `-KEY` lets it go, and `<>^v` are the arrows.
    fn types(&mut self, keys: &'static str) -> &mut Self {
        keys.split(' ').fold(self, |arcade, word| match word.split_at(1) {
            ("+", key) => arcade.down(key),
            ("-", key) => arcade.up(key),
            ("<" | ">" | "^" | "v", _) => word.chars().fold(arcade, |arcade, arrow| {
                arcade.keys_in_turn(&[
                    ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]["<>^v".find(arrow).unwrap()]
                ])
            }),
            _ => arcade.keys_in_turn(&[word]),
        })
    }

    /// The editor's level, with `/` between its lines.
    fn draft(&self) -> String {
        self.shared.document.as_ref().unwrap().draft.level.to_string().trim_end().replace('\n', "/")
    }

    fn last_saved(&mut self) -> Option<[String; 2]> {
        let saved = |request| {
            if let Request::SaveLevel(forms) = request { Some(forms.map(|it| it.to_string())) } else { None }
        };
        self.shared.requests.drain(..).filter_map(saved).next_back()
    }

    fn copied(&mut self) -> Payload {
        let copied = |request| if let Request::Copy(payload) = request { Some(payload) } else { None };
        self.types("F6").shared.requests.drain(..).find_map(copied).unwrap()
    }

    fn searched(&mut self) -> &mut Self {
        while self.screens.bottom(&self.shared).is_waiting {
            self.wait(0.02);
            std::thread::yield_now();
        }
        self
    }

    fn wait_for_editor(&mut self) -> &mut Self {
        assert!((0..2000).any(|_| self.wait(0.02).screens.find::<Editor>().is_some()));
        self
    }
}

fn in_arena(text: &str) -> Arcade {
    Arcade::editing(Cabinet::of::<Arena>(), text)
}

fn in_platformer(text: &str) -> Arcade {
    Arcade::editing(Cabinet::of::<Platformer>(), text)
}

#[test]
fn each_tool_does_its_work_and_none_loses_or_doubles_the_player() {
    for (keys, result) in [
        ("+Space >> ^ -Space", "...../..#../P##.."),
        ("Digit2 +Space >> ^ -Space", "...../###../P##.."),
        ("Digit2 +Space >> ^^ -Space +KeyX v -KeyX", "##.../##.../P##.."),
        ("^ +Space >>>> -Space ^ Digit3 Space", "#####/#####/P...."),
        ("KeyE KeyE >> Space", "...../...../..P.."),
        ("Digit4 Space ^ Space", "...../P..../....."),
        ("> Space Digit5 +Space < -Space ^>> Space", "...../..P#./....."),
        ("> Space Digit6 +Space < -Space ^ Space ^>>>>> Space", "....#/.#.../P#..."),
        ("> Space Digit5 Space < Space", "...../...../P...."),
        ("PadRight PadSouth PadUp PadSouth PadLT PadRB PadRB PadSouth", "...../.P.../.#..."),
    ] {
        assert_eq!(in_arena(".....\n.....\nP....").types(keys).draft(), result, "{keys}");
    }
}

#[test]
fn a_kind_gets_a_character_that_is_free() {
    let mut arcade = in_arena("P...");
    arcade.types("KeyQ > Space KeyQ > Space KeyE > Space");
    let level = Cabinet::of::<Arena>().parse_level(&arcade.last_saved().unwrap()[1]).unwrap();
    let kinds = Vec::from_iter(level.monsters(&[]).map(|(_, kind)| kind));
    assert!(kinds[0] == kinds[2] && kinds[0] != kinds[1] && level.kinds.len() == 2, "{level}");
}

#[test]
fn whatever_is_pressed_every_save_can_be_played_and_all_can_be_undone_and_redone() {
    let keys = "ArrowUp ArrowDown ArrowLeft ArrowRight ArrowRight Space Space KeyX KeyQ KeyE KeyE Digit1 Digit2 Digit3 \
        Digit4 Digit5 Digit6 KeyZ KeyY MouseLeft MouseRight MouseMiddle Minus ShiftLeft";
    let (keys, start) = (Vec::from_iter(keys.split(' ')), "....../..P.../######");
    for (seed, &cabinet) in (0..9).zip(GAMES.iter().filter(|it| !it.info.tiles.is_empty()).cycle()) {
        let (mut arcade, mut random) =
            (Arcade::editing(cabinet, &start.replace('/', "\n")), Random::new(seed));
        for step in 0..400 {
            let key = keys[random.below(keys.len())];
            match random.below(5) {
                0 => arcade
                    .handle(Event::Pointer(vec2(random.below(100) as f32, random.below(80) as f32) / 100.0)),
                1 => _ = arcade.down(key),
                _ => _ = arcade.down(key).up(key),
            }
            (step % 100 == 0).then(|| arcade.wait(0.1).view(1.6));
            arcade.last_saved().inspect(|[_, playable]| _ = cabinet.parse_level(playable).unwrap());
        }
        arcade.handle(Event::FocusLost);
        let end = arcade.keys_in_turn(&["KeyY"; 400]).draft();
        assert_ne!(end, start);
        assert_eq!(arcade.keys_in_turn(&["KeyZ"; 400]).draft(), start);
        assert_eq!(arcade.keys_in_turn(&["KeyY"; 400]).draft(), end);
    }
}

#[test]
fn a_stroke_that_the_window_closes_on_is_saved_and_so_is_half_a_portal() {
    let mut arcade = Arcade::editing(Cabinet::of::<Snake>(), "P...");
    assert_eq!(arcade.types("+Space >>").last_saved(), None);
    arcade.leave();
    assert_eq!(arcade.last_saved().unwrap()[1], "P##.\n");
    assert_eq!(arcade.types("-Space KeyE KeyE KeyE > Space").last_saved().unwrap(), ["P##1\n", "P##.\n"]);
    assert!(arcade.says("needs two ends"));
}

#[test]
fn the_details_are_chosen_and_typed_in_the_menu() {
    let mut arcade = in_platformer("PG.\n###");
    arcade.types("Escape").choose("Name").handle(Event::Text("언덕 길\u{8}!".into()));
    arcade.types("Backspace Enter").cursor_to("Width").types("<>>>").choose("Rules").types("Enter");
    assert_eq!(arcade.wait(0.02).last_saved().unwrap()[1], "name: 언덕 길\nrules: dash\nPG...\n#####\n");
}

#[test]
fn a_room_keeps_its_walls_as_it_grows_and_gets_back_what_shrinking_cut_off() {
    let mut arcade = in_arena("#####\n#P.M#\n#####");
    assert_eq!(arcade.types("Escape").cursor_to("Width").types("<<<<").draft(), "###/#P#/###");
    assert_eq!(arcade.types(">>> v >").draft(), "######/#....#/#P.M.#/######");
}

#[test]
fn the_search_follows_each_edit() {
    let mut arcade = in_platformer(&format!("*......\n{}.P...G.\n#######", ".......\n".repeat(12)));
    assert!(arcade.searched().says("The green route wins") && arcade.says("marked with ! : 1"));

    let mut walled = in_platformer("....###\n.P..#G#\n#######");
    assert!(walled.searched().says("Walls shut the goal off"));
    assert!(walled.types(">>> KeyX").searched().says("The green route wins"));
}

#[test]
fn only_a_win_from_the_start_goes_into_the_code_and_a_friend_races_it() {
    let mut maker = in_platformer(&format!("name: ../../mine\nP{}\nG\n#", "\n.".repeat(20)));
    maker.types("vvvvv F5");
    assert_eq!(maker.current().0.setup().level.as_ref().unwrap().player().y, 17);
    assert_eq!(maker.wait_for_editor().copied().replay, None);
    assert!(maker.types("KeyT").wait_for_editor().says("You have won it"));
    let payload = maker.copied();
    assert_eq!(maker.types("Space").copied().replay, None);
    assert_eq!((maker.types("KeyZ").copied(), maker.scores_saved()), (payload.clone(), vec![]));

    let mut friend = Arcade::with(&[Cabinet::of::<Platformer>()]);
    friend.open_payload(&payload).unwrap();
    assert!(friend.wait_for(At::Playing).says("GHOST"));
    assert!(friend.wait_for(At::Menu("Results")).says("Keep this level"));
    assert_eq!(friend.screens.find::<MenuScreen>().unwrap().menu(&friend.shared).0.title, "The ghost wins");
    let kept = friend.replays_kept();
    assert!(kept.len() == 2 && kept.keys().all(|name| !name.contains("mine")), "{:?}", kept.keys());
}

#[test]
fn a_replays_code_plays_it_back_as_recorded() {
    let mut player = Arcade::in_snake();
    let payload = player.wait_for(At::Menu("Results")).wait(1.0).copied();
    let mut friend = Arcade::with(&[Cabinet::of::<Snake>()]);
    friend.open_payload(&payload).unwrap();
    assert_eq!(friend.wait(0.5).copied(), payload);
    run::Run::of_replay(&payload.run().unwrap().unwrap(), GAMES).unwrap().verify().unwrap();
    assert!(Arcade::with(&[Cabinet::of::<Rgb>()]).open_payload(&payload).is_err());
}

#[test]
fn one_key_edits_a_copy_of_a_shipped_level_where_the_player_is() {
    let mut arcade = Arcade::in_a_drop(|_, _| {});
    assert!(arcade.wait(0.4).types("F5").says("Drop (copy)"));
    assert!(!arcade.types("Space").draft().contains("P/#") && arcade.draft().contains("./#/."));
}

#[test]
fn nothing_is_left_behind_by_a_dragged_start_an_erased_kind_or_a_shrunken_room() {
    assert_eq!(in_arena("P#.").types("KeyE KeyE +Space >> -Space").draft(), "P#.");
    assert_eq!(in_arena("P#.").types("KeyQ > Space KeyX").draft(), "P..");
    assert_eq!(
        in_arena("P...")
            .types(">>> Escape")
            .cursor_to("Width")
            .types("< Escape")
            .wait(0.02)
            .types("Space")
            .draft(),
        "P.#"
    );
}
