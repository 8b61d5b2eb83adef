//! `<button>`.

use glam::Vec2;
use oxel_macros::Props;

use super::install::menu_tag;
use super::widget::{Gesture, Reply, Widget, WidgetProps, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::markup::tag::Tag;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::Button;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::Painter;
use crate::systems::layout::values::Justify;
use crate::systems::pointer::events::Clicked;
use crate::systems::text::label::Label;
use crate::systems::text::words::{Words, follow_words};
use crate::world::events::emit;

/// `<button>` is pressed by a click, a tap, Enter, Space or a gamepad's South. It shows its children and then its `text`,
/// in a row.
#[track_caller]
pub fn button() -> Tag<Button> {
    menu_tag("button", ButtonState::default())
}

#[derive(Props)]
#[props(handle = Button)]
#[event(Clicked, on_click)]
pub(crate) struct ButtonState {
    /// Its words.
    #[prop(follows = follow_words, own_getter = text)]
    text: Words,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    label: Label,
}

impl Button {
    /// Its words.
    #[track_caller]
    pub fn text(self) -> String {
        self.read_state(|state: &ButtonState| state.text.as_str().to_owned())
    }
}

impl Widget for ButtonState {
    widget_parts!();

    fn refresh(&mut self, origin: Origin) -> Checked {
        self.label.set_words(self.text.as_str());
        self.label.set_style(self.props.text_style, origin)
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        let flow = Flow { justify: Justify::Center, ..flow };
        if self.label.words().is_empty() {
            return flow;
        }
        let (content, gap) = (self.label.size(), self.props.gap.map_or(flow.gap, |gap| gap.x));
        Flow { content, reserved: Borders { near: Vec2::ZERO, far: Vec2::new(content.x + gap, 0.0) }, ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        self.widget.paint_background(painter, &self.props, Some(self.props.theme.fill));
        let ([corner, room], size) = (self.widget.inside(&self.props), self.label.size());
        let share = match self.props.justify {
            Some(Justify::Start) => 0.0,
            Some(Justify::End) => 1.0,
            _ => 0.5,
        };
        let mut place = corner + (room - size) * Vec2::new(share, 0.5);
        if let Some(end) = self.props.end_of_children {
            place.x = end + self.props.gap.map_or(self.props.ems(0.4), |gap| gap.x);
        }
        painter.label(&mut self.label, place, self.props.text_style.fill_color);
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        let point = match gesture {
            Gesture::Click(point) => point,
            Gesture::Confirm => 0.5 * self.props.size,
            _ => return Reply::Ignored,
        };
        Reply::tell(move |id| emit::<Clicked>(id, point))
    }

    fn words(&self) -> Option<&str> {
        Some(self.label.words())
    }
}
