//! One player's snake: its body, the turns that wait, and its state machine.

use std::collections::VecDeque;

use super::board::{Heading, Place};
use super::rules::{Event, Snake};
use crate::prelude::*;

const MOST_WAITING_TURNS: usize = 2;

/// One player's snake.
#[data]
pub struct Serpent {
    /// The direction of travel, as its player sees it.
    pub heading: Heading,
    /// From the head.
    pub(super) body: VecDeque<Segment>,
    pub(super) turns: VecDeque<Heading>,
    pub(super) last_move: Option<Move>,
    pub(super) machine: Machine<Phase>,
    /// What it has run into.
    pub(super) crash: Option<Ending>,
}

#[data(Copy)]
pub(super) struct Segment {
    pub place: Place,
    /// Whether an apple was swallowed here.
    pub fed: bool,
}

/// What the view needs to glide through a move.
#[data(Copy)]
pub(super) struct Move {
    pub tick: Ticks,
    /// The end of the tail before it.
    pub tail: Segment,
    pub grew: bool,
}

impl Serpent {
    /// One with this body, from the head, and room to grow so long.
    pub(super) fn new(body: Vec<Place>, longest: usize) -> Self {
        let mut segments = VecDeque::with_capacity(longest);
        segments.extend(body.iter().map(|&place| Segment { place, fed: false }));
        Self {
            heading: body[0].heading,
            body: segments,
            turns: VecDeque::with_capacity(MOST_WAITING_TURNS),
            last_move: None,
            machine: Machine::new(Moving),
            crash: None,
        }
    }

    /// Who owns a player's machine.
    pub(super) fn owner(player: Player) -> Owner {
        Owner::new(player.index() + 1)
    }

    pub(super) fn player(owner: Owner) -> Player {
        Player::ALL[owner.index() - 1]
    }

    /// The cells that it covers, from the head.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.body.iter().map(|segment| segment.place.cell)
    }

    /// The cell of its head.
    pub fn head(&self) -> IVec2 {
        self.front().cell
    }

    /// Why it has stopped, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if let Dead(ending) | Won(ending) = self.machine.state() { Some(ending) } else { None }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.crash.is_none()
    }

    /// The head's place. On the cube its heading is that on its face, and not that on the screen.
    pub(super) fn front(&self) -> Place {
        self.body[0].place
    }

    pub(super) fn tail(&self) -> Segment {
        self.body[self.body.len() - 1]
    }

    /// Which way the next move turns: 1 for left, -1 for right, or 0.
    pub(super) fn next_turn(&self) -> i32 {
        self.turns.front().map_or(0, |&turn| self.heading.quarters_to(turn))
    }

    /// A turn is judged against the one before it, so that two quick ones never add up to a reversal.
    pub(super) fn ask_to_turn(&mut self, turn: Heading) {
        let before = self.turns.back().copied().unwrap_or(self.heading);
        if turn == before.reversed() {
            if let Some(waiting) = self.turns.back_mut() {
                *waiting = turn;
            }
        } else if turn != before && self.turns.len() < MOST_WAITING_TURNS {
            self.turns.push_back(turn);
        }
    }
}

/// Why a snake stops.
#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Lost to a wall.
    HitWall,
    /// Lost to its own body.
    BitItself,
    /// Lost to another's body.
    HitRival,
    /// Lost, together with the one whose head it met.
    HeadOn,
    /// Lost to spikes or a bee.
    Stung,
    /// Lost to hunger.
    Starved,
    /// Won, by the burrow.
    Escaped,
    /// Won, with every seedbed sown.
    Sowed,
    /// Won, by outlasting the clock.
    Survived,
    /// Won, with no cell free.
    FilledBoard,
    /// Won, with all the apples that the mode asks for.
    AteEnough,
    /// Won a round of `versus`.
    LastAlive,
}

#[data(Copy)]
pub(super) enum Phase {
    Moving,
    Dead(Ending),
    Won(Ending),
}
use Ending::*;
use Phase::*;

#[state_machine(game.snakes[Serpent::player(me)].machine)]
impl State for Phase {
    fn next(self, game: &Snake, me: Owner, _: Progress) -> Option<Change<Self>> {
        let (crash, is_alone) = (game.snakes[Serpent::player(me)].crash, game.round.is_none());
        match self {
            Moving if crash == Some(HitWall) => Dead(HitWall).because("hit a wall"),
            Moving if crash == Some(BitItself) => Dead(BitItself).because("bit itself"),
            Moving if crash == Some(HitRival) => Dead(HitRival).because("hit a rival"),
            Moving if crash == Some(HeadOn) => Dead(HeadOn).because("met a rival head on"),
            Moving if crash == Some(Stung) => Dead(Stung).because("met a hazard"),
            Moving if !is_alone && game.alive() == 1 => Won(LastAlive).because("the last alive"),
            Moving if let Some(ending) = game.triumph() => Won(ending).because("did what the board asks"),
            Moving if game.time_left() == Some(Ticks(0)) => Dead(Starved).because("starved"),
            Moving if is_alone && game.food.is_none() && game.way_out().is_none() => {
                Won(FilledBoard).because("filled the board")
            }
            Moving | Dead(_) | Won(_) => None,
        }
    }

    fn enter(self, game: &mut Snake, me: Owner, _: Why<Self>) {
        let (player, Dead(ending) | Won(ending)) = (Serpent::player(me), self) else { return };
        game.emit_for(player, Event::Ended(ending));
        if ending == LastAlive {
            game.core.award_to(player, game.tuning.versus.round_points);
        } else if game.round.is_none() {
            game.core.end(if self == Won(ending) { Outcome::Won } else { Outcome::Lost });
            game.core.timers.cancel_all(Owner::GAME);
        }
    }
}
