//! MagicaVoxel's `.vox` files. `dot_vox` reads the chunks; we check them and compose the scene.

mod graph;
mod survey;

use std::path::Path;

use dot_vox::DotVoxData;

use super::read;
use crate::problem::Problem;
use crate::scene::model::{Model, Piece, Voxel};
use crate::scene::{Colour, Material, Paint};
use survey::Survey;

/// The largest file that is read. A solid block of the editor's largest size is half of this.
pub(super) const MOST_BYTES: u64 = 128 << 20;

/// Reads a model from anywhere.
pub fn read_model(path: &Path) -> Result<Model, Problem> {
    parse(&read(path, MOST_BYTES)?).map_err(|problem| problem.in_file(path.display()))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Model, Problem> {
    let survey = Survey::of(bytes).map_err(Problem::new)?;
    let data = dot_vox::load_bytes(bytes).ok().filter(|data| survey.agrees_with(data));
    let data = data.ok_or_else(|| damaged("a model, node or layer cannot be read")).map_err(Problem::new)?;
    compose(data, &survey).map_err(Problem::new)
}

fn compose(data: DotVoxData, survey: &Survey) -> Result<Model, String> {
    let (frames, paints) = (graph::frames(&data, survey)?, paints(&data, survey));
    let lists: Result<Vec<_>, _> = data.models.into_iter().map(voxels).collect();
    Model::new(Piece::all(lists?, &paints), frames, paints)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this model is damaged: {cause}")
}

fn voxels(dot_vox::Model { size, voxels }: dot_vox::Model) -> Result<Vec<Voxel>, String> {
    let sides = [size.x, size.y, size.z];
    let checked = |dot_vox::Voxel { x, y, z, i }| {
        let is_inside = [x, y, z].into_iter().zip(sides).all(|(at, side)| u32::from(at) < side);
        let outside = || damaged(format!("the voxel at {:?} lies outside the size {sides:?}", [x, y, z]));
        is_inside.then_some([x, y, z, i]).ok_or_else(outside)
    };
    voxels.into_iter().map(checked).collect()
}

/// `dot_vox` numbers a voxel's paint from 0, but materials keep the file's numbers, from 1.
fn paints(data: &DotVoxData, survey: &Survey) -> [Paint; 256] {
    let mut paints = [Paint::from(Colour::WHITE); 256];
    for (paint, colour) in paints.iter_mut().zip(&data.palette) {
        paint.colour = Colour([colour.r, colour.g, colour.b, u8::MAX]);
    }
    let materials = data.materials.iter().map(|material| (material.id, material_of(material)));
    for (number, material) in survey.old_materials.iter().copied().chain(materials) {
        if let Some(paint) = number.checked_sub(1).and_then(|index| paints.get_mut(index as usize)) {
            paint.material = material;
        }
    }
    paints
}

fn material_of(material: &dot_vox::Material) -> Material {
    match material.material_type() {
        Some("_emit") if material.emission().or(material.weight()) != Some(0.0) => Material::Glow,
        Some("_metal") => Material::Metal,
        Some("_glass") => Material::Glass,
        Some("_blend") if material.transparency().or(material.opacity()) > Some(0.0) => Material::Glass,
        Some("_blend" | "_plastic") => Material::Gloss,
        _ => Material::Matte,
    }
}

#[cfg(test)]
mod tests;
