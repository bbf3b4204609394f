//! The functions that a look may define, and the slips that are made in defining them.

use std::collections::HashMap;

/// If a look does not define one, `standard_NAME` stands in.
pub struct Hook<'a> {
    pub name: &'a str,
    pub argument: &'static str,
    takes: &'static str,
    gives: &'static str,
}

pub const HOOKS: [Hook; 4] = [
    Hook { name: "deform", argument: "corner", takes: "Corner", gives: "vec3f" },
    Hook { name: "surface", argument: "s", takes: "Surface", gives: "vec3f" },
    Hook { name: "sky", argument: "direction", takes: "vec3f", gives: "vec3f" },
    Hook { name: "post", argument: "uv", takes: "vec2f", gives: "vec3f" },
];

/// A token, and what is wrong there.
pub(super) type Slip<'a> = (&'a str, String);

impl<'a> Hook<'a> {
    /// The function that draws a buffer.
    pub(super) fn of_buffer(name: &'a str) -> Self {
        Self { name, argument: "uv", takes: "vec2f", gives: "vec4f" }
    }

    pub fn signature(&self) -> String {
        format!("fn {}({}: {}) -> {}", self.name, self.argument, self.takes, self.gives)
    }

    /// Finds that it does not take and return what it should.
    pub(super) fn wrong_signature<'t>(&self, tokens: &[&'t str]) -> Option<Slip<'t>> {
        let rest = &tokens[tokens.windows(2).position(|pair| pair == ["fn", self.name])?..];
        let after_argument =
            String::from_iter(rest.iter().skip(4).take_while(|&&token| token != "{").copied());
        let is_right = after_argument.replace("<f32>", "f").replace(",)", ")")
            == format!(":{})->{}", self.takes, self.gives);
        (!is_right).then(|| (rest[1], format!("`{}` must be `{}`", self.name, self.signature())))
    }
}

/// Finds a function that nothing calls, with a name much like that of a hook which is not `defined`.
pub(super) fn misspelt<'a>(tokens: &[&'a str], functions: &[&'a str], defined: &[&str]) -> Option<Slip<'a>> {
    let mut mentions = HashMap::<&str, usize>::new();
    tokens.iter().for_each(|&token| *mentions.entry(token).or_default() += 1);
    functions.iter().filter(|&name| mentions[name] == 1).find_map(|&name| {
        let mut missing = HOOKS.iter().map(|hook| hook.name).filter(|hook| !defined.contains(hook));
        let hook = missing.find(|hook| strsim::osa_distance(&name.to_lowercase(), hook) <= hook.len() / 3)?;
        Some((name, format!("nothing calls `{name}`: did you mean the hook `{hook}`?")))
    })
}
