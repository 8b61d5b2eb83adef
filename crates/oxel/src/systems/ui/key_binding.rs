//! `<key-binding>`.

use std::any::Any;

use glam::Vec2;
use oxel_macros::Props;
use oxel_platform::Key;

use super::events::{ActionRebound, BindingConflicted};
use super::install::menu_tag;
use super::output::Output;
use super::widget::{Gesture, Keystroke, Reply, Widget, WidgetProps, widget_parts};
use crate::base::error::{Checked, Origin};
use crate::markup::tag::Tag;
use crate::systems::input::action::Action;
use crate::systems::input::binding::{Binding, Button};
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::KeyBinding;
use crate::systems::layout::items::Flow;
use crate::systems::layout::paint::Painter;
use crate::systems::text::label::Label;
use crate::systems::text::words::{Words, follow_words};
use crate::tree::node::NodeId;
use crate::world::events::emit;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::watches::Dependency;

/// A player with only a gamepad has no button left to give up with, so it does that after so many seconds.
const PATIENCE: f32 = 5.0;

/// `<key-binding>` shows a key or a button of an action. Once it is pressed, it [rebinds](Action::rebind) the action to
/// the next one that goes down. Escape, a click elsewhere or five seconds leave it as it was.
#[track_caller]
pub fn key_binding() -> Tag<KeyBinding, NeedsAction> {
    let enlist = |runtime: &mut Runtime, id| runtime.resources.get_mut::<KeyBindings>().0.push(id);
    menu_tag::<KeyBinding>("key-binding", KeyBindingState::default()).on_build(enlist).needing()
}

#[derive(Props)]
#[props(handle = KeyBinding)]
#[event(ActionRebound, on_change)]
#[event(BindingConflicted, on_conflict)]
pub(crate) struct KeyBindingState {
    /// The action to show. The player's choice is also written to a signal.
    #[prop(required, binds = bind)]
    action: Action,
    /// With `true` it shows and takes only a gamepad's buttons, and with `false` only keys and the mouse. Default: it
    /// takes any, and shows one for the device that has last worked it.
    #[prop]
    gamepad: Option<bool>,
    /// It is in conflict only with others of the same group, such as those of one player.
    #[prop]
    group: String,
    /// What it shows while it waits for a key.
    #[prop(default = Words::plain("...".to_owned()), follows = follow_words, no_getter)]
    prompt: Words,
    #[prop(flatten)]
    widget: WidgetProps,
    #[prop(flatten)]
    props: BoxProps,
    label: Label,
    /// The seconds that it will still wait for a key.
    listening: Option<f32>,
    was_worked_by_gamepad: bool,
    is_in_conflict: bool,
    output: Output<Action>,
}

/// Those that are mounted, and some that have died.
#[derive(Default)]
struct KeyBindings(Vec<NodeId>);

resource!(KeyBindings);

#[track_caller]
fn bind<A, B>(tag: Tag<KeyBinding, A, B>, given: &dyn Any) -> Tag<KeyBinding, A, B> {
    Output::of(given).keep_in(tag, |state| &mut state.output)
}

impl KeyBinding {
    /// Whether it waits for a key.
    #[track_caller]
    pub fn is_listening(self) -> bool {
        self.read_state(|state: &KeyBindingState| state.listening.is_some())
    }

    /// A key or a button that its action shares with another `<key-binding>` of its group. Both then show in the
    /// theme's warning colour.
    #[track_caller]
    pub fn conflict(self) -> Option<Binding> {
        self.read(Dependency::World, |runtime, id| conflicts_of(runtime, id).next())
    }
}

fn conflicts_of(runtime: &Runtime, id: NodeId) -> impl Iterator<Item = Binding> {
    let state_of = |id| runtime.state::<KeyBindingState>(id).filter(|_| runtime.tree.is_alive(id));
    let others = runtime.resources.get::<KeyBindings>().0.iter().filter(move |&&other| other != id);
    let pairs = others.filter_map(move |&other| state_of(id).zip(state_of(other)));
    pairs.filter(|(own, other)| own.group == other.group).flat_map(|(own, other)| {
        own.bindings().filter(|binding| other.bindings().any(|theirs| binding.overlaps(theirs)))
    })
}

fn mark_conflicts(runtime: &mut Runtime) {
    let Runtime { resources, tree, .. } = runtime;
    let KeyBindings(all) = resources.get_mut();
    all.retain(|&id| tree.is_alive(id));
    for id in all.clone() {
        let is_in_conflict = conflicts_of(runtime, id).next().is_some();
        runtime.state_mut::<KeyBindingState>(id).into_iter().for_each(|state| state.is_in_conflict = is_in_conflict);
    }
    runtime.note_change();
}

impl KeyBindingState {
    fn takes(&self, binding: Binding) -> bool {
        self.gamepad.is_none_or(|gamepad| gamepad == binding.is_on_gamepad())
    }

    fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.action.bindings().filter(|&binding| self.takes(binding))
    }

    fn catch(&mut self, Keystroke { press, is_repeat, is_under_mouse, .. }: Keystroke) -> Reply {
        let binding = Binding::of(press.source.button);
        if is_repeat || press.source.is_on_screen {
            return Reply::Used;
        }
        let gives_up = match binding.button {
            Button::Key(key) => key == Key::Escape,
            Button::Mouse(_) => !is_under_mouse,
            Button::Gamepad(_) | Button::Stick(..) => false,
        };
        if gives_up || !self.takes(binding) {
            self.listening.take_if(|_| gives_up);
            return Reply::Used;
        }
        self.listening = None;
        self.was_worked_by_gamepad = binding.is_on_gamepad();
        self.action = self.action.rebind(binding);
        let Reply::Tell(tell) = self.output.reply::<ActionRebound>(self.action, self.action) else {
            return Reply::Used;
        };
        Reply::tell(move |id| {
            tell(id);
            oxel_reactive::flush();
            if with_runtime(|runtime| conflicts_of(runtime, id).any(|shared| shared == binding)) {
                emit::<BindingConflicted>(id, binding);
            }
        })
    }
}

impl Widget for KeyBindingState {
    widget_parts!();

    fn refresh(&mut self, origin: Origin) -> Checked {
        self.listening.take_if(|_| self.widget.disabled);
        let preferred = self.bindings().find(|binding| binding.is_on_gamepad() == self.was_worked_by_gamepad);
        let name = preferred.or_else(|| self.bindings().next()).map_or("-".to_owned(), |binding| binding.to_string());
        self.label.set_words(if self.listening.is_some() { self.prompt.as_str() } else { &name });
        self.label.set_style(self.props.text_style, origin)
    }

    fn shape(&mut self, flow: Flow) -> Flow {
        Flow { content: self.label.size().max(Vec2::new(self.props.ems(4.0), 0.0)), ..flow }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        let (props, theme) = (&self.props, &self.props.theme);
        self.widget.paint_background(painter, props, Some(theme.fill));
        let color = match self.listening {
            Some(_) => theme.accent,
            None if self.is_in_conflict => theme.warning,
            None => props.text_style.fill_color,
        };
        // Children show the key in the game's own way.
        if props.end_of_children.is_none() {
            let [corner, room] = self.widget.inside(props);
            let place = corner + 0.5 * (room - self.label.size());
            painter.label(&mut self.label, place, color);
        }
    }

    fn hear(&mut self, gesture: Gesture<'_>) -> Reply {
        match (gesture, &mut self.listening) {
            (Gesture::Key(keystroke), Some(_)) => return self.catch(keystroke),
            (Gesture::Key(Keystroke { press, .. }), None) => {
                self.was_worked_by_gamepad = press.source.button.is_on_gamepad();
                return Reply::Ignored;
            }
            (Gesture::Confirm | Gesture::Click(_), None) => self.listening = Some(PATIENCE),
            (Gesture::Frame(seconds), Some(left)) if *left > seconds => {
                *left -= seconds;
                return Reply::Ignored;
            }
            (Gesture::Frame(_) | Gesture::Blur, Some(_)) => self.listening = None,
            _ => return Reply::Ignored,
        }
        Reply::Used
    }

    fn words(&self) -> Option<&str> {
        Some(self.label.words())
    }

    fn holds_focus(&self) -> bool {
        self.listening.is_some()
    }

    fn chore(&self) -> Option<fn(&mut Runtime)> {
        Some(mark_conflicts)
    }
}
