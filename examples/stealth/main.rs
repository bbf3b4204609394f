//! A Unity tutorial as a game of its own: guards who patrol, a spawner and a door. `rules.rs` has all
//! that the C# had. Play it with `cargo run --example stealth`.

mod rules;
mod view;

use cubecade::prelude::*;
use rules::{Stealth, Tuning};

const DOOR: Tile = Tile('D', "door");
/// The guards walk from one to the next.
const WAYPOINTS: &[Tile] =
    &[Tile('1', "first"), Tile('2', "second"), Tile('3', "third"), Tile('4', "fourth")];

#[derive(Clone, Copy, Buttons)]
enum Action {
    #[keys(KeyE, PadWest)]
    Open,
}

/// These are the game's events too: all that it has to tell is a sound.
#[data(Copy, Sounds)]
pub enum Noise {
    /// A door opens.
    Creak,
    /// A guard gives chase.
    Whistle,
}

impl Game for Stealth {
    const INFO: Info = Info {
        name: "stealth",
        title: "Stealth",
        colour: Colour::hex(0x7fd6ff),
        modes: &[ModeInfo {
            goal: "Reach the gem, the sooner the better. Keep out of the guards' sight.",
            controls: &[(Button::ARROWS, "Sneak"), (&[Action::Open.button()], "Open")],
            has_levels: true,
            ..ModeInfo::CLASSIC
        }],
        assets: embed!("examples/stealth/assets"),
        tiles: &[Tile::GOAL, DOOR, WAYPOINTS[0], WAYPOINTS[1], WAYPOINTS[2], WAYPOINTS[3]],
        buttons: Action::ALL,
        sounds: Noise::NAMES,
        ..Info::DEFAULT
    };

    fn view(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn scenery(&self, art: &Art) -> Vec<Cube> {
        view::scenery(self, art)
    }

    fn cue(&self, &noise: &Noise, _: &Art, cues: &mut Vec<Cue>) {
        cues.push(noise.into());
    }
}

impl Tools for Stealth {
    fn subjects(&self) -> Vec<Subject> {
        let guards = self.guards.iter().map(|(me, guard)| Subject::on_ground(me, guard.agent.position));
        [Subject::on_ground(Owner::GAME, self.player.position)].into_iter().chain(guards).collect()
    }

    fn inspect(&self, me: Owner) -> Insight {
        let Some(guard) = self.guards.get(me) else {
            return Insight::of("game").timers(&self.core.timers, me);
        };
        let path = Guide::Line(guard.agent.path().map(|corner| on_ground(corner, 0.1)).collect());
        Insight::of("guard").machine(&guard.mind).timers(&self.core.timers, me).guide(
            "path",
            Colour::WHITE,
            path,
        )
    }

    fn retune(&mut self, tuning: Tuning) -> bool {
        self.tuning = tuning;
        true
    }

    fn check_level(level: &Level) -> Result<(), Problem> {
        if level.route(WAYPOINTS).is_empty() {
            Err(Problem::new("the guards need a waypoint: put a `1` in the level"))
        } else {
            Ok(())
        }
    }
}

fn main() -> std::process::ExitCode {
    cubecade::cli::main(&[Cabinet::of::<Stealth>()])
}

#[cfg(test)]
mod tests {
    use super::rules::Mind;
    use super::*;

    fn reasons(game: &Stealth) -> Vec<&'static str> {
        game.guards[0].mind.history().map(|change| change.why.reason()).collect()
    }

    #[test]
    fn a_guard_who_keeps_the_player_in_sight_gives_chase_and_catches_them() {
        let mut game = Stealth::given().level("1.....2.P").start();
        game.run_until(Stealth::is_over);
        assert_eq!(
            (game.status().outcome, reasons(&game)),
            (Outcome::Lost, vec!["still there", "a glimpse"])
        );
        assert_eq!(game.ticks_of(|noise| *noise == Noise::Whistle).len(), 1);
    }

    #[test]
    fn a_guard_who_loses_sight_searches_and_goes_back_to_the_round() {
        let mut game = Stealth::given().level("#########.\n1....2...P").start();
        game.run_until(|game| game.guards[0].mind.state() == Mind::Suspicious)
            .hold(Button::Up)
            .run(Seconds(5.5));
        assert_eq!(reasons(&game), ["back on the round", "gave up", "gone", "a glimpse"]);
    }

    #[test]
    fn the_door_opens_to_its_button_and_shuts_three_seconds_later() {
        let mut game = Stealth::given().level("1#PD..G").script("60 tap open").start();
        assert_eq!(game.hold(Button::Right).run(Ticks(59)).player.position.x, 2.7);
        assert_eq!(game.run(Seconds(3.0)).ground.terrain(ivec2(3, 0)), Terrain::Open);
        assert_eq!(
            (game.tick().ground.terrain(ivec2(3, 0)), game.status().outcome),
            (Terrain::Wall, Outcome::Won)
        );
    }

    #[test]
    fn a_guard_comes_every_ten_seconds_until_there_are_three() {
        let mut game = Stealth::given().level("1.2#P").start();
        assert_eq!([0; 4].map(|_| game.run(Seconds(9.9)).guards.len()), [1, 2, 3, 3]);
    }
}
