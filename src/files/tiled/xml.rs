//! Tiled's XML, as elements.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::element::{Element, MOST_ELEMENTS, Tag};
use crate::problem::Problem;
use crate::source::Source;

const DEEPEST: usize = 128;

pub(super) fn parse<'a>(source: &'a Source, root: &str) -> Result<Element<'a>, Problem> {
    let text = source.text.as_str();
    let fault =
        |offset: u64, cause: &dyn Display| Problem::at(text, offset as usize, cause).in_file(&source.path);
    let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<(Element, u64)>::new(), 0);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let before = reader.buffer_position();
        match reader.read_event().map_err(|error| fault(reader.error_position(), &error))? {
            Event::Start(tag) => {
                count += 1;
                if let Some(error) = tag.attributes().with_checks(false).find_map(Result::err) {
                    return Err(fault(before, &format!("a malformed attribute: {error}")));
                } else if open.len() >= DEEPEST || count > MOST_ELEMENTS {
                    let cause =
                        format!("this is past the limit of {MOST_ELEMENTS} elements, nested {DEEPEST} deep");
                    return Err(fault(before, &cause));
                }
                let element = Element {
                    source,
                    offset: before as usize,
                    tag: Tag::Xml(tag),
                    inner: "",
                    children: Vec::new(),
                };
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
            Event::Eof if open.is_empty() => return Err(fault(0, &format!("this is not a Tiled {root}"))),
            Event::Eof => return Err(fault(before, &format!("the file is cut short: it has no </{root}>"))),
            _ => {}
        }
    }
}
