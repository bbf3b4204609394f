//! Tilesets, of which only the classes, sizes and marks of collision matter: their pictures are never read.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::Vec2;

use super::element::Element;
use super::{Reader, names};
use crate::games::kit::Tile;
use crate::problem::Problem;

/// The top four bits of a tile's number say how its picture is flipped, which a cube never shows.
const NUMBER_BITS: u32 = u32::MAX >> 4;
/// Where a tile object is held, from (0, 0) at its top left, unless its tileset says otherwise.
const BOTTOM_LEFT: Vec2 = Vec2::Y;

pub(super) struct Tileset {
    /// Those that it says anything of, and what holds for all others.
    tiles: BTreeMap<u32, Picture>,
    usual: Picture,
}

/// What is known of one tile.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// One of our own classes.
    pub class: Option<Tile>,
    /// What another game's class seems to mean.
    pub guess: Option<Tile>,
    /// What its properties or its collision shapes say.
    pub collides: Option<bool>,
    /// In pixels. It is zero if the tileset does not say.
    pub size: Vec2,
    pub anchor: Vec2,
}

impl Picture {
    const UNKNOWN: Self =
        Self { class: None, guess: None, collides: None, size: Vec2::ZERO, anchor: BOTTOM_LEFT };
}

/// The tilesets of a map or a template, by the number of their first tile.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn tile(&self, number: u32) -> Picture {
        let number = number & NUMBER_BITS;
        let within =
            |(first, set): (&u32, &Rc<Tileset>)| *set.tiles.get(&(number - first)).unwrap_or(&set.usual);
        self.0.range(..=number).next_back().map_or(Picture::UNKNOWN, within)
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
        let alignment = element.text("objectalignment").filter(|alignment| alignment != "unspecified");
        let anchor = alignment.map_or(BOTTOM_LEFT, |alignment| {
            let side = |word| f32::from(alignment.contains(word)) / 2.0;
            Vec2::new(side("right") - side("left"), side("bottom") - side("top")) + 0.5
        });
        // Such a tileset has its tiles drawn at the map's size.
        let fits_grid = element.text("tilerendersize").is_some_and(|size| size == "grid");
        let sized = |size: Vec2| if fits_grid { Vec2::ZERO } else { size };
        let usual = Picture {
            size: sized(element.pair(["tilewidth", "tileheight"], Vec2::ZERO)?),
            anchor,
            ..Picture::UNKNOWN
        };
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let Some(id) = tile.number::<u32>("id")? else { continue };
            let (own, has_shape) = (
                tiles.entry(id).or_insert(usual),
                tile.all("objectgroup").any(|it| it.all("object").next().is_some()),
            );
            let size = tile.pair(["imagewidth", "imageheight"], own.size)?;
            own.size = sized(
                tile.all("image").next().map_or(Ok(size), |image| image.pair(["width", "height"], size))?,
            );
            own.collides = names::collides(tile).or(has_shape.then_some(true)).or(own.collides);
            if tile.class().is_some() {
                (own.class, own.guess) = self.class(tile);
            }
        }
        Ok(Rc::new(Tileset { tiles, usual }))
    }
}
