//! The animator: rules set parameters, and a table picks the clip that plays.

use serde::{Deserialize, Serialize};

use super::{Data, Named, Ticks};

/// An enum of clips, with the table that chooses among them: Unity's animator controller.
pub trait Clip: Data + Default + Named {
    /// An enum that names the parameters, twelve at most.
    type Parameter: Named;

    /// The first row that applies gives the clip. If none does, the default clip plays.
    const TABLE: &[(When<Self::Parameter>, Self)];

    /// How long it plays before another clip may follow. Zero for a loop.
    fn exit_time(self) -> Ticks {
        Ticks(0)
    }

    /// Whether it may cut another clip short, as a flinch or a death does.
    fn cuts_in(self) -> bool {
        false
    }
}

/// When a row of a [`Clip::TABLE`] applies.
#[derive(Clone, Copy, Debug)]
pub enum When<P> {
    /// While this bool is true, or this integer is not zero.
    Set(P),
    /// Once for each time that this trigger is pulled.
    Triggered(P),
}

/// The values of an animator's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameters {
    values: [i16; 12],
    triggers: u16,
}

impl Parameters {
    pub(super) fn trigger(&mut self, index: usize) {
        self.triggers |= 1 << index;
    }

    pub(super) fn drop_triggers(&mut self) {
        self.triggers = 0;
    }

    fn is_triggered(&self, index: usize) -> bool {
        self.triggers & 1 << index != 0
    }
}

/// The clip that a figure plays, and the parameters that choose the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Animator<C> {
    clip: C,
    since: Ticks,
    /// A [state machine](super::fsm::State) drops their triggers as it leaves a state.
    pub parameters: Parameters,
}

impl<C: Clip> Animator<C> {
    /// The clip that is playing.
    pub fn clip(&self) -> C {
        self.clip
    }

    /// The tick on which it began.
    pub fn since(&self) -> Ticks {
        self.since
    }

    /// `SetBool` and `SetInteger`.
    pub fn set(&mut self, parameter: C::Parameter, value: impl Into<i16>) {
        self.parameters.values[parameter.index()] = value.into();
    }

    /// `SetTrigger`. It stays pulled until one transition uses it, or the state that pulled it ends.
    pub fn trigger(&mut self, parameter: C::Parameter) {
        self.parameters.trigger(parameter.index());
    }

    /// An integer's value, or 1 for a true bool or a pulled trigger.
    pub fn get(&self, parameter: C::Parameter) -> i16 {
        let index = parameter.index();
        if self.parameters.is_triggered(index) { 1 } else { self.parameters.values[index] }
    }

    /// Moves to the clip that the parameters call for, if the present one allows it.
    pub fn update(&mut self, now: Ticks) {
        let may_leave = now - self.since >= self.clip.exit_time();
        let applies = |&&(When::Set(parameter) | When::Triggered(parameter), clip): &&(_, C)| {
            self.get(parameter) != 0 && (may_leave || clip.cuts_in())
        };
        let next = match C::TABLE.iter().find(applies) {
            Some(&(When::Triggered(parameter), clip)) => {
                self.parameters.triggers &= !(1 << parameter.index());
                (self.clip, self.since) = (clip, now);
                return;
            }
            Some(&(When::Set(_), clip)) => clip,
            None if may_leave => C::default(),
            None => self.clip,
        };
        if next != self.clip {
            (self.clip, self.since) = (next, now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Named)]
    enum Move {
        #[default]
        Stand,
        Walk,
        Swing,
        Flinch,
    }
    use Move::*;

    #[derive(Clone, Copy, Named)]
    enum Param {
        Speed,
        Attack,
        Hit,
    }

    impl Clip for Move {
        type Parameter = Param;

        const TABLE: &[(When<Param>, Self)] = &[
            (When::Triggered(Param::Hit), Flinch),
            (When::Triggered(Param::Attack), Swing),
            (When::Set(Param::Speed), Walk),
        ];

        fn exit_time(self) -> Ticks {
            Ticks(if matches!(self, Swing | Flinch) { 3 } else { 0 })
        }

        fn cuts_in(self) -> bool {
            self == Flinch
        }
    }

    fn play(animator: &mut Animator<Move>, ticks: std::ops::Range<u32>) -> Vec<Move> {
        let clip_at = |tick| {
            animator.update(Ticks(tick));
            animator.clip()
        };
        ticks.map(clip_at).collect()
    }

    #[test]
    fn an_integer_or_a_bool_holds_a_clip_without_restarting_it() {
        let mut animator = Animator::default();
        animator.set(Param::Speed, -2i16);
        assert_eq!((play(&mut animator, 5..8), animator.since()), (vec![Walk; 3], Ticks(5)));
        animator.set(Param::Speed, false);
        assert_eq!(play(&mut animator, 8..9), [Stand]);
    }

    #[test]
    fn a_trigger_plays_its_clip_through_and_only_once() {
        let mut animator = Animator::default();
        animator.set(Param::Speed, true);
        animator.trigger(Param::Attack);
        animator.trigger(Param::Attack);
        assert_eq!(play(&mut animator, 0..6), [Swing, Swing, Swing, Walk, Walk, Walk]);
    }

    #[test]
    fn a_trigger_waits_for_the_exit_time() {
        let mut animator = Animator::default();
        animator.trigger(Param::Hit);
        animator.trigger(Param::Attack);
        assert_eq!(play(&mut animator, 0..7), [Flinch, Flinch, Flinch, Swing, Swing, Swing, Stand]);
    }

    #[test]
    fn a_flinch_cuts_a_clip_short() {
        let mut animator = Animator::default();
        animator.trigger(Param::Attack);
        play(&mut animator, 0..1);
        animator.trigger(Param::Hit);
        assert_eq!(play(&mut animator, 1..5), [Flinch, Flinch, Flinch, Stand]);
    }
}
