//! Finds a graphics adapter and opens it.

use crate::problem::Problem;

const WHAT_TO_INSTALL: &str = "Cubecade needs Vulkan, Metal, DirectX 12 or OpenGL 4.3. Install or update your \
    graphics driver. On Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1` works even \
    without a GPU.";

/// What it takes for a look's runaway loop to raise the alarm.
pub(super) const ALARM_FEATURE: wgpu::Features = wgpu::Features::VERTEX_WRITABLE_STORAGE;

/// An open graphics adapter. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The hardware, or the software that stands in for it.
    pub adapter: wgpu::Adapter,
    /// Makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// Takes work.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest adapter that can draw to `surface`, with all of its limits, and with
    /// timestamp queries if it has them.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, Problem> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))
            .map_err(|_| Self::unusable("no graphics adapter was found"))?;
        let limits = adapter.limits();
        Self::open(adapter, limits)
    }

    /// Opens an adapter with no window. `WGPU_BACKEND` chooses among `vulkan`, `metal`, `dx12` and `gl`.
    pub fn headless() -> Result<Self, Problem> {
        Self::new(&Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// Starts wgpu. Left to itself, a plain `cargo run` would validate every call in the driver and
    /// skip the optimising of shaders. `WGPU_VALIDATION=1` and `WGPU_DEBUG=1` ask for that.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(without_debugging(descriptor))
    }

    /// Opens `adapter`, held to `limits`.
    pub fn open(adapter: wgpu::Adapter, limits: wgpu::Limits) -> Result<Self, Problem> {
        let name = adapter.get_info().name;
        let abilities = adapter.get_downlevel_capabilities().flags;
        let needed = wgpu::DownlevelFlags::VERTEX_STORAGE
            | wgpu::DownlevelFlags::COMPUTE_SHADERS
            | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
        if !abilities.contains(needed) {
            return Err(Self::unusable(&format!(
                "{name} lacks compute shaders, or storage buffers in vertex shaders"
            )));
        }
        let mut welcome = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::FLOAT32_FILTERABLE;
        welcome.set(ALARM_FEATURE, abilities.contains(wgpu::DownlevelFlags::FRAGMENT_WRITABLE_STORAGE));
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.features() & welcome,
            required_limits: limits,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| Self::unusable(&format!("{name} would not open: {error}")))?;
        Ok(Self { adapter, device, queue })
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits for a submission to finish, or for all of them.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), Problem> {
        let done = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        done.map(drop).map_err(|error| Problem::new(format!("the graphics adapter stopped: {error}")))
    }

    /// The problem that nothing can be drawn, with what to install.
    pub fn unusable(cause: &str) -> Problem {
        let chosen = std::env::var("WGPU_BACKEND").map(|name| format!(" (WGPU_BACKEND is `{name}`)"));
        Problem::new(format!("{cause}{}. {WHAT_TO_INSTALL}", chosen.unwrap_or_default()))
    }
}

fn without_debugging(descriptor: wgpu::InstanceDescriptor) -> wgpu::InstanceDescriptor {
    // The only indirect calls are those that our own kernels write.
    let flags = descriptor.flags.difference(wgpu::InstanceFlags::debugging());
    wgpu::InstanceDescriptor { flags: flags.with_env(), ..descriptor }
}

#[cfg(test)]
mod tests {
    use wgpu::InstanceFlags;

    #[test]
    fn a_debug_build_asks_for_what_a_release_build_does() {
        let flags = |flags| {
            super::without_debugging(wgpu::InstanceDescriptor {
                flags,
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            })
            .flags
        };
        assert_eq!(flags(InstanceFlags::debugging()), flags(InstanceFlags::VALIDATION_INDIRECT_CALL));
    }
}
