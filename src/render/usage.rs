//! Which of the engine's variables a look's code can reach, and so which passes it needs.

use naga::valid::{GlobalUse, ModuleInfo};

use super::Culling;
use super::look::Look;
use super::look_maps::PREFIX;
use super::plan::Needs;

use crate::scene::Quality;

/// The entry points that call `deform`, `surface` and `sky`.
const WORLD: [&str; 3] = ["cube_vertex", "cube_fragment", "sky_fragment"];

pub(super) struct Usage<'a> {
    module: &'a naga::Module,
    info: &'a ModuleInfo,
    /// How many images come before the buffers.
    images: usize,
    buffers: usize,
    /// The entry points that matter to the screen: `post`, and all that it depends on.
    live: Vec<String>,
}

impl<'a> Usage<'a> {
    pub fn new(module: &'a naga::Module, info: &'a ModuleInfo, images: usize, buffers: usize) -> Self {
        let mut usage = Self { module, info, images, buffers, live: vec!["post_fragment".to_owned()] };
        loop {
            let sees_world = usage.by_any("picture_map") || usage.by_any("bloom_map");
            let world = WORLD.into_iter().filter(|_| sees_world).chain([WORLD[0]]).map(String::from);
            let mut found = world.chain((0..buffers).filter(|&it| usage.reads_buffer(it)).map(buffer_entry));
            let Some(new) = found.find(|entry| !usage.live.contains(entry)) else { return usage };
            usage.live.push(new);
        }
    }

    pub fn reads_buffer(&self, index: usize) -> bool {
        self.by_any(&self.map_of(index))
    }

    /// Whether anything is read before this frame has drawn it.
    pub fn remembers(&self) -> bool {
        let is_read_early = |index: usize| {
            let is_early =
                |entry: &str| WORLD.contains(&entry) || (0..=index).any(|it| buffer_entry(it) == entry);
            self.by(is_early, &self.map_of(index))
        };
        self.by_any("previous_map") || (0..self.buffers).any(is_read_early)
    }

    pub fn needs(&self, look: &Look, culling: Culling, quality: Quality) -> Needs {
        if look.is_bare {
            return Needs { bare: true, world: true, culling, ..Needs::default() };
        }
        let (early, late) = (|it: &str| WORLD.contains(&it), |it: &str| !WORLD.contains(&it));
        let surface = |it: &str| it == WORLD[1];
        let world = self.live.iter().any(|entry| surface(entry));
        let glass = self.by(surface, "picture_map") && !look.lightens;
        let looks_behind = glass && self.by(surface, "has_looked_behind");
        let has_holes = look.lightens || look.discards || looks_behind;
        let (kinds, occlusion) =
            (self.by_any("kind_map"), self.by_any("occlusion_map") && quality > Quality::Low);
        let depth = glass || kinds || occlusion || self.by_any("depth_map");
        Needs {
            bare: false,
            lightens: look.lightens,
            looks_behind,
            culling: if looks_behind && culling == Culling::Solid { Culling::SeeThrough } else { culling },
            world,
            glass,
            heroes: world && !has_holes,
            shadows: self.by_any("shadow_map"),
            volume: self.by_any("light_volume"),
            lights: self.by_any("light_map") || look.code.text.contains("light_count"),
            depth,
            early_depth: depth && (!world || has_holes || kinds || occlusion || self.by(early, "depth_map")),
            late_depth: self.by(late, "depth_map") || self.by(late, "kind_map"),
            kinds,
            occlusion,
            bloom: self.by_any("bloom_map"),
            previous: self.by_any("previous_map"),
        }
    }

    fn map_of(&self, buffer: usize) -> String {
        format!("{PREFIX}map_{}", self.images + buffer)
    }

    fn by_any(&self, variable: &str) -> bool {
        self.by(|_| true, variable)
    }

    /// Whether any of some live entry points uses a variable.
    fn by(&self, is_one: impl Fn(&str) -> bool, variable: &str) -> bool {
        let mut globals = self.module.global_variables.iter();
        let Some((global, _)) = globals.find(|(_, it)| it.name.as_deref() == Some(variable)) else {
            return false;
        };
        self.module.entry_points.iter().enumerate().any(|(index, entry)| {
            let is_used = self.info.get_entry_point(index)[global] != GlobalUse::empty();
            is_used && self.live.contains(&entry.name) && is_one(&entry.name)
        })
    }
}

/// The entry point that draws one of a look's buffers.
pub(super) fn buffer_entry(index: usize) -> String {
    format!("buffer_{index}_fragment")
}
