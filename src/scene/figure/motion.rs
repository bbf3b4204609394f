//! The keyframed motions that pose figures.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

use super::{Bone, Placement, UNIT, degrees};
use crate::problem::{Problem, parse_measures};

/// A clip's keyframes, which are evenly spaced over its length.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    seconds: f32,
    /// Whether it goes round; if not, it holds its last key.
    #[serde(default)]
    loops: bool,
    /// In degrees about x, y and z.
    #[serde(default)]
    turn: BTreeMap<Bone, Vec<Vec3>>,
    #[serde(default)]
    shift: BTreeMap<Bone, Vec<Vec3>>,
    #[serde(default)]
    scale: BTreeMap<Bone, Vec<Vec3>>,
}

impl Motion {
    /// Reads `clips.toml`: a table for each clip.
    pub fn parse_all(text: &str) -> Result<BTreeMap<String, Self>, Problem> {
        let checked = |(name, motion): (Spanned<String>, Self)| match motion.seconds > 0.0 {
            true => Ok((name.into_inner().to_lowercase(), motion)),
            false => Err(Problem::at(text, name.span().start, "a clip's `seconds` must be above zero")),
        };
        parse_measures::<BTreeMap<_, _>>(text)?.into_iter().map(checked).collect()
    }

    pub(super) fn placement(&self, bone: Bone, pivot: Vec3, seconds: f32) -> Placement {
        let sample = |tracks: &BTreeMap<Bone, Vec<Vec3>>| self.sample(tracks.get(&bone)?, seconds);
        let rotation = sample(&self.turn).map_or(Quat::IDENTITY, degrees);
        let scale = sample(&self.scale).unwrap_or(Vec3::ONE);
        let shift = sample(&self.shift).unwrap_or_default() * UNIT;
        Placement { origin: pivot + shift - rotation * (pivot * scale), rotation, scale }
    }

    fn sample(&self, keys: &[Vec3], seconds: f32) -> Option<Vec3> {
        let last = keys.len().checked_sub(1)?;
        let progress = (seconds / self.seconds).max(0.0);
        let position =
            if self.loops { progress.fract() * keys.len() as f32 } else { progress.min(1.0) * last as f32 };
        let (index, part) = ((position as usize).min(last), position.fract());
        Some(keys[index].lerp(keys[(index + 1) % keys.len()], part * part * (3.0 - 2.0 * part)))
    }
}
