//! Scripts: input written down, a line each, as `TICK tap|hold|release BUTTON`.

use std::fmt;
use std::str::FromStr;

use strum::VariantNames;

use super::{Button, Controls, Input, Ticks};
use crate::problem::{Problem, unknown, without_mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Action {
    Tap,
    Hold,
    Release,
}

/// Button presses by tick. It prints as the text that parses to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<(Ticks, Action, Button)>);

impl Script {
    /// Reads a script. Lines may come in any order of ticks; within a tick they apply as written.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let mut lines = Vec::new();
        for line in without_mark(text).split(['\n', '\r']) {
            let line = line.split_once('#').map_or(line, |(before, _)| before).trim();
            let words: Vec<_> = line.split_whitespace().take(4).collect();
            match words[..] {
                [] => {}
                [tick, action, button] => {
                    let number = tick.parse().ok().filter(|&number| number > 0);
                    let fault =
                        || Problem::at_part(text, tick, "a line starts with its tick, a whole number from 1");
                    let tick = Ticks(number.ok_or_else(fault)?);
                    lines.push((tick, word(text, action, "action")?, word(text, button, "button")?));
                }
                _ => {
                    return Err(Problem::at_part(
                        text,
                        line,
                        "write a line as `TICK tap|hold|release BUTTON`",
                    ));
                }
            }
        }
        lines.sort_by_key(|line| line.0);
        Ok(Self(lines))
    }

    /// The script that gives these inputs' buttons, from tick 1.
    pub fn of(inputs: impl IntoIterator<Item = Input>) -> Self {
        let (mut lines, mut before) = (Vec::new(), Input::default());
        for (tick, input) in (1..).map(Ticks).zip(inputs) {
            let action = |button| if input.held(button) { Action::Hold } else { Action::Tap };
            lines.extend(input.presses().map(|button| (tick, action(button), button)));
            for &button in Button::ALL.iter().filter(|&&button| !input.pressed(button)) {
                match (before.held(button), input.held(button)) {
                    (false, true) => lines.push((tick, Action::Hold, button)),
                    (true, false) => lines.push((tick, Action::Release, button)),
                    _ => {}
                }
            }
            before = input;
        }
        Self(lines)
    }

    /// Does to the controls what is written for `tick`.
    pub fn apply(&self, tick: Ticks, controls: &mut Controls) {
        let from = self.0.partition_point(|line| line.0 < tick);
        for &(_, action, button) in self.0[from..].iter().take_while(|line| line.0 == tick) {
            if action != Action::Release {
                controls.press(button);
            }
            if action != Action::Hold {
                controls.release(button);
            }
        }
    }

    /// The last tick that has a line, or zero.
    pub fn end(&self) -> Ticks {
        self.0.last().map_or(Ticks(0), |line| line.0)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(tick, action, button)| writeln!(f, "{} {action} {button}", tick.0))
    }
}

fn word<T: FromStr + VariantNames>(text: &str, word: &str, thing: &str) -> Result<T, Problem> {
    word.parse().map_err(|_| Problem::at_part(text, word, unknown(thing, word, T::VARIANTS)))
}

#[cfg(test)]
mod tests {
    use super::Button::*;
    use super::*;

    fn inputs(text: &str) -> Vec<Input> {
        let (script, mut controls) = (Script::parse(text).unwrap(), Controls::default());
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
        let fault = |text| Script::parse(text).unwrap_err().to_string();
        assert_eq!(fault("1 tap up\n2 tap jmup"), "2:7: unknown button `jmup`: did you mean `jump`?");
        assert_eq!(fault("1 push up"), "1:3: unknown action `push`: choose from tap, hold, release");
        assert_eq!(fault("0 tap up"), "1:1: a line starts with its tick, a whole number from 1");
        assert_eq!(fault("  1 tap"), "1:3: write a line as `TICK tap|hold|release BUTTON`");
    }

    #[test]
    fn inputs_written_down_play_back_the_same() {
        let text = "1 hold right\n3 tap jump\n3 hold dash\n5 release right\n";
        assert_eq!(Script::of(inputs(text)).to_string(), text);
    }
}
