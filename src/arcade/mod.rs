//! The arcade around the games: screens and menus, a run of a game, effects, the inspector.
//!
//! It is handed what was loaded and what the player does, and asks for everything else by [`Request`].

mod bindings;
mod content;
mod effects;
pub mod run;
mod show;

pub use bindings::{Bindings, Device, Key};
pub use content::{Content, Listed, Shelf};
pub use show::Show;
