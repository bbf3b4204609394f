//! A walk over a file's chunks before `dot_vox` reads them. That crate recurses into nested chunks,
//! passes over damaged ones in silence, and drops the numbers of nodes and layers.

use dot_vox::DotVoxData;

use super::damaged;
use crate::scene::Material;

/// The most bytes of a file that are not voxels: nodes, materials, cameras and the like.
const MOST_OTHER_BYTES: usize = 4 << 20;
const HEADER_BYTES: usize = 12;
const PALETTE_BYTES: usize = 4 * 256;
/// The kinds of a `MATT` chunk: diffuse, metal, glass and emissive.
const OLD_MATERIALS: [Material; 4] = [Material::Matte, Material::Metal, Material::Glass, Material::Glow];

#[derive(Default)]
pub(super) struct Survey {
    /// The number of each node, in the file's order.
    pub nodes: Vec<u32>,
    /// The number of each layer, in the file's order.
    pub layers: Vec<u32>,
    /// From before version 0.99 of the editor, by the numbers of their colours.
    pub old_materials: Vec<(u32, Material)>,
    sizes: usize,
    models: usize,
}

impl Survey {
    pub fn of(bytes: &[u8]) -> Result<Self, String> {
        let after_magic = bytes.strip_prefix(b"VOX ").ok_or("this is not a MagicaVoxel model")?;
        let main = Chunk::take(&mut after_magic.get(size_of::<u32>()..).unwrap_or_default())?;
        if main.name != b"MAIN" {
            return Err(damaged("it has no MAIN chunk"));
        }
        let (mut survey, mut rest, mut other_bytes) = (Self::default(), main.children, 0);
        while !rest.is_empty() {
            let Chunk { name, content, children } = Chunk::take(&mut rest)?;
            if !children.is_empty() || !name.is_ascii() {
                return Err(damaged(format!("its `{}` chunk is malformed", name.escape_ascii())));
            }
            other_bytes += HEADER_BYTES + if name == b"XYZI" { 0 } else { content.len() };
            if other_bytes > MOST_OTHER_BYTES {
                let limit = MOST_OTHER_BYTES >> 20;
                return Err(format!("its nodes and settings are larger than the limit of {limit} MiB"));
            }
            match name {
                b"SIZE" => survey.sizes += 1,
                b"XYZI" => survey.models += 1,
                b"nTRN" | b"nGRP" | b"nSHP" => survey.nodes.push(word(content, 0)?),
                b"LAYR" => survey.layers.push(word(content, 0)?),
                b"RGBA" if content.len() != PALETTE_BYTES => return Err(damaged("its palette is malformed")),
                b"MATT" => {
                    let material = OLD_MATERIALS.get(word(content, 1)? as usize).copied();
                    survey.old_materials.push((word(content, 0)?, material.unwrap_or_default()));
                }
                _ => {}
            }
        }
        Ok(survey)
    }

    /// Whether `dot_vox` could read every model, node and layer.
    pub fn agrees_with(&self, data: &DotVoxData) -> bool {
        [self.sizes, self.models, self.nodes.len(), self.layers.len()]
            == [data.models.len(), data.models.len(), data.scenes.len(), data.layers.len()]
    }
}

struct Chunk<'a> {
    name: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

impl<'a> Chunk<'a> {
    /// Takes one from the front of `bytes`.
    fn take(bytes: &mut &'a [u8]) -> Result<Self, String> {
        let mut take = |length: usize| bytes.split_off(..length).ok_or_else(cut_short);
        let header = take(HEADER_BYTES)?;
        let (content, children) = (take(word(header, 1)? as usize)?, take(word(header, 2)? as usize)?);
        Ok(Self { name: &header[..4], content, children })
    }
}

fn word(bytes: &[u8], index: usize) -> Result<u32, String> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word)).ok_or_else(cut_short)
}

fn cut_short() -> String {
    damaged("it is cut short")
}
