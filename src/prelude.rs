//! All that a game needs, for `use cubecade::prelude::*;`.

pub use glam::{IVec2, Quat, Vec2, Vec3, ivec2, vec2, vec3};
pub use serde::Serialize;

pub use crate::games::kit::{
    Art, Bot, Cabinet, Cue, Frame, Game, Guide, Info, Insight, Level, Message, ModeInfo, Multiplayer, Param,
    Pilot, Pose, Rules, Skill, Sound, Sounds, Start, Subject, Tile, Tools, embed, on_ground, roughly,
};
pub use crate::problem::Problem;
pub use crate::scene::{Camera, Colour, Cube, Material, Mood, Paint, Role, Stance};
pub use crate::sim::animator::{Animator, Clip, When};
pub use crate::sim::fsm::{self, Change, Machine, Progress, State, Why, state_machine};
pub use crate::sim::{
    Agent, Bounds, Button, Buttons, Cache, Core, Crossing, FlowField, Grid, Input, Layers, Named, NavGrid,
    Neighbour, Neighbours, Outcome, Owner, Pending, Player, Pool, Random, Seconds, SightCone, Terrain, Ticks,
    Timers, Trigger, World, cell_at, cells_between, data, find_path, middle_of, routine, steering,
};
