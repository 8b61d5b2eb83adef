//! `<checkbox>`.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;

use super::events::CheckboxToggled;
use super::install::menu_tag;
use super::output::Output;
use super::widget::{Gesture, Reply, Widget, WidgetProps, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::markup::tag::Tag;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::Checkbox;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::Painter;
use crate::systems::text::label::Label;
use crate::systems::text::words::{Words, follow_words};

/// The strokes of the tick, in a box of side 1.
const TICK: [Vec2; 3] = [Vec2::new(0.22, 0.52), Vec2::new(0.43, 0.72), Vec2::new(0.79, 0.28)];

/// `<checkbox>` is ticked and cleared as a button is pressed. It shows a box, its `text` and its children, in a row.
#[track_caller]
pub fn checkbox() -> Tag<Checkbox> {
    menu_tag("checkbox", CheckboxState::default())
}

#[derive(Props)]
#[props(handle = Checkbox)]
#[event(CheckboxToggled, on_change)]
pub(crate) struct CheckboxState {
    /// Whether it is ticked. The player's input also writes to a signal.
    #[prop(binds = bind)]
    value: bool,
    /// Its words.
    #[prop(follows = follow_words, own_getter = text)]
    text: Words,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    label: Label,
    output: Output<bool>,
}

#[track_caller]
fn bind<A, B>(tag: Tag<Checkbox, A, B>, given: &dyn Any) -> Tag<Checkbox, A, B> {
    Output::of(given).keep_in(tag, |state| &mut state.output)
}

impl Checkbox {
    /// Its words.
    #[track_caller]
    pub fn text(self) -> String {
        self.read_state(|state: &CheckboxState| state.text.as_str().to_owned())
    }
}

impl CheckboxState {
    /// Where its words start, after the box.
    fn indent(&self) -> f32 {
        let gap = if self.label.words().is_empty() { 0.0 } else { self.props.ems(0.4) };
        if self.widget.bare { 0.0 } else { self.props.ems(0.9) + gap }
    }
}

impl Widget for CheckboxState {
    widget_parts!();

    fn refresh(&mut self, origin: Origin) -> Checked {
        self.label.set_words(self.text.as_str());
        self.label.set_style(self.props.text_style, origin)
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        let content = self.label.size() + Vec2::new(self.indent(), 0.0);
        if content.x == 0.0 {
            return flow;
        }
        Flow { content, reserved: Borders { near: Vec2::new(content.x + flow.gap, 0.0), far: Vec2::ZERO }, ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let Self { widget, props, .. } = &*self;
        widget.paint_background(painter, props, None);
        let ([corner, room], side, theme) = (widget.inside(props), props.ems(0.9), &props.theme);
        if !widget.bare {
            let area = [(corner + Vec2::new(0.0, 0.5 * (room.y - side))).round(), Vec2::splat(side)];
            let radius = theme.corner_radius.min(0.2 * side);
            painter.fill(area, radius, if self.value { theme.accent } else { theme.track });
            match self.value {
                true => painter.line(&TICK.map(|point| area[0] + point * side), (0.15 * side).max(1.0), theme.track),
                false => painter.ring(area, radius, theme.border),
            }
        }
        let place = corner + Vec2::new(self.indent(), 0.5 * (room.y - self.label.size().y));
        painter.label(&mut self.label, place, self.props.text_style.fill_color);
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        if !matches!(gesture, Gesture::Click(_) | Gesture::Confirm) {
            return Reply::Ignored;
        }
        self.value = !self.value;
        self.output.reply::<CheckboxToggled>(self.value, self.value)
    }

    fn words(&self) -> Option<&str> {
        Some(self.label.words())
    }
}
