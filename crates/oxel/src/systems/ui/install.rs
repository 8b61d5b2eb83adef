//! Has the frame serve menus, from the first tag that needs that on.

use oxel_platform::InputEvent;
use oxel_reactive::flush;

use super::focus::{focus_by_code, settle, usable_focus};
use super::keys::{repeat_key, take_key};
use super::menus::{Menus, Phases};
use super::pointing::{refresh_hover, take_pointer_event};
use super::widget::{Gesture, WidgetProps, offer};
use crate::markup::mounting::Mounting;
use crate::markup::props::HasProps;
use crate::markup::tag::Tag;
use crate::systems::input::state::{Happening, InputState, happenings_of_frame};
use crate::systems::layout::handles::{Button, Checkbox, KeyBinding, Select, Slider, TextInput};
use crate::world::runtime::{Kind, Runtime, with_resource, with_runtime};

/// A tag that takes part in menus.
#[track_caller]
pub(super) fn menu_tag<H>(name: &'static str, state: impl Kind) -> Tag<H> {
    in_menus(Tag::new(name, state))
}

#[track_caller]
pub(super) fn in_menus<H>(tag: Tag<H>) -> Tag<H> {
    tag.on_build(|runtime, _| install(runtime))
}

fn install(runtime: &mut Runtime) {
    let pointer = runtime.resources.get::<InputState>().pointer;
    let menus: &mut Menus = runtime.resources.get_mut();
    if menus.phases.replace(Phases { take_input, settle: || settle(true) }).is_none() {
        menus.pointer = pointer;
    }
    // So the focus is in its place as soon as a menu is mounted, and a long list asks only once.
    if !std::mem::replace(&mut menus.is_settling_due, true) {
        runtime.resources.get_mut::<Mounting>().on_start(|| settle(false));
    }
}

/// Goes through this frame's input in order. A handler may change the menu, so that is looked at anew for each.
fn take_input() {
    let step = with_runtime(|runtime| runtime.time.step);
    usable_focus().inspect(|&id| _ = offer(id, Gesture::Frame(step)));
    let (mut typed, mut composed) = (String::new(), None::<String>);
    let pass_on_text = |typed: &mut String, composed: &mut Option<String>| {
        let (focus, typed) = (usable_focus(), std::mem::take(typed));
        composed.take().zip(focus).inspect(|(text, id)| _ = offer(*id, Gesture::Composing(text)));
        focus.filter(|_| !typed.is_empty()).inspect(|&id| _ = offer(id, Gesture::Typed(&typed)));
    };
    for (index, happening) in happenings_of_frame() {
        // Korean commits one syllable and begins the next at once.
        if matches!(happening, Happening::Event(InputEvent::Composing(_))) && !typed.is_empty() {
            pass_on_text(&mut typed, &mut composed);
        }
        match happening {
            Happening::Event(InputEvent::Text(character)) => typed.push(character),
            Happening::Event(InputEvent::Composing(character)) => composed.get_or_insert_default().push(character),
            Happening::Event(InputEvent::CompositionCleared) => composed = Some(String::new()),
            Happening::Used => {}
            _ => {
                pass_on_text(&mut typed, &mut composed);
                take_happening(index, happening);
            }
        }
    }
    pass_on_text(&mut typed, &mut composed);
    repeat_key();
    refresh_hover();
}

fn take_happening(index: usize, happening: Happening) {
    let is_used = match happening {
        Happening::Edge(press, is_down) => take_key(press, is_down),
        Happening::Event(event) => take_pointer_event(event),
        Happening::Used => false,
    };
    if is_used {
        with_resource(|input: &mut InputState| input.use_up(index));
        flush();
        settle(false);
    }
}

macro_rules! widget_methods {
    ($($handle:ident)*) => {$(
        impl $handle {
            /// Gives it the focus, unless it is hidden, disabled or outside the open modal.
            #[track_caller]
            pub fn focus(self) {
                if self.write("focus", |_, _| Ok(())).is_some() {
                    focus_by_code(self.key, true);
                }
            }

            /// Takes the focus from it, if it has that, and gives it to no other.
            #[track_caller]
            pub fn blur(self) {
                if self.write("blur", |_, _| Ok(())).is_some() {
                    focus_by_code(self.key, false);
                }
            }

            /// Whether keys and gamepads work it.
            #[track_caller]
            pub fn is_focused(self) -> bool {
                self.read_state(|state| <Self as HasProps<WidgetProps>>::props(state).is_focused)
            }

            /// Whether the pointer is over it.
            #[track_caller]
            pub fn is_hovered(self) -> bool {
                self.read_state(|state| <Self as HasProps<WidgetProps>>::props(state).is_hovered)
            }

            /// Whether the pointer's button, or a key that presses it, is down on it.
            #[track_caller]
            pub fn is_pressed(self) -> bool {
                self.read_state(|state| <Self as HasProps<WidgetProps>>::props(state).is_pressed)
            }
        }
    )*};
}
widget_methods!(Button Slider Checkbox Select TextInput KeyBinding);
