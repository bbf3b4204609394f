//! The level that is being made, and all that the editor knows of it. It outlasts the editor's
//! screen, which makes way for each trial.

use glam::{IVec2, Vec2};

use super::draft::Draft;
use super::preview::Preview;
use super::search::Search;
use super::toolbox::Toolbox;
use super::viewport::Viewport;
use crate::arcade::looks::cycled;
use crate::arcade::{Content, Request, Saved};
use crate::games::kit::{Cabinet, Level, ModeInfo, Tile};
use crate::problem::Problem;
use crate::sim::{Ticks, cells_between};

pub(in crate::arcade) struct Document {
    /// The game's place in [`Content::games`].
    pub game: usize,
    pub cabinet: Cabinet,
    pub mode: &'static ModeInfo,
    pub draft: Draft,
    /// The nearest level that the game takes.
    pub playable: Level,
    /// Why that is not the draft itself, and the cell that is to blame.
    pub(super) refusal: Option<(Problem, Option<IVec2>)>,
    /// The draft as it was when all this was last brought up to date.
    reviewed: Level,
    pub(super) has_goal: bool,
    /// Whether its name is still the one that it was given. Typing replaces that.
    pub is_unnamed: bool,
    /// The level from before a run of changes to its size, and what they have made of it.
    resized: Option<[Level; 2]>,
    pub(super) search: Search,
    /// How quickly the maker has won it.
    pub(super) best_time: Option<Ticks>,
    /// Where the player went in the last trial.
    pub(super) trail: Vec<Vec2>,
    pub(super) toolbox: Toolbox,
    pub(super) viewport: Viewport,
    pub(super) preview: Preview,
}

/// Something about a level that left and right change.
#[derive(Clone, Copy, Debug)]
pub(in crate::arcade) enum Property {
    Setting,
    /// Along this axis.
    Size(IVec2),
    Rule(&'static str),
}

impl Document {
    pub(super) fn new(
        game: usize,
        mode: &'static ModeInfo,
        level: Level,
        cursor: IVec2,
        content: &Content,
    ) -> Self {
        let cabinet = content.games[game].cabinet;
        Self {
            game,
            cabinet,
            mode,
            playable: level.clone(),
            refusal: None,
            has_goal: false,
            is_unnamed: false,
            resized: None,
            reviewed: level.clone(),
            search: Search::default(),
            best_time: None,
            trail: Vec::new(),
            toolbox: Toolbox::new(cabinet.info, cursor),
            viewport: Viewport::on(cursor, level.size()),
            preview: Preview::default(),
            draft: Draft::new(level),
        }
    }

    /// Ends the stroke, if there is one, and gives the request that saves whatever has changed.
    pub fn settle(&mut self, content: &Content, saved: &Saved) -> Option<Request> {
        self.toolbox.release(&mut self.draft.level);
        self.draft.commit();
        self.toolbox.cursor = self.toolbox.within_reach(self.toolbox.cursor, &self.draft.level);
        (self.draft.level != self.reviewed).then(|| {
            self.review(content, saved);
            Request::SaveLevel(Box::new([self.reviewed.clone(), self.playable.clone()]))
        })
    }

    /// Asks the game what it makes of the draft, and starts the search again.
    pub(super) fn review(&mut self, content: &Content, saved: &Saved) {
        self.reviewed.clone_from(&self.draft.level);
        let (mended, refusal) = self.cabinet.mend(self.reviewed.clone());
        if refusal.is_none() || self.cabinet.takes(&mended) {
            self.playable = mended;
        }
        self.refusal = refusal.map(|problem| (problem.clone(), self.reviewed.cell_of(&problem)));
        self.has_goal = self.playable.find(Tile::GOAL).next().is_some();
        self.search =
            Search::start(content.games[self.game].setup(self.mode, Some(self.playable.clone()), 1));
        self.recall_best(saved);
    }

    pub(super) fn recall_best(&mut self, saved: &Saved) {
        self.best_time =
            saved.winning_run(self.cabinet, self.mode, &self.playable).map(|run| run.input_log.end());
    }

    /// Follows files that were read again, in place of those `before`.
    pub fn catch_up(&mut self, before: &Content, content: &Content) {
        self.preview.forget();
        if before.games[self.game].tuning.to_string() != content.games[self.game].tuning.to_string() {
            self.search =
                Search::start(content.games[self.game].setup(self.mode, Some(self.playable.clone()), 1));
        }
    }

    pub fn adjust(&mut self, property: Property, by: i32, content: &Content) {
        let (settings, level) =
            (Vec::from_iter(content.settings(self.game).into_iter().map(Some)), &mut self.draft.level);
        match property {
            Property::Setting => level.setting = cycled(&settings, &level.setting, by),
            Property::Size(axis) => {
                // Always from the first, so that what was cut off comes back as it grows again.
                let first = self
                    .resized
                    .take()
                    .filter(|[_, last]| last == level)
                    .map_or_else(|| level.clone(), |[first, _]| first);
                *level = stretched(&first, level.size() + axis * by).unwrap_or_else(|| level.clone());
                self.resized = Some([first, level.clone()]);
            }
            Property::Rule(rule) if level.has_rule(rule) => level.rules.retain(|own| own != rule),
            Property::Rule(rule) => level.rules.push(rule.into()),
        }
        self.toolbox.take(self.toolbox.tool);
    }
}

/// A level whose right and top edges have been moved with their walls. Ground that runs into an edge is drawn out.
/// There is none that is past the limits, or without its player.
fn stretched(level: &Level, size: IVec2) -> Option<Level> {
    Level::check_size(size.x as usize, size.y as usize).ok().filter(|()| size.min_element() > 0)?;
    let (mut new, last) = (level.part(IVec2::ZERO, size), level.size() - 1);
    for cell in cells_between(IVec2::ZERO, size) {
        let on_edge = IVec2::select(cell.cmpeq(size - 1), last, cell.min(last));
        let within = IVec2::select(cell.cmpeq(size - 1), last, cell.min((last - 1).max(IVec2::ZERO)));
        let is_wall = [on_edge, within].iter().all(|&it| level.symbol(it) == Tile::SOLID.0);
        new.set(
            cell,
            if on_edge == within {
                level.symbol(on_edge)
            } else if is_wall {
                Tile::SOLID.0
            } else {
                Tile::EMPTY.0
            },
        );
    }
    (new.find(Tile::PLAYER).count() == 1).then_some(new)
}
