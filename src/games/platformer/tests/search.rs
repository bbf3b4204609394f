use glam::ivec2;

use super::*;

fn solve(level: &str) -> Option<Verdict> {
    start(level).solve(&mut |_| {})
}

fn gap(cells: usize) -> String {
    format!("P..{0}.G\n###{0}##", ".".repeat(cells))
}

/// Whether the search finds a script that wins when it is printed, read and played.
pub fn is_solved(given: impl Fn() -> crate::games::kit::Given<Platformer>) -> bool {
    let Some(Verdict::Reached(script)) = given().start().solve(&mut |_| {}) else { return false };
    given().script(&script.text(&[])).start().run(script.end()).status().outcome == Outcome::Won
}

#[test]
fn the_widest_gap_that_can_be_jumped_is_solved_and_the_next_is_not() {
    let can_be_jumped = |cells| {
        (0..40).any(|run_up| {
            let mut game = start(&gap(cells));
            game.hold(Right).run(Ticks(run_up)).hold(Jump).run(Seconds(2.0)).core.outcome() == Outcome::Won
        })
    };
    assert_eq!([7, 8].map(can_be_jumped), [true, false]);
    assert!(is_solved(|| Platformer::given().level(&gap(7))));
    assert_eq!(solve(&gap(8)), Some(Verdict::NotFound(ivec2(3, 1))));
}

#[test]
fn only_a_goal_that_is_walled_in_is_called_unreachable() {
    assert!(matches!(solve("....###\nP.M.#G#\n#######"), Some(Verdict::Unreachable(_))));
    for level in ["....G\n...##\n...##\n...##\nP..##\n#####", "P.M..........G\n####.........#"] {
        assert!(matches!(solve(level), Some(Verdict::NotFound(_))), "{level}");
    }
}

#[test]
fn a_long_corridor_full_of_monsters_is_solved() {
    let monsters = format!("{}M", ".".repeat(24)).repeat(163);
    let level = format!("{}\nP{monsters:.<4094}G\n{}", ".\n".repeat(4), "#".repeat(4096));
    assert!(is_solved(|| Platformer::given().level(&level)));
}

#[test]
fn a_search_that_runs_out_of_budget_says_so_and_reports_progress() {
    let (game, mut spent) = (start(&format!("P{}G\n{}", ".".repeat(900), "#".repeat(902))), 0.0);
    let verdict = autopilot::solve(&game, 1000, &mut |share| spent = share);
    assert!(matches!(verdict, Some(Verdict::GaveUp(cell)) if cell.x > 10), "{verdict:?}");
    assert_eq!(spent, 1.0);
}

#[test]
fn the_search_goes_on_from_the_checkpoint_after_spikes_that_cannot_be_avoided() {
    assert!(is_solved(|| Platformer::given().level("#P##\n#.##\n#^##\n#CG#\n####")));
}

#[test]
fn a_script_holds_buttons_as_a_person_would_write_it() {
    let Some(Verdict::Reached(script)) = solve("P..G\n####") else { panic!("no script") };
    assert!(script.text(&[]).starts_with("1 hold right\n"), "{script:?}");
}

#[test]
fn a_sandbox_has_nothing_to_solve() {
    assert_eq!(solve("P.M\n###"), None);
}

#[test]
fn the_search_and_the_autopilot_use_all_that_a_player_can() {
    for level in [
        "....G\n....#\n....#\n....#\n....#\nP.#M#\n#####",
        "#####\n#P..#\n##=##\n#G..#\n#####",
        "P..............G\n#LL------------#",
        "#######\n#P.B.G#\n#######",
        "G.........\n####......\n####...==.\n####......\n####P...S.\n##########",
    ] {
        assert!(is_solved(|| Platformer::given().level(level)), "{level}");
        assert_eq!(start(level).autopilot(Seconds(60.0)).status().outcome, Outcome::Won, "{level}");
    }
}

#[test]
fn the_autopilot_takes_over_in_mid_air() {
    let mut game = start(&gap(4));
    game.hold(Right).run(Ticks(20)).hold(Jump).run(Ticks(8)).autopilot(Seconds(10.0));
    assert_eq!((game.status().outcome, game.heroes[0].hearts), (Outcome::Won, 3));
}

#[test]
fn a_jump_that_needs_exact_timing_is_found() {
    let rows = [
        "............^.......",
        "P...........#.......",
        "#####...............",
        "..................G.",
        "..............######",
    ];
    assert!(is_solved(|| Platformer::given().level(&format!("{}{}", ".\n".repeat(6), rows.join("\n")))));
}
