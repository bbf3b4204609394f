//! What choosing a menu's item does.

use super::adjustment::Adjustment;
use super::pages::MenuBuilder;
use super::{MenuId, MenuScreen, Purpose};
use crate::arcade::editor::Editor;
use crate::arcade::lobby::Lobby;
use crate::arcade::party::Party;
use crate::arcade::plan::Trial;
use crate::arcade::play::Play;
use crate::arcade::podium::Podium;
use crate::arcade::run::Replay;
use crate::arcade::screen::Transition;
use crate::arcade::shared::Shared;
use crate::arcade::{KeyMap, Plan, Request};
use crate::games::kit::{Message, Multiplayer};
use crate::sim::{Player, Random};

#[derive(Clone, Debug)]
pub(in crate::arcade) enum Action {
    /// Each of these four asks a question and leads to the next: which mode, who plays, which level.
    /// One with only one answer is not asked.
    Game(Plan),
    Mode(Plan),
    Levels(Plan),
    Play(Plan),
    /// Only has the scores in the tables of this name shown.
    Table(Plan, String),
    /// Has the best score of each level shown, and lists their tables.
    Tables(Plan, String),
    /// Only has this shown, as it is locked or there is nothing to choose.
    Show(Plan),
    Watch(String),
    /// Plays back the run that has just ended.
    WatchAgain,
    /// Plays against the ghost of the run on screen.
    Race,
    /// Opens the plan's level in the editor, or a new one if it has none.
    Edit(Plan),
    /// The same for the level on screen.
    EditPresent,
    /// The same, and it is saved even if nothing is painted.
    KeepPresent,
    /// Takes the editor's level out of the menus.
    Discard,
    TryOut(Trial),
    CopyCode,
    Paste,
    Open(MenuId),
    Close,
    Retry,
    /// Leaves the run for the main menu, with these pages over it.
    Leave(Vec<MenuId>),
    Quit,
    ResetKeys,
    /// Left and right adjust it too.
    Adjust(Adjustment),
    AddBot,
    Remove(Player),
    StartParty,
    NextRound,
}

impl Action {
    pub(super) fn is_adjustable(&self) -> bool {
        matches!(self, Self::Adjust(_))
    }

    /// What the autopilot shows while the cursor is on it.
    pub(super) fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Game(plan) | Self::Mode(plan) | Self::Levels(plan) | Self::Play(plan) => Some(plan),
            Self::Table(plan, _) | Self::Tables(plan, _) | Self::Show(plan) | Self::Edit(plan) => Some(plan),
            _ => None,
        }
    }

    pub(super) fn perform(self, shared: &mut Shared) -> Transition {
        let open = |page, cursor| Transition::push(MenuScreen::new(page, cursor));
        match self {
            Self::Game(plan) if MenuBuilder::of(shared).modes(plan.game).len() > 1 => {
                open(MenuId::Modes(plan.game), 0)
            }
            Self::Game(plan) | Self::Mode(plan) if plan.mode.multiplayer == Multiplayer::Competitive => {
                open(MenuId::Players(Purpose::Contest(plan.into())), 0)
            }
            Self::Game(plan) | Self::Mode(plan) | Self::Levels(plan)
                if shared.content.games[plan.game].levels(plan.mode).len() > 1 =>
            {
                open(MenuId::Levels(plan.clone()), MenuBuilder::of(shared).first_unbeaten(&plan))
            }
            Self::Game(plan) | Self::Mode(plan) | Self::Levels(plan) | Self::Play(plan) => Play::start(
                Plan { seats: shared.seats_for(plan.mode), ..shared.with_choices(plan) },
                3,
                shared,
            ),
            Self::Tables(plan, key) => open(MenuId::LevelScores(plan, key), 0),
            Self::Race => match Plan::against(&shared.session.replay_to_its_end(), &shared.content) {
                Ok(plan) => Self::Play(plan).perform(shared),
                Err(problem) => {
                    shared.notify((&problem).into());
                    Transition::Stay
                }
            },
            Self::Edit(plan) => Editor::open(plan, None, shared),
            Self::EditPresent => Editor::open_present(shared),
            Self::KeepPresent => Editor::keep_present(shared),
            Self::Discard => {
                shared.document = None;
                shared.requests.push_back(Request::DiscardLevel);
                Lobby::return_to([MenuId::Make], shared)
            }
            Self::TryOut(trial) => Editor::try_out(trial, shared),
            Self::CopyCode => {
                shared.copy_code();
                Transition::Stay
            }
            Self::Paste => {
                shared.requests.push_back(Request::Paste);
                Transition::Stay
            }
            Self::Open(page) => open(page, 0),
            Self::Close => Transition::Pop,
            Self::Retry => Play::retry(shared),
            Self::Leave(pages) => Lobby::return_to(pages, shared),
            Self::Watch(name) => watch(&shared.saved.replays[&name].clone(), shared),
            Self::WatchAgain => watch(&shared.session.replay_to_its_end(), shared),
            Self::Quit => {
                shared.requests.push_back(Request::Quit);
                Transition::Stay
            }
            Self::ResetKeys => {
                shared.change_settings(|settings| settings.keys = KeyMap::default());
                Transition::Stay
            }
            Self::AddBot => {
                shared.roster.fill(shared.roster.0.len() + 1);
                Transition::Stay
            }
            Self::Remove(player) => {
                shared.roster.0.remove(player.index());
                shared.change_settings(|settings| settings.vacate(player));
                Transition::Pop
            }
            Self::StartParty => {
                let (random, settings) = (Random::new(shared.seed()), &shared.saved.settings);
                let (seats, rounds) = (shared.roster.seats(settings), settings.party_rounds.max(1).into());
                shared.party = Some(Party::new(seats, rounds, &shared.content, random));
                Podium::show(shared)
            }
            Self::NextRound => match shared.party.as_ref().and_then(Party::next_round) {
                Some(plan) => Play::start(plan.clone(), 3, shared),
                None => Transition::Stay,
            },
            Self::Table(..) | Self::Show(_) | Self::Adjust(_) => Transition::Stay,
        }
    }
}

fn watch(replay: &Replay, shared: &mut Shared) -> Transition {
    Play::watch(replay, shared).unwrap_or_else(|problem| {
        shared.notify(Message::new("notice-bad-replay").with("problem", problem));
        Transition::Stay
    })
}
