use proptest::prelude::*;

use super::*;
use crate::sim::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Timer {
    Ping(u8),
    Pong,
}
use Timer::*;

const ANN: Owner = Owner::new(0);
const BOB: Owner = Owner::new(1);

/// What fires in the next ticks, and when.
fn run(timers: &mut Timers<Timer>, ticks: u32) -> Vec<(u32, Timer)> {
    let mut fired = Vec::new();
    for _ in 0..ticks {
        timers.advance();
        while let Some((_, timer)) = timers.pop() {
            fired.push((timers.now().0, timer));
        }
    }
    fired
}

#[test]
fn timers_fire_by_deadline_then_in_the_order_set() {
    let mut timers = Timers::default();
    for (delay, number) in [(3, 0), (2, 1), (3, 2), (2, 3)] {
        timers.set(ANN, Ticks(delay), Ping(number));
    }
    assert_eq!(run(&mut timers, 9), [(2, Ping(1)), (2, Ping(3)), (3, Ping(0)), (3, Ping(2))]);
}

#[test]
fn a_timer_that_sets_itself_with_no_delay_fires_once_a_tick() {
    let mut timers = Timers::default();
    timers.set(ANN, Ticks(0), Pong);
    timers.advance();
    assert_eq!(timers.pop(), Some((ANN, Pong)));
    timers.set(ANN, Ticks(0), Pong);
    assert_eq!(timers.pop(), None);
    assert_eq!(run(&mut timers, 5), [(2, Pong)]);
}

#[test]
fn a_repeating_timer_does_not_drift() {
    let mut timers = Timers::default();
    timers.repeat(ANN, Ticks(5), Ticks(7), Pong);
    let expected: Vec<_> = (5..=70_000).step_by(7).map(|tick| (tick, Pong)).collect();
    assert_eq!(run(&mut timers, 70_000), expected);
}

#[test]
fn a_timer_cancelled_earlier_in_its_own_tick_never_fires() {
    let mut timers = Timers::default();
    timers.set(ANN, Ticks(1), Ping(0));
    let second = timers.set(BOB, Ticks(1), Pong);
    timers.advance();
    timers.pop();
    assert!(timers.cancel(second));
    assert_eq!(timers.pop(), None);
}

#[test]
fn a_stale_handle_never_touches_a_newer_timer() {
    let mut timers = Timers::default();
    let stale = timers.set(ANN, Ticks(1), Ping(0));
    run(&mut timers, 1);
    timers.set(ANN, Ticks(1), Pong);
    assert_eq!((timers.get(stale), timers.cancel(stale)), (None, false));
    assert_eq!(run(&mut timers, 1), [(2, Pong)]);
}

#[test]
fn cancelling_a_kind_spares_other_kinds_and_other_owners() {
    let mut timers = Timers::default();
    for (owner, timer) in [(ANN, Ping(1)), (ANN, Pong), (ANN.state(), Ping(2)), (BOB, Ping(3))] {
        timers.set(owner, Ticks(1), timer);
    }
    timers.cancel_kind(ANN, Ping(0));
    assert_eq!(run(&mut timers, 1), [(1, Pong), (1, Ping(3))]);
}

#[test]
fn an_owners_timers_die_with_it_and_outlive_its_state() {
    let mut timers = Timers::default();
    for owner in [ANN, ANN.state(), BOB, BOB.state()] {
        timers.set(owner, Ticks(9), Pong);
    }
    timers.cancel_all(ANN);
    timers.cancel_all(BOB.state());
    assert_eq!((timers.len(), timers.left(BOB, Pong), timers.has(ANN, Pong)), (1, Some(Ticks(9)), false));
}

#[test]
fn setting_and_cancelling_for_ever_takes_no_more_room() {
    let mut timers = Timers::default();
    for _ in 0..10_000 {
        timers.restart(ANN, Ticks(1_000_000), Pong);
        timers.advance();
    }
    assert_eq!((timers.slots.len(), timers.wheel.len()), (1, 1));
    assert!(timers.wheel[0].ids.len() <= LONGEST_QUIET as usize + 1);
}

/// The same queue, written the slow and obvious way.
#[derive(Default)]
struct SortedList {
    now: u32,
    /// Deadline, period, handle, owner and value, in firing order.
    timers: Vec<(u32, u32, TimerId, Owner, Timer)>,
}

impl SortedList {
    fn add(&mut self, delay: u32, period: u32, id: TimerId, owner: Owner, timer: Timer) {
        self.timers.push((self.now + delay.max(1), period, id, owner, timer));
        self.timers.sort_by_key(|timer| timer.0);
    }

    fn pop(&mut self) -> Option<(Owner, Timer)> {
        self.timers.first().filter(|first| first.0 == self.now)?;
        let (_, period, id, owner, timer) = self.timers.remove(0);
        if period > 0 {
            self.add(period, period, id, owner, timer);
        }
        Some((owner, timer))
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_wheel_agrees_with_a_sorted_list(moves in prop::collection::vec((0..16, 0..24usize, 0..90u32, any::<u8>()), 0..500)) {
        let (mut wheel, mut list, mut ids) = (Timers::default(), SortedList::default(), Vec::new());
        for (action, who, delay, byte) in moves {
            let owner = if who % 2 == 0 { Owner::new(who / 2) } else { Owner::new(who / 2).state() };
            let owns = |other: Owner| other == owner || other == owner.state();
            let timer = if byte % 3 == 0 { Pong } else { Ping(byte) };
            match action {
                0..=6 => {
                    let period = if action == 0 { u32::from(byte % 9 + 1) } else { 0 };
                    let id = match period {
                        0 => wheel.set(owner, Ticks(delay), timer),
                        _ => wheel.repeat(owner, Ticks(delay), Ticks(period), timer),
                    };
                    list.add(delay, period, id, owner, timer);
                    ids.push(id);
                }
                7 => if let Some(&id) = ids.iter().rev().nth(who) {
                    let left = list.timers.iter().find(|timer| timer.2 == id).map(|timer| Ticks(timer.0 - list.now));
                    prop_assert_eq!(wheel.get(id).map(|timer| timer.left), left);
                    prop_assert_eq!(wheel.cancel(id), left.is_some());
                    list.timers.retain(|timer| timer.2 != id);
                },
                8 if byte % 2 == 0 => {
                    wheel.cancel_all(owner);
                    list.timers.retain(|other| !owns(other.3));
                }
                8 => {
                    wheel.cancel_kind(owner, timer);
                    list.timers.retain(|other| !owns(other.3) || discriminant(&other.4) != discriminant(&timer));
                }
                _ => {
                    let fired = list.pop();
                    prop_assert_eq!(wheel.pop(), fired);
                    if fired.is_none() {
                        wheel.advance();
                        list.now += 1;
                    }
                }
            }
            prop_assert_eq!(wheel.len(), list.timers.len());
            prop_assert_eq!(wheel.of(owner).count(), list.timers.iter().filter(|other| owns(other.3)).count());
        }
    }
}
