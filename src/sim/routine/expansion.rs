//! What the code that `#[routine]` writes is made of. `macros/src/routine.rs` says how it is used.

use std::any::Any;
use std::ops::Range;

pub use inventory;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::Routine;
use crate::sim::{Owner, Ticks};

/// A routine's function. It is saved as its path.
#[derive(Debug)]
pub struct Code {
    pub path: &'static str,
    pub name: &'static str,
    /// For each wait, its condition as it was written, or nothing.
    pub waits: &'static [&'static str],
    pub body: fn(&mut dyn Any, Owner, &mut Resume),
}

/// Every routine of the program is listed, so that a saved one can be found again by its path.
pub struct Registered(pub &'static Code);
inventory::collect!(Registered);

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path.serialize(serializer)
    }
}

fn find_code<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CodeRef, D::Error> {
    let path = String::deserialize(deserializer)?;
    let found = inventory::iter::<Registered>().find(|it| it.0.path == path);
    found.map(|it| it.0).ok_or_else(|| D::Error::custom(format!("this program has no routine {path}")))
}

type CodeRef = &'static Code;
type Variables = SmallVec<u8, 32>;

/// One call of a routine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StackFrame {
    #[serde(deserialize_with = "find_code")]
    pub code: CodeRef,
    /// The number of the wait that it stands at, or zero at its start.
    at: u16,
    variables: Variables,
}

pub(super) enum Wait {
    Time(Ticks),
    Call(StackFrame),
}

impl StackFrame {
    pub fn new(code: &'static Code, arguments: &impl Serialize) -> Self {
        Self { code, at: 0, variables: append(arguments, Variables::new()) }
    }

    pub fn condition(&self) -> &'static str {
        self.at.checked_sub(1).map_or("", |index| self.code.waits[usize::from(index)])
    }

    /// Runs on to the next wait, or to the end.
    pub fn resume(&mut self, world: &mut dyn Any, me: Owner, waits: u32) -> Option<Wait> {
        let (from, saved) = (self.at, std::mem::take(&mut self.variables));
        let mut resume =
            Resume { sought: from, from, at: 0, waits, to_load: &saved, saved: Variables::new(), wait: None };
        (self.code.body)(world, me, &mut resume);
        (self.at, self.variables) = (resume.at, resume.saved);
        resume.wait
    }
}

/// What a routine can keep while it waits.
#[diagnostic::on_unimplemented(
    message = "a routine cannot keep a `{Self}` across a wait",
    label = "this has to be saved at a wait",
    note = "keep a handle or a copy in place of a reference, and give a type of your own `#[data]`",
    note = "what a `match`, `if let`, `while let` or `for` round a wait looks at is saved too"
)]
pub trait Saved: Serialize + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Saved for T {}

/// One run of a routine's function, which first seeks the wait that it stood at.
pub struct Resume<'a> {
    /// Zero once it has been found.
    sought: u16,
    from: u16,
    at: u16,
    waits: u32,
    to_load: &'a [u8],
    saved: Variables,
    wait: Option<Wait>,
}

impl Resume<'_> {
    pub fn is_running(&self) -> bool {
        self.sought == 0
    }

    pub fn seeks(&self, numbers: Range<u16>) -> bool {
        numbers.contains(&self.sought)
    }

    /// Ends the seeking if this is the wait that was sought, and says whether it is running.
    pub fn arrives_at(&mut self, number: u16) -> bool {
        if self.sought == number {
            self.sought = 0;
        }
        self.is_running()
    }

    pub fn load<T: Saved>(&mut self) -> T {
        let value;
        (value, self.to_load) = postcard::take_from_bytes(self.to_load).expect("it loads what it saved");
        value
    }

    pub fn save<T: Saved>(&mut self, variable: &T) {
        self.saved = append(variable, std::mem::take(&mut self.saved));
    }

    pub fn wait(&mut self, time: impl Into<Ticks>) {
        self.wait = Some(Wait::Time(time.into()));
    }

    pub fn call<W>(&mut self, _: &W, routine: Routine<W>) {
        self.wait = Some(Wait::Call(routine.frame));
    }

    /// Whether it has come to this wait or call by running, and so has to stop.
    pub fn stops_at(&mut self, number: u16) -> bool {
        self.at = number;
        let stops = self.is_running();
        self.arrives_at(number);
        stops
    }

    /// Whether to stop at an `until!`, or `None` if that is for its condition to say. One that has just
    /// let the routine through does not again in the same go, so a loop round it turns once a tick.
    pub fn until(&mut self, number: u16) -> Option<bool> {
        let is_again = self.is_running() && self.from == number;
        if self.arrives_at(number) { is_again.then_some(true) } else { Some(false) }
    }

    /// Waits a tick at a wait that has no time of its own.
    pub fn retry_at(&mut self, number: u16) {
        self.at = number;
        self.wait(Ticks(1));
    }

    /// Whether there has been no wait since a loop's last `turn` began. Another begins now.
    pub fn has_not_waited(&self, turn: &mut Option<u32>) -> bool {
        turn.replace(self.waits) == Some(self.waits)
    }
}

pub fn downcast<W: Any>(world: &mut dyn Any) -> &mut W {
    world.downcast_mut().expect("a routine is started and called only in its own world")
}

fn append(value: &impl Serialize, mut bytes: Variables) -> Variables {
    postcard::to_extend(value, &mut bytes).expect("a routine's variables are plain data");
    bytes
}
