//! The pointer in menus: hovering, pressing, dragging and scrolling.

use glam::Vec2;
use oxel_platform::{InputEvent, MouseButton};

use super::focus::{disengage, move_focus};
use super::menus::{Grip, Menus};
use super::search::{can_take_focus, is_usable};
use super::widget::{Gesture, holds_focus, is_widget, mark, offer, widget_of};
use crate::systems::camera::screen::Screen;
use crate::systems::input::state::InputState;
use crate::systems::layout::items::{Layout, is_box};
use crate::systems::layout::scroll::{ScrollState, scroll, scrolls_around};
use crate::systems::pointer::hit_test::obstacle_at;
use crate::tree::node::NodeId;
use crate::world::runtime::{Runtime, with_resource, with_runtime};

/// A press that moves further than so many pixels along a scrolling box drags that, and is no click.
const DRAG_THRESHOLD: f32 = 4.0;

/// Says whether a menu has used an event.
pub(super) fn take_pointer_event(event: InputEvent) -> bool {
    match event {
        InputEvent::PointerMoved(point) => move_to(Some(point).filter(|point| point.is_finite())),
        InputEvent::PointerLeft => move_to(None),
        InputEvent::Mouse(MouseButton::Left, true) => return press(),
        InputEvent::Mouse(MouseButton::Left, false) => return release(true),
        InputEvent::Focus(false) => _ = release(false),
        InputEvent::Wheel(notches) => return with_runtime(|runtime| turn_wheel(runtime, notches)),
        _ => {}
    }
    false
}

/// Rows slide under a pointer that rests. They look hovered, but the focus stays where it is.
pub(super) fn refresh_hover() {
    with_runtime(|runtime| {
        runtime.flush_layout();
        if runtime.resources.get::<Layout>().version != runtime.resources.get::<Menus>().hover_version {
            hover(runtime);
        }
    });
}

/// Notes which widget the pointer is over, and gives that or a scrolling box.
fn hover(runtime: &mut Runtime) -> Option<NodeId> {
    let target = obstacle(runtime).filter(|&id| is_box(runtime, id));
    let Menus { is_pointer_a_finger, grip, .. } = *runtime.resources.get();
    let has_lifted = is_pointer_a_finger && grip.is_none();
    let hovered = target.filter(|&id| is_widget(runtime, id) && !has_lifted);
    let version = runtime.resources.get::<Layout>().version;
    let menus: &mut Menus = runtime.resources.get_mut();
    menus.hover_version = version;
    let before = std::mem::replace(&mut menus.hovered, hovered);
    before.filter(|_| before != hovered).inspect(|&id| mark(runtime, id, |widget| &mut widget.is_hovered, false));
    hovered.inspect(|&id| mark(runtime, id, |widget| &mut widget.is_hovered, true));
    target
}

fn obstacle(runtime: &mut Runtime) -> Option<NodeId> {
    obstacle_at(runtime, runtime.resources.get::<Menus>().pointer?)
}

/// The pointer in a living node's own pixels.
fn pointer_in(runtime: &Runtime, id: NodeId) -> Option<Vec2> {
    let on_screen = runtime.resources.get::<Menus>().pointer.filter(|_| runtime.tree.is_alive(id))?;
    Screen::at(runtime.now()).own_pixels_at(runtime, id, on_screen)
}

fn move_to(point: Option<Vec2>) {
    let (has_moved, grip) = with_runtime(|runtime| {
        let is_finger = !runtime.resources.get::<InputState>().touches.fingers.is_empty();
        let menus: &mut Menus = runtime.resources.get_mut();
        menus.is_pointer_a_finger = is_finger;
        (std::mem::replace(&mut menus.pointer, point) != point, menus.grip)
    });
    let target = with_runtime(hover);
    match grip {
        Some(grip) => drag(grip),
        None if has_moved => focus_on_hover(target),
        None => {}
    }
}

fn focus_on_hover(target: Option<NodeId>) {
    let change = with_runtime(|runtime| {
        let Menus { focus, is_engaged, .. } = *runtime.resources.get();
        if focus.is_some_and(|id| holds_focus(runtime, id)) {
            return None;
        }
        let target = target.filter(|&id| !holds_focus(runtime, id)).filter(|&id| can_take_focus(runtime, id));
        // A button over the game has the focus only while the pointer is on it.
        (target.is_some() || !is_engaged).then_some((target, is_engaged))
    });
    change.inspect(|&(target, is_engaged)| move_focus(target, is_engaged));
}

fn press() -> bool {
    let (target, focus) = with_runtime(|runtime| {
        let target = hover(runtime);
        let Menus { focus, pointer, .. } = *runtime.resources.get();
        let grip = target.zip(pointer).map(|(id, pointer)| {
            let bar = pointer_in(runtime, id)
                .and_then(|point| runtime.state::<ScrollState>(id)?.offset_of_bar_at(point, false));
            if bar.is_some() { Grip::ScrollBar(id) } else { Grip::Pressing(id, pointer) }
        });
        runtime.resources.get_mut::<Menus>().grip = grip;
        (target, focus)
    });
    let is_held = |id| with_runtime(|runtime| holds_focus(runtime, id));
    let takes_focus = target.is_some_and(|id| with_runtime(|runtime| can_take_focus(runtime, id)));
    if target.is_none() || (target != focus && focus.is_some_and(is_held)) {
        disengage();
    }
    if takes_focus {
        move_focus(target, with_resource(|menus: &mut Menus| menus.is_engaged));
    }
    let usable = target.filter(|&id| with_runtime(|runtime| is_usable(runtime, id)));
    if let Some((id, point)) = usable.and_then(|id| Some((id, with_runtime(|runtime| pointer_in(runtime, id))?))) {
        with_runtime(|runtime| mark(runtime, id, |widget| &mut widget.is_pressed, true));
        offer(id, Gesture::PointerDown(point));
    }
    if let Some(bar @ Grip::ScrollBar(_)) = with_resource(|menus: &mut Menus| menus.grip) {
        drag(bar);
    }
    target.is_some()
}

fn drag(grip: Grip) {
    let dragged = with_runtime(|runtime| {
        match grip {
            Grip::Pressing(id, _) if widget_of(runtime, id).is_some_and(|widget| widget.is_dragged()) => {
                return pointer_in(runtime, id).filter(|_| is_usable(runtime, id)).map(|point| (id, point));
            }
            Grip::Pressing(id, start) => start_scrolling(runtime, id, start),
            Grip::Scrolling(id, held) => {
                let point = pointer_in(runtime, id)?;
                scroll(runtime, id, |state| held - point[state.axis()]);
            }
            Grip::ScrollBar(id) => {
                let point = pointer_in(runtime, id)?;
                scroll(runtime, id, |state| state.offset_of_bar_at(point, true).unwrap_or_default());
            }
        }
        None
    });
    dragged.inspect(|&(id, point)| _ = offer(id, Gesture::PointerDrag(point)));
}

fn start_scrolling(runtime: &mut Runtime, pressed: NodeId, start: Vec2) {
    let scrolls = if runtime.tree.is_alive(pressed) { scrolls_around(runtime, pressed) } else { Vec::new() };
    let dragged = scrolls.into_iter().find_map(|id| {
        let (state, now) = (runtime.state::<ScrollState>(id)?, pointer_in(runtime, id)?);
        let (axis, start) = (state.axis(), Screen::at(runtime.now()).own_pixels_at(runtime, id, start)?);
        let is_dragged = state.max_offset() > 0.0 && (now - start)[axis].abs() > DRAG_THRESHOLD;
        is_dragged.then(|| (id, state.offset() + start[axis], now[axis]))
    });
    if let Some((id, held, now)) = dragged {
        mark(runtime, pressed, |widget| &mut widget.is_pressed, false);
        runtime.resources.get_mut::<Menus>().grip = Some(Grip::Scrolling(id, held));
        scroll(runtime, id, |_| held - now);
    }
}

fn release(may_click: bool) -> bool {
    let Some(grip) = with_resource(|menus: &mut Menus| menus.grip.take()) else { return false };
    let clicked = with_runtime(|runtime| {
        let Grip::Pressing(id, _) = grip else { return None };
        mark(runtime, id, |widget| &mut widget.is_pressed, false);
        let is_click = may_click && hover(runtime) == Some(id) && is_usable(runtime, id);
        pointer_in(runtime, id).filter(|_| is_click).map(|point| (id, point))
    });
    clicked.inspect(|&(id, point)| _ = offer(id, Gesture::Click(point)));
    with_runtime(|runtime| {
        hover(runtime);
        let focus = runtime.resources.get::<Menus>().focus;
        if focus.is_some_and(|id| holds_focus(runtime, id)) {
            runtime.resources.get_mut::<Menus>().is_engaged = true;
        }
    });
    true
}

/// The nearest box that can go that way scrolls. The wheel over one that is at its end is not the game's either.
fn turn_wheel(runtime: &mut Runtime, notches: Vec2) -> bool {
    let scrolls = obstacle(runtime).map(|id| scrolls_around(runtime, id)).unwrap_or_default();
    let turn = |state: &ScrollState| {
        let along = if notches[state.axis()] == 0.0 && state.axis() == 0 { notches.y } else { notches[state.axis()] };
        state.offset() + along * state.notch()
    };
    _ = scrolls.iter().any(|&id| scroll(runtime, id, turn));
    !scrolls.is_empty()
}
