//! Several heroes.

use super::*;

const HALL: &str = "
    #####################
    #...................#
    #.........P.........#
    #..................M#
    #####################";

/// Two heroes at these distances along the hall, and a grunt at its right end.
fn pair(one: f32, two: f32, given: fn(Given<Arena>) -> Given<Arena>) -> Scenario<Arena> {
    let mut arena = given(Arena::given().level(HALL).players(2)).start();
    (arena.heroes[0].position, arena.heroes[1].position) = (vec2(one, 1.5), vec2(two, 1.5));
    arena
}

#[test]
fn a_monster_goes_for_the_nearest_hero_and_then_for_the_next_who_lives() {
    for (places, order) in
        [([12.5, 16.5], [Player::TWO, Player::ONE]), ([16.5, 12.5], [Player::ONE, Player::TWO])]
    {
        let mut arena = pair(places[0], places[1], |given| given.set("arena.player.health=10"));
        arena.run_until(|arena| arena.is_over());
        assert_eq!(arena.players_of(|event| matches!(event, Event::PlayerHurt { .. })), order);
        assert_eq!(arena.status().outcome, Outcome::Lost);
    }
}

#[test]
fn a_friend_who_stays_near_revives_a_fallen_hero_with_half_their_health() {
    let mut arena = pair(2.5, 5.5, |given| given);
    arena.hurt_hero(Player::ONE, 100);
    assert_eq!(arena.run(Seconds(3.0)).heroes[0].state(), HeroState::Down);
    arena.heroes[1].position.x = 3.5;
    assert_eq!(arena.run(Seconds(1.0)).heroes[0].state(), HeroState::Reviving);
    arena.heroes[1].position.x = 5.5;
    arena.tick().heroes[1].position.x = 3.5;
    assert_eq!(arena.run(Seconds(1.4)).heroes[0].health, 0);
    assert_eq!((arena.run(Seconds(0.2)).heroes[0].health, arena.heroes[0].state()), (50, HeroState::OnFoot));
}

#[test]
fn a_fallen_hero_neither_moves_nor_strikes() {
    let mut arena = pair(2.5, 8.5, |given| given);
    arena.hurt_hero(Player::ONE, 100);
    arena.hold(Button::Right).hold(Button::Attack).tap(Button::Dash).run(Seconds(1.0));
    assert_eq!((arena.heroes[0].position.x, arena.blasts.0.len()), (2.5, 0));
}

#[test]
fn a_kill_scores_for_the_one_who_made_it() {
    let mut arena = pair(2.5, 18.5, |given| given.set("arena.grunt.damage=0"));
    arena.hold_as(Player::TWO, Button::Attack).run_until(|arena| arena.is_over());
    assert_eq!((arena.status().scores, arena.status().winner), ([100, 110, 0, 0], None));
}

#[test]
fn waves_and_the_horde_grow_with_the_party() {
    let first_wave = |players| {
        let mut arena = Arena::given().mode("waves").set("arena.waves.variety=0").players(players).start();
        arena.run_until(|arena| arena.waves.number == 1).crowd.alive + arena.waves.waiting.len()
    };
    assert_eq!([1, 2, 3, 4].map(first_wave), [5, 8, 11, 14]);
    assert_eq!(
        [1, 2].map(|players| Arena::given().mode("horde").players(players).start().crowd.alive),
        [30, 48]
    );
}

#[test]
fn the_living_stay_within_a_leash_of_each_other() {
    let mut arena = pair(9.5, 10.5, |given| given.set("arena.together.leash=5"));
    arena.hold(Button::Left).run(Seconds(3.0));
    assert!((4.8..=5.0).contains(&arena.heroes[0].position.distance(arena.heroes[1].position)));
}

#[test]
fn a_party_takes_turns_to_choose_upgrades() {
    let mut arena = Arena::given()
        .mode("horde")
        .players(2)
        .set("arena.horde.monsters=0")
        .set("arena.horde.peak=0")
        .start();
    arena.upgrades.earned = 4;
    for _ in 0..4 {
        arena.tick().tick().tap(Button::One).tap_as(Player::TWO, Button::One).tick();
    }
    let choosers = arena.players_of(|event| matches!(event, Event::Upgraded { .. }));
    assert!(choosers.len() == 4 && choosers.windows(2).all(|pair| pair[0] != pair[1]), "{choosers:?}");
}
