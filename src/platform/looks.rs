//! Keeps the renderer's look in step with the chosen one and with the files, without stalling.

use winit::event_loop::EventLoopProxy;

use super::Message;
use super::display::Display;
use crate::arcade::Arcade;
use crate::files::Root;
use crate::problem::Problem;
use crate::render::{DEFAULT_LOOK, Pipelines};
use crate::scene::Quality;
use crate::source::Sources;

pub(super) struct Looks {
    proxy: EventLoopProxy<Message>,
    shaders: Sources,
    /// What was last compiled from those files, or is being compiled.
    ordered: Option<(String, Quality)>,
    /// How many compilations have been started. Only the last one counts.
    orders: u64,
}

impl Looks {
    pub fn new(proxy: EventLoopProxy<Message>) -> Self {
        Self { proxy, shaders: Sources::new(), ordered: None, orders: 0 }
    }

    pub fn shaders(&self) -> &Sources {
        &self.shaders
    }

    pub fn set_shaders(&mut self, shaders: Sources) {
        if shaders != self.shaders {
            (self.shaders, self.ordered) = (shaders, None);
        }
    }

    pub fn is_latest(&self, order: u64) -> bool {
        order == self.orders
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
            |shaders: &Sources, look| Pipelines::new(&display.gpu, display.format(), shaders, look, quality);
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

    /// Starts compiling on another thread, if the look, the quality or a file has changed.
    pub fn follow(&mut self, display: &Display, arcade: &Arcade) {
        let wanted = (arcade.look(), quality(display, arcade));
        if self.ordered.as_ref().is_some_and(|(look, quality)| (look.as_str(), *quality) == wanted) {
            return;
        }
        let (look, quality) = self.order(display, arcade);
        let (gpu, format) = (display.gpu.clone(), display.format());
        let (shaders, proxy, order) = (self.shaders.clone(), self.proxy.clone(), self.orders);
        std::thread::spawn(move || {
            let compiled = Pipelines::new(&gpu, format, &shaders, &look, quality);
            _ = proxy.send_event(Message::Compiled(order, Box::new(compiled)));
        });
    }

    fn order(&mut self, display: &Display, arcade: &Arcade) -> (String, Quality) {
        self.orders += 1;
        self.ordered.insert((arcade.look().to_owned(), quality(display, arcade))).clone()
    }
}

fn quality(display: &Display, arcade: &Arcade) -> Quality {
    arcade.settings().quality.unwrap_or(display.usual_quality)
}
