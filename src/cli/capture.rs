//! Takes pictures of a run with no window.

use glam::UVec2;

use super::Common;
use crate::arcade::run::Run;
use crate::arcade::{Presenter, Viewer};
use crate::files::{self, Root};
use crate::games::kit::{Art, Language};
use crate::problem::Problem;
use crate::render::{DEFAULT_LOOK, Gpu, Offscreen, Pipelines, Renderer};
use crate::scene::{Quality, Scene};

pub(super) struct Capture {
    art: Art,
    presenter: Presenter,
    scene: Scene,
    renderer: Renderer,
    target: Offscreen,
    /// The missing assets that it has told of.
    told: Vec<Problem>,
}

impl Capture {
    /// The size of a picture, unless `--size` gives another.
    pub const PICTURE: UVec2 = UVec2::new(1280, 720);

    pub fn open(common: &Common, root: &Root, usual_size: UVec2) -> Result<Self, Problem> {
        let mut art = Art::default();
        files::refresh_art(root, &mut art).into_iter().try_for_each(Err)?;
        art.language = files::find_language(root, common.language.as_deref().unwrap_or(Language::ENGLISH))?;
        let gpu = Gpu::headless()?;
        let (shaders, look) = (common.shaders()?, common.look.as_deref().unwrap_or(DEFAULT_LOOK));
        let renderer =
            Renderer::new(&gpu, Pipelines::new(&gpu, Offscreen::FORMAT, &shaders, look, Quality::High)?);
        let target = Offscreen::new(&gpu, common.size.unwrap_or(usual_size))?;
        Ok(Self {
            art,
            presenter: Presenter::default(),
            scene: Scene::default(),
            renderer,
            target,
            told: Vec::new(),
        })
    }

    pub fn size(&self) -> UVec2 {
        self.target.size()
    }

    /// Starts the effects of the tick just played.
    pub fn follow(&mut self, run: &Run) {
        self.presenter.follow(run, &self.art, |_, _| {});
    }

    /// The run as it stands, in sRGBA.
    pub fn picture(&mut self, run: &Run) -> Result<Vec<u8>, Problem> {
        self.scene.seconds = run.status().tick.seconds();
        self.shoot(|capture| capture.presenter.view(run, &capture.art, 1.0, &mut capture.scene))
    }

    /// A model as the viewer first shows it, in sRGBA.
    pub fn picture_of(&mut self, viewer: &mut Viewer) -> Result<Vec<u8>, Problem> {
        self.shoot(|capture| viewer.view(&mut capture.scene))
    }

    fn shoot(&mut self, fill: impl FnOnce(&mut Self)) -> Result<Vec<u8>, Problem> {
        self.scene.clear(self.size().x as f32 / self.size().y as f32);
        fill(self);
        let missing = self.art.missing();
        missing
            .iter()
            .filter(|problem| !self.told.contains(problem))
            .for_each(|problem| eprintln!("{problem}"));
        self.told = missing;
        self.renderer.draw(&self.scene, self.target.view());
        let pixels = self.target.read()?;
        self.renderer.runaway_loop().map_or(Ok(pixels), Err)
    }
}
