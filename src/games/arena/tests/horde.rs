use super::*;

fn horde(monsters: usize) -> Given<Arena> {
    let sized = |key| format!("arena.horde.{key}={monsters}");
    Arena::given().mode("horde").set(&sized("monsters")).set(&sized("peak"))
}

#[test]
fn a_horde_starts_with_exactly_its_number_however_large() {
    for monsters in [0, 1, 777, 40_000] {
        let arena = horde(monsters).start();
        assert_eq!((arena.monsters().count(), arena.audit()), (monsters, Ok(())));
    }
}

#[test]
fn a_horde_plays_the_same_on_any_number_of_threads() {
    let played = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| postcard::to_vec(&horde(9000).start().autopilot(Seconds(6.0)).game).unwrap())
    };
    assert!(played(1) == played(5));
}

#[test]
fn a_crowd_that_presses_in_is_not_crushed_together() {
    let mut arena = horde(1500).set("arena.player.health=1000000").start();
    arena.run(Seconds(20.0));
    let close =
        arena.monsters().filter(|monster| monster.position.distance(arena.heroes[0].position) < 8.0).count();
    assert!((250..550).contains(&close), "{close}");
    assert!(closest_pair(&arena) > arena.crowd.bodies[0].radius, "{}", closest_pair(&arena));
    assert_eq!(arena.audit(), Ok(()));
}

#[test]
fn the_crowd_grows_to_its_peak_and_to_outlast_the_clock_wins() {
    let mut arena = horde(10).set("arena.horde.peak=1000").set("arena.horde.seconds=4").start();
    assert_eq!(arena.run(Ticks(239)).status().time_left, Some(Ticks(1)));
    assert_eq!(arena.tick().status().outcome, Outcome::Won);
    assert!((950..=1000).contains(&arena.crowd.alive), "{}", arena.crowd.alive);
    let score = arena.status().score;
    assert_eq!(
        (arena.run(Seconds(4.0)).crowd.alive, arena.status().score),
        (0, score),
        "the dawn burns them for no points"
    );
}

#[test]
fn no_timer_is_left_once_the_dawn_has_burnt_the_last_monster() {
    let mut arena = horde(10).set("arena.horde.seconds=1").start();
    assert_eq!((arena.run(Ticks(61)).crowd.alive, arena.audit()), (10, Ok(())));
    assert_eq!(arena.run(Seconds(10.0)).core.timers.len(), 0);
}

#[test]
fn an_idle_player_loses() {
    assert_eq!(Arena::given().mode("horde").start().run(Seconds(30.0)).status().outcome, Outcome::Lost);
}

#[test]
fn a_chest_holds_a_choice_of_three_by_key_or_by_click() {
    for input in [Input::default().press(Two), {
        let mut click = Input::default();
        click.picked = Some(1);
        click
    }] {
        let mut arena = horde(20).start();
        arena.heroes[0].position = arena.pickups.0[0].position;
        let offer = arena.tick().upgrades.offer.clone();
        assert_eq!(offer.len(), 3);
        assert_eq!(arena.play(input).events(), [Event::Upgraded { power: offer[1], rank: 1 }]);
        assert_eq!(arena.tick().upgrades.offer, []);
    }
}

#[test]
fn each_area_attack_kills_with_no_strike() {
    for power in
        [Power::Nova, Power::Blades, Power::Meteors, Power::Comet, Power::Spark, Power::Mines, Power::Thorns]
    {
        let mut arena = horde(300).set("arena.player.health=1000000").start();
        upgrades::grant(arena.run(Seconds(9.0)), power);
        assert!(
            arena.tap(Dash).hold(Left).run(Seconds(3.0)).tally.kills >= 5,
            "{power:?}: {}",
            arena.tally.kills
        );
    }
}

#[test]
fn the_dead_make_room_for_newcomers() {
    let mut arena = horde(100).start();
    arena.autopilot(Seconds(40.0));
    assert!(
        arena.tally.kills > 300 && arena.crowd.bodies.len() < 250,
        "{:?} {}",
        arena.tally,
        arena.crowd.bodies.len()
    );
    assert_eq!(arena.audit(), Ok(()));
}
