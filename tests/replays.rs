//! The recorded runs in `tests/replays` play the same on every machine, in debug and release builds.
//! After a change to the rules, record them anew with `CUBECADE_BLESS=1`.

use std::path::PathBuf;

use cubecade::arcade::TestFile;
use cubecade::arcade::run::{Driver, Replay, Run};
use cubecade::games::GAMES;
use cubecade::games::kit::{Cabinet, ModeInfo, Setup};
use cubecade::sim::{Script, Seconds, Ticks};

const LENGTH: Ticks = Seconds(30.0).ticks();

/// The contents of a file in `tests/`, which blessing first makes anew.
fn reference(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "tests", name]);
    if std::env::var_os("CUBECADE_BLESS").is_some() {
        std::fs::write(&path, make()).unwrap();
    }
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn record(cabinet: Cabinet, mode: &'static ModeInfo) -> Run {
    let mut run = Run::recorded(Setup { mode, ..Setup::new(cabinet) }, Driver::Autopilot).unwrap();
    while run.status().tick < LENGTH && !run.status().outcome.is_over() {
        run.tick();
    }
    run
}

#[test]
fn a_replay_of_every_mode_plays_as_it_was_recorded() {
    for &cabinet in GAMES {
        for mode in cabinet.info.modes {
            let name = format!("replays/{}-{}.replay", cabinet.info.name, mode.name);
            let replay =
                Replay::from_bytes(&reference(&name, || record(cabinet, mode).replay().to_bytes())).unwrap();
            assert!(replay.score > 0, "nothing happens in {name}");
            assert_eq!(Run::of_replay(&replay, GAMES).unwrap().verify(), Ok(()), "{name}");
        }
    }
}

/// Cargo compiles and runs that file, so what the export writes is known to do both.
#[test]
fn the_exported_test_is_just_what_the_export_writes() {
    let cabinet = Cabinet::find(GAMES, "arena").unwrap();
    let mut setup = Setup::new(cabinet);
    setup.tuning.set("arena.player.health=25").unwrap();
    setup.level =
        Some(cabinet.parse_level("name: A \"quoted\" \\ name\n########\n#P....M#\n########").unwrap());
    let script = Script::parse("10 hold right\n30 release right\n70 tap attack", &[]).unwrap();
    let mut run = Run::recorded(setup, Driver::Script(script)).unwrap();
    (0..120).for_each(|_| run.tick());
    let text = TestFile::of(&run).text;
    assert_eq!(String::from_utf8(reference("exported_moment.rs", || text.clone().into())).unwrap(), text);
}
