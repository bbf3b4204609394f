//! Tiled's `.tmx` maps, which are turned into the text of a level.
//!
//! The XML is read here, not by a crate for Tiled, so that every fault has a line and what is
//! unpacked has a limit.

mod data;
mod object;
mod tileset;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};

use crate::games::kit::{Level, Prop, Tile};
use crate::problem::{Problem, unknown};
use crate::source::Source;
use object::Object;
use tileset::{Tileset, Tilesets};
use xml::Element;

/// The most cells in all of a map's layers and rectangles together: 64 MiB, unpacked.
const MOST_PAINTED: usize = 16 << 20;
/// The most tilesets and templates that a map draws on, and their size together.
const MOST_FILES: usize = 1024;
const MOST_FILE_BYTES: usize = 64 << 20;
/// No cell lies further than this from the map's origin.
const FURTHEST: f32 = 1e6;
const MOST_NOTES: usize = 8;

/// Reads a file that a map names.
pub(super) type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Source, Problem>;

/// Gives the level that `map` draws, as text, and notes on what in it was not understood.
/// It lies in `folder`, and its classes are the names of `tiles`.
pub(super) fn to_text(
    map: &Source,
    folder: &Path,
    tiles: &[Tile],
    open: Open,
) -> Result<(String, Vec<Problem>), Problem> {
    let map = Element::parse(map, "map")?;
    if let Some(other) = map.text("orientation").filter(|orientation| orientation != "orthogonal") {
        return Err(map.problem(format!(
            "this map is {other}: in Map Properties set Orientation to Orthogonal, and save it as .tmx"
        )));
    }
    let tile_size = map.pair(["tilewidth", "tileheight"], Vec2::ZERO)?;
    if tile_size.min_element() < 1.0 {
        return Err(map.problem("a map needs a `tilewidth` and a `tileheight`"));
    }
    let mut reader = Reader {
        tiles: Tile::COMMON.iter().chain(tiles).copied().collect(),
        open,
        folder,
        tile_size,
        opened: (0, 0),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        cells: HashMap::new(),
        painted: 0,
        player: None,
        headings: String::new(),
        notes: Vec::new(),
    };
    for (key, value) in map.properties().filter(|(key, _)| Level::HEADINGS.contains(&key.as_str())) {
        reader.heading(&key, value);
    }
    let (tilesets, mut objects) = (reader.tilesets_of(&map, folder)?, Vec::new());
    reader.layers(&map, Inherited::default(), &tilesets, &mut objects)?;
    let mut models = Vec::new();
    for (element, inherited) in objects {
        models.extend(reader.object(element, inherited, &tilesets)?);
        Prop::check_count(models.len()).map_err(|cause| element.problem(cause))?;
    }
    reader.finish(&map, &models)
}

/// Refuses a tileset or a template that is not sound XML.
pub(super) fn check_part(source: &Source) -> Result<(), Problem> {
    Element::parse(source, if super::has_extension(&source.path, "tx") { "template" } else { "tileset" })
        .map(drop)
}

/// What a layer takes from the groups round it, and gives to what it holds.
#[derive(Clone, Copy, Default)]
struct Inherited {
    /// In pixels.
    offset: Vec2,
    class: Option<Tile>,
}

/// A map that is being read. Its cells count rightward and downward, as in Tiled.
struct Reader<'a> {
    tiles: Vec<Tile>,
    open: Open<'a>,
    folder: &'a Path,
    tile_size: Vec2,
    /// How many other files have been read, and their bytes.
    opened: (usize, usize),
    tilesets: BTreeMap<PathBuf, std::rc::Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Object>,
    cells: HashMap<IVec2, u8>,
    painted: usize,
    player: Option<IVec2>,
    headings: String,
    notes: Vec<Problem>,
}

impl Reader<'_> {
    /// Paints the tile layers in and below `parent`, and lists the objects, which go on top.
    fn layers<'e>(
        &mut self,
        parent: &'e Element<'e>,
        outer: Inherited,
        tilesets: &Tilesets,
        objects: &mut Vec<(&'e Element<'e>, Inherited)>,
    ) -> Result<(), Problem> {
        let is_layer = |child: &&Element| ["group", "layer", "objectgroup"].iter().any(|name| child.is(name));
        for layer in parent.children.iter().filter(is_layer).filter(|layer| layer.is_visible()) {
            let inherited = Inherited {
                offset: outer.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
                class: self.class(layer).or(outer.class),
            };
            self.layers(layer, inherited, tilesets, objects)?;
            objects.extend(layer.all("object").map(|object| (object, inherited)));
            for data in layer.all("data") {
                let chunks = data.all("chunk").map(|chunk| (chunk, chunk));
                let whole = (chunks.clone().count() == 0 && data.has_content()).then_some((layer, data));
                for (bounds, content) in chunks.chain(whole) {
                    let (corner, size) = (bounds.pair(["x", "y"], Vec2::ZERO)?, size_of(bounds)?);
                    let corner = cell_at(corner + inherited.offset / self.tile_size + 0.5, bounds)?;
                    self.spend(size, bounds)?;
                    let numbers = data::numbers(data, content, size.element_product() as usize)?;
                    for (index, number) in (0..).zip(numbers).filter(|&(_, number)| number != 0) {
                        let tile = inherited.class.or(tilesets.class(number)).unwrap_or(Tile::SOLID);
                        self.paint(corner + IVec2::new(index % size.x, index / size.x), tile, content)?;
                    }
                }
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

    /// What is `empty` is only a picture, and so rubs nothing out.
    fn paint(&mut self, cell: IVec2, tile: Tile, element: &Element) -> Result<(), Problem> {
        if tile == Tile::PLAYER && self.player.replace(cell).is_some_and(|other| other != cell) {
            return Err(element.problem("a second player: a level has one"));
        } else if tile != Tile::EMPTY {
            self.cells.insert(cell, tile.0 as u8);
        }
        // So many cells fit in no level, however they lie.
        let rows = self.cells.len().div_ceil(Level::LONGEST_SIDE);
        Level::check_size(Level::LONGEST_SIDE, rows).map_err(|cause| element.problem(cause))
    }

    fn is_solid(&self, cell: IVec2) -> bool {
        self.cells.get(&cell) == Some(&(Tile::SOLID.0 as u8))
    }

    fn tile_named(&self, name: &str) -> Option<Tile> {
        self.tiles.iter().find(|tile| tile.1.eq_ignore_ascii_case(name.trim())).copied()
    }

    /// The tile that an element's class names. A class from another game is noted, and counts as none.
    fn class(&mut self, element: &Element) -> Option<Tile> {
        let class = element.class()?;
        let tile = self.tile_named(&class);
        if tile.is_none() && self.notes.len() < MOST_NOTES {
            self.note(element, unknown("class", &class, self.tiles.iter().map(|tile| tile.1)));
        }
        tile
    }

    fn note(&mut self, element: &Element, cause: String) {
        if self.notes.len() < MOST_NOTES && self.notes.iter().all(|note| note.cause != cause) {
            self.notes.push(element.problem(cause));
        }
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

    /// The level is the map's own rectangle, if it has one, and all that was painted.
    fn finish(mut self, map: &Element, models: &[(Object, Vec2)]) -> Result<(String, Vec<Problem>), Problem> {
        let is_finite = map.text("infinite").is_none_or(|flag| flag == "0");
        let own = [IVec2::ZERO, (size_of(map)? - 1).max(IVec2::ZERO)];
        let corners = || self.cells.keys().copied().chain(own.into_iter().filter(|_| is_finite));
        let [mut least, most] = [IVec2::min, IVec2::max].map(|end| corners().reduce(end).unwrap_or_default());
        let check = |least: IVec2| {
            let [width, height] = (most - least + 1).to_array().map(|side| side as usize);
            Level::check_size(width, height).map_err(|cause| map.problem(cause))
        };
        check(least)?;
        let player = self.player.unwrap_or_else(|| self.first_ground(least, most));
        if self.player.is_none() {
            self.note(
                map,
                "no object has the class `player`, so the player starts on the first ground".into(),
            );
        }
        least = least.min(player);
        check(least)?;
        self.cells.insert(player, Tile::PLAYER.0 as u8);
        for (model, foot) in models {
            let cell = Vec2::new(foot.x - 0.5 - least.x as f32, (most.y + 1) as f32 - foot.y);
            self.heading("model", model.heading(cell, self.tile_size));
        }
        let mut text = self.headings;
        for y in least.y..=most.y {
            let symbol = |x| self.cells.get(&IVec2::new(x, y)).map_or(Tile::EMPTY.0, |&symbol| symbol.into());
            text.extend((least.x..=most.x).map(symbol).chain(['\n']));
        }
        Ok((text, self.notes))
    }

    /// The highest ground at the left of the map. That is under its ceiling, if it has one with room below.
    fn first_ground(&self, least: IVec2, most: IVec2) -> IVec2 {
        let has_ceiling = (least.x..=most.x).all(|x| self.is_solid(least.with_x(x)));
        let columns =
            |top| (least.x..=most.x).flat_map(move |x| (top..=most.y).map(move |y| IVec2::new(x, y)));
        let stands = |cell: &IVec2| !self.cells.contains_key(cell) && self.is_solid(cell + IVec2::Y);
        columns(least.y).filter(|_| has_ceiling).chain(columns(least.y - 1)).find(stands).unwrap_or(least)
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
