use super::*;
use crate::games::kit::Pose;

const HALL: &str = "P...........M";

/// A tough grunt that has struck once, on tick 2.
fn after_first_strike() -> Scenario<Arena> {
    let mut arena = room("MP...........").set("arena.grunt.health=1000").start();
    arena.run_until(|arena| state(arena) == Combat);
    arena
}

fn put_hero_at(arena: &mut Arena, distance: f32) {
    arena.heroes[0].position = arena.monster(0).position + Vec2::X * distance;
}

#[test]
fn a_monster_takes_its_numbers_from_its_kind() {
    let mut arena = room(HALL)
        .tuning("[arena.grunt]\nhealth = 7\ndamage = 3\nspeed = 6\nchase_range = 20\nattack_range = 3")
        .start();
    let before = distance(arena.run(Ticks(30)));
    assert!((before - distance(arena.run(Ticks(30))) - 3.0).abs() < 0.01);
    arena.run_until(|arena| state(arena) == Combat);
    assert!((2.9..=3.0).contains(&distance(&arena)));
    assert_eq!((arena.monster(0).health, arena.heroes[0].health), (7, 999_997));
}

#[test]
fn classic_is_won_when_the_last_monster_dies_and_the_dead_stay() {
    let mut arena = room("M.P.M").start();
    arena.wound(0, 30, Vec2::ZERO);
    assert_eq!(arena.tick().status().outcome, Outcome::Playing);
    arena.wound(1, 30, Vec2::ZERO);
    assert_eq!(arena.tick().status().outcome, Outcome::Won);
    assert_eq!(
        arena.run(Seconds(5.0)).monsters().map(|monster| monster.state).collect::<Vec<_>>(),
        [Dead; 2]
    );
}

#[test]
fn idle_waits_and_then_patrols() {
    let mut arena = room("P#....M....").start();
    let home = arena.monster(0).position;
    assert_eq!(arena.run(Seconds(0.5)).monster(0).position, home);
    assert_eq!(states(&mut arena, 10.0)[..3], [Idle, Patrol, Idle]);
    assert_ne!(arena.monster(0).position, home);
}

#[test]
fn idle_and_patrol_turn_to_chase_on_seeing_the_player_within_chase_range() {
    for calm in [Idle, Patrol] {
        let mut arena = room("M...........P").set("arena.grunt.speed=0").start();
        arena.run_until(|arena| state(arena) == calm);
        put_hero_at(&mut arena, 7.01);
        assert_eq!(state(arena.tick()), calm);
        put_hero_at(&mut arena, 7.0);
        assert_eq!(state(arena.tick()), Chase);
    }
}

#[test]
fn a_player_on_the_border_of_the_chase_range_causes_no_flicker() {
    let mut arena = room("M...........P").set("arena.grunt.speed=0").start();
    for distance in [6.9, 7.1].repeat(20) {
        put_hero_at(&mut arena, distance);
        assert_eq!(state(arena.tick()), Chase);
    }
    put_hero_at(&mut arena, 8.1);
    assert_eq!(state(arena.tick()), Idle);
}

#[test]
fn entering_combat_faces_the_player_sets_the_animator_and_strikes_at_once() {
    let mut arena = room("M...P").start();
    assert_eq!(arena.tick().crowd.minds[0].animator.get(Param::Chase), 1);
    arena.run_until(|arena| state(arena) == Combat);
    let animator = arena.crowd.minds[0].animator;
    assert_eq!([Param::Chase, Param::Patrol].map(|flag| animator.get(flag)), [0, 0]);
    assert_eq!((animator.clip(), arena.crowd.bodies[0].facing), (Pose::Attack, Vec2::X));
    assert_eq!(hurts(&arena), [arena.now().0]);
}

#[test]
fn strikes_come_exactly_an_interval_apart() {
    for (interval, ticks) in [(1.0, 60), (0.35, 21), (0.01, 1)] {
        let mut arena = room("PM").set(&format!("arena.grunt.attack_interval={interval}")).start();
        assert_eq!(hurts(arena.run(Ticks(2 + 3 * ticks))), [0, 1, 2, 3].map(|strike| 2 + strike * ticks));
    }
}

#[test]
fn combat_waits_out_the_interval_at_any_distance_and_then_judges_again() {
    for (distance, then, strikes) in [(1.1, Combat, 2), (5.0, Chase, 1), (7.5, Idle, 1)] {
        let mut arena = after_first_strike();
        put_hero_at(&mut arena, distance);
        assert_eq!(states(&mut arena, 59.0 / 60.0), [Combat]);
        assert_eq!((state(arena.tick()), hurts(&arena).len()), (then, strikes));
    }
}

#[test]
fn a_dead_player_means_idle_at_once_and_no_more_strikes() {
    let mut arena = Arena::given()
        .level("MP.M")
        .set("arena.player.health=20")
        .set("arena.player.invulnerable_seconds=0")
        .start();
    arena.run_until(|arena| arena.heroes[0].health == 0);
    assert!(arena.now() < Ticks(60), "the first monster is in mid-interval");
    assert!(arena.monsters().all(|monster| monster.state == Idle));
    assert_eq!((states(&mut arena, 10.0), arena.status().outcome), (vec![Idle], Outcome::Lost));
    assert_eq!(arena.ticks_of(|event| matches!(event, Event::Struck { .. })).len(), 2);
}

#[test]
fn a_strike_hits_the_player_of_its_own_run() {
    let mut arena = after_first_strike();
    let earlier = arena.game.clone();
    arena.run(Seconds(1.0));
    assert_eq!((earlier.heroes[0].health, arena.heroes[0].health), (999_990, 999_980));
}

#[test]
fn damage_leads_to_got_hit_from_any_living_state_and_no_health_to_dead() {
    for (level, from) in [("P#.M.", Idle), ("P#.M.", Patrol), ("P..M.", Chase), ("P..M.", Combat)] {
        for (damage, to) in [(29, GotHit), (30, Dead)] {
            let mut arena = room(level).start();
            arena.run_until(|arena| state(arena) == from).wound(0, damage, Vec2::ZERO);
            assert_eq!(state(&arena), to);
        }
    }
}

#[test]
fn the_dead_never_strike_even_from_a_wind_up() {
    let mut arena = room("PM#M").set("arena.grunt.wind_up_seconds=0.5").start();
    arena.run(Ticks(20)).wound(0, 30, Vec2::ZERO);
    assert_eq!((states(&mut arena, 5.0), hurts(&arena)), (vec![Dead], vec![]));
}

#[test]
fn after_a_flinch_it_judges_again() {
    for (distance, then) in [(1.1, Combat), (5.0, Chase), (7.5, Idle)] {
        let mut arena = room("M...........P").start();
        arena.wound(0, 1, Vec2::ZERO);
        put_hero_at(&mut arena, distance);
        assert_eq!([state(arena.run(Ticks(17))), state(arena.tick())], [GotHit, then]);
    }
}

#[test]
fn the_interval_outlives_a_flinch_and_bars_combat() {
    let mut arena = after_first_strike();
    arena.wound(0, 1, Vec2::ZERO);
    assert_eq!(states(&mut arena, 1.0), [GotHit, Chase, Combat]);
    assert_eq!(hurts(&arena), [2, 62]);
}

#[test]
fn rapid_hits_never_lock_a_monster_for_good() {
    let mut arena = after_first_strike();
    for _ in 0..600 {
        arena.tick().wound(0, 1, Vec2::ZERO);
    }
    let hurts = hurts(&arena);
    assert!(hurts.len() >= 8 && hurts.windows(2).all(|pair| pair[1] - pair[0] >= 60), "{hurts:?}");
}

#[test]
fn nobody_sees_or_strikes_through_a_wall() {
    for level in ["P#M", "P#\n#M"] {
        let mut arena = room(level).set("arena.grunt.attack_range=5").set("arena.player.reach=5").start();
        assert!(states(arena.hold(Attack), 10.0).iter().all(|state| matches!(state, Idle | Patrol)));
        assert_eq!((hurts(&arena).len(), arena.monster(0).health), (0, 30));
    }
}

#[test]
fn a_chaser_finds_its_way_round_walls() {
    let level = "
        .......#...
        .#####.#.#.
        .#..M#...#P
        .#.#######.
        ...#.......";
    let mut arena = room(level).set("arena.grunt.chase_range=30").start();
    arena.wound(0, 1, Vec2::ZERO);
    assert_eq!(states(&mut arena, 13.0), [GotHit, Chase, Combat]);
}

#[test]
fn a_chaser_reaches_the_player_in_any_maze_with_a_way_through() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut cell = |at| match at {
            0 => 'P',
            131 => 'M',
            _ if at % 12 == 11 && at < 120 => '\n',
            _ if at == 120 || !random.chance(0.28) => '.',
            _ => '#',
        };
        let level: String = (0..132).map(&mut cell).collect();
        let mut arena = room(&level).set("arena.grunt.chase_range=30").set("arena.grunt.size=2").start();
        arena.tick().wound(0, 1, Vec2::ZERO);
        let has_way = arena.crowd.flows[0].steps(cell_at(arena.monster(0).position)).is_some();
        assert!(states(&mut arena, 16.0).contains(&Combat) || !has_way, "{level}");
    }
}

#[test]
fn a_pool_stops_feet_but_not_sight() {
    let mut arena = room("P~~M").start();
    assert_eq!(states(&mut arena, 3.0), [Idle, Chase]);
    assert!(arena.monster(0).position.x > 3.3);
}

#[test]
fn a_pack_files_through_a_door_and_spreads_round_the_player() {
    let level = "
        MMM..#.......
        MMM..#.......
        MMM......P...
        MMM..#.......
        MMM..#.......";
    let mut arena = room(level).set("arena.grunt.chase_range=30").start();
    (0..15).for_each(|monster| arena.wound(monster, 1, Vec2::ZERO));
    for _ in 0..900 {
        assert!(closest_pair(arena.tick()) > 0.45, "{} at {}", closest_pair(&arena), arena.now());
    }
    assert!(arena.monsters().all(|monster| monster.position.x > 6.0));
    assert!(arena.monsters().filter(|monster| monster.state == Combat).count() >= 5);
}

#[test]
fn a_check_names_a_monster_that_is_walled_off_but_not_one_beyond_a_narrow_pool() {
    use crate::games::kit::Verdict::OutOfReach;
    let verdict = |level: &str| Arena::given().level(level).start().solve(&mut |_| {});
    assert_eq!(verdict("P.M#.M."), Some(OutOfReach(glam::ivec2(5, 0))));
    assert_eq!(verdict("P.~~~.M"), Some(OutOfReach(glam::ivec2(6, 0))));
    assert_eq!([verdict("P.#.M\n....."), verdict("P.~.M")], [None, None]);
    let mut across_a_pool = Arena::given().level("P.~.M").start();
    across_a_pool.hold(Button::Right).hold(Button::Attack).run(Seconds(30.0));
    assert_eq!(across_a_pool.status().outcome, Outcome::Won);
}
