//! A run as it is seen and heard: its view, scenery, effects and gauges.

use super::effects::Effects;
use super::ghost::Ghost;
use super::roster::Roster;
use super::run::Run;
use super::view::theme::ALARM;
use super::{Device, KeyMap};
use crate::games::kit::{Art, Cue, Frame, Info, Language, Sound, ViewState};
use crate::scene::{Batch, Colour, Cube, Motion, Scene};
use crate::sim::{Player, Seconds};

/// The clock turns red for these last seconds.
const HURRY: Seconds = Seconds(5.0);

/// All that lasts between the frames of a run but is no part of its game.
#[derive(Default)]
pub struct Presenter {
    /// What the game's view keeps.
    pub view_state: ViewState,
    pub(super) ghost: Option<Ghost>,
    has_keys: bool,
    effects: Effects,
    scenery: Option<Batch>,
    /// The level's hint, in the player's language.
    hint: Option<String>,
    cues: Vec<Cue>,
}

impl Presenter {
    /// Says which keys the view should show for a game's buttons. Until then it shows the usual ones.
    pub(super) fn set_keys(
        &mut self,
        keys: &KeyMap,
        game: &Info,
        roster: &Roster,
        device: Device,
        language: &Language,
    ) {
        let labels = |player| {
            roster.device_of(player, device).map(|(device, side)| keys.labels(game, device, side, language))
        };
        self.view_state.keys = Player::ALL.map(|player| labels(player).unwrap_or_default());
        (self.view_state.buttons, self.has_keys) = (game.buttons, true);
    }
    /// Starts the effects of the tick just played, and hands its sounds to `play`.
    pub fn follow(&mut self, run: &Run, art: &Art, mut play: impl FnMut(Sound, i8)) {
        let now = run.status().tick;
        run.game().cues(art, &mut self.cues);
        for cue in self.cues.drain(..) {
            match cue {
                Cue::Sound(sound, semitones) => play(sound, semitones),
                effect => self.effects.start(effect, now),
            }
        }
    }

    /// Has the scenery built anew, because the art has changed.
    pub fn repaint(&mut self) {
        self.scenery = None;
    }

    /// Puts the run in an empty scene, `between` its last two ticks.
    pub fn view(&mut self, run: &Run, art: &Art, between: f32, scene: &mut Scene) {
        let (game, seats) = (run.setup().cabinet.info, &run.setup().seats);
        if !self.has_keys {
            self.set_keys(&KeyMap::default(), game, &Roster::of(seats), Device::Keyboard, &art.language);
        }
        if self.scenery.is_none() {
            self.view_state.seats.clone_from(seats);
            self.hint = run
                .setup()
                .level
                .as_ref()
                .and_then(|level| art.language.level_hint(game, level))
                .map(Into::into);
        }
        let status = run.status();
        let scenery = || {
            let mut cubes = run.game().scenery(art);
            cubes.extend(models(run, art, None));
            cubes.into()
        };
        scene.still.push(self.scenery.get_or_insert_with(scenery).clone());
        scene.seconds_left = status.time_left.map(|left| left.seconds());
        let mut frame = Frame::new(scene, art, &mut self.view_state, status.tick, between);
        match seats.len() {
            1 => frame.readout("gauge-score", status.score),
            _ => frame.scoreboard(status.scores),
        }
        if let Some(left) = status.time_left {
            let seconds = left.seconds().ceil() as u32;
            let colour = if left <= HURRY.ticks() { ALARM } else { Colour::WHITE };
            frame.coloured_readout(
                "gauge-time",
                format_args!("{}:{:02}", seconds / 60, seconds % 60),
                colour,
            );
        }
        run.game().view(&mut frame);
        if let Some(ghost) = &mut self.ghost {
            ghost.keep_up(status.tick);
            ghost.view(art, &mut frame);
        }
        let seconds = frame.idle_seconds();
        frame.scene.moving.extend(models(run, art, Some(seconds)));
        self.effects.expire(status.tick);
        self.effects.view(&mut frame);
        frame.make_way_for_players();

        if let Some(hint) = &self.hint {
            frame.hint(hint);
        }
    }

    /// The number of the clickable thing under the pointer, as `scene` last showed it.
    pub fn target_at(&self, scene: &Scene) -> Option<u8> {
        let point = scene.pointer_in_overlay();
        let across = scene.camera.rotation * glam::Vec3::X;
        let nearness = |&(number, centre, radius)| {
            let middle = scene.project(centre)?;
            let reach = scene.project(centre + across * radius)?.distance(middle);
            Some((number, point.distance(middle) / reach)).filter(|(_, off)| *off <= 1.0)
        };
        self.view_state
            .targets
            .iter()
            .filter_map(nearness)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(number, _)| number)
    }
}

/// The models that a run's level places: the animated ones at some moment, or else the still ones.
fn models(run: &Run, art: &Art, seconds: Option<f32>) -> impl Iterator<Item = Cube> {
    let props = run.setup().level.iter().flat_map(|level| &level.props);
    let placed = props.filter_map(|prop| Some((art.models.get(&prop.model)?, prop)));
    placed.filter(move |(model, _)| model.is_animated() == seconds.is_some()).flat_map(
        move |(model, prop)| {
            let stance = prop.stance(model, run.game());
            model.pose(&Motion::default(), seconds.unwrap_or(0.0)).map(move |cube| stance.place(cube))
        },
    )
}
