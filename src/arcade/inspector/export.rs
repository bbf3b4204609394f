//! Turns a moment of a run into a Rust test.

use serde_json::Value;

use crate::arcade::run::Run;
use crate::games::kit::Setup;

/// A test asserts on at most this many parts of the state.
const MOST_ASSERTIONS: usize = 12;
/// A part whose JSON is longer is taken apart.
const LONGEST_VALUE: usize = 40;

/// A file for `tests/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFile {
    /// The name of the test, and of its file without `.rs`.
    pub name: String,
    /// The code.
    pub text: String,
}

impl TestFile {
    /// The test that rebuilds a recorded run, and asserts its state at the present tick.
    pub fn of(run: &Run) -> Self {
        let (setup, status) = (run.setup(), run.status());
        let (game, tick) = (setup.cabinet.info.name, status.tick.0);
        let name = format!("{game}_{}_at_tick_{tick}", setup.mode.name)
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let script = run.tape().script(status.tick);
        let texts = [
            ("tuning", setup.tuning.changes()),
            ("level", setup.level.as_ref().map(ToString::to_string).unwrap_or_default()),
            ("script", script.to_string()),
        ];
        let texts = texts.iter().filter(|(_, text)| !text.is_empty());
        let calls: String =
            texts.clone().map(|(name, _)| format!(".{name}({})", name.to_uppercase())).collect();
        let constants: String = texts
            .map(|(name, text)| format!("\nconst {}: &str = {};\n", name.to_uppercase(), literal(text)))
            .collect();

        let mut parts = Vec::new();
        short_parts(String::new(), &run.game().report(), &mut parts);
        let assertion = |(pointer, value): &(String, String)| {
            format!("    assert_eq!(game.state({pointer:?}), {value:?});\n")
        };
        let assertions: String = parts.iter().map(assertion).collect();

        let (Setup { mode, seed, .. }, (path, kind)) = (setup, public_path(setup.cabinet.type_name()));
        let mut imports = [
            "cubecade::games::kit::{Game, Outcome}".to_owned(),
            format!("{path}::{kind}"),
            "cubecade::sim::Ticks".to_owned(),
        ];
        imports.sort();
        let imports: String = imports.iter().map(|import| format!("use {import};\n")).collect();
        let (mode, outcome, score) = (mode.name, status.outcome, status.score);
        let text = format!(
            "//! A moment of {game}, rebuilt from its inputs.\n\n{imports}\n#[test]\nfn {name}() {{\n    \
             let given = {kind}::given().mode({mode:?}).seed({seed});\n    \
             let mut game = given{calls}.start();\n    \
             game.run(Ticks({tick}));\n\n    \
             assert_eq!((game.status().outcome, game.status().score), (Outcome::{outcome:?}, {score}));\n\
             {assertions}}}\n{constants}"
        );
        Self { name, text }
    }
}

/// A string literal that keeps the text's lines.
fn literal(text: &str) -> String {
    let lines: String = text.lines().map(|line| format!("{}\n", line.escape_debug())).collect();
    format!("\"\\\n{lines}\"")
}

/// Lists the first short parts of a state, each as a JSON pointer and its JSON.
fn short_parts(pointer: String, value: &Value, parts: &mut Vec<(String, String)>) {
    /// Of a long list, only the first few are of interest.
    const FIRST_FEW: usize = 2;
    match (value, value.to_string()) {
        _ if parts.len() == MOST_ASSERTIONS => {}
        (Value::Object(fields), _) => {
            let escaped = |name: &str| name.replace('~', "~0").replace('/', "~1");
            fields
                .iter()
                .for_each(|(name, field)| short_parts(format!("{pointer}/{}", escaped(name)), field, parts));
        }
        (_, json) if json.len() <= LONGEST_VALUE => parts.push((pointer, json)),
        (Value::Array(items), _) => {
            items
                .iter()
                .take(FIRST_FEW)
                .enumerate()
                .for_each(|(index, item)| short_parts(format!("{pointer}/{index}"), item, parts));
        }
        _ => {}
    }
}

/// The module and name by which a test reaches a game's type. Ours are public in `games::NAME`.
fn public_path(type_name: &str) -> (String, &str) {
    let (module, kind) = type_name.rsplit_once("::").unwrap_or(("crate", type_name));
    let depth = if module.starts_with("cubecade::games::") { 3 } else { usize::MAX };
    (module.split("::").take(depth).collect::<Vec<_>>().join("::"), kind)
}
