use super::*;

const FLAT: &str = ".P..........\n############";

fn feet(game: &Platformer) -> f32 {
    game.heroes[0].bounds().min().y
}

/// The height of the hero's feet after each tick of two seconds.
fn heights(game: &mut Scenario<Platformer>) -> Vec<f32> {
    (0..120).map(|_| feet(game.tick())).collect()
}

fn highest(game: &mut Scenario<Platformer>) -> f32 {
    heights(game).into_iter().fold(f32::MIN, f32::max)
}

fn jumps(game: &Scenario<Platformer>) -> usize {
    game.ticks_of(|&event| event == Event::Jumped).len()
}

fn blows(game: &Scenario<Platformer>) -> Vec<u32> {
    game.ticks_of(|event| matches!(event, Event::Hurt { .. }))
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held_and_up_jumps_too() {
    let height = |ticks| {
        highest(
            &mut Platformer::given()
                .level(FLAT)
                .script(&format!("1 hold jump\n{ticks} release jump"))
                .start(),
        ) - 1.0
    };
    let [tap, half, whole] = [1, 8, 99].map(height);
    assert!(
        (1.0..1.5).contains(&tap) && (2.0..2.9).contains(&half) && (3.3..3.5).contains(&whole),
        "{tap} {half} {whole}"
    );
    assert_eq!(highest(start(FLAT).hold(Up)) - 1.0, whole);
}

#[test]
fn holding_the_button_jumps_once_and_the_air_gives_no_second_jump() {
    assert_eq!(jumps(start(FLAT).hold(Jump).run(Ticks(15)).hold(Jump).run(Seconds(2.0))), 1);
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_a_ledge() {
    let jumps_after = |ticks: u32| {
        let mut game = start("P..\n##.\n...\n...");
        jumps(
            game.hold(Right)
                .run_until(|game| !game.heroes[0].grounded)
                .run(Ticks(ticks - 1))
                .tap(Jump)
                .tick(),
        )
    };
    assert_eq!([1, 6, 7].map(jumps_after), [1, 1, 0]);
}

#[test]
fn a_press_just_before_landing_jumps_on_landing() {
    const DROP: &str = "P\n.\n.\n.\n#";
    let landing = start(DROP).run_until(|game| game.heroes[0].grounded).status().tick.0;
    let jumps_if_early =
        |ticks: u32| jumps(start(DROP).run(Ticks(landing - ticks)).tap(Jump).run(Seconds(1.0)));
    assert_eq!([1, 6, 7].map(jumps_if_early), [1, 1, 0]);
}

#[test]
fn a_held_jump_lingers_at_its_top() {
    let ticks_at_top = |gravity| {
        let mut game = Platformer::given().level(FLAT).set(gravity).start();
        heights(game.hold(Jump)).iter().filter(|&&height| height > 4.2).count()
    };
    assert!(
        ticks_at_top("platformer.jump.apex_gravity=0.5")
            >= ticks_at_top("platformer.jump.apex_gravity=1") + 4
    );
}

#[test]
fn a_head_that_clips_a_corner_is_nudged_round_it() {
    let height_from = |x| {
        let mut game = start("..#\n...\n.P.\n###");
        game.heroes[0].position.x = x;
        highest(game.hold(Jump))
    };
    assert!(height_from(1.9) > 4.0 && height_from(2.1) < 2.1);
}

#[test]
fn feet_that_just_miss_a_ledge_are_lifted_onto_it() {
    let ends_on_top = |nudge| {
        let given =
            Platformer::given().level(".####\n.####\nP####\n#####").set("platformer.jump.height=2.75");
        feet(given.set(nudge).start().hold(Right).hold(Jump).run(Ticks(50))) == 4.0
    };
    assert_eq!(["platformer.jump.nudge=0.3", "platformer.jump.nudge=0"].map(ends_on_top), [true, false]);
}

#[test]
fn nothing_is_passed_through_at_any_speed() {
    let fast =
        "[platformer]\ngravity = 300\nhero = { run_speed = 200, ground_seconds = 0.01, fall_speed = 200 }";
    let start = |level: &str| Platformer::given().level(level).tuning(fast).start();
    let mut game = start("P.O.O.O..#..\n############");
    assert_eq!((game.hold(Right).run(Seconds(1.0)).coins, game.heroes[0].bounds().max().x), (3, 9.0));
    for (floor, event) in [
        ("=", Event::Landed),
        ("L", Event::Landed),
        ("^", Event::Hurt { by: Blow::Spikes }),
        ("M\n#", Event::Stomped { monster: 0, points: 50 }),
    ] {
        assert_eq!(start(&format!("P\n{}{floor}", ".\n".repeat(90))).run(Seconds(1.0)).log[0].1, event);
    }
}

#[test]
fn a_plank_lets_the_hero_up_holds_it_and_lets_it_drop() {
    let mut game = start("=\nP\n#");
    assert_eq!(feet(game.hold(Jump).run(Seconds(1.0))), 3.0);
    assert_eq!(feet(game.tap(Down).run(Seconds(1.0))), 1.0);
}

#[test]
fn a_lift_carries_the_hero_along_its_rail_and_up_and_down_its_shaft() {
    for (level, far_end) in [("P.....\nLL----", [4.5, 1.0]), (".|\n.|\nP|\nLL", [0.5, 4.0])] {
        let mut game = start(level);
        game.run(Ticks(5))
            .run_until(|game| game.heroes[0].position.with_y(feet(game)).abs_diff_eq(far_end.into(), 0.01));
        assert!((0..600).all(|_| game.tick().heroes[0].grounded));
    }
}

#[test]
fn a_spring_throws_the_hero_seven_cells() {
    assert!((8.0..8.8).contains(&highest(&mut start("P\nS\n#"))));
}

#[test]
fn stomps_score_more_in_a_chain_and_bounce_higher_with_the_button_held() {
    let mut game = start("P\n.\nM\n=\nM\n#");
    game.hold(Down).run_until(|game| game.monsters.iter().all(|monster| !monster.is_alive()));
    assert_eq!((game.core.score(), game.heroes[0].hearts, game.core.timers.len()), (50 + 100, 3, 0));
    assert!(highest(start("P\nM\n#").hold(Jump)) > highest(&mut start("P\nM\n#")) + 2.0);
}

#[test]
fn a_bristler_hurts_even_from_above() {
    let mut game = start("..P..\n.....\n..B..\n#####");
    assert_eq!((game.run(Seconds(1.0)).heroes[0].hearts, game.monsters[0].is_alive()), (2, true));
}

#[test]
fn a_monster_takes_a_heart_at_most_every_second_and_a_half_until_the_game_is_lost() {
    let mut game = start("####\n#PM#\n####");
    game.hold(Right).run(Seconds(10.0));
    assert!(blows(&game).windows(2).all(|pair| pair[1] - pair[0] >= 90));
    assert_eq!((blows(&game).len(), game.status().outcome), (3, Outcome::Lost));
}

#[test]
fn spikes_and_pits_take_a_heart_and_return_the_hero_to_the_checkpoint() {
    for level in ["P.C.^\n#####", "P.C..\n####."] {
        let mut game = start(level);
        game.hold(Right).run_until(|game| game.events().contains(&Event::Returned));
        assert_eq!((game.heroes[0].hearts, game.heroes[0].position.x as i32), (2, 2));
    }
}

#[test]
fn a_hop_does_not_miss_a_flag_even_in_the_top_row() {
    let mut game = start("P.G...\n######");
    assert_eq!(
        game.hold(Right).hold(Jump).run(Ticks(8)).release(Jump).run(Ticks(20)).core.outcome(),
        Outcome::Won
    );
}

#[test]
fn a_new_checkpoint_gives_the_hearts_back() {
    let mut game = start("P.C#\n####");
    game.heroes[0].hearts = 1;
    assert_eq!((game.hold(Right).run(Seconds(1.0)).heroes[0].hearts, game.log.len()), (3, 1));
}

#[test]
fn coins_gems_and_the_goal_score_and_then_score_and_clock_stand_still() {
    let mut game = start("PO*GO\n#####");
    let end = game.hold(Right).run_until(|game| game.status().outcome == Outcome::Won).status().tick;
    assert_eq!((game.run(Seconds(2.0)).core.score(), game.core.elapsed()), (10 + 200 + 500 + 60 * 10, end));
}

#[test]
fn a_checkpoint_or_start_over_a_pit_spikes_or_a_lift_costs_one_heart_and_no_more() {
    // Each with how far the hero runs before letting go.
    for (level, far) in [
        ("....C....\nP........\n###...###", 3.7),
        ("....C....\nP..^^^...\n#########", 3.7),
        ("...P..\n......\n##...#", 0.0),
        (".P..\n.^..\n####", 0.0),
        ("P..........\nL----------", 1.8),
    ] {
        let mut game = start(level);
        if level.contains('C') {
            game.hold(Right).run_until(|game| game.heroes[0].position.x > 1.5).hold(Jump);
        }
        game.hold(Right).run_until(|game| game.heroes[0].position.x > far).release(Right).run(Seconds(20.0));
        assert_eq!((game.heroes[0].hearts, game.heroes[0].state()), (2, HeroState::Ground), "{level}");
        assert_eq!(
            game.ticks_of(|event| matches!(event, Event::Checkpoint { .. })).len(),
            level.matches('C').count()
        );
    }
}
