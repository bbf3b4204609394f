//! A frame, pass by pass.

use std::time::Duration;

use glam::UVec2;
use wgpu::{CommandEncoder, LoadOp, RenderPass, RenderPipeline, StoreOp, TextureView};

use super::bindings::{self, Bindings};
use super::frame::FrameUniforms;
use super::gpu_timer::GpuTimer;
use super::overlay::Quads;
use super::readback::Readback;
use super::targets::{PassTargets, Targets};
use super::{Cubes, Gpu, Pipelines, View, loops};
use crate::problem::Problem;
use crate::scene::Scene;

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

/// Turns scenes into pixels.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    bindings: Bindings,
    detail: f32,
    targets: Option<Targets>,
    cubes: Cubes,
    overlay: Quads,
    gpu_timer: Option<GpuTimer>,
    alarm: Readback,
}

/// What recent frames cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// How many cubes the camera's culling left to draw in the last frame.
    pub cubes: usize,
    /// How long the GPU took over a recent frame, if the adapter can tell.
    pub gpu_time: Option<Duration>,
}

impl Renderer {
    /// A renderer that draws with `pipelines`.
    pub fn new(gpu: &Gpu, pipelines: Pipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines,
            bindings: Bindings::new(&gpu.device),
            detail: 1.0,
            targets: None,
            cubes: Cubes::new(gpu),
            overlay: Quads::default(),
            gpu_timer: GpuTimer::new(&gpu.device),
            alarm: Readback::new(&gpu.device, size_of::<u32>() as u64),
        }
    }

    /// Changes the look, the quality or the target's format, from the next frame on.
    /// Gives back what it drew with before.
    pub fn set_pipelines(&mut self, pipelines: Pipelines) -> Pipelines {
        self.gpu.queue.write_buffer(&self.bindings.alarm, 0, bytemuck::bytes_of(&0u32));
        self.alarm = Readback::new(&self.gpu.device, self.bindings.alarm.size());
        std::mem::replace(&mut self.pipelines, pipelines)
    }

    /// The loop of the look that had to be stopped in a frame which the GPU has finished, if any did.
    /// Until it is given other pipelines, the renderer cuts all that look's loops short.
    pub fn runaway_loop(&mut self) -> Option<Problem> {
        self.pipelines.loops.get(loops::culprit(self.alarm.take()?)?).cloned()
    }

    /// Draws the world with this share of its usual pixels, at low quality only. Text stays sharp.
    pub fn set_detail(&mut self, share: f32) {
        self.detail = share;
    }

    /// What it draws with.
    pub fn pipelines(&self) -> &Pipelines {
        &self.pipelines
    }

    /// What recent frames cost. Frames are timed only while this is being called, so the time
    /// comes a few frames after the first call.
    pub fn statistics(&mut self) -> Statistics {
        let gpu_time = self.gpu_timer.as_mut().and_then(|gpu_timer| gpu_timer.read(&self.gpu));
        Statistics { cubes: self.cubes.drawn(), gpu_time }
    }

    /// Draws a frame and submits it. `target` has any size, and the format that the pipelines were made for.
    pub fn draw(&mut self, scene: &Scene, target: &TextureView) -> Option<wgpu::SubmissionIndex> {
        let Self { gpu, pipelines, bindings, cubes, .. } = self;
        let (plan, screen) = (
            pipelines.plan.with_detail(self.detail),
            UVec2::new(target.texture().width(), target.texture().height()),
        );
        let old = self.targets.take_if(|targets| (targets.plan, targets.screen) != (plan, screen));
        let targets =
            self.targets.get_or_insert_with(|| Targets::new(&gpu.device, bindings, plan, screen, old));
        let frame =
            FrameUniforms::new(scene, pipelines.parameters(), screen, targets.picture_size, plan.shadow_side);
        gpu.queue.write_buffer(&bindings.frame, 0, bytemuck::bytes_of(&frame));
        self.overlay.prepare(gpu, &scene.overlay, screen);

        let mut commands = gpu.device.create_command_encoder(&Default::default());
        let passes = &mut Passes { encoder: &mut commands, gpu_timer: self.gpu_timer.as_mut() };
        let view = |clip_from_world, size, samples| View {
            clip_from_world,
            size,
            samples,
            culling: plan.needs.culling,
        };
        if let Some(pipeline) = &pipelines.shadow {
            cubes.cull(passes.encoder, scene, &view(frame.sun_from_world, UVec2::splat(plan.shadow_side), 1));
            depth_pass(passes, pipeline, &targets.shadow, cubes);
        }
        cubes.cull(passes.encoder, scene, &view(frame.clip_from_world, targets.picture_size, plan.samples));
        if let Some(pipeline) = &pipelines.depth {
            depth_pass(passes, pipeline, &targets.depth, cubes);
        }
        if let Some(pipeline) = &pipelines.occlusion {
            screen_pass(passes, pipeline, &targets.occlusion, CLEAR);
        }
        world_pass(
            passes,
            pipelines,
            targets,
            cubes,
            if plan.needs.bare { target } else { &targets.world.view },
        );
        if let Some(bloom) = &pipelines.bloom {
            for (step, target) in targets.bloom_down.iter().enumerate() {
                screen_pass(passes, if step == 0 { &bloom.start } else { &bloom.shrink }, target, CLEAR);
            }
            for target in &targets.bloom_up {
                screen_pass(passes, &bloom.grow, target, LoadOp::Load);
            }
        }
        if let Some(pipeline) = &pipelines.post {
            targets.post.swap(0, 1);
            let [PassTargets { view: kept, inputs }, _] = &targets.post;
            let colours = [colour(target, CLEAR), colour(kept, CLEAR)];
            fill(
                &mut passes.begin(&colours[..if plan.needs.previous { 2 } else { 1 }], None, inputs),
                pipeline,
            );
        }
        if !self.overlay.is_empty() {
            self.overlay.draw(
                &mut passes.begin(&[colour(target, LoadOp::Load)], None, &targets.shadow.inputs),
                pipelines,
            );
        }
        if let Some(gpu_timer) = &mut self.gpu_timer {
            gpu_timer.stop(&mut commands);
        }
        if !pipelines.loops.is_empty() && self.alarm.is_free() {
            self.alarm.request(&mut commands, &bindings.alarm, bindings.alarm.size());
        }
        gpu.queue.submit([commands.finish()])
    }
}

/// The cubes, and the sky wherever they leave a gap.
fn world_pass(
    passes: &mut Passes,
    pipelines: &Pipelines,
    targets: &Targets,
    cubes: &Cubes,
    into: &TextureView,
) {
    let colour = match &targets.world_samples {
        None => colour(into, CLEAR),
        Some(view) => Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: Some(into),
            ops: wgpu::Operations { load: CLEAR, store: StoreOp::Discard },
        }),
    };
    let mut pass =
        passes.begin(&[colour], Some((&targets.world_depth, StoreOp::Discard)), &targets.world.inputs);
    // Drawn last, the sky costs nothing where cubes hide it; but see-through cubes need it behind them.
    let sky_first = pipelines.plan.needs.see_through;
    if let Some(sky) = pipelines.sky.as_ref().filter(|_| sky_first) {
        fill(&mut pass, sky);
    }
    pass.set_pipeline(&pipelines.cubes);
    cubes.draw(&mut pass);
    if let Some(sky) = pipelines.sky.as_ref().filter(|_| !sky_first) {
        fill(&mut pass, sky);
    }
}

fn depth_pass(passes: &mut Passes, pipeline: &RenderPipeline, target: &PassTargets, cubes: &Cubes) {
    let mut pass = passes.begin(&[], Some((&target.view, StoreOp::Store)), &target.inputs);
    pass.set_pipeline(pipeline);
    cubes.draw(&mut pass);
}

fn screen_pass(
    passes: &mut Passes,
    pipeline: &RenderPipeline,
    target: &PassTargets,
    load: LoadOp<wgpu::Color>,
) {
    fill(&mut passes.begin(&[colour(&target.view, load)], None, &target.inputs), pipeline);
}

fn fill(pass: &mut RenderPass, pipeline: &RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}

fn colour(view: &TextureView, load: LoadOp<wgpu::Color>) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations { load, store: StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}

/// Begins a frame's passes, each with its timestamps.
struct Passes<'a> {
    encoder: &'a mut CommandEncoder,
    gpu_timer: Option<&'a mut GpuTimer>,
}

impl Passes<'_> {
    fn begin(
        &mut self,
        color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
        depth: Option<(&TextureView, StoreOp)>,
        inputs: &wgpu::BindGroup,
    ) -> RenderPass<'_> {
        let depth_stencil_attachment = depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
            view,
            // Depth is reversed, so 0 is infinitely far.
            depth_ops: Some(wgpu::Operations { load: LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        });
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            depth_stencil_attachment,
            timestamp_writes: self.gpu_timer.as_mut().and_then(|gpu_timer| gpu_timer.stamps()),
            ..Default::default()
        });
        pass.set_bind_group(bindings::GROUP, inputs, &[]);
        pass
    }
}
