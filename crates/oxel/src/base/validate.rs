//! Checks that a value is one that the engine can work with.

use glam::Vec2;
use oxel_geometry::{MAX_LENGTH, Shape, check_shape};
use oxel_render::{BlendMode, Color, TextAlign};

use super::error::{Checked, Problem};
use super::value::Groups;

/// The largest number that a prop takes. Its square is still finite.
const MAX_NUMBER: f32 = 1e18;

/// What every value of a type must pass, whichever prop it is for.
pub(crate) trait Validate {
    fn check(&self) -> Checked {
        Ok(())
    }
}

impl Validate for bool {}
impl Validate for String {}
impl Validate for Groups {}
impl Validate for i32 {}
impl Validate for TextAlign {}
impl Validate for BlendMode {}

impl Validate for f32 {
    #[inline]
    fn check(&self) -> Checked {
        require(self.abs() <= MAX_NUMBER, self, "a finite number within ±1e18")
    }
}

impl Validate for Vec2 {
    #[inline]
    fn check(&self) -> Checked {
        require(is_position(*self), self, "finite numbers within ±1e9")
    }
}

#[inline]
pub(crate) fn is_position(vector: Vec2) -> bool {
    vector.abs().cmple(Vec2::splat(MAX_LENGTH)).all()
}

impl Validate for Color {
    fn check(&self) -> Checked {
        // Easing overshoots and sums round, so only what is clearly on another scale is refused.
        let fits = [self.r, self.g, self.b, self.a].iter().all(|channel| (-1.0..2.0).contains(channel));
        require(fits, &format_args!("[{}, {}, {}, {}]", self.r, self.g, self.b, self.a), "channels from 0 to 1")
    }
}

impl Validate for Shape {
    fn check(&self) -> Checked {
        check_shape(self).map_err(Problem::new)
    }
}

impl<T: Validate> Validate for Option<T> {
    fn check(&self) -> Checked {
        self.as_ref().map_or(Ok(()), T::check)
    }
}

#[inline]
pub(crate) fn require(holds: bool, value: &dyn std::fmt::Display, wanted: &str) -> Checked {
    if holds { Ok(()) } else { Err(unwanted(value, wanted)) }
}

#[cold]
fn unwanted(value: &dyn std::fmt::Display, wanted: &str) -> Problem {
    Problem::new(format_args!("it is {value}; give {wanted}"))
}

/// A number, or something made of numbers, that a range can be asked of.
pub(crate) trait Amounts {
    fn amounts(&self) -> impl Iterator<Item = f32>;
}

impl Amounts for f32 {
    fn amounts(&self) -> impl Iterator<Item = f32> {
        [*self].into_iter()
    }
}

impl Amounts for Vec2 {
    fn amounts(&self) -> impl Iterator<Item = f32> {
        self.to_array().into_iter()
    }
}

impl<T: Amounts> Amounts for Option<T> {
    fn amounts(&self) -> impl Iterator<Item = f32> {
        self.iter().flat_map(T::amounts)
    }
}

pub(crate) fn require_each(value: &impl Amounts, holds: impl Fn(f32) -> bool, wanted: &str) -> Checked {
    value.amounts().try_for_each(|amount| require(holds(amount), &amount, wanted))
}

pub(crate) fn not_negative(value: &impl Amounts) -> Checked {
    require_each(value, |amount| amount >= 0.0, "0 or more")
}

pub(crate) fn positive(value: &impl Amounts) -> Checked {
    require_each(value, |amount| amount > 0.0, "more than 0")
}
