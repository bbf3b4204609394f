//! What monsters do in Combat. An attack is a routine of that state, so a flinch or a death ends it.

use super::blows::{Blow, Cause};
use super::kind::Attack;
use super::{Arena, Event, MonsterState};
use crate::prelude::*;
use crate::sim::steering::bearing;

const RING_SHOTS: u8 = 14;
const WALL_SHOTS: u8 = 36;
/// How far apart the shots of a fan are, in whole turns.
const FAN: f32 = 0.045;
/// How far a spiral turns from one pair of shots to the next, in whole turns.
const SPIRAL_TURN: f32 = 0.055;

#[routine]
pub(super) fn attack(arena: &mut Arena, me: Owner) {
    match arena.crowd.kind(me.index()).attack {
        Attack::Strike => {
            call!(wind_up(Threat::Blow));
            strike(arena, me);
        }
        Attack::Shot => {
            call!(wind_up(Threat::Line));
            let way = release(arena, me) - arena.crowd.bodies[me.index()].position;
            fire(arena, me, way.normalize_or(Vec2::X));
        }
        Attack::Heal => {
            call!(wind_up(Threat::Spell));
            heal(arena, me);
        }
        Attack::Summon if arena.crowd.minds[me].minions < arena.crowd.kind(me.index()).summon_limit => {
            call!(wind_up(Threat::Spell));
            summon(arena, me);
        }
        Attack::Explode => {
            call!(wind_up(Threat::Fuse));
            explode(arena, me);
        }
        Attack::Slam => call!(slam()),
        Attack::Patterns => call!(warlord()),
        Attack::Brood => call!(broodmother()),
        Attack::Quake => call!(titan()),
        Attack::Summon | Attack::None => {}
    }
}

/// Rings of shots, three slams and a spiral, one in each attack.
#[routine]
fn warlord(arena: &mut Arena, me: Owner) {
    let pattern = arena.crowd.minds[me].pattern;
    arena.crowd.minds[me].pattern = (pattern + 1) % 3;
    if pattern == 0 {
        call!(wind_up(Threat::Volley));
        for ring in [2.0, 1.0, 0.0] {
            release(arena, me);
            for shot in 0..RING_SHOTS {
                // Each ring fills the gaps of the one before.
                fire(arena, me, bearing((f32::from(shot) + ring / 2.0) / f32::from(RING_SHOTS)));
            }
            if ring > 0.0 {
                wait!(Seconds(0.7));
            }
        }
    } else if pattern == 1 {
        for _ in 0..3 {
            call!(slam());
        }
    } else {
        call!(wind_up(Threat::Volley));
        for pair in (0..21u8).rev() {
            release(arena, me);
            fire(arena, me, bearing(f32::from(pair) * SPIRAL_TURN));
            fire(arena, me, -bearing(f32::from(pair) * SPIRAL_TURN));
            if pair > 0 {
                wait!(Seconds(0.12));
            }
        }
    }
}

/// It hatches a brood if it has room for one, and then spits three fans at where the player stands.
#[routine]
fn broodmother(arena: &mut Arena, me: Owner) {
    if arena.crowd.minds[me].minions < arena.crowd.kind(me.index()).summon_limit {
        call!(wind_up(Threat::Spell));
        summon(arena, me);
    }
    for _ in 0..3 {
        call!(wind_up(Threat::Line));
        let way = (release(arena, me) - arena.crowd.bodies[me.index()].position).normalize_or(Vec2::X);
        (-2..=2i8).for_each(|shot| fire(arena, me, way.rotate(bearing(f32::from(shot) * FAN))));
    }
}

/// Each of its slams bursts into shards, and then a wall of them comes with one gap in it.
#[routine]
fn titan(arena: &mut Arena, me: Owner) {
    for _ in 0..2 {
        let at: Vec2 = quarry_position(arena, me);
        call!(slam());
        for shard in 0..6u8 {
            let way = bearing(f32::from(shard) / 6.0);
            arena.shots.fire(
                at + way * arena.crowd.kind(me.index()).blast_radius(),
                way,
                arena.crowd.kind(me.index()),
            );
        }
    }
    call!(wind_up(Threat::Volley));
    release(arena, me);
    let gap = arena.core.random.between(0.0, 1.0);
    (4..WALL_SHOTS).for_each(|shot| fire(arena, me, bearing(gap + f32::from(shot) / f32::from(WALL_SHOTS))));
}

/// A blow at the ground where the player stood.
#[routine]
fn slam(arena: &mut Arena, me: Owner) {
    call!(wind_up(Threat::Circle));
    let (at, kind) = (release(arena, me), arena.crowd.kind(me.index()));
    let (radius, damage) = (kind.blast_radius(), kind.damage);
    arena.blasts.add(Cause::Slam, None, at, radius, &mut arena.core);
    for who in arena.players() {
        let is_seen = arena.ground.sees(arena.crowd.bodies[me.index()].position, arena.heroes[who].position);
        if is_seen && reaches(arena, who, at, radius) {
            arena.hurt_hero(who, damage);
        }
    }
}

/// Gives warning, if its kind does.
#[routine]
fn wind_up(arena: &mut Arena, me: Owner, threat: Threat) {
    let time = arena.crowd.kind(me.index()).wind_up_seconds.ticks();
    if time > Ticks(0) {
        let (aim, since, mind) = (quarry_position(arena, me), arena.now(), &mut arena.crowd.minds[me]);
        mind.warning = Some(Warning { threat, aim, since });
        mind.animator.set(Param::WindUp, true);
        arena.crowd.bodies[me.index()].face(aim);
        arena.emit(Event::WoundUp { monster: me.index() });
        wait!(time);
    }
}

/// What a wind-up leads to.
#[data(Copy, Eq)]
pub(super) enum Threat {
    Blow,
    Circle,
    Line,
    Volley,
    Fuse,
    Spell,
}

/// An attack that is about to land. Its aim is fixed, so the player can step out of it.
#[data(Copy)]
pub(super) struct Warning {
    pub threat: Threat,
    pub aim: Vec2,
    pub since: Ticks,
}

/// Lets an attack go, and gives the point that it was aimed at.
fn release(arena: &mut Arena, me: Owner) -> Vec2 {
    let (quarry, mind) = (quarry_position(arena, me), &mut arena.crowd.minds[me]);
    let aim = mind.warning.map_or(quarry, |warning| warning.aim);
    mind.lower_guard();
    mind.animator.trigger(Param::Combat);
    arena.emit(Event::Struck { monster: me.index() });
    aim
}

fn strike(arena: &mut Arena, me: Owner) {
    release(arena, me);
    let (kind, at) = (arena.crowd.kind(me.index()), arena.crowd.bodies[me.index()].position);
    if reaches(arena, arena.quarry(at), at, kind.attack_range) {
        arena.hurt_hero(arena.quarry(at), kind.damage);
    }
}

fn fire(arena: &mut Arena, me: Owner, direction: Vec2) {
    arena.shots.fire(arena.crowd.bodies[me.index()].position, direction, arena.crowd.kind(me.index()));
}

fn heal(arena: &mut Arena, me: Owner) {
    release(arena, me);
    let (healer, kind) =
        (arena.crowd.bodies[me.index()].as_neighbour(me.index()), arena.crowd.kind(me.index()));
    let (range, amount) = (kind.attack_range, kind.damage);
    arena.blasts.add(Cause::Heal, None, healer.position, range, &mut arena.core);
    for monster in
        Vec::from_iter(arena.crowd.hurt_allies(healer, range, &arena.ground).map(|it| it.index as usize))
    {
        let mind = &mut arena.crowd.minds[monster];
        mind.health = mind.full_health.min(mind.health + amount);
        arena.emit(Event::Healed { monster });
    }
}

fn summon(arena: &mut Arena, me: Owner) {
    release(arena, me);
    let (kind, cell) = (arena.crowd.kind(me.index()), cell_at(arena.crowd.bodies[me.index()].position));
    let count = kind.summon_count.min(kind.summon_limit.saturating_sub(arena.crowd.minds[me].minions));
    let minion = arena.crowd.kind_named(&kind.summons.to_lowercase());
    for _ in 0..count {
        let (radius, way) =
            (arena.crowd.kinds[usize::from(minion)].radius(), bearing(arena.core.random.between(0.0, 1.0)));
        let monster =
            arena.spawn(minion, arena.ground.slide(middle_of(cell), radius, way * 1.3), MonsterState::Chase);
        arena.crowd.minds[monster].summoner = Some(me);
        arena.crowd.minds[me].minions += 1;
        arena.emit(Event::Arrived { monster });
    }
}

/// It dies, and hurts the player and other monsters alike.
fn explode(arena: &mut Arena, me: Owner) {
    release(arena, me);
    let (at, kind) = (arena.crowd.bodies[me.index()].position, arena.crowd.kind(me.index()));
    let blow = Blow {
        cause: Cause::Bomb,
        by: None,
        at,
        radius: kind.blast_radius(),
        damage: kind.damage,
        throw: 2.0,
    };
    arena.wound(me.index(), u32::MAX, Vec2::ZERO);
    arena.deal(blow);
    for who in arena.players() {
        if reaches(arena, who, at, blow.radius) {
            arena.hurt_hero(who, blow.damage);
        }
    }
}

fn quarry_position(arena: &Arena, me: Owner) -> Vec2 {
    arena.heroes[arena.quarry(arena.crowd.bodies[me.index()].position)].position
}

fn reaches(Arena { heroes, ground, .. }: &Arena, who: Player, from: Vec2, range: f32) -> bool {
    from.distance(heroes[who].position) <= range && ground.sees(from, heroes[who].position)
}
