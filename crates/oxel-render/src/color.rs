//! Colours.

use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
///
/// Markup also takes `[r, g, b]`, `[r, g, b, a]` and hex strings such as `"#ff8800"`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl<N: Into<f64>> From<[N; 3]> for Color {
    fn from(channels: [N; 3]) -> Self {
        let [r, g, b] = channels.map(|channel| channel.into() as f32);
        Self::rgb(r, g, b)
    }
}

impl<N: Into<f64>> From<[N; 4]> for Color {
    fn from(channels: [N; 4]) -> Self {
        let [r, g, b, a] = channels.map(|channel| channel.into() as f32);
        Self::rgba(r, g, b, a)
    }
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Opaque red.
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    /// Opaque green.
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    /// Opaque blue.
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from a number such as `0xff8800`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// From red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let (width, factor) = match digits.len() {
            3 | 4 => (1, 17),
            6 | 8 => (2, 1),
            _ => return None,
        };
        let channel = |index: usize| u8::from_str_radix(digits.get(index * width..(index + 1) * width)?, 16).ok();
        Some(Self::from_bytes([0, 1, 2, 3].map(|index| channel(index).map_or(255, |value| value * factor))))
    }

    /// The same colour at another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour `t` of the way from this one to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * t;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Red, green, blue and alpha bytes, as a frame's pixels are read.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a].map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

#[inline]
pub(crate) fn premultiply([r, g, b, a]: [u8; 4]) -> u32 {
    let scale = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
    u32::from_le_bytes([scale(r), scale(g), scale(b), a])
}

pub(crate) fn unpremultiply(pixel: u32) -> [u8; 4] {
    let [r, g, b, a] = pixel.to_le_bytes().map(u32::from);
    let scale = |channel: u32| (channel * 255 + a / 2).checked_div(a).unwrap_or(0).min(255) as u8;
    [scale(r), scale(g), scale(b), a as u8]
}

/// As `[r, g, b, a]`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.r, self.g, self.b, self.a].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|[r, g, b, a]: [f32; 4]| Self { r, g, b, a })
    }
}
