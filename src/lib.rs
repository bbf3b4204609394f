//! Cubecade: four cube games, and the small engine under them.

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
