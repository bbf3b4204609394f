//! The games, and in [`kit`] what a game is made from. A game never imports another.

pub mod arena;
pub mod kit;
pub mod platformer;
pub mod rgb;
pub mod snake;

use kit::Cabinet;

/// The games of the arcade, in the order of its menu.
pub const GAMES: &[Cabinet] = &[
    Cabinet::of::<snake::Snake>(),
    Cabinet::of::<rgb::Rgb>(),
    Cabinet::of::<platformer::Platformer>(),
    Cabinet::of::<arena::Arena>(),
];
