//! What each menu lists, in words.

use super::{Action, Item, Menu, MenuId, Setting};
use crate::arcade::key_map::Control;
use crate::arcade::looks::LookChoice;
use crate::arcade::records::{Score, mode_key, table_name};
use crate::arcade::run::Replay;
use crate::arcade::session::Session;
use crate::arcade::shared::Shared;
use crate::arcade::{Content, Device, Key, LevelEntry, Plan, Saved};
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

/// All that the menus' words are made from.
pub(super) struct MenuBuilder<'a> {
    content: &'a Content,
    saved: &'a Saved,
    session: &'a Session,
    looks: &'a LookChoice,
    device: Device,
}

impl<'a> MenuBuilder<'a> {
    pub fn of(&Shared { ref content, ref saved, ref session, ref looks, device, .. }: &'a Shared) -> Self {
        Self { content, saved, session, looks, device }
    }

    pub fn menu(&self, page: &MenuId) -> Menu {
        let (title, items) = match *page {
            MenuId::Home => ("CUBECADE", self.home()),
            MenuId::Modes(game) => (self.info(game).title, self.modes(game)),
            MenuId::Levels(ref plan) => (self.info(plan.game).title, self.levels(plan)),
            MenuId::Scores => ("Scores", self.tables()),
            MenuId::LevelScores(ref plan) => ("Scores", self.level_tables(plan)),
            MenuId::Replays => ("Replays", self.replays()),
            MenuId::Settings => ("Settings", self.options()),
            MenuId::Keys => ("Keys", self.keys()),
            MenuId::Control(control, game) => (control.name(self.info(game)), self.keys_of(control, game)),
            MenuId::Rebind(control, game, ref old) => {
                let help = match old {
                    Some(old) => format!(
                        "Press a key, mouse button or gamepad button in place of {0}, or {0} itself to remove it.",
                        old.label()
                    ),
                    None => "Press a key, mouse button or gamepad button to add it.".into(),
                };
                (
                    control.name(self.info(game)),
                    vec![Item::new("Press a key", Action::Close).value("…").help(help)],
                )
            }
            MenuId::Paused if self.session.is_replay() => ("Replay", self.replay_paused()),
            MenuId::Paused => ("Paused", self.paused()),
            MenuId::Results => match self.session.run.status().outcome {
                Outcome::Won => ("You win!", self.results()),
                Outcome::Finished => ("Time's up!", self.results()),
                Outcome::Lost | Outcome::Playing => ("Game over", self.results()),
            },
        };
        let back = || vec![Item::new("Back", Action::Close).help("There is nothing here yet.")];
        Menu {
            title: capitalised(title.replace('_', " ")),
            items: if items.is_empty() { back() } else { items },
        }
    }

    /// The place of the first level that has not been won yet.
    pub fn first_unbeaten(&self, plan: &Plan) -> usize {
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
    pub fn best_scores(&self, plan: &Plan) -> Vec<Score> {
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
            Item::new("Scores", Action::Open(MenuId::Scores))
                .help("The ten best runs of every mode and level."),
            Item::new("Replays", Action::Open(MenuId::Replays)).help("Watch your last and best runs."),
            Item::new("Settings", Action::Open(MenuId::Settings)).help("Looks, sound, keys and assists."),
            Item::new("Quit", Action::Quit),
        ];
        (0..self.content.games.len()).map(game).chain(others).collect()
    }

    fn modes(&self, game: usize) -> Vec<Item> {
        let item = |plan: Plan| {
            let mode = plan.mode;
            self.mode_item(capitalised(mode.name), &plan, Action::Mode(plan.clone())).help(mode.goal)
        };
        self.plans(game).map(item).collect()
    }

    fn levels(&self, of: &Plan) -> Vec<Item> {
        let Plan { game, mode, .. } = *of;
        let item = |(listed, number): (&LevelEntry, u32)| {
            let best = self.best_time(of, listed).map_or(String::new(), |best| format!("✓ {best}"));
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

    fn level_tables(&self, of: &Plan) -> Vec<Item> {
        let Plan { game, mode, .. } = *of;
        let levels = self.content.games[game].levels(mode);
        let item = |(index, name): (usize, &str)| {
            let plan = Plan::new(game, mode, levels.get(index).cloned());
            let table = table_name(&self.mode_key(&plan), Some(name));
            let best = self.saved.records.scores(&table, false).get(..1).unwrap_or_default();
            Item::new(name, Action::Table(plan, table)).value(stars(best))
        };
        self.level_names(of).into_iter().enumerate().map(item).collect()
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
        let look = Item::new("Look", Action::Adjust(Setting::Look))
            .value(&self.looks.present)
            .help("The style of the picture. F2 changes it at any time.");
        let sliders = self.looks.sliders().enumerate().map(|(index, slider)| {
            let item = Item::new(
                format!("  {}", slider.name.replace('_', " ")),
                Action::Adjust(Setting::Slider(index)),
            );
            item.value(format!("{:.2}", slider.value))
                .help("A slider of this look. F4 shows them during play.")
        });
        let others = [
            Item::new("Quality", Action::Adjust(Setting::Quality))
                .value(settings.quality.map_or("Auto".into(), capitalised))
                .help("Lower it if the game stutters. Auto is low without a GPU, and high with one."),
            Item::switch("Full screen", settings.full_screen, Action::Adjust(Setting::FullScreen))
                .help("F11 and Alt+Enter do this too."),
            Item::switch("Vsync", settings.vsync, Action::Adjust(Setting::Vsync))
                .help("Off answers keys sooner, but the picture may tear."),
            percent("Music", settings.music_volume, Action::Adjust(Setting::MusicVolume)),
            percent("Effects", settings.effects_volume, Action::Adjust(Setting::EffectsVolume)),
            Item::switch("Reduced motion", settings.reduced_motion, Action::Adjust(Setting::ReducedMotion))
                .help("No screen shake, and menus do not slide."),
            percent("Game speed", settings.game_speed, Action::Adjust(Setting::GameSpeed)).help(
                "Slows every game down, with the same physics. Slowed runs have their own score table.",
            ),
        ];
        let keys =
            Item::new("Keys", Action::Open(MenuId::Keys)).help("Choose your own keys and gamepad buttons.");
        [keys, look].into_iter().chain(sliders).chain(others).collect()
    }

    fn keys(&self) -> Vec<Item> {
        let item = |(control, place): (Control, usize)| {
            let game = self.info(place);
            let keys = |device| self.saved.settings.keys.keys(control, game, device);
            let labels =
                |device, most| Vec::from_iter(keys(device).iter().take(most).map(Key::label)).join(", ");
            let all = [Device::Keyboard, Device::Gamepad].map(|device| labels(device, usize::MAX));
            let name = capitalised(control.name(game).replace('_', " "));
            let label = if let Control::Button(Button::Own(_)) = control {
                format!("{name} ({})", game.title)
            } else {
                name
            };
            Item::new(label, Action::Open(MenuId::Control(control, place)))
                .value(labels(self.device, 2))
                .help(format!("Keys: {}\nGamepad: {}", all[0], all[1]))
        };
        let shared = Control::all(&Info::DEFAULT).map(|control| (control, self.session.plan.game));
        let own = (0..self.content.games.len()).flat_map(|place| {
            Button::all(self.info(place).buttons)
                .skip(Button::ALL.len())
                .map(move |button| (Control::Button(button), place))
        });
        shared.chain(own).map(item).chain([Item::new("Reset all", Action::ResetKeys)]).collect()
    }

    fn keys_of(&self, control: Control, game: usize) -> Vec<Item> {
        let keys = [Device::Keyboard, Device::Gamepad]
            .into_iter()
            .flat_map(|it| self.saved.settings.keys.keys(control, self.info(game), it));
        let item = |key: Key| {
            let device = if key.device() == Device::Gamepad { "Gamepad" } else { "" };
            Item::new(key.label(), Action::Open(MenuId::Rebind(control, game, Some(key.clone()))))
                .value(device)
                .help("Change or remove this key. The others stay.")
        };
        keys.map(item)
            .chain([Item::new("Add a key", Action::Open(MenuId::Rebind(control, game, None)))])
            .collect()
    }

    /// The way back to the list of the present mode's levels, if it has one.
    fn level_list(&self) -> Option<Item> {
        let Plan { game, mode, .. } = self.session.plan;
        let modes = (self.info(game).modes.len() > 1).then_some(MenuId::Modes(game));
        let pages = modes.into_iter().chain([MenuId::Levels(Plan::new(game, mode, None))]).collect();
        (self.content.games[game].levels(mode).len() > 1).then(|| Item::new("Levels", Action::Leave(pages)))
    }

    fn paused(&self) -> Vec<Item> {
        let first = [
            Item::new("Resume", Action::Close).help(self.session.plan.mode.goal),
            Item::new("Retry", Action::Retry),
            Item::new("Settings", Action::Open(MenuId::Settings)),
        ];
        first.into_iter().chain(self.level_list()).chain([main_menu()]).collect()
    }

    fn replay_paused(&self) -> Vec<Item> {
        vec![
            Item::new("Resume", Action::Close),
            Item::new("From the start", Action::Retry),
            Item::new("Settings", Action::Open(MenuId::Settings)),
            Item::new("Other replays", Action::Leave(vec![MenuId::Replays])),
            main_menu(),
        ]
    }

    fn results(&self) -> Vec<Item> {
        let (plan, run) = (&self.session.plan, &self.session.run);
        let next = plan.next_level(self.content).filter(|_| run.status().outcome == Outcome::Won);
        let again = [Item::new("Play again", Action::Retry), Item::new("Watch replay", Action::WatchAgain)];
        let next = next.map(|next| Item::new("Next level", Action::Play(next)));
        next.into_iter().chain(again).chain(self.level_list()).chain([main_menu()]).collect()
    }
}

fn main_menu() -> Item {
    Item::new("Main menu", Action::Leave(Vec::new()))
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
