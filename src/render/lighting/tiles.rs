//! Tiled forward shading. Each frame's lights are listed by the tiles of the screen that they touch,
//! so a pixel pays only for those that are near it.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use wgpu::{TextureFormat, TextureView};

use crate::render::Gpu;
use crate::render::targets::flat;
use crate::scene::{Camera, Cube, Light, Quality, Scene};

pub const MOST_LIGHTS: usize = 512;
pub const TILES: IVec2 = IVec2::new(48, 27);
const TILE_COUNT: usize = (TILES.x * TILES.y) as usize;
/// How many times over the lights may cover the screen, by quality. The dimmest give way.
const MOST_COVER: [usize; 3] = [1, 12, 32];
/// A cube with smaller faces than this, such as an eye, glows but lights nothing.
const LEAST_AREA: f32 = 0.04;
/// Cubes that follow each other in the scene, and are this close, are one light.
const CLUSTER: f32 = 1.5;

/// The lists are in a texture this wide.
pub const LIST_ROW: usize = 256;

pub struct LightTiles {
    /// `light_map` and `light_lists` in `shaders/frame.wgsl`.
    pub map: TextureView,
    pub list_map: TextureView,
    /// Each with the first tile that it touches, and the one past its last.
    lights: Vec<(Light, Range<IVec2>)>,
    packed: Vec<[Vec4; 2]>,
    /// Where each tile's list starts, and then the lists.
    lists: Vec<u32>,
}

impl LightTiles {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = |label, format, width: usize, height: usize| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let descriptor = wgpu::TextureDescriptor {
                usage,
                ..flat(label, format, UVec2::new(width as u32, height as u32))
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let rows = (TILE_COUNT * (MOST_COVER[2] + 2)).div_ceil(LIST_ROW);
        let map = texture("lights", TextureFormat::Rgba32Float, 2, MOST_LIGHTS);
        let list_map = texture("lists of lights", TextureFormat::R32Uint, LIST_ROW, rows);
        Self { map, list_map, lights: Vec::new(), packed: Vec::new(), lists: Vec::new() }
    }

    /// Uploads the lights that are in view, and says how many they are.
    pub fn update(&mut self, gpu: &Gpu, scene: &Scene, aspect: f32, quality: Quality) -> usize {
        let Self { lights, packed, lists, .. } = self;
        let all = scene
            .lights
            .iter()
            .copied()
            .chain(glowing(&scene.moving, super::exposure(scene.setting.sun.linear())));
        lights.clear();
        lights.extend(all.filter_map(|light| Some((light, tiles_of(&light, &scene.camera, aspect)?))));
        let weight = |light: &Light| light.colour.max_element() * light.reach;
        lights.sort_by(|(a, _), (b, _)| weight(b).total_cmp(&weight(a)));
        let mut room = (MOST_COVER[quality as usize] * TILE_COUNT) as i32;
        lights.truncate(MOST_LIGHTS);
        lights.retain(|(_, tiles)| {
            let left = room - (tiles.end - tiles.start).element_product();
            room = if left >= 0 { left } else { room };
            left >= 0
        });

        // A counting sort: count, add up to where each list ends, and fill each from its end.
        lists.clear();
        lists.resize(TILE_COUNT + 1, 0);
        lists[0] = TILE_COUNT as u32 + 1;
        lights.iter().flat_map(|(_, tiles)| each(tiles)).for_each(|tile| lists[tile] += 1);
        (1..=TILE_COUNT).for_each(|tile| lists[tile] += lists[tile - 1]);
        lists.resize((lists[TILE_COUNT] as usize).next_multiple_of(LIST_ROW), 0);
        for (number, (_, tiles)) in (0..).zip(&*lights) {
            for tile in each(tiles) {
                lists[tile] -= 1;
                let place = lists[tile] as usize;
                lists[place] = number;
            }
        }
        packed.clear();
        packed.extend(lights.iter().map(|(it, _)| [it.position.extend(it.reach), it.colour.extend(0.0)]));
        if !lights.is_empty() {
            write_rows(gpu, &self.map, packed);
            write_rows(gpu, &self.list_map, lists.as_chunks::<LIST_ROW>().0);
        }
        lights.len()
    }
}

fn write_rows<Row: bytemuck::Pod>(gpu: &Gpu, view: &TextureView, rows: &[Row]) {
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size_of::<Row>() as u32), ..Default::default() };
    let size = wgpu::Extent3d { height: rows.len() as u32, ..view.texture().size() };
    gpu.queue.write_texture(view.texture().as_image_copy(), bytemuck::cast_slice(rows), layout, size);
}

fn each(&Range { start, end }: &Range<IVec2>) -> impl Iterator<Item = usize> + use<> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| (y * TILES.x + x) as usize))
}

/// A light for each cluster of cubes that glow, as bright as they are large.
fn glowing(cubes: &[Cube], exposure: f32) -> impl Iterator<Item = Light> {
    let mut cubes =
        cubes.iter().filter(|cube| cube.material.glows() && super::area(cube) >= LEAST_AREA).peekable();
    std::iter::from_fn(move || {
        let first = cubes.peek()?.centre;
        let (mut area, mut position, mut colour) = (0.0, Vec3::ZERO, Vec3::ZERO);
        while let Some(cube) = cubes.next_if(|cube| area == 0.0 || cube.centre.distance(first) < CLUSTER) {
            let own = super::area(cube);
            (area, position, colour) =
                (area + own, position + cube.centre * own, colour + cube.colour().linear() * own);
        }
        let colour = colour / area * ((area - LEAST_AREA * 0.8).sqrt() * 3.5).min(2.2) * exposure;
        Some(Light { position: position / area, colour, reach: 1.0 + 2.2 * colour.max_element().sqrt() })
    })
}

/// The tiles that a light may touch, if it is in view.
fn tiles_of(light: &Light, camera: &Camera, aspect: f32) -> Option<Range<IVec2>> {
    let seen = camera.rotation.inverse() * (light.position - camera.eye()) * Vec3::new(1.0, -1.0, -1.0);
    let depths = [seen.z - light.reach, seen.z + light.reach].map(|depth| depth.max(Camera::NEAR));
    let in_tiles = |side: f32| {
        let across = (seen.truncate() + light.reach * side) / camera.slope(aspect);
        depths.map(|depth| ((across / depth + 1.0) / 2.0).clamp(Vec2::ZERO, Vec2::ONE) * TILES.as_vec2())
    };
    let ([a, b], [c, d]) = (in_tiles(-1.0), in_tiles(1.0));
    let tiles = a.min(b).as_ivec2()..c.max(d).ceil().as_ivec2();
    let is_sound = (light.position + light.colour + light.reach).is_finite() && light.reach > 0.0;
    (is_sound && depths[1] > Camera::NEAR && tiles.start.cmplt(tiles.end).all()).then_some(tiles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Colour, Material, Paint};
    use crate::sim::Random;

    #[test]
    fn every_point_that_a_light_reaches_is_in_one_of_its_tiles() {
        let (mut random, camera) = (Random::new(1), Camera::orbiting(Vec3::ZERO, 20.0, 40.0, 9.0));
        let mut any = |most: f32| Vec3::from_array([(); 3].map(|()| random.between(-most, most)));
        let mut seen = 0;
        for _ in 0..5000 {
            let light = Light::new(any(10.0), Colour::WHITE, 1.0, 3.0);
            let clip =
                camera.clip_from_world(1.5) * (light.position + any(3.0).clamp_length_max(3.0)).extend(1.0);
            let uv = Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5;
            if clip.w > Camera::NEAR && uv.min_element() > 0.0 && uv.max_element() < 1.0 {
                let (tile, tiles) =
                    ((uv * TILES.as_vec2()).as_ivec2(), tiles_of(&light, &camera, 1.5).unwrap());
                assert!(tile.cmpge(tiles.start).all() && tile.cmplt(tiles.end).all(), "{light:?}");
                seen += 1;
            }
        }
        assert!(seen > 200);
    }

    #[test]
    fn cubes_that_glow_side_by_side_are_one_light_and_specks_are_none() {
        let glow = Paint { colour: Colour::WHITE, material: Material::Glow };
        let cubes = [(0.0, 0.5), (1.0, 0.5), (5.0, 0.1), (9.0, 0.5)]
            .map(|(x, edge)| Cube::even(Vec3::X * x, edge, glow));
        assert_eq!(Vec::from_iter(glowing(&cubes, 1.0).map(|light| light.position.x)), [0.5, 9.0]);
    }
}
