//! What a look's file says before it is compiled: its hooks, its switches and its sliders.

use std::collections::HashMap;

use crate::problem::{Problem, unknown};
use crate::scene::Parameter;
use crate::source::{Source, Sources, fold};

use super::limits::usable;
use super::wgsl::tokens;

/// The look that the arcade starts with.
pub const DEFAULT_LOOK: &str = "default";
/// As many sliders as the frame's uniform holds.
pub(super) const MOST_PARAMETERS: usize = 16;

/// A function that a look may define. If it does not, `standard_NAME` stands in.
pub(super) struct Hook {
    pub name: &'static str,
    pub argument: &'static str,
    pub takes: &'static str,
}

pub(super) const HOOKS: [Hook; 4] = [
    Hook { name: "deform", argument: "corner", takes: "Corner" },
    Hook { name: "surface", argument: "s", takes: "Surface" },
    Hook { name: "sky", argument: "direction", takes: "vec3f" },
    Hook { name: "post", argument: "uv", takes: "vec2f" },
];

impl Hook {
    pub fn signature(&self) -> String {
        format!("fn {}({}: {}) -> vec3f", self.name, self.argument, self.takes)
    }
}

/// The names of the looks among the files of `shaders/`, the default first.
pub fn look_names(shaders: &Sources) -> Vec<String> {
    let mut names: Vec<String> =
        shaders.keys().filter_map(|file| look_name(file)).map(str::to_owned).collect();
    names.sort_by_key(|name| (name != DEFAULT_LOOK, name.to_lowercase()));
    names.dedup();
    names
}

fn look_name(file: &str) -> Option<&str> {
    Some(file.strip_prefix("looks/")?.rsplit_once('.')?.0)
}

/// A look's file, and its words and signs without the comments.
pub(super) struct Look<'a> {
    pub source: &'a Source,
    tokens: Vec<&'a str>,
}

impl<'a> Look<'a> {
    /// Finds a look by name, in any letter case.
    pub fn find(shaders: &'a Sources, name: &str) -> Result<Self, Problem> {
        let looks = || shaders.iter().filter_map(|(file, source)| Some((look_name(file)?, source)));
        let (_, file) = looks()
            .find(|(found, _)| *found == name)
            .or_else(|| looks().find(|(found, _)| fold(found) == fold(name)))
            .ok_or_else(|| Problem::new(unknown("look", name, look_names(shaders))))?;
        let source = usable(file)?;
        Ok(Self { source, tokens: tokens(&source.text) })
    }

    /// A problem at one of this file's tokens.
    fn problem(&self, token: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::at_part(&self.source.text, token, cause).in_file(&self.source.path)
    }

    /// The tokens from each place where `words` stand in a row, to the end of the file.
    fn each(&self, words: &[&str]) -> impl Iterator<Item = &[&'a str]> {
        (0..self.tokens.len()).map(|start| &self.tokens[start..]).filter(move |rest| rest.starts_with(words))
    }

    fn has(&self, words: &[&str]) -> bool {
        self.each(words).next().is_some()
    }

    pub fn defines(&self, function: &str) -> bool {
        self.has(&["fn", function])
    }

    /// Whether the file says `const SWITCH = true;`.
    pub fn says(&self, switch: &str) -> bool {
        self.has(&["const", switch, "=", "true"]) || self.has(&["const", switch, ":", "bool", "=", "true"])
    }

    /// Whether what lies behind a face can show through it.
    pub fn has_holes(&self) -> bool {
        self.says("SEE_THROUGH") || self.has(&["discard"])
    }

    /// Finds what is sound WGSL but cannot be what was meant.
    pub fn check(&self) -> Result<(), Problem> {
        if let Some(rest) = self.each(&["@", "group"]).chain(self.each(&["override"])).next() {
            let cause = "a look has no bindings or overrides of its own: read `frame`, or declare a slider";
            return Err(self.problem(rest[0], cause));
        }
        let missing = HOOKS.iter().map(|hook| hook.name).filter(|hook| !self.defines(hook));
        let (missing, mut mentions) = (Vec::from_iter(missing), HashMap::<&str, usize>::new());
        self.tokens.iter().for_each(|&token| *mentions.entry(token).or_default() += 1);
        // A function that nothing calls, with a name much like a missing hook's.
        for &name in self.each(&["fn"]).filter_map(|rest| rest.get(1)) {
            let alike = |hook: &&&str| strsim::osa_distance(&name.to_lowercase(), hook) <= hook.len() / 3;
            if let Some(hook) = missing.iter().find(alike).filter(|_| mentions[name] == 1) {
                return Err(
                    self.problem(name, format!("nothing calls `{name}`: did you mean the hook `{hook}`?"))
                );
            }
        }
        if missing.len() == HOOKS.len() {
            let cause = format!(
                "a look needs one of these: {}",
                HOOKS.map(|hook| format!("`{}`", hook.signature())).join(", ")
            );
            return Err(self.problem(self.tokens.first().unwrap_or(&&self.source.text[..0]), cause));
        }
        for name in [["fn", "sky"], ["fn", "post"], ["const", "SEE_THROUGH"]] {
            if let Some(rest) = self.each(&name).next().filter(|_| self.says("BARE")) {
                return Err(self.problem(rest[1], format!("a look that is `BARE` has no `{}`", rest[1])));
            }
        }
        Ok(())
    }

    /// The first hook that does not take and return what it should.
    pub fn wrong_signature(&self) -> Option<Problem> {
        HOOKS.iter().find_map(|hook| {
            let words = ["fn", hook.name];
            let rest = self.each(&words).next()?;
            let after_argument: String =
                rest.iter().skip(4).take_while(|&&token| token != "{").copied().collect();
            let right =
                after_argument.replace("<f32>", "f").replace(",)", ")") == format!(":{})->vec3f", hook.takes);
            (!right).then(|| self.problem(rest[1], format!("`{}` must be `{}`", hook.name, hook.signature())))
        })
    }

    /// The sliders, each a line such as `var<private> glow = 0.5; // slider 0 to 2`.
    pub fn parameters(&self) -> Result<Vec<Parameter>, Problem> {
        let (text, mut parameters) = (&self.source.text, Vec::new());
        for rest in self.each(&["var"]).chain(self.each(&["const"])) {
            let line =
                text[rest[0].as_ptr().addr() - text.as_ptr().addr()..].lines().next().unwrap_or_default();
            let Some((code, comment)) = line.split_once("//") else { continue };
            let comment = comment.to_lowercase();
            let comment: Vec<&str> = comment.split_whitespace().collect();
            if comment.first() == Some(&"slider") {
                parameters.push(slider(code, &comment).map_err(|cause| self.problem(line, cause))?);
            }
            if parameters.len() > MOST_PARAMETERS {
                return Err(self.problem(line, format!("a look may have {MOST_PARAMETERS} sliders at most")));
            }
        }
        Ok(parameters)
    }
}

fn slider(code: &str, comment: &[&str]) -> Result<Parameter, String> {
    let number =
        |text: &str| text.trim_end_matches([';', ',', ':', 'f']).parse().ok().filter(|n: &f32| n.is_finite());
    let read = || {
        let code: String = code.split_whitespace().collect();
        let (name, value) = code.strip_prefix("var<private>")?.split_once('=')?;
        // Without a point or a type it would be an integer.
        let name = name.strip_suffix(":f32").or(value.contains(['.', 'f', 'e']).then_some(name))?;
        let [_, least, "to", most, ..] = comment else { return None };
        Some(Parameter {
            name: name.to_owned(),
            least: number(least)?,
            most: number(most)?,
            value: number(value)?,
        })
    };
    match read() {
        None => Err("write a slider as `var<private> name = 0.5; // slider 0 to 2`".to_owned()),
        Some(Parameter { least, most, .. }) if least >= most => {
            Err("a slider runs from less to more".to_owned())
        }
        Some(Parameter { least, most, value, .. }) if !(least..=most).contains(&value) => {
            Err(format!("{value} lies outside the slider, which runs from {least} to {most}"))
        }
        Some(parameter) => Ok(parameter),
    }
}
