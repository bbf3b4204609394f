//! An XML file as a tree of elements that know where they stand in it.

use std::fmt::Display;
use std::str::FromStr;

use glam::Vec2;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::problem::Problem;
use crate::source::Source;

const DEEPEST: usize = 128;
const MOST_ELEMENTS: usize = 1 << 19;
/// A name, a path or a hint is cut to this many bytes.
const LONGEST_VALUE: usize = 1024;

pub(super) struct Element<'a> {
    source: &'a Source,
    offset: usize,
    tag: BytesStart<'a>,
    /// All that is written between its tags.
    pub inner: &'a str,
    pub children: Vec<Self>,
}

impl<'a> Element<'a> {
    /// Reads a file whose outermost element should be called `root`.
    pub fn parse(source: &'a Source, root: &str) -> Result<Self, Problem> {
        let text = source.text.as_str();
        let fault = |offset: u64, cause: &dyn Display| {
            Problem::at(text, offset as usize, cause).in_file(&source.path)
        };
        if text.trim_start().starts_with('{') {
            let extension = [("tileset", "tsx"), ("template", "tx")].iter().find(|kind| kind.0 == root);
            let extension = extension.map_or("tmx", |kind| kind.1);
            return Err(fault(
                0,
                &format!("this is JSON: in Tiled, save or export the {root} as .{extension}"),
            ));
        }
        let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<(Self, u64)>::new(), 0);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let before = reader.buffer_position();
            match reader.read_event().map_err(|error| fault(reader.error_position(), &error))? {
                Event::Start(tag) => {
                    count += 1;
                    if let Some(error) = tag.attributes().with_checks(false).find_map(Result::err) {
                        return Err(fault(before, &format!("a malformed attribute: {error}")));
                    } else if open.len() >= DEEPEST || count > MOST_ELEMENTS {
                        let cause = format!(
                            "this is past the limit of {MOST_ELEMENTS} elements, nested {DEEPEST} deep"
                        );
                        return Err(fault(before, &cause));
                    }
                    let element =
                        Self { source, offset: before as usize, tag, inner: "", children: Vec::new() };
                    if open.is_empty() && !element.is(root) {
                        return Err(element.problem(format!("this is not a Tiled {root}")));
                    }
                    open.push((element, reader.buffer_position()));
                }
                Event::End(_) => {
                    let (mut element, start) = open.pop().expect("the reader refuses a stray end tag");
                    element.inner = text.get(start as usize..before as usize).unwrap_or_default();
                    match open.last_mut() {
                        Some((parent, _)) => parent.children.push(element),
                        None => return Ok(element),
                    }
                }
                Event::Eof if open.is_empty() => {
                    return Err(fault(0, &format!("this is not a Tiled {root}")));
                }
                Event::Eof => {
                    return Err(fault(before, &format!("the file is cut short: it has no </{root}>")));
                }
                _ => {}
            }
        }
    }

    pub fn problem(&self, cause: impl Display) -> Problem {
        Problem::at(&self.source.text, self.offset, cause).in_file(&self.source.path)
    }

    /// A problem at a slice of [`inner`](Self::inner).
    pub fn problem_at(&self, part: &str, cause: impl Display) -> Problem {
        Problem::at_part(&self.source.text, part, cause).in_file(&self.source.path)
    }

    pub fn is(&self, name: &str) -> bool {
        self.tag.name().as_ref() == name
    }

    /// Its children with this name.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn has_content(&self) -> bool {
        !self.inner.trim().is_empty()
    }

    /// An attribute, unless it is missing or empty.
    pub fn text(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.attributes();
        let found = attributes.with_checks(false).flatten().find(|found| found.key.as_ref() == name)?;
        Some(plain(&found.value)).filter(|value| !value.is_empty())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        let parse =
            |text: String| text.parse().map_err(|_| self.problem(format!("`{name}` cannot be `{text}`")));
        self.text(name).map(parse).transpose()
    }

    /// Two attributes that are numbers, or for either that is missing, its part of `usual`.
    pub fn pair(&self, [x, y]: [&str; 2], usual: Vec2) -> Result<Vec2, Problem> {
        let pair = Vec2::new(self.number(x)?.unwrap_or(usual.x), self.number(y)?.unwrap_or(usual.y));
        pair.is_finite()
            .then_some(pair)
            .ok_or_else(|| self.problem(format!("`{x}` and `{y}` must be finite")))
    }

    /// Tiled 1.9 writes a tile's or an object's class as `class`, and other releases as `type`.
    pub fn class(&self) -> Option<String> {
        self.text("class").or_else(|| self.text("type"))
    }

    pub fn is_visible(&self) -> bool {
        self.text("visible").is_none_or(|flag| flag != "0")
    }

    /// Its custom properties, their names in lower case.
    pub fn properties(&self) -> impl Iterator<Item = (String, String)> {
        self.all("properties").flat_map(|list| list.all("property")).filter_map(|property| {
            Some((
                property.text("name")?.to_lowercase(),
                property.text("value").unwrap_or_else(|| plain(property.inner)),
            ))
        })
    }
}

/// A value as the user typed it. An entity of the file's own making is never expanded.
fn plain(written: &str) -> String {
    let written = &written[..written.floor_char_boundary(LONGEST_VALUE)];
    unescape(written).unwrap_or(written.into()).trim().to_owned()
}
