//! Palettes, figures and clips: the data in `assets/` that views draw with.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use super::Language;
use crate::problem::{Problem, parse_measures, unknown};
use crate::scene::{Colour, Figure, Material, Motion, Paint, Setting};

/// Everything that views can ask for by name. What is missing is drawn in [`Palette::MISSING`],
/// and [reported](Self::missing).
#[derive(Clone, Debug, Default)]
pub struct Art {
    /// From `assets/palettes/NAME.toml`.
    pub palettes: BTreeMap<String, Palette>,
    /// From `assets/figures/`.
    pub figures: BTreeMap<String, Figure>,
    /// From `assets/models/`: scenery that levels place.
    pub models: BTreeMap<String, Figure>,
    /// From `assets/clips.toml` and `assets/clips/`.
    pub motions: BTreeMap<String, Motion>,
    /// The words of the player's language, from `assets/languages/`.
    pub language: Language,
    missed_palettes: Misses,
    missed_figures: Misses,
    missed_motions: Misses,
}

/// The names that were asked for in vain. A copy starts with none, as its files may have been mended.
#[derive(Debug, Default)]
struct Misses(Mutex<BTreeSet<String>>);

impl Clone for Misses {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Misses {
    fn names(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn look_up<'a, T>(&self, things: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
        let found = things.get(name);
        if found.is_none() && !self.names().contains(name) {
            self.names().insert(name.to_owned());
        }
        found
    }

    fn problems<T>(
        &self,
        thing: &str,
        things: &BTreeMap<String, T>,
        place: impl Fn(&str) -> String,
    ) -> Vec<Problem> {
        let problem = |name: &String| {
            Problem::new(format!("a game draws with the {}", unknown(thing, name, things.keys())))
                .in_file(place(name))
        };
        self.names().iter().map(problem).collect()
    }
}

impl Art {
    /// What views have asked for and not been given, each with the file that it belongs in.
    pub fn missing(&self) -> Vec<Problem> {
        let file = |folder: &str, name: &str| format!("assets/{folder}/{name}.toml");
        let mut problems =
            self.missed_palettes.problems("palette", &self.palettes, |name| file("palettes", name));
        problems.extend(self.missed_figures.problems("figure", &self.figures, |name| file("figures", name)));
        problems.extend(self.missed_motions.problems("clip", &self.motions, |name| file("clips", name)));
        for (name, palette) in &self.palettes {
            problems.extend(palette.missed.problems("paint", &palette.paints, |_| file("palettes", name)));
        }
        problems
    }

    /// How many things are [`missing`](Self::missing), which is much quicker to tell.
    pub(crate) fn count_missing(&self) -> usize {
        let paints = self.palettes.values().map(|palette| &palette.missed);
        let all =
            [&self.missed_palettes, &self.missed_figures, &self.missed_motions].into_iter().chain(paints);
        all.map(|misses| misses.names().len()).sum()
    }

    /// The palette with this name.
    pub fn palette(&self, name: &str) -> &Palette {
        static EMPTY: LazyLock<Palette> = LazyLock::new(Palette::default);
        self.missed_palettes.look_up(&self.palettes, name).unwrap_or_else(|| &EMPTY)
    }

    /// The `chosen` palette if it has the paint that marks it as made for a game, or else the `usual` one.
    pub fn palette_with(&self, paint: &str, chosen: Option<&str>, usual: &str) -> &Palette {
        let chosen = chosen.and_then(|name| self.palettes.get(name));
        chosen.filter(|palette| palette.paints.contains_key(paint)).unwrap_or_else(|| self.palette(usual))
    }

    /// The figure with this name.
    pub fn figure(&self, name: &str) -> &Figure {
        static BLOCK: LazyLock<Figure> = LazyLock::new(|| Figure::block(Palette::MISSING));
        self.missed_figures.look_up(&self.figures, name).unwrap_or_else(|| &BLOCK)
    }

    /// The motion of the clip with this name.
    pub fn motion(&self, clip: &str) -> &Motion {
        static STILL: LazyLock<Motion> = LazyLock::new(Motion::default);
        self.missed_motions.look_up(&self.motions, clip).unwrap_or_else(|| &STILL)
    }
}

/// The light of a place and the paints of its things. `palette["grass"]` gives a paint.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    /// The palette that has whatever its file leaves out.
    pub like: Option<String>,
    /// Its `[setting]` table.
    pub setting: Setting,
    /// Its `[paints]` table.
    pub paints: BTreeMap<String, Paint>,
    #[serde(skip)]
    missed: Misses,
}

impl Palette {
    /// A magenta that nobody would choose.
    pub const MISSING: Paint = Paint { colour: Colour::hex(0xff00fe), material: Material::Glow };

    /// The paints that every one of some palettes has.
    pub fn paints_in_all<'a>(palettes: impl Iterator<Item = &'a Self>) -> Vec<&'a String> {
        let palettes = Vec::from_iter(palettes);
        let paints = palettes.iter().take(1).flat_map(|first| first.paints.keys());
        paints.filter(|&paint| palettes.iter().all(|it| it.paints.contains_key(paint))).collect()
    }

    /// Reads a palette file.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let palette: Self = parse_measures(text)?;
        let Setting { toward_sun, fog_distance, clouds, stars, .. } = palette.setting;
        let rules = [
            ("toward_sun", toward_sun.try_normalize().is_some(), "a direction, not all zeros"),
            ("fog_distance", fog_distance > 0.0, "above zero"),
            ("clouds", (0.0..=1.0).contains(&clouds), "from 0 to 1"),
            ("stars", (0.0..=1.0).contains(&stars), "from 0 to 1"),
        ];
        rules.into_iter().find(|(_, holds, _)| !holds).map_or(Ok(palette), |(key, _, needed)| {
            let line = text.lines().map(str::trim_start).find(|line| line.starts_with(key));
            Err(Problem::at_part(text, line.unwrap_or(text), format!("`{key}` must be {needed}")))
        })
    }
}

impl Index<&str> for Palette {
    type Output = Paint;

    fn index(&self, name: &str) -> &Paint {
        self.missed.look_up(&self.paints, name).unwrap_or(&Self::MISSING)
    }
}
