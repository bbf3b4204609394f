//! `docs/state-machines.md` is drawn from the graphs that the inspector shows.

use std::fmt::Write;

use cubecade::games::GAMES;
use cubecade::games::kit::Language;
use cubecade::sim::fsm::Edge;

const INTRODUCTION: &str = "\
# State machines

`#[state_machine]` derives each graph from the `match` in its machine's `next`. A test draws them here,
and the [inspector](inspector.md) shows them live. `Any` stands for every state, and a reason lacks the numbers
that the inspector fills in. Of two transitions that
both apply, the one that is listed first is taken. [A monster's mind](learn/mind.md) shows how to write one.
";

#[test]
fn the_diagrams_in_the_docs_are_the_machines_graphs() {
    let mut page = INTRODUCTION.to_owned();
    for (game, (name, edges)) in
        GAMES.iter().flat_map(|game| game.info.machines.iter().map(move |machine| (game.info, machine)))
    {
        writeln!(
            page,
            "\n## [{}](games/{}.md): {name}\n\n```mermaid\nstateDiagram-v2\n    direction LR",
            Language::default().text(game.title),
            game.name
        )
        .unwrap();
        edges.iter().for_each(|Edge { from, to, reason }| {
            writeln!(page, "    {from} --> {to}: {}", reason.replace(':', ",")).unwrap()
        });
        page += "```\n";
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/state-machines.md");
    if std::env::var_os("CUBECADE_BLESS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), page, "run again with CUBECADE_BLESS=1");
}
