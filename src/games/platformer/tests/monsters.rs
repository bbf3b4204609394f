use super::*;
use crate::games::kit::{Param, Pose};

const LEDGE: &str = "P....M...\n#..######";

/// The first monster after each tick of a minute, and the run that it was in.
fn trace(level: &str, seed: u64) -> (Vec<Monster>, Scenario<Platformer>) {
    let mut game = Platformer::given().level(level).seed(seed).start();
    let after_tick = |_| {
        assert_eq!(game.tick().audit(), Ok(()));
        game.monsters[0].clone()
    };
    ((0..3600).map(after_tick).collect(), game)
}

fn plain() -> String {
    format!("P{0}M{0}\n#.{1}", ".".repeat(130), "#".repeat(260))
}

fn is_think(event: &Event) -> bool {
    matches!(event, Event::Thought { .. })
}

fn is_turn(event: &Event) -> bool {
    matches!(event, Event::Turned { .. })
}

#[test]
fn it_stands_until_its_first_think_at_three_seconds() {
    let (trace, game) = trace(LEDGE, 1);
    assert!(trace[..179].iter().all(|monster| monster.speed == 0 && monster.position == trace[0].position));
    assert_eq!(game.ticks_of(is_think)[0], 180);
}

#[test]
fn a_think_picks_a_whole_speed_up_to_two_and_the_next_comes_in_two_to_five_seconds() {
    let mut speeds = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let (trace, game) = trace(&plain(), seed);
        assert!(game.ticks_of(is_think).windows(2).all(|pair| (120..=300).contains(&(pair[1] - pair[0]))));
        let step = |pair: &[Monster]| (pair[1].position.x - pair[0].position.x) * 60.0;
        assert!(trace.windows(2).all(|pair| (step(pair) - f32::from(pair[1].speed)).abs() < 0.01));
        speeds.extend(trace.iter().map(|monster| monster.speed));
    }
    assert!(speeds.into_iter().eq(-2..=2));
}

#[test]
fn exactly_one_think_is_ever_pending() {
    let mut game = start(LEDGE);
    for _ in 0..3600 {
        assert!(game.tick().core.timers.of(Monster::owner(0)).map(|timer| timer.value).eq([Timer::Think]));
    }
}

#[test]
fn one_that_has_landed_on_a_brink_does_not_feel_the_ground_beyond_the_gap() {
    let given = || Platformer::given().level("P......M...\n#.###.###.#");
    for (seed, brink) in (0..8).flat_map(|seed| [(seed, 5.7), (seed, 9.3)]) {
        let mut game = given().set("platformer.monster.look_ahead_seconds=0.45").seed(seed).start();
        game.monsters[0].position.x = brink;
        (0..600).for_each(|_| assert_eq!(game.tick().audit(), Ok(()), "seed {seed}, from {brink}"));
    }
}

#[test]
fn gravity_acts_before_the_first_think() {
    assert_eq!(start("P.M\n...\n...\n#.#").run(Seconds(1.0)).monsters[0].position, glam::vec2(2.5, 1.4));
}

#[test]
fn it_turns_as_its_ray_leaves_the_ledge_and_puts_off_its_think_for_five_seconds() {
    for seed in 0..10 {
        let mut game = Platformer::given().level(LEDGE).seed(seed).start();
        let monster = &game.run_until(|game| game.events().iter().any(is_turn)).monsters[0];
        let ray = monster.previous.x - 0.4 * f32::from(monster.speed);
        assert!((2.96..3.0).contains(&ray) || (9.0..9.04).contains(&ray), "{ray}");
        assert_eq!(game.core.timers.left(Monster::owner(0), Timer::Think), Some(Ticks(300)));
    }
}

#[test]
fn it_paces_a_short_platform_without_rest_where_a_bristler_keeps_thinking() {
    let (_, game) = trace("P..M.\n#.###", 1);
    assert!(game.ticks_of(is_think).last().unwrap() <= &game.ticks_of(is_turn)[0]);
    assert!(trace("P..B.\n#.###", 1).1.ticks_of(is_think).len() >= 12);
}

#[test]
fn it_turns_at_walls_spikes_and_springs_in_the_same_way() {
    for level in ["P#.M..#\n#######", "P^.M..S\n#######"] {
        let (trace, game) = trace(level, 2);
        assert!(trace.iter().all(|monster| (2.399..5.601).contains(&monster.position.x)));
        assert!(game.ticks_of(is_think).last().unwrap() <= &game.ticks_of(is_turn)[0]);
    }
}

#[test]
fn no_kind_falls_off_a_ledge_a_plank_or_a_step() {
    for (kind, seed) in "MBHR".chars().flat_map(|kind| (0..3).map(move |seed| (kind, seed))) {
        let (trace, _) = trace(&format!("P....{kind}...\n#..===###\n#########"), seed);
        assert!(trace.iter().all(|monster| monster.position.x > 3.0 && monster.position.y > 2.39), "{kind}");
    }
}

#[test]
fn it_never_turns_in_the_air_and_thinks_on_after_the_game_is_lost() {
    let (trace, game) = trace("##\nP#M#", 3);
    assert!(trace.iter().all(|monster| monster.facing == trace[0].facing));
    assert_eq!((game.ticks_of(is_turn), game.status().outcome), (vec![], Outcome::Lost));
    assert!(game.ticks_of(is_think).len() >= 12);
}

#[test]
fn on_one_cell_or_in_a_narrow_pit_it_stands_and_keeps_thinking() {
    for level in ["P.M.\n#.#.", "P#M#\n####", "P#M.\n###."] {
        let (trace, game) = trace(level, 1);
        assert!(trace.iter().all(|monster| (monster.speed, monster.position.x) == (0, 2.5)), "{level}");
        assert!(game.ticks_of(is_think).len() >= 12);
    }
}

#[test]
fn turns_are_never_under_half_a_second_apart() {
    for level in ["P.M.\n#.##", "P#M.#\n#####", "P#M.\n####", "P.M..\n#.###"] {
        for seed in 0..4 {
            let turns = trace(level, seed).1.ticks_of(is_turn);
            assert!(turns.len() > 2 && turns.windows(2).all(|pair| pair[1] - pair[0] >= 30), "{level}");
        }
    }
}

#[test]
fn its_animator_and_facing_follow_its_speed_from_the_very_tick() {
    for level in [LEDGE, &plain()] {
        for pair in trace(level, 5).0.windows(2) {
            let (monster, speed) = (&pair[1], pair[1].speed);
            let facing = [Facing::Left, pair[0].facing, Facing::Right][(speed.signum() + 1) as usize];
            assert_eq!((monster.animator.get(Param::WalkSpeed), monster.facing), (speed.into(), facing));
            assert_eq!(monster.animator.clip(), if speed == 0 { Pose::Idle } else { Pose::Walk });
        }
    }
}

#[test]
fn a_hopper_crouches_and_then_leaps_high_enough_to_run_under() {
    let (trace, game) = trace("P....H...\n#..######", 1);
    let crouch = game.ticks_of(|event| matches!(event, Event::WoundUp { .. }))[0];
    assert_eq!(game.ticks_of(|event| matches!(event, Event::Hopped { .. }))[0], crouch + 27);
    let highest = trace.iter().map(|monster| monster.position.y - 1.4).fold(0.0, f32::max);
    assert!((highest - 2.8).abs() < 0.05, "{highest}");
}

#[test]
fn a_rammer_charges_what_it_sees_and_is_dazed_at_the_ledge() {
    let mut game = start("P.....R\n#.#####");
    game.run_until(|game| game.monsters[0].state() == MonsterState::Dazed);
    let events: Vec<_> = game.log.iter().map(|&(_, event)| event).collect();
    assert_eq!(
        events,
        [Event::WoundUp { monster: 0 }, Event::Charged { monster: 0 }, Event::Dazed { monster: 0 }]
    );
}

#[test]
fn a_rammer_does_not_see_through_a_wall() {
    assert_eq!(start("P.#...R\n#######").run(Seconds(2.0)).log, []);
}
