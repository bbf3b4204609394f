//! A bot for `race`: the autopilot, which plans as if it were alone, and now and then stops to think.

use super::Autopilot;
use crate::games::platformer::{Hero, HeroState, Platformer};
use crate::prelude::*;

/// By skill, about how long it runs between two stops, and the longest that it stops for.
const RUNS: [Seconds; 3] = [Seconds(0.9), Seconds(1.8), Seconds(5.0)];
const STOPS: [Seconds; 3] = [Seconds(1.3), Seconds(0.8), Seconds(0.3)];

pub fn racer(game: &Platformer, Bot { player, skill, mut random }: Bot) -> Pilot<Platformer> {
    let mut autopilot = Autopilot::new(&alone(game, player));
    let mut goes_at = game.now() + random.time(Ticks(0), skill.of(STOPS));
    let mut stops_at = goes_at + skill.of(RUNS).ticks();
    Box::new(move |game| {
        let hero = &game.heroes[player];
        if game.now() >= stops_at && hero.state() == HeroState::Ground && has_ground_ahead(hero, game) {
            goes_at = game.now() + random.time(Ticks(1), skill.of(STOPS));
            stops_at = goes_at + random.time(Ticks(0), skill.of(RUNS).ticks() * 2);
        }
        let is_idle =
            game.now() < goes_at || !hero.is_in_play() || game.course.goals.is_empty() || game.is_over();
        if is_idle { Input::default() } else { autopilot.input(&alone(game, player)) }
    })
}

/// Whether a hero who lets go of the buttons comes to rest on a platform.
fn has_ground_ahead(hero: &Hero, game: &Platformer) -> bool {
    let skid = Vec2::X * (hero.velocity.x * game.tuning.hero.ground_seconds);
    game.course.supports(Bounds::new(hero.position + skid, Hero::SIZE))
}

/// The game as it would be with only this player's hero in it.
fn alone(game: &Platformer, player: Player) -> Platformer {
    let mut alone =
        Platformer { heroes: vec![game.heroes[player].clone()], race: None, rally: None, ..game.clone() };
    game.players().for_each(|who| alone.core.timers.cancel_all(Hero::owner(who)));
    for timer in game.core.timers.of(Hero::owner(player)) {
        alone.core.timers.set(Hero::owner(Player::ONE), timer.left, timer.value);
    }
    alone
}
