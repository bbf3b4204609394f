//! What must hold after every tick. Random play asks.

use super::{Arena, DIRECTOR, Event, Hero, MonsterState, Timer, hero};
use crate::prelude::*;

pub(super) fn audit(arena: &Arena) -> Result<(), String> {
    let Arena { core: Core { timers, events, .. }, crowd, ground, .. } = arena;
    let count = |owner| timers.of(owner).count() + timers.routines(owner).count();
    let heroes = || arena.players().map(Hero::owner);
    if let Some(hero) = arena.heroes.iter().find(|hero| !ground.has_room(hero.position, hero::RADIUS)) {
        return Err(format!("a hero is in a wall at {}", hero.position));
    }
    if !arena.has_survivor() && !arena.is_over() {
        return Err("all heroes are down, and the game goes on".into());
    }
    if arena.is_over() && timers.of(DIRECTOR).count() + heroes().map(count).sum::<usize>() > 0 {
        return Err("the player or the mode still has a timer after the end".into());
    }
    let spoiling = arena.pickups.0.iter().filter(|pickup| timers.get(pickup.timer).is_some()).count();
    if timers.of(DIRECTOR).filter(|timer| timer.value == Timer::Spoil).count() != spoiling
        || has_a_timer_twice(timers, DIRECTOR)
        || heroes().any(|hero| has_a_timer_twice(timers, hero))
    {
        return Err("the player or the mode has leaked a timer".into());
    }
    let mut owned = count(DIRECTOR) + heroes().map(count).sum::<usize>();
    for (monster, _) in crowd.minds.iter() {
        check_monster(arena, monster).map_err(|fault| format!("monster {} {fault}", monster.index()))?;
        owned += count(monster);
    }
    for event in events {
        // One that struck early in the tick may have been killed later in it.
        if let &Event::Struck { monster } = event
            && !crowd.bodies[monster].is_alive()
            && crowd.minds[monster].machine.since() < arena.now()
        {
            return Err(format!("monster {monster} struck while dead"));
        }
    }
    if crowd.alive != crowd.bodies.iter().filter(|body| body.is_alive()).count() {
        return Err(format!("{} monsters are wrongly counted as alive", crowd.alive));
    }
    if owned == timers.len() { Ok(()) } else { Err("a timer has no owner".into()) }
}

fn check_monster(
    Arena { core: Core { timers, .. }, crowd, ground, .. }: &Arena,
    monster: Owner,
) -> Result<(), &'static str> {
    let (mind, body) = (&crowd.minds[monster], &crowd.bodies[monster.index()]);
    let is_dead = mind.machine.state() == MonsterState::Dead;
    let mut attacks = mind.machine.history().filter(|change| change.to == MonsterState::Combat);
    let gap = attacks.next().zip(attacks.next()).map(|(last, before)| last.tick - before.tick);
    if !ground.has_room(body.position, body.radius) || !body.facing.is_finite() {
        Err("is in a wall")
    } else if is_dead != (mind.health == 0) || is_dead == body.is_alive() {
        Err("is neither dead nor alive")
    } else if gap.is_some_and(|gap| gap < crowd.kind(monster.index()).attack_interval.ticks().max(Ticks(1))) {
        Err("attacked faster than its interval")
    } else if is_dead
        && (timers.of(monster).any(|it| it.value != Timer::Vanish) || timers.routines(monster).count() > 0)
    {
        Err("is dead and still has a timer")
    } else if has_a_timer_twice(timers, monster) {
        Err("has leaked a timer")
    } else {
        Ok(())
    }
}

/// Only what lands later, and pick-ups, come several at a time. A second attack interval is an early strike.
fn has_a_timer_twice(timers: &Timers<Timer>, owner: Owner) -> bool {
    let timers = || timers.of(owner).map(|timer| timer.value);
    timers().enumerate().any(|(index, timer)| {
        !matches!(timer, Timer::Meteor(_) | Timer::Mine(_) | Timer::Fireball { .. } | Timer::Spoil)
            && timers().take(index).any(|it| it == timer)
    })
}
