//! Turns the overlay's panels, lines and text into quads. A letter carries its own dots, so there is no atlas.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::{Gpu, Pipelines};
use crate::scene::{Colour, Label, Overlay, Shape, font};

const OUTLINE: Colour = Colour::hex(0x120e24);
/// Unifont's characters are this many dots tall, and stand this far down.
const UNIFONT_ROWS: f32 = 16.0;
const UNIFONT_FOOT: f32 = 14.0;
/// Beyond this many, which no screen could show, quads are dropped.
const MOST_QUADS: usize = 1 << 20;

/// `OverlayQuad` in `shaders/passes/overlay.wgsl`. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Quad {
    middle: Vec2,
    /// The direction of its width.
    axis: Vec2,
    half_size: Vec2,
    /// The radius of a panel's corners, or the size of a letter's dots.
    form: Vec2,
    colour: [u8; 4],
    rows: [u16; 16],
    /// How far a letter's dots swell, to make its outline.
    swell: Vec2,
}

pub(super) const QUADS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Uint32x4, 4 => Uint32x4, 5 => Float32x2],
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Panel,
    Letter,
}

/// The overlay of one frame.
#[derive(Default)]
pub(super) struct Quads {
    screen: Vec2,
    quads: Vec<Quad>,
    /// Neighbours of one kind are drawn in one call.
    runs: Vec<(Kind, Range<u32>)>,
    buffer: Option<wgpu::Buffer>,
}

impl Quads {
    /// Lays `overlay` out on a screen of `size` pixels, and uploads it.
    pub fn prepare(&mut self, gpu: &Gpu, overlay: &Overlay, size: UVec2) {
        self.quads.clear();
        self.runs.clear();
        self.screen = size.as_vec2();
        let scale = (self.screen / overlay.size()).min_element();
        for shape in overlay.shapes() {
            match *shape {
                Shape::Panel { rect, radius, colour } => {
                    let half_size = rect.size() * scale / 2.0;
                    self.rounded(rect.centre() * scale, Vec2::X, half_size, radius * scale, colour);
                }
                Shape::Line { from, to, width, colour } => {
                    let half_size = Vec2::new(from.distance(to) + width, width) * scale / 2.0;
                    self.rounded(
                        from.midpoint(to) * scale,
                        (to - from).normalize_or(Vec2::X),
                        half_size,
                        f32::MAX,
                        colour,
                    );
                }
                Shape::Text { label, ref words } => {
                    self.text(
                        Label { at: label.at * scale, size: label.size * scale, ..label },
                        overlay.words(words),
                    );
                }
            }
        }
        let bytes: &[u8] = bytemuck::cast_slice(&self.quads);
        if !bytes.is_empty() {
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let buffer = self.buffer.get_or_insert_with(|| {
                gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("overlay"),
                    size: bytes.len().next_power_of_two() as u64,
                    usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                })
            });
            gpu.queue.write_buffer(buffer, 0, bytes);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.quads.is_empty()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines) {
        let Some(buffer) = &self.buffer else { return };
        pass.set_vertex_buffer(0, buffer.slice(..));
        for (kind, quads) in &self.runs {
            pass.set_pipeline(if *kind == Kind::Panel { &pipelines.panels } else { &pipelines.letters });
            pass.draw(0..4, quads.clone());
        }
    }

    fn rounded(&mut self, middle: Vec2, axis: Vec2, half_size: Vec2, radius: f32, Colour(colour): Colour) {
        if half_size.min_element() > 0.0 {
            let form = Vec2::splat(radius.min(half_size.min_element()).max(0.0));
            self.push(Kind::Panel, Quad { middle, axis, half_size, form, colour, ..Quad::default() });
        }
    }

    /// Adds a label whose place and size are in pixels.
    fn text(&mut self, label: Label, text: &str) {
        let dot = label.size / font::CAPITAL_DOTS as f32;

        // Starting on a whole pixel makes every edge sharp when a dot is a whole number of them.
        let corner = label.bounds(text).min.round();
        let letters = || {
            font::layout(text)
                .filter_map(|(left, character)| letter(character, corner + Vec2::X * left as f32 * dot, dot))
        };
        if label.outlined {
            let opacity = f32::from(label.colour.0[3]) / 255.0;
            for quad in letters() {
                // Half a dot all round and more below, like a shadow. The shader reaches one dot at most.
                let swell = Vec2::new((quad.form.x / 2.0).ceil(), quad.form.y.floor().max(1.0));
                let middle = quad.middle + Vec2::Y * (swell.y - swell.x).max(0.0);
                self.push(
                    Kind::Letter,
                    Quad { middle, swell, colour: OUTLINE.faded(opacity * opacity).0, ..quad },
                );
            }
        }
        for quad in letters() {
            self.push(Kind::Letter, Quad { colour: label.colour.0, ..quad });
        }
    }

    fn push(&mut self, kind: Kind, quad: Quad) {
        let reach = (quad.half_size + quad.swell).length() + 1.0;
        let on_screen = (quad.middle + reach).min(self.screen - quad.middle + reach).cmpgt(Vec2::ZERO).all();
        if on_screen && quad.colour[3] > 0 && self.quads.len() < MOST_QUADS {
            let index = self.quads.len() as u32;
            self.quads.push(quad);
            match self.runs.last_mut() {
                Some((last, run)) if *last == kind => run.end += 1,
                _ => self.runs.push((kind, index..index + 1)),
            }
        }
    }
}

/// The quad of a character whose capitals would start at `corner`, with dots `dot` pixels wide.
fn letter(character: char, corner: Vec2, dot: f32) -> Option<Quad> {
    let (rows, dots, dot, corner) = match font::glyph(character) {
        _ if character.is_whitespace() || character.is_control() => return None,
        Some(glyph) => (glyph.rows, Vec2::new(glyph.width as f32, font::ALL_DOTS as f32), dot, corner),
        None => {
            let (rows, width) =
                match unifont::get_glyph(character).or(unifont::get_glyph(char::REPLACEMENT_CHARACTER))? {
                    unifont::Glyph::Halfwidth(rows) => (rows.map(|row| u16::from(row) << 8), 8.0),
                    unifont::Glyph::Fullwidth(rows) => (*rows, 16.0),
                };
            // As large as fits the room that the font leaves for it, standing on the same line.
            let own_dot = dot * (font::advance(character) as f32 / width).min(0.7);
            let drop = dot * font::CAPITAL_DOTS as f32 - own_dot * UNIFONT_FOOT;
            (font::embolden(rows), Vec2::new(width, UNIFONT_ROWS), own_dot, corner + Vec2::Y * drop)
        }
    };
    let half_size = dots * dot / 2.0;
    Some(Quad {
        middle: corner + half_size,
        axis: Vec2::X,
        half_size,
        form: Vec2::splat(dot),
        rows,
        ..Quad::default()
    })
}
