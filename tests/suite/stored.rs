//! What earlier releases stored opens whole. The samples in `tests/stored` are never changed: a new
//! format gets a new folder.

use std::path::Path;

use cubecade::arcade::run::Run;
use cubecade::arcade::{Key, Saved};
use cubecade::files::Store;
use cubecade::games::GAMES;
use cubecade::games::kit::Outcome;
use cubecade::scene::Quality;
use cubecade::sim::{Button, Ticks};

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1");

fn format_1() -> Saved {
    let (saved, problems) = Store::find(Some(Path::new(FORMAT_1))).load();
    assert_eq!(problems, []);
    saved
}

#[test]
fn settings_of_format_1_open_whole() {
    let settings = format_1().settings;
    assert_eq!((settings.look.as_str(), settings.quality), ("neon", Some(Quality::Medium)));
    assert_eq!((settings.full_screen, settings.vsync, settings.reduced_motion), (true, false, true));
    assert_eq!((settings.music_volume, settings.effects_volume, settings.game_speed), (30, 100, 70));
    assert_eq!(settings.keys.buttons(&Key::named("KeyJ")).collect::<Vec<_>>(), [Button::Attack, Button::One]);
}

#[test]
fn scores_of_format_1_open_whole() {
    let stored = std::fs::read_to_string(Path::new(FORMAT_1).join("scores.toml")).unwrap();
    let mut stored: toml::Table = stored.parse().unwrap();
    stored.remove("version");
    assert_eq!(toml::Table::try_from(format_1().records).unwrap(), stored);
}

#[test]
fn a_replay_of_format_1_opens_with_its_level_tuning_inputs_and_result() {
    let replay = &format_1().replays["arena-classic-last"];
    assert_eq!((replay.game.as_str(), replay.mode.as_str(), replay.seed), ("arena", "classic", 7));
    assert_eq!((replay.tape.end(), replay.outcome, replay.score), (Ticks(70), Outcome::Playing, 0));
    let inputs = "5 hold right\n5 tap dash\n9 tilt -0.5 1\n20 release right\n21 pick 3\n";
    assert_eq!(replay.tape.script(Ticks(70)).to_string(), inputs);
    let run = Run::of_replay(replay, GAMES).unwrap();
    assert!(run.setup().tuning.to_string().contains("arena.player.health = 42\n"));
    assert_eq!(run.setup().level.as_ref().unwrap().to_string(), "name: Cell\n######\n#P..M#\n######\n");
}
