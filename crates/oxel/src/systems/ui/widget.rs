//! What every widget has and does.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;
use oxel_render::Color;
use slotmap::SecondaryMap;

use super::menus::Menus;
use crate::base::error::{Checked, Origin};
use crate::base::validate::require_each;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::input::events::{Blurred, Focused};
use crate::systems::input::state::Press;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::{Button, Checkbox, KeyBinding, Select, Slider, TextInput};
use crate::systems::layout::items::{BoxKind, Direction, Flow};
use crate::systems::layout::paint::{Area, Backing, Painter};
use crate::systems::layout::values::Align;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Runtime, with_runtime};

/// How much of a disabled widget shows.
const DISABLED_OPACITY: f32 = 0.45;

#[derive(Props)]
#[props(part_of(Button, Slider, Checkbox, Select, TextInput, KeyBinding))]
#[event(Focused, on_focus)]
#[event(Blurred, on_blur)]
pub(crate) struct WidgetProps {
    /// It is dimmed, and takes neither input nor the focus.
    #[prop]
    pub disabled: bool,
    /// It takes the focus whenever it comes into view.
    #[prop]
    pub auto_focus: bool,
    /// With `false`, only the pointer works it: for a button over the game.
    #[prop(default = true)]
    pub focusable: bool,
    /// It draws nothing from the theme but its words, so that its children can give it any looks.
    #[prop]
    pub bare: bool,
    /// The size of its words, by which its other lengths go too. Default: the theme's.
    #[prop(check = is_font_size)]
    font_size: Option<f32>,
    pub is_focused: bool,
    pub is_hovered: bool,
    /// The pointer's button or a key is down on it.
    pub is_pressed: bool,
}

fn is_font_size(size: &Option<f32>) -> Checked {
    require_each(size, |size| (0.0..=1e5).contains(&size), "a number from 0 to 100000")
}

/// Something that the player does to a widget.
#[derive(Clone, Copy)]
pub(crate) enum Gesture<'a> {
    /// Any key or button, before it is taken for one of the others.
    Key(Keystroke),
    /// Enter, Space or South.
    Confirm,
    /// Left for -1, and right for 1.
    Step(i32),
    /// The pointer's button has gone down at a place in its own pixels.
    PointerDown(Vec2),
    PointerDrag(Vec2),
    /// It has gone up again on the widget.
    Click(Vec2),
    Typed(&'a str),
    /// What an input method shows now.
    Composing(&'a str),
    /// A frame of so many seconds begins while it has the focus.
    Frame(f32),
    Blur,
}

#[derive(Clone, Copy)]
pub(crate) struct Keystroke {
    pub press: Press,
    pub is_repeat: bool,
    /// Ctrl without Alt, or Cmd, is down.
    pub is_shortcut: bool,
    /// The pointer is over the widget, and is no finger.
    pub is_under_mouse: bool,
}

/// What a widget makes of a gesture.
pub(crate) enum Reply {
    Ignored,
    Used,
    /// It is used, and this tells the game, outside the borrow.
    Tell(Box<dyn FnOnce(NodeId)>),
}

impl Reply {
    pub fn tell(tell: impl FnOnce(NodeId) + 'static) -> Self {
        Self::Tell(Box::new(tell))
    }
}

pub(crate) trait Widget: 'static {
    fn parts(&self) -> (&BoxProps, &WidgetProps);
    fn parts_mut(&mut self) -> (&mut BoxProps, &mut WidgetProps);

    /// Passes its props on to its labels. `origin` is where its tag is written.
    fn refresh(&mut self, origin: Origin) -> Checked;

    /// Adds what it draws itself to the flow of a widget.
    fn shape(&mut self, flow: Flow) -> Flow;

    fn paint(&mut self, painter: &mut Painter<'_>);

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply;

    fn words(&self) -> Option<&str> {
        None
    }

    /// A drag that starts on it is its own, and scrolls nothing.
    fn is_dragged(&self) -> bool {
        false
    }

    /// It takes the keyboard while it has the focus, so only a click takes that from it or gives it.
    fn holds_focus(&self) -> bool {
        false
    }

    /// Present if it takes typed text, with the caret in its own pixels.
    #[cfg(feature = "window")]
    fn text_entry(&mut self) -> Option<oxel_platform::TextEntry> {
        None
    }

    /// What to do once it, or another of its kind, has come, changed or gone.
    fn chore(&self) -> Option<fn(&mut Runtime)> {
        None
    }
}

type AsWidget = fn(&mut dyn Kind) -> &mut dyn Widget;

#[derive(Default)]
struct Widgets(SecondaryMap<NodeId, AsWidget>);

resource!(Widgets);

/// The state of a node, if it is a widget.
pub(super) fn widget_of(runtime: &mut Runtime, id: NodeId) -> Option<&mut dyn Widget> {
    let as_widget = *runtime.resources.get::<Widgets>().0.get(id)?;
    runtime.kind_untracked(id).map(as_widget)
}

/// Whether it is a widget that keeps the focus for now, as one does that is being typed into.
pub(super) fn holds_focus(runtime: &mut Runtime, id: NodeId) -> bool {
    widget_of(runtime, id).is_some_and(|widget| widget.holds_focus())
}

pub(super) fn is_widget(runtime: &Runtime, id: NodeId) -> bool {
    runtime.resources.get::<Widgets>().0.contains_key(id)
}

/// Changes whether a widget is focused, hovered or pressed, if it is still there.
pub(super) fn mark(runtime: &mut Runtime, id: NodeId, flag: fn(&mut WidgetProps) -> &mut bool, is_on: bool) {
    if widget_of(runtime, id).is_some_and(|widget| std::mem::replace(flag(widget.parts_mut().1), is_on) != is_on) {
        runtime.watches.touch(id);
        runtime.note_change();
    }
}

/// Offers a gesture to a widget, and says whether it was used.
pub(super) fn offer(id: NodeId, gesture: Gesture<'_>) -> bool {
    let reply = with_runtime(|runtime| {
        let reply = widget_of(runtime, id).map_or(Reply::Ignored, |widget| widget.hear(gesture));
        if !matches!(reply, Reply::Ignored) {
            _ = runtime.sync(id);
            runtime.watches.touch(id);
            runtime.note_change();
        }
        reply
    });
    match reply {
        Reply::Ignored => return false,
        Reply::Used => {}
        Reply::Tell(tell) => tell(id),
    }
    true
}

impl<T: Widget> BoxKind for T {
    fn props(&self) -> &BoxProps {
        self.parts().0
    }

    fn props_mut(&mut self) -> &mut BoxProps {
        self.parts_mut().0
    }

    fn flow(&mut self) -> Flow {
        let (props, widget) = self.parts();
        let padding = if widget.bare { Borders::ZERO } else { theme_padding(props) };
        let flow = Flow { padding, gap: props.ems(0.4), align: Align::Center, ..Flow::of(Direction::Row) };
        self.shape(flow)
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        Widget::paint(self, painter);
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let (props, widget) = self.parts_mut();
        props.text_style.font_size = widget.font_size.unwrap_or(props.text_style.font_size);
        let as_widget: AsWidget = |kind| (kind as &mut dyn Any).downcast_mut::<T>().expect("the node's own kind");
        let is_new = runtime.resources.get_mut::<Widgets>().0.insert(id, as_widget).is_none();
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.has_new_widgets |= is_new;
        if widget.auto_focus && (is_new || menus.auto_focus.iter().all(|&(known, _)| known != id)) {
            menus.auto_focus.push((id, false));
        }
        menus.chore = menus.chore.or(self.chore());
        self.refresh(runtime.info[id].origin)
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        runtime.resources.get_mut::<Widgets>().0.remove(id);
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.chore = menus.chore.or(self.chore());
    }

    fn takes_pointer(&self) -> Option<bool> {
        Some(true)
    }

    fn dimming(&self) -> f32 {
        if self.parts().1.disabled { DISABLED_OPACITY } else { 1.0 }
    }

    fn label(&self) -> Option<&str> {
        self.words()
    }
}

fn theme_padding(props: &BoxProps) -> Borders {
    Borders::around(props.theme.padding.unwrap_or(Vec2::new(props.ems(0.5), props.ems(0.2))))
}

impl WidgetProps {
    /// The part of the widget that lies inside its padding.
    pub fn inside(&self, props: &BoxProps) -> Area {
        let padding = props.padding.unwrap_or(if self.bare { Borders::ZERO } else { theme_padding(props) });
        [padding.near, props.size - padding.sum()]
    }

    /// Draws its background. `at_rest` is its colour without the focus and the pointer, if it has one then.
    pub fn paint_background(&self, painter: &mut Painter<'_>, props: &BoxProps, at_rest: Option<Color>) {
        let theme = &props.theme;
        let is_lit = (self.is_focused || self.is_hovered) && !self.disabled;
        let lit = theme.focused_fill.lerp(theme.track, if self.is_pressed { 0.6 } else { 0.0 });
        let plain_texture = theme.texture.filter(|_| at_rest.is_some());
        let backing = Backing {
            fill: if is_lit { Some(lit) } else { at_rest },
            border: None,
            texture: theme.focused_texture.filter(|_| is_lit).or(plain_texture),
            corner_radius: theme.corner_radius,
        };
        self.paint_backing(painter, props, backing);
    }

    /// Draws a background, and the ring of the focus.
    pub fn paint_backing(&self, painter: &mut Painter<'_>, props: &BoxProps, backing: Backing) {
        painter.background(props, if self.bare { Backing::default() } else { backing });
        let shows_focus = backing.texture.is_some() && backing.texture == props.theme.focused_texture;
        let has_own_looks = props.background.is_some() || props.texture.is_some();
        if self.is_focused && !self.bare && (has_own_looks || !shows_focus) {
            let radius = props.corner_radius.unwrap_or(backing.corner_radius);
            painter.ring([Vec2::ZERO, props.size], radius, props.theme.accent);
        }
    }
}

/// Writes the two methods that every widget has alike.
macro_rules! widget_parts {
    () => {
        fn parts(&self) -> (&BoxProps, &WidgetProps) {
            (&self.props, &self.widget)
        }

        fn parts_mut(&mut self) -> (&mut BoxProps, &mut WidgetProps) {
            (&mut self.props, &mut self.widget)
        }
    };
}
pub(super) use widget_parts;
