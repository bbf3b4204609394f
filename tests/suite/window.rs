//! The program in a real window.

use cubecade::arcade::run::Replay;
use cubecade::files;
use cubecade::games::kit::Outcome;
use cubecade::sim::{Button, Ticks};

use crate::desktop::{Desktop, SIZE};
use crate::pictures::Picture;
use crate::program::Folder;

fn flat_look(colour: &str) -> String {
    format!("fn surface(s: Surface) -> vec3f {{\n    return vec3f({colour});\n}}\n")
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && red / 2 > green.max(blue)
}

fn is_blue([red, green, blue]: [u8; 3]) -> bool {
    blue > 150 && blue / 2 > red.max(green)
}

pub fn shows_problem(desktop: &Desktop) -> bool {
    desktop.share(|pixel| pixel == [0x2a, 0x10, 0x19]) > 0.03
}

pub fn last_replay(desktop: &Desktop, mode: &str) -> Replay {
    let path = desktop.folder.path(&format!("data/replays/{mode}-last.replay"));
    desktop.wait_until("the replay", |_| path.exists());
    files::read_replay(&path).unwrap()
}

#[test]
#[ignore = "needs a display"]
fn keys_go_from_the_menu_into_each_game_and_play_pause_and_return() {
    let mut desktop = Desktop::new();
    // A slow snake lives until it is paused, however slow the machine is.
    desktop.folder.write("assets/tuning/snake.toml", "snake.step_seconds = 2");
    desktop.open("");
    let games = [
        ("snake", "Snake", "Up", Button::Up),
        ("rgb", "RGB", "2", Button::Two),
        ("platformer", "Platformer", "space", Button::Jump),
        ("arena", "Arena", "a", Button::Left),
    ];
    for (game, title, key, button) in games {
        let choices =
            if matches!(game, "platformer" | "arena") { "Return Return Return" } else { "Return Return" };
        desktop.keys(choices).wait_for_title(&format!("Cubecade: {title}")).keys(key);
        // Two changes of the picture are at least one whole frame, which has played the press.
        desktop.moves().moves().moves().keys("Escape").wait_for_title(&format!("Cubecade: {title}, paused"));
        desktop.keys("Escape").wait_for_title(&format!("Cubecade: {title}")).moves();
        desktop.keys("Escape Up Return").wait_for_title("Cubecade").keys("Down");
        let input_log = last_replay(&desktop, &format!("{game}-classic")).input_log;
        assert!(
            (1..=input_log.end().0).any(|tick| input_log.input(Ticks(tick)).0[0].pressed(button)),
            "{game} never got {button:?}"
        );
    }
    desktop.keys("Up Up Up Up Up Return");
    assert!(desktop.ends_well());
}

#[test]
#[ignore = "needs a display"]
fn a_look_is_edited_broken_and_mended_during_play() {
    const LOOK: &str = "shaders/looks/mine.wgsl";
    let mut desktop = Desktop::new();
    desktop.folder.write(LOOK, flat_look("1.0, 0.0, 0.0"));
    desktop.open("play snake --autopilot --look mine").wait_for_title("Cubecade: Snake");
    desktop.wait_until("red", |desktop| desktop.share(is_red) > 0.4);

    desktop.folder.write(LOOK, flat_look("0.0, 0.0, 1.0"));
    desktop.wait_until("blue", |desktop| desktop.share(is_blue) > 0.4);

    for broken in [flat_look("0.0 0.0").as_bytes(), b"", b"\xff\xfe\0"] {
        desktop.folder.write(LOOK, broken);
        desktop.wait_until("the overlay", shows_problem).moves();
        assert!(desktop.share(is_blue) > 0.3 && desktop.title() == "Cubecade: Snake");

        desktop.folder.write("spare", flat_look("0.0, 0.0, 0.9"));
        std::fs::rename(desktop.folder.path("spare"), desktop.folder.path(LOOK)).unwrap();
        desktop.wait_until("the overlay to go", |desktop| !shows_problem(desktop));
    }

    std::fs::remove_file(desktop.folder.path(LOOK)).unwrap();
    desktop.wait_until("the default look", |desktop| desktop.share(is_blue) < 0.3);
}

#[test]
#[ignore = "needs a display"]
fn at_start_up_the_embedded_copy_stands_in_for_a_broken_engine_file() {
    let mut desktop = Desktop::new();
    desktop.folder.output("export .");
    desktop.folder.write("shaders/light.wgsl", "fn (");
    desktop.open("play snake --autopilot").wait_until("the overlay", shows_problem).moves();
    std::fs::remove_file(desktop.folder.path("shaders/light.wgsl")).unwrap();
    desktop.wait_until("the overlay to go", |desktop| !shows_problem(desktop));
}

#[test]
#[ignore = "needs a display"]
fn a_level_is_edited_broken_and_mended_during_play() {
    let mut desktop = Desktop::new();
    desktop.folder.write("mine.txt", "P....G\n######");
    desktop.open("play platformer --level mine.txt").wait_for_title("Cubecade: Platformer");
    desktop.folder.write("mine.txt", "P..?.G\n######");
    desktop.wait_until("the overlay", shows_problem);
    desktop.folder.write("mine.txt", "P\nG\n#");
    desktop.wait_for_title("Cubecade: Platformer, results");
    assert!(!shows_problem(&desktop));
}

#[test]
#[ignore = "needs a display"]
fn one_key_saves_a_screenshot_in_the_right_colours() {
    let mut desktop = Desktop::new();
    desktop.folder.write("shaders/looks/mine.wgsl", flat_look("1.0, 0.0, 0.0"));
    let path = desktop.folder.path("data/screenshots/snake.png");
    desktop.open("play snake --autopilot --look mine").wait_for_title("Cubecade: Snake").keys("F12");
    desktop.wait_until("the file", |_| path.exists());
    let picture = Picture::load(&path);
    assert!(picture.size == SIZE && is_red(picture.at(SIZE.x / 2, SIZE.y / 4)));
}

#[test]
#[ignore = "needs a display"]
fn a_death_by_a_grunt_is_rewound_inspected_and_saved_as_a_test() {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.txt", "#######\n#P...M#\n#######");
    desktop
        .open("play arena --level room.txt --set arena.player.health=1")
        .wait_for_title("Cubecade: Arena, results");
    desktop.hands("keydown BackSpace");
    desktop.wait_for_title("Cubecade: Arena").moves().keys("F1").hands("keyup BackSpace");
    desktop.wait_for_title("Cubecade: Arena, inspector").keys("t");
    let saved = || {
        std::fs::read_dir(desktop.folder.path("data/tests"))
            .ok()?
            .flatten()
            .map(|file| file.path())
            .find(|path| files::has_extension(path, "rs"))
    };
    desktop.wait_until("the test", |_| saved().is_some());
    let test = std::fs::read_to_string(saved().unwrap()).unwrap();
    assert!(test.contains("Arena::given()") && test.contains("arena.player.health = 1\n"), "{test}");
    assert_eq!(last_replay(&desktop, "arena-classic").outcome, Outcome::Lost);
}

#[test]
#[ignore = "needs a display"]
fn a_look_with_an_endless_loop_gives_way_during_play_and_at_start_up() {
    let endless = "fn post(uv: vec2f) -> vec3f { var x = uv.x; while x >= 0.0 { x = colour_at(uv * x).r; } return vec3f(x); }";
    let mut desktop = Desktop::new();
    desktop.folder.write("shaders/looks/mine.wgsl", flat_look("1.0, 0.0, 0.0"));
    desktop.folder.write("data/settings.toml", "version = 1\nlook = 'Mine'");
    desktop.open("play snake --autopilot").wait_until("red", |desktop| desktop.share(is_red) > 0.4);
    desktop.folder.write("shaders/looks/mine.wgsl", endless);
    desktop
        .wait_until("the overlay on red", |desktop| shows_problem(desktop) && desktop.share(is_red) > 0.25);
    desktop.moves().signal("TERM");
    assert!(desktop.ends_well());
    desktop.open("play snake --autopilot").wait_until("the overlay", shows_problem).moves().moves();
}

#[test]
#[ignore = "needs a display"]
fn two_at_one_keyboard_play_a_party_to_its_podium() {
    let mut desktop = Desktop::new();
    desktop
        .folder
        .write("assets/tuning/snake.toml", "snake.versus.rounds = 1\nsnake.versus.growth_from_seconds = 1");
    desktop.folder.write("assets/tuning/rgb.toml", "rgb.duel.seconds = 4");
    desktop.folder.write("assets/tuning/platformer.toml", "platformer.race.seconds = 4");
    desktop.folder.write(
        "assets/tuning/arena.toml",
        "[arena]\nhorde.seconds = 4\nwaves.count = 1\nplayer.health = 1\ngrunt.speed = 9",
    );
    desktop.open("").keys("Down Down Down Down Return space Return");
    for _ in 0..4 {
        desktop.wait_for_title("Cubecade: Party, standings").keys("Return");
        desktop.wait_until("a round", |desktop| !desktop.title().contains(','));
        desktop.hands("keydown Left keydown d");
        desktop
            .wait_until("its end", |desktop| desktop.title().contains("Party"))
            .hands("keyup Left keyup d");
    }
    desktop.wait_for_title("Cubecade: Party, podium").moves();
    for mode in ["rgb-duel", "platformer-race"] {
        let Replay { seats, input_log, .. } = last_replay(&desktop, mode);
        let [first, second, ..] = input_log.input(Ticks(200)).0.map(|input| input.direction().x);
        assert_eq!((seats.len(), seats[1].bot, first, second), (2, None, -1.0, 1.0), "{mode}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_settings_choose_the_language_and_keep_a_typed_name() {
    let mut desktop = Desktop::new();
    desktop.folder.write("data/settings.toml", "version = 1\nlanguage = 'ko_KR'");
    desktop.open("").keys(
        "Down Down Down Down Return Down Down Return Return W a s p p BackSpace Return Escape Up Up Return",
    );
    desktop.wait_for_title("Cubecade: 파티, 순위");
    let stored = std::fs::read_to_string(desktop.folder.path("data/settings.toml")).unwrap();
    assert!(
        stored.starts_with("version = 2\nlanguage = 'ko_KR'") && stored.contains("names = [\"Wasp\""),
        "{stored}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_level_is_drawn_with_the_mouse_and_won_and_a_second_copy_races_its_ghost() {
    const FILE: &str = "assets/levels/platformer/classic/level.txt";
    let mut desktop = Desktop::new();
    desktop.open("").keys("Up Up Up Up Up Return Down Return").wait_for_title("Cubecade: Platformer, editor");
    let holds = |desktop: &Desktop, row: &str| {
        std::fs::read_to_string(desktop.folder.path(FILE)).is_ok_and(|it| it.contains(row))
    };
    // The rectangle and the coin in the panel, and then a drag along the ground.
    desktop.hands("mousemove 110 41 click 1 mousemove 110 164 click 1 mousemove 300 245 mousedown 1 mousemove 450 245 mouseup 1");
    desktop.wait_until("the coins", |desktop| holds(desktop, "OOOOO"));
    desktop.keys("t").wait_for_title("Cubecade: Platformer").hands("keydown Right");
    desktop.wait_for_title("Cubecade: Platformer, editor").hands("keyup Right");
    let won = last_replay(&desktop, "platformer-classic");
    desktop.keys("F6").wait_until("the code", |desktop| desktop.clipboard().ends_with(":END"));
    let run = files::decode(&desktop.clipboard()).unwrap().run().unwrap().unwrap();
    assert!(run.outcome == Outcome::Won && run.score > 0 && run.input_log.end() == won.input_log.end());

    let friend = Folder::new();
    desktop.open_beside(&friend).keys("ctrl+v").wait_for_title("Cubecade: Platformer");
    let is_the_ghosts_gauge = |pixel| pixel == [0xbf, 0xe4, 0xff];
    desktop
        .wait_until("the ghost", |desktop| desktop.share(is_the_ghosts_gauge) > 0.0)
        .hands("keydown Right");
    desktop.wait_for_title("Cubecade: Platformer, results").hands("keyup Right");
    let path = friend.path("data/replays/platformer-classic-last.replay");
    desktop.wait_until("the replay", |_| path.exists());
    assert!(files::read_replay(&path).unwrap().level == won.level && !friend.path("assets").exists());
}
