//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::element::Element;
use crate::problem::Problem;

/// How a layer's `data` is written.
pub(super) struct Encoding {
    encoding: Option<String>,
    compression: Option<String>,
}

impl Encoding {
    pub fn of(data: &Element) -> Self {
        Self { encoding: data.text("encoding"), compression: data.text("compression") }
    }

    /// The `count` numbers that `content` holds, which is the `data` itself or one of its chunks.
    pub fn numbers(&self, content: &Element, count: usize) -> Result<Vec<u32>, Problem> {
        let numbers: Vec<u32> = match self.encoding.as_deref() {
            Some("csv") => {
                let cells = content.inner.trim().trim_end_matches(',').split(',').map(str::trim);
                let number = |cell: &str| {
                    cell.parse().map_err(|_| content.problem_at(cell, "this is not a tile's number"))
                };
                cells.take(count + 1).map(number).collect::<Result<_, _>>()?
            }
            Some("base64") => {
                let bytes =
                    unpack(content.inner, self.compression.as_deref(), (count + 1) * size_of::<u32>())
                        .map_err(|error| {
                            content.problem(format!("this layer cannot be unpacked: {error}"))
                        })?;
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
            Some(other) => {
                return Err(content.problem(format!("unknown encoding `{other}`: choose CSV or Base64")));
            }
            None => content
                .all("tile")
                .map(|tile| Ok(tile.number("gid")?.unwrap_or(0)))
                .collect::<Result<_, _>>()?,
        };
        match numbers.len() {
            found if found > count => {
                Err(content.problem(format!("this has more than the {count} tiles of its size")))
            }
            found if found < count => {
                Err(content.problem(format!("this has only {found} of the {count} tiles of its size")))
            }
            _ => Ok(numbers),
        }
    }
}

/// No more than `most_bytes` are ever unpacked. JSON may have a backslash before each `/`.
fn unpack(
    text: &str,
    compression: Option<&str>,
    most_bytes: usize,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed =
        STANDARD.decode(text.split(|it: char| it.is_ascii_whitespace() || it == '\\').collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
        Some(other) => return Err(format!("unknown compression `{other}`: choose gzip, zlib or zstd").into()),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
