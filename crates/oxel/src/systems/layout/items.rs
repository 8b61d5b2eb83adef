//! What the layout knows of each node that it places.

use glam::Vec2;
use oxel_geometry::Aabb;
use slotmap::SecondaryMap;
use taffy::{Cache, Style};

use super::boxes::BoxProps;
use super::paint::Painter;
use super::values::{Align, Anchor, Justify};
use crate::base::error::Checked;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::text::measure::TextBlock;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Runtime};

/// The state of a container or a widget.
pub(crate) trait BoxKind: 'static {
    fn props(&self) -> &BoxProps;
    fn props_mut(&mut self) -> &mut BoxProps;

    fn flow(&mut self) -> Flow;

    /// Draws it, without its children.
    fn paint(&mut self, painter: &mut Painter<'_>);

    /// Like [`Kind::sync`], once its theme is known.
    fn sync(&mut self, _runtime: &mut Runtime, _id: NodeId) -> Checked {
        Ok(())
    }

    fn leave(&mut self, _runtime: &mut Runtime, _id: NodeId) {}

    /// Takes how far its children reach, and gives how far they are scrolled.
    fn scroll_within(&mut self, _reach: Vec2) -> Vec2 {
        Vec2::ZERO
    }

    /// Whether it takes the pointer, only covers what lies below, or with `None`, neither.
    fn takes_pointer(&self) -> Option<bool>;

    fn clips(&self) -> bool {
        false
    }

    /// Multiplies its `opacity`.
    fn dimming(&self) -> f32 {
        1.0
    }

    /// Like [`Kind::label`].
    fn label(&self) -> Option<&str> {
        None
    }
}

/// How a box places its children, and what it has where its props say nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Flow {
    pub direction: Direction,
    pub wraps: bool,
    pub scrolls: bool,
    /// It covers the screen, and its children are in the middle.
    pub fills_screen: bool,
    pub padding: Borders,
    pub gap: f32,
    pub align: Align,
    pub justify: Justify,
    /// The size of what it draws itself.
    pub content: Vec2,
    /// Room inside the padding that its children leave free, if it has any.
    pub reserved: Borders,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Row,
    Column,
    /// With so many columns.
    Grid(usize),
}

impl Flow {
    pub const fn of(direction: Direction) -> Self {
        Self {
            direction,
            wraps: false,
            scrolls: false,
            fills_screen: false,
            padding: Borders::ZERO,
            gap: 0.0,
            align: Align::Stretch,
            justify: Justify::Start,
            content: Vec2::ZERO,
            reserved: Borders::ZERO,
        }
    }
}

/// All that a node's part in the layout depends on, but for its children.
#[derive(PartialEq)]
pub(super) struct Description {
    /// The box that places it.
    pub parent: Option<NodeId>,
    pub is_shown: bool,
    pub form: Form,
    pub style: Style,
}

#[derive(PartialEq)]
pub(super) enum Form {
    /// A picture or a shape, in its own pixels.
    Fixed(Aabb),
    Text(TextBlock),
    /// A group, whose children are placed in its stead.
    Children,
    Box(BoxForm),
}

/// A [`Flow`] with the box's props in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BoxForm {
    pub flow: Flow,
    pub anchor: Option<Anchor>,
    pub margin: Borders,
    pub gap: Vec2,
}

pub(super) struct Item {
    pub description: Description,
    /// That of the description, with what having children adds.
    pub style: Style,
    pub cache: Cache,
    /// In its box, before rounding and scrolling.
    pub corner: Vec2,
    pub size: Vec2,
    pub children: Children,
}

/// Those of a box, through any groups.
#[derive(Default)]
pub(super) struct Children {
    pub in_flow: Vec<NodeId>,
    pub anchored: Vec<NodeId>,
    /// They have no size, and only scroll along.
    pub others: Vec<NodeId>,
}

type AsBox = fn(&mut dyn Kind) -> &mut dyn BoxKind;

#[derive(Default)]
pub(crate) struct Layout {
    pub(super) items: SecondaryMap<NodeId, Box<Item>>,
    pub(super) boxes: SecondaryMap<NodeId, AsBox>,
    /// The size that it was last worked out for.
    pub(super) screen: Vec2,
    /// Counts the times that anything has been placed.
    pub version: u64,
}

resource!(Layout);

impl Item {
    pub fn new(description: Description) -> Self {
        let (corner, size, style) = (Vec2::ZERO, Vec2::ZERO, description.style.clone());
        Self { description, style, cache: Cache::new(), corner, size, children: Children::default() }
    }

    pub fn as_box(&self) -> Option<&BoxForm> {
        if let Form::Box(form) = &self.description.form { Some(form) } else { None }
    }

    /// Its size does not count in that of any other box.
    pub fn stands_alone(&self) -> bool {
        self.description.parent.is_none() || self.as_box().is_some_and(|form| form.anchor.is_some())
    }
}

/// The state of a node, if it is a box. A change to that must not alter its size.
pub(crate) fn box_of(runtime: &mut Runtime, id: NodeId) -> Option<&mut dyn BoxKind> {
    let as_box = *runtime.resources.get::<Layout>().boxes.get(id)?;
    runtime.kind_untracked(id).map(as_box)
}

pub(crate) fn is_box(runtime: &Runtime, id: NodeId) -> bool {
    runtime.resources.get::<Layout>().boxes.contains_key(id)
}
