//! Finds custom properties and reads them as Rust types.

use oxel_render::Color;
use tiled::{Properties, PropertyValue};

use crate::color::to_color;

/// A type that a custom property can be read as.
pub trait FromProperty: Sized {
    /// What Tiled calls the type.
    const TILED_TYPE: &str;

    /// The value, unless it has another type.
    fn from_value(value: &PropertyValue) -> Option<Self>;
}

macro_rules! impl_from_property {
    ($($type:ty, $tiled_type:literal { $($value:pat => $read:expr),+ })*) => {$(
        impl FromProperty for $type {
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

impl_from_property! {
    bool, "bool" { &PropertyValue::BoolValue(flag) => flag }
    i32, "int" { &PropertyValue::IntValue(number) => number }
    f32, "float" { &PropertyValue::FloatValue(number) => number, &PropertyValue::IntValue(number) => number as f32 }
    String, "string" { PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone() }
    Color, "color" { &PropertyValue::ColorValue(color) => to_color(color) }
    u32, "object" { &PropertyValue::ObjectValue(id) => id }
}

/// The property at `path`, from the first set that has it. It is an error if that has another type than `T`.
pub(crate) fn find_property<'a, T: FromProperty>(
    sets: impl IntoIterator<Item = &'a Properties>,
    path: &str,
) -> Result<Option<T>, String> {
    let Some(value) = sets.into_iter().find_map(|set| value_at(set, path)) else { return Ok(None) };
    match T::from_value(value) {
        Some(read) => Ok(Some(read)),
        None => Err(format!("the property `{path}` is {value:?}; give it the type {} in Tiled", T::TILED_TYPE)),
    }
}

/// Dots in `path` lead into classes and lists, unless a property has the whole path as its name.
fn value_at<'a>(set: &'a Properties, path: &str) -> Option<&'a PropertyValue> {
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
