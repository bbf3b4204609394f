use rayon::prelude::*;

use super::search::is_solved;
use super::*;
use crate::games::kit::{Medal, Status};

/// Slower, lower, and without the jump's forgiveness. What this hero can do leaves a person room to err.
const CLUMSY: &str = "[platformer]
hero = { run_speed = 6.4, hearts = 1 }
jump = { height = 3.15, grace_seconds = 0, nudge = 0, apex_gravity = 1, spring_height = 6.8 }";

/// The names of the text levels of which something is not so.
fn failing(is_so: impl Fn(&str) -> bool + Sync) -> Vec<&'static str> {
    let is_level = |name: &str| name.starts_with("levels/platformer/") && name.ends_with(".txt");
    let levels = Vec::from_iter(ASSETS.files.iter().filter(|(name, _)| is_level(name)));
    assert!(levels.len() >= 30);
    levels
        .par_iter()
        .filter(|(_, text)| !is_so(str::from_utf8(text).unwrap()))
        .map(|&&(name, _)| name)
        .collect()
}

#[test]
fn the_autopilot_finishes_every_level_unhurt_and_within_par() {
    let is_finished = |level: &str| {
        let mut game = start(level);
        let Status { outcome, tick, .. } = game.autopilot(Seconds(90.0)).status();
        let par = Level::parse(level, tile::ALL).unwrap().par;
        outcome == Outcome::Won
            && game.mishaps == 0
            && par.is_some_and(|par| par.medal(tick, 0) == Medal::Gold)
    };
    assert_eq!(failing(is_finished), [""; 0]);
}

#[test]
fn a_clumsy_hero_finishes_every_level_but_the_bonus_ones() {
    let is_fair = |level: &str| {
        level.contains("\ngems:") || is_solved(|| Platformer::given().level(level).tuning(CLUMSY))
    };
    assert_eq!(failing(is_fair), [""; 0]);
}

#[test]
fn every_level_has_three_gems_that_can_be_reached() {
    let has_gems =
        |level: &str| start(level).course.gems == 3 && start(level).out_of_reach(&mut |_| {}).is_empty();
    assert_eq!(failing(has_gems), [""; 0]);
}
