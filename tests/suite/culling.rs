//! Culling saves work and never changes the picture.

use cubecade::files::Root;
use cubecade::glam::camera::rh::{proj::directx::orthographic, view::look_at_mat4};
use cubecade::glam::{Mat4, Quat, UVec2, Vec3, Vec4};
use cubecade::render::{Cubes, Culling, Gpu, Offscreen, Round, View};
use cubecade::scene::{Camera, Colour, Cube, Material, Mood, Role, Scene};
use cubecade::sim::Random;

use crate::pictures::{Picture, gpu};

const SIZE: UVec2 = UVec2::new(300, 170);
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The rasteriser's rounding now and then gives a pixel to a face that is edge on or covered.
const STRAY_PIXELS: usize = 2;
/// Colour by place shows any surface that is missing. Unlike a cube's own colour, it does not show which
/// of two faces won a tie on the edge where they meet.
const BY_PLACE: &str = "corner.position * 0.15";

/// The least that it takes to draw [`Cubes`].
struct Rig {
    gpu: Gpu,
    cubes: Cubes,
    /// A WGSL expression for the colour of a `corner`. What is beyond 0 to 1 is folded back in.
    colour: &'static str,
    blend: Option<wgpu::BlendState>,
    /// It is kept, as the cubes remember what they saw in it.
    depth: Option<wgpu::TextureView>,
}

/// How a frame is taken.
#[derive(Clone, Copy)]
struct Shot {
    clip_from_world: Mat4,
    size: UVec2,
    samples: u32,
    culling: Culling,
}

impl Rig {
    fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), cubes: Cubes::new(gpu), colour: BY_PLACE, blend: None, depth: None }
    }

    fn pipeline(&self, view: &Shot) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let source = format!(
            "{}
            @group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
            struct Out {{ @builtin(position) clip: vec4f, @location(0) @interpolate(perspective, sample) colour: vec3f }}
            @vertex fn vertex(id: CornerId) -> Out {{
                let corner = cube_corner(id);
                return Out(clip_from_world * vec4f(corner.position, 1.0), {});
            }}
            @fragment fn fragment(in: Out) -> @location(0) vec4f {{
                return vec4f(abs(in.colour - 2.0 * round(in.colour / 2.0)), 1.0);
            }}",
            Root::embedded().text("shaders/cube.wgsl").unwrap().text,
            self.colour
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let ty = wgpu::BindingType::Buffer {
            ty: Default::default(),
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX,
            ty,
            count: None,
        }];
        let own = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&own), Some(&Cubes::layout(device))],
            ..Default::default()
        });
        let solid = self.blend.is_none();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: solid.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(solid),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: view.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend: self.blend, ..Offscreen::FORMAT.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn draw_with(&mut self, pipeline: &wgpu::RenderPipeline, scene: &Scene, view: &Shot) -> Picture {
        use wgpu::util::{BufferInitDescriptor, DeviceExt};
        let (device, target) = (&self.gpu.device, Offscreen::new(&self.gpu, view.size).unwrap());
        let attachment = |format, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: target.view().texture().size(),
                mip_level_count: 1,
                sample_count: view.samples,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        let mut readable = wgpu::TextureUsages::empty();
        readable.set(wgpu::TextureUsages::TEXTURE_BINDING, view.samples == 1 || !is_gl());
        let depth = self.depth.get_or_insert_with(|| attachment(DEPTH, readable));
        let samples = (view.samples > 1).then(|| attachment(Offscreen::FORMAT, wgpu::TextureUsages::empty()));
        let (contents, usage) = (bytemuck::bytes_of(&view.clip_from_world), wgpu::BufferUsages::UNIFORM);
        let matrix = device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: matrix.as_entire_binding() }],
        });

        let mut encoder = device.create_command_encoder(&Default::default());
        self.cubes.update(&mut encoder, &scene.still, &scene.moving, view.culling);
        let view = View { clip_from_world: view.clip_from_world, depth, memory: 1 };
        for &round in self.cubes.rounds(&view) {
            self.cubes.cull(&mut encoder, &view, round);
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: samples.as_ref().unwrap_or(target.view()),
                    depth_slice: None,
                    resolve_target: samples.as_ref().and(Some(target.view())),
                    ops: operations(round),
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: depth,
                    depth_ops: Some(operations(round)),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            self.cubes.draw(&mut pass);
        }
        self.gpu.queue.submit([encoder.finish()]);
        Picture::of(&target)
    }

    fn draw(&mut self, scene: &Scene, view: &Shot) -> Picture {
        self.draw_with(&self.pipeline(view), scene, view)
    }
}

fn operations<T: Default>(round: Round) -> wgpu::Operations<T> {
    let load = if round.is_first() { wgpu::LoadOp::Clear(T::default()) } else { wgpu::LoadOp::Load };
    wgpu::Operations { load, store: wgpu::StoreOp::Store }
}

fn is_gl() -> bool {
    gpu().adapter.get_info().backend == wgpu::Backend::Gl
}

fn view(clip_from_world: Mat4) -> Shot {
    Shot { clip_from_world, size: SIZE, samples: 1, culling: Culling::Solid }
}

fn camera(eye: Vec3, target: Vec3) -> Shot {
    view(Camera { fov_y: 1.0, ..Camera::looking(eye, target) }.clip_from_world(SIZE.x as f32 / SIZE.y as f32))
}

fn within(random: &mut Random, reach: Vec3) -> Vec3 {
    reach * Vec3::from(std::array::from_fn(|_| random.between(-1.0, 1.0)))
}

/// A cube of any shape and turn, with edges of up to `longest`.
fn tumbled(random: &mut Random, longest: f32) -> Cube {
    let (centre, size) =
        (within(random, Vec3::new(30.0, 8.0, 30.0)), within(random, Vec3::splat(longest)).abs());
    let turn = Vec4::from(std::array::from_fn(|_| random.between(-1.0, 1.0)));
    Cube::new(centre, size, Colour::WHITE).turned(Quat::from_vec4(turn.normalize()))
}

/// Voxels with caves, great slabs, and dust, some still and some moving: work for every kind of culling.
fn world(random: &mut Random) -> Scene {
    let mut voxels = Vec::new();
    for cell in (0..16 * 16 * 6)
        .map(|i| Vec3::new((i % 16 - 8) as f32, (i / 256 - 3) as f32, (i / 16 % 16 - 8) as f32))
    {
        if random.chance(0.9) {
            voxels.push(Cube::even(cell, 1.0, Colour::WHITE));
        }
    }
    let mut some = |count, longest| (0..count).map(|_| tumbled(random, longest)).collect::<Vec<_>>();
    let mut scene = Scene::new(1.0);
    scene.still = vec![[some(25, 16.0), some(3000, 0.5)].concat().into(), voxels.into()];
    scene.moving = [some(2500, 0.5), some(20, 4.0)].concat();
    scene
}

/// Flies through some worlds, comparing each frame with one where nothing is culled.
fn assert_unchanged(name: &str, mut rig: Rig, most_drawn: f32, views: impl Fn(Vec3, Vec3) -> Shot) {
    const FRAMES: usize = 8;
    let pipeline = rig.pipeline(&views(Vec3::ONE, Vec3::ZERO));
    let (mut drawn, mut all) = (0, 0);
    let mut unculled = Rig::new(gpu());
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let scene = world(&mut random);
        let (from, to) =
            (within(&mut random, Vec3::new(90.0, 20.0, 90.0)), within(&mut random, Vec3::splat(2.0)));
        for frame in 1..=FRAMES {
            // The flight ends inside the voxels.
            let view =
                views(from.lerp(to, frame as f32 / FRAMES as f32), within(&mut random, Vec3::splat(12.0)));
            let whole = unculled.draw_with(&pipeline, &scene, &Shot { culling: Culling::Off, ..view });
            all += unculled.cubes.drawn().unwrap();
            let culled = rig.draw_with(&pipeline, &scene, &view);
            drawn += rig.cubes.drawn().unwrap();
            culled.assert_like(&whole, STRAY_PIXELS, &format!("{name}-seed-{seed}-frame-{frame}"));
        }
    }
    assert!(drawn > 0 && (drawn as f32) < all as f32 * most_drawn, "{drawn} of {all} cubes were drawn");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_camera_sees_the_same_with_culling() {
    assert_unchanged("camera", Rig::new(gpu()), 0.3, camera);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn antialiasing_sees_the_same_with_culling() {
    // GL cannot read such a depth buffer, so there nothing counts as hidden.
    assert_unchanged("antialiased", Rig::new(gpu()), if is_gl() { 0.6 } else { 0.3 }, |eye, target| Shot {
        samples: 4,
        ..camera(eye, target)
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_sun_sees_the_same_with_culling() {
    let reversed = orthographic(-35.0, 35.0, -20.0, 20.0, 150.0, 0.0);
    assert_unchanged("sun", Rig::new(gpu()), 0.7, |eye, target| {
        view(reversed * look_at_mat4(eye, target, Vec3::Y))
    });
}

fn adding_up(colour: &'static str) -> Rig {
    let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    Rig { colour, blend: Some(wgpu::BlendState { color: add, alpha: add }), ..Rig::new(gpu()) }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_see_through_look_sees_the_same_with_culling() {
    let views = |eye, target| Shot { culling: Culling::SeeThrough, ..camera(eye, target) };
    assert_unchanged("see-through", adding_up("vec3f(0.02)"), 0.6, views);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_see_through_look_gets_both_sides_of_every_cube_in_a_row() {
    let mut scene = Scene::new(1.0);
    scene.still.push([-1.0, 0.0, 1.0].map(|z| Cube::even(Vec3::Z * z, 1.0, Colour::WHITE)).to_vec().into());
    let view = Shot { culling: Culling::SeeThrough, ..camera(Vec3::Z * 5.0, Vec3::ZERO) };
    let [red, ..] = adding_up("vec3f(0.1)").draw(&scene, &view).at(152, 88);
    assert_eq!((f32::from(red) / 25.5).round(), 6.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wall_hides_what_is_behind_it_until_the_frame_when_it_is_gone() {
    let mut scene = Scene::new(1.0);
    scene.still.push(vec![Cube::new(Vec3::Z * 5.0, Vec3::new(4.0, 4.0, 0.2), Colour::WHITE)].into());
    let place = |i: i32| Vec3::new((i % 40 - 20) as f32, (i / 40 - 20) as f32, 0.0) * 0.15;
    scene.moving = (0..1600).map(|i| Cube::even(place(i), 0.1, Colour::WHITE)).collect();
    let (mut rig, view) = (Rig::new(gpu()), camera(Vec3::Z * 10.0, Vec3::ZERO));
    rig.draw(&scene, &view);
    rig.draw(&scene, &view);
    assert_eq!(rig.cubes.drawn().unwrap(), 1);
    scene.still.clear();
    scene.add(Cube::even(Vec3::Z * 20.0, 1.0, Colour::WHITE));
    rig.draw(&scene, &view);
    assert_eq!(rig.cubes.drawn().unwrap(), 1600);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_scene_larger_than_the_biggest_buffer_draws_in_52_bytes_a_cube() {
    const BIGGEST: u64 = 32 << 10;
    // An adapter opens only once, so this needs one of its own.
    let adapter = Gpu::headless().unwrap().adapter;
    let limits = wgpu::Limits {
        max_buffer_size: BIGGEST,
        max_storage_buffer_binding_size: BIGGEST,
        ..adapter.limits()
    };
    let mut small = Rig::new(&Gpu::open(adapter, limits).unwrap());
    let scene = world(&mut Random::new(9));
    let view = Shot { size: UVec2::new(128, 64), ..camera(Vec3::splat(25.0), Vec3::ZERO) };
    small.draw(&scene, &view).assert_like(&Rig::new(gpu()).draw(&scene, &view), 0, "small-buffers");
    let cubes = scene.moving.len() + scene.still.iter().map(|batch| batch.cubes().len()).sum::<usize>();
    assert!((4 * BIGGEST..=52 * cubes as u64).contains(&small.cubes.bytes()), "{}", small.cubes.bytes());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cube_that_is_nowhere_takes_no_other_with_it() {
    let mut scene = world(&mut Random::new(3));
    let (mut rig, view) = (Rig::new(gpu()), camera(Vec3::splat(25.0), Vec3::ZERO));
    let expected = rig.draw(&scene, &view);
    let sound = Cube::even(Vec3::ZERO, 1.0, Colour::WHITE);
    let broken = [
        Cube { centre: Vec3::NAN, ..sound },
        Cube { centre: Vec3::INFINITY, ..sound },
        Cube { size: Vec3::NAN, ..sound },
        sound.turned(Quat::NAN),
    ]
    .repeat(20);
    scene.moving.extend(&broken);
    scene.still[0] = [&broken, scene.still[0].cubes()].concat().into();
    rig.draw(&scene, &view).assert_like(&expected, 0, "broken-cubes");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shaders_get_what_the_game_knows_about_a_cube() {
    let cube = Cube::new(Vec3::ZERO, Vec3::new(0.3, 2.0, 700.0), Colour::WHITE);
    let mut scene = Scene::new(1.0);
    scene.add(Cube {
        material: Material::Glow,
        role: Role::Hazard,
        mood: Mood::Dead,
        health: 51,
        flash: 204,
        ..cube
    });
    let colour = "vec3f(
        f32(all(vec3u(corner.cube.material, corner.cube.role, corner.cube.mood) == vec3u(3, 6, 5))),
        f32(distance(vec2f(corner.cube.health, corner.cube.flash), vec2f(0.2, 0.8)) < 0.01),
        f32(distance(corner.cube.size, vec3f(0.3, 2.0, 700.0)) + distance(corner.face_size, vec2f(2.0, 700.0)) < 0.001))";
    let picture = Rig { colour, ..Rig::new(gpu()) }.draw(&scene, &camera(Vec3::X * 5.0, Vec3::ZERO));
    assert_eq!(picture.at(150, 85), [255; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_floor_whose_centre_is_right_under_the_eye_is_drawn() {
    let mut scene = Scene::new(1.0);
    scene.add(Cube::new(Vec3::NEG_Y, Vec3::new(50.0, 1.0, 50.0), Colour::WHITE));
    let mut rig = Rig { colour: "vec3f(1.0)", ..Rig::new(gpu()) };
    let picture = rig.draw(&scene, &camera(Vec3::ZERO, Vec3::NEG_Z));
    assert_eq!([picture.at(150, 10), picture.at(150, 160)], [[0; 3], [255; 3]]);
}
