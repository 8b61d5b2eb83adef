//! An `Option` as the value of a prop.

use glam::Vec2;
use oxel_geometry::Shape;
use oxel_platform::Scaling;
use oxel_render::{BlendMode, Color, TextAlign};

use super::prop::{Called, Fixed, Followed, IntoProp, Source};
use crate::assets::font::{Font, Fonts};
use crate::base::error::Checked;
use crate::base::rect::Rect;
use crate::base::value::{Converted, Each, FromNumber, Groups, IntoValue};
use crate::tree::pace::GameMode;

pub struct Optional<M>(M);
pub struct OptionalInside<M>(M);

/// The type of a prop that is no `Option` itself. Without this bound, two impls would fit for one that is.
pub trait Plain {}

macro_rules! plain {
    ($($prop:ty)*) => {$(impl Plain for $prop {})*};
}
plain!(bool f32 i32 String Vec2 Rect Color BlendMode TextAlign Font Fonts GameMode Groups Shape Scaling);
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

/// Each way to give a `T` but as a `T`, for which an `Option` needs no help. One impl for all would make that ambiguous.
macro_rules! inside_option {
    ($([$($inner:ident)?] $marker:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: 'static, V: IntoProp<T, $marker>, $($inner)?> IntoProp<Option<T>, OptionalInside<$marker>> for Option<V> {
            fn into_source(self) -> Source<Option<T>> {
                optional(self.map_or(Source::Absent, V::into_source))
            }
        }
    )*};
}

inside_option! {
    [] Fixed<Converted>;
    [] Fixed<FromNumber>;
    [M] Fixed<Each<M>>;
    [M] Followed<M>;
    [M] Called<M>;
}

fn optional<T: 'static>(source: Source<T>) -> Source<Option<T>> {
    match source {
        Source::Fixed(value) => Source::Fixed(value.map(Some)),
        Source::Live(mut read) => Source::Live(Box::new(move || read().map(Some))),
        Source::Absent => Source::Fixed(Ok(None)),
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

/// What a prop that takes no signal is given: a value, or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "expected `{T}`, found `{Self}`",
    label = "this does not convert to `{T}`",
    note = "this prop is set once, so it takes no signal and no closure"
)]
pub trait IntoFixed<T, Marker> {
    #[doc(hidden)]
    fn into_fixed(self) -> Option<Checked<T>>;
}

#[diagnostic::do_not_recommend]
impl<T, V: IntoValue<T, M>, M> IntoFixed<T, Fixed<M>> for V {
    fn into_fixed(self) -> Option<Checked<T>> {
        Some(self.into_value())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain, V: IntoValue<T, M>, M> IntoFixed<T, Optional<M>> for Option<V> {
    fn into_fixed(self) -> Option<Checked<T>> {
        self.map(V::into_value)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> IntoFixed<T, Optional<()>> for Nothing {
    fn into_fixed(self) -> Option<Checked<T>> {
        None
    }
}
