//! A model that a level places as scenery, with a heading such as `model: mill 12 3 height=6`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::AnyGame;
use crate::problem::unknown;
use crate::scene::{Figure, Role, Stance};

const USUAL: [f32; 4] = [3.0, 0.0, 0.0, 0.0];
const HEIGHTS: RangeInclusive<f32> = 0.01..=1000.0;
const OTHERS: RangeInclusive<f32> = -10_000.0..=10_000.0;

/// A model in a level. It is only seen: nothing collides with it. It prints as the text that parses to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// The name of a file in `assets/models`, in lower case.
    pub model: String,
    /// The cell that it stands in, counted as in [`Level`](super::Level).
    pub cell: Vec2,
    /// The values of [`OPTIONS`](Self::OPTIONS).
    options: [f32; 4],
}

impl Prop {
    /// Its height, its turn to the left in degrees, and how far it is moved up and away from the viewer.
    pub const OPTIONS: [&str; 4] = ["height", "turn", "up", "back"];
    const MOST: usize = 64;

    /// A model in a cell, at the usual height.
    pub fn new(model: &str, cell: Vec2) -> Self {
        Self { model: model.into(), cell, options: USUAL }
    }

    /// Refuses more models than a level may have.
    pub fn check_count(count: usize) -> Result<(), String> {
        if count > Self::MOST { Err(format!("a level has at most {} models", Self::MOST)) } else { Ok(()) }
    }

    /// How its model, which is a cell tall, stands in a game.
    pub fn stance(&self, model: &Figure, game: &dyn AnyGame) -> Stance {
        let [height, turn, up, back] = self.options;
        let rotation = Quat::from_rotation_y(turn.to_radians());
        let depth = (rotation.inverse() * Vec3::Z).abs().dot(model.size()) * height;
        let feet = game.site(self.cell, depth) + Vec3::new(0.0, up, -back);
        Stance { rotation, scale: Vec3::splat(height), ..Stance::new(feet, Vec3::Z, Role::Scenery) }
    }
}

impl FromStr for Prop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let (given, words): (Vec<_>, Vec<_>) = text.split_whitespace().partition(|word| word.contains('='));
        let [name @ .., x, y] = &words[..] else { return Err(malformed()) };
        let mut options = USUAL;
        for (key, value) in given.iter().filter_map(|option| option.split_once('=')) {
            let index = Self::OPTIONS.iter().position(|known| *known == key);
            let index = index.ok_or_else(|| unknown("option", key, Self::OPTIONS))?;
            options[index] = number(key, value, if key == "height" { HEIGHTS } else { OTHERS })?;
        }
        let model = name.join(" ").trim_end_matches(',').trim_end_matches(".vox").to_owned();
        let cell = Vec2::new(number("x", x, OTHERS)?, number("y", y, OTHERS)?);
        if model.is_empty() { Err(malformed()) } else { Ok(Self { model, cell, options }) }
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.model, self.cell.x, self.cell.y)?;
        Self::OPTIONS.iter().zip(self.options).try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}

fn malformed() -> String {
    "write a model as `model: NAME X Y`, and then any of height=, turn=, up= and back=".into()
}

fn number(key: &str, text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.trim_end_matches(',').parse().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| format!("a model's {key} must be a number from {} to {}", range.start(), range.end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prop_reads_the_same_however_it_was_typed() {
        let prop: Prop = "Old Mill.VOX, 12, 3.5  Turn = 90".parse().unwrap();
        assert_eq!(prop.to_string(), "old mill 12 3.5 height=3 turn=90 up=0 back=0");
        assert_eq!(prop.to_string().parse(), Ok(prop));
    }

    #[test]
    fn a_bad_prop_is_told_what_would_be_right() {
        let fault = |text: &str| text.parse::<Prop>().unwrap_err();
        assert_eq!([fault("mill"), fault("1 2")], [malformed(), malformed()]);
        assert_eq!(fault("mill 1 2 hieght=3"), "unknown option `hieght`: did you mean `height`?");
        assert_eq!(fault("mill 1 2 height=nan"), "a model's height must be a number from 0.01 to 1000");
    }
}
