//! Turns a moment of a run into a Rust test.

use serde_json::Value;

use crate::arcade::run::Run;
use crate::games::kit::{Setup, Tuning, json_digest};

/// A part whose JSON is longer is taken apart.
const LONGEST_VALUE: usize = 40;
/// Of a long list only the first few items are spelt out, and of a deep state only the upper levels.
const FIRST_FEW: usize = 3;
const DEEPEST: usize = 4;

/// A test, as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFile {
    /// The name of the test, and of its file without `.rs`.
    pub name: String,
    /// The code.
    pub text: String,
    /// Whether it compiles in `tests/`. A game of the user's own may be private to its program, so
    /// its test is written to be pasted in there.
    pub stands_alone: bool,
}

impl TestFile {
    /// The test that rebuilds a recorded run, and asserts all of its state at the present tick.
    pub fn of(run: &Run) -> Self {
        let (setup, status) = (run.setup(), run.status());
        let (game, tick) = (setup.cabinet.info.name, status.tick.0);
        let name = format!("{game}_{}_at_tick_{tick}", setup.mode.name)
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let script = run.input_log().script(status.tick);
        let texts = [
            ("tuning", setup.tuning.changes()),
            ("level", setup.level.as_ref().map(ToString::to_string).unwrap_or_default()),
            ("script", script.text(setup.cabinet.info.buttons)),
        ];
        let texts = texts.iter().filter(|(_, text)| !text.is_empty());
        let calls: String =
            texts.clone().map(|(name, _)| format!(".{name}({})", name.to_uppercase())).collect();
        let constants: String = texts
            .map(|(name, text)| format!("\n    const {}: &str = {};\n", name.to_uppercase(), literal(text)))
            .collect();

        let (mut plays, mut played) = (String::new(), 0);
        for (after, printed) in run.retunes_up_to(status.tick) {
            let changes = literal(&Tuning::recalled(setup.cabinet.info, printed).changes());
            plays += &format!(
                ".run(Ticks({})).retune({changes})",
                after.0 - std::mem::replace(&mut played, after.0)
            );
        }
        let rest = tick - played;

        let (first, mut assertions) =
            (setup.start().map_or(Value::Null, |game| game.report()), String::new());
        assert_parts("", &run.game().report(), &first, &mut assertions);

        let (Setup { mode, seed, .. }, (path, kind)) = (setup, path_of(setup.cabinet.type_name()));
        let mut imports = [
            "cubecade::games::kit::{Game, Outcome}".to_owned(),
            format!("{path}::{kind}"),
            "cubecade::sim::Ticks".to_owned(),
        ];
        imports.sort();
        let imports: String = imports.iter().map(|import| format!("    use {import};\n")).collect();
        let (mode, outcome, score) = (mode.name, status.outcome, status.score);
        let stands_alone = path.starts_with("cubecade::");
        let heading = match stands_alone {
            true => format!("//! A moment of {game}, rebuilt from its inputs.\n"),
            false => format!("// A moment of {game}. Paste it at the end of the file that holds `{kind}`."),
        };
        let text = format!(
            "{heading}\n#[test]\nfn {name}() {{\n{imports}\n    \
             let given = {kind}::given().mode({mode:?}).seed({seed});\n    \
             let mut game = given{calls}.start();\n    \
             game{plays}.run(Ticks({rest}));\n\n    \
             assert_eq!((game.status().outcome, game.status().score), (Outcome::{outcome:?}, {score}));\n\
             {assertions}{constants}}}\n"
        );
        Self { name, text, stands_alone }
    }
}

/// A string literal that keeps the text's lines.
fn literal(text: &str) -> String {
    let lines: String = text.lines().map(|line| format!("{}\n", line.escape_debug())).collect();
    format!("\"\\\n{lines}\"")
}

/// Writes assertions that together cover all of a part of the state. What has changed since the
/// `first` tick is spelt out. What is too long for that, or is as it began, is covered by its digest.
fn assert_parts(pointer: &str, value: &Value, first: &Value, code: &mut String) {
    let json = value.to_string();
    let is_of_interest = pointer.is_empty() || value != first && pointer.matches('/').count() < DEEPEST;
    let is_covered = match value {
        Value::Object(fields) if is_of_interest => {
            for (name, field) in fields {
                let escaped = name.replace('~', "~0").replace('/', "~1");
                assert_parts(&format!("{pointer}/{escaped}"), field, &first[name], code);
            }
            true
        }
        _ if json.len() <= LONGEST_VALUE => {
            *code += &format!("    assert_eq!(game.state({pointer:?}), {json:?});\n");
            true
        }
        Value::Array(items) if is_of_interest => {
            for (index, item) in items.iter().enumerate().take(FIRST_FEW) {
                assert_parts(&format!("{pointer}/{index}"), item, &first[index], code);
            }
            false
        }
        _ => false,
    };
    if !is_covered {
        *code += &format!("    assert_eq!(game.digest({pointer:?}), {:?});\n", json_digest(&json));
    }
}

/// The module and name by which a test reaches a game's type. Ours are public in `games::NAME`.
fn path_of(type_name: &str) -> (String, &str) {
    let (module, kind) = type_name.rsplit_once("::").unwrap_or(("crate", type_name));
    let parts = module.split("::");
    let path: Vec<_> = match module.starts_with("cubecade::games::") {
        true => parts.take(3).collect(),
        false => ["crate"].into_iter().chain(parts.skip(1)).collect(),
    };
    (path.join("::"), kind)
}
