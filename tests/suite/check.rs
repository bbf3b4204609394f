//! `cubecade check`, run as a user runs it.

use std::fs;

use crate::program::Folder;

const WALK: &str = "P..G\n####\n";
const WALLED_OFF: &str = "########\n#P..#.G#\n########\n";
const LOOK: &str = "fn surface(s: Surface) -> vec3f {\n    return vec3f(1.0);\n}\n";

fn names(folder: &Folder) -> Vec<String> {
    let top = folder.path("");
    cubecade::files::list_folder(&top).map(|path| path.file_name().unwrap().display().to_string()).collect()
}

#[track_caller]
pub fn assert_says(printed: &str, expected: &str) {
    assert!(printed.contains(expected), "expected `{expected}` in:\n{printed}");
}

#[test]
fn everything_shipped_is_sound_and_checking_it_all_writes_nothing() {
    let folder = Folder::with(&[("assets/levels/platformer/mine.txt", WALK)]);
    let printed = folder.output("check");
    assert_says(&printed, "mine.txt: ok, a level for platformer, 4 by 2 cells: the goal can be reached");
    assert_says(&printed, "11-windmill-way.tmx: the goal can be reached");
    assert_eq!(names(&folder), ["mine.txt"]);
}

#[test]
fn each_kind_of_file_is_told_by_what_it_holds_and_faulted_at_its_line() {
    let files = [
        ("a.wgsl", LOOK, ("1.0", "one"), "ok, a look", "a.wgsl:2:18: "),
        (
            "a.toml",
            "[snake]\nstep_seconds = 0.1",
            ("0.1", "0"),
            "ok, tuning for snake",
            "a.toml:2:1: `snake.step_seconds` must be",
        ),
        (
            "a.toml",
            "[arena.grunt]\nfigure = 'Hero'",
            ("Hero", "heor"),
            "ok, tuning for arena",
            "a.toml:2:1: unknown figure `heor`",
        ),
        (
            "a.toml",
            "like = 'meadow'",
            ("meadow", "medow"),
            "ok, a palette",
            "a.toml:1:1: unknown palette `medow`",
        ),
        (
            "a.toml",
            "[setting]\nclouds = 1",
            ("1", "2"),
            "ok, a palette",
            "a.toml:2:1: `clouds` must be from 0 to 1",
        ),
        (
            "a.toml",
            "[body]\ncubes = [{ at = [0, 0, 0], size = [1, 1, 1], paint = '#ffffff' }]",
            ("#ffffff", "red"),
            "ok, a figure",
            "a.toml:2:54: ",
        ),
        ("clips.toml", "[idle]\nseconds = 1", ("1", "inf"), "ok, clips", "clips.toml:2:11: "),
        ("a.txt", "# Off we go\n30 tap jump", ("jump", "jmup"), "ok, a script", "a.txt:2:8: unknown button"),
        ("a.txt", "P~M", ("M", "?"), "ok, a level for arena", "a.txt:1:3: unknown character `?`"),
        (
            "a.txt",
            "setting: snake-night\nP#",
            ("night", "nihgt"),
            "ok, a level for snake",
            "a.txt:1:10: unknown setting",
        ),
        (
            "a.txt",
            "model: windmill 0 0\nP#",
            ("windmill", "mill"),
            "ok, a level for platformer",
            "a.txt:1:8: unknown model",
        ),
    ];
    for (name, text, (right, wrong), sound, fault) in files {
        let (folder, command) = (Folder::with(&[(name, text)]), format!("check {name}"));
        assert_says(&folder.output(&command), sound);
        folder.write(name, text.replace(right, wrong));
        assert_says(&folder.failure(&command), fault);
    }
}

#[test]
fn every_fault_under_the_root_is_given_once_with_its_source_line() {
    let folder = Folder::with(&[
        ("shaders/looks/mine.wgsl", &LOOK.replace("1.0", "one")),
        ("assets/levels/snake/maze/mine.txt", "P.G"),
        ("assets/figures/hero.vox", "VOX "),
        ("assets/sound/mine.tune", "nonsense"),
        ("assets/tuning/mine.toml", "[rgb]"),
    ]);
    let printed = folder.failure("check");
    assert_says(&printed, "\n        return vec3f(one);\n                     ^\n");
    assert_says(
        &printed,
        "mine.toml: note: the arcade does not read it here: it belongs in assets/tuning/rgb.toml",
    );
    assert!(printed.ends_with("\n4 faults."), "{printed}");
}

#[test]
fn a_level_is_for_the_game_of_its_folder_unless_another_is_asked_for() {
    let folder = Folder::with(&[("arena/a.txt", "P.M\n###")]);
    assert_says(&folder.output("check arena"), "a level for arena");
    assert_says(&folder.failure("check arena --game snake"), "a.txt:1:3: unknown character `M`");
}

#[test]
fn the_script_that_is_written_wins_and_never_replaces_a_users_own() {
    let folder = Folder::with(&[("a.txt", WALK), ("a.script", "1 tap jump")]);
    for _ in 0..2 {
        assert_says(&folder.output("check a.txt"), "--level a.txt --script a_2.script");
    }
    assert_says(&folder.output("sim platformer --level a.txt --script a_2.script"), r#""outcome":"won""#);
    let edited = fs::read_to_string(folder.path("a_2.script")).unwrap() + "99 tap jump\n";
    folder.write("a_2.script", edited);
    folder.output("check a.txt");
    assert_eq!(names(&folder), ["a.script", "a.txt", "a_2.script", "a_3.script"]);
}

#[test]
fn a_goal_behind_a_wall_is_unreachable_and_the_nearest_cell_is_shown() {
    let printed = Folder::with(&[("a.txt", WALLED_OFF)]).failure("check a.txt");
    assert_says(&printed, "a.txt: the goal is unreachable");
    assert_says(&printed, "#P.@#.G#");
}

#[test]
fn a_setting_that_lacks_the_games_paints_is_refused_until_it_is_like_one_that_has_them() {
    let paints = "[paints]\nturf = '#123456'";
    let folder =
        Folder::with(&[("a.txt", &format!("setting: dusk\n{WALK}")), ("assets/palettes/dusk.toml", paints)]);
    assert_says(
        &folder.failure("check a.txt"),
        "a.txt:1:10: the palette `dusk` lacks paints that platformer",
    );
    folder.write("assets/palettes/dusk.toml", format!("like = 'meadow'\n{paints}"));
    folder.output("check a.txt");
}

#[test]
fn palettes_that_are_like_each_other_in_a_ring_are_refused() {
    let folder =
        Folder::with(&[("assets/palettes/a.toml", "like = 'b'"), ("assets/palettes/b.toml", "like = 'a'")]);
    assert_says(&folder.failure("check assets/palettes/a.toml"), "in a ring");
}
