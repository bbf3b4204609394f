//! Keeps the renderer's look in step with the chosen one and with the files, without stalling.

use super::display::Display;
use crate::arcade::Arcade;
use crate::files::Root;
use crate::problem::Problem;
use crate::render::{DEFAULT_LOOK, Pipelines};
use crate::scene::Quality;
use crate::source::Shaders;

#[derive(Default)]
pub(super) struct Looks {
    shaders: Shaders,
    /// What was last compiled from those files, or is being compiled.
    ordered: Option<(String, Quality)>,
}

impl Looks {
    pub fn shaders(&self) -> &Shaders {
        &self.shaders
    }

    pub fn set_shaders(&mut self, shaders: Shaders) {
        if shaders != self.shaders {
            (self.shaders, self.ordered) = (shaders, None);
        }
    }

    /// Gives a new display its first look. If the user's files have a fault, which is returned,
    /// the embedded ones stand in.
    pub fn compile_now(
        &mut self,
        display: &mut Display,
        arcade: &Arcade,
    ) -> Result<Option<Problem>, Problem> {
        let (look, quality) = self.order(display, arcade);
        let compile =
            |shaders: &Shaders, look| Pipelines::new(&display.gpu, display.format(), shaders, look, quality);
        let (pipelines, problem) = match compile(&self.shaders, &look) {
            Ok(pipelines) => (pipelines, None),
            Err(problem) => {
                let embedded = Root::embedded().shaders();
                (compile(&embedded, &look).or_else(|_| compile(&embedded, DEFAULT_LOOK))?, Some(problem))
            }
        };
        display.set_pipelines(pipelines);
        Ok(problem)
    }

    /// If a loop of the look has run away, goes back to the look before it or else to the embedded
    /// default, and says which loop it was. The next change of look or file is tried as usual.
    pub fn drop_runaway(display: &mut Display) -> Result<Option<Problem>, Problem> {
        let Some(problem) = display.runaway_loop() else { return Ok(None) };
        let default = || {
            Pipelines::new(
                &display.gpu,
                display.format(),
                &Root::embedded().shaders(),
                DEFAULT_LOOK,
                display.governor.quality(),
            )
        };
        let good = display.last_look.clone().map_or_else(default, Ok)?;
        display.set_pipelines(good);
        display.last_look = None;
        Ok(Some(problem))
    }

    /// Starts compiling on another thread, if the look, the quality or a file has changed.
    pub fn follow(&mut self, display: &Display, arcade: &Arcade) {
        let wanted = (arcade.look(), display.governor.quality());
        if self.ordered.as_ref().is_some_and(|(look, quality)| (look.as_str(), *quality) == wanted) {
            return;
        }
        let (look, quality) = self.order(display, arcade);
        display.compiler.order((self.shaders.clone(), look, quality));
    }

    fn order(&mut self, display: &Display, arcade: &Arcade) -> (String, Quality) {
        self.ordered.insert((arcade.look().to_owned(), display.governor.quality())).clone()
    }
}
