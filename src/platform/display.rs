//! The window's surface, the device behind it, and the renderer that draws on it. When either of
//! the first two is lost, all of this is dropped and made anew.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::Wakeup;
use super::compiler::Compiler;
use super::governor::Governor;
use super::window::Window;
use crate::arcade::Arcade;
use crate::problem::Problem;
use crate::render::{Gpu, Offscreen, Pipelines, Renderer};

/// In order of preference. The renderer encodes sRGB itself where the format does not.
const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

pub(super) struct Display {
    pub compiler: Compiler,
    pub gpu: Gpu,
    pub governor: Governor,
    /// What it drew with before the present look.
    pub last_look: Option<Pipelines>,
    /// The picture that the next frame goes into. It is dropped before the surface that it is from.
    acquired: Option<wgpu::SurfaceTexture>,
    /// There is none until the first look has been compiled.
    renderer: Option<Renderer>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Why the device or the surface can no longer be used.
    loss: Arc<OnceLock<String>>,
}

impl Display {
    pub fn open(
        window: &Window,
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<Wakeup>,
    ) -> Result<Self, Problem> {
        // GL cannot present without the display's handle.
        let handle = Box::new(event_loop.owned_display_handle());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let surface = instance
            .create_surface(Arc::clone(&window.native))
            .map_err(|_| Gpu::unusable("no graphics driver can draw in this window"))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let format = FORMATS.into_iter().find(|format| offered.contains(format));
        let config = surface.get_default_config(&gpu.adapter, 1, 1).zip(format);
        let (config, format) = config.ok_or_else(|| Gpu::unusable("this window takes no 8-bit colour"))?;
        let config = wgpu::SurfaceConfiguration { format, ..config };

        let loss = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (Arc::clone(&loss), Arc::clone(&loss));
        gpu.device.set_device_lost_callback(move |reason, message| {
            _ = on_loss.set(format!("{reason:?} {message}"))
        });
        gpu.device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        Ok(Self {
            compiler: Compiler::start(gpu.clone(), format, move || _ = proxy.send_event(Wakeup::Compiled)),
            governor: Governor::new(gpu.is_software(), None),
            last_look: None,
            acquired: None,
            gpu,
            renderer: None,
            surface,
            config,
            is_configured: false,
            loss,
        })
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Why it can no longer be used, if so.
    pub fn loss(&self) -> Option<&String> {
        self.loss.get()
    }

    pub fn pipelines(&self) -> Option<&Pipelines> {
        self.renderer.as_ref().map(Renderer::pipelines)
    }

    pub fn set_pipelines(&mut self, pipelines: Pipelines) {
        match &mut self.renderer {
            Some(renderer) => self.last_look = Some(renderer.set_pipelines(pipelines)),
            None => self.renderer = Some(Renderer::new(&self.gpu, pipelines)),
        }
    }

    /// Tells the governor of a frame, unless the quality that it last asked for is still being compiled.
    pub fn govern(&mut self, elapsed: Duration, period: Duration) {
        let Self { governor, renderer: Some(renderer), .. } = self else { return };
        let compiled = renderer.pipelines().quality();
        if governor.quality() == compiled {
            let gpu_time = governor.wants_gpu_time().then(|| renderer.gpu_time()).flatten();
            governor.add_frame(elapsed, gpu_time, period);
        }
        // That frame may have made it step to another quality.
        if governor.quality() == compiled {
            renderer.set_detail(governor.share());
        }
    }

    pub fn runaway_loop(&mut self) -> Option<Problem> {
        self.renderer.as_mut()?.runaway_loop()
    }

    /// Brings the surface in line with the window's size and the settings.
    fn configure(&mut self, size: UVec2, has_vsync: bool) {
        let size = size.clamp(UVec2::ONE, UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let mode = present_mode(has_vsync);
        let config = &mut self.config;
        if !self.is_configured || (config.width, config.height, config.present_mode) != (size.x, size.y, mode)
        {
            (config.width, config.height, config.present_mode) = (size.x, size.y, mode);
            self.surface.configure(&self.gpu.device, config);
            self.is_configured = true;
        }
    }

    /// Waits until the swapchain has a picture for the next frame, unless one is at hand already.
    pub fn acquire(&mut self, window: &mut Window, has_vsync: bool) {
        if self.acquired.is_some() || self.loss.get().is_some() {
            return;
        }
        self.configure(window.size, has_vsync);
        let texture = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => texture,
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                texture
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return,
            CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                return window.measure();
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.loss.get_or_init(|| "the surface was lost".into());
                return;
            }
        };
        self.acquired = Some(texture);
    }

    /// Draws on the picture that was acquired, if one was, and shows it.
    pub fn draw(&mut self, window: &Window, arcade: &mut Arcade) {
        let aspect = self.aspect();
        let Some((renderer, texture)) = self.renderer.as_mut().zip(self.acquired.take()) else { return };
        if arcade.shows_statistics() {
            let drawn = renderer.statistics();
            (arcade.statistics.cubes, arcade.statistics.gpu) = (drawn.cubes, drawn.gpu_time);
        }

        arcade.set_height(self.config.height);
        renderer.draw(arcade.view(aspect), &texture.texture.create_view(&Default::default()));
        window.native.pre_present_notify();
        self.gpu.queue.present(texture);
    }

    /// The frame once more, as its size and sRGBA pixels.
    pub fn photograph(&mut self, arcade: &mut Arcade) -> Result<(UVec2, Vec<u8>), Problem> {
        let (aspect, size) = (self.aspect(), UVec2::new(self.config.width, self.config.height));
        let target = Offscreen::with_format(&self.gpu, size, self.config.format)?;
        if let Some(renderer) = &mut self.renderer {
            renderer.draw(arcade.view(aspect), target.view());
        }
        Ok((size, target.read()?))
    }

    fn aspect(&self) -> f32 {
        self.config.width as f32 / self.config.height as f32
    }
}

/// `AutoVsync` would pick a mode that tears when a frame is late. `Fifo` never does, and is always there.
fn present_mode(has_vsync: bool) -> PresentMode {
    if has_vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync }
}

#[cfg(test)]
mod tests {
    #[test]
    fn vsync_is_the_one_mode_that_never_tears() {
        assert_eq!(super::present_mode(true), wgpu::PresentMode::Fifo);
    }
}
