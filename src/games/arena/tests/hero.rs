use super::*;

fn healths(arena: &Arena) -> Vec<u32> {
    arena.monsters().map(|monster| monster.health).collect()
}

/// Monsters that stand and take it.
fn dummies(level: &str) -> Scenario<Arena> {
    let tuning = "[arena]\nplayer.knock_back = 0\ngrunt = { health = 100, damage = 0, speed = 0 }";
    room(level).tuning(tuning).start()
}

#[test]
fn a_level_with_no_monsters_is_for_walking_in_and_its_edge_is_a_wall() {
    let mut arena = room("...\nP..").start();
    arena.hold(Up).hold(Right).run(Seconds(2.0));
    assert_eq!((arena.heroes[0].position, arena.status().outcome), (vec2(2.7, 1.7), Outcome::Playing));
}

#[test]
fn a_strike_turns_to_the_nearest_monster_and_every_third_is_a_spin() {
    let mut arena = dummies(".MP.M");
    arena.heroes[0].position.x = 2.9;
    assert_eq!(healths(arena.hold(Attack).tick()), [90, 100]);
    assert_eq!(healths(arena.run(Seconds(0.3))), [80, 100]);
    assert_eq!(healths(arena.run(Seconds(0.3))), [60, 80]);
}

#[test]
fn a_press_just_too_early_strikes_as_soon_as_it_can() {
    let mut arena = dummies("PM");
    arena.tap(Attack).run(Ticks(12)).tap(Attack).run(Seconds(1.0));
    assert_eq!(arena.ticks_of(|event| matches!(event, Event::Hit { .. })), [1, 19]);
}

#[test]
fn a_strike_throws_a_monster_back_but_not_through_a_wall() {
    let thrown_to = |level| room(level).start().tap(Attack).run(Ticks(17)).monster(0).position.x;
    assert!((2.4..2.5).contains(&thrown_to("PM...")));
    assert_eq!(thrown_to("PM#.."), 2.0 - 0.34);
}

#[test]
fn a_dash_is_quick_and_safe_and_has_to_recharge() {
    let mut arena = room("PM..........").start();
    arena.hold(Right).tap(Dash).run(Ticks(11));
    assert!((arena.heroes[0].position.x - 3.8).abs() < 0.01 && hurts(&arena).is_empty());
    for _ in 0..60 {
        arena.tap(Dash).tick();
    }
    assert_eq!(arena.ticks_of(|event| *event == Event::Dashed), [1, 48]);
}

#[test]
fn a_runner_slips_round_a_corner_that_is_only_just_in_the_way() {
    let reached = |y| {
        let mut arena = room("....\nP.#.").start();
        arena.heroes[0].position.y = y;
        arena.hold(Right).run(Seconds(1.5)).heroes[0].position.x
    };
    assert_eq!([reached(1.0), reached(0.5)], [3.7, 1.7]);
}

#[test]
fn a_dash_stops_at_a_wall() {
    let mut arena = room("P.#..").set("arena.player.dash_speed=30").start();
    assert_eq!(arena.hold(Right).tap(Dash).run(Seconds(1.0)).heroes[0].position.x, 1.7);
}

#[test]
fn a_hit_protects_the_hero_for_a_while_unless_that_is_set_to_nothing() {
    let health = |grace| room("MPM").set(grace).start().run(Ticks(30)).heroes[0].health;
    assert_eq!(health("arena.player.invulnerable_seconds=0.6"), 999_990);
    assert_eq!(health("arena.player.invulnerable_seconds=0"), 999_980);
}

#[test]
fn pick_ups_heal_enrage_and_explode() {
    let mut arena = dummies("..MP...M");
    let take = |arena: &mut Scenario<Arena>, item| {
        let here = arena.heroes[0].position;
        arena.game.pickups.drop(item, here, &mut arena.game.core.timers);
        arena.tick();
    };
    arena.heroes[0].health = 10;
    take(&mut arena, Item::Heart);
    take(&mut arena, Item::Bomb);
    assert_eq!((arena.heroes[0].health, healths(&arena)), (250_010, vec![40, 40]));
    take(&mut arena, Item::Fury);
    assert_eq!(healths(arena.tap(Attack).tick()), [20, 40]);
}

#[test]
fn a_pick_up_that_is_left_lying_goes() {
    let mut arena = room("P....").start();
    arena.game.pickups.drop(Item::Heart, vec2(4.5, 0.5), &mut arena.game.core.timers);
    assert_eq!([arena.run(Seconds(13.9)).pickups.0.len(), arena.run(Seconds(0.2)).pickups.0.len()], [1, 0]);
}

#[test]
fn the_autopilot_wins_classic_and_an_idle_player_does_not() {
    for seed in 1..=5 {
        assert_eq!(Arena::given().seed(seed).start().autopilot(Seconds(60.0)).status().outcome, Outcome::Won);
    }
    assert_eq!(Arena::given().start().run(Seconds(60.0)).status().outcome, Outcome::Lost);
}
