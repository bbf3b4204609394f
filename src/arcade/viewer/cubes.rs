//! The cubes that the viewer shows of a model. A large one takes a second to build in other detail, so
//! that is done on another thread while the old cubes stay.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::scene::Batch;
use crate::scene::model::{Detail, Model};

#[derive(Debug)]
struct Built {
    frame: usize,
    details: Vec<Detail>,
    batch: Batch,
}

#[derive(Debug, Default)]
pub(super) struct ModelCubes {
    shown: Option<Built>,
    next: Option<JoinHandle<Built>>,
}

impl ModelCubes {
    /// That frame's cubes, in these `details` or on their way to them.
    pub fn get(&mut self, model: &Arc<Model>, frame: usize, edge: f32, details: Vec<Detail>) -> Batch {
        if let Some(thread) = self.next.take_if(|thread| thread.is_finished()) {
            self.shown = Some(thread.join().expect("building does not panic"));
        }
        let model = model.clone();
        let build = move |details: Vec<_>| Built {
            frame,
            batch: model.cubes_in_detail(frame, edge, &details).into(),
            details,
        };
        let Some(shown) = self.shown.as_ref().filter(|shown| shown.frame == frame) else {
            return self.shown.insert(build(details)).batch.clone();
        };
        if shown.details != details && self.next.is_none() {
            self.next = Some(thread::spawn(move || build(details)));
        }
        shown.batch.clone()
    }
}
