//! The timer queue: `Invoke`, `InvokeRepeating`, `CancelInvoke` and `IsInvoking`.
//!
//! It is a hashed wheel. A timer lives in a slot, and its handle waits in the bucket that its
//! deadline falls in, so a tick looks at one bucket however many timers there are. Cancelling
//! frees the slot and raises its generation, which makes the waiting handle stale. An owner's
//! slots are linked to each other, so finding them takes no search.

use std::collections::VecDeque;
use std::hint::black_box;
use std::iter::successors;
use std::mem::{discriminant, replace, take};

use serde::{Deserialize, Serialize};

use super::routine::Coroutine;
use super::{Owner, Ticks};

/// A handle to one timer. It goes stale when the timer is done, and never refers to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TimerId {
    slot: u32,
    generation: u32,
}

/// A timer that has yet to fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pending<T> {
    /// Its handle.
    pub id: TimerId,
    /// In whose name it was set.
    pub owner: Owner,
    /// What it carries.
    pub value: T,
    /// How long until it fires.
    pub left: Ticks,
}

/// What a timer that has fired was for.
pub(super) enum Due<T> {
    Timer(T),
    Routine(Box<Coroutine>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Slot<T> {
    /// A routine's slot has none.
    value: Option<T>,
    generation: u32,
    /// The low half of the tick on which it fires.
    deadline: u32,
    /// Zero for a timer that fires once.
    period: u32,
    owner: Owner,
    /// The owner's next newer and next older timers. Free slots are linked by `older` too.
    newer: u32,
    older: u32,
}

/// The handles of the timers whose deadlines fall on one spoke of the wheel, in the order set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bucket {
    ids: Vec<TimerId>,
    /// Nothing in it is due before this tick, so until then it is passed over.
    quiet_until: u64,
}

/// The end of a list of slots. No slot has this index, so `slots.get` ends a walk.
const END: u32 = u32::MAX;
/// The wheel grows to keep about this many timers a bucket, so that a small queue stays small.
const TIMERS_PER_BUCKET: usize = 16;
/// A timer that is further away than one turn of the wheel is looked at once a turn.
const MOST_BUCKETS: usize = 2048;
/// A bucket is quiet for no more ticks than this, so that stale handles do not pile up in it.
const LONGEST_QUIET: u32 = 64;

/// Timers that carry a `T`, and the clock that they run on.
///
/// They fire by deadline, then in the order set; a repeating timer counts as set again when it
/// fires. A timer's *kind* is its variant, whatever data that holds.
///
/// ```
/// use cubecade::sim::{Owner, Seconds, Timers};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Timer { Explode }
///
/// let (mut timers, bomb) = (Timers::default(), Owner::new(0));
/// timers.set(bomb, Seconds(0.5), Timer::Explode);
/// for tick in 1..=60 {
///     timers.advance();
///     while let Some((owner, timer)) = timers.pop() {
///         assert_eq!((tick, owner, timer), (30, bomb, Timer::Explode));
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timers<T> {
    now: u64,
    slots: Vec<Slot<T>>,
    first_free: u32,
    pending: usize,
    /// Each owner's newest slot, by group.
    newest: Vec<Vec<u32>>,
    /// The routines, by slot. They are kept apart so that a slot stays small.
    routines: Vec<Option<Box<Coroutine>>>,
    /// Its length is a power of two.
    wheel: Vec<Bucket>,
    due: VecDeque<TimerId>,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self {
            now: 0,
            slots: Vec::new(),
            first_free: END,
            pending: 0,
            newest: vec![Vec::new()],
            routines: Vec::new(),
            wheel: vec![Bucket::default()],
            due: VecDeque::new(),
        }
    }
}

impl<T: Copy> Timers<T> {
    /// How many ticks have begun.
    pub fn now(&self) -> Ticks {
        Ticks(self.now as u32)
    }

    /// How many timers and routines are pending.
    pub fn len(&self) -> usize {
        self.pending
    }

    /// Whether no timer is pending.
    pub fn is_empty(&self) -> bool {
        self.pending == 0
    }

    /// Sets a timer that fires once. A delay of zero fires on the next tick.
    pub fn set(&mut self, owner: Owner, delay: impl Into<Ticks>, value: T) -> TimerId {
        self.insert(owner, delay.into().0, 0, Some(value))
    }

    /// Sets a timer that fires after `first`, and then every `period`.
    pub fn repeat(
        &mut self,
        owner: Owner,
        first: impl Into<Ticks>,
        period: impl Into<Ticks>,
        value: T,
    ) -> TimerId {
        self.insert(owner, first.into().0, period.into().0.max(1), Some(value))
    }

    /// Sets a timer in place of the owner's others of its kind.
    pub fn restart(&mut self, owner: Owner, delay: impl Into<Ticks>, value: T) -> TimerId {
        self.cancel_kind(owner, value);
        self.set(owner, delay, value)
    }

    /// Cancels one timer, and says whether it was pending.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        live(&self.slots, id).is_some() && {
            self.free(id.slot);
            true
        }
    }

    /// Cancels all of an owner's timers and routines. Call it when the owner dies.
    pub fn cancel_all(&mut self, owner: Owner) {
        self.free_where(owner, |_| true);
    }

    /// Cancels an owner's timers of one kind.
    pub fn cancel_kind(&mut self, owner: Owner, kind: T) {
        self.cancel_where(owner, |value| discriminant(&value) == discriminant(&kind));
    }

    /// Cancels those of an owner's timers that `unwanted` picks.
    pub fn cancel_where(&mut self, owner: Owner, unwanted: impl Fn(T) -> bool) {
        self.free_where(owner, |value| value.is_some_and(&unwanted));
    }

    /// The timer with this handle, if it is still pending.
    pub fn get(&self, id: TimerId) -> Option<Pending<T>> {
        Some(self.describe(id.slot, live(&self.slots, id)?.value?))
    }

    /// An owner's pending timers: its own and then its state's, each from the newest.
    pub fn of(&self, owner: Owner) -> impl Iterator<Item = Pending<T>> {
        self.slots_of(owner).filter_map(|at| Some(self.describe(at, self.slots[at as usize].value?)))
    }

    /// An owner's routines, in the same order.
    pub fn routines(&self, owner: Owner) -> impl Iterator<Item = Pending<&Coroutine>> {
        self.slots_of(owner).filter_map(|at| self.routine_in(at))
    }

    /// Whether an owner has any timer or routine pending.
    #[inline]
    pub fn has_any(&self, owner: Owner) -> bool {
        owner.lists().any(|list| self.newest_in(owner, list) != END)
    }

    /// How long an owner's newest timer of this kind has left, if it has one.
    pub fn left(&self, owner: Owner, kind: T) -> Option<Ticks> {
        self.of(owner).find(|timer| discriminant(&timer.value) == discriminant(&kind)).map(|timer| timer.left)
    }

    /// Whether an owner has a timer of this kind pending.
    pub fn has(&self, owner: Owner, kind: T) -> bool {
        self.left(owner, kind).is_some()
    }

    /// Begins the next tick. Follow it with [`pop`](Self::pop) until that gives nothing.
    pub fn advance(&mut self) {
        self.now += 1;
        let index = self.bucket(self.now as u32);
        if self.now >= self.wheel[index].quiet_until {
            self.collect_due(index);
        }
    }

    /// Fires the next timer that is due. Between calls, timers may be set and cancelled freely.
    ///
    /// # Panics
    /// At a routine, which needs its world: use [`World::next_timer`](super::World::next_timer) there.
    pub fn pop(&mut self) -> Option<(Owner, T)> {
        self.pop_due().map(|due| match due {
            (owner, Due::Timer(value)) => (owner, value),
            (_, Due::Routine(routine)) => {
                panic!("`{routine}` is due: fire a world's timers with `next_timer`")
            }
        })
    }

    pub(super) fn pop_due(&mut self) -> Option<(Owner, Due<T>)> {
        loop {
            let id = self.due.pop_front()?;
            if let Some(&Slot { owner, value, period, .. }) = live(&self.slots, id) {
                let Some(value) = value else { return Some((owner, Due::Routine(self.take_routine(id)?))) };
                match period {
                    0 => self.free(id.slot),
                    _ => self.schedule(id, period),
                }
                return Some((owner, Due::Timer(value)));
            }
        }
    }

    pub(super) fn set_routine(&mut self, owner: Owner, delay: Ticks, routine: Box<Coroutine>) -> TimerId {
        let id = self.insert(owner, delay.0, 0, None);
        if self.routines.len() <= id.slot as usize {
            self.routines.resize(id.slot as usize + 1, None);
        }
        self.routines[id.slot as usize] = Some(routine);
        id
    }

    pub(super) fn get_routine(&self, id: TimerId) -> Option<Pending<&Coroutine>> {
        live(&self.slots, id).and_then(|_| self.routine_in(id.slot))
    }

    /// Cancels a routine's timer, and hands the routine over.
    pub(super) fn take_routine(&mut self, id: TimerId) -> Option<Box<Coroutine>> {
        live(&self.slots, id)?;
        let routine = self.routines[id.slot as usize].take();
        self.free(id.slot);
        routine
    }

    /// Makes room for the owners of one more pool, and gives its number.
    pub(super) fn add_group(&mut self) -> u16 {
        self.newest.push(Vec::new());
        u16::try_from(self.newest.len() - 1).expect("a game has fewer than 65,536 pools")
    }

    #[inline]
    fn newest_in(&self, owner: Owner, list: usize) -> u32 {
        self.newest[usize::from(owner.group)].get(list).copied().unwrap_or(END)
    }

    fn slots_of(&self, owner: Owner) -> impl Iterator<Item = u32> {
        let linked = |index: u32| (index != END).then_some(index);
        owner.lists().flat_map(move |list| {
            successors(linked(self.newest_in(owner, list)), move |&at| linked(self.slots[at as usize].older))
        })
    }

    fn routine_in(&self, slot: u32) -> Option<Pending<&Coroutine>> {
        Some(self.describe(slot, self.routines.get(slot as usize)?.as_deref()?))
    }

    fn free_where(&mut self, owner: Owner, unwanted: impl Fn(Option<T>) -> bool) {
        for list in owner.lists() {
            let mut index = self.newest_in(owner, list);
            while let Some(&Slot { value, older, .. }) = self.slots.get(index as usize) {
                if unwanted(value) {
                    self.free(index);
                }
                index = older;
            }
        }
    }

    fn collect_due(&mut self, index: usize) {
        let Self { now, slots, wheel, due, .. } = self;
        let fair_share = 64 + ((16 * slots.len()) >> wheel.len().ilog2());
        let (Bucket { ids, quiet_until }, mut quiet) = (&mut wheel[index], LONGEST_QUIET);
        // Reading every slot in a loop with no branch lets their cache misses overlap.
        black_box(ids.iter().fold(0, |all, id| all ^ slots[id.slot as usize].generation));
        ids.retain(|&id| {
            let left = live(slots, id).map(|slot| slot.deadline.wrapping_sub(*now as u32));
            match left {
                Some(0) => due.push_back(id),
                Some(left) => quiet = quiet.min(left),
                None => {}
            }
            left > Some(0)
        });
        *quiet_until = *now + u64::from(quiet);
        // Or else a crowd that fires all at once would leave room for itself in every bucket.
        ids.shrink_to(fair_share);
    }

    fn insert(&mut self, owner: Owner, delay: u32, period: u32, value: Option<T>) -> TimerId {
        let (group, list) = (usize::from(owner.group), owner.list as usize);
        if list >= self.newest[group].len() {
            self.newest[group].resize(list + 1, END);
        }
        let older = self.newest[group][list];
        let mut new = Slot { value, generation: 0, deadline: 0, period, owner, newer: END, older };
        let index = match self.slots.get_mut(self.first_free as usize) {
            Some(free) => {
                new.generation = free.generation;
                replace(&mut self.first_free, replace(free, new).older)
            }
            None => self.grow(new),
        };
        self.newest[group][list] = index;
        if let Some(older) = self.slots.get_mut(new.older as usize) {
            older.newer = index;
        }
        self.pending += 1;
        let id = TimerId { slot: index, generation: new.generation };
        self.schedule(id, delay.max(1));
        id
    }

    fn schedule(&mut self, id: TimerId, delay: u32) {
        let deadline = self.now + u64::from(delay);
        self.slots[id.slot as usize].deadline = deadline as u32;
        let index = self.bucket(deadline as u32);
        let bucket = &mut self.wheel[index];
        bucket.ids.push(id);
        bucket.quiet_until = bucket.quiet_until.min(deadline);
    }

    fn free(&mut self, index: u32) {
        let slot = &mut self.slots[index as usize];
        let Slot { value, owner, newer, older, .. } = *slot;
        if value.is_none() {
            self.routines[index as usize] = None;
        }
        slot.generation = slot.generation.wrapping_add(1);
        slot.older = replace(&mut self.first_free, index);
        match self.slots.get_mut(newer as usize) {
            Some(newer) => newer.older = older,
            None => self.newest[usize::from(owner.group)][owner.list as usize] = older,
        }
        if let Some(older) = self.slots.get_mut(older as usize) {
            older.newer = newer;
        }
        self.pending -= 1;
    }

    /// Adds a slot, and doubles the wheel if it has become crowded.
    #[cold]
    fn grow(&mut self, slot: Slot<T>) -> u32 {
        self.slots.push(slot);
        let buckets = self.wheel.len();
        if buckets < MOST_BUCKETS && self.slots.len() > buckets * TIMERS_PER_BUCKET {
            let old = take(&mut self.wheel);
            self.wheel.resize(buckets * 2, Bucket::default());
            for id in old.into_iter().flat_map(|bucket| bucket.ids) {
                if let Some(index) = live(&self.slots, id).map(|slot| self.bucket(slot.deadline)) {
                    self.wheel[index].ids.push(id);
                }
            }
        }
        self.slots.len() as u32 - 1
    }

    fn bucket(&self, deadline: u32) -> usize {
        deadline as usize & (self.wheel.len() - 1)
    }

    fn describe<V>(&self, index: u32, value: V) -> Pending<V> {
        let Slot { generation, deadline, owner, .. } = self.slots[index as usize];
        Pending {
            id: TimerId { slot: index, generation },
            owner,
            value,
            left: Ticks(deadline.wrapping_sub(self.now as u32)),
        }
    }
}

fn live<T>(slots: &[Slot<T>], id: TimerId) -> Option<&Slot<T>> {
    slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation)
}

#[cfg(test)]
mod tests;
