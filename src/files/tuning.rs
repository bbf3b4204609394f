//! Loads a game's tuning.

use super::Root;
use super::art::FIGURES;
use crate::games::kit::{Cabinet, Tuning};
use crate::problem::{Problem, unknown};

/// A game's defaults, with its file under the root laid over them if there is one.
pub fn load_tuning(root: &Root, cabinet: Cabinet) -> Result<Tuning, Problem> {
    let mut tuning = Tuning::defaults(cabinet.info);
    let is_its = |name: &String| name.eq_ignore_ascii_case(&tuning_name(cabinet)) && root.is_on_disk(name);
    if let Some(name) = root.list("assets/tuning").into_iter().rfind(is_its) {
        tuning.layer(&root.text(&name)?)?;
        cabinet.check_tuning(&tuning).map_err(|problem| problem.in_file(root.path(&name)))?;
        check_figures(root, &tuning)?;
    }
    Ok(tuning)
}

/// Refuses a tuning in which a `figure` key names no file.
pub fn check_figures(root: &Root, tuning: &Tuning) -> Result<(), Problem> {
    let figures = FIGURES.files(root);
    let mut missing = tuning.changed_words("figure").filter(|(name, _)| !figures.contains_key(*name));
    missing.next().map_or(Ok(()), |(name, origin)| {
        let cause = format!("{} (figures go in {})", unknown("figure", name, figures.keys()), FIGURES.path);
        Err(Problem { cause, ..origin.clone() })
    })
}

pub(super) fn tuning_name(cabinet: Cabinet) -> String {
    format!("assets/tuning/{}.toml", cabinet.info.name)
}
