//! `cubecade bench game`: times whole frames of real play, off screen.

use std::io::Write;
use std::time::Instant;

use clap::{Args, value_parser};
use serde_json::json;

use super::run_options::RunOptions;
use super::times::{mean, percentile_99};
use super::{Common, printed};
use crate::arcade::Presenter;
use crate::arcade::run::{Driver, Run};
use crate::files;
use crate::games::kit::{Art, Cabinet};
use crate::platform::Capture;
use crate::problem::Problem;
use crate::render::{DEFAULT_LOOK, Gpu, Offscreen, Pipelines, Renderer};
use crate::scene::Scene;

/// These frames come first and are not timed: the driver compiles, and the scenery is uploaded.
const WARM_UP: u32 = 10;

#[derive(Args)]
pub(super) struct BenchGame {
    #[command(flatten)]
    run: RunOptions,
    /// How many frames to time, of a tick each
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Play this many ticks first
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    after: u32,
}

impl BenchGame {
    pub fn run(self, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
        let (root, mut art) = (common.root()?, Art::default());
        files::refresh_art(&root, &mut art).into_iter().try_for_each(Err)?;
        let setup = self.run.setup(&root, cabinets, &common.tuning)?;
        let driver =
            Some(self.run.driver(&setup)?).filter(|it| *it != Driver::Player).unwrap_or(Driver::Autopilot);
        let (mut run, gpu) = (Run::recorded(setup, driver)?, Gpu::headless()?);
        let (look, quality) =
            (common.look.as_deref().unwrap_or(DEFAULT_LOOK), common.quality.unwrap_or_default());
        let pipelines = Pipelines::new(&gpu, Offscreen::FORMAT, &common.shaders()?, look, quality)?;
        let mut scene = Scene { parameters: common.moved(pipelines.parameters())?, ..Scene::default() };
        let size = common.size.unwrap_or(Capture::PICTURE);
        let (mut renderer, target) = (Renderer::new(&gpu, pipelines), Offscreen::new(&gpu, size)?);
        let (mut presenter, mut frames, mut processor) = (Presenter::default(), Vec::new(), Vec::new());

        (0..self.after).for_each(|_| run.tick());
        for _ in 0..WARM_UP + self.frames {
            let start = Instant::now();
            run.tick();
            presenter.follow(&run, &art, |_, _| {});
            scene.clear(size.x as f32 / size.y as f32);
            scene.seconds = run.status().tick.seconds();
            presenter.view(&run, &art, 1.0, &mut scene);
            let submitted = renderer.draw(&scene, target.view());
            processor.push(start.elapsed().as_secs_f64() * 1e3);
            gpu.wait(submitted)?;
            frames.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let (frames, processor) = (&mut frames[WARM_UP as usize..], &processor[WARM_UP as usize..]);

        let statistics = renderer.settled_statistics()?;
        let line = json!({
            "frame_ms": mean(frames),
            "frame_p99_ms": percentile_99(frames),
            "processor_ms": mean(processor),
            "bytes_uploaded": statistics.uploaded / u64::from(WARM_UP + self.frames),
            "cubes": statistics.cubes,
            "adapter": gpu.adapter.get_info().name,
        });
        printed(writeln!(std::io::stdout(), "{line}"))
    }
}
