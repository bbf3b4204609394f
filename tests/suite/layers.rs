//! Holds the modules to the arrows of `docs/architecture.md`.

use std::path::Path;

/// What each module may use, beside itself, `problem` and `source`.
const LAYERS: [(&str, &[&str]); 11] = [
    ("cli", &["platform", "files", "arcade", "games", "sim", "render", "scene"]),
    ("platform", &["files", "arcade", "games", "sim", "render", "scene"]),
    ("files", &["arcade", "games", "sim", "scene"]),
    ("arcade", &["prelude", "games", "sim", "scene"]),
    ("games", &["prelude", "sim", "scene"]),
    ("prelude", &["games", "sim", "scene"]),
    ("render", &["scene"]),
    ("sim", &[]),
    ("scene", &[]),
    ("problem", &[]),
    ("source", &[]),
];
const PURE: [&str; 4] = ["sim", "scene", "games", "arcade"];
const IMPURE_WORDS: [&str; 6] = ["wgpu", "winit", "Instant", "SystemTime", "std::fs", "std::env"];
const GAMES: [&str; 4] = ["snake", "rgb", "platformer", "arena"];

/// The rules that a file breaks. Comments and tests may name anything.
fn breaches(path: &str, text: &str) -> Vec<String> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let mut parts = path.trim_end_matches(".rs").split('/');
    let (module, part) = (parts.next().unwrap(), parts.next().unwrap_or(""));
    let allowed =
        LAYERS.iter().find(|(name, _)| *name == module).unwrap_or_else(|| panic!("{module} has no layer")).1;

    let is_above = |other: &&str| ![module, "problem", "source"].contains(other) && !allowed.contains(other);
    let mut banned: Vec<_> =
        LAYERS.iter().map(|layer| layer.0).filter(is_above).map(|other| format!("crate::{other}")).collect();
    // A braced import would hide the module's name from this test.
    banned.push("crate::{".into());
    banned.extend(IMPURE_WORDS.iter().filter(|_| PURE.contains(&module)).map(|word| word.to_string()));
    let may_name =
        |game: &&str| (module, part) == ("games", game) || path == "games/mod.rs" || part == "bench_horde";
    banned.extend(
        GAMES
            .iter()
            .filter(|game| !may_name(game))
            .flat_map(|game| [format!("::{game}::"), format!("::{game};")]),
    );
    banned.into_iter().filter(|word| code.contains(word)).map(|word| format!("{path} names {word}")).collect()
}

fn sources(folder: &Path, name: &str, found: &mut Vec<(String, String)>) {
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{name}{}", entry.file_name().display());
        if entry.path().is_dir() {
            sources(&entry.path(), &format!("{name}/"), found);
        } else if name.ends_with(".rs") {
            found.push((name, std::fs::read_to_string(entry.path()).unwrap().replace('\r', "")));
        }
    }
}

#[test]
fn every_module_uses_only_those_below_it() {
    let mut files = Vec::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut files);
    files.retain(|(path, _)| !["lib.rs", "main.rs"].contains(&path.as_str()) && !path.contains("tests"));
    assert!(files.len() > 50);
    assert_eq!(files.iter().flat_map(|(path, text)| breaches(path, text)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_breach_is_caught() {
    assert_eq!(breaches("sim/a.rs", "use crate::scene::Cube;"), ["sim/a.rs names crate::scene"]);
    assert_eq!(breaches("arcade/a.rs", "Instant::now()"), ["arcade/a.rs names Instant"]);
    assert_eq!(
        breaches("games/rgb/a.rs", "use super::super::snake::Snake;"),
        ["games/rgb/a.rs names ::snake::"]
    );
}
