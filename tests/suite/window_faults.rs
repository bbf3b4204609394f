//! What a desktop does to a window: the game plays on through all of it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use cubecade::arcade::run::Replay;
use cubecade::sim::{Button, Input, Ticks};

use crate::desktop::{Desktop, SIZE};
use crate::window::last_replay;

const PLAYING: &str = "Cubecade: Platformer";
const PAUSED: &str = "Cubecade: Platformer, paused";

/// A game that waits for the player as long as it takes.
fn sandbox() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.txt", "#.......#\n#...P...#\n#########");
    desktop.open("play platformer --level room.txt").wait_for_title(PLAYING);
    desktop
}

/// Plays a few more frames, goes back to the menu, and gives the run.
fn leave(desktop: &Desktop) -> Replay {
    desktop.moves().moves().moves().keys("Escape").wait_for_title(PAUSED);
    desktop.keys("Up Return").wait_for_title("Cubecade");
    last_replay(desktop, "platformer-classic")
}

fn inputs(replay: &Replay) -> impl Iterator<Item = Input> {
    (1..=replay.input_log.end().0).map(|tick| replay.input_log.input(Ticks(tick)).0[0])
}

#[test]
#[ignore = "needs a display"]
fn after_a_storm_of_resizes_down_to_one_pixel_the_picture_fills_the_window() {
    let desktop = sandbox();
    let resize = |width: u32, height: u32| format!("windowsize {width} {height} sleep 0.01 ");
    let storm: String = (0..100).map(|step| resize(1 + step * 137 % 900, 1 + step * 89 % 500)).collect();
    desktop.hands(&format!("getactivewindow {storm} {} sleep 0.3", resize(1, 1)));
    let lit = |desktop: &Desktop| desktop.share(|pixel| pixel != [0; 3]);
    desktop.wait_until("one pixel", |desktop| lit(desktop) < 0.001);
    desktop.hands(&format!("getactivewindow {} windowmove 0 0", resize(SIZE.x, SIZE.y)));
    desktop.wait_until("the whole picture", |desktop| lit(desktop) > 0.9).moves().wait_for_title(PLAYING);
}

#[test]
#[ignore = "needs a display"]
fn minimising_pauses_and_lets_go_of_a_key_that_comes_up_elsewhere() {
    let desktop = sandbox();
    let window = desktop.hands("keydown Left getactivewindow");
    desktop.moves().moves().moves().hands(&format!("windowminimize --sync {window}"));
    desktop.wait_until("the focus to go", |desktop| desktop.title().is_empty());
    desktop.hands(&format!("keyup Left windowactivate --sync {window}"));
    desktop.wait_for_title(PAUSED).keys("Escape").wait_for_title(PLAYING);
    let held: Vec<_> = inputs(&leave(&desktop)).map(|input| input.down(Button::Left)).collect();
    assert!(held.contains(&true) && held.ends_with(&[false]), "{held:?}");
}

#[test]
#[ignore = "needs a display"]
fn wasd_is_the_same_four_keys_on_azerty_and_korean_layouts() {
    for (layout, keys) in [("fr", "z q s d"), ("kr", "Hangul w a s d")] {
        let desktop = sandbox();
        desktop.hands(&format!("exec --sync setxkbmap {layout}"));
        let replay = leave(desktop.keys(keys));
        let presses: Vec<_> = inputs(&replay).flat_map(|input| input.presses()).collect();
        assert_eq!(presses, [Button::Up, Button::Left, Button::Down, Button::Right], "{layout}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_time_that_the_process_was_stopped_is_not_played() {
    const STOP: Duration = Duration::from_secs(3);
    let desktop = sandbox();
    let start = Instant::now();
    desktop.keys("Down").moves().moves().moves();
    desktop.signal("STOP");
    sleep(STOP);
    desktop.signal("CONT");
    let replay = leave(&desktop);
    let ticks = inputs(&replay).skip_while(|input| !input.pressed(Button::Down)).count();
    let played = Duration::from_secs(ticks as u64) / Ticks::PER_SECOND;
    assert!(ticks > 0 && played < start.elapsed() - STOP / 2, "{played:?}");
}

#[test]
#[ignore = "needs a display"]
fn screenshots_in_quick_succession_each_get_a_file() {
    let desktop = sandbox();
    desktop.folder.write("data/screenshots/platformer.png", "an older one");
    desktop.hands("key --delay 0 F12 F12 F12 F12");
    let path = |name: &str| desktop.folder.path("data/screenshots").join(name);
    desktop.wait_until("the fourth new file", |_| path("platformer_5.png").exists());
    assert_eq!(std::fs::read(path("platformer.png")).unwrap(), b"an older one");
}

#[test]
#[ignore = "needs a display"]
fn a_signal_to_end_saves_the_run() {
    let mut desktop = Desktop::new();
    for signal in ["INT", "TERM", "HUP"] {
        desktop.open(&format!("play platformer --record {signal}.replay")).wait_for_title(PLAYING);
        desktop.keys("Down").moves().moves().moves().signal(signal);
        assert!(desktop.ends_well(), "{signal}");
        let replay = cubecade::files::read_replay(&desktop.folder.path(&format!("{signal}.replay"))).unwrap();
        assert!(inputs(&replay).any(|input| input.pressed(Button::Down)), "{signal}");
    }
}
