//! Tiled's maps, in XML or JSON, which are turned into the text of a level.
//!
//! They are read here, not by a crate for Tiled, so that every fault has a line and what is
//! unpacked has a limit.

mod data;
mod element;
mod json;
mod layers;
mod names;
mod object;
mod shape;
mod tilemap;
mod tileset;
mod xml;

pub(super) use json::is_part;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};

use crate::games::kit::{Info, Level, Prop, Tile};
use crate::problem::{Problem, unknown};
use crate::sim::cells_between;
use crate::source::Source;
use element::Element;
use layers::{Layer, Purpose};
use object::Object;
use tilemap::Tilemap;
use tileset::{Tileset, Tilesets};

/// The most cells in all of a map's layers and rectangles together: 64 MiB, unpacked.
const MOST_PAINTED: usize = 16 << 20;
/// The most tilesets and templates that a map draws on, and their size together.
const MOST_FILES: usize = 1024;
const MOST_FILE_BYTES: usize = 64 << 20;
/// No cell lies further than this from the map's origin.
const FURTHEST: f32 = 1e6;
/// So many unknown classes are each noted. Other notes have no limit.
const MOST_STRANGERS: usize = 8;
/// However large it is, an object or a tile of these classes is one thing.
const SINGLE: &str = "player monster goal bristler hopper rammer flyer turret boss checkpoint gem key switch feather claws burrow bee climber";

/// Reads a file that a map names.
pub(super) type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Source, Problem>;

/// What was made of a map.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What it holds that was not understood.
    pub notes: Vec<Problem>,
    /// Each layer's name, and what became of it.
    pub layers: Vec<(String, String)>,
    /// Why it is of no use as a level, though it could be read.
    pub flaw: Option<Problem>,
}

/// Gives the level that `map` draws, as text. It lies in `folder`, and its classes are the names of a
/// game's tiles and of `kinds` of monster.
pub(super) fn to_text(
    map: &Source,
    folder: &Path,
    game: &Info,
    kinds: &[String],
    open: Open,
) -> Result<(String, Reading), Problem> {
    let map = Element::parse(map, "map")?;
    if let Some(other) = map.text("orientation").filter(|orientation| orientation != "orthogonal") {
        return Err(
            map.problem(format!("this map is {other}: in Map Properties set Orientation to Orthogonal"))
        );
    }
    let tile_size = map.pair(["tilewidth", "tileheight"], Vec2::ZERO)?;
    if tile_size.min_element() < 1.0 {
        return Err(map.problem("a map needs a `tilewidth` and a `tileheight`"));
    }
    let mut reader = Reader {
        tiles: Tile::COMMON.iter().chain(game.tiles).copied().collect(),
        is_from_side: game.is_seen_from_side,
        kinds,
        lettered: BTreeMap::new(),
        open,
        folder,
        tile_size,
        opened: (0, 0),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        tilemap: Tilemap::new(),
        is_finite: map.flag("infinite") != Some(true),
        painted: 0,
        things: Vec::new(),
        player: None,
        has_ground: false,
        headings: String::new(),
        strangers: BTreeSet::new(),
        reading: Reading::default(),
    };
    for (key, value) in map.properties().filter(|(key, _)| Level::HEADINGS.contains(&key.as_str())) {
        reader.heading(&key, value);
    }
    if reader.is_finite {
        let mut corners = [IVec2::ZERO, (size_of(&map)? - 1).max(IVec2::ZERO)].into_iter();
        corners.try_for_each(|corner| reader.tilemap.include(corner)).map_err(|cause| map.problem(cause))?;
    }
    let (tilesets, mut layers) = (reader.tilesets_of(&map, folder)?, Vec::new());
    reader.gather(&map, &Layer::default(), &mut layers)?;
    let IVec2 { x: width, y: height } = size_of(&map)?.max(IVec2::ONE);
    let purposes = reader.judge(&layers, &tilesets, (width as usize).saturating_mul(height as usize));
    let models = reader.paint_layers(&layers, &purposes, &tilesets)?;
    reader.finish(&map, &models)
}

/// Refuses a tileset or a template that is not sound.
pub(super) fn check_part(source: &Source) -> Result<(), Problem> {
    let is_template = ["tx", "tj"].iter().any(|extension| super::has_extension(&source.path, extension));
    let as_template = || Element::parse(source, "template");
    if is_template {
        as_template()
    } else {
        Element::parse(source, "tileset").or_else(|problem| as_template().map_err(|_| problem))
    }
    .map(drop)
}

/// Whether a tile is a thing, and not a stuff that fills an area. A rectangle of our own class `coin` is a
/// row of them, but the picture of a coin is one.
fn is_one_thing(tile: Tile, is_picture: bool) -> bool {
    SINGLE.split(' ').any(|name| name == tile.1)
        || is_picture && ["coin", "apple", "spring"].contains(&tile.1)
}

/// A map that is being read.
struct Reader<'a> {
    tiles: Vec<Tile>,
    is_from_side: bool,
    kinds: &'a [String],
    /// The character that each kind has been given so far.
    lettered: BTreeMap<&'a str, char>,
    open: Open<'a>,
    folder: &'a Path,
    tile_size: Vec2,
    /// How many other files have been read, and their bytes.
    opened: (usize, usize),
    tilesets: BTreeMap<PathBuf, std::rc::Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Object>,
    tilemap: Tilemap,
    is_finite: bool,
    painted: usize,
    /// The objects that take one cell, with whether they have a class of ours, and where they are written.
    things: Vec<(IVec2, Tile, bool, usize)>,
    /// Where the player starts, and whether a class of ours says so.
    player: Option<(IVec2, bool)>,
    /// Whether there is anything to stand on.
    has_ground: bool,
    headings: String,
    /// The classes that mean nothing here.
    strangers: BTreeSet<String>,
    reading: Reading,
}

impl Reader<'_> {
    /// Tiles first, then areas, and things on top. Gives the models.
    fn paint_layers(
        &mut self,
        layers: &[Layer],
        purposes: &[Purpose],
        tilesets: &Tilesets,
    ) -> Result<Vec<(Object, Vec2)>, Problem> {
        let (mut models, judged) = (Vec::new(), layers.iter().zip(purposes.iter().copied()));
        self.reading
            .layers
            .extend(judged.clone().map(|(layer, purpose)| (layer.name.clone(), purpose.account())));
        let shown = judged.filter(|(_, purpose)| !matches!(purpose, Purpose::Unseen(_)));
        shown.clone().try_for_each(|(layer, purpose)| self.paint_tiles(layer, purpose, tilesets))?;
        for (layer, purpose) in shown {
            for element in layer.element.into_iter().flat_map(|it| it.all("object")) {
                models.extend(self.object(element, layer, purpose, tilesets)?);
                Prop::check_count(models.len()).map_err(|cause| element.problem(cause))?;
            }
        }
        Ok(models)
    }

    fn paint_tiles(&mut self, layer: &Layer, purpose: Purpose, tilesets: &Tilesets) -> Result<(), Problem> {
        let Some(element) = layer.element else { return Ok(()) };
        for &(cell, number) in &layer.cells {
            let picture = tilesets.tile(number);
            let own = layer.class.or(picture.class);
            let tile = own.or(match purpose {
                Purpose::Guess(Tile::SOLID, _) if picture.collides == Some(false) => picture.guess,
                Purpose::Guess(tile, _) => picture.guess.or(Some(tile)),
                Purpose::Marked => picture.guess.or(picture.collides.unwrap_or(false).then_some(Tile::SOLID)),
                _ => None,
            });
            // Seen from above, any picture is a floor.
            self.has_ground |= !self.is_from_side;
            let Some(tile) = tile else {
                if !self.is_from_side && !self.is_finite {
                    self.tilemap.include(cell).map_err(|cause| element.problem(cause))?;
                }
                continue;
            };
            // A large tile reaches right and up from its cell, unless it is one of ours.
            let size = if picture.class.is_some() || is_one_thing(tile, true) {
                IVec2::ONE
            } else {
                cell_at(picture.size / self.tile_size + 0.5, element)?.max(IVec2::ONE)
            };
            if size != IVec2::ONE {
                self.spend(size, element)?;
            }
            for covered in cells_between(cell.with_y(cell.y + 1 - size.y), cell + IVec2::new(size.x, 1)) {
                self.paint(
                    covered,
                    tile,
                    covered == cell && (own.is_some() || tile != Tile::PLAYER),
                    element,
                )?;
            }
        }
        Ok(())
    }

    /// Counts a rectangle of cells toward the limit.
    fn spend(&mut self, size: IVec2, element: &Element) -> Result<(), Problem> {
        self.painted = self.painted.saturating_add((size.x as usize).saturating_mul(size.y as usize));
        if self.painted > MOST_PAINTED {
            return Err(
                element.problem(format!("the layers have more than the limit of {MOST_PAINTED} cells"))
            );
        }
        Ok(())
    }

    fn paint(&mut self, cell: IVec2, tile: Tile, is_own: bool, element: &Element) -> Result<(), Problem> {
        self.try_to_paint(cell, tile, is_own).map_err(|cause| element.problem(cause))
    }

    /// What is `empty` is only a picture, and so rubs nothing out. What is guessed stays within the map,
    /// and of several guesses at the player the first counts.
    fn try_to_paint(&mut self, cell: IVec2, tile: Tile, is_own: bool) -> Result<(), String> {
        match (tile, self.player) {
            (Tile::EMPTY, _) => {}
            _ if !is_own && self.is_finite && !self.tilemap.contains(cell) => {}
            (Tile::PLAYER, Some((other, true))) if is_own && other != cell => {
                return Err("a second player: a level has one".into());
            }
            (Tile::PLAYER, Some(_)) if !is_own => {}
            (Tile::PLAYER, _) => self.player = Some((cell, is_own)),
            _ => {
                self.has_ground |= !is_one_thing(tile, true);
                self.tilemap.paint(cell, tile)?;
            }
        }
        Ok(())
    }

    /// The tile or the kind of monster that has this very name.
    fn tile_named(&mut self, name: &str) -> Option<Tile> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name.trim());
        if let Some(&tile) = self.tiles.iter().find(|tile| is_it(tile.1)) {
            return Some(tile);
        }
        let kind = self.kinds.iter().find(|kind| is_it(kind))?;
        let is_free = |symbol: &char| {
            !":;,=".contains(*symbol)
                && self.tiles.iter().map(|tile| &tile.0).chain(self.lettered.values()).all(|it| it != symbol)
        };
        let symbol = self.lettered.get(kind.as_str()).copied().or_else(|| ('!'..='`').rev().find(is_free))?;
        self.lettered.insert(kind, symbol);
        Some(Tile(symbol, Tile::MONSTER.1))
    }

    /// The tile that a name from another game seems to mean. Seen from above, a floor is no wall.
    fn tile_meant_by(&self, name: &str) -> Option<Tile> {
        let mut tiles =
            names::tiles_for(name).iter().filter_map(|name| self.tiles.iter().find(|tile| tile.1 == *name));
        tiles
            .next()
            .copied()
            .filter(|&tile| self.is_from_side || tile != Tile::SOLID || !names::says(name, names::FLOOR))
    }

    /// The tile that an element's class names, or else seems to mean. One that is neither is noted.
    fn class(&mut self, element: &Element) -> (Option<Tile>, Option<Tile>) {
        let class = element.class().unwrap_or_default();
        let own = self.tile_named(&class);
        let guess = self.tile_meant_by(&class).filter(|_| own.is_none());
        if own.or(guess).is_none()
            && self.strangers.insert(class.clone())
            && self.strangers.len() <= MOST_STRANGERS
        {
            let known = self.tiles.iter().map(|tile| tile.1).chain(self.kinds.iter().map(String::as_str));
            self.reading.notes.push(element.problem(unknown("class", &class, known)));
        }
        (own, guess)
    }

    fn heading(&mut self, key: &str, value: impl ToString) {
        let value = value.to_string().replace(char::is_control, " ");
        writeln!(self.headings, "{key}: {value}").expect("a string takes any text");
    }

    /// Reads the tileset or template that `element` names.
    fn read(&mut self, path: &Path, element: &Element) -> Result<Source, Problem> {
        let source = (self.open)(path).map_err(|problem| element.problem(problem))?;
        self.opened = (self.opened.0 + 1, self.opened.1 + source.text.len());
        if self.opened.0 > MOST_FILES || self.opened.1 > MOST_FILE_BYTES {
            let limit = format!("{MOST_FILES} files and {} MiB", MOST_FILE_BYTES >> 20);
            return Err(element.problem(format!("its tilesets and templates are past the limit of {limit}")));
        }
        Ok(source)
    }

    /// Puts in the things, the player, whom nothing may cover, and the models, which count from the bottom left.
    fn finish(mut self, map: &Element, models: &[(Object, Vec2)]) -> Result<(String, Reading), Problem> {
        for (cell, tile, is_own, offset) in std::mem::take(&mut self.things) {
            // A point that was snapped to the ground stands on it.
            let is_sunk = tile != Tile::SOLID
                && self.tilemap.is(cell, Tile::SOLID)
                && !self.tilemap.is(cell - IVec2::Y, Tile::SOLID);
            let placed = self.try_to_paint(cell - IVec2::Y * i32::from(is_sunk), tile, is_own);
            placed.map_err(|cause| Problem::at(&map.source.text, offset, cause).in_file(&map.source.path))?;
        }
        let (middle, unnoted) = (self.tilemap.middle(), self.strangers.len().saturating_sub(MOST_STRANGERS));
        self.reading.flaw = match (self.has_ground, middle) {
            (false, _) => {
                Some(map.problem("this map has no ground: give the layer that has it the class `solid`"))
            }
            (_, None) => Some(map.problem(
                "this map has no free cell: give each layer that is only a picture the class `empty`",
            )),
            _ => None,
        };
        self.reading
            .notes
            .extend((unnoted > 0).then(|| map.problem(format!("{unnoted} more classes are unknown"))));
        let start = match (self.player, middle) {
            (Some((cell, _)), _) => cell,
            (None, middle) => {
                let middle = middle.filter(|_| !self.is_from_side);
                let place = if middle.is_some() { "in the middle" } else { "on the first ground" };
                self.reading.notes.push(
                    map.problem(format!("no object has the class `player`, so the player starts {place}")),
                );
                middle.unwrap_or_else(|| self.tilemap.first_ground())
            }
        };
        self.tilemap.paint(start, Tile::PLAYER).map_err(|cause| map.problem(cause))?;
        let [least, most] = self.tilemap.bounds().map(|corner| corner.as_vec2());
        for (model, foot) in models {
            let cell = Vec2::new(foot.x - 0.5 - least.x, most.y + 1.0 - foot.y);
            self.heading("model", model.heading(cell, self.tile_size));
        }
        for (kind, symbol) in std::mem::take(&mut self.lettered) {
            self.heading("kinds", format_args!("{symbol} {kind}"));
        }
        Ok((self.headings.chars().chain(self.tilemap.text()).collect(), self.reading))
    }
}

/// The cell that holds a point, which is measured in cells.
fn cell_at(point: Vec2, element: &Element) -> Result<IVec2, Problem> {
    let too_far = || element.problem(format!("this lies past the limit of {FURTHEST} cells from the origin"));
    point.abs().cmple(Vec2::splat(FURTHEST)).all().then(|| point.floor().as_ivec2()).ok_or_else(too_far)
}

/// The cells across and down of a map, a layer or a chunk.
fn size_of(element: &Element) -> Result<IVec2, Problem> {
    cell_at(element.pair(["width", "height"], Vec2::ZERO)?.max(Vec2::ZERO), element)
}

#[cfg(test)]
mod tests;
