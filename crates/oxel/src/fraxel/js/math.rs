//! Numbers, which are all `f64`.

use super::convert::ToText;
use crate::game::random::Random;

/// JavaScript's `Math`, and the functions of its `Number`. Each gives the same on every system.
#[derive(Debug)]
#[non_exhaustive]
pub struct Math;

macro_rules! functions {
    ($($name:ident($($parameter:ident),*) = $function:path;)*) => {$(
        #[doc = concat!("As `Math.", stringify!($name), "`.")]
        pub fn $name($($parameter: f64),*) -> f64 {
            $function($($parameter),*)
        }
    )*};
}

impl Math {
    /// Half a turn in radians.
    pub const PI: f64 = std::f64::consts::PI;

    functions! {
        abs(x) = f64::abs;
        floor(x) = f64::floor;
        ceil(x) = f64::ceil;
        trunc(x) = f64::trunc;
        sqrt(x) = f64::sqrt;
        cbrt(x) = libm::cbrt;
        sin(x) = libm::sin;
        cos(x) = libm::cos;
        tan(x) = libm::tan;
        tanh(x) = libm::tanh;
        asin(x) = libm::asin;
        acos(x) = libm::acos;
        atan(x) = libm::atan;
        atan2(y, x) = libm::atan2;
        exp(x) = libm::exp;
        log(x) = libm::log;
        log2(x) = libm::log2;
        log10(x) = libm::log10;
        pow(base, exponent) = libm::pow;
        hypot(x, y) = libm::hypot;
    }

    /// The nearest whole number. A half goes up, so -2.5 gives -2.
    pub fn round(x: f64) -> f64 {
        let below = x.floor();
        if x - below >= 0.5 { below + 1.0 } else { below }
    }

    /// -1, 0 or 1.
    pub fn sign(x: f64) -> f64 {
        if x == 0.0 { x } else { x.signum() }
    }

    /// The lesser, or NaN if either is.
    pub fn min(a: f64, b: f64) -> f64 {
        if a.is_nan() || a < b { a } else { b }
    }

    /// The greater, or NaN if either is.
    pub fn max(a: f64, b: f64) -> f64 {
        if a.is_nan() || a > b { a } else { b }
    }

    /// The game's next [`Random::value`].
    #[track_caller]
    pub fn random() -> f64 {
        Random::value().into()
    }

    /// The product of two 32-bit integers, which wraps.
    pub fn imul(a: f64, b: f64) -> f64 {
        Bits::of(a).wrapping_mul(Bits::of(b)).into()
    }

    /// As `number.toFixed(digits)`, which rounds an exact half away from zero.
    pub fn to_fixed(number: f64, digits: f64) -> String {
        if number.is_nan() || number.abs() >= 1e21 {
            return number.to_text();
        }
        let digits = digits.clamp(0.0, 100.0) as usize;
        // Rust rounds a half to the even digit. Only an odd multiple of this power of two is such a half.
        let is_half = (number.abs() * Self::pow(2.0, digits as f64 + 1.0)) % 2.0 == 1.0;
        let size = if is_half { number.abs().next_up() } else { number.abs() };
        format!("{}{size:.digits$}", if number < 0.0 { "-" } else { "" })
    }

    /// As `number.toPrecision(digits)`.
    pub fn to_precision(number: f64, digits: f64) -> String {
        if !number.is_finite() {
            return number.to_text();
        }
        let decimals = digits.clamp(1.0, 100.0) as usize - 1;
        // Rounding may carry into another power of ten, so that is read from the rounded number.
        let scientific = format!("{number:.decimals$e}");
        let exponent: f64 = scientific.rsplit('e').next().map_or(0.0, Self::parse);
        match () {
            () if exponent > decimals as f64 => scientific.replace('e', "e+"),
            () if exponent < -6.0 => scientific,
            () => Self::to_fixed(number, decimals as f64 - exponent),
        }
    }

    /// As `number.toString(radix)`, for the whole part of a number.
    pub fn to_radix(number: f64, radix: f64) -> String {
        let radix = radix.clamp(2.0, 36.0) as u32;
        let rests = std::iter::successors(Some(number.abs() as u64), |rest| {
            Some(rest / u64::from(radix)).filter(|&rest| rest > 0)
        });
        let digits: Vec<char> =
            rests.filter_map(|rest| char::from_digit((rest % u64::from(radix)) as u32, radix)).collect();
        (number <= -1.0).then_some('-').into_iter().chain(digits.into_iter().rev()).collect()
    }

    /// As `Number(text)`: 0 for a blank, and NaN for what is no decimal number.
    pub fn parse(text: &str) -> f64 {
        match text.trim() {
            "" => 0.0,
            text if text.trim_start_matches(['+', '-']) == "Infinity" => text.parse().unwrap_or(f64::NAN),
            // Rust also reads words such as `inf`.
            text if text.ends_with(char::is_alphabetic) => f64::NAN,
            text => text.parse().unwrap_or(f64::NAN),
        }
    }

    /// As `parseFloat`: the number that a text starts with.
    pub fn parse_float(text: &str) -> f64 {
        let text = text.trim_start();
        let length =
            text.find(|letter| !matches!(letter, '0'..='9' | '+' | '-' | '.' | 'e' | 'E')).unwrap_or(text.len());
        (1..=length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(f64::NAN)
    }

    /// As `parseInt`: the whole number that a text starts with.
    pub fn parse_int(text: &str, radix: f64) -> f64 {
        let text = text.trim_start();
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).chars();
        let digits = digits.map_while(|digit| digit.to_digit(radix.clamp(2.0, 36.0) as u32)).map(f64::from);
        let size = digits.reduce(|sum, digit| sum * radix + digit).unwrap_or(f64::NAN);
        if text.starts_with('-') { -size } else { size }
    }
}

/// JavaScript's bitwise operators, which work on the low 32 bits of a number.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bits;

impl Bits {
    /// A number as the operators see it.
    pub fn of(number: f64) -> i32 {
        (number % 4_294_967_296.0) as i64 as i32
    }

    /// `a & b`.
    pub fn and(a: f64, b: f64) -> f64 {
        (Self::of(a) & Self::of(b)).into()
    }

    /// `a | b`.
    pub fn or(a: f64, b: f64) -> f64 {
        (Self::of(a) | Self::of(b)).into()
    }

    /// `a ^ b`.
    pub fn xor(a: f64, b: f64) -> f64 {
        (Self::of(a) ^ Self::of(b)).into()
    }

    /// `~a`.
    pub fn not(a: f64) -> f64 {
        (!Self::of(a)).into()
    }

    /// `a << b`.
    pub fn shift_left(a: f64, b: f64) -> f64 {
        Self::of(a).wrapping_shl(Self::of(b).cast_unsigned()).into()
    }

    /// `a >> b`.
    pub fn shift_right(a: f64, b: f64) -> f64 {
        Self::of(a).wrapping_shr(Self::of(b).cast_unsigned()).into()
    }

    /// `a >>> b`.
    pub fn shift_right_unsigned(a: f64, b: f64) -> f64 {
        Self::of(a).cast_unsigned().wrapping_shr(Self::of(b).cast_unsigned()).into()
    }
}

/// The numbers of `for (let i = from; i < below; i++)`.
pub fn count(from: f64, below: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(from), |number| Some(number + 1.0)).take_while(move |&number| number < below)
}

/// An index that counts from the end if it is negative, kept within a length.
pub(super) fn relative(index: f64, length: usize) -> usize {
    let index = index.trunc();
    ((if index < 0.0 { index + length as f64 } else { index }) as usize).min(length)
}

/// An index, if it is whole and not negative.
pub(super) fn exact(index: f64) -> Option<usize> {
    (index >= 0.0 && index.fract() == 0.0).then_some(index as usize)
}
