//! Plays each mode for a moment, and draws it into nothing, to find the assets that its view lacks.

use crate::arcade::run::{Driver, Run};
use crate::arcade::{Content, Presenter};
use crate::problem::Problem;
use crate::scene::Scene;
use crate::sim::{Seconds, Ticks};

const LENGTH: Seconds = Seconds(12.0);
const BETWEEN_FRAMES: Ticks = Ticks(10);

/// The modes that cannot start, and the assets that were asked for in vain.
pub(super) fn faults(content: &Content) -> Vec<Problem> {
    let (mut problems, mut scene) = (Vec::new(), Scene::default());
    for loaded in &content.games {
        for mode in loaded.cabinet.info.modes {
            let level = loaded.levels(mode).first().map(|listed| listed.level.clone());
            let started = Run::new(loaded.setup(mode, level, 1), Driver::Autopilot);
            let (Ok(mut run), mut presenter) =
                (started.map_err(|problem| problems.push(problem)), Presenter::default())
            else {
                continue;
            };
            for tick in 0..LENGTH.ticks().0 {
                if tick.is_multiple_of(BETWEEN_FRAMES.0) {
                    scene.clear(16.0 / 9.0);
                    presenter.view(&run, &content.art, 1.0, &mut scene);
                }
                run.tick();
                presenter.follow(&run, &content.art, |_, _| {});
            }
        }
    }
    problems.extend(content.art.missing());
    problems
}
