use std::collections::BTreeSet;

use super::*;

const LEVELS: [&str; 3] = [
    include_str!("../../../../assets/levels/arena/waves/01-courtyard.txt"),
    include_str!("../../../../assets/levels/arena/waves/02-forge.txt"),
    include_str!("../../../../assets/levels/arena/waves/03-glacier.txt"),
];

/// One monster of a kind, two cells from the hero in an open yard.
fn duel(kind: &str) -> Scenario<Arena> {
    let mut arena = room(&format!("{0}\n{0}\n....P.......\n{0}\n{0}", "............")).start();
    let kind = arena.crowd.kinds.iter().position(|known| known.name == kind).unwrap();
    arena.spawn(kind as u16, vec2(6.5, 2.5), Idle);
    arena
}

/// Kills each monster as it arrives, and gives the kinds that came in each wave.
pub fn roll_call(given: Given<Arena>) -> Vec<BTreeSet<String>> {
    let (mut arena, mut waves) = (given.mode("waves").start(), Vec::new());
    while arena.status().outcome == Outcome::Playing {
        for event in arena.tick().events().to_vec() {
            match event {
                Event::WaveBegan { .. } => waves.push(BTreeSet::new()),
                Event::Arrived { monster } => {
                    waves.last_mut().unwrap().insert(arena.monster(monster).kind.to_owned());
                    arena.wound(monster, u32::MAX, Vec2::ZERO);
                }
                _ => {}
            }
        }
    }
    assert_eq!(arena.status().outcome, Outcome::Won);
    waves
}

#[test]
fn kinds_join_as_the_waves_go_on_and_the_last_wave_wins() {
    let waves = roll_call(Arena::given().set("arena.waves.variety=0"));
    assert_eq!(waves.iter().map(BTreeSet::len).collect::<Vec<_>>(), [1, 3, 4, 5, 7, 8, 8, 9, 10]);
}

#[test]
fn a_kind_that_a_user_adds_by_stats_and_model_alone_comes_in_the_waves() {
    let waves =
        roll_call(Arena::given().tuning("[arena.ghost]\nlike = 'grunt'\nfigure = 'hero'\nfirst_wave = 2"));
    assert_eq!([0, 1].map(|wave| waves[wave].contains("ghost")), [false, true]);
}

#[test]
fn waves_come_on_a_level_with_no_gates_or_with_sealed_ones() {
    for level in ["P", "P...#S"] {
        let mut arena = room(level).mode("waves").set("arena.waves.variety=0").start();
        assert!(arena.run(Seconds(6.0)).monsters().all(|monster| monster.position.x < 4.0));
        assert_eq!((arena.crowd.alive, arena.audit()), (5, Ok(())));
    }
}

#[test]
fn a_slam_lands_after_its_wind_up_where_the_player_stood() {
    assert_eq!(hurts(duel("brute").run(Seconds(1.0))), [2 + 48]);
    assert!(hurts(duel("brute").run(Ticks(20)).hold(Left).run(Ticks(40))).is_empty());
}

#[test]
fn a_flinch_breaks_off_a_wind_up() {
    let mut arena = duel("brute");
    arena.run(Ticks(20)).wound(0, 1, Vec2::ZERO);
    assert_eq!((arena.crowd.minds[0].warning, hurts(arena.run(Seconds(1.5)))), (None, vec![]));
}

#[test]
fn a_shot_flies_and_can_be_dodged_or_struck_down() {
    let fired = || {
        let mut arena = duel("spitter");
        arena.heroes[0].position.x = 1.5;
        arena.run_until(|arena| !arena.shots.0.is_empty());
        arena
    };
    assert_eq!(hurts(fired().run(Seconds(1.0))).len(), 1);
    assert!(hurts(fired().hold(Up).run(Seconds(1.0))).is_empty());
    assert!(hurts(fired().run(Ticks(35)).tap(Attack).run(Seconds(0.5))).is_empty());
}

#[test]
fn a_wall_stops_a_shot() {
    let mut arena =
        room("M...P\n...#.").set("arena.grunt.attack=shot").set("arena.grunt.attack_range=6").start();
    arena.run(Ticks(2)).shots.0[0].position.y = 0.5;
    arena.heroes[0].position.y = 0.5;
    assert_eq!((hurts(arena.run(Ticks(55))), arena.shots.0.len()), (vec![], 0));
}

#[test]
fn a_boss_plays_rings_slams_and_a_spiral_in_turn() {
    let mut arena = duel("warlord");
    let strikes = arena.run(Seconds(15.0)).ticks_of(|event| matches!(event, Event::Struck { .. }));
    let in_pattern = |pattern| strikes.iter().filter(|&&tick| tick / 300 == pattern).count();
    assert_eq!([0, 1, 2].map(in_pattern), [3, 3, 21]);
}

#[test]
fn kills_in_a_row_multiply_the_score_until_the_hero_is_hurt() {
    let mut arena = room("P#MMMMMM").mode("waves").start();
    (0..5).for_each(|monster| arena.wound(monster, 30, Vec2::ZERO));
    arena.hurt_hero(Player::ONE, 1);
    arena.wound(5, 30, Vec2::ZERO);
    assert_eq!(arena.status().score, 4 * 10 + 20 + 10);
}

#[test]
fn the_autopilot_clears_every_arena() {
    for level in LEVELS {
        let mut arena = Arena::given().mode("waves").level(level).start();
        assert_eq!(arena.autopilot(Seconds(600.0)).status().outcome, Outcome::Won, "{level}");
    }
}
