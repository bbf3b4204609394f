//! Tiled's `.tmx` maps, which are turned into the text of a level.
//!
//! The XML is read here, not by a crate for Tiled, so that every fault has a line and what is
//! unpacked has a limit.

mod data;
mod object;
mod tilemap;
mod tileset;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};

use crate::games::kit::{Level, Prop, Tile};
use crate::problem::{Problem, unknown};
use crate::source::Source;
use object::Object;
use tilemap::Tilemap;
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
/// It lies in `folder`, and its classes are the names of `tiles` and of `kinds` of monster.
pub(super) fn to_text(
    map: &Source,
    folder: &Path,
    tiles: &[Tile],
    kinds: &[String],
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
        kinds,
        lettered: BTreeMap::new(),
        open,
        folder,
        tile_size,
        opened: (0, 0),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        tilemap: Tilemap::new(),
        painted: 0,
        player: None,
        headings: String::new(),
        noted: BTreeSet::new(),
        notes: Vec::new(),
    };
    for (key, value) in map.properties().filter(|(key, _)| Level::HEADINGS.contains(&key.as_str())) {
        reader.heading(&key, value);
    }
    if map.text("infinite").is_none_or(|flag| flag == "0") {
        let mut corners = [IVec2::ZERO, (size_of(&map)? - 1).max(IVec2::ZERO)].into_iter();
        corners.try_for_each(|corner| reader.tilemap.include(corner)).map_err(|cause| map.problem(cause))?;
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

/// A map that is being read.
struct Reader<'a> {
    tiles: Vec<Tile>,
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
    painted: usize,
    player: Option<IVec2>,
    headings: String,
    /// What the notes are about.
    noted: BTreeSet<String>,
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
            layer.all("data").try_for_each(|data| self.tile_layer(layer, data, inherited, tilesets))?;
        }
        Ok(())
    }

    /// A layer is all of a piece, or in an infinite map comes in chunks.
    fn tile_layer(
        &mut self,
        layer: &Element,
        data: &Element,
        inherited: Inherited,
        tilesets: &Tilesets,
    ) -> Result<(), Problem> {
        let (chunks, format) = (data.all("chunk").map(|chunk| (chunk, chunk)), data::Format::of(data));
        let whole = (chunks.clone().count() == 0 && data.has_content()).then_some((layer, data));
        for (bounds, content) in chunks.chain(whole) {
            let (corner, size) = (bounds.pair(["x", "y"], Vec2::ZERO)?, size_of(bounds)?);
            let corner = cell_at(corner + inherited.offset / self.tile_size + 0.5, bounds)?;
            self.spend(size, bounds)?;
            let numbers = format.numbers(content, size.element_product() as usize)?;
            for (index, number) in (0..).zip(numbers).filter(|&(_, number)| number != 0) {
                let tile = inherited.class.or(tilesets.class(number)).unwrap_or(Tile::SOLID);
                self.paint(corner + IVec2::new(index % size.x, index / size.x), tile, content)?;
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
            self.tilemap.paint(cell, tile).map_err(|cause| element.problem(cause))?;
        }
        Ok(())
    }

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

    /// The tile that an element's class names. A class from another game is noted, and counts as none.
    fn class(&mut self, element: &Element) -> Option<Tile> {
        let class = element.class()?;
        let tile = self.tile_named(&class);
        if tile.is_none() && self.is_news(&class) {
            let known = self.tiles.iter().map(|tile| tile.1).chain(self.kinds.iter().map(String::as_str));
            self.notes.push(element.problem(unknown("class", &class, known)));
        }
        tile
    }

    fn note(&mut self, element: &Element, cause: &str) {
        if self.is_news(cause) {
            self.notes.push(element.problem(cause));
        }
    }

    fn is_news(&mut self, subject: &str) -> bool {
        self.noted.len() < MOST_NOTES && self.noted.insert(subject.to_owned())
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

    /// Puts in the player, whom nothing may cover, and the models, which count from the bottom left.
    fn finish(mut self, map: &Element, models: &[(Object, Vec2)]) -> Result<(String, Vec<Problem>), Problem> {
        if self.player.is_none() {
            self.note(map, "no object has the class `player`, so the player starts on the first ground");
        }
        self.paint(self.player.unwrap_or_else(|| self.tilemap.first_ground()), Tile::PLAYER, map)?;
        let [least, most] = self.tilemap.bounds().map(|corner| corner.as_vec2());
        for (model, foot) in models {
            let cell = Vec2::new(foot.x - 0.5 - least.x, most.y + 1.0 - foot.y);
            self.heading("model", model.heading(cell, self.tile_size));
        }
        for (kind, symbol) in std::mem::take(&mut self.lettered) {
            self.heading("kinds", format_args!("{symbol} {kind}"));
        }
        Ok((self.headings.chars().chain(self.tilemap.text()).collect(), self.notes))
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
