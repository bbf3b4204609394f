//! A game that is private to a user's program, and a moment of it as the inspector exports it.

use std::cell::Cell;

use cubecade::arcade::TestFile;
use cubecade::arcade::run::{Driver, Run};
use cubecade::games::kit::*;
use cubecade::scene::Colour;
use cubecade::sim::{Input, Ticks};
use serde::{Deserialize, Serialize};

thread_local! {
    /// A planted fault: the number of a monster that stands still.
    static FROZEN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Its monsters come after many fields that never change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct March {
    stones: [[u32; 9]; 9],
    monsters: Vec<[u32; 2]>,
    tick: Ticks,
}

impl Game for March {
    const INFO: Info = Info {
        name: "march",
        title: "March",
        colour: Colour::WHITE,
        modes: &[Mode { name: "classic", goal: "Watch.", controls: &[], level: None }],
        tuning: "",
        tiles: &[],
        machines: &[],
    };

    type Tuning = toml::Table;
    type Event = ();

    fn new(_: Start<toml::Table>) -> Self {
        Self { stones: Default::default(), monsters: (0..20).map(|row| [0, row]).collect(), tick: Ticks(0) }
    }

    fn step(&mut self, _: Input) {
        self.tick = self.tick + Ticks(1);
        for (number, [x, _]) in self.monsters.iter_mut().enumerate() {
            *x += u32::from(FROZEN.get() != Some(number));
        }
    }

    fn status(&self) -> Status {
        Status { tick: self.tick, ..Status::default() }
    }

    fn events(&self) -> &[()] {
        &[]
    }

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
