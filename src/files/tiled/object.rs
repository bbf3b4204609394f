//! Objects and their templates: the player, monsters, the goal, areas of tiles, and models.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{IVec2, Vec2};

use super::element::Element;
use super::layers::{Layer, Purpose};
use super::tileset::{Picture, Tilesets};
use super::{Reader, cell_at, is_one_thing, shape};
use crate::games::kit::{Prop, Tile};
use crate::problem::Problem;
use crate::sim::cells_between;

/// The class of an object that places the model of its name.
const MODEL: &str = "model";
/// An object with one of these properties leads to another map.
const WAYS_OUT: [&str; 4] = ["to", "nextlevel", "next_level", "targetmap"];
/// The most bytes in the points of a polygon.
const LONGEST_OUTLINE: usize = 1 << 20;

/// What an object says of itself, over what its template says.
#[derive(Clone, Default)]
pub(super) struct Object {
    name: String,
    class: Option<Tile>,
    /// What another game's class seems to mean.
    guess: Option<Tile>,
    is_model: bool,
    is_way_out: bool,
    /// The tile that it shows.
    picture: Option<Picture>,
    /// In pixels.
    size: Vec2,
    /// In degrees, clockwise.
    rotation: f32,
    is_hidden: bool,
    /// The points of a polygon or a line, and whether it is closed.
    outline: Option<(std::rc::Rc<[Vec2]>, bool)>,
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

    /// Its corners in cells, if it is held at `origin`.
    fn points(&self, origin: Vec2, tile_size: Vec2) -> Vec<Vec2> {
        let (turn, anchor) =
            (Vec2::from_angle(self.rotation.to_radians()), self.picture.map_or(Vec2::ZERO, |it| it.anchor));
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| (corner - anchor) * self.size);
        let points = self.outline.as_ref().map_or(&corners[..], |(points, _)| points);
        points.iter().map(|&point| (origin + turn.rotate(point)) / tile_size).collect()
    }
}

impl Reader<'_> {
    /// Paints an object. One that is a model is given back, with the middle of its base in cells.
    pub(super) fn object(
        &mut self,
        element: &Element,
        layer: &Layer,
        purpose: Purpose,
        tilesets: &Tilesets,
    ) -> Result<Option<(Object, Vec2)>, Problem> {
        let template = element.text("template").map(|file| self.template(&self.folder.join(file), element));
        let object = self.describe(element, template.transpose()?.unwrap_or_default(), tilesets)?;
        let points = object.points(element.pair(["x", "y"], Vec2::ZERO)? + layer.offset, self.tile_size);
        self.spend(IVec2::new(points.len() as i32, 1), element)?;
        let [least, most] = [Vec2::min, Vec2::max].map(|end| points.iter().copied().fold(points[0], end));
        let foot = Vec2::new(least.x.midpoint(most.x), most.y);
        if object.is_hidden || object.is_model {
            return Ok((!object.is_hidden).then_some((object, foot)));
        }
        let own = object
            .class
            .or(layer.class)
            .or(object.picture.and_then(|it| it.class))
            .or_else(|| self.tile_named(&object.name));
        let Some(tile) = own.or_else(|| self.guess(&object, purpose)) else { return Ok(None) };

        // An area takes the cells whose middles it covers. Another game's takes a row however thin it is.
        let (first, mut end) = (cell_at(least + 0.5, element)?, cell_at(most + 0.5, element)?);
        let is_area = !is_one_thing(tile, own.is_none() || object.picture.is_some());
        if is_area && own.is_none() && (most - least).max_element() >= 1.0 {
            end = end.max(first + 1);
        }
        match &object.outline {
            Some((_, is_closed)) if is_area => {
                let work = if *is_closed {
                    (end - first).saturating_mul(IVec2::new(points.len() as i32 / 4 + 1, 1))
                } else {
                    IVec2::new((end - first).max_element() + 1, points.len() as i32)
                };
                self.spend(work, element)?;
                let cells: Vec<_> = if *is_closed {
                    shape::inside(&points, first, end).collect()
                } else {
                    shape::under(&points).collect()
                };
                cells.into_iter().try_for_each(|cell| self.paint(cell, tile, own.is_some(), element))?;
            }
            _ if is_area && end.cmpgt(first).all() => {
                self.spend(end - first, element)?;
                cells_between(first, end)
                    .try_for_each(|cell| self.paint(cell, tile, own.is_some(), element))?;
            }
            _ => {
                let cell = cell_at(foot - Vec2::Y * (most.y - least.y).min(1.0) / 2.0, element)?;
                self.things.push((cell, tile, own.is_some(), element.offset));
            }
        }
        Ok(None)
    }

    /// What an object of another game seems to be: by its class, its name, its tile or its layer.
    fn guess(&self, object: &Object, purpose: Purpose) -> Option<Tile> {
        let by_layer = match purpose {
            Purpose::Guess(tile, _) => Some(tile),
            Purpose::Things => None,
            _ => return None,
        };
        // A picture that is called a wall is only a picture of one.
        let by_name =
            self.tile_meant_by(&object.name).filter(|&tile| tile != Tile::SOLID || object.picture.is_none());
        let by_way_out = || self.tile_meant_by("exit").filter(|_| object.is_way_out);
        object.guess.or(by_name).or(object.picture.and_then(|it| it.guess)).or_else(by_way_out).or(by_layer)
    }

    fn describe(
        &mut self,
        element: &Element,
        mut object: Object,
        tilesets: &Tilesets,
    ) -> Result<Object, Problem> {
        if let Some(class) = element.class() {
            object.is_model = class.eq_ignore_ascii_case(MODEL);
            (object.class, object.guess) = if object.is_model { (None, None) } else { self.class(element) };
        }
        // To flip a template's tile writes its number again, and leaves the size as it was.
        if let Some(picture) = element.number("gid")?.map(|number| tilesets.tile(number))
            && object.picture.replace(picture).is_none()
        {
            object.size = if picture.size == Vec2::ZERO { self.tile_size } else { picture.size };
        }
        object.name = element.text("name").unwrap_or(object.name);
        object.size = element.pair(["width", "height"], object.size)?;
        object.rotation = element.number("rotation")?.unwrap_or(object.rotation);
        object.is_hidden = element.flag("visible").map_or(object.is_hidden, |is_visible| !is_visible);
        for outline in element.all("polygon").chain(element.all("polyline")).take(1) {
            let point = |pair: &str| {
                pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)))
            };
            let points = outline.long_text("points", LONGEST_OUTLINE).unwrap_or("0,0".into());
            let points: Option<_> =
                points.split_whitespace().map(|pair| point(pair).filter(|it| it.is_finite())).collect();
            object.outline = Some((
                points.ok_or_else(|| outline.problem("its `points` are not pairs of numbers"))?,
                outline.is("polygon"),
            ));
        }
        object.is_way_out |= element.properties().any(|(key, _)| WAYS_OUT.contains(&key.as_str()));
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
