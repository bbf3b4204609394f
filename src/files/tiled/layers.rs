//! What each layer of a map is for. Our own classes win. Else the usual marks of collision decide,
//! and only then do names.

use glam::{IVec2, Vec2};

use super::element::Element;
use super::names::{self, COLLISION, DECORATION, FLOOR, FOREGROUND, TERRAIN, says};
use super::tileset::Tilesets;
use super::{Reader, cell_at, data, size_of};
use crate::games::kit::Tile;
use crate::problem::Problem;

/// A layer of tiles or of objects, with what it takes from the groups round it.
#[derive(Clone, Default)]
pub(super) struct Layer<'e> {
    pub element: Option<&'e Element<'e>>,
    /// With those of its groups before it.
    pub name: String,
    /// In pixels.
    pub offset: Vec2,
    pub class: Option<Tile>,
    is_hidden: bool,
    is_far: bool,
    /// What its properties say.
    collides: Option<bool>,
    /// The cells that have a tile, and its number.
    pub cells: Vec<(IVec2, u32)>,
}

/// What becomes of whatever in a layer has no class of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// All of the layer is this, by its class.
    Class(Tile),
    /// Nothing at all of it counts.
    Unseen(&'static str),
    /// It is this, for a reason.
    Guess(Tile, &'static str),
    /// It is only a picture, for a reason.
    Picture(&'static str),
    /// It is wall where its tiles are marked so.
    Marked,
    /// Each of its objects goes by its own name.
    Things,
}
use Purpose::*;

/// The reasons for which a layer is left out only if another has the ground.
const DECORATIVE: &str = "it is named as decoration";
const UNDERFOOT: &str = "it is named as floor";

impl Layer<'_> {
    pub fn has_objects(&self) -> bool {
        self.element.is_some_and(|element| element.is("objectgroup"))
    }

    fn is_for_collision(&self) -> bool {
        self.collides.unwrap_or_else(|| says(&self.name, COLLISION) && !says(&self.name, "no non not"))
    }
}

impl Purpose {
    /// What `check` says of a layer.
    pub fn account(self) -> String {
        match self {
            Class(tile) => format!("{}, by its class", tile.1),
            Unseen(why) | Picture(why) => format!("left out, as {why}"),
            Guess(tile, why) => format!("{}, as {why}", tile.1),
            Marked => "solid where its tiles are marked as colliding".into(),
            Things => "each object by its class or its name".into(),
        }
    }
}

impl Reader<'_> {
    /// Lists the layers in and below `parent`, from the lowest.
    pub(super) fn gather<'e>(
        &mut self,
        parent: &'e Element<'e>,
        outer: &Layer<'e>,
        layers: &mut Vec<Layer<'e>>,
    ) -> Result<(), Problem> {
        let is_layer = |child: &&Element| ["group", "layer", "objectgroup"].iter().any(|name| child.is(name));
        for element in parent.children.iter().filter(is_layer) {
            let (own, is_hidden) = (
                element.text("name").unwrap_or_default(),
                outer.is_hidden || element.flag("visible") == Some(false),
            );
            let within = &outer.name[outer.name.ceil_char_boundary(outer.name.len().saturating_sub(100))..];
            let mut layer = Layer {
                element: Some(element),
                name: if within.is_empty() { own } else { format!("{within}/{own}") },
                offset: outer.offset + element.pair(["offsetx", "offsety"], Vec2::ZERO)?,
                class: element.class().and_then(|class| self.tile_named(&class)).or(outer.class),
                is_hidden,
                is_far: outer.is_far || element.pair(["parallaxx", "parallaxy"], Vec2::ONE)? != Vec2::ONE,
                collides: names::collides(element).or(outer.collides),
                cells: Vec::new(),
            };
            if element.is("group") {
                self.gather(element, &layer, layers)?;
                continue;
            }
            for data in
                element.all("data").filter(|_| !is_hidden || layer.is_for_collision()).collect::<Vec<_>>()
            {
                self.unpack(element, data, &mut layer)?;
            }
            layers.push(layer);
        }
        Ok(())
    }

    /// A layer is all of a piece, or in an infinite map comes in chunks.
    fn unpack(&mut self, element: &Element, data: &Element, layer: &mut Layer) -> Result<(), Problem> {
        let (chunks, format) = (data.all("chunk").map(|chunk| (chunk, chunk)), data::Encoding::of(data));
        let whole = (chunks.clone().count() == 0 && data.has_content()).then_some((element, data));
        for (bounds, content) in chunks.chain(whole) {
            let (corner, size) = (bounds.pair(["x", "y"], Vec2::ZERO)?, size_of(bounds)?);
            let corner = cell_at(corner + layer.offset / self.tile_size + 0.5, bounds)?;
            self.spend(size, bounds)?;
            let numbers = (0..).zip(format.numbers(content, size.element_product() as usize)?);
            let used = numbers.filter(|&(_, number)| number != 0);
            layer.cells.extend(
                used.map(|(index, number)| (corner + IVec2::new(index % size.x, index / size.x), number)),
            );
        }
        Ok(())
    }

    /// The purpose of each layer of a map that has so many cells.
    pub(super) fn judge(&self, layers: &[Layer], tilesets: &Tilesets, area: usize) -> Vec<Purpose> {
        let counted = || layers.iter().filter(|layer| !layer.is_far && layer.class != Some(Tile::EMPTY));
        let is_used = |layer: &Layer| {
            !layer.cells.is_empty() || layer.element.is_some_and(|it| it.all("object").next().is_some())
        };
        let has_collision = counted().any(|layer| layer.is_for_collision() && is_used(layer));
        let has_marks = counted()
            .flat_map(|layer| &layer.cells)
            .any(|&(_, number)| tilesets.tile(number).collides == Some(true));
        let has_terrain = counted().any(|layer| {
            !layer.cells.is_empty() && says(&layer.name, TERRAIN) && !says(&layer.name, DECORATION)
        });
        let purpose = |layer: &Layer| {
            let plain =
                layer.cells.iter().filter(|&&(_, number)| tilesets.tile(number).class.is_none()).count();
            let named = self.tile_meant_by(&layer.name);
            match layer.class {
                _ if layer.is_hidden && !layer.is_for_collision() => Unseen("it is hidden"),
                Some(class) => Class(class),
                None if layer.is_far => Picture("it has parallax"),
                None if layer.collides == Some(false) => {
                    Picture("its properties say that it does not collide")
                }
                None if layer.is_for_collision() => Guess(Tile::SOLID, "it is marked for collision"),
                None if says(&layer.name, DECORATION) && (layer.has_objects() || !has_marks) => {
                    Picture(DECORATIVE)
                }
                None if layer.has_objects() => named
                    .filter(|&tile| tile != Tile::PLAYER)
                    .map_or(Things, |tile| Guess(tile, "it is named so")),
                None if let Some(tile) =
                    named.filter(|tile| !["solid", "plank", "player"].contains(&tile.1))
                    && plain < area =>
                {
                    Guess(tile, "it is named so")
                }
                None if has_collision => Picture("another layer is for collision"),
                None if has_marks => Marked,
                None if plain >= area => Picture("it covers the whole map"),
                None if !self.is_from_side && says(&layer.name, FLOOR) => Picture(UNDERFOOT),
                None if has_terrain && says(&layer.name, FOREGROUND) => Picture(DECORATIVE),
                None => Guess(Tile::SOLID, "nothing says otherwise"),
            }
        };
        let mut purposes = Vec::from_iter(layers.iter().map(purpose));

        // A name alone can mislead. If no layer has any ground, those that were left out for theirs have it.
        let has_ground = |(layer, purpose): (&Layer, &Purpose)| match purpose {
            Guess(Tile::SOLID, _) | Class(Tile::SOLID) | Marked => is_used(layer),
            Unseen(_) | Class(_) => false,
            _ => layer.cells.iter().any(|&(_, number)| tilesets.tile(number).class == Some(Tile::SOLID)),
        };
        if !layers.iter().zip(&purposes).any(has_ground) {
            for (layer, purpose) in
                layers.iter().zip(&mut purposes).filter(|(layer, _)| (1..area).contains(&layer.cells.len()))
            {
                if matches!(*purpose, Picture(DECORATIVE | UNDERFOOT)) && !layer.has_objects() {
                    *purpose = Guess(Tile::SOLID, "no other layer has any ground");
                }
            }
        }
        purposes
    }
}
