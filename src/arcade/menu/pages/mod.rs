//! What each menu lists, in the player's language. This file has the way into a game and out of it.

mod challenges;
mod levels;
mod making;
mod options;
mod players;
mod records;

pub(super) use records::best_scores;

use super::action::Action;
use super::{Field, Item, Menu, MenuId, Purpose};
use crate::arcade::party::Party;

use crate::arcade::shared::Shared;
use crate::arcade::{LevelEntry, Plan};
use crate::games::kit::{Info, Language, Message, Multiplayer, Outcome};
use crate::scene::Colour;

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
            MenuId::Levels(ref plan) => (text(self.info(plan.game).title), levels::list(self, plan)),
            MenuId::Options(game) => (text("menu-options"), options::of_game(self, game)),
            MenuId::Daily => (text("menu-daily"), challenges::daily(self)),
            MenuId::Challenges => (text("menu-challenges"), challenges::list(self)),
            MenuId::Scores => (text("menu-scores"), records::tables(self)),
            MenuId::LevelScores(ref plan, ref key) => {
                (text("menu-scores"), records::level_tables(self, plan, key))
            }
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
            MenuId::Typing(Field::Name(player)) => (text("seat-name"), players::typing(self, player)),
            MenuId::Typing(field @ Field::LevelName) => (text("draft-name"), making::typing(self, field)),
            MenuId::Typing(field @ Field::Hint) => (text("draft-hint"), making::typing(self, field)),
            MenuId::Make => (text("menu-make"), making::entrance(self)),
            MenuId::Draft => (text("menu-draft"), making::details(self)),
            MenuId::Rules => (text("draft-rules"), making::rules(self)),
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
        levels::first_unbeaten(self, plan)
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
        let (done, all) = challenges::count(self);
        let daily =
            self.shared.today.map(|date| self.item("menu-daily", Action::Open(MenuId::Daily)).value(date));
        let challenges = (all > 0).then(|| {
            self.item("menu-challenges", Action::Open(MenuId::Challenges)).value(format!("{done} / {all}"))
        });
        let others = [
            self.item("menu-make", Action::Open(MenuId::Make)),
            self.item("menu-scores", Action::Open(MenuId::Scores)),
            self.item("menu-replays", Action::Open(MenuId::Replays)),
            self.item("menu-settings", Action::Open(MenuId::Settings)),
            self.item("menu-quit", Action::Quit),
        ];
        let games = (0..self.shared.content.games.len()).map(game);
        games
            .chain(Party::is_possible(&self.shared.content).then_some(party))
            .chain(daily)
            .chain(challenges)
            .chain(others)
            .collect()
    }

    pub fn modes(self, game: usize) -> Vec<Item> {
        let item = |plan: Plan| {
            let value = match plan.mode.multiplayer {
                Multiplayer::Competitive => self.language.text("menu-for-several").into(),
                Multiplayer::No | Multiplayer::Cooperative => records::stars(&best_scores(
                    self.shared,
                    &plan,
                    &self.shared.with_choices(plan.clone()).key(&self.shared.content),
                )),
            };
            let label = self.language.mode(self.info(game), plan.mode);
            Item::new(label, Action::Mode(plan.clone())).value(value).help(plan.goal(self.language))
        };
        let takes_company = self.plans(game).any(|plan| plan.mode.multiplayer == Multiplayer::Cooperative);
        let company = self.item("menu-players", Action::Open(MenuId::Players(Purpose::Company)));
        let has_options = self.plans(game).any(|plan| !plan.mode.options.is_empty());
        self.plans(game)
            .map(item)
            .chain(has_options.then(|| self.item("menu-options", Action::Open(MenuId::Options(game)))))
            .chain(takes_company.then(|| company.value(self.shared.roster.0.len().max(1))))
            .collect()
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
            (plan.mode.has_levels && !plan.is_party_round)
                .then(|| self.item("menu-edit", Action::EditPresent).value("F5")),
            plan.is_scored().then(|| self.item("menu-copy-code", Action::CopyCode).value("F6")),
        ];
        first.into_iter().flatten().chain(self.exits()).collect()
    }

    fn replay_paused(self) -> Vec<Item> {
        vec![
            self.item("menu-resume", Action::Close),
            self.item("menu-from-the-start", Action::Retry),
            self.item("menu-race", Action::Race),
            self.item("menu-copy-code", Action::CopyCode).value("F6"),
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
            (_, Outcome::Won) if let Some(theirs) = self.shared.session.time_to_beat() => {
                let is_quicker =
                    self.shared.session.ending.as_ref().is_some_and(|ending| ending.tick < theirs);
                Message::new(if is_quicker { "results-ghost-beaten" } else { "results-ghost-unbeaten" })
            }
            (_, Outcome::Won) => Message::new("results-won"),
            (_, Outcome::Finished) => Message::new("results-finished"),
            (_, Outcome::Lost | Outcome::Playing) => Message::new("results-lost"),
        })
    }

    fn results(self) -> Vec<Item> {
        let (plan, run) = (&self.shared.session.plan, &self.shared.session.run);
        let next = plan.next_level(&self.shared.content).filter(|next| {
            run.status().outcome == Outcome::Won
                && next.level.as_ref().is_some_and(|listed| self.shared.is_open(next, listed))
        });
        let again =
            [self.item("menu-play-again", Action::Retry), self.item("menu-watch", Action::WatchAgain)];
        let next = next.map(|next| self.item("menu-next-level", Action::Play(next)));
        let is_unkept = plan.level.as_ref().is_some_and(|listed| listed.file.is_empty());
        let keep = is_unkept.then(|| self.item("menu-keep", Action::KeepPresent));
        next.into_iter().chain(again).chain(keep).chain(self.exits()).collect()
    }
}
