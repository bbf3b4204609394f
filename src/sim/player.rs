//! The players of a game, by seat.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of up to four players. A list with an item for each can be indexed by it. It is saved and
/// printed as its [`number`](Self::number).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Player(u8);

impl Player {
    /// The first, who is the only one in a game for one.
    pub const ONE: Self = Self(0);
    /// The second.
    pub const TWO: Self = Self(1);
    /// The third.
    pub const THREE: Self = Self(2);
    /// The fourth.
    pub const FOUR: Self = Self(3);
    /// How many there can be.
    pub const MOST: usize = 4;
    /// All four, in order.
    pub const ALL: [Self; Self::MOST] = [Self::ONE, Self::TWO, Self::THREE, Self::FOUR];

    /// The players of a game that has so many.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(count)
    }

    /// Its place in a list, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What people call it, from 1.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }
}

impl From<Player> for u8 {
    fn from(player: Player) -> Self {
        player.number()
    }
}

impl TryFrom<u8> for Player {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.into_iter().find(|it| it.number() == number).ok_or("the players are p1, p2, p3 and p4")
    }
}

impl<T> Index<Player> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self[player.index()]
    }
}

impl<T> IndexMut<Player> for [T] {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player.index()]
    }
}

impl<T> Index<Player> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self[player.index()]
    }
}

impl<T> IndexMut<Player> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player.index()]
    }
}
