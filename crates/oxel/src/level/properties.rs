//! The custom properties of maps and objects.

use std::fmt::Display;
use std::panic::Location;

use tiled::{Properties, PropertyValue};

use crate::Color;
use crate::warnings::warn;

/// What a custom property of a Tiled map can be read as.
///
/// | In Rust | In Tiled |
/// | --- | --- |
/// | `bool` | bool |
/// | `i32` | int |
/// | `f32` | float, int |
/// | `String` | string, file |
/// | [`Color`] | color |
/// | `u32` | object: its [`id`](crate::MapObject::id) |
#[diagnostic::on_unimplemented(message = "a map's property cannot be read as `{Self}`")]
pub trait MapProperty: sealed::FromValue {}

mod sealed {
    pub trait FromValue: Sized {
        const TILED_TYPE: &str;

        fn from_value(value: &tiled::PropertyValue) -> Option<Self>;
    }
}

macro_rules! readable {
    ($($type:ty, $tiled_type:literal { $($value:pat => $read:expr),+ })*) => {$(
        impl MapProperty for $type {}

        impl sealed::FromValue for $type {
            const TILED_TYPE: &str = $tiled_type;

            fn from_value(value: &PropertyValue) -> Option<Self> {
                match value {
                    $($value => Some($read),)+
                    _ => None,
                }
            }
        }
    )*};
}

readable! {
    bool, "bool" { &PropertyValue::BoolValue(flag) => flag }
    i32, "int" { &PropertyValue::IntValue(number) => number }
    f32, "float" { &PropertyValue::FloatValue(number) => number, &PropertyValue::IntValue(number) => number as f32 }
    String, "string" { PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone() }
    Color, "color" { &PropertyValue::ColorValue(color) => super::color(color) }
    u32, "object" { &PropertyValue::ObjectValue(id) => id }
}

/// A property of the first set that has it. One of another type is warned of.
#[track_caller]
pub(super) fn get<'a, T: MapProperty>(
    sets: impl IntoIterator<Item = &'a Properties>,
    name: &str,
    owner: &dyn Display,
) -> Option<T> {
    let origin = Location::caller();
    let value = sets.into_iter().find_map(|set| find(set, name))?;
    read(name, value).inspect_err(|cause| warn(origin, format!("in {owner}, {cause} (at {origin})"))).ok()
}

pub(super) fn read<T: MapProperty>(name: &str, value: &PropertyValue) -> super::Refusable<T> {
    T::from_value(value)
        .ok_or_else(|| format!("the property `{name}` is {value:?}; give it the type {} in Tiled", T::TILED_TYPE))
}

/// Dots lead into classes and lists, unless a property has that very name.
fn find<'a>(set: &'a Properties, path: &str) -> Option<&'a PropertyValue> {
    set.get(path).or_else(|| {
        let mut names = path.split('.');
        let outermost = set.get(names.next()?)?;
        names.try_fold(outermost, |value, name| match value {
            PropertyValue::ClassValue { properties, .. } => properties.get(name),
            PropertyValue::ListValue(items) => items.get(name.parse::<usize>().ok()?),
            _ => None,
        })
    })
}
