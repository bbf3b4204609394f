//! A walk over a file's chunks before `dot_vox` reads them. That crate recurses into nested chunks,
//! passes over damaged ones in silence, and drops the numbers of nodes and layers.

use std::io::{Read, Seek, SeekFrom};

use dot_vox::DotVoxData;

use super::{damaged, unreadable};
use crate::scene::Material;

const MOST_BYTES: u64 = 1 << 30;
/// The most voxels in one model, which fill the editor's largest.
const MOST_VOXELS: usize = 1 << 24;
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
    /// Where in the file each model's voxels start, and how many they are.
    pub models: Vec<(u64, usize)>,
    /// The file, with every model empty.
    pub without_voxels: Vec<u8>,
    sizes: usize,
}

impl Survey {
    pub fn of(file: &mut (impl Read + Seek)) -> Result<Self, String> {
        let length = file
            .seek(SeekFrom::End(0))
            .and_then(|length| file.rewind().map(|()| length))
            .map_err(unreadable)?;
        if length > MOST_BYTES {
            return Err(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20));
        } else if take(file, 4.min(length as usize))? != b"VOX " {
            return Err("this is not a MagicaVoxel model".into());
        }
        let (version, main) = (take(file, 4)?, take(file, HEADER_BYTES)?);
        if !main.starts_with(b"MAIN") {
            return Err(damaged("it has no MAIN chunk"));
        }
        let mut at = file.seek(SeekFrom::Current(word(&main, 1)?.into())).map_err(unreadable)?;
        let (end, mut survey, mut chunks) = (at + u64::from(word(&main, 2)?), Self::default(), Vec::new());
        while at < end {
            let header = take(file, HEADER_BYTES)?;
            let (name, size) = (&header[..4], word(&header, 1)? as usize);
            at += (HEADER_BYTES + size) as u64;
            if at > end || end > length {
                return Err(cut_short());
            } else if word(&header, 2)? != 0 || !name.is_ascii() {
                return Err(damaged(format!("its `{}` chunk is malformed", name.escape_ascii())));
            } else if chunks.len() + if name == b"XYZI" { 0 } else { size } > MOST_OTHER_BYTES {
                let limit = MOST_OTHER_BYTES >> 20;
                return Err(format!("its nodes and settings are larger than the limit of {limit} MiB"));
            }
            let content =
                &if name == b"XYZI" { survey.skip_voxels(file, size, at)? } else { take(file, size)? };
            chunks.extend(chunk(name, content, &[]));
            match name {
                b"SIZE" => survey.sizes += 1,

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
        survey.without_voxels = [b"VOX ".to_vec(), version, chunk(b"MAIN", &[], &chunks)].concat();
        Ok(survey)
    }

    /// Notes where the voxels of a chunk are, goes on to its `end`, and gives the content of an empty one.
    fn skip_voxels(
        &mut self,
        file: &mut (impl Read + Seek),
        size: usize,
        end: u64,
    ) -> Result<Vec<u8>, String> {
        let count = word(&take(file, 4)?, 0)? as usize;
        if count > MOST_VOXELS || 4 + 4 * count > size {
            return Err(damaged(format!("a model cannot have the {count} voxels that it claims")));
        }
        self.models.push((end - size as u64 + 4, count));
        file.seek_relative(size as i64 - 4).map(|()| vec![0; 4]).map_err(unreadable)
    }

    /// Whether `dot_vox` could read every model, node and layer.
    pub fn agrees_with(&self, data: &DotVoxData) -> bool {
        [self.sizes, self.models.len(), self.nodes.len(), self.layers.len()]
            == [data.models.len(), data.models.len(), data.scenes.len(), data.layers.len()]
    }
}

fn take(file: &mut impl Read, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = vec![0; length];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(unreadable)
}

fn chunk(name: &[u8], content: &[u8], children: &[u8]) -> Vec<u8> {
    let lengths = [content, children].map(|part| (part.len() as u32).to_le_bytes());
    [name, lengths.as_flattened(), content, children].concat()
}

fn word(bytes: &[u8], index: usize) -> Result<u32, String> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word)).ok_or_else(cut_short)
}

pub(super) fn cut_short() -> String {
    damaged("it is cut short")
}
