//! Whether a level's goal can be reached, and the script that gets there.

use std::path::{Path, PathBuf};

use glam::IVec2;

use crate::cli::progress_bar;
use crate::files;
use crate::games::kit::{Level, Setup, Verdict, digest};
use crate::problem::Problem;
use crate::sim::Script;

/// As `sim` has it, so that a script plays there as it is.
pub(super) const SEED: u64 = 1;
/// How many cells the excerpt of a level shows to each side of the nearest one.
const AROUND: IVec2 = IVec2::new(30, 6);

/// Says how the goal is reached, if there is one. A script is written beside `level_file`.
pub(super) fn search(setup: &Setup, level_file: Option<&Path>) -> Result<Option<String>, Problem> {
    const STEPS: f32 = 1000.0;
    let (game, level) = (setup.start()?, setup.level()?.unwrap_or_default());
    let bar = progress_bar("Searching", STEPS as u64);
    let verdict = game.solve(&mut |spent| bar.set_position((spent * STEPS) as u64));
    bar.finish_and_clear();
    let failure = |cause: &str, nearest| Err(Problem::new(format!("{cause}.\n{}", how_far(&level, nearest))));
    match verdict {
        None => Ok(None),
        Some(Verdict::Unreachable(nearest)) => {
            failure("the goal is unreachable: every way was tried", nearest)
        }
        Some(Verdict::GaveUp(nearest)) => {
            failure("the search gave up: there may still be a way to the goal", nearest)
        }
        Some(Verdict::Reached(script)) => {
            let written = level_file.map(|file| match write_script(file, &script) {
                Ok(path) => format!(
                    "\n  Watch it: cubecade play {} --seed {SEED} --level {} --script {}",
                    setup.cabinet.info.name,
                    quoted(file),
                    quoted(&path)
                ),
                Err(problem) => format!("\n  No script was written. {problem}"),
            });
            Ok(Some(format!("the goal can be reached{}", written.unwrap_or_default())))
        }
    }
}

/// A script carries its own digest, so that only one that nobody has edited is ever replaced.
fn write_script(level_file: &Path, script: &Script) -> Result<PathBuf, Problem> {
    let heading = |body: &str| format!("# Found by `cubecade check` ({:016x})", digest(body.as_bytes()));
    let is_ours = |text: &str| text.split_once('\n').is_some_and(|(first, body)| first == heading(body));
    let is_free = |path: &PathBuf| {
        path.symlink_metadata().is_err()
            || path.is_file() && files::read_text(path).is_ok_and(|old| is_ours(&old.text))
    };
    let stem = level_file.file_stem().unwrap_or_default().display().to_string();
    let path =
        files::numbered_paths(level_file.parent().unwrap_or(level_file), &stem, "script").find(is_free);
    let (path, body) = (path.expect("there are more numbers than files"), script.to_string());
    files::write(&path, format!("{}\n{body}", heading(&body)).as_bytes()).map(|()| path)
}

/// A path as one word of a shell's command.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain =
        text.chars().all(|c| c.is_alphanumeric() || "_-.:".contains(c) || std::path::is_separator(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The part of a level round the nearest that the player gets to its goal.
fn how_far(level: &Level, nearest: IVec2) -> String {
    let least = (nearest - AROUND).max(IVec2::ZERO).min(nearest);
    let most = (nearest + AROUND).min(level.size() - 1).max(nearest);
    let symbol = |cell| if cell == nearest { '@' } else { level.at(cell) };
    let row =
        |y| format!("\n    {}", String::from_iter((least.x..=most.x).map(|x| symbol(IVec2::new(x, y)))));
    let (column, from_top) = (nearest.x + 1, level.size().y - nearest.y);
    let rows = String::from_iter((least.y..=most.y).rev().map(row));
    format!(
        "  The nearest that the player gets is the @, in column {column} of the grid's row {from_top}:{rows}"
    )
}
