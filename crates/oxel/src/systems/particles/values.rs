//! The kinds of value that the props of `<particles>` take.

use std::ops::{Range, RangeInclusive};

use oxel_geometry::Number;
use oxel_render::Color;

use crate::base::error::Checked;
use crate::base::generator::Generator;
use crate::base::validate::{Amounts, Validate, require};
use crate::base::value::{Each, FromNumber, IntoValue, Wrapped, conversions, one_of};
use crate::markup::optional::Plain;

/// A number that each particle draws anew. Markup takes a range such as `0.2..0.6`, or one number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    from: f32,
    to: f32,
}

impl Spread {
    /// Evenly between two numbers.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to }
    }

    /// The least that it gives.
    pub fn min(self) -> f32 {
        self.from.min(self.to)
    }

    /// The most that it gives.
    pub fn max(self) -> f32 {
        self.from.max(self.to)
    }

    #[inline]
    pub(super) fn pick(self, random: &mut Generator) -> f32 {
        self.from + (self.to - self.from) * random.unit()
    }
}

#[diagnostic::do_not_recommend]
impl<N: Number> IntoValue<Spread, FromNumber> for N {
    fn into_value(self) -> Checked<Spread> {
        let number = self.to_f32();
        Ok(Spread::new(number, number))
    }
}

conversions!(Spread {
    [N: Number] Range<N>, |range| Spread::new(range.start.to_f32(), range.end.to_f32());
    [N: Number] RangeInclusive<N>, |range| {
        let (from, to) = range.into_inner();
        Spread::new(from.to_f32(), to.to_f32())
    };
});

impl Plain for Spread {}
impl Plain for ParticleShape {}
impl Plain for OverLife<Color> {}
impl Validate for Spread {
    fn check(&self) -> Checked {
        self.from.check().and(self.to.check())
    }
}

impl Amounts for Spread {
    fn amounts(&self) -> impl Iterator<Item = f32> {
        [self.from, self.to].into_iter()
    }
}

/// Values that are evenly spaced over a particle's life, between which it fades. Markup takes an array, or one value.
#[derive(Clone, Debug, PartialEq)]
pub struct OverLife<T>(pub(super) Vec<T>);

impl<T: Copy> OverLife<T> {
    /// The values on each side of a share of the life, from 0 to 1, and how far that is from the first to the second.
    #[inline]
    fn around(&self, share: f32) -> (T, T, f32) {
        let (place, last) = (share * (self.0.len() - 1) as f32, self.0.len() - 1);
        let index = (place as usize).min(last);
        (self.0[index], self.0[(index + 1).min(last)], place - index as f32)
    }
}

impl OverLife<f32> {
    #[inline]
    pub(super) fn at(&self, share: f32) -> f32 {
        let (from, to, along) = self.around(share);
        from + (to - from) * along
    }
}

impl OverLife<Color> {
    /// Each colour counts as much as it is opaque, so that a fade to transparent does not pass through grey.
    #[inline]
    pub(super) fn at(&self, share: f32) -> Color {
        let (from, to, along) = self.around(share);
        let alpha = from.a + (to.a - from.a) * along;
        from.lerp(to, if alpha > 0.0 { to.a * along / alpha } else { along }).with_alpha(alpha)
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M>, M> IntoValue<OverLife<T>, Wrapped<M>> for V {
    fn into_value(self) -> Checked<OverLife<T>> {
        IntoValue::<T, M>::into_value(self).map(|value| OverLife(vec![value]))
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<Vec<T>, M>, M> IntoValue<OverLife<T>, Each<M>> for V {
    fn into_value(self) -> Checked<OverLife<T>> {
        IntoValue::<Vec<T>, M>::into_value(self).map(OverLife)
    }
}

impl<T: Validate> Validate for OverLife<T> {
    fn check(&self) -> Checked {
        require(!self.0.is_empty(), &"empty", "at least one value")?;
        self.0.iter().try_for_each(T::check)
    }
}

impl Amounts for OverLife<f32> {
    fn amounts(&self) -> impl Iterator<Item = f32> {
        self.0.iter().copied()
    }
}

/// What a particle without a texture looks like. Markup also takes `"square"` and `"circle"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParticleShape {
    /// On whole pixels, unless it is turned.
    #[default]
    Square,
    /// With a smooth edge.
    Circle,
}

impl Validate for ParticleShape {}

conversions!(ParticleShape {
    [] &str, |word| one_of(word, &[("square", ParticleShape::Square), ("circle", ParticleShape::Circle)])?;
});
