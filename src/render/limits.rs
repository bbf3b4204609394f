//! How much a WGSL file may ask of the compilers that it goes through.

use std::collections::HashMap;

use super::loops;
use super::wgsl::tokens;
use crate::problem::Problem;
use crate::source::Source;

// These are far above what a person writes, and below what overwhelms a compiler or its stack.
const MOST_BYTES: usize = 256 << 10;
const MOST_TOKENS_IN_AN_EXPRESSION: usize = 500;
const MOST_ELSES: usize = 200;
const MOST_LOOPS: usize = 500;
const MOST_TOKENS_SPELT_OUT: usize = 4_000_000;
const DEEPEST_SPELT_OUT: usize = 64;
pub(super) const MOST_TYPE_BYTES: u32 = 64 << 10;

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
    let tokens = tokens(text);
    let mut expressions = tokens.split(|token| [";", ",", "{", "}"].contains(token));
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
    let (meanings, mut count) = (meanings(&tokens), 0);
    for pair in tokens.windows(2) {
        if let Err(cause) = spell_out(pair, &meanings, &mut Vec::new(), &mut count) {
            return refuse(pair[0], &cause);
        }
    }
    Ok(source)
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
