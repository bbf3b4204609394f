//! Several heroes.

use super::*;

fn race(row: &str) -> Scenario<Platformer> {
    Platformer::given().mode("race").level(&format!("{row}\n{}", "#".repeat(row.len()))).start()
}

#[test]
fn the_first_at_the_flag_ends_the_race_and_wins() {
    let mut race = race("P..O..G");
    race.hold_as(Player::TWO, Button::Right)
        .run(Ticks(5))
        .hold(Button::Right)
        .run_until(|race| race.is_over());
    assert_eq!((race.status().winner, race.status().scores), (Some(Player::TWO), [1000, 1310, 0, 0]));
}

#[test]
fn a_dead_heat_is_shared_to_the_last_coin_and_stomp() {
    let mut race =
        Platformer::given().mode("race").players(3).level("P....\n.....\n.....\nM.O.G\n#####").start();
    race.run(Seconds(1.5));
    Player::all(3).for_each(|player| _ = race.hold_as(player, Button::Right));
    let status = race.run_until(|race| race.is_over()).status();
    assert_eq!(
        (status.outcome, status.winner, status.scores),
        (Outcome::Finished, None, [1360, 1360, 1360, 0])
    );
}

#[test]
fn whoever_falls_behind_is_brought_up_to_the_leader_and_pays_the_toll() {
    let mut race = race(&format!("P{}G", ".".repeat(60)));
    race.hold(Button::Right).run_until(|race| race.heroes[1].state() == HeroState::Away);
    assert!((18.0..18.3).contains(&(race.heroes[0].position.x - race.heroes[1].position.x)));
    race.run_until(|race| race.heroes[1].is_in_play());
    assert!(race.heroes[0].position.distance(race.heroes[1].position) < 0.3);
    assert_eq!(race.status().scores, [1300, 700, 0, 0]);
}

#[test]
fn nobody_dies_in_a_race_and_the_clock_ends_it() {
    let mut race =
        Platformer::given().mode("race").level("P....G\n##..##").set("platformer.race.seconds=20").start();
    race.hold(Button::Right).run_until(|race| race.is_over());
    assert!(race.ticks_of(|event| *event == Event::Returned).len() > 5);
    assert_eq!(
        (race.now(), race.status().winner, race.status().scores),
        (Ticks(1200), Some(Player::TWO), [0, 2000, 0, 0])
    );
}
