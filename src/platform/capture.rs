//! Takes pictures of a run with no window.

use glam::UVec2;

use super::log;
use crate::arcade::run::Run;
use crate::arcade::{Presenter, Viewer};
use crate::games::kit::Art;
use crate::problem::Problem;
use crate::render::{Gpu, Offscreen, Pipelines, Renderer};
use crate::scene::{Parameter, Scene};
use crate::sim::{Seconds, Ticks};

/// A camera on a run.
pub struct Capture {
    /// Whether its pictures have the gauges, hints and other text.
    pub shows_hud: bool,
    gpu: Gpu,
    art: Art,
    presenter: Presenter,
    scene: Scene,
    renderer: Renderer,
    target: Offscreen,
    /// The missing assets that it has told of.
    told: Vec<Problem>,
}

impl Capture {
    /// The usual size of a picture.
    pub const PICTURE: UVec2 = UVec2::new(1280, 720);

    /// `pipelines` are for [`Offscreen::FORMAT`], and `sliders` are those of its look that have been moved.
    pub fn new(
        gpu: &Gpu,
        pipelines: Pipelines,
        sliders: Vec<Parameter>,
        art: Art,
        size: UVec2,
    ) -> Result<Self, Problem> {
        Ok(Self {
            shows_hud: true,
            gpu: gpu.clone(),
            art,
            presenter: Presenter::default(),
            scene: Scene { parameters: sliders, height: Some(size.y), ..Scene::default() },
            renderer: Renderer::new(gpu, pipelines),
            target: Offscreen::new(gpu, size)?,
            told: Vec::new(),
        })
    }

    /// Of its pictures.
    pub fn size(&self) -> UVec2 {
        self.target.size()
    }

    /// For how long before a picture its look has to be drawn: not at all, unless it remembers.
    pub fn lead_in(&self) -> Ticks {
        if self.renderer.pipelines().remembers() { Seconds(10.0).ticks() } else { Ticks(0) }
    }

    /// Starts the effects of the tick just played. If the next picture is `due` soon, but not yet, a look
    /// that remembers gets its frame.
    pub fn follow(&mut self, run: &Run, due: Ticks) -> Result<(), Problem> {
        self.presenter.follow(run, &self.art, |_, _| {});
        let now = run.status().tick;
        if now < due && due - now < self.lead_in() { self.draw_run(run) } else { Ok(()) }
    }

    /// The run as it stands, in sRGBA.
    pub fn picture(&mut self, run: &Run) -> Result<Vec<u8>, Problem> {
        self.draw_run(run).and_then(|()| self.target.read())
    }

    /// A model as the viewer first shows it, in sRGBA.
    pub fn picture_of(&mut self, viewer: &mut Viewer) -> Result<Vec<u8>, Problem> {
        self.draw(|capture| viewer.view(&mut capture.scene)).and_then(|()| self.target.read())
    }

    fn draw_run(&mut self, run: &Run) -> Result<(), Problem> {
        self.scene.seconds = run.status().tick.seconds();
        self.draw(|capture| capture.presenter.view(run, &capture.art, 1.0, &mut capture.scene))
    }

    fn draw(&mut self, fill: impl FnOnce(&mut Self)) -> Result<(), Problem> {
        let aspect = self.size().x as f32 / self.size().y as f32;
        self.scene.clear(aspect);
        fill(self);
        if !self.shows_hud {
            self.scene.overlay.clear(aspect);
        }
        let missing = self.art.missing();
        missing.iter().filter(|problem| !self.told.contains(problem)).for_each(log);
        self.told = missing;
        self.gpu.wait(self.renderer.draw(&self.scene, self.target.view()))?;
        self.renderer.runaway_loop().map_or(Ok(()), Err)
    }
}
