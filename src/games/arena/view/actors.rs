//! The hero and the monsters: full figures nearby, and a few cubes each in the depths of a horde.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::effects::{GroundArc, warning};
use super::{HOME, drawn_at, emphasis, paint_of};
use crate::games::arena::crowd::{Body, Gait, LYING};
use crate::games::arena::kind::Kind;
use crate::games::arena::{Arena, Cause, Hero, HeroState, MonsterState, Timer};
use crate::games::kit::{Frame, on_ground};
use crate::scene::{Colour, Cube, Label, Mood, Motion, Rect, Role, Stance};
use crate::sim::{Player, Ticks, World};

const HERO_SIZE: f32 = 1.2;
/// Among more monsters than this, only the large and the near are full figures.
const CROWD: usize = 400;
const DETAILED: f32 = 7.5;
const LARGE: f32 = 1.3;
const ELITE_SIZE: f32 = 1.25;
/// A far monster is drawn with so many of its figure's largest cubes, of those that glow, and of the highest.
const STAND_IN: [usize; 3] = [2, 2, 2];
const FLASH_SECONDS: f32 = 0.18;
const SPIN_SECONDS: f32 = 0.22;
const RISE_SECONDS: f32 = 0.35;
/// Marks are drawn over this many monsters at most.
const MOST_MARKS: usize = 150;

pub fn hero(arena: &Arena, who: Player, frame: &mut Frame) {
    let (hero, me) = (&arena.heroes[who], Hero::owner(who));
    let at = drawn_at(hero, frame);
    let mut stance = Stance::new(on_ground(at, 0.0), on_ground(hero.facing, 0.0), Role::Player);
    stance.scale *= HERO_SIZE * emphasis(frame);
    stance.health = hero.health as f32 / hero.full_health as f32;
    stance.flash = flash(hero.hurt_at, frame);
    if let Some(spin) =
        arena.blasts.0.iter().rfind(|blast| blast.cause == Cause::Spin && blast.by == Some(who))
    {
        stance.rotation *= Quat::from_rotation_y((frame.since(spin.tick) / SPIN_SECONDS).min(1.0) * TAU);
    }
    let figure = ["arena-knight", "arena-ranger", "arena-witch"][arena.stats.weapon as usize];
    frame.figure_of(who, figure, stance, &hero.animator);
    if frame.has_company() {
        among_friends(arena, who, stance, frame);
    }

    // The ring that tells the hero from a crowd is also the dash's gauge.
    let stats = &arena.stats.player;
    let recharge = stats.dash_seconds.ticks() + stats.dash_recharge_seconds.ticks();
    let waiting = arena.core.timers.left(me, Timer::DashRecharge).unwrap_or_default();
    let ready = 1.0 - waiting.seconds() / recharge.seconds();
    let paint = if arena.core.timers.has(me, Timer::Fury) {
        frame.art.palette(HOME)["fury"]
    } else {
        paint_of(who, frame)
    };
    if hero.is_alive() {
        GroundArc::ring(at, 0.48 * stance.scale.x, paint)
            .sized(0.06 * stance.scale.x, 0.03)
            .part(Vec2::Y, ready)
            .draw(frame);
    }
    if hero.is_dashing() {
        for behind in 1..6 {
            let (back, edge) = (hero.velocity * behind as f32 * 1.1, 0.5 - 0.08 * behind as f32);
            let streak = Cube::new(on_ground(at - back, 0.5), vec3(edge, edge, 0.3), paint);
            frame.add(streak.turned(stance.rotation).role(Role::Effect));
        }
    }
}

/// What tells a hero from the others: their mark and health, or the ring to stand in to revive them.
fn among_friends(arena: &Arena, who: Player, stance: Stance, frame: &mut Frame) {
    let (hero, together, colour) = (&arena.heroes[who], arena.stats.together, frame.colour_of(who));
    let over_head = stance.feet + Vec3::Y * (1.45 * stance.scale.y + 0.3);
    frame.tag(who, over_head + Vec3::Y * 0.6 * stance.scale.y);
    let Some(above) = frame.scene.project(over_head).filter(|_| !arena.is_over()) else { return };
    if hero.is_alive() {
        return health_bar(above, 36.0, stance.health, colour, frame);
    }
    let ring = GroundArc::ring(hero.position, together.revive_range, paint_of(who, frame));
    ring.draw(frame);
    if hero.state() == HeroState::Reviving {
        let part = frame.since(hero.machine.since()) / together.revive_seconds.0.max(0.01) as f32;
        ring.sized(0.3, 0.12).part(Vec2::Y, part.clamp(0.01, 1.0)).draw(frame);
    }
    let call = frame.text("arena-help");
    frame.scene.overlay.text(Label::centre(above + Vec2::Y * 8.0, 14.0).colour(colour).outlined(), call);
}

fn health_bar(at: Vec2, width: f32, health: f32, colour: Colour, frame: &mut Frame) {
    let (bar, overlay) = (Rect::around(at + Vec2::Y * 2.0, vec2(width, 4.0)), &mut frame.scene.overlay);
    overlay.panel(bar.grown(1.5), 3.0, Colour::hex(0x141226));
    overlay.panel(Rect::new(bar.min, bar.size() * vec2(health, 1.0)), 2.0, colour);
}

pub fn monsters(arena: &Arena, frame: &mut Frame) {
    let (sight, lag) = (ground_in_view(frame), 1.0 - frame.between);
    let stand_ins = if arena.crowd.alive > CROWD { stand_ins(arena, frame) } else { Vec::new() };
    let mut marks = 0..if arena.rules.is_crowded || arena.is_over() { 0 } else { MOST_MARKS };
    for (number, body) in arena.crowd.bodies.iter().enumerate() {
        if body.gait == Gait::Gone || !sight.contains(body.position) {
            continue;
        }
        let (kind, monster) = (arena.crowd.kind(number), &arena.crowd.minds[number]);
        let stance = stance(arena, number, body.position - body.velocity * lag, frame);
        let is_far = arena
            .heroes
            .iter()
            .all(|hero| body.position.distance_squared(hero.position) > DETAILED * DETAILED);
        match stand_ins.get(usize::from(body.kind)) {
            Some(cubes) if is_far && kind.size < LARGE => stand_in(number, body, stance, cubes, frame),
            _ if stance.scale.y > 0.0 => frame.figure(&kind.figure, stance, &monster.animator),
            _ => {}
        }
        if monster.is_elite && body.is_alive() {
            crown(stance, frame);
        }
        if arena.crowd.is_asleep(number) && !arena.rules.is_crowded {
            GroundArc::ring(body.position, kind.chase_range, frame.art.palette(HOME)["danger"])
                .sized(0.06, 0.03)
                .draw(frame);
        }
        if let Some(coming) = monster.warning {
            warning(arena, number, coming, frame);
        }
        if body.is_alive() && marks.next().is_some() {
            mark(monster.machine.state(), stance, frame);
        }
    }
}

/// The part of the ground that the camera can see, with a margin for tall figures and shadows.
fn ground_in_view(frame: &Frame) -> Rect {
    let camera = frame.scene.camera;
    let (eye, slope) = (camera.eye(), camera.slope(frame.scene.aspect()));
    let corners = [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)].map(|corner| {
        let ray = camera.rotation * (corner * slope).extend(-1.0);
        let point = eye + ray * eye.y / (-ray.y).max(0.05);
        vec2(point.x, -point.z)
    });
    let (min, max) =
        corners.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    Rect { min, max }.grown(2.0)
}

fn stance(arena: &Arena, number: usize, at: Vec2, frame: &Frame) -> Stance {
    let (kind, monster) = (arena.crowd.kind(number), &arena.crowd.minds[number]);
    let mut stance =
        Stance::new(on_ground(at, 0.0), on_ground(arena.crowd.bodies[number].facing, 0.0), Role::Monster);
    stance.scale *= kind.size * if monster.is_elite { ELITE_SIZE } else { 1.0 };
    stance.health = monster.health as f32 / monster.full_health as f32;
    // Every hit squashes it, but only a flinch or a death flashes, as those never come in a stream.
    let is_stopped = matches!(monster.machine.state(), MonsterState::GotHit | MonsterState::Dead);
    stance.flash = flash(is_stopped.then(|| monster.machine.since()), frame);
    stance.scale *= Vec3::ONE + vec3(0.14, -0.16, 0.14) * flash(monster.hit_at, frame);
    stance.mood = match monster.machine.state() {
        MonsterState::Idle => Mood::Idle,
        MonsterState::Patrol => Mood::Patrol,
        MonsterState::Chase | MonsterState::Flee => Mood::Chase,
        MonsterState::Combat => Mood::Combat,
        MonsterState::GotHit => Mood::GotHit,
        MonsterState::Dead => Mood::Dead,
    };
    if monster.born_at > Ticks(0) {
        stance.feet.y -= kind.size * (1.0 - frame.since(monster.born_at) / RISE_SECONDS).max(0.0).powi(2);
    }
    if stance.mood == Mood::Dead {
        // The dead are flung backward, and dwindle to nothing.
        let gone = (frame.since(monster.machine.since()) / LYING.0 as f32).min(1.0);
        stance.feet += stance.rotation * vec3(0.0, (gone * PI).sin() * 0.7, -gone * 1.2);
        stance.scale *= 1.0 - gone * gone;
    }
    stance
}

fn flash(hit_at: Option<Ticks>, frame: &Frame) -> f32 {
    let strength = if frame.is_calm() { 0.3 } else { 0.9 };
    hit_at.map_or(0.0, |tick| (1.0 - frame.since(tick) / FLASH_SECONDS).max(0.0) * strength)
}

fn crown(stance: Stance, frame: &mut Frame) {
    let gold = Cube::new(Vec3::Y * 1.12, vec3(0.3, 0.14, 0.3), frame.art.palette(HOME)["fury"]);
    frame.add(stance.place(gold.turned(Quat::from_rotation_y(frame.idle_seconds() * 3.0))));
}

/// For each kind, the cubes that tell it from afar: its bulk, its eyes, and its horns or ears.
fn stand_ins(arena: &Arena, frame: &Frame) -> Vec<Vec<Cube>> {
    let merits: [fn(&Cube) -> f32; 3] =
        [|cube| cube.size.element_product(), |cube| f32::from(cube.material.glows()), |cube| cube.centre.y];
    let outline = |kind: &Kind| {
        let mut rest = Vec::from_iter(frame.art.figure(&kind.figure).pose(&Motion::default(), 0.0));
        let best = |(merit, count): (fn(&Cube) -> f32, usize)| {
            rest.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
            rest.split_off(rest.len().saturating_sub(count))
        };
        merits.into_iter().zip(STAND_IN).flat_map(best).collect()
    };
    arena.crowd.kinds.iter().map(outline).collect()
}

fn stand_in(number: usize, body: &Body, mut stance: Stance, cubes: &[Cube], frame: &mut Frame) {
    // Each has a beat of its own, so that a crowd seethes.
    let beat = (frame.seconds() * 2.5 + (number % 61) as f32 * 7.0 / 61.0).fract();
    if matches!(body.gait, Gait::Hunt | Gait::Stroll | Gait::Flee) {
        stance.feet.y += beat * (1.0 - beat) * 0.7;
    }
    frame.scene.moving.extend(cubes.iter().map(|&cube| stance.place(cube)));
}

/// A sign for its state over a monster's head, and its health once it is hurt.
fn mark(state: MonsterState, stance: Stance, frame: &mut Frame) {
    let Some(above) = frame.scene.project(stance.feet + Vec3::Y * (1.2 * stance.scale.y + 0.3)) else {
        return;
    };
    let (sign, size, colour) = match state {
        MonsterState::Idle => ("zz", 14.0, 0xc8d4ff),
        MonsterState::Patrol => ("?", 17.5, 0xffffff),
        MonsterState::Chase => ("!", 21.0, 0xffd23f),
        MonsterState::Combat => ("!!", 21.0, 0xff5040),
        MonsterState::Flee => ("!?", 17.5, 0xd58cff),
        MonsterState::GotHit | MonsterState::Dead => ("* *", 14.0, 0x8ff0ff),
    };
    let overlay = &mut frame.scene.overlay;
    overlay.text(Label::centre(above - Vec2::Y * 14.0, size).colour(Colour::hex(colour)).outlined(), sign);
    if stance.health < 1.0 {
        health_bar(above, 28.0 * stance.scale.x, stance.health, Colour::hex(0xff6b5a), frame);
    }
}
