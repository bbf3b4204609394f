//! The kinds that are made of senses, movements and attacks in the tuning alone.

use super::*;

/// A yard of 25 by 9 cells with one row in its middle.
fn yard(kinds: &str, row: &str) -> Given<Arena> {
    let empty = format!("{}\n", ".".repeat(25)).repeat(4);
    room(&format!("kinds: {kinds}\n{empty}{row}\n{empty}"))
}

fn last_reason(arena: &Arena) -> String {
    arena.crowd.minds[0].machine.history().next().unwrap().why.to_string()
}

#[test]
fn a_coward_circles_in_and_fights_until_it_is_hurt_and_then_keeps_away() {
    let mut arena = yard("C coward", "......P.....C").start();
    assert!((arena.run(Seconds(1.0)).monster(0).position.y - 4.5).abs() > 2.0, "it comes by a spiral");
    arena.run_until(|arena| state(arena) == Combat).wound(0, 20, Vec2::ZERO);
    arena.run_until(|arena| state(arena) == Flee);
    assert!(last_reason(&arena).ends_with("< flee range 8.0"), "{}", last_reason(&arena));
    assert!(!states(&mut arena, 20.0).contains(&Combat) && hurts(&arena).len() == 1);
}

#[test]
fn a_healer_ignores_the_player_and_goes_to_heal_a_hurt_ally_no_further_than_full() {
    let mut arena = yard("H healer", "P.......H.........M").set("arena.grunt.speed=0").start();
    assert!(states(&mut arena, 1.0).iter().all(|state| matches!(state, Idle | Patrol)));
    arena.wound(1, 25, Vec2::ZERO);
    assert_eq!(states(&mut arena, 7.0)[1..3], [Chase, Combat]);
    assert_eq!(
        (arena.monster(1).health, arena.ticks_of(|event| *event == Event::Healed { monster: 1 }).len()),
        (30, 2)
    );
}

#[test]
fn an_archer_backs_off_to_its_distance_and_shoots_from_there_or_from_a_corner() {
    let mut arena = yard("A archer", "........P.A").start();
    assert!(states(&mut arena, 4.0).contains(&Flee) && distance(&arena) > 4.0 && !hurts(&arena).is_empty());
    assert!(hurts(room("kinds: A archer\nP.A").start().run(Seconds(6.0))).len() >= 2);
}

#[test]
fn a_bomber_scents_the_player_through_a_wall_and_blows_up_itself_and_all_near_it() {
    let mut arena = room("kinds: B bomber\n.....\nMP#.B").set("arena.grunt.damage=0").start();
    states(&mut arena, 4.0);
    assert_eq!((arena.heroes[0].health, arena.crowd.alive), (999_970, 0));
    let mut dodged = yard("B bomber", "........PB").start();
    assert!(hurts(dodged.run(Ticks(10)).hold(Left).run(Seconds(1.0))).is_empty() && state(&dodged) == Dead);
}

#[test]
fn a_summoner_stands_and_keeps_up_its_limit_of_minions_which_score_nothing() {
    let mut arena = yard("U summoner", "P......U").start();
    states(&mut arena, 20.0);
    assert_eq!(
        (arena.monster(0).position, arena.crowd.alive, arena.monster(1).kind),
        (vec2(7.5, 4.5), 5, "runner")
    );
    arena.wound(1, 99, Vec2::ZERO);
    assert_eq!((arena.crowd.alive, arena.status().score), (4, 0));
    assert_eq!(arena.run(Seconds(7.0)).monsters().count(), 5);
}

#[test]
fn a_summoner_of_summoners_or_of_nothing_is_refused() {
    let cause = |assignment| {
        let mut tuning = crate::games::kit::Tuning::defaults(&Arena::INFO);
        tuning.set(assignment).unwrap();
        tuning.read::<Arena>().unwrap_err().cause
    };
    assert!(cause("arena.runner.attack=summon").starts_with("`brood` summons `runner`, which summons too"));
    assert!(cause("arena.summoner.summons=runer").contains("did you mean `runner`"));
}

#[test]
fn a_users_own_kind_that_senses_only_pain_is_peaceful_until_it_is_hit() {
    let mut arena = yard("X ox", "P.X").tuning("[arena.ox]\nlike = 'grunt'\nsense = 'pain'").start();
    assert!(!states(&mut arena, 2.0).contains(&Chase));
    arena.wound(0, 1, Vec2::ZERO);
    assert!(states(&mut arena, 4.0).contains(&Combat));
}

#[test]
fn new_tuning_changes_a_mind_in_mid_run_and_the_inspector_shows_its_graph() {
    let can_flee = |arena: &Arena| {
        arena.inspect(arena.subjects()[1].owner).machine.unwrap().0.iter().any(|edge| edge.to == "Flee")
    };
    let mut arena = yard("", "........P..M").start();
    assert!(!can_flee(arena.run_until(|arena| state(arena) == Combat)));
    assert_eq!(state(arena.retune("[arena]\nplayer.health = 1000000\ngrunt.flee_health = 1").tick()), Flee);
    assert!(can_flee(&arena));
}

#[test]
fn every_mix_of_sense_target_movement_and_attack_keeps_the_invariants_in_every_mode() {
    let mut random = Random::new(5);
    for attack in ["strike", "slam", "shot", "patterns", "heal", "explode", "summon", "none"] {
        for mode in ["classic", "waves", "horde"].repeat(2) {
            let mut pick = |words: &[&'static str]| *random.pick(words).unwrap();
            let tuning = format!(
                "[arena]\nhorde.peak = 300\nhorde.seconds = 9\nsummoner.summons = 'brute'\n[arena.grunt]\nsummons = 'brute'\n\
                 attack = '{attack}'\nsense = '{}'\ntarget = '{}'\nmovement = '{}'\nflee_health = {}\nflee_range = {}\nwind_up_seconds = {}",
                pick(&["sight", "scent", "pain"]),
                pick(&["player", "player", "hurt_ally"]),
                pick(&["approach", "spiral", "stand"]),
                pick(&["0", "0.7"]),
                pick(&["0", "1"]),
                pick(&["0", "0.3"]),
            );
            let mut arena = Arena::given().mode(mode).tuning(&tuning).start();
            for _ in 0..60 {
                assert_eq!(arena.autopilot(Ticks(10)).audit(), Ok(()), "{mode}\n{tuning}");
            }
        }
    }
}

#[test]
fn the_menagerie_has_all_five_and_can_be_won() {
    let given =
        || Arena::given().level(include_str!("../../../../assets/levels/arena/classic/02-menagerie.txt"));
    let kinds =
        std::collections::BTreeSet::from_iter(given().start().monsters().map(|it| it.kind.to_owned()));
    assert_eq!(Vec::from_iter(kinds), ["archer", "bomber", "coward", "grunt", "healer", "summoner"]);
    assert_eq!(given().start().autopilot(Seconds(180.0)).status().outcome, Outcome::Won);
}
