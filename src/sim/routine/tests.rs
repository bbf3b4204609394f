use super::*;
use crate::sim::Timers;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Yield,
    Nap,
    AwaitOpen,
    AwaitShut,
    Parent,
    Grandparent,
    Quit,
    Again,
    End(u8),
}
use Step::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Open;

#[derive(Default)]
struct House {
    open: bool,
    log: Vec<(u32, Step)>,
    timers: Timers<Running<Step>>,
}

const ME: Owner = Owner::new(0);

impl World for House {
    type Timer = Running<Step>;

    fn timers(&mut self) -> &mut Timers<Self::Timer> {
        &mut self.timers
    }
}

impl Condition<House> for Open {
    fn holds(self, house: &House, _: Owner) -> bool {
        house.open
    }
}

impl Routine for Step {
    type World = House;
    type Condition = Open;

    fn resume(self, house: &mut House, me: Owner) -> Next<Self> {
        house.log.push((house.timers.now().0, self));
        match self {
            Yield => next_tick().then(End(0)),
            Nap => wait(Ticks(5)).then(End(0)),
            AwaitOpen => until(Open).then(End(0)),
            AwaitShut => while_(Open).then(End(0)),
            Parent => child(Nap).then(End(1)),
            Grandparent => child(Parent).then(End(2)),
            Quit => {
                stop(house, me, Quit);
                now(End(0))
            }
            Again => {
                if !std::mem::replace(&mut house.open, true) {
                    start(house, me, Again);
                }
                wait(Ticks(2)).then(End(0))
            }
            End(_) => done(),
        }
    }
}

impl House {
    fn starting(step: Step) -> Self {
        let mut house = Self::default();
        start(&mut house, ME, step);
        house
    }

    fn run(&mut self, ticks: u32) -> &[(u32, Step)] {
        for _ in 0..ticks {
            self.timers.advance();
            while let Some((owner, running)) = self.timers.pop() {
                resume(self, owner, running);
            }
        }
        &self.log
    }
}

#[test]
fn starting_runs_to_the_first_wait_at_once() {
    assert_eq!(House::starting(Nap).log, [(0, Nap)]);
}

#[test]
fn a_routine_waits_for_the_next_tick_or_for_a_time() {
    assert_eq!(House::starting(Yield).run(9), [(0, Yield), (1, End(0))]);
    assert_eq!(House::starting(Nap).run(9), [(0, Nap), (5, End(0))]);
}

#[test]
fn a_routine_waits_until_and_while_a_condition_holds() {
    let mut house = House::starting(AwaitOpen);
    house.run(3);
    house.open = true;
    start(&mut house, ME, AwaitShut);
    house.run(3);
    house.open = false;
    assert_eq!(house.run(3), [(0, AwaitOpen), (3, AwaitShut), (4, End(0)), (7, End(0))]);
}

#[test]
fn a_condition_that_already_holds_costs_no_tick() {
    assert_eq!(House::starting(AwaitShut).log, [(0, AwaitShut), (0, End(0))]);
}

#[test]
fn waking_looks_at_a_condition_within_the_tick_and_shortens_no_nap() {
    let mut house = House::starting(AwaitOpen);
    start(&mut house, ME, Nap);
    house.open = true;
    wake(&mut house, ME, AwaitOpen);
    wake(&mut house, ME, Nap);
    assert_eq!(house.run(1), [(0, AwaitOpen), (0, Nap), (0, End(0))]);
}

#[test]
fn parents_go_on_in_the_tick_that_their_children_end() {
    let mut house = House::starting(Grandparent);
    assert_eq!(house.run(9)[3..], [(5, End(0)), (5, End(1)), (5, End(2))]);
    assert!(house.timers.is_empty());
}

#[test]
fn stopping_a_parent_stops_its_children_and_no_other_routine() {
    let mut house = House::starting(Grandparent);
    start(&mut house, ME, Yield);
    stop(&mut house, ME, Grandparent);
    assert_eq!(house.run(9)[4..], [(1, End(0))]);
    assert!(house.timers.is_empty());
}

#[test]
fn stopping_all_of_an_owners_routines_spares_another_owners() {
    let mut house = House::starting(Parent);
    start(&mut house, Owner::new(1), Yield);
    stop_all::<Step>(&mut house, ME);
    assert_eq!(house.run(9)[3..], [(1, End(0))]);
}

#[test]
fn a_routine_that_stops_itself_never_resumes() {
    assert_eq!(House::starting(Quit).run(9), [(0, Quit)]);
}

#[test]
fn restarting_never_leaves_two_running() {
    let mut house = House::starting(Nap);
    house.run(2);
    start(&mut house, ME, Nap);
    assert_eq!(house.run(9), [(0, Nap), (2, Nap), (7, End(0))]);
    assert_eq!(House::starting(Again).run(9), [(0, Again), (0, Again), (2, End(0))]);
}
