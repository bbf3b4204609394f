//! The arcade played by keys, with no window.

mod editor;
mod menus;
mod play;
mod players;
mod progress;
mod records;
mod reload;

use glam::vec2;

use super::menu::{MenuId, MenuScreen};
use super::records::Aid;
use super::run::Driver;
use super::*;
use crate::games::GAMES;
use crate::games::kit::{Cabinet, Game, Info, Outcome, Status};
use crate::games::platformer::Platformer;
use crate::games::rgb::Rgb;
use crate::games::snake::Snake;
use crate::sim::{Button, Random, Ticks};

const FRAME: Duration = Duration::from_millis(20);

/// What the highest screen is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum At {
    Menu(&'static str),
    Countdown(u8),
    Ready,
    Unplugged,
    Playing,
}

impl Arcade {
    fn screen(&self) -> At {
        match (
            self.screens.find::<MenuScreen>().map(|menu| &menu.page),
            self.screens.find::<Play>().map(Play::phase),
        ) {
            (Some(MenuId::Home), _) => At::Menu("Home"),
            (Some(MenuId::Modes(_)), _) => At::Menu("Modes"),
            (Some(MenuId::Levels(_)), _) => At::Menu("Levels"),
            (Some(MenuId::Scores), _) => At::Menu("Scores"),
            (Some(MenuId::Replays), _) => At::Menu("Replays"),
            (Some(MenuId::Settings), _) => At::Menu("Settings"),
            (Some(MenuId::Paused), _) => At::Menu("Paused"),
            (Some(MenuId::Results), _) => At::Menu("Results"),
            (Some(MenuId::Players(_)), _) => At::Menu("Players"),
            (Some(MenuId::Standings), _) => At::Menu("Standings"),
            (Some(_), _) => At::Menu("another"),
            (_, Some(Phase::Countdown(from))) => At::Countdown(from),
            (_, Some(Phase::Ready)) => At::Ready,
            (_, Some(Phase::Unplugged)) => At::Unplugged,
            _ => At::Playing,
        }
    }

    /// The labels of the highest menu, and the place of its cursor.
    fn labels(&self) -> (Vec<String>, usize) {
        let (menu, cursor) = self.screens.find::<MenuScreen>().unwrap().menu(&self.shared);
        (menu.items.into_iter().map(|item| item.label).collect(), cursor)
    }

    /// Sets a snake off the way that it faces.
    fn set_off(&mut self) -> &mut Self {
        self.wait_for(At::Ready).keys_in_turn(&["ArrowRight"])
    }
    fn with(cabinets: &[Cabinet]) -> Self {
        Self::new(Content::bare(cabinets), Saved::default(), 1).unwrap()
    }

    /// Classic snake, on its first tick.
    fn in_snake() -> Self {
        let mut arcade = Self::with(&[Cabinet::of::<Snake>()]);
        arcade.keys_in_turn(&["Enter", "Enter"]).set_off();
        arcade
    }

    /// The platformer, whose levels each have a file, a name and a grid. The first is shipped.
    fn with_levels(levels: &[(&str, &str, &str)]) -> Self {
        const CLASSIC_ALONE: Info = Info { modes: Platformer::INFO.modes.split_at(1).0, ..Platformer::INFO };
        let mut cabinet = Cabinet::of::<Platformer>();
        cabinet.info = &CLASSIC_ALONE;
        let listed = |(index, &(file, name, grid)): (usize, &(&str, &str, &str))| {
            let level = cabinet.parse_level(&format!("name: {name}\n{grid}")).unwrap();
            LevelEntry { file: file.into(), level, shipped: index == 0 || !file.contains("own") }
        };
        let mut content = Content::bare(&[cabinet]);
        content.games[0].levels.insert("classic", levels.iter().enumerate().map(listed).collect());
        Self::new(content, Saved::default(), 1).unwrap()
    }

    /// On the first tick of a level that is won by a fall of about a second.
    fn in_a_drop(change: fn(&mut Plan, &mut Settings)) -> Self {
        let mut arcade =
            Self::with_levels(&[("classic/drop.txt", "Drop", &format!("P{}\nG\n#", "\n.".repeat(20)))]);
        let mut plan = arcade.shared.session.plan.clone();
        change(&mut plan, &mut arcade.shared.saved.settings);
        arcade.play(plan);
        arcade.record_first_run();
        arcade.wait_for(At::Playing);
        arcade
    }

    /// Leaves, and gives the last replay that was kept under each name, or as `recorded`.
    fn replays_kept(&mut self) -> BTreeMap<String, Replay> {
        self.leave();
        let named = |request| match request {
            Request::KeepReplay(name, replay) => Some((name, *replay)),
            Request::Record(replay) => Some(("recorded".into(), *replay)),
            _ => None,
        };
        self.shared.requests.drain(..).filter_map(named).collect()
    }

    fn down(&mut self, key: &'static str) -> &mut Self {
        let key = Key::named(key);
        self.handle(if key.device() == Device::Gamepad {
            Event::Pad(Pad(0), PadEvent::Press(key))
        } else {
            Event::Press(key)
        });
        self
    }

    fn up(&mut self, key: &'static str) -> &mut Self {
        let key = Key::named(key);
        self.handle(if key.device() == Device::Gamepad {
            Event::Pad(Pad(0), PadEvent::Release(key))
        } else {
            Event::Release(key)
        });
        self
    }

    fn keys_in_turn(&mut self, keys: &[&'static str]) -> &mut Self {
        keys.iter().fold(self, |arcade, key| arcade.down(key).up(key))
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / FRAME.as_secs_f32()).round() as u32).for_each(|_| _ = self.update(FRAME));
        self
    }

    fn wait_for(&mut self, screen: At) -> &mut Self {
        assert!(
            (0..5000).any(|_| self.screen() == screen || self.wait(0.02).screen() == screen),
            "no {screen:?}"
        );
        self
    }

    /// Moves the cursor to the item with this label.
    fn cursor_to(&mut self, label: &str) -> &mut Self {
        let (labels, cursor) = self.labels();
        let place = labels.iter().position(|other| other == label).unwrap();
        self.keys_in_turn(&vec!["ArrowDown"; (place + labels.len() - cursor) % labels.len()])
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        self.cursor_to(label).keys_in_turn(&["Enter"])
    }

    fn says(&mut self, text: &str) -> bool {
        self.view(16.0 / 9.0).overlay.says(text)
    }

    fn status(&self) -> Status {
        self.shared.session.run.status()
    }

    fn scores_saved(&mut self) -> Vec<Option<Aid>> {
        let aid =
            |request| if let Request::SaveScore(entry) = request { Some(entry.score.aid) } else { None };
        self.shared.requests.drain(..).filter_map(aid).collect()
    }

    fn head(&self) -> String {
        self.shared.session.run.game().report()["body"][0].to_string()
    }
}
