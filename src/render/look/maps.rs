//! A look's images and buffers, as it declares them.

use std::io::Cursor;

use glam::{UVec2, Vec4};
use strum::VariantNames;

use super::OWN;
use super::directives::Directive;
use crate::problem::{Problem, unknown};
use crate::render::look_maps;
use crate::source::{Binary, Shaders};

/// Of each. With the engine's own textures that makes the sixteen that every adapter can bind.
const MOST: usize = 4;
const LONGEST_SIDE: u32 = 4096;

/// What an image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Sampling {
    /// Colours, which repeat, with mipmaps.
    Texture,
    /// The same with hard edges, for pixel art.
    Pixels,
    /// Colours that do not repeat.
    Table,
    /// Plain numbers that repeat, such as noise.
    Data,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub name: String,
    pub usage: Sampling,
    pub size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl Image {
    /// Reads the file that a directive names in quotes, and adds it to a look's `images`.
    pub(super) fn add(
        images: &mut Vec<Self>,
        shaders: &Shaders,
        directive: &Directive,
        [name, quoted, usage]: [&str; 3],
    ) -> Result<(), Problem> {
        let usage =
            usage.parse().map_err(|_| directive.problem(unknown("use", usage, Sampling::VARIANTS)))?;
        if images.len() == MOST {
            return Err(directive.problem(format!("a look may have {MOST} images at most")));
        } else if quoted.ends_with('"') && !quoted.to_lowercase().ends_with(".png\"") {
            return Err(directive.problem("an image has to be a PNG, with a name that ends in .png"));
        }
        let Binary { path, bytes } =
            directive.find(&shaders.images, quoted)?.1.as_ref().map_err(Problem::clone)?;
        let (size, texels) = decode(bytes).map_err(|cause| Problem::new(cause).in_file(path))?;
        images.push(Self { name: name.to_owned(), usage, size, texels });
        Ok(())
    }

    fn has_mipmaps(&self) -> bool {
        matches!(self.usage, Sampling::Texture | Sampling::Pixels)
    }

    /// How many levels it has, and their texels, each level half the size of the one before.
    pub fn with_mipmaps(&self) -> (u32, Vec<[u8; 4]>) {
        let (mut texels, mut size, mut levels) = (self.texels.clone(), self.size, 1);
        while self.has_mipmaps() && size != UVec2::ONE {
            let (start, half) = (texels.len() - size.element_product() as usize, (size / 2).max(UVec2::ONE));
            for at in (0..half.y).flat_map(|y| (0..half.x).map(move |x| UVec2::new(x, y))) {
                // Squares of sRGB are near enough to amounts of light.
                let light = |corner: UVec2| {
                    let from = (at * 2 + corner).min(size - 1);
                    let texel =
                        Vec4::from(texels[start + (from.y * size.x + from.x) as usize].map(f32::from));
                    texel * texel.with_w(1.0)
                };
                let mean =
                    [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(light).iter().sum::<Vec4>() / 4.0;
                texels.push((mean.sqrt().with_w(mean.w) + 0.5).to_array().map(|part| part as u8));
            }
            (size, levels) = (half, levels + 1);
        }
        (levels, texels)
    }
}

fn decode(bytes: &[u8]) -> Result<(UVec2, Vec<[u8; 4]>), String> {
    let damaged = |error| format!("this cannot be read as a PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let size = UVec2::from(decoder.read_header_info().map_err(damaged)?.size());
    if size.max_element() > LONGEST_SIDE {
        return Err(format!("it is {} by {} pixels, and the limit is {LONGEST_SIDE} a side", size.x, size.y));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let texels = match frame.color_type {
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        _ => samples.as_chunks().0.to_vec(),
    };
    Ok((UVec2::new(frame.width, frame.height), texels))
}

/// A texture of floats, which the look's function of the same name draws in every frame.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub name: String,
    extent: Extent,
    /// Whether anything on the screen depends on it. If not, it is never drawn.
    pub is_read: bool,
}

#[derive(Clone, Copy, Debug)]
enum Extent {
    /// This share of the screen's width and height.
    Scale(f32),
    Pixels(UVec2),
}

impl Buffer {
    /// Adds one to a look's `buffers`. Its extent is such as `0.5` or `256x144`.
    pub(super) fn add(buffers: &mut Vec<Self>, name: &str, extent: &str) -> Result<(), String> {
        let side = |side: &str| side.parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
        let extent = match extent.split_once(['x', 'X']) {
            Some((width, height)) => side(width).zip(side(height)).map(|size| Extent::Pixels(size.into())),
            None => extent.parse().ok().filter(|&scale| scale > 0.0 && scale <= 1.0).map(Extent::Scale),
        };
        let extent = extent.ok_or(format!(
            "a buffer's size is a share of the screen, up to 1, or such as 256x144, up to {LONGEST_SIDE} a side"
        ))?;
        if buffers.len() == MOST {
            return Err(format!("a look may have {MOST} buffers at most"));
        }
        buffers.push(Self { name: name.to_owned(), extent, is_read: false });
        Ok(())
    }

    pub fn size(&self, screen: UVec2) -> UVec2 {
        match self.extent {
            _ if !self.is_read => UVec2::ONE,
            Extent::Scale(scale) => (screen.as_vec2() * scale).round().as_uvec2(),
            Extent::Pixels(size) => size,
        }
    }
}

/// The names of the functions that read an image or a buffer.
pub(super) fn reader_names(name: &str) -> [String; 3] {
    ["at", "size", "texel"].map(|end| format!("{name}_{end}"))
}

/// The WGSL that binds images and buffers, with the functions that read each.
pub(super) fn readers(images: &[Image], buffers: &[Buffer]) -> String {
    let all = images
        .iter()
        .map(|it| (&it.name, it.has_mipmaps()))
        .chain(buffers.iter().map(|it| (&it.name, false)));
    let read = |(slot, (name, has_mipmaps)): (usize, (&String, bool))| {
        let ([at, size, texel], prefix) = (reader_names(name), look_maps::PREFIX);
        let (map, sampler) = (format!("{prefix}map_{slot}"), format!("{prefix}sampler_{slot}"));
        let (sample, level) =
            if has_mipmaps { ("textureSample", "") } else { ("textureSampleLevel", ", 0.0") };
        format!(
            "fn {at}{OWN}(uv: vec2f) -> vec4f {{ return {sample}({map}, {sampler}, uv{level}); }}
            fn {size}{OWN}() -> vec2f {{ return vec2f(textureDimensions({map})); }}
            fn {texel}{OWN}(at: vec2i) -> vec4f {{
                return textureLoad({map}, clamp(at, vec2i(0), vec2i(textureDimensions({map})) - 1), 0);
            }}\n"
        )
    };
    look_maps::declarations(images.len() + buffers.len()) + &String::from_iter(all.enumerate().map(read))
}
