//! A replay that goes along with a run, tick for tick, and is seen through.

use super::Content;
use super::run::{Replay, Run};
use crate::games::kit::{Art, Frame, ViewState};
use crate::problem::Problem;
use crate::scene::{Colour, Cube, Material, Role, Scene};
use crate::sim::Ticks;

pub(super) const PALE: Colour = Colour::hex(0xbfe4ff);

pub(super) struct Ghost {
    run: Run,
    /// What its own view draws in. Only its players are taken from there.
    scene: Scene,
    view_state: ViewState,
    winning_time: Option<Ticks>,
}

impl Ghost {
    pub fn new(replay: &Replay, content: &Content) -> Result<Self, Problem> {
        let (scene, view_state) = Default::default();
        Ok(Self {
            run: Run::of_replay(replay, &content.cabinets())?,
            scene,
            view_state,
            winning_time: replay.winning_time(),
        })
    }

    /// Brings it to a tick, or as near as there is time for. It stays where its replay ends.
    pub fn keep_up(&mut self, now: Ticks) {
        self.run.seek_for_a_frame(now);
    }

    pub fn view(&mut self, art: &Art, frame: &mut Frame) {
        let status = self.run.status();
        let between = if status.tick < self.run.input_log().end() { frame.between } else { 1.0 };
        self.scene.clear(frame.scene.aspect());
        self.run.game().view(&mut Frame::new(
            &mut self.scene,
            art,
            &mut self.view_state,
            status.tick,
            between,
        ));
        // A little smaller, so that it hides inside a player who does just the same.
        let faint = |cube: &Cube| Cube {
            size: cube.size * 0.94,
            material: Material::Glass,
            ..Cube::new(cube.centre, cube.size, cube.colour().mix(PALE, 0.6))
                .turned(cube.rotation)
                .role(Role::Effect)
        };
        frame
            .scene
            .moving
            .extend(self.scene.moving.iter().filter(|cube| cube.role == Role::Player).map(faint));
        match self.winning_time {
            Some(time) => frame.coloured_readout("gauge-ghost", time, PALE),
            None => frame.coloured_readout("gauge-ghost", status.score, PALE),
        }
    }
}
