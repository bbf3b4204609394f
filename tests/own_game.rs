//! A game that is private to a user's program, and a moment of it as the inspector exports it.

use std::cell::Cell;

use cubecade::arcade::TestFile;
use cubecade::arcade::run::{Driver, Run};
use cubecade::games::kit::Setup;
use cubecade::prelude::*;

thread_local! {
    /// A planted fault: the number of a monster that stands still.
    static FROZEN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Its monsters come after many fields that never change.
#[data(World)]
struct March {
    core: Core,
    stones: [[u32; 9]; 9],
    monsters: Vec<[u32; 2]>,
}

impl Rules for March {
    type Tuning = toml::Table;
    type Mode = ();

    fn new(start: Start<Self>) -> Self {
        Self {
            core: Core::new(start.seed),
            stones: Default::default(),
            monsters: (0..20).map(|row| [0, row]).collect(),
        }
    }

    fn step(&mut self) {
        for (number, [x, _]) in self.monsters.iter_mut().enumerate() {
            *x += u32::from(FROZEN.get() != Some(number));
        }
    }
}

impl Tools for March {}

impl Game for March {
    const INFO: Info = Info { name: "march", ..Info::DEFAULT };

    fn view(&self, _: &mut Frame) {}
}

include!("own_game/moment.rs");

#[test]
#[should_panic = "assertion `left == right` failed"]
fn the_exported_test_fails_if_even_the_last_monster_is_frozen() {
    FROZEN.set(Some(19));
    march_classic_at_tick_30();
}

#[test]
fn the_included_test_is_just_what_the_export_writes() {
    let mut run = Run::recorded(Setup::new(Cabinet::of::<March>()), Driver::Player).unwrap();
    (0..30).for_each(|_| run.tick());
    let (test, path) = (TestFile::of(&run), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/own_game/moment.rs"));
    if std::env::var_os("CUBECADE_BLESS").is_some() {
        std::fs::write(path, &test.text).unwrap();
    }
    assert_eq!((test.stands_alone, test.text), (false, std::fs::read_to_string(path).unwrap()));
}
