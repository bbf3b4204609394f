//! What a player chooses about the picture, beside the look itself.

use serde::{Deserialize, Serialize};

use crate::problem::unknown;

/// How much work goes into a frame.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Quality {
    /// For a software adapter: fewer pixels and simpler light.
    Low,
    /// For a laptop's built-in graphics.
    Medium,
    /// Everything.
    #[default]
    High,
}

impl TryFrom<String> for Quality {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map_err(|_| unknown("quality", &name, <Self as strum::VariantNames>::VARIANTS))
    }
}

/// A number that a look lets the player change, with a slider.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name in the look's file.
    pub name: String,
    /// The slider's left end.
    pub least: f32,
    /// The slider's right end.
    pub most: f32,
    /// Where the slider stands. A look's file gives the value to start from.
    pub value: f32,
}
