//! [`tr!`](crate::tr).

use std::panic::Location;

use fluent_bundle::{FluentArgs, FluentValue};

use super::catalog::translate;
use crate::systems::text::words::{Argument, Phrase, Words};

/// The [`Words`](crate::Words) of a string by its id, with any arguments: `tr!("coins", count = 3)`.
///
/// In a prop they follow the [language](crate::use_language) by themselves, and `get()` gives them as a `String`. A
/// number picks its plural form. A string that the language lacks comes from the game's first, with a warning.
#[macro_export]
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::__private::phrase(
            ::core::convert::AsRef::as_ref(&$id),
            ::std::vec![$((::core::stringify!($name), $crate::__private::IntoArgument::into_argument($value))),*],
        )
    };
}

/// What `tr!` gives.
#[track_caller]
pub fn phrase(id: &str, arguments: Vec<(&'static str, Argument)>) -> Words {
    Words::phrase(id, Phrase { arguments, origin: Location::caller(), look_up })
}

fn look_up(id: &str, Phrase { arguments, origin, .. }: &Phrase) -> String {
    let value = |argument: &Argument| match argument {
        Argument::Number(number) => FluentValue::from(*number),
        Argument::Words(words) => FluentValue::from(words.get()),
    };
    translate(
        id,
        &arguments.iter().map(|(name, argument)| (*name, value(argument))).collect::<FluentArgs<'_>>(),
        origin,
    )
}

/// What a string's argument may be.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no argument of `tr!`",
    label = "give a number, a string or another `tr!`"
)]
pub trait IntoArgument {
    /// Converts it.
    fn into_argument(self) -> Argument;
}

macro_rules! arguments {
    ($($($type:ty)|+, |$value:ident| $argument:expr;)*) => {$($(
        impl IntoArgument for $type {
            fn into_argument(self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)*};
}

arguments! {
    i8 | i16 | i32 | i64 | isize | u8 | u16 | u32 | u64 | usize | f64, |number| Argument::Number(oxel_geometry::Number::to_f64(number));
    // By way of text, as 0.1 would otherwise show as 0.10000000149011612.
    f32, |number| Argument::Number(number.to_string().parse().unwrap_or_default());
    &str | &String | String | char | crate::systems::input::action::Action | crate::systems::input::binding::Binding | oxel_platform::Key,
        |text| Argument::Words(Words::plain(text.to_string()));
    Words, |words| Argument::Words(words);
}
