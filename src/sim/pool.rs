//! Things that come and go: Unity's `Instantiate` and `Destroy`.

use std::ops::{Index, IndexMut};

use super::{Owner, Timers, data};

/// Things of one type, each known by the [`Owner`] that spawning it gave. Its timers and routines die
/// with it, and the handle of one that has gone never refers to a newcomer.
///
/// ```
/// use cubecade::prelude::*;
///
/// let (mut timers, mut slimes) = (Timers::default(), Pool::default());
/// let slime = slimes.spawn(&mut timers, "green");
/// timers.set(slime, Seconds(1.0), ());
/// assert_eq!(slimes[slime], "green");
///
/// slimes.destroy(&mut timers, slime);
/// slimes.spawn(&mut timers, "blue");
/// assert!(timers.is_empty() && slimes.get(slime).is_none());
/// ```
#[data]
pub struct Pool<T> {
    /// Each place's generation, and what is in it.
    places: Vec<(u16, Option<T>)>,
    free: Vec<usize>,
    /// Its number in the timer queue, or zero until it has spawned something.
    group: u16,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { places: Vec::new(), free: Vec::new(), group: 0 }
    }
}

impl<T> Pool<T> {
    /// Adds a thing, in the place that was last freed or else at the end.
    pub fn spawn<V: Copy>(&mut self, timers: &mut Timers<V>, thing: T) -> Owner {
        if self.group == 0 {
            self.group = timers.add_group();
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.places.push((0, None));
            self.places.len() - 1
        });
        self.places[index].1 = Some(thing);
        self.owner_at(index)
    }

    /// Takes a thing out, if it is still there, and cancels its timers and routines.
    pub fn destroy<V: Copy>(&mut self, timers: &mut Timers<V>, owner: Owner) -> Option<T> {
        self.get(owner)?;
        timers.cancel_all(owner.itself());
        self.free.push(owner.index());
        let (generation, thing) = &mut self.places[owner.index()];
        *generation = generation.wrapping_add(1);
        thing.take()
    }

    /// The thing with this handle, unless it has been destroyed or is of another pool.
    #[inline]
    pub fn get(&self, owner: Owner) -> Option<&T> {
        let (_, thing) = self.places.get(owner.index())?;
        thing.as_ref().filter(|_| self.owner_at(owner.index()) == owner.itself())
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut(&mut self, owner: Owner) -> Option<&mut T> {
        self.get(owner)?;
        self.places[owner.index()].1.as_mut()
    }

    /// The handle of the thing in a place, which is what [`Owner::index`] gave.
    #[inline]
    pub fn owner_at(&self, index: usize) -> Owner {
        Owner::in_pool(self.group, index, self.places[index].0)
    }

    /// How many things there are.
    pub fn len(&self) -> usize {
        self.places.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each thing with its handle.
    pub fn iter(&self) -> impl Iterator<Item = (Owner, &T)> {
        let places = self.places.iter().enumerate();
        places.filter_map(|(index, (_, thing))| Some((self.owner_at(index), thing.as_ref()?)))
    }

    /// Each thing, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.places.iter_mut().filter_map(|(_, thing)| thing.as_mut())
    }

    /// The handles as they are now, so that a loop over them may change the whole game.
    pub fn owners(&self) -> Vec<Owner> {
        self.iter().map(|(owner, _)| owner).collect()
    }
}

const GONE: &str = "it has been destroyed: ask with `get` where that can happen";

impl<T> Index<Owner> for Pool<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, owner: Owner) -> &T {
        self.get(owner).expect(GONE)
    }
}

impl<T> IndexMut<Owner> for Pool<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, owner: Owner) -> &mut T {
        self.get_mut(owner).expect(GONE)
    }
}

/// By [`Owner::index`].
impl<T> Index<usize> for Pool<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, index: usize) -> &T {
        self.places[index].1.as_ref().expect(GONE)
    }
}

impl<T> IndexMut<usize> for Pool<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.places[index].1.as_mut().expect(GONE)
    }
}
