//! What a key's comment says of it, in brackets: `(0.5 to 10)`, `(sun | rain)`, `(0 in older replays)`.

use toml::Value;

use super::{LONGEST_WORD, typed};
use crate::source::fold;

/// What a key may be.
#[derive(Clone, Debug, Default)]
pub(super) struct Limits {
    pub range: Option<(f64, f64)>,
    /// If there are none, any word will do.
    choices: Vec<String>,
    /// The value that plays as the game did before it had this key.
    pub former: Option<Value>,
}

impl Limits {
    /// Reads the comment of the key at `offset`: the lines just above it, and the end of its own.
    pub fn of_key(text: &str, offset: usize) -> Result<Self, String> {
        let (before, after) = text.split_at(offset);
        let above = before.rsplit('\n').skip(1).map_while(|line| line.trim().strip_prefix('#'));
        let beside = after.lines().next().and_then(|line| line.split_once(" # ")).map(|(_, comment)| comment);
        let brackets = beside.into_iter().chain(above).flat_map(|line| line.rsplit('('));
        let mut limits = Self::default();
        for (inside, _) in brackets.filter_map(|rest| rest.split_once(')')) {
            inside.split(';').try_for_each(|clause| limits.take(clause.trim()))?;
        }
        Ok(limits)
    }

    fn take(&mut self, clause: &str) -> Result<(), String> {
        let words: Vec<_> = clause.split_whitespace().collect();
        let number = |word: &str| word.trim_end_matches([',', '.']).parse().ok();
        let range = words.array_windows().find_map(|&[least, to, most]| {
            number(least).zip(number(most)).filter(|_| to.eq_ignore_ascii_case("to"))
        });
        let is_numbers = clause.contains(char::is_numeric) && !clause.contains(char::is_alphabetic);
        if let Some(former) = clause.strip_suffix(" in older replays") {
            self.former = Some(typed(former));
        } else if range.is_some() {
            self.range = self.range.or(range);
        } else if clause.contains('|') {
            self.choices = clause.split('|').map(|word| fold(word.trim())).collect();
        } else if is_numbers && number(clause).is_none() {
            return Err(format!("`({clause})` is no range: write one as `(1 to 20)`"));
        }
        Ok(())
    }

    /// A value in the type of `present`, or else what it needs to be.
    pub fn admit(&self, value: &Value, present: &Value) -> Result<Value, String> {
        let (least, most) = self.range.unwrap_or((f64::MIN, f64::MAX));
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let number = number.filter(|number| (least..=most).contains(number));
        let range = self.range.map_or(String::new(), |_| format!(" from {least} to {most}"));
        let word = value.as_str().map(fold);
        match present {
            Value::Float(_) => number.map(Value::Float).ok_or(format!("a number{range}")),
            Value::Integer(_) => {
                let whole = number.filter(|number| number.fract() == 0.0);
                whole.map(|whole| Value::Integer(whole as i64)).ok_or(format!("a whole number{range}"))
            }
            Value::Boolean(_) => value.as_bool().map(Value::Boolean).ok_or("true or false".into()),
            _ if !self.choices.is_empty() => {
                let choice = word.filter(|word| self.choices.contains(word));
                choice.map(Value::String).ok_or(format!("one of {}", self.choices.join(", ")))
            }
            _ if word.as_ref().is_some_and(|word| word.len() > LONGEST_WORD) => {
                Err(format!("a word of at most {LONGEST_WORD} bytes"))
            }
            _ => {
                let plain = word.filter(|word| !word.contains(char::is_control));
                plain.map(Value::String).ok_or("a word in quotes".into())
            }
        }
    }
}
