//! What each menu lists, in words.

use super::{Action, Item, Menu};
use crate::arcade::flow::Screen;
use crate::arcade::records::{Score, mode_key, table_name};
use crate::arcade::run::Replay;
use crate::arcade::{Arcade, Device, Key, LevelEntry, Plan};
use crate::games::kit::{Info, Outcome};
use crate::sim::{Button, Ticks};

impl Item {
    fn new(label: impl ToString, action: Action) -> Self {
        Self { label: label.to_string(), value: String::new(), help: String::new(), colour: None, action }
    }

    fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    fn help(self, help: impl ToString) -> Self {
        Self { help: help.to_string(), ..self }
    }

    fn switch(label: &str, is_on: bool, action: Action) -> Self {
        Self::new(label, action).value(if is_on { "On" } else { "Off" })
    }
}

impl Arcade {
    /// The menu of the present screen, if it has one. No page is empty.
    pub(in crate::arcade) fn page(&self) -> Option<Menu> {
        let game = self.session.run.setup().cabinet.info;
        let (title, items) = match self.screen() {
            Screen::Countdown(_) | Screen::Playing | Screen::Viewer => return None,
            Screen::Home => ("CUBECADE", self.home()),
            Screen::Modes => (game.title, self.modes()),
            Screen::Levels => (game.title, self.levels()),
            Screen::Scores => ("Scores", self.tables()),
            Screen::LevelScores => ("Scores", self.level_tables()),
            Screen::Replays => ("Replays", self.replays()),
            Screen::Settings => ("Settings", self.options()),
            Screen::Keys => ("Keys", self.keys()),
            Screen::Rebind(button, game) => {
                let button = button.name(self.content.games[game].cabinet.info.buttons);
                let help = format!(
                    "Press a key, mouse button or gamepad button. It replaces the old ones for {button}."
                );
                ("Keys", vec![Item::new(capitalised(button), Action::Close).value("…").help(help)])
            }
            Screen::Paused => ("Paused", self.paused()),
            Screen::Results => match self.session.run.status().outcome {
                Outcome::Won => ("You win!", self.results()),
                Outcome::Finished => ("Time's up!", self.results()),
                Outcome::Lost | Outcome::Playing => ("Game over", self.results()),
            },
        };
        let back = || vec![Item::new("Back", Action::Close).help("There is nothing here yet.")];
        Some(Menu { title: title.to_owned(), items: if items.is_empty() { back() } else { items } })
    }

    /// The place of the first level that has not been won yet.
    pub(super) fn first_unbeaten(&self, plan: &Plan) -> usize {
        let levels = self.content.games[plan.game].levels(plan.mode);
        levels.iter().position(|listed| self.best_time(plan, listed).is_none()).unwrap_or(0)
    }

    fn info(&self, game: usize) -> &'static Info {
        self.content.games[game].cabinet.info
    }

    fn best_time(&self, plan: &Plan, listed: &LevelEntry) -> Option<Ticks> {
        self.saved.records.best_time(&self.mode_key(plan), &listed.key())
    }

    fn mode_key(&self, plan: &Plan) -> String {
        mode_key(self.info(plan.game), plan.mode)
    }

    /// The names of a mode's levels in the order of its menu, and then of any others that have scores.
    fn level_names(&self, plan: &Plan) -> Vec<&str> {
        let listed = self.content.games[plan.game].levels(plan.mode);
        let mut names: Vec<_> = listed.iter().map(|listed| listed.level.name.as_str()).collect();
        let mut others = self.saved.records.levels_scored(&self.mode_key(plan));
        others.retain(|name| !names.contains(name));
        names.extend(others);
        names
    }

    /// The best score of a mode, or of each of its levels.
    pub(in crate::arcade) fn best_scores(&self, plan: &Plan) -> Vec<Score> {
        let levels = [None].into_iter().chain(self.level_names(plan).into_iter().map(Some));
        let best = |level| self.saved.records.scores(&table_name(&self.mode_key(plan), level), false).first();
        levels.filter_map(best).cloned().collect()
    }

    /// An item for a mode, with its best score, or the sum of its levels' best.
    fn mode_item(&self, label: String, plan: &Plan, action: Action) -> Item {
        Item::new(label, action).value(stars(&self.best_scores(plan)))
    }

    fn plans(&self, game: usize) -> impl Iterator<Item = Plan> {
        self.info(game).modes.iter().map(move |mode| Plan::new(game, mode, None))
    }

    fn all_plans(&self) -> impl Iterator<Item = Plan> {
        (0..self.content.games.len()).flat_map(|game| self.plans(game))
    }

    fn mode_label(&self, plan: &Plan) -> String {
        format!("{} {}", self.info(plan.game).title, plan.mode.name)
    }

    fn home(&self) -> Vec<Item> {
        let game = |index| {
            let info = self.info(index);
            let item = Item::new(info.title, Action::Game(Plan::new(index, &info.modes[0], None)));
            Item { colour: Some(info.colour), ..item.help(info.modes[0].goal) }
        };
        let others = [
            Item::new("Scores", Action::Open(Screen::Scores))
                .help("The ten best runs of every mode and level."),
            Item::new("Replays", Action::Open(Screen::Replays)).help("Watch your last and best runs."),
            Item::new("Settings", Action::Open(Screen::Settings)).help("Looks, sound, keys and assists."),
            Item::new("Quit", Action::Quit),
        ];
        (0..self.content.games.len()).map(game).chain(others).collect()
    }

    fn modes(&self) -> Vec<Item> {
        let item = |plan: Plan| {
            let mode = plan.mode;
            self.mode_item(capitalised(mode.name), &plan, Action::ModeInfo(plan.clone())).help(mode.goal)
        };
        self.plans(self.session.plan.game).map(item).collect()
    }

    fn levels(&self) -> Vec<Item> {
        let Plan { game, mode, .. } = self.session.plan;
        let item = |(listed, number): (&LevelEntry, u32)| {
            let best =
                self.best_time(&self.session.plan, listed).map_or(String::new(), |best| format!("✓ {best}"));
            let plan = Plan::new(game, mode, Some(listed.clone()));
            Item::new(format!("{number:02}  {}", listed.level.name), Action::Play(plan))
                .value(best)
                .help(mode.goal)
        };
        self.content.games[game].levels(mode).iter().zip(1..).map(item).collect()
    }

    fn tables(&self) -> Vec<Item> {
        let item = |plan: Plan| {
            let action = match self.level_names(&plan)[..] {
                [] => Action::Table(plan.clone(), self.mode_key(&plan)),
                [only] => Action::Table(plan.clone(), table_name(&self.mode_key(&plan), Some(only))),
                _ => Action::Tables(plan.clone()),
            };
            let help =
                if let Action::Tables(_) = action { "Each level has a top ten of its own." } else { "" };
            self.mode_item(self.mode_label(&plan), &plan, action).help(help)
        };
        self.all_plans().map(item).collect()
    }

    fn level_tables(&self) -> Vec<Item> {
        let Plan { game, mode, .. } = self.session.plan;
        let levels = self.content.games[game].levels(mode);
        let item = |(index, name): (usize, &str)| {
            let plan = Plan::new(game, mode, levels.get(index).cloned());
            let table = table_name(&self.mode_key(&plan), Some(name));
            let best = self.saved.records.scores(&table, false).get(..1).unwrap_or_default();
            Item::new(name, Action::Table(plan, table)).value(stars(best))
        };
        self.level_names(&self.session.plan).into_iter().enumerate().map(item).collect()
    }

    /// In the order of the games and their modes, the last run first.
    fn replays(&self) -> Vec<Item> {
        let item = |(name, replay): (&String, &Replay)| {
            let is_its =
                |plan: &Plan| self.info(plan.game).name == replay.game && plan.mode.name == replay.mode;
            let (order, plan) = self.all_plans().enumerate().find(|(_, plan)| is_its(plan)).unzip();
            let mode = plan.map_or(replay.game.clone(), |plan| self.mode_label(&plan));
            let (label, which) = match name.rsplit('-').next() {
                Some("last") => (mode.as_str(), "Last"),
                Some("best") => (replay.level_name().unwrap_or(&mode), "Best"),
                _ => (name.as_str(), ""),
            };
            let ending = if replay.outcome.is_over() { capitalised(replay.outcome) } else { "Left".into() };
            let help = format!(
                "{mode}. {ending} after {}, with a score of {}.",
                replay.input_log.end(),
                replay.score
            );
            let item = Item::new(label, Action::Watch(name.clone())).value(which).help(help);
            ((which.is_empty(), order, which != "Last"), item)
        };
        let mut rows: Vec<_> = self.saved.replays.iter().map(item).collect();
        rows.sort_by_key(|&(order, _)| order);
        rows.into_iter().map(|(_, item)| item).collect()
    }

    fn options(&self) -> Vec<Item> {
        let settings = &self.saved.settings;
        let percent = |label, value: u8, action| Item::new(label, action).value(format!("{value}%"));
        let look = Item::new("Look", Action::Look)
            .value(&self.look)
            .help("The style of the picture. F2 changes it at any time.");
        let sliders = self.parameters.iter().enumerate().map(|(index, (slider, _))| {
            let item = Item::new(format!("  {}", slider.name.replace('_', " ")), Action::Parameter(index));
            item.value(format!("{:.2}", slider.value))
                .help("A slider of this look. F4 shows them during play.")
        });
        let others = [
            Item::new("Quality", Action::Quality)
                .value(settings.quality.map_or("Auto".into(), capitalised))
                .help("Lower it if the game stutters. Auto is low without a GPU, and high with one."),
            Item::switch("Full screen", settings.full_screen, Action::FullScreen)
                .help("F11 and Alt+Enter do this too."),
            Item::switch("Vsync", settings.vsync, Action::Vsync)
                .help("Off answers keys sooner, but the picture may tear."),
            percent("Music", settings.music_volume, Action::MusicVolume),
            percent("Effects", settings.effects_volume, Action::EffectsVolume),
            Item::switch("Reduced motion", settings.reduced_motion, Action::ReducedMotion)
                .help("No screen shake, and menus do not slide."),
            percent("Game speed", settings.game_speed, Action::GameSpeed).help(
                "Slows every game down, with the same physics. Slowed runs have their own score table.",
            ),
        ];
        let keys =
            Item::new("Keys", Action::Open(Screen::Keys)).help("Choose your own keys and gamepad buttons.");
        [keys, look].into_iter().chain(sliders).chain(others).collect()
    }

    fn keys(&self) -> Vec<Item> {
        let item = |(button, place): (Button, usize)| {
            let game = self.content.games[place].cabinet.info;
            let keys = |device| self.saved.settings.keys.keys(button, game, device);
            let labels =
                |device, most| Vec::from_iter(keys(device).iter().take(most).map(Key::label)).join(", ");
            let all = [Device::Keyboard, Device::Gamepad].map(|device| labels(device, usize::MAX));
            let name = capitalised(button.name(game.buttons).replace('_', " "));
            let label =
                if matches!(button, Button::Own(_)) { format!("{name} ({})", game.title) } else { name };
            Item::new(label, Action::Open(Screen::Rebind(button, place)))
                .value(labels(self.input.device, 2))
                .help(format!("Keys: {}\nGamepad: {}", all[0], all[1]))
        };
        let shared = Button::all(&[]).map(|button| (button, self.session.plan.game));
        let own = self.content.games.iter().enumerate().flat_map(|(place, loaded)| {
            Button::all(loaded.cabinet.info.buttons)
                .skip(Button::ALL.len())
                .map(move |button| (button, place))
        });
        shared.chain(own).map(item).chain([Item::new("Reset all", Action::ResetKeys)]).collect()
    }

    fn paused(&self) -> Vec<Item> {
        vec![
            Item::new("Resume", Action::Close).help(self.session.plan.mode.goal),
            Item::new("Retry", Action::Retry).help("R does this at any time."),
            Item::new("Settings", Action::Open(Screen::Settings)),
            Item::new("Main menu", Action::Home),
        ]
    }

    fn results(&self) -> Vec<Item> {
        let (plan, run) = (&self.session.plan, &self.session.run);
        let next = plan.next_level(&self.content).filter(|_| run.status().outcome == Outcome::Won);
        let others = [
            Item::new("Play again", Action::Retry),
            Item::new("Watch replay", Action::WatchAgain),
            Item::new("Main menu", Action::Home),
        ];
        next.map(|next| Item::new("Next level", Action::Play(next))).into_iter().chain(others).collect()
    }
}

/// The sum of some scores, if there are any.
fn stars(scores: &[Score]) -> String {
    let total = scores.iter().map(|score| u64::from(score.points)).reduce(|sum, points| sum + points);
    total.map_or(String::new(), |total| format!("★ {total}"))
}

pub(in crate::arcade) fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}
