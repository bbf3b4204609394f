//! A best-first search over copies of the game. It presses buttons and calls `play`, so whatever
//! it finds is exactly what will happen. The games that it searches have one hero.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::{once, repeat_n, successors};
use std::sync::Arc;

use glam::{IVec2, Vec2, vec2};

use crate::games::kit::Game;
use crate::games::platformer::course::PLANK;
use crate::games::platformer::distance_map::CELL;
use crate::games::platformer::itinerary::Itinerary;
use crate::games::platformer::{Boss, HeroState, Platformer};
use crate::sim::{Button, Input, Player, Seconds, Ticks, World, cell_at};

/// What a stride costs for each earlier visit to its cell. This gets the search out of dead ends.
const STALENESS: i32 = CELL;
/// What a change of buttons costs, so that runs come out smooth.
const FIDGET: i32 = CELL / 2;
/// What a coin that is left behind costs a greedy search.
const MISSED_COIN: i32 = 5 * CELL;
/// Monsters and lifts nearer than this make one moment differ from another.
const NEAR_MONSTER: f32 = 3.0;
const NEAR_LIFT: f32 = 5.0;
/// Moments of a lift's round that are this close count as the same.
const LIFT_GRAIN: Ticks = Seconds(0.4).ticks();
/// The same for a fight with a boss.
const BOSS_GRAIN: Ticks = Seconds(0.1).ticks();
/// How long the hero stands waiting for something nearby to change.
const LONGEST_WAIT: Ticks = Seconds(6.0).ticks();

/// More hearts than this are as good as endless.
const HEARTS_TOLD_APART: u32 = 3;

/// How a search goes about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    /// For how many ticks buttons are held before they are chosen anew.
    stride: u32,
    /// How many heights within a cell it tells apart, and likewise speeds.
    grain: f32,
    /// Whether it goes out of its way for coins and stomps.
    is_greedy: bool,
    /// Whether it gives up hearts to get through.
    is_reckless: bool,
}

impl Strategy {
    pub const PLAYFUL: Self = Self { is_greedy: true, ..Self::PLAIN };
    pub const PLAIN: Self = Self { stride: 6, grain: 2.0, is_greedy: false, is_reckless: false };
    pub const THOROUGH: Self = Self { stride: 3, grain: 4.0, is_greedy: false, is_reckless: true };
    pub const EXACT: Self = Self { stride: 1, grain: 8.0, ..Self::THOROUGH };
}

/// How a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStatus {
    Searching,
    Found,
    Exhausted,
}

/// The buttons that are held through a stride.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Buttons {
    /// Jump, Down or Dash.
    vertical: Option<Button>,
    /// Left or Right.
    steering: Option<Button>,
}

impl Buttons {
    fn held(self) -> Input {
        self.vertical.into_iter().chain(self.steering).fold(Input::default(), Input::hold)
    }

    /// Buttons that were not held `before` go down in the first tick, as does Jump if it is pressed anew.
    fn inputs(self, before: Self, jumps_anew: bool, ticks: u32) -> impl Iterator<Item = Input> {
        let is_pressed =
            |&button: &Button| !before.held().held(button) || button == Button::Jump && jumps_anew;
        let held = self.held();
        let first =
            self.vertical.into_iter().chain(self.steering).filter(is_pressed).fold(held, Input::press);
        once(first).chain(repeat_n(held, ticks as usize)).take(ticks as usize)
    }

    fn jumps(self) -> bool {
        self.vertical == Some(Button::Jump)
    }
}

/// A stride that led somewhere new.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: Option<usize>,
    buttons: Buttons,
    jumps_anew: bool,
    ticks: u32,
    /// Whether it ended on the ground, or at the goal.
    is_safe: bool,
}

/// Games that agree in this are taken to have the same future.
#[derive(PartialEq, Eq, Hash)]
struct StateKey {
    place: IVec2,
    pace: [i8; 2],
    state: HeroState,
    /// Whether the jump button is held, and whether this is the last chance to press it.
    jump: [bool; 2],
    hearts: u32,
    /// Whether the switched blocks are flipped, and whether a dash is to be had.
    flags: [bool; 2],
    /// What has been done that cannot be undone: keys left, moves learnt and the boss's health.
    story: (usize, [bool; 2], Option<u32>),
    surroundings: u32,
}

pub struct Search {
    strategy: Strategy,
    start: Ticks,
    nodes: Vec<Node>,
    /// The strides not yet tried, from the most promising, each with the game that it starts from.
    open: BTreeMap<(i32, Reverse<usize>, Buttons), Arc<Platformer>>,
    seen: HashSet<StateKey>,
    /// By cell, whether on the ground, surroundings, keys left, and whether the blocks are flipped.
    visits: HashMap<(IVec2, bool, u32, usize, bool), i32>,
    /// The checkpoints gone back to, each with the hearts that were left.
    returns: HashSet<(IVec2, u32)>,
    /// The safe node that is nearest to the goal: its distance, its number and its cell.
    best: (i32, usize, IVec2),
    is_pruned: bool,
    pub progress: SearchStatus,
}

impl Search {
    pub fn new(game: Platformer, strategy: Strategy, heuristic: &Itinerary) -> Self {
        let (start, best) = (game.core.timers.now(), (i32::MAX, 0, cell_at(game.heroes[0].position)));
        let mut search = Self {
            strategy,
            start,
            nodes: Default::default(),
            open: Default::default(),
            seen: Default::default(),
            visits: Default::default(),
            returns: Default::default(),
            best,
            is_pruned: false,
            progress: SearchStatus::Searching,
        };
        search.add(Node { is_safe: game.heroes[0].grounded, ..Node::default() }, game, heuristic);
        search
    }

    /// Tries strides until it is done or `effort` is spent. A body moved for a tick is one effort.
    pub fn advance(&mut self, heuristic: &Itinerary, effort: &mut u64) {
        while *effort > 0 && self.progress == SearchStatus::Searching {
            match self.open.pop_first() {
                Some(((_, Reverse(parent), buttons), game)) => {
                    let weight = weight(&game);
                    let ticks = self.stride(parent, buttons, Arc::unwrap_or_clone(game), heuristic);
                    *effort = effort.saturating_sub(weight * u64::from(ticks + 2));
                }
                None => self.progress = SearchStatus::Exhausted,
            }
        }
    }

    /// If more than `most` strides wait to be tried, forgets the less promising half. That bounds its memory.
    pub fn prune(&mut self, most: usize) {
        if self.open.len() > most {
            self.open = std::mem::take(&mut self.open).into_iter().take(most / 2 + 1).collect();
            self.is_pruned = true;
        }
    }

    /// Whether it has tried every stride that it could.
    pub fn has_run_out(&self) -> bool {
        self.progress == SearchStatus::Exhausted && !self.is_pruned
    }

    /// The cell nearest to the goal in which the hero has stood, after its distance.
    pub fn nearest(&self) -> (i32, IVec2) {
        (self.best.0, self.best.2)
    }

    /// The inputs that lead there, or to the goal, each with whether it leaves the hero safe.
    pub fn route(&self) -> Vec<(Input, bool)> {
        let nodes: Vec<_> = successors(Some(self.best.1), |&at| self.nodes[at].parent).collect();
        let inputs = |Node { parent, buttons, jumps_anew, ticks, is_safe }| {
            let before = self.nodes[parent.unwrap_or(0)].buttons;
            buttons.inputs(before, jumps_anew, ticks).zip((1..).map(move |tick| is_safe && tick == ticks))
        };
        nodes.into_iter().rev().map(|at| self.nodes[at]).flat_map(inputs).collect()
    }

    /// Holds buttons until there is a new choice to make, and says how many ticks that took.
    fn stride(
        &mut self,
        parent: usize,
        buttons: Buttons,
        mut game: Platformer,
        heuristic: &Itinerary,
    ) -> u32 {
        let (before, jumps_anew) = (self.nodes[parent].buttons, can_jump(&game));
        let is_waiting = buttons == Buttons::default() && game.heroes[0].grounded && surroundings(&game) != 0;
        let most = if is_waiting { LONGEST_WAIT.0 } else { self.strategy.stride };
        let mut node = Node { parent: Some(parent), buttons, jumps_anew, ticks: 0, is_safe: false };
        for input in buttons.inputs(before, jumps_anew, most) {
            let (was_grounded, was) = (game.heroes[0].grounded, game.heroes[0].state());
            game.play(input);
            node.ticks += 1;
            let may_stop = node.ticks.is_multiple_of(self.strategy.stride);
            match game.heroes[0].state() {
                HeroState::Away if self.strategy.is_reckless && self.is_first_return(&game) => {
                    while game.heroes[0].state() == HeroState::Away {
                        game.play(buttons.held());
                        node.ticks += 1;
                    }
                    break;
                }
                HeroState::Away | HeroState::Dead => return node.ticks,
                HeroState::Hurt if !self.strategy.is_reckless => return node.ticks,
                HeroState::Won => break,
                HeroState::Bounce if was != HeroState::Bounce => break,
                HeroState::Slide if was != HeroState::Slide => break,
                _ if game.heroes[0].grounded && !was_grounded || is_last_chance(&game) => break,
                _ if is_waiting && may_stop && !self.seen.contains(&self.state_key(&game, buttons)) => break,
                _ => {}
            }
        }
        self.add(Node { is_safe: game.heroes[0].grounded, ..node }, game, heuristic);
        node.ticks
    }

    /// Keeps a node if it is new, and lists the strides that can follow it.
    fn add(&mut self, node: Node, game: Platformer, heuristic: &Itinerary) {
        let (index, cell) = (self.nodes.len(), cell_at(game.heroes[0].position));
        if game.heroes[0].state() == HeroState::Won {
            self.nodes.push(Node { is_safe: true, ..node });
            (self.best, self.progress) = ((0, index, cell), SearchStatus::Found);
            return;
        }
        let is_new = self.seen.insert(self.state_key(&game, node.buttons));
        if !is_new && !self.follows_through(node, &game) {
            return;
        }
        self.nodes.push(node);
        let distance = heuristic.distance(&game, cell);
        if node.is_safe && distance < self.best.0 {
            self.best = (distance, index, cell);
        }
        // A greedy search would else try for a coin that it cannot get at every moment of a lift's round.
        let moment = if self.strategy.is_greedy && !node.is_safe { 0 } else { surroundings(&game) };
        let visits = self
            .visits
            .entry((cell, node.is_safe, moment, game.blocks.keys_left, game.blocks.is_flipped))
            .or_default();
        let mut cost = distance + STALENESS * *visits + (game.core.timers.now() - self.start).0 as i32 / 2;
        *visits += 1;
        if self.strategy.is_greedy {
            cost += MISSED_COIN
                * (heuristic.to_goal.coins_behind(distance) - game.coins as i32 - game.stomps() as i32);
        }
        let game = Arc::new(game);
        if !is_new {
            self.open.insert((cost, Reverse(index), node.buttons), game);
            return;
        }
        for buttons in choices(&game, node.buttons) {
            let changes = i32::from(buttons.steering != node.buttons.steering)
                + i32::from(buttons.vertical != node.buttons.vertical)
                + i32::from(buttons.jumps() && can_jump(&game));
            self.open.insert((cost + FIDGET * changes, Reverse(index), buttons), game.clone());
        }
    }

    fn is_first_return(&mut self, game: &Platformer) -> bool {
        let hero = &game.heroes[0];
        self.returns.insert((hero.checkpoint(), hero.hearts.min(HEARTS_TOLD_APART)))
    }

    /// Of two flights that look alike, only one may clear a gap. So a thorough search follows each
    /// flight with steady steering to its end, which for this purpose may be the next spring.
    fn follows_through(&self, node: Node, Platformer { heroes, core, .. }: &Platformer) -> bool {
        let hero = &heroes[0];
        let steering = node.parent.and_then(|parent| self.nodes[parent].buttons.steering);
        let has_sprung = matches!(hero.state(), HeroState::Sprung(_))
            && (core.now() - hero.machine.since()).0 < node.ticks;
        let is_steady = steering.is_some() && steering == node.buttons.steering;
        self.strategy.is_reckless && !hero.grounded && is_steady && !has_sprung
    }

    fn state_key(&self, game: &Platformer, buttons: Buttons) -> StateKey {
        let (hero, grain) = (&game.heroes[0], self.strategy.grain);
        let fastest = [game.tuning.hero.run_speed * 2.0, game.tuning.launch_speed(game.tuning.jump.height)];
        // A place is shorter than a stride, or a slow hero would seem to get nowhere.
        let stride = (game.tuning.hero.run_speed * Ticks(self.strategy.stride).seconds()).min(1.0);
        let width = if is_last_chance(game) { stride / 8.0 } else { stride * 0.7 };
        let greed = if self.strategy.is_greedy { game.core.score() } else { 0 };
        StateKey {
            place: cell_at(hero.position / vec2(width, 1.0 / grain)),
            pace: [0, 1].map(|axis| (hero.velocity[axis] / fastest[axis] * grain * 1.5) as i8),
            state: hero.state(),
            jump: [buttons.jumps() && is_rising(game), is_last_chance(game)],
            hearts: hero.hearts.min(HEARTS_TOLD_APART),
            flags: [game.blocks.is_flipped, game.can_dash(Player::ONE)],
            story: (game.blocks.keys_left, game.moves, game.boss.as_ref().map(|boss| boss.health)),
            surroundings: surroundings(game).wrapping_add(greed),
        }
    }
}

/// The effort of one tick of a game.
pub fn weight(game: &Platformer) -> u64 {
    (4 + game.monsters.len() + game.course.lifts.len() / 8 + game.taken.len() / 4096) as u64
}

/// The buttons that could make a difference now.
fn choices(game: &Platformer, held: Buttons) -> impl Iterator<Item = Buttons> + use<> {
    let may_jump =
        can_jump(game) || is_rising(game) && held.jumps() || game.heroes[0].state() == HeroState::Bounce;
    let may_drop =
        game.heroes[0].grounded && game.course.grid.is(cell_at(game.heroes[0].position) - IVec2::Y, PLANK);
    let may_dash = game.can_dash(Player::ONE) && held.vertical != Some(Button::Dash);
    let verticals = [
        (None, true),
        (Some(Button::Jump), may_jump),
        (Some(Button::Down), may_drop),
        (Some(Button::Dash), may_dash),
    ];
    verticals.into_iter().filter(|&(_, may)| may).flat_map(|(vertical, _)| {
        [Some(Button::Right), Some(Button::Left), None].map(|steering| Buttons { vertical, steering })
    })
}

fn can_jump(game: &Platformer) -> bool {
    matches!(game.heroes[0].state(), HeroState::Ground | HeroState::Grace)
        || game.wall_beside(Player::ONE).is_some()
}

fn is_rising(game: &Platformer) -> bool {
    matches!(game.heroes[0].state(), HeroState::Jump | HeroState::Bounce | HeroState::Kick)
}

/// The longest jump starts in the last tick of grace, so a stride always ends just before that.
fn is_last_chance(game: &Platformer) -> bool {
    game.heroes[0].state() == HeroState::Grace
        && game.now() + Ticks(1) == game.heroes[0].machine.since() + game.tuning.jump.grace_seconds.ticks()
}

/// A digest of what moves or changes near the hero. It is zero if nothing does.
fn surroundings(game: &Platformer) -> u32 {
    let (here, now) = (game.heroes[0].position, game.core.timers.now());
    let monsters = (game.monsters.iter())
        .filter(|monster| monster.is_alive() && (monster.position - here).abs().max_element() < NEAR_MONSTER)
        .map(|monster| cell_at(monster.position).dot(IVec2::new(1, 4099)) as u32);
    let lifts = game.course.lifts.iter().filter(|lift| lift.passes_near(here, NEAR_LIFT));
    let is_near = |at: Vec2| (at - here).abs().max_element() < NEAR_LIFT;
    let shots =
        game.shots.iter().filter(|shot| is_near(shot.position)).map(|shot| (shot.position.x / 2.0) as u32);
    let is_hole = |&(cell, _): &(IVec2, Ticks)| is_near(cell.as_vec2()) && !game.has_block(cell);
    let others = [
        game.blocks.cracked.iter().any(is_hole).then_some(1),
        game.beat().map(|beat| beat.0 / LIFT_GRAIN.0),
        game.boss.as_ref().is_some_and(Boss::is_at_large).then_some(now.0 / BOSS_GRAIN.0),
    ];
    let parts = monsters
        .chain(lifts.map(|lift| lift.phase(now) / LIFT_GRAIN.0))
        .chain(shots)
        .chain(others.into_iter().flatten());
    parts.fold(0, |digest, part| (digest ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9))
}
