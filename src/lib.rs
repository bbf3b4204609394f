//! Cubecade: four cube games, and the small engine under them.
//!
//! - [`sim`] is the core: ticks, the timer queue, routines, state machines, the animator, collision.
//! - [`games::kit`] has the [`Game`](games::kit::Game) trait that a new game implements, and the
//!   [`Scenario`](games::kit::Scenario) that tests one with no window.
//! - `render` draws a [`scene::Scene`] into any wgpu texture view.
//!
//! With default features off, only the logic is built. `docs/architecture.md` is the map.

pub mod arcade;
pub mod games;
pub mod problem;
pub mod scene;
pub mod sim;
pub mod source;

#[cfg(feature = "desktop")]
pub mod cli;
#[cfg(feature = "desktop")]
pub mod files;
#[cfg(feature = "desktop")]
pub mod platform;
#[cfg(feature = "desktop")]
pub mod render;

pub use glam;

#[cfg(doctest)]
#[doc = include_str!("../docs/from-unity.md")]
struct FromUnity;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
