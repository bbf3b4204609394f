//! Sorts a scene's cubes by when they are drawn: solids, then heroes, and last what sees behind it.

use super::plan::Needs;
use super::{Cubes, Culling, Gpu};
use crate::scene::{Batch, Cube, Role, Scene};

pub(super) struct CubeLayers {
    pub solid: Cubes,
    pub heroes: Cubes,
    pub glass: Cubes,
    /// Each batch of the scene, with its solid part and its glass.
    parts: Vec<(Batch, [Batch; 2])>,
    /// The solid parts and the glass, and the moving cubes of each layer. They are kept for their room.
    still: [Vec<Batch>; 2],
    moving: [Vec<Cube>; 3],
}

impl CubeLayers {
    pub fn new(gpu: &Gpu) -> Self {
        let solid = Cubes::new(gpu);
        let (heroes, glass) = (solid.sibling(), solid.sibling());
        Self {
            solid,
            heroes,
            glass,
            parts: Vec::new(),
            still: Default::default(),
            moving: Default::default(),
        }
    }

    /// Begins a frame.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, needs: Needs) {
        self.parts.retain(|(whole, _)| needs.glass && scene.still.contains(whole));
        self.still.iter_mut().for_each(Vec::clear);
        let [still_solids, still_glass] = &mut self.still;
        for batch in &scene.still {
            if needs.glass && self.parts.iter().all(|(whole, _)| whole != batch) {
                self.parts.push((batch.clone(), split(batch)));
            }
            let found = self.parts.iter().find(|(whole, _)| whole == batch);
            still_solids.push(found.map_or(batch, |(_, [solid, _])| solid).clone());
            still_glass.extend(found.map(|(_, [_, glass])| glass.clone()));
        }

        self.moving.iter_mut().for_each(Vec::clear);
        let [solids, heroes, glass] = &mut self.moving;
        let has_heroes = needs.heroes && scene.reveals_players;
        // If they are all one layer, nothing is copied.
        let solids = if needs.glass || has_heroes {
            for &cube in &scene.moving {
                match cube {
                    _ if needs.glass && cube.material.sees_behind() => glass.push(cube),
                    Cube { role: Role::Player, .. } if has_heroes => heroes.push(cube),
                    _ => solids.push(cube),
                }
            }
            solids
        } else {
            &scene.moving
        };
        self.solid.update(encoder, still_solids, solids, needs.culling);
        // Their outline is made of the faces that look away.
        self.heroes.update(encoder, &[], heroes, Culling::Off);
        self.glass.update(encoder, still_glass, glass, needs.culling);
    }

    pub fn all(&mut self) -> [&mut Cubes; 3] {
        [&mut self.solid, &mut self.heroes, &mut self.glass]
    }
}

fn split(batch: &Batch) -> [Batch; 2] {
    let sees_behind = |cube: &Cube| cube.material.sees_behind();
    if !batch.cubes().iter().any(sees_behind) {
        return [batch.clone(), Batch::default()];
    }
    let (glass, solid): (Vec<_>, Vec<_>) = batch.cubes().iter().copied().partition(sees_behind);
    [solid.into(), glass.into()]
}
