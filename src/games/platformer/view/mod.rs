//! What is on screen. The game is played in the plane z = 0, and seen from +z.

mod backdrop;
mod blocks;
mod boss;
mod cues;
mod ending;
mod flora;
mod terrain;
mod things;

pub use cues::cue;

use glam::{FloatExt, IVec2, Quat, Vec2, Vec3, ivec2, vec2, vec3};

use super::course::{Course, PLATFORMS, SOLID, TRACK};

use super::{Facing, Hero, HeroState, Monster, MonsterState, Move, Platformer, Timer};
use crate::games::kit::{Art, Frame, Palette, Scenery};
use crate::scene::{Camera, Colour, Cube, Label, Material, Mood, Paint, Role, Stance};
use crate::sim::{Bounds, Player, World};

const DEFAULT_SETTING: &str = "meadow";
/// Half of what the camera shows at least: a running jump ahead, and a spring's throw above.
const REACH: Vec2 = vec2(10.5, 7.0);
const PITCH_DEGREES: f32 = 9.0;
/// The middle of the picture is this far above a hero on level ground.
const HEADROOM: f32 = 2.1;
const CAMERA_HALF_LIFE: f32 = 0.2;
/// The camera leads by this many seconds of the hero's speed, which makes up for its own lag.
const LEAD_SECONDS: f32 = 0.4;
/// Figures turn this far toward the camera, so that their faces show.
const SHOW_FACE: f32 = 0.6;
const HERO_SCALE: f32 = 1.12;
const MONSTER_SCALE: f32 = 1.1;
const SQUASH_SECONDS: f32 = 0.16;
/// How far apart in depth racers are drawn, and how much room the camera leaves around them.
const LANE: f32 = 0.22;
const PACK_MARGIN: Vec2 = vec2(4.0, 3.5);
const HEART: Colour = Colour::hex(0xff6b81);

pub fn draw(game: &Platformer, frame: &mut Frame) {
    let palette = palette(&game.course, frame.art);
    frame.scene.setting = palette.setting;
    let leader = game.race.as_ref().and_then(|race| race.leader(&game.heroes));
    let finisher = game.heroes.iter().find(|hero| hero.state() == HeroState::Won);
    frame.follow(
        camera(game, finisher.or(leader).unwrap_or(&game.heroes[Player::ONE]), frame),
        CAMERA_HALF_LIFE,
    );

    let seen = visible(&frame.scene.camera, frame.scene.aspect());
    things::draw(game, frame, palette, seen);
    blocks::draw(game, frame, palette, seen);
    boss::draw(game, frame, palette);
    ending::draw(game, frame);
    let is_seen = |monster: &&Monster| seen.overlaps(&monster.bounds());
    game.monsters
        .iter()
        .filter(is_seen)
        .for_each(|monster| draw_monster(monster, &game.kind(monster).figure, frame));
    game.players().for_each(|who| draw_hero(game, who, frame));
    if !frame.is_calm() {
        backdrop::motes(frame, palette);
    }

    if game.race.is_none() {
        gauges(game, frame);
    }
    if game.course.keys > 0 {
        let (keys, left) = (game.course.keys, game.blocks.keys_left);
        frame.coloured_readout(
            "platformer-gauge-keys",
            format_args!("{}/{keys}", keys - left),
            things::GOLD.colour,
        );
    }
    boss::gauge(game, frame);
}

fn gauges(game: &Platformer, frame: &mut Frame) {
    frame.coloured_readout("platformer-gauge-hearts", Hearts(game.heroes[Player::ONE].hearts), HEART);
    let gems = game.course.gems;
    if gems > 0 {
        frame.coloured_readout(
            "platformer-gauge-gems",
            format_args!("{}/{gems}", game.gems),
            things::GEM.colour,
        );
    }
    frame.readout("gauge-time", game.core.elapsed());
}

pub fn scenery(course: &Course, art: &Art) -> Vec<Cube> {
    let mut builder =
        Builder { scenery: Scenery::new(palette(course, art), course.level.size().element_product() as u64) };
    builder.terrain(course);
    builder.backdrop(course.level.size());
    builder.scenery.cubes
}

/// A level's models stand behind the way, so that they never hide the hero.
pub fn site(cell: Vec2, depth: f32) -> Vec3 {
    const CLEARANCE: f32 = 0.5;
    (cell + Vec2::X / 2.0).extend(-CLEARANCE - depth / 2.0)
}

/// Makes the still cubes of a level.
struct Builder<'a> {
    scenery: Scenery<'a>,
}

/// The level's setting, unless that is not one of the platformer's.
fn palette<'a>(course: &Course, art: &'a Art) -> &'a Palette {
    art.palette_with("turf", course.level.setting.as_deref(), DEFAULT_SETTING)
}

/// Looks ahead of the hero, and keeps to the height of the last ground so that jumps do not shake it.
/// In a race it gives way to the others, and draws back, as far as keeps them all in sight.
fn camera(game: &Platformer, hero: &Hero, frame: &Frame) -> Camera {
    let (size, aspect) = (game.course.level.size(), frame.scene.aspect());
    let pack = game.heroes.iter().filter(|it| game.race.is_some() && it.is_in_play()).map(|it| it.position);
    let (low, high) =
        pack.fold((hero.position, hero.position), |(low, high), at| (low.min(at), high.max(at)));
    let reach = REACH.max((high - low) / 2.0 + PACK_MARGIN);
    let camera = Camera::orbiting(Vec3::ZERO, 0.0, PITCH_DEGREES, 1.0).framing(reach.extend(0.0), aspect);
    let half = camera.slope(aspect) * camera.distance;
    let at = hero.previous.lerp(hero.position, frame.between);
    let lead = if hero.is_in_play() { hero.velocity * LEAD_SECONDS } else { Vec2::ZERO };
    let footing =
        if at.y < hero.footing { at.y + lead.y.min(0.0) * 0.7 } else { hero.footing.max(at.y - 4.5) };
    let dip = (drop_ahead(hero, &game.course) - 2.0).clamp(0.0, 3.5);
    let mut wanted = vec2(at.x + hero.facing.sign() * 1.2 + lead.x, footing + HEADROOM - dip);
    if let Some(boss) = game.boss.as_ref().filter(|boss| boss.is_at_large()) {
        let middle = boss.ends[0].midpoint(boss.ends[1]) + Vec2::Y * HEADROOM;
        wanted = middle.clamp(at - half * 0.8, at + half * 0.8);
    }
    if game.race.is_some() {
        wanted = wanted.min(low + half - PACK_MARGIN / 2.0).max(high - half + PACK_MARGIN);
    }

    let has_roof = (0..size.x).all(|x| game.course.grid.is(ivec2(x, size.y - 1), SOLID));
    let most = vec2(size.x as f32, if has_roof { size.y as f32 } else { f32::INFINITY }) - half;
    let least = (half - vec2(0.0, 1.6)).min(vec2(size.x as f32 / 2.0, f32::INFINITY));
    let within = wanted.clamp(least, most.max(least));
    let x = within.x.clamp(at.x - half.x * 0.85, at.x + half.x * 0.85);
    Camera { target: vec3(x, within.y, 0.0), ..camera }
}

/// How far down the highest ground a jump ahead is, so that no leap has to be taken blind.
fn drop_ahead(hero: &Hero, course: &Course) -> f32 {
    let depth_at = |ahead: u8| {
        let from = vec2(hero.position.x + hero.facing.sign() * f32::from(ahead), hero.footing);
        let ground = course.grid.raycast(from, from - Vec2::Y * 2.0 * REACH.y, PLATFORMS | TRACK)?;
        Some(from.y - ground.point.y)
    };
    (3..9).filter_map(depth_at).reduce(f32::min).unwrap_or(0.0)
}

/// The part of the plane of play that is on screen, with a margin for shadows.
fn visible(camera: &Camera, aspect: f32) -> Bounds {
    Bounds { centre: camera.target.truncate(), half: camera.slope(aspect) * camera.distance + 4.0 }
}

fn stance(centre: Vec2, size: Vec2, facing: Facing, role: Role) -> Stance {
    Stance::new((centre - Vec2::Y * size.y / 2.0).extend(0.0), vec3(facing.sign(), 0.0, SHOW_FACE), role)
}

/// A scale that is `amount` taller and keeps its volume.
fn stretched(amount: f32) -> Vec3 {
    let width = (1.0 + amount).sqrt().recip();
    vec3(width, 1.0 + amount, width)
}

fn draw_hero(game: &Platformer, who: Player, frame: &mut Frame) {
    let hero = &game.heroes[who];
    let at = hero.previous.lerp(hero.position, frame.between);
    if hero.state() == HeroState::Away {
        return bubble(game, who, frame);
    }
    let fresh = (1.0 - frame.since(hero.machine.since()) / SQUASH_SECONDS).max(0.0);
    let stretch = match hero.state() {
        _ if frame.is_calm() => 0.0,
        HeroState::Ground if hero.machine.history().next().is_some() => -0.3 * fresh,
        _ => (hero.velocity.y.abs() / 80.0).min(0.25),
    };
    let mut stance = stance(at, Hero::SIZE, hero.facing, Role::Player);
    stance.scale = stretched(stretch) * HERO_SCALE;
    stance.feet.z = ((game.heroes.len() - 1) as f32 / 2.0 - who.index() as f32) * LANE;
    stance.health = hero.hearts as f32 / game.tuning.hero.hearts as f32;
    if let Some(left) = game.core.timers.left(Hero::owner(who), Timer::Invulnerable) {
        stance.flash = 0.35 + 0.25 * (left.seconds() * 2.0 * std::f32::consts::TAU).sin();
    }
    match hero.state() {
        HeroState::Won => stance.rotation = Quat::IDENTITY,
        HeroState::Hurt => stance.mood = Mood::GotHit,
        HeroState::Dash => (1..5).for_each(|behind| {
            let (back, edge) =
                (Vec2::X * hero.facing.sign() * 0.4 * behind as f32, 0.6 - 0.12 * behind as f32);
            frame.add(
                Cube::new((at - back).extend(0.0), vec3(0.4, edge, edge), things::WIND).role(Role::Effect),
            );
        }),
        HeroState::Dead => stance.mood = Mood::Dead,
        _ => {}
    }
    frame.figure_of(who, "hero", stance, &hero.animator);
    if game.has_move(Move::Dash) && !hero.has_dashed && hero.is_in_play() {
        // A feather follows a hero who has a dash in hand.
        let bob = (frame.idle_seconds() * 4.0).sin() * 0.06;
        let mut feather = Stance::new(
            stance.feet + vec3(-hero.facing.sign() * 0.6, 0.75 + bob, 0.0),
            Vec3::Z,
            Role::Effect,
        );
        feather.scale *= 0.45;
        frame.rigid_figure("feather", feather);
    }
    if let Some(lantern) = palette(&game.course, frame.art).paints.get("lantern") {
        frame.light((at + Vec2::Y * 0.9).extend(1.9), lantern.colour, 1.5 / game.heroes.len() as f32, 6.5);
    }
    frame.tag(who, stance.feet + vec3(-stance.feet.z * 1.5, 1.6, 0.0));
    if who == Player::ONE {
        frame.hero(at.extend(0.0));
    }
}

/// A racer who is off the course flies up to the leader, under the price of it.
fn bubble(game: &Platformer, who: Player, frame: &mut Frame) {
    let (hero, Some(rally)) = (&game.heroes[who], game.rally.filter(|_| !game.is_over())) else { return };
    let part =
        (frame.since(hero.machine.since()) / game.tuning.hero.return_seconds.0.max(0.01) as f32).min(1.0);
    let over_leader = rally.position + vec2(who.index() as f32 * 0.6 - 1.9, 1.6);
    let at = hero.position.lerp(over_leader, 1.0 - (1.0 - part).powi(3)).extend(0.6);
    let glow = Paint { colour: frame.colour_of(who), material: Material::Glow };
    frame.add(
        Cube::even(at, 0.5, glow)
            .turned(Quat::from_scaled_axis(Vec3::ONE * frame.idle_seconds() * 4.0))
            .role(Role::Player),
    );
    frame.tag(who, at + Vec3::Y * 0.75);
    if let Some(above) = frame.scene.project(at + Vec3::Y * 1.35) {
        frame.scene.overlay.text(
            Label::centre(above, 14.0).colour(HEART).outlined(),
            format_args!("-{}", game.tuning.race.toll),
        );
    }
}

fn draw_monster(monster: &Monster, figure: &str, frame: &mut Frame) {
    let at = monster.previous.lerp(monster.position, frame.between);
    let age = frame.since(monster.machine.since());
    let mut stance = stance(at, Monster::SIZE, monster.facing, Role::Monster);
    let head = (at + Vec2::Y * 0.95).extend(0.0);
    (stance.mood, stance.scale) = match monster.state() {
        MonsterState::Stand | MonsterState::Fall | MonsterState::Fire => (Mood::Idle, Vec3::ONE),
        MonsterState::Fly => (Mood::Patrol, stretched((frame.idle_seconds() * 14.0).sin() * 0.18)),
        MonsterState::Walk | MonsterState::Turn => (Mood::Patrol, Vec3::ONE),
        MonsterState::WindUp => (Mood::Combat, stretched(0f32.lerp(-0.3, (age / SQUASH_SECONDS).min(1.0)))),
        MonsterState::Hop => (Mood::Chase, stretched((monster.rise.abs() / 60.0).min(0.3))),
        MonsterState::Charge => (Mood::Chase, Vec3::ONE),
        MonsterState::Dazed => (Mood::GotHit, Vec3::ONE),
        MonsterState::Squashed if age < SQUASH_SECONDS => (Mood::Dead, stretched(-0.65)),
        MonsterState::Squashed => return,
    };
    stance.scale *= MONSTER_SCALE;
    stance.flash = if monster.is_alive() { 0.0 } else { 0.7 };
    frame.figure(figure, stance, &monster.animator);
    match monster.state() {
        MonsterState::Dazed => things::stars(frame, head - Vec3::Y * 0.25),
        MonsterState::WindUp if let Some(at) = frame.scene.project(head) => {
            frame.scene.overlay.text(Label::centre(at, 21.0).colour(things::GOLD.colour).outlined(), "!");
        }
        _ => {}
    }
}

/// The middle of the floor of a cell.
fn floor_of(cell: IVec2) -> Vec3 {
    (cell.as_vec2() + vec2(0.5, 0.0)).extend(0.0)
}

/// A row of hearts, or their number when that is too long.
struct Hearts(u32);

impl std::fmt::Display for Hearts {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            count @ 1..=5 => (0..count).try_for_each(|_| f.write_str("♥")),
            count => write!(f, "{count}"),
        }
    }
}
