//! What may stand between the tags of a `<text>` or a `<span>`.

use super::handles::{Span, Text};
use super::span::span;
use super::words::Words;
use crate::markup::child::{IntoElement, element};
use crate::markup::element::Element;
use crate::markup::prop::IntoProp;
use crate::markup::required::Given;
use crate::markup::tag::Tag;

/// Whatever any tag takes as a child, and whatever the `text` prop takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand in a `<text>`",
    label = "expected markup, something that implements `Display`, or a signal or closure that gives either"
)]
pub trait TextChild<Marker> {
    #[track_caller]
    fn into_child(self) -> Element;
}

pub struct AsMarkup<M>(M);
pub struct AsWords<M>(M);

#[diagnostic::do_not_recommend]
impl<T: IntoElement<M>, M> TextChild<AsMarkup<M>> for T {
    fn into_child(self) -> Element {
        element(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: IntoProp<Words, M>, M> TextChild<AsWords<M>> for T {
    fn into_child(self) -> Element {
        span().text(self).into_element()
    }
}

/// A child of a text, in braces or in quotes.
#[track_caller]
pub fn text_child<M>(child: impl TextChild<M>) -> Element {
    child.into_child()
}

impl<A, B> Tag<Text, A, B> {
    #[doc(hidden)]
    pub fn words(self, children: Element) -> Tag<Text, Given, B> {
        self.children(children).needing()
    }
}

impl<A, B> Tag<Span, A, B> {
    #[doc(hidden)]
    pub fn words(self, children: Element) -> Self {
        self.children(children)
    }
}
