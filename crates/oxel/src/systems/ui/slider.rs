//! `<slider>`.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;

use super::events::SliderMoved;
use super::install::menu_tag;
use super::output::Output;
use super::widget::{Gesture, Reply, Widget, WidgetProps, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::base::validate::positive;
use crate::markup::tag::Tag;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::Slider;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::Painter;

/// Without a `step`, a key goes from one end to the other in so many.
const KEY_STEPS: f64 = 20.0;

/// `<slider>` sets a number, by a drag or by left and right.
#[track_caller]
pub fn slider() -> Tag<Slider> {
    menu_tag("slider", SliderState::default())
}

#[derive(Props)]
#[props(handle = Slider)]
#[event(SliderMoved, on_change)]
pub(crate) struct SliderState {
    /// Its number. The player's input also writes to a signal, which may hold any kind of number.
    #[prop(binds = bind)]
    value: f32,
    /// The number at its left end.
    #[prop]
    min: f32,
    /// The number at its right end.
    #[prop(default = 1.0)]
    max: f32,
    /// The player's numbers are so far apart. Default: 1 for a signal of integers; otherwise a drag is smooth, and a key
    /// takes a twentieth.
    #[prop(check = positive)]
    step: Option<f32>,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    output: Output<f64>,
}

#[track_caller]
fn bind<A, B>(tag: Tag<Slider, A, B>, given: &dyn Any) -> Tag<Slider, A, B> {
    Output::of_number(given).keep_in(tag, |state| &mut state.output)
}

impl Slider {
    /// Where its value lies between its ends, from 0 to 1.
    #[track_caller]
    pub fn fraction(self) -> f32 {
        self.read_state(|state: &SliderState| fraction(state.value, state.min, state.max))
    }
}

pub(super) fn fraction(value: f32, min: f32, max: f32) -> f32 {
    if min == max { 0.0 } else { ((value - min) / (max - min)).clamp(0.0, 1.0) }
}

impl SliderState {
    fn knob_size(&self) -> f32 {
        if self.widget.bare { 0.0 } else { self.props.ems(0.75) }
    }

    /// The x of the knob's middle at the left end, and how far that travels.
    fn travel(&self) -> (f32, f32) {
        let [corner, room] = self.widget.inside(&self.props);
        (corner.x + 0.5 * self.knob_size(), (room.x - self.knob_size()).max(1.0))
    }

    fn own_step(&self) -> Option<f64> {
        self.step.map(f64::from).or(self.output.is_whole.then_some(1.0))
    }

    /// Takes the number that lies some way from `min` towards `max`.
    fn go_to(&mut self, distance: f64) -> Reply {
        let (min, max) = (f64::from(self.min), f64::from(self.max));
        let value = min + distance.max(0.0).copysign(max - min);
        // Three steps of 0.1 are to show as 0.3.
        let value = if (max - min).abs() >= 0.01 { (value * 1e6).round() / 1e6 } else { value };
        let value = value.clamp(min.min(max), min.max(max));
        if std::mem::replace(&mut self.value, value as f32) == value as f32 {
            return Reply::Used;
        }
        self.output.reply::<SliderMoved>(value, self.value)
    }
}

impl Widget for SliderState {
    widget_parts!();

    fn refresh(&mut self, _: Origin) -> Checked {
        Ok(())
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        Flow { content: Vec2::new(self.props.ems(5.0), self.props.ems(1.0)), ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let (props, theme) = (&self.props, &self.props.theme);
        self.widget.paint_background(painter, props, None);
        if self.widget.bare {
            return;
        }
        let ([corner, room], (start, travel), knob) = (self.widget.inside(props), self.travel(), self.knob_size());
        let middle = Vec2::new(start + travel * fraction(self.value, self.min, self.max), corner.y + 0.5 * room.y);
        let thickness = props.ems(0.25);
        let left = Vec2::new(corner.x, (middle.y - 0.5 * thickness).round());
        painter.fill([left, Vec2::new(room.x, thickness)], theme.corner_radius, theme.border);
        painter.fill([left, Vec2::new(middle.x - left.x, thickness)], theme.corner_radius, theme.accent);
        painter.fill(
            [(middle - 0.5 * knob).round(), Vec2::splat(knob)],
            2.0 * theme.corner_radius,
            props.text_style.fill_color,
        );
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        let length = (f64::from(self.max) - f64::from(self.min)).abs();
        match gesture {
            Gesture::PointerDown(point) | Gesture::PointerDrag(point) => {
                let (start, travel) = self.travel();
                let distance = f64::from(((point.x - start) / travel).clamp(0.0, 1.0)) * length;
                let snapped =
                    self.own_step().filter(|_| distance < length).map(|step| (distance / step).round() * step);
                self.go_to(snapped.unwrap_or(distance))
            }
            Gesture::Step(steps) if length > 0.0 => {
                let step = self.own_step().unwrap_or(length / KEY_STEPS);
                // From between two steps it goes to the next, and counting them keeps errors from adding up.
                let place = f64::from(fraction(self.value, self.min, self.max)) * length / step;
                let from = if steps > 0 { (place + 0.01).floor() } else { (place - 0.01).ceil() };
                self.go_to((from + f64::from(steps)) * step)
            }
            Gesture::Step(_) | Gesture::Confirm => Reply::Used,
            _ => Reply::Ignored,
        }
    }

    fn is_dragged(&self) -> bool {
        true
    }
}
