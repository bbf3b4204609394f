//! Where boxes lie on the screen, and which of their triangles fall between pixels.

use glam::{BVec4A, Mat4, UVec2, Vec2, Vec3A};

use super::packed::PACKING_ERROR;
use super::wide::{Bodies, Four, Triple, dot, each_axis, reach};

/// The rasteriser rounds corners to a fine grid, so an edge may be this far out, in pixels.
const ROUNDING: f32 = 1.0 / 64.0;
/// A box that fits among so many pixels each way has each of them tried.
const TINY: usize = 2;
/// The side of the squares that rasterisers work through.
const TILE_PIXELS: f32 = 64.0;

/// A view's projection, in pixels whose centres are whole numbers.
pub struct Screen {
    pub from_world: Mat4,
    /// The rows of that matrix, with each number four times.
    rows: [(Triple, Four); 4],
    last_pixel: Vec2,
    /// How far from a pixel's centre its samples may be.
    spread: f32,
}

/// Where four boxes lie on the screen.
pub struct Footprints {
    centre: [Four; 2],
    /// How far right and up each half edge reaches, ignoring perspective within the box.
    right: Triple,
    up: Triple,
    /// How far out that may be.
    error: Four,
    /// The first column and row of pixels that a box may touch, and a bound on the last.
    pub min: [Four; 2],
    pub max: [Four; 2],
    /// No part of a box has a greater depth, which is to say is nearer.
    pub nearest: Four,
}

impl Screen {
    pub fn new(clip_from_world: Mat4, size: UVec2, samples: u32) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let half = size.as_vec2() / 2.0;
        let rows = [x * half.x + w * (half.x - 0.5), y * half.y + w * (half.y - 0.5), z, w];
        Self {
            from_world: Mat4::from_cols(rows[0], rows[1], z, w).transpose(),
            rows: rows.map(|row| (each_axis(|axis| Four::splat(row[axis])), Four::splat(row.w))),
            last_pixel: size.as_vec2() - 1.0,
            spread: if samples > 1 { 0.5 } else { 0.0 },
        }
    }

    /// Whether a triangle shows only if it covers the centre of a pixel.
    pub fn samples_centres(&self) -> bool {
        self.spread == 0.0
    }

    /// The number of the square of the screen where `point` is seen.
    #[inline]
    pub fn tile(&self, point: Vec3A) -> u16 {
        let at = self.from_world.project_point3a(point) / TILE_PIXELS;
        u16::from_le_bytes([at.x as u8, at.y as u8])
    }

    #[inline(always)]
    pub fn footprints(&self, bodies: &Bodies) -> Footprints {
        let project = |row: usize| dot(self.rows[row].0, bodies.centre) + self.rows[row].1;
        let along_edges = |direction: Triple| {
            let local = bodies.local(direction);
            each_axis(|axis| local[axis] * bodies.half[axis])
        };
        // Perspective divides by w, which differs by up to `bulge` within a box.
        let (w, toward_w) = (project(3), self.rows[3].0);
        let bulge = reach(along_edges(toward_w)) * (1.0 + PACKING_ERROR);
        // A box that reaches behind the eye has no proper footprint, and is taken to fill the screen.
        let in_front = w.cmpgt(bulge);
        let (shrink, magnify) = (Four::select(in_front, w.recip(), Four::ZERO), (w - bulge).recip());
        let [(x, right), (y, up), (z, nearer)] = each_axis(|row| {
            let centre = project(row) * shrink;
            (
                centre,
                along_edges(each_axis(|axis| (self.rows[row].0[axis] - toward_w[axis] * centre) * shrink)),
            )
        });

        let longest = reach(right).max(reach(up));
        let rounding = longest * PACKING_ERROR + ROUNDING;
        let or_endless = |reach: Four| Four::select(in_front, reach, Four::INFINITY);
        let wide = or_endless(reach(right) * w * magnify + rounding + self.spread);
        let high = or_endless(reach(up) * w * magnify + rounding + self.spread);
        Footprints {
            centre: [x, y],
            right,
            up,
            error: or_endless(longest * bulge * magnify + rounding),
            min: [(x - wide).max(Four::ZERO).ceil(), (y - high).max(Four::ZERO).ceil()],
            max: [
                (x + wide).min(Four::splat(self.last_pixel.x)),
                (y + high).min(Four::splat(self.last_pixel.y)),
            ],
            nearest: or_endless(z + reach(nearer) * w * magnify),
        }
    }
}

impl Footprints {
    /// Which boxes may touch a pixel at all.
    #[inline]
    pub fn on_screen(&self) -> BVec4A {
        self.min[0].cmple(self.max[0]) & self.min[1].cmple(self.max[1])
    }

    /// Which boxes are small enough for [`Footprints::halves_on_pixels`].
    #[inline]
    pub fn tiny(&self) -> BVec4A {
        (self.max[0] - self.min[0])
            .max(self.max[1] - self.min[1])
            .max(self.error)
            .cmplt(Four::splat(TINY as f32))
    }

    /// For the face at the `side` (1 or -1) of `axis`, whether each of its two triangles may cover the
    /// centre of a pixel.
    #[inline]
    pub fn halves_on_pixels(&self, axis: usize, side: Four) -> [BVec4A; 2] {
        let edge = |step: usize| (self.right[(axis + step) % 3], self.up[(axis + step) % 3]);
        let (normal, across, along) = (edge(0), edge(1), edge(2));
        // The face is a parallelogram. Within it u and v run from minus `area` to `area`, in the
        // directions that they have in the shader, and its diagonal is where they add up to nothing.
        let area = across.0 * along.1 - across.1 * along.0;
        let (area, flip) = (area.abs(), Four::ONE.copysign(area));
        let u_per_pixel = (along.1 * flip * side, -along.0 * flip * side);
        let v_per_pixel = (-across.1 * flip, across.0 * flip);
        let slack = |edge: (Four, Four)| (edge.0.abs() + edge.1.abs()) * self.error;
        let (u_slack, v_slack) = (slack(along), slack(across));

        let x = self.min[0] - self.centre[0] - normal.0 * side;
        let y = self.min[1] - self.centre[1] - normal.1 * side;
        let mut halves = [BVec4A::FALSE; 2];
        for pixel in 0..TINY * TINY {
            let (x, y) = (x + (pixel % TINY) as f32, y + (pixel / TINY) as f32);
            let (u, v) = (x * u_per_pixel.0 + y * u_per_pixel.1, x * v_per_pixel.0 + y * v_per_pixel.1);
            let inside = u.abs().cmple(area + u_slack) & v.abs().cmple(area + v_slack);
            halves[0] |= inside & (u + v).cmple(u_slack + v_slack);
            halves[1] |= inside & (u + v).cmpge(-(u_slack + v_slack));
        }
        halves
    }
}
