use super::{ANY, Edge};
use crate::prelude::*;

#[data(World)]
struct Inn {
    core: Core<u8>,
    door: Machine<Door>,
    animator: Animator<Pose>,
    knocks: u8,
    is_kicked: bool,
    log: Vec<String>,
}

#[data(Copy)]
enum Door {
    Shut,
    Open(u8),
    Broken,
}
use Door::*;

#[state_machine(inn.door, animator = inn.animator)]
impl State for Door {
    fn next(self, inn: &Inn, _: Owner, state: Progress) -> Option<Change<Self>> {
        let knocks = inn.knocks;
        match self {
            Broken => None,
            _ if inn.is_kicked => Broken.because("kicked"),
            Shut | Open(_) if knocks > 0 => Open(knocks).because("{knocks} knocks"),
            Open(1) if state.lasted(Ticks(3)) => Shut.because("a draught"),
            Open(_) if state.is_done() => Shut.because("swung to"),
            Shut | Open(_) => None,
        }
    }

    fn enter(self, inn: &mut Inn, me: Owner, why: Why<Self>) {
        inn.log.push(format!("enter {self:?} from {:?}: {why}", why.from));
        if let Open(_) = self {
            inn.knocks = 0;
            inn.animator.trigger(Param::Combat);
            inn.core.timers.set(me, Ticks(50), 0);
            routine::start(inn, me.state(), swing());
        }
    }

    fn exit(self, inn: &mut Inn, _: Owner) {
        inn.log.push(format!("exit {self:?}"));
    }
}

#[routine]
fn swing(_inn: &mut Inn) {
    wait!(Ticks(9));
}

fn inn(knocks: u8) -> Inn {
    let (animator, log) = Default::default();
    Inn { core: Core::new(1), door: Machine::new(Shut), animator, knocks, is_kicked: false, log }
}

fn think(inn: &mut Inn) -> bool {
    fsm::think::<Door>(inn, Owner::GAME)
}

/// The tick on which a door that was opened at tick 0 shuts.
fn shuts_at(mut inn: Inn) -> u32 {
    think(&mut inn);
    while !think(&mut inn) {
        inn.core.advance(Input::default());
        while inn.next_timer().is_some() {}
    }
    inn.door.since().0
}

#[test]
fn with_no_reason_to_change_nothing_runs() {
    let mut inn = inn(0);
    assert!(!think(&mut inn) && inn.log.is_empty());
}

#[test]
fn a_change_runs_exit_and_then_enter_with_its_reason_even_to_the_same_state() {
    let mut inn = inn(2);
    think(&mut inn);
    inn.knocks = 2;
    think(&mut inn);
    let again = ["exit Open(2)", "enter Open(2) from Some(Open(2)): 2 knocks"];
    assert_eq!(inn.log, [["exit Shut", "enter Open(2) from Some(Shut): 2 knocks"], again].concat());
}

#[test]
fn a_state_ends_by_a_timeout_or_when_its_routine_does() {
    assert_eq!([shuts_at(inn(1)), shuts_at(inn(2))], [3, 9]);
}

#[test]
fn leaving_a_state_ends_its_routines_and_triggers_and_keeps_the_owners_timers() {
    let mut inn = inn(1);
    think(&mut inn);
    assert_eq!((inn.core.timers.len(), inn.animator.get(Param::Combat)), (2, 1));
    inn.is_kicked = true;
    think(&mut inn);
    assert_eq!(
        (inn.core.timers.len(), inn.core.timers.has(Owner::GAME, 0), inn.animator.get(Param::Combat)),
        (1, true, 0)
    );
}

#[test]
fn the_history_gives_each_change_from_the_newest() {
    let mut inn = inn(3);
    think(&mut inn);
    inn.core.advance(Input::default());
    inn.is_kicked = true;
    think(&mut inn);
    let history =
        Vec::from_iter(inn.door.history().map(|it| format!("{} {:?} {}", it.tick.0, it.to, it.why)));
    assert_eq!(history, ["1 Broken kicked", "0 Open(3) 3 knocks"]);
}

#[test]
fn the_graph_is_the_arms_of_the_match() {
    let edges = Vec::from_iter(Door::GRAPH.iter().map(|&Edge { from, to, reason }| [from, to, reason]));
    let knocks = ["Shut", "Open"].map(|from| [from, "Open", "knocks"]);
    assert_eq!(
        edges,
        [
            [ANY, "Broken", "kicked"],
            knocks[0],
            knocks[1],
            ["Open", "Shut", "a draught"],
            ["Open", "Shut", "swung to"]
        ]
    );
}
