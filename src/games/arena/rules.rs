//! The arena's parts, the order in which they play a tick, and what passes between them.

use super::blows::{Blasts, Blow, Cause};
use super::crowd::{Crowd, LYING};
use super::mode::ModeRules;
use super::pickups::{self, Pickups};
use super::shots::Shots;
use super::stats::Stats;
use super::upgrades::{self, Upgrades};
use super::waves::{self, Waves};
use super::{
    ArenaTuning, DIRECTOR, Event, GATE, Hero, HeroState, Item, Mode, MonsterState, Omen, POOL, Power, Timer,
};
use super::{field, hero, horde, movement, powers, weapon};
use crate::prelude::*;

/// Each run of this many kills with no hit taken raises the multiplier.
const STREAK_STEP: u32 = 5;
/// The score for winning unhurt. Winning with less health gives its part of this.
const HEALTH_BONUS: u64 = 100;

/// The score for leaving by an exit, and for each sleeper that never woke.
const EXIT_BONUS: u32 = 500;
const STEALTH_BONUS: u32 = 100;
/// What each rank of armour takes off a hit.
const ARMOUR: f32 = 0.1;

/// A run of the arena.
#[data(World)]
pub struct Arena {
    /// Each player's hero.
    pub heroes: Vec<Hero>,
    pub(super) core: Core<Timer, Event>,
    pub(super) mode: Mode,
    pub(super) rules: ModeRules,
    pub(super) stats: Stats,
    pub(super) ground: NavGrid,
    /// The level's `setting:`.
    pub(super) setting: Option<String>,
    /// Where the heroes began.
    pub(super) start: Vec2,
    /// If there are any, the level is won by reaching one once its guards are dead.
    pub(super) exits: Vec<IVec2>,
    /// What last came over the horde, and when.
    pub(super) omen: Option<(Omen, Ticks)>,
    pub(super) tally: Tally,
    pub(super) crowd: Crowd,
    pub(super) shots: Shots,
    pub(super) pickups: Pickups,
    pub(super) blasts: Blasts,
    pub(super) waves: Waves,
    pub(super) upgrades: Upgrades,
}

#[data(Copy, Default)]
pub(super) struct Tally {
    pub kills: u32,
    pub hits_taken: u32,
    pub bosses: u32,
    pub elites: u32,
    /// How many sleepers have been woken.
    pub woken: u32,
    /// Kills since the last hit taken.
    pub streak: u32,
    pub best_streak: u32,
}

impl Rules for Arena {
    type Tuning = ArenaTuning;
    type Mode = Mode;

    fn new(Start { mode, seed, players, tuning, level }: Start<Self>) -> Self {
        let ((stats, kinds), mut core) = (tuning.split(mode, players), Core::new(seed));
        let mut ground = level.nav_grid();
        level.find(POOL).for_each(|cell| ground.set(cell, Terrain::Water));
        if mode == Mode::Horde {
            ground = field::field(&stats.horde, &mut core.random);
        }
        let start = middle_of(level.find(Tile::PLAYER).next().unwrap_or(ground.size() / 2));
        let mut arena = Self {
            heroes: hero::muster(players, start, stats.player.health, &ground, &mut core.random),
            core,
            mode,
            rules: mode.rules(&stats),
            stats,
            ground,
            setting: level.setting.clone(),
            start,
            exits: level.find(Tile::GOAL).filter(|_| mode == Mode::Classic).collect(),
            omen: None,
            tally: Tally::default(),
            crowd: Crowd::new(kinds),
            shots: Shots::default(),
            pickups: Pickups::default(),
            blasts: Blasts::default(),
            waves: Waves::through(level.find(GATE).collect()),
            upgrades: Upgrades::default(),
        };
        for (cell, name) in level.monsters(&[(Tile::MONSTER, "grunt")]) {
            arena.spawn(arena.crowd.kind_named(name), middle_of(cell), MonsterState::Idle);
        }
        match mode {
            Mode::Classic => {}
            Mode::Waves | Mode::Endless => routine::start(&mut arena, DIRECTOR, waves::direct()),
            Mode::Horde => horde::begin(&mut arena),
        }
        arena
    }

    fn step(&mut self) {
        self.crowd.survey(&self.heroes, &self.ground);
        self.fire_timers();
        if self.is_over() {
            self.heroes.iter_mut().for_each(|hero| hero.velocity = Vec2::ZERO);
        } else {
            for who in self.players_in_turn() {
                hero::play(self, who);
                pickups::collect(self, who);
            }
            upgrades::upgrade(self);
        }

        movement::move_crowd(self);
        for (who, damage) in Player::ALL.into_iter().zip(self.shots.fly(&self.ground, &self.heroes)) {
            damage.into_iter().for_each(|damage| self.hurt_hero(who, damage));
        }
        self.let_monsters_think();
        if !self.has_survivor() && self.core.elapsed() == self.now() {
            // Those who thought before the fatal blow stand down in this same tick.
            self.let_monsters_think();
        }
        self.heroes.iter_mut().for_each(|hero| hero.animator.update(self.core.timers.now()));

        if self.rules.is_won_by_clearing && !self.is_over() {
            self.judge_room();
        }
    }

    fn on_timer(&mut self, owner: Owner, timer: Timer) {
        match timer {
            Timer::Vanish => self.crowd.remove(owner, &mut self.core.timers),
            Timer::Power(power) => powers::unleash(self, Hero::player(owner), power),
            Timer::Meteor(at) => powers::land(self, Hero::player(owner), Power::Meteors, Cause::Meteor, at),
            Timer::Mine(at) => powers::land(self, Hero::player(owner), Power::Mines, Cause::Meteor, at),
            Timer::Fireball { at, radius, damage } => {
                weapon::burst(self, Hero::player(owner), at, radius, damage)
            }
            Timer::Reinforce => horde::reinforce(self),
            Timer::Drop => horde::drop_near_hero(self),
            Timer::Dawn => {
                self.end(Outcome::Won);
                routine::start(self, DIRECTOR, horde::sunrise());
            }
            _ => {}
        }
    }

    fn time_left(&self) -> Option<Ticks> {
        self.rules.time_limit.map(|limit| limit - self.core.elapsed())
    }
}

impl Arena {
    /// Takes health from a monster, which flinches or dies at once. One that flinches is thrown.
    pub fn wound(&mut self, monster: usize, damage: u32, throw: Vec2) {
        self.wound_by(None, monster, damage, throw);
    }

    fn wound_by(&mut self, by: Option<Player>, monster: usize, damage: u32, throw: Vec2) {
        let (body, now) = (self.crowd.bodies[monster], self.now());
        if !body.is_alive() {
            return;
        }
        let mind = &mut self.crowd.minds[monster];
        (mind.health, mind.hit_at, mind.hit_by) = (mind.health.saturating_sub(damage), Some(now), by);
        if mind.health > 0 {
            self.emit(Event::Hit { monster, damage });
        }
        self.think(monster);
        if self.crowd.bodies[monster].gait != body.gait {
            let size = self.crowd.kind(monster).size;
            self.crowd.bodies[monster].throw(throw, size);
        }
    }

    /// Adds a monster in its first state, and gives its number.
    pub(super) fn spawn(&mut self, kind: u16, position: Vec2, state: MonsterState) -> usize {
        let monster = self.crowd.add(kind, position, state, &mut self.core.timers);
        fsm::start::<MonsterState>(self, monster);
        monster.index()
    }

    /// Adds one with so many times its kind's health, which may be drawn to be an elite.
    pub(super) fn spawn_hardened(
        &mut self,
        kind: u16,
        position: Vec2,
        state: MonsterState,
        toughness: f32,
    ) -> usize {
        let (number, elites) = (self.spawn(kind, position, state), self.stats.elites);
        let may_be_elite = elites.chance > 0.0
            && self.now() >= elites.from_seconds.ticks()
            && !self.crowd.kind(number).is_boss();
        let mind = &mut self.crowd.minds[number];
        mind.is_elite = may_be_elite && self.core.random.chance(elites.chance);
        let times = f64::from(toughness) * f64::from(if mind.is_elite { elites.worth } else { 1 });
        mind.full_health = (f64::from(mind.health) * times) as u32;
        mind.health = mind.full_health;
        number
    }

    /// Wins a level of `classic`. One with no monsters and no exit is a place to walk about in.
    fn judge_room(&mut self) {
        let is_out = |hero: &Hero| hero.is_alive() && self.exits.contains(&cell_at(hero.position));
        if self.crowd.guards() > 0 {
        } else if self.heroes.iter().any(is_out) {
            let unwoken =
                self.crowd.minds.iter().filter(|(_, mind)| mind.health > 0 && !mind.was_woken).count() as u32;
            self.award(None, EXIT_BONUS + STEALTH_BONUS * unwoken);
            self.end(Outcome::Won);
        } else if self.exits.is_empty() && !self.crowd.bodies.is_empty() {
            self.end(Outcome::Won);
        }
    }

    /// Lands a blow on the monsters in it, and knocks the shots in it out of the air.
    pub(super) fn deal(&mut self, blow: Blow) {
        let Blow { cause, by, at, radius, .. } = blow;
        let facing = self.heroes[by.unwrap_or_else(|| self.quarry(at))].facing;
        if cause != Cause::Blade {
            self.blasts.add(cause, by, at, radius, &mut self.core);
            self.shots.parry(|shot| shot.distance(at) <= radius && blow.covers(shot, facing), &mut self.core);
        }
        let covered =
            self.crowd.within(at, radius, &self.ground).filter(|it| blow.covers(it.position, facing));
        for monster in covered.map(|it| it.index as usize).collect::<smallvec::SmallVec<_, 64>>() {
            let away = (self.crowd.bodies[monster].position - at).normalize_or(facing);
            self.wound_by(by, monster, blow.damage, away * blow.throw);
        }
    }

    /// Takes health from a hero, unless a dash or the last hit still protects them.
    pub(super) fn hurt_hero(&mut self, who: Player, damage: u32) {
        let (hero, me) = (&self.heroes[who], Hero::owner(who));
        let is_safe = hero.is_dashing() || !hero.is_alive() || self.core.timers.has(me, Timer::Invulnerable);
        if is_safe || damage == 0 || self.is_over() {
            return;
        }
        let damage = (f64::from(damage) * f64::from(self.menace())) as u32;
        let damage = damage - (damage as f32 * ARMOUR * f32::from(self.upgrades.rank(Power::Armour))) as u32;
        (self.tally.streak, self.tally.hits_taken) = (0, self.tally.hits_taken + 1);
        self.heroes[who].hurt(damage, self.core.now());
        self.emit_for(who, Event::PlayerHurt { damage });
        let grace = self.stats.player.invulnerable_seconds.ticks();
        if !self.heroes[who].is_alive() {
            self.players().for_each(|who| _ = fsm::think::<HeroState>(self, Hero::owner(who)));
        } else if grace > Ticks(0) {
            self.core.timers.set(me, grace, Timer::Invulnerable);
        }
    }

    /// Gives points to a player, or else shares them among all.
    pub(super) fn award(&mut self, to: Option<Player>, points: u32) {
        match to {
            Some(who) => self.core.award_to(who, points),
            None => self.players().for_each(|who| self.core.award_to(who, points / self.heroes.len() as u32)),
        }
    }

    /// Scores a monster that has just died. One that was summoned is worth nothing, as there is no end to those.
    pub(super) fn count_kill(&mut self, monster: Owner) {
        if !self.is_over() {
            let Tally { kills, streak, best_streak, .. } = &mut self.tally;
            (*kills, *streak, *best_streak) = (*kills + 1, *streak + 1, (*streak + 1).max(*best_streak));
        }
        let (number, was_summoned) = (monster.index(), self.crowd.minds[monster].summoner.is_some());
        let (is_elite, is_boss) = (self.crowd.minds[monster].is_elite, self.crowd.kind(number).is_boss());
        let worth = self.multiplier() * if is_elite { self.stats.elites.worth } else { 1 };
        let points = if was_summoned { 0 } else { self.crowd.kind(number).points * worth };
        if !self.is_over() {
            self.tally.elites += u32::from(is_elite);
            self.tally.bosses += u32::from(is_boss);
            self.leave_spoils(number);
        }
        self.award(self.crowd.minds[monster].hit_by, points);
        self.emit(Event::Killed { monster: number, points });
        if was_summoned || !self.rules.is_won_by_clearing {
            self.core.timers.set(monster, LYING, Timer::Vanish);
        }
        if !self.is_over() && self.rules.drop_chance.is_some_and(|chance| self.core.random.chance(chance)) {
            self.pickups.drop_something(self.crowd.bodies[number].position, &mut self.core);
        }
    }

    /// What a death brings beside points: a boss's prizes in the horde, or the opening of a level's exits.
    fn leave_spoils(&mut self, monster: usize) {
        let (kind, at) = (self.crowd.kind(monster), self.crowd.bodies[monster].position);
        if kind.is_boss() && self.rules.is_crowded && !self.rules.kills_earn_upgrades {
            for (item, side) in [(Item::Chest, -0.4), (Item::Heart, 0.4)] {
                self.pickups.drop(item, at + Vec2::X * side, &mut self.core.timers);
            }
        } else if !self.exits.is_empty() && !kind.is_sleeper() && self.crowd.guards() == 0 {
            self.emit(Event::ExitOpened);
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        if self.is_over() {
            return;
        }
        for (who, hero) in self.players().zip(&mut self.heroes) {
            self.core
                .award_to(who, (HEALTH_BONUS * u64::from(hero.health) / u64::from(hero.full_health)) as u32);
            hero.animator.set(Param::Won, outcome == Outcome::Won);
            self.core.timers.cancel_all(Hero::owner(who));
        }
        self.core.end(outcome);
        self.core.timers.cancel_all(DIRECTOR);
        self.pickups.0.clear();
        self.upgrades.offer.clear();
    }

    pub(super) fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        Player::all(self.heroes.len())
    }

    /// Who acts first gets the kill or the pick-up that two reach together, so that is drawn by lot.
    fn players_in_turn(&mut self) -> impl Iterator<Item = Player> + use<> {
        let mut order = Player::ALL;
        self.core.random.shuffle(&mut order[..self.heroes.len()]);
        order.into_iter().take(self.heroes.len())
    }

    pub(super) fn has_survivor(&self) -> bool {
        self.heroes.iter().any(Hero::is_alive)
    }

    /// A living hero, by lot if there are several, around whom something is to happen.
    pub(super) fn anyone(&mut self) -> Player {
        let living = self.players().filter(|&who| self.heroes[who].is_alive());
        let count = living.clone().count();
        let lot = if count > 1 { self.core.random.below(count) } else { 0 };
        { living }.nth(lot).unwrap_or_default()
    }

    /// The hero that a monster at this place goes after.
    pub(super) fn quarry(&self, at: Vec2) -> Player {
        self.crowd.quarry(at, &self.heroes)
    }

    /// How many times its points a kill is worth.
    pub(super) fn multiplier(&self) -> u32 {
        self.rules.top_multiplier.min(1 + self.tally.streak / STREAK_STEP)
    }

    /// How far the weapon reaches.
    pub(super) fn reach(&self) -> f32 {
        self.stats.player.reach * self.upgrades.growth(Power::Cleave)
    }

    fn let_monsters_think(&mut self) {
        if self.rules.is_crowded {
            movement::restless(self).into_iter().for_each(|monster| self.think(monster));
        } else {
            (0..self.crowd.bodies.len()).for_each(|monster| self.think(monster));
        }
    }

    fn think(&mut self, monster: usize) {
        if self.crowd.bodies[monster].is_there() {
            fsm::think::<MonsterState>(self, self.crowd.minds.owner_at(monster));
            self.crowd.minds[monster].animator.update(self.core.timers.now());
        }
    }
}
