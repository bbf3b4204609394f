//! Draws a [`Scene`](crate::scene::Scene) into any texture view.
//!
//! Compile a look into [`Pipelines`], give them to a [`Renderer`], and call [`Renderer::draw`] each
//! frame. `docs/renderer.md` is the map of this module.

mod bindings;
mod cubes;
mod frame;
mod gpu;
mod gpu_timer;
mod joined;
mod layers;
mod lighting;
mod limits;
mod look;
mod look_maps;
mod loops;
mod offscreen;
mod overlay;
mod passes;
mod pipelines;
mod plan;
mod readback;
mod renderer;
mod shader;
mod targets;
mod usage;
mod wgsl;

pub use cubes::{Cubes, Culling, Round, View};
pub use gpu::Gpu;
pub use look::{DEFAULT_LOOK, look_names};
pub use offscreen::Offscreen;
pub use pipelines::Pipelines;
pub use renderer::{Renderer, Statistics};
pub use shader::{check, check_all, check_engine};
