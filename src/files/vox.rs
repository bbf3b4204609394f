//! MagicaVoxel's `.vox` files. `dot_vox` reads all but the voxels, which we take a model at a time, since they
//! may be hundreds of megabytes. We check it all and compose the scene.

mod graph;
mod survey;

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use dot_vox::DotVoxData;

use crate::problem::Problem;
use crate::scene::model::{Model, Piece, Voxel};
use crate::scene::{Colour, Material, Paint};
use survey::Survey;

/// The largest file of `assets/` that is read. A solid block of the editor's largest size is half of this.
pub(super) const MOST_BYTES: u64 = 128 << 20;

/// Reads a model from anywhere.
pub fn read_model(path: &Path) -> Result<Model, Problem> {
    let model = File::open(path).map_err(unreadable).and_then(|file| compose(BufReader::new(file)));
    model.map_err(|cause| Problem::new(cause).in_file(path.display()))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Model, Problem> {
    compose(Cursor::new(bytes)).map_err(Problem::new)
}

fn compose(mut file: impl Read + Seek) -> Result<Model, String> {
    let survey = Survey::of(&mut file)?;
    let data = dot_vox::load_bytes(&survey.without_voxels).ok().filter(|data| survey.agrees_with(data));
    let data = data.ok_or_else(|| damaged("a model, node or layer cannot be read"))?;
    let (frames, paints) = (graph::frames(&data, &survey)?, paints(&data, &survey));
    let lists =
        survey.models.iter().zip(&data.models).map(|(&list, model)| voxels(&mut file, list, model.size));
    Model::new(Piece::all(lists, &paints)?, frames, paints)
}

fn unreadable(error: std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::UnexpectedEof => survey::cut_short(),
        _ => format!("cannot read it: {error}"),
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this model is damaged: {cause}")
}

/// Reads so many voxels from a place in the file. There paints count from 1, and here from 0.
fn voxels(
    file: &mut (impl Read + Seek),
    (start, count): (u64, usize),
    size: dot_vox::Size,
) -> Result<Vec<Voxel>, String> {
    let (sides, mut voxels) = ([size.x, size.y, size.z], vec![[0; 4]; count]);
    file.seek(SeekFrom::Start(start))
        .and_then(|_| file.read_exact(voxels.as_flattened_mut()))
        .map_err(unreadable)?;
    for [x, y, z, paint] in &mut voxels {
        if u32::from(*x) >= size.x || u32::from(*y) >= size.y || u32::from(*z) >= size.z {
            return Err(damaged(format!("the voxel at {:?} lies outside the size {sides:?}", [*x, *y, *z])));
        }
        *paint = paint.saturating_sub(1);
    }
    Ok(voxels)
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
