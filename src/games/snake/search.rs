//! Breadth-first search that knows that the tail moves on: a cell of the body is open to a route
//! that gets there late enough.

use std::collections::VecDeque;

use glam::IVec2;

use super::board::{Board, Heading, Place};

/// How many cells one search may look at, which keeps it quick on a huge board.
const BUDGET: usize = 2048;
const VISITED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Cell(IVec2),
    /// Any of the search's `wanted` cells.
    Wanted,
    /// Any cell that the body has left by then. From there the snake can follow itself for ever.
    OwnTrail,
}

#[derive(Clone, Copy)]
struct Node {
    place: Place,
    moves: u32,
    parent: usize,
}

/// Room to search in, kept from one search to the next.
pub(super) struct Search {
    /// For each cell, the first move that may enter it. All zero between searches.
    opens: Vec<u32>,
    nodes: Vec<Node>,
    route: Vec<Place>,
    /// Cells that others are in the way on, each with the first move that may enter it.
    pub obstacles: Vec<(IVec2, u32)>,
    pub wanted: Vec<IVec2>,
    /// How many moves the game will have had when the route begins, which says where the hazards are.
    pub moves_made: u32,
    /// Every how many moves the tail stays behind.
    pub growth_period: Option<u32>,
    /// Whether tails stay where they are.
    pub is_all_growth: bool,
    /// The last cells that lay beyond the budget, each with how many moves every cell is from it.
    far_goals: Vec<(IVec2, Vec<u32>)>,
}

impl Search {
    pub fn new(board: &Board) -> Self {
        Self {
            opens: vec![0; board.area()],
            nodes: Vec::new(),
            route: Vec::new(),
            obstacles: Vec::new(),
            wanted: Vec::new(),
            moves_made: 0,
            growth_period: None,
            is_all_growth: false,
            far_goals: Vec::new(),
        }
    }

    /// The shortest route for a snake with this body, from its last move to its first. If the
    /// budget runs out, it leads as near to the goal as the search came.
    pub fn route(&mut self, board: &Board, body: &[Place], goal: Goal) -> Option<&[Place]> {
        let period = self.growth_period;
        let delayed = |moves: u32| moves + period.map_or(0, |period| 1 + moves / (period - 1));
        let own = (1..).zip(body.iter().rev()).map(|(moves, place)| (place.cell, delayed(moves)));
        for (cell, moves) in self.obstacles.iter().copied().chain(own) {
            let opens = &mut self.opens[board.index(cell)];
            *opens = if self.is_all_growth { VISITED } else { moves.max(*opens) };
        }
        let end = self.explore(board, body[0], goal);
        let touched = body.iter().chain(self.nodes.iter().map(|node| &node.place)).map(|place| place.cell);
        touched
            .chain(self.obstacles.iter().map(|it| it.0))
            .for_each(|cell| self.opens[board.index(cell)] = 0);

        let back = std::iter::successors(Some(end?), |&at| Some(self.nodes[at].parent));
        self.route.clear();
        self.route.extend(back.take_while(|&at| at != 0).map(|at| self.nodes[at].place));
        Some(&self.route)
    }

    /// How many cells the last search reached.
    pub fn room(&self) -> usize {
        self.nodes.len()
    }

    fn explore(&mut self, board: &Board, head: Place, goal: Goal) -> Option<usize> {
        self.nodes.clear();
        self.nodes.push(Node { place: head, moves: 0, parent: 0 });
        for parent in 0..BUDGET {
            let from = *self.nodes.get(parent)?;
            for place in board.moves(from.place) {
                let (opens, moves) = (&mut self.opens[board.index(place.cell)], from.moves + 1);
                if *opens <= moves && !board.hazards.strike(place.cell, self.moves_made + moves) {
                    let was_body = std::mem::replace(opens, VISITED) > 0;
                    self.nodes.push(Node { place, moves, parent });
                    let has_arrived = match goal {
                        Goal::Cell(cell) => cell == place.cell,
                        Goal::Wanted => self.wanted.contains(&place.cell),
                        Goal::OwnTrail => was_body,
                    };
                    if has_arrived {
                        return Some(self.nodes.len() - 1);
                    }
                }
            }
        }
        let ends = 1..self.nodes.len();
        let cell = match goal {
            Goal::Cell(cell) => cell,
            Goal::Wanted => *self.wanted.first()?,
            Goal::OwnTrail => return ends.min_by_key(|&at| VISITED - self.nodes[at].moves),
        };
        if self.far_goals.iter().all(|(known, _)| *known != cell) {
            // There are two at a time: the apple and the star.
            self.far_goals.truncate(1);
            self.far_goals.insert(0, (cell, moves_to(cell, board)));
        }
        let (_, moves) = self.far_goals.iter().find(|(known, _)| *known == cell)?;
        ends.min_by_key(|&at| moves[board.index(self.nodes[at].place.cell)])
    }
}

/// How far each cell is from `goal`. No sum of coordinates can say that round a cube, a wall or a portal.
fn moves_to(goal: IVec2, board: &Board) -> Vec<u32> {
    let (mut moves, mut open) = (vec![u32::MAX; board.area()], VecDeque::from([goal]));
    moves[board.index(goal)] = 0;
    while let Some(cell) = open.pop_front() {
        let further = moves[board.index(cell)] + 1;
        for beside in Heading::ALL.into_iter().filter_map(|heading| board.ahead(Place { cell, heading })) {
            if moves[board.index(beside.cell)] > further {
                moves[board.index(beside.cell)] = further;
                open.push_back(beside.cell);
            }
        }
    }
    moves
}
