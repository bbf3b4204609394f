//! Feeds each of our parsers with valid files that have been damaged at random. Whatever one takes is then used.
//! A refusal is fine, and a panic or a hang is a fault.
//!
//! `cargo test --test fuzz [NAME]` runs each for `CUBECADE_SECONDS`, from the seed `CUBECADE_SEED`.

mod mutation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cubecade::arcade::run::{Driver, Replay, Run};
use cubecade::arcade::{Arcade, Content, Payload, Saved};
use cubecade::files::{self, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Language, Message, Setup, digest};
use cubecade::render;
use cubecade::sim::Random;
use cubecade::source::{Binary, Source};
use mutation::{spoil, spoil_text};

/// An input that takes longer than this counts as a hang.
const PATIENCE: Duration = Duration::from_secs(10);

static CONTENT: LazyLock<Content> = LazyLock::new(|| files::load_content(&Root::embedded(), GAMES).0);

/// `attempt` says whether its input was taken. Some must be and some must not, or the mutations miss the parser.
fn fuzz(name: &str, mut attempt: impl FnMut(&mut Random) -> bool) {
    let number =
        |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"));
    let (first, end) =
        (number("CUBECADE_SEED", 0), Instant::now() + Duration::from_secs(number("CUBECADE_SECONDS", 10)));
    let mut counts = [0; 2];
    for seed in (first..).take_while(|_| Instant::now() < end) {
        let start = Instant::now();
        let is_taken = catch_unwind(AssertUnwindSafe(|| attempt(&mut Random::new(seed))));
        counts[usize::from(is_taken.unwrap_or_else(|_| panic!("CUBECADE_SEED={seed} panics")))] += 1;
        assert!(start.elapsed() < PATIENCE, "CUBECADE_SEED={seed} hangs");
    }
    println!("{name}: {} refused, {} taken", counts[0], counts[1]);
    assert!(counts[0] > 0 && counts[1] > 0);
}

fn shipped(name: &str) -> String {
    Root::embedded().text(name).unwrap().text
}

fn play(setup: Setup, ticks: u32) -> Option<Run> {
    let mut run = Run::recorded(setup, Driver::Autopilot).ok()?;
    (0..ticks).for_each(|_| run.tick());
    run.game().audit().unwrap();
    Some(run)
}

#[test]
fn minds() {
    let (arena, text) = (&CONTENT.games[3], shipped("assets/tuning/arena.toml"));
    let tables = Vec::from_iter(
        text.split("\n[").filter(|table| table.contains("like = ")).map(|table| format!("[{table}")),
    );
    let mode = &arena.cabinet.info.modes[0];
    let menagerie = arena.levels(mode).iter().max_by_key(|listed| listed.level.kinds.len()).unwrap();
    fuzz("minds", |random| {
        let mut setup = arena.setup(mode, Some(menagerie.level.clone()), 1);
        let mind = spoil_text(&tables[random.below(tables.len())], &text, random);
        setup.tuning.layer(&Source::new("arena.toml", &mind)).is_ok() && play(setup, 120).is_some()
    });
}

#[test]
fn codes() {
    let modes =
        CONTENT.games.iter().flat_map(|game| game.cabinet.info.modes.iter().map(move |mode| (game, mode)));
    let runs = modes
        .filter(|(_, mode)| mode.name != "horde")
        .map(|(game, mode)| play(game.setup(mode, None, 1), 90).unwrap().replay());
    let runs = Vec::from_iter(runs);
    fuzz("codes", |random| {
        let mut run = runs[random.below(runs.len())].clone();
        let level = run.level.take_if(|_| random.chance(0.5)).map(|level| spoil_text(&level, &level, random));
        // Past the digest, which a forger would mend.
        let (file, head) = (run.to_bytes(), Replay::MAGIC.len() + 2);
        let body = if random.chance(0.7) {
            spoil(&file[head + 8..], &file, random)
        } else {
            file[head + 8..].into()
        };
        let replay = Some([&file[..head], &digest(&body).to_le_bytes(), &body].concat());
        let code = files::encode(&Payload { game: run.game, mode: run.mode, level, replay }).unwrap();
        let code = if random.chance(0.1) { spoil_text(&code, &code, random) } else { code };
        let mut arcade = Arcade::new(CONTENT.clone(), Saved::default(), 1).unwrap();
        let is_taken = files::decode(&code).and_then(|payload| arcade.open_payload(&payload)).is_ok();
        (0..40).for_each(|_| _ = arcade.update(Duration::from_millis(100)));
        arcade.view(1.5);
        is_taken
    });
}

#[test]
fn maps() {
    let folder = tempfile::tempdir().unwrap();
    let xml =
        shipped("assets/levels/platformer/classic/11-windmill-way.tmx").replace("../tiles.tsx", "tiles.tsx");
    files::write(&folder.path().join("tiles.tsx"), shipped("assets/levels/platformer/tiles.tsx").as_bytes())
        .unwrap();
    fuzz("maps", |random| {
        let (name, text) =
            if random.chance(0.7) { ("a.tmj", include_str!("map.tmj")) } else { ("a.tmx", &*xml) };
        let (path, game) = (folder.path().join(name), &CONTENT.games[[0, 2, 3][random.below(3)]]);
        std::fs::write(&path, spoil_text(text, text, random)).unwrap();
        let mode = game.cabinet.info.modes.iter().find(|mode| mode.has_levels).unwrap();
        let read = files::load_loose_level(&Root::embedded(), game.cabinet, &game.tuning, &path);
        read.is_ok_and(|listed| play(game.setup(mode, Some(listed.level), 1), 2).is_some())
    });
}

/// Spoils one file of a look. For WGSL that is only its head, since all below is naga's to read.
fn fuzz_look(name: &str, files: &[(&str, &str)]) {
    let sound = Root::embedded().shaders();
    fuzz(name, |random| {
        let (mut shaders, (look, file)) = (sound.clone(), files[random.below(files.len())]);
        if let Some(Ok(Binary { bytes, .. })) = shaders.images.get_mut(file) {
            *bytes = spoil(bytes, bytes, random).into();
        } else if let Some(Ok(Source { text, .. })) = shaders.texts.get_mut(file) {
            let is_wgsl = Path::new(file).extension().is_some_and(|it| it == "wgsl");
            let (head, body) = text.split_at(text.find("\nfn ").filter(|_| is_wgsl).unwrap_or(text.len()));
            *text = spoil_text(head, text, random) + body;
        }
        render::check(&shaders, look).is_ok()
    });
}

#[test]
fn look_headers_and_images() {
    let files = [
        ("print", "looks/print.wgsl"),
        ("print", "looks/print/paper.png"),
        ("ink", "looks/ink.wgsl"),
        ("haze", "looks/haze.wgsl"),
    ];
    fuzz_look("look headers and images", &files);
}

#[test]
fn glsl() {
    fuzz_look("GLSL", &[("rain", "looks/rain.glsl")]);
}

#[test]
fn catalogues() {
    let text = shipped("assets/languages/en.ftl");
    let lines = Vec::from_iter(text.lines());
    fuzz("catalogues", |random| {
        let part = lines[random.below(lines.len() - 20)..][..20].join("\n");
        let own = spoil_text(&part, &text, random);
        let Ok(language) =
            Language::new("fr", &[Source::new("en.ftl", &part)], &[Source::new("fr.ftl", &own)])
        else {
            return false;
        };
        own.lines()
            .filter_map(|line| line.split_once(" ="))
            .for_each(|(name, _)| _ = language.say(Message::new(name).count("count", 2)));
        true
    });
}
