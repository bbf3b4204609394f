//! Tilesets, of which only the classes matter: their pictures are never read.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::Vec2;

use super::Reader;
use super::xml::Element;
use crate::games::kit::Tile;
use crate::problem::Problem;

/// The top four bits of a tile's number say how its picture is flipped, which a cube never shows.
const NUMBER_BITS: u32 = u32::MAX >> 4;
/// Where a tile object is held, from (0, 0) at its top left, unless its tileset says otherwise.
const BOTTOM_LEFT: Vec2 = Vec2::Y;

pub(super) struct Tileset {
    classes: BTreeMap<u32, Tile>,
    anchor: Vec2,
}

/// The tilesets of a map or a template, by the number of their first tile.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn class(&self, number: u32) -> Option<Tile> {
        self.find(number).and_then(|(tileset, index)| tileset.classes.get(&index).copied())
    }

    pub fn anchor(&self, number: u32) -> Vec2 {
        self.find(number).map_or(BOTTOM_LEFT, |(tileset, _)| tileset.anchor)
    }

    fn find(&self, number: u32) -> Option<(&Tileset, u32)> {
        let number = number & NUMBER_BITS;
        self.0.range(..=number).next_back().map(|(first, tileset)| (&**tileset, number - first))
    }
}

impl Reader<'_> {
    /// The tilesets that `owner` holds or names. Its file lies in `folder`.
    pub(super) fn tilesets_of(&mut self, owner: &Element, folder: &Path) -> Result<Tilesets, Problem> {
        let numbered = |element: &Element| {
            let tileset = match element.text("source") {
                Some(file) => self.external_tileset(&folder.join(file), element)?,
                None => self.tileset(element)?,
            };
            Ok((element.number("firstgid")?.unwrap_or(1), tileset))
        };
        owner.all("tileset").map(numbered).collect::<Result<_, _>>().map(Tilesets)
    }

    fn external_tileset(&mut self, path: &Path, named_by: &Element) -> Result<Rc<Tileset>, Problem> {
        if !self.tilesets.contains_key(path) {
            let source = self.read(path, named_by)?;
            let tileset = self.tileset(&Element::parse(&source, "tileset")?)?;
            self.tilesets.insert(path.to_owned(), tileset);
        }
        Ok(Rc::clone(&self.tilesets[path]))
    }

    fn tileset(&mut self, element: &Element) -> Result<Rc<Tileset>, Problem> {
        let mut classes = BTreeMap::new();
        for tile in element.all("tile") {
            classes.extend(tile.number::<u32>("id")?.zip(self.class(tile)));
        }
        let alignment = element.text("objectalignment").filter(|alignment| alignment != "unspecified");
        let anchor = alignment.map_or(BOTTOM_LEFT, |alignment| {
            let side = |word| f32::from(alignment.contains(word)) / 2.0;
            Vec2::new(side("right") - side("left"), side("bottom") - side("top")) + 0.5
        });
        Ok(Rc::new(Tileset { classes, anchor }))
    }
}
