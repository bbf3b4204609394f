//! A game that brings its own assets, and asks for some that it lacks.

use cubecade::arcade::Presenter;
use cubecade::arcade::run::{Driver, Run};
use cubecade::files::{self, Root};
use cubecade::platform::audio;
use cubecade::prelude::*;

use crate::program::Folder;

#[data(World)]
struct Heist {
    core: Core,
}

#[derive(Clone, Copy, Sounds)]
enum Noise {
    Creak,
    Whistle,
    Siren,
}

#[derive(Clone, Copy, Named)]
enum Mime {
    LookAround,
    Yawn,
}

impl Rules for Heist {
    type Tuning = toml::Table;
    type Mode = ();

    fn new(start: Start<Self>) -> Self {
        Self { core: Core::new(start.seed) }
    }

    fn step(&mut self) {}
}

impl Tools for Heist {}

impl Game for Heist {
    const INFO: Info = Info {
        name: "stealth",
        assets: embed!("examples/stealth/assets"),
        sounds: Noise::NAMES,
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        let stance = Stance::new(Vec3::ZERO, Vec3::Z, Role::Player);
        frame.figure_in("thief", stance, Mime::LookAround, Ticks(0));
        frame.figure_in("gaurd", stance, Mime::Yawn, Ticks(0));
        frame.add(Cube::even(Vec3::ZERO, 1.0, frame.art.palette("stealth")["gold"]));
    }
}

const HEIST: &[Cabinet] = &[Cabinet::of::<Heist>()];

#[test]
fn with_no_folder_its_assets_are_there_and_each_that_it_lacks_is_named_with_its_file() {
    let root = Root::embedded().with_games(HEIST);
    let (content, problems) = files::load_content(&root, HEIST);
    assert_eq!(problems, []);
    let loaded = &content.games[0];
    let run = Run::new(loaded.setup(&Heist::INFO.modes[0], None, 1), Driver::Player).unwrap();
    Presenter::default().view(&run, &content.art, 1.0, &mut Default::default());

    let missing =
        Vec::from_iter([content.art.missing(), audio::check(&root)].concat().iter().map(Problem::to_string));
    let starts = [
        "assets/figures/gaurd.toml: a game draws with the unknown figure `gaurd`: did you mean `guard`?",
        "assets/clips/yawn.toml: a game draws with the unknown clip `yawn`",
        "assets/palettes/stealth.toml: a game draws with the unknown paint `gold`",
        "assets/sound/stealth.toml: the sound `siren` is missing",
    ];
    assert!(
        missing.len() == 4 && missing.iter().zip(starts).all(|(said, start)| said.starts_with(start)),
        "{missing:#?}"
    );
}

#[test]
fn they_are_exported_and_an_edited_copy_counts() {
    let folder = Folder::new();
    Root::export(&folder.path(""), HEIST).unwrap();
    assert!(
        folder.path("assets/figures/thief.toml").is_file()
            && folder.path("assets/figures/hero.toml").is_file()
    );
    folder.write("assets/sound/stealth.toml", "siren = [{ notes = 'c5' }]");
    assert_eq!(audio::check(&Root::at(folder.path("")).with_games(HEIST)), []);
}

#[test]
fn a_level_that_places_an_unknown_kind_is_faulted_at_that_line() {
    let folder = Folder::with(&[("den.txt", "name: Den\nkinds: B bomber, X heeler\nP.B.X")]);
    let said = folder.failure("check den.txt");
    assert!(said.starts_with("den.txt:2:20: unknown kind `heeler`: did you mean `healer`?"), "{said}");
}
