//! Things that lie on the ground for a while, and help the player who walks over them.

use super::blows::{Blow, Cause};
use super::{Arena, DIRECTOR, Event, Hero, Power, Timer};
use crate::prelude::*;
use crate::sim::TimerId;

pub(super) const LIFETIME: Seconds = Seconds(14.0);
pub(super) const FURY: Seconds = Seconds(7.0);
/// The hero takes what is within this many cells.
const GRASP: f32 = 0.9;
/// What each rank of the magnet adds to that.
const PULL: f32 = 0.7;
/// A heart gives back one part in this many of full health.
const HEART_PARTS: u32 = 4;
/// A chest's upgrade is shared, but these go to whoever fetched it.
const CHEST_POINTS: u32 = 1000;
const BOMB_RADIUS: f32 = 6.0;
/// A bomb hurts as much as this many strikes.
const BOMB_STRIKES: u32 = 6;

/// What a pick-up is.
#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    /// It heals.
    Heart,
    /// For a while, every strike is a spin.
    Fury,
    /// It hurts every monster nearby.
    Bomb,
    /// It holds an upgrade.
    Chest,
}

#[data(Copy)]
pub(super) struct Pickup {
    pub item: Item,
    pub position: Vec2,
    /// It is there for as long as this is pending.
    pub timer: TimerId,
}

#[data(Default)]
pub(super) struct Pickups(pub Vec<Pickup>);

impl Pickups {
    pub fn drop_something(&mut self, position: Vec2, core: &mut Core<Timer, Event>) {
        let items = [Item::Heart, Item::Heart, Item::Fury, Item::Bomb];
        self.drop(items[core.random.below(items.len())], position, &mut core.timers);
    }

    pub fn drop(&mut self, item: Item, position: Vec2, timers: &mut Timers<Timer>) {
        self.0.push(Pickup { item, position, timer: timers.set(DIRECTOR, LIFETIME, Timer::Spoil) });
    }

    /// Clears away what has spoilt, and takes up the first thing within grasp of a point.
    fn take(&mut self, at: Vec2, grasp: f32, timers: &mut Timers<Timer>) -> Option<Item> {
        self.0.retain(|pickup| timers.get(pickup.timer).is_some());
        let pickup = self.0.remove(self.0.iter().position(|pickup| pickup.position.distance(at) < grasp)?);
        timers.cancel(pickup.timer);
        Some(pickup.item)
    }
}

pub(super) fn collect(arena: &mut Arena, who: Player) {
    let (at, scale) = (arena.heroes[who].position, arena.rules.bomb_scale);
    if !arena.heroes[who].is_alive() {
        return;
    }
    let magnet = arena.upgrades.rank(Power::Magnet);
    let Some(item) = arena.pickups.take(at, GRASP + PULL * f32::from(magnet), &mut arena.core.timers) else {
        return;
    };
    arena.emit_for(who, Event::PickedUp { item });
    match item {
        Item::Heart => arena.heroes[who].heal(HEART_PARTS - u32::from(magnet).div_ceil(3)),
        Item::Chest => {
            arena.upgrades.earned += 1;
            arena.award(Some(who), CHEST_POINTS);
        }
        Item::Fury => _ = arena.core.timers.restart(Hero::owner(who), FURY, Timer::Fury),
        Item::Bomb => {
            let (radius, damage) =
                (BOMB_RADIUS * scale as f32, arena.stats.player.damage * BOMB_STRIKES * scale);
            arena.deal(Blow { cause: Cause::Bomb, by: Some(who), at, radius, damage, throw: 2.5 });
        }
    }
}
