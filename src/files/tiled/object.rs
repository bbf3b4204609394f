//! Objects and their templates: the player, monsters, the goal, areas of tiles, and models.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{IVec2, Vec2};

use super::tileset::Tilesets;
use super::xml::Element;
use super::{Inherited, Reader, cell_at};
use crate::games::kit::{Prop, Tile};
use crate::problem::Problem;
use crate::sim::cells_between;

/// The class of an object that places the model of its name.
const MODEL: &str = "model";
/// However large its rectangle is, an object of these classes is one thing.
const SINGLE: [Tile; 3] = [Tile::PLAYER, Tile::MONSTER, Tile::GOAL];

/// What an object says of itself, over what its template says.
#[derive(Clone, Default)]
pub(super) struct Object {
    name: String,
    class: Option<Tile>,
    is_model: bool,
    /// If it shows a tile: the tile's class, and the point by which it is held.
    picture: Option<(Option<Tile>, Vec2)>,
    /// In pixels.
    size: Vec2,
    /// In degrees, clockwise.
    rotation: f32,
    is_hidden: bool,
    is_polygon: bool,
    /// Those of its properties that a model takes.
    options: BTreeMap<String, String>,
}

impl Object {
    /// The value of the `model:` heading that stands it on `cell`.
    pub fn heading(&self, cell: Vec2, tile_size: Vec2) -> String {
        let height = (self.size.y > 0.0).then(|| ("height", (self.size.y / tile_size.y).to_string()));
        let options = self.options.iter().map(|(key, value)| (key.as_str(), value.clone()));
        let options: String =
            height.into_iter().chain(options).map(|(key, value)| format!(" {key}={value}")).collect();
        format!("{} {} {}{options}", self.name, cell.x, cell.y)
    }
}

impl Reader<'_> {
    /// Paints an object. One that is a model is given back, with the middle of its base in cells.
    pub(super) fn object(
        &mut self,
        element: &Element,
        inherited: Inherited,
        tilesets: &Tilesets,
    ) -> Result<Option<(Object, Vec2)>, Problem> {
        let template = element.text("template").map(|file| self.template(&self.folder.join(file), element));
        let object = self.describe(element, template.transpose()?.unwrap_or_default(), tilesets)?;
        let (pictured, anchor) = object.picture.unwrap_or_default();
        let origin = element.pair(["x", "y"], Vec2::ZERO)? + inherited.offset;
        let turn = Vec2::from_angle(object.rotation.to_radians());
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|corner| (origin + turn.rotate((corner - anchor) * object.size)) / self.tile_size);
        let [least, most] = [Vec2::min, Vec2::max].map(|end| corners.into_iter().fold(corners[0], end));
        let foot = Vec2::new(least.x.midpoint(most.x), most.y);
        if object.is_hidden || object.is_model {
            return Ok((!object.is_hidden).then_some((object, foot)));
        }
        let Some(tile) =
            object.class.or(inherited.class).or(pictured).or_else(|| self.tile_named(&object.name))
        else {
            return Ok(None);
        };
        // An area takes the cells whose middles it covers.
        let (first, end) = (cell_at(least + 0.5, element)?, cell_at(most + 0.5, element)?);
        if object.is_polygon {
            self.note(element, "a polygon is left out: use rectangles or tiles");
        } else if end.cmpgt(first).all() && SINGLE.iter().all(|single| single.1 != tile.1) {
            self.spend(end - first, element)?;
            cells_between(first, end).try_for_each(|cell| self.paint(cell, tile, element))?;
        } else {
            let cell = cell_at(foot - Vec2::Y * (most.y - least.y).min(1.0) / 2.0, element)?;
            // A point that was snapped to the ground stands on it.
            let is_sunk = tile != Tile::SOLID
                && self.tilemap.is(cell, Tile::SOLID)
                && !self.tilemap.is(cell - IVec2::Y, Tile::SOLID);
            self.paint(cell - IVec2::Y * i32::from(is_sunk), tile, element)?;
        }
        Ok(None)
    }

    fn describe(
        &mut self,
        element: &Element,
        mut object: Object,
        tilesets: &Tilesets,
    ) -> Result<Object, Problem> {
        if let Some(class) = element.class() {
            object.is_model = class.eq_ignore_ascii_case(MODEL);
            object.class = if object.is_model { None } else { self.class(element) };
        }
        if let Some(number) = element.number("gid")? {
            object.picture = Some((tilesets.class(number), tilesets.anchor(number)));
            object.size = self.tile_size;
        }
        object.name = element.text("name").unwrap_or(object.name);
        object.size = element.pair(["width", "height"], object.size)?;
        object.rotation = element.number("rotation")?.unwrap_or(object.rotation);
        object.is_hidden = element.text("visible").map_or(object.is_hidden, |_| !element.is_visible());
        object.is_polygon |= element.all("polygon").chain(element.all("polyline")).next().is_some();
        object.options.extend(element.properties().filter(|(key, _)| Prop::OPTIONS.contains(&key.as_str())));
        Ok(object)
    }

    /// A template's own object names no further template, so there are no cycles to follow.
    fn template(&mut self, path: &Path, named_by: &Element) -> Result<Object, Problem> {
        if !self.templates.contains_key(path) {
            let source = self.read(path, named_by)?;
            let template = Element::parse(&source, "template")?;
            let tilesets = self.tilesets_of(&template, path.parent().unwrap_or(path))?;
            let element =
                template.all("object").next().ok_or_else(|| template.problem("it has no object"))?;
            if element.text("template").is_some() {
                return Err(element.problem("a template cannot have a template"));
            }
            let object = self.describe(element, Object::default(), &tilesets)?;
            self.templates.insert(path.to_owned(), object);
        }
        Ok(self.templates[path].clone())
    }
}
