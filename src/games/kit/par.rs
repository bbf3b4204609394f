//! What a level counts as a good run, and the medals that it gives.

use std::fmt;
use std::str::FromStr;

use crate::sim::{Named, Ticks, data};

/// A level's `par:` heading: `45` for seconds, or `3000 points`.
#[data(Copy, Eq)]
pub enum Par {
    /// A win within so many seconds.
    Seconds(u16),
    /// A win with at least so many points.
    Points(u32),
}

/// What a win earns.
#[data(Copy, Eq, PartialOrd, Ord, Named)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// Any win.
    Bronze,
    /// Half as long again as par, or two thirds of its points.
    Silver,
    /// Par.
    Gold,
}

impl Par {
    /// The medal for a win in this time with these points.
    pub fn medal(self, time: Ticks, points: u32) -> Medal {
        let (time, points) = (u64::from(time.0), u64::from(points));
        let (is_gold, is_silver) = match self {
            Self::Seconds(seconds) => {
                let par = u64::from(seconds) * u64::from(Ticks::PER_SECOND);
                (time <= par, 2 * time <= 3 * par)
            }
            Self::Points(par) => (points >= par.into(), 3 * points >= 2 * u64::from(par)),
        };
        match (is_gold, is_silver) {
            (true, _) => Medal::Gold,
            (_, true) => Medal::Silver,
            _ => Medal::Bronze,
        }
    }
}

impl FromStr for Par {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, unit) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
        let par = match unit.trim().to_lowercase().as_str() {
            "" | "s" | "seconds" => number.parse().ok().map(Self::Seconds),
            "points" => number.parse().ok().map(Self::Points),
            _ => None,
        };
        par.ok_or_else(|| {
            format!("write a par as whole seconds, such as `45`, or as `3000 points`, not `{text}`")
        })
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Seconds(seconds) => write!(f, "{seconds}"),
            Self::Points(points) => write!(f, "{points} points"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Medal::*;
    use super::*;

    #[test]
    fn par_is_gold_and_half_as_much_again_is_silver() {
        let [time, points] = ["10 S", "300 Points"].map(|text| text.parse::<Par>().unwrap());
        assert_eq!(
            [600, 601, 900, 901].map(|ticks| time.medal(Ticks(ticks), 0)),
            [Gold, Silver, Silver, Bronze]
        );
        assert_eq!(
            [300, 299, 200, 199].map(|score| points.medal(Ticks(1), score)),
            [Gold, Silver, Silver, Bronze]
        );
        assert!("0:45".parse::<Par>().unwrap_err().contains("whole seconds"));
    }
}
