//! Medals, gems, options, challenges, ghosts and the daily challenge.

use super::*;
use crate::games::arena::Arena;
use crate::games::kit::{Language, Medal, SeatColour};
use crate::scene::Material;
use crate::sim::Named;

fn day(text: &str) -> jiff::civil::Date {
    text.parse().unwrap()
}

#[test]
fn a_win_within_par_is_gold_and_its_gems_open_a_level() {
    let mut arcade = Arcade::with_levels(&[
        ("a.txt", "Drop", "par: 2\nP\n*\n*\n.\n.\nG\n#"),
        ("b.txt", "Bonus", "gems: 2\nPG\n##"),
    ]);
    assert_eq!(arcade.keys_in_turn(&["Enter"]).choose("02 Bonus").screen(), At::Menu("Levels"));
    assert!(arcade.says("2 ◆"));
    arcade.choose("01 Drop").wait_for(At::Menu("Results"));
    assert!(
        ["Gold medal!", "Gems: +2, and 2 in all", "Unlocked: Bonus"].iter().all(|words| arcade.says(words))
    );
    assert_eq!(arcade.shared.saved.records.medal("platformer/classic@2", "a.txt"), Some(Medal::Gold));
    assert_eq!(arcade.labels().0[0], "Next level");
    assert!(
        !arcade.choose("Play again").wait_for(At::Menu("Results")).says("Gems: +"),
        "the same gems count once"
    );
}

#[test]
fn the_best_run_goes_along_as_a_ghost_unless_that_is_turned_off() {
    for is_wanted in [true, false] {
        let mut arcade = Arcade::in_a_drop(|_, _| {});
        assert!(!arcade.says("GHOST"));
        arcade.shared.saved.settings.ghosts = is_wanted;
        arcade.wait_for(At::Menu("Results")).choose("Play again").wait_for(At::Playing).wait(0.3);
        let has_glass = arcade.view(1.5).moving.iter().any(|cube| cube.material == Material::Glass);
        assert_eq!([has_glass, arcade.says("GHOST")], [is_wanted; 2]);
    }
}

#[test]
fn a_friends_replay_is_raced_on_its_own_level_and_tuning() {
    let mut friend = Arcade::in_a_drop(|plan, _| plan.assignments.push("platformer.gravity=20".into()));
    let replay = friend.wait_for(At::Menu("Results")).replays_kept().remove("recorded").unwrap();
    let mut arcade = Arcade::with(GAMES);
    arcade.watch(&replay).unwrap();
    arcade.keys_in_turn(&["Escape"]).choose("Race its ghost").wait_for(At::Playing);
    assert!(arcade.says("GHOST"));
    assert_eq!(arcade.wait_for(At::Menu("Results")).status().score, replay.score);
    assert_eq!(arcade.shared.session.ending.as_ref().map(|ending| ending.tick), Some(replay.input_log.end()));
}

#[test]
fn a_choice_changes_the_game_and_has_its_own_table_and_is_no_aid() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Snake>()]);
    arcade
        .keys_in_turn(&["Enter"])
        .choose("Options")
        .keys_in_turn(&["ArrowRight", "Escape"])
        .choose("Classic");
    let session = &arcade.shared.session;
    assert_eq!(session.run.setup().tuning.changes(), "snake.step_seconds = 0.1\n");
    assert_eq!((session.plan.key(&arcade.shared.content), session.aid), ("snake/classic+fast".into(), None));
}

#[test]
fn a_hero_is_locked_until_their_challenge_is_done() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Arena>()]);
    arcade.shared.saved.settings.options.insert("arena.hero".into(), "Ranger".into());
    let chosen =
        |arcade: &Arcade| arcade.shared.with_choices(arcade.shared.session.plan.clone()).choices.len();
    assert_eq!(chosen(&arcade), 0);
    let mut entry = super::super::records::tests::win(1, 1);
    entry.laurels.challenges.push("arena-challenge-boss".into());
    arcade.shared.saved.records.add(&entry);
    assert_eq!(chosen(&arcade), 1);
}

#[test]
fn scores_from_earlier_rules_stay_in_sight_and_apart() {
    let mut arcade = Arcade::with(&[Cabinet::of::<Rgb>()]);
    arcade
        .shared
        .saved
        .records
        .add(&Entry { mode: "rgb/classic".into(), ..super::super::records::tests::win(25, 1) });
    assert_eq!(arcade.choose("Scores").labels().0[1], "  Earlier rules");
    assert!(arcade.says("No scores yet") && !arcade.cursor_to("  Earlier rules").says("No scores yet"));
}

#[test]
fn a_days_challenge_is_the_same_for_everyone_and_another_tomorrow() {
    let begun = |seed, date| {
        let mut arcade = Arcade::new(Content::bare(&[Cabinet::of::<Rgb>()]), Saved::default(), seed).unwrap();
        arcade.set_today(day(date));
        let session = &arcade.choose("Daily").keys_in_turn(&["Enter"]).shared.session;
        assert_eq!(session.aid, None);
        (session.run.setup().seed, session.run.setup().tuning.changes())
    };
    let [mine, yours, tomorrows] =
        [(1, "2027-03-14"), (2, "2027-03-14"), (1, "2027-03-15")].map(|(seed, date)| begun(seed, date));
    assert!(mine == yours && mine.0 != tomorrows.0 && mine.1 != tomorrows.1);
}

#[test]
fn every_twist_starts_and_every_challenge_can_be_told_and_counted() {
    let (content, english) = (Content::bare(GAMES), Language::default());
    for (place, game) in content.games.iter().enumerate() {
        let info = game.cabinet.info;
        let days = day("2027-01-01").series(jiff::Span::new().days(1)).take(game.challenges.twists.len());
        for plan in days.map(|date| Plan::daily(place, date, &content)) {
            assert_eq!(plan.mode.name, plan.daily.as_ref().unwrap().twist.as_ref().unwrap().mode);
            plan.setup(&content, 0).and_then(|setup| setup.start()).unwrap();
        }
        let tallies = game.setup(&info.modes[0], None, 1).start().unwrap().tallies();
        for challenge in &game.challenges.list {
            let name = &challenge.name;
            let options =
                info.modes.iter().flat_map(|mode| mode.options).flat_map(|option| &option.choices[1..]);
            let mut prizes = options.map(|choice| choice.0).chain(SeatColour::NAMES[8..].iter().copied());
            assert!(
                challenge.tally == "score" || tallies.iter().any(|tally| tally.0 == challenge.tally),
                "{name}"
            );
            assert!(challenge.mode.as_ref().is_none_or(|mode| info.mode(mode).is_ok()), "{name}");
            assert!(challenge.unlocks.as_ref().is_none_or(|own| prizes.any(|prize| prize == own)), "{name}");
            assert!(english.get(name).and(english.get(&format!("{name}-help"))).is_some(), "{name}");
        }
    }
}
