//! All the monsters. What each needs in every tick is a small [`Body`], kept apart from its [`Mind`].

use super::attack::Warning;
use super::kind::Kind;
use super::{Hero, MonsterState, Timer};
use crate::prelude::*;

/// How much of its speed a thrown body keeps from one tick to the next.
pub(super) const GLIDE: f32 = 0.85;
/// How long the dead lie before they go.
pub(super) const LYING: Seconds = Seconds(0.6);
/// The radius of the largest monster that the tuning allows.
const LARGEST: f32 = 1.4;

#[data(Default)]
pub(super) struct Crowd {
    pub kinds: Vec<Kind>,
    /// A monster's number is its place both here and among the minds.
    pub bodies: Vec<Body>,
    pub minds: Pool<Mind>,
    pub alive: usize,
    /// The way to each hero.
    pub flows: Cache<[FlowField; Player::MOST]>,
    pub neighbours: Cache<Neighbours>,
}

#[data(Copy)]
pub(super) struct Body {
    pub position: Vec2,
    /// How far it moved in the last tick.
    pub velocity: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    pub kind: u16,
    pub gait: Gait,
}

/// How a body moves. Each state of the mind sets one on entering.
#[data(Copy, Eq)]
pub(super) enum Gait {
    Stand,
    Stroll,
    Hunt,
    Flee,
    /// Thrown back by a hit.
    Reel,
    Lie,
    /// Its place in the list waits for a newcomer.
    Gone,
}

#[data]
pub(super) struct Mind {
    pub machine: Machine<MonsterState>,
    pub animator: Animator<Pose>,
    pub health: u32,
    pub full_health: u32,
    /// An elite is tougher, never flinches, and is worth more.
    pub is_elite: bool,
    /// Whether it is a sleeper that has ever been woken.
    pub was_woken: bool,
    pub born_at: Ticks,
    pub hit_at: Option<Ticks>,
    /// Who gets the points if that hit has killed it.
    pub hit_by: Option<Player>,
    /// The attack that it is winding up.
    pub warning: Option<Warning>,
    /// Which of its patterns a boss plays next.
    pub pattern: u8,
    pub summoner: Option<Owner>,
    /// How many of those that it has summoned are alive.
    pub minions: u8,
}

impl Crowd {
    pub fn new(kinds: Vec<Kind>) -> Self {
        Self { kinds, ..Self::default() }
    }

    #[inline]
    pub fn kind(&self, monster: usize) -> &Kind {
        &self.kinds[usize::from(self.bodies[monster].kind)]
    }

    pub fn kind_named(&self, name: &str) -> u16 {
        self.find_kind(name).expect("the names of kinds were checked")
    }

    pub fn find_kind(&self, name: &str) -> Option<u16> {
        self.kinds.iter().position(|kind| kind.name == name).map(|number| number as u16)
    }

    pub fn is_asleep(&self, monster: usize) -> bool {
        self.kind(monster).is_sleeper() && self.minds[monster].machine.state() == MonsterState::Idle
    }

    /// How many of the living have to be defeated. It looks at each, so it is not for a horde.
    pub fn guards(&self) -> usize {
        (0..self.bodies.len()).filter(|&it| self.bodies[it].is_alive() && !self.kind(it).is_sleeper()).count()
    }

    pub fn add(
        &mut self,
        kind: u16,
        position: Vec2,
        state: MonsterState,
        timers: &mut Timers<Timer>,
    ) -> Owner {
        let stats = &self.kinds[usize::from(kind)];
        let mind = Mind {
            machine: Machine::new(state),
            animator: Animator::default(),
            health: stats.health,
            full_health: stats.health,
            born_at: timers.now(),
            is_elite: false,
            hit_at: None,
            hit_by: None,
            warning: None,
            pattern: 0,
            was_woken: false,
            summoner: None,
            minions: 0,
        };
        let (radius, velocity, facing) = (stats.radius(), Vec2::ZERO, Vec2::NEG_Y);
        let body = Body { position, velocity, facing, radius, kind, gait: Gait::Stand };
        let monster = self.minds.spawn(timers, mind);
        match self.bodies.get_mut(monster.index()) {
            Some(place) => *place = body,
            None => self.bodies.push(body),
        }
        self.alive += 1;
        monster
    }

    pub fn lay_down(&mut self, monster: usize) {
        self.bodies[monster].velocity = Vec2::ZERO;
        self.alive -= 1;
        if let Some(summoner) = self.minds[monster].summoner.and_then(|it| self.minds.get_mut(it)) {
            summoner.minions -= 1;
        }
    }

    pub fn remove(&mut self, monster: Owner, timers: &mut Timers<Timer>) {
        self.bodies[monster.index()].gait = Gait::Gone;
        self.minds.destroy(timers, monster);
    }

    /// The living hero who is nearest to a place on foot, and of those who are equally near, in a line.
    #[inline]
    pub fn quarry(&self, at: Vec2, heroes: &[Hero]) -> Player {
        if heroes.len() == 1 {
            return Player::ONE;
        }
        let remoteness = |who: Player| {
            let (hero, steps) = (&heroes[who], self.flows[who].steps(cell_at(at)));
            (
                !hero.is_alive(),
                steps.unwrap_or(u16::MAX),
                at.distance_squared(hero.position),
                hero.position.to_array(),
            )
        };
        let ranked = Player::all(heroes.len()).map(|who| (remoteness(who), who));
        ranked
            .reduce(|best, other| if other.0 < best.0 { other } else { best })
            .map_or(Player::ONE, |(_, who)| who)
    }

    /// Works out, for this tick, the way to each hero and who is near whom.
    pub fn survey(&mut self, heroes: &[Hero], ground: &NavGrid) {
        self.flows
            .iter_mut()
            .zip(heroes)
            .for_each(|(flow, hero)| flow.lead_to(cell_at(hero.position), ground));
        let living = self.bodies.iter().enumerate().filter(|(_, body)| body.is_alive());
        self.neighbours.sort(
            living.map(|(number, body)| body.as_neighbour(number)),
            self.bodies.len(),
            ground.size(),
        );
    }

    /// The living that touch a circle and can be seen from its middle.
    pub fn within(&self, at: Vec2, radius: f32, ground: &NavGrid) -> impl Iterator<Item = &Neighbour> {
        self.neighbours.around(at, radius + LARGEST).flatten().filter(move |other| {
            other.position.distance(at) <= radius + other.radius
                && self.minds[other.index as usize].health > 0
                && ground.sees(at, other.position)
        })
    }

    /// Those of them that are hurt, other than the one who asks.
    pub fn hurt_allies(
        &self,
        me: Neighbour,
        range: f32,
        ground: &NavGrid,
    ) -> impl Iterator<Item = &Neighbour> {
        self.within(me.position, range, ground).filter(move |ally| {
            let mind = &self.minds[ally.index as usize];
            ally.index != me.index && mind.health < mind.full_health
        })
    }

    /// Where the nearest of those is.
    pub fn nearest_hurt_ally(&self, me: Neighbour, range: f32, ground: &NavGrid) -> Option<Vec2> {
        let places = self.hurt_allies(me, range, ground).map(|ally| ally.position);
        places.min_by(|a, b| a.distance(me.position).total_cmp(&b.distance(me.position)))
    }
}

impl Body {
    #[inline]
    pub fn is_alive(&self) -> bool {
        !matches!(self.gait, Gait::Lie | Gait::Gone)
    }

    #[inline]
    pub fn is_there(&self) -> bool {
        self.gait != Gait::Gone
    }

    #[inline]
    pub fn as_neighbour(&self, number: usize) -> Neighbour {
        Neighbour { position: self.position, radius: self.radius, index: number as u32 }
    }

    pub fn face(&mut self, target: Vec2) {
        self.facing = (target - self.position).normalize_or(self.facing);
    }

    /// Sends one that has lost its feet flying: this far if it is of size 1.
    pub fn throw(&mut self, throw: Vec2, size: f32) {
        if matches!(self.gait, Gait::Reel | Gait::Lie) {
            self.facing = (-throw).normalize_or(self.facing);
            // Steps that shrink by `GLIDE` each tick add up to the throw.
            self.velocity =
                (throw / (size * size) * (1.0 - GLIDE) / GLIDE).clamp_length_max(NavGrid::LONGEST_STEP);
        }
    }
}

impl Mind {
    /// Ends a wind-up, whether or not its attack has landed.
    pub fn lower_guard(&mut self) {
        self.warning = None;
        self.animator.set(Param::WindUp, false);
    }
}
