use cubecade::prelude::*;

use crate::{Action, DOOR, Noise, WAYPOINTS};

#[data(World)]
pub struct Stealth {
    pub core: Core<(), Noise>,
    pub tuning: Tuning,
    pub level: Level,
    pub ground: NavGrid,
    pub player: Agent,
    pub guards: Pool<Guard>,
}

#[data]
pub struct Tuning {
    sight: f32,
    cone: f32,
    pause: Seconds,
}

#[data]
pub struct Guard {
    pub agent: Agent,
    pub mind: Machine<Mind>,
    waypoint: usize,
}

#[data(Copy)]
pub enum Mind {
    Patrol,
    Suspicious,
    Chase,
    Search,
    Return,
}
use Mind::*;

impl Rules for Stealth {
    type Tuning = Tuning;
    type Mode = ();

    fn new(Start { seed, tuning, level, .. }: Start<Self>) -> Self {
        let (ground, player) = (level.nav_grid(), Agent::new(middle_of(level.player()), 3.6));
        let doors = Vec::from_iter(level.find(DOOR));
        let mut game = Self { core: Core::new(seed), tuning, level, ground, player, guards: Pool::default() };
        routine::start(&mut game, Owner::GAME, spawner());
        (1..).zip(doors).for_each(|(n, cell)| routine::start(&mut game, Owner::new(n), door(cell)));
        game
    }

    fn step(&mut self) {
        let way = if self.is_over() { Vec2::ZERO } else { self.input().direction() };
        self.player.walk(way, &self.ground);
        for me in self.guards.owners() {
            fsm::think::<Mind>(self, me);
            self.guards[me].agent.step(&self.ground);
            if self.guards[me].agent.is_near(self.player.position, 0.6) {
                self.core.end(Outcome::Lost);
            }
        }
        if self.level.at(cell_at(self.player.position)) == Tile::GOAL.0 {
            self.core.award(1000u32.saturating_sub(self.now().0 / 6));
            self.core.end(Outcome::Won);
        }
    }
}

pub fn sight(game: &Stealth, guard: Owner) -> SightCone {
    game.guards[guard].agent.sight(game.tuning.sight, game.tuning.cone)
}

#[state_machine(game.guards[me].mind)]
impl State for Mind {
    fn next(self, game: &Stealth, me: Owner, state: Progress) -> Option<Change<Self>> {
        let sees = sight(game, me).sees(game.player.position, &game.ground);
        match self {
            Patrol | Return if sees => Suspicious.because("a glimpse"),
            Suspicious if state.lasted(Seconds(0.8)) && sees => Chase.because("still there"),
            Suspicious if state.lasted(Seconds(0.8)) => Search.because("gone"),
            Chase if !sees => Search.because("lost sight"),
            Search if sees => Chase.because("found again"),
            Search if state.lasted(Seconds(4.0)) => Return.because("gave up"),
            Return if state.is_done() => Patrol.because("back on the round"),
            _ => None,
        }
    }

    fn enter(self, game: &mut Stealth, me: Owner, _: Why<Self>) {
        match self {
            Patrol => routine::start(game, me.state(), patrol()),
            Suspicious => game.guards[me].agent.stop(),
            Chase => routine::start(game, me.state(), chase()),
            Search => {}
            Return => routine::start(game, me.state(), walk_to_waypoint()),
        }
    }
}

#[routine]
fn walk_to_waypoint(game: &mut Stealth, me: Owner) {
    let (guard, waypoints) = (&mut game.guards[me], game.level.route(WAYPOINTS));
    guard.agent.go_to(waypoints[guard.waypoint % waypoints.len()]);
    until!(game.guards[me].agent.has_arrived());
}

#[routine]
fn patrol(game: &mut Stealth, me: Owner) {
    loop {
        call!(walk_to_waypoint());
        wait!(game.tuning.pause);
        game.guards[me].waypoint += 1;
    }
}

#[routine]
fn chase(game: &mut Stealth, me: Owner) {
    game.emit(Noise::Whistle);
    loop {
        game.guards[me].agent.go_to(game.player.position);
        next_tick!();
    }
}

#[routine]
fn spawner(game: &mut Stealth) {
    for _ in 0..3 {
        let (agent, mind) = (Agent::new(game.level.route(WAYPOINTS)[0], 2.8), Machine::new(Patrol));
        let guard = game.guards.spawn(&mut game.core.timers, Guard { agent, mind, waypoint: 0 });
        fsm::start::<Mind>(game, guard);
        wait!(Seconds(10.0));
    }
}

#[routine]
fn door(game: &mut Stealth, cell: IVec2) {
    loop {
        game.ground.set(cell, Terrain::Wall);
        until!(game.input().pressed(Action::Open) && game.player.is_near(middle_of(cell), 1.5));
        game.ground.set(cell, Terrain::Open);
        game.emit(Noise::Creak);
        wait!(Seconds(3.0));
        until!(!game.player.is_near(middle_of(cell), 1.2));
    }
}
