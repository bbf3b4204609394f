//! A level with all its earlier versions. Each is kept as the cells in which it differs from the next.

use glam::IVec2;

use crate::games::kit::Level;
use crate::sim::cells_between;

pub(in crate::arcade) struct Draft {
    /// Change it freely. What has changed by the next [`commit`](Self::commit) is undone as one.
    pub level: Level,
    committed: Level,
    undos: Vec<Patch>,
    redos: Vec<Patch>,
}

impl Draft {
    pub fn new(level: Level) -> Self {
        Self { committed: level.clone(), level, undos: Vec::new(), redos: Vec::new() }
    }

    pub fn commit(&mut self) {
        if self.level != self.committed {
            // A kind that has been erased would still be asked of whoever is sent the level.
            let (mut kinds, level) = (std::mem::take(&mut self.level.kinds), &self.level);
            kinds.retain(|kind| {
                cells_between(IVec2::ZERO, level.size()).any(|cell| level.symbol(cell) == kind.0)
            });
            self.level.kinds = kinds;
            self.undos.push(Patch::between(&self.level, &self.committed));
            self.redos.clear();
            self.committed.clone_from(&self.level);
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        let back = self.undos.pop().map(|patch| self.apply(&patch));
        self.redos.extend(back);
    }

    pub fn redo(&mut self) {
        self.commit();
        let back = self.redos.pop().map(|patch| self.apply(&patch));
        self.undos.extend(back);
    }

    /// Gives the patch that leads back.
    fn apply(&mut self, patch: &Patch) -> Patch {
        self.level = patch.applied_to(&self.committed);
        let before = std::mem::replace(&mut self.committed, self.level.clone());
        Patch::between(&self.level, &before)
    }
}

/// What makes one level into another.
struct Patch {
    /// The other, without its cells.
    headings: Level,
    size: IVec2,
    cells: Vec<(IVec2, char)>,
}

impl Patch {
    fn between(from: &Level, to: &Level) -> Self {
        let changed =
            cells_between(IVec2::ZERO, to.size()).filter(|&cell| from.symbol(cell) != to.symbol(cell));
        let cells = changed.map(|cell| (cell, to.symbol(cell))).collect();
        Self { headings: to.part(IVec2::ZERO, IVec2::ZERO), size: to.size(), cells }
    }

    fn applied_to(&self, from: &Level) -> Level {
        let mut level = self.headings.part(IVec2::ZERO, self.size);
        let kept = cells_between(IVec2::ZERO, self.size).map(|cell| (cell, from.symbol(cell)));
        kept.chain(self.cells.iter().copied()).for_each(|(cell, symbol)| level.set(cell, symbol));
        level
    }
}
