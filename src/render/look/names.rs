//! A look's names are its own. It shares one module with the engine, so all that it declares is
//! renamed: its `rotate` or `saturate` then hides ours or WGSL's from it alone.

use std::collections::HashSet;

/// What is put after each of a look's names.
pub const OWN: &str = "_of_the_look";

/// What some WGSL declares outside any function: each keyword, and the name.
pub(super) fn declared<'a>(tokens: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let (mut found, mut depth) = (Vec::new(), 0);
    for (index, &token) in tokens.iter().enumerate() {
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && ["fn", "var", "const", "struct", "alias"].contains(&token) {
            let name = match tokens[index + 1..] {
                ["<", _, ">", name, ..] | [name, ..] => name,
                [] => continue,
            };
            found.extend(is_name(name).then_some((token, name)));
        }
    }
    found
}

/// The tokens that refer to any of `names`. A struct's fields have names apart.
pub(super) fn uses<'a>(tokens: &[&'a str], names: &HashSet<&str>) -> Vec<&'a str> {
    let (mut found, mut is_in_struct) = (Vec::new(), false);
    for (index, &token) in tokens.iter().enumerate() {
        is_in_struct = token == "struct" || is_in_struct && token != "}";
        let is_field = is_in_struct && tokens.get(index + 1) == Some(&":");
        if names.contains(token) && !is_field && !matches!(tokens[..index], [.., "." | "@"]) {
            found.push(token);
        }
    }
    found
}

pub(super) fn is_name(word: &str) -> bool {
    let is_word = word.chars().all(|it| it.is_alphanumeric() || it == '_');
    is_word && word.starts_with(|first: char| !first.is_numeric()) && !word.starts_with("__")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::wgsl::tokens;

    #[test]
    fn a_name_is_found_wherever_it_is_used_but_not_as_a_field() {
        let tokens =
            tokens("var<private> size = 1.0; struct A { size: f32 } fn f(a: A) { let b = a.size * size; }");
        assert_eq!(declared(&tokens), [("var", "size"), ("struct", "A"), ("fn", "f")]);
        assert_eq!(uses(&tokens, &["size", "A"].into()), ["size", "A", "A", "size"]);
    }
}
