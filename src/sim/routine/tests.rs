use proptest::prelude::*;

use crate::prelude::*;

#[data(World)]
struct Diary {
    core: Core<u8>,
    is_open: bool,
    /// Each entry with its tick.
    entries: Vec<(u32, u32)>,
}

const ME: Owner = Owner::GAME;

impl Diary {
    fn with(first: routine::Routine<Self>) -> Self {
        let mut diary = Self { core: Core::new(1), is_open: false, entries: Vec::new() };
        routine::start(&mut diary, ME, first);
        diary
    }

    fn write(&mut self, entry: u32) {
        self.entries.push((self.now().0, entry));
    }

    fn run(&mut self, ticks: u32) -> &[(u32, u32)] {
        for _ in 0..ticks {
            self.core.advance(Input::default());
            while let Some((_, timer)) = self.next_timer() {
                self.write(timer.into());
            }
        }
        &self.entries
    }
}

#[routine]
fn nap(diary: &mut Diary, ticks: u32, entry: u32) {
    wait!(Ticks(ticks));
    diary.write(entry);
}

#[routine]
fn day(diary: &mut Diary) {
    diary.write(0);
    next_tick!();
    call!(nap(5, 1));
    diary.write(2);
    until!(diary.is_open && diary.now() > Ticks(0));
    diary.write(3);
}

#[test]
fn a_routine_runs_at_once_to_its_first_wait_and_goes_on_in_the_tick_that_a_call_or_a_condition_ends() {
    let mut diary = Diary::with(day());
    assert_eq!(diary.entries, [(0, 0)]);
    diary.run(9);
    diary.is_open = true;
    assert_eq!(diary.run(9), [(0, 0), (6, 1), (6, 2), (10, 3)]);
    assert!(diary.core.timers.is_empty());
}

#[test]
fn a_condition_that_already_holds_costs_no_tick() {
    let mut diary = Diary::with(day());
    diary.is_open = true;
    assert_eq!(diary.run(9).last(), Some(&(6, 3)));
}

#[test]
fn it_prints_as_its_calls_and_its_condition_as_written() {
    let mut diary = Diary::with(day());
    let mut after = |ticks| {
        diary.run(ticks);
        diary.core.timers.routines(ME).next().unwrap().value.to_string()
    };
    assert_eq!([after(2), after(5)], ["day > nap", "day: until diary.is_open && diary.now() > Ticks(0)"]);
}

#[test]
fn waking_looks_at_a_condition_within_the_tick_and_shortens_no_nap() {
    let mut diary = Diary::with(day());
    diary.run(2);
    routine::wake::<day>(&mut diary, ME);
    diary.run(5);
    diary.is_open = true;
    routine::wake::<day>(&mut diary, ME);
    assert_eq!(diary.entries, [(0, 0), (6, 1), (6, 2), (7, 3)]);
}

#[test]
fn stopping_a_routine_stops_what_it_has_called_and_no_other() {
    let mut diary = Diary::with(day());
    routine::start(&mut diary, ME, nap(8, 8));
    diary.run(2);
    routine::stop::<day>(&mut diary, ME);
    assert_eq!(diary.run(20), [(0, 0), (8, 8)]);
}

#[test]
fn stopping_all_spares_plain_timers_and_other_owners() {
    let mut diary = Diary::with(nap(1, 1));
    routine::start(&mut diary, Owner::new(1), nap(2, 2));
    diary.core.timers.set(ME, Ticks(3), 3);
    routine::stop_all(&mut diary, ME);
    assert_eq!(diary.run(9), [(2, 2), (3, 3)]);
}

#[test]
fn cancelling_timers_by_kind_or_by_test_spares_routines() {
    let mut diary = Diary::with(nap(2, 2));
    diary.core.timers.set(ME, Ticks(1), 1);
    diary.core.timers.cancel_where(ME, |_| true);
    assert_eq!(diary.run(9), [(2, 2)]);
}

#[test]
fn starting_again_with_other_arguments_never_leaves_two_running() {
    let mut diary = Diary::with(nap(1, 1));
    routine::start(&mut diary, ME, nap(2, 2));
    assert_eq!(diary.run(9), [(2, 2)]);
}

#[routine]
fn quitter(diary: &mut Diary, me: Owner) {
    routine::stop::<quitter>(diary, me);
    next_tick!();
    diary.write(1);
}

#[test]
fn a_routine_that_stops_itself_never_resumes() {
    assert_eq!(Diary::with(quitter()).run(9), []);
}

#[routine]
fn eager(diary: &mut Diary, way: u32) {
    if way == 0 {
        loop {
            until!(!diary.is_open);
            diary.write(way);
        }
    } else {
        while !diary.is_open {
            call!(nothing());
            diary.write(way);
        }
    }
}

#[routine]
fn nothing(_diary: &mut Diary) {}

#[test]
fn a_loop_whose_waits_all_pass_at_once_turns_once_a_tick_and_does_not_hang() {
    for way in 0..2 {
        assert_eq!(Diary::with(eager(way)).run(2), [(0, way), (1, way), (2, way)]);
    }
}

#[routine]
fn tangle(diary: &mut Diary, seeds: Vec<u32>) {
    let mut sum = 0;
    'outer: for (index, seed) in seeds.into_iter().enumerate() {
        let mut left = seed % 4;
        while left > 0 {
            left -= 1;
            match (seed + sum) % 5 {
                0 => continue 'outer,
                odd @ (1 | 3) if index > 1 => {
                    wait!(Ticks(odd));
                    sum += odd;
                }
                _ => call!(nap(1, sum)),
            }
            if let Some(rest) = seed.checked_sub(sum) {
                next_tick!();
                sum += rest % 7 + left;
            } else if sum > 90 {
                return;
            }
        }
        diary.write(sum);
    }
}

/// [`tangle`] without its waits.
fn untangled(seeds: &[u32]) -> Vec<u32> {
    let (mut sum, mut entries) = (0, Vec::new());
    'outer: for (index, &seed) in seeds.iter().enumerate() {
        for left in (0..seed % 4).rev() {
            match (seed + sum) % 5 {
                0 => continue 'outer,
                odd @ (1 | 3) if index > 1 => sum += odd,
                _ => entries.push(sum),
            }
            match seed.checked_sub(sum) {
                Some(rest) => sum += rest % 7 + left,
                None if sum > 90 => return entries,
                None => {}
            }
        }
        entries.push(sum);
    }
    entries
}

proptest! {
    #![proptest_config(crate::sim::seeded())]

    #[test]
    fn a_routine_that_is_saved_and_loaded_in_every_tick_does_what_the_plain_function_does(
        seeds in prop::collection::vec(0..100u32, 0..20),
    ) {
        let mut diary = Diary::with(tangle(seeds.clone()));
        while !diary.core.timers.is_empty() {
            diary = postcard::from_bytes(&postcard::to_vec(&diary).unwrap()).unwrap();
            diary.run(1);
        }
        prop_assert_eq!(Vec::from_iter(diary.entries.iter().map(|entry| entry.1)), untangled(&seeds));
    }
}
