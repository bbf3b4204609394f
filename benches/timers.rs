//! The timer queue beside `std`'s binary heap with lazy cancelling, and beside a published timer wheel:
//! as it comes, with its own cancelling, and bare, with the heap's lazy cancelling put on it.
//!
//! Every owner keeps one timer of up to five seconds pending, and sets it again when it fires.
//! For every two that fire, some owner's is cancelled and set anew, as when a monster is hit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cubecade::sim::{Owner, Ticks, TimerId, Timers};
use hierarchical_hash_wheel_timer::IdOnlyTimerEntry;
use hierarchical_hash_wheel_timer::wheels::{cancellable, quad_wheel};

const LONGEST_DELAY: u32 = 300;
const ROUNDS: usize = 3;
const LEAST_OPERATIONS: u64 = 4_000_000;

trait Queue: Default {
    type Handle: Copy;
    fn set(&mut self, owner: u32, delay: u32) -> Self::Handle;
    fn cancel(&mut self, handle: Self::Handle);
    fn tick(&mut self, fired: &mut Vec<u32>);
}

impl Queue for Timers<u32> {
    type Handle = TimerId;

    fn set(&mut self, owner: u32, delay: u32) -> TimerId {
        Timers::set(self, Owner::new(owner as usize), Ticks(delay), owner)
    }

    fn cancel(&mut self, handle: TimerId) {
        Timers::cancel(self, handle);
    }

    fn tick(&mut self, fired: &mut Vec<u32>) {
        self.advance();
        fired.extend(std::iter::from_fn(|| self.pop()).map(|(_, owner)| owner));
    }
}

/// The wheels' ticks are called milliseconds.
type Wheel = cancellable::QuadWheelWithOverflow<IdOnlyTimerEntry<u32>>;
type BareWheel = quad_wheel::QuadWheelWithOverflow<Stamp>;

impl Queue for Wheel {
    type Handle = u32;

    fn set(&mut self, owner: u32, delay: u32) -> u32 {
        self.insert(IdOnlyTimerEntry::new(owner, Duration::from_millis(delay.into())))
            .expect("no delay is zero");
        owner
    }

    fn cancel(&mut self, owner: u32) {
        Wheel::cancel(self, &owner).expect("every owner has a timer");
    }

    fn tick(&mut self, fired: &mut Vec<u32>) {
        fired.extend(Wheel::tick(self).iter().map(|entry| entry.id));
    }
}

/// An owner, and how often its timer had been cancelled when this one was set.
type Stamp = (u32, u32);

/// A store that cannot cancel, and the counts by which its stale entries are known.
#[derive(Default)]
struct Lazy<S> {
    store: S,
    cancelled: Vec<u32>,
}

trait Store: Default {
    fn push(&mut self, stamp: Stamp, delay: u32);
    fn tick(&mut self, due: impl FnMut(Stamp));
}

impl<S: Store> Queue for Lazy<S> {
    type Handle = u32;

    fn set(&mut self, owner: u32, delay: u32) -> u32 {
        self.cancelled.resize(self.cancelled.len().max(owner as usize + 1), 0);
        self.store.push((owner, self.cancelled[owner as usize]), delay);
        owner
    }

    fn cancel(&mut self, owner: u32) {
        self.cancelled[owner as usize] += 1;
    }

    fn tick(&mut self, fired: &mut Vec<u32>) {
        self.store
            .tick(|(owner, count)| fired.extend((self.cancelled[owner as usize] == count).then_some(owner)));
    }
}

/// Ordered by deadline and then by the order set, as ours is.
#[derive(Default)]
struct Heap {
    now: u32,
    set: u32,
    entries: BinaryHeap<Reverse<(u64, Stamp)>>,
}

impl Store for Heap {
    fn push(&mut self, stamp: Stamp, delay: u32) {
        self.set += 1;
        self.entries.push(Reverse((u64::from(self.now + delay) << 32 | u64::from(self.set), stamp)));
    }

    fn tick(&mut self, mut due: impl FnMut(Stamp)) {
        self.now += 1;
        while let Some(&Reverse((_, stamp))) =
            self.entries.peek().filter(|first| (first.0.0 >> 32) as u32 == self.now)
        {
            self.entries.pop();
            due(stamp);
        }
    }
}

impl Store for BareWheel {
    fn push(&mut self, stamp: Stamp, delay: u32) {
        self.insert_with_delay(stamp, Duration::from_millis(delay.into())).expect("no delay is zero");
    }

    fn tick(&mut self, due: impl FnMut(Stamp)) {
        BareWheel::tick(self).into_iter().for_each(due);
    }
}

/// A number below `limit` that does not depend on the order in which a tick's timers fire.
fn scrambled(a: u32, b: u32, limit: u32) -> u32 {
    let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (((mixed >> 32) * u64::from(limit)) >> 32) as u32
}

/// Nanoseconds for each set, cancel or firing, and a sum by which the queues can be seen to agree.
fn measure<Q: Queue>(owners: u32) -> (f64, u64) {
    let delay = |owner, tick| 1 + scrambled(owner, tick, LONGEST_DELAY);
    let mut queue = Q::default();
    let mut handles: Vec<_> = (0..owners).map(|owner| queue.set(owner, delay(owner, 0))).collect();
    let (mut fired, mut operations, mut sum, mut start) = (Vec::new(), 0, 0, Instant::now());
    let mut spare = 0;
    for tick in 1.. {
        if tick == LONGEST_DELAY {
            (operations, start) = (0, Instant::now());
        } else if tick > 2 * LONGEST_DELAY && operations >= LEAST_OPERATIONS {
            break;
        }
        queue.tick(&mut fired);
        let hits = (fired.len() as u32 + spare) / 2;
        spare = (fired.len() as u32 + spare) % 2;
        operations += 2 * (fired.len() as u64 + u64::from(hits));
        for owner in fired.drain(..) {
            handles[owner as usize] = queue.set(owner, delay(owner, tick));
            sum += u64::from(owner ^ tick);
        }
        for owner in (0..hits).map(|hit| scrambled(!hit, tick, owners)) {
            queue.cancel(handles[owner as usize]);
            handles[owner as usize] = queue.set(owner, delay(!owner, tick));
        }
    }
    (start.elapsed().as_secs_f64() * 1e9 / operations as f64, black_box(sum))
}

fn main() {
    println!("Nanoseconds an operation, and in brackets as a multiple of ours.");
    println!("{:>9} {:>7} {:>15} {:>15} {:>15}", "timers", "ours", "heap", "wheel", "bare wheel");
    for owners in [10, 1_000, 100_000, 1_000_000] {
        let queues =
            [measure::<Timers<u32>>, measure::<Lazy<Heap>>, measure::<Wheel>, measure::<Lazy<BareWheel>>];
        let rounds = [(); ROUNDS].map(|()| queues.map(|measure| measure(owners)));
        assert!(
            rounds.as_flattened().iter().all(|run| run.1 == rounds[0][0].1),
            "the queues fired different timers"
        );
        let [ours, others @ ..] = [0, 1, 2, 3].map(|queue| {
            let mut times = rounds.map(|round| round[queue].0);
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        let others = others.map(|time| format!(" {time:>7.1} ({:>5.2})", time / ours));
        println!("{owners:>9} {ours:>7.1}{}", others.concat());
    }
}
