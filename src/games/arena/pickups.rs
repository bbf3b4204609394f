//! Things that lie on the ground for a while, and help the player who walks over them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::blows::{Blow, Cause};
use super::{Arena, DIRECTOR, Event, HERO, Timer};
use crate::sim::{Seconds, TimerId};

pub(super) const SHELF_LIFE: Seconds = Seconds(14.0);
pub(super) const FURY: Seconds = Seconds(7.0);
/// The hero takes what is within this many cells.
const GRASP: f32 = 0.9;
/// A heart gives back one part in this many of full health.
const HEART_PARTS: u32 = 4;
const BOMB_RADIUS: f32 = 6.0;
/// A bomb hurts as much as this many strikes. Against the horde it does twice that, twice as far.
const BOMB_STRIKES: u32 = 6;

/// What a pick-up is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    /// It heals.
    Heart,
    /// For a while, every strike is a spin.
    Fury,
    /// It hurts every monster nearby.
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pickup {
    pub item: Item,
    pub position: Vec2,
    /// It is there for as long as this is pending.
    pub timer: TimerId,
}

impl Arena {
    pub(super) fn drop_something(&mut self, position: Vec2) {
        let items = [Item::Heart, Item::Heart, Item::Fury, Item::Bomb];
        let item = items[self.random.below(items.len())];
        self.drop_item(item, position);
    }

    pub(super) fn drop_item(&mut self, item: Item, position: Vec2) {
        let timer = self.timers.set(DIRECTOR, SHELF_LIFE, Timer::Spoil);
        self.pickups.push(Pickup { item, position, timer });
    }

    pub(super) fn collect_pickups(&mut self) {
        self.pickups.retain(|pickup| self.timers.get(pickup.timer).is_some());
        let at = self.hero.position;
        let Some(index) = self.pickups.iter().position(|pickup| pickup.position.distance(at) < GRASP) else {
            return;
        };
        let Pickup { item, timer, .. } = self.pickups.remove(index);
        self.timers.cancel(timer);
        self.events.push(Event::PickedUp { item });
        match item {
            Item::Heart => self.hero.heal(HEART_PARTS),
            Item::Fury => _ = self.timers.restart(HERO, FURY, Timer::Fury),
            Item::Bomb => {
                let scale = if self.is_horde() { 2 } else { 1 };
                let (radius, damage) =
                    (BOMB_RADIUS * scale as f32, self.stats.player.damage * BOMB_STRIKES * scale);
                self.deal(Blow { cause: Cause::Bomb, at, radius, damage, throw: 2.5 });
            }
        }
    }
}
