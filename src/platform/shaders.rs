//! Reads `shaders/`, which may hold edited copies of an earlier release's engine.

use crate::files::Root;
use crate::problem::Problem;
use crate::render::check_engine;
use crate::source::Shaders;

/// The shaders of a root, and a message for each edited engine file that was set aside because it
/// does not fit this release. The user's looks, and their edits that do fit, still apply.
pub fn load_shaders(root: &Root) -> (Shaders, Vec<Problem>) {
    let (mut shaders, embedded) = (root.shaders(), Root::embedded().shaders());
    let is_edited =
        |name: &&String| !name.starts_with("looks/") && root.is_on_disk(&format!("shaders/{name}"));
    let edited: Vec<_> = embedded.texts.keys().filter(is_edited).collect();
    if edited.is_empty() || !root.is_from_another_release("shaders") || check_engine(&shaders).is_ok() {
        return (shaders, Vec::new());
    }
    let own = shaders.clone();
    shaders.texts.extend(edited.iter().map(|&name| (name.clone(), embedded.texts[name].clone())));
    let mut try_to_take = |name: &String| {
        let mut trial = shaders.clone();
        trial.texts.insert(name.clone(), own.texts[name].clone());
        check_engine(&trial).map(|()| shaders = trial).err()
    };
    // One edit may need another, so those that fail get a second try once the rest are in.
    let failed: Vec<_> = edited.into_iter().filter(|name| try_to_take(name).is_some()).collect();
    let set_aside = |name: &String| {
        let cause = format!(
            "set aside, since it seems made for another release and does not fit this one ({}). To bring your \
             edit over, move the file away and export again",
            try_to_take(name)?
        );
        Some(Problem::new(cause).in_file(root.path(&format!("shaders/{name}"))))
    };
    let messages = failed.into_iter().filter_map(set_aside).collect();
    (shaders, messages)
}
