//! What a screen is. The arcade keeps a stack of them: the lowest shows the world, and the highest
//! gets the input.

use std::any::Any;
use std::time::Duration;

use glam::Vec2;

use super::Key;
use super::commands::{Command, Step};
use super::input::InputState;
use super::roster::Controller;
use super::shared::Shared;
use super::view::{Canvas, Spot};
use crate::scene::Scene;
use crate::sim::{Button, Player};

/// A screen owns its state. It changes that and what is [`Shared`] only in `handle` and `update`, and
/// asks for another screen by returning a [`Transition`].
pub(super) trait Screen: Any {
    /// Takes what the user means, or gives `None` to have the next meaning of that input offered.
    fn handle(&mut self, _intent: &Intent, _user: User, _shared: &mut Shared) -> Option<Transition> {
        None
    }

    /// Lets time pass. Every open screen is asked, and only the highest may ask for a transition.
    fn update(&mut self, time: Time, user: User, shared: &mut Shared) -> Transition;

    /// Puts the world in an empty scene, if it is the lowest screen.
    fn draw_world(&mut self, shared: &mut Shared, scene: &mut Scene) {
        shared.session.view(&shared.content.art, scene);
    }

    /// Draws over the world, if it is the highest screen. This is also how the arcade finds what the
    /// pointer is on.
    fn draw(&self, _shared: &Shared, _canvas: &mut Canvas) {}

    /// What it has going on.
    fn activity(&self, shared: &Shared) -> Activity;
}

/// What is to become of the stack of screens.
pub(super) enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Pop,
    /// Closes the highest screen, and offers the same intent to the one below.
    Pass,
    /// Closes every screen, and opens these from the lowest.
    Reset(Vec<Box<dyn Screen>>),
}

impl Transition {
    pub fn push(screen: impl Screen) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn reset(screen: impl Screen) -> Self {
        Self::Reset(vec![Box::new(screen)])
    }
}

/// One meaning of an input. `router.rs` says which are offered, and in what order.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    /// The screen has just become the highest.
    Shown,
    /// The button has been pressed by which this controller joins.
    Join(Controller),
    Key(Key),
    /// A key has come up.
    KeyUp(Key),
    Text(String),
    Step(Step),
    Command(Command),
    Press(Player, Button),
    /// The last key of a button has come up.
    Release(Player, Button),
    Hover(Spot),
    /// On a spot, or else on the world.
    Click(Option<Spot>),
    /// To this part of the way along a spot.
    Slide(Spot, f32),
    /// Over the world, by this part of the picture.
    Drag(Vec2),
    Wheel(i32),
    FocusLost,
}

/// What the user holds, and the picture that they are aiming at.
#[derive(Clone, Copy)]
pub(super) struct User<'a> {
    pub input: &'a InputState,
    pub picture: &'a Scene,
}

/// Real time since the last update, and the whole ticks of it, which go on while a game is paused.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub elapsed: Duration,
    pub ticks: u32,
}

/// What the arcade needs to know of a screen.
#[derive(Clone, Copy, Default)]
pub(super) struct Activity {
    /// From the lowest screen: the name of the tune.
    pub music: Option<&'static str>,
    /// From the lowest: the message that is the window's title. It is given the game's.
    pub caption: Option<&'static str>,
    /// From the lowest: whether time passes in the world.
    pub is_running: bool,
    /// From the lowest: whether it waits for a time, so that frames must go on.
    pub is_waiting: bool,
    /// From the highest: how much of the left a panel covers, or of the right if negative.
    pub covered: f32,
    /// From the highest: whether arrows repeat and the pointer hovers.
    pub is_menu: bool,
    /// From the highest: whether arrows repeat and every move of the pointer is a drag.
    pub has_cursor: bool,
    /// From the highest: whether it takes typed text.
    pub wants_text: bool,
    /// From the highest: whether holding the mouse leads the hero.
    pub follows_pointer: bool,
}

impl Activity {
    /// Whether arrows repeat, and a stick stands in for them.
    pub fn takes_steps(self) -> bool {
        self.is_menu || self.has_cursor
    }
}
