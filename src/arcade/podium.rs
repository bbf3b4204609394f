//! The world behind a party's standings: each player on a tower of their points, and at the end a podium.

use std::f32::consts::TAU;

use super::menu::{MenuId, MenuScreen};
use super::party::Party;
use super::screen::{Activity, Screen, Time, Transition, User};
use super::shared::Shared;
use crate::games::kit::{Seat, ViewState};
use crate::prelude::*;
use crate::scene::{Scene, font};

const PALETTE: &str = "podium";
const SPACING: f32 = 2.5;
const WIDTH: f32 = 2.0;
/// The tallest that a tower gets. Its blocks grow thinner to fit.
const TALLEST: f32 = 3.6;
const PLINTH: f32 = 0.5;
/// From the middle outward, the winner first.
const PODIUM_ORDER: [[usize; 4]; 3] = [[1, 0, 0, 0], [1, 0, 2, 0], [1, 0, 2, 3]];

#[derive(Default)]
pub(super) struct Podium {
    seconds: f32,
    view_state: ViewState,
}

impl Podium {
    /// Leaves whatever is on screen for the standings of the party.
    pub fn show(shared: &mut Shared) -> Transition {
        shared.session.age = 0.0;
        if shared.party.as_ref().is_some_and(|party| party.next_round().is_none()) {
            shared.sound(Sound::Record);
        }
        Transition::Reset(vec![Box::new(Self::default()), Box::new(MenuScreen::new(MenuId::Standings, 0))])
    }
}

impl Screen for Podium {
    fn update(&mut self, time: Time, _: User, _: &mut Shared) -> Transition {
        self.seconds += time.elapsed.as_secs_f32();
        Transition::Stay
    }

    fn draw_world(&mut self, shared: &mut Shared, scene: &mut Scene) {
        let (Some(party), &ViewState { covered, calm, .. }) =
            (&shared.party, &shared.session.presenter.view_state)
        else {
            return;
        };
        (self.view_state.covered, self.view_state.calm) = (covered, calm);
        let ticks = self.seconds / Ticks::DELTA;
        let frame = &mut Frame::new(
            scene,
            &shared.content.art,
            &mut self.view_state,
            Ticks(ticks as u32),
            ticks.fract(),
        );
        frame.scene.setting = frame.art.palette(PALETTE).setting;
        let camera =
            Camera::orbiting(vec3(0.0, 3.0, 0.0), 7.0 * (frame.idle_seconds() * 0.4).sin(), 12.0, 1.0);
        frame.follow(camera.framing(vec3(5.6, 4.4, 0.0), 4.0 / 3.0), 0.1);
        stage(frame);
        match party.next_round() {
            Some(_) => Player::all(party.seats.len()).for_each(|player| tower(party, player, frame)),
            None => podium(party, frame),
        }
    }

    fn activity(&self, shared: &Shared) -> Activity {
        let is_over = shared.party.as_ref().is_some_and(|party| party.next_round().is_none());
        let caption = if is_over { "window-podium" } else { "window-standings" };
        Activity { music: Some("menu"), caption: Some(caption), is_running: true, ..Activity::default() }
    }
}

/// A tiled floor, under strings of lanterns.
fn stage(frame: &mut Frame) {
    let paints = frame.art.palette(PALETTE);
    for cell in cells_between(ivec2(-13, -4), ivec2(13, 5)) {
        let paint = paints[if cell.element_sum() % 2 == 0 { "floor" } else { "floor_other" }];
        frame.add(
            Cube::even(vec3(cell.x as f32 + 0.5, -0.5, cell.y as f32) * 2.0, 2.0, paint).role(Role::Floor),
        );
    }
    for step in -45..=45 {
        let (x, sag) = (step as f32 * 0.55, (step as f32 * TAU / 30.0).cos().abs());
        let paint = paints[["lantern_1", "lantern_2", "lantern_3"][(step + 45) as usize % 3]];
        frame.add(Cube::even(vec3(x, 8.2 - 1.5 * sag, -7.0), 0.26, paint).turned(Quat::from_rotation_z(x)));
    }
    for post in -3..3 {
        frame.add(Cube::new(
            vec3((post as f32 + 0.5) * 8.25, 4.2, -7.0),
            vec3(0.3, 8.4, 0.3),
            paints["plinth"],
        ));
    }
}

fn foot(place: usize, count: usize) -> Vec3 {
    Vec3::X * (place as f32 - (count - 1) as f32 / 2.0) * SPACING
}

/// A block for each point. Those of the last round grow in, one after another.
fn tower(party: &Party, player: Player, frame: &mut Frame) {
    let (foot, colour) = (foot(player.index(), party.seats.len()), Colour::from(party.seats[player].colour));
    let block = (TALLEST / party.points.into_iter().fold(1, u32::max) as f32).min(0.7);
    let to_come = if frame.is_calm() {
        0.0
    } else {
        (party.gained[player] as f32 - (frame.seconds() - 0.5).max(0.0) * 3.0).max(0.0)
    };
    let shown = party.points[player] as f32 - to_come;
    frame.add(Cube::new(
        foot + Vec3::Y * PLINTH / 2.0,
        vec3(WIDTH + 0.2, PLINTH, WIDTH + 0.2),
        frame.art.palette(PALETTE)["plinth"],
    ));
    for point in 0..shown.ceil() as u32 {
        let height = block * (shown - point as f32).min(1.0);
        let (centre, shade) =
            (foot + Vec3::Y * (PLINTH + block * point as f32 + height / 2.0), (point % 2) as f32 * 0.25);
        frame.add(Cube::new(
            centre,
            vec3(WIDTH - shade / 2.0, height, WIDTH - shade / 2.0),
            colour.mix(Colour::WHITE, shade),
        ));
    }
    let is_best = party.played > 0
        && party.gained[player] > 0
        && party.gained.iter().all(|&it| it <= party.gained[player]);
    champion(player, colour, foot + Vec3::Y * (PLINTH + block * shown), is_best, frame);
}

fn podium(party: &Party, frame: &mut Frame) {
    let (paints, ranking) = (frame.art.palette(PALETTE), party.ranking());
    for (index, &rank) in PODIUM_ORDER[ranking.len() - 2][..ranking.len()].iter().enumerate() {
        let ((place, player), foot) = (ranking[rank], foot(index, ranking.len()));
        let height = TALLEST * [1.0, 0.72, 0.5, 0.3][place - 1];
        let paint = paints[["gold", "silver", "bronze", "plinth"][place - 1]];
        frame.add(Cube::new(foot + Vec3::Y * height / 2.0, vec3(SPACING - 0.1, height, WIDTH), paint));
        glyph(
            &place.to_string(),
            foot + vec3(0.0, height / 2.0, WIDTH / 2.0),
            0.06 + 0.035 * height,
            paints["numeral"],
            frame,
        );
        champion(player, party.seats[player].colour.into(), foot + Vec3::Y * height, place == 1, frame);
    }
    let (mut random, seconds) = (Random::new(1), frame.idle_seconds());
    for index in 0..220 {
        let start = vec3(random.between(-9.0, 9.0), random.between(0.0, 11.0), random.between(-5.0, 3.0));
        let at = vec3(
            start.x + (seconds + start.y).sin() * 0.4,
            (start.y - seconds * 1.6).rem_euclid(11.0),
            start.z,
        );
        let colour = Colour::from(party.seats[index % party.seats.len()].colour);
        let flake = Cube::new(at, vec3(0.2, 0.02, 0.13), Paint { colour, material: Material::Glow });
        frame.add(
            flake
                .turned(Quat::from_scaled_axis(start.normalize() * (seconds * 4.0 + start.x)))
                .role(Role::Effect),
        );
    }
}

/// A player's figure, with their mark over it.
fn champion(player: Player, colour: Colour, feet: Vec3, cheers: bool, frame: &mut Frame) {
    let stance =
        Stance { scale: Vec3::splat(1.9), ..Stance::new(feet, vec3(-feet.x, 0.0, 16.0), Role::Player) };
    let first = frame.scene.moving.len();
    frame.figure_in("hero", stance, if cheers { Pose::Cheer } else { Pose::Idle }, Ticks(0));
    frame.dye(first, colour);
    glyph(Seat::mark(player), feet + Vec3::Y * 3.1, 0.085, Paint { colour, material: Material::Glow }, frame);
}

/// A character made of cubes, facing the camera.
fn glyph(text: &str, centre: Vec3, dot: f32, paint: Paint, frame: &mut Frame) {
    let middle = (vec2(font::width(text, 7.0), 7.0) - 1.0) / 2.0;
    font::dots(text).for_each(|at| {
        frame.add(Cube::even(centre + ((at.as_vec2() - middle) * dot).extend(0.0), dot, paint))
    });
}
