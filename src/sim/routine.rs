//! Routines: coroutines whose every `yield` is a variant of an enum.
//!
//! A routine that waits is nothing but a timer that carries a [`Running`]. When that fires, hand
//! it to [`resume`]. A routine is known by its owner and the step that it was started with.
//!
//! ```
//! use cubecade::sim::routine::{self, Next, Routine, Running, wait};
//! use cubecade::sim::{Owner, Seconds, Timers, World};
//!
//! #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! enum Blink { On, Off }
//!
//! #[derive(Default)]
//! struct Lamp { lit: bool, timers: Timers<Running<Blink>> }
//!
//! impl World for Lamp {
//!     type Timer = Running<Blink>;
//!     fn timers(&mut self) -> &mut Timers<Self::Timer> { &mut self.timers }
//! }
//!
//! impl Routine for Blink {
//!     type World = Lamp;
//!     type Condition = ();
//!     fn resume(self, lamp: &mut Lamp, _: Owner) -> Next<Self> {
//!         lamp.lit = self == Blink::On;
//!         wait(Seconds(0.5)).then(if lamp.lit { Blink::Off } else { Blink::On })
//!     }
//! }
//!
//! let mut lamp = Lamp::default();
//! routine::start(&mut lamp, Owner::new(0), Blink::On);
//! for _ in 0..30 {
//!     assert!(lamp.lit);
//!     lamp.timers.advance();
//!     while let Some((owner, running)) = lamp.timers.pop() {
//!         routine::resume(&mut lamp, owner, running);
//!     }
//! }
//! assert!(!lamp.lit);
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Data, Owner, Pending, Ticks, World};

/// An enum of steps. The world's timer enum is its [`Running`], or converts from and to that.
pub trait Routine: Data {
    /// What it acts on.
    type World: World<Timer: From<Running<Self>> + TryInto<Running<Self>>>;
    /// What it can wait for, or `()`.
    type Condition: Condition<Self::World>;

    /// Does this step, and says what comes after it.
    fn resume(self, world: &mut Self::World, owner: Owner) -> Next<Self>;
}

/// Something that a routine can wait for.
pub trait Condition<W>: Data {
    /// Whether it is so now.
    fn holds(self, world: &W, owner: Owner) -> bool;
}

impl<W> Condition<W> for () {
    fn holds(self, _: &W, _: Owner) -> bool {
        true
    }
}

/// What a step returns: a wait and the step after it, or the end.
#[must_use]
pub struct Next<R: Routine>(Option<(Wait<R>, R)>);

/// A wait, which [`then`](Wait::then) completes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[must_use]
pub enum Wait<R: Routine> {
    /// See [`now`].
    Nothing,
    /// See [`wait`] and [`next_tick`].
    Time(Ticks),
    /// See [`until`].
    Until(R::Condition),
    /// See [`while_`].
    While(R::Condition),
    /// See [`child`].
    Child(R),
}

impl<R: Routine> Wait<R> {
    /// Goes on with `step` when the wait is over.
    pub fn then(self, step: R) -> Next<R> {
        Next(Some((self, step)))
    }

    fn is_over(self, world: &R::World, owner: Owner) -> bool {
        match self {
            Self::Nothing => true,
            Self::Until(condition) => condition.holds(world, owner),
            Self::While(condition) => !condition.holds(world, owner),
            Self::Time(_) | Self::Child(_) => false,
        }
    }
}

/// Goes straight on with `step`.
pub fn now<R: Routine>(step: R) -> Next<R> {
    Wait::Nothing.then(step)
}

/// `yield break`
pub fn done<R: Routine>() -> Next<R> {
    Next(None)
}

/// `yield return null`
pub fn next_tick<R: Routine>() -> Wait<R> {
    wait(Ticks(1))
}

/// `yield return new WaitForSeconds(..)`
pub fn wait<R: Routine>(time: impl Into<Ticks>) -> Wait<R> {
    Wait::Time(time.into())
}

/// `yield return new WaitUntil(..)`. A condition that already holds costs no tick.
pub fn until<R: Routine>(condition: R::Condition) -> Wait<R> {
    Wait::Until(condition)
}

/// `yield return new WaitWhile(..)`
pub fn while_<R: Routine>(condition: R::Condition) -> Wait<R> {
    Wait::While(condition)
}

/// `yield return StartCoroutine(..)`: runs from `first` until that is [`done`].
pub fn child<R: Routine>(first: R) -> Wait<R> {
    Wait::Child(first)
}

/// A routine between two steps, as a timer carries it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Running<R: Routine> {
    /// The step that it was started with. Children bear their parent's name.
    pub name: R,
    /// What it waits for.
    pub wait: Wait<R>,
    /// What it does after that.
    pub step: R,
}

impl<R: Routine> fmt::Debug for Running<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.wait {
            Wait::Nothing | Wait::Time(_) => write!(f, "{:?}", self.step),
            wait => write!(f, "{wait:?} then {:?}", self.step),
        }
    }
}

/// The delay of a timer that only holds a routine's place.
pub const PARKED: Ticks = Ticks(u32::MAX);

/// Runs a routine up to its first wait. If the owner is running it already, that one stops.
/// Start it as [`owner.state()`](Owner::state) to have it stop with the state.
pub fn start<R: Routine>(world: &mut R::World, owner: Owner, first: R) {
    stop(world, owner, first);
    resume(world, owner, Running { name: first, wait: Wait::Nothing, step: first });
}

/// Stops the routine that was started with `name`, and its children.
pub fn stop<R: Routine>(world: &mut R::World, owner: Owner, name: R) {
    let named = |running: Running<R>| running.name == name;
    world.timers().cancel_where(owner, |timer| timer.try_into().is_ok_and(named));
}

/// Stops all of an owner's routines of this type, and leaves its other timers.
pub fn stop_all<R: Routine>(world: &mut R::World, owner: Owner) {
    world.timers().cancel_where(owner, |timer| TryInto::<Running<R>>::try_into(timer).is_ok());
}

/// If the routine that was started with `name` waits for a condition, looks at that now and not
/// only on the next tick. Two things that happen in one tick can so be handled in turn.
pub fn wake<R: Routine>(world: &mut R::World, owner: Owner, name: R) {
    if let Some((timer, running)) = innermost(world, owner, name)
        && matches!(running.wait, Wait::Until(_) | Wait::While(_))
    {
        world.timers().cancel(timer.id);
        resume(world, timer.owner, running);
    }
}

/// Carries on with a routine whose timer has fired.
pub fn resume<R: Routine>(world: &mut R::World, owner: Owner, mut running: Running<R>) {
    if let Wait::Time(_) = running.wait {
        running.wait = Wait::Nothing;
    }
    loop {
        if let Wait::Child(first) = running.wait {
            world.timers().set(owner, PARKED, running.into());
            (running.wait, running.step) = (Wait::Nothing, first);
        }
        if !running.wait.is_over(world, owner) {
            let delay = if let Wait::Time(time) = running.wait { time } else { Ticks(1) };
            world.timers().set(owner, delay, running.into());
            return;
        }
        // A timer holds the routine's place during its step, so that the step can stop it too.
        let place = world.timers().set(owner, PARKED, Running { wait: Wait::Nothing, ..running }.into());
        let Next(next) = running.step.resume(world, owner);
        if !world.timers().cancel(place) {
            return;
        }
        (running.wait, running.step) = match next {
            Some(next) => next,
            None => {
                let Some((timer, parent)) = innermost(world, owner, running.name) else { return };
                world.timers().cancel(timer.id);
                (Wait::Nothing, parent.step)
            }
        };
    }
}

/// A routine's newest timer: that of its youngest child, if it has any.
fn innermost<R: Routine>(world: &mut R::World, owner: Owner, name: R) -> Option<(Pending<()>, Running<R>)> {
    world.timers().of(owner).find_map(|Pending { id, owner, value, left }| {
        let running: Running<R> = value.try_into().ok()?;
        (running.name == name).then_some((Pending { id, owner, value: (), left }, running))
    })
}

#[cfg(test)]
mod tests;
