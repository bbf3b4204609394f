//! Random play has to be able to fail: here it plays an arena with a fault planted in each mode.

use cubecade::arcade::Content;
use cubecade::games::arena::{self, Arena, ArenaTuning};
use cubecade::games::kit::{Contradiction, Status};
use cubecade::prelude::*;

#[data(World)]
struct Sabotaged {
    core: Core,
    arena: Arena,
    fault: Dash,
    dashes: u32,
    slope: f32,
    #[serde(skip)]
    unsaved: u32,
}

#[data(Copy, Named)]
enum Dash {
    IgnoresWalls,
    ScoresForEver,
    IsNotSaved,
    DividesByZero,
    IsDrawnNowhere,
    Panics,
}

const fn mode(fault: Dash, what_is_found: &'static str) -> ModeInfo {
    ModeInfo { name: fault.name(), goal: what_is_found, ..ModeInfo::CLASSIC }
}

impl Rules for Sabotaged {
    type Tuning = ArenaTuning;
    type Mode = Dash;

    fn new(Start { mode: fault, seed, tuning, .. }: Start<Self>) -> Self {
        let level = Level::parse("#####\n#P.M#\n#####", Arena::INFO.tiles).unwrap();
        let arena = Arena::new(Start { mode: arena::Mode::Classic, seed, players: 1, tuning, level });
        Self { core: Core::new(seed), fault, arena, dashes: 0, slope: 0.0, unsaved: 0 }
    }

    fn step(&mut self) {
        let input = self.input();
        self.arena.play(input);
        if input.pressed(Button::Dash) {
            self.unsaved += 1;
            match self.fault {
                Dash::IgnoresWalls => self.arena.heroes[0].position += input.direction() / 4.0,
                Dash::IsNotSaved => self.dashes = self.unsaved,
                Dash::DividesByZero => self.slope = input.direction().y / input.direction().x,
                Dash::Panics => assert!(!input.pressed(Button::Jump), "a planted fault"),
                _ => self.dashes += 1,
            }
        }
    }
}

impl Game for Sabotaged {
    const INFO: Info = Info {
        modes: &[
            mode(Dash::IgnoresWalls, "a hero is in a wall"),
            mode(Dash::ScoresForEver, "after the end"),
            mode(Dash::IsNotSaved, "a restored snapshot went another way"),
            mode(Dash::DividesByZero, "its state holds a NaN"),
            mode(Dash::IsDrawnNowhere, "it draws"),
            mode(Dash::Panics, "it panicked"),
        ],
        ..Arena::INFO
    };

    fn status(&self) -> Status {
        Status {
            scores: [if self.fault == Dash::ScoresForEver { self.dashes } else { 0 }; 4],
            ..self.arena.status()
        }
    }

    fn view(&self, frame: &mut Frame) {
        if self.fault == Dash::IsDrawnNowhere {
            frame.add(Cube::even(Vec3::ONE / (self.dashes % 2) as f32, 1.0, Colour::WHITE));
        }
    }
}

impl Tools for Sabotaged {
    fn check_tuning(tuning: &ArenaTuning) -> Result<(), Contradiction> {
        Arena::check_tuning(tuning)
    }

    fn audit(&self) -> Result<(), String> {
        self.arena.audit()
    }
}

#[test]
fn each_planted_fault_is_caught_and_its_seed_finds_it_again() {
    let (content, modes) = (Content::bare(&[Cabinet::of::<Sabotaged>()]), Sabotaged::INFO.modes);
    for (first_seed, mode) in (0..).zip(modes) {
        let mut seeds = (first_seed..).step_by(modes.len()).take(100);
        let found = seeds.find_map(|seed| Some((seed, super::play(&content, seed).err()?)));
        let (seed, fault) = found.unwrap_or_else(|| panic!("`{}` went unnoticed", mode.name));
        assert!(
            fault.starts_with(&format!("CUBECADE_SEED={seed}: ")) && fault.contains(mode.goal),
            "{fault}"
        );
        assert_eq!(super::play(&content, seed), Err(fault));
    }
}
