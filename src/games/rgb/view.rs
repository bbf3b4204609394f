//! What RGB looks and sounds like: the cubes, the target and the prompts.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::duel::Duel;
use super::routines::{SINK, SPRING, keep_changing};
use super::rules::{Click, Event, Hue, Rgb, owner_of};
use super::rush::Task;
use super::stage::{self, PALETTE, Row, TARGET, glow};
use crate::games::kit::{Art, Cue, Frame, Palette, Sound};
use crate::scene::{Camera, Colour, Cube, Label, Paint, Rect, Role, Stance, font};
use crate::sim::{Button, Player, Ticks, World, routine};

const TARGET_EDGE: f32 = 1.9;
/// How long a cube takes to tumble to its new colour, in seconds.
const TUMBLE: f32 = 0.16;
/// How long two cubes take to swap places.
const SWAP: f32 = 0.25;
const LETTERS: [&str; 3] = ["R", "G", "B"];
/// The word of a prompt that stands between asterisks is written in the target's colour.
const PICK: [&str; 3] = ["rgb-pick-red", "rgb-pick-green", "rgb-pick-blue"];
const WAIT: [&str; 3] = ["rgb-wait-red", "rgb-wait-green", "rgb-wait-blue"];

pub(super) fn draw(round: &Rgb, frame: &mut Frame) {
    let reach = vec3(Row::of(round).half_width() + 1.2, 4.9, 0.0);
    let camera = Camera::orbiting(vec3(0.0, 3.9, 2.0), 0.0, 11.0, 1.0);
    frame.follow(camera.framing(reach, frame.scene.aspect()), 0.1);
    frame.scene.setting = frame.art.palette(PALETTE).setting;
    stage::show(round, frame);
    target(round, frame);
    (0..round.cubes.len()).for_each(|cube| pickable(round, cube, frame));
    if !round.is_over() {
        prompt(round, frame);
    }
    if round.task_since > Ticks(0) && !round.is_over() {
        let task =
            ["rgb-task-plain", "rgb-task-remember", "rgb-task-word", "rgb-task-swap"][round.task as usize];
        frame.coloured_readout("rgb-gauge-task", frame.text(task), frame.art.palette(PALETTE)["gold"].colour);
    }
    round.duel.iter().for_each(|duel| contestants(round, duel, frame));
    if round.rush().is_some() {
        frame.coloured_readout(
            "rgb-gauge-combo",
            round.tally.streak,
            frame.art.palette(PALETTE)["gold"].colour,
        );
    }
}

pub(super) fn cue(round: &Rgb, player: Player, event: Event, art: &Art, cues: &mut Vec<Cue>) {
    const CHORD: [i8; 3] = [0, 4, 7];
    let (paints, row) = (art.palette(PALETTE), Row::of(round));
    let over = |cube| row.centre(cube) + Vec3::Y * row.edge * 0.4;
    let (lift, beside) = (round.worth().min(6) as i8 - 1, Vec3::X * 3.6);
    match event {
        Event::Wrong(_) if let Some(duel) = &round.duel => {
            cues.extend([Sound::Wrong.into(), Cue::Word(spot(round, duel, player) + Vec3::Y, "rgb-miss")])
        }
        Event::Scored(points) if let Some(duel) = &round.duel => {
            cues.extend([Sound::Point.into(), Cue::Points(spot(round, duel, player) + Vec3::Y * 1.6, points)])
        }
        Event::Right(cube, hue) => cues.extend([
            Cue::Sound(Sound::Right, CHORD[hue as usize] + lift),
            Cue::Puff { at: over(cube), reach: 2.0, paint: glow(paints, hue) },
        ]),
        Event::Wrong(cube) => {
            cues.extend([Sound::Wrong.into(), Cue::Word(row.centre(cube), "rgb-miss"), Cue::Shake(0.35)])
        }
        Event::Scored(points) => {
            cues.extend([Cue::Sound(Sound::Point, lift), Cue::Points(TARGET + beside, points)]);
            let confetti =
                |paint| [-2.0, 2.0].map(|side| Cue::Shatter { at: TARGET + beside * side, size: 0.6, paint });
            cues.extend(Hue::ALL.into_iter().flat_map(|hue| confetti(glow(paints, hue))));
        }
        Event::Combo(_) => cues
            .extend([Cue::Sound(Sound::Bonus, lift), Cue::Word(TARGET - beside + Vec3::Y, "rgb-combo-up")]),
        Event::BonusTime(_) => cues.push(Cue::Word(TARGET - beside, "rgb-more-time")),
        Event::Hurry(seconds) => cues.push(Cue::Sound(Sound::Tick, 5 - seconds as i8)),
        Event::Swapped(..) => cues.push(Cue::Sound(Sound::Swing, 5)),
        Event::NewTask(_) => {
            cues.extend([Sound::Wave.into(), Cue::Word(TARGET + beside + Vec3::Y, "rgb-new-task")])
        }
        Event::Clicked(_) | Event::Changed(..) | Event::TimeUp => {}
    }
}

fn paint(paints: &Palette, hue: Hue) -> Paint {
    paints[hue.into()]
}

/// A cube of a colour with its letter in front. The stance's `feet` is its middle.
/// With no colour it bears a question mark. A `decoy` is painted on in place of the colour.
fn lettered(hue: Option<Hue>, decoy: Option<Hue>, stance: Stance, frame: &mut Frame) {
    const DOT: f32 = 0.088;
    let (paints, letter) = (frame.art.palette(PALETTE), hue.map_or("?", |hue| LETTERS[hue as usize]));
    let middle = (vec2(font::width(letter, 7.0), 7.0) - 1.0) / 2.0;

    frame.add(stance.place(Cube::even(
        Vec3::ZERO,
        1.0,
        decoy.or(hue).map_or(paints["trim"], |hue| paint(paints, hue)),
    )));
    for dot in font::dots(letter) {
        let at = ((dot.as_vec2() - middle) * DOT).extend(0.5);
        frame.add(stance.place(Cube::new(at, vec3(DOT, DOT, 0.06), paints["letter"])));
    }
}

/// What is left of a quarter turn that began at `tick`, from 1 to 0.
fn tumble(tick: Ticks, frame: &Frame) -> f32 {
    let left = (1.0 - frame.since(tick) / TUMBLE).max(0.0);
    if frame.is_calm() || tick == Ticks(0) { 0.0 } else { left * left }
}

/// The fourth cube. It spins to each new colour, and shakes its head at a mistake.
fn target(round: &Rgb, frame: &mut Frame) {
    let (seconds, turn) = (stage::lively_seconds(round, frame), tumble(round.asked, frame));
    let since_error = round.erred.filter(|_| !frame.is_calm()).map_or(1.0, |tick| frame.since(tick));
    let shake = (since_error * 28.0).sin() * (0.45 - since_error).max(0.0);
    let stance = Stance {
        rotation: Quat::from_rotation_y(turn * PI / 2.0 + shake + 0.22 * (seconds * 1.3).sin()),
        scale: Vec3::splat(TARGET_EDGE * (1.0 + 0.2 * turn)),
        ..Stance::new(TARGET + Vec3::Y * 0.08 * (seconds * 2.0).sin(), Vec3::Z, Role::Pickup)
    };
    lettered((round.task != Task::Remember).then_some(round.target), decoy(round), stance, frame);
}

/// The colour that the target is shown in, to mislead.
fn decoy(round: &Rgb) -> Option<Hue> {
    (round.task == Task::Word).then(|| round.decoys[round.step])
}

/// A cube on its pedestal, with the fuse that burns down to its next change, and its key.
fn pickable(round: &Rgb, cube: usize, frame: &mut Frame) {
    let (row, pad, hue) = (Row::of(round), round.pads[cube], round.cubes[cube]);
    let pressed = match pad.click {
        Some(Click::Sinking(tick)) => (0.5 + frame.since(tick) / SINK.0 as f32).min(1.0),
        Some(Click::Springing(tick)) => {
            let part = (frame.since(tick) / SPRING.0 as f32).min(1.0);
            (1.0 - part).powi(2) * (part * TAU * 1.25).cos()
        }
        None => 0.0,
    };
    let (turn, centre) =
        (if pad.came_from.is_some() { 0.0 } else { tumble(pad.changed, frame) }, row.centre(cube));
    // Of two that swap, one leaps over the other.
    let aside = pad.came_from.map_or(Vec3::ZERO, |from| {
        let left = (1.0 - frame.since(pad.changed) / SWAP).max(0.0);
        (row.centre(from) - centre) * left + Vec3::Y * (left * PI).sin() * row.edge * f32::from(from < cube)
    });
    let scale = row.edge * vec3(1.0 + 0.14 * pressed, 1.0 - 0.3 * pressed, 1.0 + 0.14 * pressed);
    let height = (scale.y - row.edge) / 2.0 + 0.25 * row.edge * (turn * PI).sin();
    let stance = Stance {
        rotation: Quat::from_rotation_x(-turn * PI / 2.0),
        scale,
        ..Stance::new(centre + aside + Vec3::Y * height, Vec3::Z, Role::Pickup)
    };
    let shown = (!frame.is_paused()).then_some(hue);
    let is_locked = round.duel.is_none() && round.lock_out(Player::ONE).is_some();
    lettered(shown, None, stance, frame);
    if shown.is_some() && !is_locked {
        frame.light(centre, glow(frame.art.palette(PALETTE), hue).colour, 9.0, 5.5);
    }
    frame.target(cube as u8, centre, row.edge * 0.75);

    if let Some(left) = routine::left::<keep_changing>(round, owner_of(cube)).filter(|_| !frame.is_paused()) {
        let whole = (round.now() + left - pad.changed).seconds();
        let length = row.edge * (1.0 - frame.since(pad.changed) / whole).max(0.0);
        let paint = glow(frame.art.palette(PALETTE), hue);
        frame.add(Cube::new(row.front(cube) + Vec3::Y * 0.92, vec3(length, 0.13, 0.1), paint));
    }
    if let Some(at) = frame.scene.project(row.front(cube) + Vec3::Y * (0.45 - 0.07 * pressed)) {
        let persons = Player::ALL.map(|player| {
            round.duel.as_ref().map_or(player == Player::ONE, |it| player.index() < it.took.len())
                && frame.is_person(player)
        });
        let count = persons.iter().filter(|&&is_person| is_person).count();
        let size = if count > 2 { 10.5 } else { 17.5 };
        for (place, player) in Player::ALL.into_iter().filter(|&player| persons[player]).enumerate() {
            let across = (place as f32 - (count - 1) as f32 / 2.0) * (size * 2.0 + 9.0);
            frame.key_cap_of(player, at + Vec2::X * across, size, Button::NUMBERS[cube]);
        }
    }
}

/// Where a player of a duel stands: on either side of the target.
fn spot(round: &Rgb, duel: &Duel, player: Player) -> Vec3 {
    let (count, index) = (duel.took.len(), player.index());
    let (on_the_left, outermost) = (count.div_ceil(2), Row::of(round).half_width().min(5.0) + 1.7);
    let across = if index < on_the_left {
        -outermost + 2.2 * index as f32
    } else {
        outermost - 2.2 * (count - 1 - index) as f32
    };
    vec3(across, 4.9, TARGET.z)
}

/// Each player on a floating stand. One jumps for a point, and is grey while locked out.
fn contestants(round: &Rgb, duel: &Duel, frame: &mut Frame) {
    let paints = frame.art.palette(PALETTE);
    for player in duel.players() {
        let (feet, colour, lock) =
            (spot(round, duel, player), frame.colour_of(player), round.lock_out(player));
        let leap = duel.took[player]
            .filter(|_| !frame.is_calm())
            .map_or(1.0, |tick| (frame.since(tick) / 0.5).min(1.0));
        let mut stance =
            Stance::new(feet + Vec3::Y * (leap * PI).sin(), vec3(-feet.x, 0.0, 20.0), Role::Player);
        stance.scale = vec3(1.5, if lock.is_some() { 1.0 } else { 1.5 }, 1.5);
        stage::fan(stance, lock.map_or(colour, |_| paints["bulb_off"].colour), frame);
        frame.add(Cube::new(feet - Vec3::Y * 0.15, vec3(1.7, 0.3, 1.5), paints["pedestal"]));
        let freedom = lock.map_or(1.0, |left| 1.0 - left.seconds() / round.lock_out_time().seconds());
        let lamp = Cube::new(
            feet + vec3(0.0, -0.15, 0.76),
            vec3(1.6 * freedom.max(0.02), 0.16, 0.06),
            paints["gold"].mix(colour, 1.0),
        );
        frame.add(lamp);
        frame.place(player, stance.feet + Vec3::Y * 0.7);
        frame.tag(player, stance.feet + Vec3::Y * 1.9);
    }
}

/// A plate under the target. On its left it says what to do: "Pick RED", or "Wait for RED" while no
/// cube is. On its right, but for a duel, is the whole sequence, and what it leads to: R → G → B → +1.
fn prompt(round: &Rgb, frame: &mut Frame) {
    const PLATE: Vec2 = vec2(580.0, 60.0);
    const SIZE: f32 = 24.5;
    const GAP: f32 = 68.0;
    let Some(middle) = frame.scene.project(TARGET - Vec3::Y * 2.65) else { return };
    let lock = round.lock_out(Player::ONE).filter(|_| round.duel.is_none());
    let words = frame.text(match round.task {
        _ if lock.is_some() => "rgb-locked",
        Task::Remember if round.is_showing => "rgb-remember",
        Task::Remember => "rgb-recall",
        _ if !round.is_open() => "rgb-taken",
        _ if round.cubes.contains(&round.target) || frame.is_paused() => PICK[round.target as usize],
        _ => WAIT[round.target as usize],
    });
    let (ink, is_paused) = (decoy(round).unwrap_or(round.target), frame.is_paused());
    let (plate, aside) = if round.duel.is_some() { (PLATE.with_x(360.0), 0.0) } else { (PLATE, 135.0) };
    let (paints, overlay) = (frame.art.palette(PALETTE), &mut frame.scene.overlay);
    overlay.panel(Rect::around(middle, plate + 6.0), 21.0, paints["trim"].colour);
    overlay.panel(Rect::around(middle, plate), 18.0, paints["plate"].colour);

    if let Some(left) = lock {
        let width = (plate.x - 40.0) * left.seconds() / round.lock_out_time().seconds();
        overlay.panel(
            Rect::around(middle + Vec2::Y * 24.0, vec2(width, 5.0)),
            2.0,
            glow(paints, Hue::Red).colour,
        );
    }

    let parts = || words.split('*').map(|part| (part, font::width(part, SIZE) + SIZE / 7.0));
    let mut pen = middle - Vec2::X * (parts().map(|(_, width)| width).sum::<f32>() / 2.0 + aside);
    for ((part, width), colour) in parts().zip([Colour::WHITE, glow(paints, ink).colour].into_iter().cycle())
    {
        overlay.text(Label::left(pen, SIZE).colour(colour), part);
        pen.x += width;
    }
    if round.duel.is_some() {
        return;
    }

    let place = |step: f32| middle + Vec2::X * (45.0 + GAP * step);
    for (step, hue) in round.order.into_iter().enumerate() {
        let (at, is_done) = (place(step as f32), step < round.step);
        let opacity = if step > round.step && !round.is_showing { 0.45 } else { 1.0 };
        if step == round.step && !round.is_showing {
            overlay.panel(Rect::around(at, Vec2::splat(40.0)), 10.0, Colour::WHITE);
        }
        let is_told =
            is_done || round.is_showing && !is_paused || matches!(round.task, Task::Plain | Task::Swap);
        let (colour, letter) =
            if is_told { (paint(paints, hue), LETTERS[hue as usize]) } else { (paints["bulb_off"], "?") };
        overlay.panel(Rect::around(at, Vec2::splat(33.0)), 7.0, colour.colour.faded(opacity));
        let label = Label::centre(at, 14.0).colour(Colour::WHITE.faded(opacity + 0.3));
        overlay.text(label, if is_done { "✓" } else { letter });
        overlay.text(Label::centre(place(step as f32 + 0.5), 14.0).colour(Colour::WHITE.faded(0.6)), "→");
    }
    let prize = Label::centre(place(3.0), 21.0).colour(paints["gold"].colour);
    overlay.text(prize, format_args!("+{}", round.worth()));
}
