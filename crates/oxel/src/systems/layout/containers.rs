//! `<row>`, `<column>` and `<grid>`.

use glam::Vec2;
use oxel_macros::Props;

use super::boxes::BoxProps;
use super::handles::{Container, Scroll};
use super::items::{BoxKind, Direction, Flow};
use super::paint::{Backing, Painter};
use crate::base::error::Checked;
use crate::base::validate::require;
use crate::markup::tag::Tag;
use crate::systems::drawing::nine_slice::Borders;

const MAX_COLUMNS: i32 = 10_000;

/// `<row>` places its children from left to right, as flexbox does.
#[track_caller]
pub fn row() -> Tag<Container> {
    Tag::new("row", ContainerState::default())
}

/// `<column>` places its children from top to bottom, as flexbox does.
///
/// ```
/// # use oxel::prelude::*;
/// # Headless::new(320, 180).mount(scene! {
/// <column anchor="center" panel>
///     <text text="Paused" textAlign="center" />
///     <button text="Go on" autoFocus />
/// </column>
/// # });
/// ```
#[track_caller]
pub fn column() -> Tag<Container> {
    Tag::new("column", ContainerState { is_column: true, ..ContainerState::default() })
}

/// `<grid>` places its children in `columns`, row after row. Its `align` holds on both axes.
#[track_caller]
pub fn grid() -> Tag<Container, NeedsColumns> {
    Tag::new("grid", ContainerState::default())
}

#[derive(Props)]
#[props(handle = Container)]
pub(crate) struct ContainerState {
    /// How many cells each row of a `<grid>` has. Other containers need none.
    #[prop(required, check = is_column_count)]
    columns: Option<i32>,
    /// Children that do not fit go on in another row or column.
    #[prop]
    wrap: bool,
    #[prop(flatten)]
    panel: PanelProp,
    #[prop(flatten)]
    props: BoxProps,
    is_column: bool,
}

#[derive(Props)]
#[props(part_of(Container, Scroll))]
pub(crate) struct PanelProp {
    /// It has the theme's background, edge, padding and gap.
    #[prop]
    panel: bool,
}

fn is_column_count(columns: &Option<i32>) -> Checked {
    columns.map_or(Ok(()), |count| require((1..=MAX_COLUMNS).contains(&count), &count, "a number from 1 to 10000"))
}

impl PanelProp {
    pub fn flow(&self, props: &BoxProps, direction: Direction) -> Flow {
        let padded =
            Flow { padding: Borders::around(Vec2::splat(props.ems(0.5))), gap: props.ems(0.25), ..Flow::of(direction) };
        if self.panel { padded } else { Flow::of(direction) }
    }

    pub fn backing(&self, props: &BoxProps) -> Backing {
        if self.panel { Backing::panel(props) } else { Backing::default() }
    }
}

impl BoxKind for ContainerState {
    fn props(&self) -> &BoxProps {
        &self.props
    }

    fn props_mut(&mut self) -> &mut BoxProps {
        &mut self.props
    }

    fn flow(&mut self) -> Flow {
        let line = if self.is_column { Direction::Column } else { Direction::Row };
        let direction = self.columns.map_or(line, |columns| Direction::Grid(columns as usize));
        Flow { wraps: self.wrap, ..self.panel.flow(&self.props, direction) }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        painter.background(&self.props, self.panel.backing(&self.props));
    }

    fn takes_pointer(&self) -> Option<bool> {
        (self.panel.panel || self.props.background.is_some() || self.props.texture.is_some()).then_some(false)
    }
}
