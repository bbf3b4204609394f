//! Routines: coroutines that are plain data, so they can be cloned, saved and rewound.
//!
//! ```
//! use cubecade::prelude::*;
//!
//! #[data(World)]
//! struct Lamp { core: Core, lit: bool }
//!
//! #[routine]
//! fn blink(lamp: &mut Lamp, times: u32) {
//!     for _ in 0..2 * times {
//!         lamp.lit = !lamp.lit;
//!         wait!(Seconds(0.5));
//!     }
//! }
//!
//! let mut lamp = Lamp { core: Core::new(1), lit: false };
//! routine::start(&mut lamp, Owner::GAME, blink(3));
//! for _ in 0..30 {
//!     assert!(lamp.lit);
//!     lamp.core.advance(Input::default());
//!     while lamp.next_timer().is_some() {}
//! }
//! assert!(!lamp.lit);
//! ```
//!
//! | In a routine | In Unity |
//! |---|---|
//! | `wait!(Seconds(1.0))` | `yield return new WaitForSeconds(1f)` |
//! | `next_tick!()` | `yield return null` |
//! | `until!(game.is_open)` | `yield return new WaitUntil(() => isOpen)` |
//! | `call!(walk_to(place))` | `yield return WalkTo(place)` |
//! | `return` | `yield break` |
//!
//! A routine that waits is a timer that holds a call stack. Each frame of it is a function, the number
//! of the wait that it stands at, and its variables as bytes.

#[doc(hidden)]
pub mod expansion;

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use self::expansion::{Code, StackFrame, Wait};
use super::{Owner, Ticks, TimerId, World};

/// A routine with its arguments, ready to be started or called. It acts on a `W`.
#[must_use = "a routine does nothing until it is started or called"]
pub struct Routine<W> {
    frame: StackFrame,
    world: PhantomData<fn(&mut W)>,
}

impl<W> Routine<W> {
    #[doc(hidden)]
    pub fn new<R: Name>(arguments: &impl Serialize) -> Self {
        Self { frame: StackFrame::new(R::code(), arguments), world: PhantomData }
    }
}

/// A routine's name as a type, as in `routine::stop::<blink>(..)`. `#[routine]` makes one.
pub trait Name {
    #[doc(hidden)]
    fn code() -> &'static Code;
}

/// A routine between two ticks. It prints as its calls and what it waits for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coroutine {
    /// The routine that was started, then the one that it called, and so on.
    stack: Vec<StackFrame>,
    /// How often it has waited, by which a loop tells a turn that did not.
    waits: u32,
}

impl Coroutine {
    /// Whether it waits for a condition, and not for a time.
    pub fn awaits_condition(&self) -> bool {
        self.stack.last().is_some_and(|frame| !frame.condition().is_empty())
    }
}

impl fmt::Display for Coroutine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.stack.iter().map(|frame| frame.code.name)).join(" > "))?;
        self.stack
            .last()
            .filter(|_| self.awaits_condition())
            .map_or(Ok(()), |it| write!(f, ": {}", it.condition()))
    }
}

/// Runs a routine up to its first wait. If the owner is running it already, with whatever arguments,
/// that one stops. Start it as [`owner.state()`](Owner::state) to have it stop with the state.
pub fn start<W: World>(world: &mut W, owner: Owner, Routine { frame, .. }: Routine<W>) {
    cancel(world, owner, frame.code);
    let mut coroutine = world.core_mut().spare.pop().unwrap_or_default();
    coroutine.waits = 0;
    coroutine.stack.push(frame);
    run(world, owner, coroutine);
}

/// Stops an owner's routine, and any that it has called.
pub fn stop<R: Name>(world: &mut impl World, owner: Owner) {
    cancel(world, owner, R::code());
}

/// Stops all of an owner's routines, and leaves its plain timers.
pub fn stop_all(world: &mut impl World, owner: Owner) {
    let timers = &mut world.core_mut().timers;
    for id in Vec::from_iter(timers.routines(owner).map(|routine| routine.id)) {
        timers.cancel(id);
    }
}

/// How long until an owner's routine next carries on, if it is running.
pub fn left<R: Name>(world: &impl World, owner: Owner) -> Option<Ticks> {
    world.core().timers.get_routine(find(world, owner, R::code())?).map(|routine| routine.left)
}

/// Whether an owner's routine has been started, and has neither finished nor been stopped.
pub fn is_running<R: Name>(world: &impl World, owner: Owner) -> bool {
    find(world, owner, R::code()).is_some()
}

/// If an owner's routine waits for a condition, looks at that now and not only on the next tick. Two
/// things that happen in one tick can so be handled in turn.
pub fn wake<R: Name>(world: &mut impl World, owner: Owner) {
    let Some(id) = find(world, owner, R::code()) else { return };
    let timers = &mut world.core_mut().timers;
    if let Some(owner) = timers.get_routine(id).filter(|it| it.value.awaits_condition()).map(|it| it.owner)
        && let Some(coroutine) = timers.take_routine(id)
    {
        run(world, owner, coroutine);
    }
}

fn find(world: &impl World, owner: Owner, code: &Code) -> Option<TimerId> {
    let mut routines = world.core().timers.routines(owner);
    routines.find(|routine| routine.value.stack[0].code == code).map(|routine| routine.id)
}

fn cancel(world: &mut impl World, owner: Owner, code: &Code) {
    if let Some(id) = find(world, owner, code) {
        world.core_mut().timers.cancel(id);
    }
}

/// Carries on with a routine until it waits, finishes or is stopped.
pub(super) fn run(world: &mut impl World, owner: Owner, mut coroutine: Box<Coroutine>) {
    while let Some(mut frame) = coroutine.stack.last().cloned() {
        // It stays in the queue while a frame runs, so that its own code can stop it too.
        let waits = coroutine.waits;
        let id = world.core_mut().timers.set_routine(owner, Ticks(u32::MAX), coroutine);
        let wait = frame.resume(world, owner.itself(), waits);
        let Some(unstopped) = world.core_mut().timers.take_routine(id) else { return };
        coroutine = unstopped;
        coroutine.stack.pop();
        match wait {
            None => {}
            Some(Wait::Call(called)) => coroutine.stack.extend([frame, called]),
            Some(Wait::Time(delay)) => {
                coroutine.stack.push(frame);
                coroutine.waits = waits.wrapping_add(1);
                world.core_mut().timers.set_routine(owner, delay, coroutine);
                return;
            }
        }
    }
    world.core_mut().spare.push(coroutine);
}

#[cfg(test)]
mod tests;
