//! Every word that a player reads, from catalogues in [Fluent](https://projectfluent.org)'s format.

mod lint;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use unicode_normalization::UnicodeNormalization;

use super::{ASSETS, Info, Level, ModeInfo};
use crate::problem::Problem;
use crate::source::Source;

/// The largest catalogue. One takes some sixty times its size in memory.
const MOST_BYTES: usize = 1 << 20;

/// The messages of one language. It is cheap to copy, and is English by default.
///
/// A message that it lacks is given in English. A name that no catalogue has stands for itself, so a
/// game that is in one language alone needs no catalogue.
#[derive(Clone)]
pub struct Language(Arc<Messages>);

struct Messages {
    tag: String,
    bundle: FluentBundle<FluentResource>,
    /// Each message as it reads with no arguments, so that a frame need not format it.
    plain: HashMap<String, String>,
    /// The same in English.
    english: HashMap<String, String>,
}

impl Language {
    /// The tag of the language that stands in for what others lack.
    pub const ENGLISH: &str = "en";

    /// The language with a tag such as `ko` or `pt-BR`, from its `own` catalogues over the `english`
    /// ones. Of two messages with one name, the later counts.
    pub fn new(tag: &str, english: &[Source], own: &[Source]) -> Result<Self, Problem> {
        let locale = tag.parse().map_err(|_| {
            let cause = format!("`{tag}` is no language's tag: name the file as in fr.ftl or pt-BR.ftl");
            Problem::new(cause).in_file(own.last().map_or("", |source| &source.path))
        })?;
        let (mut bundle, mut names) = (FluentBundle::new_concurrent(vec![locale]), Vec::new());
        // Our font writes from left to right only, and has no use for marks of direction.
        bundle.set_use_isolating(false);
        let mut add = |sources: &[Source]| {
            for source in sources {
                if source.text.len() > MOST_BYTES {
                    return Err(Problem::new(format!(
                        "it is larger than the limit of {} MiB",
                        MOST_BYTES >> 20
                    ))
                    .in_file(&source.path));
                }
                let resource = source.parse(|text| lint::parse(text.nfc().collect()))?;
                names.extend(resource.entries().filter_map(|entry| match entry {
                    Entry::Message(message) => Some(message.id.name.to_owned()),
                    _ => None,
                }));
                bundle.add_resource_overriding(resource);
            }
            let plain = |name: &String| Some((name.clone(), format(&bundle, name, None)?));
            Ok::<HashMap<_, _>, Problem>(names.iter().filter_map(plain).collect())
        };
        let (in_english, plain) = (add(english)?, add(own)?);
        own.iter().try_for_each(|source| lint::compare(source, english))?;
        Ok(Self(Arc::new(Messages { tag: tag.to_owned(), bundle, plain, english: in_english })))
    }

    /// The names of the messages of some `english` catalogues that none of a language's `own` has.
    pub fn untranslated<'a>(english: &'a [Source], own: &[Source]) -> Vec<&'a str> {
        lint::untranslated(english, own)
    }

    /// Its tag.
    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// The message with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.plain.get(name).map(String::as_str)
    }

    /// The message with this name, or else the name.
    pub fn text<'a>(&'a self, name: &'a str) -> &'a str {
        self.get(name).unwrap_or(name)
    }

    /// A message with its arguments filled in.
    pub fn say(&self, Message { name, arguments }: Message) -> String {
        let arguments = arguments.into_iter().map(|(name, argument)| match argument {
            Argument::Text(text) => (name, FluentValue::from(text)),
            Argument::Count(count) => (name, FluentValue::from(count)),
        });
        format(&self.0.bundle, &name, Some(&arguments.collect())).unwrap_or(name)
    }

    /// What to call something that has its name in code or in tuning: a state, a clip, a kind of monster.
    pub fn term<'a>(&'a self, name: &'a str) -> &'a str {
        let message = format!("term-{}", slug(name));
        let is_translated = |text: &&str| self.0.english.get(&message).is_none_or(|english| english != text);
        self.get(&message).filter(is_translated).unwrap_or(name)
    }

    /// A state machine's reason for a change. Its message is named after its words, and takes its
    /// numbers as `$a` and `$b`.
    pub fn reason(&self, reason: &str) -> String {
        let is_number = |word: &&str| word.parse::<f32>().is_ok();
        let (numbers, words): (Vec<_>, Vec<_>) = reason.split(' ').partition(is_number);
        let message = Message::new(format!("reason-{}", slug(&words.join(" "))));
        match self.get(&message.name) {
            Some(_) => {
                self.say(["a", "b"].into_iter().zip(numbers).fold(message, |it, (name, n)| it.with(name, n)))
            }
            None => reason.to_owned(),
        }
    }

    /// What a game's mode is called: the message `GAME-MODE`.
    pub fn mode(&self, game: &Info, mode: &ModeInfo) -> String {
        self.get(&format!("{}-{}", game.name, mode.name)).map_or_else(|| capitalised(mode.name), Into::into)
    }

    /// A mode, together with its game.
    pub fn game_and_mode(&self, game: &Info, mode: &ModeInfo) -> String {
        self.say(
            Message::new("game-and-mode")
                .with("game", self.text(game.title))
                .with("mode", self.mode(game, mode)),
        )
    }

    /// What a game's level with this name is called: the message `GAME-level-NAME`.
    pub fn level_name<'a>(&'a self, game: &Info, name: &'a str) -> &'a str {
        self.translation(&format!("{}-level-{}", game.name, slug(name)), name).unwrap_or(name)
    }

    /// A level's hint: the message `GAME-level-NAME-hint`.
    pub fn level_hint<'a>(&'a self, game: &Info, level: &'a Level) -> Option<&'a str> {
        let (name, hint) = (format!("{}-level-{}-hint", game.name, slug(&level.name)), level.hint.as_ref()?);
        self.translation(&name, hint).or(Some(hint))
    }

    /// The message for words that come from a file, unless it was made for other words than these.
    fn translation(&self, name: &str, words: &str) -> Option<&str> {
        self.get(name)
            .filter(|_| self.0.english.get(name).is_none_or(|english| english.replace("{$", "{") == words))
    }
}

impl Default for Language {
    fn default() -> Self {
        static ENGLISH: LazyLock<Language> = LazyLock::new(|| {
            let catalogue = ASSETS.first_text("languages/en", ".ftl");
            Language::new(Language::ENGLISH, catalogue.as_slice(), &[])
                .expect("the embedded catalogue is sound")
        });
        ENGLISH.clone()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.tag())
    }
}

/// An argument that is not given stays in the text, as `{$name}`.
fn format(
    bundle: &FluentBundle<FluentResource>,
    name: &str,
    arguments: Option<&FluentArgs>,
) -> Option<String> {
    Some(bundle.format_pattern(bundle.get_message(name)?.value()?, arguments, &mut Vec::new()).into_owned())
}

/// Words as a part of a message's name: `WindUp` gives `wind-up`, and `a <= b` gives `a-within-b`.
fn slug(words: &str) -> String {
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in words.replace("<=", "within").replace('<', "under").replace('>', "beyond").chars() {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
        before = letter;
    }
    Vec::from_iter(spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join("-")
}

/// A name from code, as a label.
pub(crate) fn capitalised(name: &str) -> String {
    let mut text = name.replace('_', " ");
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

/// A message by its name, with the arguments that [`Language::say`] will fill in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Message {
    name: String,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Argument {
    Text(String),
    Count(u32),
}

impl Message {
    /// The message with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), arguments: Vec::new() }
    }

    /// With some text for `{ $name }`.
    pub fn with(mut self, name: &'static str, text: impl fmt::Display) -> Self {
        self.arguments.push((name, Argument::Text(text.to_string())));
        self
    }

    /// With a number for `{ $name }`, by which a catalogue can choose a plural.
    pub fn count(mut self, name: &'static str, count: u32) -> Self {
        self.arguments.push((name, Argument::Count(count)));
        self
    }
}

/// What is wrong with a file is told in the words of the command line.
impl From<&Problem> for Message {
    fn from(problem: &Problem) -> Self {
        Self::new(problem.to_string())
    }
}

#[cfg(test)]
mod tests;
