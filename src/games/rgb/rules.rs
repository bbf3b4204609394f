//! The state of a round, and what its [routines](super::routines) do to it.

use super::duel::{self, Duel, owner_of_lock};
use super::routines::{click, clock, keep_changing, sequence};
use super::rush::{Task, keep_supplied, keep_swapping};
use super::tuning::{Rush, Tuning};
use crate::prelude::*;

const CLASSIC_CUBES: usize = 3;

/// Who owns a cube's routines. The round's own are [`Owner::GAME`]'s.
pub(super) fn owner_of(cube: usize) -> Owner {
    Owner::new(cube + 1)
}

pub(super) fn cube_of(owner: Owner) -> usize {
    owner.index() - 1
}

/// How it is played.
#[data(Copy, Named)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Mode {
    Classic,
    Rush,
    Duel,
}

/// A round of RGB.
#[data(World)]
pub struct Rgb {
    pub(super) core: Core<(), Event>,
    /// The colour to pick next.
    pub target: Hue,
    /// The colour of each cube, from the left.
    pub cubes: Vec<Hue>,
    /// How well the player has picked.
    pub tally: Tally,
    /// What the present sequence asks for.
    pub task: Task,
    pub(super) task_since: Ticks,
    /// Its colours, and how many of them have been picked.
    pub(super) order: [Hue; 3],
    pub(super) step: usize,
    /// The colours that its words are written in.
    pub(super) decoys: [Hue; 3],
    /// Whether it is being shown, to be remembered.
    pub(super) is_showing: bool,
    pub(super) duel: Option<Duel>,
    /// What else there is to know of each cube.
    pub(super) pads: Vec<Pad>,
    /// The cube that is about to be judged.
    pub(super) pick: Option<usize>,
    /// When the target was set.
    pub(super) asked: Ticks,
    /// When a sequence was last finished.
    pub(super) scored: Option<Ticks>,
    /// When a wrong cube was last picked.
    pub(super) erred: Option<Ticks>,
    /// Of the round, before any bonus.
    pub(super) length: Ticks,
    pub(super) deadline: Ticks,
    /// The share of their tuned time for which colours last.
    pub(super) tempo: f64,
    /// The share of its tuned time that the next bonus is.
    bonus_share: f64,
    mode: Mode,
    pub(super) tuning: Tuning,
    pub(super) machine: Machine<Phase>,
}

/// The colour of a cube.
#[data(Copy, Eq, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Hue {
    Red,
    Green,
    Blue,
}

impl Hue {
    /// In the order of the sequence.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    /// One of the other two.
    pub(super) fn other(self, random: &mut Random) -> Self {
        Self::ALL[(self as usize + 1 + random.below(2)) % Self::ALL.len()]
    }
}

/// The picks of a round, counted.
#[data(Copy, Default, Eq)]
pub struct Tally {
    /// How many were right.
    pub right: u32,
    /// How many sequences they finished.
    pub sequences: u32,
    /// How many were wrong.
    pub wrong: u32,
    /// How many have been right since the last wrong one.
    pub streak: u32,
    /// The longest streak.
    pub best_streak: u32,
    /// The sum of the right ones' reaction times, each from when its cube and the target matched.
    pub reactions: Ticks,
    /// The shortest of those times.
    pub quickest: Option<Ticks>,
}

#[data(Copy, Default)]
pub(super) struct Pad {
    /// When the cube took its colour.
    pub changed: Ticks,
    /// The cube that it had that colour from, in a swap.
    pub came_from: Option<usize>,
    pub click: Option<Click>,
}

/// How far the click effect has come, and since when.
#[data(Copy)]
pub(super) enum Click {
    Sinking(Ticks),
    Springing(Ticks),
}

/// What can happen in RGB. A `usize` is a cube, from 0 on the left.
#[data(Copy)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A cube was pressed.
    Clicked(usize),
    /// It had this colour, which was the target.
    Right(usize, Hue),
    /// It had another colour.
    Wrong(usize),
    /// A sequence was finished, for so many points.
    Scored(u32),
    /// A sequence is now worth so many points.
    Combo(u32),
    /// This time was added to the clock.
    BonusTime(Ticks),
    /// A cube took this colour.
    Changed(usize, Hue),
    /// These two cubes swapped places.
    Swapped(usize, usize),
    /// The task became another.
    NewTask(Task),
    /// Only so many seconds are left.
    Hurry(u32),
    /// The round is over.
    TimeUp,
}

#[data(Copy)]
pub(super) enum Phase {
    Playing,
    Over,
}
use Phase::*;

#[state_machine(round.machine)]
impl State for Phase {
    fn next(self, round: &Rgb, _: Owner, _: Progress) -> Option<Change<Self>> {
        match self {
            Playing if round.left() == Ticks(0) => Over.because("the clock ran out"),
            Playing | Over => None,
        }
    }

    fn enter(self, round: &mut Rgb, me: Owner, _: Why<Self>) {
        let cubes = (0..round.cubes.len()).map(owner_of);
        match self {
            Playing => {
                let caller = if round.duel.is_some() { duel::call_colours() } else { sequence() };
                routine::start(round, me.state(), caller);
                routine::start(round, me.state(), clock());
                cubes.for_each(|cube| routine::start(round, cube, keep_changing()));
                if let Some(rush) = round.rush() {
                    routine::start(round, me.state(), keep_swapping());
                    if rush.longest_absence_seconds.ticks() > Ticks(0) {
                        routine::start(round, me.state(), keep_supplied());
                    }
                }
            }
            Over => {
                cubes.for_each(|cube| routine::stop::<keep_changing>(round, cube));
                match round.duel {
                    Some(_) => round.core.end_contest(),
                    None => round.core.end(Outcome::Finished),
                }
                round.emit(Event::TimeUp);
            }
        }
    }
}

impl Rules for Rgb {
    type Tuning = Tuning;
    type Mode = Mode;

    fn new(Start { mode, seed, players, tuning, .. }: Start<Self>) -> Self {
        let mut core = Core::new(seed);
        let (count, length) = match mode {
            Mode::Classic => (CLASSIC_CUBES, tuning.round_seconds),
            Mode::Rush => (tuning.rush.cubes, tuning.round_seconds),
            Mode::Duel => (tuning.duel.cubes, tuning.duel.seconds),
        };
        let mut round = Self {
            cubes: (0..count).map(|_| Hue::ALL[core.random.below(Hue::ALL.len())]).collect(),
            core,
            target: Hue::Red,
            task: Task::Plain,
            task_since: Ticks(0),
            order: Hue::ALL,
            step: 0,
            decoys: Hue::ALL,
            is_showing: false,
            tally: Tally::default(),
            duel: (mode == Mode::Duel).then(|| Duel { took: vec![None; players], is_open: false }),
            length: length.ticks(),
            pads: vec![Pad::default(); count],
            pick: None,
            asked: Ticks(0),
            scored: None,
            erred: None,
            deadline: length.ticks(),
            tempo: 1.0,
            bonus_share: 1.0,
            mode,
            tuning,
            machine: Machine::new(Playing),
        };
        fsm::start::<Phase>(&mut round, Owner::GAME);
        round
    }

    /// Presses come before the timers, so each is judged by the colours that the player saw.
    fn step(&mut self) {
        if let Some(duel) = &self.duel {
            return duel::judge(self, duel.players());
        }
        for cube in self.picks(Player::ONE) {
            if !self.is_open() || self.lock_out(Player::ONE).is_some() {
                break;
            }
            self.click(Player::ONE, cube);
            self.pick = Some(cube);
            routine::wake::<sequence>(self, Owner::GAME);
            // After the end no sequence is there to take it.
            self.pick = None;
        }
    }

    fn time_left(&self) -> Option<Ticks> {
        Some(self.left())
    }
}

impl Rgb {
    /// What a sequence is worth now: 1, or more in a combo of `rush`.
    pub fn worth(&self) -> u32 {
        self.rush().map_or(1, |rush| (1 + self.tally.streak / rush.combo_picks).min(rush.most_points))
    }

    /// The cubes that a player picks in this tick.
    pub(super) fn picks(&self, player: Player) -> impl Iterator<Item = usize> + use<> {
        let (input, count) = (self.input_of(player), self.cubes.len());
        let picks = input.presses().filter_map(Button::slot).chain(input.picked.map(usize::from));
        picks.filter(move |&cube| cube < count)
    }

    pub(super) fn click(&mut self, player: Player, cube: usize) {
        self.emit_for(player, Event::Clicked(cube));
        routine::start(self, owner_of(cube), click());
    }

    /// Whether picks count now. They do not between the colours of a duel, nor while a sequence is shown.
    pub(super) fn is_open(&self) -> bool {
        !self.is_showing && self.duel.as_ref().is_none_or(|duel| duel.is_open)
    }

    /// How long a mistake locks a player out.
    pub(super) fn lock_out_time(&self) -> Ticks {
        if self.duel.is_some() { self.tuning.duel.lock_out_seconds } else { self.tuning.lock_out_seconds }
            .ticks()
    }

    /// Answers a wrong pick.
    pub(super) fn punish(&mut self, player: Player, cube: usize) {
        self.erred = Some(self.now());
        self.emit_for(player, Event::Wrong(cube));
        if self.lock_out_time() > Ticks(0) {
            self.core.timers.set(owner_of_lock(player), self.lock_out_time(), ());
        }
    }

    /// How much longer a player is locked out, if they are.
    pub fn lock_out(&self, player: Player) -> Option<Ticks> {
        self.core.timers.left(owner_of_lock(player), ())
    }

    /// The rules of `rush`, if that is played.
    pub(super) fn rush(&self) -> Option<Rush> {
        (self.mode == Mode::Rush).then_some(self.tuning.rush)
    }

    pub(super) fn aim_at(&mut self, target: Hue) {
        (self.target, self.asked) = (target, self.core.timers.now());
    }

    /// Takes the pick, counts it, and says whether it was right.
    pub(super) fn judge_pick(&mut self) -> bool {
        let cube = self.pick.take().expect("the sequence waited for a pick");
        let is_right = self.cubes[cube] == self.target;
        if is_right {
            self.count_right(cube);
        } else {
            self.tally.wrong += 1;
            self.tally.streak = 0;
            self.punish(Player::ONE, cube);
        }
        is_right
    }

    fn count_right(&mut self, cube: usize) {
        let (reaction, worth) =
            (self.core.timers.now() - self.asked.max(self.pads[cube].changed), self.worth());
        let tally = &mut self.tally;
        tally.right += 1;
        tally.streak += 1;
        tally.best_streak = tally.best_streak.max(tally.streak);
        tally.reactions = tally.reactions + reaction;
        tally.quickest = Some(tally.quickest.unwrap_or(reaction).min(reaction));
        self.emit(Event::Right(cube, self.target));
        if self.worth() > worth {
            self.emit(Event::Combo(self.worth()));
        }
        // In `rush` a pick uses its cube up, so that drumming on three good ones gets nowhere.
        if self.mode == Mode::Rush {
            self.recolour(cube);
            self.restart_changing(cube);
        }
    }

    pub(super) fn score_sequence(&mut self) {
        self.tally.sequences += 1;
        self.core.award(self.worth());
        self.scored = Some(self.core.timers.now());
        self.emit(Event::Scored(self.worth()));
        if let Some(rush) = self.rush() {
            let bonus = Seconds(rush.bonus_seconds.0 * self.bonus_share).ticks();
            self.bonus_share *= rush.bonus_decay;
            self.tempo = (self.tempo * rush.quicken).max(rush.quickest);
            self.deadline = self.deadline + bonus;
            self.core.events.extend((bonus > Ticks(0)).then_some(Event::BonusTime(bonus)));
        }
    }

    /// Gives a cube one of the other two colours.
    pub(super) fn recolour(&mut self, cube: usize) {
        let hue = self.cubes[cube].other(&mut self.core.random);
        self.paint(cube, hue);
    }

    pub(super) fn paint(&mut self, cube: usize, hue: Hue) {
        self.cubes[cube] = hue;
        self.pads[cube] = Pad { changed: self.now(), came_from: None, ..self.pads[cube] };
        self.emit(Event::Changed(cube, hue));
    }

    /// Has a cube keep its colour for a whole interval from now.
    pub(super) fn restart_changing(&mut self, cube: usize) {
        routine::start(self, owner_of(cube), keep_changing());
    }

    pub(super) fn random_interval(&mut self) -> Ticks {
        let [least, most] = [self.tuning.shortest_seconds, self.tuning.longest_seconds];
        self.core.random.time(Seconds(least.0 * self.tempo), Seconds(most.0 * self.tempo))
    }

    pub(super) fn left(&self) -> Ticks {
        self.deadline - self.core.timers.now()
    }
}
