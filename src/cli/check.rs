//! `cubecade check`: finds what is wrong with users' files, with no window and no GPU.

mod rehearsal;
mod route;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::levels::ForGame;
use super::{Common, printed};
use crate::arcade::GameContent;
use crate::arcade::run::Run;
use crate::files::{self, Kind, LooseLevel, Root};
use crate::games::kit::{Cabinet, Setup, Tile};
use crate::platform::{audio, load_shaders};
use crate::problem::Problem;
use crate::render;
use crate::sim::Script;

/// The folders that make a folder a root.
const TREES: [&str; 2] = ["shaders", "assets"];

#[derive(Args)]
pub(super) struct Check {
    /// Files or folders [default: everything under the root]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    game: ForGame,
}

impl Check {
    pub fn run(self, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
        let players = self.game.candidates(cabinets)?;
        let (root, mut checker) = (common.root()?, Checker { cabinets, players, faults: Vec::new() });
        if self.paths.is_empty() {
            checker.root(&root)?;
        }
        for path in &self.paths {
            let home = enclosing_root(path).filter(|_| common.root.is_none());
            let root = home.map_or_else(|| root.clone(), |home| Root::at(home).with_games(cabinets));
            if TREES.iter().any(|tree| path.join(tree).is_dir()) {
                checker.root(&Root::at(path.clone()).with_games(cabinets))?;
            } else if path.is_dir() {
                checker.folder(&root, path)?;
            } else {
                checker.file(&root, path, true)?;
            }
        }
        match checker.faults.len() {
            0 => printed(writeln!(std::io::stdout(), "No faults.")),
            1 => Err(Problem::new("1 fault.")),
            count => Err(Problem::new(format!("{count} faults."))),
        }
    }
}

/// The folder whose `shaders/` or `assets/` holds `path`.
fn enclosing_root(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?;
    let tree = whole
        .ancestors()
        .find(|folder| folder.is_dir() && TREES.iter().any(|tree| folder.ends_with(tree)))?;
    tree.parent().map(Path::to_owned)
}

/// Its methods fail only if they cannot print.
struct Checker<'a> {
    cabinets: &'a [Cabinet],
    /// The games that a level may be for, the likeliest first.
    players: Vec<Cabinet>,
    faults: Vec<Problem>,
}

impl Checker<'_> {
    /// Everything that the arcade would load, and then whatever else is there.
    fn root(&mut self, root: &Root) -> Result<(), Problem> {
        let (shaders, set_aside) = load_shaders(root);
        set_aside.iter().for_each(note);
        let (content, bad_assets) = files::load_content(root, self.cabinets);
        for problem in
            [render::check_all(&shaders), bad_assets, audio::check(root), rehearsal::faults(&content)]
                .concat()
        {
            self.fault(problem);
        }
        let (art, looks) = (&content.art, render::look_names(&shaders).len());
        let files = |loaded: &GameContent| {
            BTreeSet::from_iter(loaded.levels.values().flatten().map(|it| &it.file)).len()
        };
        let levels: usize = content.games.iter().map(files).sum();
        let (palettes, figures, models) = (art.palettes.len(), art.figures.len(), art.models.len());
        let place = root.folder().map_or("embedded".into(), |folder| folder.display().to_string());
        let read = format!(
            "{looks} looks, {levels} levels, {palettes} palettes, {figures} figures, {models} models"
        );
        self.tell(place, Ok(format!("read {read}, tuning, clips and sound")))?;

        let embedded = root.shipped();
        for name in TREES.iter().flat_map(|tree| root.list(tree)) {
            let path = PathBuf::from(root.path(&name));
            let is_shipped =
                || embedded.bytes(&name, 0).is_ok_and(|own| root.bytes(&name, own.len() as u64) == Ok(own));
            let is_told = self.faults.iter().chain(&set_aside).any(|problem| path == problem.path);
            if !Kind::is_known(&path) || is_shipped() || is_told {
                continue;
            }
            let kind = Kind::of(&path, self.cabinets).ok();
            if let Some(right) = kind.as_ref().and_then(|kind| kind.misplaced(root, &name, self.cabinets)) {
                note(
                    &Problem::new(format!("the arcade does not read it here: it belongs in {right}"))
                        .in_file(path.display()),
                );
            }
            self.file(root, &path, false)?;
        }
        // The shipped levels too, since new tuning can put a goal out of reach.
        for loaded in &content.games {
            let mut searched = BTreeSet::new();
            for mode in loaded.cabinet.info.modes {
                for listed in loaded.levels(mode).iter().filter(|it| it.shipped && searched.insert(&it.file))
                {
                    let name = format!("assets/levels/{}/{}", loaded.cabinet.info.name, listed.file);
                    let found =
                        route::search(&loaded.setup(mode, Some(listed.level.clone()), route::SEED), None);
                    found.transpose().map_or(Ok(()), |found| self.tell(root.path(&name), found))?;
                }
            }
        }
        Ok(())
    }

    fn folder(&mut self, root: &Root, folder: &Path) -> Result<(), Problem> {
        let paths: Vec<_> = files::list_folder(folder).filter(|path| Kind::is_known(path)).collect();
        if paths.is_empty() {
            self.fault(Problem::new("it holds none of the arcade's files").in_file(folder.display()));
        }
        paths.iter().try_for_each(|path| self.file(root, path, false))
    }

    /// Only a level that `is_named` on the command line gets a script written beside it.
    fn file(&mut self, root: &Root, path: &Path, is_named: bool) -> Result<(), Problem> {
        let whole = files::whole_look(path);
        let found =
            Kind::of(&whole, self.cabinets).and_then(|kind| self.examine(root, &kind, &whole, is_named));
        let found = found.map(|what| if whole == path { what } else { "ok, a part of a look".into() });
        self.tell(path.display(), found)
    }

    /// Says what a file is, if it has no fault.
    fn examine(&self, root: &Root, kind: &Kind, path: &Path, is_named: bool) -> Result<String, Problem> {
        let root = &kind.name(path).map_or(root.clone(), |name| root.with(name, path));
        kind.check_asset(root, path)?;
        Ok(match kind {
            Kind::BuiltIn => "not checked: it is built into the program, and no root replaces it".into(),
            Kind::Look(name) => render::check(&load_shaders(root).0, name).map(|_| "ok, a look".into())?,
            Kind::Shader(_) => {
                render::check_all(&root.shaders()).into_iter().try_for_each(Err)?;
                "ok, a shader of the engine".into()
            }
            Kind::Level => {
                level(root, files::place_level(root, &self.players, path)?, is_named.then_some(path))?
            }
            Kind::Model => {
                let model = files::read_model(path)?;
                let ([x, y, z], frames) = (model.size().to_array(), model.frames());
                let frames = if frames > 1 { format!(", in {frames} frames") } else { String::new() };
                format!("ok, a model of {} voxels, {x} wide, {y} tall and {z} deep{frames}", model.voxels())
            }
            Kind::Replay => {
                let replay = files::read_replay(path)?;
                Run::of_replay(&replay, self.cabinets)?.verify()?;
                format!("ok, a replay of {} that plays as recorded", replay.game)
            }
            Kind::Script => {
                let source = files::read_text(path)?;
                let reads = self
                    .players
                    .iter()
                    .map(|game| source.parse(|text| Script::parse(text, game.info.buttons)));
                let script = reads.reduce(|first, other| first.or_else(|problem| other.map_err(|_| problem)));
                format!("ok, a script that ends at tick {}", script.transpose()?.unwrap_or_default().end().0)
            }
            Kind::Sound => {
                audio::check(root).into_iter().filter(|problem| *path == problem.path).try_for_each(Err)?;
                "ok, sound".into()
            }
            Kind::Tuning(cabinet) => format!("ok, tuning for {}", cabinet.info.name),
            Kind::Palette => "ok, a palette".into(),
            Kind::Figure => "ok, a figure".into(),
            Kind::Clips => "ok, clips".into(),
            Kind::Catalogue(_) => match &files::untranslated(root, path)?[..] {
                [] => "ok, a catalogue with every message".into(),
                lacks @ [first, ..] => format!(
                    "ok, a catalogue that leaves {} messages in English, such as `{first}`",
                    lacks.len()
                ),
            },
            Kind::Tileset => "ok, a part of a Tiled map".into(),
        })
    }

    fn tell(&mut self, path: impl Display, found: Result<String, Problem>) -> Result<(), Problem> {
        match found {
            Ok(what) => return printed(writeln!(std::io::stdout(), "{path}: {what}")),
            Err(problem) => self.fault(problem.in_file(path)),
        }
        Ok(())
    }

    fn fault(&mut self, problem: Problem) {
        if !self.faults.contains(&problem) {
            eprintln!("{problem}");
            if let Some((source, before)) = problem.place.as_ref().map(|place| place.excerpt()) {
                eprintln!("    {source}\n    {}^", " ".repeat(source[..before].chars().count()));
            }
            self.faults.push(problem);
        }
    }
}

/// Tells of something that is no fault, but may not be what was meant.
pub(super) fn note(problem: &Problem) {
    eprintln!("{}", Problem { cause: format!("note: {}", problem.cause), ..problem.clone() });
}

fn level(root: &Root, loose: LooseLevel, write_beside: Option<&Path>) -> Result<String, Problem> {
    let LooseLevel { cabinet, mode, listed, reading } = loose;
    for (layer, account) in &reading.layers {
        printed(writeln!(std::io::stdout(), "  layer `{}`: {account}", layer.escape_debug()))?;
    }
    if !reading.layers.is_empty() {
        printed(writeln!(
            std::io::stdout(),
            "  To overrule that, give a layer, a tile or an object the class `solid` or `empty`."
        ))?;
    }
    reading.notes.iter().for_each(note);
    reading.flaw.map_or(Ok(()), Err)?;
    let (game, size) = (cabinet.info.name, listed.level.size());
    let tuning = files::load_tuning(root, cabinet)?;
    let setup =
        Setup { cabinet, mode, seed: route::SEED, tuning, level: Some(listed.level), seats: Vec::new() };
    let sandbox = if cabinet.info.tiles.contains(&Tile::GOAL) { ", with no goal to reach" } else { "" };
    let route = route::search(&setup, write_beside)?.map_or(sandbox.into(), |route| format!(": {route}"));
    Ok(format!("ok, a level for {game}, {} by {} cells{route}", size.x, size.y))
}
