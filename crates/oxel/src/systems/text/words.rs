//! The words of a `<text>` or a `<span>`.

use std::fmt::Display;

use crate::base::error::{Checked, Origin};
use crate::base::validate::Validate;
use crate::base::value::{Converted, Each, IntoValue, Wrapped, conversions};
use crate::markup::optional::Plain;
use crate::markup::prop::Source;

/// What a `<text>` or a widget shows: anything that implements `Display`, or what `tr!` gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    /// With a phrase, its id.
    text: String,
    phrase: Option<Box<Phrase>>,
}

/// Words that are looked up whenever they are read.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "translation"), expect(dead_code, reason = "only `tr!` makes one"))]
pub(crate) struct Phrase {
    pub arguments: Vec<(&'static str, Argument)>,
    pub origin: Origin,
    pub look_up: fn(&str, &Phrase) -> String,
}

/// A value that a phrase names.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "translation"), expect(dead_code, reason = "only `tr!` makes one"))]
pub enum Argument {
    /// It also picks a plural form.
    Number(f64),
    /// Anything else.
    Words(Words),
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.arguments == other.arguments
    }
}

impl Words {
    /// The words now. For those of `tr!`, this follows the language.
    pub fn get(&self) -> String {
        self.phrase.as_ref().map_or_else(|| self.text.clone(), |phrase| (phrase.look_up)(&self.text, phrase))
    }

    pub(crate) fn plain(text: String) -> Self {
        Self { text, phrase: None }
    }

    #[cfg(feature = "translation")]
    pub(crate) fn phrase(id: &str, phrase: Phrase) -> Self {
        Self { text: id.to_owned(), phrase: Some(Box::new(phrase)) }
    }

    /// Those that a node has been given, which [`follow_words`] has looked up.
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    fn looked_up(self) -> Self {
        if self.phrase.is_some() { Self::plain(self.get()) } else { self }
    }
}

/// Has a prop follow the language, if it is given a phrase.
pub(crate) fn follow_words(source: Source<Words>) -> Source<Words> {
    follow(source, |words| words.phrase.is_some(), Words::looked_up)
}

/// Likewise for a list.
pub(crate) fn follow_choices(source: Source<Choices>) -> Source<Choices> {
    let has_phrase = |all: &Choices| all.0.iter().any(|words| words.phrase.is_some());
    follow(source, has_phrase, |all| Choices(all.0.into_iter().map(Words::looked_up).collect()))
}

fn follow<T: Clone + 'static>(source: Source<T>, has_phrase: fn(&T) -> bool, look_up: fn(T) -> T) -> Source<T> {
    match source {
        Source::Fixed(Ok(value)) if has_phrase(&value) => Source::Live(Box::new(move || Ok(look_up(value.clone())))),
        Source::Live(mut read) => Source::Live(Box::new(move || read().map(look_up))),
        other => other,
    }
}

#[diagnostic::do_not_recommend]
impl<T: Display> IntoValue<Words, Converted> for T {
    fn into_value(self) -> Checked<Words> {
        Ok(Words::plain(self.to_string()))
    }
}

conversions!(String { [] Words, |words| words.get(); });

/// The options of a `<select>`. Markup takes an array, a slice or a `Vec` of whatever makes [`Words`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices(pub(crate) Vec<Words>);

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Vec<Words>, Each<M>>, M> IntoValue<Choices, Each<M>> for V {
    fn into_value(self) -> Checked<Choices> {
        self.into_value().map(Choices)
    }
}

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Words, M>, M> IntoValue<Choices, Wrapped<M>> for Vec<V> {
    fn into_value(self) -> Checked<Choices> {
        self.into_iter().map(V::into_value).collect::<Checked<_>>().map(Choices)
    }
}

#[diagnostic::do_not_recommend]
impl<V: IntoValue<Words, M> + Clone, M> IntoValue<Choices, Wrapped<M>> for &[V] {
    fn into_value(self) -> Checked<Choices> {
        self.iter().cloned().map(V::into_value).collect::<Checked<_>>().map(Choices)
    }
}

impl Plain for Choices {}
impl Validate for Choices {}
impl Plain for Words {}
impl Validate for Words {}

/// Words that remember what they were before a callback that draws changed them.
#[derive(Default)]
pub(super) struct Wording {
    pub shown: String,
    before_drawing: Option<String>,
}

impl Wording {
    pub fn set(&mut self, words: Words, is_drawing: bool) {
        let before = std::mem::replace(&mut self.shown, words.text);
        self.before_drawing = is_drawing.then(|| self.before_drawing.take().unwrap_or(before));
    }

    /// Those that the same input always leads to.
    pub fn repeatable(&self) -> &str {
        self.before_drawing.as_deref().unwrap_or(&self.shown)
    }
}
