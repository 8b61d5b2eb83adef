//! `<progress-bar>`.

use glam::Vec2;
use oxel_macros::Props;
use oxel_render::Color;

use super::slider::fraction;
use crate::markup::tag::Tag;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::ProgressBar;
use crate::systems::layout::items::{BoxKind, Direction, Flow};
use crate::systems::layout::paint::{Backing, Painter};
use crate::systems::layout::values::{Align, Justify};

/// `<progress-bar>` shows how full something is, such as health or loading. It takes no input, and its children are
/// centred on it.
#[track_caller]
pub fn progress_bar() -> Tag<ProgressBar> {
    Tag::new("progress-bar", ProgressBarState::default())
}

#[derive(Props)]
#[props(handle = ProgressBar)]
pub(crate) struct ProgressBarState {
    /// How full it is, from 0 to `max`.
    #[prop]
    value: f32,
    /// The value at which it is full.
    #[prop(default = 1.0)]
    max: f32,
    /// The colour of the full part. Default: the theme's accent.
    #[prop]
    fill_color: Option<Color>,
    #[prop(flatten)]
    props: BoxProps,
}

impl BoxKind for ProgressBarState {
    fn props(&self) -> &BoxProps {
        &self.props
    }

    fn props_mut(&mut self) -> &mut BoxProps {
        &mut self.props
    }

    fn flow(&mut self) -> Flow {
        let content = Vec2::new(self.props.ems(6.0), self.props.ems(0.5));
        Flow { content, align: Align::Center, justify: Justify::Center, ..Flow::of(Direction::Row) }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let (props, theme) = (&self.props, &self.props.theme);
        let backing = Backing {
            fill: Some(theme.track),
            border: Some(theme.border),
            texture: None,
            corner_radius: theme.corner_radius,
        };
        painter.background(props, backing);
        let (corner, room) =
            props.padding.map_or((Vec2::ONE, props.size - 2.0), |padding| (padding.near, props.size - padding.sum()));
        let full = room.with_x((room.x * fraction(self.value, 0.0, self.max)).round());
        let radius = (props.corner_radius.unwrap_or(theme.corner_radius) - 1.0).max(0.0);
        painter.fill([corner, full], radius, self.fill_color.unwrap_or(theme.accent));
    }

    fn takes_pointer(&self) -> Option<bool> {
        None
    }
}
