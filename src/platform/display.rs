//! The window, its surface, and the renderer that draws on it.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::icon::icon;
use crate::arcade::Arcade;
use crate::problem::Problem;
use crate::render::{Gpu, Offscreen, Pipelines, Renderer};
use crate::scene::{Parameter, Quality};

const TITLE: &str = "Cubecade";
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const USUAL_MILLIHERTZ: u32 = 60_000;
/// An adapter that is lost again this soon after it was reopened is given up on.
const SECOND_CHANCE: Duration = Duration::from_secs(2);
/// In order of preference. The renderer encodes sRGB itself where the format does not.
const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

pub(super) struct Display {
    pub gpu: Gpu,
    /// The quality that suits the adapter.
    pub usual_quality: Quality,
    pub is_occluded: bool,
    /// There is none until the first look has been compiled.
    renderer: Option<Renderer>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Why the device or the surface can no longer be used.
    loss: Arc<OnceLock<String>>,
    reopened: Option<Instant>,
    window: Arc<Window>,
    size: UVec2,
    frame_period: Duration,
    is_full_screen: bool,
    caption: Option<(&'static str, &'static str)>,
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, size: Option<UVec2>) -> Result<Self, Problem> {
        let size = size.map_or(Size::from(USUAL_SIZE), |size| PhysicalSize::new(size.x, size.y).into());
        let attributes =
            Window::default_attributes().with_title(TITLE).with_inner_size(size).with_window_icon(icon());
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| Problem::new(format!("cannot open a window: {error}")))?;
        Self::on(Arc::new(window), event_loop)
    }

    /// Makes a new surface and device for the same window.
    pub fn reopen(self, event_loop: &ActiveEventLoop) -> Result<Self, Problem> {
        let cause = self.loss.get().cloned().unwrap_or_default();
        if self.reopened.is_some_and(|then| then.elapsed() < SECOND_CHANCE) {
            return Err(Problem::new(format!("the graphics adapter keeps failing: {cause}")));
        }
        eprintln!("opening the graphics adapter again: {cause}");
        let (window, is_full_screen) = (Arc::clone(&self.window), self.is_full_screen);
        drop(self);
        Ok(Self { reopened: Some(Instant::now()), is_full_screen, ..Self::on(window, event_loop)? })
    }

    fn on(window: Arc<Window>, event_loop: &ActiveEventLoop) -> Result<Self, Problem> {
        // GL cannot present without the display's handle.
        let handle = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let surface = instance
            .create_surface(Arc::clone(&window))
            .map_err(|_| Gpu::unusable("no graphics driver can draw in this window"))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let format = FORMATS.into_iter().find(|format| offered.contains(format));
        let config = surface.get_default_config(&gpu.adapter, 1, 1).zip(format);
        let (config, format) = config.ok_or_else(|| Gpu::unusable("this window takes no 8-bit colour"))?;
        let config = wgpu::SurfaceConfiguration { format, present_mode: PresentMode::AutoVsync, ..config };

        let loss = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (Arc::clone(&loss), Arc::clone(&loss));
        gpu.device.set_device_lost_callback(move |reason, message| {
            _ = on_loss.set(format!("{reason:?} {message}"))
        });
        gpu.device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        let (size, frame_period) = Default::default();
        let mut display = Self {
            usual_quality: if gpu.is_software() { Quality::Low } else { Quality::High },
            gpu,
            is_occluded: false,
            renderer: None,
            surface,
            config,
            is_configured: false,
            loss,
            reopened: None,
            window,
            size,
            frame_period,
            is_full_screen: false,
            caption: None,
        };
        display.measure();
        Ok(display)
    }

    /// Asks the system again for the window's size and its screen's refresh rate.
    pub fn measure(&mut self) {
        self.size = <[u32; 2]>::from(self.window.inner_size()).into();
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.frame_period =
            Duration::from_secs(1000) / rate.filter(|&rate| rate >= 20_000).unwrap_or(USUAL_MILLIHERTZ);
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn frame_period(&self) -> Duration {
        self.frame_period
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    pub fn is_lost(&self) -> bool {
        self.loss.get().is_some()
    }

    pub fn is_hidden(&self) -> bool {
        self.is_occluded || self.size.min_element() == 0 || self.window.is_minimized() == Some(true)
    }

    pub fn request_frame(&self) {
        self.window.request_redraw();
    }

    pub fn parameters(&self) -> &[Parameter] {
        self.renderer.as_ref().map_or(&[], |renderer| renderer.pipelines().parameters())
    }

    pub fn set_pipelines(&mut self, pipelines: Pipelines) {
        match &mut self.renderer {
            Some(renderer) => renderer.set_pipelines(pipelines),
            None => self.renderer = Some(Renderer::new(&self.gpu, pipelines)),
        }
    }

    /// Brings the window and the surface in line with the arcade and the window's size.
    pub fn apply(&mut self, arcade: &Arcade) {
        let (settings, caption) = (arcade.settings(), arcade.caption());
        if std::mem::replace(&mut self.caption, caption) != caption {
            self.window
                .set_title(&caption.map_or(TITLE.into(), |(game, state)| format!("{TITLE}: {game}{state}")));
        }
        if std::mem::replace(&mut self.is_full_screen, settings.full_screen) != settings.full_screen {
            self.window.set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let size =
            self.size.clamp(UVec2::ONE, UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let mode = if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let config = &mut self.config;
        if !self.is_configured || (config.width, config.height, config.present_mode) != (size.x, size.y, mode)
        {
            (config.width, config.height, config.present_mode) = (size.x, size.y, mode);
            self.surface.configure(&self.gpu.device, config);
            self.is_configured = true;
        }
    }

    pub fn draw(&mut self, arcade: &mut Arcade) {
        let aspect = self.aspect();
        let Some(renderer) = self.renderer.as_mut().filter(|_| self.loss.get().is_none()) else { return };
        let texture = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => texture,
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                texture
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return,
            CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                return self.measure();
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.loss.get_or_init(|| "the surface was lost".into());
                return;
            }
        };
        if arcade.shows_statistics() {
            let drawn = renderer.statistics();
            (arcade.statistics.cubes, arcade.statistics.gpu) = (drawn.cubes, drawn.gpu_time);
        }
        renderer.draw(arcade.view(aspect), &texture.texture.create_view(&Default::default()));
        self.window.pre_present_notify();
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
