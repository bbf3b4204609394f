//! The boss, and all that is thrown.

use glam::{Quat, Vec2, Vec3, vec3};

use super::things::{self, FIRE, HOT};
use super::{stance, stretched};
use crate::games::kit::{Frame, Palette, Pose};
use crate::games::platformer::shots::Shot;
use crate::games::platformer::{Boss, BossState, Platformer};
use crate::scene::{Cube, Label, Mood, Role};
use crate::sim::Ticks;

const SCALE: f32 = 2.2;
/// How long one that is beaten takes to shrink away.
const FADING: f32 = 0.5;

pub fn draw(game: &Platformer, frame: &mut Frame, palette: &Palette) {
    game.shots.iter().for_each(|shot| draw_shot(shot, frame));
    let Some(boss) = &game.boss else { return };
    let (at, age) = (boss.previous.lerp(boss.position, frame.between), frame.since(boss.machine.since()));
    let (mut stance, is_warning) =
        (stance(at, Boss::SIZE, boss.facing, Role::Monster), boss.animator.clip() == Pose::WindUp);
    (stance.mood, stance.scale) = match boss.state() {
        BossState::Asleep => (Mood::Idle, Vec3::ONE),
        BossState::Attacking => (Mood::Combat, Vec3::ONE),
        BossState::Dazed => (Mood::GotHit, stretched(-0.2)),
        BossState::Reeling => (Mood::GotHit, stretched((age * 18.0).sin() * 0.2 * (1.0 - age))),
        BossState::Beaten if age < FADING => (Mood::Dead, stretched(-0.6) * (1.0 - age / FADING)),
        BossState::Beaten => return,
    };
    stance.scale *= SCALE;
    stance.health = boss.health as f32 / boss.kind.health() as f32;
    let floor = boss.ends[0].y - Boss::SIZE.y / 2.0;
    if at.y > floor - Boss::SIZE.y / 3.0 {
        frame.figure(boss.kind.figure(), stance, &boss.animator);
    }
    if at.y < floor {
        // The earth heaves over a mole.
        for clod in [-2.0, -1.0, 0.0, 1.0, 2.0f32] {
            let height = 0.7 - 0.2 * clod.abs() + 0.15 * (frame.seconds() * 25.0 + clod * 2.0).sin();
            let size = vec3(0.42, height * if is_warning { 2.4 } else { 1.4 }, 1.0);
            frame.add(
                Cube::new(
                    vec3(at.x + clod * 0.4, floor, 0.0),
                    size,
                    if is_warning { HOT } else { palette["wood"] },
                )
                .role(Role::Hazard),
            );
        }
    } else if at.y > floor + Boss::SIZE.y {
        frame.add(Cube::new(vec3(at.x, floor, 0.0), vec3(Boss::SIZE.x, 0.08, 1.7), HOT).role(Role::Hazard));
    }
    let head = (at.with_y(at.y.max(floor)) + Vec2::Y * 1.6).extend(0.0);
    match (boss.state(), frame.scene.project(head)) {
        (BossState::Dazed, _) => {
            [-0.3, 0.3].into_iter().for_each(|x| things::stars(frame, head + vec3(x, -0.4, 0.0)))
        }
        (BossState::Asleep, Some(at)) => frame.scene.overlay.text(Label::centre(at, 21.0).outlined(), "zz"),
        (_, Some(at)) if is_warning => {
            frame.scene.overlay.text(Label::centre(at, 35.0).colour(things::GOLD.colour).outlined(), "!")
        }
        _ => {}
    }
}

pub fn gauge(game: &Platformer, frame: &mut Frame) {
    if let Some(boss) = game.boss.as_ref().filter(|boss| boss.is_at_large()) {
        frame.bar(boss.kind.figure(), boss.health as f32 / boss.kind.health() as f32, FIRE.colour);
    }
}

fn draw_shot(shot: &Shot, frame: &mut Frame) {
    let tumble = Quat::from_scaled_axis(vec3(5.0, 7.0, 3.0) * frame.seconds());
    for (behind, edge) in [(1.0, 0.42), (4.0, 0.26), (6.5, 0.15)] {
        let at = shot.position - shot.velocity * Ticks::DELTA * (behind - frame.between);
        frame.add(Cube::even(at.extend(0.0), edge, FIRE).turned(tumble).role(Role::Hazard));
    }
}
