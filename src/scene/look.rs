//! What a player chooses about the picture, beside the look itself.

use serde::{Deserialize, Serialize};

use super::Colour;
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

/// A number that a look lets the player change, with a slider. A colour is three of them in a row,
/// named as `tint.r`, `tint.g` and `tint.b`, each from 0 to 255.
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

impl Parameter {
    /// The three sliders of a colour.
    pub fn of_colour(name: &str, Colour([r, g, b, _]): Colour) -> [Self; 3] {
        [('r', r), ('g', g), ('b', b)].map(|(channel, value)| Self {
            name: format!("{name}.{channel}"),
            least: 0.0,
            most: 255.0,
            value: value.into(),
        })
    }

    /// Its name without the channel, and the channel if it is a part of a colour.
    pub fn split_name(&self) -> (&str, Option<&str>) {
        self.name.split_once('.').map_or((&self.name, None), |(name, channel)| (name, Some(channel)))
    }

    /// How far along its slider it is, from 0 to 1.
    pub fn part(&self) -> f32 {
        (self.value - self.least) / (self.most - self.least)
    }

    /// Moves it to a part of the way along its slider, and to a number that is short to write.
    pub fn slide_to(&mut self, part: f32) {
        let (value, unit) = (self.least + (self.most - self.least) * part, 10f32.powi(self.decimals()));
        self.value = ((value * unit).round() / unit).min(self.most).max(self.least);
    }

    /// Its value, with enough digits to show a hundredth of its slider, and two of its own.
    pub fn digits(&self) -> String {
        let own = if self.value.fract() == 0.0 { 0 } else { 1 - self.value.abs().log10().floor() as i32 };
        format!("{:.*}", self.decimals().max(own).min(8) as usize, self.value)
    }

    fn decimals(&self) -> i32 {
        (2.0 - (self.most - self.least).log10() - 1e-4).ceil().clamp(0.0, 8.0) as i32
    }

    /// What `NAME=VALUE` makes of one of these sliders, or of the three of a colour.
    pub fn assigned(sliders: &[Self], assignment: &str) -> Result<Vec<Self>, String> {
        let (name, value) = assignment.split_once('=').ok_or("write it as look.SLIDER=VALUE")?;
        let (name, value) = (name.trim(), value.trim().trim_matches('"'));
        let named = |is_it: &dyn Fn(&str) -> bool| sliders.iter().find(|slider| is_it(slider.split_name().0));
        let slider = named(&|own| own == name).or_else(|| named(&|own| own.eq_ignore_ascii_case(name)));
        let names = std::collections::BTreeSet::from_iter(sliders.iter().map(|slider| slider.split_name().0));
        let slider @ &Self { least, most, .. } = slider.ok_or_else(|| unknown("slider", name, names))?;
        match (slider.split_name(), value.parse()) {
            ((name, Some(_)), _) => Ok(Self::of_colour(name, value.to_owned().try_into()?).into()),
            (_, Ok(value)) if (least..=most).contains(&value) => Ok(vec![Self { value, ..slider.clone() }]),
            _ => Err(format!("`{name}` takes a number from {least} to {most}, and not `{value}`")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slider(most: f32, value: f32) -> Parameter {
        Parameter { name: "drift".into(), least: 0.0, most, value }
    }

    #[test]
    fn a_slider_shows_as_many_digits_as_it_needs() {
        let shown = [(0.02, 0.002), (1.0, 0.002), (1.0, 0.5), (2.0, 0.0), (360.0, 240.0)];
        assert_eq!(
            shown.map(|(most, value)| slider(most, value).digits()),
            ["0.0020", "0.0020", "0.50", "0.00", "240"]
        );
    }

    #[test]
    fn an_assignment_sets_a_number_or_a_colour_or_says_why_not() {
        let sliders = [&[slider(1.0, 0.5)], &Parameter::of_colour("tint", Colour::BLACK)[..]].concat();
        let set = |text| {
            Parameter::assigned(&sliders, text).map(|set| Vec::from_iter(set.iter().map(|it| it.value)))
        };
        assert_eq!(set("Drift = 0.25"), Ok(vec![0.25]));
        assert_eq!(set("tint=#ff8000"), Ok(vec![255.0, 128.0, 0.0]));
        assert_eq!(set("drift=nan").unwrap_err(), "`drift` takes a number from 0 to 1, and not `nan`");
        assert_eq!(set("drfit=0").unwrap_err(), "unknown slider `drfit`: did you mean `drift`?");
    }
}
