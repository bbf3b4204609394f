//! A function for each pass of a frame. One that the look has no use for does nothing.

use wgpu::{BindGroup, LoadOp, RenderPass, RenderPassColorAttachment, RenderPipeline, StoreOp, TextureView};

use super::frame::FrameUniforms;
use super::gpu_timer::GpuTimer;
use super::layers::CubeLayers;
use super::look_maps::{self, Memory};
use super::overlay::Quads;
use super::targets::{PassInputs, Targets};
use super::{Pipelines, Round, View, bindings};

/// Whether a pass starts afresh, or draws on what is there.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Clear,
    Keep,
}

impl From<Round> for Start {
    fn from(round: Round) -> Self {
        if round.is_first() { Self::Clear } else { Self::Keep }
    }
}

pub(super) struct Passes<'a> {
    pub frame: &'a FrameUniforms,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub gpu_timer: Option<&'a mut GpuTimer>,
    pub pipelines: &'a Pipelines,
    pub targets: &'a Targets,
    pub inputs: &'a PassInputs,
    pub memory: &'a Memory,
    pub turn: usize,
}

impl Passes<'_> {
    /// They are few and hide little, so one list serves all their passes.
    pub fn cull_heroes_and_glass(&mut self, layers: &mut CubeLayers) {
        let view =
            View { clip_from_world: self.frame.clip_from_world, depth: &self.targets.world_depth, memory: 0 };
        layers.heroes.cull(self.encoder, &view, Round::Whole);
        layers.glass.cull(self.encoder, &view, Round::Whole);
    }

    /// Depth as the sun sees it. Glass casts no shadow.
    pub fn shadow(&mut self, layers: &mut CubeLayers) {
        let Self { pipelines, targets, inputs, frame, .. } = *self;
        let Some(pipeline) = &pipelines.shadow else { return };
        let view = View { clip_from_world: frame.sun_from_world, depth: &targets.shadow, memory: 0 };
        for &round in layers.solid.rounds(&view) {
            layers.solid.cull(self.encoder, &view, round);
            let mut pass =
                self.begin("shadow", &[], depth(view.depth, round.into(), StoreOp::Store), &inputs.nothing);
            pass.set_pipeline(pipeline);
            draw_opaque(&mut pass, layers, round);
        }
    }

    /// Depth as the camera sees it, and perhaps each pixel's role and material.
    pub fn depth(&mut self, layers: &mut CubeLayers) {
        let Some(pipeline) = &self.pipelines.depth else { return };
        let view =
            View { clip_from_world: self.frame.clip_from_world, depth: &self.targets.depth, memory: 1 };
        for &round in layers.solid.rounds(&view) {
            layers.solid.cull(self.encoder, &view, round);
            draw_opaque(&mut self.begin_depth(pipeline, round.into()), layers, round);
        }
    }

    pub fn occlusion(&mut self) {
        if let Some(pipeline) = &self.pipelines.occlusion {
            self.screen("occlusion", pipeline, &self.inputs.occlusion, &self.targets.occlusion, Start::Clear);
        }
    }

    /// The solid cubes, the heroes, and the sky wherever they leave a gap.
    pub fn world(&mut self, layers: &mut CubeLayers, screen: &TextureView) {
        let Self { pipelines, targets, inputs, frame, .. } = *self;
        let (Some(cubes), needs) = (&pipelines.cubes, targets.plan.needs) else { return };
        let into = if needs.bare { screen } else { &targets.picture };
        let view = View { clip_from_world: frame.clip_from_world, depth: &targets.world_depth, memory: 2 };
        for &round in layers.solid.rounds(&view) {
            layers.solid.cull(self.encoder, &view, round);
            let has_more = !round.is_last() || self.has_glass(layers);
            let mut pass = self.begin_world("world", into, round.into(), has_more, &inputs.world);
            // Drawn last, the sky costs nothing where cubes hide it; but cubes that lighten it need it first.
            if let Some(sky) = pipelines.sky.as_ref().filter(|_| needs.lightens) {
                fill(&mut pass, sky);
            }
            pass.set_pipeline(cubes);
            layers.solid.draw(&mut pass);
            if !round.is_last() {
                continue;
            }
            for pipeline in
                pipelines.heroes.iter().flatten().chain([cubes]).filter(|_| !layers.heroes.is_empty())
            {
                pass.set_pipeline(pipeline);
                layers.heroes.draw(&mut pass);
            }
            if let Some(sky) = pipelines.sky.as_ref().filter(|_| !needs.lightens) {
                fill(&mut pass, sky);
            }
        }
    }

    /// Glass and liquids. A pass cannot read what it draws on, so they see a copy.
    pub fn glass(&mut self, layers: &CubeLayers) {
        let Self { pipelines, targets, inputs, .. } = *self;
        let Some(glass) = pipelines.glass.as_ref().filter(|_| self.has_glass(layers)) else { return };
        self.screen("copy for glass", &glass.copy, &inputs.picture, &targets.behind, Start::Clear);
        let mut pass = self.begin_world("glass", &targets.picture, Start::Keep, false, &inputs.glass);
        if let Some(clear_parts) = &glass.clear_parts {
            pass.set_pipeline(clear_parts);
            draw_opaque(&mut pass, layers, Round::Whole);
        }
        pass.set_pipeline(&glass.cubes);
        layers.glass.draw(&mut pass);
        drop(pass);
        // To `post`, the nearest thing on a lake is the water.
        if let Some(pipeline) = pipelines.depth.as_ref().filter(|_| targets.plan.needs.late_depth) {
            layers.glass.draw(&mut self.begin_depth(pipeline, Start::Keep));
        }
    }

    /// What glows is shrunk step by step, and grown back.
    pub fn bloom(&mut self) {
        let Self { pipelines, targets, inputs, .. } = *self;
        let Some(bloom) = &pipelines.bloom else { return };
        self.screen("bloom's start", &bloom.start, &inputs.picture, &targets.blooms[0], Start::Clear);
        for (larger, smaller) in inputs.blooms.iter().zip(&targets.blooms[1..]) {
            self.screen("bloom down", &bloom.shrink, larger, smaller, Start::Clear);
        }
        for (smaller, larger) in inputs.blooms[1..].iter().zip(&targets.blooms).rev() {
            self.screen("bloom up", &bloom.grow, smaller, larger, Start::Keep);
        }
    }

    /// The look's own passes, in its order.
    pub fn buffers(&mut self) {
        let Self { pipelines, inputs, memory, turn, .. } = *self;
        for (index, pipeline) in pipelines.buffers.iter().enumerate() {
            let Some(pipeline) = pipeline else { continue };
            let page = [colour(memory.page(turn, index), Start::Clear)];
            let mut pass = self.begin("look's buffer", &page, None, &inputs.post[turn]);
            pass.set_bind_group(look_maps::GROUP, memory.group(turn, index), &[]);
            fill(&mut pass, pipeline);
        }
    }

    pub fn post(&mut self, screen: &TextureView) {
        let Self { pipelines, targets, inputs, memory, turn, .. } = *self;
        let Some(pipeline) = &pipelines.post else { return };
        let both = [colour(screen, Start::Clear), colour(&targets.kept[turn], Start::Clear)];
        let colours = if targets.plan.needs.previous { &both[..] } else { &both[..1] };
        let mut pass = self.begin("post", colours, None, &inputs.post[turn]);
        pass.set_bind_group(look_maps::GROUP, memory.group(turn, pipelines.buffers.len()), &[]);
        fill(&mut pass, pipeline);
    }

    pub fn overlay(&mut self, quads: &Quads, screen: &TextureView) {
        let Self { pipelines, inputs, .. } = *self;
        if !quads.is_empty() {
            quads.draw(
                &mut self.begin("overlay", &[colour(screen, Start::Keep)], None, &inputs.nothing),
                pipelines,
            );
        }
    }

    fn has_glass(&self, layers: &CubeLayers) -> bool {
        self.targets.plan.needs.looks_behind || !layers.glass.is_empty()
    }

    fn screen(
        &mut self,
        label: &str,
        pipeline: &RenderPipeline,
        inputs: &BindGroup,
        into: &TextureView,
        start: Start,
    ) {
        fill(&mut self.begin(label, &[colour(into, start)], None, inputs), pipeline);
    }

    fn begin_depth(&mut self, pipeline: &RenderPipeline, start: Start) -> RenderPass<'_> {
        let Self { targets, inputs, .. } = *self;
        let kinds = [colour(&targets.kinds, start)];
        let colours = if targets.plan.needs.kinds { &kinds[..] } else { &[] };
        let mut pass =
            self.begin("depth", colours, depth(&targets.depth, start, StoreOp::Store), &inputs.nothing);
        pass.set_pipeline(pipeline);
        pass
    }

    /// Unless more is to be drawn, only the mean of a pixel's samples is kept.
    fn begin_world(
        &mut self,
        label: &str,
        into: &TextureView,
        start: Start,
        has_more: bool,
        inputs: &BindGroup,
    ) -> RenderPass<'_> {
        let targets = self.targets;
        let store = |is_wanted| if is_wanted { StoreOp::Store } else { StoreOp::Discard };
        let mut colour = colour(targets.samples.as_ref().unwrap_or(into), start);
        if let Some(attachment) = colour.as_mut().filter(|_| targets.samples.is_some()) {
            (attachment.resolve_target, attachment.ops.store) = (Some(into), store(has_more));
        }
        let is_read = targets.world_depth == targets.depth;
        self.begin(label, &[colour], depth(&targets.world_depth, start, store(has_more || is_read)), inputs)
    }

    fn begin(
        &mut self,
        label: &str,
        color_attachments: &[Option<RenderPassColorAttachment>],
        depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment>,
        inputs: &BindGroup,
    ) -> RenderPass<'_> {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments,
            depth_stencil_attachment,
            timestamp_writes: self.gpu_timer.as_mut().and_then(|gpu_timer| gpu_timer.stamps()),
            ..Default::default()
        });
        pass.set_bind_group(bindings::GROUP, inputs, &[]);
        pass.set_bind_group(look_maps::GROUP, self.memory.group(self.turn, 0), &[]);
        pass
    }
}

/// Draws a round's solids, and with the last the heroes.
fn draw_opaque(pass: &mut RenderPass, layers: &CubeLayers, round: Round) {
    if round.is_last() {
        layers.heroes.draw(pass);
    }
    layers.solid.draw(pass);
}

fn fill(pass: &mut RenderPass, pipeline: &RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}

fn colour(view: &TextureView, start: Start) -> Option<RenderPassColorAttachment<'_>> {
    let load = if start == Start::Clear { LoadOp::Clear(wgpu::Color::BLACK) } else { LoadOp::Load };
    let ops = wgpu::Operations { load, store: StoreOp::Store };
    Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}

fn depth(
    view: &TextureView,
    start: Start,
    store: StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    // Depth is reversed, so 0 is infinitely far.
    let load = if start == Start::Clear { LoadOp::Clear(0.0) } else { LoadOp::Load };
    Some(wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store }),
        stencil_ops: None,
    })
}
