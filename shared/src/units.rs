//! The numbers and colours that designers type. They are exact, so that a file means the same on every machine.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A number in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Milli(pub i32);

impl Milli {
    pub const ONE: Self = Self(1000);

    /// The nearest thousandth; values too large saturate.
    pub const fn of(value: f64) -> Self {
        Self((value * 1000.0).round() as i32)
    }

    pub const fn from_whole(value: i32) -> Self {
        Self(value.saturating_mul(1000))
    }

    pub const fn whole(self) -> i32 {
        self.0 / 1000
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// This number times `factor`, rounded to the nearest whole.
    pub const fn times(self, factor: i32) -> i32 {
        (self.0 as i64 * factor as i64 + 500).div_euclid(1000) as i32
    }
}

impl fmt::Display for Milli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Serialize for Milli {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de> Deserialize<'de> for Milli {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        if value.abs() <= 2e6 {
            Ok(Self::of(value))
        } else {
            Err(serde::de::Error::custom(format!("{value} is not a number that a level can hold")))
        }
    }
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Percent,
    Pixels,
    Tiles,
    TilesPerSecond,
    Seconds,
    Degrees,
    /// A multiplier.
    Factor,
}

impl Unit {
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Count | Self::Factor => "",
            Self::Percent => "%",
            Self::Pixels => " px",
            Self::Tiles => " tiles",
            Self::TilesPerSecond => " tiles/s",
            Self::Seconds => " s",
            Self::Degrees => "°",
        }
    }

    pub const fn is_whole(self) -> bool {
        matches!(self, Self::Count | Self::Percent | Self::Pixels)
    }
}

/// Red, green and blue, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self::hex(0xff_ffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Colour {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 => Ok(Self::hex(rgb)),
            _ => Err(format!("\"{text}\" is not a colour such as \"#ff8800\"")),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

/// "1 level", "2 levels".
pub fn counted(count: impl std::fmt::Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}
