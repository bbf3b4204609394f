//! Random play has to be able to fail: here it plays an arena with a fault planted in each mode.

use cubecade::arcade::Content;
use cubecade::games::arena::{Arena, ArenaTuning, Event};
use cubecade::games::kit::{Cabinet, Contradiction, Frame, Game, Info, Mode, Start, Status};
use cubecade::scene::{Colour, Cube};
use cubecade::sim::{Button, Input};
use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sabotaged {
    arena: Arena,
    fault: String,
    dashes: u32,
    slope: f32,
    #[serde(skip)]
    unsaved: u32,
}

const fn mode(name: &'static str, what_is_found: &'static str) -> Mode {
    Mode { name, goal: what_is_found, controls: &[], level: Some("#####\n#P.M#\n#####") }
}

impl Game for Sabotaged {
    const INFO: Info = Info {
        modes: &[
            mode("dash ignores walls", "the player is in a wall"),
            mode("dash scores for ever", "after the end"),
            mode("dash is not saved", "a restored snapshot went another way"),
            mode("dash divides by zero", "its state holds a NaN"),
            mode("dash is drawn nowhere", "it draws"),
            mode("dash panics", "it panicked"),
        ],
        ..Arena::INFO
    };

    type Tuning = ArenaTuning;
    type Event = Event;

    fn new(start: Start<ArenaTuning>) -> Self {
        Self { fault: start.mode.into(), arena: Arena::new(start), dashes: 0, slope: 0.0, unsaved: 0 }
    }

    fn step(&mut self, input: Input) {
        self.arena.step(input);
        if input.pressed(Button::Dash) {
            self.unsaved += 1;
            match self.fault.as_str() {
                "dash ignores walls" => self.arena.hero.position += input.direction() / 4.0,
                "dash is not saved" => self.dashes = self.unsaved,
                "dash divides by zero" => self.slope = input.direction().y / input.direction().x,
                "dash panics" => assert!(!input.pressed(Button::Jump), "a planted fault"),
                _ => self.dashes += 1,
            }
        }
    }

    fn status(&self) -> Status {
        let status = self.arena.status();
        Status { score: if self.fault == "dash scores for ever" { self.dashes } else { 0 }, ..status }
    }

    fn events(&self) -> &[Event] {
        self.arena.events()
    }

    fn view(&self, frame: &mut Frame) {
        if self.fault == "dash is drawn nowhere" {
            frame.add(Cube::even(Vec3::ONE / (self.dashes % 2) as f32, 1.0, Colour::WHITE));
        }
    }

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
