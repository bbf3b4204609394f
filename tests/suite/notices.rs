//! Third-party notices travel inside the program.

use std::collections::BTreeSet;
use std::process::Command;

use crate::program::Folder;

#[test]
fn the_program_alone_gives_the_fonts_licence_and_a_notice_for_each_of_its_crates() {
    let folder = Folder::new();
    folder.output("export mine");
    let read = |name| std::fs::read_to_string(folder.path("mine/assets/licences").join(name)).unwrap();
    assert!(read("unifont.md").contains("SIL OPEN FONT LICENSE"));

    let notices = read("crates.md");
    let lists = notices.lines().filter_map(|line| line.strip_prefix("- ")?.split_once(": copyright"));
    let named: BTreeSet<_> = lists.flat_map(|(names, _)| names.split(", ")).collect();
    let tree = Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--edges", "normal,no-proc-macro", "--prefix", "none"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let (tree, errors) = (String::from_utf8(tree.stdout).unwrap(), String::from_utf8_lossy(&tree.stderr));
    let used: BTreeSet<_> = tree.lines().skip(1).filter_map(|line| line.split(' ').next()).collect();
    assert!(used.contains("wgpu"), "{errors}");
    let missing: Vec<_> = used.difference(&named).collect();
    assert!(missing.is_empty(), "assets/licences/crates.md lacks {missing:?}");
}
