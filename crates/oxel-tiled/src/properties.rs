//! Finds custom properties and reads them as Rust types.

use std::fmt;
use std::sync::Arc;

use oxel_render::Color;
use rustc_hash::FxHashMap;

/// Properties by their names.
pub type PropertySet = FxHashMap<String, Value>;

/// The members of each custom class with their defaults, by the class's name.
pub(crate) type Classes = FxHashMap<String, Arc<PropertySet>>;

/// The value of a custom property.
#[derive(Clone, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    /// A string, or the path of a file from the map's folder.
    Text(String),
    /// `None` is a colour that is not set, which still hides that of a template.
    Color(Option<Color>),
    Object(u32),
    /// JSON does not say which type a member of a class has.
    UntypedNumber(f64),
    UntypedText(String),
    Class {
        name: String,
        members: PropertySet,
    },
    List(Vec<Value>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(f, "the bool {flag}"),
            Self::Int(number) => write!(f, "the int {number}"),
            Self::Float(number) => write!(f, "the float {number}"),
            Self::UntypedNumber(number) => write!(f, "the number {number}"),
            Self::Text(text) | Self::UntypedText(text) => write!(f, "the string \"{text:.40}\""),
            Self::Color(_) => f.write_str("a color"),
            Self::Object(id) => write!(f, "the object {id}"),
            Self::Class { .. } => f.write_str("a class"),
            Self::List(_) => f.write_str("a list"),
        }
    }
}

/// A type that a custom property can be read as.
pub trait FromProperty: Sized {
    /// What Tiled calls the type.
    const TILED_TYPE: &str;

    /// The value, unless it has another type.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! impl_from_property {
    ($($type:ty, $tiled_type:literal { $($value:pat => $read:expr),+ })*) => {$(
        impl FromProperty for $type {
            const TILED_TYPE: &str = $tiled_type;

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    $($value => Some($read),)+
                    _ => None,
                }
            }
        }
    )*};
}

impl_from_property! {
    bool, "bool" { &Value::Bool(flag) => flag }
    i32, "int" { &Value::Int(number) => number, &Value::UntypedNumber(number) => whole(number)? }
    f32, "float" {
        &Value::Float(number) => number,
        &Value::Int(number) => number as f32,
        &Value::UntypedNumber(number) => number as f32
    }
    String, "string" { Value::Text(text) | Value::UntypedText(text) => text.clone() }
    Color, "color" { &Value::Color(color) => color?, Value::UntypedText(text) => parse_color(text)? }
    u32, "object" { &Value::Object(id) => id, &Value::UntypedNumber(number) => whole(number)? }
}

fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    (number as i64).try_into().ok().filter(|_| number.fract() == 0.0)
}

/// Tiled writes `#rrggbb` or `#aarrggbb`, and in places leaves out the `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    matches!(digits.len(), 6 | 8).then(|| Color::from_bytes([r, g, b, if digits.len() == 8 { alpha } else { 255 }]))
}

/// The custom properties of one thing, with those that it inherits.
#[derive(Clone, Default)]
pub struct Properties {
    /// The nearest first.
    pub(crate) sets: Vec<Arc<PropertySet>>,
    pub(crate) classes: Arc<Classes>,
}

impl Properties {
    /// The property at `path`, in which dots lead into classes and lists.
    ///
    /// The error is the text of a warning: the property is there, but has another type than `T`.
    pub fn get<T: FromProperty>(&self, path: &str) -> Result<Option<T>, String> {
        let Some(value) = self.value_at(path).filter(|value| !matches!(value, Value::Color(None))) else {
            return Ok(None);
        };
        T::from_value(value).map(Some).ok_or_else(|| wrong_type::<T>(path, value))
    }

    /// The nearest of a setting. `one_way` or `Oneway` also do for `oneWay`.
    ///
    /// Such a spelling or a class's default that has another type is the game's own, and is passed over.
    pub(crate) fn setting<T: FromProperty>(&self, name: &str) -> Result<Option<T>, String> {
        let words = name.replace('W', " W");
        let spellings = [name, &words.replace(' ', "_"), &words.replace(' ', "-"), &words].map(|spelling| {
            let (lower, capital) = (spelling.to_lowercase(), |text: &str| text[..1].to_uppercase() + &text[1..]);
            [spelling.to_owned(), capital(spelling), capital(&lower), spelling.to_uppercase(), lower]
        });
        for set in &self.sets {
            if let Some(found) = spellings.iter().flatten().find_map(|spelling| T::from_value(set.get(spelling)?)) {
                return Ok(Some(found));
            }
            if let Some(value) = set.get(name).filter(|_| !self.classes.values().any(|class| Arc::ptr_eq(class, set))) {
                return Err(wrong_type::<T>(name, value));
            }
        }
        Ok(None)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sets.iter().all(|set| set.is_empty())
    }

    /// A property may also have the whole path as its name.
    fn value_at(&self, path: &str) -> Option<&Value> {
        let named = |name: &str| self.sets.iter().filter_map(|set| set.get(name)).collect::<Vec<_>>();
        let mut names = path.split('.');
        let outermost = named(names.next()?);
        let found = Some(named(path)).filter(|found| !found.is_empty());
        found.unwrap_or_else(|| names.fold(outermost, |values, name| self.members(&values, name))).first().copied()
    }

    /// What each of some values has under a name, the nearest first, and then the default of their class.
    fn members<'a>(&'a self, values: &[&'a Value], name: &str) -> Vec<&'a Value> {
        if let Some(Value::List(items)) = values.first() {
            return Vec::from_iter(name.parse().ok().and_then(|index: usize| items.get(index)));
        }
        let classes = values.iter().filter_map(|value| match value {
            Value::Class { name, members } => Some((name, members)),
            _ => None,
        });
        let defaults = classes.clone().find_map(|(class, _)| self.classes.get(class));
        let sets = classes.map(|(_, members)| members).chain(defaults.map(|set| &**set));
        sets.filter_map(|set| set.get(name)).collect()
    }
}

fn wrong_type<T: FromProperty>(path: &str, value: &Value) -> String {
    format!("the property `{path}` is {value}; give it the type {} in Tiled", T::TILED_TYPE)
}
