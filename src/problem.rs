//! What is wrong with a user's file, and where. Every parser in the crate reports through this.

use std::fmt;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

/// A fault in some input. It prints as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file, or empty until a caller that knows it says so with [`Problem::in_file`].
    pub path: String,
    /// Where in the file, if it is text.
    pub place: Option<Place>,
    /// What is wrong, and if possible what would be right.
    pub cause: String,
}

/// A spot in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The text of that line.
    pub source: String,
}

impl Place {
    /// The part of a source line round its column, and how many of its bytes come before the column.
    pub fn excerpt(&self) -> (String, usize) {
        const LEAD: usize = 48;
        let skipped = self.column.saturating_sub(LEAD + 1);
        let part: String = self
            .source
            .chars()
            .skip(skipped)
            .take(4 * LEAD)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let before = part.chars().take(self.column.saturating_sub(1 + skipped)).map(char::len_utf8).sum();
        (part, before)
    }
}

impl Problem {
    /// A problem with no particular place.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { path: String::new(), place: None, cause: cause.to_string() }
    }

    /// A problem at a byte offset in `text`.
    pub fn at(text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let place = Place {
            line: before.matches('\n').count() + 1,
            column: without_mark(&before[start..]).chars().count() + 1,
            source: without_mark(&text[start..]).lines().next().unwrap_or_default().to_owned(),
        };
        Self { place: Some(place), ..Self::new(cause) }
    }

    /// A problem at `part`, which is a slice of `text`.
    pub fn at_part(text: &str, part: &str, cause: impl fmt::Display) -> Self {
        Self::at(text, part.as_ptr().addr() - text.as_ptr().addr(), cause)
    }

    /// The problem that the TOML parser found in `text`.
    pub fn in_toml(text: &str, error: &toml::de::Error) -> Self {
        Self::at(text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl fmt::Display) -> Self {
        if self.path.is_empty() {
            self.path = path.to_string();
        }
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { path, place, cause } = self;
        match (path.is_empty(), place) {
            (true, None) => write!(f, "{cause}"),
            (true, Some(at)) => write!(f, "{}:{}: {cause}", at.line, at.column),
            (false, None) => write!(f, "{path}: {cause}"),
            (false, Some(at)) => write!(f, "{path}:{}:{}: {cause}", at.line, at.column),
        }
    }
}

impl std::error::Error for Problem {}

/// Reads TOML into any type that can be deserialised.
pub fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    toml::from_str(text).map_err(|error| Problem::in_toml(text, &error))
}

/// As [`parse_toml`], for a file whose numbers are drawn with: none may be NaN, or vast.
pub fn parse_measures<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    const LARGEST: f64 = 100_000.0;
    let table = DeTable::parse(text).map_err(|error| Problem::in_toml(text, &error))?;
    let refusal = |at: Range<usize>| {
        Problem::at(text, at.start, format!("this must be a number from -{LARGEST} to {LARGEST}"))
    };
    let mut values: Vec<_> = table.get_ref().values().collect();
    while let Some(value) = values.pop() {
        let is_wild = |digits: &str| digits.parse().is_ok_and(|n: f64| !(-LARGEST..=LARGEST).contains(&n));
        match value.get_ref() {
            DeValue::Table(inner) => values.extend(inner.values()),
            DeValue::Array(items) => values.extend(items.iter()),
            DeValue::Float(number) if is_wild(number.as_str()) => return Err(refusal(value.span())),
            DeValue::Integer(number) if is_wild(number.as_str()) => return Err(refusal(value.span())),
            _ => {}
        }
    }
    parse_toml(text)
}

/// `text` without the byte-order mark that some editors put first.
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Says that `given` is no known `thing`, and suggests the nearest choice or lists them all.
pub fn unknown<S: AsRef<str>>(thing: &str, given: &str, choices: impl IntoIterator<Item = S>) -> String {
    const LONGEST_SHOWN: usize = 80;
    let choices: Vec<S> = choices.into_iter().collect();
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    let given = &given[..given.floor_char_boundary(LONGEST_SHOWN)];
    let likeness = |choice: &str| strsim::normalized_damerau_levenshtein(&given.to_lowercase(), choice);
    let nearest = choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let given = given.escape_debug();
    match nearest {
        Some(nearest) if likeness(nearest) >= 0.6 => {
            format!("unknown {thing} `{given}`: did you mean `{nearest}`?")
        }
        None => format!("unknown {thing} `{given}`: there are none"),
        _ => format!("unknown {thing} `{given}`: choose from {}", choices.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_lines_and_characters_from_one() {
        let text = "one\r\n한글 x\r\n";
        let problem = Problem::at(text, text.find('x').unwrap(), "bad").in_file("a.txt");
        assert_eq!(problem.to_string(), "a.txt:2:4: bad");
        assert_eq!(problem.place.unwrap().source, "한글 x");
    }

    #[test]
    fn a_byte_order_mark_takes_no_column() {
        assert_eq!(Problem::at("\u{feff}ab", 4, "bad").to_string(), "1:2: bad");
    }

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_far_one_the_list() {
        let games = ["snake", "arena"];
        assert_eq!(unknown("game", "snaek", games), "unknown game `snaek`: did you mean `snake`?");
        assert_eq!(unknown("game", "pong", games), "unknown game `pong`: choose from snake, arena");
    }
}
