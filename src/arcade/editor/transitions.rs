//! The ways into the editor and out of it: opening a level, trying it out, and coming back.

use glam::{IVec2, ivec2};

use super::viewport::Plane;
use super::{Document, Editor};
use crate::arcade::plan::Trial;
use crate::arcade::play::Play;
use crate::arcade::screen::Transition;
use crate::arcade::session::Session;
use crate::arcade::shared::Shared;
use crate::arcade::{LevelEntry, Plan, Request};
use crate::games::kit::{Info, Level, Message, Outcome, Tile};
use crate::sim::{cell_at, cells_between};

impl Editor {
    /// Opens a plan's level, or a new one if it has none.
    pub fn open(
        Plan { game, mode, level, .. }: Plan,
        cursor: Option<IVec2>,
        shared: &mut Shared,
    ) -> Transition {
        let (content, language) = (&shared.content, shared.language());
        let (loaded, info) = (&content.games[game], content.games[game].cabinet.info);
        // Best runs are kept by name, so a name that is given has to be new.
        let is_free =
            |name: &String| loaded.levels(mode).iter().all(|listed| listed.as_written().name != *name);
        let mut draft = match &level {
            Some(listed) if !listed.shipped => listed.as_written(),
            Some(LevelEntry { level: shipped, .. }) => {
                let mut copy = shipped.clone();
                let name = language
                    .say(Message::new("editor-copy").with("name", language.level_name(info, &shipped.name)));
                copy.name = [name.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{name} {number}")))
                    .find(is_free)
                    .unwrap_or(name.clone());
                (copy.hint, copy.gems, copy.par) =
                    (language.level_hint(info, shipped).map(|hint| hint.replace("{$", "{")), None, None);
                copy
            }
            None => {
                let (mut new, levels) = (blank(info), loaded.levels(mode));
                // A game may need more than a blank level has.
                if let Some(first) = levels.first().filter(|_| !loaded.cabinet.takes(&new)) {
                    new = first.level.clone().for_play();
                }
                let numbered =
                    |number: u32| language.say(Message::new("editor-new-name").with("number", number));
                new.name = (1..=levels.len() as u32 + 1).map(numbered).find(is_free).unwrap_or_default();
                new.setting = levels.first().and_then(|listed| listed.level.setting.clone());
                new
            }
        };
        // A level that was pasted may name things that only its maker has.
        if level.as_ref().is_some_and(|listed| listed.file.is_empty()) {
            draft.setting.take_if(|name| !content.settings(game).contains(name));
            draft.props.retain(|prop| content.art.models.contains_key(&prop.model));
            draft.gems = None;
        }
        let cursor = cursor.filter(|&cell| draft.contains(cell)).unwrap_or(draft.player());
        let document = shared.document.insert(Document::new(game, mode, draft, cursor, content));
        document.is_unnamed = level.as_ref().is_none_or(|listed| listed.shipped);
        document.review(content, &shared.saved);
        shared.requests.push_back(Request::EditLevel(game, mode.name, level.map(Box::new)));
        Self::show(shared)
    }

    /// Opens the level on screen where the player is, or goes back from a trial.
    pub fn open_present(shared: &mut Shared) -> Transition {
        let (session, setup) = (&shared.session, shared.session.run.setup());
        let Some(level) = setup.level.as_ref().filter(|_| shared.party.is_none()) else {
            shared.notify(Message::new("notice-no-level"));
            return Transition::Stay;
        };
        let plane = Plane::of(setup.cabinet.info, session.run.game(), IVec2::ZERO);
        if let Some(document) = shared.document.as_mut().filter(|_| session.plan.trial.is_some()) {
            let trail = Vec::from_iter(session.trail.iter().map(|&place| plane.point(place)));
            // A level that its game folds into a cube has no trail that could be drawn flat.
            let is_flat =
                trail.first().is_some_and(|&first| cell_at(first).chebyshev_distance(level.player()) <= 1);
            document.trail = if is_flat { trail } else { Vec::new() };
            if let Some(ending) =
                session.ending.as_ref().filter(|_| session.run.status().outcome == Outcome::Won)
            {
                shared.notify_only(Message::new("notice-trial-won").with("time", ending.tick));
            }
            return Self::show(shared);
        }
        let listed = session.plan.listed(&shared.content).filter(|listed| listed.level == *level).cloned();
        let listed =
            listed.unwrap_or(LevelEntry { file: String::new(), level: level.clone(), shipped: false });
        let lender = setup.mode.borrows_levels.filter(|lender| listed.file.starts_with(lender));
        let mode = lender.and_then(|name| setup.cabinet.info.mode(name).ok()).unwrap_or(setup.mode);
        let cursor = session.run.whereabouts().map(|place| cell_at(plane.point(place)));
        Self::open(Plan::new(session.plan.game, mode, Some(listed)), cursor, shared)
    }

    /// Makes the level on screen one of the player's own, and opens it.
    pub fn keep_present(shared: &mut Shared) -> Transition {
        let transition = Self::open_present(shared);
        let save =
            |it: &Document| Request::SaveLevel(Box::new([it.draft.level.clone(), it.playable.clone()]));
        shared.requests.extend(shared.document.as_ref().map(save));
        transition
    }

    /// Plays the level at once.
    pub fn try_out(mut trial: Trial, shared: &mut Shared) -> Transition {
        shared.settle_draft();
        let Some(Document { game, mode, playable, toolbox, .. }) = &shared.document else {
            return Transition::Stay;
        };
        let (mut level, start) = (playable.clone(), playable.player());
        let upward = (toolbox.cursor.y..level.size().y).map(|y| toolbox.cursor.with_y(y));
        let mut free = upward
            .filter(|&cell| level.contains(cell) && (cell == start || level.symbol(cell) == Tile::EMPTY.0));
        match free.next().filter(|&cell| trial == Trial::FromTheCursor && cell != start) {
            Some(cell) => [(start, Tile::EMPTY), (cell, Tile::PLAYER)]
                .into_iter()
                .for_each(|(cell, tile)| level.set(cell, tile.0)),
            None => trial = Trial::FromTheStart,
        }
        let plan = Plan::new(*game, mode, Some(LevelEntry { file: String::new(), level, shipped: false }));
        let seats = if plan.mode.players().contains(&1) { Vec::new() } else { shared.seats_for(plan.mode) };
        shared.notices.lines.clear();
        Play::start(Plan { trial: Some(trial), seats, ..plan }, 0, shared)
    }

    /// The run that was on screen makes way for a demonstration, which nobody sees.
    fn show(shared: &mut Shared) -> Transition {
        let Some(document) = &mut shared.document else { return Transition::Stay };
        document.recall_best(&shared.saved);
        let (plan, shown) = (Plan::new(document.game, document.mode, None), document.viewport);
        shared.begin(plan, Session::demo);
        Transition::reset(Self { shown })
    }
}

/// Ground to stand on or walls all round, with a start and, if the game has one, a goal.
fn blank(game: &Info) -> Level {
    let (size, row) = if game.is_seen_from_side { (ivec2(24, 14), 2) } else { (ivec2(21, 13), 6) };
    let mut level = Level::default().part(IVec2::ZERO, size);
    let is_solid = |cell: &IVec2| {
        if game.is_seen_from_side {
            cell.y < row
        } else {
            cell.min_element() == 0 || cell.cmpeq(size - 1).any()
        }
    };
    cells_between(IVec2::ZERO, size).filter(is_solid).for_each(|cell| level.set(cell, Tile::SOLID.0));
    level.set(ivec2(3, row), Tile::PLAYER.0);
    if game.tiles.contains(&Tile::GOAL) {
        level.set(ivec2(size.x - 4, row), Tile::GOAL.0);
    }
    level
}
