//! `race`: who leads, and what becomes of those who fall behind. Racers pass through each other, and
//! nothing here depends on a racer's seat.

use std::sync::Arc;

use super::hero::Touch;
use super::itinerary::Itinerary;
use super::{Blow, Hero, HeroState, Platformer};
use crate::prelude::*;

#[data]
pub(super) struct Race {
    map: Arc<Itinerary>,
    /// How far each racer was from the goal when they last stood, so that a jump takes no lead.
    distances: Vec<i32>,
}

impl Race {
    pub fn new(game: &Platformer) -> Self {
        let mut map = Itinerary::new(game);
        map.spread(&game.course, &mut { u64::MAX });
        let distances = game.heroes.iter().map(|hero| map.distance(game, cell_at(hero.position))).collect();
        Self { map: Arc::new(map), distances }
    }

    /// Of the racers who are on the course, the one nearest to the goal.
    pub fn leader<'a>(&self, heroes: &'a [Hero]) -> Option<&'a Hero> {
        let racers = heroes.iter().zip(&self.distances).filter(|(hero, _)| hero.is_in_play());
        let rank = |(hero, &distance): (&Hero, &i32)| {
            (distance, -hero.position.x, hero.position.y, -hero.velocity.x)
        };
        racers
            .min_by(|&a, &b| rank(a).partial_cmp(&rank(b)).expect("no hero is nowhere"))
            .map(|(hero, _)| hero)
    }
}

/// Runs after all have moved: ends the race, or takes the stragglers off the course.
pub(super) fn referee(game: &mut Platformer) {
    let Some(mut race) = game.race.take() else { return };
    for (hero, distance) in game.heroes.iter().zip(&mut race.distances).filter(|(hero, _)| hero.grounded) {
        *distance = race.map.distance(game, cell_at(hero.position));
    }
    let (front, leash) =
        (race.leader(&game.heroes).map(|leader| leader.position), vec2(1.0, 0.5) * game.tuning.race.leash);
    game.race = Some(race);
    if game.heroes.iter().any(|hero| hero.state() == HeroState::Won) || game.time_left() == Some(Ticks(0)) {
        return game.core.end_contest();
    }
    for who in game.players() {
        let hero = &mut game.heroes[who];
        if hero.is_in_play() && front.is_some_and(|front| (hero.position - front).abs().cmpgt(leash).any()) {
            hero.touched = Some(Touch::Blow(Blow::LeftBehind));
            fsm::think::<HeroState>(game, Hero::owner(who));
        }
    }
    // Those who are due back all come to the same place, so it is noted before any of them moves.
    game.rally = game.race.as_ref().and_then(|race| race.leader(&game.heroes)).map(Rally::at);
}

impl Platformer {
    /// The others share what a racer pays.
    pub(super) fn pay_toll(&mut self, who: Player) {
        let paid = self.tuning.race.toll.min(self.core.scores()[who]);
        self.core.penalise(who, paid);
        for other in self.players().filter(|&other| other != who) {
            self.core.award_to(other, paid / (self.heroes.len() as u32 - 1));
        }
    }
}

/// Where the leader was at the end of the last tick.
#[data(Copy)]
pub(super) struct Rally {
    pub position: Vec2,
    pub lift: Option<usize>,
    /// Whether they stood, so that it is safe to join them.
    pub is_firm: bool,
}

impl Rally {
    fn at(leader: &Hero) -> Self {
        Self { position: leader.position, lift: leader.lift, is_firm: leader.grounded }
    }
}
