//! Whether a level's goal can be reached, and the script that gets there.

use std::path::{Path, PathBuf};

use glam::IVec2;

use crate::cli::progress_bar;
use crate::files::{self, Format, Output};
use crate::games::kit::{Level, Setup, Verdict};
use crate::problem::Problem;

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
    let failure = |cause: &str, marked: &str, cell| {
        Err(Problem::new(format!("{cause}.\n  {marked} is the @, {}", excerpt(&level, cell))))
    };
    let short_of_goal = |cause, nearest| failure(cause, "The nearest that the player gets", nearest);
    match verdict {
        None => Ok(None),
        Some(Verdict::Unreachable(nearest)) => {
            short_of_goal("the goal is unreachable: walls shut it off", nearest)
        }
        Some(Verdict::NotFound(nearest)) => short_of_goal(
            "no way to the goal was found: if there is one, it needs finer timing than the search has",
            nearest,
        ),
        Some(Verdict::GaveUp(nearest)) => {
            short_of_goal("the search gave up: there may still be a way to the goal", nearest)
        }
        Some(Verdict::OutOfReach(monster)) => failure(
            "the level cannot be won: a monster is out of the player's reach",
            "That monster",
            monster,
        ),
        Some(Verdict::Reached(script)) => {
            let written =
                level_file.map(|file| match write_script(file, &script.text(setup.cabinet.info.buttons)) {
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

/// Writes it under the first name that no script of the user's own has.
fn write_script(level_file: &Path, script: &str) -> Result<PathBuf, Problem> {
    let stem = level_file.file_stem().unwrap_or_default().display().to_string();
    let paths = files::numbered_paths(level_file.parent().unwrap_or(level_file), &stem, "script");
    let mut attempts = paths.filter(|path| path.is_file() || path.symlink_metadata().is_err()).map(|path| {
        let attempt = Output::new(&path, Format::Script);
        (attempt.is_ok() || !path.exists()).then_some(attempt)
    });
    let output = attempts.find_map(|attempt| attempt).expect("there are more numbers than files")?;
    output.write_text(script).map(|()| output.path().to_owned())
}

/// A path as one word of a shell's command.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain =
        text.chars().all(|c| c.is_alphanumeric() || "_-.:".contains(c) || std::path::is_separator(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Where a cell is, and the part of the level round it.
fn excerpt(level: &Level, nearest: IVec2) -> String {
    let least = (nearest - AROUND).max(IVec2::ZERO).min(nearest);
    let most = (nearest + AROUND).min(level.size() - 1).max(nearest);
    let symbol = |cell| if cell == nearest { '@' } else { level.at(cell) };
    let row =
        |y| format!("\n    {}", String::from_iter((least.x..=most.x).map(|x| symbol(IVec2::new(x, y)))));
    let (column, from_top) = (nearest.x + 1, level.size().y - nearest.y);
    let rows = String::from_iter((least.y..=most.y).rev().map(row));
    format!("in column {column} of the grid's row {from_top}:{rows}")
}
