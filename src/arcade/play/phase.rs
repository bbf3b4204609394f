//! The phases of a run on screen, as one of our own state machines. Its clock is real time.

use crate::prelude::*;

/// The length of one beat of a countdown.
const BEAT: Seconds = Seconds(0.7);
/// How long the end of a game is left in plain sight.
const BEFORE_RESULTS: Seconds = Seconds(0.9);

#[data(Copy, Eq)]
pub(in crate::arcade) enum Phase {
    /// From this number.
    Countdown(u8),
    /// It waits for the player's first press.
    Ready,
    /// It waits for a player's gamepad.
    Unplugged,
    Running,
    Rewinding,
    Paused,
    /// The game has ended, and its results are about to show.
    Over,
    Results,
}
use Phase::*;

/// The machine, and all that it looks at.
#[derive(World)]
pub(in crate::arcade) struct Flow {
    pub core: Core<(), Sound>,
    pub machine: Machine<Phase>,
    pub facts: Facts,
    /// The number that a countdown shows, and since when.
    pub count: (u8, Ticks),
}

#[derive(Clone, Copy, Default)]
pub(in crate::arcade) struct Facts {
    pub wants_pause: bool,
    pub wants_rewind: bool,
    pub awaits_press: bool,
    pub lacks_pad: bool,
    pub has_ended: bool,
    pub is_inspected: bool,
    pub is_replay: bool,
}

impl Flow {
    pub fn new(first: Phase, facts: Facts) -> Self {
        let mut flow = Self { core: Core::new(0), machine: Machine::new(first), facts, count: (0, Ticks(0)) };
        fsm::start::<Phase>(&mut flow, Owner::GAME);
        flow
    }

    /// Lets ticks pass, and makes every change that is called for. It keeps its sounds until they are taken.
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.core.timers.advance();
            while self.next_timer().is_some() {}
        }
        while fsm::think::<Phase>(self, Owner::GAME) {}
    }
}

#[state_machine(flow.machine)]
impl State for Phase {
    fn next(self, flow: &Flow, _: Owner, state: Progress) -> Option<Change<Self>> {
        let it = flow.facts;
        match self {
            Paused if it.wants_pause => None,
            _ if it.wants_pause => Paused.because("pause was pressed"),
            Rewinding if it.wants_rewind => None,
            _ if it.wants_rewind => Rewinding.because("rewind is held"),
            Rewinding => Running.because("rewind was let go"),
            Countdown(_) | Ready | Unplugged | Paused | Over | Results if it.is_inspected => {
                Running.because("the inspector is open")
            }
            Paused if it.is_replay => Running.because("resumed"),
            Paused => Countdown(1).because("resumed"),
            Countdown(_) | Running if it.lacks_pad && !it.has_ended && !it.is_inspected => {
                Unplugged.because("a gamepad is missing")
            }
            Unplugged if !it.lacks_pad => Countdown(3).because("all have their gamepads"),
            Countdown(_) if state.is_done() && it.awaits_press => Ready.because("counted down"),
            Countdown(_) if state.is_done() => Running.because("counted down"),
            Ready if !it.awaits_press => Running.because("the first press"),
            Running if it.has_ended && !it.is_inspected => Over.because("the game has ended"),
            Over if state.lasted(BEFORE_RESULTS) => Results.because("the end has been seen"),
            Countdown(_) | Ready | Unplugged | Running | Over | Results => None,
        }
    }

    fn enter(self, flow: &mut Flow, me: Owner, _: Why<Self>) {
        if let Countdown(from) = self {
            routine::start(flow, me.state(), count_down(from));
        }
    }
}

#[routine]
fn count_down(flow: &mut Flow, from: u8) {
    for number in (1..=from).rev() {
        flow.count = (number, flow.now());
        flow.emit(Sound::Count);
        wait!(BEAT);
    }
    flow.emit(Sound::Go);
}
