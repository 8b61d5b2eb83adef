//! Declaring the props of a tag, once, on the fields of its state.
//!
//! `#[derive(Props)]` writes the struct's `Default`, and for each `#[prop]` a builder method on [`Tag`], a getter and
//! a setter on the handle, and a row of the [table](super::table). A field's doc comment goes to all of them.
//!
//! | On the struct | Means |
//! | --- | --- |
//! | `#[props(handle = Timer)]` | It is the state of the tag with that handle |
//! | `#[props(part_of(Sprite, Tilemap))]` | Their states hold it in a field with `#[prop(flatten)]` |
//! | `#[props(every_tag)]` | Every tag has these props |
//! | `#[props(const_default)]` | It also gets its default as the constant `DEFAULT` |
//! | `#[event(Timeout, on_timeout, ..)]` | The tag sends that event, and has these names for its handler |
//!
//! | In `#[prop(..)]` | Means |
//! | --- | --- |
//! | `default = 1.0` | The default, if not that of the type |
//! | `alias = tint` | A second name in markup |
//! | `required`, `required_second` | Markup must give it, or another prop that is marked alike |
//! | `check = positive` | A check besides the type's own [`Validate`] |
//! | `fixed` | It takes no signal and has no setter |
//! | `takes = Groups` | What markup gives, if the field holds something that this converts `into` |
//! | `set = set_text` | A function that stores the value, in place of writing the field and calling [`Kind::sync`] |
//! | `binds = bind_value` | A function that is shown what markup gives, to keep a signal that the player's input writes to |
//! | `follows = follow_words` | A function that may turn a fixed source into a live one |
//! | `getter = name`, `no_getter` | Another name for the getter, or none |
//! | `own_getter = name`, `own_setter`, `own_builder` | That method is written by hand |

use std::marker::PhantomData;

use crate::world::node::Handle;
use crate::world::runtime::Kind;

/// The field of a prop whose value is kept elsewhere. It needs a `set`.
pub(crate) type Derived<T> = PhantomData<T>;

/// The handle of a built-in tag.
pub(crate) trait TagHandle: Handle {
    type State: Kind + Default;
}

/// The tag has the props that `P` declares.
pub(crate) trait HasProps<P>: TagHandle {
    fn props(state: &Self::State) -> &P;
    fn props_mut(state: &mut Self::State) -> &mut P;
}

/// What the derived code uses.
pub(crate) mod support {
    pub(crate) use super::{HasProps, TagHandle};
    pub(crate) use crate::base::error::Checked;
    pub(crate) use crate::base::validate::Validate;
    pub(crate) use crate::base::value::IntoValue;
    pub(crate) use crate::markup::optional::IntoFixed;
    #[cfg(test)]
    pub(crate) use crate::markup::optional::Nothing;
    pub(crate) use crate::markup::prop::{IntoProp, Source};
    pub(crate) use crate::markup::required::Given;
    pub(crate) use crate::markup::table::{Describe, HandlerInfo, PropDefault, PropGetter, PropInfo, TagInfo, unbox};
    pub(crate) use crate::markup::tag::{FollowUp, Tag};
    pub(crate) use crate::tree::node::NodeId;
    pub(crate) use crate::world::events::{Event, EventKind};
    pub(crate) use crate::world::node::{Handle, HasStateType};
    pub(crate) use crate::world::runtime::Runtime;
}
