//! The tags and their props as data, for tools, tests and the manual. It is not public API.

use std::any::{Any, TypeId};

use super::element::{Element, Part, PropWrite};
use super::tag::FollowUp;
use crate::base::error::{Checked, Problem};
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::Runtime;

#[cfg(test)]
type Build = fn(Element, Option<Box<dyn Any>>) -> Element;

/// The props and handlers of one kind of node.
#[derive(Default)]
pub struct TagInfo {
    /// The tags that make it, each with its second names after it.
    pub names: &'static [&'static [&'static str]],
    /// The name of its handle.
    pub handle: &'static str,
    /// Its props, in the order in which they are declared.
    pub props: Vec<PropInfo>,
    /// The events that it has inline props for.
    pub handlers: Vec<HandlerInfo>,
}

/// One prop.
pub struct PropInfo {
    /// In camelCase, with its second names after the first.
    pub names: &'static [&'static str],
    /// The type of its values, as it is written in Rust.
    pub type_name: &'static str,
    /// That type.
    pub value_type: TypeId,
    /// What it means, in Markdown.
    pub doc: &'static str,
    /// Markup must give it, or one that stands in for it.
    pub is_required: bool,
    /// It takes no signal.
    pub is_fixed: bool,
    /// `None` if it is required, or has a default that only words can tell.
    pub default: Option<PropDefault>,
    /// `None` if it cannot be read back.
    pub getter: Option<PropGetter>,
    /// The name of its setter. `None` if it is fixed.
    pub setter: Option<&'static str>,
    pub(crate) fits: fn(Node) -> bool,
    /// `None` for a prop that takes code or any type, which only markup can give.
    pub(crate) apply: Option<ApplyAny>,
    /// For each of its names, calls that method of [`Tag`](super::tag::Tag) with a value or with `None`.
    #[cfg(test)]
    pub(crate) builders: Vec<Build>,
    /// Calls the setter of its handle.
    #[cfg(test)]
    pub(crate) call_setter: Option<fn(Node, Box<dyn Any>)>,
}

type ApplyAny = fn(&mut Runtime, NodeId, Box<dyn Any>) -> Checked<FollowUp>;

/// The value of a prop that markup leaves out.
pub struct PropDefault {
    /// As it is written in Rust.
    pub text: &'static str,
    /// Makes it.
    pub value: fn() -> Box<dyn Any>,
}

/// The method of a handle that reads a prop.
pub struct PropGetter {
    /// Its name.
    pub name: &'static str,
    /// Calls it. `None` for a node of another kind.
    pub get: fn(Node) -> Option<Box<dyn Any>>,
    #[cfg(test)]
    pub(crate) show: fn(Node) -> String,
}

/// One event of a tag.
pub struct HandlerInfo {
    /// The name of its type.
    pub event: &'static str,
    /// The inline props that handle it.
    pub names: &'static [&'static str],
    /// For each of those, calls that method of [`Tag`](super::tag::Tag).
    #[cfg(test)]
    pub(crate) builders: Vec<fn(Element) -> Element>,
    #[cfg(test)]
    pub(crate) is_heard_by: fn(&Runtime, NodeId) -> bool,
}

/// Adds the props and handlers that a struct declares for the tag with the handle `H`.
pub(crate) trait Describe<H> {
    fn describe(tag: &mut TagInfo);
}

impl PropInfo {
    /// Whether a node has this prop.
    pub fn fits(&self, node: Node) -> bool {
        (self.fits)(node)
    }

    /// Does what its setter does. A value of another type than the prop's is refused with a warning.
    #[track_caller]
    pub fn set(&self, node: Node, value: Box<dyn Any>) {
        let apply = self.apply.filter(|_| !self.is_fixed && self.fits(node));
        let apply = |runtime: &mut Runtime, id, value| apply.ok_or_else(cannot_be_set)?(runtime, id, value);
        node.set_prop(self.setter.unwrap_or(self.names[0]), apply, Ok(value));
    }

    /// Adds it to the first tag of some markup, which must be one that has it.
    #[track_caller]
    pub fn give(&self, mut element: Element, value: Box<dyn Any>) -> Element {
        let apply = self.apply;
        if let Some(Part::Node(blueprint)) = element.parts.first_mut() {
            let apply = move |runtime: &mut Runtime, id, value| apply.ok_or_else(cannot_be_set)?(runtime, id, value);
            blueprint.writes.push(PropWrite::new(self.names[0], apply, Ok(value)));
        }
        element
    }
}

fn cannot_be_set() -> Problem {
    Problem::new("this node has no such prop that can be set; write it in the markup")
}

pub(crate) fn unbox<T: 'static>(value: Box<dyn Any>) -> Checked<T> {
    let wrong = |_| Problem::new(format_args!("it is of another type; give a `{}`", std::any::type_name::<T>()));
    value.downcast().map(|value| *value).map_err(wrong)
}
