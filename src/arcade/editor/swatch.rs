//! What can be painted: a game's tiles, its kinds of monster, and models.

use glam::IVec2;

use crate::arcade::Content;
use crate::games::kit::{Info, Language, Level, Prop, Tile, capitalised};
use crate::sim::cell_at;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Swatch {
    Tile(Tile),
    Kind(String),
    Model(String),
}

impl Swatch {
    pub const ERASER: Self = Self::Tile(Tile::EMPTY);

    /// All that a level of the game at this place can have. A kind that is a tile too is left out.
    pub fn all(game: usize, level: &Level, content: &Content) -> Vec<Self> {
        let loaded = &content.games[game];
        let tiles =
            || tiles_of(loaded.cabinet.info).filter(|tile| level.kinds.iter().all(|kind| kind.0 != tile.0));
        let kinds = loaded.cabinet.kinds(&loaded.tuning).unwrap_or_default().into_iter();
        let kinds = kinds.filter(|kind| tiles().all(|tile| tile.1 != kind)).map(Self::Kind);
        tiles()
            .map(Self::Tile)
            .chain(kinds)
            .chain(content.art.models.keys().cloned().map(Self::Model))
            .collect()
    }

    /// What a cell was painted with.
    pub fn at(cell: IVec2, level: &Level, game: &Info) -> Self {
        let symbol = level.symbol(cell);
        let model = level
            .props
            .iter()
            .find(|prop| cell_at(prop.cell) == cell)
            .map(|prop| Self::Model(prop.model.clone()));
        let kind = level.kinds.iter().find(|kind| kind.0 == symbol).map(|kind| Self::Kind(kind.1.clone()));
        model
            .or(kind)
            .or(tiles_of(game).find(|tile| tile.0 == symbol).map(Self::Tile))
            .unwrap_or(Self::ERASER)
    }

    /// Its name in the player's language. A tile's is the message `tile-NAME`.
    pub fn label(&self, language: &Language) -> String {
        let name = match self {
            Self::Tile(tile) => tile.1,
            Self::Kind(name) | Self::Model(name) => name,
        };
        capitalised(language.get(&format!("tile-{}", name.replace('_', "-"))).unwrap_or(language.term(name)))
    }

    /// Whether it goes in one cell, whatever the tool.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Model(_) | Self::Tile(Tile::PLAYER))
    }

    /// The player is moved and never painted over, so that a level always has one.
    pub fn paint(&self, cells: impl IntoIterator<Item = IVec2>, level: &mut Level, game: &Info) {
        let symbol = match self {
            Self::Tile(tile) => Some(tile.0),
            Self::Kind(kind) => symbol_for(kind, level, game),
            Self::Model(_) => None,
        };
        for cell in cells {
            if matches!(*self, Self::Model(_) | Self::ERASER) {
                level.props.retain(|prop| cell_at(prop.cell) != cell);
            }
            match (self, symbol) {
                _ if !level.contains(cell) => {}
                (Self::Model(model), _) if Prop::check_count(level.props.len() + 1).is_ok() => {
                    level.props.push(Prop::new(model, cell.as_vec2()))
                }
                (_, Some(symbol)) if level.symbol(cell) != Tile::PLAYER.0 => {
                    if symbol == Tile::PLAYER.0 {
                        level.set(level.player(), Tile::EMPTY.0);
                    }
                    level.set(cell, symbol);
                }
                _ => {}
            }
        }
    }
}

fn tiles_of(game: &Info) -> impl Iterator<Item = Tile> {
    Tile::COMMON.into_iter().chain(game.tiles.iter().copied())
}

/// The character of a kind in a level. One that has none yet gets its initial, or else any that is free.
fn symbol_for(kind: &str, level: &mut Level, game: &Info) -> Option<char> {
    if let Some(&(symbol, _)) = level.kinds.iter().find(|(_, name)| name == kind) {
        return Some(symbol);
    }
    let initial = kind.chars().take(1).filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase());
    let is_free = |&symbol: &char| {
        tiles_of(game).map(|tile| tile.0).chain(level.kinds.iter().map(|it| it.0)).all(|it| it != symbol)
    };
    let symbol =
        initial.chain('A'..='Z').chain('0'..='9').chain("@$&?+<>()[]{}~^_/".chars()).find(is_free)?;
    level.kinds.push((symbol, kind.into()));
    Some(symbol)
}
