//! The arena's rules, each as a sentence and a small scene.

mod choices;
mod hero;
mod horde;
mod minds;
mod monster;
mod together;
mod waves;

use glam::{Vec2, vec2};

use super::MonsterState::*;
use super::*;
use crate::games::kit::{Given, Scenario};
use crate::sim::Button::*;
use crate::sim::Seconds;

/// A level with a hero who outlasts any test, and whom every strike hurts.
fn room(level: &str) -> Given<Arena> {
    Arena::given().level(level).set("arena.player.health=1000000").set("arena.player.invulnerable_seconds=0")
}

fn state(arena: &Arena) -> MonsterState {
    arena.monster(0).state
}

fn distance(arena: &Arena) -> f32 {
    arena.monster(0).position.distance(arena.heroes[0].position)
}

/// The ticks on which the hero was hurt.
fn hurts(arena: &Scenario<Arena>) -> Vec<u32> {
    arena.ticks_of(|event| matches!(event, Event::PlayerHurt { .. }))
}

/// Plays for a time, auditing every tick, and gives the first monster's states without repeats.
fn states(arena: &mut Scenario<Arena>, seconds: f64) -> Vec<MonsterState> {
    let mut seen = vec![state(arena)];
    for _ in 0..Seconds(seconds).ticks().0 {
        assert_eq!(arena.tick().audit(), Ok(()));
        seen.push(state(arena));
    }
    seen.dedup();
    seen
}

/// How far apart the two closest living monsters are.
fn closest_pair(arena: &Arena) -> f32 {
    let places: Vec<_> =
        arena.monsters().filter(|monster| monster.state != Dead).map(|it| it.position).collect();
    let nearest_to = |(index, place): (usize, &Vec2)| {
        places[..index].iter().map(|other| other.distance(*place)).reduce(f32::min)
    };
    places.iter().enumerate().filter_map(nearest_to).fold(f32::INFINITY, f32::min)
}

#[test]
fn the_report_gives_the_player_and_each_monster() {
    let arena = Arena::given().level("P.M").start();
    assert_eq!(arena.state("/player"), r#"{"position":[0.5,0.5],"health":100,"state":"on_foot"}"#);
    assert_eq!(
        arena.state("/monsters/0"),
        r#"{"number":0,"kind":"grunt","position":[2.5,0.5],"health":30,"state":"idle"}"#
    );
}

#[test]
fn an_attack_range_beyond_the_chase_range_is_refused() {
    let mut tuning = crate::games::kit::Tuning::defaults(&Arena::INFO);
    tuning.set("arena.brute.attack_range=11").unwrap();
    assert_eq!(
        tuning.read::<Arena>().unwrap_err().to_string(),
        "--set arena.brute.attack_range=11: `arena.brute.attack_range` (11) is beyond its `chase_range` (10)"
    );
}

#[test]
fn a_restored_snapshot_plays_on_the_same_in_every_mode() {
    for mode in ["classic", "waves", "horde"] {
        let mut arena = Arena::given().mode(mode).set("arena.horde.peak=500").start();
        arena.autopilot(Seconds(8.0));
        let mut copy: Arena = postcard::from_bytes(&postcard::to_vec(&arena.game).unwrap()).unwrap();
        let mut pilot = arena.game.autopilot();
        for _ in 0..300 {
            let input = pilot(&arena);
            arena.play(input);
            copy.play(input);
        }
        assert!(arena.game == copy, "{mode}");
    }
}

#[test]
fn the_audit_catches_planted_faults() {
    let fault = |plant: fn(&mut Arena)| {
        let mut arena = room("#PM.").start();
        assert_eq!(arena.run(Ticks(5)).audit(), Ok(()));
        plant(&mut arena);
        arena.audit().unwrap_err()
    };
    assert_eq!(fault(|arena| arena.crowd.bodies[0].position.x = 0.9), "monster 0 is in a wall");
    assert_eq!(fault(|arena| arena.heroes[0].position.x = f32::NAN), "a hero is in a wall at [NaN, 0.5]");
    assert_eq!(
        fault(|arena| _ = arena.core.timers.set(Owner::new(9), Ticks(9), Timer::Wait)),
        "a timer has no owner"
    );
    let again = |arena: &mut Arena| {
        _ = arena.core.timers.set(arena.crowd.minds.owner_at(0), Ticks(9), Timer::AttackInterval)
    };
    assert_eq!(fault(again), "monster 0 has leaked a timer");
    assert_eq!(
        fault(|arena| _ = arena.core.timers.set(DIRECTOR, Ticks(9), Timer::Spoil)),
        "the player or the mode has leaked a timer"
    );
    let strike_on = |arena: &mut Arena| {
        arena.end(Outcome::Lost);
        arena.core.timers.set(Hero::owner(Player::ONE), Ticks(9), Timer::Combo);
    };
    assert_eq!(fault(strike_on), "the player or the mode still has a timer after the end");
    let hurry = |arena: &mut Arena| {
        arena.core.timers.cancel_all(arena.crowd.minds.owner_at(0));
        arena.play(Input::default());
    };
    assert_eq!(fault(hurry), "monster 0 attacked faster than its interval");
}

#[test]
fn the_inspector_says_why_a_monster_struck() {
    let mut arena = room("PM").start();
    let subjects = arena.run(Ticks(2)).subjects();
    let insight = arena.inspect(subjects[1].owner);
    assert_eq!((&*insight.name, insight.number, insight.transitions[0].to), ("grunt", Some(0), "Combat"));
    assert_eq!(insight.transitions[0].reason, "distance 1.0 <= attack range 1.2");
    assert_eq!(insight.timers, [("AttackInterval".to_owned(), Some(Ticks(60)))]);
}
