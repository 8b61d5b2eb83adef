//! The conversions that make props forgiving.
//!
//! Each impl has its own marker type, so impls that would otherwise overlap can stand side by
//! side and the compiler picks the one that fits.

use std::fmt::Display;

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_physics::Names;
use oxel_render::{BlendMode, Color, TextAlign};

use super::error::{Checked, Problem};

/// What may be given for a prop of type `T`.
///
/// | `T` | Also takes |
/// | --- | --- |
/// | `f32`, `f64` | any number |
/// | `i32` | any whole number, such as `10.0` |
/// | `u32`, `usize` | a whole `f32` or `f64` |
/// | `Vec2` | `[x, y]`, `(x, y)`, one number for both |
/// | `Color` | `[r, g, b]`, `[r, g, b, a]`, `"#ff8800"` |
/// | `Rect` | `[left, top, right, bottom]` |
/// | `String` | `&str` |
/// | `Option<T>` | whatever `T` takes |
/// | `Vec<T>`, `[T; N]` | an array of whatever `T` takes |
#[diagnostic::on_unimplemented(message = "expected `{T}`, found `{Self}`", label = "this does not convert to `{T}`")]
pub trait IntoValue<T, Marker>: Sized {
    #[doc(hidden)]
    fn into_value(self) -> Result<T, Problem>;
}

pub struct Same;
pub struct Converted;
pub struct FromNumber;
pub struct Wrapped<M>(M);
pub struct Each<M>(M);

#[diagnostic::do_not_recommend]
impl<T> IntoValue<T, Same> for T {
    #[inline]
    fn into_value(self) -> Checked<T> {
        Ok(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M>, M> IntoValue<Option<T>, Wrapped<M>> for V {
    fn into_value(self) -> Checked<Option<T>> {
        IntoValue::<T, M>::into_value(self).map(Some)
    }
}

/// `conversions! { Target { [generics] Source, |value| expression; .. } }`
macro_rules! conversions {
    ($target:ty { $([$($generics:tt)*] $source:ty, |$value:pat_param| $convert:expr;)* }) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::base::value::IntoValue<$target, $crate::base::value::Converted> for $source {
            #[inline]
            fn into_value(self) -> $crate::base::error::Checked<$target> {
                let $value = self;
                Ok($convert)
            }
        }
    )*};
}
pub(crate) use conversions;

macro_rules! numbers_to_f32 {
    ($($number:ty)*) => { conversions!(f32 { $([] $number, |number| number.to_f32();)* }); };
}
numbers_to_f32!(f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! numbers_to_f64 {
    ($($number:ty)*) => { conversions!(f64 { $([] $number, |number| number.to_f64();)* }); };
}
numbers_to_f64!(f32 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! numbers_to_whole {
    ($target:ty: $($number:ty)*) => {
        conversions!($target { $([] $number, |number| whole(number, <$target>::MIN, <$target>::MAX)? as $target;)* });
    };
}
numbers_to_whole!(i32: f32 f64 i8 i16 i64 isize u8 u16 u32 u64 usize);
// These take no other integer, so that a literal is still inferred to be of their own type.
numbers_to_whole!(u32: f32 f64);
numbers_to_whole!(usize: f32 f64);

conversions!(Vec2 {
    [N: Number] [N; 2], |pair| pair.into_vec2();
    [X: Number, Y: Number] (X, Y), |pair| pair.into_vec2();
});

#[diagnostic::do_not_recommend]
impl<N: Number> IntoValue<Vec2, FromNumber> for N {
    fn into_value(self) -> Checked<Vec2> {
        Ok(Vec2::splat(self.to_f32()))
    }
}

conversions!(Color {
    [R: Number, G: Number, B: Number] (R, G, B), |(r, g, b)| Color::rgb(r.to_f32(), g.to_f32(), b.to_f32());
    [R: Number, G: Number, B: Number, A: Number] (R, G, B, A), |(r, g, b, a)| Color::rgba(r.to_f32(), g.to_f32(), b.to_f32(), a.to_f32());
    [N: Number] [N; 3], |[r, g, b]| (r, g, b).into_value()?;
    [N: Number] [N; 4], |[r, g, b, a]| (r, g, b, a).into_value()?;
    [] &str, |text| Color::parse(text).ok_or_else(|| Problem::new(format!("{text:?} is no colour; write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"")))?;
    [] String, |text| text.as_str().into_value()?;
});

conversions!(String {
    [] &str, |text| text.to_owned();
    [] &&str, |&text| text.to_owned();
    [] &String, |text| text.clone();
});

conversions!(TextAlign {
    [] &str, |word| one_of(word, &[
        ("start", TextAlign::Start), ("center", TextAlign::Center), ("end", TextAlign::End),
        ("left", TextAlign::Start), ("right", TextAlign::End),
    ])?;
});

conversions!(BlendMode {
    [] &str, |word| one_of(word, &BlendMode::NAMES)?;
});

/// The value that a keyword stands for.
pub(crate) fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Checked<T> {
    choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Problem::new(format!("it is {word:?}; give one of {}", names.join(", ")))
    })
}

fn whole<T: Number + Display>(number: impl Number + Display, least: T, most: T) -> Checked<f64> {
    let exact = number.to_f64();
    let remedy = match () {
        () if exact > most.to_f64() => format!("at most {most}"),
        () if exact < least.to_f64() => format!("at least {least}"),
        () if exact.fract() != 0.0 => "a whole number".to_owned(),
        () => return Ok(exact),
    };
    Err(Problem::new(format!("it is {number}; give {remedy}")))
}

/// A list of group names. Markup takes one name, or an array or `Vec` of `&str` and `String`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups(pub(crate) Names);

conversions!(Groups {
    [] &str, |name| Groups([name].into_iter().collect());
    [] String, |name| Groups([name].into_iter().collect());
    [S: AsRef<str>, const N: usize] [S; N], |names| Groups(names.into_iter().collect());
    [S: AsRef<str>] &[S], |names| Groups(names.iter().collect());
    [S: AsRef<str>] Vec<S>, |names| Groups(names.into_iter().collect());
});

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M>, M, const N: usize> IntoValue<Vec<T>, Each<[M; N]>> for [V; N] {
    fn into_value(self) -> Checked<Vec<T>> {
        self.into_iter().map(V::into_value).collect()
    }
}

/// `scene!` writes a short array literal as a tuple, so that its members may differ in type.
macro_rules! literals {
    ($length:literal: $($member:ident $marker:ident),*) => {
        #[diagnostic::do_not_recommend]
        #[expect(non_snake_case, reason = "each member is named after its type")]
        impl<T, $($member: IntoValue<T, $marker>, $marker),*> IntoValue<[T; $length], Each<($($marker,)*)>> for ($($member,)*) {
            fn into_value(self) -> Checked<[T; $length]> {
                let ($($member,)*) = self;
                Ok([$($member.into_value()?),*])
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T, $($member: IntoValue<T, $marker>, $marker),*> IntoValue<Vec<T>, Each<($($marker,)*)>> for ($($member,)*) {
            fn into_value(self) -> Checked<Vec<T>> {
                IntoValue::<[T; $length], Each<($($marker,)*)>>::into_value(self).map(Vec::from)
            }
        }

        #[diagnostic::do_not_recommend]
        #[expect(non_snake_case, reason = "each member is named after its type")]
        impl<$($member: AsRef<str>),*> IntoValue<Groups, Converted> for ($($member,)*) {
            fn into_value(self) -> Checked<Groups> {
                let ($($member,)*) = self;
                [$($member.as_ref()),*].into_value()
            }
        }
    };
}
literals!(1: A Ma);
literals!(2: A Ma, B Mb);
literals!(3: A Ma, B Mb, C Mc);
literals!(4: A Ma, B Mb, C Mc, D Md);
literals!(5: A Ma, B Mb, C Mc, D Md, E Me);
literals!(6: A Ma, B Mb, C Mc, D Md, E Me, F Mf);
literals!(7: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg);
literals!(8: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg, H Mh);
literals!(9: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg, H Mh, I Mi);
literals!(10: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg, H Mh, I Mi, J Mj);
literals!(11: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg, H Mh, I Mi, J Mj, K Mk);
literals!(12: A Ma, B Mb, C Mc, D Md, E Me, F Mf, G Mg, H Mh, I Mi, J Mj, K Mk, L Ml);

conversions!(Groups { [] (), |()| Groups::default(); });

#[diagnostic::do_not_recommend]
impl<T> IntoValue<Vec<T>, Each<()>> for () {
    fn into_value(self) -> Checked<Vec<T>> {
        Ok(Vec::new())
    }
}
