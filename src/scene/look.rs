//! What a player chooses about the picture, beside the look itself.

use serde::{Deserialize, Serialize};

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
#[serde(rename_all = "snake_case")]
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
