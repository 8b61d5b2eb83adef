//! The inert description that markup gives.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;

use smallvec::SmallVec;

use crate::base::error::{Checked, Error, Origin};
use crate::tree::node::NodeId;
use crate::world::contexts::Provision;
use crate::world::node::Node;
use crate::world::owners::Named;
use crate::world::runtime::{Kind, Runtime};

/// Some markup, not yet mounted: what [`scene!`](crate::scene) gives and a component returns.
///
/// Its props are already evaluated, but its components have not run. Elements `collect` into one,
/// and the default is empty.
#[derive(Default)]
#[must_use = "an element does nothing until it is returned, mounted or spawned"]
pub struct Element {
    pub(crate) parts: SmallVec<[Part; 1]>,
}

pub(crate) enum Part {
    Node(Box<Blueprint>),
    Component { name: Option<Named>, run: Box<dyn FnOnce() -> Result<Element, Error>> },
    Provider(Box<(Provision, Element)>),
    Carrier(Box<Carrier>),
}

/// A node, described.
pub(crate) struct Blueprint {
    pub tag: &'static str,
    pub kind: Box<dyn Kind>,
    pub origin: Origin,
    pub handle: Option<Node>,
    /// The props that never change.
    pub writes: PropWrites,
    /// All else: reactive props, handlers, a script. These run a game's code.
    pub attachments: SmallVec<[Attachment; 2]>,
    pub children: Element,
}

pub(crate) type PropWrites = SmallVec<[PropWrite; 3]>;
type Attachment = Box<dyn FnOnce(Node)>;
type Apply = Box<dyn FnOnce(&mut Runtime, NodeId) -> Checked>;

/// A prop that never changes.
pub(crate) struct PropWrite {
    pub origin: Origin,
    pub apply: Apply,
}

impl Blueprint {
    pub fn new(tag: &'static str, kind: Box<dyn Kind>, origin: Origin) -> Box<Self> {
        Box::new(Self {
            tag,
            kind,
            origin,
            handle: None,
            writes: SmallVec::new(),
            attachments: SmallVec::new(),
            children: Element::default(),
        })
    }
}

/// A tag that cannot be mounted, and only carries something to the function that takes it.
pub(crate) struct Carrier {
    pub tag: &'static str,
    pub cargo: Box<dyn Any>,
    /// What comes of mounting it.
    pub refusal: Error,
}

/// The state of a hidden node that holds a place among its siblings.
#[derive(Default)]
pub(crate) struct Anchor {
    /// The roots that it has put before itself.
    pub content: Vec<NodeId>,
}

impl Kind for Anchor {}

impl Element {
    /// Markup that is written only on mount, with its own hooks, as a component's is.
    pub(crate) fn deferred(name: Option<Named>, run: impl FnOnce() -> Result<Element, Error> + 'static) -> Self {
        Part::Component { name, run: Box::new(run) }.into()
    }

    /// A hidden node that holds a place among its siblings, and has `start` fill it.
    pub(crate) fn anchor(origin: Origin, start: impl FnOnce(Node) + 'static) -> Self {
        let mut blueprint = Blueprint::new("anchor", Box::new(Anchor::default()), origin);
        blueprint.attachments.push(Box::new(start));
        Part::Node(blueprint).into()
    }

    /// Where the tag of its first part is written.
    pub(crate) fn origin(&self) -> Option<Origin> {
        match self.parts.first()? {
            Part::Node(blueprint) => Some(blueprint.origin),
            Part::Component { name, .. } => name.map(|(_, origin)| origin),
            Part::Provider(provider) => provider.1.origin(),
            Part::Carrier(_) => None,
        }
    }

    pub(crate) fn take_parts(&mut self) -> SmallVec<[Part; 1]> {
        std::mem::take(&mut self.parts)
    }
}

impl From<Part> for Element {
    fn from(part: Part) -> Self {
        Self { parts: SmallVec::from_buf([part]) }
    }
}

thread_local! {
    /// While an element is being dropped: the parts that are still to go.
    static DROPPING: RefCell<Option<Vec<Part>>> = const { RefCell::new(None) };
}

/// Markup built in a loop can be deeper than the stack, so the outermost element drops the parts of all within it.
impl Drop for Element {
    #[inline]
    fn drop(&mut self) {
        if !self.parts.is_empty() {
            drop_in_turn(&mut self.parts);
        }
    }
}

fn drop_in_turn(parts: &mut SmallVec<[Part; 1]>) {
    /// Ends the turn-taking, even if a game's value panics as it is dropped.
    struct Outermost;
    impl Drop for Outermost {
        fn drop(&mut self) {
            DROPPING.take();
        }
    }
    let is_outermost = DROPPING.try_with(|waiting| {
        let mut waiting = waiting.borrow_mut();
        let is_outermost = waiting.is_none();
        waiting.get_or_insert_default().extend(parts.drain(..));
        is_outermost
    });
    if is_outermost == Ok(true) {
        let _outermost = Outermost;
        std::iter::from_fn(|| DROPPING.with_borrow_mut(|waiting| waiting.as_mut()?.pop())).for_each(drop);
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.parts.iter().map(|part| match part {
            Part::Node(blueprint) => blueprint.tag,
            Part::Component { name, .. } => name.map_or("", |(name, _)| name),
            Part::Provider(_) => "Provider",
            Part::Carrier(carrier) => carrier.tag,
        });
        f.write_str("Element")?;
        f.debug_list().entries(names).finish()
    }
}

impl Extend<Element> for Element {
    fn extend<I: IntoIterator<Item = Element>>(&mut self, elements: I) {
        elements.into_iter().for_each(|mut element| self.parts.append(&mut element.parts));
    }
}

impl FromIterator<Element> for Element {
    fn from_iter<I: IntoIterator<Item = Element>>(elements: I) -> Self {
        let mut all = Self::default();
        all.extend(elements);
        all
    }
}

/// Adds a sibling.
pub fn append(siblings: &mut Element, next: Element) {
    siblings.extend([next]);
}
