//! How values turn into text, into conditions, and from absent to present.

use std::any::Any;

/// A value as JavaScript prints it: `3.0` is `3`, and `1e21` is `1e+21`.
pub trait ToText {
    /// As `String(value)`.
    fn to_text(&self) -> String;
}

impl ToText for f64 {
    fn to_text(&self) -> String {
        match self.abs() {
            0.0 => "0".to_owned(),
            f64::INFINITY => self.to_string().replace("inf", "Infinity"),
            size if size >= 1e21 => format!("{self:e}").replace('e', "e+"),
            size if size < 1e-6 => format!("{self:e}"),
            _ => self.to_string(),
        }
    }
}

impl ToText for bool {
    fn to_text(&self) -> String {
        self.to_string()
    }
}

impl ToText for String {
    fn to_text(&self) -> String {
        self.clone()
    }
}

/// `None` stands for both `null` and `undefined`, and prints as the latter.
impl<T: ToText> ToText for Option<T> {
    fn to_text(&self) -> String {
        self.as_ref().map_or_else(|| "undefined".to_owned(), T::to_text)
    }
}

/// A value as a condition: zero, NaN, an empty string and `None` are false.
pub trait Truthy {
    /// As `Boolean(value)`.
    fn is_truthy(&self) -> bool;

    /// The value, if it is truthy. `a || b` is `a.truthy().unwrap_or(b)`.
    fn truthy(self) -> Option<Self>
    where
        Self: Sized,
    {
        self.is_truthy().then_some(self)
    }
}

impl Truthy for f64 {
    fn is_truthy(&self) -> bool {
        *self != 0.0 && !self.is_nan()
    }
}

impl Truthy for bool {
    fn is_truthy(&self) -> bool {
        *self
    }
}

impl Truthy for String {
    fn is_truthy(&self) -> bool {
        !self.is_empty()
    }
}

impl<T: Truthy> Truthy for Option<T> {
    fn is_truthy(&self) -> bool {
        self.as_ref().is_some_and(T::is_truthy)
    }
}

/// TypeScript's `!`, and what its narrowing does without a mark.
pub trait Defined<T> {
    /// The value. A missing number is NaN and a missing `bool` is false, as `undefined` would count.
    ///
    /// # Panics
    ///
    /// If any other is missing, where JavaScript throws on using it.
    #[track_caller]
    fn defined(self) -> T;
}

/// What `undefined` counts as where a `T` is wanted, if JavaScript would go on.
pub(super) fn undefined<T: 'static>() -> Option<T> {
    let stand_ins: [&mut dyn Any; 2] = [&mut Some(f64::NAN), &mut Some(false)];
    stand_ins.into_iter().find_map(|stand_in| stand_in.downcast_mut::<Option<T>>()?.take())
}

impl<T: 'static> Defined<T> for Option<T> {
    fn defined(self) -> T {
        let Some(value) = self.or_else(undefined) else {
            panic!("a `{}` is null or undefined here; check for that first", std::any::type_name::<T>())
        };
        value
    }
}
