//! The signal that a widget's `value` follows, which the player's input writes to in turn.

use std::any::Any;
use std::rc::Rc;

use oxel_reactive::Signal;

use super::widget::Reply;
use crate::markup::props::TagHandle;
use crate::markup::tag::Tag;
use crate::world::events::{EventKind, emit};

/// It writes nowhere if the prop was given anything but a signal.
pub(super) struct Output<T> {
    write: Option<Rc<dyn Fn(T)>>,
    /// The signal holds integers.
    pub is_whole: bool,
}

impl<T> Default for Output<T> {
    fn default() -> Self {
        Self { write: None, is_whole: false }
    }
}

impl<T: PartialEq + Clone + 'static> Output<T> {
    /// For what markup has given, if that is a signal of this very type.
    pub fn of(given: &dyn Any) -> Self {
        Self::converting(given, |value: T| value).unwrap_or_default()
    }

    /// Writes a new value, and then sends an event.
    pub fn reply<E: EventKind>(&self, value: T, payload: E::Payload) -> Reply {
        let write = self.write.clone();
        Reply::tell(move |id| {
            write.inspect(|write| write(value));
            emit::<E>(id, payload);
        })
    }

    /// Has a tag keep it in a field of its state.
    #[track_caller]
    pub fn keep_in<H: TagHandle, A, B>(self, tag: Tag<H, A, B>, field: fn(&mut H::State) -> &mut Self) -> Tag<H, A, B> {
        tag.on_build(move |runtime, id| *field(runtime.state_of(id)) = self)
    }

    fn converting<S: PartialEq + 'static>(given: &dyn Any, convert: fn(T) -> S) -> Option<Self> {
        let signal = *given.downcast_ref::<Signal<S>>()?;
        Some(Self { write: Some(Rc::new(move |value| signal.set(convert(value)))), is_whole: false })
    }
}

impl Output<f64> {
    /// For a signal of any kind of number, as a literal such as `0.5` leaves that open.
    pub fn of_number(given: &dyn Any) -> Self {
        macro_rules! first_of {
            ($($whole:ty)*) => { None$(.or_else(|| Self::converting(given, |value| value.round() as $whole)))* };
        }
        let whole =
            first_of!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize).map(|output| Self { is_whole: true, ..output });
        whole.or_else(|| Self::converting(given, |value| value as f32)).unwrap_or_else(|| Self::of(given))
    }
}
