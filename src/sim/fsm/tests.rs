use super::*;
use crate::sim::Timers;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
enum Door {
    Shut,
    Open { guests: u8 },
    Broken,
}
use Door::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
enum Why {
    Knock,
    Kick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Timer {
    Creak,
    Rust,
}

struct Inn {
    door: Machine<Door>,
    parameters: Parameters,
    knocked: bool,
    kicked: bool,
    log: Vec<String>,
    timers: Timers<Timer>,
}

const ME: Owner = Owner::new(0);

impl World for Inn {
    type Timer = Timer;

    fn timers(&mut self) -> &mut Timers<Timer> {
        &mut self.timers
    }
}

impl State for Door {
    type World = Inn;
    type Reason = Why;

    const GRAPH: &[Edge] =
        &[Edge("Shut", "Open", "knock"), Edge("Open", "Open", "knock"), Edge(ANY, "Broken", "kick")];

    fn machine(inn: &mut Inn, _: Owner) -> &mut Machine<Self> {
        &mut inn.door
    }

    fn animator(inn: &mut Inn, _: Owner) -> Option<&mut Parameters> {
        Some(&mut inn.parameters)
    }

    fn any_state(self, inn: &Inn, _: Owner) -> Option<Change<Self>> {
        if inn.kicked { Broken.because(Why::Kick) } else { None }
    }

    fn next(self, inn: &Inn, _: Owner) -> Option<Change<Self>> {
        match self {
            Shut if inn.knocked => Open { guests: 1 }.because(Why::Knock),
            Open { guests } if inn.knocked => Open { guests: guests + 1 }.because(Why::Knock),
            Shut | Open { .. } | Broken => None,
        }
    }

    fn enter(self, inn: &mut Inn, me: Owner) {
        inn.log.push(format!("enter {self:?}"));
        if self == Shut {
            inn.timers.set(me.state(), Ticks(5), Timer::Creak);
            inn.timers.set(me, Ticks(5), Timer::Rust);
        }
    }

    fn exit(self, inn: &mut Inn, _: Owner) {
        inn.log.push(format!("exit {self:?}"));
    }
}

fn inn(knocked: bool, kicked: bool) -> Inn {
    let (parameters, log, timers) = Default::default();
    let mut inn = Inn { door: Machine::new(Shut), parameters, knocked, kicked, log, timers };
    start::<Door>(&mut inn, ME);
    inn
}

#[test]
fn with_no_reason_to_change_nothing_runs() {
    let mut inn = inn(false, false);
    assert!(!think::<Door>(&mut inn, ME));
    assert_eq!(inn.log, ["enter Shut"]);
}

#[test]
fn a_change_runs_exit_then_enter_even_to_the_same_state() {
    let mut inn = inn(true, false);
    assert!(think::<Door>(&mut inn, ME) && think::<Door>(&mut inn, ME));
    let expected =
        ["exit Shut", "enter Open { guests: 1 }", "exit Open { guests: 1 }", "enter Open { guests: 2 }"];
    assert_eq!(inn.log[1..], expected);
}

#[test]
fn any_state_transitions_are_judged_first() {
    let mut inn = inn(true, true);
    think::<Door>(&mut inn, ME);
    assert_eq!(inn.door.state(), Broken);
}

#[test]
fn leaving_a_state_cancels_its_timers_and_keeps_the_owners() {
    let mut inn = inn(true, false);
    think::<Door>(&mut inn, ME);
    assert_eq!(inn.timers.of(ME).map(|timer| timer.value).collect::<Vec<_>>(), [Timer::Rust]);
}

#[test]
fn a_trigger_ends_with_the_state_that_set_it() {
    let mut inn = inn(true, false);
    inn.parameters.trigger(3);
    think::<Door>(&mut inn, ME);
    assert_eq!(inn.parameters, Parameters::default());
}

#[test]
fn the_history_gives_each_change_with_its_tick_and_reason() {
    let mut inn = inn(true, false);
    think::<Door>(&mut inn, ME);
    inn.timers.advance();
    inn.kicked = true;
    think::<Door>(&mut inn, ME);
    let history: Vec<_> =
        inn.door.history().map(|(past, to)| (past.tick.0, past.from, to, past.reason)).collect();
    assert_eq!(
        history,
        [(1, Open { guests: 1 }, Broken, Why::Kick), (0, Shut, Open { guests: 1 }, Why::Knock)]
    );
    assert_eq!(inn.door.since(), Ticks(1));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the graph lacks Shut -> Shut")]
fn a_change_that_the_graph_lacks_is_caught() {
    change(&mut inn(false, false), ME, Change { to: Shut, reason: Why::Knock });
}
