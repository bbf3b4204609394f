//! Sorts a scene's cubes by when they are drawn: solids, then heroes, and last what sees behind it.

use super::plan::Needs;
use super::{Cubes, Culling, Gpu, View};
use crate::scene::{Batch, Cube, Role, Scene};

/// Cubes that are drawn together.
pub(super) struct Layer {
    pub cubes: Cubes,
    still: Vec<Batch>,
    moving: Vec<Cube>,
}

pub(super) struct Layers {
    pub solid: Layer,
    pub heroes: Layer,
    pub glass: Layer,
    /// Each batch of the scene, with its solid part and its glass.
    parts: Vec<(Batch, [Batch; 2])>,
    /// If not, the scene is all one layer, and nothing is copied.
    is_sorted: bool,
}

impl Layers {
    pub fn new(gpu: &Gpu) -> Self {
        let layer = || Layer { cubes: Cubes::new(gpu), still: Vec::new(), moving: Vec::new() };
        Self { solid: layer(), heroes: layer(), glass: layer(), parts: Vec::new(), is_sorted: false }
    }

    /// Begins a frame. The heroes are few, so they are uploaded once, whole, for all of its views.
    pub fn sort(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, needs: Needs, camera: &View) {
        let Self { solid, heroes, glass, parts, .. } = self;
        for layer in [&mut *solid, heroes, glass] {
            layer.still.clear();
            layer.moving.clear();
        }
        let has_heroes = needs.heroes && scene.reveals_players;
        self.is_sorted = needs.glass || has_heroes;
        parts.retain(|(whole, _)| needs.glass && scene.still.contains(whole));
        for batch in scene.still.iter().filter(|_| self.is_sorted) {
            if needs.glass && parts.iter().all(|(whole, _)| whole != batch) {
                parts.push((batch.clone(), split(batch)));
            }
            let found = parts.iter().find(|(whole, _)| whole == batch);
            solid.still.push(found.map_or(batch, |(_, [solid, _])| solid).clone());
            glass.still.extend(found.map(|(_, [_, glass])| glass.clone()));
        }
        for &cube in if self.is_sorted { &scene.moving[..] } else { &[] } {
            match cube {
                _ if needs.glass && cube.material.sees_behind() => glass.moving.push(cube),
                Cube { role: Role::Player, .. } if has_heroes => heroes.moving.push(cube),
                _ => solid.moving.push(cube),
            }
        }
        heroes.cubes.cull(encoder, &[], &heroes.moving, &View { culling: Culling::Off, ..*camera });
        glass.cubes.cull(encoder, &glass.still, &glass.moving, camera);
    }

    /// Chooses the solids that the next pass draws.
    pub fn cull_solids(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, view: &View) {
        let Layer { cubes, still, moving } = &mut self.solid;
        match self.is_sorted {
            true => cubes.cull(encoder, still, moving, view),
            false => cubes.cull(encoder, &scene.still, &scene.moving, view),
        }
    }

    /// Draws the solids and the heroes.
    pub fn draw_opaque(&self, pass: &mut wgpu::RenderPass) {
        self.heroes.cubes.draw(pass);
        self.solid.cubes.draw(pass);
    }

    pub fn all(&self) -> [&Cubes; 3] {
        [&self.solid.cubes, &self.heroes.cubes, &self.glass.cubes]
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
