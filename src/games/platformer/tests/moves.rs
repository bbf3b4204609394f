//! The dash, the wall jump, the blocks and the bosses.

use super::search::is_solved;
use super::*;

fn solves(level: &str) -> bool {
    is_solved(|| Platformer::given().level(level))
}

#[test]
fn a_level_gives_only_the_moves_that_it_names() {
    let gap = "P...........G\n###.........#";
    let shaft = format!("#...G\n{}#P..#\n#####", "#...#\n".repeat(7));
    assert_eq!([gap, &shaft].map(solves), [false; 2]);
    assert!(solves(&format!("rules: dash\n{gap}")) && solves(&format!("rules: walls\n{shaft}")));
    assert!(solves(&gap.replacen("P.", "P>", 1)) && solves(&shaft.replacen("P.", "PW", 1)));
}

#[test]
fn there_is_one_dash_to_a_flight() {
    let mut game = start(&format!("rules: dash\nP\n{}{}", ".\n".repeat(30), "#".repeat(30)));
    game.tap(Dash).run(Seconds(0.6)).tap(Dash).run_until(|game| game.heroes[0].grounded).tap(Dash).tick();
    assert_eq!(game.ticks_of(|event| *event == Event::Dashed).len(), 2);
}

#[test]
fn a_crumbling_block_holds_for_a_moment_and_grows_back() {
    let mut game = start("P\n%\n.\n#");
    let height =
        |game: &mut Scenario<Platformer>, seconds| game.run(Seconds(seconds)).heroes[0].position.y as i32;
    assert_eq!([height(&mut game, 0.4), height(&mut game, 0.6)], [3, 1]);
    assert!(!game.has_block(IVec2::new(0, 2)) && game.run(Seconds(2.0)).has_block(IVec2::new(0, 2)));
}

#[test]
fn a_switch_flips_the_blocks_once_for_each_touch() {
    let mut game = start("#######\nP!.1.2G\n#######");
    game.hold(Right).run(Seconds(2.0));
    assert_eq!(
        (game.heroes[0].position.x as i32, game.ticks_of(|event| *event == Event::Flipped).len()),
        (4, 1)
    );
}

#[test]
fn doors_open_with_the_last_key() {
    let mut game = start("########\n#K.P.KDG\n########");
    assert_eq!(game.hold(Right).run(Seconds(2.0)).status().outcome, Outcome::Playing);
    game.release(Right).hold(Left).run(Seconds(1.0)).release(Left).hold(Right);
    assert_eq!(game.run(Seconds(2.0)).status().outcome, Outcome::Won);
}

#[test]
fn a_fall_costs_a_heart_unless_the_level_is_forgiving() {
    let hearts = |rules| start(&format!("{rules}P.\n#.")).hold(Right).run(Seconds(1.0)).heroes[0].hearts;
    assert_eq!(["", "rules: forgiving\n"].map(hearts), [2, 3]);
}

#[test]
fn a_turret_hurts_from_afar_and_a_flyer_keeps_to_its_range() {
    let mut game = start(".....F....\n..........\nP.......T.\n##########");
    let places = Vec::from_iter((0..130).map(|_| game.tick().monsters[0].position));
    assert!(
        places.iter().all(|at| at.y == places[0].y && (at.x - 5.5).abs() < 2.1) && places[60] != places[0]
    );
    assert_eq!(game.ticks_of(|event| *event == Event::Hurt { by: Blow::Monster }).len(), 1);
}

#[test]
fn every_boss_beats_a_hero_who_stands_and_holds_the_door() {
    for kind in ["", "mole", "ram", "engine"] {
        let mut game =
            start(&format!("rules: {kind}\n{}#...P......Z....DG\n{}", ".\n".repeat(9), "#".repeat(18)));
        assert_eq!(
            (game.run(Seconds(40.0)).status().outcome, game.blocks.opened_at),
            (Outcome::Lost, None),
            "{kind}"
        );
    }
}
