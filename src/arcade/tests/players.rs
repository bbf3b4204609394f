//! Joining, sharing devices, and a party.

use super::*;
use crate::games::arena::Arena;
use crate::sim::Player;

impl Arcade {
    fn tap_on(&mut self, pad: usize, key: &'static str) -> &mut Self {
        self.handle(Event::Pad(Pad(pad), PadEvent::Press(Key::named(key))));
        self.handle(Event::Pad(Pad(pad), PadEvent::Release(Key::named(key))));
        self
    }

    /// The arena's `waves` for four: the right of the keyboard, its left, and gamepads 7 and 3.
    fn with_four() -> Self {
        let mut arcade = Self::with(&[Cabinet::of::<Arena>()]);
        arcade
            .choose("Arena")
            .choose("Players")
            .keys_in_turn(&["Space"])
            .tap_on(7, "PadSouth")
            .tap_on(3, "PadSouth");
        arcade.choose("Done").choose("Waves").wait_for(At::Playing);
        arcade
    }

    /// Where each player steers in the next tick.
    fn directions(&mut self) -> [[f32; 2]; 4] {
        let tick = self.wait(0.04).status().tick;
        self.shared.session.run.input_log().input(tick).0.map(|input| input.direction().into())
    }
}

#[test]
fn each_of_four_is_steered_by_their_own_keys_or_gamepad_alone() {
    let mut arcade = Arcade::with_four();
    arcade.down("ArrowUp").down("KeyA").handle(Event::Pad(Pad(7), PadEvent::Press(Key::named("PadDown"))));
    arcade.handle(Event::Pad(Pad(3), PadEvent::Stick(vec2(0.75, 0.0))));
    arcade.handle(Event::Pad(Pad(9), PadEvent::Stick(vec2(0.0, 1.0))));
    assert_eq!(arcade.directions(), [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [0.75, 0.0]]);
    assert_eq!(arcade.keys_in_turn(&["KeyR"]).screen(), At::Playing);
}

#[test]
fn a_lost_gamepad_holds_the_game_until_any_free_one_takes_its_place() {
    let mut arcade = Arcade::with_four();
    arcade.handle(Event::Pad(Pad(9), PadEvent::Lost));
    assert_eq!(arcade.wait(0.1).screen(), At::Playing);
    arcade.handle(Event::Pad(Pad(7), PadEvent::Stick(vec2(1.0, 0.0))));
    let tick = arcade.status().tick;
    arcade.handle(Event::Pad(Pad(7), PadEvent::Lost));
    arcade.wait(1.0).tap_on(3, "PadSouth").keys_in_turn(&["Escape", "Escape"]).wait(2.0);
    assert_eq!((arcade.screen(), arcade.status().tick), (At::Unplugged, tick));
    assert!(arcade.says("Player 3, press a button on a gamepad"));
    assert_eq!(arcade.tap_on(8, "PadWest").wait_for(At::Playing).directions(), [[0.0; 2]; 4]);
    arcade.handle(Event::Pad(Pad(8), PadEvent::Stick(vec2(0.0, 1.0))));
    assert_eq!(arcade.directions()[Player::THREE], [0.0, 1.0]);
}

#[test]
fn a_lost_gamepad_pauses_a_game_for_one() {
    let mut arcade = Arcade::in_snake();
    arcade.handle(Event::Pad(Pad(0), PadEvent::Lost));
    assert_eq!(arcade.screen(), At::Menu("Paused"));
}

#[test]
fn a_contest_seats_its_host_and_a_bot_who_gives_way_to_a_friend() {
    let mut arcade = Arcade::with(GAMES);
    assert_eq!(arcade.choose("RGB").choose("Duel").labels().0, ["Start", "Player 1", "Bot 2", "Add a bot"]);
    arcade.choose("Add a bot").choose("Bot 3").keys_in_turn(&["ArrowRight", "Escape"]).tap_on(0, "PadSouth");
    assert_eq!(arcade.labels().0, ["Start", "Player 1", "Player 2", "Bot 3", "Add a bot"]);
    let bots = arcade.choose("Start").shared.session.run.setup().seats.iter().map(|seat| seat.bot);
    assert_eq!(Vec::from_iter(bots), [None, None, Some(Skill::Hard)]);
}

#[test]
fn a_name_is_typed_and_stays_with_its_player_as_does_a_colour_that_nobody_else_has() {
    let mut arcade = Arcade::with(GAMES);
    arcade.choose("Party").keys_in_turn(&["Space"]).choose("Player 2").choose("Name");
    for (key, text) in
        [("Space", " "), ("KeyS", "S"), ("KeyW", "w"), ("Backspace", "\u{8}"), ("KeyP", "p 민아 and more")]
    {
        arcade.handle(Event::Text(text.into()));
        arcade.keys_in_turn(&[key]);
    }
    arcade.keys_in_turn(&["Enter"]).cursor_to("Colour").keys_in_turn(&["ArrowLeft", "Escape"]);
    arcade.choose("Player 1").choose("Free the seat");
    let seats = arcade.shared.roster.seats(arcade.settings());
    assert_eq!((&*seats[0].name, seats[0].colour.name()), ("Sp 민아 an", "white"));
}

#[test]
fn a_run_for_several_is_rewound_and_replayed_with_everyones_inputs() {
    let mut arcade = Arcade::with_four();
    arcade
        .down("KeyD")
        .down("ArrowDown")
        .wait(2.0)
        .down("Backspace")
        .wait(0.8)
        .up("Backspace")
        .up("KeyD")
        .wait(2.0);
    let replay = Replay::from_bytes(&arcade.shared.session.run.replay().to_bytes()).unwrap();
    let mut again = run::Run::of_replay(&replay, GAMES).unwrap();
    assert_eq!((again.verify(), again.game().hash()), (Ok(()), arcade.shared.session.run.game().hash()));
    assert!(replay.input_log.script(Ticks(9)).text(&[]).contains("p2 hold right"));
}

#[test]
fn a_party_plays_each_game_once_and_enters_no_score() {
    let (mut arcade, mut games) = (Arcade::with(GAMES), Vec::new());
    arcade.choose("Party").choose("Add a bot").choose("Start");
    while arcade.shared.party.as_ref().unwrap().next_round().is_some() {
        games.push(arcade.keys_in_turn(&["Enter"]).shared.game().name);
        assert_eq!(arcade.keys_in_turn(&["KeyR"]).screen(), At::Countdown(3));
        arcade.wait_for(At::Menu("Standings"));
    }
    games.sort();
    assert_eq!((games, arcade.scores_saved()), (vec!["arena", "platformer", "rgb", "snake"], vec![]));
    // The person did nothing.
    assert!(
        arcade.shared.party.as_ref().unwrap().ranking()[2] == (3, Player::ONE)
            && arcade.says("Another party")
    );
    assert!(arcade.choose("Main menu").shared.party.is_none());
}

#[test]
fn each_rival_beaten_is_a_point_and_equals_share_a_place() {
    let mut party = party::Party::new(Seat::row(4, 0, Skill::Easy), 4, &Content::bare(GAMES), Random::new(1));
    party.end_round([7, 9, 7, 0]);
    assert_eq!((party.points, party.leader()), ([1, 3, 1, 0], Some(Player::TWO)));
    party.end_round([5, 1, 0, 2]);
    assert_eq!(
        (Vec::from_iter(party.ranking().iter().map(|it| it.0)), party.leader()),
        (vec![1, 1, 3, 4], None)
    );
}
