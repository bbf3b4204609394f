mod hero;
mod levels;
mod monsters;
mod moves;
mod race;
mod search;

use super::*;
use crate::games::kit::{Scenario, Verdict};
use crate::sim::Button::*;
use crate::sim::Seconds;

fn start(level: &str) -> Scenario<Platformer> {
    Platformer::given().level(level).start()
}

#[test]
fn the_audit_catches_planted_faults() {
    let fault = |plant: fn(&mut Platformer)| {
        let mut game = start("P.M.\n####");
        assert_eq!(game.audit(), Ok(()));
        plant(&mut game);
        game.audit().unwrap_err()
    };
    assert_eq!(fault(|game| game.heroes[0].position.y -= 0.5), "hero 1 is inside a wall");
    assert_eq!(fault(|game| game.monsters[0].position.x += 3.0), "monster 0 is off its ledge");
    assert_eq!(fault(|game| game.monsters[0].speed = -1), "monster 0 is animated at another speed");
    assert_eq!(
        fault(|game| _ = game.core.timers.set(Monster::owner(0), Ticks(9), Timer::Think)),
        "monster 0 has the wrong number of thinks pending"
    );
}

#[test]
fn random_play_on_random_levels_with_extreme_tuning_breaks_no_invariant() {
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut symbol = || {
            char::from(
                *random.pick(b"........................###########===MBHRFTO*^SCLL--||%!12KD>WZ").unwrap(),
            )
        };
        let rows: Vec<String> = (0..8).map(|_| (0..14).map(|_| symbol()).collect()).collect();
        let mut given = Platformer::given().seed(seed).level(&format!("..P\n{}", rows.join("\n")));
        for (key, range) in crate::games::kit::Tuning::defaults(&Platformer::INFO).ranges() {
            let (least, most) = range.expect("every key has a range");
            if random.chance(0.15) && !key.contains("st_think") {
                given = given.set(&format!("{key}={}", if random.chance(0.5) { least } else { most }));
            }
        }
        let (mut game, mut input) = (given.start(), Input::default());
        for tick in 0..600 {
            if random.chance(0.1) {
                input = input_of(
                    *random.pick(&[Left, Right]).unwrap(),
                    *random.pick(&[Jump, Jump, Down, Dash, Attack]).unwrap(),
                );
            }
            assert_eq!(game.play(input).audit(), Ok(()), "seed {seed}, tick {tick}");
        }
        let copy: Platformer = postcard::from_bytes(&postcard::to_vec(&game.game).unwrap()).unwrap();
        assert!(copy == game.game, "seed {seed}");
    }
}

fn input_of(held: Button, pressed: Button) -> Input {
    Input::default().hold(held).press(pressed)
}

#[test]
fn the_inspector_gives_the_reason_for_a_turn_with_its_figure() {
    let mut game = start("P...M..\n#..####");
    game.run_until(|game| game.events().contains(&Event::Turned { monster: 0 }));
    let insight = game.inspect(game.subjects()[1].owner);
    assert!(insight.transitions[1].reason.starts_with("no ground 0."), "{:?}", insight.transitions);
    assert_eq!(insight.timers, [("Think".to_owned(), Some(Ticks(300)))]);
}

#[test]
fn a_level_places_a_users_own_kind_with_its_own_figure_and_numbers() {
    let tuning = "[platformer.frog]\nlike = 'hopper'\nfigure = 'hero'\nheight = 6";
    let highest = |kinds: &str| {
        let mut game =
            Platformer::given().tuning(tuning).level(&format!("kinds: F {kinds}\nP....F\n###..#")).start();
        let top = (0..400).map(|_| game.tick().monsters[0].position.y).fold(0.0, f32::max);
        ((top - 1.4).round(), game.kind(&game.monsters[0]).figure.clone())
    };
    assert_eq!([highest("frog"), highest("hopper")], [(6.0, "hero".into()), (3.0, "hopper".into())]);
}
