//! Cubecade: four cube games, and the small engine under them.
//!
//! - [`prelude`] has all that a game of your own needs: `use cubecade::prelude::*;`.
//! - [`sim`] is the core: timers, routines, state machines, navigation, collision.
//! - [`games::kit`] has the traits that a game implements, and the [`Scenario`](games::kit::Scenario)
//!   that tests one with no window.
//! - `render` draws a [`scene::Scene`] into any wgpu texture view.
//!
//! With default features off, only the logic is built. `docs/architecture.md` is the map.

// So that what the macros write works within this crate too.
extern crate self as cubecade;

pub mod games;
pub mod prelude;
pub mod problem;
pub mod scene;
pub mod sim;
pub mod source;

#[cfg(feature = "desktop")]
pub mod cli;
#[cfg(feature = "desktop")]
pub mod render;

// These are the program's own insides. They are visible only so that `tests/` can reach them.
#[doc(hidden)]
pub mod arcade;
#[cfg(feature = "desktop")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "desktop")]
#[doc(hidden)]
pub mod platform;

pub use {glam, libm, serde};

#[cfg(doctest)]
#[doc = include_str!("../docs/from-unity.md")]
struct FromUnity;

#[cfg(all(doctest, feature = "desktop"))]
#[doc = include_str!("../docs/new-game.md")]
struct NewGame;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/learn/mind.md")]
struct LearnAMind;

#[cfg(doctest)]
#[doc = include_str!("../docs/learn/coroutine.md")]
struct LearnACoroutine;

#[cfg(all(doctest, feature = "desktop"))]
#[doc = include_str!("../docs/learn/frame.md")]
struct LearnAFrame;
