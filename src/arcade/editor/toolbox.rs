//! The tools. Each is worked by a press, a drag and a release, of a mouse button or of a key.

use glam::IVec2;

use super::swatch::Swatch;
use crate::games::kit::{Info, Level, Tile};
use crate::sim::{SIDES, cell_at, cells_between};

/// Seen from the side, a level grows when it is painted this far past its right or its top.
const MARGIN: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Brush,
    Rectangle,
    Fill,
    Pick,
    Move,
    Copy,
}

impl Tool {
    /// Each with its key and its message.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::Brush, "Digit1", "tool-brush"),
        (Self::Rectangle, "Digit2", "tool-rectangle"),
        (Self::Fill, "Digit3", "tool-fill"),
        (Self::Pick, "Digit4", "tool-pick"),
        (Self::Move, "Digit5", "tool-move"),
        (Self::Copy, "Digit6", "tool-copy"),
    ];
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub least: IVec2,
    pub size: IVec2,
}

impl Area {
    pub fn between(one: IVec2, other: IVec2) -> Self {
        Self { least: one.min(other), size: (one - other).abs() + 1 }
    }

    fn cells(self) -> impl Iterator<Item = IVec2> {
        cells_between(self.least, self.least + self.size)
    }
}

pub(super) struct Toolbox {
    pub tool: Tool,
    pub swatch: Swatch,
    pub cursor: IVec2,
    /// While it is pressed: where that began, and what it paints.
    pub stroke: Option<(IVec2, Swatch)>,
    /// What it has taken up to move or copy: where that lies, and where the cursor was then.
    pub load: Option<(Area, IVec2)>,
    game: &'static Info,
}

impl Toolbox {
    pub fn new(game: &'static Info, cursor: IVec2) -> Self {
        Self { tool: Tool::Brush, swatch: Swatch::Tile(Tile::SOLID), cursor, stroke: None, load: None, game }
    }

    /// Drops what it is doing, and takes a tool.
    pub fn take(&mut self, tool: Tool) {
        (self.tool, self.stroke, self.load) = (tool, None, None);
    }

    /// Takes a swatch, and the brush unless its tool paints.
    pub fn choose(&mut self, swatch: Swatch) {
        self.swatch = swatch;
        self.take(if matches!(self.tool, Tool::Rectangle | Tool::Fill) { self.tool } else { Tool::Brush });
    }

    /// The nearest cell that the cursor can be on.
    pub fn within_reach(&self, cell: IVec2, level: &Level) -> IVec2 {
        let margin = if self.game.is_seen_from_side { MARGIN } else { 0 };
        cell.clamp(IVec2::ZERO, level.size() - 1 + margin)
    }

    /// The cells that it is about to change.
    pub fn area(&self, level: &Level) -> Area {
        match (&self.stroke, self.load) {
            (_, Some((Area { least, size }, grip))) => {
                let last = self.within_reach(IVec2::MAX, level) + 1 - size;
                Area { least: (least + self.cursor - grip).min(last).max(IVec2::ZERO), size }
            }
            (Some((anchor, swatch)), _)
                if !matches!(self.tool_for(swatch), Tool::Brush | Tool::Fill | Tool::Pick) =>
            {
                Area::between(*anchor, self.cursor)
            }
            _ => Area::between(self.cursor, self.cursor),
        }
    }

    pub fn press(&mut self, erases: bool, level: &mut Level) {
        let swatch = if erases { Swatch::ERASER } else { self.swatch.clone() };
        match (self.tool_for(&swatch), self.load) {
            (_, Some(_)) if erases => return self.load = None,
            (_, Some((from, _))) => return self.put_down(from, level),
            (Tool::Pick, _) => {
                return (self.swatch, self.tool) = (Swatch::at(self.cursor, level, self.game), Tool::Brush);
            }
            (Tool::Brush, _) => self.paint(&swatch, [self.cursor], level),
            (Tool::Fill, _) => self.paint(&swatch, flood(self.cursor, level), level),
            (Tool::Rectangle | Tool::Move | Tool::Copy, _) => {}
        }
        self.stroke = Some((self.cursor, swatch));
    }

    pub fn move_to(&mut self, cell: IVec2, level: &mut Level) {
        let (from, to) = (self.cursor, self.within_reach(cell, level));
        self.cursor = to;
        if let Some((_, swatch)) = self
            .stroke
            .as_ref()
            .filter(|(_, swatch)| self.tool_for(swatch) == Tool::Brush && !swatch.is_single())
        {
            let steps = from.chebyshev_distance(to);
            let along =
                |step| from.as_vec2().lerp(to.as_vec2(), step as f32 / steps as f32).round().as_ivec2();
            self.paint(swatch, (1..=steps).map(along), level);
        }
    }

    pub fn release(&mut self, level: &mut Level) {
        let area = self.area(level);
        match self.stroke.take().map(|(_, swatch)| (self.tool_for(&swatch), swatch)) {
            Some((Tool::Rectangle, swatch)) => self.paint(&swatch, area.cells(), level),
            Some((Tool::Move | Tool::Copy, _)) => self.load = Some((area, self.cursor)),
            _ => {}
        }
    }

    fn tool_for(&self, swatch: &Swatch) -> Tool {
        match self.tool {
            Tool::Rectangle | Tool::Fill if swatch.is_single() => Tool::Brush,
            tool => tool,
        }
    }

    fn paint(&self, swatch: &Swatch, cells: impl IntoIterator<Item = IVec2>, level: &mut Level) {
        let cells = Vec::from_iter(cells);
        if *swatch != Swatch::ERASER {
            grow(level, cells.iter().fold(level.size(), |size, cell| size.max(cell + 1)));
        }
        swatch.paint(cells, level, self.game);
    }

    /// Empty cells leave what they land on as it is.
    fn put_down(&mut self, from: Area, level: &mut Level) {
        let to = self.area(level);
        if !grow(level, level.size().max(to.least + to.size)) {
            return;
        }
        let (shift, moves, mut player) = (to.least - from.least, self.tool == Tool::Move, level.player());
        let load = Vec::from_iter(
            from.cells().map(|cell| (cell, level.symbol(cell))).filter(|it| it.1 != Tile::EMPTY.0),
        );
        if moves {
            load.iter().for_each(|&(cell, _)| level.set(cell, Tile::EMPTY.0));
            let moved = |cell: IVec2| {
                if cell.clamp(from.least, from.least + from.size - 1) == cell { shift } else { IVec2::ZERO }
            };
            level.props.iter_mut().for_each(|prop| prop.cell += moved(cell_at(prop.cell)).as_vec2());
            (player, self.load) = (player + moved(player), None);
        }
        load.iter()
            .filter(|it| it.1 != Tile::PLAYER.0)
            .for_each(|&(cell, symbol)| level.set(cell + shift, symbol));
        level.set(player, Tile::PLAYER.0);
    }
}

/// Makes a level reach to a size, unless that passes the limits. Says whether it does.
fn grow(level: &mut Level, size: IVec2) -> bool {
    if size != level.size() && Level::check_size(size.x as usize, size.y as usize).is_ok() {
        *level = level.part(IVec2::ZERO, size);
    }
    size == level.size()
}

/// The cells that are like one and joined to it.
fn flood(start: IVec2, level: &Level) -> Vec<IVec2> {
    const SEEN: char = '\0';
    let (symbol, mut unseen) = (level.symbol(start), level.clone());
    let (mut found, mut open) = (Vec::new(), vec![start]);
    while let Some(cell) = open.pop() {
        if unseen.contains(cell) && unseen.symbol(cell) == symbol {
            unseen.set(cell, SEEN);
            found.push(cell);
            open.extend(SIDES.map(|side| cell + side));
        }
    }
    found
}
