//! The autopilot and `cubecade check`, which share one search.

mod racer;
mod search;

use std::collections::VecDeque;

use glam::IVec2;

pub use self::racer::racer;
use self::search::{Search, SearchStatus, Strategy, weight};
use super::course::{Course, tile};
use super::distance_map::SHUT_OFF;
use super::itinerary::Itinerary;
use super::{Boss, Platformer};
use crate::games::kit::{Game, Pilot, Tile, Verdict};
use crate::sim::{Button, Input, Script, Seconds, cell_at};

/// How much a check may search in all, on a level of ordinary size.
const SOLVING_EFFORT: u64 = 100_000_000;
/// So many gems are searched for.
const MOST_GEMS: usize = 32;

/// How much the live autopilot searches in a tick.
const EFFORT_A_TICK: u64 = 8_000;
/// A larger level gets as much as running this many times from its start to its goal would take.
const RUNS_ALLOWED: u64 = 40;
/// A search whose untried strides, times the weight of the game, pass this forgets the worse half.
const MOST_FRONTIER: u64 = 4_000_000;
/// The end of a route that stops short of the goal may be a dead end, so this much is left unplayed.
const UNTRUSTED: usize = Seconds(2.0).ticks().0 as usize;
/// With nothing to play, the autopilot stands and searches three times as long each time. It stops
/// caring for coins after the first of these times, and the wait grows no longer than the second.
const PLAYFUL_PATIENCE: usize = Seconds(0.25).ticks().0 as usize;
const MOST_PATIENCE: usize = Seconds(8.0).ticks().0 as usize;

/// The effort that a check of this level may take.
pub fn budget(game: &Platformer) -> u64 {
    let cells = game
        .course
        .goals
        .iter()
        .map(|goal| goal.as_vec2().distance(game.heroes[0].position))
        .fold(0.0, f32::max);
    let ticks = Seconds(f64::from(cells / game.tuning.hero.run_speed)).ticks();
    (RUNS_ALLOWED * u64::from(ticks.0) * weight(game)).clamp(SOLVING_EFFORT, 10 * SOLVING_EFFORT)
}

/// Searches quickly, and then if need be more and more finely. Only a wall all round the goal proves
/// that it cannot be reached: a search that runs out of places has not tried every tick's timing.
pub fn solve(game: &Platformer, budget: u64, progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
    const REPORTS: u64 = 1000;
    // A race is run on levels that are checked for one.
    game.course.goals.first().filter(|_| game.race.is_none())?;
    let mut heuristic = Itinerary::new(game);
    heuristic.spread(&game.course, &mut { u64::MAX });
    let (mut reports, mut nearest) = (0, (i32::MAX, cell_at(game.heroes[0].position)));
    let mut has_run_out = false;
    for (strategy, tenths) in [(Strategy::PLAIN, 5), (Strategy::THOROUGH, 4), (Strategy::EXACT, 1)] {
        let last_report = reports + REPORTS / 10 * tenths;
        let mut search = Search::new(game.clone(), strategy, &heuristic);
        while search.progress == SearchStatus::Searching && reports < last_report {
            search.advance(&heuristic, &mut budget.div_ceil(REPORTS));
            search.prune((MOST_FRONTIER / weight(game)) as usize);
            reports += 1;
            progress(reports as f32 / REPORTS as f32);
        }
        nearest = std::cmp::min_by_key(nearest, search.nearest(), |&(distance, _)| distance);
        if search.progress == SearchStatus::Found {
            let before = (0..game.core.timers.now().0).map(|_| Input::default());
            let route = search.route().into_iter().map(|(input, _)| input);
            // A last tap, which does nothing, makes the script last until the goal is reached.
            let last = Input::default().press(Button::Attack);
            return Some(Verdict::Reached(Script::of(before.chain(route).chain([last]))));
        }
        if nearest.0.min(heuristic.distance(game, nearest.1)) >= SHUT_OFF {
            return Some(Verdict::Unreachable(nearest.1));
        }
        has_run_out |= search.has_run_out();
    }
    Some(if has_run_out { Verdict::NotFound(nearest.1) } else { Verdict::GaveUp(nearest.1) })
}

/// Makes each gem the goal in turn. It tries with the doors shut and nothing to fetch, and then as the level is.
pub fn gems_out_of_reach(game: &Platformer, progress: &mut dyn FnMut(f32)) -> Vec<IVec2> {
    let level = &game.course.level;
    let has_doors = level.find(tile::DOOR).next().is_some();
    let mut is_reached = |gem: IVec2, changes: &[(Tile, Tile)]| {
        let mut changed = level.clone();
        for &(from, to) in changes.iter().chain(&[(Tile::GOAL, Tile::EMPTY)]) {
            level.find(from).for_each(|cell| changed.set(cell, to.0));
        }
        changed.set(gem, Tile::GOAL.0);
        let trial =
            Platformer::on(Course::new(changed, &game.tuning, game.course.kinds.clone()), game.tuning, 1, 1);
        matches!(solve(&trial, budget(&trial), progress), Some(Verdict::Reached(_)))
    };
    let shut = [(tile::DOOR, Tile::SOLID), (tile::KEY, Tile::EMPTY), (tile::BOSS, Tile::EMPTY)];
    let gems = level.find(tile::GEM).take(MOST_GEMS);
    gems.filter(|&gem| !(is_reached(gem, &shut) || has_doors && is_reached(gem, &[]))).collect()
}

/// In a sandbox there is nowhere to go, and it stands.
pub fn pilot(game: &Platformer) -> Pilot<Platformer> {
    let mut autopilot = Autopilot::new(game);
    Box::new(move |game| match game.course.goals.is_empty() || game.core.outcome().is_over() {
        true => Input::default(),
        false => autopilot.input(game),
    })
}

/// What a plan rests on.
fn outline(game: &Platformer) -> impl PartialEq {
    let Platformer { heroes, blocks, boss, moves, .. } = game;
    let blocks = (blocks.is_flipped, blocks.keys_left, blocks.opened_at);
    (
        &heroes[0],
        game.core.timers.now(),
        blocks,
        boss.as_ref().map(|boss| (boss.position, boss.health)),
        moves,
    )
}

/// Plays one stretch while it searches on from where that stretch will end.
struct Autopilot {
    heuristic: Itinerary,
    plan: VecDeque<Input>,
    search: Option<Search>,
    strategy: Strategy,
    /// For how many ticks at least the next search runs.
    patience: usize,
    /// The game as it should be now. If it is not, someone else has pressed a button.
    expected: Platformer,
}

impl Autopilot {
    fn new(game: &Platformer) -> Self {
        let (heuristic, expected) = (Itinerary::new(game), game.clone());
        Self {
            heuristic,
            plan: VecDeque::new(),
            search: None,
            strategy: Strategy::PLAYFUL,
            patience: 1,
            expected,
        }
    }

    fn input(&mut self, game: &Platformer) -> Input {
        if outline(game) != outline(&self.expected) {
            self.plan.clear();
            (self.search, self.strategy, self.patience, self.expected) =
                (None, Strategy::PLAYFUL, 1, game.clone());
        }
        let mut effort = EFFORT_A_TICK;
        if self.heuristic.spread(&game.course, &mut effort) {
            if self.plan.is_empty() && self.search.is_none() {
                self.search = Some(Search::new(game.clone(), self.strategy, &self.heuristic));
            }
            if let Some(search) = &mut self.search {
                search.advance(&self.heuristic, &mut effort);
            }
            if let Some(search) = self.search.take_if(|_| self.plan.is_empty()) {
                self.adopt(&search, game);
            }
        }
        let input = self.plan.pop_front().unwrap_or_default();
        self.expected.play(input);
        input
    }

    /// Plans as much of a search's route as can be trusted, and starts the next search at its end.
    fn adopt(&mut self, search: &Search, game: &Platformer) {
        let route = search.route();
        let stops = || (1..=route.len()).filter(|&length| route[length - 1].1);
        let length = match search.progress {
            SearchStatus::Found => route.len(),
            _ => (stops().rfind(|length| length + UNTRUSTED <= route.len()))
                .or_else(|| {
                    stops().find(|_| {
                        !game.heroes[0].grounded || game.boss.as_ref().is_some_and(Boss::is_at_large)
                    })
                })
                .unwrap_or(0),
        };
        self.plan.extend(route[..length].iter().map(|&(input, _)| input));
        if search.progress == SearchStatus::Found {
            return;
        }
        self.patience = if length > 0 { 1 } else { (self.patience * 3).min(MOST_PATIENCE) };
        self.strategy = match self.strategy {
            _ if length > 0 => Strategy::PLAYFUL,
            Strategy::PLAYFUL if self.patience > PLAYFUL_PATIENCE => Strategy::PLAIN,
            Strategy::PLAIN if search.progress == SearchStatus::Exhausted => Strategy::THOROUGH,
            strategy => strategy,
        };
        self.plan.resize(length.max(self.patience), Input::default());
        let mut ahead = game.clone();
        self.plan.iter().for_each(|&input| ahead.play(input));
        self.search = Some(Search::new(ahead, self.strategy, &self.heuristic));
    }
}
