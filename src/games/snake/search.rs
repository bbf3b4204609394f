//! Breadth-first search that knows that the tail moves on: a cell of the body is open to a route
//! that gets there late enough.

use glam::IVec2;

use super::board::{Board, Place};

/// How many cells one search may look at, which keeps it quick on a huge board.
const BUDGET: usize = 2048;
const VISITED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Cell(IVec2),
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
}

impl Search {
    pub fn new(board: &Board) -> Self {
        Self { opens: vec![0; board.area()], nodes: Vec::new(), route: Vec::new() }
    }

    /// The shortest route for a snake with this body, from its last move to its first. If the
    /// budget runs out, it leads as near to the goal as the search came.
    pub fn route(&mut self, board: &Board, body: &[Place], goal: Goal) -> Option<&[Place]> {
        (1..).zip(body.iter().rev()).for_each(|(moves, place)| self.opens[board.index(place.cell)] = moves);
        let end = self.explore(board, body[0], goal);
        let touched = body.iter().chain(self.nodes.iter().map(|node| &node.place));
        touched.for_each(|place| self.opens[board.index(place.cell)] = 0);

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
                if *opens <= moves {
                    let was_body = std::mem::replace(opens, VISITED) > 0;
                    self.nodes.push(Node { place, moves, parent });
                    if goal == Goal::Cell(place.cell) || (goal == Goal::OwnTrail && was_body) {
                        return Some(self.nodes.len() - 1);
                    }
                }
            }
        }
        (1..self.nodes.len()).min_by_key(|&at| match goal {
            Goal::Cell(cell) => self.nodes[at].place.cell.manhattan_distance(cell),
            Goal::OwnTrail => VISITED - self.nodes[at].moves,
        })
    }
}
