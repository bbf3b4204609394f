//! Heroes, upgrades, elites, omens and rooms.

use std::collections::BTreeSet;

use super::*;

/// The healths of grunts that stand in a row to the right of a hero, after one strike.
fn after_a_strike(hero: &str) -> Vec<u32> {
    let given = room("...........\nPM..MM....M\n...........")
        .set(&format!("arena.hero={hero}"))
        .set("arena.grunt.speed=0");
    let mut arena = given.set("arena.player.knock_back=0").start();
    arena.tap(Attack).run(Seconds(0.5)).monsters().map(|monster| monster.health).collect()
}

#[test]
fn a_sword_hits_what_is_near_an_arrow_a_whole_line_and_a_fireball_hardest() {
    assert_eq!(
        ["knight", "ranger", "witch"].map(after_a_strike),
        [[20, 30, 30, 30], [21, 21, 21, 30], [12, 30, 30, 30]]
    );
}

#[test]
fn a_ripe_combination_is_always_offered_and_changes_every_strike() {
    for seed in 0..8 {
        let mut arena = room("P").seed(seed).start();
        [Power::Cleave, Power::Blades]
            .repeat(2)
            .into_iter()
            .for_each(|power| upgrades::grant(&mut arena, power));
        arena.upgrades.earned = 1;
        assert_eq!(arena.tick().upgrades.offer[2], Power::Whirlwind);
        let blasts = arena.tap(Three).tick().tap(Attack).tick().events();
        assert!(blasts.iter().any(|event| matches!(event, Event::Blast { cause: Cause::Spin, .. })));
    }
}

#[test]
fn armour_takes_a_tenth_off_a_hit_for_each_rank() {
    let mut arena = Arena::given().level("P").start();
    (0..3).for_each(|_| upgrades::grant(&mut arena, Power::Armour));
    arena.hurt_hero(Player::ONE, 20);
    assert_eq!(arena.heroes[0].health, 86);
}

#[test]
fn seeds_draw_different_waves_from_all_the_kinds_with_three_bosses() {
    let runs = Vec::from_iter((0..6).map(|seed| waves::roll_call(Arena::given().seed(seed))));
    assert_eq!(BTreeSet::from_iter(&runs).len(), 6);
    for run in &runs {
        assert!(
            [(2, "warlord"), (5, "brood"), (8, "titan")].iter().all(|&(wave, boss)| run[wave].contains(boss))
        );
    }
    assert_eq!(BTreeSet::from_iter(runs.iter().flatten().flatten()).len(), 12);
}

#[test]
fn an_elite_is_tougher_and_worth_more_and_never_flinches() {
    let mut arena =
        room("P#.").mode("waves").set("arena.elites.chance=1").set("arena.elites.from_seconds=0").start();
    arena.spawn_hardened(0, vec2(2.5, 0.5), Idle, 1.0);
    arena.wound(0, 1, Vec2::ZERO);
    assert_eq!((arena.monster(0).health, state(&arena)), (89, Idle));
    arena.wound(0, 89, Vec2::ZERO);
    assert_eq!(arena.status().score, 30);
}

#[test]
fn each_omen_comes_in_turn_on_every_map() {
    for map in ["moor", "tundra", "ashlands"] {
        let given = Arena::given()
            .mode("horde")
            .set(&format!("arena.horde.map={map}"))
            .set("arena.horde.omen_seconds=1");
        let mut arena = given.set("arena.horde.peak=30").set("arena.player.health=1000000").start();
        let kinds =
            BTreeSet::from_iter(arena.run(Seconds(3.5)).monsters().map(|monster| monster.kind.to_owned()));
        assert_eq!(
            (Vec::from_iter(kinds), arena.audit()),
            (["beetle", "boar", "colossus", "grunt"].map(String::from).into(), Ok(()))
        );
    }
}

#[test]
fn a_sleeper_wakes_for_a_hero_who_comes_near_and_need_not_be_defeated() {
    let woken = |gap| {
        let mut arena =
            room(&format!("kinds: Z sleeper\n....Z....\n{}P.......G", ".........\n".repeat(gap))).start();
        assert_eq!(arena.run(Seconds(5.0)).hold(Right).run(Seconds(2.5)).status().outcome, Outcome::Won);
        arena.tally.woken
    };
    assert_eq!([1, 2].map(woken), [1, 0]);
}

#[test]
fn an_exit_opens_with_the_last_guard() {
    let mut arena = room("PG#M").start();
    assert_eq!(arena.hold(Right).run(Seconds(1.0)).status().outcome, Outcome::Playing);
    arena.wound(0, 30, Vec2::ZERO);
    assert_eq!(arena.tick().status().outcome, Outcome::Won);
}

#[test]
fn the_autopilot_wins_every_room() {
    let rooms = ASSETS.files.iter().filter(|(name, _)| name.starts_with("levels/arena/classic/"));
    let is_won =
        |text| Arena::given().level(text).start().autopilot(Seconds(150.0)).status().outcome == Outcome::Won;
    let lost =
        rooms.clone().filter(|(_, text)| !is_won(str::from_utf8(text).unwrap())).map(|(name, _)| *name);
    assert_eq!((Vec::from_iter(lost), rooms.count()), (vec![], 6));
}

#[test]
fn a_sleeper_that_is_struck_counts_as_woken_once() {
    let mut arena = room("kinds: Z sleeper\nPZ......G").start();
    assert_eq!(arena.hold(Attack).run(Seconds(3.0)).tally.woken, 1);
}
