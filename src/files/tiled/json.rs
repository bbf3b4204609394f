//! Tiled's JSON, as the elements that its XML would have. So one reader serves both.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, MOST_ELEMENTS, Tag};
use crate::problem::Problem;
use crate::source::Source;

/// Each level of nesting reads its part of the text again.
const DEEPEST: usize = 24;
const LDTK: &str = "this is an LDtk project: in its settings turn on `Export Tiled files`, save, and open one of those .tmx maps";

/// The members of an object, each still as text.
type Members<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse<'a>(source: &'a Source, root: &'static str) -> Result<Element<'a>, Problem> {
    let mut reader = Reader { source, count: 0 };
    let members: Members = reader.read(source.text.trim_start())?;
    let marks: &[&str] = match root {
        "map" => &["layers"],
        "tileset" => &["tilewidth", "tiles"],
        _ => &["object"],
    };
    match marks.iter().any(|&mark| members.contains_key(mark)) {
        _ if members.contains_key("jsonVersion") => Err(reader.problem(&source.text, LDTK)),
        true => reader.element(root, source.text.trim_start(), 0),
        false => Err(reader.problem(&source.text, format!("this is not a Tiled {root}"))),
    }
}

/// Whether a `.json` file is a tileset or a template, and not a map.
pub fn is_part(text: &str) -> bool {
    let is_part = |members: Members| {
        !members.contains_key("layers") && ["tilewidth", "object"].iter().any(|&it| members.contains_key(it))
    };
    serde_json::from_str(text).is_ok_and(is_part)
}

struct Reader<'a> {
    source: &'a Source,
    /// How many elements have been made.
    count: usize,
}

impl<'a> Reader<'a> {
    fn problem(&self, part: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::at_part(&self.source.text, part, cause).in_file(&self.source.path)
    }

    fn read<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Problem> {
        serde_json::from_str(part).map_err(|error| {
            let line = part.lines().nth(error.line().saturating_sub(1)).unwrap_or(part);
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            self.problem(&line[line.floor_char_boundary(error.column().saturating_sub(1))..], cause)
        })
    }

    fn make(
        &mut self,
        name: &'static str,
        part: &'a str,
        attributes: Vec<(String, String)>,
    ) -> Result<Element<'a>, Problem> {
        self.count += 1;
        if self.count > MOST_ELEMENTS {
            return Err(self.problem(part, format!("this is past the limit of {MOST_ELEMENTS} elements")));
        }
        let offset = part.as_ptr().addr() - self.source.text.as_ptr().addr();
        Ok(Element {
            source: self.source,
            offset,
            tag: Tag::Json(name, attributes),
            inner: "",
            children: Vec::new(),
        })
    }

    /// An object's plain members become attributes, and the lists that Tiled has become children.
    fn element(&mut self, name: &'static str, part: &'a str, depth: usize) -> Result<Element<'a>, Problem> {
        if depth > DEEPEST {
            return Err(self.problem(part, format!("this is nested past the limit of {DEEPEST} deep")));
        }
        let mut members: Members = self.read(part)?;
        // Only a tile's or an object's `type` is a class.
        let kind = if ["tile", "object"].contains(&name) { None } else { members.remove("type").map(scalar) };
        let name = match kind.as_deref().filter(|_| name == "layer") {
            Some("objectgroup") => "objectgroup",
            Some("group") => "group",
            Some("imagelayer") => "imagelayer",
            _ => name,
        };
        let data = self.data(name, &mut members)?;
        let (lists, plain): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|(_, value)| value.get().starts_with(['[', '{']));
        let mut element =
            self.make(name, part, plain.into_iter().map(|(key, value)| (key, scalar(value))).collect())?;
        element.children.extend(data);
        for (key, value) in lists {
            element.children.extend(self.children(&key, value.get(), depth + 1)?);
        }
        Ok(element)
    }

    fn children(&mut self, key: &str, part: &'a str, depth: usize) -> Result<Vec<Element<'a>>, Problem> {
        let name = match key {
            "layers" => "layer",
            "tilesets" | "tileset" => "tileset",
            "objects" | "object" => "object",
            "objectgroup" => "objectgroup",
            "tiles" | "tileproperties" => "tile",
            "properties" => return Ok(vec![self.properties(part, depth)?]),
            "polygon" => return Ok(vec![self.outline("polygon", part)?]),
            "polyline" => return Ok(vec![self.outline("polyline", part)?]),
            _ => return Ok(Vec::new()),
        };
        if part.starts_with('[') {
            self.read::<Vec<&RawValue>>(part)?
                .into_iter()
                .map(|item| self.element(name, item.get(), depth))
                .collect()
        } else if name == "tile" {
            // Before Tiled 1.2 these went by their numbers.
            let numbered = self.read::<Members>(part)?.into_iter();
            numbered.map(|(id, tile)| self.old_tile(id, tile.get(), key == "tiles", depth)).collect()
        } else {
            Ok(vec![self.element(name, part, depth)?])
        }
    }

    fn old_tile(
        &mut self,
        id: String,
        part: &'a str,
        is_whole: bool,
        depth: usize,
    ) -> Result<Element<'a>, Problem> {
        let mut tile =
            if is_whole { self.element("tile", part, depth)? } else { self.make("tile", part, Vec::new())? };
        if let Tag::Json(_, attributes) = &mut tile.tag {
            attributes.push(("id".into(), id));
        }
        if !is_whole {
            tile.children.push(self.properties(part, depth)?);
        }
        Ok(tile)
    }

    /// A list of properties, or before Tiled 1.2 an object of them.
    fn properties(&mut self, part: &'a str, depth: usize) -> Result<Element<'a>, Problem> {
        let children: Result<_, _> = if part.starts_with('[') {
            self.read::<Vec<&RawValue>>(part)?
                .into_iter()
                .map(|item| self.element("property", item.get(), depth))
                .collect()
        } else {
            let property = |(name, value): (String, &'a RawValue)| {
                vec![("name".into(), name), ("value".into(), scalar(value))]
            };
            self.read::<Members>(part)?
                .into_iter()
                .map(|member| self.make("property", part, property(member)))
                .collect()
        };
        Ok(Element { children: children?, ..self.make("properties", part, Vec::new())? })
    }

    fn outline(&mut self, name: &'static str, part: &'a str) -> Result<Element<'a>, Problem> {
        #[derive(Deserialize)]
        struct Point {
            x: f32,
            y: f32,
        }
        let points = self.read::<Vec<Point>>(part)?.into_iter().map(|Point { x, y }| format!("{x},{y} "));
        self.make(name, part, vec![("points".into(), points.collect())])
    }

    /// A tile layer's numbers, whole or in chunks. A list of them reads as CSV does.
    fn data(&mut self, name: &str, layer: &mut Members<'a>) -> Result<Option<Element<'a>>, Problem> {
        let numbers = |members: &mut Members<'a>| {
            members.remove("data").map(|data| data.get().trim_matches(['[', ']', '"']))
        };
        let (whole, chunks) = (numbers(layer), layer.remove("chunks").map(RawValue::get));
        let Some(part) = whole.or(chunks).filter(|_| name == "layer") else { return Ok(None) };
        let format = [("encoding", "csv"), ("compression", "")]
            .map(|(key, usual)| (key.into(), layer.remove(key).map_or(usual.into(), scalar)));
        let mut data =
            Element { inner: whole.unwrap_or_default(), ..self.make("data", part, format.into())? };
        for chunk in self.read::<Vec<&RawValue>>(chunks.unwrap_or("[]"))? {
            let mut members: Members = self.read(chunk.get())?;
            let inner = numbers(&mut members).unwrap_or(&chunk.get()[..0]);
            let bounds = members.into_iter().map(|(key, value)| (key, scalar(value))).collect();
            data.children.push(Element { inner, ..self.make("chunk", chunk.get(), bounds)? });
        }
        Ok(Some(data))
    }
}

/// A string without its quotes and escapes, or else a number or a truth value as it is written.
fn scalar(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into())
}
