//! A look, compiled for one adapter, target format and quality.

use std::sync::Arc;

use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction, Face, TextureFormat};

use super::look::Buffer;

use super::look_maps::LookMaps;
use super::plan::{Needs, PassPlan};
use super::shader::Shader;
use super::targets::{DEPTH, FINE, KINDS, OCCLUSION, PICTURE};
use super::usage::buffer_entry;
use super::wgsl::causes;
use super::{Cubes, Culling, Gpu, bindings, overlay};
use crate::problem::Problem;
use crate::scene::{Parameter, Quality};
use crate::source::Shaders;

/// A compiled look. Making one takes a moment, so it can be done on another thread and then handed
/// to [`Renderer::set_pipelines`](super::Renderer::set_pipelines).
#[derive(Clone, Debug)]
pub struct Pipelines {
    look: String,
    parameters: Vec<Parameter>,
    remembers: bool,
    pub(super) maps: LookMaps,
    /// What to say of each loop if it runs away.
    pub(super) loops: Arc<[Problem]>,
    pub(super) plan: PassPlan,
    pub(super) shadow: Option<wgpu::RenderPipeline>,
    pub(super) depth: Option<wgpu::RenderPipeline>,
    pub(super) occlusion: Option<wgpu::RenderPipeline>,
    pub(super) cubes: Option<wgpu::RenderPipeline>,
    /// Their silhouette, and their outline.
    pub(super) heroes: Option<[wgpu::RenderPipeline; 2]>,
    pub(super) glass: Option<Glass>,
    pub(super) sky: Option<wgpu::RenderPipeline>,
    pub(super) bloom: Option<Bloom>,
    /// A buffer that nothing reads has none.
    pub(super) buffers: Vec<Option<wgpu::RenderPipeline>>,
    pub(super) post: Option<wgpu::RenderPipeline>,
    pub(super) panels: wgpu::RenderPipeline,
    pub(super) letters: wgpu::RenderPipeline,
}

#[derive(Clone, Debug)]
pub(super) struct Glass {
    pub copy: wgpu::RenderPipeline,
    pub cubes: wgpu::RenderPipeline,
    /// For the solid cubes that a look makes see-through.
    pub clear_parts: Option<wgpu::RenderPipeline>,
}

#[derive(Clone, Debug)]
pub(super) struct Bloom {
    pub start: wgpu::RenderPipeline,
    pub shrink: wgpu::RenderPipeline,
    pub grow: wgpu::RenderPipeline,
}

impl Pipelines {
    /// Compiles the look named `look` with the files of `shaders/`, for targets of `format`.
    /// Whatever is in those files, the worst that comes of it is a [`Problem`].
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        shaders: &Shaders,
        look: &str,
        quality: Quality,
    ) -> Result<Self, Problem> {
        let shader = Shader::new(shaders, look, quality, format.has_srgb_suffix())?;
        let plan = PassPlan::new(shader.needs, quality);
        caught(gpu, || Self::build(gpu, format, look, &shader, plan)).flatten().map_err(|cause| {
            Problem::new(format!("the adapter refused this look or the engine's shaders: {cause}"))
                .in_file(shader.path)
        })
    }

    /// The name of the look.
    pub fn look(&self) -> &str {
        &self.look
    }

    /// The quality that it was compiled for.
    pub fn quality(&self) -> Quality {
        self.plan.quality
    }

    /// Whether a frame depends on those before it.
    pub fn remembers(&self) -> bool {
        self.remembers
    }

    /// The look's sliders, at their starting values.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn build(
        gpu: &Gpu,
        format: TextureFormat,
        look: &str,
        shader: &Shader,
        plan: PassPlan,
    ) -> Result<Self, String> {
        let needs @ Needs { bare, lightens, looks_behind, culling, .. } = plan.needs;
        let maps = LookMaps::new(gpu, &shader.images, &shader.buffers);
        let text = shader.module.text(gpu.device.features().contains(super::gpu::ALARM_FEATURE));
        let builder = PipelineBuilder::new(gpu, &text, &maps.layout);
        let blended = |format: TextureFormat, blend| Some(wgpu::ColorTargetState { blend, ..format.into() });
        let screen = |fragment: &str, targets: &[_]| {
            builder.make(PipelineSpec { fragment: Some(fragment), targets, ..PipelineSpec::SCREEN })
        };
        let depth_only = |vertex| PipelineSpec {
            vertex,
            draws: Draws::Cubes(Some(Face::Back)),
            depth: Some((CompareFunction::Greater, true)),
            ..PipelineSpec::SCREEN
        };
        // Each face lightens what is behind it, which comes out the same in any order.
        let lighten = BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };
        let (picture, lightened) = (
            &[Some(PICTURE.into())],
            &[blended(PICTURE, lightens.then_some(BlendState { color: lighten, alpha: lighten }))],
        );
        let in_world = |vertex, fragment, culled, depth| {
            let (fragment, depth, samples) = (Some(fragment), Some(depth), plan.samples);
            PipelineSpec { vertex, fragment, targets: picture, draws: Draws::Cubes(culled), depth, samples }
        };
        let surface = |fragment| {
            let (culled, depth) =
                ((culling == Culling::Solid).then_some(Face::Back), (CompareFunction::Greater, !lightens));
            builder
                .make(PipelineSpec { targets: lightened, ..in_world("cube_vertex", fragment, culled, depth) })
        };
        let cubes = || match bare {
            true => builder.make(PipelineSpec {
                fragment: Some("bare_fragment"),
                targets: &[Some(format.into())],
                ..depth_only("bare_vertex")
            }),
            false => surface(if looks_behind { "opaque_part_fragment" } else { "cube_fragment" }),
        };
        let depth = || match needs.kinds {
            true => builder.make(PipelineSpec {
                fragment: Some("kind_fragment"),
                targets: &[Some(KINDS.into())],
                ..depth_only("kind_vertex")
            }),
            false => builder.make(depth_only("depth_vertex")),
        };
        let heroes = [
            in_world("silhouette_vertex", "hero_fragment", Some(Face::Back), (CompareFunction::Less, false)),
            in_world("outline_vertex", "hero_fragment", Some(Face::Front), (CompareFunction::Greater, true)),
        ];
        let sky = in_world("screen_vertex", "sky_fragment", None, (CompareFunction::GreaterEqual, false));
        let buffer = |(index, it): (usize, &Buffer)| {
            it.is_read.then(|| screen(&buffer_entry(index), &[Some(maps.format.into())]))
        };
        let over = |fragment| {
            let targets = &[blended(format, Some(BlendState::ALPHA_BLENDING))];
            builder.make(PipelineSpec {
                vertex: "overlay_vertex",
                fragment: Some(fragment),
                targets,
                draws: Draws::Quads,
                ..PipelineSpec::SCREEN
            })
        };
        let glass = || Glass {
            copy: screen("copy_fragment", &[Some(FINE.into())]),
            cubes: surface("glass_fragment"),
            clear_parts: looks_behind.then(|| surface("clear_part_fragment")),
        };
        let bloom = || Bloom {
            start: screen("bloom_start_fragment", &[Some(FINE.into())]),
            shrink: screen("bloom_step_fragment", &[Some(FINE.into())]),
            grow: screen("bloom_step_fragment", &[blended(FINE, Some(BlendState::ALPHA_BLENDING))]),
        };
        let post = || match needs.previous {
            true => screen("post_and_keep_fragment", &[Some(format.into()), Some(FINE.into())]),
            false => screen("post_fragment", &[Some(format.into())]),
        };
        // Compiling is much of the wait for the first frame, so another thread takes half.
        std::thread::scope(|scope| {
            let other_half = scope.spawn(|| {
                caught(gpu, || (needs.glass.then(glass), needs.bloom.then(bloom), (!bare).then(post)))
            });
            let first_half = Self {
                look: look.to_owned(),
                parameters: shader.parameters.clone(),
                remembers: shader.remembers,
                loops: shader.module.problems.as_slice().into(),
                plan,
                shadow: needs.shadows.then(|| builder.make(depth_only("shadow_vertex"))),
                depth: plan.has_depth_pass().then(depth),
                occlusion: needs.occlusion.then(|| screen("occlusion_fragment", &[Some(OCCLUSION.into())])),
                cubes: needs.world.then(cubes),
                heroes: needs.heroes.then(|| heroes.map(|spec| builder.make(spec))),
                sky: (needs.world && !bare)
                    .then(|| builder.make(PipelineSpec { draws: Draws::Screen, ..sky })),
                buffers: shader.buffers.iter().enumerate().map(buffer).collect(),
                panels: over("panel_fragment"),
                letters: over("letter_fragment"),
                maps: maps.clone(),
                glass: None,
                bloom: None,
                post: None,
            };
            let (glass, bloom, post) = other_half.join().expect("compiling does not panic")?;
            Ok(Self { glass, bloom, post, ..first_half })
        })
    }
}

/// Does some work, and gives the first error that it caused on this thread, which would otherwise be a panic.
fn caught<T>(gpu: &Gpu, work: impl FnOnce() -> T) -> Result<T, String> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| gpu.device.push_error_scope(filter));
    let made = work();
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok(made), |error| Err(causes(error)[1..].join(": ").trim().to_owned()))
}

/// The ways in which our pipelines differ.
#[derive(Clone)]
struct PipelineSpec<'a> {
    draws: Draws,
    vertex: &'a str,
    fragment: Option<&'a str>,
    targets: &'a [Option<wgpu::ColorTargetState>],
    /// The depth test, and whether depth is written.
    depth: Option<(CompareFunction, bool)>,
    samples: u32,
}

#[derive(Clone, Copy)]
enum Draws {
    /// One triangle over the whole target.
    Screen,
    /// Cubes, perhaps without the faces that look away.
    Cubes(Option<Face>),
    /// The overlay's quads.
    Quads,
}

impl PipelineSpec<'_> {
    const SCREEN: Self = Self {
        draws: Draws::Screen,
        vertex: "screen_vertex",
        fragment: None,
        targets: &[],
        depth: None,
        samples: 1,
    };
}

/// What all of a look's pipelines share.
struct PipelineBuilder<'a> {
    device: &'a wgpu::Device,
    module: wgpu::ShaderModule,
    with_cubes: wgpu::PipelineLayout,
    without_cubes: wgpu::PipelineLayout,
}

impl<'a> PipelineBuilder<'a> {
    fn new(gpu: &'a Gpu, text: &str, look: &wgpu::BindGroupLayout) -> Self {
        let device = &gpu.device;
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("look"), source });
        let (frame, cubes) = (bindings::layout(device), Cubes::layout(device));
        let layout = |bind_group_layouts: &[_]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        };
        Self {
            device,
            module,
            with_cubes: layout(&[Some(&frame), Some(&cubes), Some(look)]),
            without_cubes: layout(&[Some(&frame), None, Some(look)]),
        }
    }

    fn make(&self, spec: PipelineSpec) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        let (layout, topology, cull_mode, buffers): (_, _, _, &[_]) = match spec.draws {
            Draws::Screen => (&self.without_cubes, TriangleList, None, &[]),
            Draws::Cubes(cull_mode) => (&self.with_cubes, TriangleList, cull_mode, &[]),
            Draws::Quads => (&self.without_cubes, TriangleStrip, None, &[Some(overlay::QUADS)]),
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: spec.fragment.or(Some(spec.vertex)),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(spec.vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            depth_stencil: spec.depth.map(|(compare, writes)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: spec.samples, ..Default::default() },
            fragment: spec.fragment.map(|entry_point| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: spec.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
