//! A game's numbers: its defaults, with the user's file and `--set` laid over them.

mod limits;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use self::limits::Limits;
use super::{Game, Info};
use crate::problem::{Problem, unknown, without_mark};
use crate::source::{Source, fold};

/// The key by which a table starts as a copy of a sibling.
const LIKE: &str = "like";
/// The most bytes in a line, and in a word or a table's name. Copies of a table multiply them.
const LONGEST_LINE: usize = 1024;
const LONGEST_WORD: usize = 256;

/// Values by dotted key, such as `snake.step_seconds`. It prints as a file that holds them all.
///
/// The default file is the schema too. Each value there gives its key's type, and its comment says
/// in brackets what is allowed: `(0.02 to 10)` or `(walls | wrap)`. A key that a later release adds
/// says which value gives the old play: `(0 to 5; 0 in older replays)`. A table with
/// `like = "other"` starts as a copy of that sibling, which is how users add a kind of monster.
#[derive(Clone, Debug)]
pub struct Tuning {
    info: &'static Info,
    keys: BTreeMap<String, Key>,
    /// Each copied table and the sibling that it is like, in the order made.
    copies: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
struct Key {
    value: Value,
    limits: Limits,
    /// Where the user last changed it, ready to be given a cause.
    origin: Option<Problem>,
}

/// Values that do not go together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// Their keys. The fault is reported where the user changed one of them.
    pub keys: Vec<String>,
    /// What is wrong with them.
    pub cause: String,
}

impl Tuning {
    /// How many keys it may grow to, by way of `like`.
    pub const MOST_KEYS: usize = 4096;

    /// A game's defaults.
    ///
    /// # Panics
    /// If its `assets/tuning/NAME.toml` is not a sound tuning file.
    pub fn defaults(info: &'static Info) -> Self {
        let mut tuning = Self { info, keys: BTreeMap::new(), copies: Vec::new() };
        let defined = tuning.apply(&info.tuning().unwrap_or_default(), true);
        defined.unwrap_or_else(|problem| panic!("{problem}"));
        tuning
    }

    /// The values that a tuning once printed, perhaps in an earlier release.
    pub fn recalled(info: &'static Info, printed: &str) -> Self {
        let mut tuning = Self::defaults(info);
        tuning.recall(printed);
        tuning
    }

    /// Takes the values that a file holds, which may be only a few.
    pub fn layer(&mut self, file: &Source) -> Result<(), Problem> {
        self.apply(file, false)
    }

    /// Goes back to a tuning as it once printed. Values that no longer fit are passed over, keys that
    /// it lacks take their former values, and copied tables that it lacks go.
    fn recall(&mut self, printed: &str) {
        let lines = printed.lines().take(Self::MOST_KEYS * 2).filter(|line| line.len() <= LONGEST_LINE);
        let tables: BTreeSet<_> =
            lines.clone().filter_map(|line| table_of(line.split_once(" = ")?.0)).collect();
        for (newer, _) in self.copies.extract_if(.., |(table, _)| !tables.contains(table.as_str())) {
            self.keys.retain(|name, _| name.rsplit_once('.').is_none_or(|(table, _)| table != newer));
        }
        for key in self.keys.values_mut() {
            key.value = key.limits.former.clone().unwrap_or(key.value.clone());
        }
        for line in lines.map(str::to_lowercase) {
            // Only what is known is tried, since suggesting the nearest name takes long.
            if let Some((name, value)) = line.split_once(" = ")
                && let Ok(value) = value.parse::<Value>()
                && self.knows(name, &value)
            {
                _ = self.assign(name, value, || Problem::new(""));
            }
        }
    }

    /// Takes one `KEY=VALUE`.
    pub fn set(&mut self, assignment: &str) -> Result<(), Problem> {
        let origin = Problem::new("write it as KEY=VALUE").in_file(format!("--set {assignment}"));
        let (key, text) = assignment.split_once('=').ok_or_else(|| origin.clone())?;
        self.assign(&fold(key.trim()), typed(text.trim()), || origin.clone())
            .map_err(|cause| Problem { cause, ..origin })
    }

    /// The values in the form that their game takes.
    pub fn read<G: Game>(&self) -> Result<G::Tuning, Problem> {
        let mut whole: Table =
            self.values().collect::<String>().parse().expect("keys and values print as TOML");
        let own = whole.remove(self.info.name).unwrap_or_else(|| Table::new().into());
        let unfit = |error: toml::de::Error| {
            Problem::new(format!(
                "{}'s tuning: {}",
                self.info.name,
                error.to_string().trim().replace('\n', " ")
            ))
        };
        let tuning = own.try_into().map_err(unfit)?;
        G::check_tuning(&tuning).map_err(|Contradiction { keys, cause }| {
            match keys.iter().find_map(|key| self.keys.get(key)?.origin.clone()) {
                Some(origin) => Problem { cause, ..origin },
                None => Problem::new(cause),
            }
        })?;
        Ok(tuning)
    }

    /// The values that differ from the defaults, as a file. It is empty if there are none.
    pub fn changes(&self) -> String {
        let defaults = Self::defaults(self.info).to_string();
        let is_changed = |line: &&str| !defaults.lines().any(|default| default == *line);
        self.to_string().lines().filter(is_changed).map(|line| format!("{line}\n")).collect()
    }

    /// Every number's key, with the least and the most that it may be.
    pub fn ranges(&self) -> impl Iterator<Item = (&str, Option<(f64, f64)>)> {
        let numbers = self.keys.iter().filter(|(_, key)| key.value.is_integer() || key.value.is_float());
        numbers.map(|(name, key)| (name.as_str(), key.limits.range))
    }

    /// The words that the user has given to keys with this last part, and where.
    pub fn changed_words(&self, part: &str) -> impl Iterator<Item = (&str, &Problem)> {
        let named = self.keys.iter().filter(move |(name, _)| name.rsplit('.').next() == Some(part));
        named.filter_map(|(_, key)| key.value.as_str().zip(key.origin.as_ref()))
    }

    fn values(&self) -> impl Iterator<Item = String> {
        self.keys.iter().map(|(name, key)| format!("{name} = {}\n", key.value))
    }

    /// Goes through a file. Only one that `defines` may bring new keys.
    fn apply(&mut self, file: &Source, defines: bool) -> Result<(), Problem> {
        let text = without_mark(&file.text);
        let table =
            DeTable::parse(text).map_err(|error| Problem::in_toml(text, &error).in_file(&file.path))?;
        if let Some(line) = text.lines().find(|line| line.len() > LONGEST_LINE) {
            let cause = format!("a line of a tuning has at most {LONGEST_LINE} bytes");
            return Err(Problem::at_part(text, line, cause).in_file(&file.path));
        }
        each_value("", table.get_ref(), &mut |name, value, offset| {
            let origin = || Problem::at(text, offset, "").in_file(&file.path);
            let outcome = match plain(value) {
                None => Err(format!("`{name}` must be one number, word or truth value")),
                Some(value) if defines && !self.keys.contains_key(&name) && table_of(&name).is_none() => {
                    Limits::of_key(text, offset).and_then(|limits| self.define(name, value, limits))
                }
                Some(value) => self.assign(&name, value, origin),
            };
            outcome.map_err(|cause| Problem { cause, ..origin() })
        })?;
        if defines {
            self.keys.values_mut().for_each(|key| key.origin = None);
        }
        Ok(())
    }

    fn define(&mut self, name: String, value: Value, mut limits: Limits) -> Result<(), String> {
        let admit =
            |given: &Value| limits.admit(given, &value).map_err(|needed| refusal(&name, &needed, given));
        limits.former = admit(&value).and(limits.former.as_ref().map(admit).transpose())?;
        self.keys.insert(name, Key { value, limits, origin: None });
        Ok(())
    }

    fn assign(&mut self, name: &str, value: Value, origin: impl Fn() -> Problem) -> Result<(), String> {
        if let Some(table) = table_of(name) {
            return self.copy(table, value.as_str().unwrap_or_default());
        }
        let Some(key) = self.keys.get_mut(name) else { return Err(self.unknown_key(name)) };
        let value = key.limits.admit(&value, &key.value).map_err(|needed| refusal(name, &needed, &value))?;
        if value != key.value {
            (key.value, key.origin) = (value, Some(origin()));
        }
        Ok(())
    }

    /// Whether there is such a key or, for a `like`, such a table to copy.
    fn knows(&self, name: &str, value: &Value) -> bool {
        match table_of(name).and_then(|table| table.rsplit_once('.')).zip(value.as_str()) {
            Some(((parent, _), sibling)) => self.members(format!("{parent}.{sibling}.")).next().is_some(),
            None => self.keys.contains_key(name),
        }
    }

    /// The keys that start with `prefix`, by the rest of their names.
    fn members(&self, prefix: String) -> impl Iterator<Item = (&str, &Key)> {
        let onward = self.keys.range(prefix.clone()..);
        onward.map_while(move |(name, key)| Some((name.strip_prefix(prefix.as_str())?, key)))
    }

    fn unknown_key(&self, name: &str) -> String {
        let qualified =
            self.keys.keys().find(|key| key.strip_suffix(name).is_some_and(|rest| rest.ends_with('.')));
        match qualified {
            Some(key) => format!("unknown key `{name}`: did you mean `{key}`?"),
            None if name.rsplit_once('.').is_some_and(|(table, _)| {
                table.contains('.') && self.members(format!("{table}.")).next().is_none()
            }) =>
            {
                format!(
                    "{} (a new table starts with `{LIKE} = \"OTHER\"`)",
                    unknown("key", name, self.keys.keys())
                )
            }
            None => unknown("key", name, self.keys.keys()),
        }
    }

    /// Makes `table` a copy of its sibling.
    fn copy(&mut self, table: &str, sibling: &str) -> Result<(), String> {
        let (parent, own) = table.rsplit_once('.').ok_or("`like` belongs in a table within the game's")?;
        if own.is_empty() || !own.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-') {
            return Err(format!("`{own}` cannot be a table's name: use letters, digits, `_` and `-`"));
        }
        if own.len() > LONGEST_WORD {
            return Err(format!("a table's name has at most {LONGEST_WORD} bytes"));
        }
        let sibling = sibling.to_lowercase();
        let copied: Vec<_> = (self.members(format!("{parent}.{sibling}.")))
            .map(|(name, key)| (format!("{table}.{name}"), key.clone()))
            .collect();
        if copied.is_empty() {
            let tables = self.members(format!("{parent}.")).filter_map(|(name, _)| name.split_once('.'));
            let mut tables: Vec<_> = tables.map(|(table, _)| table).collect();
            tables.dedup();
            return Err(unknown("table", &sibling, tables));
        }
        if self.keys.len() + copied.len() > Self::MOST_KEYS {
            return Err(format!("a tuning has at most {} keys", Self::MOST_KEYS));
        }
        self.keys.extend(copied);
        if !self.copies.iter().any(|(known, _)| known == table) {
            self.copies.push((table.to_owned(), sibling));
        }
        Ok(())
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.copies.iter().try_for_each(|(table, sibling)| writeln!(f, "{table}.{LIKE} = \"{sibling}\""))?;
        self.values().try_for_each(|line| f.write_str(&line))
    }
}

fn refusal(name: &str, needed: &str, given: &Value) -> String {
    format!("`{name}` must be {needed}, not {given}")
}

/// A value as it is typed on a command line or in a comment, where a word needs no quotes.
fn typed(text: &str) -> Value {
    (text.parse().map(Value::Integer).ok())
        .or_else(|| text.parse().map(Value::Float).ok())
        .or_else(|| text.to_lowercase().parse().map(Value::Boolean).ok())
        .unwrap_or_else(|| text.trim_matches(['"', '\'']).into())
}

/// The table that a `like` key belongs to, if `name` is one.
fn table_of(name: &str) -> Option<&str> {
    name.strip_suffix(LIKE)?.strip_suffix('.')
}

/// Visits each value with its dotted key and its offset, in the order written but `like` first.
fn each_value(
    prefix: &str,
    table: &DeTable,
    visit: &mut impl FnMut(String, &DeValue, usize) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut members: Vec<_> = table.iter().collect();
    members.sort_by_key(|(key, _)| !key.get_ref().eq_ignore_ascii_case(LIKE));
    members.into_iter().try_for_each(|(key, value)| {
        let name = format!("{prefix}{}", key.get_ref().to_lowercase());
        match value.get_ref() {
            DeValue::Table(inner) => each_value(&format!("{name}."), inner, visit),
            value => visit(name, value, key.span().start),
        }
    })
}

fn plain(value: &DeValue) -> Option<Value> {
    match value {
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(Value::Integer)
        }
        DeValue::Float(number) => number.as_str().parse().ok().map(Value::Float),
        DeValue::Boolean(truth) => Some(Value::Boolean(*truth)),
        DeValue::String(word) => Some(word.as_ref().into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
