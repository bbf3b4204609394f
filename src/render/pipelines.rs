//! A look, compiled for one adapter, target format and quality.

use std::sync::Arc;

use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction, TextureFormat};

use super::shader::{Needs, Shader};
use super::targets::{DEPTH, FINE, OCCLUSION, PICTURE, PassPlan};
use super::wgsl::causes;
use super::{Cubes, Culling, Gpu, bindings, overlay};
use crate::problem::Problem;
use crate::scene::{Parameter, Quality};
use crate::source::Sources;

/// A compiled look. Making one takes a moment, so it can be done on another thread and then handed
/// to [`Renderer::set_pipelines`](super::Renderer::set_pipelines).
#[derive(Clone, Debug)]
pub struct Pipelines {
    parameters: Vec<Parameter>,
    /// What to say of each loop if it runs away.
    pub(super) loops: Arc<[Problem]>,
    pub(super) plan: PassPlan,
    pub(super) shadow: Option<wgpu::RenderPipeline>,
    pub(super) depth: Option<wgpu::RenderPipeline>,
    pub(super) occlusion: Option<wgpu::RenderPipeline>,
    pub(super) cubes: wgpu::RenderPipeline,
    pub(super) sky: Option<wgpu::RenderPipeline>,
    pub(super) bloom: Option<Bloom>,
    pub(super) post: Option<wgpu::RenderPipeline>,
    pub(super) panels: wgpu::RenderPipeline,
    pub(super) letters: wgpu::RenderPipeline,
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
        shaders: &Sources,
        look: &str,
        quality: Quality,
    ) -> Result<Self, Problem> {
        let shader = Shader::new(shaders, look, quality, format.has_srgb_suffix())?;
        let scopes =
            [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory]
                .map(|filter| gpu.device.push_error_scope(filter));
        let pipelines = Self::build(gpu, format, &shader, PassPlan::new(shader.needs, quality));
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        match errors.first() {
            None => Ok(pipelines),
            Some(error) => {
                let cause = causes(error)[1..].join(": ");
                Err(Problem::new(format!(
                    "the adapter refused this look or the engine's shaders: {}",
                    cause.trim()
                ))
                .in_file(shader.path))
            }
        }
    }

    /// The look's sliders, at their starting values.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn build(gpu: &Gpu, format: TextureFormat, shader: &Shader, plan: PassPlan) -> Self {
        let Needs { bare, see_through, culling, .. } = plan.needs;
        let builder = PipelineBuilder::new(
            gpu,
            &shader.module.text(gpu.device.features().contains(bindings::ALARM_FEATURE)),
        );
        let depth = |compare, write| {
            Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            })
        };
        let blended = |format: TextureFormat, blend| Some(wgpu::ColorTargetState { blend, ..format.into() });
        let screen = |fragment, targets: &[_]| {
            builder.make(PipelineSpec { fragment: Some(fragment), targets, ..PipelineSpec::SCREEN })
        };
        let solid = PipelineSpec {
            draws: Draws::Cubes(Some(wgpu::Face::Back)),
            depth: depth(CompareFunction::Greater, true),
            ..PipelineSpec::SCREEN
        };

        let cubes = if bare {
            builder.make(PipelineSpec {
                vertex: "bare_vertex",
                fragment: Some("bare_fragment"),
                targets: &[Some(format.into())],
                ..solid.clone()
            })
        } else {
            // Each face lightens what is behind it, which comes out the same in any order.
            let lighten = BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };
            builder.make(PipelineSpec {
                vertex: "cube_vertex",
                fragment: Some("cube_fragment"),
                targets: &[blended(
                    PICTURE,
                    see_through.then_some(BlendState { color: lighten, alpha: lighten }),
                )],
                draws: Draws::Cubes((culling == Culling::Solid).then_some(wgpu::Face::Back)),
                depth: depth(CompareFunction::Greater, !see_through),
                samples: plan.samples,
            })
        };
        let sky = PipelineSpec {
            vertex: "sky_vertex",
            fragment: Some("sky_fragment"),
            targets: &[Some(PICTURE.into())],
            depth: depth(CompareFunction::GreaterEqual, false),
            samples: plan.samples,
            ..PipelineSpec::SCREEN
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
        Self {
            parameters: shader.parameters.clone(),
            loops: shader.module.problems.as_slice().into(),
            plan,
            shadow: plan
                .needs
                .shadows
                .then(|| builder.make(PipelineSpec { vertex: "shadow_vertex", ..solid.clone() })),
            depth: plan.needs.depth.then(|| builder.make(PipelineSpec { vertex: "depth_vertex", ..solid })),
            occlusion: plan.needs.occlusion.then(|| screen("occlusion_fragment", &[Some(OCCLUSION.into())])),
            cubes,
            sky: (!bare).then(|| builder.make(sky)),
            bloom: plan.needs.bloom.then(|| Bloom {
                start: screen("bloom_start_fragment", &[Some(FINE.into())]),
                shrink: screen("bloom_step_fragment", &[Some(FINE.into())]),
                grow: screen("bloom_step_fragment", &[blended(FINE, Some(BlendState::ALPHA_BLENDING))]),
            }),
            post: (!bare).then(|| match plan.needs.previous {
                true => screen("post_and_keep_fragment", &[Some(format.into()), Some(FINE.into())]),
                false => screen("post_fragment", &[Some(format.into())]),
            }),
            panels: over("panel_fragment"),
            letters: over("letter_fragment"),
        }
    }
}

/// The ways in which our pipelines differ.
#[derive(Clone)]
struct PipelineSpec<'a> {
    draws: Draws,
    vertex: &'a str,
    fragment: Option<&'a str>,
    targets: &'a [Option<wgpu::ColorTargetState>],
    depth: Option<wgpu::DepthStencilState>,
    samples: u32,
}

#[derive(Clone, Copy)]
enum Draws {
    /// One triangle over the whole target.
    Screen,
    /// Cubes, perhaps without the faces that look away.
    Cubes(Option<wgpu::Face>),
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
    fn new(gpu: &'a Gpu, text: &str) -> Self {
        let device = &gpu.device;
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("look"), source });
        let (frame, cubes) = (bindings::layout(device), Cubes::new(gpu));
        let layout = |bind_group_layouts: &[_]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        };
        Self {
            device,
            module,
            with_cubes: layout(&[Some(&frame), Some(cubes.layout())]),
            without_cubes: layout(&[Some(&frame)]),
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
            depth_stencil: spec.depth,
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
