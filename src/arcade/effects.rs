//! Shards, sparks, pop-ups and shake. Each is a function of its age, so none has state to step.

use std::collections::VecDeque;

use glam::{Quat, Vec3, vec2, vec3};

use crate::games::kit::{Cue, Frame};
use crate::scene::{Colour, Cube, Label, Role};
use crate::sim::{Random, Seconds, Ticks};

const LIFE: Seconds = Seconds(1.0);
/// In a crowd the oldest effects make way.
const MOST_EFFECTS: usize = 192;
const GRAVITY: Vec3 = vec3(0.0, -20.0, 0.0);

/// The effects that are showing, from the oldest.
#[derive(Debug)]
pub(super) struct Effects {
    /// Each with the tick it began on, and the seed of its random numbers.
    playing: VecDeque<(Cue, Ticks, u64)>,
    started: u64,
}

impl Default for Effects {
    fn default() -> Self {
        Self { playing: VecDeque::with_capacity(MOST_EFFECTS), started: 0 }
    }
}

impl Effects {
    pub fn start(&mut self, cue: Cue, now: Ticks) {
        if self.playing.len() == MOST_EFFECTS {
            self.playing.pop_front();
        }
        self.started += 1;
        self.playing.push_back((cue, now, self.started));
    }

    /// Ends what is over, and after a rewind what has yet to begin.
    pub fn expire(&mut self, now: Ticks) {
        self.playing.retain(|&(_, began, _)| began <= now && now - began < LIFE.ticks());
    }

    pub fn view(&self, frame: &mut Frame) {
        let mut shake = 0f32;
        for &(cue, began, seed) in &self.playing {
            let (age, random) = (frame.since(began).min(1.0), &mut Random::new(seed));
            match cue {
                Cue::Shatter { at, size, paint } => {
                    for index in 0..27 {
                        let place =
                            vec3((index % 3) as f32, (index / 3 % 3) as f32, (index / 9) as f32) - 1.0;
                        let velocity = (place + scatter(random)) * 2.0 * size.sqrt() + Vec3::Y * 5.0;
                        let centre = at + place * size / 3.0 + velocity * age + GRAVITY * age * age / 2.0;
                        let edge = size / 3.0 * random.between(0.6, 1.0) * (1.0 - age * age);
                        let spin = Quat::from_scaled_axis(scatter(random) * 12.0 * age);
                        frame.add(Cube::even(centre, edge, paint).turned(spin).role(Role::Effect));
                    }
                }
                Cue::Puff { at, reach, paint } if age < 0.5 => {
                    let left = 1.0 - age / 0.5;
                    for _ in 0..10 {
                        let centre =
                            at + scatter(random) * reach * (1.0 - left.powi(3)) + Vec3::Y * age * 0.6;
                        let edge = random.between(0.1, 0.22) * reach.sqrt() * left;
                        let spin = Quat::from_scaled_axis(scatter(random) * 3.0);
                        frame.add(Cube::even(centre, edge, paint).turned(spin).role(Role::Effect));
                    }
                }
                Cue::Points(at, points) => pop_up(frame, at, age, format_args!("+{points}")),
                Cue::Word(at, word) => pop_up(frame, at, age, frame.text(word)),
                Cue::Shake(strength) => {
                    shake = shake.max(strength.min(1.0) * (1.0 - age / 0.4).max(0.0).powi(2))
                }
                Cue::Puff { .. } | Cue::Sound(..) => {}
            }
        }
        if !frame.is_calm() {
            let (seconds, camera) = (frame.seconds(), &mut frame.scene.camera);
            let wobble = vec3((seconds * 71.0).sin(), (seconds * 53.0).cos(), 0.0);
            camera.target += camera.rotation * wobble * shake * camera.distance * 0.012;
        }
    }
}

fn scatter(random: &mut Random) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0)))
}

fn pop_up(frame: &mut Frame, at: Vec3, age: f32, text: impl std::fmt::Display) {
    if let Some(point) = frame.scene.project(at) {
        let risen = point - vec2(0.0, 20.0 + 46.0 * (1.0 - (1.0 - age).powi(3)));
        let colour = Colour::hex(0xffe873).faded((1.0 - age) * 4.0);
        frame.scene.overlay.text(Label::centre(risen, 21.0).colour(colour).outlined(), text);
    }
}
