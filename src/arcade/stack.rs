//! The open screens.

use std::any::Any;

use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::shared::Shared;

/// From the lowest. There is always one.
pub(super) struct Stack(pub Vec<Box<dyn Screen>>);

impl Stack {
    pub fn bottom(&self, shared: &Shared) -> Activity {
        self.0[0].activity(shared)
    }

    pub fn top(&self, shared: &Shared) -> Activity {
        self.highest().activity(shared)
    }

    pub fn highest(&self) -> &dyn Screen {
        &**self.0.last().expect("a screen is always open")
    }

    /// The highest screen of a type.
    pub fn find<S: Screen>(&self) -> Option<&S> {
        self.0.iter().rev().find_map(|screen| (&**screen as &dyn Any).downcast_ref())
    }

    pub fn find_mut<S: Screen>(&mut self) -> Option<&mut S> {
        self.0.iter_mut().rev().find_map(|screen| (&mut **screen as &mut dyn Any).downcast_mut())
    }

    pub fn handle(&mut self, intent: &Intent, user: User, shared: &mut Shared) -> Option<Transition> {
        match self.0.last_mut()?.handle(intent, user, shared)? {
            Transition::Pass => {
                self.0.pop();
                self.handle(intent, user, shared)
            }
            transition => Some(transition),
        }
    }

    pub fn update(&mut self, time: Time, user: User, shared: &mut Shared) -> Transition {
        self.0.iter_mut().fold(Transition::Stay, |_, screen| screen.update(time, user, shared))
    }

    /// Says whether another screen is now the highest.
    pub fn apply(&mut self, transition: Transition) -> bool {
        match transition {
            Transition::Stay => return false,
            Transition::Push(screen) => self.0.push(screen),
            Transition::Pop | Transition::Pass => _ = self.0.pop(),
            Transition::Reset(screens) => self.0 = screens,
        }
        true
    }
}
