//! Gets a frame ready: its textures, its numbers and its cubes. `passes.rs` then draws it.

use std::time::Duration;

use glam::UVec2;

use super::bindings::Bindings;
use super::frame::FrameUniforms;
use super::gpu_timer::GpuTimer;
use super::layers::CubeLayers;
use super::look_maps::Memory;
use super::overlay::Quads;
use super::passes::Passes;
use super::readback::Readback;
use super::targets::{PassInputs, Targets};
use super::{Gpu, Pipelines, loops};
use crate::problem::Problem;
use crate::scene::Scene;

/// Turns scenes into pixels.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    bindings: Bindings,
    detail: f32,
    targets: Option<Targets>,
    inputs: Option<PassInputs>,
    memory: Option<Memory>,
    last_frame: Option<FrameUniforms>,
    /// Which of each pair of textures this frame draws into.
    turn: usize,
    layers: CubeLayers,
    overlay: Quads,
    gpu_timer: Option<GpuTimer>,
    alarm: Readback,
}

/// What recent frames cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// How many cubes the camera's culling left to draw in a recent frame.
    pub cubes: usize,
    /// How many bytes of moving cubes have been uploaded in all frames so far.
    pub uploaded: u64,
    /// How long the GPU took over a recent frame, if the adapter can tell.
    pub gpu_time: Option<Duration>,
}

impl Renderer {
    /// A renderer that draws with `pipelines`.
    pub fn new(gpu: &Gpu, pipelines: Pipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines,
            bindings: Bindings::new(gpu),
            detail: 1.0,
            targets: None,
            inputs: None,
            memory: None,
            last_frame: None,
            turn: 0,
            layers: CubeLayers::new(gpu),
            overlay: Quads::default(),
            gpu_timer: GpuTimer::new(&gpu.device),
            alarm: Readback::new(&gpu.device, size_of::<u32>() as u64),
        }
    }

    /// Changes the look, the quality or the target's format, from the next frame on. The look's
    /// buffers start empty. Gives back what it drew with before.
    pub fn set_pipelines(&mut self, pipelines: Pipelines) -> Pipelines {
        self.gpu.queue.write_buffer(&self.bindings.alarm, 0, bytemuck::bytes_of(&0u32));
        (self.alarm, self.memory) = (Readback::new(&self.gpu.device, self.bindings.alarm.size()), None);
        std::mem::replace(&mut self.pipelines, pipelines)
    }

    /// The loop of the look that had to be stopped in a frame which the GPU has finished, if any did.
    /// Until it is given other pipelines, the renderer cuts all that look's loops short.
    pub fn runaway_loop(&mut self) -> Option<Problem> {
        self.pipelines.loops.get(loops::culprit(self.alarm.take()?)?).cloned()
    }

    /// Draws the world with this share of its usual pixels. Text stays sharp.
    pub fn set_detail(&mut self, share: f32) {
        self.detail = share;
    }

    /// What it draws with.
    pub fn pipelines(&self) -> &Pipelines {
        &self.pipelines
    }

    /// What recent frames cost. The GPU is asked only when this is called, so its answers come a few calls later.
    pub fn statistics(&mut self) -> Statistics {
        Statistics {
            cubes: self.layers.all().map(|cubes| cubes.drawn_lately()).iter().sum(),
            uploaded: self.layers.all().map(|cubes| cubes.uploaded()).iter().sum(),
            gpu_time: self.gpu_time(),
        }
    }

    /// The same, but it waits for the count of the last frame's cubes.
    pub fn settled_statistics(&mut self) -> Result<Statistics, Problem> {
        let cubes = self.layers.all().into_iter().map(|cubes| cubes.drawn()).sum::<Result<_, _>>()?;
        Ok(Statistics { cubes, ..self.statistics() })
    }

    /// How long the GPU took over a recent frame. Frames are timed only while this is being called.
    pub fn gpu_time(&mut self) -> Option<Duration> {
        self.gpu_timer.as_mut().and_then(|gpu_timer| gpu_timer.read(&self.gpu))
    }

    /// Draws a frame and submits it. `target` has any size, and the format that the pipelines were made for.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView) -> Option<wgpu::SubmissionIndex> {
        let screen = UVec2::new(target.texture().width(), target.texture().height());
        let frame = self.prepare(scene, screen);
        let Self { gpu, pipelines, bindings, layers, .. } = self;
        let (device, plan) = (&gpu.device, pipelines.plan.with_detail(self.detail, screen));
        let targets = self.targets.as_ref().expect("they have been prepared");
        let mut encoder =
            device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        let mut passes = Passes {
            encoder: &mut encoder,
            gpu_timer: self.gpu_timer.as_mut(),
            pipelines,
            targets,
            inputs: self.inputs.get_or_insert_with(|| targets.inputs(device, bindings)),
            memory: self.memory.get_or_insert_with(|| Memory::new(device, &pipelines.maps, screen)),
            turn: self.turn,
            frame: &frame,
        };
        layers.update(passes.encoder, scene, plan.needs);
        passes.cull_heroes_and_glass(layers);
        passes.shadow(layers);
        passes.depth(layers);
        passes.occlusion();
        passes.world(layers, target);
        passes.glass(layers);
        passes.bloom();
        passes.buffers();
        passes.post(target);
        passes.overlay(&self.overlay, target);

        if let Some(gpu_timer) = &mut self.gpu_timer {
            gpu_timer.stop(&mut encoder);
        }
        if !pipelines.loops.is_empty() && self.alarm.is_free() {
            self.alarm.request(&mut encoder, &bindings.alarm, bindings.alarm.size());
        }
        gpu.queue.submit([encoder.finish()])
    }

    /// Lets go of what no longer fits the screen or the scene, and uploads the frame's numbers and text.
    fn prepare(&mut self, scene: &Scene, screen: UVec2) -> FrameUniforms {
        let Self { gpu, pipelines, bindings, .. } = self;
        let (plan, aspect) =
            (pipelines.plan.with_detail(self.detail, screen), screen.x as f32 / screen.y as f32);
        let old = self.targets.take_if(|targets| (targets.plan, targets.screen) != (plan, screen));
        let is_resized = old.is_some();
        let targets = self.targets.get_or_insert_with(|| Targets::new(&gpu.device, plan, screen, old));
        self.memory.take_if(|memory| memory.screen != screen);

        let mut frame = FrameUniforms::new(scene, screen, targets.picture_size, plan.shadow_side);
        if let Some(last) = self.last_frame.filter(|_| self.memory.is_some()) {
            frame.follow(&last);
        }
        let is_rebaked = plan.needs.volume && bindings.volume.follow(gpu, scene, aspect, frame.toward_sun);
        let lights = plan.needs.lights.then(|| bindings.lights.update(gpu, scene, aspect, plan.quality));
        frame.set_lights(&bindings.volume, lights.unwrap_or(0));
        frame.set_sliders(pipelines.parameters(), &scene.parameters);
        gpu.queue.write_buffer(&bindings.frame, 0, bytemuck::bytes_of(&frame));
        self.overlay.prepare(gpu, &scene.overlay, screen);

        self.inputs.take_if(|_| is_resized || is_rebaked);
        (self.last_frame, self.turn) = (Some(frame), 1 - self.turn);
        frame
    }
}
