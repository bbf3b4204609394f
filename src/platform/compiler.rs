//! The thread that compiles looks for one device.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::problem::Problem;
use crate::render::{Gpu, Pipelines};
use crate::scene::Quality;
use crate::source::Shaders;

/// The files of `shaders/`, the name of a look among them, and its quality.
pub(super) type CompileJob = (Shaders, String, Quality);

/// One thread serves every order: a thread for each would pile up behind a slow driver.
pub(super) struct Compiler {
    worker: Option<(Sender<CompileJob>, JoinHandle<()>)>,
    results: Receiver<Result<Pipelines, Problem>>,
}

impl Compiler {
    /// Calls `tell`, from the thread, whenever there is a result to take.
    pub fn start(gpu: Gpu, format: wgpu::TextureFormat, tell: impl Fn() + Send + 'static) -> Self {
        let ((orders, waiting), (finished, results)) = (mpsc::channel::<CompileJob>(), mpsc::channel());
        let thread = thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                let (shaders, look, quality) = waiting.try_iter().last().unwrap_or(first);
                _ = finished.send(Pipelines::new(&gpu, format, &shaders, &look, quality));
                tell();
            }
        });
        Self { worker: Some((orders, thread)), results }
    }

    /// Of the orders that wait while another is compiled, only the last counts.
    pub fn order(&self, order: CompileJob) {
        self.worker.as_ref().map(|(orders, _)| orders.send(order));
    }

    /// The oldest result that has not been taken.
    pub fn take(&self) -> Option<Result<Pipelines, Problem>> {
        self.results.try_recv().ok()
    }
}

impl Drop for Compiler {
    /// Waits for the thread. A driver that is unloaded while it compiles takes the program with it.
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.worker.take() {
            drop(orders);
            _ = thread.join();
        }
    }
}
