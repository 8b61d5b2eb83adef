//! The words of a `<text>` or a `<span>`.

use std::fmt::Display;

use crate::base::error::Checked;
use crate::base::validate::Validate;
use crate::base::value::{Converted, IntoValue};
use crate::markup::optional::Plain;

/// What a `<text>` shows: anything that implements `Display`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words(pub(super) String);

#[diagnostic::do_not_recommend]
impl<T: Display> IntoValue<Words, Converted> for T {
    fn into_value(self) -> Checked<Words> {
        Ok(Words(self.to_string()))
    }
}

impl Plain for Words {}
impl Validate for Words {}

/// Words that remember what they were before a callback that draws changed them.
#[derive(Default)]
pub(super) struct Wording {
    pub shown: String,
    before_drawing: Option<String>,
}

impl Wording {
    pub fn set(&mut self, Words(words): Words, is_drawing: bool) {
        let before = std::mem::replace(&mut self.shown, words);
        self.before_drawing = is_drawing.then(|| self.before_drawing.take().unwrap_or(before));
    }

    /// Those that the same input always leads to.
    pub fn repeatable(&self) -> &str {
        self.before_drawing.as_deref().unwrap_or(&self.shown)
    }
}
