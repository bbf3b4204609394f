//! The lines that start with `#`, by which a look names its other files, its images and its buffers.

use std::collections::BTreeMap;

use super::File;
use crate::problem::{Problem, unknown};
use crate::render::joined::{Edit, range_of};
use crate::render::limits::usable;
use crate::source::{Shaders, fold};

const MOST_FILES: usize = 16;

#[derive(Clone)]
pub(super) struct Directive<'a> {
    pub file: File<'a>,
    /// From the `#` to the end of the last word.
    pub line: &'a str,
    /// The first is what follows the `#`. A name keeps its quotes.
    pub words: Vec<&'a str>,
}

impl<'a> Directive<'a> {
    /// Those of a file, which has these `tokens`.
    pub fn all(file: File<'a>, tokens: &[&'a str]) -> Vec<Self> {
        let text = &file.source.text;
        let read = |start: usize| {
            let mut rest = text[start + 1..].lines().next().unwrap_or_default().trim_start();
            let mut words = Vec::new();
            while !rest.is_empty() && !rest.starts_with("//") && !rest.starts_with("/*") {
                let end = match rest.strip_prefix('"') {
                    Some(name) => name.find('"').map(|quote| quote + 2),
                    None => rest.find(|it: char| it.is_whitespace() || it == '"'),
                };
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                words.push(word);
                rest = after.trim_start();
            }
            let end = words.last().map_or(start + 1, |last| range_of(text, last).end);
            Self { file, line: &text[start..end], words }
        };
        let starts = tokens.iter().filter(|&&token| token == "#").map(|sign| range_of(text, sign).start);
        let is_first = |&start: &usize| {
            text[..start].chars().rev().take_while(|&it| it != '\n').all(char::is_whitespace)
        };
        starts.filter(is_first).map(read).collect()
    }

    pub fn is(&self, word: &str) -> bool {
        self.words.first().is_some_and(|first| first.eq_ignore_ascii_case(word))
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.file.problem(self.line, cause)
    }

    /// What takes it out of the text that is compiled.
    pub fn removal(&self) -> Edit {
        (range_of(&self.file.source.text, self.line), String::new())
    }

    /// The one of `files` that a name in quotes stands for.
    pub fn find<T>(&self, files: &'a BTreeMap<String, T>, quoted: &str) -> Result<(&'a str, &'a T), Problem> {
        let named = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let named = named.ok_or_else(|| self.problem("put the file's name in \"quotes\""))?;
        let name = beside(self.file.name, named);
        let found =
            files.get_key_value(&name).or_else(|| files.iter().find(|(it, _)| fold(it) == fold(&name)));
        let lost =
            || self.problem(format!("there is no `{named}` beside this file, or in a folder beside it"));
        found.map(|(name, file)| (name.as_str(), file)).ok_or_else(lost)
    }

    /// Says that it is none of the `known` ones.
    pub fn unknown(&self, known: &[&str]) -> Problem {
        self.problem(unknown("directive", self.words.first().unwrap_or(&""), known))
    }
}

/// The name within `shaders/` of what a `file` there has `named`.
pub(super) fn beside(file: &str, named: &str) -> String {
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{folder}/{}", named.replace('\\', "/").trim_start_matches("./"))
}

/// A file with its tokens and its directives.
pub(super) struct Part<'a> {
    pub file: File<'a>,
    pub tokens: Vec<&'a str>,
    pub directives: Vec<Directive<'a>>,
}

/// Some files and all that they `#include`, each once, and each after those that it includes.
pub(super) fn with_includes<'a>(
    shaders: &'a Shaders,
    files: &[File<'a>],
    tokens: fn(&str) -> Vec<&str>,
) -> Result<Vec<Part<'a>>, Problem> {
    let mut reader = Reader { shaders, tokens, begun: Vec::new(), parts: Vec::new() };
    files.iter().try_for_each(|&file| reader.read(file))?;
    Ok(reader.parts)
}

struct Reader<'a> {
    shaders: &'a Shaders,
    tokens: fn(&str) -> Vec<&str>,
    begun: Vec<&'a str>,
    parts: Vec<Part<'a>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, file: File<'a>) -> Result<(), Problem> {
        if self.begun.contains(&file.name) {
            return Ok(());
        }
        self.begun.push(file.name);
        let tokens = (self.tokens)(&file.source.text);
        let directives = Directive::all(file, &tokens);
        for include in directives.iter().filter(|it| it.is("include")) {
            let [_, quoted] = include.words[..] else {
                return Err(include.problem("write it as `#include \"FILE\"`"));
            };
            let (name, found) = include.find(&self.shaders.texts, quoted)?;
            if self.begun.len() >= MOST_FILES && !self.begun.contains(&name) {
                return Err(include.problem(format!("a look may be made of at most {MOST_FILES} files")));
            } else if fold(name).ends_with(".glsl") != fold(file.name).ends_with(".glsl") {
                return Err(include.problem("GLSL and WGSL cannot include each other"));
            }
            self.read(File { name, source: usable(found)? })?;
        }
        self.parts.push(Part { file, tokens, directives });
        Ok(())
    }
}
