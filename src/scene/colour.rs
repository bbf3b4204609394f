//! Colours as people write them: sRGB, `#rrggbb`.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity. Only the overlay heeds the opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// This colour with its opacity multiplied by `opacity`.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity.min(1.0)).round() as u8])
    }

    /// The colour `amount` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let between = |a: f32, b: f32| (a + (b - a) * amount).round() as u8;
        Self(std::array::from_fn(|channel| between(self.0[channel].into(), other.0[channel].into())))
    }

    /// The nearest colour to amounts of light from 0 to 1.
    pub fn from_linear(light: Vec3) -> Self {
        let encoded =
            light.map(|c| if c <= 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 });
        Self((encoded.extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8))
    }

    /// Red, green and blue as amounts of light, from 0 to 1.
    pub fn linear(self) -> Vec3 {
        let [r, g, b, _] = self.0.map(|channel| f32::from(channel) / 255.0);
        Vec3::new(r, g, b).map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self::hex(rgb)),
            _ => Err(format!("`{text}` is not a colour: write one as \"#ff8800\"")),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([r, g, b, _]): Colour) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_six_hex_digits_in_either_case() {
        assert_eq!(Colour::try_from("#Ff8800".to_owned()), Ok(Colour([255, 136, 0, 255])));
        assert!(Colour::try_from("#f80".to_owned()).is_err());
    }

    #[test]
    fn middle_grey_is_about_a_fifth_of_the_light() {
        assert!((Colour::hex(0x808080).linear().x - 0.2159).abs() < 0.001);
    }
}
