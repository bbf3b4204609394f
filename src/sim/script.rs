//! Scripts: input written down, a line each, as `TICK tap|hold|release BUTTON`.
//!
//! So that any run can be written down, there are also `TICK keep BUTTON` (down, but with no
//! press), `TICK tilt X Y` for the stick, and `TICK pick N` for a click.

use glam::Vec2;

use super::{Button, Controls, Input, OwnButton, Ticks};
use crate::problem::{Problem, unknown, without_mark};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Tap(Button),
    Hold(Button),
    Release(Button),
    Keep(Button),
    Tilt(Vec2),
    Pick(u8),
}

/// Inputs by tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(Vec<(Ticks, Action)>);

impl Script {
    /// Reads a script. Lines may come in any order of ticks; within a tick they apply as written.
    /// It may name a game's `own` buttons.
    pub fn parse(text: &str, own: &[OwnButton]) -> Result<Self, Problem> {
        let lines = without_mark(text).split(['\n', '\r']);
        let lines = lines.map(|line| line.split_once('#').map_or(line, |(before, _)| before).trim());
        let parsed: Result<Vec<_>, _> =
            lines.filter(|line| !line.is_empty()).map(|line| parse_line(line, own)).collect();
        let mut lines = parsed.map_err(|(part, cause)| Problem::at_part(text, part, cause))?;
        lines.sort_by_key(|line| line.0);
        Ok(Self(lines))
    }

    /// The script that gives exactly these inputs, from tick 1.
    pub fn of(inputs: impl IntoIterator<Item = Input>) -> Self {
        let (mut lines, mut before) = (Vec::new(), Input::default());
        for (tick, input) in (1..).map(Ticks).zip(inputs) {
            let pressed = input
                .presses()
                .map(|button| if input.held(button) { Action::Hold(button) } else { Action::Tap(button) });
            let others = Button::ALL
                .iter()
                .copied()
                .chain((0..16).map(Button::Own))
                .filter(|&button| !input.pressed(button));
            let changed = others.filter_map(|button| match (before.held(button), input.held(button)) {
                (false, true) => Some(Action::Keep(button)),
                (true, false) => Some(Action::Release(button)),
                _ => None,
            });
            let tilted = (input.stick() != before.stick()).then(|| Action::Tilt(input.stick()));
            let actions = pressed.chain(changed).chain(tilted).chain(input.picked.map(Action::Pick));
            lines.extend(actions.map(|action| (tick, action)));
            before = input;
        }
        Self(lines)
    }

    /// Does to the controls what is written for `tick`.
    pub fn apply(&self, tick: Ticks, controls: &mut Controls) {
        let from = self.0.partition_point(|line| line.0 < tick);
        for &(_, action) in self.0[from..].iter().take_while(|line| line.0 == tick) {
            match action {
                Action::Tap(button) => {
                    controls.press(button);
                    controls.release(button);
                }
                Action::Hold(button) => controls.press(button),
                Action::Release(button) => controls.release(button),
                Action::Keep(button) => controls.keep(button),
                Action::Tilt(stick) => controls.stick = stick,
                Action::Pick(thing) => controls.pick(thing),
            }
        }
    }

    /// The last tick that has a line, or zero.
    pub fn end(&self) -> Ticks {
        self.0.last().map_or(Ticks(0), |line| line.0)
    }
    /// The text that parses to it.
    pub fn text(&self, own: &[OwnButton]) -> String {
        let line = |(Ticks(tick), action): &(Ticks, Action)| match action {
            Action::Tap(button) => format!("{tick} tap {}\n", button.name(own)),
            Action::Hold(button) => format!("{tick} hold {}\n", button.name(own)),
            Action::Release(button) => format!("{tick} release {}\n", button.name(own)),
            Action::Keep(button) => format!("{tick} keep {}\n", button.name(own)),
            Action::Tilt(Vec2 { x, y }) => format!("{tick} tilt {x} {y}\n"),
            Action::Pick(thing) => format!("{tick} pick {thing}\n"),
        };
        self.0.iter().map(line).collect()
    }
}

/// The part of a line that is wrong, and why.
type Fault<'a> = (&'a str, String);

fn parse_line<'a>(line: &'a str, own: &[OwnButton]) -> Result<(Ticks, Action), Fault<'a>> {
    let names = || Button::all(own).map(|button| button.name(own));
    let button = |name| Button::named(name, own).ok_or_else(|| (name, unknown("button", name, names())));
    const ACTIONS: [&str; 6] = ["tap", "hold", "release", "keep", "tilt", "pick"];
    let malformed = || (line, "write a line as `TICK tap|hold|release BUTTON`".to_owned());
    let words: Vec<_> = line.split_whitespace().take(5).collect();
    let [tick, verb, ref rest @ ..] = words[..] else { return Err(malformed()) };
    let number = tick.parse().ok().filter(|&number| number > 0);
    let tick =
        number.ok_or_else(|| (tick, "a line starts with its tick, a whole number from 1".to_owned()))?;
    let action = match (verb.to_lowercase().as_str(), rest) {
        ("tap", &[name]) => Action::Tap(button(name)?),
        ("hold", &[name]) => Action::Hold(button(name)?),
        ("release", &[name]) => Action::Release(button(name)?),
        ("keep", &[name]) => Action::Keep(button(name)?),
        ("tilt", &[x, y]) => Action::Tilt(Vec2::new(tilt(x)?, tilt(y)?)),
        ("pick", &[thing]) => {
            Action::Pick(thing.parse().map_err(|_| (thing, "pick a number from 0 to 255".to_owned()))?)
        }
        (known, _) if ACTIONS.contains(&known) => return Err(malformed()),
        _ => return Err((verb, unknown("action", verb, ACTIONS))),
    };
    Ok((Ticks(tick), action))
}

fn tilt(word: &str) -> Result<f32, Fault<'_>> {
    let tilt = word.parse().ok().filter(|tilt| (-1.0..=1.0).contains(tilt));
    tilt.ok_or_else(|| (word, "a tilt is a number from -1 to 1".to_owned()))
}

#[cfg(test)]
mod tests {
    use super::Button::*;
    use super::*;

    fn inputs(text: &str) -> Vec<Input> {
        let (script, mut controls) =
            (Script::parse(text, &[OwnButton { name: "use", keys: &[] }]).unwrap(), Controls::default());
        let input_at = |tick| {
            script.apply(Ticks(tick), &mut controls);
            controls.take()
        };
        (1..=script.end().0).map(input_at).collect()
    }

    #[test]
    fn a_script_taps_holds_and_releases() {
        let none = Input::default();
        let expected = [none.press(Up).press(Two), none.press(Left).hold(Left), none.hold(Left), none];
        assert_eq!(inputs("1 tap up\n1 tap 2\n2 hold left\n4 release left"), expected);
    }

    #[test]
    fn a_script_reads_the_same_however_it_was_typed() {
        let untidy = "\u{feff}# a note\r\n\r\n 4\tRELEASE  Left # up again\r\n2 Hold left\r\n";
        assert_eq!(inputs(untidy), inputs("2 hold left\n4 release left"));
    }

    #[test]
    fn a_fault_is_named_with_its_line_and_column() {
        let fault =
            |text| Script::parse(text, &[OwnButton { name: "use", keys: &[] }]).unwrap_err().to_string();
        assert_eq!(fault("1 tap up\n2 tap jmup"), "2:7: unknown button `jmup`: did you mean `jump`?");
        assert_eq!(
            fault("1 push up"),
            "1:3: unknown action `push`: choose from tap, hold, release, keep, tilt, pick"
        );
        assert_eq!(fault("0 tap up"), "1:1: a line starts with its tick, a whole number from 1");
        assert_eq!(fault("  1 tap"), "1:3: write a line as `TICK tap|hold|release BUTTON`");
    }

    #[test]
    fn inputs_written_down_play_back_the_same() {
        let text = "1 hold right\n3 tap jump\n3 hold dash\n5 release right\n6 keep up\n6 tilt -0.6875 0.75\n7 pick 2\n8 hold use\n9 release use\n";
        assert_eq!(Script::of(inputs(text)).text(&[OwnButton { name: "use", keys: &[] }]), text);
    }
}
