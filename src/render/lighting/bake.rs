//! Bakes still cubes into a grid of voxels, much as Minecraft lights its world: light is put where it
//! starts, and then floods outward, fading as it goes and stopping at walls.

use glam::{IVec3, Vec3, Vec4, ivec3};

use crate::scene::{Batch, Cube};

/// What is left of light, and of the sky's, after a cell of flooding.
const KEPT_A_CELL: Vec4 = Vec4::new(0.44, 0.44, 0.44, 0.7);
/// The share of sunlight that the ground sends back.
const BOUNCE: f32 = 0.3;
/// These two are in `shaders/glow.wgsl` too.
const BRIGHTEST: f32 = 4.0;
const LEAST_OPEN: f32 = 0.2;

/// A box of voxels in the world. They are stored along x, then z, then y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub corner: Vec3,
    pub voxel: f32,
    pub size: IVec3,
}

impl Grid {
    fn index(&self, at: IVec3) -> usize {
        (at.x + self.size.x * (at.z + self.size.z * at.y)) as usize
    }

    /// The voxels whose middles lie in a box, but for those of the grid's rim.
    fn within(&self, [least, most]: [Vec3; 2]) -> impl Iterator<Item = IVec3> + use<> {
        let first = |point: Vec3| ((point - self.corner) / self.voxel - 0.5).ceil().as_ivec3();
        let (from, to) = (first(least).max(IVec3::ONE), first(most).min(self.size - 1));
        let to = if from.cmplt(to).all() { to } else { from };
        (from.y..to.y)
            .flat_map(move |y| (from.z..to.z).flat_map(move |z| (from.x..to.x).map(move |x| ivec3(x, y, z))))
    }

    fn inside(&self) -> impl Iterator<Item = IVec3> + use<> {
        self.within([self.corner, self.corner + self.size.as_vec3() * self.voxel])
    }
}

/// The sun's direction and its linear colour.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub toward: Vec3,
    pub colour: Vec3,
}

/// Each voxel as the shader reads it: the square root of its light, and how open it is to the sky.
pub fn bake(batches: &[Batch], grid: Grid, sun: Sun) -> Vec<[u8; 4]> {
    let far_corner = grid.corner + grid.size.as_vec3() * grid.voxel;
    let cubes = batches.iter().flat_map(Batch::cubes).map(|cube| (cube, cube.bounds()));
    let cubes =
        cubes.filter(|(_, [least, most])| least.cmplt(far_corner).all() && most.cmpgt(grid.corner).all());
    let mut voxels = Voxels::new(grid);
    // A cube that is askew fills too little of its box.
    let is_wall = |&(cube, [least, most]): &(&Cube, [Vec3; 2])| {
        let is_upright = (most - least).element_product() <= cube.size.element_product().abs() * 1.3;
        is_upright && !cube.material.glows() && !cube.material.sees_behind()
    };
    cubes.clone().filter(is_wall).for_each(|(_, bounds)| voxels.fill(bounds));
    voxels.let_the_sky_in();
    cubes.clone().filter(is_wall).for_each(|(cube, bounds)| voxels.bounce(cube, bounds, sun));
    cubes
        .filter(|(cube, _)| cube.material.glows())
        .for_each(|(cube, bounds)| voxels.shine(cube, bounds, sun));
    // Straight steps and slanted ones together make a pool of light round. The last two turn corners.
    let steps =
        [[1, 0, 0], [0, 0, 1], [1, 0, 1], [-1, 0, 1], [0, 1, 0], [1, 1, 0], [-1, 1, 0], [1, 0, 0], [0, 0, 1]];
    steps.into_iter().for_each(|step| voxels.flood(step.into()));
    voxels.texels()
}

struct Voxels {
    grid: Grid,
    /// The rim is not open, so that nothing floods off the end of one row into the next.
    is_open: Vec<bool>,
    /// Red, green, blue, and the sky's.
    light: Vec<Vec4>,
}

impl Voxels {
    fn new(grid: Grid) -> Self {
        let count = grid.size.element_product() as usize;
        let mut is_open = vec![false; count];
        grid.inside().for_each(|at| is_open[grid.index(at)] = true);
        Self { grid, is_open, light: vec![Vec4::W; count] }
    }

    fn fill(&mut self, bounds: [Vec3; 2]) {
        for at in self.grid.within(bounds).map(|at| self.grid.index(at)) {
            (self.is_open[at], self.light[at]) = (false, Vec4::ZERO);
        }
    }

    /// The sky comes down in a widening cone, so the foot of a wall gets less than its top.
    fn let_the_sky_in(&mut self) {
        let (row, layer) = (self.grid.index(IVec3::Z), self.grid.index(IVec3::Y));
        for at in (0..self.light.len()).rev().filter(|&at| self.is_open[at]) {
            let (above, sky) = (at + layer, |at: usize| self.light[at].w);
            let sum = sky(above) + sky(above - 1) + sky(above + 1) + sky(above - row) + sky(above + row);
            self.light[at] = Vec4::W * (sum / 5.0);
        }
    }

    /// Puts a cube's colour in the voxels over its top, where the sun reaches them.
    fn bounce(&mut self, cube: &Cube, [least, most]: [Vec3; 2], sun: Sun) {
        let over = [least.with_y(most.y), most.with_y(most.y + self.grid.voxel)];
        let mut colour = None;
        for at in self.grid.within(over) {
            if self.is_sunlit(at, sun.toward) {
                let colour =
                    colour.get_or_insert_with(|| cube.colour().linear() * sun.colour * sun.toward.y * BOUNCE);
                let light = &mut self.light[self.grid.index(at)];
                *light = colour.extend(light.w);
            }
        }
    }

    fn is_sunlit(&self, from: IVec3, toward_sun: Vec3) -> bool {
        let ray = (0..64).map(|step| (from.as_vec3() + 0.5 + toward_sun * step as f32).as_ivec3());
        let mut inside =
            ray.take_while(|at| at.cmpgt(IVec3::ZERO).all() && at.cmplt(self.grid.size - 1).all());
        toward_sun.y > 0.0 && inside.all(|at| self.is_open[self.grid.index(at)])
    }

    /// Puts a cube's own light in and around it. Specks add up, but a lake gives no more than a torch.
    fn shine(&mut self, cube: &Cube, [least, most]: [Vec3; 2], sun: Sun) {
        let full = cube.colour().linear() * BRIGHTEST * 0.8 * super::exposure(sun.colour);
        let share = cube.size.element_product().abs().cbrt().powi(2) * 12.0;
        let margin = self.grid.voxel * 0.6;
        for at in self.grid.within([least - margin, most + margin]).map(|at| self.grid.index(at)) {
            if self.is_open[at] {
                let sum = (self.light[at].truncate() + full * share).min(full);
                self.light[at] = self.light[at].max(sum.extend(0.0));
            }
        }
    }

    /// Carries light along a step, and then back against it.
    fn flood(&mut self, step: IVec3) {
        let kept = KEPT_A_CELL.powf(step.as_vec3().length() * self.grid.voxel);
        let (offset, count) = (self.grid.index(step), self.light.len());
        let (is_open, light) = (&self.is_open[..count], &mut self.light[..count]);
        let mut carry = |from: usize, to: usize| {
            if is_open[to] {
                light[to] = light[to].max(light[from] * kept);
            }
        };
        (offset..count).for_each(|to| carry(to - offset, to));
        (offset..count).rev().for_each(|from| carry(from, from - offset));
    }

    fn texels(&self) -> Vec<[u8; 4]> {
        let texel = |(light, &is_open): (&Vec4, &bool)| {
            let sky = if is_open { LEAST_OPEN + (1.0 - LEAST_OPEN) * light.w } else { light.w };
            ((*light / BRIGHTEST).sqrt().with_w(sky) * 255.0 + 0.5).to_array().map(|part| part as u8)
        };
        self.light.iter().zip(&self.is_open).map(texel).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::scene::{Colour, Material, Paint};

    const GRID: Grid = Grid { corner: Vec3::splat(-8.0), voxel: 0.5, size: IVec3::splat(32) };
    const NOON: Sun = Sun { toward: Vec3::Y, colour: Vec3::ONE };

    fn baked<const N: usize>(cubes: &[Cube], sun: Sun, points: [Vec3; N]) -> [[u8; 4]; N] {
        let texels = bake(&[cubes.to_vec().into()], GRID, sun);
        points.map(|point| texels[GRID.index(((point - GRID.corner) / GRID.voxel).as_ivec3())])
    }

    #[test]
    fn light_fades_with_distance_and_does_not_pass_a_wall() {
        let lamp =
            Cube::even(Vec3::ZERO, 0.5, Paint { colour: Colour::hex(0xff0000), material: Material::Glow });
        let wall = Cube::new(Vec3::X * 1.5, vec3(1.0, 20.0, 20.0), Colour::BLACK);
        let [near, far, behind] = baked(&[lamp, wall], NOON, [-1.0, -3.0, 2.2].map(|x| Vec3::X * x));
        assert!(near[0] > far[0] && far[0] > 20, "{near:?} {far:?}");
        assert_eq!((near[1], behind[0]), (0, 0));
    }

    #[test]
    fn only_sunlit_ground_bounces_and_a_roof_keeps_the_sky_out() {
        let slab = |at, size, colour| Cube::new(at, size, Colour::hex(colour));
        let lawn = slab(Vec3::NEG_Y * 0.5, vec3(20.0, 1.0, 20.0), 0x00ff00);
        let roof = slab(vec3(5.0, 2.5, 0.0), vec3(10.0, 1.0, 20.0), 0);
        let [field, cave] = baked(&[lawn, roof], NOON, [vec3(-4.0, 0.2, 0.0), vec3(4.0, 0.2, 0.0)]);
        assert!(field[1] > 60 && cave[1] < field[1] / 3 && field[0] == 0, "{field:?} {cave:?}");
        assert!(field[3] > 250 && cave[3] < 140, "{field:?} {cave:?}");
    }
}
