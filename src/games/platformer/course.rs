//! A level as the rules see it: all that stays the same through a run.

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

use super::lift::Lift;
use super::{Kind, Tuning};
use crate::games::kit::{Level, Tile};
use crate::sim::{Bounds, Grid, Layers};

/// The characters of a platformer level, beside those that every game has.
pub mod tile {
    use super::Tile;

    pub const COIN: Tile = Tile('O', "coin");
    pub const GEM: Tile = Tile('*', "gem");
    pub const SPIKES: Tile = Tile('^', "spikes");
    pub const PLANK: Tile = Tile('=', "plank");
    pub const SPRING: Tile = Tile('S', "spring");
    pub const CHECKPOINT: Tile = Tile('C', "checkpoint");
    pub const LIFT: Tile = Tile('L', "lift");
    pub const RAIL: Tile = Tile('-', "rail");
    pub const SHAFT: Tile = Tile('|', "shaft");
    pub const BRISTLER: Tile = Tile('B', "bristler");
    pub const HOPPER: Tile = Tile('H', "hopper");
    pub const RAMMER: Tile = Tile('R', "rammer");

    pub const FLYER: Tile = Tile('F', "flyer");
    pub const TURRET: Tile = Tile('T', "turret");
    pub const BOSS: Tile = Tile('Z', "boss");
    pub const CRUMBLE: Tile = Tile('%', "crumble");
    pub const SWITCH: Tile = Tile('!', "switch");
    pub const BLOCK_ON: Tile = Tile('1', "block_on");
    pub const BLOCK_OFF: Tile = Tile('2', "block_off");
    pub const KEY: Tile = Tile('K', "key");
    pub const DOOR: Tile = Tile('D', "door");
    pub const FEATHER: Tile = Tile('>', "feather");
    pub const CLAWS: Tile = Tile('W', "claws");

    /// Those that are solid only at times.
    pub const BLOCKS: [Tile; 4] = [CRUMBLE, BLOCK_ON, BLOCK_OFF, DOOR];
    /// What has to be fetched on the way to the goal.
    pub const ERRANDS: [Tile; 3] = [KEY, FEATHER, CLAWS];

    #[rustfmt::skip]
    pub const ALL: &[Tile] = &[
        Tile::GOAL, Tile::MONSTER, BRISTLER, HOPPER, RAMMER, FLYER, TURRET, BOSS,
        COIN, GEM, SPIKES, PLANK, SPRING, CHECKPOINT, LIFT, RAIL, SHAFT,
        CRUMBLE, SWITCH, BLOCK_ON, BLOCK_OFF, KEY, DOOR, FEATHER, CLAWS,
    ];
}

/// The words of a level's `rules:` heading.
pub mod rule {
    /// The hero has the dash, or the wall jump, from the start.
    pub const DASH: &str = "dash";
    pub const WALLS: &str = "walls";
    /// Spikes and pits cost no heart.
    pub const FORGIVING: &str = "forgiving";
    /// The switched blocks change places by themselves.
    pub const BEAT: &str = "beat";
    /// To win it is the game's ending.
    pub const FINALE: &str = "finale";

    /// The last three choose the boss, which is otherwise the toad.
    pub const ALL: &[&str] = &[DASH, WALLS, FORGIVING, BEAT, FINALE, "mole", "ram", "engine"];
}

pub const SOLID: Layers = Layers::single(0);
pub const PLANK: Layers = Layers::single(1);
pub const SPIKES: Layers = Layers::single(2);
pub const SPRING: Layers = Layers::single(3);
pub const PICKUP: Layers = Layers::single(4);
pub const CHECKPOINT: Layers = Layers::single(5);
pub const GOAL: Layers = Layers::single(6);
/// Where there is footing at times: a lift passes, or a block may stand.
pub const TRACK: Layers = Layers::single(7);
/// What can be stood on.
pub const PLATFORMS: Layers = Layers(SOLID.0 | PLANK.0);

/// A flag counts for this many cells of height, so that a hop does not miss it.
pub const POLE_HEIGHT: i32 = 3;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    pub level: Level,
    pub grid: Grid,
    pub lifts: Vec<Lift>,
    /// The cells of all that can be taken, in reading order.
    pub pickups: Vec<IVec2>,
    /// How many of them are gems.
    pub gems: usize,
    pub coins: usize,
    pub keys: usize,
    pub has_beat: bool,
    pub goals: Vec<IVec2>,
    pub kinds: Vec<Kind>,
}

impl Course {
    pub fn new(level: Level, tuning: &Tuning, kinds: Vec<Kind>) -> Self {
        // A pole may stand out above the top row.
        let grid = Grid::new(level.size() + ivec2(0, POLE_HEIGHT - 1), |cell| layers_of(&level, cell));
        let pickups = level.cells().map(|(cell, _)| cell).filter(|&cell| grid.is(cell, PICKUP)).collect();
        let (lifts, goals) = (Lift::all_in(&level, &tuning.lift), level.find(Tile::GOAL).collect());
        let [gems, coins, keys] = [tile::GEM, tile::COIN, tile::KEY].map(|tile| level.find(tile).count());
        Self {
            gems,
            coins,
            keys,
            has_beat: level.has_rule(rule::BEAT),
            level,
            grid,
            lifts,
            pickups,
            goals,
            kinds,
        }
    }

    pub fn has(&self, cell: IVec2, tile: Tile) -> bool {
        self.level.at(cell) == tile.0
    }

    /// The block that belongs in a cell, whether or not it stands.
    pub fn block_at(&self, cell: IVec2) -> Option<Tile> {
        self.grid.is(cell, TRACK).then(|| tile::BLOCKS.into_iter().find(|&block| self.has(cell, block)))?
    }

    /// The place in [`pickups`](Self::pickups) of what lies in a cell.
    pub fn pickup_at(&self, cell: IVec2) -> Option<usize> {
        let order = |cell: &IVec2| (-cell.y, cell.x);
        self.grid.is(cell, PICKUP).then(|| self.pickups.binary_search_by_key(&order(&cell), order).ok())?
    }

    /// The foot of the checkpoint whose pole passes through a cell.
    pub fn checkpoint_at(&self, cell: IVec2) -> Option<IVec2> {
        self.grid.is(cell, CHECKPOINT).then(|| pole_foot(&self.level, cell, tile::CHECKPOINT))?
    }

    /// Whether the spikes in a cell point down from a ceiling.
    pub fn hangs(&self, cell: IVec2) -> bool {
        self.grid.is(cell + IVec2::Y, SOLID) && !self.grid.is(cell - IVec2::Y, PLATFORMS)
    }

    /// The part of a cell in which its spikes or its spring act: a little less than they seem to fill.
    pub fn trigger(&self, cell: IVec2) -> Bounds {
        let hangs = self.grid.is(cell, SPIKES) && self.hangs(cell);
        Bounds::new(cell.as_vec2() + vec2(0.5, if hangs { 0.8 } else { 0.2 }), vec2(0.6, 0.4))
    }

    /// Whether a box has a platform right under it.
    pub fn supports(&self, bounds: Bounds) -> bool {
        self.grid.slide(bounds, vec2(0.0, -0.01), PLATFORMS).blocked.y
    }
}

/// The middle of a box of this size that stands in a cell.
pub fn standing_in(cell: IVec2, size: Vec2) -> Vec2 {
    cell.as_vec2() + vec2(0.5, size.y / 2.0)
}

fn layers_of(level: &Level, cell: IVec2) -> Layers {
    const OWN: &[(Tile, Layers)] = &[
        (Tile::SOLID, SOLID),
        (tile::PLANK, PLANK),
        (tile::SPIKES, SPIKES),
        (tile::SPRING, SPRING),
        (tile::COIN, PICKUP),
        (tile::GEM, PICKUP),
        (tile::KEY, PICKUP),
        (tile::FEATHER, PICKUP),
        (tile::CLAWS, PICKUP),
        (tile::CRUMBLE, TRACK),
        (tile::BLOCK_ON, TRACK),
        (tile::BLOCK_OFF, TRACK),
        (tile::DOOR, TRACK),
        (tile::LIFT, TRACK),
        (tile::RAIL, TRACK),
        (tile::SHAFT, TRACK),
    ];
    let symbol = level.at(cell);
    let own = OWN.iter().find(|(tile, _)| tile.0 == symbol).map_or(Layers::NONE, |&(_, layers)| layers);
    let pole = |flag, layers| pole_foot(level, cell, flag).map_or(Layers::NONE, |_| layers);
    own | pole(Tile::GOAL, GOAL) | pole(tile::CHECKPOINT, CHECKPOINT)
}

/// The cell of the flag whose pole passes through `cell`. A ceiling cuts a pole short.
fn pole_foot(level: &Level, cell: IVec2, flag: Tile) -> Option<IVec2> {
    let below = (0..POLE_HEIGHT).map(|depth| cell - ivec2(0, depth));
    below.take_while(|&cell| level.at(cell) != Tile::SOLID.0).find(|&cell| level.at(cell) == flag.0)
}
