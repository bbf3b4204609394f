//! What an event should sound and look like. The arcade carries it out.

use glam::Vec3;

use crate::scene::Paint;

/// A sound or an effect to start. None of them touches the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A sound, and by how many semitones it is raised.
    Sound(Sound, i8),
    /// Something `size` cells across breaks into tumbling cubes, which fall.
    Shatter {
        /// Its middle.
        at: Vec3,
        /// Its width.
        size: f32,
        /// The paint of its shards.
        paint: Paint,
    },
    /// A few small cubes fly out as far as `reach`, and fade: dust, or sparks if the paint glows.
    Puff {
        /// Where from.
        at: Vec3,
        /// How far, in cells.
        reach: f32,
        /// Their paint.
        paint: Paint,
    },
    /// `+N` rises from a point.
    Points(Vec3, u32),
    /// A word or two rises from a point.
    Word(Vec3, &'static str),
    /// The screen shakes, from 0 for not at all to 1 for a great blow.
    Shake(f32),
}

impl<S: Into<Sound>> From<S> for Cue {
    fn from(sound: S) -> Self {
        Self::Sound(sound.into(), 0)
    }
}

/// A sound effect: one of those that all games share, or a game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
#[rustfmt::skip]
pub enum Sound {
    Cursor, Select, Back, Count, Go, Win, Lose, Record,
    Turn, Eat, Portal, Crash,
    Right, Wrong, Point, Tick, Bonus,
    Jump, Land, Stomp, Coin, Spring, Checkpoint, Hurt, Die,
    Swing, Hit, Dash, Kill, Alert, WindUp, Shoot, Blast, Roar, Pickup, Upgrade, Wave,
    /// A variant of an enum that derives `Sounds`, by its name.
    #[strum(disabled)]
    Own(&'static str),
}

impl Sound {
    /// The shared sounds.
    pub fn shared() -> impl Iterator<Item = Self> + Clone {
        <Self as strum::IntoEnumIterator>::iter()
    }

    /// Its key in `assets/sound/`.
    pub fn name(self) -> &'static str {
        if let Self::Own(name) = self { name } else { self.into() }
    }
}
