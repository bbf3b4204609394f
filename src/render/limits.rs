//! How much a shader may ask of the compilers that it goes through.

use std::collections::HashMap;

use super::joined::range_of;
use super::loops;
use super::wgsl::{glsl_lines, glsl_tokens, tokens};
use crate::problem::Problem;
use crate::source::Source;

// These are far above what a person writes, and below what overwhelms a compiler or its stack.
const MOST_BYTES: usize = 256 << 10;
const MOST_TOKENS_IN_AN_EXPRESSION: usize = 500;
const MOST_ELSES: usize = 200;
const MOST_LOOPS: usize = 500;
const MOST_TOKENS_SPELT_OUT: usize = 4_000_000;
const DEEPEST_SPELT_OUT: usize = 64;
const MOST_TOKENS_OF_MACROS: usize = 250_000;
const DEEPEST_BRACKETS: i32 = 64;

/// A file that could be read, is not empty, and keeps within the limits.
pub(super) fn usable(file: &Result<Source, Problem>) -> Result<&Source, Problem> {
    let source @ Source { path, text } = file.as_ref().map_err(Problem::clone)?;
    let refuse = |part, cause: &str| Err(Problem::at_part(text, part, cause).in_file(path));
    if text.len() > MOST_BYTES {
        return refuse(text, &format!("a shader may be at most {} KiB", MOST_BYTES >> 10));
    }
    if text.trim().is_empty() {
        return refuse(text, "the file is empty");
    }
    let is_glsl = path.to_lowercase().ends_with(".glsl");
    let tokens = if is_glsl { glsl_tokens(text) } else { tokens(text) };
    let mut depth = 0;
    if let Some(deep) = tokens.iter().find(|token| {
        depth += i32::from(["(", "[", "{"].contains(token)) - i32::from([")", "]", "}"].contains(token));
        is_glsl && depth > DEEPEST_BRACKETS
    }) {
        return refuse(deep, &format!("brackets may be at most {DEEPEST_BRACKETS} deep"));
    }
    let mut expressions = tokens.split(|token| [";", ",", "{", "}", "#"].contains(token));
    if let Some(long) = expressions.find(|expression| expression.len() > MOST_TOKENS_IN_AN_EXPRESSION) {
        return refuse(
            long[0],
            &format!("this has over {MOST_TOKENS_IN_AN_EXPRESSION} words and signs: split it up with `let`"),
        );
    }
    if let Some(extra) = tokens.iter().filter(|&&token| token == "else").nth(MOST_ELSES) {
        return refuse(extra, &format!("a file may say `else` at most {MOST_ELSES} times: try `switch`"));
    }
    if let Some(extra) = tokens.iter().filter(|token| loops::is_keyword(token)).nth(MOST_LOOPS) {
        return refuse(extra, &format!("a file may have at most {MOST_LOOPS} loops"));
    }
    spelt_out(&tokens).map_or_else(|(token, cause)| refuse(token, &cause), |()| Ok(source))
}

/// Refuses WGSL whose calls and constants multiply too far, and gives the token at which they do.
pub(super) fn spelt_out<'a>(tokens: &'a [&'a str]) -> Result<(), (&'a str, String)> {
    let (meanings, mut count) = (meanings(tokens), 0);
    tokens.windows(2).try_for_each(|pair| {
        spell_out(pair, &meanings, &mut Vec::new(), &mut count).map_err(|cause| (pair[0], cause))
    })
}

/// The same for GLSL's macros. It errs toward too many: each parameter counts as all the arguments.
pub(super) fn macros_spelt_out(text: &str) -> Result<(), (&str, String)> {
    let (mut macros, mut code) = (HashMap::new(), Vec::new());
    let tokens = glsl_tokens(text);
    for line in glsl_lines(text, &tokens) {
        match line {
            ["#", "define", name, rest @ ..] => {
                let has_parameters = text[range_of(text, name).end..].starts_with('(');
                let (parameters, body) = rest.split_at(if has_parameters { bracketed(rest) } else { 0 });
                macros.insert(*name, (parameters, body));
            }
            _ => code.extend(line),
        }
    }
    let mut expansion = Expansion { macros, within: Vec::new(), count: 0 };
    expansion.run(&code, &[], 0).map(drop).map_err(|token| {
        (
            token,
            format!(
                "with its macros spelt out, the file passes {MOST_TOKENS_OF_MACROS} words and signs here"
            ),
        )
    })
}

/// How many tokens there are up to the bracket that closes the first, if it is one.
fn bracketed(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let last = tokens.iter().position(|&token| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth <= 0
    });
    last.filter(|_| tokens[0] == "(").map_or(0, |last| last + 1)
}

struct Expansion<'a, 't> {
    /// The parameters and the body of each.
    macros: HashMap<&'t str, (&'a [&'t str], &'a [&'t str])>,
    within: Vec<&'t str>,
    count: usize,
}

impl<'t> Expansion<'_, 't> {
    /// How long some tokens get, if each of `parameters` stands for `argument` of them.
    fn run(
        &mut self,
        mut tokens: &[&'t str],
        parameters: &[&str],
        argument: usize,
    ) -> Result<usize, &'t str> {
        let mut length = 0;
        while let Some(&token) = tokens.split_off_first() {
            length += match self.macros.get(token).copied().filter(|_| !self.within.contains(&token)) {
                _ if parameters.contains(&token) && !["(", ",", ")"].contains(&token) => argument,
                Some((own, body)) => {
                    let given = tokens.split_off(..if own.is_empty() { 0 } else { bracketed(tokens) });
                    let given = self.run(given.unwrap_or_default(), parameters, argument)?;
                    self.within.push(token);
                    let body = self.run(body, own, given).map_err(|_| token)?;
                    self.within.pop();
                    body
                }
                None => 1,
            };
            self.count += 1;
            if length.max(self.count / 4) > MOST_TOKENS_OF_MACROS || self.within.len() > DEEPEST_SPELT_OUT {
                return Err(token);
            }
        }
        Ok(length)
    }
}

/// A name, and whether it is a function's.
type Name<'a> = (&'a str, bool);

fn name<'a>(pair: &[&'a str]) -> Name<'a> {
    (pair[0], pair[1] == "(")
}

/// The tokens that each function and constant stands for.
fn meanings<'a>(tokens: &'a [&'a str]) -> HashMap<Name<'a>, &'a [&'a str]> {
    let after = |keyword| tokens.split(move |&token| token == keyword).skip(1);
    let constants = after("const").filter_map(|rest| rest.split_inclusive(|&token| token == ";").next());
    let functions = after("fn").filter_map(|rest| {
        let mut depth = 0;
        let end = rest.iter().position(|&token| {
            depth += i32::from(token == "{") - i32::from(token == "}");
            token == "}" && depth == 0
        });
        Some(&rest[..=end?])
    });
    constants
        .chain(functions)
        .filter(|words| words.len() > 1)
        .map(|words| (name(words), &words[1..]))
        .collect()
}

/// Counts tokens as a compiler meets them, which copies a function or a constant to wherever it is used.
fn spell_out<'a>(
    tokens: &[&'a str],
    meanings: &HashMap<Name<'a>, &[&'a str]>,
    within: &mut Vec<Name<'a>>,
    count: &mut usize,
) -> Result<(), String> {
    if within.len() > DEEPEST_SPELT_OUT {
        return Err(format!("functions and constants may use each other at most {DEEPEST_SPELT_OUT} deep"));
    }
    for name in tokens.windows(2).map(name) {
        *count += 1;
        if *count > MOST_TOKENS_SPELT_OUT {
            return Err(format!(
                "with its calls and constants spelt out, the file passes {MOST_TOKENS_SPELT_OUT} words and \
                 signs here: call from a loop"
            ));
        }
        if let Some(meaning) = meanings.get(&name).filter(|_| !within.contains(&name)) {
            within.push(name);
            spell_out(meaning, meanings, within, count)?;
            within.pop();
        }
    }
    Ok(())
}
