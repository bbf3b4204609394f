//! What each menu lists, in the player's language. This file has the way into a game and out of it.

mod options;
mod players;
mod records;

pub(super) use records::best_scores;

use super::action::Action;
use super::{Item, Menu, MenuId, Purpose};
use crate::arcade::party::Party;
use crate::arcade::records::mode_key;
use crate::arcade::shared::Shared;
use crate::arcade::{LevelEntry, Plan};
use crate::games::kit::{Info, Language, Message, Multiplayer, Outcome};
use crate::scene::Colour;
use crate::sim::Ticks;

const PARTY: Colour = Colour::hex(0x7fd6ff);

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

    fn colour(self, colour: impl Into<Colour>) -> Self {
        Self { colour: Some(colour.into()), ..self }
    }
}

/// Makes a menu's words from what is shared.
#[derive(Clone, Copy)]
pub(super) struct MenuBuilder<'a> {
    shared: &'a Shared,
    language: &'a Language,
}

impl<'a> MenuBuilder<'a> {
    pub fn of(shared: &'a Shared) -> Self {
        Self { shared, language: shared.language() }
    }

    pub fn menu(self, page: &MenuId) -> Menu {
        let text = |message| self.language.text(message).to_owned();
        let (title, items) = match *page {
            MenuId::Home => (text("menu-home"), self.home()),
            MenuId::Modes(game) => (text(self.info(game).title), self.modes(game)),
            MenuId::Levels(ref plan) => (text(self.info(plan.game).title), self.levels(plan)),
            MenuId::Scores => (text("menu-scores"), records::tables(self)),
            MenuId::LevelScores(ref plan) => (text("menu-scores"), records::level_tables(self, plan)),
            MenuId::Replays => (text("menu-replays"), records::replays(self)),
            MenuId::Settings => (text("menu-settings"), options::settings(self)),
            MenuId::Keys(side) => (text("menu-keys"), options::controls(self, side)),
            MenuId::Control(control, game) => {
                (control.label(self.info(game), self.language), options::keys_of(self, control, game))
            }
            MenuId::Rebind(control, game, ref old) => {
                (control.label(self.info(game), self.language), options::rebind(self, old.as_ref()))
            }
            MenuId::Players(ref purpose) => (text("menu-players"), players::table(self, purpose)),
            MenuId::Seat(player) => (players::name(self, player), players::seat(self, player)),
            MenuId::Name(player) => (text("seat-name"), players::typing(self, player)),
            MenuId::Standings => players::standings(self),
            MenuId::Paused if self.shared.session.is_replay() => (text("menu-replay"), self.replay_paused()),
            MenuId::Paused => (text("menu-paused"), self.paused()),
            MenuId::Results => (self.verdict(), self.results()),
        };
        let back = || vec![self.item("menu-back", Action::Close)];
        Menu { title, items: if items.is_empty() { back() } else { items } }
    }

    /// The place of the first level that has not been won yet.
    pub fn first_unbeaten(self, plan: &Plan) -> usize {
        self.levels_of(plan).iter().position(|listed| self.best_time(plan, listed).is_none()).unwrap_or(0)
    }

    /// An item whose label is a message. Its help is the message of that name with `-help`, if there is one.
    fn item(self, message: &str, action: Action) -> Item {
        Item::new(self.language.text(message), action)
            .help(self.language.get(&format!("{message}-help")).unwrap_or(""))
    }

    fn info(self, game: usize) -> &'static Info {
        self.shared.content.games[game].cabinet.info
    }

    fn levels_of(self, plan: &Plan) -> &'a [LevelEntry] {
        self.shared.content.games[plan.game].levels(plan.mode)
    }

    fn best_time(self, plan: &Plan, listed: &LevelEntry) -> Option<Ticks> {
        self.shared.saved.records.best_time(&mode_key(self.info(plan.game), plan.mode), &listed.key())
    }

    fn plans(self, game: usize) -> impl Iterator<Item = Plan> {
        self.info(game).modes.iter().map(move |mode| Plan::new(game, mode, None))
    }

    fn home(self) -> Vec<Item> {
        let game = |index| {
            let (info, plan) = (self.info(index), Plan::new(index, &self.info(index).modes[0], None));
            Item::new(self.language.text(info.title), Action::Game(plan.clone()))
                .help(plan.goal(self.language))
                .colour(info.colour)
        };
        let party = self.item("menu-party", Action::Open(MenuId::Players(Purpose::Party))).colour(PARTY);
        let others = [
            self.item("menu-scores", Action::Open(MenuId::Scores)),
            self.item("menu-replays", Action::Open(MenuId::Replays)),
            self.item("menu-settings", Action::Open(MenuId::Settings)),
            self.item("menu-quit", Action::Quit),
        ];
        let games = (0..self.shared.content.games.len()).map(game);
        games.chain(Party::is_possible(&self.shared.content).then_some(party)).chain(others).collect()
    }

    pub fn modes(self, game: usize) -> Vec<Item> {
        let item = |plan: Plan| {
            let value = match plan.mode.multiplayer {
                Multiplayer::Competitive => self.language.text("menu-for-several").into(),
                Multiplayer::No | Multiplayer::Cooperative => {
                    records::stars(&best_scores(self.shared, &plan))
                }
            };
            let label = self.language.mode(self.info(game), plan.mode);
            Item::new(label, Action::Mode(plan.clone())).value(value).help(plan.goal(self.language))
        };
        let takes_company = self.plans(game).any(|plan| plan.mode.multiplayer == Multiplayer::Cooperative);
        let company = self.item("menu-players", Action::Open(MenuId::Players(Purpose::Company)));
        self.plans(game)
            .map(item)
            .chain(takes_company.then(|| company.value(self.shared.roster.0.len().max(1))))
            .collect()
    }

    fn levels(self, of: &Plan) -> Vec<Item> {
        let item = |(listed, number): (&LevelEntry, u32)| {
            let best = self.best_time(of, listed).map_or(String::new(), |best| format!("✓ {best}"));
            let name = self.language.level_name(self.info(of.game), &listed.level.name);
            let plan = Plan::new(of.game, of.mode, Some(listed.clone()));
            Item::new(format!("{number:02}  {name}"), Action::Play(plan))
                .value(best)
                .help(of.goal(self.language))
        };
        self.levels_of(of).iter().zip(1..).map(item).collect()
    }

    /// The ways out of the run on screen: to the list of its mode's levels if it has one, and to the top.
    fn exits(self) -> impl Iterator<Item = Item> {
        let plan = &self.shared.session.plan;
        let modes = (self.modes(plan.game).len() > 1).then_some(MenuId::Modes(plan.game));
        let levels = MenuId::Levels(Plan::new(plan.game, plan.mode, None));
        let list = self.item("menu-levels", Action::Leave(modes.into_iter().chain([levels]).collect()));
        let has_list = self.levels_of(plan).len() > 1 && !plan.is_party_round;
        let top = if plan.is_party_round { "party-leave" } else { "menu-main" };
        has_list.then_some(list).into_iter().chain([self.item(top, Action::Leave(Vec::new()))])
    }

    fn paused(self) -> Vec<Item> {
        let plan = &self.shared.session.plan;
        let first = [
            Some(self.item("menu-resume", Action::Close).help(plan.goal(self.language))),
            (!plan.is_party_round).then(|| self.item("menu-retry", Action::Retry)),
            Some(self.item("menu-settings", Action::Open(MenuId::Settings))),
        ];
        first.into_iter().flatten().chain(self.exits()).collect()
    }

    fn replay_paused(self) -> Vec<Item> {
        vec![
            self.item("menu-resume", Action::Close),
            self.item("menu-from-the-start", Action::Retry),
            self.item("menu-settings", Action::Open(MenuId::Settings)),
            self.item("menu-other-replays", Action::Leave(vec![MenuId::Replays])),
            self.item("menu-main", Action::Leave(Vec::new())),
        ]
    }

    fn verdict(self) -> String {
        let (status, setup) = (self.shared.session.run.status(), self.shared.session.run.setup());
        self.language.say(match (status.winner, status.outcome) {
            (Some(player), _) => {
                Message::new("results-winner").with("name", setup.seats[player].called(player, self.language))
            }
            (_, Outcome::Finished) if setup.mode.multiplayer == Multiplayer::Competitive => {
                Message::new("results-draw")
            }
            (_, Outcome::Won) => Message::new("results-won"),
            (_, Outcome::Finished) => Message::new("results-finished"),
            (_, Outcome::Lost | Outcome::Playing) => Message::new("results-lost"),
        })
    }

    fn results(self) -> Vec<Item> {
        let (plan, run) = (&self.shared.session.plan, &self.shared.session.run);
        let next = plan.next_level(&self.shared.content).filter(|_| run.status().outcome == Outcome::Won);
        let again =
            [self.item("menu-play-again", Action::Retry), self.item("menu-watch", Action::WatchAgain)];
        let next = next.map(|next| self.item("menu-next-level", Action::Play(next)));
        next.into_iter().chain(again).chain(self.exits()).collect()
    }
}
