//! Keeps the baked light around the camera's target. A level of any size costs the same, and the next
//! volume is baked on another thread before the camera gets to the edge of this one.

use std::thread::{self, JoinHandle};

use glam::{IVec3, Vec3};
use wgpu::util::DeviceExt;

use super::bake::{Grid, Sun, bake};
use crate::render::Gpu;
use crate::scene::{Batch, Cube, Scene};

const FINEST_VOXEL: f32 = 0.5;
const MOST_VOXELS: f32 = (1 << 20) as f32;
/// How much further than the camera sees a volume is baked, and how little of that may be left.
const SPARE: f32 = 1.25;
const LEAST_SPARE: f32 = 1.1;
/// There is this much room around the cubes, in cells, for their light to die away in.
const MARGIN: f32 = 3.0;

/// What a volume is baked from.
#[derive(Clone)]
struct Order {
    batches: Vec<Batch>,
    sun: Sun,
    centre: Vec3,
    reach: f32,
}

pub struct LightVolume {
    pub view: wgpu::TextureView,
    pub grid: Grid,
    /// How far from the camera's target the volume is sure to hold.
    pub reach: f32,
    baked: Option<Order>,
    next: Option<(Order, JoinHandle<Baked>)>,
}

type Baked = (Grid, Vec<[u8; 4]>);

impl LightVolume {
    /// Open sky everywhere.
    pub fn new(gpu: &Gpu) -> Self {
        let (grid, texels) = open_sky();
        Self { view: upload(gpu, grid, &texels), grid, reach: 1.0, baked: None, next: None }
    }

    /// Makes it fit a scene, and says whether its `view` is now another.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, aspect: f32, toward_sun: Vec3) -> bool {
        let (centre, sun) =
            (scene.camera.target, Sun { toward: toward_sun, colour: scene.setting.sun.linear() });
        let reach = (scene.camera.slope(aspect).length() * scene.camera.distance * 1.2).max(4.0);
        self.reach = reach;
        let covers = |order: &Order, spare: f32| {
            order.batches == scene.still
                && (centre - order.centre).abs().max_element() + reach * spare <= order.reach
        };
        let is_fresh = |order: &Order| {
            let is_same_sun =
                sun.toward.dot(order.sun.toward) > 0.9 && sun.colour.abs_diff_eq(order.sun.colour, 0.1);
            covers(order, LEAST_SPARE) && order.reach < 2.0 * reach && is_same_sun
        };
        let order = || Order { batches: scene.still.clone(), sun, centre, reach: reach * SPARE };

        let is_usable = self.baked.as_ref().is_some_and(|baked| covers(baked, 1.0));
        let arrived = self.next.take_if(|(_, thread)| thread.is_finished() || !is_usable);
        let (order, (grid, texels)) = match arrived.filter(|(order, _)| covers(order, 1.0)) {
            Some((order, thread)) => (order, thread.join().expect("baking does not panic")),
            None if !is_usable => (order(), order().bake()),
            None => {
                if self.next.is_none() && !self.baked.as_ref().is_some_and(is_fresh) {
                    let (kept, sent) = (order(), order());
                    self.next = Some((kept, thread::spawn(move || sent.bake())));
                }
                return false;
            }
        };
        (self.view, self.grid, self.baked) = (upload(gpu, grid, &texels), grid, Some(order));
        true
    }
}

impl Order {
    fn bake(&self) -> Baked {
        let boxes = self.batches.iter().flat_map(Batch::cubes).map(Cube::bounds);
        let (low, high) = (self.centre - self.reach, self.centre + self.reach);
        let near = boxes.filter(|[least, most]| least.cmplt(high).all() && most.cmpgt(low).all());
        let Some([least, most]) = near.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) else {
            return open_sky();
        };
        let (least, most) = ((least - MARGIN).max(low), (most + MARGIN).min(high));
        let grid = |doublings: i32| {
            // Voxels lie on a fixed lattice, so the light stays as it is when the volume moves.
            let voxel = FINEST_VOXEL * 2f32.powi(doublings);
            let (first, last) = ((least / voxel).floor() - 1.0, (most / voxel).ceil() + 1.0);
            let size = last - first;
            let fits = size.element_product() <= MOST_VOXELS
                && size.max_element() <= 256.0
                && size.min_element() >= 3.0;
            fits.then(|| Grid { corner: first * voxel, voxel, size: size.as_ivec3() })
        };
        (0..32).find_map(grid).map_or_else(open_sky, |grid| (grid, bake(&self.batches, grid, self.sun)))
    }
}

fn open_sky() -> Baked {
    (Grid { corner: Vec3::ZERO, voxel: FINEST_VOXEL, size: IVec3::ONE }, vec![[0, 0, 0, u8::MAX]])
}

/// The texture's height is the world's z, and its depth the world's y.
fn upload(gpu: &Gpu, Grid { size, .. }: Grid, texels: &[[u8; 4]]) -> wgpu::TextureView {
    let size = size.as_uvec3();
    let descriptor = wgpu::TextureDescriptor {
        dimension: wgpu::TextureDimension::D3,
        size: wgpu::Extent3d { width: size.x, height: size.z, depth_or_array_layers: size.y },
        ..crate::render::targets::flat("light volume", wgpu::TextureFormat::Rgba8Unorm, glam::UVec2::ONE)
    };
    let texture = gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        Default::default(),
        texels.as_flattened(),
    );
    texture.create_view(&Default::default())
}
