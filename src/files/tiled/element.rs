//! One of Tiled's files as a tree of elements that know where they stand in it, be it XML or JSON.

use std::fmt::Display;
use std::str::FromStr;

use glam::Vec2;
use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;

use super::{json, xml};
use crate::problem::Problem;
use crate::source::Source;

pub(super) const MOST_ELEMENTS: usize = 1 << 19;
/// A name, a path or a hint is cut to this many bytes.
const LONGEST_VALUE: usize = 1024;

pub(super) struct Element<'a> {
    pub source: &'a Source,
    pub offset: usize,
    pub tag: Tag<'a>,
    /// All that is written between its tags.
    pub inner: &'a str,
    pub children: Vec<Self>,
}

/// An element's name and attributes.
pub(super) enum Tag<'a> {
    Xml(BytesStart<'a>),
    Json(&'static str, Vec<(String, String)>),
}

impl<'a> Element<'a> {
    /// Reads a file whose outermost element should be called `root`.
    pub fn parse(source: &'a Source, root: &'static str) -> Result<Self, Problem> {
        if source.text.trim_start().starts_with('{') {
            json::parse(source, root)
        } else {
            xml::parse(source, root)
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
        match &self.tag {
            Tag::Xml(tag) => tag.name().as_ref() == name,
            Tag::Json(own, _) => *own == name,
        }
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
        self.long_text(name, LONGEST_VALUE)
    }

    /// The same, cut to so many bytes. An entity of the file's own making is never expanded.
    pub fn long_text(&self, name: &str, most: usize) -> Option<String> {
        let value = match &self.tag {
            Tag::Xml(tag) => {
                let found =
                    tag.attributes().with_checks(false).flatten().find(|found| found.key.as_ref() == name)?;
                plain(cut(&found.value, most))
            }
            Tag::Json(_, attributes) => {
                cut(&attributes.iter().find(|(key, _)| key == name)?.1, most).trim().into()
            }
        };
        Some(value).filter(|value| !value.is_empty())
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

    /// An attribute that is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|value| is_true(&value))
    }

    /// Tiled 1.9 writes a tile's or an object's class as `class`, and other releases as `type`.
    pub fn class(&self) -> Option<String> {
        self.text("class").or_else(|| self.text("type"))
    }

    /// Its custom properties, their names in lower case.
    pub fn properties(&self) -> impl Iterator<Item = (String, String)> {
        self.all("properties").flat_map(|list| list.all("property")).filter_map(|property| {
            let value = property.text("value").unwrap_or_else(|| plain(cut(property.inner, LONGEST_VALUE)));
            Some((property.text("name")?.to_lowercase(), value))
        })
    }
}

pub(super) fn is_true(value: &str) -> bool {
    !["0", "false", "no"].contains(&value.to_lowercase().as_str())
}

fn cut(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

fn plain(written: &str) -> String {
    unescape(written).unwrap_or(written.into()).trim().to_owned()
}
