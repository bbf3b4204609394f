//! The command line. Each subcommand has a file.

mod bench_game;
mod bench_horde;
mod bench_scene;

mod check;
mod export;
mod levels;
mod play;
mod replay;
mod run_options;
mod sim;
mod times;
mod view;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{self, Root};
use crate::games::GAMES;
use crate::games::kit::{Art, Cabinet, Language};
use crate::platform::{Capture, load_shaders};
use crate::problem::Problem;
use crate::render::{DEFAULT_LOOK, Gpu, Offscreen, Pipelines};
use crate::scene::{Parameter, Quality};
use crate::source::Shaders;

const EXAMPLES: &str = "\
Examples:
  cubecade                                      open the arcade
  cubecade play arena --mode horde --look neon  go straight into a game
  cubecade play rgb --mode duel --players 2     play against a friend at one keyboard
  cubecade play platformer --level mine.txt     play a level, and see each save at once
  cubecade sim snake --autopilot --png end.png  play with no window, and take a picture
  cubecade edit                                 make a level
  cubecade check mine.tmx                       find a level's faults, and a way to its goal
  cubecade export mine && cubecade --root mine  get the shaders and assets, and play with your copies";

/// An arcade of cube games. With no command, it opens.
#[derive(Parser)]
#[command(name = "cubecade", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game
    Play(run_options::RunOptions),
    /// Play a game with no window, and print its state as JSON
    Sim(sim::Sim),
    /// Watch, verify or export a recorded run
    Replay(replay::ReplayOptions),
    /// Show a MagicaVoxel model
    View(view::View),
    /// Find what is wrong with shaders, levels, tuning, models and the rest
    Check(check::Check),
    /// Open the level editor
    Edit {
        /// A level, a Tiled map, or the name of a new .txt [default: a new level in the menu]
        file: Option<PathBuf>,
        #[command(flatten)]
        game: levels::ForGame,
    },
    /// Print a Tiled map, a code or any other level as a text level
    Convert {
        /// The level
        file: PathBuf,
        #[command(flatten)]
        game: levels::ForGame,
    },
    /// Print the code of a level or a replay, to paste into a message
    Share {
        /// The level or the replay
        file: PathBuf,
        #[command(flatten)]
        game: levels::ForGame,
    },
    /// Write the embedded shaders, assets and third-party licences to a folder, keeping your edits there
    Export {
        /// The folder
        dir: PathBuf,
    },
    /// Measure speed
    #[command(subcommand)]
    Bench(Bench),
}

#[derive(Subcommand)]
enum Bench {
    /// Time whole frames of a game as the autopilot, or a script, plays it
    Game(bench_game::BenchGame),
    /// Time the renderer on a scene file
    Scene(bench_scene::BenchScene),
    /// Time the arena with a horde of monsters
    Horde(bench_horde::BenchHorde),
}

/// The options that go with any subcommand.
#[derive(Args)]
#[command(next_help_heading = "Options for any command")]
struct Common {
    /// The look to draw with: the name of a file in shaders/looks
    #[arg(long, global = true, value_name = "NAME")]
    look: Option<String>,
    /// How much work goes into a frame: low, medium or high [default: that of the settings; high for a picture]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = |name: &str| Quality::try_from(name.to_owned()))]
    quality: Option<Quality>,
    /// The language, such as en or ko [default: that of the settings or the system; en for a picture]
    #[arg(long, global = true, value_name = "TAG")]
    language: Option<String>,
    /// The size of the window or picture, such as 1280x720
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// The folder whose shaders/ and assets/ replace the embedded ones
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The folder for scores, settings and replays, and the root unless another is given
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    #[arg(skip)]
    games: Vec<Cabinet>,
    /// What `--set` gave for the look, without its `look.`, and what it gave for the game.
    #[arg(skip)]
    sliders: Vec<String>,
    #[arg(skip)]
    tuning: Vec<String>,
}

/// Gives a command, and all below it, `--set`. A global option would lose those on one side of the subcommand.
fn with_set(command: clap::Command) -> clap::Command {
    let help = "Change a tuning value, such as snake.step_seconds=0.1, or a slider, such as look.glow=2; may be repeated";
    let set = Arg::new("set").long("set").value_name("KEY=VALUE").action(ArgAction::Append).help(help);
    command.arg(set).mut_subcommands(with_set)
}

impl Common {
    fn root(&self) -> Result<Root, Problem> {
        Root::find(self.root.as_deref(), self.data.as_deref(), &self.games)
    }

    /// The root's shaders, with a word on standard error of each that was set aside.
    fn shaders(&self) -> Result<Shaders, Problem> {
        let (shaders, set_aside) = load_shaders(&self.root()?);
        set_aside.iter().for_each(|problem| eprintln!("{problem}"));
        Ok(shaders)
    }

    fn take_assignments(&mut self, matches: &ArgMatches) {
        let levels = std::iter::successors(Some(matches), |it| Some(it.subcommand()?.1));
        for assignment in levels.filter_map(|it| it.get_many::<String>("set")).flatten() {
            match assignment.split_once('.') {
                Some((table, slider)) if table.trim().eq_ignore_ascii_case("look") => {
                    self.sliders.push(slider.into())
                }
                _ => self.tuning.push(assignment.clone()),
            }
        }
    }

    /// Those of a look's sliders that `--set` moves, the last first.
    fn moved(&self, sliders: &[Parameter]) -> Result<Vec<Parameter>, Problem> {
        let assigned = |it: &String| {
            Parameter::assigned(sliders, it)
                .map_err(|cause| Problem::new(format!("--set look.{it}: {cause}")))
        };
        Ok(self.sliders.iter().rev().map(assigned).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// What takes pictures with no window, at `usual_size` unless `--size` gives another.
    fn capture(&self, usual_size: UVec2, shows_hud: bool) -> Result<Capture, Problem> {
        let (root, mut art) = (self.root()?, Art::default());
        files::refresh_art(&root, &mut art).into_iter().try_for_each(Err)?;
        art.language = files::find_language(&root, self.language.as_deref().unwrap_or(Language::ENGLISH))?;
        let (gpu, look) = (Gpu::headless()?, self.look.as_deref().unwrap_or(DEFAULT_LOOK));
        let pipelines = Pipelines::new(
            &gpu,
            Offscreen::FORMAT,
            &self.shaders()?,
            look,
            self.quality.unwrap_or_default(),
        )?;
        let sliders = self.moved(pipelines.parameters())?;
        let mut capture = Capture::new(&gpu, pipelines, sliders, art, self.size.unwrap_or(usual_size))?;
        capture.shows_hud = shows_hud;
        Ok(capture)
    }
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (1..=16384).contains(pixels));
    let both =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    both.ok_or("write it as 1280x720, with sides from 1 to 16384")
}

/// The outcome of printing. A reader that has had enough, as `head` does, ends the program quietly.
fn printed(result: io::Result<()>) -> Result<(), Problem> {
    result.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => std::process::exit(0),
        _ => Problem::new(format!("cannot print: {error}")),
    })
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%").expect("the template is sound");
    ProgressBar::new(length).with_style(style.progress_chars("=> ")).with_message(doing)
}

/// A table of the games, for `--help`.
fn list_games(cabinets: &[Cabinet]) -> String {
    let width = cabinets.iter().map(|cabinet| cabinet.info.name.chars().count()).max().unwrap_or(0);
    let line = |Cabinet { info, .. }: &Cabinet| {
        let modes = Vec::from_iter(info.modes.iter().map(|mode| mode.name)).join(", ");
        let buttons = Vec::from_iter(info.buttons.iter().map(|button| button.name)).join(", ");
        let buttons = if buttons.is_empty() { buttons } else { format!("; its own buttons: {buttons}") };
        format!("\n  {:width$}  {modes}{buttons}", info.name)
    };
    format!("Games and their modes:{}", String::from_iter(cabinets.iter().map(line)))
}

/// Does what the program's arguments ask with these games, and reports a failure on standard error.
pub fn main(cabinets: &[Cabinet]) -> ExitCode {
    let games = list_games(cabinets);
    let has_all_four = GAMES.iter().all(|ours| Cabinet::find(cabinets, ours.info.name).is_ok());
    let parser = Cli::command().after_help(if has_all_four {
        format!("{games}\n\n{EXAMPLES}")
    } else {
        games.clone()
    });
    let parser = parser.mut_subcommands(|it| {
        if ["play", "sim"].contains(&it.get_name()) { it.after_help(&games) } else { it }
    });
    let matches = with_set(parser).get_matches();
    let Cli { command, mut common } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    common.games = cabinets.to_vec();
    common.take_assignments(&matches);
    if let Some(assignment) = common.tuning.first().filter(|_| {
        !matches!(command, Some(Command::Play(_) | Command::Sim(_) | Command::Bench(Bench::Game(_))))
    }) {
        eprintln!("--set {assignment}: this command plays no game. A slider is written as look.SLIDER=VALUE");
        return ExitCode::FAILURE;
    }
    let done = command.map_or_else(
        || play::open_window(&common, cabinets, |_, _| Ok(())),
        |command| match command {
            Command::Play(options) => play::play(options, &common, cabinets),
            Command::Replay(replay) => replay.run(&common, cabinets),
            Command::View(view) => view.run(&common, cabinets),
            Command::Check(check) => check.run(&common, cabinets),
            Command::Edit { file, game } => levels::edit(file, &game, &common),
            Command::Convert { file, game } => levels::convert(&file, &game, &common),
            Command::Share { file, game } => levels::share(&file, &game, &common),
            Command::Export { dir } => export::export(&dir, cabinets),
            Command::Sim(sim) => sim.run(&common, cabinets),
            Command::Bench(Bench::Game(bench)) => bench.run(&common, cabinets),
            Command::Bench(Bench::Scene(bench)) => bench.run(&common),
            Command::Bench(Bench::Horde(bench)) => bench.run(&common),
        },
    );
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}
