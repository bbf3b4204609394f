//! Keeps a loop with a typo from hanging the graphics adapter.
//!
//! Each loop gets a guard that counts its turns. A pixel or vertex that passes the limit raises an
//! alarm in a storage buffer. All the others see that and give up too, so even the first bad frame
//! is quick, and the renderer reads from the alarm which loop it was.

use super::bindings::{ALARM_BINDING, GROUP};
use super::joined::Joined;
use super::wgsl::tokens;
use crate::problem::Problem;

/// How many turns all loops together may take for one pixel or vertex. Mesa's software adapter ends
/// loops in silence at 65,535, and counts up to two for each of ours.
const MOST_TURNS: u32 = 30_000;

/// The alarm holds a loop's own turns above its number, so the greatest is the loop that ran on, and
/// not a short one inside it. The names are odd so that no look has them.
const GUARD: &str = "
var<private> cubecade_turns: u32;
var<private> cubecade_gave_up: bool;
fn cubecade_must_end(number: u32, own_turns: u32) -> bool {
    cubecade_turns++;
    if cubecade_turns > CUBECADE_MOST_TURNS {
        cubecade_raise_alarm((own_turns << 16u) | number);
        cubecade_gave_up = true;
    } else if cubecade_turns % 32u == 0u && cubecade_is_alarmed() {
        cubecade_gave_up = true;
    }
    return cubecade_gave_up;
}";
const ALARM: &str = "var<storage, read_write> cubecade_alarm: atomic<u32>;
fn cubecade_raise_alarm(value: u32) { atomicMax(&cubecade_alarm, value); }
fn cubecade_is_alarmed() -> bool { return atomicLoad(&cubecade_alarm) != 0u; }";
/// For an adapter whose shaders cannot write to a buffer.
const NO_ALARM: &str = "fn cubecade_raise_alarm(value: u32) {}
fn cubecade_is_alarmed() -> bool { return false; }";

/// A sound module whose loops all end.
pub(super) struct Guarded {
    text: String,
    /// What to say of each guarded loop if it runs away, by its number.
    pub problems: Vec<Problem>,
}

impl Guarded {
    /// Guards the loops of a module that compiles, and refuses one that plainly never ends.
    /// The look is the part from the byte `look_start` on.
    pub fn new(joined: &Joined, look_start: usize) -> Result<Self, Problem> {
        let problem_at =
            |start, cause: &str| joined.problem(start, cause).expect("we write no loops ourselves");
        let (source, tokens) = (&joined.text, tokens(&joined.text));
        let offset = |token: &str| token.as_ptr().addr() - source.as_ptr().addr();
        let (mut text, mut copied, mut problems) = (String::new(), 0, Vec::new());
        for found in (0..tokens.len()).filter_map(|start| Loop::at(&tokens[start..])) {
            let (start, body) = (offset(found.head[0]), offset(found.body[0]) + 1);
            if let Some(counter) = found.counts_the_wrong_way() {
                let cause = format!("this loop never ends: `{counter}` counts away from its limit");
                return Err(problem_at(start, &cause));
            }
            if start < look_start && found.is_short() {
                continue;
            }
            let (number, head) = (problems.len(), &source[start..body]);
            let turns = format!("cubecade_turns_{number}");
            text += &source[copied..start];
            text += &format!(
                "var {turns} = 0u; {head} {turns}++; if cubecade_must_end({number}u, {turns}) {{ break; }}"
            );
            copied = body;
            let cause = format!(
                "this loop does not end: it was stopped after {MOST_TURNS} turns for one pixel or corner"
            );
            problems.push(problem_at(start, &cause));
        }
        Ok(Self { text: text + &source[copied..], problems })
    }

    /// The WGSL, for an adapter that `has_alarm` or not.
    pub fn text(&self, has_alarm: bool) -> String {
        let alarm = match has_alarm {
            true => format!("@group({GROUP}) @binding({ALARM_BINDING}) {ALARM}"),
            false => NO_ALARM.to_owned(),
        };
        format!("{}\nconst CUBECADE_MOST_TURNS = {MOST_TURNS}u;\n{GUARD}\n{alarm}", self.text)
    }
}

/// The number of the loop that an alarm tells of, if it was raised.
pub(super) fn culprit(alarm: u32) -> Option<usize> {
    (alarm != 0).then_some(alarm as usize & 0xffff)
}

/// Whether a token begins a loop.
pub(super) fn is_keyword(token: &str) -> bool {
    ["for", "while", "loop"].contains(&token)
}

/// The tokens of a loop: from its keyword, and from its opening brace.
struct Loop<'a> {
    head: &'a [&'a str],
    body: &'a [&'a str],
}

impl<'a> Loop<'a> {
    fn at(tokens: &'a [&'a str]) -> Option<Self> {
        tokens.first().filter(|token| is_keyword(token))?;
        let (head, rest) = tokens.split_at(tokens.iter().position(|&token| token == "{")?);
        let mut depth = 0;
        let end = rest.iter().position(|&token| {
            depth += i32::from(token == "{") - i32::from(token == "}");
            depth == 0
        })?;
        Some(Self { head, body: &rest[..end] })
    }

    /// Whether the body may give `name` another value.
    fn changes(&self, name: &str) -> bool {
        (0..self.body.len()).any(|start| match self.body[start..] {
            [_, "=", "=", ..] => false,
            [it, "=", ..]
            | [it, "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^", "=", ..]
            | [it, "<", "<", "=", ..]
            | [it, ">", ">", "=", ..]
            | [it, "+", "+", ..]
            | [it, "-", "-", ..]
            | ["&", it, ..] => it == name,
            _ => false,
        })
    }

    /// Whether it is like the engine's own, `for (var tap = 0; tap < TAPS; tap++)`. Those run for every
    /// pixel of every look, and are spared the guard.
    fn is_short(&self) -> bool {
        let ["for", "(", "var", name, "=", "0", ";", tested, "<", limit, ";", stepped, "+", "+", ")"] =
            *self.head
        else {
            return false;
        };
        let is_small = limit.parse().map_or(limit == limit.to_uppercase(), |limit: u64| limit <= 64);
        is_small && [tested, stepped] == [name; 2] && !self.changes(name)
    }

    /// The counter of a loop such as `for (var i = 0; i < 8; i--)`, which has no other way out.
    fn counts_the_wrong_way(&self) -> Option<&'a str> {
        let [start, test, step] = *Vec::from_iter(self.head.split(|&token| token == ";")) else {
            return None;
        };
        let (name, away) = match *test {
            [name, "<", ..] => (name, "-"),
            [name, ">", ..] => (name, "+"),
            _ => return None,
        };
        let is_number = |token: &str| token.starts_with(|first: char| first.is_ascii_digit());
        let steps_away = match *step {
            [stepped, sign, again, ")"] => (stepped, sign, again) == (name, away, away),
            [stepped, sign, "=", amount, ")"] | [stepped, sign, "=", amount, ".", _, ")"] => {
                (stepped, sign) == (name, away) && is_number(amount)
            }
            _ => false,
        };
        // Counting down past zero is a fair way to end a loop whose counter is unsigned.
        let is_signed =
            matches!(*start, [_, _, "var", _, "=", first, ..] if is_number(first) && !first.ends_with('u'));
        let has_other_end =
            test.iter().chain(self.body).any(|token| ["break", "return", "discard", "&"].contains(token));
        (steps_away && is_signed && !has_other_end && !self.changes(name)).then_some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_assignment_changes_a_counter() {
        let is_short = |body: &str| {
            let text = format!("for (var i = 0; i < 4; i++) {{ {body} }}");
            Loop::at(&tokens(&text)).unwrap().is_short()
        };
        assert!(["if i >= n {}", "if i == 2 {}", "if i != n {}", "n += i;"].into_iter().all(is_short));
        assert!(!["i = 0;", "i *= 0;", "i >>= 1u;", "i--;", "f(&i);"].into_iter().any(is_short));
    }

    /// A guard writes to memory, and a fragment shader that does so is run for hidden pixels too.
    #[test]
    fn the_default_look_has_no_guarded_loop() {
        let shaders = crate::files::Root::embedded().shaders();
        let shader = super::super::shader::Shader::new(&shaders, "default", Default::default(), true);
        assert_eq!(shader.unwrap().module.problems, []);
    }
}
