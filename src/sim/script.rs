//! Scripts: input written down, a line each, as `TICK tap|hold|release BUTTON`.
//!
//! So that any run can be written down, there are also `TICK keep BUTTON` (down, but with no
//! press), `TICK tilt X Y` for the stick, and `TICK pick N` for a click. A line is the first
//! player's, unless it names another: `30 p2 tap jump`.

use glam::Vec2;

use super::{Button, Controls, Input, Inputs, OwnButton, Player, Ticks};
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
pub struct Script(Vec<(Ticks, Player, Action)>);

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
    pub fn of(inputs: impl IntoIterator<Item = impl Into<Inputs>>) -> Self {
        let (mut lines, mut before) = (Vec::new(), Inputs::default());
        for (tick, inputs) in (1..).map(Ticks).zip(inputs.into_iter().map(Into::<Inputs>::into)) {
            for player in Player::ALL {
                lines
                    .extend(actions(before.0[player], inputs.0[player]).map(|action| (tick, player, action)));
            }
            before = inputs;
        }
        Self(lines)
    }

    /// Does to the players' controls what is written for `tick`.
    pub fn apply(&self, tick: Ticks, controls: &mut [Controls; Player::MOST]) {
        let from = self.0.partition_point(|line| line.0 < tick);
        for &(_, player, action) in self.0[from..].iter().take_while(|line| line.0 == tick) {
            let controls = &mut controls[player];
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
    /// How many players it takes: the highest that it names.
    pub fn players(&self) -> usize {
        self.0.iter().map(|line| line.1.index() + 1).max().unwrap_or(0)
    }

    /// The text that parses to it.
    pub fn text(&self, own: &[OwnButton]) -> String {
        let names_players = self.players() > 1;
        let line = |&(Ticks(tick), player, action): &(Ticks, Player, Action)| {
            let start = if names_players { format!("{tick} p{}", player.number()) } else { tick.to_string() };
            match action {
                Action::Tap(button) => format!("{start} tap {}\n", button.name(own)),
                Action::Hold(button) => format!("{start} hold {}\n", button.name(own)),
                Action::Release(button) => format!("{start} release {}\n", button.name(own)),
                Action::Keep(button) => format!("{start} keep {}\n", button.name(own)),
                Action::Tilt(Vec2 { x, y }) => format!("{start} tilt {x} {y}\n"),
                Action::Pick(thing) => format!("{start} pick {thing}\n"),
            }
        };
        self.0.iter().map(line).collect()
    }
}

/// What has to be done to the controls after one tick's input to give the next's.
fn actions(before: Input, input: Input) -> impl Iterator<Item = Action> {
    let pressed = input
        .presses()
        .map(move |button| if input.held(button) { Action::Hold(button) } else { Action::Tap(button) });
    let all = Button::ALL.iter().copied().chain((0..16).map(Button::Own));
    let others = all.take_while(move |_| input != before).filter(move |&button| !input.pressed(button));
    let changed = others.filter_map(move |button| match (before.held(button), input.held(button)) {
        (false, true) => Some(Action::Keep(button)),
        (true, false) => Some(Action::Release(button)),
        _ => None,
    });
    let tilted = (input.stick() != before.stick()).then(|| Action::Tilt(input.stick()));
    pressed.chain(changed).chain(tilted).chain(input.picked.map(Action::Pick))
}

/// The part of a line that is wrong, and why.
type Fault<'a> = (&'a str, String);

fn parse_line<'a>(line: &'a str, own: &[OwnButton]) -> Result<(Ticks, Player, Action), Fault<'a>> {
    let names = || Button::all(own).map(|button| button.name(own));
    let button = |name| Button::named(name, own).ok_or_else(|| (name, unknown("button", name, names())));
    const ACTIONS: [&str; 6] = ["tap", "hold", "release", "keep", "tilt", "pick"];
    let malformed = || (line, "write a line as `TICK tap|hold|release BUTTON`".to_owned());
    let mut words: Vec<_> = line.split_whitespace().take(6).collect();
    let named = words.get(1).and_then(|word| word.strip_prefix(['p', 'P'])?.parse::<u32>().ok());
    let player = match named.map(|number| (words.remove(1), u8::try_from(number).unwrap_or(0))) {
        Some((word, number)) => Player::try_from(number).map_err(|cause| (word, cause.to_owned()))?,
        None => Player::ONE,
    };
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
    Ok((Ticks(tick), player, action))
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
        all_inputs(text).into_iter().map(|inputs| inputs.0[0]).collect()
    }

    #[test]
    fn a_line_may_name_its_player() {
        let (inputs, none) = (all_inputs("1 P3 tap up\n1 tap left"), Input::default());
        assert_eq!(inputs, [Inputs([none.press(Left), none, none.press(Up), none])]);
        assert_eq!(Script::of(inputs).text(&[]), "1 p1 tap left\n1 p3 tap up\n");
        let fault = Script::parse("1 p5 tap up", &[]).unwrap_err();
        assert_eq!(fault.to_string(), "1:3: the players are p1, p2, p3 and p4");
    }

    fn all_inputs(text: &str) -> Vec<Inputs> {
        let (script, mut controls) =
            (Script::parse(text, &[OwnButton { name: "use", keys: &[] }]).unwrap(), Default::default());
        let input_at = |tick| {
            script.apply(Ticks(tick), &mut controls);
            Inputs::take(&mut controls)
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
