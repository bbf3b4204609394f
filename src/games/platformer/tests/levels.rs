use super::search::is_solved;
use super::*;

/// Slower, lower, and without the jump's forgiveness. What this hero can do leaves a person room to err.
const CLUMSY: &str = "[platformer]
hero = { run_speed = 6.4, hearts = 1 }
jump = { height = 3.15, grace_seconds = 0, nudge = 0, apex_gravity = 1, spring_height = 6.8 }";

/// The autopilot finishes it unhurt, so does a clumsy hero, and each of its three gems can be reached.
fn is_finished_and_fair(level: &str) {
    let mut game = start(level);
    game.autopilot(Seconds(60.0));
    assert_eq!(
        (game.status().outcome, game.ticks_of(|event| matches!(event, Event::Hurt { .. }))),
        (Outcome::Won, vec![])
    );
    assert!(is_solved(|| Platformer::given().level(level).tuning(CLUMSY)));

    let grid = level[level.find("\n\n").expect("headings")..].replace('G', ".");
    assert_eq!(grid.matches('*').count(), 3);
    for (at, _) in grid.match_indices('*') {
        let goal_at_gem = format!("{}G{}", &grid[..at], &grid[at + 1..]);
        assert!(is_solved(|| Platformer::given().level(&goal_at_gem)), "{goal_at_gem}");
    }
}

macro_rules! levels {
    ($($test:ident: $file:literal,)*) => {$(
        #[test]
        fn $test() {
            is_finished_and_fair(include_str!(concat!("../../../../assets/levels/platformer/classic/", $file)));
        }
    )*};
}

levels! {
    first_steps_can_be_finished: "01-first-steps.txt",
    stomping_ground_can_be_finished: "02-stomping-ground.txt",
    thorn_field_can_be_finished: "03-thorn-field.txt",
    treetops_can_be_finished: "04-treetops.txt",
    prickly_hollow_can_be_finished: "05-prickly-hollow.txt",
    the_ferry_can_be_finished: "06-the-ferry.txt",
    hop_hall_can_be_finished: "07-hop-hall.txt",
    spring_peak_can_be_finished: "08-spring-peak.txt",
    ram_ridge_can_be_finished: "09-ram-ridge.txt",
    the_summit_can_be_finished: "10-the-summit.txt",
}
