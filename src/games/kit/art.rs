//! Palettes, figures and clips: the data in `assets/` that views draw with.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::problem::{Problem, parse_measures};
use crate::scene::{Colour, Figure, Material, Motion, Paint, Setting};

/// Everything that views can ask for by name. What is missing is drawn in [`Palette::MISSING`].
#[derive(Clone, Debug, Default)]
pub struct Art {
    /// From `assets/palettes/NAME.toml`.
    pub palettes: BTreeMap<String, Palette>,
    /// From `assets/figures/`.
    pub figures: BTreeMap<String, Figure>,
    /// From `assets/models/`: scenery that levels place.
    pub models: BTreeMap<String, Figure>,
    /// From `assets/clips.toml`.
    pub motions: BTreeMap<String, Motion>,
}

impl Art {
    /// The palette with this name.
    pub fn palette(&self, name: &str) -> &Palette {
        static EMPTY: LazyLock<Palette> = LazyLock::new(Palette::default);
        self.palettes.get(name).unwrap_or_else(|| &EMPTY)
    }

    /// The `chosen` palette if it has the paint that marks it as made for a game, or else the `usual` one.
    pub fn palette_with(&self, paint: &str, chosen: Option<&str>, usual: &str) -> &Palette {
        let chosen = chosen.and_then(|name| self.palettes.get(name));
        chosen.filter(|palette| palette.paints.contains_key(paint)).unwrap_or_else(|| self.palette(usual))
    }

    /// The figure with this name.
    pub fn figure(&self, name: &str) -> &Figure {
        static BLOCK: LazyLock<Figure> = LazyLock::new(|| Figure::block(Palette::MISSING));
        self.figures.get(name).unwrap_or_else(|| &BLOCK)
    }

    /// The motion of the clip with this name.
    pub fn motion(&self, clip: &str) -> &Motion {
        static STILL: LazyLock<Motion> = LazyLock::new(Motion::default);
        self.motions.get(clip).unwrap_or_else(|| &STILL)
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
}

impl Palette {
    /// A magenta that nobody would choose.
    pub const MISSING: Paint = Paint { colour: Colour::hex(0xff00fe), material: Material::Glow };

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
        self.paints.get(name).unwrap_or(&Self::MISSING)
    }
}
