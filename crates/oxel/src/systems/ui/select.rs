//! `<select>`.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;

use super::events::OptionSelected;
use super::install::menu_tag;
use super::output::Output;
use super::widget::{Gesture, Reply, Widget, WidgetProps, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::markup::tag::Tag;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::Select;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::Painter;
use crate::systems::layout::values::Justify;
use crate::systems::text::label::Label;
use crate::systems::text::style::TextStyle;
use crate::systems::text::words::{Choices, Words, follow_choices};

/// `<select>` shows one of its `options` between two arrows. Left and right go through them, and a press goes round.
#[track_caller]
pub fn select() -> Tag<Select, NeedsOptions> {
    menu_tag::<Select>("select", SelectState::default()).needing()
}

#[derive(Props)]
#[props(handle = Select)]
#[event(OptionSelected, on_change)]
pub(crate) struct SelectState {
    /// What the player chooses from. It is as wide as the longest.
    #[prop(required, follows = follow_choices, no_getter)]
    options: Choices,
    /// The index of the chosen option. The player's input also writes to a signal, which may hold any kind of number.
    #[prop(default = 0, binds = bind)]
    value: i32,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    label: Label,
    /// The size of the largest option, with what that was measured for.
    largest: Option<(Vec2, Choices, TextStyle)>,
    output: Output<f64>,
}

#[track_caller]
fn bind<A, B>(tag: Tag<Select, A, B>, given: &dyn Any) -> Tag<Select, A, B> {
    Output::of_number(given).keep_in(tag, |state| &mut state.output)
}

impl Select {
    /// The words of the chosen option; none if there is no option of that index.
    #[track_caller]
    pub fn text(self) -> String {
        self.read_state(|state: &SelectState| state.chosen().to_owned())
    }
}

impl SelectState {
    fn chosen(&self) -> &str {
        usize::try_from(self.value).ok().and_then(|index| self.options.0.get(index)).map_or("", Words::as_str)
    }

    fn last(&self) -> i32 {
        self.options.0.len() as i32 - 1
    }

    /// The width that each arrow takes.
    fn arrow_room(&self) -> f32 {
        if self.widget.bare { 0.0 } else { self.props.ems(0.8) }
    }

    fn choose(&mut self, index: i32) -> Reply {
        let index = index.min(self.last()).max(0);
        if self.options.0.is_empty() || std::mem::replace(&mut self.value, index) == index {
            return Reply::Used;
        }
        self.output.reply::<OptionSelected>(index.into(), index as usize)
    }
}

impl Widget for SelectState {
    widget_parts!();

    fn refresh(&mut self, origin: Origin) -> Checked {
        let style = self.props.text_style;
        self.label.set_style(style, origin)?;
        if self.largest.as_ref().is_none_or(|(_, options, known)| (options, *known) != (&self.options, style)) {
            let sizes = self.options.0.iter().map(|option| {
                self.label.set_words(option.as_str());
                self.label.size()
            });
            self.largest =
                Some((sizes.fold(Vec2::new(0.0, style.font_size.ceil()), Vec2::max), self.options.clone(), style));
        }
        let chosen = self.chosen().to_owned();
        self.label.set_words(&chosen);
        Ok(())
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        let largest = self.largest.as_ref().map_or(Vec2::ZERO, |(size, ..)| *size);
        Flow { content: largest + Vec2::new(2.0 * self.arrow_room(), 0.0), justify: Justify::Center, ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let (props, color) = (&self.props, self.props.text_style.fill_color);
        self.widget.paint_background(painter, props, Some(props.theme.fill));
        let ([corner, room], reach) = (self.widget.inside(props), props.ems(0.25));
        let arrows = [(corner.x, 1.0, self.value > 0), (corner.x + room.x, -1.0, self.value < self.last())];
        for (tip, inwards, can_go) in arrows.into_iter().filter(|_| !self.widget.bare) {
            let tip = Vec2::new(tip + inwards, corner.y + 0.5 * room.y);
            let points = [tip + Vec2::new(inwards, -1.0) * reach, tip, tip + Vec2::new(inwards, 1.0) * reach];
            painter.line(&points, props.ems(0.1), if can_go { color } else { props.theme.border });
        }
        // Children show the choice in the game's own way.
        if props.end_of_children.is_none() {
            let place = corner + 0.5 * (room - self.label.size());
            painter.label(&mut self.label, place, color);
        }
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        match gesture {
            Gesture::Step(steps) => self.choose(self.value.saturating_add(steps)),
            Gesture::Click(point) if point.x < self.props.size.x / 3.0 => self.choose(self.value.saturating_sub(1)),
            Gesture::Click(_) | Gesture::Confirm => {
                self.choose(if self.value < self.last() { self.value + 1 } else { 0 })
            }
            _ => Reply::Ignored,
        }
    }

    fn words(&self) -> Option<&str> {
        Some(self.label.words())
    }
}
