//! An `Option` as the value of a prop.

use glam::Vec2;
use oxel_geometry::Shape;
use oxel_platform::Scaling;
use oxel_render::{BlendMode, Color, TextAlign};

use super::prop::{Called, Fixed, Followed, IntoProp, Source};
use crate::assets::font::{Font, Fonts};
use crate::base::error::Checked;
use crate::base::rect::Rect;
use crate::base::value::{Converted, Each, FromNumber, IntoValue};
use crate::tree::pace::GameMode;

pub struct Optional<M>(M);
pub struct OptionalInside<M>(M);

/// The type of a prop that is no `Option` itself. Without this bound, two impls would fit for one that is.
pub trait Plain {}

macro_rules! plain {
    ($($prop:ty)*) => {$(impl Plain for $prop {})*};
}
plain!(bool f32 i32 String Vec2 Rect Color BlendMode TextAlign Font Fonts GameMode Shape Scaling);
impl<T> Plain for Vec<T> {}

#[diagnostic::do_not_recommend]
impl<T: Plain, V: IntoProp<T, M>, M> IntoProp<T, Optional<M>> for Option<V> {
    fn into_source(self) -> Source<T> {
        match self {
            Some(value) => value.into_source(),
            None => Source::Absent,
        }
    }
}

/// The marker of any way to give a `T` but as a `T`, for which an `Option` needs no help.
pub trait Indirect {}

impl Indirect for Fixed<Converted> {}
impl Indirect for Fixed<FromNumber> {}
impl<M> Indirect for Fixed<Each<M>> {}
impl<M> Indirect for Followed<M> {}
impl<M> Indirect for Called<M> {}

#[diagnostic::do_not_recommend]
impl<T: 'static, V: IntoProp<T, M>, M: Indirect> IntoProp<Option<T>, OptionalInside<M>> for Option<V> {
    fn into_source(self) -> Source<Option<T>> {
        let Some(value) = self else { return Source::Fixed(Ok(None)) };
        match value.into_source() {
            Source::Fixed(value) => Source::Fixed(value.map(Some)),
            Source::Live(mut read) => Source::Live(Box::new(move || read().map(Some))),
            Source::Absent => Source::Fixed(Ok(None)),
        }
    }
}

/// What markup makes of the word `None`, whose type could not be inferred among all those that convert.
#[derive(Debug)]
pub struct Nothing;

#[diagnostic::do_not_recommend]
impl<T> IntoValue<Option<T>, Converted> for Nothing {
    fn into_value(self) -> Checked<Option<T>> {
        Ok(None)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> IntoProp<T, Optional<()>> for Nothing {
    fn into_source(self) -> Source<T> {
        Source::Absent
    }
}
