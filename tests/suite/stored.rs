//! What earlier releases stored opens whole. The samples in `tests/stored` are never changed: a new
//! release or format gets a new folder.

use std::path::{Path, PathBuf};

use cubecade::arcade::run::Run;
use cubecade::arcade::{Key, Saved, Settings};
use cubecade::files::{self, Root, Store};
use cubecade::games::GAMES;
use cubecade::games::kit::{Cabinet, Outcome};
use cubecade::platform::load_shaders;
use cubecade::scene::Quality;
use cubecade::sim::{Button, Ticks};

use crate::program::Folder;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn load(name: &str) -> Saved {
    let (saved, problems) = Store::find(Some(&sample(name))).load();
    assert_eq!(problems, []);
    saved
}

/// A copy of the root that the first release exported, in which only `snake.step_seconds` was edited.
pub fn old_root() -> Folder {
    let (folder, from) = (Folder::new(), sample("first-release/root"));
    for path in files::list_folder(&from) {
        folder.write(path.strip_prefix(&from).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    folder
}

#[test]
fn settings_of_format_1_open_whole() {
    let settings = load("1").settings;
    assert_eq!((settings.look.as_str(), settings.quality), ("neon", Some(Quality::Medium)));
    assert_eq!((settings.full_screen, settings.vsync, settings.reduced_motion), (true, false, true));
    assert_eq!((settings.music_volume, settings.effects_volume, settings.game_speed), (30, 100, 70));
    assert_eq!(
        settings.keys.buttons(&Key::named("KeyJ"), None, GAMES[0].info),
        [Button::Attack, Button::One]
    );

    let expected = Settings {
        look: "contrast".into(),
        quality: Some(Quality::Low),
        music_volume: 50,
        ..Settings::default()
    };
    assert_eq!(load("first-release/data").settings, expected);
}

#[test]
fn scores_of_format_1_open_whole_with_a_table_for_each_level() {
    for name in ["1", "first-release/data"] {
        let stored: toml::Table =
            std::fs::read_to_string(sample(name).join("scores.toml")).unwrap().parse().unwrap();
        let read = toml::Table::try_from(load(name).records).unwrap();
        assert_eq!(read["best_ticks"], stored["best_ticks"]);
        for kind in ["scores", "aided_scores"] {
            let mut rows = 0;
            for (mode, row) in stored[kind]
                .as_table()
                .unwrap()
                .iter()
                .flat_map(|(mode, rows)| rows.as_array().unwrap().iter().map(move |row| (mode, row)))
            {
                let table = row
                    .get("level")
                    .map_or(mode.clone(), |level| format!("{mode}/{}", level.as_str().unwrap()));
                assert_eq!(read[kind][&table], toml::Value::from(vec![row.clone()]));
                rows += 1;
            }
            assert_eq!(read[kind].as_table().unwrap().len(), rows);
        }
    }
}

#[test]
fn a_modes_best_replay_becomes_that_of_its_level() {
    let names = Vec::from_iter(load("first-release/data").replays.into_keys());
    let platformers = ["platformer-classic-first-steps-best", "platformer-classic-last"];
    assert_eq!(
        names,
        [&platformers[..], &["rgb-classic-last", "snake-classic-best", "snake-classic-last"]].concat()
    );
}

#[test]
fn a_replay_of_format_1_opens_with_its_level_tuning_inputs_and_result() {
    let replay = &load("1").replays["arena-classic-last"];
    assert_eq!((replay.game.as_str(), replay.mode.as_str(), replay.seed), ("arena", "classic", 7));
    assert_eq!((replay.input_log.end(), replay.outcome, replay.score), (Ticks(70), Outcome::Playing, 0));
    let inputs = "5 hold right\n5 tap dash\n9 tilt -0.5 1\n20 release right\n21 pick 3\n";
    assert_eq!(replay.input_log.script(Ticks(70)).text(&[]), inputs);
    let run = Run::of_replay(replay, GAMES).unwrap();
    assert!(run.setup().tuning.to_string().contains("arena.player.health = 42\n"));
    assert_eq!(run.setup().level.as_ref().unwrap().to_string(), "name: Cell\n######\n#P..M#\n######\n");
}

#[test]
fn the_first_releases_replays_of_all_nine_modes_play_true() {
    let mut modes = std::collections::BTreeSet::new();
    for path in
        files::list_folder(&sample("first-release")).filter(|path| files::has_extension(path, "replay"))
    {
        let replay = files::read_replay(&path).unwrap();
        assert_eq!(Run::of_replay(&replay, GAMES).unwrap().verify(), Ok(()), "{}", path.display());
        modes.insert((replay.game, replay.mode));
    }
    assert_eq!(modes.len(), 9);
}

#[test]
fn the_first_releases_looks_compile_and_its_tiled_level_reads_as_it_did() {
    let own = sample("first-release/own");
    for (look, sliders) in [("ripples", 2), ("cages", 0)] {
        let root =
            Root::embedded().with(format!("shaders/looks/{look}.wgsl"), &own.join(format!("{look}.wgsl")));
        assert_eq!(cubecade::render::check(&root.shaders(), look).map(|found| found.len()), Ok(sliders));
    }
    let platformer = Cabinet::find(GAMES, "platformer").unwrap();
    let read = files::load_loose_level(
        &Root::embedded(),
        platformer,
        &cubecade::games::kit::Tuning::defaults(platformer.info),
        &own.join("quarry.tmx"),
    )
    .unwrap();
    let recorded = files::read_replay(&sample("first-release/runs/platformer-quarry.replay")).unwrap();
    assert_eq!(Some(read.level.to_string()), recorded.level);
}

#[test]
fn in_an_old_root_the_edit_applies_and_untouched_copies_hold_nothing_back() {
    let folder = old_root();
    let toon = std::fs::read_to_string(folder.path("shaders/looks/toon.wgsl")).unwrap();
    folder.write("shaders/looks/toon.wgsl", toon.replace('\n', "\r\n"));
    let (root, embedded) = (Root::at(folder.path("")), Root::embedded());
    assert_ne!(embedded.text("shaders/looks/toon.wgsl").unwrap().text, toon);
    let is_users = |name: &String| root.bytes(name, u64::MAX) != embedded.bytes(name, u64::MAX);
    assert_eq!(Vec::from_iter(embedded.list("").into_iter().filter(is_users)), ["assets/tuning/snake.toml"]);
    assert_eq!(folder.json("sim snake")["tick"], 8 * 15);
}

#[test]
fn exporting_again_brings_untouched_copies_up_to_date_and_keeps_the_edit() {
    let folder = old_root();
    assert!(folder.output("export .").contains("left 1 that"));
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!(read("shaders/looks/toon.wgsl"), include_str!("../../shaders/looks/toon.wgsl"));
    assert!(read("assets/tuning/snake.toml").contains("step_seconds = 0.25"));
    assert!(!Root::at(folder.path("")).is_from_another_release("shaders"));
}

#[test]
fn an_old_engine_shader_that_no_longer_fits_is_set_aside_and_other_edits_stay() {
    let folder = old_root();
    let edit = |name: &str, from: &str, to: &str| {
        let text = Root::embedded().text(name).unwrap().text;
        assert!(text.contains(from));
        folder.write(name, text.replace(from, to));
    };
    edit("shaders/light.wgsl", "fn standard_deform", "fn an_older_name");
    edit("shaders/picture.wgsl", "BLOOMS_FROM = 1.2", "BLOOMS_FROM = 0.5");
    edit("shaders/looks/default.wgsl", "exposure = 1.0", "exposure = 1.5");
    let (shaders, messages) = load_shaders(&Root::at(folder.path("")));
    let text = |name: &str| &shaders.texts[name].as_ref().unwrap().text;
    assert!(text("light.wgsl").contains("fn standard_deform") && text("picture.wgsl").contains("FROM = 0.5"));
    assert_eq!(cubecade::render::check(&shaders, "default").unwrap()[0].value, 1.5);
    let [message] = &messages[..] else { panic!("{messages:?}") };
    assert!(message.path.ends_with("light.wgsl") && message.cause.starts_with("set aside"), "{message}");
}

#[test]
fn codes_of_format_1_open_whole() {
    for (name, has_level) in [("replay", false), ("level-with-run", true)] {
        let payload =
            files::decode(&files::read_text(&sample(&format!("codes-1/{name}.txt"))).unwrap().text).unwrap();
        let run = payload.run().unwrap().unwrap();
        assert_eq!(
            (payload.level.is_some(), run.level_name(), run.winning_time()),
            (has_level, Some("Windmill hop"), Some(Ticks(314)))
        );
        Run::of_replay(&run, GAMES).unwrap().verify().unwrap();
    }
}
