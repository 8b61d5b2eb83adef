//! Keys and gamepads in menus.

use glam::Vec2;
use oxel_platform::{GamepadAxis, GamepadButton, Key};

use super::events::BackPressed;
use super::focus::{bring_focus, disengage, settle, usable_focus};
use super::menus::Menus;
use super::navigation::{neighbour, widgets_in};
use super::search::{is_shown, scope};
use super::widget::{Gesture, Keystroke, mark, offer};
use crate::systems::input::binding::{Button, Modifiers};
use crate::systems::input::gate::Gate;
use crate::systems::input::state::{InputState, Press, Source};
use crate::systems::layout::items::is_box;
use crate::systems::layout::scroll::{ScrollState, scroll, scrolls_around};
use crate::tree::node::NodeId;
use crate::world::events::emit;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// A held key repeats after so many seconds, and then so often.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.08;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Move(Vec2),
    /// To the next widget in the order of the tree, or with `false` to the one before.
    Tab(bool),
    Confirm,
    Back,
}

impl Command {
    pub fn of(press: Press) -> Option<Self> {
        use Button::{Gamepad, Stick};
        Some(match press.source.button {
            Button::Key(Key::ArrowLeft) | Gamepad(GamepadButton::Left) | Stick(GamepadAxis::LeftX, false) => {
                Self::Move(Vec2::NEG_X)
            }
            Button::Key(Key::ArrowRight) | Gamepad(GamepadButton::Right) | Stick(GamepadAxis::LeftX, true) => {
                Self::Move(Vec2::X)
            }
            Button::Key(Key::ArrowUp) | Gamepad(GamepadButton::Up) | Stick(GamepadAxis::LeftY, false) => {
                Self::Move(Vec2::NEG_Y)
            }
            Button::Key(Key::ArrowDown) | Gamepad(GamepadButton::Down) | Stick(GamepadAxis::LeftY, true) => {
                Self::Move(Vec2::Y)
            }
            Button::Key(Key::Tab) => Self::Tab(!press.modifiers.has(Modifiers::SHIFT)),
            Button::Key(Key::Enter | Key::NumpadEnter | Key::Space) | Gamepad(GamepadButton::South) => Self::Confirm,
            Button::Key(Key::Escape) | Gamepad(GamepadButton::East | GamepadButton::Start) => Self::Back,
            _ => return None,
        })
    }
}

/// Says whether a menu has used a key that went down.
pub(super) fn take_key(press: Press, is_down: bool) -> bool {
    if !is_down {
        if Command::of(press) == Some(Command::Confirm) {
            set_pressed(false);
        }
        with_resource(|menus: &mut Menus| menus.repeat.take_if(|(held, _)| held.source == press.source));
        return false;
    }
    let is_used = strike(press, false);
    if is_used {
        let repeats = !matches!(Command::of(press), Some(Command::Confirm | Command::Back));
        with_resource(|menus: &mut Menus| menus.repeat = repeats.then_some((press, 0)));
    }
    is_used
}

pub(super) fn repeat_key() {
    let due = with_runtime(|Runtime { resources, time, .. }| {
        let (press, frames) = resources.get_mut::<Menus>().repeat.as_mut()?;
        let since_first =
            std::mem::replace(frames, frames.saturating_add(1)).checked_sub(time.frames_in(REPEAT_DELAY))?;
        since_first.is_multiple_of(time.frames_in(REPEAT_INTERVAL)).then_some(*press)
    });
    if due.is_some_and(|press| strike(press, true)) {
        settle(false);
    }
}

fn strike(press: Press, is_repeat: bool) -> bool {
    let (is_shut, scope, is_free, is_engaged) = with_runtime(|runtime| {
        let (scope, is_claimed) =
            (scope(runtime), runtime.resources.get::<InputState>().is_claimed_in_scene(press.source.button));
        let is_free = !is_claimed || scope != runtime.tree.root;
        (runtime.resources.get::<Gate>().is_shut, scope, is_free, runtime.resources.get::<Menus>().is_engaged)
    });
    // The keys that the game plays with stay its own, until the player is in a menu.
    if is_shut || !(is_free || is_engaged) {
        return false;
    }
    let focus = usable_focus();
    if focus.is_some_and(|id| offer(id, Gesture::Key(with_runtime(|runtime| keystroke(runtime, id, press, is_repeat)))))
    {
        return true;
    }
    match (Command::of(press), focus) {
        (Some(Command::Back), _) if scope == with_runtime(|runtime| runtime.tree.root) => disengage(),
        (Some(Command::Back), _) => {
            let is_heard = with_runtime(|runtime| runtime.listens::<BackPressed>(scope));
            emit::<BackPressed>(scope, ());
            is_heard
        }
        (Some(Command::Confirm), Some(id)) => {
            set_pressed(true);
            offer(id, Gesture::Confirm)
        }
        (Some(Command::Move(direction)), Some(id))
            if direction.x != 0.0 && offer(id, Gesture::Step(direction.x as i32)) =>
        {
            true
        }
        (Some(Command::Move(direction)), _) => go(scope, focus, direction),
        (Some(Command::Tab(is_forwards)), _) => {
            let mut all = with_runtime(|runtime| widgets_in(runtime, scope));
            if !is_forwards {
                all.reverse();
            }
            let next = all.iter().skip_while(|&&id| Some(id) != focus).nth(1).or(all.first());
            next.inspect(|&&id| bring_focus(id)).is_some()
        }
        (Some(Command::Confirm) | None, _) => false,
    }
}

/// Moves the focus, or where it cannot go on, scrolls.
fn go(scope: NodeId, focus: Option<NodeId>, direction: Vec2) -> bool {
    let next = with_runtime(|runtime| match focus {
        Some(id) => neighbour(runtime, scope, id, direction),
        None => widgets_in(runtime, scope).first().copied(),
    });
    match next {
        Some(next) => bring_focus(next),
        None => return with_runtime(|runtime| scroll_near(runtime, scope, focus, direction)) || focus.is_some(),
    }
    true
}

/// Scrolls a box around the focus, so that a heading or a footnote can be reached, or else one that has only words.
fn scroll_near(runtime: &mut Runtime, scope: NodeId, focus: Option<NodeId>, direction: Vec2) -> bool {
    let mut scrolls = focus.map(|id| scrolls_around(runtime, id)).unwrap_or_default();
    if scrolls.is_empty() {
        let top = focus.and_then(|id| runtime.tree.lineage(id).filter(|&up| is_box(runtime, up)).last());
        let is_scroll = |&id: &NodeId| runtime.state::<ScrollState>(id).is_some() && is_shown(runtime, id);
        scrolls = runtime
            .tree
            .subtree(top.filter(|_| scope == runtime.tree.root).unwrap_or(scope))
            .filter(is_scroll)
            .collect();
        scrolls.retain(|&id| widgets_in(runtime, id).is_empty());
    }
    scrolls.into_iter().any(|id| scroll(runtime, id, |state| state.offset() + direction[state.axis()] * state.notch()))
}

fn set_pressed(is_pressed: bool) {
    usable_focus()
        .inspect(|&id| with_runtime(|runtime| mark(runtime, id, |widget| &mut widget.is_pressed, is_pressed)));
}

fn keystroke(runtime: &Runtime, id: NodeId, press: Press, is_repeat: bool) -> Keystroke {
    let input: &InputState = runtime.resources.get();
    let is_down = |source| input.is_held(source) || input.edges().any(|(other, _)| other.source == source);
    // Ctrl with Alt is how some systems tell of AltGr.
    let has_ctrl = press.modifiers.has(Modifiers::CTRL) && !press.modifiers.has(Modifiers::ALT);
    Keystroke {
        press,
        is_repeat,
        is_shortcut: has_ctrl || [Key::SuperLeft, Key::SuperRight].map(Source::key).into_iter().any(is_down),
        is_under_mouse: runtime.resources.get::<Menus>().hovered == Some(id) && input.touches.fingers.is_empty(),
    }
}
